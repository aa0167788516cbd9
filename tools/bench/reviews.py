"""The review of lost games: the coach's longest errand, and the one that needs most memory."""

import itertools
import statistics
from collections.abc import Iterator

from klondike.engine.game import Game
from klondike.engine.rules import Rules
from tools.bench import TO_THE_COACH, BenchError, Row
from tools.bench.stand import Stand, last_words, saved
from tools.firmware import Pico
from tools.players import SLIPS, wins

_GAMES = 10  # for each draw count
_PAST_A_DEAD_END = "wait=4000 b wait=1500 b"  # where there is none, these draw
_PATIENCE_S = 180
_CORNER = slice(2)  # of a picture: the review's headline has a colour of its own


def measure(stand: Stand, heap_kb: int | None = None) -> Iterator[Row]:
    """The first games that the fallible player loses, at each draw count."""
    seconds, retried = [], 0
    for draw in (1, 3):
        games = (Game(deal, Rules(draw)) for deal in itertools.count(1))
        for game in itertools.islice((game for game in games if not wins(game, SLIPS)), _GAMES):
            with stand.boot(saved(game), heap_kb) as pico:
                seconds.append(review(pico))
                retried += any(line.startswith("=short") for line in pico.console)
    figure = f"{statistics.median(seconds):.0f} / {max(seconds)} s"
    if heap_kb:
        figure += f"; {retried} ran short and began again"
    yield f"The review of a lost game, {len(seconds)} of them", figure, ""


def review(pico: Pico) -> int:
    """Ask for it from the table, and return how many seconds it takes."""
    pico.play(f"{_PAST_A_DEAD_END} {TO_THE_COACH} down down down down", quiet_ms=1200)
    corner = pico.picture()[_CORNER]
    pico.play("a", quiet_ms=0)
    for second in range(1, _PATIENCE_S):
        pico.play("wait=1000")
        if pico.crashed:
            break
        if pico.picture()[_CORNER] != corner:
            return second
    raise BenchError(f"a review did not end: {last_words(pico.console)}")
