"""Grades Golf's deals. A beam sees the stock, and so finds deals easy that no player could win."""

from __future__ import annotations

import random

from klondike.engine.cards import rank_of
from klondike.games.golf import Golf

TRIALS = 300

_SLIP = 0.1  # how often it takes any card that fits, without looking ahead


def trials_won(deal: int) -> int:
    """How many games are won by a player who sees the columns, and starts the longest streak."""
    table, chance, won = Golf(), random.Random(deal), 0
    table.deal(deal)
    for _ in range(TRIALS):
        *columns, waste, stock = (
            [rank_of(card) for card in cards[: table.sizes[pile]]]
            for pile, cards in enumerate(table.piles)
        )
        for top in waste + stock[::-1]:
            while fitting := [cards for cards in columns if cards and abs(cards[-1] - top) == 1]:
                fitting.sort(key=lambda _: chance.random())
                if len(fitting) > 1 and chance.random() >= _SLIP:
                    fitting.sort(key=lambda cards: (_streak(cards, columns), len(cards)))
                top = fitting[-1].pop()
        won += not any(columns)
    return won


def _streak(first: list[int], columns: list[list[int]]) -> int:
    """The most cards that can go in a row, starting with the last of one column."""
    top, longest = first.pop(), 0
    for cards in columns:
        if cards and abs(cards[-1] - top) == 1:
            longest = max(longest, _streak(cards, columns))
    first.append(top)
    return longest + 1
