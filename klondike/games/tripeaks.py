"""TriPeaks: clear three peaks on to the waste, one rank up or down at a time."""

from klondike.engine.cards import DECK_SIZE, KING
from klondike.engine.deal import shuffled
from klondike.engine.moves import DRAW
from klondike.engine.table import PLACE, STOCK, WASTE, Table, row

_PEAKS = 3  # their tips are the first places
_WASTE = 28
_STOCK = 29


class TriPeaks(Table):
    """There is one pass, so `recycles` is free to hold the streak. A draw's receipt keeps it."""

    NAME = "tripeaks"
    PILES = b"".join([row(PLACE, 1, 1, x) for x in (3, 9, 15)])
    PILES += b"".join([row(PLACE, 2, 1, x, 2) for x in (2, 8, 14)])
    PILES += row(PLACE, 9, 1, 1, 4) + row(PLACE, 10, 1, 0, 6)
    PILES += row(WASTE, 1, DECK_SIZE, 10, 12) + row(STOCK, 1, 23, 8, 12)
    ACROSS = 10
    SOURCES = tuple(range(_WASTE))
    TARGETS = (_WASTE,)
    FAULTS = ("covered", "one_rank_apart")
    # The left of the two places that lie on each place above the bottom row.
    COVERS = bytes([3, 5, 7, 9, 10, 12, 13, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26])

    def deal(self, number: int) -> None:
        """Row by row from the tips, and one card to the waste."""
        deck = shuffled(number)
        for pile in range(_WASTE + 1):
            self.push(pile, deck[-1 - pile])
            self.hidden[pile] = pile < len(self.COVERS)
        for card in deck[: -1 - _WASTE]:
            self.push(_STOCK, card)

    def is_free(self, pile: int) -> bool:
        """A card turns as it is uncovered."""
        return not self.hidden[pile]

    def cards_moved(self, source: int, target: int) -> int:
        """1 for a free card one rank from the waste's top. King and ace meet."""
        if self.hidden[source] or not self.sizes[source]:
            return 0
        return 1 if (self.piles[source][0] - self.top(_WASTE)) % KING in (1, 12) else 0

    def misfit(self, source: int, target: int) -> str:
        """The card is covered, or its rank is wrong."""
        return "covered" if self.hidden[source] else "one_rank_apart"

    def apply(self, move: int) -> int:
        """Make a legal move."""
        source, streak = self.source(move), self.recycles
        self.slide(source, _WASTE, 1)
        self.recycles = 0 if move == DRAW else streak + 1
        if move != DRAW:
            self.points += self._earned(source)
            self._turn_behind(source)
        return streak

    def revert(self, move: int, receipt: int) -> None:
        """Take back the move that was applied last."""
        source = self.source(move)
        self.slide(_WASTE, source, 1)
        if move != DRAW:
            self.points -= self._earned(source)
            self._turn_behind(source)
        self.recycles = receipt

    def is_won(self) -> bool:
        """Whether the peaks are gone."""
        return self.sizes[_WASTE] + self.sizes[_STOCK] == DECK_SIZE

    def _earned(self, place: int) -> int:
        return self.recycles + (15 if place < _PEAKS else 0)

    def _turn_behind(self, place: int) -> None:
        covers, sizes = self.COVERS, self.sizes
        for behind in range(max(place - 10, 0), min(place, len(covers))):
            left = covers[behind]
            self.hidden[behind] = sizes[left] | sizes[left + 1]


GAME = TriPeaks
