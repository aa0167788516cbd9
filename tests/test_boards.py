"""Each profile, booted through the installed form of the game on fake pins."""

import ast
import importlib
import itertools
import json
import shutil
import sys
from unittest import mock

import pytest
from fake_board import FakeBoard, Pin, read_stub

from klondike.device.boards import ADD_ONS, PICOS, PROFILES, WAVESHARE, WAVESHARE_144
from klondike.device.custom import pins_of
from klondike.engine.notation import describe
from klondike_pc.cli import main
from klondike_pc.virtual import VirtualHandheld
from tools import ROOT
from tools.handheld import Player, saved_session

# From the makers' own files: Up, Down, Left, Right, A, B, menu, undo. A number is a place in
# the shift register. Then the battery's pin, and the volts there from a 3.6 V cell.
_SWITCHES = ["SW_" + name for name in ("UP", "DOWN", "LEFT", "RIGHT", "A", "B", "X", "Y")]
_PAD = ["BUTTON_" + name for name in ("UP", "DOWN", "LEFT", "RIGHT")]
_OURS = ([f"GP{number}" for number in range(2, 10)], "VOLTAGE_MONITOR", 1.2)
WIRES = {
    **dict.fromkeys(PICOS, _OURS),
    "adafruit_feather_rp2040": (["SDA", "SCL", "D5", "D6", "D9", "D10", "D11", "D12"], "A0", 1.8),
    "pybadge": ([6, 5, 7, 4, 1, 0, 2, 3], "A6", 1.8),
    "pygamer": ([None] * 4 + [1, 0, 2, 3], "A6", 1.8),
    "pimoroni_picosystem": (_SWITCHES, "BAT_SENSE", 1.2),
    "pajenicko_picopad": (_SWITCHES, "BAT_SENSE", (3.6 - 0.311) / 3),
    WAVESHARE: ([f"GP{n}" for n in (2, 18, 16, 20, 15, 17, 19, 21)], "VOLTAGE_MONITOR", 1.2),
    WAVESHARE_144: ([None, None, "GP3", "GP2", "GP17", "GP15", None, None], "VOLTAGE_MONITOR", 1.2),
    "hack_club_sprig": ([f"GP{n}" for n in (5, 7, 6, 8, 15, 14, 12, 13)], None, None),
    "ugame22": ([*_PAD, "BUTTON_O", "BUTTON_X", "BUTTON_Z", None], None, None),
    "tinycircuits_thumby_color": (
        _PAD + ["BUTTON_" + name for name in ("A", "B", "MENU", "BUMPER_LEFT")],
        "VOLTAGE_MONITOR",
        1.8,
    ),
}
PRINTED = {
    **dict.fromkeys(("pimoroni_picosystem", "pajenicko_picopad", WAVESHARE), "A B X Y"),
    WAVESHARE_144: "1 0 - -",
    "hack_club_sprig": "L K I J",
    "ugame22": "O X Z -",
    "tinycircuits_thumby_color": "A B Menu LB",
}
NAMES = ("up", "down", "left", "right", "a", "b", "start", "select")
STICK = {
    "up": ("JOYSTICK_Y", 0),
    "down": ("JOYSTICK_Y", 3.3),
    "left": ("JOYSTICK_X", 0),
    "right": ("JOYSTICK_X", 3.3),
}
CENTRE = 1.65


def fake(board_id, **options):
    if board_id == WAVESHARE:
        return FakeBoard(PICOS[0], 'KLONDIKE_BOARD = "Waveshare Pico-LCD-1.3"', **options)
    if board_id == WAVESHARE_144:
        return FakeBoard(PICOS[0], 'KLONDIKE_BOARD = "Pico-LCD-1.44"', **options)
    return FakeBoard(board_id, **options)


def press(board, board_id, name):
    wires = dict(zip(NAMES, WIRES[board_id][0], strict=True))
    if wires[name] is not None:
        return board.tap(wires[name])
    if name == "select":
        held = wires["start"] or wires["b"]
        board.set(held, True)
        board.wait(500).set(held, False)
        return board.wait(400)
    if board_id == WAVESHARE_144:
        board.set(wires["a"], True)
        board.wait(100).tap(wires[{"up": "left", "down": "right"}[name]]).set(wires["a"], False)
        return board.wait(400)
    axis, volts = STICK[name]
    board.feed(axis, volts)
    board.wait(60).feed(axis, CENTRE)
    return board.wait(400)


def heard(board):
    """The self-test's lines since this was last asked."""
    lines = board.console.getvalue().splitlines()
    board.console.seek(0)
    board.console.truncate()
    return lines


@pytest.mark.parametrize("board_id", PROFILES)
def test_a_profile_names_distinct_pins_of_its_board(board_id):
    profile = PROFILES[board_id]
    names = [name for name in pins_of(profile).values() if name]
    for key in ("shift_register", "stick", "speaker"):
        names += profile.get(key, ())
    for host in PICOS if board_id in ADD_ONS else [board_id]:
        pins, modules = read_stub(host)
        assert all(isinstance(pins.get(name), Pin) for name in names), names
        assert len({pins[name] for name in names}) == len(names) > 5
        assert profile["nvm_appends"] == ("rp2pio" in modules)


