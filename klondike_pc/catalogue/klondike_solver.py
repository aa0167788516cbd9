"""Solves and grades Klondike's deals, with its own search."""

from __future__ import annotations

import random

from klondike.coach import LOST, WINNABLE, finish
from klondike.coach.klondike.board import RETURNS, STEP, Board
from klondike.coach.klondike.choices import choices
from klondike.coach.klondike.search import search
from klondike.engine.game import Game
from klondike.engine.rules import Rules

TRIALS = 16

_SLIP = 0.2  # how often the grading player takes any choice but the first
_REPAIR_LIMIT = 150
_BYTES_A_POSITION = 8


def solve_deal(deal: int, draw: int, limit: int) -> str | tuple[int, list[int]] | None:
    """The trials won and the departures; or "lost"; or None if undecided."""
    board = Board(Game(deal, Rules(draw)).position)
    verdict, line = finish(search(board, limit, limit * _BYTES_A_POSITION))
    if verdict != WINNABLE:
        return "lost" if verdict == LOST else None
    return trials_won(deal, draw, TRIALS), _fold(board, line)


def trials_won(deal: int, draw: int, trials: int) -> int:
    """How many games of a deal a quick, fallible player wins."""
    board, chance = Board(Game(deal, Rules(draw)).position), random.Random(deal)
    return sum(_fallible_play(board, chance) for _ in range(trials))


def _fallible_play(board: Board, chance: random.Random) -> bool:
    path = []
    while found := _listed(board):
        slips = len(found) > 1 and chance.random() < _SLIP
        path.append(found[int(chance.random() * (len(found) - 1))] if slips else found[-1])
        board.make(path[-1])
    return _take_back(board, path)


def _listed(board: Board) -> list[int]:
    """The choices that take no card back, most promising last."""
    found: list[int] = []
    choices(board, found)
    return [choice for choice in found if not choice & RETURNS]


def _take_back(board: Board, path: list[int]) -> bool:
    """Returns whether the path had won."""
    won = board.is_won()
    board.unmake(path[:])
    return won


def _fold(board: Board, line: bytes) -> list[int]:
    """The departures of a line like this one, which keeps to the first choice wherever it can."""
    departures, passed = [], 0
    while line:
        found: list[int] = []
        choices(board, found)
        steps = [choice & STEP for choice in reversed(found)]
        if line[0] != steps[0] and not line[0] & RETURNS:
            line = _line_after(board, found[-1], line) or line
        taken = steps.index(line[0])
        passed += taken - 1 if taken else len(steps) - 1
        if taken:
            departures.append(passed)
            passed = 0
        board.make(found[-1 - taken])
        line = line[1:]
    return departures


def _line_after(board: Board, choice: int, guide: bytes) -> bytes:
    """A winning line that starts with `choice` and takes no card back, or none."""
    board.make(choice)
    verdict, line = finish(search(board, _REPAIR_LIMIT, 2048))
    if verdict != WINNABLE or max(line, default=0) & RETURNS:
        path = []
        while found := _listed(board):  # keep as close to the guide as the board allows
            path.append(min(reversed(found), key=lambda c: guide.find(c & STEP) % (len(guide) + 1)))
            board.make(path[-1])
        verdict = WINNABLE if _take_back(board, path) else LOST
        line = bytes(made & STEP for made in path)
    board.make(choice, -1)
    return bytes([choice & STEP]) + line if verdict == WINNABLE else b""
