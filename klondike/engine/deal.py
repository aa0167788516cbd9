"""Numbered deals: Microsoft FreeCell's shuffle, laid out as PySolFC's Klondike."""

from klondike.engine.cards import DECK_SIZE, card_of
from klondike.engine.moves import COLUMNS, STOCK
from klondike.engine.position import Position

LAST_DEAL = 999_999_999

_SUIT_ORDER = b"\x01\x02\x00\x03"  # clubs, diamonds, hearts, spades
_MULTIPLIER = 214013
_INCREMENT = 2531011


def deal_into(position: Position, number: int) -> None:
    """Replace the position with deal `number`."""
    if not 1 <= number <= LAST_DEAL:
        raise ValueError("deal must be from 1 to 999999999")
    deck = _shuffled(number)
    position.clear()
    undealt = DECK_SIZE
    for row in range(COLUMNS):
        first_column = row + 1 if row < COLUMNS - 1 else 0  # the last row is face up
        for column in range(COLUMNS - 1, first_column - 1, -1):
            undealt -= 1
            position.push(column, deck[undealt])
    for column in range(COLUMNS):
        position.hidden[column] = column
    for index in range(undealt):
        position.push(STOCK, deck[index])


def _shuffled(number: int) -> bytearray:
    deck = bytearray(card_of(_SUIT_ORDER[i % 4], i // 4 + 1) for i in range(DECK_SIZE))
    # The 31-bit state is held as 11 + 11 + 9 bits, so that no product needs a long integer.
    low, middle, high = number & 0x7FF, number >> 11 & 0x7FF, number >> 22
    for last in range(DECK_SIZE - 1, 0, -1):
        low = low * _MULTIPLIER + _INCREMENT
        middle = middle * _MULTIPLIER + (low >> 11)
        high = (high * _MULTIPLIER + (middle >> 11)) & 0x1FF
        low &= 0x7FF
        middle &= 0x7FF
        other = (high << 6 | middle >> 5) % (last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return deck
