"""How long the coach takes."""

import itertools
from collections.abc import Iterator

from klondike.coach import UNKNOWN, VERDICT_LIMIT, finish
from klondike.coach.advice import adviser_for
from klondike.coach.catalogue import LAST_LISTED
from klondike.engine.game import Game
from klondike.engine.rules import Rules
from tools.bench import NEW_GAME, THOUGHT_MS, TO_THE_COACH, BenchError, Row, spread
from tools.bench.stand import Stand, answered, last_words, saved
from tools.firmware import Pico
from tools.players import SLIPS, fair_play

_HOLD_MS = 400  # before Down asks for a hint
_OVERHOLD_MS = 300  # a player holds on until something shows
_NEW_DEALS = 3
_HINTS_A_DEAL = 4
_FAIR_HINTS = 20
_HARD_POSITIONS = 1  # for each draw count
_MID_GAME = 25  # moves
_PATIENCE_MS = 7000
_SHORTEST_NOTICE_MS = 1500
_QUIET_MS = 500  # before the look for a dead end

_SEARCH = """
import time
from klondike.coach.klondike.board import Board
from klondike.coach.klondike.search import search
from klondike.engine.game import Game
from klondike.engine.rules import Rules
searched = seconds = 0
for deal in range(1, 9):
    board = Board(Game(deal, Rules(deal % 2 * 2 + 1)).position)
    start = time.monotonic()
    searched += sum(search(board, 1000, 16384))
    seconds += time.monotonic() - start
print("rate", int(searched / seconds))
"""


def measure(stand: Stand, heap_kb: int | None = None) -> Iterator[Row]:
    """Hints are timed from the end of the hold, and verdicts from the press."""
    stored = []
    with stand.boot(saved(Game(1)), heap_kb) as pico:
        for _ in range(_NEW_DEALS):
            for _ in range(_HINTS_A_DEAL):
                stored.append(_hint(pico))
                pico.play("a", quiet_ms=300)
            pico.play(f"{NEW_GAME} down a wait=1000", quiet_ms=400)
    yield f"Hint on the stored line, {len(stored)} of them", spread(stored), "250 ms"

    firsts = []
    for fair_only in (0, 1):
        with stand.boot(saved(Game(1), {"fair": fair_only}), heap_kb) as pico:
            pico.play(f"b b b wait={THOUGHT_MS}")
            firsts.append(_hint(pico))
    both = "{:.0f}, {:.0f} ms".format(*firsts)
    yield "A game's first hint, after some thought: stored, fair", both, "250 ms"

    fair, during = [], []
    with stand.boot(saved(Game(5), {"fair": 1}), heap_kb) as pico:
        for number in range(_FAIR_HINTS):
            fair.append(_hint(pico))
            pico.play(f"a wait={_QUIET_MS - 60 + number}", quiet_ms=0)
            during += [a.last_ms for a in answered(pico, "right") if not a.waited_for_erase]
    yield f"Fair hint, {len(fair)} of them", spread(fair), "250 ms"
    yield "Cursor during the look for a dead end", spread(during), "20 / 35 ms"

    searched, verdicts = [], []
    for draw in (1, 3):
        for game in itertools.islice(_undecided(draw), _HARD_POSITIONS):
            with stand.boot(saved(game), heap_kb) as pico:
                searched.append(_hint(pico))
                pico.play(f"{TO_THE_COACH} down", quiet_ms=400)
                verdicts.append(_pictures(pico, f"a=60 wait={_PATIENCE_MS}")[-1])
    yield f"Hint after a search that fails, {len(searched)} of them", spread(searched), "2000 ms"
    yield f"Don't know, {len(verdicts)} of them", spread(verdicts), "5000 ms"

    if not heap_kb:
        rate = next(line for line in stand.run(_SEARCH) if line.startswith("rate")).split()[1]
        yield "New positions searched a second", rate, "aim 2000"


def _undecided(draw: int) -> Iterator[Game]:
    """Mid-game positions on which the search runs to its limit."""
    for deal in itertools.count(LAST_LISTED + 1):
        game = Game(deal, Rules(draw))
        lasts = any(game.made == _MID_GAME for _ in fair_play(game, SLIPS))
        if (
            lasts
            and finish(adviser_for(game.position, deal).judge(game.position, VERDICT_LIMIT))
            == UNKNOWN
        ):
            yield game


def _hint(pico: Pico) -> float:
    """The last picture of the wait takes the hint's notice away."""
    *earlier, gone = _pictures(pico, f"down={_HOLD_MS + _OVERHOLD_MS} wait={_PATIENCE_MS}")
    if gone - earlier[-1] < _SHORTEST_NOTICE_MS:
        raise BenchError("a hint outlasted the wait for it")
    return earlier[-1] - _HOLD_MS


def _pictures(pico: Pico, steps: str) -> list[float]:
    """When each was finished, from the start of a hold that is followed by a wait."""
    held, waited = pico.play(steps, quiet_ms=0)
    if pico.crashed or not waited.frames:
        raise BenchError(f"the coach did not answer: {last_words(pico.console)}")
    return [end for _, end in held.frames] + [held.lasted_ms + end for _, end in waited.frames]
