"""Finds a way to get further. The walk knows a game by its rules alone."""

from __future__ import annotations

from klondike.coach import LOST, UNKNOWN, WINNABLE
from klondike.engine.moves import NO_MOVE, RECYCLE
from klondike.engine.table import CELL, COLUMN, FOUNDATION, WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from klondike.coach import Job
    from klondike.engine.table import Table

_MOST_TRIED = 200  # moves
_MOST_WAITING = 48  # a table with so many moves open is too lively to be worth the walk


def way_on(start: Table) -> Job[tuple[int, list[int]]]:
    """LOST in a dead end; or WINNABLE, and moves that end in progress.

    Progress is turning a card, taking one from the stock or the waste for good, putting one on
    the waste, or raising a foundation higher than now. Short of that, turning the stock and moving
    on the table leave each other alone, so only the table's arrangements are walked.
    """
    if start.is_won():
        return WINNABLE, []
    table = start.copy()
    tried, seen = [NO_MOVE], set()  # each is `the number of the one before << 16 | move`
    for number, entry in enumerate(tried):  # which grows
        if number > _MOST_TRIED or len(tried) - number > _MOST_WAITING:
            return UNKNOWN, []
        path: list[int] = []
        while entry != NO_MOVE:
            path.insert(0, entry & 0xFFFF)
            entry = tried[entry >> 16]
        table.copy_from(start)
        for move in path:
            table.apply(move)
        yield 1
        key = _changes(table, start)
        if key is None:
            return WINNABLE, path
        if key in seen:
            continue
        seen.add(key)
        moves: list[int] = []
        for source in table.SOURCES:
            list_moves(table, source, table.TARGETS, moves)
            yield 0
        for move in moves:
            source, target = table.source(move), table.target(move)
            kind, size = table.kinds[target], table.sizes[target]
            rises = kind == FOUNDATION and size >= start.sizes[target]
            if rises or table.waste in (source, target):
                return WINNABLE, path + [move]
            # Moving a whole column to an empty one changes nothing.
            is_whole = not size and table.count(move) == table.sizes[source]
            if not (is_whole and kind == COLUMN and table.kinds[source] == COLUMN):
                tried.append(number << 16 | move)
        if (yield from _stock_helps(table, path)):
            return WINNABLE, path
    return LOST, []


def list_moves(table: Table, source: int, targets: Iterable[int], moves: list[int]) -> None:
    """Add the legal moves from a pile to some of the game's TARGETS."""
    if table.sizes[source] and table.is_free(source):
        for target in targets:
            most = table.cards_moved(source, target)
            if most:
                for count in range(
                    1 if table.SPLITS and not table.sizes[target] else most, most + 1
                ):
                    moves.append(table.move(source, target, count))


def _changes(table: Table, start: Table) -> bytes | None:
    """The piles that differ, as an exact key; or None for progress. The cells hold the rest."""
    if table.hidden != start.hidden:
        return None
    key = b""
    for pile, kind in enumerate(table.kinds):
        size, was = table.sizes[pile], start.sizes[pile]
        if size > was and kind == FOUNDATION:
            return None
        cards, old_cards = table.piles[pile], start.piles[pile]
        if kind != CELL and (size != was or cards != old_cards):
            cards = cards[:size]
            if cards != old_cards[:was]:
                key += bytes((pile + 128,)) + bytes(cards[table.hidden[pile] :])
    return key


def _stock_helps(table: Table, moves: list[int]) -> Job[bool]:
    """Turn the stock through one whole pass, adding to `moves`, until a move comes of it."""
    recycles, waste = 0, table.waste
    while recycles < 2 and not table.fault(move := table.stock_move()):
        moves.append(move)
        if waste < 0:  # the draw is on to the columns
            return True
        recycles += move == RECYCLE
        table.apply(move)
        length = len(moves)
        for source in table.SOURCES:
            if table.kinds[source] >= WASTE:
                list_moves(table, source, table.TARGETS, moves)
            elif waste not in table.SOURCES:
                list_moves(table, source, (waste,), moves)
        yield 0
        if len(moves) > length:
            del moves[length + 1 :]
            return True
    return False
