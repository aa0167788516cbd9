"""Statistics, top scores and the Vegas bankroll, kept packed as they are saved.

A game is entered once, when it is won or left.
"""

from __future__ import annotations

import struct

from micropython import const

from klondike.engine.rules import UNSCORED, VEGAS
from klondike.play.session import BANKED, HINTED, KNOWN_DEAL, STARTED, UNDONE, Session

TOP = const(5)

# played, won, streak, best streak, best time and its marks, fewest moves and their marks
_STATISTICS = "<IIHHHBHB"
_STATISTICS_AT = const(4)
_STATISTICS_SIZE = const(18)
# score, deal (0 in an empty place), seconds, marks, with the pass limit above them
_SCORE = "<hIHB"
_SCORES_AT = const(40)
_SCORE_SIZE = const(9)
_PASSES_SHIFT = const(4)
_MARKS = UNDONE | HINTED | KNOWN_DEAL
_MOST = const(0xFFFF)


def statistics(records: bytearray, draw: int) -> tuple[int, ...]:
    """The figures of one draw count, in the order of _STATISTICS."""
    return struct.unpack_from(_STATISTICS, records, _STATISTICS_AT + draw // 3 * _STATISTICS_SIZE)


def top_scores(records: bytearray, draw: int, scoring: int) -> list[tuple[int, ...]]:
    """The best games first, as (score, deal, seconds, marks, passes)."""
    table: list[tuple[int, ...]] = []
    for place in range(TOP):
        score, deal, seconds, packed = struct.unpack_from(
            _SCORE, records, _score_at(draw, scoring, place)
        )
        if deal:
            table.append((score, deal, seconds, packed & _MARKS, packed >> _PASSES_SHIFT))
    return table


def score_entry(session: Session) -> tuple[int, ...]:
    """The session's game as a row of `top_scores`."""
    game = session.game
    score, seconds = min(game.score(session.seconds), _MOST // 2), min(session.seconds, _MOST)
    return score, game.deal, seconds, session.flags & _MARKS, game.rules.passes


def enter_game(session: Session) -> None:
    """Count the session's game, won or lost."""
    rules = session.game.rules
    if session.flags & BANKED:
        struct.pack_into("<i", session.records, 0, session.bankroll() + session.game.score())
    if session.flags & STARTED:
        _count(session)
        # In Vegas a lost game can still pay.
        if rules.scoring == VEGAS or (session.won and rules.scoring != UNSCORED):
            _rank(session.records, rules.draw, rules.scoring, score_entry(session))


def _count(session: Session) -> None:
    draw, marks = session.game.rules.draw, session.flags & _MARKS
    played, won, streak, longest, time, time_marks, moves, moves_marks = statistics(
        session.records, draw
    )
    streak = min(streak + 1, _MOST) if session.won else 0
    if session.won:
        if not won or session.seconds < time:
            time, time_marks = min(session.seconds, _MOST), marks
        if not won or session.game.made < moves:
            moves, moves_marks = min(session.game.made, _MOST), marks
        won += 1
    figures = (played + 1, won, streak, max(streak, longest), time, time_marks, moves, moves_marks)
    offset = _STATISTICS_AT + draw // 3 * _STATISTICS_SIZE
    struct.pack_into(_STATISTICS, session.records, offset, *figures)


def _rank(records: bytearray, draw: int, scoring: int, entry: tuple[int, ...]) -> None:
    table = top_scores(records, draw, scoring)
    table.insert(sum(1 for row in table if row[0] >= entry[0]), entry)
    for place, (score, deal, seconds, marks, passes) in enumerate(table[:TOP]):
        packed = marks | passes << _PASSES_SHIFT
        offset = _score_at(draw, scoring, place)
        struct.pack_into(_SCORE, records, offset, score, deal, seconds, packed)


def _score_at(draw: int, scoring: int, place: int) -> int:
    return _SCORES_AT + ((draw // 3 * UNSCORED + scoring) * TOP + place) * _SCORE_SIZE
