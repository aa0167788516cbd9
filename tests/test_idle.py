import pytest
from helpers import SMALL, moves_of, reboot, start

from klondike.device.power import BLANK_MS, DIM_MS, SLEEP_MS
from klondike_pc.virtual import VirtualHandheld
from tools.flash import Board
from tools.handheld import Player, without_screen


def test_the_screen_dims_then_blanks_and_the_clock_stops():
    player = start().press("b")
    lit = player.device.display.brightness
    assert 0 < player.press(f"wait={DIM_MS}").device.display.brightness < lit
    assert player.press(f"wait={BLANK_MS}").device.display.brightness == 0
    assert player.session.seconds == DIM_MS // 1000


def test_the_press_that_wakes_it_does_nothing_else_even_when_held():
    player = start().press(f"b wait={BLANK_MS} select=1000")
    assert moves_of(player) == ["draw"] and player.device.display.brightness > 0.5
    assert moves_of(player.press("select")) == []


def test_brightness_follows_its_setting():
    levels = [start(settings={"brightness": n}).device.display.brightness for n in range(5)]
    assert levels == sorted(set(levels)) and levels[0] > 0 and levels[-1] == 1


def test_the_battery_mark_falls_without_flicker_and_warns_once():
    device, marks, warnings = VirtualHandheld(SMALL), [], 0
    player = start(device=device)
    for device.volts in (None, 4.1, 3.8, 3.91, 3.6, 3.45, 3.52, 3.45):
        notices = [player.press("wait=1000").notice for _ in range(9)]
        warnings += "Battery low" in notices
        marks.append(bytes(device.panel.pixels))
        player.press("right left")
    assert [marks.index(mark) for mark in marks] == [0, 1, 2, 2, 4, 5, 5, 5] and warnings == 1


@pytest.mark.parametrize("away_ms", [DIM_MS, BLANK_MS])
def test_a_battery_that_ran_low_while_nobody_looked_is_told_of_on_waking(away_ms):
    player = start()
    player.device.volts = 3.6
    player.press(f"b wait={away_ms + 1000}").device.volts = 3.45
    player.press("wait=30000 a")
    assert "Battery low" in [player.press("wait=1000").notice for _ in range(6)]


def heard(player, steps):
    tones = []
    player.device.tone = tones.append
    player.press(steps)
    return tones


def test_sounds_end_by_themselves_and_can_be_muted():
    tones = heard(start(), "down left a wait=200")
    assert len(tones) == 3 and tones[1] > tones[0] > 0 and tones[2] == 0
    assert not any(heard(start(settings={"sound": 0}), "down left a b a"))


def test_nothing_is_drawn_while_nothing_changes():
    player = start().press("right")
    sent = player.device.panel.pixels_sent
    assert player.press("wait=20000").device.panel.pixels_sent == sent


def test_a_note_lasts_its_length_however_long_the_drawing_before_it_took():
    player, changes = start(), []
    device, refresh = player.device, player.device.display.refresh
    device.display.refresh = lambda: (device.sleep(0.1), refresh())
    device.tone = lambda hertz: changes.append((hertz, device.now_ms))
    player.press("b wait=200")
    (hertz, began), (silence, ended) = changes
    assert hertz and not silence and 10 <= ended - began <= 20


def test_a_suspended_pc_adds_nothing_to_the_clock():
    player = start().press("b wait=3000")
    player.device.sleep(8 * 3600)
    assert reboot(player.press("wait=2000 b")).session.seconds == 5


@pytest.mark.parametrize("button", ["left", "select"])
def test_a_button_that_something_lies_on_lets_the_screen_the_clock_and_the_flash_rest(button):
    board = Board("samd51")
    with without_screen():
        player = start(device=board.power_on()).press("b=1 " * 300)
        seconds = player.session.seconds
        player.device.set_button(button, True)
        player.press("wait=90000")
        steps = board.drive.steps
        player.press(f"wait={BLANK_MS}")
    assert player.device.display.brightness == 0 and board.drive.steps == steps
    assert player.session.seconds - seconds <= 81


@pytest.mark.parametrize("first_up", ["left", "b"])
def test_a_bounce_is_no_press_when_two_buttons_overlap(first_up):
    device = VirtualHandheld(SMALL)
    device.bounce_ms = 12
    player = start(device=device)
    second_up = "b" if first_up == "left" else "left"
    for after_ms, button, down in (
        *((0, "left", True), (50, "b", True), (4, first_up, False), (0, second_up, False)),
        *((4, "b", True), (60, "b", False)),
    ):
        device.sleep(after_ms / 1000)
        device.set_button(button, down)
    assert moves_of(player.press("wait=1000")) == ["draw"]


def on_battery(volts, met_a_pc=False):
    """A SAMD51, and a list that gets what a power-on would resume whenever it goes to sleep."""
    board, asleep = Board("samd51"), []
    if met_a_pc:
        board.plug()
    device = board.power_on()
    device.volts = volts
    device.power_down = lambda: asleep.append(Player(board.copy().power_on()))
    player = start(device=device).press("b")
    board.unplug()
    return player, asleep


@pytest.mark.parametrize("volts", [None, 4.2, 3.6])
def test_after_some_dark_minutes_it_saves_and_sleeps(volts):
    with without_screen():
        player, asleep = on_battery(volts)
        player.press(f"wait={SLEEP_MS - 1000}")
        assert not asleep
        player.press("wait=60000")
    assert [(moves_of(woken), woken.session.seconds) for woken in asleep] == [(["draw"], 60)]


def test_once_it_has_met_a_pc_it_sleeps_only_when_the_battery_is_seen_to_fall():
    with without_screen():
        player, asleep = on_battery(3.9, met_a_pc=True)
        player.press(f"wait={SLEEP_MS + 20000}")
        assert not asleep
        player.device.volts = 3.84
        player.press("wait=20000")
    assert len(asleep) == 1


@pytest.mark.parametrize("met_a_pc", [False, True])
def test_near_empty_it_warns_saves_the_last_move_and_sleeps(met_a_pc):
    player, asleep = on_battery(3.6, met_a_pc)
    player.device.volts = 3.3
    notices = {player.press("wait=1000").notice for _ in range(13)}
    assert "Battery empty" in notices and not asleep
    player.press("b wait=2500")
    assert [moves_of(woken) for woken in asleep] == [["draw", "draw"]]


@pytest.mark.parametrize(
    "readings", [(3.2,) * 6, (3.8, 3.3, 3.3, 3.6, 3.3, 3.6), (3.8, *[0.1] * 5)]
)
def test_other_cells_a_dip_or_a_loose_wire_do_not_switch_it_off(readings):
    player, asleep = on_battery(readings[0])
    for player.device.volts in readings:
        player.press("right wait=4850")
    assert not asleep


def test_the_screen_stays_lit_for_as_long_as_the_coach_thinks():
    player = start(50001, game="golf").press("b b b")
    lit = player.device.display.brightness
    player.app.follow(("coach", "review"))
    for _ in range(2 * DIM_MS // 1000):
        player.device.sleep(1)
        player.guard.step()
    assert player.where == "coach" and player.device.display.brightness == lit
