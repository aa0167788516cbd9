"""Packs the drawings in art/ into the files that the device reads. Run: run.py art"""

import struct
from pathlib import Path

from klondike.view.text import ICONS
from tools import ROOT

SOURCES = ROOT / "art"
PACKED = ROOT / "klondike" / "view" / "art"

# Paper, ink, card edge, clear; then the courts' line, gold, robe, skin and hair.
_COLOURS = ".#e_kgbsh"

Picture = list[str]


def pack(source: Path) -> bytes:
    """A source file's packed form."""
    blocks = _read_blocks(source)
    if source.stem.startswith("font"):
        return _pack_font(blocks)
    return b"".join(_pack_picture(picture) for _, pictures in blocks for picture in pictures)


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


def _pack_picture(rows: Picture) -> bytes:
    values = [[_COLOURS.index(pixel) for pixel in row] for row in rows]
    bits = next(bits for bits in (1, 2, 4) if max(map(max, values)) < 1 << bits)
    packed = struct.pack("<HBB", len(rows[0]), len(rows), bits)
    for row in values:
        digits = "".join(f"{value:0{bits}b}" for value in row)
        length = -(-len(digits) // 8)
        packed += int(digits.ljust(length * 8, "0"), 2).to_bytes(length, "big")
    return packed


def _pack_font(blocks: list[tuple[list[str], list[Picture]]]) -> bytes:
    """One strip of equal cells, the height above the baseline, then each glyph's advance."""
    glyphs: dict[str, Picture] = {}
    for words, pictures in blocks:
        glyphs.update(zip(ICONS if words[0] == "icons" else words[1], pictures, strict=True))
    height = len(glyphs["A"])
    ascent = sum("#" in row for row in glyphs["A"])
    space = ["." * (ascent // 3)] * height
    characters = ICONS + "".join(map(chr, range(ord(" "), ord("z") + 1)))
    cells = [glyphs.get(character, space) for character in characters]
    width = max(len(cell[0]) for cell in cells)
    strip = ["".join(cell[y].ljust(width, ".") for cell in cells) for y in range(height)]
    return _pack_picture(strip) + bytes([ascent] + [len(cell[0]) + 1 for cell in cells])


if __name__ == "__main__":
    for path in sorted(SOURCES.glob("*.txt")):
        (PACKED / f"{path.stem}.bin").write_bytes(pack(path))
