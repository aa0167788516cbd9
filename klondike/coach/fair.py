"""The fair hint: the best move that the cards which have been face up can show."""

from __future__ import annotations

from klondike.coach import LOST
from klondike.engine.moves import DRAW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from klondike.coach import Job
    from klondike.engine.table import Table


def fair_plan(position: Any, auto_play: bool, is_late: bool = False) -> Job[Sequence[int]]:
    """The moves that make one step forward. Empty in a dead end.

    If it `is_late`, Klondike's looks half as far ahead.
    """
    if position.NAME != "klondike":
        return _plan(position, auto_play)
    from klondike.coach.klondike import fair

    return fair.fair_plan(position, auto_play, fair.LOOKAHEAD >> is_late)


def _plan(position: Table, auto_play: bool) -> Job[Sequence[int]]:
    from klondike.coach.forms import Playout, form_for
    from klondike.coach.progress import way_on

    playout = Playout(position)
    if playout.play(position.safe_move()):
        yield from playout.settle()
    elif not position.is_won():
        form = form_for(position)(position, True)
        yield 0
        yield from playout.follow(form, (yield from form.guess()))
        moves = [DRAW] if form.blind and not playout.plan else []
        if not form.blind and playout.table.points <= position.points:
            verdict, path = yield from way_on(position)
            if verdict == LOST:
                return playout.plan[:0]
            moves = [] if playout.plan else path
        for move in moves:
            if playout.play(move):
                yield from playout.settle()
    return playout.plan if auto_play else playout.plan[: playout.chosen]
