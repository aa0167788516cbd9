"""Turns the colour settings into palettes, and shows cards to try them on."""

from __future__ import annotations

from micropython import const

from klondike.data import Section
from klondike.engine.cards import BACK, card_of
from klondike.view import SHELF, rectangle
from klondike.view.deck import BACK_PALETTE, SLOT_PALETTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from klondike.view.screen import Screen

_WHITE = const(0xFFFFFF)
_BLACK = const(0)
_CORNER = const(2)  # rows of a card that are partly clear


def paint(screen: Screen, settings: dict[str, int]) -> None:
    """Colour every palette."""
    themes = Section("themes.txt", "themes")
    theme, (selection,), court = [
        [int(colour, 16) for colour in themes[key].encode().split()]
        for key in (str(settings["theme"]), "selection", "court")
    ]
    felt, back, text, accent, paper, edge, red, cold, warm, black = theme
    felt, back, text = settings["felt"] or felt, settings["back"] or back, settings["text"] or text
    bar, panel, shade = mix(felt, _BLACK, 66), mix(felt, _BLACK, 45), mix(back, _BLACK, 45)
    if not felt:
        panel = mix(felt, _WHITE, 12)
    shelf, faint = mix(felt, _BLACK, 16), mix(felt, _WHITE, 18)
    _fill(screen.flat, [felt, shelf, bar, accent, selection, panel, faint])
    quiet = mix(bar, text, 68 if felt else 100)
    backgrounds = (bar, bar, bar, accent, panel, panel, shade, selection)
    inks = (text, quiet, accent, bar, text, accent, _WHITE, _BLACK)
    for palette, background, ink in zip(screen.inks, backgrounds, inks):
        _fill(palette, [background, ink])
    if not screen.deck:
        return
    cards = screen.deck.palettes
    for suit, ink in enumerate(
        (red, cold, warm, black) if settings["four_colours"] else (red, black) * 2
    ):
        _fill(cards[suit], [paper, ink, edge, felt] + court)
    _fill(cards[BACK_PALETTE], [mix(back, _WHITE, 88 if paper > edge else 30), back, shade])
    outline = mix(felt, _WHITE, 30 if felt else 55)
    _fill(cards[SLOT_PALETTE], [mix(felt, _BLACK, 28), outline, outline])
    if screen.deck.dimmed:
        screen.deck.add_dimmed()


def show_samples(screen: Screen) -> None:
    """A back, pips and courts above the menus' panel."""
    layout, deck, panel = screen.layout, screen.deck, screen.open_panel()
    if not deck:
        return

    def shelve(x: int, y: int, width: int, height: int) -> None:
        """Only round the cards: a shelf behind them would have them sent twice."""
        if width > 0 and height > 0:
            panel.pictures.append(rectangle(screen.flat, SHELF, x, y, width, height))

    codes = [BACK] + [card_of(suit % 4, rank) for suit, rank in enumerate((13, 12, 7, 11, 10, 1))]
    top, left = layout.top_y + _CORNER, 0
    bottom = layout.top_y + layout.card_height - _CORNER
    shelve(0, layout.top_y - layout.frame, layout.width, layout.frame + _CORNER)
    shelve(0, bottom, layout.width, panel.top - bottom)
    x = (layout.width - (len(codes) - 1) * layout.pitch - layout.card_width) // 2
    for code in codes:
        shelve(left, top, x - left, bottom - top)
        head, body = deck.new_head(), deck.new_body()
        deck.draw(head, body, code, x, layout.top_y)
        panel.pictures.append(head)
        panel.pictures.append(body)
        left, x = x + layout.card_width, x + layout.pitch
    shelve(left, top, layout.width - left, bottom - top)


def mix(base: int, other: int, percent: int) -> int:
    """A colour so far from one towards another."""
    mixed = 0
    for shift in (0, 8, 16):
        start, end = base >> shift & 0xFF, other >> shift & 0xFF
        mixed |= (start + (end - start) * percent // 100) << shift
    return mixed


def _fill(palette: displayio.Palette, values: list[int]) -> None:
    for index, colour in enumerate(values[: len(palette)]):
        palette[index] = colour
