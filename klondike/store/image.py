"""Starts a new image: one with a higher generation, whose first record holds everything."""

from __future__ import annotations

import struct
from binascii import crc32

from micropython import const

from klondike.store.journal import CHECKSUM_SIZE, IMAGE_SIZE, Journal

MAGIC = b"KLON"
VERSION = const(1)
HEADER = "<4sBI"  # magic, version, generation; then their checksum
HEADER_SIZE = const(13)
BLANK = const(0xFF)

_BLOCK = const(512)


def write_image(journal: Journal, page: bytearray, payload: bytearray, to_spare: bool, to_nvm: bool) -> None:
    """Write to the spare first: while the nvm is being erased, that is the only copy.

    `page` is IMAGE_SIZE bytes to work in.
    """
    journal.generation += 1
    journal.room = 0
    struct.pack_into(HEADER, page, 0, MAGIC, VERSION, journal.generation)
    journal.checksum = crc32(page[: HEADER_SIZE - CHECKSUM_SIZE])
    struct.pack_into("<I", page, HEADER_SIZE - CHECKSUM_SIZE, journal.checksum)
    record = journal.seal(payload)
    used = HEADER_SIZE + len(record)
    blank = bytes((BLANK,)) * 128
    for offset in range(IMAGE_SIZE - len(blank), used - len(blank), -len(blank)):
        start = max(offset, used)
        page[start : offset + len(blank)] = blank[start - offset :]
    page[HEADER_SIZE:used] = record
    try:
        if to_spare and journal.spare:
            # Two slots on, because an erase may also take a slot's neighbours.
            slot = (journal.slot + 2) % journal.spare.slots
            journal.spare.write(slot, memoryview(page)[: -(-used // _BLOCK) * _BLOCK])
            journal.slot = slot
    finally:
        if to_nvm:
            journal.program(0, page)
            journal.room = IMAGE_SIZE - used
