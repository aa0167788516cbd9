"""A position boiled down for the search.

It forgets what cannot matter: the order of the columns, and which of two twins (one rank, one
colour) a run lies on. What is left of a card is its zone, so a zone is a pair of bit masks, and
a few integer operations test every card at once.

A card's *face* is its bit number, 0 to 25, plus 32 for diamonds and spades. Twins share a bit,
and the bit of the twins that a card builds on is two higher. Bits 26 and 27 are an empty column.
"""

from __future__ import annotations

from klondike.coach import const
from klondike.engine.cards import DECK_SIZE, rank_of, suit_of
from klondike.engine.moves import COLUMNS, FOUNDATION, STOCK, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.position import Position

BIT = const(31)  # of a face
TWIN_SHIFT = const(5)
KING_BIT = const(24)
KINGS = const(3 << KING_BIT)
EVERY_CARD = const((1 << 26) - 1)
_UNSEEN = const(26)  # the face of a card that may not be looked at

# Zones; each is the index of its first mask.
TALON = const(0)  # stock and waste
BASE = const(2)  # the lowest face-up card of a column
PLACED = const(4)  # the other face-up cards
HOME = const(6)

# A choice is an integer. Its low byte is a *step*, and a list of steps is a *line*.
FACE = const(63)
HOMEWARD = const(64)  # else the card goes to a column
RETURNS = const(128)  # from its foundation
STEP = const(255)
ZONE_SHIFT = const(8)  # where the card is now
FROM_TABLE = const(HOME << ZONE_SHIFT)  # none of these bits is set for the talon
INDEX_SHIFT = const(11)  # its place in the talon
RECYCLES = const(1 << 16)  # it is reached by turning the waste over
MERIT_SHIFT = const(17)

ENDLESS = const(-1)

_COLUMNS_WEIGHT = const(14 * 14 * 14 * 14)  # in a key, above the heights of four foundations


def _face(card: int) -> int:
    suit, rank = suit_of(card), rank_of(card)
    return suit >> 1 << TWIN_SHIFT | rank - 1 << 1 | (suit ^ rank) & 1


FACES = bytes([_face(card) if card else _UNSEEN for card in range(DECK_SIZE + 1)])


def card_at(face: int) -> int:
    """The engine's card for a face."""
    return FACES.find(bytes((face,)))


class Board:
    """Where each card is, in `masks` and `talon`."""

    def __init__(self, position: Position, fair: bool = False) -> None:
        """A `fair` board holds only cards that have been face up."""
        self.masks = [0] * (HOME + 2)
        self.buried = bytearray(FACE)  # how many cards lie under a base
        self._under = bytearray(FACE)
        self.weights = [0] * FACE  # what a card adds to a walk's key by leaving its first place
        self._trail: list[int] = []
        self.gaps = self.turned = 0
        self._read_table(position, fair)
        self._read_talon(position, fair)

    def set_rules(self, draw: int, recycles_left: int, is_lenient: bool = False) -> None:
        """On a lenient board, a card that has gone home can still be built on."""
        self.draw, self.recycles_left, self.is_lenient = draw, recycles_left, is_lenient
        # Then any talon card can be had at any time, and none need be played before it is of use.
        self.talon_is_open = draw == 1 and recycles_left == ENDLESS

    def is_won(self) -> bool:
        """Whether every card is home."""
        return self.masks[HOME] & self.masks[HOME + 1] == EVERY_CARD

    def choice_for(self, step: int) -> int:
        """A step as `make` takes it, or 0 if it has been made. It is trusted to be legal."""
        face, zone = step & FACE, HOME
        twin, bit = face >> TWIN_SHIFT, 1 << (face & BIT)
        while zone and not self.masks[zone + twin] & bit:
            zone -= 2
        if step & HOMEWARD:
            is_made = zone == HOME
        elif step & RETURNS:
            is_made = zone != HOME
        else:
            is_made = zone >= PLACED or bool(zone and bit & KINGS and not self.buried[face])
        if is_made or not self.masks[zone + twin] & bit:
            return 0
        where = zone << ZONE_SHIFT if zone else self.talon.index(face) << INDEX_SHIFT
        return 1 << MERIT_SHIFT | where | step

    def make(self, choice: int, direction: int = 1) -> None:
        """Make one of `choices(board)`; or with a `direction` of -1, take it back."""
        masks, twin, bit = self.masks, choice >> TWIN_SHIFT & 1, 1 << (choice & BIT)
        zone = choice >> ZONE_SHIFT & HOME
        masks[zone + twin] ^= bit
        if choice & HOMEWARD:
            masks[HOME + twin] ^= bit
            if bit & KINGS and zone == PLACED:
                self.gaps += direction
        else:
            masks[PLACED + twin] ^= bit
            if bit & KINGS:
                self.gaps -= direction
        if not zone:
            if direction > 0:
                self._trail.append(self.turned)
                self.turned = turned = choice >> INDEX_SHIFT & BIT
                self.talon.pop(turned)
            else:
                self.talon.insert(self.turned, choice & FACE)
                self.turned = self._trail.pop()
            if choice & RECYCLES:
                self.recycles_left -= direction
        elif zone == BASE:
            if self.buried[choice & FACE]:
                under = self._under[choice & FACE]
                masks[BASE + (under >> TWIN_SHIFT)] ^= 1 << (under & BIT) & EVERY_CARD
            else:
                self.gaps += direction

    def unmake(self, path: list[int]) -> None:
        """Take back the choices that were made last, and empty the list of them."""
        while path:
            self.make(path.pop(), -1)

    def _read_table(self, position: Position, fair: bool) -> None:
        for pile in range(FOUNDATION, WASTE):
            self._add(HOME, position.piles[pile][: position.sizes[pile]])
        weight = _COLUMNS_WEIGHT
        for column in range(COLUMNS):
            cards, size, hidden = (
                position.piles[column],
                position.sizes[column],
                position.hidden[column],
            )
            if not size:
                self.gaps += 1
                continue
            self._add(BASE, cards[hidden : hidden + 1])
            self._add(PLACED, cards[hidden + 1 : size])
            under = _UNSEEN
            for depth in range(hidden if fair else 0, hidden + 1):
                face = FACES[cards[depth]]
                self.buried[face], self._under[face], self.weights[face] = depth, under, weight
                under = face
            weight *= hidden + 2

    def _read_talon(self, position: Position, fair: bool) -> None:
        piles, sizes, passes = position.piles, position.sizes, position.rules.passes
        recycles_left = max(0, passes - 1 - position.recycles) if passes else ENDLESS
        self.talon = self._add(TALON, piles[WASTE][: sizes[WASTE]])
        self.turned = sizes[WASTE]  # how much of the talon is the waste
        if fair and sizes[STOCK] and not position.recycles:
            recycles_left = 0
        else:
            self.talon += reversed(self._add(TALON, piles[STOCK][: sizes[STOCK]]))
        weight, weights = 1, self.weights
        for face in self.talon:
            weights[face] = weight
            weight += weight
        self.set_rules(position.rules.draw, recycles_left)
        if recycles_left == ENDLESS and not self.turned % self.draw:
            self.turned = 0  # it is all one, and so the advice holds while the player draws

    def _add(self, zone: int, cards: bytearray) -> list[int]:
        masks, faces = self.masks, []
        for card in cards:
            face = FACES[card]
            masks[zone + (face >> TWIN_SHIFT)] |= 1 << (face & BIT)
            faces.append(face)
        return faces
