"""Sets a line of text with adafruit_display_text, as one 1-bit picture.

A Label keeps a grid for each letter, which is too heavy to leave on the screen, and
`bitmap_label` takes 7 KB more heap. So one Label sets every line, and is flattened.
"""

from __future__ import annotations

import bitmaptools
import displayio
from adafruit_display_text.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.view.text import Font

_label: Label | None = None  # kept here, so that releasing this module frees the library


def typeset(font: Font, text: str, least_width: int, indent: int) -> displayio.Bitmap:
    """The picture is as wide as the indent and the text, or `least_width`."""
    global _label
    if _label is None or _label.font is not font:
        _label = Label(font, base_alignment=True)
    _label.text = text
    width = indent + _label.width - font.width + font.shift_x if text else 0
    picture = displayio.Bitmap(max(width, least_width), font.height, 2)
    for letter in _label[0]:
        tile = letter[0]
        left = tile * font.width
        right = left + font.advances[tile] - 1
        bitmaptools.blit(picture, font.bitmap, indent + letter.x, 0, x1=left, x2=right)
    _label.text = ""
    return picture
