"""Where each card of a table lies."""

from __future__ import annotations

from klondike.engine.cards import DECK_SIZE, KING
from klondike.engine.table import COLUMN, FIELDS, FOUNDATION, STOCK, WASTE, X

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from klondike.engine.table import Table
    from klondike.view import Layout


def arranged(position: Table, left_handed: int) -> bytearray:
    """Each pile's x, in half places. For the left hand, each kind changes sides as a block."""
    xs = bytearray([position.PILES[at + X] for at in range(0, len(position.PILES), FIELDS)])
    for kind in range(STOCK + 1 if left_handed else 0):
        piles = [pile for pile in range(len(xs)) if position.kinds[pile] == kind]
        block = [xs[pile] for pile in piles]
        width = 4 if kind == WASTE and position.FAN > 1 else 2  # a fan takes two places
        for pile in piles:
            xs[pile] += 2 * position.ACROSS - width - min(block) - max(block)
    return xs


class Spacing:
    """places.py sets it up. Each list has an entry for each pile, as it is on the screen."""

    layout: Layout
    floor: int
    fanned: int  # cards of the waste that show
    xs: list[int]
    tops: list[Sequence[int]]  # see `spread`

    def is_folded(self, pile: int) -> bool:
        """Whether some of a column's face-up cards cannot be read."""
        tops = self.tops[pile]
        return tops[-1] - tops[0] < (len(tops) - 1) * (self.layout.tight_step - 1)

    def box(self, position: Table, pile: int, count: int = 1) -> tuple[int, int, int, int]:
        """The x, y, width and height of the top cards of a pile."""
        layout, tops, size = self.layout, self.tops[pile], position.sizes[pile]
        # A frame round a card that is cut off stays clear of the bar's digits.
        top, bottom = (
            tops[-min(count, len(tops))],
            min(tops[-1] + layout.card_height, self.floor - 1),
        )
        if position.kinds[pile] == COLUMN and size > count:
            top += layout.rank_y  # on the card's own margin, clear of the rank above
        left, right = self.x_of(position, pile, size - count), self.x_of(position, pile, size - 1)
        return left, top, right - left + layout.card_width, bottom - top

    def x_of(self, position: Table, pile: int, depth: int) -> int:
        """The left of the card `depth` from the bottom of a pile."""
        x, size = self.xs[pile], position.sizes[pile]
        if pile == position.waste:
            place = max(0, min(depth - max(0, size - self.fanned), self.fanned - 1))
        elif size > KING and position.kinds[pile] == FOUNDATION and self.spines(position, pile):
            place = depth // KING - ((size - 1) // KING if x > self.layout.width // 2 else 0)
        else:
            return x
        return x + place * self.layout.fan

    def spines(self, position: Table, pile: int) -> range:
        """The depths that show in a fan: the waste's last cards, or each finished run's king."""
        size = position.sizes[pile]
        if pile == position.waste:
            return range(max(0, size - self.fanned), size - 1)
        return range(KING - 1, size - 1 if len(position.piles[pile]) > DECK_SIZE else 0, KING)

    def spread(self, position: Table, pile: int) -> Sequence[int]:
        """The top of each face-up card of a column, or of a pile's one place.

        A column has few ways to be spaced, so that it seldom shifts. As it grows, its face-down
        cards close up, its faces do, it takes the bars' room, it rises over the top row, and it
        folds.
        """
        if position.kinds[pile] != COLUMN:
            return self.tops[pile]
        layout, hidden = self.layout, position.hidden[pile]
        covered = max(0, position.sizes[pile] - hidden - 1)
        y, step = layout.columns_y + (layout.count_strip if hidden else 0), layout.step
        edges = max(0, hidden - 1) * layout.edge
        if y + edges + covered * step + layout.card_height <= layout.floor:
            y += edges
        elif y + covered * step + step > layout.floor:
            room = layout.floor - step - y
            if covered * layout.tight_step > room:
                room += layout.tall_floor - layout.floor
            step = min(layout.tight_step, room // covered)
            if step < layout.tight_step - 1:
                from klondike.view.tray import squeeze

                return squeeze(layout, self.xs, position, pile, y, room)
        return bytes(range(y, y + covered * step + 1, step))
