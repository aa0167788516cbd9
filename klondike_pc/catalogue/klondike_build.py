"""Builds Klondike's file."""

from pathlib import Path
from typing import Any

from klondike.coach.catalogue import BLOCK_DEALS, LAST_LISTED
from klondike.coach.klondike import board, choices
from klondike_pc.catalogue import klondike_solver
from klondike_pc.catalogue.pack import BLOCKS, DRAWS, pack
from klondike_pc.catalogue.workers import Workshop, version_of, write_whole

LIMIT = 120_000  # positions for each deal

Results = dict[int, Any]  # by deal; see `solve_deal`


def build(workshop: Workshop, output: Path) -> None:
    """Solve every listed deal, and write the file."""
    results = {draw: solve_all(workshop, draw, range(BLOCKS), LIMIT) for draw in DRAWS}
    write_whole(output, pack(results))
    for draw in DRAWS:
        won = sum(isinstance(result, list) for result in results[draw].values())
        lost = sum(result == "lost" for result in results[draw].values())
        print(f"Draw {draw}: {won} winnable, {lost} lost, {LAST_LISTED - won - lost} undecided")
    print(f"Wrote {output}, {output.stat().st_size} bytes")


def solve_all(workshop: Workshop, draw: int, blocks: range, limit: int) -> Results:
    """The result for each deal of some blocks."""
    batches = [range(max(1, block * BLOCK_DEALS), (block + 1) * BLOCK_DEALS) for block in blocks]
    solve = klondike_solver.solve_deal
    found = workshop.run(f"Draw {draw}", solve, batches, (draw, limit), version())
    return dict(zip((deal for batch in batches for deal in batch), found, strict=True))


def version() -> str:
    """Names the code that solves and grades."""
    return version_of(board, choices, klondike_solver)
