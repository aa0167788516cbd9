"""The animations that open and close a game; see glide.py for their form."""

from __future__ import annotations

from micropython import const

from klondike.engine.moves import COLUMNS, FOUNDATION, STOCK
from klondike.engine.position import Position
from klondike.view.glide import glide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.view.glide import Animation
    from klondike.view.screen import Screen

_BOUNCING_MS = const(3600)
_IN_THE_AIR = const(2)
_LAUNCH_GAP_MS = const(450)
_LONGEST_FRAME_MS = const(60)
_SCALE = const(1024)  # places are in 1/1024 pixel, and speeds in those a millisecond


def deal(screen: Screen, position: Position) -> Animation:
    """Clear the table, then fly each column out from the stock."""
    staged = Position(position.rules)
    staged.copy_from(position)
    for column in range(COLUMNS):
        staged.sizes[column] = staged.hidden[column] = 0
    screen.staged = staged
    yield False
    for column in range(COLUMNS):
        staged.sizes[column], staged.hidden[column] = (
            position.sizes[column],
            position.hidden[column],
        )
        yield from glide(screen, staged, STOCK, column)
        screen.staged = staged
    screen.end_animation()


def bounce(screen: Screen, position: Position) -> Animation:
    """Throw the top cards off the foundations, to bounce away across the felt."""
    layout = screen.layout
    staged = screen.staged = Position(position.rules)
    staged.copy_from(position)
    flyers = [screen.new_flyer() for _ in range(_IN_THE_AIR)]
    flights: list[list[int]] = [[] for _ in flyers]
    floor = (layout.floor - layout.card_height) * _SCALE
    elapsed = thrown = next_throw_ms = frame_ms = 0
    while elapsed < _BOUNCING_MS:
        for flight, (head, body) in zip(flights, flyers):
            if not flight and elapsed >= next_throw_ms:
                flight.extend(_throw(screen, staged, thrown))
                thrown, next_throw_ms = thrown + 1, elapsed + _LAUNCH_GAP_MS
            if not flight:
                continue
            card, x, y, across, down = flight
            down += layout.height * frame_ms // 120
            x, y = x + across * frame_ms, y + down * frame_ms
            if y > floor:
                y, down = floor, -down * 3 // 4
            on_screen = -layout.card_width < x // _SCALE < layout.width
            flight[:] = [card, x, y, across, down] if on_screen else []
            screen.deck.draw(head, body, card if on_screen else 0, x // _SCALE, y // _SCALE)
        frame_ms = min(_LONGEST_FRAME_MS, (yield False))
        elapsed += frame_ms
    screen.end_animation()


def _throw(screen: Screen, staged: Position, thrown: int) -> tuple[int, ...]:
    pile, layout = FOUNDATION + thrown % 4, screen.layout
    card, x = staged.top(pile), screen.table.x_of(staged, pile, 0)
    staged.sizes[pile] -= 1
    across = layout.width * (5 + thrown * 2 % 3) // 11
    if x + layout.card_width // 2 >= layout.width // 2:
        across = -across
    return card, x * _SCALE, layout.top_y * _SCALE, across, -layout.height // 2
