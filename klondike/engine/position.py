"""Klondike's table: which moves it allows, and how a move changes it."""

from __future__ import annotations

from klondike.engine import table
from klondike.engine.cards import DECK_SIZE, KING, builds_on, card_of, rank_of, suit_of
from klondike.engine.moves import (
    COLUMNS,
    DRAW,
    FOUNDATION,
    NO_MOVE,
    RECYCLE,
    STOCK,
    WASTE,
    make_move,
)
from klondike.engine.rules import VEGAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.rules import Rules

PILE_CAPACITY = 24

# A receipt is the byte that takes a move back. It holds the number of cards moved (or, for
# a move home, the foundation's pile) and the _TURNED flag. For the two moves that cost
# points it holds the points really paid instead, since the score has a floor.
_TURNED = 16
_RISING = [0, 1, 2, 3, 4, 5, 6, WASTE]  # the piles whose cards go up


class Position(table.Table):
    """Its moves fit a byte, and never name a count: see moves.py."""

    NAME = "klondike"
    PILES = (
        table.row(table.COLUMN, COLUMNS, PILE_CAPACITY)
        + table.row(table.FOUNDATION, 4, PILE_CAPACITY, 6)
        + table.row(table.WASTE, 1, PILE_CAPACITY, 2)
        + table.row(table.STOCK, 1, PILE_CAPACITY)
    )
    SOURCES = tuple(range(STOCK))
    TARGETS = tuple(range(FOUNDATION + 1))
    MOVE_TYPE = "B"

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        super().__init__((rules.draw, rules.passes, rules.scoring))

    def clear(self) -> None:
        """Take every card off the table."""
        super().clear()
        self.points = self.rules.for_deal

    def copy(self) -> Position:
        """Another position like this one."""
        twin = Position(self.rules)
        twin.copy_from(self)
        return twin

    def copy_from(self, other: Position) -> None:  # type: ignore[override]
        """Become the same as another position."""
        super().copy_from(other)
        self.rules = other.rules

    def deal(self, number: int) -> None:
        """As PySolFC lays its Klondike out."""
        from klondike.engine.deal import shuffled

        deck, undealt = shuffled(number), DECK_SIZE
        for row in range(COLUMNS):
            first_column = row + 1 if row < COLUMNS - 1 else 0  # the last row is face up
            for column in range(COLUMNS - 1, first_column - 1, -1):
                undealt -= 1
                self.push(column, deck[undealt])
        for column in range(COLUMNS):
            self.hidden[column] = column
        for index in range(undealt):
            self.push(STOCK, deck[index])

    def move(self, source: int, target: int, count: int) -> int:
        """The count is left out."""
        return make_move(source, target)

    def source(self, move: int) -> int:
        """The pile that a move is made from."""
        return move >> 3

    def destination(self, move: int) -> int:
        """A column, or FOUNDATION."""
        return move & 7

    def count(self, move: int) -> int:
        """How many cards a legal move of cards takes."""
        return self.cards_moved(move >> 3, move & 7)

    def is_won(self) -> bool:
        """Whether every card is on a foundation."""
        home = 0
        for pile in range(FOUNDATION, WASTE):
            home += self.sizes[pile]
        return home == DECK_SIZE

    def stock_move(self) -> int:
        """DRAW while the stock has cards, else RECYCLE; it may be refused."""
        return DRAW if self.sizes[STOCK] else RECYCLE

    def cards_moved(self, source: int, destination: int) -> int:
        """How many cards go from `source` to a column or to FOUNDATION; 0 if none may."""
        size = self.sizes[source]
        if not size or source == destination or source >= STOCK or destination >= WASTE:
            return 0
        cards = self.piles[source]
        top = cards[size - 1]
        if destination >= FOUNDATION:
            return 1 if self.sizes[FOUNDATION + suit_of(top)] == rank_of(top) - 1 else 0
        below = self.top(destination)
        count = (rank_of(below) if below else KING + 1) - rank_of(top)
        if not 0 < count <= (size - self.hidden[source] if source < COLUMNS else 1):
            return 0
        return count if not below or builds_on(cards[size - count], below) else 0

    def target(self, move: int) -> int:
        """The pile on which a legal move would put its cards."""
        if move >= DRAW:
            return WASTE if move == DRAW else STOCK
        if move & 7 == FOUNDATION:
            return FOUNDATION + suit_of(self.top(move >> 3))
        return move & 7

    def fault(self, move: int) -> str:
        """Why a move is illegal, as a key; or "" if it is legal."""
        if not 0 <= move <= RECYCLE:
            return "no_such_move"
        if move == DRAW:
            return "" if self.sizes[STOCK] else "stock_empty"
        if move == RECYCLE:
            if self.sizes[STOCK]:
                return "stock_left"
            if not self.sizes[WASTE]:
                return "talon_empty"
            return "no_passes" if 0 < self.rules.passes <= self.recycles + 1 else ""
        source = move >> 3
        destination = move & 7
        if self.cards_moved(source, destination):
            return ""
        if not self.sizes[source]:
            return "pile_empty"
        if destination == FOUNDATION:
            return "up_by_suit"
        return "down_by_colour" if self.sizes[destination] else "king_only"

    def refusal(self, move: int) -> str:
        """Why a move is illegal, as a sentence; or "" if it is legal."""
        fault = self.fault(move)
        if not fault:
            return ""
        from klondike.engine.refusals import SENTENCES

        return SENTENCES[fault]

    def apply(self, move: int) -> int:
        """Make a legal move, and return the receipt that `revert` needs."""
        rules = self.rules  # one at a time: some builds of MicroPython would make a tuple
        if move == DRAW:
            count = min(rules.draw, self.sizes[STOCK])
            self.turn_over(STOCK, WASTE, count)
            return count
        if move == RECYCLE:
            self.turn_over(WASTE, STOCK, self.sizes[WASTE])
            self.recycles += 1
            return self._pay(-rules.for_recycle(self.recycles - 1))
        source = move >> 3
        target = self.target(move)
        count = self.cards_moved(source, move & 7)
        self.slide(source, target, count)
        if FOUNDATION <= source < WASTE:
            return self._pay(-rules.for_return)
        receipt = count if target < COLUMNS else target
        if 0 < self.hidden[source] == self.sizes[source]:
            self.hidden[source] -= 1
            receipt |= _TURNED
        self.points += self._earned(move, receipt)
        return receipt

    def revert(self, move: int, receipt: int) -> None:
        """Take back the move that was applied last."""
        source = move >> 3
        destination = move & 7
        if move == DRAW:
            self.turn_over(WASTE, STOCK, receipt)
        elif move == RECYCLE:
            self.turn_over(STOCK, WASTE, self.sizes[STOCK])
            self.recycles -= 1
            self.points += receipt
        elif FOUNDATION <= source < WASTE:
            self.slide(destination, source, 1)
            self.points += receipt
        else:
            self.points -= self._earned(move, receipt)
            if receipt & _TURNED:
                self.hidden[source] += 1
            if destination == FOUNDATION:
                self.slide(receipt & ~_TURNED, source, 1)
            else:
                self.slide(destination, source, receipt & ~_TURNED)

    def score(self, seconds: int) -> int:
        """The score after so much play."""
        return self.rules.score(self.points, seconds, seconds > 0 and self.is_won())

    def check(self) -> None:
        """Raise ValueError unless the rules can play on from here."""
        from klondike.engine.soundness import check

        check(self)

    def ghost(self, pile: int) -> int:
        """Its ace."""
        return card_of(pile - FOUNDATION, 1)

    def home_move(self) -> int:
        """Any move to a foundation, or NO_MOVE."""
        for source in _RISING:
            if self.cards_moved(source, FOUNDATION):
                return make_move(source, FOUNDATION)
        return NO_MOVE

    def safe_move(self) -> int:
        """A move to a foundation that cannot cost the game, or NO_MOVE."""
        sizes = self.sizes
        for source in _RISING:
            if source == WASTE and self.rules.draw == 3:
                break  # it would regroup the stock
            if self.cards_moved(source, FOUNDATION):
                suit, rank = suit_of(self.top(source)), rank_of(self.top(source))
                other_colour = min(sizes[FOUNDATION + (suit ^ 1)], sizes[FOUNDATION + (suit ^ 3)])
                if rank <= other_colour + 2 and rank <= sizes[FOUNDATION + (suit ^ 2)] + 3:
                    return make_move(source, FOUNDATION)
        return NO_MOVE

    def finishing_move(self) -> int:
        """Once every column is face up: home if possible, else off the waste, else the stock."""
        if any(self.hidden):
            return NO_MOVE
        move = self.home_move()
        if move != NO_MOVE:
            return move
        for column in range(COLUMNS):
            if self.cards_moved(WASTE, column):
                return make_move(WASTE, column)
        move = self.stock_move()
        return NO_MOVE if self.fault(move) else move

    def _earned(self, move: int, receipt: int) -> int:
        rules = self.rules
        points = rules.for_turning if receipt & _TURNED else 0
        if move & 7 == FOUNDATION:
            return points + rules.for_home
        return rules.for_waste if move >> 3 == WASTE else points

    def _pay(self, price: int) -> int:
        if self.rules.scoring != VEGAS:
            price = min(price, self.points)
        self.points -= price
        return price
