"""Solves and grades the other games' deals with a beam, and shortens Klondike's wins."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from klondike import games
from klondike.coach.catalogue import LENGTH_MASK, POOLS
from klondike.coach.stored import ODDS, choices
from klondike.engine.moves import NO_MOVE
from klondike.engine.table import Table
from klondike_pc.catalogue import estimates, golf_player
from klondike_pc.catalogue.beam import Beam, Style

NOISE = 6  # of a grading beam: about the worth of one good move
_TRIALS = (1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4)

_KLONDIKE = Style(estimates.klondike)
_KLONDIKE_WIDTH = 40
_KLONDIKE_STARTS = range(0, 100, 20)


@dataclass(frozen=True)
class Recipe:
    """How one game's deals are solved and graded."""

    style: Style
    widths: tuple[int, ...]  # of the beams that are tried in turn for the line
    trials: tuple[int, ...] = _TRIALS  # the widths of the grading beams
    player: Callable[[int], int] | None = None  # its wins of a deal outweigh theirs


RECIPES = {
    "freecell": Recipe(Style(estimates.freecell, pass_cost=3), (60, 240), _TRIALS + (6, 8)),
    "spider": Recipe(
        Style(estimates.spider, patience=6, move_cost=32, pass_cost=6, draws_last=True),
        (20, 50),
        (1, 1, 1, 1, 1, 1, 2, 2, 3, 4),
    ),
    "pyramid": Recipe(Style(estimates.pyramid), (80,), _TRIALS + (1, 1, 1, 6, 8)),
    "tripeaks": Recipe(Style(estimates.tripeaks), (80,), _TRIALS + (1,) * 12),
    "golf": Recipe(Style(estimates.golf), (100,), _TRIALS + (6, 12, 24), golf_player.trials_won),
    "penguin": Recipe(Style(estimates.penguin, pass_cost=2), (70, 350), _TRIALS + (6, 8)),
}


def dealt(pool: int, deal: int) -> Table:
    """The start of one of a pool's deals."""
    table = games.load(POOLS[pool][0])(POOLS[pool][1])
    table.deal(deal)
    return table


def solve_deal(deal: int, pool: int) -> tuple[int, int, int] | None:
    """The trials won, and the length and line of the shortest win found; or None."""
    start, recipe = dealt(pool, deal), RECIPES[POOLS[pool][0]]
    for width in recipe.widths:
        if best := Beam(recipe.style, width).win(start):
            break
    else:
        return None
    trials = [
        Beam(recipe.style, width, NOISE, deal * len(recipe.trials) + trial).win(start)
        for trial, width in enumerate(recipe.trials)
    ]
    wins = [moves for moves in trials if moves]
    best = min([best, *wins], key=len)
    line = fold(start, best)
    won = len(wins) + (recipe.player(deal) * (len(trials) + 1) if recipe.player else 0)
    return (won, len(best), line) if line.bit_length() <= 8 * LENGTH_MASK else None


def fold(start: Table, moves: Sequence[int]) -> int:
    """The line that `stored.unfold` turns into these moves."""
    table, last, taken = start.copy(), NO_MOVE, []
    for move in moves:
        if table.safe_move() == NO_MOVE:
            listed = list(choices(table, last))
            taken.append((listed.index(move), len(listed)))
            last = move
        table.apply(move)
    line = 0
    for place, count in reversed(taken):
        if table.waste >= 0:
            line = line * count + place
            continue
        line *= ODDS
        for _ in range(place):
            line, digit = divmod(line, ODDS - 1)
            line = line * ODDS + digit + 1
    return line


def shortened(win: tuple[int, int, list[int]]) -> list[int]:
    """A Klondike win (pool, deal, moves), finished by a beam from wherever that is shortest."""
    pool, deal, best = win
    for made in _KLONDIKE_STARTS:
        table = dealt(pool, deal)
        for move in best[:made]:
            table.apply(move)
        if rest := Beam(_KLONDIKE, _KLONDIKE_WIDTH).win(table):
            best = min(best, best[:made] + rest, key=len)
    return best
