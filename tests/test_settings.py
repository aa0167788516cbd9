"""settings.toml: as people write it, what it sets, and what a mistake in it says."""

import random
import re

import pytest
from fake_board import FakeBoard, Pin, read_stub
from hypothesis import given
from hypothesis import strategies as st

from klondike.device.boards import ADD_ONS, PICOS, PROFILES, WAVESHARE
from klondike.device.custom import BUTTONS, KEYS, customise, pins_of
from klondike.device.pico import PICO
from klondike.device.settings_file import MOST_BYTES, full_key, parse, parse_files
from klondike.view.mistakes import show_mistakes
from klondike_pc.chip import KnownChip
from klondike_pc.panel import Panel
from klondike_pc.pin_names import PIN_NAMES
from klondike_pc.target import choose_target
from tools import ROOT

EXAMPLE = (ROOT / "klondike/settings.example.toml").read_text("ascii")
FAULTS = {path.stem: path.read_text("utf-8") for path in (ROOT / "tests/data/settings").iterdir()}
SAMPLE = 'KLONDIKE_PANEL = "ILI9341"\nKLONDIKE_SPI_MHZ = 12\n'
SAMPLE += 'KLONDIKE_A = "GP10"\nKLONDIKE_INVERT = true\n'


def read(text, board_id=PICOS[0]):
    mistakes = []
    values = parse(text.encode() if isinstance(text, str) else text, mistakes)
    return customise(board_id, values, mistakes, False), mistakes


def lines(**values):
    return "".join(f"{full_key(key)} = {value}\n" for key, value in values.items())


def registers(commands):
    found = {}
    while commands:
        count = commands[1] & 0x7F
        found[commands[0]], commands = commands[2 : 2 + count], commands[3 + count :]
    return found


def test_the_example_lists_every_key_with_the_picos_own_value():
    assert read(EXAMPLE) == (PICO, [])
    written = re.findall(r"^# (KLONDIKE_\w+ = .*)", EXAMPLE, re.MULTILINE)
    assert sorted(line.split()[0] for line in written) == sorted(map(full_key, KEYS))
    assert read("\n".join(written[1:])) == (PICO | {"drop": 0}, [])
    assert read(written[0])[0]["dc"] == PROFILES[WAVESHARE]["dc"]
    manual = (ROOT / "docs/boards.md").read_text("utf-8")
    assert all(f"`{name}`" in manual for name in (*PROFILES, *map(full_key, KEYS)))


@pytest.mark.parametrize(
    "written",
    [
        SAMPLE.lower(),
        SAMPLE.replace('"', ""),
        SAMPLE.replace('"', "'").replace("12", '"12 MHz"').replace("true", "Yes"),
        SAMPLE.replace(' "', " “").replace('"', "”").encode("cp1252"),
        SAMPLE.replace(' "', "\xa0“").replace('"', "”"),
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r").encode("utf-16"),
        SAMPLE.replace(" = ", "=").replace("\n", "\t# café = 1\n  ").strip().encode("latin-1"),
        SAMPLE.replace("GP10", "board.GP10").replace("SPI_MHZ", "SPI-MHZ"),
        SAMPLE.replace("KLONDIKE", "export KLONDIKE"),
        SAMPLE.replace("ILI9341", "ili-9341V").replace("GP10", "GP 10"),
        SAMPLE + "SSID = 'klondike_net' # it's not KLONDIKE_B = 1",
        f'WIFI = "klondike # = x"\n[other]\nN = \'\n{SAMPLE}{SAMPLE.lower()}',
    ],
)
def test_it_reads_the_same_however_it_is_typed_and_saved(written):
    profile, mistakes = read(written)
    assert (profile, mistakes) == read(SAMPLE) and not mistakes
    assert (profile["spi_hertz"], profile["buttons"][4]) == (12_000_000, "GP10")
    assert 0x21 in registers(profile["setup"][0])


