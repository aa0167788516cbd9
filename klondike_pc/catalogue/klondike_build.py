"""Builds Klondike's file."""

from pathlib import Path
from typing import Any

from klondike.coach.catalogue import BLOCK_DEALS, LAST_LISTED
from klondike.coach.klondike import board, choices, search, walk
from klondike_pc.catalogue import klondike_solver
from klondike_pc.catalogue.pack import BLOCKS, DRAWS, pack
from klondike_pc.catalogue.workers import Workshop, version_of, write_whole

# Positions for each deal. Each round takes the deals that the one before left undecided.
ROUNDS = (10_000, 50_000, 250_000)

Results = dict[int, Any]  # by deal; see `solve_deal`


def build(workshop: Workshop, output: Path) -> None:
    """Solve every listed deal, and write the file."""
    results = {draw: solve_all(workshop, draw, range(BLOCKS), ROUNDS) for draw in DRAWS}
    write_whole(output, pack(results))
    for draw in DRAWS:
        won = sum(isinstance(result, list) for result in results[draw].values())
        lost = sum(result == "lost" for result in results[draw].values())
        print(f"Draw {draw}: {won} winnable, {lost} lost, {LAST_LISTED - won - lost} undecided")
    print(f"Wrote {output}, {output.stat().st_size} bytes")


def solve_all(workshop: Workshop, draw: int, blocks: range, rounds: tuple[int, ...]) -> Results:
    """The result for each deal of some blocks."""
    results: Results = {}
    batches = [range(max(1, block * BLOCK_DEALS), (block + 1) * BLOCK_DEALS) for block in blocks]
    for number, limit in enumerate(rounds, 1):
        left = [[deal for deal in batch if results.get(deal) is None] for batch in batches]
        title = f"Draw {draw}, round {number} of {len(rounds)}"
        found = workshop.run(title, klondike_solver.solve_deal, left, (draw, limit), version())
        results.update(zip((deal for batch in left for deal in batch), found, strict=True))
    return results


def version() -> str:
    """Names the code that solves and grades."""
    return version_of(board, choices, search, walk, klondike_solver)
