"""Packs the parts of a session into the chunks of docs/save-format.md."""

import struct

from klondike.engine.moves import COLUMNS, PILES
from klondike.play.session import (
    GAME,
    GAME_HEAD,
    POSITION_HEAD,
    RECORDS,
    SET_ASIDE,
    SETTINGS,
    STEPS,
    Session,
    chunk,
)


def pack(session: Session, parts: int) -> bytearray:
    """The chunks for `parts`."""
    payload = bytearray()
    for tag, data in (
        (SETTINGS, session.settings),
        (RECORDS, session.records),
        (SET_ASIDE, session.set_aside),
    ):
        if parts & tag:
            payload += chunk(tag, data)
    if parts & GAME:
        payload += chunk(GAME, _pack_game(session))
    elif parts & STEPS:
        payload += session.pack_steps()
    return payload


def _pack_game(session: Session) -> bytearray:
    """The game with its whole history."""
    game, rules, start = session.game, session.game.rules, session.game.start
    identity = (game.deal, rules.draw, rules.passes, rules.scoring)
    progress = (session.flags, session.seconds, game.first, game.last - game.made)
    packed = bytearray(struct.pack(GAME_HEAD, *(identity + progress)))
    if game.first:
        packed += struct.pack(POSITION_HEAD, start.points, start.recycles)
        packed += start.sizes + start.hidden[:COLUMNS]
        for pile in range(PILES):
            packed += start.piles[pile][: start.sizes[pile]]
    moves = bytearray(game.last - game.first)
    for index in range(len(moves)):
        moves[index] = game.move_at(game.first + index)
    return packed + moves
