"""Makes a move in view, for the player or for Show me."""

from __future__ import annotations

from klondike.engine.moves import DRAW, RECYCLE
from klondike.engine.table import FOUNDATION
from klondike.view.marks import glide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from klondike.scenes import Scene


def carry(scene: Scene, move: int, automatic: bool) -> Generator[int, int, str]:
    """Make a move, with its frames but the last if animation is on. Returns its tune."""
    position = scene.session.game.position
    source, target = position.source(move), position.target(move)
    size, is_draw = position.sizes[target], DRAW <= move <= RECYCLE
    flies = move == DRAW or (not is_draw and position.count(move) == 1)
    is_animated = scene.session.settings["animation"]
    if is_animated and automatic:
        scene.screen.show_table()  # the card before it has landed
    scene.session.play(move, automatic)
    if is_animated and flies and position.sizes[target] > size:
        yield from glide(scene.screen, position, source, target)
    elif is_animated and automatic and not flies:
        scene.screen.show_table()
        yield 0
    return "draw" if is_draw else "home" if position.kinds[target] == FOUNDATION else "move"
