"""How often a Pico decides a mid-game position in 5 s. Run: run.py decided [FILE.uf2]

The positions are those of `rates` and `game_rates`, which count positions and not time.
"""

import argparse
import itertools
import os
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from klondike import games
from klondike.coach import LOST, UNKNOWN, WINNABLE
from klondike.coach.advice import adviser_for
from klondike.coach.catalogue import LAST_LISTED
from klondike.engine.game import Game
from klondike.engine.history import History
from klondike.engine.rules import Rules
from klondike.player.session import HINTED
from tools import firmware, game_rates
from tools.bench import TO_THE_COACH, BenchError
from tools.bench.stand import Stand, last_words, saved
from tools.handheld import saved_session
from tools.players import play_to_mid_game

_OPTIONS: dict[str, list[tuple[int, ...]]] = {
    "klondike": [(1,), (3,)],
    "spider": [(1,), (2,), (4,)],
}
_TRIVIAL = 0.1  # of the limit: such a search strains neither the time nor the table


def _mid_games(name: str, options: tuple[int, ...]) -> Iterator[History]:
    if name == "klondike":
        dealt = (Game(deal, Rules(*options)) for deal in itertools.count(LAST_LISTED + 1))
        yield from filter(play_to_mid_game, dealt)
        return
    for deal, table in game_rates.mid_games(name, options):
        game = History(table.copy(), deal)
        game.begin_at(table, 1)
        yield game


def _on_a_pc(game: History) -> tuple[int, bool]:
    """The verdict within the limit, and whether it was trivial."""
    adviser, searched = adviser_for(game.position, game.deal), 0
    job = adviser.judge(game.position, adviser.verdict_limit)
    try:
        while True:
            searched += next(job)
    except StopIteration as stop:
        return stop.value, searched <= _TRIVIAL * adviser.verdict_limit


def _on_a_pico(stand: Stand, heap_kb: int | None, game: History) -> int:
    """Ask through the menu, and cut the power just after the answer is due."""
    with stand.boot(saved(game), heap_kb) as pico:
        pico.play(f"{TO_THE_COACH} down", quiet_ms=400)
        pico.play("a=60 wait=5000", quiet_ms=0)
        if pico.crashed:
            raise BenchError(f"deal {game.deal}: {last_words(pico.console)}")
        session = saved_session(pico.flash())
    return LOST if session.is_lost() else WINNABLE if session.flags & HINTED else UNKNOWN


def _row(uf2: Path, heap_kb: int | None, count: int, rules: tuple[str, tuple[int, ...]]) -> str:
    stand, verdicts, within_limit, asked = Stand(uf2), Counter[int](), 0, 0
    for game in itertools.islice(_mid_games(*rules), count):
        verdict, is_trivial = _on_a_pc(game)
        within_limit += verdict != UNKNOWN
        if verdict != UNKNOWN and not is_trivial:
            expected, verdict, asked = verdict, _on_a_pico(stand, heap_kb, game), asked + 1
            if verdict not in (expected, UNKNOWN):
                raise BenchError(f"{rules}, deal {game.deal}: the Pico contradicts the PC")
        verdicts[verdict] += 1
    label = " ".join([rules[0], *map(str, rules[1])])
    return (
        f"| {label} | {1 - verdicts[UNKNOWN] / count:.1%} | {within_limit / count:.1%} | {asked} |"
    )


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(prog="run.py decided", description=__doc__)
    parser.add_argument("uf2", nargs="?", default=os.environ.get("CIRCUITPYTHON_UF2"))
    parser.add_argument("--deals", type=int, default=300, help="for each row")
    parser.add_argument("--games", nargs="+", choices=games.NAMES, default=games.NAMES)
    parser.add_argument("--heap-kb", type=int, help="default: a Pico's whole heap")
    options = parser.parse_args()
    if options.deals < 1:
        parser.error("--deals must be 1 or more")
    if reason := firmware.missing(options.uf2):
        sys.exit(reason)
    rules = [(name, each) for name in options.games for each in _OPTIONS.get(name, [()])]
    print("| Game | On a Pico | Within the limit | Asked on the firmware |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        row = partial(_row, Path(options.uf2), options.heap_kb, options.deals)
        for line in pool.map(row, rules):
            print(line, flush=True)


if __name__ == "__main__":
    main()