def test_every_firmware_has_the_modules_that_its_board_loads():
    def imported(paths):
        nodes = [node for path in paths for node in ast.parse(path.read_text("utf-8")).body]
        return {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}

    needed = imported((ROOT / "klondike").rglob("*.py")) - {"gc", "alarm"}  # optional
    for board_id in set(PROFILES) - set(ADD_ONS):
        assert needed <= read_stub(board_id)[1], board_id


@pytest.mark.parametrize("board_id", PROFILES)
def test_the_self_test_names_each_button_beeps_and_reads_the_battery(board_id):
    switches, battery, volts = WIRES[board_id]
    profile = PROFILES[board_id]
    with fake(board_id, held=[switches[5]]) as board:
        board.feed(battery, volts)
        printed = [
            "Up",
            "Down",
            "Left",
            "Right",
            *PRINTED.get(board_id, "A B Start Select").split(),
        ]
        board.wait(500).set(switches[5], False)
        assert heard(board.wait(300)) == [
            f"Self-test: {'Battery 3.60 V' if battery else 'No battery pin'}, Plenty free",
            f"{printed[5]} down",
            f"{printed[5]} up",
        ]
        assert board.panel.size == profile["size"] and board.panel.display.brightness == 1
        for name, label, switch in zip(NAMES, printed, switches, strict=True):
            if switch is not None or board_id == "pygamer":
                assert heard(press(board, board_id, name)) == [f"{label} down", f"{label} up"]

        def tone():
            if "speaker" in profile:
                return (
                    "SPEAKER" not in board.pins or board.part("SPEAKER_ENABLE").value
                ) and board.tone
            piezo = board.part(profile["piezo"])
            return piezo.frequency if piezo.duty_cycle else None

        if board_id not in ADD_ONS:
            board.set(switches[4], True)
            assert board.wait(50) and tone() == 1568
            assert board.wait(300) and tone() is None


@pytest.mark.parametrize("board_id", sorted(set(PROFILES) - set(PICOS[1:])))
def test_each_board_plays_as_the_pc_shows_it(board_id, monkeypatch):
    profile = PROFILES[board_id]
    device = VirtualHandheld(profile["size"])
    device.labels, device.volts = profile.get("labels", device.labels), WIRES[board_id][1] and 3.6
    device.faces = profile.get("faces", device.faces)
    device.stand_ins = {
        "ugame22": {7: "hold_start"},
        WAVESHARE_144: {0: "a_left", 1: "a_right", 6: "hold_a", 7: "hold_b"},
    }.get(board_id, {})
    device.random_deal = lambda: 1
    twin, steps = Player(device), "b b select right down"
    welcome = bytes(device.panel.pixels)
    twin.press(" wait=200 ".join(steps.split()) + " wait=200")
    # So that code is let go. A lambda would keep all that this file imports.
    monkeypatch.setattr("gc.mem_free", itertools.repeat(200_000).__next__, raising=False)
    with fake(board_id) as board:
        board.feed(*WIRES[board_id][1:])
        assert board.wait(300).panel.pixels == welcome and board.panel.display.brightness
        for name in steps.split():
            press(board, board_id, name)
        cards = slice(2 * profile["size"][0] * 14, 2 * profile["size"][0] * 108)  # not the clock
        assert board.panel.pixels[cards] == device.panel.pixels[cards]
        loaded = {name.rpartition(".")[2] for name in sys.modules if name.startswith("klondike")}
        assert loaded & {"launch", "wiring", "boards", "pico", "detect", "custom"} == set()
    # A SAMD51 beside a PC spares its nvm; an RP2 has appended every move.
    if profile["nvm_appends"]:
        assert describe(saved_session(board.nvm).game)["moves"] == ["draw"]
    else:
        assert set(board.nvm) == {0xFF}


def test_a_screen_that_never_dims_loses_no_press_to_waking():
    with FakeBoard("ugame22") as board:
        board.wait(61_000).tap("BUTTON_X")
    assert saved_session(board.nvm).game.made == 1


def test_the_stick_has_a_dead_zone_and_hysteresis_and_a_diagonal_is_one_press():
    with FakeBoard("pygamer", held=[0]) as board:
        heard(board.wait(300))

        def lean(*readings, axis="JOYSTICK_X"):
            for volts in readings:
                board.feed(axis, CENTRE + volts)
                board.wait(30)
            return heard(board)

        assert lean(0.3, -0.5, 0.8, -0.8, 0) == []
        assert lean(0.9, 0.8, 0.9, 0.6, 1.6, 0.55) == ["Right down"]
        assert lean(-1.6, axis="JOYSTICK_Y") == []
        assert lean(0.45) == ["Right up", "Up down"]
        assert lean(1.6, axis="JOYSTICK_Y") == ["Up up", "Down down"]


def test_holding_the_stick_repeats():
    with FakeBoard("pygamer") as board:
        board.wait(300).tap(0, 2)
        board.feed("JOYSTICK_Y", 3.3)
        pictures = {bytes(board.wait(100).panel.pixels) for _ in range(9)}
        assert len(pictures) >= 4


