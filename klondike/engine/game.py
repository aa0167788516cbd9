"""A game: a deal number, its rules, and the list of moves that undo and redo walk along."""

from klondike.engine.deal import deal_into
from klondike.engine.moves import AUTOMATIC
from klondike.engine.position import Position
from klondike.engine.rules import Rules

HISTORY_LIMIT = 1024


class IllegalMoveError(ValueError):
    """A refused move; the message is the reason."""


class Game:
    """Read `position`; change it only through `play`, `undo` and `redo`, which never allocate.

    The history is a ring. When it is full its oldest move is played into `start`.
    """

    def __init__(self, deal: int, rules: "Rules | None" = None) -> None:
        rules = rules or Rules()
        self.start = Position(rules)
        self.position = Position(rules)
        self._moves = bytearray(HISTORY_LIMIT)
        self._receipts = bytearray(HISTORY_LIMIT)
        self.redeal(deal, rules)

    def redeal(self, deal: int, rules: Rules) -> None:
        """Become a new game, reusing this one's memory."""
        self.position.rules = self.rules = rules
        deal_into(self.position, deal)
        self.deal = deal
        self.begin_at(self.position)

    def begin_at(self, position: Position, moves_made: int = 0) -> None:
        """Drop the history and carry on from a position."""
        self.start.copy_from(position)
        self.position.copy_from(position)
        # Moves are numbered from the deal: first <= made <= last.
        self.first = self.made = self.last = moves_made

    def move_at(self, number: int) -> int:
        """Move `number`, from `first` up to but excluding `last`, with its AUTOMATIC flag."""
        return self._moves[number % HISTORY_LIMIT]

    def play(self, move: int, automatic: bool = False) -> None:
        """Make a move. An automatic one is undone and redone with the move before it."""
        reason = self.position.refusal(move)
        if reason:
            raise IllegalMoveError(reason)
        if self.made - self.first == HISTORY_LIMIT:
            self.start.apply(self.move_at(self.first) & ~AUTOMATIC)
            self.first += 1
        slot = self.made % HISTORY_LIMIT
        self._moves[slot] = move | AUTOMATIC if automatic else move
        self._receipts[slot] = self.position.apply(move)
        self.last = self.made = self.made + 1

    def undo(self) -> bool:
        """Take back one move and all that it set off. False if there is none."""
        if self.made == self.first:
            return False
        while True:
            self.made -= 1
            move = self.move_at(self.made)
            self.position.revert(move & ~AUTOMATIC, self._receipts[self.made % HISTORY_LIMIT])
            if not move & AUTOMATIC or self.made == self.first:
                return True

    def redo(self) -> bool:
        """Make again what the last undo took back. False if there is nothing."""
        if self.made == self.last:
            return False
        while True:
            self.position.apply(self.move_at(self.made) & ~AUTOMATIC)
            self.made += 1
            if self.made == self.last or not self.move_at(self.made) & AUTOMATIC:
                return True

    def score(self, seconds: int = 0) -> int:
        """The score after `seconds` of play."""
        return self.rules.score(self.position.points, seconds, self.position.is_won())
