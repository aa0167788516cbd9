"""Holds the coach's verdicts to other people's solvers. Run: run.py outside_solvers [--deals N]

FreeCell needs `fc-solve` (Debian: freecell-solver-bin). Golf needs the Python package
black-hole-solver, and the C library that it wraps, libblack_hole_solver.so.1.
"""

from __future__ import annotations

import argparse
import itertools
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable

from klondike.coach import LOST, UNKNOWN, VERDICTS, WINNABLE, finish
from klondike.coach.advice import adviser_for
from klondike.engine.notation import RANKS, SUITS, card_text
from klondike.engine.table import CELL, COLUMN, FOUNDATION, Table
from tools.game_rates import FIRST_DEAL, dealt, fair_play

_LIMIT = 20_000  # of the coach's search: more than a device's, so that more is put to the test
_TABLE_BYTES = 1 << 21
_THEIR_LIMIT = 1_000_000
_SLIPS = 0.6  # so that many positions are lost


def _texts(table: Table, kind: int) -> list[list[str]]:
    return [
        [card_text(card) for card in table.piles[pile][: table.sizes[pile]]]
        for pile, found in enumerate(table.kinds)
        if found == kind
    ]


def _freecell_solver(table: Table) -> int:
    """With single-card moves, which leave nothing out."""
    heights = [("0" + RANKS)[len(cards)] for cards in _texts(table, FOUNDATION)]
    lines = [
        "Foundations: " + " ".join(f"{SUITS[at]}-{top}" for at, top in enumerate(heights)),
        "Freecells: " + " ".join(cards[0] if cards else "-" for cards in _texts(table, CELL)),
        *(": " + " ".join(cards) for cards in _texts(table, COLUMN)),
    ]
    command = ["fc-solve", "--method", "a-star", "-to", "01ABCDE", "-mi", str(_THEIR_LIMIT), "-sel"]
    said = subprocess.run(command, input="\n".join(lines) + "\n", capture_output=True, text=True)
    for words, verdict in (
        ("This game is solveable", WINNABLE),
        ("Iterations count exceeded", UNKNOWN),
        ("I could not solve this game", LOST),
    ):
        if words in said.stdout:
            return verdict
    raise OSError(f"fc-solve said: {said.stdout}{said.stderr}")


def _black_hole_solver(table: Table) -> int:
    from black_hole_solver import BlackHoleSolver

    stock = reversed(table.piles[table.stock][: table.sizes[table.stock]])
    lines = [
        "Talon: " + " ".join(map(card_text, stock)),
        "Foundations: " + card_text(table.top(table.waste)),
        *(" ".join(cards) for cards in _texts(table, COLUMN)),
    ]
    solver = BlackHoleSolver()
    solver.read_board("\n".join(lines) + "\n", "golf", place_queens_on_kings=True, wrap_ranks=False)
    solver.limit_iterations(_THEIR_LIMIT)
    code = solver.resume_solution()
    if code == solver.BLACK_HOLE_SOLVER__SUCCESS:
        return WINNABLE
    return UNKNOWN if solver.ret_code_is_suspend(code) else LOST


def _compare(name: str, solver: Callable[[Table], int], count: int) -> Counter[tuple[int, int]]:
    """How often each pair of verdicts, ours and theirs, is given."""
    pairs: Counter[tuple[int, int]] = Counter()
    for deal in range(FIRST_DEAL, FIRST_DEAL + count):
        table = dealt(name, (), deal)
        moves = fair_play(table, deal, _SLIPS if name == "freecell" else 0)
        list(itertools.islice(moves, random.Random(-deal).randint(0, 20)))
        ours = finish(
            adviser_for(table, deal, table_bytes=lambda: _TABLE_BYTES).judge(table, _LIMIT)
        )
        theirs = solver(table)
        pairs[ours, theirs] += 1
        if {ours, theirs} == {WINNABLE, LOST}:
            print(f"{name} {deal}: the coach says {VERDICTS[ours]}", file=sys.stderr)
    return pairs


def main() -> None:
    """Print a Markdown table, and fail on any contradiction or missing solver."""
    parser = argparse.ArgumentParser(prog="run.py outside_solvers", description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="a position from each")
    count, failed = parser.parse_args().deals, False
    print("| Game | Both yes | Both no | One undecided | Contradictions |\n|---|---|---|---|---|")
    for name, solver in (("freecell", _freecell_solver), ("golf", _black_hole_solver)):
        try:
            pairs = _compare(name, solver, count)
        except (ImportError, OSError) as error:
            print(f"{name}'s solver did not run: {error}", file=sys.stderr)
            failed = True
            continue
        yes, no = pairs[WINNABLE, WINNABLE], pairs[LOST, LOST]
        wrong = pairs[WINNABLE, LOST] + pairs[LOST, WINNABLE]
        print(f"| {name} | {yes} | {no} | {count - yes - no - wrong} | {wrong} |", flush=True)
        failed = failed or wrong > 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
