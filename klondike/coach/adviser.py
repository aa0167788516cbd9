"""Answers "can this be won?" in any game, with moves that its rules have played."""

from __future__ import annotations

from array import array

from klondike.coach import UNKNOWN, WINNABLE
from klondike.coach.forms import Playout, form_for, packed, unpack
from klondike.engine.moves import DRAW, NO_MOVE, RECYCLE
from klondike.engine.table import CELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.coach import Job
    from klondike.engine.table import Table

_FARTHEST = 5  # piles by which a position may differ from a line that is still worth trying
_MOVES_A_SECOND = 150  # of a line that is unfolded or tried, on a Pico


class TableAdviser:
    """Advice on the positions of one deal. After WINNABLE, `plan` holds the moves that win.

    A plan makes each safe move as soon as it can, so it suits a player with or without auto-play.
    `line` is the last win: the game's name, a packed table, and the moves from there.
    """

    shortens = False

    def __init__(
        self, position: Table, deal: int, line: bytes, table_bytes: Callable[[], int]
    ) -> None:
        self._position, self._deal, self._table_bytes = position, deal, table_bytes
        self.line, self.plan = line, array(position.MOVE_TYPE)
        self._stored: bytes | None = None

    @property
    def verdict_limit(self) -> int:
        """Four and a half seconds of the search, which this loads."""
        return form_for(self._position).RATE * 9 // 2

    @property
    def hint_limit(self) -> int:
        """A second and a half."""
        return form_for(self._position).RATE * 3 // 2

    def recall(self, position: Table) -> Job[bool]:
        """Whether the last line or the catalogue's wins."""
        self._replayed = 0
        try:
            if (yield from self._rejoins(position, self.line)):
                return True
        except (IndexError, ValueError):  # it came from a save, which may hold anything
            self.line = b""
        if self._stored is None:
            self._stored = yield from self._stored_line(position.copy())
        return self._stored != self.line and (yield from self._rejoins(position, self._stored))

    def judge(self, position: Table, limit: int) -> Job[int]:
        """WINNABLE, LOST, or UNKNOWN after the time that `limit` positions take."""
        if position.is_won():
            self.plan = self.plan[:0]
            return WINNABLE
        if (yield from self.recall(position)):
            return WINNABLE
        kind = form_for(position)
        limit -= min(limit // 2, self._replayed * kind.RATE // _MOVES_A_SECOND)
        playout = Playout(position)
        yield from playout.settle()
        form = kind(playout.table)
        yield 0
        verdict, steps = yield from form.solve(limit, self._table_bytes())
        if verdict != WINNABLE:
            return verdict
        yield from playout.follow(form, steps)
        return WINNABLE if self._keeps(position, playout) else UNKNOWN

    def _stored_line(self, table: Table) -> Job[bytes]:
        from klondike.coach.stored import stored_plan

        yield 0
        plan = yield from stored_plan(table, self._deal)
        if not plan:
            return b""
        self._replayed += len(plan)
        yield 0
        table.clear()
        table.deal(self._deal)
        return _line(table, plan)

    def _keeps(self, position: Table, playout: Playout, line: bytes = b"") -> bool:
        if playout.table.is_won():
            self.line, self.plan = line or _line(position, playout.plan), playout.plan
        return playout.table.is_won()

    def _rejoins(self, position: Table, line: bytes) -> Job[bool]:
        """Whether a line wins from here: as it is, after a move back to it, or past a detour."""
        name = position.NAME.encode()
        if not line.startswith(name):
            return False
        guide = position.copy()
        moves = array(position.MOVE_TYPE, line[len(name) + unpack(guide, line[len(name) :]) :])
        self._replayed += len(moves) // 2
        moves = moves[(yield from _nearest(guide, moves, position)) :]
        if not moves:
            return False
        playout, piles = Playout(position), _differences(position, guide, _FARTHEST)
        if len(piles) == 2:
            extra = position.sizes[piles[0]] - guide.sizes[piles[0]]
            playout.play(position.move(piles[extra < 0], piles[extra >= 0], abs(extra)))
        if packed(playout.table) == packed(guide):
            is_on_line = not playout.plan
            for move in moves:
                playout.play(move)
                yield 0
            return self._keeps(position, playout, line if is_on_line else b"")
        self._replayed += len(moves)
        playout = Playout(position)
        yield from playout.settle()
        for move in moves:
            if playout.play(_like(move, guide, playout.table)):
                yield from playout.settle()
            guide.apply(move)
            yield 0
        return self._keeps(position, playout)


def _line(start: Table, plan: array[int]) -> bytes:
    return start.NAME.encode() + packed(start) + bytes(plan)


def _nearest(guide: Table, moves: array[int], position: Table) -> Job[int]:
    """Move `guide` to the last place on its line that is most like `position`; say how far."""
    nearest, least, receipts = len(moves), _FARTHEST, bytearray()
    for number, move in enumerate(moves):
        distance = len(_differences(position, guide, least)) or packed(position) != packed(guide)
        if distance <= least:
            nearest, least = number, distance
        receipts.append(guide.apply(move))
        yield 0
    for number in range(len(moves) - 1, nearest - 1, -1):
        guide.revert(moves[number], receipts[number])
        yield 0
    return nearest


def _differences(table: Table, other: Table, most: int) -> list[int]:
    """The piles that differ in size or top card. It stops at one more than `most`."""
    piles = []
    for pile, size in enumerate(table.sizes):
        if size != other.sizes[pile] or (
            size and table.piles[pile][size - 1] != other.piles[pile][size - 1]
        ):
            piles.append(pile)
            if len(piles) > most:
                break
    return piles


def _like(move: int, guide: Table, table: Table) -> int:
    """The move on `table` of the cards that `move` takes on `guide`. They may be in a cell."""
    if DRAW <= move <= RECYCLE:
        return move
    source, count = guide.source(move), guide.count(move)
    card = guide.top(source)
    if table.top(source) != card:
        cells = [pile for pile in table.SOURCES if table.kinds[pile] == CELL]
        for source in cells:
            if table.top(source) == card:
                break
        else:
            return NO_MOVE
    return table.move(source, guide.destination(move), count)
