"""Starts a new image: one with a higher generation, whose first record holds everything."""

from __future__ import annotations

import struct
from binascii import crc32

from micropython import const

from klondike.store.journal import (
    BLANK,
    CHECKSUM_SIZE,
    HEADER,
    HEADER_SIZE,
    IMAGE_SIZE,
    MAGIC,
    VERSION,
    Journal,
    whole_blocks,
)

_BLANKED_AT_ONCE = const(128)


def write_image(journal: Journal, end: int, to_spare: bool, to_nvm: bool) -> bool:
    """Write to the spare first: while the nvm is being erased, that is the only copy.

    False if the spare failed and the nvm alone has the image; OSError if nothing has.
    """
    used, page = _compose(journal, end), memoryview(journal.page)
    spare_failed = False
    if to_spare and journal.spare:
        # Two slots on, because an erase may also take a slot's neighbours.
        slot = (journal.slot + 2) % journal.spare.slots
        try:
            journal.spare.write(slot, page[: whole_blocks(used)])
            journal.slot = slot
        except OSError:
            if not to_nvm:
                raise
            spare_failed = True
    if to_nvm:
        _replace_nvm(journal)
        journal.room = IMAGE_SIZE - used
    return not spare_failed


def _compose(journal: Journal, end: int) -> int:
    """Turn the page into the next image, and return where its blank space begins."""
    journal.generation += 1
    journal.room = 0
    page, used = journal.page, end + CHECKSUM_SIZE
    struct.pack_into(HEADER, page, 0, MAGIC, VERSION, journal.generation)
    journal.checksum = crc32(page[: HEADER_SIZE - CHECKSUM_SIZE])
    struct.pack_into("<I", page, HEADER_SIZE - CHECKSUM_SIZE, journal.checksum)
    journal.seal(end)
    _blank_from(page, used)
    return used


def _replace_nvm(journal: Journal) -> None:
    """One erase, given a buffer for the whole image. Without one, an erase for each page."""
    page = journal.page
    try:
        whole = bytearray(IMAGE_SIZE)
    except MemoryError:
        journal.program(0, memoryview(page))
        _blank_from(page, 0)
        for start in range(len(page), IMAGE_SIZE, len(page)):
            journal.program(start, memoryview(page)[: IMAGE_SIZE - start])
        return
    whole[: len(page)] = page
    _blank_from(whole, len(page))
    journal.program(0, memoryview(whole))


def _blank_from(page: bytearray, first: int) -> None:
    blanks = bytes((BLANK,)) * _BLANKED_AT_ONCE
    for start in range(first, len(page), _BLANKED_AT_ONCE):
        page[start : start + _BLANKED_AT_ONCE] = blanks[: len(page) - start]
