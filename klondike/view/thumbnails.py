"""The games in miniature, for the page that chooses one."""

from __future__ import annotations

import os
import struct

import bitmaptools
import displayio
from micropython import const

from klondike.data import FOLDER, open_file
from klondike.view import FELT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.view.screen import Screen

GAME_HEAD = "<HHBH"  # the narrowest and widest screen, the game's number, the picture's length
_GAME_HEAD_SIZE = const(7)
_SHEET = "<HBB"  # as sheets.py reads it: its width, height and bits a pixel


def show_games(
    screen: Screen, names: tuple[str, ...], across: int
) -> tuple[list[str], list[displayio.TileGrid]]:
    """Lay out the pictures of the games that can be played here. Returns their names, and them."""
    layout, panel, found, grids = screen.layout, screen.open_panel(), [], []
    present = [file.split(".")[0] for file in os.listdir(FOLDER[: FOLDER.rfind("data")] + "games")]
    palette = panel.palette([FELT], "thumbnail")
    with open_file("art/games.bin") as file:
        while head := file.read(_GAME_HEAD_SIZE):
            least, most, number, length = struct.unpack(GAME_HEAD, head)
            end = file.seek(0, 1) + length
            if least <= layout.width <= most and names[number] in present:
                found.append(names[number])
                lines = file.read(file.read(1)[0])  # most are alike, so each row is a tile
                width, height, bits = struct.unpack(_SHEET, file.read(struct.calcsize(_SHEET)))
                sheet = displayio.Bitmap(width, height, 1 << bits)
                bitmaptools.readinto(sheet, file, bits, reverse_pixels_in_element=True)
                grid = displayio.TileGrid(
                    sheet, pixel_shader=palette, height=len(lines), tile_height=1
                )
                for line, row in enumerate(lines):
                    grid[line] = row
                grids.append(grid)
            file.seek(end)
    rows, height = -(-len(grids) // across), panel.tops[-1] - panel.tops[0]
    for place, grid in enumerate(grids):
        row, pitch = place // across, (layout.width - 2 * panel.x - 2) // across
        spare = pitch * (min(across, len(grids) - row * across) - 1) + grid.tile_width
        grid.x = (layout.width - spare) // 2 + place % across * pitch
        grid.y = panel.tops[0] + (2 * row + 1) * height // (2 * rows) - grid.height // 2
        panel.pictures.append(grid)
    return found, grids
