"""How often the coach decides in each game but Klondike. Run: run.py game_rates [--deals N]"""

from __future__ import annotations

import argparse
import itertools
import random
import statistics
from collections.abc import Iterator, Sequence

from klondike import games
from klondike.coach import LOST, WINNABLE, finish
from klondike.coach.advice import adviser_for
from klondike.coach.dead_end import is_dead_end
from klondike.coach.fair import fair_plan
from klondike.coach.progress import list_moves
from klondike.engine.moves import DRAW, RECYCLE
from klondike.engine.table import Table
from tools.players import SLIPS

# From about an eighth to a half of the moves of a win, as Klondike's 20 to 80 are.
_MID_GAME = {
    "freecell": (12, 48),
    "spider": (16, 64),
    "pyramid": (9, 35),
    "tripeaks": (6, 25),
    "golf": (6, 25),
    "penguin": (10, 42),
}
_MOST_MOVES = 600
FIRST_DEAL = 40_001  # past every catalogue, so that no stored line helps


def dealt(name: str, options: tuple[int, ...], deal: int) -> Table:
    """A new game."""
    table = games.load(name)(options)
    table.deal(deal)
    return table


def legal_moves(table: Table) -> list[int]:
    """Every move that the rules allow."""
    moves = [turn for turn in (DRAW, RECYCLE) if not table.fault(turn)]
    for source in table.SOURCES:
        list_moves(table, source, table.TARGETS, moves)
    return moves


def fair_play(table: Table, deal: int, slips: float) -> Iterator[int]:
    """Follow the fair hint, but make a share of the moves at random. Yields how many are made."""
    chance = random.Random(deal)
    plan: Sequence[int] = ()
    for made in range(1, _MOST_MOVES):
        plan = plan or finish(fair_plan(table, False))
        if not plan:
            return
        move = chance.choice(legal_moves(table)) if chance.random() < slips else plan[0]
        plan = plan[1:] if move == plan[0] else ()
        table.apply(move)
        yield made


def mid_games(name: str, options: tuple[int, ...] = ()) -> Iterator[tuple[int, Table]]:
    """Deals, each with a fallible player's position that is neither won nor a dead end."""
    for deal in itertools.count(FIRST_DEAL):
        table, stop = dealt(name, options, deal), random.Random(-deal).randint(*_MID_GAME[name])
        lasts = stop in fair_play(table, deal, SLIPS)
        if lasts and not table.is_won() and not finish(is_dead_end(table)):
            yield deal, table


def judged(table: Table, deal: int) -> tuple[int, int]:
    """The device's verdict, and the length of its plan."""
    adviser = adviser_for(table, deal)
    return finish(adviser.judge(table, adviser.verdict_limit)), len(adviser.plan)


def _decided(verdicts: list[int]) -> str:
    yes, no = (verdicts.count(verdict) / len(verdicts) for verdict in (WINNABLE, LOST))
    return f"{yes + no:.0%} ({yes:.0%} yes, {no:.0%} no)"


def _row(name: str, options: tuple[int, ...], count: int) -> list[str]:
    positions = itertools.islice(mid_games(name, options), count)
    middles = [judged(table, deal)[0] for deal, table in positions]
    starts, lengths, fair_wins = [], [], 0
    for deal in range(FIRST_DEAL, FIRST_DEAL + count):
        table = dealt(name, options, deal)
        verdict, length = judged(table, deal)
        starts.append(verdict)
        if verdict == WINNABLE:
            lengths.append(length)
        for _ in fair_play(table, deal, 0):
            pass
        fair_wins += table.is_won()
    moves = f"{statistics.median(lengths):.0f} / {max(lengths)}" if lengths else ""
    label = f"{name} {options[0]}" if options else name
    return [label, _decided(middles), _decided(starts), moves, f"{fair_wins / count:.0%}"]


def main() -> None:
    """Print a Markdown table. Moves are the median and the most, with draws and safe moves."""
    parser = argparse.ArgumentParser(prog="run.py game_rates", description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="for each figure")
    parser.add_argument("--games", nargs="+", choices=list(_MID_GAME), default=list(_MID_GAME))
    options = parser.parse_args()
    if options.deals < 1:
        parser.error("--deals must be 1 or more")
    print("| Game | Mid-game decided | New deals decided | Moves a win | The fair hint wins |")
    print("|---|---|---|---|---|")
    for name in options.games:
        for suits in ((1,), (2,), (4,)) if name == "spider" else ((),):
            print("| " + " | ".join(_row(name, suits, options.deals)) + " |", flush=True)


if __name__ == "__main__":
    main()
