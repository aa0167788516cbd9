"""Settings, their mistakes and the self-test on real CircuitPython, in an emulated Pico."""

import os
import re
import shutil

import pytest

from klondike.device.boards import PROFILES, WAVESHARE, WAVESHARE_144
from klondike.device.pico import PICO
from klondike.view.mistakes import show_mistakes
from klondike_pc.install import install
from klondike_pc.panel import Panel
from klondike_pc.pin_names import PIN_NAMES
from klondike_pc.virtual import VirtualHandheld
from tools import firmware
from tools.bench import HEAP_KB
from tools.bench.stand import fill
from tools.firmware import Pico, flash_image
from tools.handheld import Player, saved_session

UF2 = os.environ.get("CIRCUITPYTHON_UF2")
pytestmark = pytest.mark.skipif(bool(firmware.missing(UF2)), reason=firmware.missing(UF2))

ADDRESS_MODE, INVERSION_ON, SOFT_RESET = 0x36, 0x21, 0x01


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drive")
    install(folder, None, False, None)
    return folder


@pytest.fixture
def drive(installed, tmp_path):
    return shutil.copytree(installed, tmp_path / "drive")


def rows(picture, size, first, last, stride=320, x=0, y=0):
    starts = (2 * ((y + row) * stride + x) for row in range(first, last))
    return [bytes(picture[start : start + 2 * size[0]]) for start in starts]


def test_the_waveshare_plays_and_opens_the_menu(drive):
    install(drive, WAVESHARE, False, None)
    device = VirtualHandheld(size := (240, 240))
    device.labels = ("X", "Y")
    twin, steps = Player(device, 1), "b b select start"
    image = flash_image(drive, nvm=twin.nvm())
    with Pico(UF2, image, profile=PROFILES[WAVESHARE]) as pico:
        pico.play("wait=3000")
        assert pico.boot().backlight == pytest.approx(0.7, abs=0.01)
        pico.play(steps, quiet_ms=400)
        assert not pico.crashed, "\n".join(pico.console)
        assert twin.press(steps).where == "main"
        assert rows(pico.picture(), size, 13, 240) == rows(device.panel.pixels, size, 13, 240, 240)
        assert pico.panel()[0][ADDRESS_MODE] == [0x60]
        assert saved_session(pico.flash()).game.made == 1


def test_hand_typed_settings_drive_a_bare_panel_and_survive_a_reload(drive):
    text = "klondike_panel = st7735r\nKLONDIKE_X_OFFSET=1 # café\nKLONDIKE_Y_OFFSET = '2'\n"
    text += 'KLONDIKE_INVERT = true\nKLONDIKE_COLOR_ORDER = "bgr"\nKLONDIKE_SPI_MHZ = 31.25\n'
    text += "KLONDIKE_B = board.gp0\nKLONDIKE_CS = none\nKLONDIKE_RESET = none\n"
    text += "KLONDIKE_BACKLIGHT = None\nKLONDIKE_PIEZO = none\nKLONDIKE_BATTERY = none"
    (drive / "settings.toml").write_text(text, "utf-8-sig", newline="\r\n")
    program = (
        "import supervisor, klondike\n"
        "from klondike.start.launch import launch\n"
        "if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:\n"
        "    device = launch('klondike')\n"
        "    supervisor.reload()\n"
        "klondike.main()\n"
    )
    fill(drive, "raspberry_pi_pico", False, program)
    device = VirtualHandheld(size := (160, 128))
    twin = Player(device, 1)
    buttons = [name.replace("GP7", "GP0") for name in PICO["buttons"]]
    wiring = PICO | {"cs": None, "backlight": None, "buttons": buttons}
    with Pico(UF2, flash_image(drive, nvm=twin.nvm()), profile=wiring) as pico:
        pico.play("wait=6000 b wait=400")
        assert any("reboot" in line for line in pico.console), pico.console
        assert not any(line.startswith(("Traceback", "settings")) for line in pico.console)
        expected = rows(twin.press("b").device.panel.pixels, size, 0, 108, 160)
        assert rows(pico.picture(), size, 0, 108, x=1, y=2) == expected
        registers, hertz = pico.panel()
        assert registers[ADDRESS_MODE] == [0xA8] and {INVERSION_ON, SOFT_RESET} <= set(registers)
        assert hertz == 31_250_000


def test_the_firmwares_own_rules_for_pins_are_told_by_key(drive):
    wrong = {"ROTATION": 45, "A": "GP99", "B": "GP2", "BATTERY": "GP0", "BACKLIGHT": "GP14"}
    text = "".join(f"KLONDIKE_{key} = {value}\n" for key, value in wrong.items())
    (drive / "settings.toml").write_text(text, "utf-16")
    with Pico(UF2, flash_image(drive), profile=PICO | {"backlight": "GP14"}) as pico:
        answer = pico.play("wait=4500")[0]
        told = re.findall(r"settings.toml: (\w+): (.*)", "\n".join(pico.console))[:5]
        assert [key[9:] for key, _ in told] == ["ROTATION", "A", "B", "BATTERY", "PIEZO"]
        assert not pico.crashed and answer.backlight > 0.99
        panel = Panel((320, 240))
        show_mistakes(panel.display, told)
        assert pico.picture() == panel.pixels


