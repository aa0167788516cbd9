"""A player of any game who follows the fair hint, with slips. PyPy can run it.

It is not the player that graded the deals.
"""

from __future__ import annotations

import random

from klondike import games
from klondike.coach import catalogue, finish
from klondike.coach.fair import fair_plan
from klondike.engine.table import Table
from tools.game_rates import legal_moves

# The share of moves made at random: less where one slip costs more.
SLIPS = {"klondike": 0.2, "freecell": 0.2, "spider": 0.1, "penguin": 0.2}
USUAL_SLIPS = 0.05

_MOST_MOVES = 400


def wins(table: Table, slips: float, chance: random.Random) -> bool:
    """Play a table out."""
    plan: list[int] = []
    for _ in range(_MOST_MOVES):
        plan = plan or list(finish(fair_plan(table, False)))
        if not plan:
            break
        move = chance.choice(legal_moves(table)) if chance.random() < slips else plan[0]
        plan = plan[1:] if move == plan[0] else []
        table.apply(move)
        if table.is_won():
            return True
    return False


def share_won(number: int, name: str, tries: int) -> float:
    """How much of so many tries at a level the player wins."""
    deal, options, _ = catalogue.level(name, number)
    start, chance = games.load(name)(options), random.Random(number)
    start.deal(deal)
    slips = SLIPS.get(name, USUAL_SLIPS)
    return sum(wins(start.copy(), slips, chance) for _ in range(tries)) / tries
