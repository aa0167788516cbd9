"""Rewrites a winning line to recycle less, since each recycle costs draws and points.

The search leaves a talon card where it is until it is needed. From points along its line,
this tries the opposite: it plays every card as it comes up.
"""

from __future__ import annotations

from klondike.coach import const
from klondike.coach.klondike.board import (
    BIT,
    FROM_TABLE,
    INDEX_SHIFT,
    MERIT_SHIFT,
    RECYCLES,
    STEP,
    Board,
)
from klondike.coach.klondike.choices import choices
from klondike.engine.moves import WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach import Job
    from klondike.engine.position import Position

_PER_RECYCLE = const(24)  # a step costs 1
_STRIDE = const(3)  # steps between tries
_URGENT = const(55)  # the merit of a table card that need not wait for the talon's


def shortened(position: Position, line: bytes, limit: int) -> Job[bytes]:
    """A cheaper win than `line`, found in about `limit` positions; or none."""
    board = Board(position)
    board.turned = position.sizes[WASTE]
    cost = yield from _cost_of(board, line)
    for at in range(0, len(line), _STRIDE):
        path: list[int] = []
        spent = 0
        while spent < cost:
            choice = _keenest(board)
            if not choice:
                break
            spent += _make(board, choice, path)
            yield 1
        if spent < cost and board.is_won():
            return line[:at] + bytes([choice & STEP for choice in path])
        limit -= len(path)
        if limit <= 0:
            break
        board.unmake(path)
        for step in line[at : at + _STRIDE]:
            cost -= _make(board, board.choice_for(step), path)
    return b""


def _cost_of(board: Board, line: bytes) -> Job[int]:
    path: list[int] = []
    cost = 0
    for step in line:
        cost += _make(board, board.choice_for(step), path)
        yield 0
    board.unmake(path)
    return cost


def _make(board: Board, choice: int, path: list[int]) -> int:
    """Make a choice, if it is one, and return its cost."""
    if not choice:
        return 0
    recycles = not choice & FROM_TABLE and _cards_to_draw(board, choice) > len(board.talon)
    if recycles and board.recycles_left > 0:
        choice |= RECYCLES
    board.make(choice)
    path.append(choice)
    return 1 + _PER_RECYCLE * recycles


def _keenest(board: Board) -> int:
    """The choice of a player who lets no card go by; 0 if there is none."""
    found: list[int] = []
    choices(board, found, False, False)
    best, soonest = 0, 0
    for choice in reversed(found):
        if not choice & FROM_TABLE:
            wait = _cards_to_draw(board, choice)
        else:
            wait = -1 if choice >> MERIT_SHIFT >= _URGENT else len(board.talon)
        if not best or wait < soonest:
            best, soonest = choice, wait
    return best


def _cards_to_draw(board: Board, choice: int) -> int:
    """More than the talon holds, if the waste must be turned over first."""
    place, size = (choice >> INDEX_SHIFT & BIT) + 1, len(board.talon)
    ahead = place - board.turned
    return place + size if (ahead < 0 or ahead % board.draw) and place != size else ahead
