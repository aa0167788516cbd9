"""`klondike catalogue build`. It can be stopped and run again, and always writes the same files."""

import inspect
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import platformdirs

from klondike import games
from klondike.coach import catalogue, stored
from klondike.coach.catalogue import BLOCK_DEALS, EASY, GRADE_SHIFT, HARD, POOLS
from klondike.engine.table import Table
from klondike_pc import UserError
from klondike_pc.catalogue import beam, index, journey, klondike_build, solver
from klondike_pc.catalogue.index import Level
from klondike_pc.catalogue.pack import container
from klondike_pc.catalogue.workers import Workshop, version_of, write_whole
from klondike_pc.files import check_place

_BATCH = 32


class Solved(NamedTuple):
    """What `solver.solve_deal` gives."""

    trials_won: int
    moves: int
    line: int


def build(
    names: list[str],
    folder: Path | None,
    output: Path | None,
    work: Path | None,
    jobs: int | None,
    keep_klondike: bool,
) -> int:
    """Write some games' deals and levels to a folder; or Klondike's deals alone to `output`."""
    folder = folder or Path(catalogue.FOLDER)
    work = (work or platformdirs.user_cache_path("klondike-handheld")) / "catalogue"
    workshop = Workshop(work, jobs) if jobs else Workshop(work)
    try:
        if output:
            check_place(output)
        work.mkdir(parents=True, exist_ok=True)
        if output:
            klondike_build.build(workshop, output)
            return 0
        folder.mkdir(exist_ok=True)
        for name in names:
            if name == "klondike":
                levels = _build_klondike(workshop, folder, keep_klondike)
            else:
                levels = _build_game(workshop, folder, name)
            write_whole(folder / index.NAME, index.updated(folder, name, levels))
    except OSError as error:
        raise UserError(f"cannot write {error.filename or work}: {error.strerror}") from None
    for name in dict.fromkeys(pool[0] for pool in POOLS):
        if index.has_lost(folder, name):
            print(f"{index.NAME} has nothing sound for {name}: build again with --game {name}")
    return 0


def solve_pool(workshop: Workshop, pool: int) -> dict[int, Solved]:
    """The deals of a pool that were won, easiest first."""
    deals = range(1, POOLS[pool][4] * BLOCK_DEALS)
    batches = [deals[start : start + _BATCH] for start in range(0, len(deals), _BATCH)]
    found = workshop.run(index.title(pool), solver.solve_deal, batches, (pool,), _version(pool))
    won = {deal: Solved(*result) for deal, result in zip(deals, found, strict=True) if result}
    return dict(sorted(won.items(), key=lambda item: (-item[1].trials_won, item[1].moves)))


def pack_pool(pool: int, easiest_first: dict[int, Solved]) -> bytes:
    """A pool's file. Each grade has a third of the deals."""
    heads, lines = bytearray(POOLS[pool][4] * BLOCK_DEALS), {}
    for rank, (deal, solved) in enumerate(easiest_first.items()):
        lines[deal] = solved.line.to_bytes((solved.line.bit_length() + 7) // 8, "little")
        grade = EASY + rank * HARD // len(easiest_first)
        heads[deal] = grade << GRADE_SHIFT | len(lines[deal])
    blocks = [range(start, start + BLOCK_DEALS) for start in range(0, len(heads), BLOCK_DEALS)]
    return container(
        [
            (bytes(heads[deal] for deal in block), b"".join(lines.get(deal, b"") for deal in block))
            for block in blocks
        ]
    )


def _build_klondike(workshop: Workshop, folder: Path, keep_deals: bool) -> list[Level]:
    path = index.pool_path(folder, 0)
    if not keep_deals:
        klondike_build.build(workshop, path)
    elif not path.exists():
        write_whole(path, Path(catalogue.path_of(0)).read_bytes())
    try:
        return journey.klondike_levels(workshop, folder)
    except ValueError as error:
        raise UserError(f"{path}: {error}; delete it, or leave out --keep-klondike") from None


def _build_game(workshop: Workshop, folder: Path, name: str) -> list[Level]:
    levels = []
    for stage in journey.stages_of(name):
        solved, path = solve_pool(workshop, stage.pool), index.pool_path(folder, stage.pool)
        write_whole(path, pack_pool(stage.pool, solved))
        print(f"Wrote {path}, {len(solved)} deals in {path.stat().st_size} bytes")
        deals = journey.spread(stage, list(solved))
        levels += [Level(stage.pool, deal, solved[deal].moves) for deal in deals]
    return levels


def _version(pool: int) -> str:
    name = POOLS[pool][0]
    recipe = solver.RECIPES[name]
    rules = [kind for kind in inspect.getmro(games.load(name)) if issubclass(kind, Table)]
    judges = [recipe.style.estimate] + ([inspect.getmodule(recipe.player)] if recipe.player else [])
    code = version_of(beam, solver.solve_deal, solver.fold, stored.choices, *judges, *rules)
    figures = replace(recipe, style=replace(recipe.style, estimate=len), player=None)
    return f"{code} {figures} {solver.NOISE} {stored.ODDS}"
