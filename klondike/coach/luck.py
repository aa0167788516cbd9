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


def was_fair(history: History, doubted: int, has_auto_play: bool) -> Job[bool]:
    """Whether the fair hint plays a move: asked there, or before the moves that prepare it."""
    position = history.start.copy()
    for asked in range(doubted, history.first - 1, -1):
        last = history.move_at(asked - 1) if asked > history.first else NO_MOVE
        if DRAW <= last <= RECYCLE and asked < doubted:
            continue
        position.copy_from(history.start)
        for at in range(history.first, asked):
            position.apply(history.move_at(at))
            yield 0
        plan = yield from fair_plan(position, has_auto_play)
        for at in range(asked, asked + len(plan)):
            if _essence(position, plan[at - asked]) != _essence(position, history.move_at(at)):
                break
            if at == doubted:
                return True
            position.apply(plan[at - asked])
            yield 0
        if last == NO_MOVE or position.kinds[position.source(last)] not in (STOCK, FOUNDATION):
            break
    return False


def _essence(before: Table, played: int) -> list[int]:
    """A move, without what makes no difference."""
    if DRAW <= played <= RECYCLE:
        return [played]
    source, target = before.source(played), before.destination(played)
    if before.kinds[before.target(played)] == FOUNDATION:  # a pair has two ends
        return sorted((source, target))
    has_twins = before.NAME == "klondike" or not before.sizes[target]  # runs slide between those
    is_any_column = has_twins and before.kinds[target] == COLUMN
    return [source, -1 if is_any_column else target, before.count(played)]
