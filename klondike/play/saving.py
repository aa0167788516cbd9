"""Packs parts of a session into the chunks of docs/save-format.md."""

import struct

from klondike.engine.moves import COLUMNS, PILES
from klondike.play.session import GAME, RECORDS, SET_ASIDE, SETTINGS, STEPS, Session

CHUNK = "<BH"  # tag, length
CHUNK_SIZE = 3
# deal, draw, passes, scoring, flags, seconds, moves dropped from the history, moves undone
GAME_HEAD = "<IBBBBIIH"
GAME_HEAD_SIZE = 18
POSITION_HEAD = "<iI"  # points, recycles
SECONDS_SIZE = 3
EVERYTHING = SETTINGS | RECORDS | SET_ASIDE | GAME


def pack(session: Session, parts: int, page: bytearray, offset: int) -> int:
    """Write the chunks for `parts` into the page at `offset`, and return where they end."""
    for tag, data in (
        (SETTINGS, session.settings),
        (RECORDS, session.records),
        (SET_ASIDE, session.set_aside),
    ):
        if parts & tag:
            offset = _close(page, offset, tag, _put(page, offset + CHUNK_SIZE, data))
    if parts & GAME:
        return _close(page, offset, GAME, pack_game(session, page, offset + CHUNK_SIZE))
    if parts & STEPS:
        end = _put(page, offset + CHUNK_SIZE, session.seconds.to_bytes(SECONDS_SIZE, "little"))
        return _close(page, offset, STEPS, _put(page, end, session.steps))
    return offset


def pack_game(session: Session, page: bytearray, offset: int) -> int:
    """Write the game with its whole history at `offset`, and return where it ends."""
    game, rules, start = session.game, session.game.rules, session.game.start
    identity = (game.deal, rules.draw, rules.passes, rules.scoring)
    progress = (session.flags, session.seconds, game.first, game.last - game.made)
    offset = _put(page, offset, struct.pack(GAME_HEAD, *(identity + progress)))
    if game.first:
        offset = _put(page, offset, struct.pack(POSITION_HEAD, start.points, start.recycles))
        offset = _put(page, offset, start.sizes + start.hidden[:COLUMNS])
        for pile in range(PILES):
            offset = _put(page, offset, start.piles[pile][: start.sizes[pile]])
    for number in range(game.first, game.last):
        page[offset] = game.move_at(number)
        offset += 1
    return offset


def _put(page: bytearray, offset: int, data: bytes | bytearray) -> int:
    page[offset : offset + len(data)] = data
    return offset + len(data)


def _close(page: bytearray, offset: int, tag: int, end: int) -> int:
    struct.pack_into(CHUNK, page, offset, tag, end - offset - CHUNK_SIZE)
    return end
