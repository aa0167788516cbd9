"""Says why a hint's move is good, in any game: by what it does, or what the plan does next."""

from __future__ import annotations

from klondike.engine.cards import KING, NO_CARD, rank_of, suit_of
from klondike.engine.moves import DRAW, RECYCLE
from klondike.engine.table import CELL, COLUMN, FOUNDATION, PLACE, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from klondike.engine.table import Table

# The first of these that is true is given. Only "reach", "place" and "frees" come with a card.
KEYS = (
    "reach",  # draws, to bring up a card for the plan's next move
    "draw",
    "wins",
    "run",  # finishes a run from king to ace
    "turns",  # turns a card
    "home",  # sends a card to its foundation, or a king away
    "streak",  # another card can follow it to the waste
    "king_room",  # empties a column, and a king has yet to find one
    "gap",  # empties a column
    "place",  # makes a place for a card
    "cell",  # empties a cell
    "frees",  # uncovers a card
    "pair",  # takes a pair away
    "clears",  # takes a card to the waste
    "builds",  # lays a card on another
    "fills",  # puts cards in an empty column
)


def reason(position: Table, plan: Sequence[int], is_fair: bool = True) -> tuple[str, int]:
    """One of KEYS for a plan's first move, and its card or NO_CARD.

    If it `is_fair`, it names only a card that the player has seen.
    """
    after, draws = position.copy(), leading_draws(plan)
    if draws == len(plan):
        return "draw", NO_CARD
    move = plan[draws]
    if not draws:
        key, card = _effect(position, after, move)
        if key == "home" and len(plan) > 1 and not leading_draws(plan[1:2]):
            return _use_of_going_home(position, after, move, plan[1])
        return key, card
    for draw in plan[:draws]:
        after.apply(draw)
    for pile in (after.source(move), after.destination(move)):
        card = after.top(pile)
        if after.kinds[pile] >= WASTE and (not is_fair or _was_drawn(position, card)):
            return "reach", card
    return "draw", NO_CARD


def leading_draws(plan: Sequence[int]) -> int:
    """How many draws and recycles a plan begins with."""
    draws = 0
    while draws < len(plan) and DRAW <= plan[draws] <= RECYCLE:
        draws += 1
    return draws


def _effect(now: Table, after: Table, move: int) -> tuple[str, int]:
    """Make the move on `after`, which is a copy of `now`."""
    kinds, sizes = after.kinds, after.sizes
    source, target, count = after.source(move), after.target(move), after.count(move)
    from_kind, to_kind = kinds[source], kinds[target]
    is_pair = kinds[after.destination(move)] != to_kind
    was_hidden, had = sum(after.hidden), sizes[target]
    covered = [pile for pile in after.SOURCES if not after.is_free(pile)]
    after.apply(move)
    if after.is_won():
        return "wins", NO_CARD
    if sizes[target] < had + count:
        return "run", NO_CARD
    if sum(after.hidden) < was_hidden:
        return "turns", NO_CARD
    if to_kind == FOUNDATION and not is_pair:
        return "home", NO_CARD
    followers = [pile for pile in after.SOURCES if after.cards_moved(pile, target)]
    if to_kind == WASTE and followers:
        return "streak", NO_CARD
    if from_kind == COLUMN and not sizes[source] and (had or to_kind == CELL):
        return "king_room" if _king_waits(after) else "gap", NO_CARD
    is_new_place = to_kind == COLUMN != from_kind  # a column's end was open already
    for pile in followers if is_new_place else ():
        depth = sizes[pile] - after.cards_moved(pile, target)
        if _shows(now, pile, depth) and not _is_settled(after, pile, depth):
            return "place", after.piles[pile][depth]
    if from_kind == CELL:
        return "cell", NO_CARD
    for pile in [source] if from_kind == COLUMN else covered:
        if after.is_free(pile) and _shows(now, pile, sizes[pile] - 1):
            return "frees", after.top(pile)
    if is_pair or to_kind == WASTE:
        return "pair" if is_pair else "clears", NO_CARD
    return "builds" if had else "fills", NO_CARD


def _use_of_going_home(now: Table, after: Table, move: int, following: int) -> tuple[str, int]:
    """The next move may use the card that this one uncovers, or follow it to its foundation."""
    bared, pile, onto = now.source(move), after.source(following), after.destination(following)
    if bared in (pile, onto):
        key, pile = "frees", bared
    elif after.kinds[onto] == FOUNDATION and suit_of(after.top(pile)) == suit_of(now.top(bared)):
        key = "place"
    else:
        return "home", NO_CARD
    return (key, after.top(pile)) if _shows(now, pile, after.sizes[pile] - 1) else ("home", NO_CARD)


def _was_drawn(position: Table, card: int) -> bool:
    """Whether a card of the stock or the waste has been face up."""
    if position.PASSES is not None and position.recycles:
        return True
    return card in list(position.piles[position.waste][: position.sizes[position.waste]])


def _shows(position: Table, pile: int, depth: int) -> bool:
    """Whether a card lies face up in a column, a place or a cell."""
    is_open = position.kinds[pile] in (COLUMN, PLACE, CELL)
    return is_open and position.hidden[pile] <= depth < position.sizes[pile]


def _is_settled(position: Table, pile: int, depth: int) -> bool:
    """Whether a card lies on a face-up card of the next rank already."""
    cards = position.piles[pile]
    return depth > position.hidden[pile] and rank_of(cards[depth - 1]) == rank_of(cards[depth]) + 1


def _king_waits(position: Table) -> bool:
    """Whether one of Klondike's kings is neither home nor at the foot of a column."""
    housed = 0
    for pile, kind in enumerate(position.kinds):
        if kind == FOUNDATION:
            housed += position.sizes[pile] == KING
        elif _shows(position, pile, 0):
            housed += rank_of(position.piles[pile][0]) == KING
    return position.NAME == "klondike" and housed < 4
