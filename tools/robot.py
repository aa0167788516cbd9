"""Finds the fewest presses that make a game's moves, by trying them on the real controls."""

import copy
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from klondike.engine.moves import COLUMNS, DRAW, FOUNDATION, make_move
from klondike.play import DOWN, LEFT, RIGHT, UP, A, B
from klondike.play.controls import Controls
from klondike.play.session import Session
from klondike.play.settings import SKIP_PILES
from klondike_pc.game_file import parse_move, read_entries, set_up
from klondike_pc.virtual import BUTTONS
from tools import ROOT

_LONG_AGO_MS = 10_000


def own_wins() -> list[Any]:
    """Two games played to a win: one drawing three, then one drawing one."""
    return read_entries(ROOT / "tests" / "data" / "wins.json")


class Robot:
    """Plays a game on its own session, and tells which presses it used."""

    def __init__(self, entry: Any, skip_piles: bool = False) -> None:
        self._written, self._moves, _ = set_up(entry)
        self.session = Session(lambda: 1)
        self.session.settings[SKIP_PILES] = skip_piles
        self.session.deal(self._written.deal, self._written.rules)
        self._controls = Controls(self.session)
        # The buttons treat all empty columns as one, so the two tables' columns may differ.
        self._column = list(range(COLUMNS))

    def moves(self) -> Iterator[list[str]]:
        """The presses for each move."""
        for text in self._moves:
            move = parse_move(self._written.position, text)
            presses = self._presses_for(move)
            self._written.play(move)
            yield [BUTTONS[button] for button in presses]

    def _presses_for(self, move: int) -> list[int]:
        if move >= DRAW:
            self._controls.press(B, 0, _LONG_AGO_MS)
            return [B]
        position, column = self.session.game.position, self._column
        source, destination = (column[p] if p < COLUMNS else p for p in (move >> 3, move & 7))
        if destination < FOUNDATION and not position.sizes[destination]:
            whole = (
                source < COLUMNS
                and position.cards_moved(source, destination) == position.sizes[source]
            )
            offered = source if whole else position.sizes.index(0)
            here, there = column.index(destination), column.index(offered)
            column[here], column[there] = offered, destination
            if whole:
                return []  # a king from one bare column to another changes nothing
            destination = offered
        presses = self._walk(lambda controls: controls.pile == source) + [A]
        self._controls.press(A, 0, _LONG_AGO_MS)
        if self._controls.choices:
            wanted = make_move(source, destination)
            presses += self._walk(lambda controls: controls.offered_move(controls.choice) == wanted)
            self._controls.press(A, 0, _LONG_AGO_MS)
            presses.append(A)
        return presses

    def _walk(self, arrived: Any) -> list[int]:
        queue: list[tuple[Controls, list[int]]] = [(self._controls, [])]
        for controls, path in queue:
            if arrived(controls):
                self._controls = controls
                return path
            for button in (RIGHT, LEFT, DOWN, UP) if len(path) < COLUMNS else ():
                after = copy.copy(controls)
                after.press(button, 0, _LONG_AGO_MS)
                if all(vars(after) != vars(seen) for seen, _ in queue):
                    queue.append((after, [*path, button]))
        raise ValueError("the cursor cannot get there")


def presses_a_move(path: Path, skip_piles: bool = False) -> float:
    """The mean over a file of games."""
    counts = [
        len(presses) for entry in read_entries(path) for presses in Robot(entry, skip_piles).moves()
    ]
    return sum(counts) / len(counts)
