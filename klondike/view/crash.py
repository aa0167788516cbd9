"""The screen for an unexpected error."""

from __future__ import annotations

import displayio
import vectorio

from klondike.view.layouts import LAYOUTS
from klondike.view.sheets import load_font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

_BACKGROUND, _INK = 0x202840, 0xFFFFFF
_LONGEST_LINE = 26


def show_crash(display: BusDisplay, error: Exception) -> None:
    """Name the error, and say what a button will do."""
    font = load_font(LAYOUTS[display.width, display.height])
    palette = displayio.Palette(2)
    palette[0], palette[1] = _BACKGROUND, _INK
    root = displayio.Group()
    root.append(
        vectorio.Rectangle(pixel_shader=palette, width=display.width, height=display.height)
    )
    detail = "".join(letter for letter in str(error)[:_LONGEST_LINE] if " " <= letter <= "z")
    lines = ["Something went wrong.", "", type(error).__name__, detail, ""]
    lines += ["Press any button to go", "back to your last save."]
    pitch = font.height * 3 // 2
    for row, line in enumerate(lines):
        if line:
            picture = font.render(line)
            x = (display.width - picture.width) // 2
            y = (display.height - len(lines) * pitch) // 2 + row * pitch
            root.append(displayio.TileGrid(picture, pixel_shader=palette, x=x, y=y))
    display.root_group = root
    display.refresh()
    display.brightness = 1
