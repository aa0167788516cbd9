"""Statistics, top scores, medals and recent games, each kept packed under a one-byte key.

A key is 16 times a game's number, plus a slot. accounts.py adds to them.
"""

from __future__ import annotations

import struct

from micropython import const

from klondike.games import NAMES
from klondike.player.session import (
    HINTED,
    KNOWN_DEAL,
    LEVELS,
    RECORDS,
    UNDONE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.player.session import Session

# Slots: four tallies, six charts and the medals.
TALLIES = const(0)
CHARTS = const(4)
MEDALS = const(10)
# Keys that belong to no game.
RECENT = const(0xF0)
TURNS = const(0xF1)

# played, won, streak, best streak, best time and its marks, fewest moves and their marks, winnings
TALLY = "<IIHHHBHBi"
SCORE = "<hIHB3s"  # score, deal, seconds, marks, options
OUTCOME = "<BIB3sB"  # game, deal, marks, options, level

# Marks, beside a game's flags.
WON = const(8)
MONEY = const(16)

TOP = const(5)
MOST_RECENT = const(10)
HELPED = UNDONE | HINTED
LARGEST = const(0xFFFF)  # that two bytes of a record hold
SLOTS = const(16)


def key_of(name: str, slot: int) -> int:
    """The key of one of a game's records."""
    return NAMES.index(name) * SLOTS + slot


def read(session: Session, key: int, form: str) -> list[tuple]:
    """A record's rows."""
    data = session.records.get(key, b"")
    return [struct.unpack_from(form, data, at) for at in range(0, len(data), struct.calcsize(form))]


def write(session: Session, key: int, data: bytes) -> None:
    """Replace a record."""
    session.records[key] = data
    if key not in list(session.new_records):
        session.new_records.append(key)
    session.unsaved |= RECORDS


def tally(session: Session, key: int) -> tuple[int, ...]:
    """A set of statistics, in the order of TALLY."""
    return struct.unpack(TALLY, session.records.get(key) or bytes(struct.calcsize(TALLY)))


def medals(session: Session, name: str = "") -> list[int]:
    """For each level of this game's journey, or of another's: 0, or 1 to 3 for bronze to gold."""
    data = session.records.get(key_of(name or session.game.position.NAME, MEDALS))
    data = data or bytes(LEVELS // 4)
    return [data[level >> 2] >> 2 * (level & 3) & 3 for level in range(LEVELS)]


def has_played(session: Session, name: str, level: int, deal: int) -> bool:
    """Whether a level has a medal, or its deal is among the recent games."""
    tried = [row[1] for row in read(session, RECENT, OUTCOME) if row[0] == NAMES.index(name)]
    return deal in tried or medals(session, name)[level - 1] > 0


def medal_earned(session: Session) -> int:
    """By the level that has just been won."""
    if session.flags & HINTED:
        return 1
    return 2 if session.flags & UNDONE or session.game.made > session.par else 3


def score_row(session: Session) -> tuple:
    """The session's game as a row of a chart."""
    position, marks = session.game.position, session.flags & (HELPED | KNOWN_DEAL)
    marks |= WON * session.is_won() | MONEY * (position.score_form() == "money")
    score = max(-LARGEST // 2, min(position.score(session.seconds), LARGEST // 2))
    options = (bytes(position.options) + bytes(3))[:3]
    return score, session.game.deal, min(session.seconds, LARGEST), marks, options


def marked(value: object, marks: int) -> str:
    """The marks go first, and apart, so that they cannot be read as part of the value."""
    signs = [
        sign for mark, sign in ((UNDONE, "↶"), (HINTED, "✎"), (KNOWN_DEAL, "#")) if marks & mark
    ]
    return f"{' '.join(signs)}   {value}".strip()


def wipe(session: Session) -> None:
    """Forget all but the medals, and which deals have had their turn."""
    for key in list(session.records):
        if key % SLOTS != MEDALS and key != TURNS:
            write(session, key, b"")
