"""`klondike solve`, `replay --advise` and `replay --review`: the device's coach, without pauses."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from klondike import games
from klondike.coach import TABLE_BYTES, VERDICTS, WINNABLE, catalogue, finish
from klondike.coach.advice import adviser_for
from klondike.coach.dead_end import is_dead_end
from klondike.coach.review import review
from klondike.engine.history import History
from klondike.engine.notation import heading, move_text
from klondike.engine.table import Table
from klondike_pc.hints import advise

if TYPE_CHECKING:
    from klondike.coach.advice import Adviser

_MOST_TABLE_BYTES = 1 << 25
# Of the table, for each position of a search longer than the device's.
_KLONDIKE_BYTES = 4
_OTHERS_BYTES = 64


def solve(name: str, options: tuple[int, ...], deal: int, limit: int | None) -> int:
    """Print the verdict on a deal, with the moves of a win."""
    game = History(games.load(name)(options), deal)
    adviser, limit = _adviser(game, limit)
    verdict = finish(adviser.judge(game.position, limit))
    result = heading(game.position, deal) | {"verdict": VERDICTS[verdict]}
    if verdict == WINNABLE:
        result["moves"] = _texts(game.position, adviser.plan)
    print(json.dumps(result))
    return 0


def advice(game: History, limit: int | None) -> dict[str, object]:
    """`stuck`, `verdict` and `hint` for the game's position."""
    verdict, plan = advise(game, *_adviser(game, limit))
    return {
        "stuck": finish(is_dead_end(game.position)),
        "verdict": VERDICTS[verdict],
        "hint": move_text(game.position, plan[0]) if plan else None,
    }


def losing_move(game: History, limit: int | None) -> dict[str, object]:
    """`lost_at` and `instead`, both None unless they are proved."""
    _, lost_at, instead = finish(review(game, *_adviser(game, limit)))
    if lost_at < 0:
        return {"lost_at": None, "instead": None}
    position = game.start.copy()
    for number in range(game.first, lost_at):
        position.apply(game.move_at(number))
    return {"lost_at": lost_at, "instead": move_text(position, instead)}


def _adviser(game: History, limit: int | None) -> tuple[Adviser, int]:
    """An adviser with room for its search, and the limit: by default the device's."""
    try:
        catalogue.grade_of(game.position, game.deal)
    except (OSError, ValueError) as error:
        path = catalogue.path_of(catalogue.pool_of(game.position))
        print(f"klondike: searching without {path}: {error}", file=sys.stderr)
    adviser = adviser_for(game.position, game.deal)
    if limit and limit > adviser.verdict_limit:
        each = _KLONDIKE_BYTES if game.position.NAME == "klondike" else _OTHERS_BYTES
        size = min(_MOST_TABLE_BYTES, max(TABLE_BYTES, limit * each))
        adviser = adviser_for(game.position, game.deal, table_bytes=lambda: size)
    return adviser, limit or adviser.verdict_limit


def _texts(start: Table, moves: Sequence[int]) -> list[str]:
    position, texts = start.copy(), []
    for move in moves:
        texts.append(move_text(position, move))
        position.apply(move)
    return texts
