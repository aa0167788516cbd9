"""The one widget that shows every menu page: a drawer over the columns."""

from __future__ import annotations

import displayio
import vectorio
from adafruit_displayio_layout.layouts.grid_layout import GridLayout
from micropython import const

from klondike.engine.cards import card_of
from klondike.engine.moves import FOUNDATION, STOCK, WASTE
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.view.colours import BAR, RULE, Colours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.play.menu import Menu
    from klondike.view.layouts import Layout
    from klondike.view.marks import Frame
    from klondike.view.text import Font

ROWS = const(8)
_GRID_COLUMNS = const(9)


class Panel:
    """Every page has the same size, so turning one redraws only its words."""

    def __init__(self, layout: type[Layout], font: Font, colours: Colours) -> None:
        self._layout, self._font, self._colours = layout, font, colours
        self._left = layout.panel_x + layout.margin
        self._top = layout.panel_y + layout.title_height
        self._width = layout.width - 2 * self._left
        self._shown: dict[tuple[int, int], tuple[str, displayio.TileGrid]] = {}
        self._stale: list[displayio.TileGrid] = []
        self._lines: list[str] = []
        self._preview: Position | None = None
        self.group = displayio.Group()
        x, y, width = layout.panel_x, layout.panel_y, layout.width - 2 * layout.panel_x
        height = layout.help_y - y
        self._add_rectangle(x, y, width, height, BAR)
        self._add_rectangle(x, y, width, 1, RULE)
        self._add_rectangle(x, y + height - 1, width, 1, RULE)
        if x:
            self._add_rectangle(x, y, 1, height, RULE)
            self._add_rectangle(x + width - 1, y, 1, height, RULE)
        self._words = displayio.Group(x=self._left, y=self._top)
        self.group.append(self._words)

    def show(self, menu: Menu, cursor: Frame) -> None:
        """Bring the words and the cursor up to date."""
        layout = self._layout
        if menu.lines is not self._lines:
            self._lines = menu.lines
            self._set_words(menu)
        if menu.row < 0:
            cursor.hide()
            return
        overhang = layout.margin // 2
        x, width = self._left - overhang, self._width + 2 * overhang
        if menu.cell >= 0:
            width = self._width // _GRID_COLUMNS
            x = self._left + menu.cell * self._width // _GRID_COLUMNS
        thickness = 1 if layout.font == "small" else 2
        y = self._top + menu.row * layout.row_height
        cursor.show(x, y, width, layout.row_height - thickness, thickness)

    def tidy(self) -> None:
        """Drop replaced words. Before their refresh, that would redraw a box round them all."""
        while self._stale:
            self._words.remove(self._stale.pop())

    def preview(self) -> Position:
        """A top row with a back, a fan, pips and courts, to try the looks on."""
        if not self._preview:
            self._preview = Position(Rules())
            for suit, rank in enumerate((13, 12, 7, 11)):
                self._preview.push(FOUNDATION + suit, card_of(suit, rank))
            for suit, rank in ((2, 10), (3, 4), (1, 1)):
                self._preview.push(WASTE, card_of(suit, rank))
            for rank in range(2, 7):
                self._preview.push(STOCK, rank)
        return self._preview

    def _set_words(self, menu: Menu) -> None:
        layout, colours = self._layout, self._colours
        height = ROWS * layout.row_height
        places = GridLayout(0, 0, self._width, height, (_GRID_COLUMNS, ROWS))
        earlier, self._shown, added = self._shown, {}, []
        for row, line in enumerate([menu.title] + menu.lines):
            cells = line.split("\t")
            span = _GRID_COLUMNS // len(cells)
            for cell, text in enumerate(cells):
                column = _GRID_COLUMNS - span if 0 < cell == len(cells) - 1 else cell * span
                if not row:
                    palette, anchor = colours.accent, 0.5
                elif span == 1:
                    palette, anchor = colours.accent, 0.5
                else:
                    palette, anchor = (colours.accent, 1.0) if cell else (colours.text, 0.0)
                key = (row, column * _GRID_COLUMNS + span)
                if key in earlier and earlier[key][0] == text:
                    self._shown[key] = earlier.pop(key)
                elif text:
                    grid = displayio.TileGrid(self._font.render(text), pixel_shader=palette)
                    places.add_content(
                        grid, (column, max(0, row - 1)), (span, 1), (anchor, 0), layout_cells=False
                    )
                    self._shown[key] = (text, grid)
                    added.append((grid, anchor, row))
        places.layout_cells()
        drop = (layout.row_height - self._font.height) // 2
        for grid, anchor, row in added:
            places.remove(grid)
            grid.x -= int(anchor * (grid.tile_width - 1))  # the layout took it for one pixel wide
            grid.y += drop + 1 if row else (layout.title_height - self._font.ascent) // 2 - layout.title_height
            self._words.append(grid)
        for _, grid in earlier.values():
            grid.hidden = True
            self._stale.append(grid)

    def _add_rectangle(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.group.append(
            vectorio.Rectangle(
                pixel_shader=self._colours.flat,
                x=x,
                y=y,
                width=width,
                height=height,
                color_index=colour,
            )
        )
