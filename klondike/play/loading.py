"""Reads saved chunks back into a session. Every move goes through the engine again.

Anything that is not a possible game raises ValueError.
"""

import struct

from klondike.engine.cards import DECK_SIZE
from klondike.engine.deal import LAST_DEAL
from klondike.engine.game import HISTORY_LIMIT
from klondike.engine.moves import AUTOMATIC, COLUMNS, PILES
from klondike.engine.position import PILE_CAPACITY, Position
from klondike.engine.rules import UNSCORED, Rules
from klondike.play.session import (
    CHUNK_SIZE,
    GAME,
    GAME_HEAD,
    GAME_HEAD_SIZE,
    POSITION_HEAD,
    RECORDS,
    RECORDS_SIZE,
    SECONDS_SIZE,
    SET_ASIDE,
    SETTINGS,
    STEPS,
    Session,
    chunk_head,
)
from klondike.play.settings import DRAWS, OPTION_COUNTS

_SIZES_AT = GAME_HEAD_SIZE + 8
_CARDS_AT = _SIZES_AT + PILES + COLUMNS
_LARGEST_ASIDE = 2400  # with everything else, it still fits an image
_LARGEST_NUMBER = 0xFFFFFF


def unpack(session: Session, payload: memoryview, unread: bytearray | None = None) -> int:
    """Apply one record's chunks, and return the parts that it held.

    Given `unread`, the game's chunks are gathered there instead of being played.
    """
    parts = offset = 0
    while offset < len(payload):
        _require(offset + CHUNK_SIZE <= len(payload))
        tag, length = payload[offset], payload[offset + 1] | payload[offset + 2] << 8
        offset += CHUNK_SIZE + length
        _require(offset <= len(payload))
        data = payload[offset - length : offset]
        if unread is not None and tag in (GAME, STEPS):
            if tag == GAME:
                unread[:] = b""
            if len(unread) + CHUNK_SIZE + length <= _LARGEST_ASIDE:
                unread += chunk_head(tag, length) + bytes(data)
        elif tag == STEPS:
            _unpack_steps(session, data)
        elif tag == GAME:
            _unpack_game(session, data)
        elif tag == SETTINGS:
            _unpack_settings(session, data)
        elif tag == RECORDS:
            _unpack_records(session, data)
        else:
            _require(tag == SET_ASIDE and length <= _LARGEST_ASIDE)
            session.set_aside = bytes(data)
        parts |= tag
    return parts


def resume_set_aside(session: Session) -> None:
    """Put the game that was set aside back on the table."""
    try:
        _require(unpack(session, memoryview(session.set_aside)) & GAME)
        session.assess()
    except ValueError:
        session.deal()
        session.refuse("That game was damaged")
    session.set_aside = b""
    session.unsaved |= SET_ASIDE | GAME


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("damaged save")


def _unpack_settings(session: Session, data: memoryview) -> None:
    _require(len(data) <= len(OPTION_COUNTS))  # a shorter list leaves the later defaults
    for index, option in enumerate(data):
        _require(option < OPTION_COUNTS[index])
        session.settings[index] = option


def _unpack_records(session: Session, data: memoryview) -> None:
    from klondike.play.records import statistics, top_scores

    _require(len(data) == RECORDS_SIZE)
    session.records = bytearray(data)
    _require(abs(session.bankroll()) < LAST_DEAL)
    for draw in DRAWS:
        played, won, streak, longest = statistics(session.records, draw)[:4]
        _require(streak <= longest <= won <= played < LAST_DEAL)
        for scoring in range(UNSCORED):
            for _, deal, _, _, passes in top_scores(session.records, draw, scoring):
                _require(deal <= LAST_DEAL and passes in (0, 1, 3))


def _unpack_steps(session: Session, data: memoryview) -> None:
    _require(len(data) >= SECONDS_SIZE)
    session.seconds = data[0] | data[1] << 8 | data[2] << 16
    for index in range(SECONDS_SIZE, len(data)):
        _require(session.take_step(data[index]))


def _unpack_game(session: Session, data: memoryview) -> None:
    _require(len(data) >= GAME_HEAD_SIZE)
    deal, draw, passes, scoring, flags, seconds, first, undone = struct.unpack_from(GAME_HEAD, data)
    _require(seconds <= _LARGEST_NUMBER and first < LAST_DEAL)
    game = session.game
    game.redeal(deal, Rules(draw, passes, scoring))
    moves = data[GAME_HEAD_SIZE:]
    if first:
        game.begin_at(_unpack_position(game.rules, data), first)
        moves = data[_CARDS_AT + DECK_SIZE :]
    _require(undone <= len(moves) <= HISTORY_LIMIT)
    for move in moves:
        game.play(move & ~AUTOMATIC, move >= AUTOMATIC)
    while game.last - game.made < undone:
        game.undo()
    session.flags, session.seconds = flags, seconds


def _unpack_position(rules: Rules, data: memoryview) -> Position:
    from klondike.engine.soundness import check

    _require(len(data) >= _CARDS_AT + DECK_SIZE)
    sizes = data[_SIZES_AT : _SIZES_AT + PILES]
    _require(sum(sizes) == DECK_SIZE and max(sizes) <= PILE_CAPACITY)
    position = Position(rules)
    position.points, position.recycles = struct.unpack_from(POSITION_HEAD, data, GAME_HEAD_SIZE)
    _require(abs(position.points) <= _LARGEST_NUMBER and position.recycles < LAST_DEAL)
    offset = _CARDS_AT
    for pile in range(PILES):
        for _ in range(sizes[pile]):
            position.push(pile, data[offset])
            offset += 1
    for column in range(COLUMNS):
        position.hidden[column] = data[_SIZES_AT + PILES + column]
    check(position)
    return position
