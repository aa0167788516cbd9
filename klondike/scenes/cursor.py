"""The cursor, and choosing where cards go. Selected cards stay in their pile."""

from __future__ import annotations

from micropython import const

from klondike.device import DOWN, LEFT, RIGHT, UP
from klondike.engine.cards import suit_of
from klondike.engine.moves import DRAW, NO_MOVE, RECYCLE
from klondike.engine.table import CELL, COLUMN, FOUNDATION, PLACE, WASTE
from klondike.view.spacing import arranged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.table import Table

CHOICE = const(-2)  # in place of a move: the player has several

# How good a destination looks.
_HOME = const(100)
_OWN_SUIT = const(40)
_BUILDS = const(20)
_CELL = const(2)


class Cursor:
    """Its lower row is the columns or places, and its upper row all other piles.

    While choosing, `moves` are on offer and `choice` is the place of the one that A would make.
    """

    def __init__(self, position: Table, settings: dict[str, int], at: tuple[int, int]) -> None:
        self._position, self._skips = position, settings["skip_piles"]
        self._xs = xs = arranged(position, settings["left_handed"])
        order = [place & 0xFF for place in sorted([x << 8 | pile for pile, x in enumerate(xs)])]
        self._lower = [pile for pile in order if position.kinds[pile] <= PLACE]
        self._upper = [pile for pile in order if position.kinds[pile] > PLACE]
        self._targets = [pile for pile in self._lower + self._upper if pile in position.TARGETS]
        self.folded: list[int] = []  # columns that are never skipped, since the cursor opens them
        self.pile, self.last_lower = max(0, at[0]), at[1]
        self.moves: list[int] = []
        self.offered: list[int] | None = None  # `moves` itself, if the player did not pick them
        self.choice = 0
        self.settle()

    def moves_from(self, source: int) -> list[int]:
        """The moves worth offering from a pile, row by row. Sets `choice` to the best."""
        position, best, has_gap = self._position, -1, False
        moves: list[int] = []
        sizes, kinds = position.sizes, position.kinds
        can_leave = sizes[source] and source in position.SOURCES and position.is_free(source)
        for target in self._targets if can_leave else ():
            count = position.cards_moved(source, target)
            if not count:
                continue
            kind = kinds[target]
            merit = _HOME if kind == FOUNDATION else _CELL if kind == CELL else _BUILDS + count
            if kind == COLUMN and sizes[target]:
                lands = position.piles[source][sizes[source] - count]
                merit += _OWN_SUIT * (suit_of(lands) == suit_of(position.top(target)))
            elif kind == COLUMN:
                merit -= _BUILDS * position.SPLITS  # a gap that takes anything is worth keeping
                # Empty columns are all alike, unless the stock deals on to them.
                if position.stock < 0 or position.waste >= 0:
                    is_whole = kinds[source] == COLUMN and count == sizes[source]
                    if has_gap or (is_whole and (count == 1 or not position.SPLITS)):
                        continue
                    has_gap, merit = True, 0 if is_whole else merit
            elif kind == PLACE:
                merit += 1  # rather than a card of the stock or the waste
            if merit > best:
                best, self.choice = merit, len(moves)
            moves.append(position.move(source, target, count))
        return moves

    def plain_move(self, pile: int) -> int:
        """What A makes of a pile: its only move, CHOICE or NO_MOVE. It is kept until `settle`."""
        move = self._plain[pile]
        if move is None:
            choice, moves = self.choice, self.moves_from(pile)
            move = (CHOICE if self.must_ask(moves) else moves[0]) if moves else NO_MOVE
            self._plain[pile], self.choice = move, choice
        return move

    def must_ask(self, moves: list[int]) -> bool:
        """Whether A should offer these moves, rather than make the only one."""
        from_home = self._position.kinds[self._position.source(moves[0])] == FOUNDATION
        return len(moves) > 1 or from_home or self.most_cards(moves[0]) > 1

    def most_cards(self, move: int) -> int:
        """For a move whose count is the player's to choose, the highest; else 0."""
        position = self._position
        if not position.SPLITS or DRAW <= move <= RECYCLE:
            return 0
        target = position.destination(move)
        return 0 if position.sizes[target] else position.cards_moved(position.source(move), target)

    def is_counting(self) -> bool:
        """Whether Up and Down now say how many cards go."""
        return bool(self.moves) and self.most_cards(self.moves[self.choice]) > 1

    def offer(self, move: int) -> None:
        """Mark a legal move, so that A makes it."""
        self.go(self._position.source(move))
        draws_anyway = DRAW <= move <= RECYCLE and self.plain_move(self.pile) == NO_MOVE
        self.moves = self.offered = [] if draws_anyway else [move]
        self.choice = 0

    def steer(self, button: int, is_fresh: bool) -> None:
        """Answer the d-pad. A held button goes along the row, and stops at its end."""
        if self.moves:
            self._choose(button)
        elif button in (LEFT, RIGHT):
            self._walk(-1 if button == LEFT else 1, is_fresh)
        elif is_fresh:
            self._change_row(button)

    def _choose(self, button: int) -> None:
        """Go to the next destination; or, where that is open, change how many cards go."""
        position, move = self._position, self.moves[self.choice]
        most = self.most_cards(move)
        if most > 1 and button in (UP, DOWN):
            count = (position.count(move) - (0 if button == UP else 2)) % most + 1
            self.moves[self.choice] = position.move(self.pile, position.destination(move), count)
        else:
            self.choice = (self.choice + (-1 if button in (LEFT, UP) else 1)) % len(self.moves)

    def _walk(self, direction: int, wraps: bool) -> None:
        """Go to the next pile along the row."""
        row = self._lower if self.pile in self._lower else self._upper
        place = row.index(self.pile)
        for _ in range(len(row) - 1):
            place += direction
            if not wraps and not 0 <= place < len(row):
                return
            pile = row[place % len(row)]
            if self.stops_at(pile):
                self.go(pile)
                return

    def _change_row(self, button: int) -> None:
        """Straight up or down. Off the screen's edge lie the waste, and the last column used."""
        position, near = self._position, self.pile
        if near in self._upper:
            self._go_near(self._lower, near if button == DOWN else self.last_lower)
        else:
            talon = position.waste if position.waste >= 0 else position.stock
            self._go_near(self._upper, talon if button == DOWN and talon >= 0 else near)

    def settle(self) -> None:
        """The table has changed. Leave a place or a cell with no free card, for the nearest."""
        self._plain: list[int | None] = [None] * len(self._xs)
        kind = self._position.kinds[self.pile]
        if not self.moves and kind in (PLACE, CELL) and not self.stops_at(self.pile):
            self._go_near(self._lower, self.pile)
            if not self.stops_at(self.pile):  # all are stuck, and that is better than a hole
                self._go_near(self._lower, self.pile, False)

    def go(self, pile: int) -> None:
        """Move to a pile."""
        if self.pile in self._lower:
            self.last_lower = self.pile
        self.pile = pile

    def stops_at(self, pile: int, may_skip: bool = True) -> bool:
        """Whether the cursor visits a pile."""
        position = self._position
        if pile == position.stock:
            return True
        if not position.sizes[pile] and position.kinds[pile] not in (FOUNDATION, WASTE):
            return False
        if self._skips and may_skip and pile not in self.folded:
            return self.plain_move(pile) != NO_MOVE
        return pile in position.SOURCES and position.is_free(pile)

    def _go_near(self, row: list[int], near: int, may_skip: bool = True) -> None:
        position, x, found, least = self._position, self._xs[near], self.pile, 0xFF
        fan = position.waste if position.FAN > 1 else -1  # it is a place wider
        for pile in row:
            distance = self._xs[pile] - x
            if distance < 0:
                distance = max(0, -distance - 2) if pile == fan else -distance
            if distance < least and self.stops_at(pile, may_skip):
                found, least = pile, distance
        self.go(found)
