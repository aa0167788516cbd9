"""The coach, through the buttons."""

import sys

import pytest
from helpers import (
    after_power_cut,
    ask,
    chart,
    dead_end,
    lines,
    menu,
    moves_of,
    reboot,
    seat,
    snapshot,
    start,
    table,
    tally,
    title,
)
from oracle import can_win

from klondike.coach.catalogue import LAST_LISTED
from klondike.coach.klondike.advice import Adviser
from klondike.device import DOWN
from klondike.player.session import HINTED
from klondike.scenes import THINKING

pytestmark = pytest.mark.usefixtures("unpainted")

HINT = "down=450"
# With draw 3.
LOST_DEAL = 7
UNDECIDED_DEAL = 12
FAIR_PLAY_LOSES = 2


@pytest.mark.parametrize(
    ("draw", "chosen"),
    [
        (1, {}),
        (3, {}),
        (3, {"auto_play": 1}),
        (3, {"fair": 1}),
    ],
)
def test_holding_down_then_a_wins_and_the_win_is_marked(draw, chosen):
    player = start(5, draw, settings=chosen)
    for _ in range(200):
        if not player.session.is_won():
            assert player.press(HINT).notice.startswith("Fair" if "fair" in chosen else "To win")
            player.press("a")
    assert chart(player, draw // 3 * 3)[0][3] & HINTED


def test_a_hint_changes_no_card_and_is_remembered():
    player = start()
    before = snapshot(player.session.game.position)
    assert snapshot(ask(player, "hint").session.game.position) == before
    assert reboot(player).session.flags & HINTED
    assert moves_of(player.press("a")) == ["cf 6"]


def test_a_tap_of_down_is_no_hint_however_far_the_coach_thought_ahead():
    player = start().press("down=350")
    assert (player.notice, player.scene.cursor.pile) == ("", 0)
    assert not player.session.flags & HINTED


def test_the_first_hint_is_ready_once_the_player_has_looked_at_the_deal(monkeypatch):
    unprepared = start().press(HINT)
    player = start().press("wait=3000")
    assert not player.session.flags & HINTED and player.notice == ""
    monkeypatch.delattr(Adviser, "judge")
    assert player.press(HINT).notice == unprepared.notice
    assert player.session.plan == unprepared.session.plan


@pytest.mark.parametrize("fair", [0, 1])
def test_a_hint_is_the_same_wherever_the_thinking_ahead_had_got_to(fair):
    def hinted(steps):
        player = start(5, 1, settings={"fair": fair}).press(f"{HINT} b b b")
        while not player.scene.foresight:
            player.guard.step()
        for _ in range(steps):
            player.guard.step()
        player.app.follow(player.scene.press(DOWN, 1))
        return player.press("wait=1000").notice, bytes(player.session.plan)

    assert len({hinted(steps) for steps in (0, 2, 5, 500)}) == 1


@pytest.mark.parametrize("fair", [0, 1])
def test_a_first_hint_in_mid_game_is_got_ready_only_when_the_player_stops_to_think(fair):
    hasty, thoughtful = (start(settings={"fair": fair}).press("b b b wait=1000") for _ in "ab")
    assert not hasty.session.plan and thoughtful.press("wait=3000").session.plan
    assert not thoughtful.session.flags & HINTED and thoughtful.notice == ""
    assert thoughtful.press(HINT).notice == hasty.press(HINT).notice


def test_once_no_known_line_wins_a_pause_does_not_try_again(monkeypatch):
    player = start(LAST_LISTED + 1).press("wait=3000")
    monkeypatch.delattr(Adviser, "recall")
    assert player.press("b wait=5000").where == "table"


def test_off_the_line_the_hint_finds_another():
    player = start().press("b b b")
    while not player.session.is_won():
        assert player.press(HINT).notice.startswith("To win")
        assert player.press("a").session.game.made < 250


def test_without_a_win_the_hint_says_that_it_is_guessing():
    assert start(UNDECIDED_DEAL).press(HINT).notice.startswith("Guess")


def test_a_dead_end_is_announced_once_and_no_hint_pretends_otherwise():
    player = seat(start(), dead_end()).press("b wait=700")
    assert title(player) == "Dead end"
    assert {"Undo", "Restart this deal"} <= set(lines(player))
    assert player.press("b b wait=2000 b wait=2000").where == "table"
    assert player.press(HINT).where == "lost"
    assert title(player.choose("guess")) == "No useful move"


def test_a_dead_end_waits_for_a_pause_in_the_presses():
    player = seat(start(), dead_end()).press("b")
    assert {player.press("right wait=100").where for _ in range(10)} == {"table"}
    assert title(player.press("wait=500")) == "Dead end"


def test_a_hint_with_no_move_to_give_offers_ways_on():
    player = start(500012, settings={"fair": 1}, game="freecell")
    while player.press(HINT).wait_for_coach().where == "table":
        player.press("a")
    assert title(player) == "No useful move" and not player.session.is_lost()
    assert lines(player) == ["Take me back", "Restart this deal", "New game", "Keep playing"]


def test_spiders_dead_end_shows_by_itself():
    player = start(500010, settings={"suits": 2, "fair": 1}, game="spider")
    while player.where == "table":
        player.press(HINT).wait_for_coach().press("a wait=900")
    assert title(player) == "Dead end" and player.session.is_lost()


def test_take_me_back_knows_at_least_that_a_listed_deal_can_be_won():
    player = start(40, settings={"suits": 2, "fair": 1}, game="spider")
    while player.press(HINT).wait_for_coach().where == "table":
        player.press("a")
    assert player.choose("take_back").notice.startswith("Winnable")


def test_a_dead_end_that_is_found_during_a_choice_is_announced_after_the_move():
    player = start(57, game="freecell")
    for move in (1032, 1128, 1256, 1256):
        player.session.play(move)
    player.app.follow(("table",))
    player.scene.cursor.go(4)
    assert player.press("a wait=600").scene.cursor.moves
    assert title(player.press("a wait=600")) == "Dead end"


@pytest.mark.parametrize("errand", ["take_back", "review"])
def test_a_win_that_the_coach_has_proved_replaces_its_guess(errand):
    player = start(40009)
    assert player.press(HINT).wait_for_coach().notice.startswith("Guess")
    ask(player.press("b"), errand).press("start" * (errand == "review"))
    assert player.press(HINT).wait_for_coach().notice.startswith("To win")


def test_a_press_does_not_wait_for_the_coach_to_load_and_the_dead_end_is_still_found(monkeypatch):
    module, pressed = "klondike.coach.dead_end", []

    def measure_the_heap():
        if not pressed and player.scene.pace == THINKING:  # just before it is loaded
            pressed.append(player.scene.cursor.pile)
            player.device.set_button("right", True)
            player.device.set_button("right", False)
        return 32_000  # enough for one module at a time

    player = seat(start(), dead_end()).press("b")
    monkeypatch.delitem(sys.modules, module, raising=False)
    monkeypatch.setattr("klondike.stage._free", measure_the_heap)
    monkeypatch.setattr(player.app.stage, "look_ahead", lambda: False)
    while not pressed:
        player.performer.wait(1)
    assert module not in sys.modules
    player.guard.step()
    assert player.scene.cursor.pile != pressed[0]
    assert title(player.press("wait=700")) == "Dead end"


def test_undo_from_a_dead_end_passes_over_the_draws_that_changed_nothing():
    game = dead_end(waste="JD 7H")
    player = seat(start(), game).press("right a b b b wait=700")
    assert snapshot(player.choose("undo").session.game.position) == snapshot(game.position)


def test_can_i_still_win_says_yes_no_or_dont_know(monkeypatch):
    assert title(ask(start(), "answer")) == "Yes, you can still win"
    assert title(ask(seat(start(), dead_end()), "answer")) == "No, this game is lost"
    monkeypatch.setattr(Adviser, "verdict_limit", 5)
    player = ask(start(40_000), "answer")
    assert (player.where, player.notice) == ("unknown", "")


def thinking():
    """The coach has just been asked a question that it cannot answer."""
    player = ask(start(UNDECIDED_DEAL)).press("down")
    player.device.set_button("a", True)
    player.device.set_button("a", False)
    player.guard.step()
    assert player.notice.startswith("Thinking")
    return player


@pytest.mark.parametrize("button", ["a", "b", "left", "start"])
def test_a_long_search_shows_progress_and_any_button_stops_it(button):
    player = thinking()
    for _ in range(55):
        player.guard.step()
        player.device.sleep(0.02)
    assert "%" in player.notice
    player.press(f"{button} wait=1000")
    assert (player.notice, player.where, moves_of(player)) == ("Stopped", "table", [])


def test_on_a_slow_board_the_answer_still_comes_within_five_seconds():
    player = thinking()
    began = player.device.now_ms
    while player.where == "coach":
        player.guard.step()
        player.device.sleep(0.1)
    assert player.where == "unknown" and player.device.now_ms - began <= 5000


def test_take_me_back_stops_at_the_last_winnable_position_and_redo_returns():
    player = start(FAIR_PLAY_LOSES, settings={"fair": 1})
    game = player.session.game
    while player.where == "table":
        player.press(f"{HINT} a wait=600")
    end, made = snapshot(game.position), game.made
    player.choose("take_back")
    assert game.made < made == game.last
    after_power_cut(player)
    assert ask(player, "answer").where == "winnable"
    menu(player.press("b"), "redo").press("b")
    assert ask(player, "answer").where != "winnable"
    menu(player.press("b"), "redo").press("a=9000")
    assert snapshot(game.position) == end


def test_take_me_back_changes_nothing_when_no_position_can_be_won():
    player = ask(seat(start(), dead_end()).press("b"), "take_back")
    assert player.where == "no_way" and player.session.game.made == 2


def show_me(player):
    return ask(player, "show", "take_over")


@pytest.mark.parametrize("animation", [0, 1])
def test_show_me_plays_a_win_that_is_not_the_players(animation):
    game = table("JH | QH", "KH", "KD | QD", waste="JD TH")
    assert can_win(game.position)
    player = show_me(seat(start(settings={"animation": animation}), game)).press("wait=12000")
    assert player.session.is_won() and title(player) == "That is one way"
    assert after_power_cut(player).where == "shown"
    player = reboot(player.choose("new"))
    assert tally(player)[:2] == (1, 0) and not chart(player)


@pytest.mark.parametrize("asked_first", [False, True])
def test_show_me_ends_well_when_safe_cards_go_up_by_themselves(asked_first):
    player = start(1, 1)
    if asked_first:
        ask(player, "answer").press("start")
    menu(player, "options", "play", "auto_play").press("start")
    assert show_me(player).press("wait=90000").session.is_won()
    assert (player.where, player.notice) == ("shown", "")


def test_show_me_does_not_take_a_certain_win_away():
    player = show_me(seat(start(), table("KH", "QH"))).press("wait=3000 up=500")
    assert tally(player)[:2] == (1, 1)


def test_undo_from_a_dead_end_that_draws_led_to_takes_back_only_those():
    player = start(10, 1, settings={"passes": 1}).press("b " * 24 + "wait=700")
    assert not moves_of(player.choose("undo")) and player.notice == ""


def test_finishing_a_game_that_the_coach_began_to_show_is_no_win_either():
    player = show_me(start().press("b")).press("wait=3000 left wait=3000")
    assert (player.where, player.notice) == ("table", "")
    assert 5 < player.session.game.made < 15
    player = after_power_cut(player)
    while not player.session.is_won():
        player.press(f"{HINT} a")
    assert tally(player)[:2] == (1, 0)


@pytest.mark.parametrize(
    "part", ["klondike.stored.Board", "klondike.lines.Playout", "klondike.stuck.is_stuck"]
)
def test_short_of_memory_the_coach_says_so_and_the_game_goes_on(monkeypatch, part):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("klondike.coach." + part, exhausted)
    player = start().press("wait=1000")
    if "stuck" not in part:
        assert player.press(HINT).notice == "Short of memory"
        assert ask(player, "answer").notice == "Short of memory"
    assert moves_of(player.press("b wait=1000")) == ["draw"] and not player.guard.crashes
    assert player.where == "table" and player.press("wait=9000").notice == ""


@pytest.mark.parametrize(("shortages", "is_ready"), [(1, True), (9, False)])
def test_a_hint_that_runs_short_while_it_is_got_ready_is_tried_once_more(
    monkeypatch, shortages, is_ready
):
    from klondike.scenes import coach

    foresee, calls = coach.foresee, []

    def scarce(stage):
        calls.append(stage)
        if len(calls) <= shortages:
            raise MemoryError
        return foresee(stage)

    monkeypatch.setattr(coach, "foresee", scarce)
    player = start().press("wait=9000")
    assert (len(calls), bool(player.session.plan)) == (2, is_ready)


def test_show_me_goes_on_after_a_shortage_of_memory_and_counts_the_game_once(monkeypatch):
    game = table("JH | QH", "KH", "KD | QD", waste="JD TH")
    player = show_me(seat(start(), game))
    scene = player.scene

    def short(_):
        raise MemoryError

    monkeypatch.setattr(scene, "tick", short)
    assert player.press("wait=12000").session.is_won() and player.scene is not scene
    assert (player.where, tally(player)[:2]) == ("shown", (1, 0))
