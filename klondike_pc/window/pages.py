"""The mouse on menus, pickers, strips and the help line. Each click becomes a press."""

import math
import re
from typing import TYPE_CHECKING

from pygame import Rect

from klondike.device import DOWN, LEFT, RIGHT, START, UP, A, B
from klondike.scenes import Scene
from klondike.scenes.menu import Menu
from klondike.scenes.picker import Picker
from klondike.scenes.redo import Redo
from klondike.scenes.review import Review
from klondike.scenes.show import Show
from klondike.scenes.table import Table
from klondike_pc.window.geometry import Point

if TYPE_CHECKING:
    from klondike.scenes import Cue

_SIGNS = {"◀": LEFT, "▶": RIGHT, "▲": UP, "Ⓐ": A, "Ⓑ": B}
# Within a move's name, ▶ and ▲ are no buttons.
_SIGN_AND_WORDS = re.compile(r"(?<![^ ◀])[◀▶▲ⒶⒷ](?: [^ ◀▶▲ⒶⒷ]+)*")
_HEADLINE, _PROMPT = -3, -2  # among the bars' texts


def is_welcome(scene: Scene) -> bool:
    """That page passes presses on to the table, where a click on it must do nothing."""
    return isinstance(scene, Menu) and scene.page.name == "welcome"


def button_at(scene: Scene, point: Point) -> int | None:
    """What a click means on any scene but the table. The cursor goes there first."""
    button = help_button(scene, point)
    if button is None:
        button = _panel_button(scene, point) if _has_panel(scene) else _table_button(scene, point)
    return button


def click(scene: Scene, button: int | None) -> "Cue":
    """Press what `button_at` gave."""
    if is_welcome(scene) and button not in (LEFT, RIGHT):
        return scene.home()
    return None if button is None else scene.press(button, 0)


