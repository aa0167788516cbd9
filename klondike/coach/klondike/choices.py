"""The moves worth trying on a board."""

from __future__ import annotations

from klondike.coach import const
from klondike.coach.klondike.board import (
    BASE,
    BIT,
    ENDLESS,
    EVERY_CARD,
    HOME,
    HOMEWARD,
    INDEX_SHIFT,
    KING_BIT,
    KINGS,
    MERIT_SHIFT,
    PLACED,
    RECYCLES,
    RETURNS,
    TALON,
    TWIN_SHIFT,
    ZONE_SHIFT,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach.klondike.board import Board

_EVEN_BITS = const(0x1555555)
_ODD_BITS = const(_EVEN_BITS << 1)
_ONE_COLOUR = const(0x1999999)
_GAPS = KINGS << 2
_BELOW_KINGS = (1 << KING_BIT) - 1
_ACES = const(3)
_ACES_AND_TWOS = const(15)

# Merits. There is none for a card that leaves a foundation, or for a safe one: that is forced.
_TURNS_A_CARD = 100 << MERIT_SHIFT
_FOR_EACH_BURIED = 2 << MERIT_SHIFT
_CLEARS_FIRST_GAP = 60 << MERIT_SHIFT
_NEEDED = 52 << MERIT_SHIFT
_RISES = 42 << MERIT_SHIFT
_LANDS = 30 << MERIT_SHIFT
_CLEARS_ANOTHER_GAP = 5 << MERIT_SHIFT
_HARMLESS = 13 << MERIT_SHIFT  # extra, if no other card could want what the move uses up
_FARTHEST = const(24)  # cards to draw; a nearer card gains up to half of this


def choices(
    board: Board, found: list[int], thrifty: bool = True, returns: bool = True, laid: int = 0
) -> None:
    """Fill the empty list `found` with the moves worth trying, most promising last.

    Unless `thrifty`, it also holds moves from the talon that lead nowhere yet. With `returns`,
    nothing that a win could need is left out; docs/coach.md gives the reason for each omission.
    After a choice that has `laid` a card from an open talon, it holds only those that use it.
    The catalogue stores lines as departures from this order, so a change to it needs a new one.
    """
    talon0, talon1, base0, base1, placed0, placed1, home0, home1 = board.masks
    shown0, shown1 = base0 | placed0, base1 | placed1
    # A card is due once its foundation has reached the rank below it.
    due0 = (home0 & _EVEN_BITS) << 3 | (home0 & _ODD_BITS) << 1 | _ACES
    due1 = (home1 & _EVEN_BITS) << 3 | (home1 & _ODD_BITS) << 1 | _ACES
    ready0, ready1 = due0 & shown0, due1 & shown1
    if board.is_lenient:
        shown0, shown1, safe = shown0 | home0, shown1 | home1, EVERY_CARD
    else:
        safe = due0 & due1 & _BELOW_KINGS
        safe = (safe << 2 | _ACES) & (safe << 4 | _ACES_AND_TWOS)
    # A card is free if nothing lies on it, or if what does can slide to its twin.
    free = (shown0 | shown1) & ~((placed0 | placed1) << 2)
    free |= shown0 & shown1 & ~((placed0 & placed1) << 2)
    forced = (ready0 | ready1) & free & safe
    if forced:
        forced &= -forced
        twin = 0 if forced & ready0 else 1
        zone = BASE if forced & (base1 if twin else base0) else PLACED
        found.append(zone << ZONE_SHIFT | HOMEWARD | twin << TWIN_SHIFT | forced.bit_length() - 1)
        return

    due0 &= talon0
    due1 &= talon1
    talon_waits = thrifty and board.talon_is_open
    if talon_waits and (due0 | due1) & safe:
        _offer_talon(board, found, 0, due0 & safe, 0, 0, 0)
        _offer_talon(board, found, 1, due1 & safe, 0, 0, 0)
        nearest = max(found) & (1 << MERIT_SHIFT) - 1
        found.clear()
        found.append(nearest)
        return

    if board.gaps:
        free |= _GAPS
    fits, in_talon = free >> 2, talon0 | talon1
    # What a card on the table is waiting for; then what a talon card that could be that needs.
    wanted = ready0 | ready1 | (base0 | base1) << 2
    lacking = ~free
    need = grown = wanted & lacking
    while grown:
        grown = (grown & in_talon) << 2 & lacking & ~need
        need |= grown
    supplied, landing0, landing1 = need, base0 & fits, base1 & fits
    loose = (home0 | home1) & ~safe if returns else 0
    if loose:
        # Cards may come down from the foundations, to be built on or to uncover one that is.
        wanted = need if talon_waits else wanted | in_talon << 2
        while wanted & lacking & loose:
            supplied = wanted & lacking
            dug0 = home0 & loose & supplied and _dig(home0 & loose, supplied)
            dug1 = home1 & loose & supplied and _dig(home1 & loose, supplied)
            wanted |= (supplied & in_talon | dug0 | dug1) << 2
            if supplied == wanted & lacking:
                landing0 |= dug0 & fits & ~((home0 >> 1 & _ODD_BITS) | home0 >> 3 & _EVEN_BITS)
                landing1 |= dug1 & fits & ~((home1 >> 1 & _ODD_BITS) | home1 >> 3 & _EVEN_BITS)
                break
    if talon_waits:
        fits &= supplied
        if laid:
            laid = 1 << (laid & BIT)
            due0 = due1 = 0
            ready0 &= laid
            ready1 &= laid
            laid >>= 2
            fits &= laid
            landing0 &= laid
            landing1 &= laid
        else:
            due0 = due0 and due0 & _leading(talon0 | home0, shown0)
            due1 = due1 and due1 & _leading(talon1 | home1, shown1)
    spare = ((placed0 | home0) & (placed1 | home1)) << 2 | safe  # nothing needs to lie on these
    if due0 | talon0 & fits:
        _offer_talon(board, found, 0, due0, talon0 & fits, need, spare)
    if due1 | talon1 & fits:
        _offer_talon(board, found, 1, due1, talon1 & fits, need, spare)
    if ready0 & free | landing0:
        _offer_table(board, found, 0, ready0 & free, landing0, spare)
    if ready1 & free | landing1:
        _offer_table(board, found, 1, ready1 & free, landing1, spare)
    found.sort()


def _offer_talon(
    board: Board, found: list[int], twin: int, rising: int, landing: int, need: int, spare: int
) -> None:
    """Add choices for those of one mask's talon cards that drawing can reach."""
    cards, talon = rising | landing, board.talon  # in pairs: more at once would leave a tuple
    draw, turned = board.draw, board.turned
    size = len(talon)
    while cards:
        bit = cards & -cards
        cards ^= bit
        choice = twin << TWIN_SHIFT | bit.bit_length() - 1
        place = talon.index(choice) + 1
        ahead = place - turned
        if (ahead < 0 or ahead % draw) and place != size:
            if place % draw or not board.recycles_left:
                continue
            if board.recycles_left != ENDLESS:
                choice |= RECYCLES
            ahead += size
        choice += (place - 1 << INDEX_SHIFT) + (_FARTHEST - ahead >> 1 << MERIT_SHIFT)
        if bit & rising:
            found.append(choice + (_RISES + _HARMLESS if bit & spare else _RISES) + HOMEWARD)
        if bit & landing:
            if bit & (board.masks[PLACED + 1 - twin] | board.masks[HOME + 1 - twin]):
                choice += _HARMLESS
            found.append(choice + (_NEEDED if bit & need else _LANDS))


def _offer_table(
    board: Board, found: list[int], twin: int, rising: int, landing: int, spare: int
) -> None:
    """Add choices for one mask's cards in the columns and on the foundations."""
    cards, bases = rising | landing, board.masks[BASE + twin]
    while cards:
        bit = cards & -cards
        cards ^= bit
        face = twin << TWIN_SHIFT | bit.bit_length() - 1
        zone = BASE << ZONE_SHIFT if bit & bases else PLACED << ZONE_SHIFT
        if bit & bases and board.buried[face]:
            choice = _TURNS_A_CARD + _FOR_EACH_BURIED * board.buried[face] + zone + face
            if bit & landing:
                found.append(choice)
            if bit & rising:
                found.append(choice + HOMEWARD)
            continue
        if bit & rising:
            found.append((_RISES + _HARMLESS if bit & spare else _RISES) + zone + face + HOMEWARD)
        if not bit & landing:
            continue
        if not bit & bases:
            found.append(HOME << ZONE_SHIFT | RETURNS | face)
        elif not bit & KINGS and board.gaps < _kings_waiting(board):
            found.append((_CLEARS_ANOTHER_GAP if board.gaps else _CLEARS_FIRST_GAP) + zone + face)


def _kings_waiting(board: Board) -> int:
    """How many could use an empty column now."""
    masks, count = board.masks, 0
    for twin in range(2):
        kings = (masks[TALON + twin] | masks[HOME + twin]) >> KING_BIT
        bases = masks[BASE + twin] >> KING_BIT
        if bases:
            face = twin << TWIN_SHIFT | KING_BIT
            kings |= bases & ((board.buried[face] > 0) + 2 * (board.buried[face + 1] > 0))
        count += kings + 1 >> 1
    return count


def _leading(at_hand: int, shown: int) -> int:
    """Each of a mask's two suits whose lowest card that is not at hand is shown."""
    one, other = ~at_hand & _ONE_COLOUR, ~at_hand & ~_ONE_COLOUR
    return (one & -one & shown and _ONE_COLOUR) | (other & -other & shown and ~_ONE_COLOUR)


def _dig(loose: int, need: int) -> int:
    """The cards of two foundations from the lowest that is needed upwards."""
    one, other = need & loose & _ONE_COLOUR, need & loose & ~_ONE_COLOUR
    return loose & (_ONE_COLOUR & -(one & -one) | ~_ONE_COLOUR & -(other & -other))
