"""Draws any card at any place. Knows nothing of Klondike, so another card game could use it.

A card is two grids: a head of two tiles (rank and suit), and a body. A covered card has no
body, so it costs nothing to draw. The suit's colour comes from the palette.
"""

from __future__ import annotations

import displayio
from micropython import const

from klondike.engine.cards import BACK
from klondike.view import new_grid

# More codes to draw, after those of engine/cards.py.
CAN_RECYCLE = const(55)
SPENT = const(56)
GHOST = const(56)  # plus a card: that card, faint, in an empty place

# Palettes 0 to 3 are the suits'.
BACK_PALETTE = const(4)
SLOT_PALETTE = const(5)
CLEAR = const(3)
_QUARTER_OF_EACH = const(0x3F3F3F)  # of red, green and blue, after a shift by two

# Tiles of the first head sheet.
SPINE_SUITS = const(17)
SPINE_FOOT = const(21)


class Deck:
    """The tile sheets and palettes that all cards share. sheets.py makes it."""

    heads: list[displayio.Bitmap]  # the second has the tight letters, and the heads with none
    bodies: list[displayio.Bitmap]
    buried: displayio.Bitmap  # a face-down card's edge, and then the top of a back
    recipes: bytes  # for each code: two tiles of a head, a body's sheet and tile, and a palette
    tile_width: int  # half a card's
    palettes: list[displayio.Palette]
    dimmed: list[displayio.Palette]

    def add_dimmed(self) -> None:
        """Shade the suits' palettes for `dim` faces. Call it again when their colours change."""
        for suit in range(BACK_PALETTE):
            bright = self.palettes[suit]
            if suit == len(self.dimmed):
                self.dimmed.append(displayio.Palette(len(bright)))
                self.dimmed[suit].make_transparent(CLEAR)
            for index in range(len(bright)):
                self.dimmed[suit][index] = bright[index] - (bright[index] >> 2 & _QUARTER_OF_EACH)

    def new_head(self) -> displayio.TileGrid:
        """A grid for the top of a card, off the screen."""
        return new_grid(self.heads[0], self.palettes[0], self.tile_width, 2)

    def new_body(self) -> displayio.TileGrid:
        """A grid for the rest of a card."""
        return new_grid(self.bodies[0], self.palettes[0], 2 * self.tile_width)

    def new_spine(self) -> displayio.TileGrid:
        """A grid for the left half of a card in a fan."""
        return new_grid(self.heads[0], self.palettes[0], self.tile_width, 1, 3)

    def draw(
        self,
        head: displayio.TileGrid,
        body: displayio.TileGrid | None,
        code: int,
        x: int,
        y: int,
        tight: bool = False,
        dim: bool = False,
    ) -> None:
        """Show a code with its corner at x, y. `tight` letters and `dim` change only a face.

        The head may be a spine.
        """
        at = 5 * (code - GHOST if code > GHOST else code)
        rank, suit, sheet, picture, colours = self.recipes[at : at + 5]
        palette = (self.dimmed if dim and code < BACK else self.palettes)[colours]
        if code > GHOST:  # even a court has a pip, which is its ace's body
            at -= 5 * rank
            sheet, picture = self.recipes[at + 2 : at + 4]
            palette = self.palettes[SLOT_PALETTE]
        tiles = (rank, suit) if head.height == 1 else (rank, SPINE_SUITS + colours, SPINE_FOOT)
        _put(head, code, self.heads[tight if code < BACK else code <= SPENT], palette, x, y, tiles)
        if body is not None:
            _put(body, code, self.bodies[sheet], palette, x, y + head.tile_height, (picture,))


def _put(
    grid: displayio.TileGrid,
    code: int,
    sheet: displayio.Bitmap,
    palette: displayio.Palette,
    x: int,
    y: int,
    tiles: tuple[int, ...],
) -> None:
    """Set only what differs. displayio would redraw the grid even if nothing changed."""
    if grid.hidden != (not code):
        grid.hidden = not code
    if code:
        grid.x, grid.y = x, y
        if grid.bitmap is not sheet:
            grid.bitmap = sheet
        if grid.pixel_shader is not palette:
            grid.pixel_shader = palette
        for cell in range(len(tiles)):
            if grid[cell] != tiles[cell]:
                grid[cell] = tiles[cell]
