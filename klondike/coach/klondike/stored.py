"""Unfolds the catalogue's lines for Klondike. docs/catalogue.md has the format."""

from __future__ import annotations

from klondike.coach import const
from klondike.coach.klondike.board import STEP, Board
from klondike.coach.klondike.choices import choices
from klondike.engine.position import Position
from klondike.engine.rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.coach import Job

_LONGEST_LINE = const(200)


def stored_line(deal: int, draw: int, path: str = "") -> Job[bytes]:
    """The catalogue's line for a deal. Empty if it has none, or cannot be read."""
    from klondike.coach.catalogue import look_up

    yield 0
    try:
        grade, departures = look_up(deal, draw, path)
    except (OSError, ValueError):
        return b""
    if not grade:
        return b""
    yield 0
    position = Position(Rules(draw))
    position.deal(deal)
    yield 0
    return (yield from unfold(Board(position), departures))


def unfold(board: Board, departures: list[int], offer: Callable[..., None] = choices) -> Job[bytes]:
    """Play the board out by its departures, and return the line.

    Along a line, number every choice that is not the most promising one. A departure says
    how many of those are passed over before the one that is taken.
    """
    line = bytearray()
    found: list[int] = []
    index = passed = 0
    while len(line) < _LONGEST_LINE:
        offer(board, found, True, False)
        if not found:
            break
        choice = found.pop()
        while found and index < len(departures):
            other = found.pop()
            if passed == departures[index]:
                choice, index, passed = other, index + 1, 0
                break
            passed += 1
        found.clear()
        board.make(choice)
        line.append(choice & STEP)
        yield 0
    return bytes(line)
