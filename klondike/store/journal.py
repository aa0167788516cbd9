"""Appends records so that a power cut at any instant leaves the last whole one readable.

An image is a header and a chain of records. It grows in the blank space of the nvm. When that
is full, image.py starts the next.
"""

from __future__ import annotations

import struct
from binascii import crc32

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Nvm, Spare

MAGIC = b"KLON"
VERSION = const(1)
HEADER = "<4sBI"  # magic, version, generation; then their checksum
HEADER_SIZE = const(13)
BLANK = const(0xFF)
IMAGE_SIZE = const(4096)
LENGTH_SIZE = const(2)
CHECKSUM_SIZE = const(4)

_COMPARED_AT_ONCE = const(256)


class Journal:
    """Where the newest image is, and how it goes on. recovery.py sets this up."""

    def __init__(self, nvm: Nvm | None, appends: bool, spare: Spare | None) -> None:
        self.nvm = nvm
        self.appends = appends  # else every write erases, and images go to the spare alone
        self.spare = spare
        self.generation = self.slot = 0
        self.room = 0  # blank bytes after the image in the nvm; 0 if it must be rewritten
        self.checksum = 0  # of the last record, and the seed of the next

    def append(self, payload: bytes | bytearray) -> bool:
        """Add a record to the image in the nvm. False if there is no room for it."""
        record = self.seal(payload)
        room, self.room = self.room, 0  # until the write is known to be good
        if len(record) > room:
            return False
        self.program(IMAGE_SIZE - room, record)
        self.room = room - len(record)
        return True

    def seal(self, payload: bytes | bytearray) -> bytearray:
        """The next record of the chain."""
        record = bytearray(LENGTH_SIZE + len(payload) + CHECKSUM_SIZE)
        struct.pack_into("<H", record, 0, len(payload))
        record[LENGTH_SIZE:-CHECKSUM_SIZE] = payload
        self.checksum = crc32(memoryview(record)[:-CHECKSUM_SIZE], self.checksum)
        struct.pack_into("<I", record, len(record) - CHECKSUM_SIZE, self.checksum)
        return record

    def program(self, start: int, data: bytearray) -> None:
        """Write to the nvm and read it back, since worn flash fails silently."""
        if self.nvm is None:
            raise OSError("no nvm")
        self.nvm[start : start + len(data)] = data
        for offset in range(0, len(data), _COMPARED_AT_ONCE):
            piece = data[offset : offset + _COMPARED_AT_ONCE]
            if self.nvm[start + offset : start + offset + len(piece)] != piece:
                raise OSError("nvm did not keep a write")
