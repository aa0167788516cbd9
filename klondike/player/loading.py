"""Reads saved chunks back into a session. Every move goes through the rules again.

Anything that is not a possible game raises ValueError; a game that is not here, ImportError.
"""

from __future__ import annotations

import struct

from micropython import const

from klondike import games
from klondike.engine.deal import LAST_DEAL
from klondike.engine.history import History
from klondike.player.saving import GAME_HEAD, LARGEST_ASIDE, POSITION_HEAD, chunk_end
from klondike.player.session import (
    ADVICE,
    BANKROLL,
    CHUNK_HEAD,
    LANGUAGE,
    LEVELS,
    NEVER,
    RECORDS,
    SET_ASIDE,
    SETTINGS,
    STEPS,
    WHOLE_GAME,
    put,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.table import Table
    from klondike.player.session import Session

# Tags of format 1, which are read and never written.
_FIRST_RECORDS = const(2)
_FIRST_GAME = const(8)

_COUNT_SIZE = const(3)
_LARGEST_CHUNK = const(128)  # of the settings, the language or a record


def unpack(session: Session, payload: memoryview, unread: bytearray | None = None) -> int:
    """Apply one record's chunks, and return the parts that it held.

    Given `unread`, the game's chunks are gathered there instead of being played.
    """
    parts = end = 0
    while end < len(payload):
        tag, start, end = payload[end], end, chunk_end(payload, end)
        require(end <= len(payload))
        data = payload[start + CHUNK_HEAD : end]
        if unread is not None and tag in (WHOLE_GAME, _FIRST_GAME, STEPS):
            _gather(unread, tag, bytes(data))
        elif tag == STEPS:
            require(hasattr(session, "game"))
            session.seconds = _count_in(data)
            _play(session, data, _COUNT_SIZE)
        elif tag == WHOLE_GAME:
            _unpack_game(session, data)
        elif tag == ADVICE:
            session.fair_from, session.line = _count_in(data), bytes(data[_COUNT_SIZE:])
        elif tag == SETTINGS:
            require(len(data) <= _LARGEST_CHUNK)
            session.chosen = bytearray(data)
        elif tag == LANGUAGE:
            require(0 < len(data) <= _LARGEST_CHUNK and min(data) >= ord(" "))  # a file's name
            session.language = str(bytes(data), "utf-8")
        elif tag == RECORDS:
            require(0 < len(data) <= _LARGEST_CHUNK)
            _keep_record(session, data[0], bytes(data[1:]))
        elif tag == SET_ASIDE:
            require(len(data) <= LARGEST_ASIDE)
            session.set_aside = _game_in(data)
        else:
            require(tag in (_FIRST_GAME, _FIRST_RECORDS))
            from klondike.player import format_1

            if tag == _FIRST_GAME:
                _unpack_game(session, memoryview(format_1.converted_game(data)))
            else:
                for key, record in format_1.converted_records(data).items():
                    _keep_record(session, key, record)
        parts |= WHOLE_GAME if tag == _FIRST_GAME else tag
    return parts


def rules_in(chunks: bytes) -> type[Table]:
    """The class of a game that was set aside. Format 1 had only the first."""
    return _rules(chunks[CHUNK_HEAD] if chunks[0] == WHOLE_GAME and len(chunks) > CHUNK_HEAD else 0)


def is_untouched(unread: bytearray) -> bool:
    """Whether a game's gathered chunks hold no move."""
    end = CHUNK_HEAD + struct.calcsize(GAME_HEAD)
    is_bare = unread[0] == WHOLE_GAME and chunk_end(unread, 0) == end
    return is_bare and len(unread) <= end + CHUNK_HEAD + _COUNT_SIZE


def require(condition: object) -> None:
    """Refuse a save of which something is not true."""
    if not condition:
        raise ValueError("damaged save")


def _count_in(data: memoryview) -> int:
    """The seconds or the moves that a chunk starts with."""
    require(len(data) >= _COUNT_SIZE)
    return data[0] | data[1] << 8 | data[2] << 16


def _rules(number: int) -> type[Table]:
    if number >= len(games.NAMES):
        raise ImportError("a later version's game")
    return games.load(games.NAMES[number])


def _game_in(chunks: memoryview) -> bytes:
    """Only a game's chunks. Format 1 kept its steps apart, which would crowd the records."""
    game, end = bytearray(), 0
    while end < len(chunks):
        tag, start, end = chunks[end], end + CHUNK_HEAD, chunk_end(chunks, end)
        require(end <= len(chunks) and tag in (WHOLE_GAME, _FIRST_GAME, STEPS))
        _gather(game, tag, bytes(chunks[start:end]))
    return bytes(game)


def _gather(unread: bytearray, tag: int, data: bytes) -> None:
    """Keep the last game, and all its steps as one chunk: that is several times shorter."""
    if tag == STEPS:
        at = chunk_end(unread, 0)
        require(len(data) >= _COUNT_SIZE and at <= len(unread))
        earlier = bytes(unread[at + CHUNK_HEAD + _COUNT_SIZE :])
        put(unread, at, tag, data[:_COUNT_SIZE] + earlier + data[_COUNT_SIZE:])
    else:
        unread[:] = b""
        put(unread, 0, tag, data)


def _keep_record(session: Session, key: int, data: bytes) -> None:
    """Refuse one that cannot be shown or added to. The options in it are judged when played."""
    from klondike.player import records

    slot = key % records.SLOTS
    session.records[key] = data
    if key == records.TURNS:
        return
    if key == records.RECENT:
        form, most = records.OUTCOME, records.MOST_RECENT
    elif key == BANKROLL:
        form, most = "<i", 1
    else:
        require(key < records.RECENT and slot <= records.MEDALS)
        form, most = (records.TALLY, 1) if slot < records.CHARTS else (records.SCORE, records.TOP)
        if slot == records.MEDALS:
            form, most = f"{LEVELS // 4}s", 1
    size = struct.calcsize(form)
    require(not len(data) % size and len(data) <= most * size)
    for row in records.read(session, key, form):
        if form == records.TALLY:
            require(row[2] <= row[3] <= row[1] <= row[0] < LAST_DEAL)  # streaks, won, played
        if form == records.TALLY or key == BANKROLL:
            require(abs(row[-1]) < LAST_DEAL)  # money
        elif key == records.RECENT:
            require(row[-1] <= LEVELS)
        if form in (records.SCORE, records.OUTCOME):
            require(0 < row[1] <= LAST_DEAL)


def _play(session: Session, data: memoryview, at: int) -> None:
    """The steps from `at` to the end."""
    width, end = session.game.width, len(data)
    try:
        while at < end:
            last = data[at + width - 1]  # its top bit marks an automatic move
            step = last & 127 if width == 1 else data[at] | (last & 127) << 8
            if not session.replay(step, last > 127):
                break
            at += width
    except IndexError:  # a pile has overflowed, from a position that no play leads to
        pass
    require(at == end)


def _unpack_game(session: Session, data: memoryview) -> None:
    size = struct.calcsize(GAME_HEAD)
    require(len(data) >= size)
    number, options, deal, flags, level, par, seconds, lost_from, first, undone = (
        struct.unpack_from(GAME_HEAD, data)
    )
    require(level <= LEVELS and seconds <= NEVER and first < LAST_DEAL)
    rules = _rules(number)
    game = History(
        rules(tuple(options[: len(rules.OPTIONS)])), deal, getattr(session, "game", None)
    )
    if first:
        size += _unpack_position(game.position, data[size:])
        game.begin_at(game.position, first)
    require(undone * game.width <= len(data) - size <= game.limit * game.width)
    session.seat(game, flags, level, par)
    _play(session, data, size)
    while game.last - game.made < undone and game.undo():
        pass
    session.flags, session.seconds, session.lost_from = flags, seconds, lost_from
    session.fair_to = game.last  # the advice says where that run begins


def _unpack_position(position: Table, data: memoryview) -> int:
    """Lay a dealt table out anew. Returns how many bytes that took."""
    dealt = [
        card for pile, size in enumerate(position.sizes) for card in position.piles[pile][:size]
    ]
    piles, sizes_at = len(position.sizes), struct.calcsize(POSITION_HEAD)
    at = sizes_at + 2 * piles
    sizes = data[sizes_at : sizes_at + piles]
    require(sum(sizes) == len(dealt) and sorted(data[at : at + len(dealt)]) == sorted(dealt))
    position.clear()
    position.points, position.recycles = struct.unpack_from(POSITION_HEAD, data)
    require(abs(position.points) <= NEVER and position.recycles < LAST_DEAL)
    for pile, size in enumerate(sizes):
        position.hidden[pile] = data[sizes_at + piles + pile]
        require(position.hidden[pile] <= size <= len(position.piles[pile]))
        for card in data[at : at + size]:
            position.push(pile, card)
        at += size
    position.check()
    return at
