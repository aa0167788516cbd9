"""Composes the tile sheets from the packed art. Needed only at power-on and for another game."""

from __future__ import annotations

import struct

import bitmaptools
import displayio
from micropython import const

from klondike.data import open_file
from klondike.engine.cards import KING
from klondike.view.deck import BACK_PALETTE, CLEAR, SLOT_PALETTE, SPINE_FOOT, SPINE_SUITS, Deck
from klondike.view.text import COUNTER_CHARACTERS, Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from klondike.view import Layout

_PICTURE = "<HBB"  # width, height, bits a pixel; then the rows
_PICTURE_SIZE = const(4)
_DECK = "<BB8H"  # a card's width and height, then the place in the file of each part
_DECK_SIZE = const(18)
_JACK = const(11)
_SUIT_COUNT = const(4)
_RIM = const(2)  # so much of the back is like every card: its edge and corners
_PLAIN_COLOURS = const(4)
_COURT_COLOURS = const(9)

# Tiles of the two head sheets, each half a card wide. The ranks come first.
_SUITS = const(13)
_BLANK_HEAD = const(17)  # on the second, where the first has spines
_BACK_HEAD = const(19)
_HEAD_TILES = const(22)

# The bodies, in order.
_COURTS = const(0)
_PIPS = const(3)
_SIGNS = const(7)
_BLANK_BODY = const(9)
_BACK_BODY = const(10)


def load_font(layout: Layout) -> Font:
    """The screen's font."""
    with open_file(f"art/font_{layout.font}.bin") as file:
        strip = read_picture(file)
        ascent, glyphs = file.read(2)
        return Font(strip, file.read(glyphs), ascent, file.read().decode())


