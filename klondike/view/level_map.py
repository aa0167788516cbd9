"""The journey's map."""

from __future__ import annotations

import bitmaptools
import displayio
from micropython import const

from klondike.view import BAR, FAINT, PANEL, set_tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.view.screen import Screen

_SIGNS = "♠ ① ② ③ ✦"
_NEXT = const(4)  # among those
_PLAQUE = const(0)  # in the palette
_BEHIND = const(1)
_FIRST_SIGN = const(2)


class LevelMap:
    """A grid of levels, each a plaque with a faint pip, a medal, or the star of the next."""

    def __init__(self, screen: Screen, across: int, down: int) -> None:
        layout, panel, font = screen.layout, screen.open_panel(), screen.font
        self._width = width = (layout.width - 2 * layout.margin) // across
        self._height = height = (panel.tops[6] - panel.tops[0]) // down
        signs = _SIGNS.split()
        sheet = displayio.Bitmap(width * len(signs), height, _FIRST_SIGN + len(signs))
        sheet.fill(_BEHIND)
        for tile, sign in enumerate(signs):
            left, right = tile * width + 1, tile * width + width - 1
            bitmaptools.fill_region(sheet, left + 1, 1, right - 1, height - 1, _PLAQUE)
            bitmaptools.fill_region(sheet, left, 2, right, height - 2, _PLAQUE)
            glyph = font.render(sign)
            left, top = tile * width + (width - glyph.width + 1) // 2, (height - font.ascent) // 2
            right, bottom = left + glyph.width, top + font.ascent
            # A patch of the sign's colour, and then the plaque's wherever the glyph is blank.
            bitmaptools.fill_region(sheet, left, top, right, bottom, _FIRST_SIGN + tile)
            bitmaptools.blit(sheet, glyph, left, top, y2=font.ascent, skip_source_index=1)
        self._grid = displayio.TileGrid(
            sheet,
            pixel_shader=panel.palette([BAR, PANEL, FAINT], "medals"),
            width=across,
            height=down,
            tile_width=width,
            tile_height=height,
            x=(layout.width - across * width) // 2,
            y=panel.tops[0],
        )
        panel.pictures.append(self._grid)

    def show(self, medals: bytes, next_level: int) -> None:
        """Show a page of levels."""
        for cell, medal in enumerate(medals):
            set_tile(self._grid, cell, _NEXT if cell == next_level else medal)

    def box(self, cell: int) -> tuple[int, int, int, int]:
        """The x, y, width and height of a level."""
        grid, width, height = self._grid, self._width, self._height
        return (
            grid.x + cell % grid.width * width + 1,
            grid.y + cell // grid.width * height + 1,
            width - 2,
            height - 2,
        )
