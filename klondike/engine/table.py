"""What every game is: piles of cards, and the moves between them. A game fills in the rest."""

from __future__ import annotations

from klondike.engine.moves import DRAW, NO_MOVE, RECYCLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Kinds of pile.
COLUMN = 0  # fanned downwards
PLACE = 1  # one card of a pyramid or a peak
CELL = 2
FOUNDATION = 3
WASTE = 4
STOCK = 5

# What PILES holds for each pile, after its kind.
X = 1
Y = 2
_CAPACITY = 3
FIELDS = 4

_PILE_BITS = 5
_PILE_MASK = 31


def row(kind: int, count: int, capacity: int, x: int = 0, y: int = 0) -> bytes:
    """Piles side by side, for PILES. x is in half places, and y in twelfths of the way down."""
    piles = b""
    for place in range(count):
        piles += bytes((kind, x + 2 * place, y, capacity))
    return piles


class Table:
    """Each pile is listed from its bottom card up. Playing a move allocates nothing.

    A game declares the names in capitals, and writes the five methods that follow them.
    docs/architecture.md shows how.
    """

    NAME = ""
    PILES = b""
    ACROSS = 7  # places for cards, side by side
    SOURCES: tuple[int, ...] = ()  # the piles that cards may leave
    TARGETS: tuple[int, ...] = ()  # and go to; the first cell or foundation stands for them all
    OPTIONS: tuple[str, ...] = ()  # the settings whose values are `options`
    FAULTS: tuple[str, ...] = ()  # the game's own answers from `fault`
    SPLITS = False  # an empty column takes any part of the run that it could take
    FAN = 1  # cards of the waste that show
    OPEN_STOCK = False  # its top card is face up
    PASSES: int | None = None  # if the waste turns over: how many, or 0 for no limit
    MOVE_TYPE = "H"  # of an array of moves

    deal: Callable[..., None]  # (number): lay a numbered deal out on a clear table
    cards_moved: Callable[..., int]  # (source, target): the most that may go; 0 if none may
    apply: Callable[..., int]  # (move): make a legal move, and return a receipt below 128
    revert: Callable[..., None]  # (move, receipt): take back the move that was applied last
    is_won: Callable[..., bool]

    def __init__(self, options: tuple[int, ...] = ()) -> None:
        self.options = options
        starts = range(0, len(self.PILES), FIELDS)
        self.kinds = bytes([self.PILES[at] for at in starts])
        self.piles = [bytearray(self.PILES[at + _CAPACITY]) for at in starts]
        self.sizes = bytearray(len(starts))
        self.hidden = bytearray(len(starts))  # face-down cards of a column or a place
        self.stock = self.kinds.find(bytes((STOCK,)))  # -1 without one
        self.waste = self.kinds.find(bytes((WASTE,)))
        self.clear()

    def clear(self) -> None:
        """Take every card off the table."""
        for pile in range(len(self.sizes)):
            self.sizes[pile] = self.hidden[pile] = 0
        self.points = self.recycles = 0

    def copy(self) -> Table:
        """Another table like this one."""
        twin = type(self)(self.options)
        twin.copy_from(self)
        return twin

    def copy_from(self, other: Table) -> None:
        """Become the same as another table of this game."""
        for pile in range(len(self.sizes)):
            self.piles[pile][:] = other.piles[pile]
        self.sizes[:], self.hidden[:] = other.sizes, other.hidden
        self.options, self.points, self.recycles = other.options, other.points, other.recycles

    def push(self, pile: int, card: int) -> None:
        """Lay a card on a pile, whatever the rules say."""
        self.piles[pile][self.sizes[pile]] = card
        self.sizes[pile] += 1

    def top(self, pile: int) -> int:
        """The top card of a pile, or 0."""
        size = self.sizes[pile]
        return self.piles[pile][size - 1] if size else 0

    def slide(self, source: int, target: int, count: int) -> None:
        """Move cards, keeping their order."""
        self.sizes[source] -= count
        first = self.sizes[source]
        for depth in range(first, first + count):
            self.push(target, self.piles[source][depth])

    def turn_over(self, source: int, target: int, count: int) -> None:
        """Move cards one by one."""
        sizes = self.sizes
        taken = self.piles[source]
        given = self.piles[target]
        top, first = sizes[source], sizes[target]
        sizes[source], sizes[target] = top - count, first + count
        for depth in range(first, first + count):
            top -= 1
            given[depth] = taken[top]

    def move(self, source: int, target: int, count: int) -> int:
        """A move, from one of SOURCES to one of TARGETS. DRAW and RECYCLE are the only others."""
        return (count << _PILE_BITS | source) << _PILE_BITS | target

    def source(self, move: int) -> int:
        """The pile that a move is made from."""
        return self.stock if DRAW <= move <= RECYCLE else move >> _PILE_BITS & _PILE_MASK

    def destination(self, move: int) -> int:
        """Which of TARGETS a move of cards names."""
        return move & _PILE_MASK

    def count(self, move: int) -> int:
        """How many cards a legal move of cards takes."""
        return move >> 2 * _PILE_BITS

    def target(self, move: int) -> int:
        """The pile that a legal move would really go to."""
        if DRAW <= move <= RECYCLE:
            return self.waste if move == DRAW and self.waste >= 0 else self.stock
        return move & _PILE_MASK

    def stock_move(self) -> int:
        """What the stock offers: DRAW, RECYCLE or NO_MOVE. It may still have a fault."""
        return NO_MOVE if self.stock < 0 else DRAW

    def fault(self, move: int) -> str:
        """Why a move is illegal, as a key of the words' [refusals]; or "" if it is legal."""
        if DRAW <= move <= RECYCLE:
            if move != self.stock_move():
                return "no_such_move"
            return "" if move == RECYCLE or self.sizes[self.stock] else "stock_empty"
        source, target = self.source(move), self.destination(move)
        if not (
            move > 0 and self.count(move) and source in self.SOURCES and target in self.TARGETS
        ):
            return "no_such_move"
        if not self.sizes[source]:
            return "pile_empty"
        spare = self.cards_moved(source, target) - self.count(move)
        if spare == 0 or (spare > 0 and self.SPLITS and not self.sizes[target]):
            return ""
        return self.misfit(source, target)

    def misfit(self, source: int, target: int) -> str:
        """The rule that keeps a pile's cards off another pile: one of FAULTS."""
        return "does_not_fit"

    def why_stuck(self, source: int) -> str:
        """For a pile without a move: the fault to tell the player, or "" if none stands out."""
        return self.fault(self.move(source, self.TARGETS[0], 1)) if len(self.TARGETS) == 1 else ""

    def check(self) -> None:
        """Raise ValueError if the right cards, from a save, lie as they never could."""

    def is_free(self, pile: int) -> bool:
        """Whether no other pile lies on a pile."""
        return True

    def ghost(self, pile: int) -> int:
        """The card that an empty foundation waits for, or 0."""
        return 0

    def score(self, seconds: int) -> int:
        """The score after so much play."""
        return self.points

    def score_form(self) -> str:
        """How a score is written: "points", "money" or "none"."""
        return "points"

    def tally(self) -> int:
        """Which of the game's sets of statistics these options count towards."""
        return 0

    def chart(self) -> int:
        """Which of the game's top fives these options count towards."""
        return self.tally()

    def home_move(self) -> int:
        """A move to a foundation, for the hold of Up; or NO_MOVE."""
        return NO_MOVE

    def safe_move(self) -> int:
        """A move that cannot cost the game, and may be made for the player; or NO_MOVE."""
        return NO_MOVE

    def finishing_move(self) -> int:
        """The next move of a finish that needs no thought, or NO_MOVE. It need not succeed."""
        return self.home_move()
