"""Sets the words of a slow page while the player thinks."""

from __future__ import annotations

from klondike.scenes.menu import Page
from klondike.scenes.pages import Writer
from klondike.view.panel import ROWS, add_word, typeset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from klondike.scenes import Scene
    from klondike.view.panel import Words


def prepare(scene: Scene) -> Iterator[None]:
    """In short steps, give the font the first words of the page that a scene `prepares`."""
    page, font = Page(scene.prepares), scene.screen.font
    words: Words = {}
    yield from Writer(scene, page).fill()
    for text in "|".join([page.title] + [row[0] for row in page.rows[:ROWS]]).split("|"):
        if text:
            add_word(font, text, words)
            yield
    yield from typeset(font, words)
    words.update(font.kept if page.parent else ())
    font.kept = words
