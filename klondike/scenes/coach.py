"""The coach at work on what the player has asked. Any button stops it."""

from __future__ import annotations

from micropython import const

from klondike.coach import LOST, TABLE_BYTES, UNKNOWN, VERDICTS, WINNABLE
from klondike.device import ticks_between
from klondike.player.session import HINTED, WHOLE_GAME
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
        self.so_far: Cue = ("review", "undecided") if errand == "review" else None
        jobs = {
            "hint": self._hint(foresight),
            "guess": self._guess(),
            "answer": self._answer(),
            "take_over": self._take_over(),
        }
        self.run(jobs.get(errand) or self._rewind(errand), THINKING)

    def press(self, button: int, repeats: int) -> Cue:
        """A review makes do with what the coach has found so far."""
        self.say("stopped")
        self.show()
        return self.so_far or self.home()

    def adviser(self, most: int = TABLE_BYTES) -> Adviser:
        """One for this game, with a search table of so many bytes at most."""
        return _adviser(self.stage, most)

    def keep_line(self, adviser: Adviser) -> None:
        """Have the hints follow a win that they might not find again, and save it.

        To save every win would wear the flash.
        """
        session = self.session
        if session.line != adviser.line:
            session.unsaved |= WHOLE_GAME
        session.line, session.plan = adviser.line, b""

    def work(self, job: Generator[int, None, Any], limit: int = 0) -> Generator[int, Any, Any]:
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

    def tell(self, verdict: int) -> Cue:
        """The strip that gives a verdict."""
        session = self.session
        self.screen.bars.say("")
        if verdict != UNKNOWN:
            session.mark(HINTED)
        if verdict == LOST:
            session.plan, session.plan_kind = b"", _PROVEN
        return "menu", VERDICTS[verdict] if session.lost_from else "hopeless"

    def _hint(self, foresight: Any) -> Job:
        """Offer the next move of a win, or else the best that the cards in view suggest."""
        session = self.session
        if foresight:
            yield from self.work(foresight)
        is_fair = session.settings["fair"]
        if session.is_lost():
            if session.plan_kind != _FORLORN:
                return self.tell(LOST)
        elif not (session.plan or is_fair):
            verdict = yield from self._judge(False)
            if verdict == LOST:
                return self.tell(LOST)
        is_ready = session.plan and session.plan_kind != _PROVEN if is_fair else session.plan
        if is_ready:
            return self._offer()
        self.stage.move_on()
        return (yield from self._guess())

    def _guess(self) -> Job:
        """Hint from the cards in view, even in a lost game."""
        yield from self.work(_fair_plan(self.session))
        return self._offer()

    def _answer(self) -> Job:
        """Say whether the game can still be won."""
        return self.tell((yield from self._judge(True)))

    def _take_over(self) -> Job:
        """Play a win out, or say why there is none."""
        from klondike.engine.finish import is_certain

        if is_certain(self._position):
            self.say("certain", "", "coach")
            return self.home()
        verdict = yield from self._judge(True)
        return ("show",) if verdict == WINNABLE else self.tell(verdict)

    def _rewind(self, errand: str) -> Job:
        from klondike.scenes.rewind import review, take_back

        return (yield from (review if errand == "review" else take_back)(self))

    def _judge(self, is_thorough: bool) -> Generator[int, Any, int]:
        session = self.session
        if session.is_lost():
            return LOST
        if session.plan and session.plan_kind == _PROVEN:
            return WINNABLE
        adviser = self.adviser(TABLE_BYTES if is_thorough else _HINT_TABLE_BYTES)
        limit = adviser.verdict_limit if is_thorough else adviser.hint_limit
        verdict = yield from self.work(adviser.judge(self._position, limit), limit)
        if verdict == WINNABLE:
            if self._searched > adviser.hint_limit:
                self.keep_line(adviser)
            _adopt(session, adviser)
        elif verdict == LOST:
            session.note_lost(session.game.made)
        return verdict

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
