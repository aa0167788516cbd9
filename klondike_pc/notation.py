"""Games, moves and numbers as people type them, for any game; see docs/command-line.md."""

import re

from klondike import games
from klondike.data import Section
from klondike.engine import refusals
from klondike.engine.game import IllegalMoveError
from klondike.engine.moves import DRAW, FOUNDATION, RECYCLE, WASTE, make_move
from klondike.engine.notation import SUITS, move_text, pile_text
from klondike.engine.table import Table

# Longer than the screen's words, which serve for any fault that is not here.
SENTENCES = refusals.SENTENCES | {
    "does_not_fit": "Those cards do not fit there",
    "cells_full": "Every cell is full",
    "run_too_long": "There are too few free cells and empty columns for that run",
    "up_from_base": "A foundation builds up by suit from the base rank",
    "down_by_suit": "A column builds down by suit",
    "below_base_only": "Only the rank below the base may fill an empty column",
    "down_by_rank": "A column builds down, one rank at a time",
    "one_suit_moves": "Only a run of one suit moves",
    "fill_columns": "A draw needs a card in every column",
    "covered": "That card is covered",
    "thirteen": "A pair must add up to 13",
    "king_alone": "Only a king leaves alone",
    "one_rank_apart": "The card must be one rank from the waste's",
    "no_corner": "King and ace do not meet",
}

_KLONDIKE_MOVE = re.compile(r"wf|wc [0-6]|cf [0-6]|cc [0-6] [0-6] [0-9]{1,2}|fc [hcds] [0-6]")
_MOVE = re.compile(r"(\w+) (\w+)(?: ([0-9]{1,2}))?")


def game_name(value: object) -> str:
    """A game's name, however it is spaced or capitalised; or ValueError."""
    name = re.sub(r"[\s_-]", "", str(value)).lower()
    if name not in games.NAMES:
        raise ValueError(f"game must be one of {', '.join(games.NAMES)}")
    return name


def bare_deal(deal: str) -> str:
    """A deal's digits, without a "#" or PySolFC's "ms" before them, or commas among them."""
    return re.sub(r"(?i)^#*\s*(ms\s*)?|(?<=[0-9]),(?=[0-9]{3}\b)", "", deal.strip())


def whole_number(value: object, key: str, most: int, may_be_negative: bool = False) -> int:
    """A number from a file, where 3, 3.0 and "3" are all the same; or ValueError."""
    text = bare_deal(str(value)) if key == "deal" else str(value)
    whole = re.fullmatch(r"\s*(-?[0-9]{1,12})(\.0*)?\s*", text)
    if not whole or abs(int(whole[1])) > most or (int(whole[1]) < 0 and not may_be_negative):
        raise ValueError(f"{key} must be a whole number up to {most}, not {str(value)[:20]!r}")
    return int(whole[1])


def legal_moves(position: Table) -> list[int]:
    """Every move that the rules allow. A pair is there twice, once from each of its piles."""
    moves = [DRAW, RECYCLE]
    for source in position.SOURCES:
        for target in position.TARGETS:
            most = position.cards_moved(source, target)
            moves += [position.move(source, target, count) for count in range(1, most + 1)]
    return [move for move in dict.fromkeys(moves) if not position.fault(move)]


def legal_texts(position: Table) -> list[str]:
    """Every legal move in the game's notation, sorted."""
    return sorted({move_text(position, move) for move in legal_moves(position)})


def parse_move(position: Table, text: str) -> int:
    """The legal move that the text names. Raises IllegalMoveError, with the reason, if none."""
    text = " ".join(text.lower().split())
    if text in ("draw", "recycle"):
        move = DRAW if text == "draw" else RECYCLE
    elif position.NAME == "klondike":
        move = _klondike_move(position, text)
    else:
        move = _move_between_piles(position, text)
    if fault := position.fault(move):
        raise IllegalMoveError(SENTENCES.get(fault) or Section("words/en.txt", "refusals")[fault])
    return move


def _klondike_move(position: Table, text: str) -> int:
    if not _KLONDIKE_MOVE.fullmatch(text):
        raise IllegalMoveError("Not a move: use draw, recycle, wf, wc J, cf I, cc I J N or fc S J")
    kind, *words = text.split()
    if kind == "wf":
        return make_move(WASTE, FOUNDATION)
    if kind == "wc":
        return make_move(WASTE, int(words[0]))
    if kind == "cf":
        return make_move(int(words[0]), FOUNDATION)
    if kind == "fc":
        return make_move(FOUNDATION + SUITS.index(words[0].upper()), int(words[1]))
    source, target, count = map(int, words)
    _check_count(position.cards_moved(source, target), count)
    return make_move(source, target)


def _move_between_piles(position: Table, text: str) -> int:
    sources = {pile_text(position, pile, True): pile for pile in position.SOURCES}
    targets = {pile_text(position, pile, False): pile for pile in position.TARGETS}
    words = _MOVE.fullmatch(text)
    if not words or words[1] not in sources or words[2] not in targets:
        raise IllegalMoveError(
            f"Not a move: use FROM TO, or FROM TO COUNT, from {_listed(sources)} to "
            f"{_listed(targets)}" + ("; or draw" if position.stock >= 0 else "")
        )
    source, target, count = sources[words[1]], targets[words[2]], int(words[3] or 1)
    if not count:
        raise IllegalMoveError("A move takes at least one card")
    move = position.move(source, target, count)
    if position.fault(move):
        _check_count(position.cards_moved(source, target), count)
    return move


def _check_count(fitting: int, count: int) -> None:
    if fitting and fitting != count:
        raise IllegalMoveError(f"The run that fits there has {fitting} cards, not {count}")


def _listed(names: dict[str, int]) -> str:
    """Such as "t0-t7, c, f"."""
    groups = {name[0]: [other for other in names if other[0] == name[0]] for name in names}
    return ", ".join("-".join(dict.fromkeys((group[0], group[-1]))) for group in groups.values())
