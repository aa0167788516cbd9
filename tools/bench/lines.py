"""Won games to play, and the presses that they take."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from klondike import games
from klondike.coach import WINNABLE, finish
from klondike.coach.advice import adviser_for
from klondike.engine.history import History
from klondike.engine.notation import describe
from tools.bench import Row
from tools.robot import Robot, presses_a_move

_ONE_TARGET = ("pyramid", "tripeaks", "golf")


def winning_presses(game: History) -> list[list[str]]:
    """Those of each move of the coach's win of a fresh deal; none if it finds none."""
    won = History(game.position.copy(), game.deal)
    adviser = adviser_for(won.position, won.deal)
    if finish(adviser.judge(won.position, adviser.verdict_limit)) != WINNABLE:
        return []
    for move in adviser.plan:
        won.play(move)
    return list(Robot(describe(won)).moves())


def first_win(name: str) -> tuple[History, list[list[str]]]:
    """The first deal of a game that the coach wins, and its presses."""
    dealt = (History(games.load(name)(), deal) for deal in itertools.count(1))
    return next((game, presses) for game in dealt if (presses := winning_presses(game)))


def presses(folder: Path, replays: Path | None = None) -> Iterator[Row]:
    """Over the won lines of replays.json, for Klondike, and of games/NAME.json for the others."""
    for name in games.NAMES:
        is_klondike = name == "klondike"
        path = (
            (replays or folder / "replays.json") if is_klondike else folder / f"games/{name}.json"
        )
        figure = f"not counted: {path.name} is absent"
        if path.is_file():
            plain, skipping = (presses_a_move(path, skip) for skip in (False, True))
            figure = f"{plain:.2f}; {skipping:.2f} skipping piles"
        aim = "2.4" if is_klondike else "aim 2.5" if name in _ONE_TARGET else "aim 4"
        yield "Presses a move" if is_klondike else f"Presses a move, {name}", figure, aim
