"""Enters a game in the records: once, when it is won or left."""

from __future__ import annotations

import struct

from klondike.games import NAMES
from klondike.player.records import (
    CHARTS,
    HELPED,
    LARGEST,
    MEDALS,
    MONEY,
    MOST_RECENT,
    OUTCOME,
    RECENT,
    SCORE,
    TALLIES,
    TALLY,
    TOP,
    WON,
    key_of,
    medal_earned,
    medals,
    read,
    score_row,
    tally,
    write,
)
from klondike.player.session import BANKED, BANKROLL, HINTED, LEVELS, SHOWN, STARTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.player.session import Session


def enter_game(session: Session, is_watched: bool = False) -> None:
    """Count the session's game, won or lost. One that is only watched is only a recent game."""
    position, row = session.game.position, score_row(session)
    score, deal, _, marks, options = row
    if session.flags & SHOWN:
        return
    if session.flags & BANKED:
        write(session, BANKROLL, struct.pack("<i", session.bankroll() + score))
    if session.flags & STARTED:
        _count(session, key_of(position.NAME, TALLIES + position.tally()), row)
        # For money, a lost game can still pay.
        if marks & (WON | MONEY) and position.score_form() != "none":
            _rank(session, key_of(position.NAME, CHARTS + position.chart()), row)
    elif not is_watched:
        return
    latest = struct.pack(OUTCOME, NAMES.index(position.NAME), deal, marks, options, session.level)
    recent = latest + session.records.get(RECENT, b"")
    write(session, RECENT, recent[: MOST_RECENT * len(latest)])
    if session.level and marks & WON:
        _award(session)


def close_account(session: Session, is_watched: bool = False) -> None:
    """Count the game as it stands, and never again."""
    enter_game(session, is_watched)
    session.mark(SHOWN | HINTED)


def _count(session: Session, key: int, row: tuple) -> None:
    score, _, seconds, marks, _ = row
    played, won, streak, longest, time, time_marks, moves, moves_marks, winnings = tally(
        session, key
    )
    streak = min(streak + 1, LARGEST) if marks & WON else 0
    if marks & WON:
        # A record without help gives way only to a better one without help.
        helped, made = bool(marks & HELPED), min(session.game.made, LARGEST)
        if not won or (helped, seconds) < (bool(time_marks & HELPED), time):
            time, time_marks = seconds, marks
        if not won or (helped, made) < (bool(moves_marks & HELPED), moves):
            moves, moves_marks = made, marks
        won += 1
    if marks & MONEY:
        winnings, moves_marks = winnings + score, moves_marks | MONEY
    bests = (max(streak, longest), time, time_marks, moves, moves_marks, winnings)
    write(session, key, struct.pack(TALLY, played + 1, won, streak, *bests))


def _rank(session: Session, key: int, row: tuple) -> None:
    rows = read(session, key, SCORE) + [row]
    order = []
    for age, (score, _, _, marks, _) in enumerate(rows):
        # A loss of money is no record, or a few deals that were left would push out a helped win.
        order.append((score < 0 and marks & MONEY > 0, marks & HELPED > 0, -score, age))
    write(session, key, b"".join([struct.pack(SCORE, *rows[at[3]]) for at in sorted(order)[:TOP]]))


def _award(session: Session) -> None:
    earned, packed = medals(session), bytearray(LEVELS // 4)
    earned[session.level - 1] = max(earned[session.level - 1], medal_earned(session))
    for level, medal in enumerate(earned):
        packed[level >> 2] |= medal << 2 * (level & 3)
    write(session, key_of(session.game.position.NAME, MEDALS), bytes(packed))
