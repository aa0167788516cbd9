"""Klondike Handheld: everything that runs on the device, and nothing else."""

_HEAP_WORDS = 33_000
_ANCHOR_BYTES = 8_000  # too many for the heap that the firmware starts with


def main() -> None:
    """Play on this board until it is switched off."""
    anchor = _grow_heap()
    from klondike.launch import launch

    guard = launch()
    del launch, anchor
    while guard:
        guard.step()


def _grow_heap() -> bytearray | None:
    """Claim most of the memory now, or the heap stays so full that presses wait for the collector.

    An empty stretch of heap is given back, so the result must be held until the game is in it.
    """
    try:
        ([None] * _HEAP_WORDS).clear()
        return bytearray(_ANCHOR_BYTES)
    except MemoryError:
        return None