# The address modes are those of the makers' drivers, less the bit for the order of refresh.
@pytest.mark.parametrize(
    "values, size, mode, inverted, offsets",
    [
        ({"rotation": 270}, (320, 240), 0x60, True, (0, 0)),
        ({"board": "waveshare"}, (240, 240), 0x60, True, (0, 0)),
        ({"board": "waveshare", "rotation": 90}, (240, 240), 0xA0, True, (80, 0)),
        ({"size": "240x240", "rotation": 0}, (240, 240), 0xC0, True, (0, 80)),
        ({"size": "240 X 240", "rotation": 180}, (240, 240), 0x00, True, (0, 0)),
        ({"invert": "off", "color_order": "bgr"}, (320, 240), 0xA8, False, (0, 0)),
        ({"panel": "st7735r", "x_offset": 1, "y_offset": 2}, (160, 128), 0xA0, False, (1, 2)),
        ({"panel": "ST7735", "size": "128x160"}, (160, 128), 0xA0, False, (0, 0)),
        ({"panel": "ST7789VW", "size": "240(RGB) × 320"}, (320, 240), 0xA0, True, (0, 0)),
        ({"board": "waveshare 1.44"}, (128, 128), 0x68, False, (1, 2)),
        ({"panel": "st7735", "size": "128x128", "rotation": 0}, (128, 128), 0xC0, False, (2, 3)),
        ({"panel": "ili9341"}, (320, 240), 0x28, False, (0, 0)),
        ({"panel": "ili9341", "rotation": 180}, (320, 240), 0xE8, False, (0, 0)),
    ],
)
def test_each_panel_is_set_up_as_asked(values, size, mode, inverted, offsets):
    profile, mistakes = read(lines(**values))
    sent = registers(profile["setup"][0])
    assert (mistakes, profile["size"], profile["setup"][1:]) == ([], size, offsets)
    assert (sent[0x36][0], 0x21 in sent, 0x20 in sent) == (mode, inverted, not inverted)
    assert sent[0x3A][0] & 7 == 5 and list(sent)[-1] == 0x29 and 0x11 in sent


def test_other_pins_and_a_bare_module_reach_the_hardware():
    text = lines(panel="ST7735R", sck="gp10", mosi="gp11", cs="none", reset="none", spi_mhz=31.25)
    text += lines(backlight="none", piezo="none", battery="A1", battery_divider=2, a="GP0")
    with FakeBoard(PICOS[0], text + lines(battery_drop=0.2), held=["GP0"]) as board:
        said = board.wait(500).console.getvalue()
        assert "Battery 3.50 V" in said and "A down" in said
        assert (board.bus.hertz, board.bus.mode, board.panel.size) == (31_250_000, 3, (160, 128))
        assert board.setup[0][0] == 0x01  # a reset by command
        assert set(board.claimed) == {f"GPIO{n}" for n in (0, 2, 3, 4, 5, 7, 8, 9, 10, 11, 16, 27)}


def test_a_board_without_a_profile_plays_once_it_is_described():
    buttons = dict(up="D5", down="D6", left="D9", right="D10", a="D11", b="D12", start="A0")  # noqa: C408
    text = lines(panel="ST7735R", sck="SCK", mosi="MOSI", dc="A2", cs="A3", **buttons)
    with FakeBoard("feather_m4_express", text) as board:
        assert board.wait(500).console.getvalue().count("KLONDIKE_SELECT: It must be set") == 1
    with FakeBoard("feather_m4_express", text + lines(select="A1")) as board:
        welcome = bytes(board.wait(500).panel.pixels)
        assert board.tap("D12").panel.pixels != welcome and not board.console.getvalue()
        assert set(board.nvm) == {0xFF}  # a SAMD51's is not written at every move


def test_a_board_without_a_profile_may_use_its_own_screen():
    names = ("up", "left", "down", "right", "start", "b", "select", "a")
    text = lines(**{name: f"BUTTON_{key}" for name, key in zip(names, "WASDIJKL", strict=True)})
    with FakeBoard("hack_club_sprig", text) as board:
        assert board.wait(300).tap("BUTTON_J").panel.pixels_sent and board.nvm[:4] == b"KLON"


def test_a_built_in_screen_of_another_size_is_named():
    with FakeBoard("pyportal_titano", lines(piezo="none")) as board:
        assert "KLONDIKE_SCK: Wire a screen" in board.wait(100).console.getvalue()


def test_settings_that_describe_a_whole_handheld_count_before_its_profile():
    pins = dict(zip(BUTTONS, ("BUTTON_" + letter for letter in "WSADJIKL"), strict=True))
    with FakeBoard("hack_club_sprig", lines(piezo="GP0", **pins), held=["BUTTON_J"]) as board:
        assert "A down" in board.wait(100).console.getvalue() and board.part("GP0").duty_cycle


