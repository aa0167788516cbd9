"""The thirteen piles on the screen."""

from __future__ import annotations

import displayio
from micropython import const

from klondike.engine.cards import BACK, NO_CARD, OUTLINE
from klondike.engine.moves import COLUMNS, FOUNDATION, PILES, RECYCLE, STOCK, WASTE
from klondike.engine.position import PILE_CAPACITY, Position
from klondike.play.controls import TOP_ROWS, place_in
from klondike.view import set_hidden, set_tile
from klondike.view.deck import CAN_RECYCLE, EMPTY_FOUNDATION, SPENT, Deck
from klondike.view.text import new_counter, show_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.view.layouts import Layout

_HEADS = const(55)  # four whole runs and three empty columns
_MOST_HIDDEN = const(6)
_FAN = const(3)
_STALE = const(255)


class Table:
    """Remembers what each pile shows, and redraws a pile only when that differs."""

    def __init__(
        self, layout: type[Layout], deck: Deck, digits: displayio.Bitmap, ink: displayio.Palette
    ) -> None:
        self._layout, self._deck = layout, deck
        self._cards = [bytearray(PILE_CAPACITY) for _ in range(PILES)]
        self._sizes = bytearray(PILES)
        self._states = bytearray(PILES)  # the hidden count of a column, the stock's code
        self.tall_columns = 0  # a bit for each column that needs the bars' room
        self._under = self._step = 0  # of the column last measured
        self._spare_heads = [deck.new_head() for _ in range(_HEADS)]
        self._columns = [displayio.Group() for _ in range(COLUMNS)]
        self._edges = [deck.new_edges(_MOST_HIDDEN - 1) for _ in range(COLUMNS)]
        self._spines = [deck.new_spine() for _ in range(_FAN - 1)]
        self._top_heads = [deck.new_head() for _ in range(COLUMNS, PILES)]
        self._bodies = [deck.new_body() for _ in range(PILES)]
        self._counts = [new_counter(digits, ink, 1, 0, 0) for _ in range(COLUMNS)]
        self._stock_count = new_counter(digits, ink, 2, 0, 0)
        self.group = displayio.Group()
        for layers in (self._edges, self._columns, self._spines, self._top_heads, self._bodies):
            for layer in layers:
                self.group.append(layer)
        for layer in self._counts + [self._stock_count]:
            self.group.append(layer)
        self.arrange(0, 0)

    def arrange(self, left_handed: int, top_card_only: int) -> None:
        """Choose the top row's form; every pile is drawn again at the next `show`."""
        self._top_row = TOP_ROWS[left_handed]
        self._fan = 1 if top_card_only else _FAN
        self._waste_shift = self._layout.pitch if left_handed and top_card_only else 0
        for pile in range(PILES):
            self._sizes[pile] = _STALE

    def show(self, position: Position, first: int, end: int, frozen: int) -> None:
        """Bring piles `first` to `end - 1` up to date, but for the `frozen` one."""
        sizes, shown_sizes, states, shown = position.sizes, self._sizes, self._states, self._cards
        for pile in range(first, end):
            cards = position.piles[pile]
            state = _stock_code(position) if pile == STOCK else position.hidden[pile]
            if pile == frozen or (
                sizes[pile] == shown_sizes[pile] and state == states[pile] and cards == shown[pile]
            ):
                continue
            shown[pile][:] = cards
            shown_sizes[pile], states[pile] = sizes[pile], state
            if pile < COLUMNS:
                self._draw_column(position, pile)
            else:
                self._draw_top_pile(position, pile, state)

    def reclaim(self) -> None:
        """Take hidden heads back. After a refresh, moving them elsewhere redraws nothing."""
        for heads in self._columns:
            while len(heads) and heads[len(heads) - 1].hidden:
                self._spare_heads.append(heads.pop())

    def x_of(self, position: Position, pile: int, depth: int) -> int:
        """The left of the card `depth` from the bottom of a pile."""
        layout = self._layout
        if pile < COLUMNS:
            return layout.left + pile * layout.pitch
        x = layout.left + place_in(self._top_row, pile) * layout.pitch
        if pile != WASTE:
            return x
        fanned = depth - max(0, position.sizes[WASTE] - self._fan)
        return x + self._waste_shift + max(0, min(fanned, self._fan - 1)) * layout.fan

    def y_of(self, position: Position, pile: int, depth: int) -> int:
        """The top of the face-up card `depth` from the bottom of a pile."""
        if pile >= COLUMNS:
            return self._layout.top_y
        self._measure(position, pile)
        faces_before = max(0, depth - position.hidden[pile])
        return self._layout.columns_y + self._under + faces_before * self._step

    def _measure(self, position: Position, column: int) -> bool:
        """Set `_under` and `_step`, in few sizes so a column seldom shifts. True if it is tall."""
        layout, hidden = self._layout, position.hidden[column]
        covered = max(0, position.sizes[column] - hidden - 1)
        room = layout.floor - layout.columns_y
        strip = layout.count_strip if hidden else 0
        self._under, self._step = strip + max(0, hidden - 1) * layout.edge, layout.step
        if self._under + covered * layout.step + layout.card_height <= room:
            return False
        # The face-down cards close up, and the last card may run off all but its head.
        self._under = strip
        room -= strip + layout.step
        if covered * layout.step <= room:
            return False
        tall = covered * layout.tight_step > room and layout.tall_floor > layout.floor
        if tall:
            room += layout.tall_floor - layout.floor
        self._step = min(layout.tight_step, room // covered)
        return tall

    def _draw_column(self, position: Position, column: int) -> None:
        layout, deck, cards = self._layout, self._deck, position.piles[column]
        size, hidden = position.sizes[column], position.hidden[column]
        tall = self._measure(position, column)
        self.tall_columns = self.tall_columns & ~(1 << column) | tall << column
        x, y = layout.left + column * layout.pitch, layout.columns_y + self._under
        edges, count, used = self._edges[column], self._counts[column], 0
        edges.x, edges.y = x, layout.columns_y
        set_hidden(edges, self._under <= layout.count_strip)
        set_hidden(count, not hidden)
        if hidden:
            deck.draw(self._head(column, 0), None, BACK, x, y - layout.count_strip)
            count.x = x + (layout.card_width - count.tile_width) // 2
            count.y = y - count.tile_height - (layout.count_strip > count.tile_height + 1)
            set_tile(count, 0, hidden)
            used = 1
        tight = self._step < layout.step
        for depth in range(hidden, size - 1):
            deck.draw(self._head(column, used), None, cards[depth], x, y, tight)
            used += 1
            y += self._step
        top = position.top(column) or OUTLINE
        deck.draw(self._head(column, used), self._bodies[column], top, x, y)
        heads = self._columns[column]
        for unused in range(used + 1, len(heads)):
            set_hidden(heads[unused], True)

    def _head(self, column: int, index: int) -> displayio.TileGrid:
        heads = self._columns[column]
        if index == len(heads):
            if not self._spare_heads:
                self.reclaim()
            # Columns that are still to be redrawn may hold them all.
            heads.append(self._spare_heads.pop() if self._spare_heads else self._deck.new_head())
        return heads[index]

    def _draw_top_pile(self, position: Position, pile: int, stock_code: int) -> None:
        layout, size = self._layout, position.sizes[pile]
        x, y, code = self.x_of(position, pile, size - 1), layout.top_y, position.top(pile)
        if pile == STOCK:
            code, count = stock_code, self._stock_count
            set_hidden(count, not size)
            show_count(count, f"{size:02}")
            count.x = x + layout.card_width // 2 - count.tile_width
            count.y = y + (layout.card_height - count.tile_height - 1) // 2
        elif pile == WASTE:
            first = max(0, size - self._fan)
            for place in range(_FAN - 1):
                depth = first + place
                card = position.piles[WASTE][depth] if depth < size - 1 else NO_CARD
                left = self.x_of(position, WASTE, depth)
                self._deck.draw_spine(self._spines[place], card, left, y)
            code = code or OUTLINE
        elif not size:
            code = EMPTY_FOUNDATION + pile - FOUNDATION
        self._deck.draw(self._top_heads[pile - COLUMNS], self._bodies[pile], code, x, y)


def _stock_code(position: Position) -> int:
    if position.sizes[STOCK]:
        return BACK
    if not position.sizes[WASTE]:
        return OUTLINE
    return SPENT if position.refusal(RECYCLE) else CAN_RECYCLE
