"""A card on its way from one pile to another.

Animations are generators. Each `yield` asks for a picture, and is sent the milliseconds that
it took, so that an animation lasts as long on any screen. It yields True if only a flying card
has changed, which is quicker to draw.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from klondike.engine.position import Position
    from klondike.view.screen import Screen

    Animation = Generator[bool, int, None]

_GLIDE_MS = const(125)
_HEAD_START_MS = const(25)  # the first picture already shows the card under way
_WHOLE = const(256)


def glide(screen: Screen, position: Position, source: int, target: int) -> Animation:
    """Fly the card that has just moved; `target` waits for it."""
    table, (head, body) = screen.table, screen.new_flyer()
    left_behind, landed = position.sizes[source], position.sizes[target] - 1
    card = position.piles[target][landed]
    from_x, from_y = (
        table.x_of(position, source, left_behind),
        table.y_of(position, source, left_behind),
    )
    across = table.x_of(position, target, landed) - from_x
    down = table.y_of(position, target, landed) - from_y
    screen.frozen = target
    elapsed = _HEAD_START_MS
    while elapsed < _GLIDE_MS:
        done = _WHOLE * elapsed // _GLIDE_MS
        done += done * (_WHOLE - done) // (2 * _WHOLE)  # slowing towards the end
        screen.deck.draw(
            head, body, card, from_x + across * done // _WHOLE, from_y + down * done // _WHOLE
        )
        elapsed += yield elapsed > _HEAD_START_MS
    screen.end_animation()