SMALL = lines(panel="ST7735R")
SMALL_GLASS = lines(x_offset=1, y_offset=2)


@pytest.mark.parametrize(
    "board_id, text, said, on_screen",
    [
        (PICOS[0], SMALL + lines(a="GP99"), 'KLONDIKE_A: "GP99" is not a pin', True),
        (PICOS[0], SMALL + lines(a="board_id"), 'KLONDIKE_A: "BOARD_ID" is not a pin', True),
        (PICOS[1], SMALL + lines(a="LED"), 'KLONDIKE_A: "LED" is not a pin', True),
        (PICOS[0], SMALL + lines(a="GP18"), "KLONDIKE_A: GP18 is also KLONDIKE_SCK", True),
        (PICOS[0], SMALL + lines(a="A0", b="GP26"), "KLONDIKE_B: GP26 is also KLONDIKE_A", True),
        (PICOS[0], SMALL + lines(reset="GP2"), "KLONDIKE_RESET: GP2 is also KLONDIKE_UP", True),
        (PICOS[0], SMALL + lines(battery="GP0"), "KLONDIKE_BATTERY: GP0 is not a free an", True),
        (PICOS[0], SMALL + lines(backlight="GP14"), "KLONDIKE_PIEZO: GP15 has no PWM apart", True),
        (PICOS[0], lines(sck="GP10"), "KLONDIKE_SCK: GP10 makes no SPI bus with KLONDIKE_M", False),
        (PICOS[0], lines(dc="none"), "KLONDIKE_DC: The game cannot do without", False),
        (PICOS[0], lines(board="wavshare"), 'KLONDIKE_BOARD: "wavshare" is no board', False),
        (PICOS[0], lines(board="pybadge"), "KLONDIKE_BOARD: This board is a raspberry", False),
        ("pybadge", lines(board="waveshare"), "KLONDIKE_BOARD: This board is a pybadge", True),
        ("pybadge", lines(a="D5"), "KLONDIKE_A: That is built into", True),
        ("pybadge", lines(battery="SPEAKER"), "KLONDIKE_BATTERY: SPEAKER is not a free", True),
        (PICOS[1], SMALL + lines(a="GPIO23"), 'KLONDIKE_A: "GPIO23" is not a pin', True),
        (PICOS[0], FAULTS["no-cs"], "KLONDIKE_DC: GP15 is also KLONDIKE_PIEZO", False),
        (PICOS[0], SMALL + lines(dc="GP15", piezo=""), "KLONDIKE_PIEZO: It needs", True),
        (PICOS[0], {"settings.toml.txt": SMALL}, "settings.toml.txt: Its name must be", True),
        ("pybadge", lines(rotation=180), "KLONDIKE_ROTATION: That is built into", True),
        ("pimoroni_picosystem", lines(piezo="LCD_DC"), "KLONDIKE_PIEZO: LCD_DC is in use", True),
    ],
)
def test_a_mistake_names_its_key_and_stops_the_game(board_id, text, said, on_screen):
    with FakeBoard(board_id, text) as board:
        board.runtime.serial_connected = False
        (line,) = board.wait(1000).console.getvalue().splitlines()
        assert line.startswith("settings.toml: " + said) and not board.ended
        assert bool(board.panel and board.panel.pixels_sent) == on_screen
        assert on_screen or not board.claimed
        board.runtime.serial_connected = True
        assert board.wait(1000).console.getvalue().splitlines() == [line, line]


@pytest.mark.parametrize(
    ("name", "own", "is_reported"),
    [
        ("settings.old.toml", SMALL, False),
        ("Settings.toml.bak.txt", SMALL, False),
        ("settings.old.toml", "", False),
        ("settings.example.toml", "", True),
        ("settings..toml", "", True),
        ("settings.toml (1).txt", "", True),
        ("settings.toml.txt", SMALL, True),
    ],
)
def test_a_backup_beside_the_settings_is_passed_over(name, own, is_reported):
    mistakes, files = [], {"settings.toml": own.encode(), name: lines(spi_mhz=24).encode()}
    assert ("spi_mhz" in parse_files(files, mistakes)) == bool(mistakes) == is_reported


