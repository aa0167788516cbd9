"""Walks depth first over the boards that one board leads to, and remembers where it has been."""

from __future__ import annotations

from klondike.coach import const
from klondike.coach.klondike.board import (
    BASE,
    BIT,
    ENDLESS,
    FACE,
    FROM_TABLE,
    HOMEWARD,
    INDEX_SHIFT,
    MERIT_SHIFT,
    RECYCLES,
    ZONE_SHIFT,
    Board,
)
from klondike.coach.klondike.choices import choices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_ROW_BYTES = const(512)  # of a table, on a board
_ROW_SHIFT = const(7)
_ROW_CELLS = const(1 << _ROW_SHIFT)  # two a board
_SCATTER = const(613)  # mixes the two keys into a slot
_SPARE = const(19)  # slots; near a power of two, the talon's bits would fall on the same few
_WITHOUT_MERIT = (1 << MERIT_SHIFT) - 1

# Two keys tell boards apart. The table's counts cards gone from each column and to each
# foundation; the talon's has a bit for each card gone, below how far it is turned.
_FIRST_KEY = const(-(1 << 29))  # so that both stay small integers, which need no allocation
_TALON_SIZE = const(24)
_TALON_CARDS = const((1 << _TALON_SIZE) - 1)
_HEIGHT_WEIGHTS = (1, 14, 14, 1) * 8 + (14 * 14, 14 * 14 * 14, 14 * 14 * 14, 14 * 14) * 7  # by face


class Walker:
    """Its table holds whole keys. A full one forgets, which costs time and never the truth."""

    def __init__(self, board: Board, table_bytes: int) -> None:
        self.board = board
        self.path: list[int] = []  # the choices made; for its merit, each has how many are untried
        rows = max(1, table_bytes // _ROW_BYTES)
        self._table: list[list[int | None]] = [[None] * _ROW_CELLS for _ in range(rows)]

    def forget(self) -> None:
        """Do this before a walk from another board, or by other rules."""
        blank = [None] * _ROW_CELLS
        for row in self._table:
            row[:] = blank

    def walk(self, thrifty: bool, returns: bool, chains: bool) -> Generator[list[int], None, None]:
        """Stop at each new board, with its choices, which the caller may reorder or drop.

        With `chains`, a card that is laid from an open talon must be put to use at once.
        Closed early, it puts the board back and forgets the path: that is not finished.
        """
        board, table, path = self.board, self._table, self.path
        make, weights, draw = board.make, board.weights, board.draw
        is_endless, slots = board.recycles_left == ENDLESS, (len(table) << _ROW_SHIFT - 1) - _SPARE
        heights = _HEIGHT_WEIGHTS
        found: list[int] = []
        # Two stacks take turns, depth by depth, so that no list outgrows a row of the table.
        pending: list[int] = []
        pending_above: list[int] = []
        table_keys: list[int] = []  # of the boards that the path has left
        talon_keys: list[int] = []  # only of those that it has left by a talon card
        table_key = talon_key = _FIRST_KEY
        laid, chains = 0, chains and board.talon_is_open
        try:
            while True:
                choices(board, found, thrifty, returns, laid)
                yield found
                untried = len(found)
                if untried:
                    pending += found
                    found.clear()
                while True:
                    while not untried:
                        if not path:
                            return
                        choice = path.pop()
                        make(choice, -1)
                        table_key = table_keys.pop()
                        if not choice & FROM_TABLE:
                            talon_key = talon_keys.pop()
                        pending, pending_above = pending_above, pending
                        untried = choice >> MERIT_SHIFT
                    choice = pending.pop()
                    untried -= 1
                    # Half of all choices lead to known boards, so look before making one.
                    face, zone = choice & FACE, choice & FROM_TABLE
                    next_table, next_talon = table_key, talon_key
                    if choice & HOMEWARD:
                        next_table += heights[face]
                    elif zone == FROM_TABLE:
                        next_table -= heights[face]
                    if zone == BASE << ZONE_SHIFT:
                        next_table += weights[face]
                    elif not zone:
                        turned = choice >> INDEX_SHIFT & BIT
                        if not is_endless:
                            recycles_left = board.recycles_left - (choice & RECYCLES > 0)
                            turned += recycles_left * (_TALON_SIZE + 1)
                        elif not turned % draw or turned + 1 == len(board.talon):
                            turned = 0  # a pass brings the same cards
                        next_talon = (talon_key & _TALON_CARDS) + weights[face] + _FIRST_KEY
                        next_talon += turned << _TALON_SIZE
                    cell = (next_table - next_talon % slots * _SCATTER) % slots << 1
                    row, cell = table[cell >> _ROW_SHIFT], cell & _ROW_CELLS - 1
                    if row[cell] != next_table or row[cell + 1] != next_talon:
                        break
                laid = choice if chains and not choice & (FROM_TABLE | HOMEWARD) else 0
                if not laid:  # else only some of this board's choices will be tried
                    row[cell], row[cell + 1] = next_table, next_talon
                table_keys.append(table_key)
                if not zone:
                    talon_keys.append(talon_key)
                pending, pending_above = pending_above, pending
                table_key, talon_key = next_table, next_talon
                make(choice)
                path.append(choice & _WITHOUT_MERIT | untried << MERIT_SHIFT)
        except GeneratorExit:
            for choice in reversed(path):
                cell = (table_key - talon_key % slots * _SCATTER) % slots << 1
                table[cell >> _ROW_SHIFT][cell & _ROW_CELLS - 1] = None
                table_key = table_keys.pop()
                if not choice & FROM_TABLE:
                    talon_key = talon_keys.pop()
            board.unmake(path)
