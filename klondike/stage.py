"""Changes scene. This is the one file that decides what stays in the heap.

Other files import what they need, where they need it, and it stays for speed while there is room.
Inside `with stage:` every import passes through here, so that room is made first: by letting go of
the modules that nothing alive refers to.
"""

from __future__ import annotations

import builtins
import gc
import sys

from micropython import const

from klondike.device.sound import Sound
from klondike.scenes import RESTING, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from klondike.device.buttons import Buttons
    from klondike.device.power import Power
    from klondike.interfaces import Device
    from klondike.player.session import Session
    from klondike.scenes import Cue

_SCENES = "klondike.scenes."
_LABELS = "adafruit_display_text.label"
_GRID_LIBRARY = "adafruit_displayio_layout.layouts.grid_layout"
_MENU_GRID = "klondike.view.menu_grid"

# Free bytes that are wanted...
_COURTS_BYTES = const(68_000)  # before the screen is made, to afford the court cards' pictures
_ROOMY_BYTES = const(84_000)  # then too, to hold the table and a menu at once
_ROOMY_SMALL_CARDS_BYTES = const(75_000)  # the same, on a screen whose pictures take less
_WORKING_BYTES = const(16_000)  # to load code and go on; about 6,000 of them lie in crumbs
_GOING_ON_BYTES = const(14_000)  # to open a scene on a roomy heap, where its code is loaded
_SETTING_BYTES = const(13_000)  # to set a page's words
_LEAST_BYTES = const(7_000)  # for play, which draws cards and reads words without loading code
_SPARE_BYTES = const(20_000)  # to load code for a later scene
_COMPILER_BYTES = const(12_000)  # beside any of these, where the code is source
_MODULE_BYTES = const(5_000)  # the most that one takes

_PIECE_BYTES = const(512)  # of the search's table
_SEARCH_PIECES = const(9)  # that it needs beside them
_STACK_WORDS = const(160)
_FIRST_NAME_STEP_BYTES = const(3_900)  # the firmware's table of names grows so at power-on
_WIPING_SECONDS = 0.002
_MOST_GAPS = const(64)
_FRESH_CHANGES = const(6)  # of scene, after which a heap is no longer as it was at power-on
_PRESSES_A_SWEEP = const(12)
_BYTES_A_PRESS = const(6_000)
_LONG_THOUGHT_MS = const(1500)
_LARGE_CARDS_HEIGHT = const(240)  # of the screen

# What is given up for room, in order. Between these two comes the code that nothing expects.
_NOTHING = const(0)
_NEXT_CODE = const(2)  # that of the expected scenes, and the words that have been set

_free = getattr(gc, "mem_free", None)  # a heap with no such measure needs none of this
_Module = type(sys)
_plain_import = __import__
_is_source = __file__.endswith(".py")
# The most that loading takes in one piece: for the compiler's tables, or a Label's longest method.
_reserve_bytes = 3_200 if _is_source else 1_230


class _NotNowError(Exception):
    """A load between presses must wait: for another one, or for a press."""


