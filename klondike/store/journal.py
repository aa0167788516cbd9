"""Writes records so that a power cut at any instant leaves the last whole one readable.

An image is a header and a chain of records. It grows in the blank space of the nvm. When it
is full, a new image with a higher generation goes first to a slot of the spare, then over
the nvm.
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
IMAGE_SIZE = const(4096)
HEADER = "<4sBI"  # magic, version, generation; then their checksum
HEADER_SIZE = const(13)
LENGTH_SIZE = const(2)
CHECKSUM_SIZE = const(4)
PAYLOAD_AT = const(HEADER_SIZE + LENGTH_SIZE)
BLANK = b"\xff" * 64

_BLOCK = const(512)


class Journal:
    """The caller packs a payload into `page` at PAYLOAD_AT, then says where it ends."""

    def __init__(self, nvm: Nvm | None, appends: bool, spare: Spare | None) -> None:
        self.nvm = nvm
        self.appends = appends  # else every write erases, and images go to the spare alone
        self.spare = spare
        # An erase needs all 4096 bytes in one piece, which a heap in use may not have.
        self.page = bytearray(IMAGE_SIZE)
        self.generation = self.slot = 0
        self.from_spare = False  # at power-on the spare was ahead of the nvm
        self.room = 0  # blank bytes after the image in the nvm; 0 if it must be rewritten
        self.checksum = 0  # of the last record, and the seed of the next

    def append(self, end: int) -> bool:
        """Add a record to the image in the nvm. False if there is no room for it."""
        size = end + CHECKSUM_SIZE - HEADER_SIZE
        if size > self.room:
            return False
        room, self.room = self.room, 0  # until the write is known to be good
        self.checksum = self._seal(end, self.checksum)
        self._program(IMAGE_SIZE - room, memoryview(self.page)[HEADER_SIZE : HEADER_SIZE + size])
        self.room = room - size
        return True

    def begin_image(self, end: int) -> None:
        """Turn the page into the next generation's image, for `to_spare` and `to_nvm`."""
        self.generation += 1
        self.room = 0
        page = self.page
        struct.pack_into(HEADER, page, 0, MAGIC, VERSION, self.generation)
        checksum = crc32(page[: HEADER_SIZE - CHECKSUM_SIZE])
        struct.pack_into("<I", page, HEADER_SIZE - CHECKSUM_SIZE, checksum)
        self.checksum = self._seal(end, checksum)
        self._used = end + CHECKSUM_SIZE
        for offset in range(IMAGE_SIZE, self._used, -len(BLANK)):
            start = max(self._used, offset - len(BLANK))
            page[start:offset] = BLANK[: offset - start]

    def to_spare(self, spare: Spare) -> None:
        """Write the image two slots on: an erase may also hit a slot's neighbours."""
        slot = (self.slot + 2) % spare.slots
        spare.write(slot, memoryview(self.page)[: -(-self._used // _BLOCK) * _BLOCK])
        self.slot = slot

    def to_nvm(self) -> None:
        """Erase the nvm and write the image there."""
        self._program(0, memoryview(self.page))
        self.room = IMAGE_SIZE - self._used

    def _seal(self, end: int, seed: int) -> int:
        struct.pack_into("<H", self.page, HEADER_SIZE, end - PAYLOAD_AT)
        checksum = crc32(memoryview(self.page)[HEADER_SIZE:end], seed)
        struct.pack_into("<I", self.page, end, checksum)
        return checksum

    def _program(self, start: int, data: memoryview) -> None:
        if self.nvm is None:
            raise OSError("no nvm")
        self.nvm[start : start + len(data)] = data
        for offset in range(0, len(data), _BLOCK):  # worn flash fails silently
            piece = data[offset : offset + _BLOCK]
            if self.nvm[start + offset : start + offset + len(piece)] != bytes(piece):
                raise OSError("nvm did not keep a write")
