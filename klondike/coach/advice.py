"""Answers "can this be won?"."""

from __future__ import annotations

from klondike.coach import TABLE_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol

    from klondike.coach import Job
    from klondike.engine.table import Table

    class Adviser(Protocol):
        """Advice on the positions of one deal."""

        line: bytes  # the last win, for the next adviser to try first
        shortens: bool  # it may spend time on making a win shorter

        @property
        def verdict_limit(self) -> int:
            """The most positions that a Pico searches while a player waits for a verdict."""

        @property
        def hint_limit(self) -> int:
            """And for a hint."""

        @property
        def plan(self) -> Sequence[int]:
            """After WINNABLE, the moves that win."""

        def recall(self, position: Any) -> Job[bool]:
            """Whether the last line or the catalogue's wins, as `judge` would first find."""

        def judge(self, position: Any, limit: int) -> Job[int]:
            """WINNABLE, LOST, or UNKNOWN after searching `limit` positions."""


def adviser_for(
    position: Table,
    deal: int,
    auto_play: bool = False,
    line: bytes = b"",
    table_bytes: Callable[[], int] = lambda: TABLE_BYTES,
) -> Adviser:
    """An adviser on the positions of one deal of this game. Only that game's code is loaded.

    `table_bytes` is asked when a search is about to begin.
    """
    if position.NAME != "klondike":
        from klondike.coach.adviser import TableAdviser

        return TableAdviser(position, deal, line, table_bytes)
    from klondike.coach.klondike import advice

    return advice.Adviser(deal, auto_play, line, table_bytes)
