"""The layers that show the cards. A pile is redrawn only when it differs."""

from __future__ import annotations

from micropython import const

from klondike.engine.cards import BACK, NO_CARD, OUTLINE
from klondike.engine.moves import RECYCLE
from klondike.engine.table import COLUMN, FOUNDATION, PLACE, STOCK
from klondike.view import OFF_SCREEN, new_grid
from klondike.view.deck import BACK_PALETTE, CAN_RECYCLE, GHOST, SPENT
from klondike.view.spacing import Spacing
from klondike.view.text import new_counter, show_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import displayio

    from klondike.engine.table import Table
    from klondike.view.deck import Deck

_BURIED_TILES = const(10)  # for five edges and the top of a back
_DIM = const(128)  # beside a code


class Piles(Spacing):
    """places.py makes it."""

    name: str  # the game's
    deck: Deck
    digits: displayio.Bitmap
    ink: displayio.Palette
    layers: list[Any]  # a group, or just a body and a head
    states: list[int]  # its size, its top card's code and its face-down cards, a byte for each
    cards: list[bytes]  # where more than the top one shows

    def show(self, position: Table, frozen: int = -1) -> bool:
        """Bring every pile but one up to date. True if a column needs the bars' room."""
        kinds, sizes = position.kinds, position.sizes
        hidden, piles = position.hidden, position.piles
        layout, states = self.layout, self.states
        for pile in range(len(kinds)):
            kind, size = kinds[pile], sizes[pile]
            if not size:
                code = NO_CARD if kind == PLACE else _vacancy(position, pile, kind)
            elif hidden[pile] if kind == PLACE else kind == STOCK and not position.OPEN_STOCK:
                code = BACK
            else:
                code = piles[pile][size - 1]
                if kind == PLACE and not position.is_free(pile):
                    code |= _DIM
            state = size << 16 | code << 8 | hidden[pile]
            if state == states[pile] and (size < 2 or piles[pile].startswith(self.cards[pile])):
                continue
            if pile != frozen:
                (self._draw_column if kind == COLUMN else self._draw_stack)(position, pile, code)
                states[pile] = state
        self.floor = layout.floor
        for tops in self.tops if layout.floor < layout.tall_floor else ():
            if tops[-1] + layout.step > layout.floor:
                self.floor = layout.tall_floor
        return self.floor > layout.floor

    def _draw_stack(self, position: Table, pile: int, code: int) -> None:
        """Its layers: the spines of a fan, a body and a head, and a stock's count."""
        layout, deck, layers = self.layout, self.deck, self.layers[pile]
        cards, size, y, spines = position.piles[pile], position.sizes[pile], self.tops[pile][0], 0
        x = self.x_of(position, pile, size - 1)
        if pile == position.stock:
            middle = (layout.card_height - self.digits.height - 1) // 2
            drop = layout.card_height + layout.frame + 1 if position.OPEN_STOCK else middle
            self._show_count(layers, size, x, y + drop)
        elif not isinstance(layers, tuple):
            depths = self.spines(position, pile)
            while len(layers) < len(depths) + 2:
                layers.insert(0, deck.new_spine())
            spines = len(layers) - 2
            for place in range(spines):
                depth = depths[place] if place < len(depths) else -1
                card = cards[depth] if depth >= 0 else NO_CARD
                deck.draw(layers[place], None, card, self.x_of(position, pile, depth), y)
            if spines:
                self.cards[pile] = bytes(cards[:size])
        deck.draw(layers[spines + 1], layers[spines], code & ~_DIM, x, y, False, code > _DIM)

    def _draw_column(self, position: Table, pile: int, code: int) -> None:
        """Its layers: a body, the face-down cards and their count, and a head for each face."""
        layout, deck, layers, x = self.layout, self.deck, self.layers[pile], self.xs[pile]
        cards, hidden = position.piles[pile], position.hidden[pile]
        tops, old_tops, old_cards = self.spread(position, pile), self.tops[pile], self.cards[pile]
        was_hidden = max(0, self.states[pile]) & 0xFF
        same = len(old_tops) - 1
        if hidden != was_hidden or tops[0] != old_tops[0]:
            self._draw_buried(layers, hidden, was_hidden, x, tops[0] - layout.count_strip)
            same = 0
        used = 3 if hidden else 1
        for at in range(len(tops) - 1):
            gap, card = tops[at + 1] - tops[at], cards[hidden + at]
            if at >= same or old_tops[at + 1] != tops[at + 1] or old_cards[hidden + at] != card:
                same = 0
                if gap:
                    deck.draw(self._head(layers, used), None, card, x, tops[at], gap < layout.step)
            used += gap > 0
        tight = tops[-1] + layout.step > layout.tall_floor
        deck.draw(self._head(layers, used), layers[0], code, x, tops[-1], tight)
        while len(layers) > used + 1:
            layers.pop()
        self.tops[pile], self.cards[pile] = tops, bytes(cards[: position.sizes[pile]])

    def _draw_buried(self, layers: displayio.Group, count: int, old: int, x: int, y: int) -> None:
        """Edges down to y, and there a back. The rest of that grid lies under the first face."""
        layout, sheet = self.layout, self.deck.buried
        if not count:
            for _ in range(2 if old else 0):
                layers.pop(1)
            return
        if not old:
            palette = self.deck.palettes[BACK_PALETTE]
            layers.insert(1, new_grid(sheet, palette, sheet.width, 1, _BURIED_TILES, layout.edge))
            layers.insert(2, new_counter(self.digits, self.ink, 1))
        grid = layers[1]
        grid.x, grid.y = x, min(y, layout.columns_y)
        edges, last = (y - grid.y) // layout.edge, sheet.height // layout.edge - 1
        tile = 0
        for cell in range(_BURIED_TILES):
            tile += edges <= cell and tile < last
            if grid[cell] != tile:
                grid[cell] = tile
        self._show_count(layers, count, x, y + layout.count_y)

    def _head(self, layers: displayio.Group, index: int) -> displayio.TileGrid:
        if index == len(layers):
            layers.append(self.deck.new_head())
        return layers[index]

    def _show_count(self, layers: displayio.Group, count: int, x: int, y: int) -> None:
        """A count is a pile's third layer."""
        text = str(count)
        if layers[2].width != len(text):
            layers[2] = new_counter(self.digits, self.ink, len(text))
        grid = layers[2]
        show_count(grid, text)
        spare = self.layout.card_width - grid.tile_width * len(text)
        grid.x, grid.y = x + spare // 2 if count else OFF_SCREEN, y


def _vacancy(position: Table, pile: int, kind: int) -> int:
    """The code of an empty pile that has an outline."""
    if kind == STOCK and position.stock_move() == RECYCLE and position.sizes[position.waste]:
        return SPENT if position.fault(RECYCLE) else CAN_RECYCLE
    ghost = kind == FOUNDATION and position.ghost(pile)
    return GHOST + ghost if ghost else OUTLINE
