"""A game in progress: a deal number, a table, and the moves that undo and redo walk along."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.table import Table

HISTORY_BYTES = 1024  # of moves

_AUTOMATIC = 128  # beside a receipt: the move before set this one off


class History:
    """Read `position`; change it only through `play`, `undo` and `redo`.

    The moves are a ring of `limit`. When it is full the oldest is played into a second table,
    and making that is all that they ever allocate.
    """

    def __init__(self, position: Table, deal: int, ended: History | None = None) -> None:
        """It may take over the memory of a game that has `ended`."""
        self.position = position
        self._moves: bytearray = ended._moves if ended else bytearray(HISTORY_BYTES)
        self._receipts: bytearray = ended._receipts if ended else bytearray(HISTORY_BYTES)
        self.width = 1 if position.MOVE_TYPE == "B" else 2  # of a move
        self.limit = HISTORY_BYTES // self.width
        self.restart(deal)

    def restart(self, deal: int) -> None:
        """Become a new game by the position's rules, in the same memory."""
        self.position.clear()
        self.position.deal(deal)
        self.deal = deal
        self._start: Table | None = None  # while that is the deal
        # Moves are numbered from the deal: first <= made <= last.
        self.first = self.made = self.last = 0

    def begin_at(self, position: Table, moves_made: int = 0) -> None:
        """Drop the history and carry on from a position."""
        self._start = position.copy()
        self.position.copy_from(position)
        self.first = self.made = self.last = moves_made

    @property
    def start(self) -> Table:
        """The table before the first move that is kept. Copy it to change it."""
        if self._start:
            return self._start
        dealt = self.position.copy()
        dealt.clear()
        dealt.deal(self.deal)
        return dealt

    def move_at(self, number: int) -> int:
        """Move `number`, from `first` up to but excluding `last`."""
        slot = number % self.limit
        return self._moves[slot] | (self._moves[~slot] << 8 if self.width > 1 else 0)

    def is_automatic(self, number: int) -> bool:
        """Whether that move is undone and redone with the one before it."""
        return self._receipts[number % self.limit] >= _AUTOMATIC

    def detach(self, number: int) -> None:
        """Have undo and redo stop before that move, as if the player had made it."""
        self._receipts[number % self.limit] &= ~_AUTOMATIC

    def receipt_at(self, number: int) -> int:
        """What the table needs to take that move back."""
        return self._receipts[number % self.limit] & ~_AUTOMATIC

    def pack(self, move: int, automatic: bool) -> bytes:
        """A move as it is saved, with its top bit set if it is automatic."""
        return (move | automatic << 8 * self.width - 1).to_bytes(self.width, "little")

    def drop_oldest(self) -> None:
        """Put a move out of undo's reach."""
        self._start = self.start
        self._start.apply(self.move_at(self.first))
        self.first += 1

    def play(self, move: int, automatic: bool = False) -> None:
        """Make a move, or raise ValueError with its fault."""
        position, made = self.position, self.made
        fault = position.fault(move)
        if fault:
            raise ValueError(fault)
        if made - self.first == self.limit:
            self.drop_oldest()
        slot = made % self.limit
        self._moves[slot] = move & 0xFF
        if self.width > 1:
            self._moves[~slot] = move >> 8  # high bytes fill the ring's memory from its end
        self._receipts[slot] = position.apply(move) | (_AUTOMATIC if automatic else 0)
        self.last = self.made = made + 1

    def undo(self) -> bool:
        """Take back one move and all that it set off. False if there is none."""
        if self.made == self.first:
            return False
        while True:
            self.made -= 1
            self.position.revert(self.move_at(self.made), self.receipt_at(self.made))
            if self.made == self.first or not self.is_automatic(self.made):
                return True

    def redo(self) -> bool:
        """Make again what the last undo took back. False if there is nothing."""
        if self.made == self.last:
            return False
        while True:
            self.position.apply(self.move_at(self.made))
            self.made += 1
            if self.made == self.last or not self.is_automatic(self.made):
                return True
