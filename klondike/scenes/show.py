"""Show me: the coach plays its plan out. It can be paused, and stepped."""

from __future__ import annotations

from micropython import const

from klondike.device import RIGHT, A
from klondike.player.accounts import close_account
from klondike.scenes import MOVING, RESTING, Scene
from klondike.scenes.carrying import carry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes import Cue, Job
    from klondike.stage import Stage

_BETWEEN_MS = const(350)


class Show(Scene):
    """For the records, the game is left here."""

    again = ("show",)

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        close_account(self.session, True)
        self.is_paused = False
        self.screen.cursor.hide()
        self.screen.show_table()
        self.say("showing", "", "coach")
        self._go_on(_BETWEEN_MS)

    def press(self, button: int, repeats: int) -> Cue:
        """A pauses and plays, Right makes one move, and any other button stops."""
        if button == RIGHT:
            self.is_paused = True
            self.run(self._play(0), MOVING)
        elif button != A:
            self.say("stopped")
            self.show()
            return self.home()
        elif not repeats:
            self.is_paused = not self.is_paused
            self._go_on(0)
        return None

    def _go_on(self, wait_ms: int, tune: str = "") -> None:
        self.screen.bars.show_help("play" if self.is_paused else "pause", "stop")
        if self.is_paused:
            self.say("paused", "", "coach")
        self.show(tune)
        self.run(None if self.is_paused else self._play(wait_ms), RESTING)

    def _play(self, wait_ms: int) -> Job:
        while wait_ms > 0:
            wait_ms -= yield
        if not self.session.plan:  # begun afresh after its last move
            return self.home()
        self.pace = MOVING
        self.stage.power.wake()  # watching is playing
        tune = yield from carry(self, self.session.plan[0], False)
        if self.session.is_won():
            return ("ceremony",)
        self.screen.show_table()
        self._go_on(_BETWEEN_MS, tune)
        return None


SCENE = Show
