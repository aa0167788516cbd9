"""Pyramid: take free cards away in pairs that add up to thirteen."""

from klondike.engine.cards import DECK_SIZE, KING
from klondike.engine.deal import shuffled
from klondike.engine.moves import DRAW, NO_MOVE, RECYCLE
from klondike.engine.table import FOUNDATION, PLACE, STOCK, WASTE, Table, row

_BOTTOM_ROW = 21  # its first place
_PLACES = 28
_WASTE = 28
_STOCK = 29
_HOME = 30


class Pyramid(Table):
    """A pair is a move from either of its piles to the other. A king goes to the foundation."""

    NAME = "pyramid"
    PILES = b"".join([row(PLACE, level + 1, 1, 6 - level, 2 * level) for level in range(7)])
    PILES += row(WASTE, 1, 24, 2) + row(STOCK, 1, 24) + row(FOUNDATION, 1, DECK_SIZE, 12)
    SOURCES = tuple(range(_HOME))
    TARGETS = tuple(range(_HOME + 1))
    FAULTS = ("covered", "thirteen", "king_alone", "talon_empty", "no_passes")
    OPEN_STOCK = True
    PASSES = 3
    # The left of the two places that lie on each place above the bottom row.
    COVERS = bytes([1, 3, 4, 6, 7, 8, 10, 11, 12, 13, 15, 16, 17, 18, 19, 21, 22, 23, 24, 25, 26])

    def deal(self, number: int) -> None:
        """Row by row from the tip, and one card to the waste."""
        deck = shuffled(number)
        for pile in range(_WASTE + 1):
            self.push(pile, deck[-1 - pile])
        for card in deck[: -1 - _PLACES]:
            self.push(_STOCK, card)

    def is_free(self, pile: int) -> bool:
        """Whether both cards that lay on it have gone."""
        if pile >= _BOTTOM_ROW:
            return True
        left, sizes = self.COVERS[pile], self.sizes
        return not (sizes[left] or sizes[left + 1])

    def cards_moved(self, source: int, target: int) -> int:
        """1 for a free pair, or for a free king and the foundation."""
        sizes = self.sizes
        if not (sizes[source] and (sizes[target] or target == _HOME)):
            return 0
        # A card's code leaves its rank when it is divided by thirteen, and a king's leaves 0.
        card = self.piles[source][sizes[source] - 1]
        if target == _HOME:
            return 1 if not card % KING and self.is_free(source) else 0
        if (card + self.piles[target][sizes[target] - 1]) % KING or not card % KING:
            return 0
        return 1 if self.is_free(source) and self.is_free(target) else 0

    def misfit(self, source: int, target: int) -> str:
        """A card is covered, or the sum is wrong."""
        if not (self.is_free(source) and self.is_free(target)):
            return "covered"
        return "king_alone" if target == _HOME else "thirteen"

    def stock_move(self) -> int:
        """DRAW while the stock has cards, else RECYCLE."""
        return DRAW if self.sizes[_STOCK] else RECYCLE

    def fault(self, move: int) -> str:
        """The waste is turned over twice at most."""
        if move == RECYCLE == self.stock_move():
            if not self.sizes[_WASTE]:
                return "talon_empty"
            return "" if self.recycles + 1 < self.PASSES else "no_passes"
        return super().fault(move)

    def target(self, move: int) -> int:
        """Every card that is taken goes to the foundation."""
        return _WASTE if move == DRAW else _STOCK if move == RECYCLE else _HOME

    def apply(self, move: int) -> int:
        """Make a legal move."""
        if move == DRAW:
            self.slide(_STOCK, _WASTE, 1)
        elif move == RECYCLE:
            self.turn_over(_WASTE, _STOCK, self.sizes[_WASTE])
            self.recycles += 1
        else:
            if self.destination(move) != _HOME:
                self.slide(self.destination(move), _HOME, 1)
            self.slide(self.source(move), _HOME, 1)
            self.points += self._earned(move)
        return 0

    def revert(self, move: int, receipt: int) -> None:
        """Take back the move that was applied last."""
        if move == DRAW:
            self.slide(_WASTE, _STOCK, 1)
        elif move == RECYCLE:
            self.turn_over(_STOCK, _WASTE, self.sizes[_STOCK])
            self.recycles -= 1
        else:
            self.slide(_HOME, self.source(move), 1)
            if self.destination(move) != _HOME:
                self.slide(_HOME, self.destination(move), 1)
            self.points -= self._earned(move)

    def is_won(self) -> bool:
        """The tip is the last to go."""
        return not self.sizes[0]

    def score(self, seconds: int) -> int:
        """A win in the first pass adds 10 for each card still in the stock."""
        return self.points + (10 * self.sizes[_STOCK] if self.is_won() and not self.recycles else 0)

    def home_move(self) -> int:
        """A free king."""
        for source in self.SOURCES:
            if self.cards_moved(source, _HOME):
                return self.move(source, _HOME, 1)
        return NO_MOVE

    def safe_move(self) -> int:
        """A king is only ever in the way."""
        return NO_MOVE if self.is_won() else self.home_move()

    def _earned(self, move: int) -> int:
        return 10 * ((self.source(move) < _PLACES) + (self.destination(move) < _PLACES))


GAME = Pyramid
