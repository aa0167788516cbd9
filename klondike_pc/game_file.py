"""Reads games written as JSON; docs/command-line.md gives the form."""

import json
import re
from pathlib import Path
from typing import Any

from klondike.engine import soundness
from klondike.engine.cards import KING, card_of
from klondike.engine.deal import LAST_DEAL
from klondike.engine.game import Game, IllegalMoveError
from klondike.engine.moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, STOCK, WASTE, make_move
from klondike.engine.notation import RANKS, SCORINGS, SUITS
from klondike.engine.position import PILE_CAPACITY, Position
from klondike.engine.rules import Rules
from klondike_pc import UserError

LARGEST_FILE = 8 * 1024 * 1024
_LARGEST_NUMBER = 0xFFFFFF
_MOVE = re.compile(
    r"draw|recycle|wf|wc [0-6]|cf [0-6]|cc [0-6] [0-6] [0-9]{1,2}|fc [hcds] [0-6]", re.ASCII
)


def read_entries(path: Path) -> list[Any]:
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
        document = _folded(document).get("games", [document])
    if not isinstance(document, list) or not document:
        raise UserError(f"{path} holds no games")
    return document


def set_up(entry: Any) -> tuple[Game, list[str], int]:
    """An entry's game before its first move, its moves and its seconds; or ValueError."""
    if not isinstance(entry, dict):
        raise ValueError("a game must be a JSON object")
    entry = _folded(entry)
    scoring = str(entry.get("scoring", SCORINGS[0])).strip().lower()
    if scoring not in SCORINGS:
        raise ValueError(f"scoring must be one of {', '.join(SCORINGS)}")
    unlimited = str(entry.get("passes")).strip().lower() == "unlimited"
    passes = 0 if unlimited else _number(entry, "passes", 0)
    rules = Rules(_number(entry, "draw"), passes, SCORINGS.index(scoring))
    game = Game(_number(entry, "deal", most=LAST_DEAL), rules)
    if entry.keys() & {"columns", "stock", "waste", "hidden"}:
        game.begin_at(_position(entry, rules))
    moves = entry.get("moves")
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise ValueError("moves must be a list of strings")
    return game, moves, _number(entry, "seconds", 0)


def parse_move(position: Position, text: str) -> int:
    """The move that the text names. Raises IllegalMoveError if it names none here."""
    words = text.lower().split()
    if not _MOVE.fullmatch(" ".join(words)):
        raise IllegalMoveError("Not a move: use draw, recycle, wf, wc J, cf I, cc I J N or fc S J")
    kind = words[0]
    if kind in ("draw", "recycle"):
        return DRAW if kind == "draw" else RECYCLE
    if kind == "wf":
        return make_move(WASTE, FOUNDATION)
    if kind == "wc":
        return make_move(WASTE, int(words[1]))
    if kind == "cf":
        return make_move(int(words[1]), FOUNDATION)
    if kind == "fc":
        return make_move(FOUNDATION + SUITS.index(words[1].upper()), int(words[2]))
    source, target, count = map(int, words[1:])
    fitting = position.cards_moved(source, target)
    if fitting and fitting != count:
        raise IllegalMoveError(f"The run that fits there has {fitting} cards, not {count}")
    return make_move(source, target)


def _folded(entry: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in entry.items() if value is not None}


def _number(
    entry: dict[str, Any], key: str, default: int | None = None, most: int = _LARGEST_NUMBER
) -> int:
    value = entry.get(key, default)
    if value is None:
        raise ValueError(f"{key} is missing")
    whole = re.fullmatch(r"\s*(-?[0-9]{1,12})(\.0*)?\s*", str(value))
    if not whole or abs(int(whole[1])) > most or (int(whole[1]) < 0 and key != "points"):
        raise ValueError(f"{key} must be a whole number up to {most}, not {str(value)[:20]!r}")
    return int(whole[1])


def _position(entry: dict[str, Any], rules: Rules) -> Position:
    columns = entry.get("columns")
    if not isinstance(columns, list) or len(columns) != COLUMNS:
        raise ValueError("columns must be a list of 7 lists of cards")
    position = Position(rules)
    piles = {column: _cards(cards) for column, cards in enumerate(columns)}
    piles[STOCK] = _cards(entry.get("stock", []))[::-1]
    piles[WASTE] = _cards(entry.get("waste", []))
    in_play = {card for cards in piles.values() for card in cards}
    for suit in range(len(SUITS)):  # what is nowhere else has gone up
        whole_suit = (card_of(suit, rank) for rank in range(1, KING + 1))
        piles[FOUNDATION + suit] = [card for card in whole_suit if card not in in_play]
    for pile, cards in piles.items():
        for card in cards:
            position.push(pile, card)
    hidden = entry.get("hidden", [max(0, len(cards) - 1) for cards in columns])
    if not isinstance(hidden, list) or len(hidden) != COLUMNS:
        raise ValueError("hidden must be a list of 7 numbers")
    for column, count in enumerate(hidden):
        position.hidden[column] = _number({"hidden": count}, "hidden", most=PILE_CAPACITY)
    position.points = _number(entry, "points", rules.for_deal)
    position.recycles = _number(entry, "recycles", 0)
    soundness.check(position)
    return position


def _cards(names: Any) -> list[int]:
    if not isinstance(names, list) or len(names) > PILE_CAPACITY:
        raise ValueError(f"a pile must be a list of at most {PILE_CAPACITY} cards")
    cards = []
    for name in names:
        text = str(name).strip().upper().replace("10", "T")
        if len(text) != 2 or text[0] not in RANKS or text[1] not in SUITS:
            raise ValueError(f"{str(name)[:20]!r} is not a card, such as QH or TS")
        cards.append(card_of(SUITS.index(text[1]), RANKS.index(text[0]) + 1))
    return cards
