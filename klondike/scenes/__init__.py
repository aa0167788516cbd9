"""The states of the game. One runs at a time: it is given presses and ticks, and cues the next.

A cue is a scene's file name and its arguments. Each file names its class SCENE.
"""

from __future__ import annotations

from micropython import const

from klondike.device import DOWN, START

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from klondike.stage import Stage

    Cue = tuple[Any, ...] | None
    # At each step it is sent the milliseconds since the last.
    Job = Generator[Any, Any, Cue]

# A scene's pace.
RESTING = const(0)  # the loop may sleep
THINKING = const(1)  # it wants its next tick at once
MOVING = const(2)  # each tick is a frame, and a press hurries it to its end

# What a scene expects if a menu may follow it.
MENUS = ("menu", "pages", "klondike.view.panel", "adafruit_display_text.label")

_FOR_EVER_MS = const(100_000)


class Scene:
    """Draws itself when it is made. What takes time is a job, which ticks move on."""

    clock_runs = covers_table = False
    spares_cards = False  # it can do without the piles, and leave their last picture
    expects: tuple[str, ...] = ("table",)  # modules to load while the player thinks
    prepares = ""  # the page of the menus whose words are set after that
    again: Cue = None  # how to begin it afresh, if that does no harm

    def __init__(self, stage: Stage) -> None:
        self.stage, self.session, self.screen = stage, stage.session, stage.screen
        stage.scene = self  # already, so that the stage keeps its code
        self.pace, self.is_looking = RESTING, False
        self._job: Job | None = None

    def press(self, button: int, repeats: int) -> Cue:
        """Answer a press, or the `repeats`th repeat of a held button."""

    def leave(self) -> None:
        """The next scene is about to begin."""

    def look(self) -> None:
        """Begin the job that `is_looking` between presses, and may be begun again at any step."""

    def run(self, job: Job | None, pace: int) -> None:
        """Replace the job. `job_ms` counts from the press or tick in which that is done."""
        self._job, self.pace, self._begun, self.is_looking = job, pace, False, False
        self.job_ms = 0

    def tick(self, elapsed: int) -> Cue:
        """Take the job's next step."""
        job = self._job
        if job:
            begun, self._begun = self._begun, True
            self.job_ms += elapsed
            try:
                job.send(elapsed if begun else None)
            except StopIteration as stop:
                if job is self._job:
                    self.run(None, RESTING)
                return stop.value
        return None

    def hurry(self) -> Cue:
        """Go straight to where the motion leads."""
        cue = None
        while self.pace == MOVING:
            cue = self.tick(_FOR_EVER_MS)
        return cue

    def is_mere_hold(self, repeats: int) -> bool:
        """Whether a press is a repeat; or A, held for an Up or Down, and so taken for Start."""
        stage, lacks = self.stage, self.stage.device.stand_ins
        return repeats > 0 or (stage.buttons.held == START and START in lacks and DOWN in lacks)

    def show(self, tune: str = "") -> None:
        """Send the picture, and then start a tune."""
        self.screen.refresh()
        self.chime(tune)

    def acknowledge(self) -> None:
        """Answer a press at once, ahead of something slow."""
        self.screen.cursor.hide()
        self.screen.refresh()

    def bare_table(self) -> None:
        """Answer a press that leads back to play: show the table, with nothing on it."""
        self.screen.bars.prompt()
        self.screen.clear_sky()
        self.screen.show_table()
        self.acknowledge()

    def chime(self, tune: str) -> None:
        """Start a tune, if sound is on."""
        if tune and self.session.settings["sound"]:
            self.stage.sound.play(tune)

    def say(self, key: str, value: object = "", heading: str = "notices") -> None:
        """Put a notice in the next picture."""
        self.screen.bars.say(self.session.word(heading, key).format(value))

    def refuse(self, key: str, heading: str = "notices") -> None:
        """Tell the player why nothing happened."""
        self.say(key, "", heading)
        self.show("refuse")

    def home(self) -> Cue:
        """The table, unless the game on it is won."""
        return ("menu", "result") if self.session.is_won() else ("table",)

    def ask(self, errand: str, *more: object) -> Cue:
        """The coach. It says so now, since the stage may take the piles away while it thinks."""
        if not self.session.plan or errand in ("review", "take_back"):
            self.say("thinking")
            self.show()
        return ("coach", errand) + more
