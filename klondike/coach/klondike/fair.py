"""The fair hint: the best move that the cards which have been face up can show."""

from __future__ import annotations

from klondike.coach import const
from klondike.coach.klondike.board import (
    BASE,
    BIT,
    FACE,
    HOME,
    HOMEWARD,
    MERIT_SHIFT,
    RECYCLES,
    RETURNS,
    STEP,
    TALON,
    ZONE_SHIFT,
    Board,
)
from klondike.coach.klondike.choices import choices
from klondike.engine.moves import DRAW, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach import Job
    from klondike.engine.position import Position

LOOKAHEAD = const(500)  # positions, shared among the moves on offer
_TABLE_BYTES = const(2048)
_BATCH = const(3)  # positions between pauses
_ACES_AND_TWOS = const(15)

# What a choice is worth. These were tuned by playing.
_TURNS = const(485)
_FOR_EACH_BURIED = const(150)
_EMPTIES = const(-60)
_RETURNS = const(-50)
_RISES_SPARE = const(60)  # a card that nothing could need to lie on
_LANDS = const(-25)  # from the talon
_AHEAD_OF_TWIN = const(-65)  # which may want the same place
_FOR_EACH_UNSEEN_CHILD = const(-55)  # it is better kept until that card shows
_FOR_EACH_REGROUPED = const(-6)  # talon cards after it
_BEATS_THE_PASSES = const(200)  # any talon card, when passes are limited
_USES_A_PASS = const(-1000)
_FIRST_TURN = const(1 << 20)  # outweighs the rest
# A turned card may change the plan, so what follows it counts for less. In percent:
_AFTER_EACH_TURN = const(85)
_BETWEEN_TURNS = const(40)


def fair_plan(position: Position, auto_play: bool, lookahead: int = LOOKAHEAD) -> Job[bytearray]:
    """The moves that make one step forward, draws included. Empty in a dead end."""
    yield 0
    # Before the thinking, which a press would waste if it came while this was loading.
    from klondike.coach.klondike.lines import Playout

    yield 0
    board, rules = Board(position, True), position.rules
    is_blind = position.sizes[STOCK] and not position.recycles
    if is_blind and rules.draw == 3 and not rules.passes:
        board.masks[TALON] = board.masks[TALON + 1] = 0  # taking one regroups those still unseen
    line, score = b"", 0
    if not (is_blind or any(position.hidden)):
        from klondike.coach.klondike.search import search

        line = (yield from search(board, LOOKAHEAD, _TABLE_BYTES))[1]
        line = line if line and max(line) >= RETURNS else line[:1]
    for thrifty in (True, False):
        if not line:
            line, score = yield from _best_line(board, lookahead, thrifty, rules.passes > 0)
    # Seeing the rest of the stock costs nothing, if there will be another pass.
    if is_blind and not (line and (score > _FIRST_TURN // 2 or rules.passes == 1)):
        return bytearray((DRAW,))
    playout = Playout(position, auto_play)
    yield from playout.follow(line)
    return playout.moves


def _best_line(board: Board, left: int, thrifty: bool, hurries: bool) -> Job[tuple[bytes, int]]:
    """The start of the line that is worth most, and the worth of it all."""
    offered: list[int] = []
    choices(board, offered, thrifty)
    if len(offered) == 1 and not offered[0] >> MERIT_SHIFT and not offered[0] & RETURNS:
        return bytes((offered[0] & STEP,)), _FIRST_TURN  # a safe card
    from klondike.coach.klondike.walk import Walker

    yield 0
    walker = Walker(board, _TABLE_BYTES)
    best, most = b"", -_FIRST_TURN
    while offered:
        share, first = left // len(offered), offered.pop()
        scores, percents = {0: 0}, {0: 100}  # at each depth of the path
        opening = _up_to_progress(board, [first])
        board.make(first)
        walk, path = walker.walk(thrifty, True, False), walker.path
        for _ in walk:
            depth = len(path)
            worth = _worth(board, path[-1] if depth else first, hurries)
            score, percent = scores[depth], percents[depth]
            if worth >= _TURNS:
                score += worth * percent // 100 + (_FIRST_TURN if percent == 100 else 0)
                percent = percent * _AFTER_EACH_TURN // 100
            else:
                score += worth if percent == 100 else worth * percent * _BETWEEN_TURNS // 10000
            scores[depth + 1], percents[depth + 1] = score, percent
            if score > most:
                line = opening or _up_to_progress(board, [first] + path)
                if line:
                    best, most = line, score
            left, share = left - 1, share - 1
            if share <= 0:
                break
            if not left % _BATCH:
                yield _BATCH
        walk.close()
        board.make(first, -1)
        walker.forget()
        yield 0
    return best, most


def _worth(board: Board, choice: int, hurries: bool) -> int:
    """Of the choice that has just been made."""
    if choice & RETURNS:
        return _RETURNS
    zone = choice >> ZONE_SHIFT & HOME
    if zone == BASE:
        buried = board.buried[choice & FACE]
        return _TURNS + _FOR_EACH_BURIED * buried if buried else _EMPTIES
    talon0, talon1, base0, base1, placed0, placed1, home0, home1 = board.masks
    bit, settled = 1 << (choice & BIT), (placed0 | home0) & (placed1 | home1)  # both twins
    if choice & HOMEWARD:
        worth = _RISES_SPARE if bit & (settled << 2 | _ACES_AND_TWOS) else 0
    else:
        worth = _LANDS if bit & settled else _LANDS + _AHEAD_OF_TWIN
        seen0, seen1 = talon0 | base0 | placed0 | home0, talon1 | base1 | placed1 | home1
        worth += _FOR_EACH_UNSEEN_CHILD if bit >> 2 & ~seen0 else 0
        worth += _FOR_EACH_UNSEEN_CHILD if bit >> 2 & ~seen1 else 0
    if zone == TALON and hurries:
        worth += _USES_A_PASS if choice & RECYCLES else _BEATS_THE_PASSES
    elif zone == TALON and board.draw > 1:
        worth += _FOR_EACH_REGROUPED * (len(board.talon) - board.turned)
    return worth


def _up_to_progress(board: Board, path: list[int]) -> bytes:
    """The steps up to the first that cannot be undone, or leaves more cards home. Else none."""
    risen = 0
    for count, choice in enumerate(path):
        risen += -1 if choice & RETURNS else 1
        zone = choice >> ZONE_SHIFT & HOME
        is_final = zone == TALON or (zone == BASE and board.buried[choice & FACE])
        if is_final or risen > 0 or not choice & (HOMEWARD | RETURNS):
            return bytes([choice & STEP for choice in path[: count + 1]])
    return b""