@pytest.mark.parametrize(
    "text, key, reason",
    [
        (lines(panel="SSD1306"), "KLONDIKE_PANEL", "ILI9341, ST7735R or ST7789"),
        (lines(size="135x240"), "KLONDIKE_SIZE", "160x128 or 128x128"),
        (SMALL + lines(size="320x240"), "KLONDIKE_SIZE", "cannot show"),
        (lines(rotation=45), "KLONDIKE_ROTATION", "180 or 270"),
        (lines(rotation=180), "KLONDIKE_ROTATION", "90 or 270"),
        (lines(panel="ILI9341", rotation=90), "KLONDIKE_ROTATION", "0 or 180"),
        (SMALL + lines(y_offset=5), "KLONDIKE_Y_OFFSET", "at most 4"),
        (lines(x_offset="-1"), "KLONDIKE_X_OFFSET", "whole number"),
        (FAULTS["german-quotes"], "KLONDIKE_A", "straight quotes"),
        (FAULTS["appended"], "KLONDIKE_BOARD", "a line of its own"),
        ('KLONDIKE_A: "GP10"', "KLONDIKE_A", 'needs "="'),
        ('KLONDIKE_A = "GP10" // button', "KLONDIKE_A", "Only a # comment"),
        ('KLONDIKE_A = "GP10",', "KLONDIKE_A", "Only a # comment"),
        (FAULTS["rtf"], "The file", "rich text"),
        ('PASSWORD = "a#b"KLONDIKE_A = "GP10"', "KLONDIKE_A", "a line of its own"),
        ('KLONDIKE_A = "GP10" KLONDIKE_B = "GP11"', "KLONDIKE_B", "a line of its own"),
        (SMALL_GLASS + lines(panel="ST7335"), "KLONDIKE_PANEL", "ST7735R"),
        (lines(panel="ILI9431", rotation=180), "KLONDIKE_PANEL", "ILI9341"),
        (lines(size="240x24", rotation=0, y_offset=80), "KLONDIKE_SIZE", "240x240"),
        (lines(size="240x240", rotation=1, y_offset=80), "KLONDIKE_ROTATION", "270"),
        (lines(invert="maybe"), "KLONDIKE_INVERT", "true or false"),
        (lines(spi_mhz=24_000_000), "KLONDIKE_SPI_MHZ", "1 to 80"),
        (lines(spi_mhz="31,25"), "KLONDIKE_SPI_MHZ", "1 to 80"),
        (lines(battery_divider=0), "KLONDIKE_BATTERY_DIVIDER", "1 to 20"),
        (lines(a=6), "KLONDIKE_A", '"GP6"'),
        (lines(a='""'), "KLONDIKE_A", "a value"),
        (lines(a="GP6") + lines(a="GP10"), "KLONDIKE_A", "twice"),
        (lines(skc="GP18"), "KLONDIKE_SKC", "no such setting"),
        ("[klondike]\nsck = GP10", "[KLONDIKE]", "Tables"),
        (SAMPLE + "#" * MOST_BYTES, "The file", "16 KB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_value_says_what_would_be_right(text, key, reason):
    (mistake,) = read(text)[1]
    assert mistake[0] == key and reason in mistake[1]


def test_a_huge_file_is_refused_whatever_its_start_holds():
    with FakeBoard("pybadge", "#" * 1_000_000 + SAMPLE) as board:
        assert "over 16 KB" in board.wait(100).console.getvalue()


def test_no_word_of_a_mistake_runs_off_the_screen(size):
    panel = Panel(size)
    show_mistakes(panel.display, [("KLONDIKE_" + "W" * 32, f'"{"M" * 41}" is not. ' * 9)] * 3)
    words = [layer for layer in panel.display.root_group if hasattr(layer, "tile_width")]
    assert len(words) > 7
    assert all(w.x + w.tile_width <= size[0] and w.y + w.tile_height <= size[1] for w in words)


_WORDS = ["none", "GP6", "ST7735R", "ILI9341", "240x240", "0", "90", "3.", ".", "waveshare", "bgr"]
_LINES = st.tuples(
    st.sampled_from([full_key(key).encode() for key in KEYS] + [b"klondike", b"[KLONDIKE"]),
    st.sampled_from([b"=", b' = "', b""]),
    st.sampled_from(_WORDS).map(str.encode) | st.binary(max_size=50),
).map(b"".join)


@given(st.lists(_LINES | st.binary()), st.sampled_from([PICOS[0], "pygamer", "toaster"]))
def test_any_file_gives_a_profile_and_mistakes_that_the_font_can_show(parts, board_id):
    profile, mistakes = read(b"\n".join(parts), board_id)
    assert all(re.fullmatch("[ -z]{1,170}", text) for mistake in mistakes for text in mistake)
    if "sck" in profile:
        assert 0x29 in registers(profile["setup"][0]) and min(profile["setup"][1:]) >= 0
        assert 1_000_000 <= profile["spi_hertz"] <= 80_000_000


@given(st.binary(max_size=30), st.sampled_from([b"", b'X = "', b'X = "y"', b"export ", b"; "]))
def test_a_setting_is_understood_or_reported_whatever_comes_before_it(junk, lead):
    mistakes = []
    values = parse(lead + junk.replace(b"#", b"") + b'KLONDIKE_A = "GP10"', mistakes)
    assert mistakes or values == {"a": "GP10"}


def test_a_misnamed_first_try_that_settings_toml_repeats_stops_nothing():
    files = {"settings.toml": SMALL + lines(a="GP10"), "settings.toml.txt": SMALL}
    with FakeBoard(PICOS[0], files) as board:
        assert board.wait(300).panel.pixels_sent and not board.console.getvalue()


@pytest.mark.parametrize("text", ["klondike_x=1", "https://example.org/klondike_scores?user=me"])
def test_another_programs_text_may_hold_anything(text):
    mistakes = []
    assert not parse(f'CIRCUITPY_WIFI_PASSWORD = "{text}"'.encode(), mistakes) and not mistakes


def test_no_password_is_quoted_back():
    assert "hunter" not in str(read('PASSWORD = "hunter"KLONDIKE_A = 1\nP=hunter KLONDIKE_B')[1])


def test_a_backup_and_the_untouched_example_are_passed_over():
    files = {"settings.toml.bak": lines(a="GP99"), "settings.example.toml": EXAMPLE}
    with FakeBoard("pybadge", files) as board:
        assert board.wait(300).panel.pixels_sent and not board.console.getvalue()


@pytest.mark.parametrize(
    "board_id, text, switch, size",
    [
        (PICOS[0], FAULTS["gpio-names"], "GP7", (320, 240)),
        (PICOS[0], FAULTS["st7735"], "GP6", (160, 128)),
        (PICOS[0], SMALL + lines(scl="GP10", sda="GP11", blk="NC", a="ADC1"), "GP27", (160, 128)),
        ("adafruit_feather_rp2040", SMALL + lines(a="GPIO_00", res="GP13"), "TX", (160, 128)),
    ],
    ids=["gpio-names", "st7735", "silk-screen", "feather"],
)
def test_parts_work_under_their_makers_names(board_id, text, switch, size):
    with FakeBoard(board_id, text, held=[switch]) as board:
        assert "A down" in board.wait(500).console.getvalue() and board.panel.size == size


def test_no_wired_screen_is_clocked_past_its_level_shifter_unless_asked():
    for text in ("", lines(board="waveshare"), SMALL, lines(panel="ILI9341")):
        assert read(text)[0]["spi_hertz"] <= 31_250_000


@pytest.mark.parametrize("board_id", PIN_NAMES)
def test_the_installer_knows_the_firmwares_pin_names(board_id):
    pins = {name: pin for name, pin in read_stub(board_id)[0].items() if isinstance(pin, Pin)}
    expected = {name: pin.name.removeprefix("GPIO") for name, pin in pins.items()}
    assert KnownChip(board_id).pins == expected


@pytest.mark.parametrize("board_id", sorted(set(PROFILES) - set(ADD_ONS)))
def test_the_installer_names_the_same_mistakes_as_the_board(board_id, tmp_path):
    chance = random.Random(board_id)
    names = [*read_stub(board_id)[0], "GPIO10", "GPIO23", "none"]
    keys = list(pins_of(PROFILES[board_id]))
    for _ in range(3):
        chosen = chance.sample(keys, min(len(keys), 6))
        text = lines(wrong=1, **{key: chance.choice(names) for key in chosen})
        (tmp_path / "settings.toml").write_text(text)
        told = choose_target(tmp_path, None, board_id).mistakes
        with FakeBoard(board_id, text) as board:
            said = board.wait(1).console.getvalue().splitlines()
        assert said == [f"settings.toml: {key}: {reason}" for key, reason in told], text
