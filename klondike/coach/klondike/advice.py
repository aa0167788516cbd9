"""Answers "can this be won?", with moves that the engine has played."""

from __future__ import annotations

from klondike.coach import HINT_LIMIT, UNKNOWN, VERDICT_LIMIT, WINNABLE, const
from klondike.coach.klondike.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.coach import Job
    from klondike.coach.klondike.lines import Playout
    from klondike.engine.position import Position

_SHARE_FOR_SHORTENING = const(6)  # one in so many of the positions allowed


class Adviser:
    """Advice on the positions of one deal. After WINNABLE, `plan` holds the moves that win.

    `line` is the last line that won. It is tried first, since it often survives a detour.
    """

    verdict_limit = VERDICT_LIMIT
    hint_limit = HINT_LIMIT

    def __init__(
        self, deal: int, auto_play: bool, line: bytes, table_bytes: Callable[[], int]
    ) -> None:
        self._deal, self._auto_play, self._table_bytes = deal, auto_play, table_bytes
        self.line, self.plan, self.shortens = line, bytearray(), True
        self._stored: bytes | None = None

    def recall(self, position: Position, limit: int = HINT_LIMIT) -> Job[bool]:
        """Whether the last line or the catalogue's wins."""
        try:
            if (yield from self._wins(position, self.line, limit)):
                return True
        except (IndexError, ValueError):  # it came from a save, which may hold anything
            self.line = b""
        if self._stored is None:
            from klondike.coach.klondike.stored import stored_line

            yield 0
            self._stored = yield from stored_line(self._deal, position.rules.draw)
        return self._stored != self.line and (yield from self._wins(position, self._stored, limit))

    def judge(self, position: Position, limit: int) -> Job[int]:
        """WINNABLE, LOST, or UNKNOWN after searching `limit` positions."""
        if position.is_won():
            self.plan = bytearray()
            return WINNABLE
        if (yield from self.recall(position, limit)):
            return WINNABLE
        from klondike.coach.klondike.search import search

        verdict, line = yield from search(Board(position), limit, self._table_bytes())
        if verdict == WINNABLE and not (yield from self._wins(position, line, limit)):
            return UNKNOWN
        return verdict

    def _wins(self, position: Position, line: bytes, limit: int) -> Job[bool]:
        if not line:
            return False
        from klondike.coach.klondike.lines import Playout

        yield 0
        playout = Playout(position, self._auto_play)
        rest = yield from playout.rest_of(line)
        if not (yield from self._adopts(playout, line, rest)):
            return False
        if self.shortens:
            from klondike.coach.klondike.shortening import shortened

            line = yield from shortened(position, rest, limit // _SHARE_FOR_SHORTENING)
            if line:
                yield from self._adopts(Playout(position, self._auto_play), line, line)
        return True

    def _adopts(self, playout: Playout, line: bytes, rest: bytes) -> Job[bool]:
        yield from playout.follow(rest)
        if playout.position.is_won():
            self.line, self.plan = line, playout.moves
        return playout.position.is_won()
