"""What lies on the cards: the cursor, a selection and its destinations, and a card in flight."""

from __future__ import annotations

import displayio
from micropython import const

from klondike.engine.moves import DRAW, RECYCLE
from klondike.engine.table import CELL, FOUNDATION
from klondike.view import MARKER, SELECTION, new_grid, rectangle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from klondike.engine.table import Table
    from klondike.view.screen import Screen

_GLIDE_MS = const(125)
_HEAD_START_MS = const(25)  # the first picture already shows the card under way
_WHOLE = const(256)


def show_cursor(screen: Screen, position: Table, pile: int) -> None:
    """Frame a pile's top card."""
    assert screen.piles
    # The whole fan, since a frame round its top card would hide the rank beside it.
    x, y, width, height = screen.piles.box(
        position, pile, position.FAN if pile == position.waste else 1
    )
    screen.cursor.show(x, y, width, height, screen.layout.frame)


def open_if_folded(screen: Screen, position: Table, pile: int) -> None:
    """Lay out beside a folded column all its face-up cards."""
    assert screen.piles
    if screen.piles.is_folded(pile):
        from klondike.view.tray import open_column

        cards = position.piles[pile][position.hidden[pile] : position.sizes[pile]]
        open_column(screen, cards, screen.piles.xs[pile])


def show_offer(screen: Screen, position: Table, moves: Sequence[int], choice: int) -> None:
    """Bracket the cards of the chosen move, frame their destination, and point at them all.

    The sky keeps what it has, so clear it when the offer is another.
    """
    assert screen.piles
    move, sky = moves[choice], screen.sky
    is_draw = DRAW <= move <= RECYCLE
    box = screen.piles.box(position, position.source(move), 1 if is_draw else position.count(move))
    corners = _corners(max(2, screen.layout.frame), *box)
    if not len(sky):
        for corner in corners:
            sky.append(rectangle(screen.flat, SELECTION, *corner))
        for offered in () if is_draw else moves:
            show_badge(screen, position, aim_of(position, offered), "↓")
    for shape, corner in zip(sky, corners):
        if shape.y != corner[1]:
            shape.location = corner[:2]
    if is_draw:
        screen.cursor.hide()
    else:
        show_cursor(screen, position, aim_of(position, move))


def show_badge(screen: Screen, position: Table, pile: int, icon: str) -> None:
    """Put an icon on a pile's top card, with a rim to part it from the pip.

    It lies below the rank; or above it, if the card is cut off there.
    """
    assert screen.piles
    x, y, width, height = screen.piles.box(position, pile)
    layout, font = screen.layout, screen.font
    picture = displayio.Bitmap(font.width + 2, font.height + 1, 2)
    font.stamp(picture, font.tile_of(ord(icon)), 2, 1)
    badge = new_grid(picture, screen.inks[MARKER], picture.width)
    badge.x = x + (width - font.width + 1) // 2 - 2
    top = y + max(height - font.height, layout.step)
    if top + font.ascent > screen.piles.floor:
        top = y - layout.rank_y - font.height
    badge.y = top - 1
    screen.sky.append(badge)


def aim_of(position: Table, move: int) -> int:
    """The pile that the player points at to make a move."""
    pile = position.destination(move)
    return position.target(move) if position.kinds[pile] in (CELL, FOUNDATION) else pile


def glide(screen: Screen, position: Table, source: int, target: int) -> Generator[int, int, None]:
    """Fly the card that has just moved, while the screen still shows it at its source.

    Each `yield` asks for a picture, and is sent the milliseconds that it took, so that a glide
    lasts as long on any screen. A move that shifts a column would redraw too much, and has none.
    """
    piles, deck = screen.piles, screen.deck
    assert piles and deck
    was_offered = len(screen.sky)
    screen.clear_sky()
    for pile in (source, target):
        old, tops = piles.tops[pile], piles.spread(position, pile)
        kept = min(len(old), len(tops))
        if len(tops) > 1 and old[:kept] != tops[:kept]:
            return
    x, y = piles.x_of(position, source, position.sizes[source]), piles.tops[source][-1]
    across = piles.x_of(position, target, position.sizes[target] - 1) - x
    down = tops[-1] - y
    screen.show_table(position, target)
    if was_offered or source == position.stock:
        screen.cursor.hide()  # now, since the last picture has enough to do
    head, body = deck.new_head(), deck.new_body()
    deck.draw(head, body, position.top(target), x, y)
    screen.sky.append(head)
    screen.sky.append(body)
    elapsed = _HEAD_START_MS
    while elapsed < _GLIDE_MS:
        done = _WHOLE * elapsed // _GLIDE_MS
        done += done * (_WHOLE - done) // (2 * _WHOLE)  # slowing towards the end
        head.x = body.x = x + across * done // _WHOLE
        head.y = y + down * done // _WHOLE
        body.y = head.y + head.tile_height
        elapsed += yield 0
    screen.clear_sky()


def _corners(
    thick: int, x: int, y: int, width: int, height: int
) -> list[tuple[int, int, int, int]]:
    """The eight strokes of four brackets. They differ from the cursor in shape, not just in hue."""
    arm, strokes = width // 4 + thick, []
    for left, arm_x in ((x - thick, x - thick), (x + width, x + width + thick - arm)):
        for top, arm_y in ((y - thick, y - thick), (y + height, y + height + thick - arm)):
            strokes += [(arm_x, top, arm, thick), (left, arm_y, thick, arm)]
    return strokes
