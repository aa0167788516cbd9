"""Games as text, in the form that `klondike replay` reads. A board loads this after a crash."""

from __future__ import annotations

from klondike.engine.cards import DECK_SIZE, rank_of, suit_of
from klondike.engine.moves import DRAW, RECYCLE
from klondike.engine.table import CELL, COLUMN, PLACE

# Under their own names, `import *` would put these kinds in place of the piles of moves.py.
from klondike.engine.table import FOUNDATION as FOUNDATION_KIND
from klondike.engine.table import WASTE as WASTE_KIND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.history import History
    from klondike.engine.table import Table

RANKS = "A23456789TJQK"
SUITS = "HCDS"
SCORINGS = ("standard", "timed", "vegas", "none")

_LETTERS = "ttcfws"  # for each kind of pile


def card_text(card: int) -> str:
    """A card as two letters, such as "TS" for the ten of spades."""
    if not 1 <= card <= DECK_SIZE:
        raise ValueError(f"{card} is not the code of a card")
    return RANKS[rank_of(card) - 1] + SUITS[suit_of(card)]


def pile_text(position: Table, pile: int, is_source: bool) -> str:
    """A pile's name in any game but Klondike, such as "t3" or "w"."""
    kind = position.kinds[pile]
    if kind <= PLACE or (kind == CELL and is_source):
        return _LETTERS[kind] + str(pile - position.kinds.find(bytes((kind,))))
    return _LETTERS[kind]


def move_text(position: Table, move: int) -> str:
    """A move that is legal in the position, such as "draw", "cc 4 2 1" or "t3 t5 2"."""
    if DRAW <= move <= RECYCLE:
        return "draw" if move == DRAW else "recycle"
    source, target, count = position.source(move), position.destination(move), position.count(move)
    kinds = position.kinds
    if position.NAME != "klondike":
        if kinds[0] == PLACE and target < source:  # a pair
            source, target = target, source
        text = pile_text(position, source, True) + " " + pile_text(position, target, False)
        return f"{text} {count}" if count > 1 else text
    if kinds[target] == FOUNDATION_KIND:
        return "wf" if kinds[source] == WASTE_KIND else f"cf {source}"
    if kinds[source] == WASTE_KIND:
        return f"wc {target}"
    if kinds[source] == FOUNDATION_KIND:
        return f"fc {SUITS[suit_of(position.top(source))]} {target}"
    return f"cc {source} {target} {count}"


def heading(position: Table, deal: int) -> dict[str, object]:
    """The keys that say which game and deal it is."""
    if position.NAME == "klondike":
        return {"deal": deal, "draw": position.options[0]}
    keys: dict[str, object] = {"game": position.NAME}
    keys.update(zip(position.OPTIONS, position.options))
    keys["deal"] = deal
    return keys


def describe(game: History, seconds: int = 0) -> dict[str, object]:
    """Any game up to its current move, ready for JSON. Defaults are left out."""
    position = game.start.copy()
    described = heading(position, game.deal)
    if position.NAME == "klondike":
        _, passes, scoring = position.options
        if passes:
            described["passes"] = passes
        if scoring:
            described["scoring"] = SCORINGS[scoring]
            described["seconds"] = seconds
    if game.first:
        _describe_position(position, described)
    moves = []
    for number in range(game.first, game.made):
        move = game.move_at(number)
        moves.append(move_text(position, move))
        position.apply(move)
    described["moves"] = moves
    return described


def _describe_position(position: Table, described: dict[str, object]) -> None:
    def cards(pile: int) -> list[str]:
        return [card_text(card) for card in position.piles[pile][: position.sizes[pile]]]

    columns = [pile for pile, kind in enumerate(position.kinds) if kind in (COLUMN, PLACE)]
    described["columns"] = [cards(column) for column in columns]
    described["hidden"] = list(position.hidden[: len(columns)])
    cells = [cards(pile) for pile, kind in enumerate(position.kinds) if kind == CELL]
    if cells:
        described["cells"] = cells
    if position.stock >= 0:
        described["stock"] = cards(position.stock)[::-1]
    if position.waste >= 0:
        described["waste"] = cards(position.waste)
    described["points"] = position.points
    if position.waste >= 0:
        described["recycles"] = position.recycles
