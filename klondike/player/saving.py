"""Packs the parts of a session into the chunks of docs/saving.md."""

from __future__ import annotations

import struct

from micropython import const

from klondike.games import NAMES
from klondike.player.session import (
    ADVICE,
    CHUNK_HEAD,
    EVERYTHING,
    HINTED,
    LANGUAGE,
    NEVER,
    RECORDS,
    SET_ASIDE,
    SETTINGS,
    WHOLE_GAME,
    put,
)
from klondike.store.journal import CHECKSUM_SIZE, IMAGE_SIZE, PAGE_SIZE, PAYLOAD_AT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.player.session import Session

# game, options, deal, flags, level, par, seconds, lost from, moves dropped, moves undone
GAME_HEAD = "<B3sIBBHIIIH"
POSITION_HEAD = "<iI"  # points, recycles
LARGEST_ASIDE = const(2400)

_LARGEST_GAME = const(1200)  # its chunk, with a position of two decks and a full history
_SHORTEST_GAME = const(176)  # the same, with no history
_ADVICE_HEAD = const(6)  # of its chunk, before the line


def bulk(session: Session) -> int:
    """The bytes by which the session, with the longest game, outgrows a journal's first page."""
    size = PAYLOAD_AT + len(session.chosen) + len(session.language) + len(session.set_aside)
    size += sum([CHUNK_HEAD + 1 + len(data) for data in session.records.values()])
    return size + 3 * CHUNK_HEAD + _LARGEST_GAME + CHECKSUM_SIZE - PAGE_SIZE


def chunk_end(chunks: bytes | bytearray | memoryview, start: int) -> int:
    """Where a chunk says that it ends. One whose head is cut short ends beyond the rest."""
    end = start + CHUNK_HEAD
    return end if end > len(chunks) else end + (chunks[start + 1] | chunks[start + 2] << 8)


def pack_parts(session: Session, parts: int, page: bytearray, offset: int) -> int:
    """Write the chunks for all `parts` but the steps, and return where they end."""
    if parts & SET_ASIDE:
        _trim_aside(session)
    for tag, data in (
        (SETTINGS, session.chosen),
        (LANGUAGE, session.language.encode()),
        (SET_ASIDE, session.set_aside),
    ):
        if parts & tag:
            offset = put(page, offset, tag, data)
    if parts & RECORDS:
        whole = parts & EVERYTHING == EVERYTHING
        for key in sorted(session.records if whole else session.new_records):
            offset = put(page, offset, RECORDS, bytes((key,)) + session.records[key])
    if parts & WHOLE_GAME:
        limit = min(offset + _LARGEST_GAME, len(page) - CHECKSUM_SIZE)
        offset = pack_game(session, page, offset)
        # What the coach knows is only a help, so it has the room that the game leaves.
        if session.flags & HINTED and offset + _ADVICE_HEAD + len(session.line) <= limit:
            offset = _pack_advice(session, page, offset)
    return offset


def pack_game(session: Session, page: bytearray, offset: int) -> int:
    """Write the game's chunk, and return where it ends."""
    game, position = session.game, session.game.position
    # Beside a large game set aside, the oldest moves give way.
    most = (len(page) - CHECKSUM_SIZE - offset - _SHORTEST_GAME) // game.width
    while game.last - game.first > most and game.first < game.made:
        game.drop_oldest()
    game.last = min(game.last, game.first + most)
    identity = (NAMES.index(position.NAME), bytes(position.options), game.deal, session.flags)
    progress = (session.seconds, session.lost_from, game.first, game.last - game.made)
    head = struct.pack(GAME_HEAD, *(identity + (session.level, session.par) + progress))
    if game.first:
        start = game.start
        head += struct.pack(POSITION_HEAD, start.points, start.recycles)
        head += start.sizes + start.hidden
        for pile, size in enumerate(start.sizes):
            head += start.piles[pile][:size]
    end = put(page, offset, WHOLE_GAME, head)
    for number in range(game.first, game.last):
        move = game.pack(game.move_at(number), game.is_automatic(number))
        page[end : end + len(move)] = move
        end += len(move)
    return _extend(page, offset, end)


def _pack_advice(session: Session, page: bytearray, offset: int) -> int:
    fair_from = session.fair_from if session.fair_to >= session.game.last else NEVER
    start = put(page, offset, ADVICE, fair_from.to_bytes(3, "little"))
    end = start + len(session.line)
    page[start:end] = session.line  # apart, since joining would copy it
    return _extend(page, offset, end)


def _extend(page: bytearray, offset: int, end: int) -> int:
    """Have a chunk take in what has been written after it."""
    struct.pack_into("<H", page, offset + 1, end - offset - CHUNK_HEAD)
    return end


def _trim_aside(session: Session) -> None:
    """A game set aside unread has steps after it, any number. They give way if need be."""
    chunks = session.set_aside
    spare = IMAGE_SIZE - PAGE_SIZE - bulk(session) + _LARGEST_GAME - _SHORTEST_GAME
    most = min(LARGEST_ASIDE, len(chunks) + spare)
    if len(chunks) > most:
        if chunk_end(chunks, 0) > most:
            raise OSError("save too large")
        session.set_aside = chunks[: chunk_end(chunks, 0)]