def test_pins_that_make_no_bus_are_told_to_a_pc_that_comes_later(drive):
    (drive / "settings.toml").write_text('KLONDIKE_SCK = "GP10"')
    with Pico(UF2, flash_image(drive), battery=True) as pico:
        assert not pico.play("wait=3500")[0].pixels
        pico.plug_in()
        pico.play("wait=1500")
        assert any("KLONDIKE_SCK: GP10 makes no SPI bus" in line for line in pico.console)


def test_a_held_button_opens_the_self_test_and_the_game_follows_under_the_heap_cap(drive):
    with Pico(UF2, flash_image(drive, HEAP_KB), volts=3.7) as pico:
        assert pico.play("left=6500")[0].backlight > 0.99
        pico.play("start")
        said = "\n".join(pico.console)
        assert re.search(r"Battery 3.70 V, \d+ KB free\nLeft down\nLeft up\nStart down", said), said
        assert pico.picture()[2 * 160 : 2 * 161] == b"\xff\xff"  # the top edge
        pico.play("a+b wait=6000 b wait=1000")
        said = "\n".join(pico.console)
        assert "Traceback" not in said and said.count("Self-test") == 1, said
        assert saved_session(pico.flash()).game.made == 1


def test_four_buttons_draw_and_undo_on_the_small_waveshare(drive):
    install(drive, WAVESHARE_144, False, None)
    twin = Player(VirtualHandheld(size := (128, 128)), 1)
    image = flash_image(drive, nvm=twin.nvm())
    wiring = dict(PROFILES[WAVESHARE_144])
    wiring["buttons"] = [name or "GP0" for name in wiring["buttons"]]  # which nothing reads
    with Pico(UF2, image, profile=wiring) as pico:
        pico.play("wait=5000 b b b=600 a+right", quiet_ms=400)
        assert not pico.crashed, "\n".join(pico.console)
        assert saved_session(pico.flash()).game.made == 1
        expected = rows(twin.press("b b select down").device.panel.pixels, size, 0, 108, 128)
        assert rows(pico.picture(), size, 0, 108, x=1, y=2) == expected
        assert pico.panel()[0][ADDRESS_MODE] == [0x68]


def test_a_stick_that_leans_at_power_on_shows_in_the_self_test(drive):
    text = "KLONDIKE_STICK_X = A0\nKLONDIKE_STICK_Y = A1\nKLONDIKE_STICK_FLIP = y"
    (drive / "settings.toml").write_text(text)
    with Pico(UF2, flash_image(drive)) as pico:  # whose analog pins are at 0 V
        pico.play("wait=5000 a")
        assert "Down down\nA down\nA up" in "\n".join(pico.console)


# Puts another RP2 board's `board` module over the Pico's, with a display as its firmware makes it.
DISGUISE = """
import sys, busdisplay, busio, fourwire, microcontroller, klondike
def pin(number):
    return None if number is None else getattr(microcontroller.pin, "GPIO%s" % number)
class board:
    board_id = {board_id!r}
for pair in {names!r}.split():
    setattr(board, pair.split("=")[0], pin(pair.split("=")[1]))
sck, mosi, dc, cs, backlight = map(pin, {screen})
spi = busio.SPI(sck, mosi)
bus = fourwire.FourWire(spi, command=dc, chip_select=cs)
board.DISPLAY = busdisplay.BusDisplay(bus, b"", width={0}, height={1}, backlight_pin=backlight)
sys.modules["board"] = board
klondike.main()
"""


@pytest.mark.parametrize(
    "board_id, screen, undo",
    [
        ("hack_club_sprig", (18, 19, 22, 20, 17), "select"),
        ("ugame22", (2, 3, 4, 5, None), "start=600"),
        ("tinycircuits_thumby_color", (18, 19, 16, 17, 7), "select"),
    ],
)
def test_a_handhelds_buttons_screen_and_speaker_work_on_a_picos_firmware(
    drive, board_id, screen, undo
):
    profile, names = PROFILES[board_id], PIN_NAMES[board_id]
    size, gpio = profile["size"], dict(pair.split("=") for pair in names.split())
    code = DISGUISE.format(*size, board_id=board_id, names=names, screen=screen)
    (drive / "code.py").write_text(code)
    roles = zip(("sck", "mosi", "dc", "cs", "backlight"), screen, strict=True)
    wiring = {role: number and f"GP{number}" for role, number in roles}
    wiring["buttons"] = ["GP" + gpio.get(name, "28") for name in profile["buttons"]]
    twin = Player(VirtualHandheld(size), 1)
    with Pico(UF2, flash_image(drive, nvm=twin.nvm()), profile=wiring) as pico:
        pico.play(f"wait=6000 b b {undo}", quiet_ms=400)
        assert not pico.crashed, "\n".join(pico.console)
        assert saved_session(pico.flash()).game.made == 1
        expected = rows(twin.press("b b select").device.panel.pixels, size, 14, 108, size[0])
        assert rows(pico.picture(), size, 14, 108) == expected
