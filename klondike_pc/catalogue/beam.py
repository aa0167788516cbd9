"""The builder's search: a beam over a game's own rules, which finds short wins."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from klondike.coach.stored import MOST_MOVES, choices
from klondike.engine.moves import DRAW, NO_MOVE
from klondike.engine.table import CELL, COLUMN, WASTE, Table

_WON = -(1 << 20)  # as an estimate
_EIGHTHS = 8
_PRIME = (1 << 55) - 55


@dataclass(frozen=True)
class Style:
    """How to search one game. Costs are in eighths of the estimate's unit."""

    estimate: Callable[..., int]  # of the distance to a win
    patience: int = 25  # moves without a better position, after which a beam is only wandering
    move_cost: int = 0
    pass_cost: int = 0  # for each move passed over, which makes a line longer to store
    draws_last: bool = False  # a draw waits until the beam has run out of patience


@dataclass
class _Node:
    table: Table
    cost: int
    parent: _Node | None
    move: int


@dataclass
class _Offer:
    rank: int
    cost: int
    parent: _Node
    move: int


class Beam:
    """Keeps the `width` best positions after each move. An estimate errs by less than `noise`."""

    def __init__(self, style: Style, width: int, noise: int = 0, seed: int = 0) -> None:
        self._style, self._width, self._noise = style, width, noise
        self._chance = random.Random(seed)
        self._seen: set[int] = set()
        self._spare: list[Table] = []

    def win(self, start: Table) -> list[int]:
        """The moves of a win, with each safe move as soon as it can be made; or none."""
        beam = self._keep_best([_Offer(0, 0, _Node(start, 0, None, NO_MOVE), NO_MOVE)])
        while beam:
            best, stale, drawn = self._style.estimate(beam[0].table), 0, []
            while beam and stale < self._style.patience:
                if beam[0].table.is_won():
                    moves = _moves_to(beam[0])
                    return moves if len(moves) < MOST_MOVES else []
                offers = [offer for node in beam for offer in self._offers(node)]
                older = beam
                if self._style.draws_last:
                    drawn += [offer for offer in offers if offer.move == DRAW]
                    beam = self._keep_best([offer for offer in offers if offer.move != DRAW])
                else:
                    beam = self._keep_best(offers)
                    self._spare += [node.table for node in older]
                nearest = self._style.estimate(beam[0].table) if beam else best
                best, stale = min(best, nearest), 0 if nearest < best else stale + 1
            beam = self._keep_best(drawn)
        return []

    def _offers(self, node: _Node) -> Iterator[_Offer]:
        style = self._style
        for passed, move in enumerate(choices(node.table, node.move)):
            if _only_reorders(node.table, move):
                continue
            cost = node.cost + style.move_cost + style.pass_cost * passed
            estimate = self._estimate_after(node.table, move)
            if self._noise:
                estimate += int(self._chance.random() * self._noise)
            yield _Offer(cost + _EIGHTHS * estimate, cost, node, move)

    def _estimate_after(self, table: Table, move: int) -> int:
        receipt = table.apply(move)
        safe = table.safe_move()
        if safe != NO_MOVE:
            estimate = self._estimate_after(table, safe)
        else:
            estimate = _WON if table.is_won() else self._style.estimate(table)
        table.revert(move, receipt)
        return estimate

    def _keep_best(self, offers: list[_Offer]) -> list[_Node]:
        kept: list[_Node] = []
        for entry in sorted([offer.rank << 20 | place for place, offer in enumerate(offers)]):
            offer = offers[entry & 0xFFFFF]
            table = self._copy(offer.parent.table)
            _play(table, offer.move)
            key = _key(table)
            if key in self._seen:
                self._spare.append(table)
                continue
            self._seen.add(key)
            kept.append(_Node(table, offer.cost, offer.parent, offer.move))
            if len(kept) == self._width:
                break
        return kept

    def _copy(self, table: Table) -> Table:
        if not self._spare:
            return table.copy()
        twin = self._spare.pop()
        twin.copy_from(table)
        return twin


def _only_reorders(table: Table, move: int) -> bool:
    """Whether a move takes a whole column to an empty one, where no stock deals onto them."""
    if table.stock >= 0:
        return False
    source, target = table.source(move), table.target(move)
    is_whole = table.kinds[source] == COLUMN and table.count(move) == table.sizes[source]
    return is_whole and table.kinds[target] == COLUMN and not table.sizes[target]


def _play(table: Table, move: int) -> list[int]:
    """Make a move, if it is one, and the safe moves after it; and return them all."""
    moves = []
    if move != NO_MOVE:
        moves.append(move)
        table.apply(move)
    while (move := table.safe_move()) != NO_MOVE:
        table.apply(move)
        moves.append(move)
    return moves


def _moves_to(node: _Node) -> list[int]:
    chosen = []
    while node.parent:
        chosen.append(node.move)
        node = node.parent
    table = node.table.copy()
    return [made for move in reversed(chosen) for made in _play(table, move)]


def _key(table: Table) -> int:
    """A hash that ignores the order of cells. A collision could only hide a win."""
    key, in_cells = 0, 0
    for pile, kind in enumerate(table.kinds):
        size = table.sizes[pile]
        if kind == CELL:
            in_cells += size << table.top(pile)
            continue
        key = (key * 131 + size) % _PRIME
        if kind == COLUMN or (kind == WASTE and len(table.TARGETS) > 1):
            for depth in range(size):
                key = (key * 131 + table.piles[pile][depth]) % _PRIME
        elif kind == WASTE:  # nothing leaves it, so only its top card's rank counts
            key = (key * 131 + table.top(pile) % 13) % _PRIME
    return key ^ in_cells
