"""Chooses each game's levels, from gentle to fierce."""

import json
from pathlib import Path
from typing import NamedTuple

from klondike.coach import catalogue, finish
from klondike.coach.advice import adviser_for
from klondike.coach.catalogue import POOLS
from klondike.coach.klondike.stored import stored_line
from klondike.engine.finish import is_certain
from klondike.engine.history import History
from klondike.engine.notation import describe
from klondike.engine.table import Table
from klondike.player.session import LEVELS
from klondike_pc.catalogue import beam, estimates, index, klondike_build, klondike_solver, solver
from klondike_pc.catalogue.index import Level
from klondike_pc.catalogue.workers import Workshop, version_of, write_whole

_KLONDIKE_CANDIDATES = 400  # the first listed deals of each draw count
_KLONDIKE_TRIALS = 64
_SHORTENING_LIMIT = 10_000  # positions, of which the coach spends a share on a shorter line
_BATCH = 20


class Stage(NamedTuple):
    """Levels spread over a part of a pool: from 0, its easiest deal, to 1, its hardest."""

    pool: int
    levels: int
    start: float = 0
    end: float = 1
    bend: float = 0  # 0 for even steps; nearer 1, most levels keep to the easy end


def stages_of(game: str) -> list[Stage]:
    """A second pool takes over about where its easiest deals are as hard as the first's."""
    pools = index.pools_of(game)
    if game == "klondike":
        return [Stage(pools[0], 40, end=0.6), Stage(pools[1], 60, start=0.05, end=0.9)]
    if game == "spider":
        return [Stage(pools[0], 70), Stage(pools[1], 30)]
    # Most of Golf's winnable deals are lost by anyone who cannot see the stock.
    return [Stage(pools[0], LEVELS, bend=0.9 if game == "golf" else 0)]


def spread(stage: Stage, easiest_first: list[int]) -> list[int]:
    """The deals of a stage's levels."""
    deals, last = [], len(easiest_first) - 1
    for number in range(stage.levels):
        along = number / (stage.levels - 1)
        along += stage.bend * (along**10 - along)
        deals.append(easiest_first[round(last * (stage.start + (stage.end - stage.start) * along))])
    return deals


def pars_path(folder: Path) -> Path:
    """The replay file of wins that prove Klondike's pars. It does not go on the drive."""
    is_shipped = folder.resolve() == Path(catalogue.FOLDER).resolve()
    return (Path(__file__).parent if is_shipped else folder) / "klondike_pars.json"


def klondike_levels(workshop: Workshop, folder: Path) -> list[Level]:
    """Grade some of Klondike's deals finely, and write a short win of each that is chosen."""
    wins = []
    for stage in stages_of("klondike"):
        path, draw = index.pool_path(folder, stage.pool), POOLS[stage.pool][1][0]
        listed = [deal for deal, grade in enumerate(index.grades(path, stage.pool)) if grade]
        deals = listed[:_KLONDIKE_CANDIDATES]
        won = workshop.run(
            f"Grading draw {draw}",
            klondike_solver.trials_won,
            _batches(deals),
            (draw, _KLONDIKE_TRIALS),
            klondike_build.version(),
        )
        ease = dict(zip(deals, won, strict=True))
        for deal in spread(stage, sorted(deals, key=lambda deal: -ease[deal])):
            table, line = solver.dealt(stage.pool, deal), finish(stored_line(deal, draw, str(path)))
            adviser = adviser_for(table, deal, auto_play=True, line=line)
            finish(adviser.judge(table, _SHORTENING_LIMIT))
            wins.append((stage.pool, deal, list(adviser.plan)))
    version = version_of(beam, solver, estimates.klondike)
    short = workshop.run("Finding pars", solver.shortened, _batches(wins), (), version)
    levels, lines = [], []
    for (pool, deal, _), moves in zip(wins, short, strict=True):
        game = History(solver.dealt(pool, deal), deal)
        for move in _with_slowest_finish(game.position, moves):
            game.play(move)
        levels.append(Level(pool, deal, game.made))
        lines.append(json.dumps(describe(game), separators=(",", ":")))
    write_whole(pars_path(folder), ("[\n" + ",\n".join(lines) + "\n]\n").encode())
    return levels


def _with_slowest_finish(start: Table, moves: list[int]) -> list[int]:
    """A win, at the longest that it gets by taking the finish on offer: that must not cost gold."""
    table, wins = start.copy(), [moves]
    for made, move in enumerate(moves):
        if is_certain(table):
            rest, win = table.copy(), moves[:made]
            while not rest.is_won():
                win.append(rest.finishing_move())
                rest.apply(win[-1])
            wins.append(win)
        table.apply(move)
    return max(wins, key=len)


def _batches(items: list) -> list[list]:
    return [items[start : start + _BATCH] for start in range(0, len(items), _BATCH)]
