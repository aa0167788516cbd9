"""The palettes of everything but the cards. themes.py fills them in."""

import displayio
from micropython import const

# Colours of `flat`, for rectangles.
FELT = const(0)
SHELF = const(1)
BAR = const(2)
CURSOR = const(3)
SELECTION = const(4)


class Colours:
    """Apart from `flat`, each is a background and an ink."""

    def __init__(self) -> None:
        self.flat = displayio.Palette(SELECTION + 1)
        self.text = displayio.Palette(2)
        self.quiet = displayio.Palette(2)
        self.accent = displayio.Palette(2)
        self.menu_text = displayio.Palette(2)
        self.menu_value = displayio.Palette(2)
        self.count = displayio.Palette(2)
        self.marker = displayio.Palette(2)
