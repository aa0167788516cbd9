"""Gives back the heap held by code that is not in use.

Code that only power-on needs is always released. Code that the menus and the ends of games
need is kept for speed, unless the heap is tight: then `make_room` is called before each
piece is imported, so that they take turns in the same space.
"""

import gc
import sys

from micropython import const

_ROOMY_BYTES = const(40_000)  # free with the table on the screen

MENU_CODE = "klondike.play.menu klondike.play.pages klondike.view.panel"
_RARE_CODE = (
    "klondike.play.lessons klondike.play.reports klondike.play.records klondike.play.saving "
    "klondike.store.image klondike.view.ceremony klondike.view.columns klondike.view.themes "
    "klondike.view.typesetter adafruit_display_text.label adafruit_display_text"
)

_tight = False


def release(names: str) -> None:
    """Forget imported modules. One in use lives on until it is not; importing works again."""
    for name in names.split():
        parent, _, child = name.rpartition(".")
        if sys.modules.pop(name, None) and parent:
            delattr(sys.modules[parent], child)


def make_room() -> None:
    """If the heap is tight, release all code that can be loaded again."""
    if _tight:
        release(MENU_CODE)
        release(_RARE_CODE)


def take_stock() -> bool:
    """Decide, once the table is up, whether the heap is tight. True if there is room to spare."""
    global _tight
    free = getattr(gc, "mem_free", None)  # a heap with no such measure has no such limit
    if free:
        gc.collect()
    _tight = bool(free and free() < _ROOMY_BYTES)
    make_room()
    return not _tight
