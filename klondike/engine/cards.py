"""Card codes: hearts 1-13, clubs 14-26, diamonds 27-39, spades 40-52, ace first."""

KING = 13
DECK_SIZE = 52

# Codes that exist only to be drawn.
NO_CARD = 0
BACK = 53
OUTLINE = 54


def card_of(suit: int, rank: int) -> int:
    """The code of a card. Suits count from 0, ranks from 1."""
    return suit * KING + rank


def rank_of(card: int) -> int:
    """1 for an ace, up to 13 for a king."""
    return (card - 1) % KING + 1


def suit_of(card: int) -> int:
    """0 hearts, 1 clubs, 2 diamonds, 3 spades: the odd suits are black."""
    return (card - 1) // KING


def builds_on(card: int, below: int) -> bool:
    """Whether `card` may lie on `below` in a column."""
    return rank_of(card) + 1 == rank_of(below) and (suit_of(card) ^ suit_of(below)) & 1 == 1
