"""A game of Klondike, as docs/engine.md describes it."""

from klondike.engine.history import HISTORY_BYTES, History
from klondike.engine.position import Position
from klondike.engine.rules import Rules

HISTORY_LIMIT = HISTORY_BYTES


class IllegalMoveError(ValueError):
    """A refused move; the message is the reason."""


class Game(History):
    """A history whose table is a `Position`."""

    position: Position

    def __init__(self, deal: int, rules: "Rules | None" = None) -> None:
        self.rules = rules or Rules()
        super().__init__(Position(self.rules), deal)

    def restart(self, deal: int) -> None:
        """Make the second table now, so that not even a full history allocates."""
        super().restart(deal)
        self.begin_at(self.position)

    def play(self, move: int, automatic: bool = False) -> None:
        """Make a move. An automatic one is undone and redone with the move before it."""
        reason = self.position.refusal(move)
        if reason:
            raise IllegalMoveError(reason)
        History.play(self, move, automatic)  # super() would allocate

    def score(self, seconds: int = 0) -> int:
        """The score after `seconds` of play."""
        return self.position.score(seconds)
