"""Plain shapes and words in any colour, for the screens that are not the game's."""

from __future__ import annotations

import displayio

from klondike.view import rectangle
from klondike.view.layouts import LAYOUTS
from klondike.view.sheets import load_font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

NIGHT = 0x141A28
SLATE = 0x343C50
GOLD = 0xFFD232
WHITE = 0xFFFFFF
MIST = 0xA8B4CC

# Which part of a line of words its x stands for.
START = 0
MIDDLE = 1
END = 2


def new_ink(colour: int) -> displayio.Palette:
    """A palette for shapes and words. Its colour is number 1."""
    ink = displayio.Palette(2)
    ink[1] = colour
    ink.make_transparent(0)
    return ink


class Canvas:
    """Takes over the display. Each thing drawn lies above those before it."""

    def __init__(self, display: BusDisplay) -> None:
        self.font = load_font(LAYOUTS[display.width, display.height])
        self.group = display.root_group = displayio.Group()
        self.box(new_ink(NIGHT), 0, 0, display.width, display.height)

    def box(self, ink: displayio.Palette, x: int, y: int, width: int, height: int) -> None:
        """A filled rectangle."""
        self.group.append(rectangle(ink, 1, x, y, width, height))

    def key(
        self, ink: displayio.Palette, x: int, y: int, width: int, height: int, radius: int
    ) -> None:
        """A filled rectangle with round corners."""
        shape = displayio.Bitmap(width, height, 2)
        shape.fill(1)
        for row in range(radius):
            for column in range(radius):
                across, down = 2 * (radius - column) - 1, 2 * (radius - row) - 1
                if across * across + down * down > 4 * radius * radius:
                    for left in (column, width - 1 - column):
                        shape[left, row] = shape[left, height - 1 - row] = 0
        self.group.append(displayio.TileGrid(shape, pixel_shader=ink, x=x, y=y))

    def words(
        self, ink: displayio.Palette, text: str, x: int, y: int, anchor: int = START
    ) -> displayio.TileGrid:
        """A line of text with its top at y."""
        picture = self.font.render(text)
        x -= (picture.width - 1) * anchor // 2
        grid = displayio.TileGrid(picture, pixel_shader=ink, x=x, y=y)
        self.group.append(grid)
        return grid
