"""Packs the drawings in art/ into the files that the device reads. Run: run.py art"""

import struct
from pathlib import Path

from klondike.view.thumbnails import GAME_HEAD
from tools import ROOT
from tools.thumbnails import thumbnails

SOURCES = ROOT / "art"
PACKED = ROOT / "klondike" / "data" / "art"

# Paper, ink, card edge, clear; then the courts' line, gold, robe, skin and hair.
_COLOURS = ".#e_kgbsh"
_ASCII = "".join(map(chr, range(ord(" "), ord("z") + 1)))

# A deck's parts, in the order that view/sheets.py reads them.
_LETTERING = ("ranks", "suits", "tight_ranks", "tight_suits")
_PARTS = ("back", *_LETTERING, "pips", "courts", "stock_signs")
_DECK = struct.Struct(f"<BB{len(_PARTS)}H")
_TENS = {"ten": "ranks", "tight_ten": "tight_ranks"}  # narrower, for borrowed ranks
_TEN = 9

Picture = list[str]


def pack() -> dict[str, bytes]:
    """The contents of each packed file, by its name."""
    fonts = {f"{path.stem}.bin": _pack_font(path) for path in sorted(SOURCES.glob("font_*.txt"))}
    return fonts | {"cards.bin": _pack_decks(), "games.bin": _pack_games()}


def read_deck(size: str) -> dict[str, list[Picture]]:
    """The pictures of each part of the cards of a size, such as "42x54"."""
    return {part: _read_part(size, part) for part in _PARTS}


def _read_part(size: str, part: str) -> list[Picture]:
    blocks = _read_blocks(SOURCES / f"cards_{size}.txt")
    found: list[Picture] = []
    for words, pictures in blocks:
        if words[0] == part:
            found = _read_part(words[-1], part) if "from" in words else pictures
        elif _TENS.get(words[0]) == part:
            found[_TEN] = pictures[0]
    if not found:
        raise ValueError(f"cards_{size}.txt has no [{part}]")
    return found


def _read_blocks(source: Path) -> list[tuple[list[str], list[Picture]]]:
    """Each [heading] is followed by rows of pictures that stand side by side."""
    blocks = []
    for block in source.read_text("utf-8").split("\n[")[1:]:
        heading, *rows = block.strip().splitlines()
        words = heading.removesuffix("]").split()
        pictures = zip(*(row.split() for row in rows), strict=True)
        blocks.append((words, [_unfold(list(picture), words[-1]) for picture in pictures]))
    return blocks


def _unfold(rows: Picture, symmetry: str) -> Picture:
    if len({len(row) for row in rows}) != 1:
        raise ValueError(f"rows of different lengths: {rows}")
    if symmetry == "spine":  # the last column is the middle
        return [row + row[-2::-1] for row in rows]
    if symmetry in ("half", "quarter"):
        rows = [row + row[::-1] for row in rows]
    return rows + rows[::-1] if symmetry == "quarter" else rows


def _strip(pictures: list[Picture]) -> Picture:
    """Side by side in equal cells: the device reads one picture faster than many."""
    width = max(len(picture[0]) for picture in pictures)
    return ["".join(row.ljust(width, ".") for row in rows) for rows in zip(*pictures, strict=True)]


def _pack_picture(rows: Picture) -> bytes:
    values = [[_COLOURS.index(pixel) for pixel in row] for row in rows]
    bits = next(bits for bits in (1, 2, 4) if max(map(max, values)) < 1 << bits)
    packed = struct.pack("<HBB", len(rows[0]), len(rows), bits)
    for row in values:
        digits = "".join(f"{value:0{bits}b}" for value in row)
        length = -(-len(digits) // 8)
        packed += int(digits.ljust(length * 8, "0"), 2).to_bytes(length, "big")
    return packed


def _pack_decks() -> bytes:
    """How many decks; each one's card size and the places of its parts; then each part, once."""
    sizes = sorted(path.stem.removeprefix("cards_") for path in SOURCES.glob("cards_*.txt"))
    index, parts = bytes([len(sizes)]), b""
    start = len(index) + len(sizes) * _DECK.size
    for size in sizes:
        places = []
        for part, pictures in read_deck(size).items():
            if part in _LETTERING:
                pictures = [_strip(pictures)]
            elif part == "back":  # a head is two equal tiles, so an odd width gets a clear column
                pictures = [[row + "_" * (len(row) % 2) for row in pictures[0]]]
            packed = b"".join(map(_pack_picture, pictures))
            if packed not in parts:
                parts += packed
            places.append(start + parts.index(packed))
        index += _DECK.pack(*map(int, size.split("x")), *places)
    return index + parts


def _pack_games() -> bytes:
    """Each picture of a game: its head, which row each line is, and its different rows."""
    packed = b""
    for widths, number, picture in thumbnails():
        lines = ["".join(_COLOURS[pixel] for pixel in line) for line in picture]
        rows = list(dict.fromkeys(lines))
        data = bytes((len(lines), *map(rows.index, lines))) + _pack_picture(rows)
        packed += struct.pack(GAME_HEAD, min(widths), max(widths), number, len(data)) + data
    return packed


def _pack_font(source: Path) -> bytes:
    """A strip of the extras and ASCII; the ascent; the count of glyphs; advances; the extras."""
    glyphs: dict[str, Picture] = {}
    for words, pictures in _read_blocks(source):
        glyphs.update(zip(words[1], pictures, strict=True))
    ascent = sum("#" in row for row in glyphs["A"])
    glyphs[" "] = ["." * (ascent // 3)] * len(glyphs["A"])
    extras = "".join(sorted(set(glyphs) - set(_ASCII)))
    cells = [glyphs[character] for character in extras + _ASCII]
    advances = [len(cell[0]) + 1 for cell in cells]
    return _pack_picture(_strip(cells)) + bytes([ascent, len(cells), *advances]) + extras.encode()


if __name__ == "__main__":
    for name, contents in pack().items():
        (PACKED / name).write_bytes(contents)
