"""What is neither the table nor a page of rows: how soon each press there shows."""

from collections.abc import Iterator

from klondike import games
from klondike.engine.history import History
from klondike_pc.virtual import VirtualHandheld
from tools.bench import Row, spread
from tools.bench.memory import mid_game
from tools.bench.stand import LARGE, Stand, answered, saved
from tools.handheld import POWER_ON, Recorder, without_screen

_LOADING_MS = 900  # the longest pause within one answer
_THINK = "wait=15000"
_FOLDED_COLUMN, _FOLDED_CARDS = 9, 20

# The rows that lead to each, some presses in it, and the one that goes back to the table.
_VISITS = {
    "The page of games": ("games", "right down left up", "start"),
    "The journey": ("journey", "right down up left", "start"),
    "The keypad": ("deals number", "a right a down b b", "start"),
    "The rules": ("coach help rules", "", "start"),
    "The stock": ("coach talon", "", "a"),
    "The coach's answer": ("coach answer", "right left", "b"),
    "The review": ("coach review", "left left left right", "b"),
    "Redo": ("redo", "left a", "a"),
}


def measure(stand: Stand, heap_kb: int | None = None) -> Iterator[Row]:
    """Each is visited after its own power-on, in the middle of a game."""
    firsts = []
    for name, (rows, presses, back) in _VISITS.items():
        start = "select select start" if rows == "redo" else "start"
        *way, last = _way(start, rows.split())
        with stand.boot(mid_game(), heap_kb) as pico:
            pico.play(" ".join(way), _LOADING_MS)
            opening = answered(pico, last, _LOADING_MS)[0]
            thinks = rows in ("coach answer", "coach review")
            pico.play(_THINK if thinks else "wait=3000")  # and any notice goes
            steps = answered(pico, presses, _LOADING_MS) if presses else []
            closing = answered(pico, back, _LOADING_MS)[0]
        firsts += [answer.first_ms for answer in (opening, *steps, closing)]
        parts = [] if thinks else [f"opens {opening.last_ms:.0f}"]
        parts += [f"a press {spread([answer.last_ms for answer in steps])}"] if steps else []
        yield name, "; ".join([*parts, f"closes {closing.last_ms:.0f}"]), ""
    with stand.boot(saved(_folded_spider()), heap_kb) as pico:
        pico.play("down")
        opening, closing = answered(pico, "left right", _LOADING_MS)
    firsts += opening.first_ms, closing.first_ms
    yield "A folded column", f"opens {opening.last_ms:.0f}; closes {closing.last_ms:.0f}", ""
    yield "First pixel of a press in those", spread(firsts), "50 ms"


def _way(start: str, rows: list[str]) -> list[str]:
    """The presses that choose some rows in turn, found on the PC."""
    with POWER_ON, without_screen():
        player = Recorder(VirtualHandheld(LARGE, bytearray(mid_game())))
        player.press(start).choose(*rows)
    return player.steps


def _folded_spider() -> History:
    game = History(games.load("spider")(), 1)
    game.position.slide(game.position.stock, _FOLDED_COLUMN, _FOLDED_CARDS)
    game.begin_at(game.position, 1)
    return game
