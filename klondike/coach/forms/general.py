"""Any game, through its own rules alone. A game that has no faster form is coached by this."""

from __future__ import annotations

from klondike.coach.forms import packed, unpack
from klondike.coach.forms.best_first import BestFirst
from klondike.coach.progress import list_moves
from klondike.engine.moves import DRAW, NO_MOVE, RECYCLE
from klondike.engine.table import CELL, COLUMN, PLACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach import Job
    from klondike.engine.table import Table

_FOR_A_CARD = {COLUMN: 4, PLACE: 4, CELL: 5}
_FOR_HIDDEN = 4


class General(BestFirst):
    """A state is a packed table, and a step is one of the game's moves."""

    RATE = 20
    STEP_BITS = 16

    def __init__(self, table: Table, fair: bool = False) -> None:
        self._table, self.start = table.copy(), packed(table)
        self._first_pass = table.recycles
        self.blind = fair and not table.fault(DRAW)

    def guess(self) -> Job[list[int]]:
        """The move that gains most at once. The cost counts cards, and looks at none."""
        found: list[int] = []
        cost = self.expand(self.start, found)
        yield 1
        steps = [choice & 0xFFFF for choice in sorted(found) if choice >> 16 < cost]
        return steps[:1]

    def expand(self, state: bytes, found: list[int]) -> int:
        """Every legal move."""
        table, moves = self._table, [DRAW, RECYCLE]
        unpack(table, state)
        for source in table.SOURCES:
            list_moves(table, source, table.TARGETS, moves)
        for move in moves:
            if not table.fault(move):
                receipt = table.apply(move)
                found.append(self._cost() << 16 | move)
                table.revert(move, receipt)
        return self._cost()

    def after(self, state: bytes, step: int) -> bytes:
        """The state after a move and the safe moves that follow it."""
        unpack(self._table, state)
        while step != NO_MOVE:
            self._table.apply(step)
            step = self._table.safe_move()
        if self._table.PASSES == 0:  # with no limit, one pass is like another
            self._table.recycles = self._first_pass
        return packed(self._table)

    def moves(self, table: Table, step: int) -> tuple[int]:
        """The step itself."""
        return (step,)

    def _cost(self) -> int:
        table = self._table
        if table.is_won():
            return 0
        cost = 1 + _FOR_HIDDEN * sum(table.hidden)
        for pile, kind in enumerate(table.kinds):
            cost += _FOR_A_CARD.get(kind, 0) * table.sizes[pile]
        return cost


FORM = General
