"""What the coach has found out is still known after a power cut."""

import random

import pytest
from helpers import after_power_cut, ask, start
from test_save_formats import mutated

from klondike import games
from klondike.coach import catalogue, finish
from klondike.coach.advice import adviser_for
from klondike.player.session import HINTED, WHOLE_GAME
from tools.handheld import saved_session
from tools.robot import Robot

pytestmark = pytest.mark.usefixtures("unpainted")

HINT = "down=450"


def follow_hints(player):
    """Returns the first word of each."""
    kinds = set()
    while player.where == "table":
        kinds.add(player.press(HINT).wait_for_coach().notice.split(":")[0])
        player.press("a wait=600" * (player.where == "table"))
    return kinds


@pytest.mark.parametrize(
    ("game", "deal", "moves"),
    [
        ("freecell", 1, "t2 c,t1 c,t4 c,t1 c,c1 t1,t5 c,t4 t1"),
        ("golf", 5, "t6 w,t3 w,t0 w,draw,t5 w"),
    ],
)
def test_the_hints_follow_the_reviews_win(game, deal, moves):
    player = start(deal, game=game)
    for presses in Robot({"game": game, "deal": deal, "moves": moves.split(",")}).moves():
        player.press(" ".join(presses))
    assert ask(player, "review").scene.finding in ("luck", "mistake")
    player = after_power_cut(player.press("a a"))
    assert follow_hints(player) == {"To win"} and player.session.is_won()


def test_show_me_goes_on():
    player = ask(start(38, game="golf").press("b select"), "show", "take_over")
    player = after_power_cut(player.press("a right right right"))
    assert ask(player, "show", "take_over").where == "show"
    assert player.press("wait=60000").session.is_won()


def test_a_move_from_the_middle_of_a_fair_hints_plan_is_still_no_mistake():
    player = start(24, settings={"fair": 1}, game="freecell")
    follow_hints(player)
    player = after_power_cut(player).press("wait=1500")
    review = player.choose("review") if player.where == "stuck" else ask(player, "review")
    assert review.scene.finding == "luck"


def test_a_move_of_the_players_own_ends_the_fair_hints_run():
    player = start(24, settings={"fair": 1}, game="freecell")
    player.press(HINT).wait_for_coach().press("a wait=600")
    player.session.unsaved |= WHOLE_GAME
    assert after_power_cut(player.press("wait=100")).session.fair_from == 0
    made = player.session.game.made
    assert player.press("right a a").session.game.made > made
    for session in (player.session, after_power_cut(player).session):
        assert (session.fair_from, session.fair_to) == (0, made)


@pytest.mark.parametrize(("deal", "is_hard"), [(50033, False), (50069, True)])
def test_an_answer_writes_its_win_only_if_a_hint_would_not_find_it_again(deal, is_hard):
    player = start(deal, game="golf")
    player.session.mark(HINTED)
    before = player.press("wait=100").nvm()
    assert ask(player, "answer").where == "winnable" and (player.nvm() != before) == is_hard
    assert after_power_cut(player).press(HINT).wait_for_coach().notice.startswith("To win")


@pytest.mark.parametrize(("length", "is_kept"), [(1100, True), (1200, False), (5000, False)])
def test_a_line_has_only_the_room_that_the_game_leaves(length, is_kept):
    player = start().press("b b")
    player.session.line = line = bytes(length)
    player.session.mark(HINTED)
    player.app.save_now()
    saved = saved_session(player.nvm())
    assert (saved.game.made, saved.flags & HINTED, saved.line == line) == (2, HINTED, is_kept)


@pytest.mark.parametrize("name", games.NAMES)
def test_a_fuzzed_line_is_passed_over_or_else_wins(name):
    chance, position = random.Random(name), games.load(name)()
    deal = catalogue.pick(position, catalogue.EASY, 0, 1)
    position.deal(deal)
    adviser = adviser_for(position, deal)
    assert finish(adviser.recall(position))
    for _ in range(60):
        other = adviser_for(position, deal, line=mutated(chance, adviser.line))
        assert finish(other.recall(position))  # by the catalogue's, at worst
        table = position.copy()
        for move in other.plan:
            assert not table.fault(move)
            table.apply(move)
        assert table.is_won()
