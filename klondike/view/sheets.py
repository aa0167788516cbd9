"""Composes the tile sheets from the packed glyphs in art/. Needed only at power-on."""

from __future__ import annotations

import struct

import bitmaptools
import displayio
from micropython import const

from klondike.engine.cards import BACK, DECK_SIZE, KING, OUTLINE, rank_of, suit_of
from klondike.view import deck
from klondike.view.text import COUNTER_CHARACTERS, Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from klondike.view.layouts import Layout

_PICTURE = "<HBB"  # width, height, bits a pixel; then the rows
_PICTURE_SIZE = const(4)
_JACK = const(11)

# Tiles of the head sheet, each half a card wide.
_RANKS = const(0)
_SUITS = const(13)
_BLANK_HEAD = const(39)
_BACK_HEAD = const(41)
_HEAD_TILES = const(43)

# Tiles of the body sheet.
_PIPS = const(0)
_COURTS = const(4)
_SIGNS = const(7)
_BLANK_BODY = const(9)
_BACK_BODY = const(10)
_BODY_TILES = const(11)


def load_font(layout: type[Layout]) -> Font:
    """The screen's font."""
    with _open("font_" + layout.font) as file:
        strip = _read(file)
        ascent, *advances = file.read()
    return Font(strip, bytes(advances), ascent)


def compose_digits(font: Font) -> displayio.Bitmap:
    """The characters of a counter, each centred in a cell of one size."""
    width = font.advance("0")
    sheet = displayio.Bitmap(width * len(COUNTER_CHARACTERS), font.ascent + 1, 2)
    for cell, character in enumerate(COUNTER_CHARACTERS):
        advance = min(width, font.advance(character))
        left = font.tile_of(ord(character)) * font.width
        x = cell * width + (width - advance) // 2 + 1
        bitmaptools.blit(sheet, font.bitmap, x, 1, x1=left, x2=left + advance - 1, y2=font.ascent)
    return sheet


def compose_deck(layout: type[Layout]) -> deck.Deck:
    """The pack of cards, drawn for the screen."""
    with _open(f"cards_{layout.width}x{layout.height}") as file:
        blank, back = _read(file), _read(file)
        heads = _compose_heads(file, layout, blank, back)
        bodies = _compose_bodies(file, blank, back)
    edge = displayio.Bitmap(back.width, layout.edge, 4)
    bitmaptools.blit(edge, back, 0, 0, y2=2)
    bitmaptools.blit(edge, back, 0, layout.edge - 1, y1=layout.edge, y2=layout.edge + 1)
    return deck.Deck(heads, bodies, edge, _recipes())


def _compose_heads(
    file: BinaryIO, layout: type[Layout], blank: displayio.Bitmap, back: displayio.Bitmap
) -> displayio.Bitmap:
    width, height = blank.width // 2, blank.height // 3
    sheet = displayio.Bitmap(width * _HEAD_TILES, height, 4)

    def cut(tile: int, card: displayio.Bitmap, column: int, row: int = 0) -> int:
        x, y = column * width, row * height
        bitmaptools.blit(
            sheet, card, tile * width, 0, x1=x, y1=y, x2=x + width, y2=y + height, skip_source_index=0
        )
        return tile * width

    for first, y in ((0, layout.rank_y), (deck.TIGHT_TILES, layout.tight_y)):
        for rank in range(KING):
            _stamp(sheet, _read(file), cut(first + _RANKS + rank, blank, 0) + layout.rank_x, y)
        for suit in range(4):
            glyph = _read(file)
            x = cut(first + _SUITS + suit, blank, 1) + width - layout.rank_x - glyph.width
            _stamp(sheet, glyph, x, y)
            if not first:
                x = cut(deck.SPINE_SUITS + suit, blank, 0, 1) + layout.rank_x
                _stamp(sheet, glyph, x, 0)
    cut(deck.SPINE_FOOT, blank, 0, 2)
    for column in range(2):
        cut(_BLANK_HEAD + column, blank, column)
        cut(_BACK_HEAD + column, back, column)
    return sheet


def _compose_bodies(
    file: BinaryIO, blank: displayio.Bitmap, back: displayio.Bitmap
) -> displayio.Bitmap:
    width, top = blank.width, blank.height // 3
    height = blank.height - top
    sheet = displayio.Bitmap(width * _BODY_TILES, height, deck.COLOURS)
    for tile in range(_BODY_TILES):
        card = back if tile == _BACK_BODY else blank
        bitmaptools.blit(sheet, card, tile * width, 0, y1=top, skip_source_index=0)
        if tile < _BLANK_BODY:
            picture = _read(file)
            spare = height - 1 - picture.height
            # Pips float, courts stand on the card's edge, and signs mark its middle.
            y = spare * 2 // 5 if tile < _COURTS else spare if tile < _SIGNS else 0
            _stamp(sheet, picture, tile * width + (width - picture.width) // 2, y)
    return sheet


def _recipes() -> bytes:
    """For each code from 0: its rank tile, suit tile, body tile and palette."""

    def face(card: int, palette: int) -> tuple[int, int, int, int]:
        rank, suit = rank_of(card), suit_of(card)
        body = _COURTS + rank - _JACK if rank >= _JACK else _PIPS + suit
        return _RANKS + rank - 1, _SUITS + suit, body, palette

    def slot(body: int) -> tuple[int, int, int, int]:
        return _BLANK_HEAD, _BLANK_HEAD + 1, body, deck.SLOT_PALETTE

    special = {
        BACK: (_BACK_HEAD, _BACK_HEAD + 1, _BACK_BODY, deck.BACK_PALETTE),
        OUTLINE: slot(_BLANK_BODY),
        deck.CAN_RECYCLE: slot(_SIGNS),
        deck.SPENT: slot(_SIGNS + 1),
    }
    for suit in range(4):
        special[deck.EMPTY_FOUNDATION + suit] = face(suit * KING + 1, deck.SLOT_PALETTE)
    recipes = bytearray(4)
    for code in range(1, DECK_SIZE + len(special) + 1):
        recipes += bytes(special.get(code) or face(code, suit_of(code)))
    return bytes(recipes)


def _open(name: str) -> BinaryIO:
    folder = __file__[: __file__.rfind("sheets.")]
    return open(f"{folder}art/{name}.bin", "rb")


def _read(file: BinaryIO) -> displayio.Bitmap:
    width, height, bits = struct.unpack(_PICTURE, file.read(_PICTURE_SIZE))
    picture = displayio.Bitmap(width, height, 1 << bits)
    bitmaptools.readinto(picture, file, bits, reverse_pixels_in_element=True)
    return picture


def _stamp(sheet: displayio.Bitmap, picture: displayio.Bitmap, x: int, y: int) -> None:
    bitmaptools.blit(sheet, picture, x, y, skip_source_index=0)
