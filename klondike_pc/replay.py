"""`klondike replay`: plays a file's games through the rules."""

import json
import sys
from pathlib import Path

from klondike.engine.notation import heading
from klondike_pc import UserError, game_file, solve
from klondike_pc.notation import legal_texts


def replay_file(
    path: Path,
    advise: bool = False,
    limit: int | None = None,
    legal: bool = False,
    review: bool = False,
) -> int:
    """Print a line for each game. Returns 1 if any held an illegal move."""
    status, warned = 0, set()
    for number, entry in enumerate(game_file.read_entries(path, _warn), 1):
        try:
            for warning in game_file.warnings(entry):
                if warning not in warned:
                    warned.add(warning)
                    _warn(f"game {number}: {warning}")
            game, moves, seconds = game_file.set_up(entry)
        except ValueError as error:
            raise UserError(f"{path}, game {number}: {error}") from None
        fault, position = game_file.play_moves(game, moves), game.position
        result = heading(position, game.deal)
        result.update(won=position.is_won(), score=position.score(seconds))
        if legal:
            result["legal"] = legal_texts(position)
        if advise:
            result.update(solve.advice(game, limit))
        if review:
            result.update(solve.losing_move(game, limit))
        if fault:
            print(f"klondike: game {number}, {fault}", file=sys.stderr)
            result["error"], status = fault, 1
        print(json.dumps(result))
    return status


def _warn(text: str) -> None:
    print(f"klondike: warning: {text}", file=sys.stderr)