def test_a_and_b_leave_the_self_test_unless_they_began_it():
    with FakeBoard("pybadge", held=[0, 1]) as board:
        testing = bytes(board.wait(500).panel.pixels)
        board.set(0, False)
        assert board.wait(100).panel.pixels != testing
        board.set(0, True)
        assert board.wait(1500).panel.pixels != testing and board.panel.display.brightness
        assert not [name for name in sys.modules if "selftest" in name and "klondike" in name]
        heard(board)
        assert heard(board.tap(2)) == []


def test_a_button_that_is_up_again_before_the_screen_wakes_opens_no_self_test():
    with FakeBoard(PICOS[0], 'KLONDIKE_PANEL = "ST7735R"', held=["GP2"]) as board:
        board.wait(1).set("GP2", False)  # the game is waiting out the panel's reset
        assert heard(board.wait(500)) == [] and board.panel.pixels_sent


def test_a_pico_without_settings_loads_nothing_of_other_boards(tmp_path):
    shutil.copytree(ROOT / "klondike", tmp_path / "klondike")
    for name in ("start/detect", "start/selftest", "device/boards", "device/settings_file"):
        (tmp_path / f"klondike/{name}.py").unlink()
    with FakeBoard(PICOS[1], 'CIRCUITPY_WIFI_SSID = "home"', tmp_path) as board:
        assert board.wait(200).panel.pixels_sent


def test_a_screen_that_another_program_released_asks_for_a_reset():
    board = FakeBoard("pybadge")
    board.board.DISPLAY = None
    with board:
        assert board.wait(100).ended and "Reset the board" in board.console.getvalue()


def test_play_shows_a_board_with_its_own_button_names(tmp_path, capsys):
    def picture(*arguments):
        assert main(["play", "--keys", "", "--png", str(tmp_path / "a.png"), *arguments]) == 0
        assert json.loads(capsys.readouterr().out)["moves"] == []
        return (tmp_path / "a.png").read_bytes()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(VirtualHandheld, "random_deal", lambda _: 1)
        lettered = picture("--board", "PicoSystem", "--size", "160x128")
        assert lettered != picture("--board", "pybadge_lc") == picture("--size", "160x128")


@pytest.mark.parametrize(
    "board_id, version, plays, warned",
    [
        (PICOS[0], (9, 1, 4), False, True),
        (PICOS[0], (9, 2, 0), True, True),
        (PICOS[2], (9, 2, 0), False, True),
        (PICOS[2], (9, 2, 1), True, False),
    ],
)
def test_old_firmware_is_refused_where_it_would_crash(board_id, version, plays, warned):
    board = FakeBoard(board_id, 'KLONDIKE_PANEL = "ST7735"')
    board.version = version
    with board:
        assert bool(board.wait(300).panel) == plays
        assert ("9.2.1" in board.console.getvalue()) == warned


def test_a_missing_library_is_named_in_words_that_stay_on_the_smallest_console():
    columns, rows = 128 // 6, 128 // 12 - 2  # the firmware's font, under its status bar
    board = FakeBoard("pybadge")
    board.libraries = False
    with board:
        (line,) = board.wait(5000).console.getvalue().splitlines()
        assert not board.ended and "not complete: lib/adafruit_display_text" in line
        assert len(line) <= columns * (rows - 1)


@pytest.mark.parametrize(
    ("name", "kept", "cause"),
    [
        ("data/art/font_small.bin", None, "font_small.bin"),
        ("data/layouts.txt", 0, "layouts.txt"),
        ("data/words/en.txt", None, "en.txt"),
        ("view/text.py", None, "view.text"),
        ("stage.py", 20, "stage.py"),
    ],
)
def test_a_copy_that_cannot_draw_the_crash_screen_says_why_on_a_lit_console(
    tmp_path, name, kept, cause
):
    copy = shutil.copytree(ROOT / "klondike", tmp_path / "klondike")
    if kept is None:
        (copy / name).unlink()
    else:
        (copy / name).write_bytes((copy / name).read_bytes()[:kept])
    board = FakeBoard("pybadge", folder=tmp_path)
    board.may_fail = True
    with board:
        last = board.wait(1000).console.getvalue().splitlines()[-1]
        display = board.panel.display
        assert display.root_group is board.terminal and display.auto_refresh and display.brightness
        assert not board.ended and last.endswith("Install it again.") and cause in last


@pytest.mark.parametrize(
    ("name", "shown"), [("data/art/cards.bin",) * 2, ("view/piles.py", "view.piles")]
)
def test_the_crash_screen_names_a_missing_file(tmp_path, name, shown):
    (shutil.copytree(ROOT / "klondike", tmp_path / "klondike") / name).unlink()
    board = FakeBoard("pybadge", folder=tmp_path)
    board.may_fail = True
    with board:
        canvas = importlib.import_module("klondike.view.canvas").Canvas
        with mock.patch.object(canvas, "words", autospec=True) as words:
            board.wait(1000)
    assert shown in [call.args[2] for call in words.call_args_list]
