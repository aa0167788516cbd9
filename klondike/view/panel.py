"""The one widget that shows every page of the menus. adafruit_display_text sets its words.

That library is imported only at the moment, so a page can be written without it.
"""

from __future__ import annotations

import displayio
from micropython import const

from klondike.data import Section
from klondike.view import ACCENT, BAR, MENU_TEXT, MENU_VALUE, PANEL, SHELF, empty, rectangle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from klondike.view.screen import Screen
    from klondike.view.text import Font

    Words = dict[str, displayio.Bitmap]  # cells' pictures, by their text

CENTRED = "^"  # at the start of a line: its cells are centred, as on a keypad
ROWS = const(8)  # under the title

_KEYS = const(0)  # among the grid's anchors
_SHORT = const(32)  # letters, which will probably fit a line
_CELLS = const(3)  # to a row
_LINES = const(ROWS + 1)


class Face:
    """A font as adafruit_display_text wants it. To allocate nothing it is its own Glyph."""

    dx = 0

    def __init__(self, font: Font) -> None:
        self.bitmap, self.width, self.height = font.bitmap, font.width, font.height
        self.ascent, self.descent = font.ascent, font.height - font.ascent
        self.dy, self._font = -self.descent, font

    def get_bounding_box(self) -> tuple[int, int]:
        """Of any glyph."""
        return self.width, self.height

    def get_glyph(self, codepoint: int) -> Face:
        """The glyph is good until the next call."""
        self.tile_index = self._font.tile_of(codepoint)
        self.shift_x = self._font.advances[self.tile_index]
        return self


