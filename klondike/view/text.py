"""Words and numbers on the screen."""

from __future__ import annotations

import bitmaptools
import displayio
from micropython import const

from klondike.engine.cards import rank_of, suit_of
from klondike.view import new_grid

COUNTER_CHARACTERS = "0123456789:-$k "

_RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K"
_SUITS = "♥ ♣ ♦ ♠"
_LONGEST_SECONDS = const(999 * 60 + 59)
_SPACE = const(32)
_LAST_ASCII = const(122)  # "z"
_NO_BREAK_SPACE = const(0xA0)
# In UTF-8 a lead byte tells how many bytes a character has.
_FIRST_TRAIL = const(0x80)
_LEAD_OF_2 = const(0xC0)
_LEAD_OF_3 = const(0xE0)
_LEAD_OF_4 = const(0xF0)


class Font:
    """One strip of glyphs."""

    def __init__(self, strip: displayio.Bitmap, advances: bytes, ascent: int, extras: str) -> None:
        self._extras = extras  # the strip holds these, then ASCII from the space to "z"
        self.bitmap = strip
        self.width, self.height = strip.width // len(advances), strip.height
        self.ascent, self.advances = ascent, advances
        self.kept: dict[str, displayio.Bitmap] = {}  # words that the menus have set

    def tile_of(self, codepoint: int) -> int:
        """A character's place in the strip. One that is not drawn gets the question mark's."""
        if _SPACE <= codepoint <= _LAST_ASCII:
            return codepoint - _SPACE + len(self._extras)
        tile = self._extras.find(chr(codepoint))
        if tile < 0:
            return self.tile_of(_SPACE if codepoint == _NO_BREAK_SPACE else ord("?"))
        return tile

    def advance(self, character: str) -> int:
        """A character's width, with the gap after it."""
        return self.advances[self.tile_of(ord(character))]

    def span(self, text: str) -> int:
        """A line's width."""
        return sum([self.advances[tile] for tile in self._tiles(text)])

    def render(
        self, text: str, least_width: int = 1, indent: int = 0, drop: int = 0
    ) -> displayio.Bitmap:
        """A line of the bars as a 1-bit picture."""
        advances, tiles = self.advances, self._tiles(text)
        width = indent + sum([advances[tile] for tile in tiles])
        picture = displayio.Bitmap(max(width, least_width), self.height + drop, 2)
        for tile in tiles:
            self.stamp(picture, tile, indent, drop)
            indent += advances[tile]
        return picture

    def stamp(self, picture: displayio.Bitmap, tile: int, x: int, y: int = 0) -> None:
        """Copy one glyph into a picture."""
        if tile != len(self._extras):  # the space
            left = tile * self.width
            right = left + self.advances[tile] - 1
            bitmaptools.blit(picture, self.bitmap, x, y, x1=left, x2=right)

    def _tiles(self, text: str) -> list[int]:
        """By bytes: CircuitPython keeps every character that a string has ever been split into."""
        data, tiles, shift = text.encode(), [], len(self._extras) - _SPACE
        for at, byte in enumerate(data):
            if _SPACE <= byte <= _LAST_ASCII:
                tiles.append(byte + shift)
            elif not _FIRST_TRAIL <= byte < _LEAD_OF_2:
                end = at + 1 + (byte >= _LEAD_OF_2) + (byte >= _LEAD_OF_3) + (byte >= _LEAD_OF_4)
                tiles.append(self.tile_of(ord(data[at:end].decode())))
        return tiles


def card_name(card: int) -> str:
    """Its rank and its suit's sign."""
    return _RANKS.split()[rank_of(card) - 1] + _SUITS.split()[suit_of(card)]


def clock_text(seconds: int) -> str:
    """Minutes and seconds."""
    seconds = min(seconds, _LONGEST_SECONDS)
    return f"{seconds // 60}:{seconds % 60:02}"


def score_text(score: int, form: str, longest: int = 10) -> str:
    """Points, dollars or a dash; in thousands if it would be too long."""
    text = f"{'-' if score < 0 else ''}{'$' if form == 'money' else ''}{abs(score)}"
    return "-" if form == "none" else text if len(text) <= longest else text[:-3] + "k"


def new_counter(
    digits: displayio.Bitmap, palette: displayio.Palette, cells: int
) -> displayio.TileGrid:
    """A row of tiles for a number that changes in play."""
    return new_grid(digits, palette, digits.width // len(COUNTER_CHARACTERS), cells)


def show_count(counter: displayio.TileGrid, text: str) -> None:
    """Set a counter from the left, touching only the cells that differ."""
    # As bytes: the firmware looks each single character up among all its names.
    tiles, data = COUNTER_CHARACTERS.encode(), text.encode()
    for cell in range(counter.width):
        tile = tiles.find(data[cell : cell + 1] or b" ")
        if counter[cell] != tile:
            counter[cell] = tile
        elif cell >= len(data):
            return  # the rest is blank already
