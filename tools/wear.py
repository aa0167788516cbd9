"""Counts erases over simulated play, and works out ten years of it. Run: run.py wear"""

import struct
from dataclasses import dataclass
from functools import cache
from typing import Any

from klondike import games
from klondike.coach import catalogue, finish
from klondike.coach.stored import stored_plan
from klondike.engine.history import History
from klondike.engine.notation import describe
from klondike.player import records
from klondike.player.session import BANKROLL, Session
from tools.flash import Board
from tools.handheld import Player, without_screen
from tools.robot import Robot, own_wins

GAMES_IN_TEN_YEARS = 36_500
_RATED = {"rp2": (100_000, 100_000), "samd51": (10_000, 100_000)}  # nvm, drive
_THINKING_MS = 2500
_GAMES_MEASURED = 42


@dataclass
class Wear:
    """Of one chip's nvm or drive."""

    part: str
    erases: int  # of its most worn sector
    games: int
    rated: int

    @property
    def in_ten_years(self) -> int:
        """At ten games a day."""
        return round(self.erases / self.games * GAMES_IN_TEN_YEARS)


def fill_records(session: Session) -> None:
    """Every record that play can make, at its longest."""

    def put(key: int, data: bytes) -> None:
        records.write(session, key, data)

    for name in games.NAMES:
        words, options = session.words(name), bytes(games.load(name)().options)
        for number in range(len(words["tallies"].split("|"))):
            tally = struct.pack(records.TALLY, 900, 500, 3, 40, 95, 1, 88, 2, -5000)
            put(records.key_of(name, records.TALLIES + number), tally)
        for number in range(len(words["charts"].split("|"))):
            rows = [(600 - n, 1 + n, 100, records.WON, options) for n in range(records.TOP)]
            chart = b"".join(struct.pack(records.SCORE, *row) for row in rows)
            put(records.key_of(name, records.CHARTS + number), chart)
        put(records.key_of(name, records.MEDALS), b"\x9d" * 25)
    recent = [
        (number, 7, records.WON, bytes(games.load(games.NAMES[number])().options), number)
        for number in (list(range(len(games.NAMES))) * 10)[:10]
    ]
    put(records.RECENT, b"".join(struct.pack(records.OUTCOME, *row) for row in recent))
    put(records.TURNS, bytes(range(56)))
    put(BANKROLL, struct.pack("<i", -5000))


@cache
def catalogued_win(name: str) -> Any:
    """A won game by the usual rules, as an entry of a replay file."""
    if name == games.NAMES[0]:
        return own_wins()[0]
    game = History(games.load(name)(), catalogue.level(name, 1)[0])
    for move in finish(stored_plan(game.position.copy(), game.deal)):
        game.play(move)
    return describe(game)


@cache
def _presses(name: str) -> list[str]:
    return [" ".join(presses) for presses in Robot(catalogued_win(name)).moves()]


def measure(
    chip: str, count: int, usb: bool = False, names: tuple[str, ...] = games.NAMES
) -> list[Wear]:
    """Play each game in turn, a move every 2.5 s: a win, and then a loss.

    The loss follows the win almost to its end, and then takes every move back.
    """
    board = Board(chip, cluster=7)  # slots straddle sectors
    if usb:
        board.plug()
    with without_screen():
        player = Player(board.power_on(), settings={"animation": 0})
        fill_records(player.session)  # as after some months: they leave the least room for steps
        for number in range(count):
            name, is_won = names[number // 2 % len(names)], not number % 2
            player.redeal(catalogued_win(name)["deal"], name)
            moves = _presses(name)
            for presses in moves if is_won else moves[:-1] + ["select"] * (len(moves) - 1):
                player.press(f"{presses} wait={_THINKING_MS}")
            assert player.session.is_won() == is_won
    flashes = (("nvm", board.nvm), ("drive", board.drive))
    return [
        Wear(part, max(flash.erases.values(), default=0), count, rated)
        for (part, flash), rated in zip(flashes, _RATED[chip], strict=True)
    ]


def main() -> None:
    """Print a Markdown table: of all games in turn, and of the game that wears most on its own."""
    print(
        "| Chip | Power | Part | Most erases of a sector | In ten years | Rated "
        "| Worst game | In ten years |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for chip in _RATED:
        for usb in (False, True):
            alone = {name: measure(chip, _GAMES_MEASURED, usb, (name,)) for name in games.NAMES}
            for part, mixed in enumerate(measure(chip, _GAMES_MEASURED, usb)):
                erases, name = max((worn[part].erases, name) for name, worn in alone.items())
                if erases:
                    print(
                        f"| {chip} | {'PC' if usb else 'battery'} | {mixed.part} "
                        f"| {mixed.erases} in {mixed.games} games | {mixed.in_ten_years:,} "
                        f"| {mixed.rated:,} "
                        f"| {name}: {erases} | {alone[name][part].in_ten_years:,} |"
                    )


if __name__ == "__main__":
    main()
