"""The coach's answers, against brute force and an independent solver's games."""

import json
import random
from itertools import islice

import pytest
from helpers import dead_end, snapshot, table
from oracle import can_progress, can_win, end_game
from table_helpers import wander

from klondike.coach import LOST, UNKNOWN, VERDICT_LIMIT, WINNABLE, finish
from klondike.coach.advice import adviser_for
from klondike.coach.dead_end import is_dead_end
from klondike.coach.klondike.board import ENDLESS, RETURNS, Board
from klondike.coach.klondike.fair import fair_plan
from klondike.coach.klondike.search import search
from klondike.coach.klondike.walk import Walker
from klondike.engine.game import Game
from klondike.engine.moves import COLUMNS, STOCK
from klondike.engine.rules import Rules
from klondike_pc.game_file import parse_move, set_up
from klondike_pc.hints import advise
from tools import ROOT
from tools.players import MOST_MOVES, fair_play, wins

UNLISTED = 40_000
SMALL_ENOUGH = 700  # positions, for brute force


def verdict(game, limit=VERDICT_LIMIT, auto_play=False):
    """A win is played through the engine here too."""
    adviser, before = adviser_for(game.position, UNLISTED, auto_play), snapshot(game.position)
    answer = finish(adviser.judge(game.position, limit))
    assert snapshot(game.position) == before
    if answer == WINNABLE:
        for move in adviser.plan:
            game.play(move)
        assert game.position.is_won()
        for _ in adviser.plan:
            game.undo()
    return answer


def is_stuck(game):
    return finish(is_dead_end(game.position))


def test_verdicts_and_dead_ends_agree_with_brute_force_on_small_end_games():
    seen = []
    for seed in range(50):
        game = end_game(seed)
        won, goes_on = (can(game.position, SMALL_ENOUGH) for can in (can_win, can_progress))
        if won is not None:
            assert verdict(game, auto_play=seed % 2) == (WINNABLE if won else LOST), seed
        if goes_on is not None and not game.position.is_won():
            assert is_stuck(game) == (not goes_on), seed
        seen.append((won, goes_on))
    assert {(True, True), (False, True), (False, False)} <= set(seen)


def test_no_position_on_the_way_to_a_win_is_stuck_or_lost(replays):
    for number, entry in enumerate(replays):
        game = Game(entry["deal"], Rules(entry["draw"]))
        for text in entry["moves"]:
            assert not is_stuck(game), (game.deal, game.made)
            if (game.made + number) % 16 == 0:
                assert finish(search(Board(game.position), 150, 1024))[0] != LOST
            game.play(parse_move(game.position, text))


def test_a_stock_with_nothing_playable_is_a_dead_end_and_gets_no_hint():
    game = dead_end()
    assert can_progress(game.position) is False
    assert is_stuck(game) and verdict(game) == LOST and not finish(fair_plan(game.position, False))


@pytest.mark.parametrize(
    "columns",
    [
        ("8S 7H", "QD", "5H TH QS 9S 7S KS | KD QC JD TS", "9H KC | QH JS", "KH", "8H | 6H", "JH"),
        ("JD | QD", "KD"),
    ],
    ids=["part of a run", "a card back from a foundation"],
)
def test_an_unusual_move_is_a_way_on(columns):
    game = table(*columns)
    assert can_progress(game.position) and not is_stuck(game)
    assert finish(fair_plan(game.position, False))
    assert verdict(game) == (WINNABLE if can_win(game.position) else LOST)


@pytest.mark.parametrize(("passes", "answer"), [(0, WINNABLE), (3, LOST)])
def test_the_pass_limit_counts(passes, answer):
    columns = ("KC", "KD QC", "9C JH TH 5D | JS TD", "8D", "KS 9H QD | QS JD TC", "6D", "9D | 7D")
    game = table(*columns, waste="KH QH JC", draw=1, passes=passes, recycles=2)
    assert (verdict(game), is_stuck(game)) == (answer, answer == LOST)


def test_a_search_that_runs_out_says_so_and_a_small_table_changes_no_truth():
    answers = [
        [finish(search(Board(Game(deal).position), limit, size))[0] for deal in range(1, 31)]
        for limit, size in ((10, 16384), (1500, 512), (1500, 16384))
    ]
    assert WINNABLE not in answers[0] and UNKNOWN in answers[0]
    assert all({small, large} != {WINNABLE, LOST} for _, small, large in zip(*answers, strict=True))
    assert answers[1].count(WINNABLE) >= 15


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(1, 1), Rules(3, 3)], ids=range(4))
def test_the_fair_hint_is_the_same_whatever_the_unseen_cards(rules):
    chance, shuffles = random.Random(1), 0
    for deal in (1, 2):
        game, twin = Game(deal, rules), Game(deal, rules)
        for _ in fair_play(game, 0.1):
            if game.made > 70:
                break
            position = twin.position
            position.copy_from(game.position)
            unseen = [(c, depth) for c in range(COLUMNS) for depth in range(position.hidden[c])]
            if not position.recycles:
                unseen += [(STOCK, depth) for depth in range(position.sizes[STOCK])]
            cards = [position.piles[pile][depth] for pile, depth in unseen]
            for (pile, depth), card in zip(unseen, chance.sample(cards, len(cards)), strict=True):
                position.piles[pile][depth] = card
            shuffles += snapshot(position) != snapshot(game.position)
            assert finish(fair_plan(position, False, 80)) == finish(
                fair_plan(game.position, False, 80)
            )
    assert shuffles > 40


