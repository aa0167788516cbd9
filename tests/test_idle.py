from helpers import SMALL, moves_of, start

from klondike.device.power import BLANK_MS, DIM_MS
from klondike.play import settings
from klondike_pc.virtual import VirtualHandheld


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
    levels = [start(settings={settings.BRIGHTNESS: n}).device.display.brightness for n in range(5)]
    assert levels == sorted(set(levels)) and levels[0] > 0 and levels[-1] == 1


def test_the_battery_mark_falls_without_flicker_and_warns_once():
    device, marks, warnings = VirtualHandheld(SMALL), [], 0
    player = start(device=device)
    for device.volts in (None, 4.1, 3.8, 3.91, 3.6, 3.45, 3.52, 3.45):
        notices = [player.press("wait=1000").session.notice for _ in range(9)]
        warnings += "Battery low" in notices
        marks.append(bytes(device.panel.pixels))
        player.press("right left")
    assert [marks.index(mark) for mark in marks] == [0, 1, 2, 2, 4, 5, 5, 5] and warnings == 1


def heard(player, steps):
    tones = []
    player.device.tone = tones.append
    player.press(steps)
    return tones


def test_sounds_end_by_themselves_and_can_be_muted():
    tones = heard(start(), "down left a wait=200")
    assert len(tones) == 3 and tones[1] > tones[0] > 0 and tones[2] == 0
    assert not any(heard(start(settings={settings.SOUND: 0}), "down left a b a"))


def test_nothing_is_drawn_while_nothing_changes():
    player = start().press("right")
    sent = player.device.panel.pixels_sent
    assert player.press("wait=20000").device.panel.pixels_sent == sent
