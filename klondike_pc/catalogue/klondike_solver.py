"""Solves and grades Klondike's deals. No line takes a card back from a foundation."""

from __future__ import annotations

import random

from klondike.coach import LOST, finish
from klondike.coach.klondike.board import STEP, Board
from klondike.coach.klondike.choices import choices
from klondike.coach.klondike.search import search
from klondike.engine.game import Game
from klondike.engine.rules import Rules

TRIALS = 16

_SLIP = 0.2  # how often the grading player takes any choice but the first
_SHUFFLE = 0.5  # and the finder, once it has restarted
_FIRST_SPAN = 100  # positions before the first restart; each span is a sixteenth longer
_FIRST_LOOK = 4200  # positions, before a try at proving the deal lost
_REPAIR_LIMIT = 600
_PROOF_BYTES = 32_768
_KEY_FACTOR = 1_000_003
_KEY_MASK = (1 << 42) - 1


def solve_deal(deal: int, draw: int, limit: int) -> str | tuple[int, list[int]] | None:
    """The trials won and the departures; or "lost"; or None if undecided."""
    finder = _Finder(Board(Game(deal, Rules(draw)).position), deal)
    line = finder.win(min(limit, _FIRST_LOOK))
    if not line:
        # The coach's search only saves time, so a change to it changes no line.
        if finish(search(finder.board, min(limit, 2 * _FIRST_LOOK), _PROOF_BYTES))[0] == LOST:
            return "lost"
        line = finder.win(limit - _FIRST_LOOK)
    return (trials_won(deal, draw, TRIALS), finder.fold(line)) if line else None


def trials_won(deal: int, draw: int, trials: int) -> int:
    """How many games of a deal a quick, fallible player wins."""
    board, chance, won = Board(Game(deal, Rules(draw)).position), random.Random(deal), 0
    for _ in range(trials):
        path: list[int] = []
        while found := _listed(board):
            slips = len(found) > 1 and chance.random() < _SLIP
            path.append(found[int(chance.random() * (len(found) - 1))] if slips else found[-1])
            board.make(path[-1])
        won += board.is_won()
        board.unmake(path)
    return won


def _listed(board: Board) -> list[int]:
    found: list[int] = []
    choices(board, found, True, False)
    return found


class _Finder:
    """Looks for wins depth first, with room to remember every board that has none."""

    def __init__(self, board: Board, seed: int) -> None:
        self.board, self._chance = board, random.Random(seed)
        self._lost: set[int] = set()
        self._left = 0

    def win(self, limit: int) -> bytes:
        """A winning line found within `limit` positions, or none."""
        span = _FIRST_SPAN
        while limit > 0:
            self._left = min(span, limit)
            line = self._dive(0 if span == _FIRST_SPAN else _SHUFFLE)
            if line is not None or self._left > 0:
                return line or b""
            limit, span = limit - span, span + span // 16
        return b""

    def fold(self, line: bytes) -> list[int]:
        """The departures of a line like this one, which keeps to the first choice where it can."""
        departures, passed = [], 0
        while line:
            found = _listed(self.board)
            steps = [choice & STEP for choice in reversed(found)]
            if line[0] != steps[0]:
                line = self._line_after(found[-1], line) or line
            taken = steps.index(line[0])
            passed += taken - 1 if taken else len(steps) - 1
            if taken:
                departures.append(passed)
                passed = 0
            self.board.make(found[-1 - taken])
            line = line[1:]
        return departures

    def _line_after(self, choice: int, guide: bytes) -> bytes:
        """A winning line that starts with `choice`, or none."""
        board, path = self.board, [choice]
        board.make(choice)
        self._left = _REPAIR_LIMIT
        rest = self._dive(0)
        if rest is None:  # keep as close to the guide as the board allows
            while found := _listed(board):
                path.append(min(reversed(found), key=lambda c: guide.find(c & STEP) & STEP))
                board.make(path[-1])
            rest = b"" if board.is_won() else None
        line = b"" if rest is None else bytes(made & STEP for made in path) + rest
        board.unmake(path)
        return line

    def _dive(self, shuffle: float) -> bytes | None:
        """The rest of a win; None if there is none, or no positions are left."""
        board, key = self.board, self._key()
        if key in self._lost:
            return None
        self._left -= 1
        found = _listed(board)
        if not found and board.is_won():
            return b""
        if len(found) > 1 and shuffle and self._chance.random() < shuffle:
            found.append(found.pop(int(self._chance.random() * (len(found) - 1))))
        while found and self._left > 0:
            choice = found.pop()
            board.make(choice)
            line = self._dive(shuffle)
            board.make(choice, -1)
            if line is not None:
                return bytes((choice & STEP,)) + line
        if self._left > 0:
            self._lost.add(key)
        return None

    def _key(self) -> int:
        """A hash. A collision could only hide a win."""
        board = self.board
        key = board.turned if board.turned % board.draw and board.turned < len(board.talon) else 0
        for mask in board.masks:
            key = key * _KEY_FACTOR + mask & _KEY_MASK
            key ^= key >> 21
        return key
