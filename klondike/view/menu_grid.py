"""Lays out the cells of a menu with adafruit_displayio_layout.

Every page shares the result, so the library is needed once and its heap is given back.
"""

from __future__ import annotations

import displayio
from adafruit_displayio_layout.layouts.grid_layout import GridLayout
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.view.layouts import Layout

    # Each row's top; and for a row of so many cells, each cell's anchor.
    MenuGrid = tuple[list[int], dict[int, list[int]]]

_ROWS = const(8)
_DIGITS = const(9)  # the one kind of row whose cells are centred
_LEFT, _CENTRE, _RIGHT = 0.0, 0.5, 1.0


def lay_out(layout: type[Layout]) -> MenuGrid:
    """A row's first cell is anchored at its left, and the others at their right."""
    width, height = layout.width - 2 * layout.margin, _ROWS * layout.row_height
    grid = GridLayout(0, 0, width, height, (_DIGITS, _ROWS))
    probe = displayio.TileGrid(displayio.Bitmap(1, 1, 1), pixel_shader=displayio.Palette(1))

    def place(slot: int, row: int, span: int, anchor: float) -> displayio.TileGrid:
        grid.add_content(probe, (slot, row), (span, 1), (anchor, 0))
        grid.pop_content((slot, row))
        return probe

    top = layout.shelf_end + layout.title_height
    tops = [top + place(0, row, _DIGITS, _LEFT).y for row in range(_ROWS)]
    anchors = {_DIGITS: [layout.margin + place(slot, 0, 1, _CENTRE).x for slot in range(_DIGITS)]}
    for cells in (1, 2, 3):
        span = _DIGITS // cells
        slots = [_DIGITS - span * (cells - cell) for cell in range(1, cells)]
        others = [layout.margin + place(slot, 0, span, _RIGHT).x + 1 for slot in slots]
        anchors[cells] = [layout.margin + place(0, 0, span, _LEFT).x] + others
    return tops, anchors
