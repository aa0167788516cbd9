"""Klondike with everything under a heap cap, and the least cap that allows it."""

from collections.abc import Iterator

from klondike.engine.game import Game
from klondike.player import records
from klondike.player.session import HINTED, SHOWN, Session
from klondike_pc.game_file import play_moves
from tools.bench import MENU_TOUR, TO_THE_COACH, TO_THE_DEALS, BenchError, Row
from tools.bench.stand import LARGE, Stand, last_words, saved
from tools.handheld import saved_session
from tools.robot import Robot, own_wins

_STEP_KB = 4
_MOST_KB = 160  # a Pico has 161
_MID_GAME = 30  # moves
_IN_MENUS_MS, _ON_THE_TABLE_MS = 300, 40  # of a still screen between presses
_SOURCE_SLOWNESS = 4


def mid_game() -> bytes:
    """The save that `everything` starts from."""
    entry = own_wins()[0]
    game = Game(entry["deal"])
    play_moves(game, entry["moves"][:_MID_GAME])
    return saved(game, {"animation": 1})


def everything(slowness: int = 1) -> Iterator[tuple[str, int]]:
    """Steps, and the pause after each. What needs most comes first, so that a failure is quick."""
    think, look = f"wait={5000 + 1000 * slowness}", _IN_MENUS_MS * slowness
    yield f"down=450 {think} a {TO_THE_COACH} down a {think} start", look  # a hint, a verdict
    yield f"{TO_THE_COACH} down down a {think}", look  # take me back
    yield f"{TO_THE_COACH} up up up a {think} start", look  # the review
    yield f"{TO_THE_COACH} up up a a", look  # the stock
    yield f"start {MENU_TOUR} start", look
    yield f"{TO_THE_DEALS} a down a wait={2000 + 1000 * slowness}", look  # the same deal again
    for presses in Robot(own_wins()[0]).moves():
        yield " ".join(presses), _ON_THE_TABLE_MS
    yield f"{think} a {think}", look  # a new deal, from the catalogue
    yield f"down=450 {think} a {TO_THE_COACH} down down down a down a {think} b", look  # show me


def shortfall(session: Session) -> str:
    """What a session lacks of having been through `everything`, or ""."""
    if records.tally(session, records.key_of("klondike", records.TALLIES + 1))[1] != 1:
        return "the game was not won"
    if session.flags & (HINTED | SHOWN) != HINTED | SHOWN or session.game.made < 2:
        return "the coach did not take the next game over"
    return ""


def trial(stand: Stand, heap_kb: int, as_source: bool) -> str:
    """What goes wrong under a cap, or ""."""
    try:
        pico = stand.boot(mid_game(), heap_kb)
    except BenchError as error:
        return str(error)
    with pico:
        for steps, quiet_ms in everything(_SOURCE_SLOWNESS if as_source else 1):
            for step in steps.split():
                if pico.crashed:
                    pico.play("wait=500")
                    return last_words(pico.console)
                pico.play(step, quiet_ms)
        return last_words(pico.console) if pico.crashed else shortfall(saved_session(pico.flash()))


def capped(stand: Stand, heap_kb: int, as_source: bool = False) -> Iterator[Row]:
    """Under one cap."""
    fault = trial(stand, heap_kb, as_source)
    yield f"{_title(stand, as_source)} in {heap_kb} KB", f"FAILED: {fault}" if fault else "won", ""


def least(stand: Stand, from_kb: int, budget: str, as_source: bool = False) -> Iterator[Row]:
    """Upwards, since a failure takes seconds and a win a minute."""
    what, fault = f"{_title(stand, as_source)}, least heap", ""
    for heap_kb in range(from_kb, _MOST_KB + 1, _STEP_KB):
        below, fault = fault, trial(stand, heap_kb, as_source)
        if not fault:
            less = f"with {_STEP_KB} less: {below}" if below else "no less was tried"
            yield what, f"{heap_kb} KB ({less})", budget
            return
    yield what, f"FAILED in {_MOST_KB} KB: {fault}", budget


def _title(stand: Stand, as_source: bool) -> str:
    screen = "" if stand.size == LARGE else " at {}x{}".format(*stand.size)
    return "A whole game and every menu" + screen + " from .py files" * as_source
