"""Finds the newest good records at power-on, and readies the journal to carry on after them."""

from __future__ import annotations

import struct
from binascii import crc32

from klondike.store.journal import (
    BLANK,
    CHECKSUM_SIZE,
    HEADER,
    HEADER_SIZE,
    IMAGE_SIZE,
    LENGTH_SIZE,
    MAGIC,
    VERSION,
    Journal,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# What `recover` found.
WHOLE = 0
REPAIRED = 1  # something torn or damaged was passed over
UNREADABLE = 2  # data, but no good record
NOTHING = 3
NEWER = 4  # a later version's save, which must be left alone

_NVM = 1 << 16  # a source that sorts above every slot, so the nvm wins a tie
_BLANKS = bytes((BLANK,)) * 64
_SHORTEST = LENGTH_SIZE + CHECKSUM_SIZE


def recover(journal: Journal, accept: Callable[[memoryview, bool], None]) -> tuple[int, bool]:
    """Pass the newest good image's payloads to `accept`, oldest first.

    `accept` is also told whether a payload is an image's first, which starts afresh. If it
    raises ValueError, the image is replayed without that record and those after it.
    Returns what was found, and whether it came from the spare.
    """
    sources = list(range(journal.spare.slots)) if journal.spare else []
    if journal.nvm is not None:
        sources.append(_NVM)
    images, damaged = [], False
    for source in sources:
        header = _read(journal, source, HEADER_SIZE)
        magic, version, generation = struct.unpack_from(HEADER, header)
        if magic == MAGIC and _checksum(header, 0, HEADER_SIZE - CHECKSUM_SIZE, 0) is not None:
            if version > VERSION:
                return NEWER, False
            images.append((generation, source))
        elif source == _NVM and bytes(header) != _BLANKS[:HEADER_SIZE]:
            damaged = True
    if images and not journal.appends:
        damaged = False  # such an nvm is seldom written, and would be reported at every boot
    images.sort(reverse=True)
    journal.generation = images[0][0] if images else 0
    journal.slot = ([source for _, source in images if source != _NVM] + [0])[0]
    for _, source in images:
        image = _read(journal, source, IMAGE_SIZE)
        # A slot holds one record, and leftovers of older ones after it.
        limit = IMAGE_SIZE if source == _NVM else 1
        accepted, whole = _replay(journal, image, limit, accept)
        if accepted:
            if source != _NVM:
                journal.slot, journal.room = source, 0
                # With the nvm wiped, this copy may be an old one.
                wiped = journal.appends and all(found != _NVM for _, found in images)
                damaged = damaged or wiped
            return REPAIRED if damaged or not whole else WHOLE, source != _NVM
        damaged = True
    journal.room = 0
    return UNREADABLE if damaged else NOTHING, False


def _read(journal: Journal, source: int, size: int) -> memoryview:
    if source == _NVM and journal.nvm is not None:
        return memoryview(journal.nvm[:size])
    view = memoryview(bytearray(size))
    if journal.spare:
        journal.spare.read_into(source, view)
    return view


def _checksum(image: memoryview, start: int, end: int, seed: int) -> int | None:
    """The checksum stored at `end`, if it is that of the bytes from `start`."""
    if end + CHECKSUM_SIZE > len(image):
        return None
    checksum = crc32(image[start:end], seed)
    return checksum if checksum == struct.unpack_from("<I", image, end)[0] else None


def _replay(
    journal: Journal, image: memoryview, limit: int, accept: Callable[[memoryview, bool], None]
) -> tuple[int, bool]:
    """Return how many records were accepted, and whether the last thing written was one."""
    used = _used(image)
    checksum = struct.unpack_from("<I", image, HEADER_SIZE - CHECKSUM_SIZE)[0]
    offset = good_end = HEADER_SIZE
    count = 0
    while offset < used and count < limit and offset + _SHORTEST <= IMAGE_SIZE:
        end = offset + LENGTH_SIZE + (image[offset] | image[offset + 1] << 8)
        chained = _checksum(image, offset, end, checksum)
        if chained is None:
            if not count:
                break
            # Step over a torn record. Each checksum seeds the next, so a record that was
            # written after a lost one can never pass.
            offset += 1
            continue
        try:
            accept(image[offset + LENGTH_SIZE : end], not count)
        except ValueError:
            count = _replay(journal, image, count, accept)[0]
            journal.room = 0  # what is added after a bad record would never be read
            return count, False
        checksum = chained
        offset = good_end = end + CHECKSUM_SIZE
        count += 1
    journal.checksum = checksum
    journal.room = IMAGE_SIZE - max(used, good_end)
    return count, count == limit or used <= good_end


def _used(image: memoryview) -> int:
    """Where the blank space at the end begins."""
    used = IMAGE_SIZE
    while bytes(image[used - len(_BLANKS) : used]) == _BLANKS:
        used -= len(_BLANKS)
    while image[used - 1] == BLANK:
        used -= 1
    return used
