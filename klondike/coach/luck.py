"""Tells bad luck from a mistake: whether the fair hint would have played a move too."""

from __future__ import annotations

from klondike.coach.fair import fair_plan
from klondike.engine.moves import DRAW, NO_MOVE, RECYCLE
from klondike.engine.table import COLUMN, FOUNDATION, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach import Job
    from klondike.engine.history import History
    from klondike.engine.table import Table


def was_fair(history: History, number: int, auto_play: bool) -> Job[bool]:
    """Whether the fair hint plays a move: asked there, or before the moves that prepare it."""
    position = history.start.copy()
    for asked in range(number, history.first - 1, -1):
        last = history.move_at(asked - 1) if asked > history.first else NO_MOVE
        if DRAW <= last <= RECYCLE and asked < number:
            continue
        position.copy_from(history.start)
        for at in range(history.first, asked):
            position.apply(history.move_at(at))
            yield 0
        plan = yield from fair_plan(position, auto_play)
        for at, move in enumerate(plan[: number - asked + 1]):
            if _essence(position, move) != _essence(position, history.move_at(asked + at)):
                break
            if asked + at == number:
                return True
            position.apply(move)
            yield 0
        if last == NO_MOVE or position.kinds[position.source(last)] not in (STOCK, FOUNDATION):
            break
    return False


def _essence(position: Table, move: int) -> tuple[int, ...]:
    """A move, without what makes no difference."""
    if DRAW <= move <= RECYCLE:
        return (move,)
    source, target = position.source(move), position.destination(move)
    if position.kinds[position.target(move)] == FOUNDATION:  # a pair has two ends
        return min(source, target), max(source, target)
    is_any = position.NAME == "klondike" or not position.sizes[target]  # runs slide between twins
    return (
        source,
        -1 if is_any and position.kinds[target] == COLUMN else target,
        position.count(move),
    )
