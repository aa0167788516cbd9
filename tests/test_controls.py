import json

import pytest
from helpers import (
    SMALL,
    lines,
    moves_of,
    piles,
    run_of,
    seat,
    snapshot,
    start,
    table,
    winning_presses,
)
from table_helpers import laid_out

from klondike.engine.moves import FOUNDATION, STOCK, WASTE
from klondike.engine.table import CELL, COLUMN, PLACE
from klondike.player.session import HINTED
from klondike.view.marks import aim_of
from klondike_pc.cli import main
from klondike_pc.virtual import TICKS_PERIOD, VirtualHandheld
from tools import ROOT
from tools.robot import Robot, presses_a_move

pytestmark = pytest.mark.usefixtures("unpainted")

RELEASED_SCRIPTS = ROOT / "tests" / "data" / "released_scripts.json"


def pile_after(steps, **options):
    return start(**options).press(steps).scene.cursor.pile


def test_a_tenth_of_the_solvers_games_are_won_through_the_buttons(replays):
    for entry in replays[::10]:
        player = start(entry["deal"], entry["draw"])
        for presses in Robot(entry).moves():
            player.press(" ".join(presses))
        assert player.where == "result"


def test_presses_a_move(replays_file):
    assert presses_a_move(replays_file) <= 2.1


@pytest.mark.parametrize("index", [0, 1])
def test_a_win_shows_its_result_and_offers_a_new_game(index, size):
    deal, draw, moves = winning_presses(index)
    player = start(deal, draw, size).press(" ".join(moves))
    assert f"Moves|{len(moves)}" in lines(player)
    player.press("b select a")
    assert player.where == "table" and player.session.game.made == 0
    assert player.session.game.deal != deal


@pytest.mark.parametrize(
    ("steps", "pile"),
    [
        ("right", WASTE),
        ("right right", FOUNDATION),
        ("left", FOUNDATION + 3),
        ("down", 0),
        ("down left", 6),
        ("down right=3000", 6),
        ("down right=3000 right", 0),
        ("down left up", FOUNDATION + 3),
        ("down left down", WASTE),
        ("down left b up", 6),
        ("b", WASTE),
        ("a", STOCK),
    ],
)
def test_the_cursor_goes_where_expected(steps, pile):
    assert pile_after(steps) == pile


def test_left_handed_the_stock_is_above_the_last_column():
    assert pile_after("down", settings={"left_handed": 1}) == 6


def test_the_cursor_can_skip_piles_with_no_move():
    skipping = {"skip_piles": 1}
    assert [pile_after("down" + " right" * n, settings=skipping) for n in range(3)] == [5, 6, 5]


def test_a_makes_the_only_move_or_says_that_there_is_none():
    player = start().press("down a")
    assert (moves_of(player), player.notice) == ([], "No move from here")
    player.press("left a")
    assert (moves_of(player), player.notice) == (["cf 6"], "")


def choosing():
    return seat(start(), table("KS", "KC", "KH", waste="QH", stock="KD")).press("right a")


def test_several_moves_offer_the_foundation_first_then_only_legal_places():
    assert moves_of(choosing().press("a")) == ["wf"]
    assert moves_of(choosing().press("right a")) == ["wc 0"]
    assert moves_of(choosing().press("left a")) == ["wc 1"]
    assert moves_of(choosing().press("right right right a")) == ["wf"]


@pytest.mark.parametrize("way_out", ["b", "select", "start start", "b b"])
def test_cancelling_changes_nothing(way_out):
    player = choosing()
    before = snapshot(player.session.game.position)
    assert before[0][WASTE] == ["QH"]
    player.press(way_out)
    assert snapshot(player.session.game.position) == before and not player.scene.cursor.moves


def test_a_long_run_can_be_split_onto_every_other_column():
    others = ("KC", "QD", "JC", "TD", "9C", "8D")
    game = table(run_of("Q", "7", "HS"), *others, stock="KD QC JD TC 9D KS JH TS 9H 8S KH QS")
    player = seat(start(), game).press("down a")
    assert len(player.scene.cursor.moves) == 7
    assert moves_of(player.press("left left left left left left a")) == ["cc 0 1 6"]


def test_select_held_to_close_or_cancel_does_not_run_on_into_undo():
    assert len(moves_of(start().press("b b start select=900"))) == 2
    assert choosing().press("select=900").notice == ""


def test_a_later_b_draws():
    assert moves_of(choosing().press("b wait=300 b")) == ["draw"]


