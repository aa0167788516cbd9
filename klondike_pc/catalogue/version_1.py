"""Follows the lines of a version 1 file, whose departures count more choices than today's."""

from pathlib import Path

from klondike.coach import finish
from klondike.coach.catalogue import FIRST, look_up
from klondike.coach.klondike.board import FROM_TABLE, HOMEWARD, MERIT_SHIFT, Board
from klondike.coach.klondike.choices import choices
from klondike.coach.klondike.stored import unfold
from klondike.engine.game import Game
from klondike.engine.rules import Rules


def is_one(path: str) -> bool:
    """Whether a file is of that version."""
    with Path(path).open("rb") as file:
        return file.read(len(FIRST)) == FIRST


def line_of(deal: int, draw: int, path: str) -> bytes:
    """The line of a listed deal."""
    board = Board(Game(deal, Rules(draw)).position)
    return finish(unfold(board, look_up(deal, draw, path)[1], _choices))


def _choices(board: Board, found: list[int], *_: bool) -> None:
    """With cards back from a foundation, and every talon card that can go home."""
    choices(board, found)
    if not any(_is_forced(choice) for choice in found):
        every: list[int] = []
        choices(board, every, thrifty=False)
        rising = [choice for choice in every if choice & HOMEWARD and not choice & FROM_TABLE]
        found[:] = sorted({*found, *rising})


def _is_forced(choice: int) -> bool:
    return bool(choice & HOMEWARD) and not choice >> MERIT_SHIFT
