"""Spider: two decks in ten columns, to be sorted into eight runs from king to ace."""

from klondike.engine.cards import KING, card_of, rank_of
from klondike.engine.deal import shuffled
from klondike.engine.moves import DRAW
from klondike.engine.table import COLUMN, FOUNDATION, STOCK, Table, row

_COLUMNS = 10
_HOME = 10
_STOCK = 11
_LONGEST = 5 + 6 * KING  # face down, then a run on the card dealt and on each card drawn
_SUITS = {1: (1, 1, 1, 1), 2: (1, 1, 0, 0), 4: (1, 3, 0, 2)}


class Spider(Table):
    """A receipt is twice the runs that the move finished, plus one if it turned a card."""

    NAME = "spider"
    PILES = row(COLUMN, _COLUMNS, _LONGEST) + row(FOUNDATION, 1, 104, 18) + row(STOCK, 1, 50)
    ACROSS = _COLUMNS
    SOURCES = TARGETS = tuple(range(_COLUMNS))
    OPTIONS = ("suits",)
    FAULTS = ("down_by_rank", "one_suit_moves", "fill_columns")
    SPLITS = True

    def __init__(self, options: "tuple[int, ...]" = ()) -> None:
        if options and options[0] not in _SUITS:
            raise ValueError("suits must be 1, 2 or 4")
        super().__init__(options or (1,))
        # A draw can finish several runs, which is more than a receipt can tell. So for each
        # run: twice its column, plus one if it turned a card as it left.
        self._origins = bytearray(8)

    def copy_from(self, other: "Spider") -> None:  # type: ignore[override]
        """Become the same as another table."""
        super().copy_from(other)
        self._origins[:] = other._origins

    def deal(self, number: int) -> None:
        """Four rows and every third column face down, and a row face up."""
        suits = _SUITS[self.options[0]] * 2
        cards = [card_of(suit, rank + 1) for suit in suits for rank in range(KING)]
        deck = shuffled(number, bytearray(cards))
        for dealt, column in enumerate(self.SOURCES * 4 + (0, 3, 6, 9) + self.SOURCES):
            self.hidden[column] = self.sizes[column]
            self.push(column, deck[-1 - dealt])
        for card in deck[:50]:
            self.push(_STOCK, card)
        self.points = 500

    def run(self, column: int) -> int:
        """How many cards of one suit end a column, in order."""
        cards, last = self.piles[column], self.sizes[column] - 1
        if last < 0:
            return 0
        first, hidden = last, self.hidden[column]
        while first > hidden and cards[first - 1] == cards[first] + 1 and cards[first] % KING:
            first -= 1
        return last - first + 1

    def cards_moved(self, source: int, target: int) -> int:
        """A run of one suit, on to the next rank of any suit or into an empty column."""
        sizes, piles = self.sizes, self.piles
        if source == target or not sizes[source]:
            return 0
        if not sizes[target]:
            return self.run(source)
        count = rank_of(piles[target][sizes[target] - 1]) - rank_of(
            piles[source][sizes[source] - 1]
        )
        return count if 0 < count <= self.run(source) else 0

    def misfit(self, source: int, target: int) -> str:
        """Whether it is the ranks that are wrong, or only the suits."""
        at = self.sizes[source] - rank_of(self.top(target)) + rank_of(self.top(source))
        in_order = self.hidden[source] <= at < self.sizes[source] and (
            rank_of(self.piles[source][at]) + 1 == rank_of(self.top(target))
        )
        return "one_suit_moves" if in_order or not self.sizes[target] else "down_by_rank"

    def fault(self, move: int) -> str:
        """A draw needs a card in every column."""
        if move == DRAW and self.sizes[_STOCK]:
            for column in self.SOURCES:
                if not self.sizes[column]:
                    return "fill_columns"
        return super().fault(move)

    def apply(self, move: int) -> int:
        """Make a legal move, and send home the runs that it finishes."""
        self.points -= 1
        if move == DRAW:
            receipt = 0
            for column in self.SOURCES:
                self.slide(_STOCK, column, 1)
                receipt += 2 * self._finish(column)
            return receipt
        source, target = self.source(move), self.destination(move)
        self.slide(source, target, self.count(move))
        return 2 * self._finish(target) + self._turn(source)

    def revert(self, move: int, receipt: int) -> None:
        """Take back the move that was applied last."""
        self.points += 1
        for _ in range(receipt >> 1):
            origin = self._origins[self.sizes[_HOME] // KING - 1]
            self.hidden[origin >> 1] += origin & 1
            self.turn_over(_HOME, origin >> 1, KING)
            self.points -= 100
        if move == DRAW:
            for column in range(_COLUMNS - 1, -1, -1):
                self.slide(column, _STOCK, 1)
        else:
            self.hidden[self.source(move)] += receipt & 1
            self.slide(self.destination(move), self.source(move), self.count(move))

    def is_won(self) -> bool:
        """Whether all eight runs have left."""
        return self.sizes[_HOME] == 8 * KING

    def tally(self) -> int:
        """One suit, two and four."""
        return self.options[0] // 2

    def _turn(self, column: int) -> int:
        if not 0 < self.hidden[column] == self.sizes[column]:
            return 0
        self.hidden[column] -= 1
        return 1

    def _finish(self, column: int) -> int:
        if self.top(column) % KING != 1 or self.run(column) < KING:
            return 0
        self.turn_over(column, _HOME, KING)
        self._origins[self.sizes[_HOME] // KING - 1] = 2 * column + self._turn(column)
        self.points += 100
        return 1


GAME = Spider