def hover(scene: Scene, point: Point) -> bool:
    """Bring the cursor to the row or cell under the pointer. False if there is none."""
    if isinstance(scene, Picker):
        cells = _cells_at(scene, point)
        cell = cells[scene.cell * len(cells) // scene.cells] if cells else scene.cell
        if cell != scene.cell:
            scene.cell = cell
            scene.screen.bars.say("")
            scene.draw()
        return bool(cells)
    if isinstance(scene, Menu) and _has_panel(scene):
        panel = scene.screen.open_panel()
        first, height = scene.row - scene.row % len(panel.tops), scene.screen.layout.row_height
        for line, row in enumerate(scene.page.rows[first : first + len(panel.tops)]):
            x, y, width, _ = panel.box(line)
            if row[1] and Rect(x, y - 1, width, height).collidepoint(point):
                if first + line != scene.row:
                    scene.row = first + line - 1
                    scene.screen.bars.say("")
                    scene.press(DOWN, 0)
                return True
    return False


def scroll(scene: Scene, notches: int) -> "Cue":
    """The wheel: Up and Down where they choose something, and a step through a game's moves."""
    if isinstance(scene, Review | Redo):
        return scene.press(LEFT if notches > 0 else RIGHT, 0)
    if isinstance(scene, Table) and scene.cursor.moves:
        return _scroll_places(scene, notches > 0)
    if isinstance(scene, Menu | Picker) and not is_welcome(scene):
        return scene.press(UP if notches > 0 else DOWN, 0)
    return None


def _scroll_places(table: Table, is_upward: bool) -> "Cue":
    """At an empty column it goes through the counts, and then on to the next place."""
    cursor = table.cursor
    move = cursor.moves[cursor.choice]
    last_count = cursor.most_cards(move) if is_upward else 1
    if cursor.is_counting() and len(cursor.moves) > 1 and table.position.count(move) == last_count:
        if not is_upward:
            cursor.steer(DOWN, True)  # round to the longest run again
        return table.press(LEFT if is_upward else RIGHT, 0)
    return table.press(UP if is_upward else DOWN, 0)


def is_on_notice(scene: Scene, point: Point) -> bool:
    """Whether a notice covers the help line there."""
    layout, bars = scene.screen.layout, scene.screen.bars
    return bool(bars.notice) and layout.help_y <= point[1] - bars.group.y < layout.height


def notice_button(scene: Scene, point: Point) -> int | None:
    """The button that a notice names there, in place of those that it covers."""
    if not isinstance(scene, Review | Show):
        return None
    screen = scene.screen
    x = point[0] - screen.layout.caption_xs[0]
    return _sign_near(scene, screen.bars.notice, x, screen.font.advance("▶"))


def help_button(scene: Scene, point: Point) -> int | None:
    """The button whose sign or word is at a point of the help line."""
    layout, bars = scene.screen.layout, scene.screen.bars
    top = layout.help_y + (bars.group.y if bars.texts[_PROMPT] else 0)
    if not Rect(0, top, layout.width, layout.height - layout.help_y).collidepoint(point):
        return None
    if prompt := bars.texts[_PROMPT]:
        if _has_panel(scene):
            return None
        indent = (layout.width - scene.screen.font.span(prompt)) // 2
        sign = _sign_near(scene, prompt, point[0] - indent)
        return A if sign is None else sign
    pitch = scene.screen.font.advance("Ⓐ") + layout.word_width + layout.word_gap * 4 // 3
    place = (point[0] - layout.caption_xs[0]) // pitch
    is_long = isinstance(scene, Table) and scene.finish_offered
    return A if place < 1 else B if place < 2 + is_long else None


def _sign_near(scene: Scene, text: str, x: float, reach: float = math.inf) -> int | None:
    """`x` counts from the start of the text."""
    span = scene.screen.font.span
    signs = [
        (max(span(text[: found.start()]) - x, x - span(text[: found.end()])), _SIGNS[found[0][0]])
        for found in _SIGN_AND_WORDS.finditer(text)
    ]
    return min(signs)[1] if signs and min(signs)[0] <= reach else None


def _has_panel(scene: Scene) -> bool:
    return isinstance(scene, Picker) or (isinstance(scene, Menu) and not scene.page.is_strip)


def _cells_at(picker: Picker, point: Point) -> list[int]:
    """One for each of the picker's pages."""
    return [cell for cell in range(picker.cells) if Rect(picker.box(cell)).collidepoint(point)]


def _table_button(scene: Scene, point: Point) -> int | None:
    """For a scene that has the cards in view."""
    layout = scene.screen.layout
    on_headline = 0 <= point[1] - scene.screen.bars.group.y - layout.status_y < layout.status_height
    if isinstance(scene, Review):
        if on_headline and (steps := scene.screen.bars.texts[_HEADLINE]):
            middle = scene.screen.font.span(steps[: steps.index("/")])
            middle += (layout.width - scene.screen.font.span(steps)) // 2
            return LEFT if point[0] < middle else RIGHT
        return (
            LEFT
            if point[0] < layout.width / 3
            else UP
            if point[0] < layout.width * 2 / 3
            else RIGHT
        )
    if isinstance(scene, Menu) and on_headline:
        return None
    return A if isinstance(scene, Show) else B


def _panel_button(scene: Scene, point: Point) -> int | None:
    layout, panel = scene.screen.layout, scene.screen.open_panel()
    if hover(scene, point):
        return _row_button(scene, point[0]) if isinstance(scene, Menu) else A
    if point[1] >= layout.help_y:
        return None
    if not (panel.x <= point[0] < layout.width - panel.x and point[1] >= panel.top):
        return START
    if isinstance(scene, Menu) and not any(row[1] for row in scene.page.rows):
        return A  # words to read: the next page of them
    if point[1] < panel.tops[0]:
        _turn_page(scene)
    return None


def _row_button(menu: Menu, x: float) -> int:
    """Left or Right on a value that has arrows, else A."""
    text, screen = menu.page.rows[menu.row][0], menu.screen
    if not text.endswith("▶"):
        return A
    if "|" not in text:
        return LEFT if x < screen.layout.width / 2 else RIGHT
    left = screen.layout.width - screen.layout.margin - screen.font.span(text.split("|")[1])
    reach = 2 * screen.font.advance("◀")
    if x < left - reach:
        return RIGHT if is_welcome(menu) else A
    return LEFT if x < left + reach else RIGHT


def _turn_page(scene: Scene) -> None:
    """A click on the title."""
    if isinstance(scene, Picker):
        pages = len(_cells_at(scene, Rect(scene.box(0)).center))
        scene.cell = (scene.cell + scene.cells // pages) % scene.cells
        scene.draw()
    elif isinstance(scene, Menu):
        rows = len(scene.screen.open_panel().tops)
        if len(scene.page.rows) > rows:
            scene.row = min(scene.row - scene.row % rows + rows, len(scene.page.rows)) - 1
            scene.press(DOWN, 0)