def test_taking_a_card_off_a_foundation_asks_twice():
    player = seat(start(), table("KS", "KH")).press("right right a")
    assert moves_of(player) == []
    assert moves_of(player.press("a")) == ["fc H 0"]


def test_empty_columns_are_one_destination():
    player = seat(start(), table("KS", waste="QH KH")).press("right a")
    assert moves_of(player) == ["wc 1"]


def test_holding_up_sends_cards_home_as_one_move_and_keeps_the_cursor():
    player = start().press("down right")
    before = snapshot(player.session.game.position)
    player.press("up=900")
    assert (moves_of(player), player.scene.cursor.pile) == (["cf 5", "cf 6"], 1)
    assert snapshot(player.press("select").session.game.position) == before


def test_holding_select_undoes_again_and_again_but_b_draws_once():
    player = start(draw=1).press("b=1500 b b b b")
    assert len(moves_of(player)) == 5
    assert moves_of(player.press("select=1500")) == []


def test_safe_cards_go_up_by_themselves_and_come_back_with_one_undo():
    player = start(settings={"auto_play": 1})
    before = snapshot(player.session.game.position)
    assert moves_of(player.press("b")) == ["draw", "cf 5", "cf 6"]
    assert snapshot(player.press("select").session.game.position) == before


@pytest.mark.parametrize("draw", [1, 3])
def test_no_card_is_forced_from_a_draw_3_waste(draw):
    game = table("KS | KC", "QS | QC", stock="KH", draw=draw)
    player = seat(start(settings={"auto_play": 1}), game)
    assert ("wf" in moves_of(player.press("b"))) == (draw == 1)


def test_a_card_that_may_still_be_needed_stays():
    game = table("KH QH JH | TH", "7S 8S 9S TS JS QS | KS", stock="KC")
    assert moves_of(seat(start(settings={"auto_play": 1}), game).press("b")) == ["draw"]


def certain():
    return table(run_of("K", "9", "SH"), run_of("K", "9", "HS"), stock="KD QC KC", draw=1)


@pytest.mark.parametrize("animation", [0, 1])
def test_a_certain_game_is_finished_by_one_press(animation):
    player = seat(start(settings={"animation": animation}), certain())
    assert player.scene.finish_offered
    assert player.press("up=500").where == "result"


def test_the_animation_of_a_finish_takes_no_time_on_the_clock():
    runs = [run_of("K", "A", suits) for suits in ("SH", "HS", "CD", "DC")]
    for animation in (0, 1):
        player = seat(start(settings={"animation": animation}), table(*runs))
        assert player.press("up=500").where == "result" and player.session.seconds == 0


@pytest.mark.parametrize(
    "game", [table("KH", stock="JH QH TH", draw=1, passes=1), table("KH | QH")]
)
def test_no_finish_is_offered_past_the_last_pass_or_with_a_card_unseen(game):
    assert not seat(start(), game).scene.finish_offered


def test_no_finish_when_draw_3_cannot_reach_the_card_that_is_needed():
    player = seat(start(), table("KH", stock="TH JH QH"))
    assert not player.scene.finish_offered
    assert player.press("up=500").notice == "No card can go up"


def test_presses_made_during_a_redraw_all_count():
    player = start(draw=1, settings={"animation": 1})
    for _ in range(20):
        player.device.set_button("b", True)
        player.device.set_button("b", False)
    assert len(moves_of(player.press("wait=500"))) == 20


def test_no_key_sticks_when_the_queue_overflows():
    player = start(draw=1).press("b b b")
    for pressed in [True, False] * 31 + [False]:
        player.device.set_button("right", pressed)
    player.device.set_button("select", True)
    player.device.set_button("select", False)  # dropped
    assert len(moves_of(player.press("wait=2000"))) == 2


@pytest.mark.parametrize(("held_ms", "is_a_hold"), [(399, False), (400, True)])
def test_a_hold_counts_though_it_ends_while_the_game_is_busy(held_ms, is_a_hold):
    player = start()
    player.device.set_button("down", True)
    player.device.now_ms += held_ms
    player.device.set_button("down", False)
    assert player.press("wait=500").notice.startswith("To win") == is_a_hold


def test_contact_bounce_is_one_press_and_still_a_hold():
    device = VirtualHandheld(SMALL)
    device.bounce_ms = 12
    player = start(device=device).press("down")
    for pressed in (True, False, True):
        device.set_button("right", pressed)
        device.now_ms += 4
    assert player.press("wait=200").scene.cursor.pile == 1
    assert player.press("wait=1200").scene.cursor.pile == 6


