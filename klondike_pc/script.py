"""Steps such as "right a up=800 wait=500 png=table.png", and playing them."""

from dataclasses import dataclass
from pathlib import Path

from klondike.scenes import MOVING
from klondike.start.guard import Guard
from klondike_pc import UserError
from klondike_pc.files import typed_path
from klondike_pc.virtual import BUTTONS, VirtualHandheld

TAP_MS = 60
MOST_STEPS = 100_000
LONGEST_HOLD_MS = 60_000
LONGEST_WAIT_MS = 3_600_000

_QUIET_MS = 120


@dataclass(frozen=True)
class Step:
    """Hold `buttons` (none, to wait) for a time; or save the screen."""

    buttons: tuple[str, ...] = ()
    milliseconds: int = 0
    png: Path | None = None


def parse(script: str) -> list[Step]:
    """Read every step first, so that a slip in the last one changes nothing."""
    words = script.replace(",", " ").split()
    if len(words) > MOST_STEPS:
        raise UserError(f"more than {MOST_STEPS} steps")
    return [_parse_step(word) for word in words]


def _parse_step(word: str) -> Step:
    verb, equals, argument = word.partition("=")
    verb = verb.lower()
    if verb == "png" and argument:
        return Step(png=typed_path(argument))
    buttons = () if verb == "wait" else tuple(verb.split("+"))
    if not set(buttons) <= set(BUTTONS):
        raise UserError(
            f"unknown step {word[:40]!r}: use {', '.join(BUTTONS)}, BUTTON=MS, wait=MS or png=FILE"
        )
    if buttons and not equals:
        return Step(buttons, TAP_MS)
    limit = LONGEST_HOLD_MS if buttons else LONGEST_WAIT_MS
    if not (argument.isascii() and argument.isdigit() and len(argument) < 10):
        raise UserError(f"step {word[:40]!r} needs whole milliseconds, such as {verb}=800")
    if int(argument) > limit:
        raise UserError(f"step {word!r} is longer than {limit} ms")
    return Step(buttons, int(argument))


class Performer:
    """Plays steps on the real app, in virtual time."""

    def __init__(self, device: VirtualHandheld, guard: Guard) -> None:
        self.device, self.guard = device, guard
        guard.step()

    def perform(self, step: Step) -> None:
        """After a press, wait until the screen is still."""
        if step.png:
            self.device.panel.save_png(step.png)
            return
        for name in step.buttons:
            self.device.set_button(name, True)
        self.wait(step.milliseconds)
        for name in step.buttons:
            self.device.set_button(name, False)
        if step.buttons:
            self.wait(_QUIET_MS)
            while self.guard.app and self.guard.app.stage.scene.pace == MOVING:
                self.guard.step()

    def wait(self, milliseconds: int) -> None:
        """Let the app run."""
        end = self.device.now_ms + milliseconds
        while self.device.now_ms < end:
            self.guard.step()
