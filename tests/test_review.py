"""The review and the hints' reasons, against brute force and what the moves really do."""

import random

import pytest
from helpers import table
from oracle import can_win, end_game
from table_helpers import VARIANTS, card, dealt, laid_out, named_moves, state, wander

from klondike.coach import HOPELESS, LOST, UNKNOWN, WINNABLE, finish
from klondike.coach.advice import adviser_for
from klondike.coach.luck import was_fair
from klondike.coach.reasons import KEYS, reason
from klondike.coach.review import last_winnable, review
from klondike.engine.game import Game
from klondike.engine.history import History
from klondike.engine.moves import DRAW, FOUNDATION, NO_MOVE, RECYCLE, WASTE, make_move
from klondike.engine.rules import Rules
from klondike.engine.table import STOCK
from tools.players import fair_play

UNLISTED = 40_000
SMALL_ENOUGH = 600  # positions, for brute force


def reviewed(history, limit=1000):
    before = state(history.position), history.made
    finding, lost_at, instead = finish(
        review(history, adviser_for(history.position, history.deal), limit)
    )
    if finding == "found":
        finding = "luck" if finish(was_fair(history, lost_at, False)) else "mistake"
    assert (state(history.position), history.made) == before
    return finding, lost_at, instead


def after(history, count, *more):
    position = history.start.copy()
    for move in [*map(history.move_at, range(history.first, count)), *more]:
        assert not position.fault(move)
        position.apply(move)
    return position


def test_brute_force_agrees_on_the_move_that_lost_and_on_the_one_that_wins():
    findings = []
    for seed in (*range(12), 126, 321, 376, 381, 610, 659):  # few end games can be spoilt
        game = end_game(seed)
        game.begin_at(game.position)
        for move in wander(game.position, seed, 14):
            game.play(move)
        finding, lost_at, instead = reviewed(game, 150)
        findings.append(finding)
        stop = finish(last_winnable(game, adviser_for(game.position, UNLISTED), 600))
        if finding in ("luck", "mistake"):
            assert stop <= lost_at
            assert can_win(after(game, lost_at + 1), SMALL_ENOUGH) is not True, seed
            assert can_win(after(game, lost_at, instead), SMALL_ENOUGH) is not False, seed
        else:
            assert (lost_at, instead) == (-1, NO_MOVE)
            assert stop in {"hopeless": (-1, HOPELESS), "alive": (game.made,)}.get(finding, (stop,))
        if finding == "hopeless" or stop == HOPELESS:
            assert can_win(game.start, SMALL_ENOUGH) is not True, seed
    assert findings.count("mistake") >= 3 and {"hopeless", "alive"} <= set(findings)


def test_a_game_lost_on_fair_hints_is_never_a_mistake():
    findings = set()
    for deal in (2, 4, 7):
        game = Game(deal, Rules(3))
        list(fair_play(game))
        findings.add(reviewed(game, 300)[0])
    assert "luck" in findings and "mistake" not in findings


class Scripted:
    """Wins a game of Golf while the waste is short, but cannot always tell."""

    def __init__(self, lost_from, doubts):
        self.lost_from, self.doubts, self.plan, self.searched = lost_from, doubts, [DRAW], 0

    def judge(self, position, limit):
        made = position.sizes[position.waste] - 1
        if made in self.doubts:
            self.searched += limit
            yield limit
            return UNKNOWN
        return LOST if made >= self.lost_from else WINNABLE


def test_the_review_claims_only_what_is_proved_and_keeps_to_its_time():
    chance, game = random.Random(1), History(dealt("golf", 1), 1)
    for _ in range(16):
        game.play(DRAW)
    for _ in range(300):
        lost_from = chance.randrange(18)
        doubts = set(chance.sample(range(17), chance.choice((0, 0, 3, 17))))
        adviser = Scripted(lost_from, doubts)
        answer = finish(review(game, adviser, 100))
        truth = {0: ("hopeless", -1, NO_MOVE), 17: ("alive", -1, NO_MOVE)}
        truth = truth.get(lost_from, ("found", lost_from - 1, DRAW))
        unsure = [("undecided", -1, NO_MOVE)] + [("unknown", -1, NO_MOVE)] * (lost_from < 17)
        if doubts & {lost_from - 1, lost_from}:
            assert answer in unsure
        assert answer == truth or (doubts and answer in unsure)
        assert adviser.searched <= 1000
        stop = finish(last_winnable(game, adviser, 100))
        last = lost_from - 1 if lost_from else HOPELESS
        assert stop == last or (doubts and HOPELESS < stop < lost_from and stop not in doubts)


def test_a_loss_before_the_oldest_move_kept_is_not_blamed_on_the_deal():
    game = History(dealt("golf", 1), 1)
    game.begin_at(game.position, 40)
    game.play(DRAW)
    assert finish(review(game, Scripted(0, ()), 100))[0] == "unknown"


