"""Reads the winnable deals and the journey, a block at a time. docs/catalogue.md has the format.

Whatever reads raises OSError if its file is missing, and ValueError if it is damaged.
"""

from __future__ import annotations

import struct
from binascii import crc32

from klondike.coach.pools import POOLS, pool_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.table import Table

BLOCK_DEALS = 128
FIRST = b"KLCAT\x01"  # the same blocks, but only a PC can follow their lines
MAGIC = b"KLCAT\x02"
DEFLATED = b"KLCAT\x03"  # on a small drive, Klondike's blocks are packed in groups
GROUP = 2  # more would pack better, and need a larger buffer
ENTRY = "<IHI"  # a block's offset, length and checksum
ENTRY_SIZE = 10
GRADE_SHIFT = 6  # in a deal's byte, above the length of its line
LENGTH_MASK = 63
LEVEL = "<BHH"  # its pool, deal and par
LEVEL_SIZE = 5

LAST_LISTED = 31999  # of Klondike's deals
SHORT_CODES = 12  # departures that take one digit; the others take two
CARRY = 75  # the largest of those, which adds to the next

EASY = 1
MEDIUM = 2
HARD = 3
GRADES = ("not listed", "easy", "medium", "hard")

FOLDER = __file__[: __file__.rfind("coach")] + "data/deals/"


def pick(position: Table, grade: int, turn: int, salt: int) -> int:
    """A winnable deal. Turns 0, 1, 2... give each of a grade once, in an order set by `salt`."""
    pool = pool_of(position)
    if pool < 0:
        raise ValueError("these rules have no catalogue")
    counts = tallies(pool)[grade - 1]
    total = sum(counts)
    if total:
        rank = (turn % total * _stride(total, salt) + salt) % total
        block = 0
        while rank >= counts[block]:
            rank -= counts[block]
            block += 1
        heads = pool_block(pool, block)[1]
        for place in range(BLOCK_DEALS):
            if heads[place] >> GRADE_SHIFT == grade:
                if not rank:
                    return block * BLOCK_DEALS + place
                rank -= 1
    raise ValueError("the catalogue does not match its index")


def tallies(pool: int) -> list[bytes]:
    """For each grade, how many deals of it each of a pool's blocks has."""
    index, blocks = read_block(FOLDER + "index.bin", 2 * pool)[1], POOLS[pool][4]
    return [index[at * blocks : (at + 1) * blocks] for at in range(HARD)]


def grade_of(position: Table, deal: int) -> int:
    """EASY, MEDIUM, HARD, or 0 if the deal is not listed."""
    pool, block = pool_of(position), deal // BLOCK_DEALS
    if pool < 0 or block >= POOLS[pool][4]:
        return 0
    return pool_block(pool, block)[1][deal % BLOCK_DEALS] >> GRADE_SHIFT


def level(name: str, number: int) -> tuple[int, tuple[int, ...], int]:
    """The deal, options and par of a level of a game's journey, counted from 1."""
    pool, deal, par = struct.unpack_from(LEVEL, _levels(name, number), (number - 1) * LEVEL_SIZE)
    return deal, POOLS[pool][1], par


def pars(name: str, count: int) -> list[int]:
    """Those of the first levels of a game's journey."""
    levels = _levels(name, count)
    return [struct.unpack_from(LEVEL, levels, at * LEVEL_SIZE)[2] for at in range(count)]


def look_up(deal: int, draw: int, path: str = "") -> tuple[int, list[int]]:
    """A Klondike deal's grade, or 0 if it is not listed; and the departures of its line."""
    if deal > LAST_LISTED:
        return 0, []
    block, place = pool_block(draw // 3, deal // BLOCK_DEALS, path)[1], deal % BLOCK_DEALS
    start = 2 * BLOCK_DEALS
    for earlier in range(place):
        start += block[earlier] & LENGTH_MASK
    end = start + (block[place] & LENGTH_MASK)
    digits = (block[at >> 1] >> (0 if at & 1 else 4) & 15 for at in range(start, end))
    departures, carried = [], 0
    for value in digits:
        if value >= SHORT_CODES:
            value = SHORT_CODES + (value - SHORT_CODES << 4 | next(digits))
        carried += value
        if value != CARRY:
            departures.append(carried)
            carried = 0
    return block[place] >> GRADE_SHIFT, departures


def path_of(pool: int) -> str:
    """A pool's file."""
    return FOLDER + POOLS[pool][2] + ".bin"


def pool_block(pool: int, block: int, path: str = "") -> tuple[int, bytes]:
    """`read_block` for one of a pool's blocks, which start with a byte for each deal."""
    return read_block(path or path_of(pool), POOLS[pool][3] + block)


def read_block(path: str, number: int) -> tuple[int, bytes]:
    """Where a block lies in its file, and its bytes."""
    with open(path, "rb") as file:
        magic = file.read(len(MAGIC))
        number, member = divmod(number, GROUP if magic == DEFLATED else 1)
        file.seek(len(MAGIC) + number * ENTRY_SIZE)
        entry = file.read(ENTRY_SIZE)
        if magic in (FIRST, MAGIC, DEFLATED) and len(entry) == ENTRY_SIZE:
            offset, length, checksum = struct.unpack(ENTRY, entry)
            if length <= BLOCK_DEALS * 8 and 0 < offset < 1 << 24:
                file.seek(offset)
                block = file.read(length)
                if len(block) == length and crc32(block, number) == checksum:
                    return offset, _inflate(block, member) if magic == DEFLATED else block
    raise ValueError("the catalogue is damaged")


def _levels(name: str, needed: int) -> bytes:
    first_pool = [pool[0] for pool in POOLS].index(name)
    levels = read_block(FOLDER + "index.bin", 2 * first_pool + 1)[1]
    if not 0 < needed * LEVEL_SIZE <= len(levels):
        raise ValueError("there is no such level")
    return levels


def _inflate(group: bytes, member: int) -> bytes:
    from binascii import unhexlify
    from zlib import decompress  # which a SAMD51 lacks

    text = decompress(group, -15)
    digits = bytes(memoryview(text)[GROUP * BLOCK_DEALS :]).split()[member]
    return bytes(text[member * BLOCK_DEALS : (member + 1) * BLOCK_DEALS]) + unhexlify(digits)


def _stride(total: int, salt: int) -> int:
    """A step that shares no factor with `total`, and so visits every rank below it."""
    stride = total // 3 + salt // 7 % (total // 3 + 1)
    while True:
        stride += 1
        factor, rest = total, stride
        while rest:
            factor, rest = rest, factor % rest
        if factor == 1:
            return stride
