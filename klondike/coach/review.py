"""Finds where a game went wrong, in any game. Neither search changes the history.

A win proves every earlier position and a loss every later one, so the moves are halved.
"""

from __future__ import annotations

from klondike.coach import HOPELESS, LOST, UNKNOWN, WINNABLE, const
from klondike.engine.moves import DRAW, NO_MOVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach import Job
    from klondike.coach.advice import Adviser
    from klondike.engine.history import History
    from klondike.engine.table import Table

_MOST_SEARCHES = const(10)  # of `limit` positions each, that one question may add up to
_LONG_SEARCHES = const(8)  # likewise, for the position on which a review's answer hangs
_GLANCES_A_SEARCH = const(4)


def last_winnable(history: History, adviser: Adviser, limit: int) -> Job[int]:
    """How many moves had been made at the latest position that is proved winnable.

    -1 if none is, and HOPELESS if the deal is proved lost.
    """
    inquiry = _Inquiry(history, adviser, limit)
    number = history.made
    doubts: list[int] = []  # undecided positions between the won and the lost
    while inquiry.is_open():
        if (yield from inquiry.judge(number, limit)) == UNKNOWN:
            doubts += inquiry.alike_from, inquiry.alike_to
        if not inquiry.lost:
            return HOPELESS
        # A later position may be easier; if none is, give the doubtful ones up.
        doubts = [doubt for doubt in doubts if inquiry.won < doubt < inquiry.lost]
        if doubts and max(doubts) + 1 == inquiry.lost:
            inquiry.lost, doubts = min(doubts), []
        number = (max([inquiry.won] + doubts) + inquiry.lost) // 2
    if inquiry.won < history.first < inquiry.lost:
        yield from inquiry.judge(history.first, 1)  # a stored line needs no search
    return inquiry.won if inquiry.won >= history.first else -1


def review(history: History, adviser: Adviser, limit: int) -> Job[tuple[str, int, int]]:
    """A finding, the number of moves before the losing one, and a winning move there.

    "found" has proved both the win before and the loss after; luck.py tells who is to blame.
    "unknown" has proved only a loss, and "undecided" nothing. With those, "hopeless" and "alive",
    the last two are -1 and NO_MOVE.
    """
    inquiry = _Inquiry(history, adviser, limit)
    number, doubt = history.made, inquiry.lost
    while inquiry.is_open():
        # Wins are quick to find. Only one loss need be proved: the one after the last of them.
        is_next = number == inquiry.won
        effort = limit * _LONG_SEARCHES if is_next else limit // _GLANCES_A_SEARCH + 1
        if (yield from inquiry.judge(number + is_next, effort)) == UNKNOWN:
            if is_next:
                break
            doubt = inquiry.alike_from
        if not inquiry.won < doubt < inquiry.lost:
            doubt = inquiry.lost
        number = (inquiry.won + doubt) // 2
    lost_at = inquiry.won
    if lost_at == history.made:
        return "alive", -1, NO_MOVE
    if inquiry.lost > history.made:
        return "undecided", -1, NO_MOVE
    if lost_at < history.first or lost_at + 1 < inquiry.lost:
        return "unknown" if inquiry.lost else "hopeless", -1, NO_MOVE
    return "found", lost_at, inquiry.winning_move


class _Inquiry:
    """A game could be won after up to `won` moves, and not after `lost` or more."""

    def __init__(self, history: History, adviser: Adviser, limit: int) -> None:
        self._history, self._adviser = history, adviser
        self._position, adviser.shortens = history.start.copy(), False
        self._positions_left = limit * _MOST_SEARCHES
        self.won, self.lost = history.first - 1, history.made + 1
        self.winning_move = NO_MOVE  # after `won` moves
        self.alike_from = self.alike_to = 0  # the positions that share the last verdict

    def is_open(self) -> bool:
        """Whether there is more to learn, and time to learn it."""
        return self.won + 1 < self.lost and self._positions_left > 0

    def judge(self, number: int, limit: int) -> Job[int]:
        """The verdict after so many moves, and on its neighbours that differ in nothing."""
        self.alike_to = yield from self._go_to(number)
        job = self._adviser.judge(self._position, max(1, min(limit, self._positions_left)))
        try:
            while True:
                searched = next(job)
                self._positions_left -= searched
                yield searched
        except StopIteration as stop:
            verdict: int = stop.value
        if verdict == WINNABLE:
            plan = self._adviser.plan
            self.won, self.winning_move = self.alike_to, plan[0] if plan else NO_MOVE
        elif verdict == LOST:
            self.lost = self.alike_from
        return verdict

    def _go_to(self, number: int) -> Job[int]:
        """Set up the position after so many moves, and any harmless ones next. Returns how many."""
        history, position = self._history, self._position
        position.copy_from(history.start)
        at = self.alike_from = history.first
        while at < history.made:
            move = history.move_at(at)
            is_safe = history.is_automatic(at) and move == position.safe_move()
            if not (is_safe or _comes_round(position, move)):
                if at >= number:
                    break
                self.alike_from = at + 1
            position.apply(move)
            at += 1
            yield 0
        return at


def _comes_round(position: Table, move: int) -> bool:
    """Whether it is a draw or recycle of Klondike's that more of them would take back."""
    if position.NAME != "klondike" or move < DRAW:
        return False
    draw, passes = position.options[:2]
    return not passes and not (position.sizes[position.waste] % draw and move == DRAW)
