"""Turns piles that were pointed at into moves. The game's own rules judge every one."""

from typing import TYPE_CHECKING

from klondike.device import A
from klondike.engine.moves import DRAW, NO_MOVE, RECYCLE
from klondike.engine.table import CELL, COLUMN, FOUNDATION, PLACE
from klondike.engine.table import Table as Position
from klondike.scenes.table import Table

if TYPE_CHECKING:
    from klondike.scenes import Cue

_MISFIT = "does_not_fit"


def destination_of(position: Position, pile: int) -> int | None:
    """The one of TARGETS that a pile stands for: any cell or foundation means them all."""
    kind = position.kinds[pile]
    for target in position.TARGETS:
        if target == pile or kind == position.kinds[target] in (CELL, FOUNDATION):
            return target
    return None


def judge(position: Position, source: int, pile: int, count: int = 0) -> tuple[int, str]:
    """The move of so many cards (0: as many as may go) to a pile; or NO_MOVE, and why not."""
    target = destination_of(position, pile)
    if target is None:
        return NO_MOVE, _MISFIT
    count = count or position.cards_moved(source, target)
    move = position.move(source, target, count or 1)
    fault = position.fault(move)
    if not fault and position.count(move) == count:
        return move, ""
    if count and position.kinds[source] == COLUMN:
        fault = _fault_of_run(position, source, target, count)
    return NO_MOVE, fault or _MISFIT


def _fault_of_run(position: Position, source: int, target: int, count: int) -> str:
    """The rules speak of a whole pile, so ask them about one that has only these cards."""
    trial, size = position.copy(), position.sizes[source]
    trial.piles[source][:count] = position.piles[source][size - count : size]
    trial.sizes[source], trial.hidden[source] = count, 0
    fault = trial.fault(trial.move(source, target, count))
    if fault == "run_too_long":  # only if room is all that they lack
        for pile in set(trial.SOURCES) - {source, target}:
            trial.sizes[pile] = 0
        return fault if trial.cards_moved(source, target) == count else ""
    is_gap = trial.kinds[target] == COLUMN and not trial.sizes[target]
    return fault if is_gap or not trial.cards_moved(source, target) else ""


class Mover:
    """Picks cards up with the table's own cursor, so that the buttons can take over at any time."""

    def __init__(self) -> None:
        self._picked: list[int] | None = None  # the cursor's moves, if they are not a hint's

    def has_picked(self, table: Table) -> bool:
        """Whether cards that were pointed at are waiting for their destination."""
        return table.cursor.moves is self._picked

    def point(self, table: Table, pile: int, count: int = 1, waits: bool = False) -> "Cue":
        """Play a pile, or send to it the cards that are picked up.

        `count` is how many of its cards were pointed at. With `waits`, as for the first of two
        keys, a card that has only one place to go is still just picked up.
        """
        position, cursor = table.position, table.cursor
        offered = [move for move in cursor.moves if not DRAW <= move <= RECYCLE]
        if offered and pile == cursor.pile:
            return table.play(cursor.moves[cursor.choice])
        if self.has_picked(table) and position.kinds[pile] == COLUMN and not position.sizes[pile]:
            return self._send(table, pile, _count_for_a_gap(table))
        for move in offered:
            if position.destination(move) == destination_of(position, pile):
                return table.play(move)
        if self.has_picked(table) and pile != position.stock:
            return self._send(table, pile)
        if pile == position.stock and not waits:
            return self.draw(table)
        return self._pick(table, pile, count, waits)

    def draw(self, table: Table) -> "Cue":
        """Draw, or turn the waste over."""
        move = table.position.stock_move()
        table.cursor.go(table.position.stock)
        fault = table.position.fault(move)
        return self.let_go(table, fault) if fault else table.play(move)

    def let_go(self, table: Table, fault: str = "") -> "Cue":
        """Pick up nothing, and perhaps say why."""
        table.cursor.moves = []
        if fault:
            table.say(fault, "", "refusals")
        table.show_marks("refuse" if fault else "")
        return None

    def _send(self, table: Table, pile: int, count: int = 0) -> "Cue":
        move, fault = judge(table.position, table.cursor.pile, pile, count)
        return self.let_go(table, fault) if fault else table.play(move)

    def _pick(self, table: Table, pile: int, count: int, waits: bool) -> "Cue":
        position, cursor = table.position, table.cursor
        if pile != position.stock and not (pile in position.SOURCES and position.sizes[pile]):
            return self.let_go(table, "pile_empty" if waits and not position.sizes[pile] else "")
        if not position.is_free(pile):
            return self.let_go(table, "covered")
        cursor.go(pile)
        cursor.moves, moves = [], cursor.moves_from(pile)
        if not moves:
            table.show_marks()
            return table.press(A, 0)  # it draws, or says why there is no move
        runs = [judge(position, pile, position.destination(move), count)[0] for move in moves]
        if count > 1 and set(runs) != {NO_MOVE}:
            best, moves = runs[cursor.choice], [move for move in runs if move != NO_MOVE]
            cursor.choice = moves.index(best) if best in moves else 0
            must_ask = len(moves) > 1
        else:
            must_ask = count > 1 or cursor.must_ask(moves)  # other cards than were pointed at
        # A player who clicks both cards of a pair would otherwise draw, or play the next card.
        waits = waits or position.destination(moves[0]) in (position.stock, position.waste)
        if not (must_ask or (waits and _needs_two_keys(position, moves[0]))):
            return table.play(moves[0])
        self._picked = cursor.moves = moves
        table.screen.clear_sky()
        table.show_marks("pick")
        return None


def _count_for_a_gap(table: Table) -> int:
    """The cards that are marked for one gap go to any; 0 if their number is not a choice."""
    cursor, position = table.cursor, table.position
    for move in (cursor.moves[cursor.choice], *cursor.moves):
        if cursor.most_cards(move) and position.kinds[position.destination(move)] == COLUMN:
            return position.count(move)
    return 0


def _needs_two_keys(position: Position, move: int) -> bool:
    """All moves do, but those to a game's only target, and a king's out of the pyramid."""
    goes_alone = (
        PLACE in position.kinds and position.kinds[position.destination(move)] == FOUNDATION
    )
    return len(position.TARGETS) > 1 and not goes_alone
