"""Spider's dead ends. Its cards slide to and fro in too many ways for a walk to try them all.

So every card that could ever be bared is supposed bare at once, and never covered again.
"""

from __future__ import annotations

from klondike.engine.cards import KING, rank_of, suit_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach import Job
    from klondike.engine.table import Table

_EVERY_RANK = 0x3FFE  # as bits 1 to 13


def is_stuck(position: Table) -> Job[bool]:
    """With an empty stock: whether even so no card turns, no column empties and no run is made."""
    bare, known = 0, -1  # ranks, as bits
    while bare != known:
        known, in_reach = bare, [0] * 4  # the ranks of each suit that could join a run
        for column in position.SOURCES:
            cards, depth = position.piles[column], position.sizes[column] - 1
            if depth < 0:
                return False
            bare |= 1 << rank_of(cards[depth])
            while True:
                card, is_last = cards[depth], depth == position.hidden[column]
                in_reach[suit_of(card)] |= 1 << rank_of(card)
                if bare & 2 << rank_of(card):
                    if is_last:
                        return False
                    bare |= 1 << rank_of(cards[depth - 1])
                elif is_last or rank_of(card) == KING or cards[depth - 1] != card + 1:
                    break  # nor can it leave as part of a longer run
                depth -= 1
            yield 0
    return _EVERY_RANK not in in_reach
