"""What the keys do."""

from typing import TYPE_CHECKING

import pygame

from klondike.scenes import Scene
from klondike.scenes.number import Number
from klondike.scenes.table import Table
from klondike_pc.window import pile_keys
from klondike_pc.window.controls import Controls

if TYPE_CHECKING:
    from klondike.scenes import Cue

_KEYS = {
    "up": (pygame.K_UP,),
    "down": (pygame.K_DOWN,),
    "left": (pygame.K_LEFT,),
    "right": (pygame.K_RIGHT,),
    "a": (pygame.K_a, pygame.K_SPACE),
    "b": (pygame.K_b, pygame.K_d),
    "start": (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_x),
    "select": (pygame.K_BACKSPACE, pygame.K_u, pygame.K_y),
    "hint": (pygame.K_h,),
    "send_up": (pygame.K_c,),
    "full_screen": (pygame.K_F11,),
}
_COMMAND_OF = {key: command for command, keys in _KEYS.items() for key in keys}
_WHILE_TYPING = {pygame.K_RETURN: "a", pygame.K_KP_ENTER: "a", pygame.K_BACKSPACE: "b"}
_NAME_OF = {ord(name.lower()): name for name in pile_keys.ALL}
_NAME_OF |= {getattr(pygame, f"K_KP{digit}"): str(digit) for digit in range(10)}
# By their place too, since a French keyboard has its digits on Shift.
_DIGIT_AT = {getattr(pygame, f"KSCAN_{digit}"): str(digit) for digit in range(10)}
_KEYPAD = "123456789<0>"  # the cells of "Deal by number"


def answer(event: pygame.Event, controls: Controls) -> None:
    """A key has gone down or come up."""
    key, held, scene = event.key, getattr(event, "mod", 0), controls.scene
    if event.type == pygame.KEYUP:
        if key in _COMMAND_OF:
            controls.hold(_COMMAND_OF[key], False)
    elif held & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and key in range(pygame.K_a, pygame.K_z + 1):
        if key in (pygame.K_z, pygame.K_y):
            controls.tap("redo" if key == pygame.K_y or held & pygame.KMOD_SHIFT else "undo")
    elif isinstance(scene, Number) and scene.number and key in _WHILE_TYPING:
        if key != pygame.K_BACKSPACE:
            scene.cell = _KEYPAD.index(">")  # wherever the pointer has been
        controls.tap(_WHILE_TYPING[key])
    elif key in _COMMAND_OF:
        controls.view.shows_keys = True
        controls.hold(_COMMAND_OF[key], True)
    elif name := _NAME_OF.get(key) or _DIGIT_AT.get(getattr(event, "scancode", 0)):
        controls.view.shows_keys = True
        controls.put_back()
        controls.act(lambda scene: _type(scene, name, controls))


def _type(scene: Scene, name: str, controls: Controls) -> "Cue":
    if isinstance(scene, Number):
        if name.isdigit():
            scene.cell = _KEYPAD.index(name)
            scene.pick()
            scene.cell = _KEYPAD.index(">")
            scene.draw()
        return None
    table = controls.reach_table(scene)
    if not table:
        return None
    if table.cursor.moves and table.cursor.moves is table.cursor.offered:
        controls.mover.let_go(table)  # a hint is not a move's first key
    pile = _pile_named(table, name, controls.mover.has_picked(table))
    return None if pile is None else controls.mover.point(table, pile, waits=True)


def _pile_named(table: Table, name: str, has_picked: bool) -> int | None:
    """Of the foundations, the next whose card can come down. It may put one back for another."""
    position, cursor = table.position, table.cursor
    piles = [pile for pile, key in pile_keys.keys_of(position).items() if key == name]
    if len(piles) > 1 and (not cursor.moves or cursor.pile in piles):
        after = cursor.pile if has_picked else -1
        cursor.moves = []
        piles.sort(key=lambda pile: (not cursor.moves_from(pile), pile <= after))
    return piles[0] if piles else None
