"""The only part that draws. It compares the game with the screen and touches the difference."""

import displayio
import vectorio

# Where a layer waits unseen: displayio can redraw the place even of a hidden one.
OFF_SCREEN = -1000

# Colours of the screen's `flat` palette, for rectangles.
FELT = 0
SHELF = 1
BAR = 2
CURSOR = 3
SELECTION = 4
PANEL = 5
FAINT = 6

# The screen's `inks`, each a background and a colour for words.
TEXT = 0
QUIET = 1
ACCENT = 2
HEADLINE = 3
MENU_TEXT = 4
MENU_VALUE = 5
COUNT = 6
MARKER = 7


class Layout:
    """A screen's geometry, in pixels. layouts.py reads it."""

    width: int
    height: int
    across: int  # places for cards
    font: str
    caption_xs: tuple[int, int, int]  # of the score, the moves and the time
    top_y: int  # of the top row of cards
    floor: int  # columns end here, under a bar
    tall_floor: int  # or here, where the bars may give way to a long column
    edge: int  # height of a face-down card
    count_strip: int  # of the last one
    count_y: int  # of the count on it
    status_y: int  # of the status line
    status_height: int
    help_y: int  # of the help line
    word_width: int  # of a button's word on that line
    word_gap: int  # between that word and the next button
    icon_captions: int  # 1 where the status line has no room for words
    margin: int  # of a menu's rows
    overhang: int  # of its cursor
    title_band: int  # height of the band behind a menu's title
    title_y: int  # from the shelf's end
    title_height: int  # from there to the first row
    row_height: int
    row_text_y: int  # from a row's top
    row_frame: int  # thickness of its cursor
    card_width: int  # with the height, this picks the cards' art
    card_height: int
    left: int  # of the places across
    pitch: int  # from one place to the next
    shelf_end: int  # the shelf behind the top row ends here
    columns_y: int  # of the first card of a column
    step: int  # from one face-up card to the next
    tight_step: int  # the same, with `tight` letters
    fan: int  # from one card of a sideways fan to the next
    frame: int  # thickness of the cursor
    rank_x: int  # of the glyphs on a card
    rank_y: int
    tight_y: int  # of the `tight` ones


def new_grid(
    sheet: displayio.Bitmap,
    palette: displayio.Palette,
    tile_width: int,
    across: int = 1,
    down: int = 1,
    tile_height: int = 0,
) -> displayio.TileGrid:
    """A grid that waits off the screen. By default, its tiles are as high as their sheet."""
    return displayio.TileGrid(
        sheet,
        pixel_shader=palette,
        width=across,
        height=down,
        tile_width=tile_width,
        tile_height=tile_height or sheet.height,
        x=OFF_SCREEN,
    )


def rectangle(
    palette: displayio.Palette, colour: int, x: int, y: int, width: int, height: int
) -> vectorio.Rectangle:
    """A flat shape, which is drawn twice as fast as tiles."""
    return vectorio.Rectangle(
        pixel_shader=palette, color_index=colour, x=x, y=y, width=width, height=height
    )


def empty(group: displayio.Group) -> None:
    """Remove every layer."""
    while len(group):
        group.pop()
