"""The seven columns on the screen. They are put away while a menu takes their place."""

from __future__ import annotations

import displayio
from micropython import const

from klondike.engine.cards import BACK, OUTLINE
from klondike.engine.moves import COLUMNS
from klondike.view import set_hidden, set_tile
from klondike.view.table import Shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.position import Position
    from klondike.view.table import Table

_MOST_HIDDEN = const(6)
_EDGES = const(0)  # layers of a column's group; its heads follow, and its count is the last
_BODY = const(1)
_FIRST_HEAD = const(2)


class Columns:
    """`tall` has a bit for each column that needs the bars' room."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._shown = Shown(0, COLUMNS)
        self.tall = 0
        self.group = displayio.Group()
        for _ in range(COLUMNS):
            layers = displayio.Group()
            layers.append(table.deck.new_edges(_MOST_HIDDEN - 1))
            layers.append(table.deck.new_body())
            layers.append(table.new_count(1))
            self.group.append(layers)
        self._untidy = False

    def show(self, position: Position, frozen: int) -> None:
        """Bring every column up to date, but for the `frozen` pile."""
        for column in range(COLUMNS):
            if column != frozen and self._shown.changed(position, column, position.hidden[column]):
                self._draw(position, column)

    def tidy(self) -> None:
        """Drop the heads that were hidden. Before their refresh, that would redraw more."""
        if self._untidy:
            for layers in self.group:
                while len(layers) > _FIRST_HEAD + 1 and layers[len(layers) - 2].hidden:
                    layers.pop(len(layers) - 2)
            self._untidy = False

    def _draw(self, position: Position, column: int) -> None:
        table, layers, cards = self._table, self.group[column], position.piles[column]
        layout, deck = table.layout, table.deck
        size, hidden = position.sizes[column], position.hidden[column]
        self.tall = self.tall & ~(1 << column) | table.measure(position, column) << column
        x, y = layout.left + column * layout.pitch, layout.columns_y + table.under
        edges, count, used = layers[_EDGES], layers[len(layers) - 1], _FIRST_HEAD
        edges.x, edges.y = x, layout.columns_y
        set_hidden(edges, table.under <= layout.count_strip)
        count.x = x + (layout.card_width - count.tile_width) // 2
        count.y = max(layout.columns_y, y - layout.count_strip) + layout.count_y
        set_hidden(count, not hidden)
        if hidden:
            deck.draw(self._head(layers, used), None, BACK, x, y - layout.count_strip)
            set_tile(count, 0, hidden)
            used += 1
        for depth in range(hidden, size - 1):
            deck.draw(self._head(layers, used), None, cards[depth], x, y, table.step < layout.step)
            used += 1
            y += table.step
        deck.draw(self._head(layers, used), layers[_BODY], position.top(column) or OUTLINE, x, y)
        for unused in range(used + 1, len(layers) - 1):
            set_hidden(layers[unused], True)
            self._untidy = True

    def _head(self, layers: displayio.Group, index: int) -> displayio.TileGrid:
        if index == len(layers) - 1:
            layers.insert(index, self._table.deck.new_head())
        return layers[index]
