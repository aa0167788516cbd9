"""index.bin: how many deals of each grade every block holds, and the journey's levels."""

import struct
from pathlib import Path
from typing import NamedTuple

from klondike.coach import catalogue
from klondike.coach.catalogue import BLOCK_DEALS, EASY, GRADE_SHIFT, HARD, LEVEL, POOLS
from klondike_pc.catalogue.pack import container

NAME = "index.bin"


class Level(NamedTuple):
    pool: int
    deal: int
    par: int


def pools_of(game: str) -> list[int]:
    """The numbers of a game's pools."""
    return [number for number, pool in enumerate(POOLS) if pool[0] == game]


def title(pool: int) -> str:
    """A pool's name in a report."""
    game, options = POOLS[pool][:2]
    if game == "klondike":
        return f"Draw {options[0]}"
    return f"{game}, {options[0]} suit{'s' * (options[0] > 1)}" if options else game


def pool_path(folder: Path, pool: int) -> Path:
    """A pool's file in some folder."""
    return folder / Path(catalogue.path_of(pool)).name


def grades(path: Path, pool: int) -> list[int]:
    """The grade of each deal that a pool spans, from deal 0."""
    blocks = (catalogue.pool_block(pool, block, str(path))[1] for block in range(POOLS[pool][4]))
    return [head >> GRADE_SHIFT for block in blocks for head in block[:BLOCK_DEALS]]


def counts(graded: list[int]) -> bytes:
    """A pool's block of the index."""
    return bytes(
        graded[start : start + BLOCK_DEALS].count(grade)
        for grade in range(EASY, HARD + 1)
        for start in range(0, len(graded), BLOCK_DEALS)
    )


def read_levels(folder: Path, game: str) -> list[Level]:
    """A game's journey."""
    block = catalogue.read_block(str(folder / NAME), 2 * pools_of(game)[0] + 1)[1]
    return [Level(*fields) for fields in struct.iter_unpack(LEVEL, block)]


def updated(folder: Path, game: str, levels: list[Level]) -> bytes:
    """The folder's index, with a game's part made anew from its files and these levels."""
    blocks = [_block_or_none(folder / NAME, number) for number in range(2 * len(POOLS))]
    for pool in pools_of(game):
        blocks[2 * pool] = counts(grades(pool_path(folder, pool), pool))
    blocks[2 * pools_of(game)[0] + 1] = b"".join(struct.pack(LEVEL, *level) for level in levels)
    return container([(block, b"") for block in blocks])


def has_lost(folder: Path, game: str) -> bool:
    """Whether a game's deals are in a folder, and its index lacks some of that game's part."""
    pools = pools_of(game)
    numbers = [2 * pools[0] + 1] + [2 * pool for pool in pools]
    is_whole = all(_block_or_none(folder / NAME, number) for number in numbers)
    return pool_path(folder, pools[0]).exists() and not is_whole


def _block_or_none(path: Path, number: int) -> bytes:
    try:
        return catalogue.read_block(str(path), number)[1]
    except (FileNotFoundError, ValueError):
        return b""
