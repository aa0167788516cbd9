"""The screen for an unexpected error. Uses as little of the game as it can."""

from __future__ import annotations

import displayio
import terminalio
import vectorio
from adafruit_display_text.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

_BACKGROUND = 0x202840
_COLUMNS = 25


def show_crash(display: BusDisplay, error: Exception) -> None:
    """Name the error, and say what a button will do."""
    palette = displayio.Palette(1)
    palette[0] = _BACKGROUND
    root = displayio.Group()
    root.append(
        vectorio.Rectangle(pixel_shader=palette, width=display.width, height=display.height)
    )
    lines = (
        "Something went wrong.",
        type(error).__name__,
        str(error),
        "",
        "Press any button to go",
        "back to your last save.",
    )
    text = "\n".join(line.replace("\n", " ")[:_COLUMNS] for line in lines)
    label = Label(terminalio.FONT, text=text, scale=display.width // 160)
    label.anchor_point = (0.5, 0.5)
    label.anchored_position = (display.width // 2, display.height // 2)
    root.append(label)
    display.root_group = root
    display.refresh()
    display.brightness = 1
