"""Reads games written as JSON; docs/command-line.md gives the form."""

import difflib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from klondike import games
from klondike.engine.deal import LAST_DEAL
from klondike.engine.game import Game, IllegalMoveError
from klondike.engine.history import History
from klondike.engine.notation import SCORINGS
from klondike.engine.rules import Rules
from klondike_pc import UserError, positions
from klondike_pc.notation import game_name, parse_move, whole_number

LARGEST_FILE = 8 * 1024 * 1024
_LARGEST_NUMBER = 0xFFFFFF

_ANY_GAMES_KEYS = ("game", "deal", "moves", "seconds")
_OPTION_KEYS = ("draw", "passes", "scoring", "suits")
_POSITION_KEYS = ("columns", "hidden", "cells", "stock", "waste")
_SO_FAR_KEYS = ("points", "recycles")
_KEYS = _ANY_GAMES_KEYS + _OPTION_KEYS + _POSITION_KEYS + _SO_FAR_KEYS
# What only reports on a game may stay in its file.
_RESULT_KEYS = ("start", "won", "score", "error", "legal")
_COACH_KEYS = ("stuck", "verdict", "hint", "lost_at", "instead")


def read_entries(path: Path, warn: Callable[[str], object] = print) -> list[Any]:
    """The games of a file that holds {"games": [...]}, a list of games, or one game."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise UserError(f"{path} is larger than {LARGEST_FILE >> 20} MB")
    try:
        document = json.loads(data)  # takes UTF-8, -16 or -32, with or without a BOM
    except RecursionError:
        raise UserError(f"{path} is nested too deeply") from None
    except ValueError as error:
        raise UserError(f"{path} is not JSON: {error}") from None
    if isinstance(document, dict):
        beside = _folded(document)
        for key in beside if "games" in beside else ():
            if key in _KEYS:
                warn(f"{key} is ignored beside games; give it in each game")
        document = beside.get("games", [document])
    if not isinstance(document, list) or not document:
        raise UserError(f"{path} holds no games")
    return document


def set_up(entry: Any) -> tuple[History, list[str], int]:
    """An entry's game before its first move, its moves and its seconds; or ValueError."""
    if not isinstance(entry, dict):
        raise ValueError("a game must be a JSON object")
    entry = _folded(entry)
    game = _dealt(entry)
    dealt = game.position
    if given := {key: entry[key] for key in positions.keys_of(dealt.NAME) if key in entry}:
        points, recycles = _number(entry, "points", dealt.points), _number(entry, "recycles", 0)
        game.begin_at(positions.laid_out(dealt, given, points, recycles))
    elif "columns" in entry:
        raise ValueError(f"a game of {dealt.NAME} starts from its deal, not from columns")
    moves = entry.get("moves")
    if moves is None:
        raise ValueError("moves is missing")
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise ValueError("moves must be a list of strings")
    return game, moves, _number(entry, "seconds", 0)


def play_moves(game: History, moves: list[str]) -> str:
    """Play up to the first illegal move, and return what is wrong with it; or ""."""
    for count, text in enumerate(moves, 1):
        try:
            game.play(parse_move(game.position, text))
        except IllegalMoveError as error:
            return f"move {count} ({text[:40]!r}) is illegal: {error}"
    return ""


def warnings(entry: Any) -> list[str]:
    """A sentence for each key of an entry that will have no effect."""
    entry = _folded(entry) if isinstance(entry, dict) else {}
    name = _game_of(entry)
    used = _ANY_GAMES_KEYS + games.load(name).OPTIONS + positions.keys_of(name)
    used += _RESULT_KEYS + _COACH_KEYS
    found = [f"game names no game, so this is played as {name}"] * _is_labelled(entry)
    for key in entry:
        if key in _SO_FAR_KEYS and positions.keys_of(name):
            if "columns" not in entry:
                found.append(f"{key} is ignored without columns")
        elif key == "columns":
            continue  # it is used, or else refused
        elif key in _KEYS and key not in used:
            found.append(f"{key} is ignored in {name}")
        elif key not in used:
            close = difflib.get_close_matches(key[:40], _KEYS, 1, cutoff=0.7)
            guess = f"; did you mean {close[0]}?" if close else ""
            found.append(f"the unknown key {key[:40]!r} is ignored{guess}")
    return found


def _game_of(entry: dict[str, Any]) -> str:
    return "klondike" if _is_labelled(entry) else game_name(entry.get("game", "klondike"))


def _is_labelled(entry: dict[str, Any]) -> bool:
    """The first release let `game` be anything, and only Klondike has a `draw`."""
    try:
        game_name(entry.get("game", "klondike"))
    except ValueError:
        return "draw" in entry
    return False


def _dealt(entry: dict[str, Any]) -> History:
    name = _game_of(entry)
    if name != "klondike":
        kind = games.load(name)
        usual = zip(kind.OPTIONS, kind(()).options, strict=True)
        table = kind(tuple(_number(entry, key, value) for key, value in usual))
        return History(table, _number(entry, "deal", most=LAST_DEAL))
    scoring = str(entry.get("scoring", SCORINGS[0])).strip().lower()
    if scoring not in SCORINGS:
        raise ValueError(f"scoring must be one of {', '.join(SCORINGS)}")
    unlimited = str(entry.get("passes")).strip().lower() == "unlimited"
    try:
        passes = 0 if unlimited else _number(entry, "passes", 0)
    except ValueError:
        raise ValueError("passes must be 1, 3 or unlimited") from None
    rules = Rules(_number(entry, "draw"), passes, SCORINGS.index(scoring))
    return Game(_number(entry, "deal", most=LAST_DEAL), rules)


def _folded(entry: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in entry.items() if value is not None}


def _number(
    entry: dict[str, Any], key: str, default: int | None = None, most: int = _LARGEST_NUMBER
) -> int:
    value = entry.get(key, default)
    if value is None:
        raise ValueError(f"{key} is missing")
    return whole_number(value, key, most, may_be_negative=key == "points")
