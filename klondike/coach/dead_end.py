"""Whether a game can get any further. Only that game's way to tell is loaded."""

from __future__ import annotations

from klondike.coach import LOST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach import Job
    from klondike.engine.table import Table


def is_dead_end(position: Table) -> Job[bool]:
    """True only if no moves lead to progress."""
    if position.NAME == "klondike":
        from klondike.coach.klondike.stuck import is_stuck

        return (yield from is_stuck(position))
    if position.NAME == "spider" and not position.sizes[position.stock]:
        from klondike.coach import spider

        yield 0
        if (yield from spider.is_stuck(position)):
            return True
    from klondike.coach.progress import way_on

    return (yield from way_on(position))[0] == LOST
