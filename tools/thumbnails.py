"""Draws each game's first deal in miniature, for the page that chooses a game."""

from collections.abc import Iterator

from klondike import games
from klondike.engine.cards import suit_of
from klondike.engine.table import COLUMN, FIELDS, PLACE, Table, Y
from klondike.view.layouts import LAYOUTS, fits
from klondike.view.spacing import arranged

# In the order of the thumbnails' colours in klondike/data/themes.txt.
_FELT, _PAPER, _EDGE, _RED, _BLACK, _BACK, _OUTLINE = range(7)
_SIZES = {"large": (51, 44), "small": (29, 26)}  # by the screen's font
_LEAST_PITCH = 3  # a card one pixel wide would be only a line

Pixels = list[list[int]]


def thumbnails() -> Iterator[tuple[list[int], int, Pixels]]:
    """The widths of the screens that a picture is for, its game's number, and the picture."""
    for font, picture_size in _SIZES.items():
        sizes = [size for size, layout in LAYOUTS.items() if layout.font == font]
        for number, name in enumerate(games.NAMES):
            table = games.load(name)()
            table.deal(1)
            if widths := [size[0] for size in sizes if fits(size, table.ACROSS)]:
                yield widths, number, _draw(table, *picture_size)


def _draw(table: Table, width: int, height: int) -> Pixels:
    width = max(width, table.ACROSS * _LEAST_PITCH + 1)
    pixels = [[_FELT] * width for _ in range(height)]
    pitch = (width - 1) // table.ACROSS
    wide = pitch - 1
    high, step = (wide * 3 + 1) // 2, 3 if height > 40 else 2
    left, top = (width - table.ACROSS * pitch + 1) // 2, height // 15

    def card(x: int, y: int, code: int, is_down: bool) -> None:
        if y + high > height:
            return  # the end of a long column
        for row in range(high):
            for column in range(wide):
                is_rim = row in (0, high - 1) or column in (0, wide - 1)
                if code or is_rim:
                    pixels[y + row][x + column] = (
                        _OUTLINE if not code else _BACK if is_down else _PAPER
                    )
        for column in range(wide):
            if pixels[y - 1][x + column] in (_PAPER, _BACK, _RED, _BLACK):
                pixels[y - 1][x + column] = _EDGE
        if code and not is_down:
            pip = 1 + (wide > 4)
            for row in range(pip):
                for column in range(pip + (wide - pip) % 2 * (wide > 2)):
                    ink = _BLACK if suit_of(code) & 1 else _RED
                    pixels[y + (high - pip + 1) // 2 + row][x + (wide - pip) // 2 + column] = ink

    for pile, (kind, half) in enumerate(zip(table.kinds, arranged(table, 0), strict=True)):
        x, cards = left + half * pitch // 2, table.piles[pile][: table.sizes[pile]]
        if kind == COLUMN:
            for depth, code in enumerate(cards):
                card(x, top + high + 2 + depth * step, code, depth < table.hidden[pile])
        else:
            y = top + table.PILES[pile * FIELDS + Y] * (height - 2 * top - high) // 12
            is_down = pile == table.stock and not table.OPEN_STOCK
            card(x, y, table.top(pile), is_down or (kind == PLACE and table.hidden[pile] > 0))
    return pixels
