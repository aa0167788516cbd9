"""The coach at work on what the player has asked. Any button stops it."""

from __future__ import annotations

from micropython import const

from klondike.coach import HOPELESS, LOST, TABLE_BYTES, UNKNOWN, VERDICTS, WINNABLE
from klondike.device import ticks_between
from klondike.player.session import GAME, HINTED
from klondike.scenes import THINKING, Scene
from klondike.view.text import card_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from klondike.coach.advice import Adviser
    from klondike.player.session import Session
    from klondike.scenes import Cue, Job
    from klondike.stage import Stage

# Where a plan comes from, in the order of the words' "kinds".
_PROVEN = const(0)
_GUESSED = const(1)
_FAIR = const(2)
_FORLORN = const(3)  # for a game that is known to be lost

_HINT_TABLE_BYTES = const(5120)  # its search is short, and gains little from more
_REPORT_EVERY_MS = const(1000)  # a report takes 45
_ANSWER_MS = const(4500)  # from the press; it leaves time to show the answer
_RELAYING_MS = const(350)  # less, if the table must be laid again for that
# A turn of the app's loop costs as much as a short step, so it is given several at a time.
_MOST_STEPS = const(8)
_THINKING_MS = const(30)
_BETWEEN_PRESSES_MS = const(6)


class Coach(Scene):
    """`foresight` is what is left of a job from `foresee`."""

    spares_cards = True

    def __init__(self, stage: Stage, errand: str, foresight: Any = None) -> None:
        super().__init__(stage)
        self._position = self.session.game.position
        self.again = ("coach", errand)
        self._so_far: Cue = ("review", "undecided") if errand == "review" else None
        jobs = {
            "hint": self._hint(foresight),
            "guess": self._guess(),
            "answer": self._answer(),
            "take_over": self._take_over(),
            "take_back": self._take_back(),
            "review": self._review(),
        }
        self.run(jobs[errand], THINKING)

    def press(self, button: int, repeats: int) -> Cue:
        """A review makes do with what the coach has found so far."""
        self.say("stopped")
        self.show()
        return self._so_far or self.home()

    def _hint(self, foresight: Any) -> Job:
        """Offer the next move of a win, or else the best that the cards in view suggest."""
        session = self.session
        if foresight:
            yield from self._work(foresight)
        is_fair = session.settings["fair"]
        if session.is_lost():
            if session.plan_kind != _FORLORN:
                return self._verdict(LOST)
        elif not (session.plan or is_fair):
            verdict = yield from self._judge(False)
            if verdict == LOST:
                return self._verdict(LOST)
        is_ready = session.plan and session.plan_kind != _PROVEN if is_fair else session.plan
        if is_ready:
            return self._offer()
        self.stage.move_on()
        return (yield from self._guess())

    def _guess(self) -> Job:
        """Hint from the cards in view, even in a lost game."""
        yield from self._work(_fair_plan(self.session))
        return self._offer()

    def _answer(self) -> Job:
        """Say whether the game can still be won."""
        return self._verdict((yield from self._judge(True)))

    def _take_over(self) -> Job:
        """Play a win out, or say why there is none."""
        from klondike.engine.finish import is_certain

        if is_certain(self._position):
            self.say("certain", "", "coach")
            return self.home()
        verdict = yield from self._judge(True)
        return ("show",) if verdict == WINNABLE else self._verdict(verdict)

    def _take_back(self) -> Job:
        """Undo to the latest position that is proven winnable."""
        from klondike.coach.review import last_winnable

        session, game = self.session, self.session.game
        if not session.lost_from:
            return self._verdict(LOST)
        adviser = _adviser(self.stage)
        stop = yield from self._work(last_winnable(game, adviser, adviser.verdict_limit))
        if stop == HOPELESS:
            session.note_lost(0)
            return self._verdict(LOST)
        if stop < 0:
            self.screen.bars.say("")
            return "menu", "no_way" if game.made else VERDICTS[UNKNOWN]
        self.say("went_back" if stop < game.made else "here", game.made - stop, "coach")
        session.undo_to(stop)
        session.mark(HINTED)
        _keep_line(session, adviser)
        self.chime("undo")
        return self.home()

    def _review(self) -> Job:
        """Find the move that lost the game, and whether the player could have known."""
        if self.session.is_won():
            return "review", "won"
        finding, lost_at, instead = yield from self._find_loss()
        if finding == "found":
            self._so_far = "review", "lost_at", lost_at, instead
            self.stage.move_on()
            finding = "luck" if (yield from self._was_luck(lost_at)) else "mistake"
        return "review", finding, lost_at, instead

    def _find_loss(self) -> Generator[int, Any, tuple[str, int, int]]:
        from klondike.coach.review import review

        session, adviser = self.session, _adviser(self.stage)
        found = yield from self._work(review(session.game, adviser, adviser.verdict_limit))
        _keep_line(session, adviser)
        if found[0] != "undecided":
            session.mark(HINTED)
        if found[0] == "unknown":
            session.note_lost(session.game.made)
        elif found[0] in ("hopeless", "found"):
            session.note_lost(found[1] + 1)
        return found

    def _was_luck(self, lost_at: int) -> Generator[int, Any, bool]:
        session = self.session
        if lost_at >= session.fair_from:  # asked in the middle of its plan, a hint may differ
            return True
        from klondike.coach.luck import was_fair

        auto_play = bool(session.settings["auto_play"])
        return (yield from self._work(was_fair(session.game, lost_at, auto_play)))

    def _judge(self, is_thorough: bool) -> Generator[int, Any, int]:
        session = self.session
        if session.is_lost():
            return LOST
        if session.plan and session.plan_kind == _PROVEN:
            return WINNABLE
        adviser = _adviser(self.stage, TABLE_BYTES if is_thorough else _HINT_TABLE_BYTES)
        limit = adviser.verdict_limit if is_thorough else adviser.hint_limit
        verdict = yield from self._work(adviser.judge(self._position, limit), limit)
        if verdict == WINNABLE:
            if self._searched > adviser.hint_limit:
                _keep_line(session, adviser)
            _adopt(session, adviser)
        elif verdict == LOST:
            session.note_lost(session.game.made)
        return verdict

    def _verdict(self, verdict: int) -> Cue:
        session = self.session
        self.screen.bars.say("")
        if verdict != UNKNOWN:
            session.mark(HINTED)
        if verdict == LOST:
            session.plan, session.plan_kind = b"", _PROVEN
        return "menu", VERDICTS[verdict] if session.lost_from else "hopeless"

    def _offer(self) -> Cue:
        from klondike.coach.reasons import leading_draws, reason

        session, plan = self.session, self.session.plan
        if not plan:
            self.screen.bars.say("")
            return "menu", "no_hint"
        key, card = reason(self._position, plan, session.plan_kind != _PROVEN)
        draws = leading_draws(plan)
        what = session.word("draws" if draws > 1 else "reasons", key)
        what = what.format(card_name(card) if card else "", draws)
        kind = session.word("coach", "kinds").split("|")[session.plan_kind]
        self.screen.bars.say(kind.format(what))
        session.mark(HINTED)
        return "table", plan[0]

    def _work(self, job: Generator[int, None, Any], limit: int = 0) -> Generator[int, Any, Any]:
        """Run a job, and say how far it has got. One with a `limit` is UNKNOWN if time runs out."""
        self._searched, reported_ms = 0, self.job_ms
        job = _sliced(job, self.stage, _THINKING_MS)
        try:
            while not (limit and self._is_answer_due()):
                self._searched += next(job)
                yield 0
                if self.job_ms - reported_ms >= _REPORT_EVERY_MS:
                    reported_ms = self.job_ms
                    self.stage.power.wake()  # waiting is playing
                    share = min(99, 100 * self._searched // (limit or 1))
                    self.say("thinking", f"{share}%" if limit else f"{reported_ms // 1000} s")
                    self.show()
        except StopIteration as stop:
            return stop.value
        return UNKNOWN

    def _is_answer_due(self) -> bool:
        return self.job_ms >= _ANSWER_MS - (0 if self.screen.piles else _RELAYING_MS)


def foresee(stage: Stage) -> Generator[int, None, None]:
    """Get the next hint ready between presses, if that takes no search for a win."""
    session = stage.session
    if session.settings["fair"]:
        yield from _sliced(_fair_plan(session), stage, _BETWEEN_PRESSES_MS)
        return
    yield 0
    adviser = _adviser(stage)
    yield 0
    job = adviser.recall(session.game.position)
    session.can_foresee = yield from _sliced(job, stage, _BETWEEN_PRESSES_MS)
    if session.can_foresee:
        _adopt(session, adviser)


def _adviser(stage: Stage, most: int = TABLE_BYTES) -> Adviser:
    from klondike.coach.advice import adviser_for

    session = stage.session
    game, auto_play = session.game, bool(session.settings["auto_play"])
    return adviser_for(
        game.position, game.deal, auto_play, session.line, lambda: stage.table_bytes(most)
    )


def _keep_line(session: Session, adviser: Adviser) -> None:
    """Have the hints follow a win that they might not find again, and save it.

    To save every win would wear the flash.
    """
    if session.line != adviser.line:
        session.unsaved |= GAME
    session.line, session.plan = adviser.line, b""


def _adopt(session: Session, adviser: Adviser) -> None:
    session.line, session.plan, session.plan_kind = adviser.line, adviser.plan, _PROVEN


def _fair_plan(session: Session) -> Generator[int, None, None]:
    from klondike.coach.fair import fair_plan

    yield 0
    kind = _FORLORN if session.is_lost() else _FAIR if session.settings["fair"] else _GUESSED
    auto_play = bool(session.settings["auto_play"])
    session.plan = yield from fair_plan(session.game.position, auto_play, kind == _GUESSED)
    session.plan_kind = kind


def _sliced(
    job: Generator[int, None, Any], stage: Stage, most_ms: int
) -> Generator[int, None, Any]:
    """The same job, with its short steps taken together."""
    ticks_ms = stage.device.ticks_ms
    while True:
        began, searched = ticks_ms(), 0
        try:
            for _ in range(_MOST_STEPS):
                searched += next(job)
                if ticks_between(began, ticks_ms()) >= most_ms:
                    break
        except StopIteration as stop:
            return stop.value
        yield searched


SCENE = Coach
