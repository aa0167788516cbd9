"""The coach's errands that go back over the game: Take me back, and the review."""

from __future__ import annotations

from klondike.coach import HOPELESS, LOST, UNKNOWN, VERDICTS
from klondike.player.session import HINTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from klondike.scenes import Job
    from klondike.scenes.coach import Coach


def take_back(coach: Coach) -> Job:
    """Undo to the latest position that is proven winnable."""
    from klondike.coach.review import last_winnable

    session, game = coach.session, coach.session.game
    if not session.lost_from:
        return coach.tell(LOST)
    adviser = coach.adviser()
    stop = yield from coach.work(last_winnable(game, adviser, adviser.verdict_limit))
    if stop == HOPELESS:
        session.note_lost(0)
        return coach.tell(LOST)
    if stop < 0:
        coach.screen.bars.say("")
        return "menu", "no_way" if game.made else VERDICTS[UNKNOWN]
    coach.say("went_back" if stop < game.made else "here", game.made - stop, "coach")
    session.undo_to(stop)
    session.mark(HINTED)
    coach.keep_line(adviser)
    coach.chime("undo")
    return coach.home()


def review(coach: Coach) -> Job:
    """Find the move that lost the game, and whether the player could have known."""
    if coach.session.is_won():
        return "review", "won"
    finding, lost_at, instead = yield from _find_loss(coach)
    if finding == "found":
        coach.so_far = "review", "lost_at", lost_at, instead
        coach.stage.move_on()
        finding = "luck" if (yield from _was_luck(coach, lost_at)) else "mistake"
    return "review", finding, lost_at, instead


def _find_loss(coach: Coach) -> Generator[int, Any, tuple[str, int, int]]:
    from klondike.coach.review import review

    session, adviser = coach.session, coach.adviser()
    found = yield from coach.work(review(session.game, adviser, adviser.verdict_limit))
    coach.keep_line(adviser)
    if found[0] != "undecided":
        session.mark(HINTED)
    if found[0] == "unknown":
        session.note_lost(session.game.made)
    elif found[0] in ("hopeless", "found"):
        session.note_lost(found[1] + 1)
    return found


def _was_luck(coach: Coach, lost_at: int) -> Generator[int, Any, bool]:
    session = coach.session
    if session.fair_from <= lost_at < session.fair_to:  # asked in mid-plan, a hint may differ
        return True
    from klondike.coach.luck import was_fair

    auto_play = bool(session.settings["auto_play"])
    return (yield from coach.work(was_fair(session.game, lost_at, auto_play)))
