"""The only part that draws. It compares the game with the screen and touches the difference."""

import displayio

# Where a layer waits unseen: displayio can redraw the place even of a hidden one.
OFF_SCREEN = -1000


def set_hidden(layer: "displayio.TileGrid | displayio.Group", hidden: bool) -> None:
    """Hide or show a layer. displayio would redraw it even if nothing changed."""
    if layer.hidden != hidden:
        layer.hidden = hidden


def set_tile(grid: displayio.TileGrid, cell: int, tile: int) -> None:
    """Set one tile. displayio would redraw it even if nothing changed."""
    if grid[cell] != tile:
        grid[cell] = tile
