"""Gives back the heap held by code that is not in use.

Code that only power-on needs is always released. Code that the menus and the ends of games
need is kept for speed, unless the heap is tight: then `make_room` is called before each
piece is imported, so that they take turns in the same space.
"""

import gc
import sys

from micropython import const

_ROOMY_BYTES = const(108_000)  # free with only the resident code loaded
_SPARE_BYTES = const(28_000)  # enough to compile any one module from source

MENU_CODE = "klondike.play.menu klondike.play.pages klondike.view.panel"
_RARE_CODE = (
    "klondike.play.lessons klondike.play.reports klondike.play.records klondike.play.saving "
    "klondike.store.image klondike.view.ceremony klondike.view.columns klondike.view.themes"
)

_free = getattr(gc, "mem_free", None)  # a heap with no such measure needs none of this
_tight = False


def release(names: str) -> None:
    """Forget imported modules. One in use lives on until it is not; importing works again."""
    for name in names.split():
        parent, _, child = name.rpartition(".")
        if sys.modules.pop(name, None) and parent:
            delattr(sys.modules[parent], child)


def make_room() -> None:
    """If a tight heap is running short, release all code that can be loaded again.

    Collecting now also packs what comes next into the gaps, and keeps the free space whole.
    """
    if _tight and _free:
        if _free() < _SPARE_BYTES:
            release(MENU_CODE)
            release(_RARE_CODE)
        gc.collect()


def take_stock() -> None:
    """Decide, before the game is loaded, whether the heap is tight."""
    global _tight
    if _free and _free() < _ROOMY_BYTES:
        gc.collect()
    _tight = bool(_free and _free() < _ROOMY_BYTES)


def sweep() -> None:
    """Collect now, at a quiet moment, so that it need not happen in the middle of a press."""
    if _free:
        gc.collect()


def is_tight() -> bool:
    """Whether to do without what is merely faster or nicer to have."""
    return _tight
