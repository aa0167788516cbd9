"""Where every card lies, which moves that allows, and how a move changes it."""

from klondike.engine.cards import DECK_SIZE, KING, NO_CARD, builds_on, rank_of, suit_of
from klondike.engine.moves import COLUMNS, DRAW, FOUNDATION, PILES, RECYCLE, STOCK, WASTE
from klondike.engine.rules import VEGAS, Rules

PILE_CAPACITY = 24

# A receipt is the byte that takes a move back. It holds the number of cards moved (or, for
# a move home, the foundation's pile) and the _TURNED flag. For the two moves that cost
# points it holds the points really paid instead, since the score has a floor.
_TURNED = 16


class Position:
    """Thirteen piles, each listed from the bottom card up. No method allocates."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.piles = [bytearray(PILE_CAPACITY) for _ in range(PILES)]
        self.sizes = bytearray(PILES)
        self.hidden = bytearray(PILES)  # face-down cards of each column; 0 for other piles
        self.clear()

    def clear(self) -> None:
        """Take every card off the table."""
        for pile in range(PILES):
            self.sizes[pile] = self.hidden[pile] = 0
        self.points = self.rules.for_deal
        self.recycles = 0

    def copy_from(self, other: "Position") -> None:
        """Become the same as another position."""
        for pile in range(PILES):
            cards, source = self.piles[pile], other.piles[pile]
            for depth in range(other.sizes[pile]):
                cards[depth] = source[depth]
            self.sizes[pile] = other.sizes[pile]
            self.hidden[pile] = other.hidden[pile]
        self.rules = other.rules
        self.points = other.points
        self.recycles = other.recycles

    def push(self, pile: int, card: int) -> None:
        """Lay a card on a pile, whatever the rules say."""
        self.piles[pile][self.sizes[pile]] = card
        self.sizes[pile] += 1

    def top(self, pile: int) -> int:
        """The top card of a pile, or NO_CARD."""
        size = self.sizes[pile]
        return self.piles[pile][size - 1] if size else NO_CARD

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
        if not size or source == destination:
            return 0
        cards = self.piles[source]
        top = cards[size - 1]
        if destination == FOUNDATION:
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

    def refusal(self, move: int) -> str:
        """Why a move is illegal, or "" if it is legal."""
        if not 0 <= move <= RECYCLE:
            return "There is no such move"
        if move == DRAW:
            return "" if self.sizes[STOCK] else "The stock is empty"
        if move == RECYCLE:
            if self.sizes[STOCK]:
                return "The stock is not empty yet"
            if not self.sizes[WASTE]:
                return "No cards left to draw"
            return "No passes left" if 0 < self.rules.passes <= self.recycles + 1 else ""
        source, destination = move >> 3, move & 7
        if self.cards_moved(source, destination):
            return ""
        if not self.sizes[source]:
            return "That pile is empty"
        if destination == FOUNDATION:
            return "A foundation builds up by suit from the ace"
        if self.sizes[destination]:
            return "A column builds down in alternating colours"
        return "Only a king may fill an empty column"

    def apply(self, move: int) -> int:
        """Make a legal move, and return the receipt that `revert` needs."""
        rules, source, target = self.rules, move >> 3, self.target(move)
        if move == DRAW:
            count = min(rules.draw, self.sizes[STOCK])
            self._turn_over(STOCK, WASTE, count)
            return count
        if move == RECYCLE:
            self._turn_over(WASTE, STOCK, self.sizes[WASTE])
            self.recycles += 1
            return self._pay(-rules.for_recycle(self.recycles - 1))
        count = self.cards_moved(source, move & 7)
        self._slide(source, target, count)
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
        source, destination = move >> 3, move & 7
        if move == DRAW:
            self._turn_over(WASTE, STOCK, receipt)
        elif move == RECYCLE:
            self._turn_over(STOCK, WASTE, self.sizes[STOCK])
            self.recycles -= 1
            self.points += receipt
        elif FOUNDATION <= source < WASTE:
            self._slide(destination, source, 1)
            self.points += receipt
        else:
            self.points -= self._earned(move, receipt)
            if receipt & _TURNED:
                self.hidden[source] += 1
            if destination == FOUNDATION:
                self._slide(receipt & ~_TURNED, source, 1)
            else:
                self._slide(destination, source, receipt & ~_TURNED)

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

    def _slide(self, source: int, target: int, count: int) -> None:
        self.sizes[source] -= count
        first = self.sizes[source]
        for depth in range(first, first + count):
            self.push(target, self.piles[source][depth])

    def _turn_over(self, source: int, target: int, count: int) -> None:
        sizes, taken, given = self.sizes, self.piles[source], self.piles[target]
        for index in range(count):
            given[sizes[target] + index] = taken[sizes[source] - 1 - index]
        sizes[source] -= count
        sizes[target] += count