@pytest.mark.parametrize(
    ("name", "piles", "move", "key", "named"),
    [
        ("freecell", {0: "2C 9H", 1: "TS"}, "t0 t1", "frees", "2C"),
        ("freecell", {0: "2C 9H", 1: "TS", 2: "KD 8C"}, "t0 t1", "frees", "2C"),
        ("freecell", {8: "9H", 1: "TS", 2: "KD 8C"}, "c0 t1", "place", "8C"),
        ("freecell", {8: "9H", 1: "TS"}, "c0 t0", "cell", ""),
        ("freecell", {0: "9H", 1: "TS"}, "t0 t1", "gap", ""),
        ("freecell", {8: "9H", 1: "TS"}, "c0 t1", "cell", ""),
        ("freecell", {0: "2C AH"}, "t0 f", "home", ""),
        ("spider", {0: "KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C", 1: "AC"}, "t1 t0", "run", ""),
        ("golf", {0: "9C 4H", 1: "5S", 7: "3D"}, "t0 w", "streak", ""),
        ("golf", {0: "9C 4H", 7: "3D"}, "t0 w", "frees", "9C"),
        ("pyramid", {0: "2D", 15: "9C", 21: "6H", 22: "7S"}, "t21 t22", "frees", "9C"),
        ("pyramid", {0: "2D", 28: "6H", 29: "7S"}, "w s", "pair", ""),
    ],
)
def test_a_reason_says_what_the_move_does(name, piles, move, key, named):
    position = laid_out(name, piles)
    assert reason(position, [named_moves(position)[move]]) == (key, card(named) if named else 0)


@pytest.mark.parametrize(
    ("name", "piles", "plan", "key", "named"),
    [
        ("freecell", {0: "9C AH", 1: "TD"}, ["t0 f", "t0 t1"], "frees", "9C"),
        ("freecell", {0: "9C AH", 1: "KS 8D"}, ["t0 f", "t1 t0"], "frees", "9C"),
        ("freecell", {0: "9C AH", 1: "KS 2H"}, ["t0 f", "t1 f"], "place", "2H"),
        ("freecell", {0: "9C AH", 1: "KS AD"}, ["t0 f", "t1 f"], "home", ""),
        ("freecell", {0: "9C AH", 1: "KS 2H", 2: "3S"}, ["t0 f", "t1 t2"], "home", ""),
        ("freecell", {0: "AH", 1: "KS 2D"}, ["t0 f", "t1 t0"], "home", ""),
        ("pyramid", {0: "2D", 21: "KH", 22: "KS"}, ["t21 f", "t22 f"], "home", ""),
        ("pyramid", {0: "2D", 21: "KH", 22: "6H", 23: "7H"}, ["t21 f", "t22 t23"], "home", ""),
    ],
)
def test_a_card_is_sent_home_for_the_plans_next_move(name, piles, plan, key, named):
    position, moves = laid_out(name, piles), []
    ahead = position.copy()
    for move in plan:
        moves.append(named_moves(ahead)[move])
        ahead.apply(moves[-1])
    assert reason(position, moves) == (key, card(named) if named else 0)


def test_klondikes_reasons():
    position = table("KH | QS", "KD", "JH", "QH", "KS").position
    assert reason(position, [make_move(0, 1)]) == ("turns", 0)
    assert reason(position, [make_move(2, 0)]) == ("king_room", 0)
    assert reason(table("", "KS", waste="KD").position, [make_move(WASTE, 0)]) == ("fills", 0)
    assert reason(position, []) == ("draw", 0)
    assert reason(table("KH").position, [make_move(0, FOUNDATION)]) == ("wins", 0)


def test_draws_are_for_a_card_that_a_fair_hint_names_only_once_it_has_been_seen():
    position, to_the_gap = dealt("klondike", 1, (1, 0, 0)), make_move(WASTE, 0)
    position.copy_from(table(stock="KC KD", draw=1).position)
    assert reason(position, [DRAW, DRAW, to_the_gap]) == ("draw", 0)
    assert reason(position, [DRAW, DRAW, to_the_gap], False) == ("reach", card("KD"))
    position.apply(DRAW)
    assert reason(position, [DRAW, RECYCLE, DRAW, to_the_gap]) == ("reach", card("KC"))
    assert reason(position, [DRAW, RECYCLE, DRAW, DRAW, to_the_gap]) == ("draw", 0)
    position.apply(DRAW)
    position.apply(RECYCLE)
    assert reason(position, [DRAW, DRAW, to_the_gap]) == ("reach", card("KD"))


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_a_fair_reason_names_only_cards_that_have_shown(name, options):
    keys = set()
    for seed in range(3):
        position, moves = dealt(name, seed + 1, options), []
        start, seen = position.copy(), set()
        for move in wander(position, seed, 50):
            moves.append(move)
            position.apply(move)
        for number, move in enumerate(moves):
            before = state(start)
            key, named = reason(start, moves[number:])
            showing = [
                card
                for pile, kind in enumerate(start.kinds)
                for card in start.piles[pile][start.hidden[pile] : start.sizes[pile]]
                if kind != STOCK
            ]
            seen.update(showing)
            assert named in {"frees": showing, "place": showing, "reach": seen}.get(key, [0])
            assert state(start) == before
            keys.add(key)
            start.apply(move)
    assert len(keys) >= 3 and keys <= set(KEYS)
