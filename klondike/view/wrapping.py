"""Breaks a paragraph into lines, with adafruit_display_text."""

from __future__ import annotations

from adafruit_display_text import wrap_text_to_pixels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.view.panel import Face


class _Paragraph(str):
    """The library splits a paragraph anew for each of its words. This one is split once."""

    words: list[str]

    def split(self, separator: str) -> list:  # type: ignore[override]
        return self.words if separator == " " else [self]


def wrap(text: str, width: int, face: Face) -> list[str]:
    """Its lines, each under a width in pixels."""
    paragraph = _Paragraph(text)
    paragraph.words = text.split(" ")
    return wrap_text_to_pixels(paragraph, width, face)
