"""Reports an unexpected error: on the console for a bug report, on the screen for the player."""

from __future__ import annotations

import json
import traceback

from klondike.engine.notation import describe
from klondike.view.crash import show_crash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Device
    from klondike.play.session import Session


def report(device: Device, error: Exception, session: Session | None) -> None:
    """Print the traceback and the game, and show the crash screen."""
    device.tone(0)
    traceback.print_exception(error)
    if session:
        try:
            print(json.dumps({"games": [describe(session.game, session.seconds)]}))
        except Exception:  # the game itself may be what is broken
            print(f"Deal {session.game.deal} could not be written out.")
    show_crash(device.display, error)
    device.keys.events.clear()  # a press from before the screen showed is no answer to it