def test_clock_repeat_and_animation_carry_on_through_the_tick_wrap():
    player = start(draw=1, settings={"animation": 1}).press("b wait=50000 right")
    player.press(f"wait={TICKS_PERIOD - player.device.ticks_ms() - 700} b b")
    player.press("select=1000 wait=3000")
    assert piles(player.session.game.position)[WASTE] == []
    assert player.session.seconds == pytest.approx(player.device.now_ms / 1000, abs=1.1)


@pytest.mark.parametrize("script", json.loads(RELEASED_SCRIPTS.read_text()))
def test_a_script_of_presses_prints_what_the_first_release_printed(script, capsys):
    game = script["printed"]
    options = ["--deal", str(game["deal"]), "--draw", str(game["draw"]), "--size", "160x128"]
    assert main(["play", *options, "--keys", script["keys"]]) == 0
    assert capsys.readouterr().out == json.dumps(game) + "\n"


def test_a_run_is_offered_first_to_its_own_suit_in_spider():
    piles = dict.fromkeys(range(3, 10), "AH") | {0: "5H 4H", 1: "6C", 2: "6H", 11: "AC"}
    player = seat(start(), laid_out("spider", piles, (2,)))
    assert moves_of(player.press("down a a")) == ["t0 t2 2"]


def test_skipping_stuck_piles_still_stops_to_open_a_folded_column():
    long = "KS 3S QS 5S JS 7S 2S 9S 4S 6S " * 2 + "KS"
    position = laid_out("spider", {0: "5S", 1: "6S", 2: long} | dict.fromkeys(range(3, 10), "KS"))
    player = seat(start(settings={"skip_piles": 1}), position)
    player.scene.cursor.go(0)
    assert player.press("right").scene.cursor.pile == 2 and player.screen.has_tray
    assert player.press("right").scene.cursor.pile == 0


@pytest.mark.parametrize("name", ["tripeaks", "pyramid"])
def test_skipping_stuck_piles_never_leaves_the_cursor_on_a_hole(name):
    player = start(settings={"skip_piles": 1}, game=name)
    position = player.session.game.position
    for _ in range(12):
        pile = player.press("down=450").wait_for_coach().press("a").scene.cursor.pile
        assert position.kinds[pile] != PLACE or (position.sizes[pile] and position.is_free(pile))


@pytest.mark.parametrize("left_handed", [0, 1])
def test_right_goes_through_the_destinations_along_each_row(left_handed):
    position = laid_out("freecell", {0: "KD AS", 3: "2H", 5: "2D"})
    player = seat(start(settings={"left_handed": left_handed}), position)
    player.scene.cursor.go(0)
    piles, cursor = player.press("a").screen.piles, player.scene.cursor
    places = [piles.box(position, aim_of(position, move))[:2] for move in cursor.moves]
    assert len(places) == 5 and places == sorted(places, key=lambda place: (-place[1], place[0]))


def test_a_whole_column_is_offered_to_a_gap_but_not_first():
    position = laid_out("freecell", {0: "8S 7D"})
    player = seat(start(), position)
    player.scene.cursor.go(0)
    cursor = player.press("a").scene.cursor
    kinds = [position.kinds[position.destination(move)] for move in cursor.moves]
    assert kinds == [COLUMN, CELL] and cursor.choice == 1


def test_holding_down_while_asked_how_many_steps_the_count_and_takes_no_hint():
    piles = dict.fromkeys(range(2, 10), "KH") | {0: "2H 9H 8H 7H 6H 5H 4H", 11: "AC"}
    player = seat(start(), laid_out("spider", piles, (2,)))
    player.scene.cursor.go(0)
    assert player.press("a").notice == "▲▼ how many: 6"
    assert moves_of(player.press("down=600 a")) in (["t0 t1 2"], ["t0 t1 3"])
    assert player.where == "table" and not player.session.flags & HINTED


def test_freecell_says_so_when_a_run_would_fit_but_for_the_cells():
    piles = dict.fromkeys(range(2, 12), "KH") | {0: "KC 4S 3H", 1: "5H"}
    player = seat(start(), laid_out("freecell", piles))
    player.scene.cursor.go(0)
    assert player.press("a").notice == "Too long: free some cells"
    assert player.press("right a").notice == "No move from here"
