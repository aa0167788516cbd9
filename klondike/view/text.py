"""Words and numbers on the screen."""

from __future__ import annotations

import bitmaptools
import displayio
from micropython import const

from klondike.view import OFF_SCREEN, set_tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from klondike.view.typesetter import Typesetter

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
        self.kept: dict[str, displayio.Bitmap] = {}  # set ahead of need
        self._typesetter: Typesetter | None = None

    def load_typesetter(self) -> None:
        """Hand over to adafruit_display_text, which takes 11 KB and a tenth of a second to load.

        Until then, and for good on a tight heap, letters are simply set side by side.
        """
        from klondike.view.typesetter import Typesetter

        self._typesetter = Typesetter(self)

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
        """A line of text as a 1-bit picture."""
        if text in self.kept:
            return self.kept[text]
        advances = self._advances
        letters = list(self._typesetter.letters(text) if self._typesetter else self._abut(text))
        width = indent + letters[-1][1] + advances[letters[-1][0]]
        picture = displayio.Bitmap(max(width, least_width), self.height, 2)
        for tile, x in letters:
            left = tile * self.width
            bitmaptools.blit(
                picture, self.bitmap, indent + x, 0, x1=left, x2=left + advances[tile] - 1
            )
        return picture

    def _abut(self, text: str) -> Iterator[tuple[int, int]]:
        x = 0
        for character in text:
            yield self.tile_of(ord(character)), x
            x += self.advance(character)

    def new_icon(self, icon: str, palette: displayio.Palette) -> displayio.TileGrid:
        """A grid that shows one glyph."""
        return displayio.TileGrid(
            self.bitmap,
            pixel_shader=palette,
            tile_width=self.width,
            tile_height=self.height,
            default_tile=self.tile_of(ord(icon)),
            x=OFF_SCREEN,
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
