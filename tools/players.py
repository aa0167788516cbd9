"""Simulated players of Klondike. They need only the engine and the coach, so PyPy can run them."""

from __future__ import annotations

import random
from collections.abc import Iterator

from klondike.coach import finish
from klondike.coach.klondike.fair import fair_plan
from klondike.engine.game import Game
from klondike.engine.moves import DRAW, RECYCLE
from klondike.engine.position import Position

MOST_MOVES = 600
SLIPS = 0.2  # the share of a fallible player's moves

_MID_GAME = (20, 80)  # moves
_GLANCE = 40  # positions that a fallible player looks ahead


def legal_moves(position: Position) -> list[int]:
    """Every move that the engine allows."""
    moves = [move for move in range(DRAW) if position.cards_moved(move >> 3, move & 7)]
    return moves + [move for move in (DRAW, RECYCLE) if not position.fault(move)]


def fair_play(game: Game, slips: float = 0) -> Iterator[int]:
    """Follow the fair hint while there is one. Yields each move before it is made.

    A player who `slips` makes that share of the moves at random, and looks less far ahead.
    """
    chance, plan = random.Random(game.deal), bytearray()
    lookahead = (_GLANCE,) if slips else ()
    while game.made < MOST_MOVES:
        plan = plan or finish(fair_plan(game.position, False, *lookahead))
        if not plan:
            return
        move = chance.choice(legal_moves(game.position)) if chance.random() < slips else plan[0]
        plan = plan[1:] if move == plan[0] else bytearray()
        yield move
        game.play(move)


def play_to_mid_game(game: Game) -> bool:
    """Make 20 to 80 moves as a fallible player. False if the game ends sooner."""
    stop = random.Random(-game.deal).randint(*_MID_GAME)
    return any(game.made == stop for _ in fair_play(game, SLIPS))


def wins(game: Game, slips: float = 0) -> bool:
    """Whether `fair_play` wins the game."""
    for _ in fair_play(game, slips):
        pass
    return game.position.is_won()
