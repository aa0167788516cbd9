"""The one loop: a press or a tick goes to the scene, and then the store saves."""

from __future__ import annotations

from micropython import const

from klondike.device import ticks_between
from klondike.device.buttons import NONE, Buttons
from klondike.device.power import BLANK_MS, Power
from klondike.player.session import EVERYTHING, RECORDS, STEPS, WHOLE_GAME
from klondike.scenes import MOVING, RESTING
from klondike.stage import Stage
from klondike.store.autosave import Autosave
from klondike.store.journal import IMAGE_SIZE, PAYLOAD_AT, Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Device
    from klondike.player.session import Session
    from klondike.scenes import Cue

_FRAME_MS = const(16)
_IDLE_MS = const(72)
_THINKING_MS = const(250)  # after a press, before the stage may keep the next one waiting
_NAP_MS = const(4)
_BLANK_NAP_MS = const(48)


class App:
    """Call `begin`, and then `step` for ever."""

    def __init__(self, device: Device, session: Session, journal: Journal | None) -> None:
        self.session = session
        self._buttons = Buttons(device)
        self._power = Power(device, self._save_clock)
        self.stage = Stage(self, device, session, self._buttons, self._power)
        self._autosave = Autosave(journal, self._pack, self.stage.make_way)

    def begin(self, cue: Cue, greeting: str, is_covered: bool) -> None:
        """Show the table, and follow a cue. `is_covered`: the nvm has nothing to lose."""
        stage, power = self.stage, self._power
        bars = stage.screen.bars
        bars.battery = power.level
        bars.say(self.session.word("notices", power.warning) if power.warning else greeting)
        with stage:
            stage.enter(("table",))
            stage.enter(cue)
            power.tick(self.session.settings["brightness"])
            self._save(False, is_covered)

    def step(self) -> None:
        """Answer a press, or give the scene a tick and sleep for as long as it allows."""
        with self.stage:
            try:
                elapsed = self._power.tick(self.session.settings["brightness"])
                changed = self._pass_time(elapsed)
                button = self._buttons.poll(self._power.now)
                if button == NONE:
                    self._tick(elapsed, changed)
                elif self.wake():
                    self.follow(self.stage.press(button))
            except MemoryError:
                self.session.unsaved |= WHOLE_GAME
            else:
                return
            self.stage.recover()  # out here, where the error holds nothing

    def wake(self) -> bool:
        """Get ready for a press. False if it has done its job, by waking or by hurrying a win."""
        stage, session, buttons = self.stage, self.session, self._buttons
        if self._power.wake():
            buttons.forget_hold()
            return False
        if self._autosave.note_press():
            session.pause()
        if stage.scene.pace == MOVING:
            held = buttons.held
            self._hurry()
            self._save()
            if session.is_won():
                return False
            buttons.held = held  # this press is meant for the scene that the motion has led to
        if not buttons.repeats:
            stage.screen.bars.say("")
        return True

    def follow(self, cue: Cue) -> None:
        """End a press: follow its cue, and save; but while cards are on their way, only a win."""
        stage = self.stage
        self._save_between(cue)
        stage.enter(cue)
        if stage.scene.pace != MOVING:
            stage.screen.refresh()
            self._save()
            stage.sweep()
        elif cue and self.session.is_won():
            self._save()

    def save_now(self) -> None:
        """Before an orderly exit: finish what is under way, and save the clock too."""
        with self.stage:
            self._save_clock(True)

    def _tick(self, elapsed: int, changed: bool) -> None:
        stage, buttons, power = self.stage, self._buttons, self._power
        was_moving = stage.scene.pace == MOVING
        cue = stage.tick(elapsed)
        pace = stage.scene.pace
        if cue or (was_moving and pace != MOVING):
            self.follow(cue)
            return
        if pace == MOVING:
            stage.screen.refresh()
            if self._autosave.is_overdue():
                is_uncounted_win = stage.scene.clock_runs and self.session.is_won()
                if not is_uncounted_win:
                    self._save()
            spent = ticks_between(power.now, stage.device.ticks_ms())
            if spent < _FRAME_MS:
                buttons.wait(_FRAME_MS - spent, _NAP_MS)
            return
        if changed:
            stage.screen.refresh()
        self._save()
        if pace != RESTING:
            return
        if power.idle_ms >= BLANK_MS:
            buttons.wait(4 * _BLANK_NAP_MS, _BLANK_NAP_MS)
        elif stage.sound.playing or buttons.held != NONE:
            buttons.wait(2 * _NAP_MS, _NAP_MS)
        elif power.idle_ms < _THINKING_MS or not stage.look_ahead():
            buttons.wait(_IDLE_MS, _NAP_MS)

    def _pass_time(self, elapsed: int) -> bool:
        """Move every clock on. True if that changes the picture."""
        session, power, stage = self.session, self._power, self.stage
        seconds, game, bars = session.seconds, session.game, stage.screen.bars
        clock_runs = power.attended and stage.scene.clock_runs and session.in_progress()
        # The player only watches automatic moves, so their animation costs no time.
        is_watching = stage.scene.pace == MOVING and game.is_automatic(game.made - 1)
        if clock_runs and not is_watching:
            session.pass_time(elapsed)
        self._autosave.pass_time(elapsed, clock_runs, session.unsaved > 0)
        if stage.sound.playing:
            stage.sound.play_on()
        level, bars.battery = bars.battery, power.level
        has_expired = bars.pass_time(elapsed)
        if power.warning:
            stage.scene.say(power.warning)
            return True
        return has_expired or session.seconds != seconds or level != power.level

    def _hurry(self) -> None:
        stage = self.stage
        while stage.scene.pace == MOVING:
            cue = stage.hurry()
            self._save_between(cue)
            stage.enter(cue)

    def _pack(self, journal: Journal, whole: bool) -> int:
        """Write everything, or what has changed, into the journal's page. Returns where it ends."""
        session, end = self.session, PAYLOAD_AT
        parts = EVERYTHING if whole else session.unsaved
        if whole and journal.appends:
            self.stage.make_gap(IMAGE_SIZE)  # which saves the nvm an erase or two
        if parts & ~STEPS:
            from klondike.player import saving

            journal.reserve(saving.bulk(session))
            end = saving.pack_parts(session, parts, journal.page, end)
        if parts & (STEPS | WHOLE_GAME) == STEPS:
            end = session.pack_steps(journal.page, end)
        return end

    def _save_between(self, cue: Cue) -> None:
        """Saving a whole game loads code, for which the next scene may leave no room.

        A won game waits, since the next scene is the one that counts it.
        """
        session = self.session
        if cue and session.unsaved & WHOLE_GAME and not session.is_won() and self.stage.vacate():
            self._save()

    def _save_clock(self, is_exit: bool) -> None:
        if is_exit:
            self._hurry()
        if self._autosave.clock_ms:
            self.session.pause()
        self._save(is_exit)

    def _save(self, is_exit: bool = False, is_covered: bool = False) -> None:
        session, stage = self.session, self.stage
        if session.unsaved & RECORDS and session.is_won():
            self._autosave.hasten()  # the player may well switch off now
        notice = self._autosave.save(session.unsaved > 0, is_exit, is_covered)
        if not is_exit:
            stage.come_back()  # first, or a menu would ask for its pause to be saved again
        if session.unsaved:
            session.note_saved()
        if notice and not is_exit:
            stage.scene.say(notice)
            stage.screen.refresh()
