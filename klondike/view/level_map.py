"""The journey's map."""

from __future__ import annotations

import bitmaptools
import displayio
from micropython import const

from klondike.view import BAR, FAINT, PANEL, new_grid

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
        self._across, self._x = across, (layout.width - across * width) // 2
        self._y, palette = panel.tops[0], panel.palette([BAR, PANEL, FAINT], "medals")
        glyphs = [font.render(sign) for sign in _SIGNS.split()]
        # A row of levels is two grids, an upper and a lower, which keeps each sheet small.
        bands = (0, height // 2), (height // 2, height)
        sheets = [self._sheet(glyphs, font.ascent, top, end) for top, end in bands]
        self._grids = []
        for row in range(down):
            for sheet, (top, _) in zip(sheets, bands):
                grid = new_grid(sheet, palette, width, across)
                grid.x, grid.y = self._x, self._y + row * height + top
                self._grids.append(grid)
                panel.pictures.append(grid)
        self._shown = bytearray(across * down)

    def show(self, medals: bytes, next_level: int) -> None:
        """Show a page of levels."""
        for cell, medal in enumerate(medals):
            tile = _NEXT if cell == next_level else medal
            if self._shown[cell] != tile:  # displayio would redraw it even if nothing changed
                self._shown[cell], row = tile, cell // self._across
                for grid in self._grids[2 * row : 2 * row + 2]:
                    grid[cell % self._across] = tile

    def box(self, cell: int) -> tuple[int, int, int, int]:
        """The x, y, width and height of a level."""
        across, width, height = self._across, self._width, self._height
        return (
            self._x + cell % across * width + 1,
            self._y + cell // across * height + 1,
            width - 2,
            height - 2,
        )

    def _sheet(
        self, glyphs: list[displayio.Bitmap], ascent: int, top: int, end: int
    ) -> displayio.Bitmap:
        """A plaque for each sign, from its row `top` up to `end`."""
        width, height = self._width, self._height
        sheet = displayio.Bitmap(width * len(glyphs), end - top, _FIRST_SIGN + len(glyphs))
        sheet.fill(_BEHIND)

        def fill(left: int, upper: int, right: int, lower: int, colour: int) -> None:
            upper, lower = max(upper, top) - top, min(lower, end) - top
            bitmaptools.fill_region(sheet, left, upper, right, lower, colour)

        y = (height - ascent) // 2
        first, last = max(0, top - y), min(ascent, end - y)  # of a glyph's rows
        for tile, glyph in enumerate(glyphs):
            left, right = tile * width + 1, tile * width + width - 1
            fill(left + 1, 1, right - 1, height - 1, _PLAQUE)
            fill(left, 2, right, height - 2, _PLAQUE)
            # A patch of the sign's colour, and then the plaque's wherever the glyph is blank.
            x = tile * width + (width - glyph.width + 1) // 2
            fill(x, y, x + glyph.width, y + ascent, _FIRST_SIGN + tile)
            bitmaptools.blit(
                sheet, glyph, x, y + first - top, y1=first, y2=last, skip_source_index=1
            )
        return sheet
