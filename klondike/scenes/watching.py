"""What the table looks for between presses. It may be dropped, and begun again, at any step."""

from __future__ import annotations

from micropython import const

from klondike.engine.finish import rehearse
from klondike.player.session import HINTED, SHOWN
from klondike.scenes import RESTING, THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from klondike.scenes import Job
    from klondike.scenes.table import Table

_FORESIGHT_MS = const(140)  # after a deal, before a hint is got ready that may not be wanted
_QUIET_MS = const(500)  # after a move, before the look for a dead end
_PONDERING_MS = const(2000)  # and before a hint is got ready for a player who has taken none


def watch(table: Table) -> Job:
    """Offer the finish, learn each pile's move, get a hint ready, and tell of a dead end."""
    session, position, wins = table.session, table.position, False
    for wins in rehearse(position):  # noqa: B007
        yield
    if wins != table.finish_offered:
        table.finish_offered = wins
        table.show_marks()
    for pile in position.SOURCES:
        if position.sizes[pile]:
            table.cursor.plain_move(pile)
            yield
    for key in ("move", "none", "choose", "place", "cancel", "draw", "recycle"):
        table.screen.bars.picture(key)
        yield
    table.job_ms = 0  # the waits count from here
    is_likely = session.flags & HINTED or not session.game.made  # that a hint is wanted
    if is_likely:
        yield from _foresee(table, 0 if session.game.made else _FORESIGHT_MS)
    yield from _rest(table, _QUIET_MS)
    from klondike.coach.dead_end import is_dead_end

    yield
    is_stuck = yield from is_dead_end(position)
    if session.stuck or not is_stuck:
        session.stuck = is_stuck
        if session.can_foresee and not is_likely:
            yield from _foresee(table, _PONDERING_MS)
        return None
    table.pace = RESTING
    # A player who is choosing, or walking the cursor, means the next press for the table.
    while table.cursor.moves or table.stage.power.idle_ms < _QUIET_MS:
        yield
    session.stuck = True
    session.note_lost(session.game.made)
    pays = position.score_form() == "money" and not session.flags & SHOWN
    return "menu", "payout" if pays else "stuck"


def _foresee(table: Table, after_ms: int) -> Iterator[None]:
    if table.stage.looks_ahead and not (table.session.plan or table.session.is_lost()):
        yield from _rest(table, after_ms)
        from klondike.scenes.coach import foresee

        table.foresight = foresee(table.stage)
        for _ in table.foresight:  # not `yield from`, which would close it along with this job
            yield


def _rest(table: Table, until_ms: int) -> Iterator[None]:
    table.pace = RESTING
    while table.job_ms < until_ms:
        yield
    table.pace = THINKING
