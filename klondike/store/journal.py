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
VERSION = const(2)
HEADER = "<4sBI"  # magic, version, generation; then their checksum
HEADER_SIZE = const(13)
BLANK = const(0xFF)
IMAGE_SIZE = const(4096)
LENGTH_SIZE = const(2)
CHECKSUM_SIZE = const(4)
PAGE_SIZE = const(1536)  # at first; see `reserve`
PAYLOAD_AT = const(HEADER_SIZE + LENGTH_SIZE)

_BLOCK = const(512)
_COMPARED_AT_ONCE = const(128)


def whole_blocks(size: int) -> int:
    """A size rounded up to the drive's blocks."""
    return (size + _BLOCK - 1) // _BLOCK * _BLOCK


class Journal:
    """Where the newest image is, and how it goes on. recovery.py sets this up.

    A payload is packed into `page` from PAYLOAD_AT, and is passed by saying where it ends.
    """

    def __init__(self, nvm: Nvm | None, appends: bool, spare: Spare | None) -> None:
        self.nvm = nvm
        self.appends = appends  # else every write erases, and images go to the spare alone
        self.spare = spare
        self.page = bytearray(PAGE_SIZE)  # now: too large to allocate during play
        self.generation = self.slot = 0
        self.room = 0  # blank bytes after the image in the nvm; 0 if it must be rewritten
        self.checksum = 0  # of the last record, and the seed of the next

    def reserve(self, extra: int) -> None:
        """Make the page hold `extra` bytes more than at first, up to a whole image."""
        size = min(IMAGE_SIZE, whole_blocks(PAGE_SIZE + extra))
        if len(self.page) < size:
            try:
                self.page = bytearray(size)
            except MemoryError:
                pass  # until it works, a very long game's oldest moves give way

    def append(self, end: int) -> bool:
        """Add the payload as a record to the image in the nvm. False if there is no room."""
        size = end + CHECKSUM_SIZE - HEADER_SIZE
        room, self.room = self.room, 0  # until the write is known to be good
        if size > room:
            return False
        self.seal(end)
        self.program(IMAGE_SIZE - room, memoryview(self.page)[HEADER_SIZE : HEADER_SIZE + size])
        self.room = room - size
        return True

    def seal(self, end: int) -> None:
        """Make the payload the next record of the chain: its length before, its checksum after."""
        struct.pack_into("<H", self.page, HEADER_SIZE, end - PAYLOAD_AT)
        self.checksum = crc32(memoryview(self.page)[HEADER_SIZE:end], self.checksum)
        struct.pack_into("<I", self.page, end, self.checksum)

    def program(self, start: int, data: memoryview) -> None:
        """Write to the nvm and read it back, since worn flash fails silently."""
        if self.nvm is None:
            raise OSError("no nvm")
        self.nvm[start : start + len(data)] = data
        for offset in range(0, len(data), _COMPARED_AT_ONCE):
            piece = data[offset : offset + _COMPARED_AT_ONCE]
            if self.nvm[start + offset : start + offset + len(piece)] != bytes(piece):
                raise OSError("nvm did not keep a write")