class Panel:
    """`pictures` is for a page's own layers, and is emptied with each new title."""

    def __init__(self, screen: Screen) -> None:
        self._screen, layout = screen, screen.layout
        self.tops, self._anchors = screen.lay_out_menus()
        self._grids: list[displayio.TileGrid | None] = [None] * (_LINES * _CELLS)
        self._wiped: list[displayio.TileGrid] = []
        self.title = ""
        self.lines: list[str] = []
        self.x = max(0, layout.margin - 2 * layout.overhang)
        self.top, width = self.tops[0] - layout.title_height, layout.width - 2 * self.x
        body = self.top + layout.title_band
        # A shape that joins a group before the group joins the screen dirties all above it.
        self.group, self.pictures = screen.menu, displayio.Group()
        gap = self.top - layout.shelf_end
        if gap > 0 and not self.x:  # or a sliver of each column would show
            self.group.append(rectangle(screen.flat, SHELF, 0, layout.shelf_end, width, gap))
        self.group.append(rectangle(screen.flat, BAR, self.x, self.top, width, layout.title_band))
        self.group.append(rectangle(screen.flat, PANEL, self.x, body, width, layout.help_y - body))
        self.group.append(self.pictures)

    def wrap(self, text: str) -> list[str]:
        """The lines of a paragraph."""
        left, right = self._anchors[2]
        if len(text) < _SHORT and self._screen.font.span(text) < right - left:
            return [text]
        from klondike.view.wrapping import wrap

        return wrap(text, right - left, Face(self._screen.font))

    def clear(self) -> None:
        """Send the panel with nothing on it, which answers a press while words are being set."""
        for place in range(_LINES * _CELLS):
            self._wipe(place)
        self.title, self.lines = "", []
        empty(self.pictures)
        self._screen.cursor.hide()
        self._screen.refresh()
        self._drop_wiped()

    def show(self, title: str, lines: list[str]) -> Words:
        """Bring the words up to date. Returns those that differed. | parts a line's cells."""
        font, is_new = self._screen.font, title != self.title
        words: Words = {}
        if is_new and (self.title or title not in font.kept):
            self.clear()
        elif lines == self.lines and not is_new:
            return words
        self._drop_wiped()
        blank = [""] * _LINES
        before = ["" if is_new else CENTRED + title] + self.lines + blank
        for row, line in enumerate(([CENTRED + title] + lines + blank)[:_LINES]):
            if line == before[row]:
                continue
            old = _cells_of(before[row])
            for cell, (form, text) in enumerate(_cells_of(line)):
                if (form, text) != old[cell]:
                    self._wipe(row * _CELLS + cell)
                    if text:
                        self._place(add_word(font, text, words), row, form, cell)
        for _ in typeset(font, words):
            pass
        self.title, self.lines = title, lines
        return words

    def palette(self, colours: list[int], key: str) -> displayio.Palette:
        """For a page's pictures: some of the screen's flat colours, then a line of themes.txt."""
        values = [self._screen.flat[colour] for colour in colours]
        values += [int(word, 16) for word in Section("themes.txt", "themes")[key].split()]
        palette = displayio.Palette(len(values))
        for index, value in enumerate(values):
            palette[index] = value
        return palette

    def frame(self, row: int) -> None:
        """Put the cursor on a row."""
        x, y, width, height = self.box(row)
        self._screen.cursor.show(x, y, width, height, self._screen.layout.row_frame)

    def box(self, row: int, key: int = -1) -> tuple[int, int, int, int]:
        """The x, y, width and height of a row, or of one of a keypad's keys there."""
        layout, keys = self._screen.layout, self._anchors[_KEYS]
        x = layout.margin - layout.overhang
        width = layout.width - 2 * x
        if key >= 0:
            width = keys[1] - keys[0]
            x = keys[key] - width // 2
        return x, self.tops[row], width, layout.row_height - layout.row_frame

    def _place(self, picture: displayio.Bitmap, row: int, form: int, cell: int) -> None:
        layout, x = self._screen.layout, self._anchors[form][cell]
        x -= picture.width // 2 if form == _KEYS else picture.width if cell else 0
        ink = MENU_VALUE if cell == 1 and form != _KEYS else MENU_TEXT if row else ACCENT
        y = self.tops[row - 1] + layout.row_text_y if row else self.top + layout.title_y
        grid = displayio.TileGrid(picture, pixel_shader=self._screen.inks[ink], x=x, y=y)
        self._grids[row * _CELLS + cell] = grid
        self.group.append(grid)

    def _wipe(self, place: int) -> None:
        """Hide a cell until after the next picture: removing cells would redraw one big box."""
        grid, self._grids[place] = self._grids[place], None
        if grid is not None:
            grid.hidden = True
            self._wiped.append(grid)

    def _drop_wiped(self) -> None:
        while self._wiped:
            self.group.remove(self._wiped.pop())


def add_word(font: Font, text: str, words: Words) -> displayio.Bitmap:
    """A text's picture: the one that the font has kept, or else a blank one for `typeset`."""
    if text in font.kept:
        words[text] = font.kept[text]
    elif text not in words:
        # Before any picture, since the library's code comes in larger pieces.
        from adafruit_display_text.label import Label  # noqa: F401

        words[text] = displayio.Bitmap(font.span(text), font.height, 2)
    return words[text]


def typeset(font: Font, words: Words) -> Iterator[None]:
    """Fill the blank pictures. They are made first, so that the label's litter does not part them.

    The label has a grid for each letter. So it sets a word at each step, which is copied.
    """
    label, space = None, font.advance(" ")
    for text, picture in words.items():
        x = 0
        for word in () if font.kept.get(text) is picture else text.split(" "):
            if label is None:
                from adafruit_display_text.label import Label

                label = Label(Face(font), base_alignment=True)
            yield
            label.text = word
            for letter in label[0]:
                font.stamp(picture, letter[0], x + letter.x)
            x += (letter.x + font.advances[letter[0]] if word else 0) + space


def _cells_of(line: str) -> list[tuple[int, str]]:
    """A line's three cells, each as the place of its anchors in the grid, and its text."""
    is_centred = line.startswith(CENTRED)
    cells = (line[1:] if is_centred else line).split("|")
    form = _KEYS if is_centred else len(cells)
    if is_centred and len(cells) == 1:
        cells.insert(0, "")
    return [(form, text) for text in (cells + ["", ""])[:_CELLS]]
