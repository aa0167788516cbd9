"""Draws any card at any place. Knows nothing of Klondike, so another card game could use it.

A card is two grids: a head of two tiles (rank and suit), and a body. A covered card has no
body, so it costs nothing to draw. The suit's colour comes from the palette.
"""

from __future__ import annotations

import displayio
from micropython import const

from klondike.view import OFF_SCREEN, set_hidden, set_tile

# More codes to draw, after those of engine/cards.py.
CAN_RECYCLE = const(55)
SPENT = const(56)
EMPTY_FOUNDATION = const(57)  # to 60, by suit

# Palettes 0 to 3 are the suits'.
BACK_PALETTE = const(4)
SLOT_PALETTE = const(5)
COLOURS = const(9)
_CLEAR = const(3)

# Tiles of the head sheet.
TIGHT_TILES = const(17)  # from a rank or suit to its smaller twin
SPINE_SUITS = const(34)
SPINE_FOOT = const(38)

BODIES_A_SHEET = const(4)


class Deck:
    """The tile sheets and palettes that all cards share."""

    def __init__(
        self,
        heads: displayio.Bitmap,
        bodies: list[displayio.Bitmap],
        edge: displayio.Bitmap,
        recipes: bytes,
    ) -> None:
        self._heads, self._bodies, self._edge, self._recipes = heads, bodies, edge, recipes
        self._width, self._head_height = edge.width, heads.height
        self.palettes = [displayio.Palette(COLOURS) for _ in range(SLOT_PALETTE + 1)]
        for palette in self.palettes:
            palette.make_transparent(_CLEAR)

    def new_head(self) -> displayio.TileGrid:
        """A hidden grid for the top of a card."""
        return self._grid(self._heads, self._width // 2, 2, 1)

    def new_body(self) -> displayio.TileGrid:
        """A hidden grid for the rest of a card."""
        return self._grid(self._bodies[0], self._width, 1, 1)

    def new_spine(self) -> displayio.TileGrid:
        """A hidden grid for the left half of a card in a fan."""
        return self._grid(self._heads, self._width // 2, 1, 3)

    def new_edges(self, count: int) -> displayio.TileGrid:
        """A grid of the top edges of face-down cards, off the screen."""
        edges = self._grid(self._edge, self._width, 1, count, BACK_PALETTE)
        edges.hidden = False
        return edges

    def draw(
        self,
        head: displayio.TileGrid,
        body: displayio.TileGrid | None,
        code: int,
        x: int,
        y: int,
        tight: bool = False,
    ) -> None:
        """Show a code with its corner at x, y. Only a face can be `tight`: small-lettered."""
        if self._place(head, code, x, y):
            shift = TIGHT_TILES if tight else 0
            set_tile(head, 0, self._recipes[4 * code] + shift)
            set_tile(head, 1, self._recipes[4 * code + 1] + shift)
        if body is not None and self._place(body, code, x, y + self._head_height):
            picture = self._recipes[4 * code + 2]
            sheet = self._bodies[picture // BODIES_A_SHEET]
            if body.bitmap is not sheet:
                body.bitmap = sheet
            set_tile(body, 0, picture % BODIES_A_SHEET)

    def draw_spine(self, spine: displayio.TileGrid, card: int, x: int, y: int) -> None:
        """Show the left half of a face, with its suit under its rank."""
        if self._place(spine, card, x, y):
            set_tile(spine, 0, self._recipes[4 * card])
            set_tile(spine, 1, SPINE_SUITS + self._recipes[4 * card + 3])
            set_tile(spine, 2, SPINE_FOOT)

    def _place(self, grid: displayio.TileGrid, code: int, x: int, y: int) -> int:
        set_hidden(grid, not code)
        if code:
            grid.x = x
            grid.y = y
            palette = self.palettes[self._recipes[4 * code + 3]]
            if grid.pixel_shader is not palette:
                grid.pixel_shader = palette
        return code

    def _grid(
        self, sheet: displayio.Bitmap, tile_width: int, across: int, down: int, palette: int = 0
    ) -> displayio.TileGrid:
        grid = displayio.TileGrid(
            sheet,
            pixel_shader=self.palettes[palette],
            width=across,
            height=down,
            tile_width=tile_width,
            tile_height=sheet.height,
            x=OFF_SCREEN,
        )
        grid.hidden = True
        return grid