def compose_digits(font: Font) -> displayio.Bitmap:
    """A counter's characters in equal cells, each with a blank row above and column before."""
    width = font.advance("0")
    sheet = displayio.Bitmap(width * len(COUNTER_CHARACTERS), font.ascent + 1, 2)
    for cell, character in enumerate(COUNTER_CHARACTERS):
        advance = min(width, font.advance(character))
        left, spare = font.tile_of(ord(character)) * font.width, width - advance
        right = left + advance - 1
        # A mark that cannot be centred is drawn a pixel wider, so that its gaps are equal.
        for indent in range(spare // 2, spare - spare // 2 + 1):
            x = cell * width + 1 + indent
            bitmaptools.blit(
                sheet, font.bitmap, x, 1, x1=left, x2=right, y2=font.ascent, skip_source_index=0
            )
    return sheet


def compose_deck(layout: Layout, courts: bool = True) -> Deck:
    """The pack of cards, drawn for the layout. Without `courts`, those cards have pips too."""
    deck = Deck()
    with open_file("art/cards.bin") as file:
        places = _find_parts(file, layout)
        file.seek(places[0])
        back = read_picture(file)
        deck.tile_width = back.width // 2
        _make_sheets(deck, back.height // 3, courts)
        _compose_heads(deck.heads, file, places[1:5], layout, back)
        found = _compose_bodies(deck.bodies, file, places[5:], layout, back, courts)
    deck.buried, deck.recipes = _compose_buried(layout, back), _recipes(found)
    colours = _COURT_COLOURS if courts else _PLAIN_COLOURS
    deck.palettes, deck.dimmed = [displayio.Palette(colours) for _ in range(SLOT_PALETTE + 1)], []
    for palette in deck.palettes:
        palette.make_transparent(CLEAR)
    return deck


def _find_parts(file: BinaryIO, layout: Layout) -> tuple[int, ...]:
    """The places of the back; the ranks and suits, normal and tight; pips, courts and signs."""
    for _ in range(file.read(1)[0]):
        entry = struct.unpack(_DECK, file.read(_DECK_SIZE))
        if entry[0] == layout.card_width and entry[1] == layout.card_height:
            return entry[2:]
    raise ValueError(f"no cards are drawn at {layout.card_width}x{layout.card_height}")


def _make_sheets(deck: Deck, head_height: int, courts: bool) -> None:
    """All at once and the largest first, while the gaps that the last deck left are whole.

    A grid can only change to a sheet of the same size. The courts need many colours, so they have
    one to themselves.
    """
    first, each = _bodies_a_sheet(courts)
    width, height, new = 2 * deck.tile_width * each, 2 * head_height, displayio.Bitmap
    deck.bodies = [new(width, height, _COURT_COLOURS)] if courts else []
    deck.heads = [new(deck.tile_width * _HEAD_TILES, head_height, _PLAIN_COLOURS) for _ in range(2)]
    while first + len(deck.bodies) * each <= _BACK_BODY:
        deck.bodies.append(new(width, height, _PLAIN_COLOURS))


def _bodies_a_sheet(courts: bool) -> tuple[int, int]:
    """The first body that the deck has, and how many share a sheet."""
    return (_COURTS, _PIPS - _COURTS) if courts else (_PIPS, _SUIT_COUNT)


def _compose_heads(
    sheets: list[displayio.Bitmap],
    file: BinaryIO,
    places: tuple[int, ...],
    layout: Layout,
    back: displayio.Bitmap,
) -> None:
    """A new sheet is all paper, so each tile needs only a rim and a glyph."""
    width, height, blit = back.width // 2, back.height // 3, bitmaptools.blit
    right_edge, margin = layout.card_width - 1, layout.rank_x

    def rim(sheet: displayio.Bitmap, tile: int, is_right: int) -> None:
        x = tile * width
        if is_right:
            blit(sheet, back, x + right_edge - width, 0, x1=right_edge, y2=height)
            blit(sheet, back, x, 0, x1=width, y2=_RIM)
        else:
            blit(sheet, back, x, 0, x2=1, y2=height)
            blit(sheet, back, x, 0, x2=width, y2=_RIM)

    for part, place in enumerate(places):
        file.seek(place)
        strip, (is_tight, are_suits) = read_picture(file), divmod(part, 2)
        sheet, cell = sheets[is_tight], strip.width // (_SUIT_COUNT if are_suits else KING)
        x = layout.card_width - width - margin - cell if are_suits else margin
        y = layout.tight_y if is_tight else layout.rank_y
        for glyph, left in enumerate(range(0, strip.width, cell)):
            tile = _SUITS * are_suits + glyph
            rim(sheet, tile, are_suits)
            blit(sheet, strip, tile * width + x, y, x1=left, x2=left + cell)
            if are_suits and not is_tight:
                spine = (SPINE_SUITS + glyph) * width
                blit(sheet, back, spine, 0, x2=1, y1=height, y2=2 * height)
                blit(sheet, strip, spine + margin, 0, x1=left, x2=left + cell)
    blit(sheets[0], back, SPINE_FOOT * width, 0, x2=1, y1=2 * height)
    blit(sheets[0], back, SPINE_FOOT * width, height - _RIM, x2=width, y1=back.height - _RIM)
    rim(sheets[1], _BLANK_HEAD, False)
    rim(sheets[1], _BLANK_HEAD + 1, True)
    blit(sheets[1], back, _BACK_HEAD * width, 0, y2=height)


def _compose_bodies(
    sheets: list[displayio.Bitmap],
    file: BinaryIO,
    places: tuple[int, ...],
    layout: Layout,
    back: displayio.Bitmap,
    courts: bool,
) -> dict[int, tuple[int, int]]:
    """Returns each body's sheet and tile."""
    width, top, blit = back.width, back.height // 3, bitmaptools.blit
    height, right_edge = back.height - top, layout.card_width - 1
    first, each = _bodies_a_sheet(courts)
    starts, found = dict(zip((_PIPS, _COURTS, _SIGNS), places)), {}
    for body in range(first, _BACK_BODY + 1):
        found[body] = divmod(body - first, each)
        sheet, x = sheets[found[body][0]], found[body][1] * width
        if body in starts:
            file.seek(starts[body])
        if body == _BACK_BODY:
            blit(sheet, back, x, 0, y1=top)
            continue
        if body < _BLANK_BODY:
            picture = read_picture(file)
            spare = height - 1 - picture.height
            # Courts stand on the card's edge, pips float, and signs mark its middle.
            y = spare if body < _PIPS else spare * 2 // 5 if body < _SIGNS else 0
            blit(sheet, picture, x + (layout.card_width - picture.width) // 2, y)
        # The rim comes last: a narrow card crops its courts' shoulders.
        blit(sheet, back, x, 0, x2=1, y1=top)
        blit(sheet, back, x + right_edge, 0, x1=right_edge, y1=top)
        blit(sheet, back, x, height - _RIM, y1=back.height - _RIM, skip_source_index=0)
    return found


def _compose_buried(layout: Layout, back: displayio.Bitmap) -> displayio.Bitmap:
    """Tiles as high as an edge: the edge, a back down to the next card's corners, and a gap."""
    edge, blit = layout.edge, bitmaptools.blit
    height = min(layout.count_strip + _RIM, back.height // 3)
    sheet = displayio.Bitmap(back.width, (2 - -height // edge) * edge, _PLAIN_COLOURS)
    sheet.fill(CLEAR)
    blit(sheet, back, 0, 0, y2=_RIM)
    blit(sheet, back, 0, edge - 1, y1=edge, y2=edge + 1)
    blit(sheet, back, 0, edge, y2=height)
    return sheet


def _recipes(bodies: dict[int, tuple[int, int]]) -> bytes:
    recipes = bytearray(5)  # for NO_CARD
    for suit in range(_SUIT_COUNT):
        for rank in range(1, KING + 1):
            body = _COURTS + rank - _JACK if rank >= _JACK and _COURTS in bodies else _PIPS + suit
            recipes += bytes((rank - 1, _SUITS + suit) + bodies[body] + (suit,))
    recipes += bytes((_BACK_HEAD, _BACK_HEAD + 1) + bodies[_BACK_BODY] + (BACK_PALETTE,))
    for body in (_BLANK_BODY, _SIGNS, _SIGNS + 1):  # OUTLINE, CAN_RECYCLE and SPENT
        recipes += bytes((_BLANK_HEAD, _BLANK_HEAD + 1) + bodies[body] + (SLOT_PALETTE,))
    return bytes(recipes)


def read_picture(file: BinaryIO) -> displayio.Bitmap:
    """The packed picture that comes next in a file."""
    width, height, bits = struct.unpack(_PICTURE, file.read(_PICTURE_SIZE))
    picture = displayio.Bitmap(width, height, 1 << bits)
    bitmaptools.readinto(picture, file, bits, reverse_pixels_in_element=True)
    return picture
