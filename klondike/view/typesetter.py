"""Sets a line of text with adafruit_display_text."""

from __future__ import annotations

from adafruit_display_text.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from klondike.view.text import Font


class Typesetter:
    """One Label sets every line. It keeps a grid for each letter, too heavy to leave on screen."""

    def __init__(self, font: Font) -> None:
        self._label = Label(font, base_alignment=True)

    def letters(self, text: str) -> Iterator[tuple[int, int]]:
        """Each letter's tile and x."""
        self._label.text = text
        for letter in self._label[0]:
            yield letter[0], letter.x
        self._label.text = ""
