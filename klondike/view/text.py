"""Words and numbers on the screen."""

from __future__ import annotations

import bitmaptools
import displayio
from adafruit_display_text.label import Label
from micropython import const

from klondike.view import set_tile

COUNTER_CHARACTERS = "0123456789:-$ "

# A font's strip holds these icons, then ASCII from the space to "z".
ICONS = "ⒶⒷ▲▼◀▶★⇄◷↶▁▃▅█↓"
_SPACE = const(32)


class Font:
    """A `fontio` font over one strip of glyphs. To allocate nothing it is its own Glyph."""

    dx = 0

    def __init__(self, strip: displayio.Bitmap, advances: bytes, ascent: int) -> None:
        self.bitmap = strip
        self.width, self.height = strip.width // len(advances), strip.height
        self.ascent, self.descent = ascent, strip.height - ascent
        self.dy = -self.descent
        self.tile_index = self.shift_x = 0
        self._advances = advances
        self._label = Label(self, base_alignment=True)

    def get_bounding_box(self) -> tuple[int, int]:
        """For adafruit_display_text."""
        return self.width, self.height

    def get_glyph(self, codepoint: int) -> Font:
        """For adafruit_display_text. The glyph is good until the next call."""
        self.tile_index = self.tile_of(codepoint)
        self.shift_x = self._advances[self.tile_index]
        return self

    def tile_of(self, codepoint: int) -> int:
        """A character's place in the strip."""
        if codepoint > ord("z"):
            return ICONS.index(chr(codepoint))
        return codepoint - _SPACE + len(ICONS)

    def advance(self, character: str) -> int:
        """A character's width, with the gap after it."""
        return self._advances[self.tile_of(ord(character))]

    def render(self, text: str, least_width: int = 1, indent: int = 0) -> displayio.Bitmap:
        """Set a line of text as one 1-bit picture.

        A Label keeps a grid for each letter, which is too heavy to leave on the screen, and
        `bitmap_label` takes 7 KB more heap. So one Label sets every line, and is flattened.
        """
        label = self._label
        label.text = text
        width = indent + label.width - self.width + self.shift_x if text else 0
        bitmap = displayio.Bitmap(max(width, least_width), self.height, 2)
        for letter in label[0]:
            tile = letter[0]
            left = tile * self.width
            right = left + self._advances[tile] - 1
            bitmaptools.blit(bitmap, self.bitmap, indent + letter.x, 0, x1=left, x2=right)
        label.text = ""
        return bitmap

    def new_icon(self, icon: str, palette: displayio.Palette) -> displayio.TileGrid:
        """A grid that shows one glyph."""
        return displayio.TileGrid(
            self.bitmap,
            pixel_shader=palette,
            tile_width=self.width,
            tile_height=self.height,
            default_tile=self.tile_of(ord(icon)),
        )


def new_counter(
    digits: displayio.Bitmap, palette: displayio.Palette, cells: int, x: int, y: int
) -> displayio.TileGrid:
    """A row of tiles for a number that changes in play."""
    return displayio.TileGrid(
        digits,
        pixel_shader=palette,
        width=cells,
        tile_width=digits.width // len(COUNTER_CHARACTERS),
        tile_height=digits.height,
        x=x,
        y=y,
    )


def show_count(counter: displayio.TileGrid, text: str) -> None:
    """Set a counter from the left, touching only the cells that differ."""
    for cell in range(counter.width):
        set_tile(counter, cell, COUNTER_CHARACTERS.find(text[cell] if cell < len(text) else " "))