@pytest.mark.parametrize(("draw", "least"), [(1, 4), (3, 3)])
def test_the_fair_hint_wins_its_share_and_never_goes_round_for_ever(draw, least):
    games = [Game(UNLISTED + number, Rules(draw)) for number in range(7)]
    assert sum(map(wins, games)) >= least
    assert max(game.made for game in games) < MOST_MOVES


def fault(name):
    game, moves, _ = set_up(json.loads((ROOT / "tests" / "data" / f"{name}.json").read_text()))
    for text in moves:
        game.play(parse_move(game.position, text))
    return game


def games_that_take_cards_back():
    yield from map(fault, ("unknown-40210", "unknown-tiny", "hint-loop"))
    for game in map(end_game, range(100, 160)):
        if max(finish(search(Board(game.position), 200, 1024))[1], default=0) >= RETURNS:
            yield game


def test_a_win_that_takes_cards_back_is_kept():
    games = list(games_that_take_cards_back())
    assert len(games) > 8
    for game in games:
        assert verdict(game) == verdict(game, auto_play=True) == WINNABLE


@pytest.mark.parametrize("keeps_line", [False, True], ids=["from a file", "on the handheld"])
def test_following_one_hint_at_a_time_wins(keeps_line):
    for game in islice(games_that_take_cards_back(), 6):
        line, most = b"", game.made + 200
        while not game.position.is_won():
            adviser = adviser_for(game.position, UNLISTED, False, line)
            if keeps_line:
                assert finish(adviser.judge(game.position, 200)) == WINNABLE
                line, plan = adviser.line, adviser.plan
            else:
                plan = advise(game, adviser, 1000)[1]
            game.play(plan[0])
            assert game.made < most


@pytest.mark.parametrize(("draw", "recycles", "points"), [(1, 1, 550), (3, 4, 680)])
def test_a_shown_win_spares_the_points(draw, recycles, points):
    game = Game(1, Rules(draw))
    adviser = adviser_for(game.position, 1)
    assert finish(adviser.judge(game.position, VERDICT_LIMIT)) == WINNABLE
    for move in adviser.plan:
        game.play(move)
    assert game.position.is_won() and game.position.recycles <= recycles
    assert game.score() >= points


@pytest.mark.parametrize("is_lenient", [False, True])
def test_what_an_open_talon_leaves_out_changes_no_verdict(is_lenient):
    def can_be_won(board, thrifty):
        for count, _ in enumerate(Walker(board, 16384).walk(thrifty, True, thrifty)):
            if board.is_won() or count > 1500:
                return board.is_won() or None
        return False

    pairs = set()
    for deal in range(1, 41):
        game = Game(deal, Rules(1))
        for move in wander(game.position, deal, 60):
            game.play(move)
        boards = Board(game.position), Board(game.position)
        for board in boards:
            board.set_rules(1, ENDLESS, is_lenient)
        pairs.add(tuple(map(can_be_won, boards, (True, False))))
    assert {(True, True), (False, False)} <= pairs and not {(True, False), (False, True)} & pairs


def test_the_kinder_rules_win_whatever_the_real_ones_can(replays):
    def wins_kindly(position):
        board = Board(position)
        board.set_rules(1, ENDLESS, True)
        return any(
            board.is_won() or count > 300
            for count, _ in enumerate(Walker(board, 4096).walk(True, True, True))
        )

    for entry in replays[:40]:
        game = Game(entry["deal"], Rules(entry["draw"]))
        for text in entry["moves"]:
            assert game.made % 25 or wins_kindly(game.position), (game.deal, game.made)
            game.play(parse_move(game.position, text))
    assert all(wins_kindly(game.position) for game in games_that_take_cards_back())
    assert not all(wins_kindly(Game(deal).position) for deal in range(1, 40))


def test_a_search_that_runs_out_of_memory_says_so_and_leaves_its_board_alone():
    class Torn(Board):
        makes = 0

        def make(self, *choice):
            self.makes += 1
            if self.makes >= 5:
                raise MemoryError if self.makes == 5 else IndexError
            super().make(*choice)

    with pytest.raises(MemoryError):
        finish(search(Torn(Game(UNLISTED).position), VERDICT_LIMIT, 2048))
