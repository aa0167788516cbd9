"""Klondike Handheld: everything that runs on the device, and nothing else."""

_HEAP_WORDS = 30_000


def main() -> None:
    """Play on this board until it is switched off."""
    _anchor = _grow_heap()
    from klondike.launch import launch

    guard = launch()
    del launch  # its code is of no more use
    while guard:
        guard.step()


def _grow_heap() -> list[None]:
    """Claim most of the memory at once: the heap otherwise grows only after each collection.

    The emptied list stays at the start of the new space, which keeps it from being given back.
    Compiling source makes so much garbage that it is better off with those collections.
    """
    try:
        anchor = [None] * (_HEAP_WORDS if __file__.endswith(".mpy") else 0)
    except MemoryError:
        return []
    anchor.clear()
    return anchor
