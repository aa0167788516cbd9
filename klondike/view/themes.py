"""Turns the colour settings into palettes."""

from __future__ import annotations

from klondike.play import settings as setting
from klondike.view.deck import BACK_PALETTE, SLOT_PALETTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from klondike.view.colours import Colours

# Felt, back, text, accent, paper, card edge, then the inks of hearts, clubs, diamonds and
# spades. With two colours, diamonds take the hearts' ink and clubs the spades'. With four,
# the red suits stay warm and the black ones cold.
_THEMES = (
    (0x176C42, 0x2456B8, 0xFFFFFF, 0xFFD232, 0xFFFDF6, 0xA4ACB4,
     0xD41C2C, 0x124A9C, 0xE66A00, 0x16161E),
    (0x6E2230, 0x1F6B5C, 0xFFF0D0, 0xFFC845, 0xFBF0D4, 0xA08C68,
     0xB81824, 0x174A84, 0xD66000, 0x2A1E1A),
    (0x141A28, 0x5A3E9C, 0xD0D8E8, 0xF4BC48, 0x343C50, 0x6C7690,
     0xFF7078, 0x8CCCFF, 0xFFA450, 0xF0F4FC),
    (0x000000, 0x0040E0, 0xFFFFFF, 0xFFF000, 0xFFFFFF, 0x606060,
     0xE00000, 0x0020B0, 0xE05C00, 0x000000),
)  # fmt: skip

# The choices after "Theme", in the order of play/pages.py.
_FELTS = (0x176C42, 0x126E76, 0x1E4C8C, 0x52306E, 0x6E2230, 0x3C444E)
_BACKS = (0x2456B8, 0xB82432, 0x1C8040, 0x6C38A8, 0xB86C10, 0x30343C)
_TEXTS = (0xFFFFFF, 0xFFECB8, 0xB0FFD0, 0xB0DCFF, 0xFFC4D4)

_COURT = (0x20202C, 0xF0B830, 0x2A5CB8, 0xFFD9B0, 0x8A4A20)  # line, gold, robe, skin, hair
_SELECTION = 0x38E8FF
_WHITE, _BLACK = 0xFFFFFF, 0x000000


def paint(settings: bytearray, colours: Colours, cards: list[displayio.Palette]) -> None:
    """Colour every palette. `cards` is the deck's list."""
    theme = _THEMES[settings[setting.THEME]]
    felt = _chosen(settings[setting.FELT], _FELTS, theme[0])
    back = _chosen(settings[setting.CARD_BACK], _BACKS, theme[1])
    text = _chosen(settings[setting.TEXT], _TEXTS, theme[2])
    accent, paper, edge, red, cold, warm, black = theme[3:]
    inks = (red, cold, warm, black) if settings[setting.FOUR_COLOURS] else (red, black) * 2
    shelf, shade = _mix(felt, _BLACK, 16), _mix(back, _BLACK, 45)
    bar = _mix(felt, _BLACK, 66)

    for suit, ink in enumerate(inks):
        _fill(cards[suit], (paper, ink, edge, felt) + _COURT)
    _fill(cards[BACK_PALETTE], (_mix(back, _WHITE, 88 if paper > edge else 30), back, shade))
    outline = _mix(felt, _WHITE, 30 if felt else 55)
    _fill(cards[SLOT_PALETTE], (_mix(felt, _BLACK, 28), outline, outline))

    _fill(colours.flat, (felt, shelf, bar, accent, _SELECTION))
    _fill(colours.text, (bar, text))
    _fill(colours.quiet, (bar, _mix(bar, text, 68 if felt else 100)))
    _fill(colours.accent, (bar, accent))
    _fill(colours.menu_text, (felt, text))
    _fill(colours.menu_value, (felt, accent))
    _fill(colours.count, (shade, _WHITE))
    _fill(colours.marker, (_SELECTION, _BLACK))


def _chosen(option: int, choices: tuple[int, ...], of_theme: int) -> int:
    return choices[option - 1] if option else of_theme


def _fill(palette: displayio.Palette, colours: tuple[int, ...]) -> None:
    for index, colour in enumerate(colours):
        palette[index] = colour


def _mix(base: int, other: int, percent: int) -> int:
    mixed = 0
    for shift in (0, 8, 16):
        start, end = base >> shift & 0xFF, other >> shift & 0xFF
        mixed |= (start + (end - start) * percent // 100) << shift
    return mixed
