"""Redo: each press makes one move again."""

from __future__ import annotations

from klondike.device import LEFT, RIGHT, SELECT, START, A
from klondike.player.session import REDO, UNDO
from klondike.scenes import RESTING, THINKING, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes import Cue, Job
    from klondike.stage import Stage


class Redo(Scene):
    """Coming here redoes the first move. It ends with the last."""

    clock_runs = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.screen.cursor.hide()
        self._prompt = self.session.word("notices", "redoing")
        self.run(self._begin(), THINKING)

    def press(self, button: int, repeats: int) -> Cue:
        """A, Right and a hold of Start redo. Select and Left undo. Others go back to play."""
        session = self.session
        if self.is_mere_hold(0):
            return None
        # What stands in for Start is a hold already.
        if button == START and START not in self.stage.device.stand_ins:
            self.run(None if repeats else self._leave_on_release(), RESTING)
            if repeats != 1:
                return None
            button = A
        if button not in (A, RIGHT, SELECT, LEFT):
            return self._leave()
        if not session.play(REDO if button in (A, RIGHT) else UNDO):
            self.refuse("no_undo")
        elif session.game.made == session.game.last:
            self.bare_table()
            self.chime("undo")
            return self.home()
        else:
            self.screen.show_table()
            self.screen.bars.prompt("", self._prompt)
            self.show("undo")
        return None

    def _begin(self) -> Job:
        yield
        return self.press(A, 0)

    def _leave_on_release(self) -> Job:
        while self.stage.buttons.held == START:
            yield
        return self._leave()

    def _leave(self) -> Cue:
        self.bare_table()
        return self.home()


SCENE = Redo
