"""For cards that have no room in their pile: a folded column, and a tray over the table."""

from __future__ import annotations

from klondike.engine.cards import KING
from klondike.view import CURSOR, PANEL, rectangle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Sequence

    from klondike.engine.table import Table
    from klondike.view import Layout
    from klondike.view.screen import Screen


def squeeze(layout: Layout, xs: list[int], position: Table, pile: int, y: int, room: int) -> bytes:
    """The tops of a column's faces, if even closed up they need more `room` than there is below y.

    It rises, but leaves in view the top row's ranks and the stock's count. Then it folds.
    """
    cards = position.piles[pile][position.hidden[pile] : position.sizes[pile]]
    gaps = bytearray([layout.tight_step - 1] * (len(cards) - 1))
    room += layout.step - layout.tight_step
    on_stock = position.stock >= 0 and xs[pile] == xs[position.stock]
    clear = layout.card_height * 2 // 3 if on_stock else layout.step
    rise = min(sum(gaps) - room, layout.columns_y - layout.top_y - clear)
    _fold(layout, cards, gaps, room + rise)
    tops = [y - max(0, rise)]
    for gap in gaps:
        tops.append(tops[-1] + gap)
    return bytes(tops)


def _fold(layout: Layout, cards: bytearray, gaps: bytearray, room: int) -> None:
    """Shrink the middle of each run of one suit to an edge; if need be, the oldest cards."""
    step = layout.tight_step - 1
    middles = [
        at
        for at in range(1, len(gaps))
        if cards[at - 1] - 1 == cards[at] == cards[at + 1] + 1 and cards[at] % KING > 1
    ]
    for at in middles + list(range(len(gaps))):
        if sum(gaps) <= room and not (at in middles and gaps[at - 1] < step):
            break
        gaps[at] = 0 if at and gaps[at - 1] < step else layout.edge


def show_tray(
    screen: Screen,
    codes: Sequence[int],
    deep: int,
    across: int,
    side: int,
    dim: Container[int] = (),
    is_full: bool = False,
) -> None:
    """Lay codes in strips `deep` long, `across` to a row, at the left (0), middle (1) or right (2).

    `dim` holds the places in `codes` of the cards to shade. If it `is_full`, it reaches the floor.
    """
    layout, deck, sky = screen.layout, screen.deck, screen.sky
    assert deck
    rows, gap = max(1, -(-len(codes) // (deep * across))), layout.pitch - layout.card_width + 1
    top = layout.top_y - 2
    step = min(
        layout.step, ((layout.floor - top - gap) // rows - gap - layout.card_height) // (deep - 1)
    )
    pitch, row_height = layout.card_width + gap, (deep - 1) * step + layout.card_height + gap
    width, height = across * pitch + gap, rows * row_height + gap
    left = (layout.width - width) * side // 2
    # It hangs from the top, clear of the columns' ends. Its rim parts it from the table's cards.
    x, width = (0, layout.width) if side == 1 else (left, width)
    if is_full:
        height = layout.floor - top
    for rim in ((x - 1, top, 1, height), (x + width, top, 1, height)):
        sky.append(rectangle(screen.flat, CURSOR, *rim))
    sky.append(rectangle(screen.flat, CURSOR, x - 1, top + height, width + 2, 1))
    sky.append(rectangle(screen.flat, PANEL, x, top, width, height))
    screen.has_tray = True
    if dim:
        deck.add_dimmed()
    for place, code in enumerate(codes):
        strip, depth = place // deep, place % deep
        head = deck.new_head()
        body = deck.new_body() if depth == deep - 1 or place == len(codes) - 1 else None
        x, y = left + gap + strip % across * pitch, top + gap + strip // across * row_height
        deck.draw(head, body, code, x, y + depth * step, step < layout.step, place in dim)
        sky.append(head)
        if body is not None:
            sky.append(body)


def open_column(screen: Screen, cards: Sequence[int], x: int) -> None:
    """Show every card of a folded column, on the side of the screen that is far from its x."""
    layout = screen.layout
    deep = (layout.floor - layout.top_y - layout.card_height) // layout.tight_step
    show_tray(screen, cards, deep, -(-len(cards) // deep), 0 if x > layout.width // 2 else 2)
