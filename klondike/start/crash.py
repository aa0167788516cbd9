"""Reports an unexpected error: on the console for a bug report, on the screen for the player.

The game's other files are imported late, since one of them may be what is missing.
"""

from __future__ import annotations

import json
import traceback

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from klondike.interfaces import Device
    from klondike.player.session import Session

_LONGEST_LINE = const(24)
_PACKAGE = __name__.partition(".")[0]


def report(device: Device, error: Exception, session: Session | None) -> None:
    """Print the traceback and the game; name the error, and say what a button will do."""
    device.tone(0)
    traceback.print_exception(error)
    if session:
        try:
            from klondike.engine.notation import describe

            print(json.dumps({"games": [describe(session.game, session.seconds)]}))
        except Exception:  # the game itself may be what is broken
            print(f"Deal {session.game.deal} could not be written out.")
    try:
        _show(device.display, error, session)
    except Exception as failure:
        from klondike.start.launch import give_up

        give_up(device.display, failure)
    device.keys.clear()  # a press from before the screen showed is no answer to it


def _show(display: BusDisplay, error: Exception, session: Session | None) -> None:
    from klondike.player.session import Session
    from klondike.view.canvas import MIDDLE, WHITE, Canvas, new_ink

    name, detail = type(error).__name__, _detail(error)[:_LONGEST_LINE]
    try:
        text = (session or Session()).word("crash", "text").format(name, detail)
    except Exception:  # the language's file may be what is broken
        text = Session().word("crash", "text").format(name, detail)
    lines = text.split("//")
    canvas, ink = Canvas(display), new_ink(WHITE)
    pitch = canvas.font.height * 3 // 2
    for row, line in enumerate(lines):
        y = (display.height - len(lines) * pitch) // 2 + row * pitch
        canvas.words(ink, line.strip(), display.width // 2, y, MIDDLE)
    display.refresh()
    display.brightness = 1


def _detail(error: Exception) -> str:
    if isinstance(error, MemoryError) and __file__.endswith(".py"):
        return "klondike install"  # which compiles the game, and so needs less
    # A missing file's name comes last, where the screen would cut it off.
    _, package, name = str(error).rpartition(_PACKAGE)
    is_missing = package and isinstance(error, (ImportError, OSError))
    return name.strip("./'") if is_missing else str(error)
