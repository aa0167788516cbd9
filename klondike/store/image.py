"""Starts a new image: one with a higher generation, whose first record holds everything."""

from __future__ import annotations

import struct
from binascii import crc32

from micropython import const

from klondike.store.journal import BLANK, HEADER, HEADER_SIZE, IMAGE_SIZE, MAGIC, VERSION, Journal

_BLOCK = const(512)
_PIECE = const(1024)
_ROW = const(128)


def write_image(journal: Journal, payload: bytes | bytearray, to_spare: bool, to_nvm: bool) -> bool:
    """Write to the spare first: while the nvm is being erased, that is the only copy.

    False if the spare failed and the nvm alone has the image; OSError if nothing has.
    """
    journal.generation += 1
    journal.room = 0
    header = struct.pack(HEADER, MAGIC, VERSION, journal.generation)
    journal.checksum = crc32(header)
    header += struct.pack("<I", journal.checksum)
    record = journal.seal(payload)
    used = HEADER_SIZE + len(record)
    try:
        page = _blank(IMAGE_SIZE)
    except MemoryError:
        page = _blank(-(-used // _BLOCK) * _BLOCK)
    page[:HEADER_SIZE] = header
    page[HEADER_SIZE:used] = record
    spare_failed = False
    if to_spare and journal.spare:
        # Two slots on, because an erase may also take a slot's neighbours.
        slot = (journal.slot + 2) % journal.spare.slots
        try:
            journal.spare.write(slot, memoryview(page)[: -(-used // _BLOCK) * _BLOCK])
            journal.slot = slot
        except OSError:
            if not to_nvm:
                raise
            spare_failed = True
    if to_nvm:
        _replace_nvm(journal, page)
        journal.room = IMAGE_SIZE - used
    return not spare_failed


def _replace_nvm(journal: Journal, page: bytearray) -> None:
    """One erase, given a whole page. A heap too broken up for one pays an erase a piece."""
    if len(page) < IMAGE_SIZE:
        piece = _blank(_PIECE)
        for start in range(len(page), IMAGE_SIZE, _PIECE):
            journal.program(min(start, IMAGE_SIZE - _PIECE), piece)
    journal.program(0, page)


def _blank(size: int) -> bytearray:
    page, row = bytearray(size), bytes((BLANK,)) * _ROW
    for offset in range(0, size, _ROW):
        page[offset : offset + _ROW] = row
    return page
