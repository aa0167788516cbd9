"""FreeCell: every card shows, and four cells hold one each."""

from klondike.engine.cards import DECK_SIZE, KING, builds_on, card_of, rank_of, suit_of
from klondike.engine.deal import shuffled
from klondike.engine.moves import NO_MOVE
from klondike.engine.table import CELL, COLUMN, FOUNDATION, Table, row


class FreeCell(Table):
    """Columns, then cells, then a foundation a suit. A receipt is the pile that was reached."""

    NAME = "freecell"
    PILES = row(COLUMN, 8, 19) + row(CELL, 4, 1) + row(FOUNDATION, 4, KING, 8)
    ACROSS = 8
    FIRST_CELL = 8
    HOME = 12
    SOURCES = tuple(range(HOME))
    TARGETS = tuple(range(FIRST_CELL + 1)) + (HOME,)
    FAULTS: "tuple[str, ...]" = ("up_by_suit", "cells_full", "down_by_colour", "run_too_long")
    SPLITS = True

    def deal(self, number: int) -> None:
        """In rows, from left to right."""
        deck = shuffled(number)
        for dealt in range(DECK_SIZE):
            self.push(dealt % self.FIRST_CELL, deck[-1 - dealt])

    def base(self) -> int:
        """The rank that starts a foundation."""
        return 1

    def cards_moved(self, source: int, target: int) -> int:
        """A run goes to a column, and one card anywhere else."""
        size = self.sizes[source]
        if not size or source == target:
            return 0
        if target >= self.HOME:
            card = self.piles[source][size - 1]
            return 1 if (card - self.base()) % KING == self.sizes[self.HOME + suit_of(card)] else 0
        if target >= self.FIRST_CELL:
            return 1 if source < self.FIRST_CELL and self._free_cell() < self.HOME else 0
        return self.run_moved(source, target)

    def run_moved(self, source: int, column: int) -> int:
        """As many as fit, if they could go one by one through the cells and the empty columns."""
        count = self._fitting(source, column)
        if count < 2:
            return count
        sizes, room = self.sizes, 1
        for pile in range(self.HOME - 1, -1, -1):
            if not sizes[pile] and pile != column:
                room += 1 if pile >= self.FIRST_CELL else room
        return count if count <= room else 0 if sizes[column] else room

    def misfit(self, source: int, target: int) -> str:
        """The rule of the pile that was aimed at."""
        if target >= self.HOME:
            return "up_by_suit"
        if target >= self.FIRST_CELL:
            return "cells_full" if self._free_cell() == self.HOME else "does_not_fit"
        return "run_too_long" if self._fitting(source, target) > 1 else "down_by_colour"

    def why_stuck(self, source: int) -> str:
        """Only a run that would fit but for its length, since the eye misses that."""
        faults = [self.fault(self.move(source, column, 1)) for column in range(self.FIRST_CELL)]
        return "run_too_long" if "run_too_long" in faults else ""

    def target(self, move: int) -> int:
        """The card's own foundation, or the first free cell."""
        pile = self.destination(move)
        if pile == self.HOME:
            return pile + suit_of(self.top(self.source(move)))
        return self._free_cell() if pile == self.FIRST_CELL else pile

    def apply(self, move: int) -> int:
        """Make a legal move."""
        target = self.target(move)
        self.slide(self.source(move), target, self.count(move))
        if target >= self.HOME:
            self.points += 10
        return target

    def revert(self, move: int, receipt: int) -> None:
        """Take back the move that was applied last."""
        self.slide(receipt, self.source(move), self.count(move))
        if receipt >= self.HOME:
            self.points -= 10

    def is_won(self) -> bool:
        """Whether every card is up."""
        sizes = self.sizes
        return sizes[-1] + sizes[-2] + sizes[-3] + sizes[-4] == DECK_SIZE

    def ghost(self, pile: int) -> int:
        """Its suit's card of the base rank."""
        return card_of(pile - self.HOME, self.base()) if pile >= self.HOME else 0

    def home_move(self) -> int:
        """Any move to a foundation."""
        for source in self.SOURCES:
            if self.cards_moved(source, self.HOME):
                return self.move(source, self.HOME, 1)
        return NO_MOVE

    def safe_move(self) -> int:
        """A move to a foundation of a card that the columns can do without."""
        for source in self.SOURCES:
            if self.cards_moved(source, self.HOME) and self.is_spare(self.top(source)):
                return self.move(source, self.HOME, 1)
        return NO_MOVE

    def is_spare(self, card: int) -> bool:
        """Whether all that might be built on a card is up already, or could go up instead."""
        sizes, home, suit = self.sizes, self.HOME, suit_of(card)
        lead = rank_of(card) - min(sizes[home + (suit ^ 1)], sizes[home + (suit ^ 3)])
        return lead < 2 or (lead == 2 and rank_of(card) <= sizes[home + (suit ^ 2)] + 3)

    def _free_cell(self) -> int:
        cell = self.FIRST_CELL
        while cell < self.HOME and self.sizes[cell]:
            cell += 1
        return cell

    def _fitting(self, source: int, column: int) -> int:
        """How many cards would go, were there room enough."""
        cards, size, below = self.piles[source], self.sizes[source], self.top(column)
        if below:
            count = rank_of(below) - rank_of(cards[size - 1])
            if not (0 < count <= size and builds_on(cards[size - count], below)):
                return 0
        run = 1
        while run < size and builds_on(cards[size - run], cards[size - run - 1]):
            run += 1
        return run if not below else count if count <= run else 0


GAME = FreeCell
