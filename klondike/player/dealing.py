"""Leaves one game and starts the next."""

from __future__ import annotations

import struct

from micropython import const

from klondike import games
from klondike.engine.history import History
from klondike.player import records
from klondike.player.accounts import close_account
from klondike.player.session import BANKED, KNOWN_DEAL, WHOLE_GAME
from klondike.player.settings import ANY_DEAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from klondike.player.session import Session

_GRADES = const(3)


def start(
    session: Session,
    chance: int,
    name: str,
    deal: int = 0,
    options: Sequence[int] = (),
    level: int = 0,
) -> str:
    """Deal a game: by the settings, but for what is given. Returns what to tell the player.

    `chance` is a random deal. Call `leave` first.
    """
    rules, par, notice, grade = games.load(name), 0, "", 0
    flags = KNOWN_DEAL if deal else 0
    if level:
        from klondike.coach import catalogue

        try:
            deal, options, par = catalogue.level(name, level)
        except (OSError, ValueError):
            notice, level = "no_journey", 0
        flags |= KNOWN_DEAL if level and records.has_played(session, name, level, deal) else 0
    options = options or [session.settings[option] for option in rules.OPTIONS]
    position = rules(tuple(options[: len(rules.OPTIONS)]))
    if not deal and session.settings["deals"] != ANY_DEAL:
        from klondike.coach import catalogue

        pool = catalogue.pool_of(position)
        try:
            notice = "no_pool"
            if pool >= 0:
                grade, turn, salt = _take_turn(session, pool, catalogue.tallies(pool), chance)
                deal, notice = catalogue.pick(position, grade, turn, salt), "dealt"
        except OSError:
            notice, grade = "no_catalogue", 0
        except ValueError:
            notice, grade = "bad_catalogue", 0
    if position.score_form() == "money" and session.settings["bankroll"]:
        flags |= BANKED
    last: Any = getattr(session, "game", None)
    was_hopeless = last and last.deal == deal and not session.lost_from
    session.seat(History(position, deal or chance, last), flags, level, par)
    if was_hopeless and (last.position.NAME, last.position.options) == (name, position.options):
        session.lost_from = 0  # the proof still holds
    session.unsaved |= WHOLE_GAME
    return notice and session.word("notices", notice).split("|")[grade - 1]


def leave(session: Session) -> None:
    """Close the game's account. One whose finish is on offer is won, not lost."""
    from klondike.engine.finish import is_certain

    position = session.game.position
    if position.is_won():
        return
    if session.in_progress() and is_certain(position):
        while not position.is_won():
            session.play(position.finishing_move())
    close_account(session)


def _take_turn(
    session: Session, pool: int, tallies: list[bytes], chance: int
) -> tuple[int, int, int]:
    """A grade, how many of a pool's deals of it have been dealt, and the salt that orders them."""
    data = bytearray(session.records.get(records.TURNS) or struct.pack("<H", chance & 0xFFFF))
    at = 2 + 2 * _GRADES * pool
    data += bytes(max(0, at + 2 * _GRADES - len(data)))
    turns, place = struct.unpack_from("<HHH", data, at), session.settings["deals"] - 1
    if place < 0:  # any grade, but none that is used up while another is not
        laps = [turn // max(1, sum(tally)) for turn, tally in zip(turns, tallies)]
        places = [place for place, lap in enumerate(laps) if lap == min(laps)]
        place = places[chance % len(places)]
    struct.pack_into("<H", data, at + 2 * place, (turns[place] + 1) & 0xFFFF)
    records.write(session, records.TURNS, bytes(data))
    return place + 1, turns[place], struct.unpack_from("<H", data)[0]
