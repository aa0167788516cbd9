"""Moves that need no thought: sending cards home, and finishing a game that is certain."""

from klondike.engine.cards import rank_of, suit_of
from klondike.engine.moves import COLUMNS, FOUNDATION, NO_MOVE, RECYCLE, WASTE, make_move
from klondike.engine.position import Position

_SOURCES = (0, 1, 2, 3, 4, 5, 6, WASTE)


def home_move(position: Position) -> int:
    """Any move to a foundation, or NO_MOVE."""
    for source in _SOURCES:
        if position.cards_moved(source, FOUNDATION):
            return make_move(source, FOUNDATION)
    return NO_MOVE


def safe_move(position: Position) -> int:
    """A move to a foundation that cannot cost the game, or NO_MOVE."""
    for source in _SOURCES:
        if source == WASTE and position.rules.draw == 3:
            break  # it would regroup the stock
        if position.cards_moved(source, FOUNDATION) and _is_safe(position, position.top(source)):
            return make_move(source, FOUNDATION)
    return NO_MOVE


def _is_safe(position: Position, card: int) -> bool:
    sizes, suit, rank = position.sizes, suit_of(card), rank_of(card)
    other_colour = min(sizes[FOUNDATION + (suit ^ 1)], sizes[FOUNDATION + (suit ^ 3)])
    return rank <= other_colour + 2 and rank <= sizes[FOUNDATION + (suit ^ 2)] + 3


def finishing_move(position: Position) -> int:
    """The next move of a finish: home if possible, else off the waste, else the stock."""
    move = home_move(position)
    if move != NO_MOVE:
        return move
    for column in range(COLUMNS):
        if position.cards_moved(WASTE, column):
            return make_move(WASTE, column)
    move = position.stock_move()
    return NO_MOVE if position.refusal(move) else move


class Rehearsal:
    """Plays a finish out unseen, a move at a time, to learn whether it wins."""

    def __init__(self) -> None:
        self._scratch: Position | None = None  # made when first needed
        self.wins = self.running = False

    def restart(self, position: Position) -> None:
        """Forget the verdict. Only a table with every column card face up is tried."""
        self.wins = False
        self.running = not any(position.hidden)
        self._waste_at_recycle = -1
        if self.running:
            self._scratch = self._scratch or Position(position.rules)
            self._scratch.copy_from(position)

    def step(self) -> None:
        """Play one move; when `running` turns False, `wins` is the verdict."""
        scratch = self._scratch
        if not scratch:
            return
        move = finishing_move(scratch)
        if move == RECYCLE:
            if scratch.sizes[WASTE] == self._waste_at_recycle:
                move = NO_MOVE  # a whole pass changed nothing
            self._waste_at_recycle = scratch.sizes[WASTE]
        if move == NO_MOVE:
            self.running = False
            self.wins = scratch.is_won()
        else:
            scratch.apply(move)