class Stage:
    """Holds the scene, and what every scene works with. The code of `owner` is never let go."""

    def __init__(
        self, owner: object, device: Device, session: Session, buttons: Buttons, power: Power
    ) -> None:
        self.device, self.session, self.buttons, self.power = device, session, buttons, power
        self.sound = Sound(device)
        self._presses = self._changes = 0
        self._retried: Cue = None
        self._way_back: Cue = None  # to a scene that has made way
        self._in_use: list[str] = []  # modules asked for since the last press, the latest last
        self._given_up = _NOTHING  # since then
        self._room = 0  # bytes that should still be free; to measure takes 5 ms
        self._expected: tuple[str, ...] | None = ()  # None once a job has taken its code's room
        self._ahead: list[str] = []  # modules to load while the player thinks, from the last
        self._setting: Iterable[None] | None = ()  # of a page's words, next; None if not begun
        self._only = ""  # the one that is being loaded so
        self._is_littered = False  # by all that
        self._can_wait = False  # what is running
        self._has_looked_again = False  # since the last press
        # The libraries are here already if they are source, which a heap in use cannot compile.
        self._core = _modules_of([owner, session, sys.modules.get(_LABELS)], [])
        game = session.game  # next, power-on's code goes
        _let_go(_modules_of([game, game.position, sys.modules.get(_GRID_LIBRARY)], self._core))
        room = _room_for(_ROOMY_BYTES)
        has_large_cards = device.display.height >= _LARGE_CARDS_HEIGHT
        self._is_small = room < (_ROOMY_BYTES if has_large_cards else _ROOMY_SMALL_CARDS_BYTES)
        self.looks_ahead = not (_free and (self._is_small or _is_source))
        self._reserve = _gaps(_FIRST_NAME_STEP_BYTES, 1)[1]
        self._furnish(room >= _COURTS_BYTES)
        self.scene = Scene(self)  # an empty one, between the others
        if not (_free and self.looks_ahead):  # now, since that library comes in large pieces
            self._note_use(_GRID_LIBRARY)
            self._release()
            with self:
                self.screen.lay_out_menus()

    def __enter__(self) -> None:
        if _free:
            builtins.__import__ = self._import  # type: ignore[assignment]

    def __exit__(self, *_: object) -> None:
        builtins.__import__ = _plain_import

    # The collector counts whatever a running call has touched as alive. So the loop reaches the
    # scene through these three, which have returned by the time that it is let go. An interrupt can
    # still leave the scene's address on the firmware's stack, just below them. A nap overwrites it.

    def press(self, button: int) -> Cue:
        """Pass a press on."""
        self.move_on()
        self._has_looked_again = False
        self._room -= _MODULE_BYTES  # a press keeps no more than that
        cue = self.scene.press(button, self.buttons.repeats)
        if cue and self._is_small:
            self.device.sleep(_WIPING_SECONDS)
        return cue

    def tick(self, elapsed: int) -> Cue:
        """Pass a tick on. A look between presses gives way to one, and to a lack of room."""
        self._can_wait = self.scene.is_looking
        try:
            cue = self.scene.tick(elapsed)
            if cue and self._is_small:
                self.device.sleep(_WIPING_SECONDS)
            return cue
        except _NotNowError:
            self.scene.look()
        except MemoryError:
            if not self._can_wait:
                raise
            self._look_again()
        finally:
            self._can_wait = False
        return None

    def hurry(self) -> Cue:
        """End the scene's motion."""
        cue = self.scene.hurry()
        if cue and self._is_small:
            self.device.sleep(_WIPING_SECONDS)
        return cue

    def enter(self, cue: Cue) -> None:
        """Follow a cue. A small heap holds one scene, and nothing of the last."""
        if not cue:
            return
        self._changes += 1
        self._leave()
        self.buttons.forget_hold()  # its repeats would mean something else now
        self.screen.bars.prompt()
        self.screen.clear_sky()
        if _is_source and self._is_small:
            self.clear()
        elif self._is_small:
            self._given_up = _NEXT_CODE
            self._release()
        try:
            self._open(cue)
            return
        except MemoryError:
            pass
        self.abandon()  # out here, where the error holds nothing
        self._open(cue)

    def vacate(self) -> bool:
        """On a small heap, end the scene now: a save has most room before the next one begins."""
        if self._is_small:
            self._leave()
        return self._is_small

    def abandon(self) -> None:
        """Memory has run short: drop the scene, and empty the heap."""
        self.scene = Scene(self)
        self.clear()

    def recover(self) -> None:
        """After a MemoryError: begin the scene once more on an emptied heap, or else give it up."""
        cue = self._retried = None if self.scene.again == self._retried else self.scene.again
        if self.scene.clock_runs:
            if self.session.is_won():
                cue = ("ceremony",)  # that win is yet to be counted
        elif not cue and self._changes > _FRESH_CHANGES:
            self.device.restart()  # a fresh heap may do, when the player asks again
        self.abandon()
        if not cue:
            self.scene.say("memory")
        self.enter(cue or self.scene.home())

    def make_way(self) -> None:
        """Close the scene and empty the heap, for a save that ran short."""
        self._way_back = self.scene.again or self.scene.home()
        self.scene.leave()
        self.abandon()

    def come_back(self) -> None:
        """If a scene has made way, open it again."""
        if self._way_back:
            cue, self._way_back = self._way_back, None
            if _is_source:  # the save's code stays, since a heap in use cannot compile it
                self._core = _modules_of(map(sys.modules.get, self._in_use), self._core)
            self.enter(cue)

    def move_on(self) -> None:
        """The code that has been imported for this press has done its work."""
        self._in_use, self._given_up = [], _NOTHING

    def look_ahead(self) -> bool:
        """Load a module or set a word for the next scenes, if there is room. False at the end.

        Compiling would keep a press waiting, so source is loaded only when it is wanted.
        """
        if self._expected is None and self.power.idle_ms < _LONG_THOUGHT_MS:
            return False  # in quick play, loading it all again after each move would delay presses
        if self._expected != self.scene.expects:
            self._plan_ahead()
            return True
        self._can_wait = True
        try:
            return self._load_ahead() or self._set_ahead() or self._tidy()
        except _NotNowError:
            pass
        except (ImportError, MemoryError):
            self._ahead, self._setting = [], ()  # the next scene can do it for itself
        finally:
            self._only, self._can_wait = "", False
        return True

    def table_bytes(self, wanted: int) -> int:
        """What the search that was imported last may have for its table.

        The cards go only if that is under half.
        """
        most, self._given_up = wanted // _PIECE_BYTES + _SEARCH_PIECES, _NOTHING
        del self._in_use[:-1]  # what came before it has done its work
        self._make_room(_WORKING_BYTES + wanted // 2)
        pieces, half = _gaps(_PIECE_BYTES, most)[0], (_SEARCH_PIECES + most) // 2
        if pieces < half and self._given_up < _NEXT_CODE:
            self._release()
            pieces = _gaps(_PIECE_BYTES, most)[0]
        if pieces < half:
            self._strike()
            self._reserve = None
            pieces = _gaps(_PIECE_BYTES, most)[0]
        return max(2, pieces - _SEARCH_PIECES) * _PIECE_BYTES

    def make_gap(self, size: int) -> None:
        """Let go of code, if there is no room for so much in one piece."""
        if _free and not _gaps(size, 1)[0]:
            self._expected = ()  # so that it is loaded again
            self._release()
            self._reserve = None

    def sweep(self) -> None:
        """After a press has been answered: collect now and then, rather than during one."""
        self._presses, self._retried = self._presses - 1, None
        if _free and self._presses <= 0:
            gc.collect()  # this also packs what comes next into the gaps, and keeps the rest whole
            free = _free()
            self._presses = min(_PRESSES_A_SWEEP, free // _BYTES_A_PRESS)
            if free < _LEAST_BYTES:
                self._reserve = None
                self._release()

    def clear(self) -> None:
        """Empty the heap of all that can be made again."""
        self._in_use, self._given_up = [], _NEXT_CODE
        self._strike()
        self._reserve = None

    def change_deck(self, across: int) -> None:
        """Make cards of another width on an emptied heap; or, without gaps for them, none."""
        self.clear()
        try:
            self.screen.deck_for(across)
        except MemoryError:
            self.screen.deck = None
        self.clear()

    def close(self) -> None:
        """After a crash: leave room for the report, and for the next start."""
        _let_go(self._core)

    def _leave(self) -> None:
        self.scene.leave()
        self.scene, self._expected, self._setting = Scene(self), (), ()
        self.move_on()

    def _look_again(self) -> None:
        """After a look has run short: once for a press, and without the next scenes' code."""
        self.scene.run(None, RESTING)
        if not self._has_looked_again:
            self._has_looked_again, self._can_wait, self._expected = True, False, None
            self.scene.look()
            self._release()

    def _plan_ahead(self) -> None:
        self._expected, self._is_littered = self.scene.expects, _free is not None
        if _free and self.looks_ahead:
            self._ahead = _in_full(self._expected)[::-1] + [_MENU_GRID] * (not self.screen.grid)
            self.move_on()
            self._setting = None if self.scene.prepares else ()
        self._hold_reserve()

    def _load_ahead(self) -> bool:
        ahead = self._ahead
        if _MENU_GRID in sys.modules and not self.screen.grid:
            self.screen.lay_out_menus()
            self.move_on()
            return True
        while ahead and ahead[-1] in sys.modules:
            ahead.pop()
        if not ahead:
            return False
        if _room_for(_SPARE_BYTES) >= _SPARE_BYTES:
            self._only = ahead[-1]
            self._import(self._only)
        elif self._given_up:
            ahead.clear()
        else:
            self._give_up()
        return True

    def _set_ahead(self) -> bool:
        if self._setting is None and _LABELS in sys.modules:
            from klondike.scenes.preparing import prepare

            self._setting = prepare(self.scene)
            return True
        self._can_wait = False  # a generator cannot go on after an exception
        for _ in self._setting or ():
            return True
        return False

    def _tidy(self) -> bool:
        if self._is_littered:
            self._is_littered = False
            if self.looks_ahead:
                self.move_on()  # or what has been loaded could not make way for a hint
            gc.collect()  # now, or the next press would have to
            self._room = _room_for(0)
        return False

    def _furnish(self, courts: bool) -> None:
        from klondike.view.furniture import make_screen

        self.screen = make_screen(self.device.display, self.session, courts)

    def _hold_reserve(self) -> None:
        """Hold the highest gap of this size, or small things would cut it up.

        That also makes the firmware give the heap all its memory. Left alone, it would rather
        collect at every press.
        """
        if _free and len(self._reserve or b"") != _reserve_bytes:
            self._reserve = None
            wanted = _LEAST_BYTES + _reserve_bytes
            if _is_source or _room_for(wanted) >= wanted:  # or else play needs it
                self._reserve = _gaps(_reserve_bytes, _MOST_GAPS)[1]
                gc.collect()

    def _open(self, cue: tuple[Any, ...]) -> None:
        kind = __import__(_SCENES + cue[0], None, None, ("SCENE",)).SCENE
        self.scene.expects, screen = kind.expects, self.screen
        if self._is_small and (screen.piles if kind.covers_table else screen.panel):
            self._strike()
        self._make_room(_WORKING_BYTES if self._is_small else _GOING_ON_BYTES)
        self.scene = kind(self, *cue[1:])

    def _import(self, name: str, *rest: Any) -> Any:
        if not _can_go(name):
            return _plain_import(name, *rest)
        self._note_use(name)
        if name not in sys.modules:
            package = name.rpartition(".")[0]
            if not self._only:
                self._make_room(_WORKING_BYTES)
            elif name != self._only or package and package not in sys.modules:
                self._ahead.append(package if name == self._only else name)
                raise _NotNowError
            self._give_way()
            return self._load(name, rest)
        if name == _LABELS and self._is_small:
            self._make_room(_SETTING_BYTES)
        return _plain_import(name, *rest)

    def _load(self, name: str, rest: tuple[Any, ...]) -> Any:
        self._room -= _MODULE_BYTES
        try:
            if name == _LABELS:
                _plain_import(name.rpartition(".")[0])  # first, or that may take the reserve
            if name == _LABELS or _is_source:
                self._reserve = None
            module = _plain_import(name, *rest)
        except MemoryError:
            module = None
        if not module:
            self._release()
            self._reserve = None
            module = _plain_import(name, *rest)
        if _is_source:
            self._hold_reserve()
        self._note_use(name)  # after those that it imports
        return module

    def _note_use(self, name: str) -> None:
        if name in self._in_use:
            self._in_use.remove(name)
        self._in_use.append(name)

    def _make_room(self, wanted: int) -> None:
        while self._room < wanted and self._given_up < _NEXT_CODE:
            self._give_way()
            self._room = _room_for(wanted)
            if self._room < wanted:
                self._give_up()
        if self._given_up == _NEXT_CODE and self.scene.spares_cards and self.screen.piles:
            self._room = _room_for(wanted // 2)
            if self._room < wanted // 2:
                self._strike()

    def _give_way(self) -> None:
        if self._can_wait and self.device.keys.events:
            raise _NotNowError

    def _strike(self) -> None:
        self.screen.strike()
        self._release()

    def _give_up(self) -> None:
        """Let go of what will be missed least. Each kind goes only once for a press."""
        self._release(None if self._given_up else _in_full(self.scene.expects))
        if self._given_up and self.scene.pace != RESTING:
            self._expected = None
        self._given_up += 1

    def _release(self, but: list[str] | None = None) -> None:
        """Let go of all code that is not in use; without exceptions, of the kept words too."""
        screen, game = self.screen, self.session.game
        if not but:
            screen.font.kept, self._setting = {}, ()
            if not self.scene.clock_runs:  # in play, the next press would set them again
                screen.bars.pictures = {}
        try:
            alive = [self.scene, game, game.position, screen]
            alive += screen.__dict__.values()
            alive += map(sys.modules.get, self._in_use + (but or []))
            _let_go(_modules_of(alive, self._core, self._give_way))
        except MemoryError:  # even those lists need a gap
            if not self._reserve:
                raise
            self._reserve = None
            self._release(but)
        if not self._reserve and (_is_source or _LABELS not in sys.modules):
            self._hold_reserve()


def forget_calls() -> None:
    """Overwrite what ended calls have left on the stack, or the collector takes it for alive."""
    max(*bytes(_STACK_WORDS))  # arguments are passed on the stack


def keep_only(things: list[Any]) -> None:
    """After a start that ran short: let go of all other code, to leave room for the report."""
    _let_go(_modules_of(things, []))


def _in_full(names: tuple[str, ...]) -> list[str]:
    """A module that is named without its package is in scenes/."""
    return [name if "." in name else _SCENES + name for name in names]


def _can_go(name: str) -> bool:
    return name.startswith("klondike.") or name.startswith("adafruit_display")


def _let_go(used: list[str]) -> None:
    """Forget the other modules. Importing one again works."""
    unused = [name for name in sys.modules if _free and name not in used and _can_go(name)]
    for name in sorted(unused, reverse=True):  # each package after what is in it
        del sys.modules[name]
        package, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)


def _gaps(size: int, most: int) -> tuple[int, bytearray | None]:
    """How many pieces the heap has room for, and the one that lies highest."""
    pieces: list[bytearray] = []
    try:
        while len(pieces) < most:
            pieces.append(bytearray(size))
    except MemoryError:
        pass
    found = len(pieces), pieces[-1] if pieces else None
    pieces.clear()  # the list itself may linger on the stack
    return found


def _room_for(wanted: int) -> int:
    """The free bytes; after a collection, if they are too few without one."""
    if not _free:
        return wanted
    compiler = _COMPILER_BYTES * _is_source
    if (room := _free() - compiler) >= wanted:
        return room
    gc.collect()
    return _free() - compiler


def _modules_of(
    things: Iterable[Any], known: list[str], pause: Callable[[], None] | None = None
) -> list[str]:
    """Those that are known, those that made some things, all whose names these hold, and so on."""
    names = list(known)
    for thing in things if _free else ():
        _add_maker(thing, names)
    done = len(known)
    while done < len(names):
        if pause:
            pause()
        module, done = sys.modules[names[done]], done + 1
        _add_maker(sys.modules.get(module.__name__.rpartition(".")[0]), names)
        is_package = hasattr(module, "__path__")  # it holds its modules, but needs none
        for value in module.__dict__.values():
            if (not is_package) if type(value) is _Module else callable(value):
                _add_maker(value, names)
    return names


def _add_maker(thing: Any, names: list[str]) -> None:
    if type(thing) is _Module:
        name = thing.__name__
    elif hasattr(thing, "__globals__"):
        name = thing.__globals__["__name__"]
    else:
        name = getattr(thing, "__module__", "")
    if name not in names and name in sys.modules and _can_go(name):
        names.append(name)
