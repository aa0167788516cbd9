"""Makes the parts of the picture. It is needed only when they change, so it need not stay."""

from __future__ import annotations

import displayio

from klondike.view import (
    ACCENT,
    BAR,
    CURSOR,
    FAINT,
    FELT,
    MARKER,
    OFF_SCREEN,
    QUIET,
    TEXT,
    empty,
    new_grid,
    rectangle,
)
from klondike.view.bars import CELLS, Bars
from klondike.view.screen import Frame, Screen
from klondike.view.text import new_counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from klondike.player.session import Session


def make_screen(display: BusDisplay, session: Session, courts: bool = True) -> Screen:
    """Without `courts`, jacks, queens and kings will have pips."""
    from klondike.view import sheets
    from klondike.view.layouts import read_layout

    screen = Screen(display, session)
    screen.layout = layout = read_layout(
        (display.width, display.height), session.game.position.ACROSS
    )
    screen.courts, screen.deck = courts, sheets.compose_deck(layout, courts)  # its pieces are large
    screen.font = sheets.load_font(layout)
    # Only now, since an import clears the litter away: the small parts then lie close together.
    from klondike.view.themes import paint

    screen.digits = sheets.compose_digits(screen.font)
    screen.flat = displayio.Palette(FAINT + 1)
    screen.inks = [displayio.Palette(2) for _ in range(MARKER + 1)]
    felt = rectangle(screen.flat, FELT, 0, 0, layout.width, layout.height)
    for layer in (felt, screen.cards, displayio.Group(), screen.menu):
        screen.root.append(layer)
    screen.cursor = Frame()
    screen.cursor.bars = [rectangle(screen.flat, CURSOR, 0, OFF_SCREEN, 1, 1) for _ in range(4)]
    for layer in screen.cursor.bars + [screen.sky, screen.spent, displayio.Group()]:
        screen.root.append(layer)
    make_bars(screen, session)
    paint(screen, session.settings)
    return screen


def make_bars(screen: Screen, session: Session) -> None:
    """Replace the bars, in the session's language."""
    layout, font, lines, covers = screen.layout, screen.font, screen.root[2], screen.root[-1]
    empty(lines)
    empty(covers)

    def add(text: str, ink: int, x: int, y: int, least_width: int = 1) -> displayio.TileGrid:
        picture = font.render(text, least_width)
        lines.append(displayio.TileGrid(picture, pixel_shader=screen.inks[ink], x=x, y=y))
        return lines[len(lines) - 1]

    for y, end in (
        (layout.status_y, layout.status_y + layout.status_height),
        (layout.help_y, layout.height),
    ):
        lines.append(rectangle(screen.flat, BAR, 0, y, layout.width, end - y))
    y = layout.status_y + (layout.status_height - font.ascent + 1) // 2
    captions = "★|⇄|◷" if layout.icon_captions else session.word("bars", "captions")
    counters = []
    for caption, x, cells in zip(captions.split("|"), layout.caption_xs, CELLS):
        x += add(caption, QUIET, x, y).tile_width + font.advance(" ") // 2
        counters.append(new_counter(screen.digits, screen.inks[TEXT], cells))
        counters[-1].x, counters[-1].y = x, y - 1
    counters.append(new_grid(font.bitmap, screen.inks[QUIET], font.width))
    counters[-1].y = y  # off the screen until the board has measured it
    for counter in counters:
        lines.append(counter)
    words, x, y = [], layout.caption_xs[0], layout.height - font.height
    for button in "ⒶⒷ":
        b_x = x
        icon = new_grid(font.bitmap, screen.inks[ACCENT], font.width)
        icon[0], icon.x, icon.y = font.tile_of(ord(button)), x, y
        lines.append(icon)
        x += font.advance(button) + layout.word_gap // 3
        words.append(add("", TEXT, x, y, layout.word_width))
        x += layout.word_width + layout.word_gap
    screen.bars = Bars(screen, session, lines, covers, counters, words, b_x)
