"""CircuitPython's hardware modules as fakes, under the game's own `main`.

Pins come from circuitpython-stubs. Like the firmware's, a pin can be claimed only once, events
are read-only, a button that is down at first is told only by `reset`, and
the RP2's rules for SPI, PWM and analog pins hold.
"""

import builtins
import contextlib
import importlib
import io
import os
import re
import sys
import threading
import time
from collections import deque
from types import ModuleType, SimpleNamespace
from unittest import mock

import displayio
import pytest

from klondike_pc.panel import Panel
from tools import ROOT

STUBS = ROOT / ".venv" / "stubs" / "board_definitions"

# What each firmware's board.c sets up: the display's size, and the pins that it takes.
_BUILT_IN = {
    "pybadge": ((160, 128), "PB05 PB07 PB13 PB15 PA00 PA01"),
    "pygamer": ((160, 128), "PB05 PB12 PB13 PB15 PA00 PA01"),
    "pimoroni_picosystem": ((240, 240), "GPIO4 GPIO5 GPIO6 GPIO7 GPIO9 GPIO12"),
    "pajenicko_picopad": ((320, 240), "GPIO16 GPIO17 GPIO18 GPIO19 GPIO20 GPIO21"),
    "hack_club_sprig": ((160, 128), "GPIO16 GPIO17 GPIO18 GPIO19 GPIO20 GPIO22 GPIO26"),
    "ugame22": ((320, 240), "GPIO1 GPIO2 GPIO3 GPIO4 GPIO5"),
    "tinycircuits_thumby_color": ((128, 128), "GPIO4 GPIO7 GPIO16 GPIO17 GPIO18 GPIO19"),
    "pyportal_titano": ((480, 320), "PB31"),
}
# The pins that pins.c names by a macro, and so the stubs leave out.
_BY_MACRO = {
    "hack_club_sprig": "TFT_DC=22 TFT_CS=20 TFT_RESET=26 TFT_BACKLIGHT=17 TFT_LITE=17",
    "tinycircuits_thumby_color": (
        "LCD_CS=17 LCD_DC=16 LCD_RESET=4 LCD_BACKLIGHT=7 LCD_SCK=18 LCD_MOSI=19 SDA=8 SCL=9"
    ),
}


class PowerOff(BaseException):
    pass


class ReloadException(BaseException):  # noqa: N818
    pass


class Pin:
    def __init__(self, name):
        self.name = name
        self.gpio = int(name[4:]) if name.startswith("GPIO") else None


def read_stub(board_id):
    """A board's pins by name, and the modules that its firmware has."""
    if not STUBS.is_dir():
        assert not os.environ.get("CI"), "CI must have circuitpython-stubs"
        pytest.skip("`python3 run.py test` fetches circuitpython-stubs")
    text = (STUBS / board_id / "__init__.pyi").read_text("utf-8")
    for pair in _BY_MACRO.get(board_id, "").split():
        text += "\n{}: microcontroller.Pin  # GPIO{}".format(*pair.split("="))
    chips, pins = {}, {}
    for name, chip in re.findall(r"^(\w+): microcontroller\.Pin  # (\w+)", text, re.MULTILINE):
        # The radio's pins are of another class.
        pin = chips.setdefault(chip, object() if chip.startswith("CYW") else Pin(chip))
        pins.setdefault(name, pin)  # the PicoPad lists LED twice
    return pins, set(re.search(r"Included modules: (.*)", text)[1].split(", "))


class Event:
    def __init__(self):
        self._fields = (0, True, 0)

    key_number = property(lambda self: self._fields[0])
    pressed = property(lambda self: self._fields[1])
    timestamp = property(lambda self: self._fields[2])


class Queue(deque):
    """The firmware fills it from an interrupt, and does not guard its count."""

    overflowed = False

    def __init__(self, board):
        super().__init__()
        self._board = board

    def get_into(self, event):
        assert isinstance(event, Event) and self._board.interrupts_off
        if not self:
            return False
        event._fields = self.popleft()
        return True

    def clear(self):
        assert self._board.interrupts_off
        super().clear()


class Part:
    """Anything that holds pins."""

    def __init__(self, board, *pins, **fields):
        self.pins, self._board = [pin for pin in pins if pin is not None], board
        for pin in self.pins:
            if not isinstance(pin, Pin):
                raise TypeError("expected a Pin")
            if pin.name in board.claimed or self.pins.count(pin) > 1:
                raise ValueError(f"{pin.name} in use")
        board.claimed.update({pin.name: self for pin in self.pins})
        vars(self).update(fields)

    def deinit(self):
        for pin in self.pins:
            del self._board.claimed[pin.name]


class Analog(Part):
    reference_voltage = 3.3

    @property
    def value(self):
        return round(self._board.volts.get(self.pins[0].name, 1.65) / 3.3 * 65535)


class Spi(Part):
    """The clock comes to rest at its polarity only with a byte."""

    locked = polarity = clock_rests_at = 0

    def try_lock(self):
        self.locked = True

    def unlock(self):
        self.locked = False

    def configure(self, *, polarity, phase):
        assert self.locked
        self.polarity = polarity

    def write(self, data):
        assert self.locked and data
        self.clock_rests_at = self.polarity


class PinlessDisplay:
    """A built-in display without a backlight pin."""

    def __init__(self, display):
        vars(self)["_display"] = display

    def __getattr__(self, name):
        return getattr(self._display, name)

    def __setattr__(self, name, value):
        if name == "brightness":
            raise RuntimeError("Brightness not adjustable")
        setattr(self._display, name, value)


class StateMachine(Part):
    """Runs a program of PIO `set pins` instructions."""

    def restart(self):
        assert all(word & 0xE0FE == 0xE000 for word in self.program)
        assert {word & 1 for word in self.program} == {0, 1}
        cycles = sum(1 + (word >> 8 & 31) for word in self.program)
        self._board.tone = self.frequency / cycles

    def stop(self):
        self._board.tone = "the pin may be left high"

    def run(self, words):
        assert list(words) == [0xE000]
        self._board.tone = None


class FakeBoard:
    """One power-on, as a context manager. The game runs only inside `wait`.

    `folder` holds the `klondike` package: the checkout, or a copy. `settings` is the
    text of settings.toml, or the top folder's files by name.
    """

    def __init__(self, board_id, settings=None, folder=ROOT, held=(), nvm=None):
        self.pins, self.modules = read_stub(board_id)
        self.is_rp2 = "rp2pio" in self.modules
        self.nvm = nvm or bytearray(b"\xff" * (4096 if self.is_rp2 else 8192))
        self.board_id, self._folder = board_id, folder
        files = settings if isinstance(settings, dict) else {"settings.toml": settings}
        self._files = {
            "/" + name: data.encode() if isinstance(data, str) else data
            for name, data in files.items()
            if data is not None
        }
        self.version, self.libraries = (10, 2, 1), True
        is_rp2350 = "pico2" in board_id or "thumby" in board_id
        self.chip = "rp2350a" if is_rp2350 else "rp2040" if self.is_rp2 else "samd51j19"
        self.claimed, self.volts, self.console = {}, {}, io.StringIO()
        self.runtime = SimpleNamespace(usb_connected=True, serial_connected=True, run_reason="on")
        self.terminal, self.may_fail = displayio.Group(), False
        self.panel = self.bus = self.setup = self.tone = None
        self.ended = self.interrupts_off = False
        self._down, self._scanned, self._queue = set(held), [], Queue(self)
        self._now = self._until = 0
        self._failure = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._turns = threading.Semaphore(0), threading.Semaphore(0)
        self.board = SimpleNamespace(board_id=board_id, **self.pins)
        if board_id in _BUILT_IN:
            size, taken = _BUILT_IN[board_id]
            self.claimed = dict.fromkeys(taken.split())
            self.panel = Panel(size)
            self.board.DISPLAY = self.panel.display
        if board_id == "ugame22":
            self.panel.display.brightness = 1
            self.board.DISPLAY = PinlessDisplay(self.panel.display)
        if "thumby" in board_id:
            self.claimed["GPIO7"] = SimpleNamespace(timer=3)  # the backlight's PWM

    def __enter__(self):
        real_open, real_stat, real_listdir = open, os.stat, os.listdir

        def stat(path, **options):
            if path in self._files:
                return (0,) * 6 + (len(self._files[path]),)
            return real_stat(path, **options)

        def opened(path, *rest, **options):
            if path in self._files:
                return io.BytesIO(self._files[path])
            return real_open(path, *rest, **options)

        def listdir(path):
            if str(path).startswith("/lib/adafruit") and self.libraries:
                return []  # none is source
            return [name[1:] for name in self._files] if path == "/" else real_listdir(path)

        fakes, chip = self._modules(), SimpleNamespace(sysname=self.chip)
        ours = [name for name in sys.modules if name.partition(".")[0] == "klondike"]
        kept = {name: sys.modules.pop(name, None) for name in (*ours, *fakes)}
        sys.modules.update(fakes)
        self._stack = stack = contextlib.ExitStack()
        stack.callback(_restore_modules, kept)
        for patch in (
            mock.patch.object(sys, "path", [str(self._folder), *sys.path]),
            mock.patch.object(sys.implementation, "version", self.version),
            mock.patch.object(builtins, "open", opened),
            mock.patch.object(builtins, "ReloadException", ReloadException, create=True),
            mock.patch.object(os, "stat", stat),
            mock.patch.object(os, "listdir", listdir),
            mock.patch.object(os, "uname", lambda: chip, create=True),
            mock.patch.object(time, "sleep", self._sleep),
            mock.patch("displayio.release_displays", self._release_displays),
            mock.patch("displayio.CIRCUITPYTHON_TERMINAL", self.terminal, create=True),
            mock.patch("random.randint", lambda *_: 1),
            contextlib.redirect_stdout(self.console),
            contextlib.redirect_stderr(self.console),
        ):
            stack.enter_context(patch)
        self._game = importlib.import_module("klondike")
        sys.path.pop(0)  # or code.py would shadow the standard module
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._until = None
        self._turns[0].release()
        self._thread.join()
        self._stack.close()

    def wait(self, milliseconds):
        if not self.ended:
            self._until = self._now + milliseconds
            self._turns[0].release()
            assert self._turns[1].acquire(timeout=60), "the game never sleeps"
        if self._failure:
            raise self._failure
        assert self.may_fail or "Traceback" not in self.console.getvalue(), self.console.getvalue()
        return self

    def set(self, switch, down):
        """Close or open a switch: a pin's name, or a place in the shift register."""
        (self._down.add if down else self._down.discard)(switch)
        self._report(switch, down)

    def tap(self, *switches):
        for switch in switches:
            self.set(switch, True)
            self.wait(60).set(switch, False)
            self.wait(400)
        return self

    def feed(self, name, volts):
        if name:
            self.volts[self.pins[name].name] = volts

    def part(self, name):
        return self.claimed[self.pins[name].name]

    def _report(self, switch, down):
        wire = self.pins.get(switch, switch)
        if wire in self._scanned:
            self._queue.append((self._scanned.index(wire), down, self._now))

    def _run(self):
        self._turns[0].acquire()
        try:
            while self._until is not None and self._program_reloads():
                self.runtime.run_reason = "reload"
        except PowerOff:
            pass
        except BaseException as error:
            self._failure = error
        self.ended = True
        self._turns[1].release()

    def _program_reloads(self):
        claimed = dict(self.claimed)
        try:
            self._game.main()
        except ReloadException as reload:
            if reload.args != ("asked for",):
                raise
            self.claimed, self._queue = claimed, Queue(self)
            for name in [name for name in sys.modules if name.startswith("klondike.")]:
                del sys.modules[name]
            return True
        return False

    def _reload(self):
        raise ReloadException("asked for")

    def _sleep(self, seconds, really=time.sleep):
        if threading.current_thread() is not self._thread:  # Blinka has a thread of its own
            really(seconds)
            return
        self._now += round(seconds * 1000)
        if self._now >= self._until:
            self._turns[1].release()
            self._turns[0].acquire()
            if self._until is None:
                raise PowerOff

    def _modules(self):
        chip_pins = {pin.name: pin for pin in self.pins.values() if isinstance(pin, Pin)}
        contents = {
            "alarm": {"wake_alarm": None},
            "analogio": {"AnalogIn": self._analog_in},
            "audiocore": {"RawSample": _raw_sample},
            "audiobusio": {"I2SOut": self._i2s_out},
            "rp2pio": {"StateMachine": self._state_machine},
            "audioio": {"AudioOut": self._audio_out},
            "busdisplay": {"BusDisplay": self._bus_display},
            "busio": {"SPI": self._spi},
            "digitalio": {"DigitalInOut": self._digital, "Pull": SimpleNamespace(UP="up")},
            "fourwire": {"FourWire": self._four_wire},
            "keypad": {"Keys": self._keys, "ShiftRegisterKeys": self._register, "Event": Event},
            "microcontroller": {
                "Pin": Pin,
                "nvm": self.nvm,
                "pin": SimpleNamespace(**chip_pins),
                "disable_interrupts": lambda: self._switch_interrupts(off=True),
                "enable_interrupts": lambda: self._switch_interrupts(off=False),
            },
            "pwmio": {"PWMOut": self._pwm_out},
            "storage": {},
            "supervisor": {
                "ticks_ms": lambda: self._now,
                "runtime": self.runtime,
                "reload": self._reload,
                "RunReason": SimpleNamespace(SUPERVISOR_RELOAD="reload"),
                "set_next_code_file": lambda name: None,
            },
        }
        modules = {"board": self.board}
        for name, members in contents.items():
            modules[name] = ModuleType(name) if name in self.modules else None
            if modules[name]:
                vars(modules[name]).update(members)
        return modules

    def _release_displays(self):
        if self.board_id in _BUILT_IN:
            self.board.DISPLAY = self.panel = None
            for name in _BUILT_IN[self.board_id][1].split():
                self.claimed.pop(name, None)

    def _switch_interrupts(self, off):
        assert off != self.interrupts_off
        self.interrupts_off = off

    def _scanner(self, pins, wires):
        def reset():
            for switch in sorted(self._down):
                self._report(switch, True)

        self._scanned = list(wires)
        return Part(self, *pins, events=self._queue, reset=reset)

    def _keys(self, pins, *, value_when_pressed, pull, interval):
        assert pull and not value_when_pressed
        return self._scanner(pins, pins)

    def _register(self, *, clock, data, latch, key_count, value_when_pressed, interval):
        wired = [self.pins["BUTTON_" + name] for name in ("CLOCK", "OUT", "LATCH")]
        assert [clock, data, latch] == wired and value_when_pressed
        return self._scanner(wired, range(key_count))

    def _digital(self, pin):
        part = Part(self, pin, value=None)
        part.switch_to_output = lambda value: setattr(part, "value", value)
        return part

    def _analog_in(self, pin):
        if pin.gpio < 26 if self.is_rp2 else not re.match(r"PA0[2-9]|PA1[01]|PB0", pin.name):
            raise ValueError("Invalid pin")
        return Analog(self, pin)

    def _audio_out(self, pin):
        def play(sample, *, loop):
            self.tone = loop and sample.sample_rate / len(sample.wave)

        assert pin.name == "PA02"
        return Part(self, pin, play=play, stop=lambda: setattr(self, "tone", None))

    def _i2s_out(self, bit_clock, word_select, data):
        def play(sample, *, loop):
            assert 30_400 <= sample.sample_rate <= 50_400, "a rate that a MAX98357 does not take"
            assert loop and sample.wave.typecode == "h" and not sum(sample.wave)
            self.tone = sample.sample_rate / len(sample.wave) if any(sample.wave) else None

        assert word_select.gpio == bit_clock.gpio + 1 == data.gpio + 2  # as on both boards
        return Part(self, bit_clock, word_select, data, play=play)

    def _state_machine(self, program, frequency, *, first_set_pin):
        machine = StateMachine(self, first_set_pin, program=program, frequency=frequency)
        machine.restart()
        return machine

    def _pwm_out(self, pin, *, frequency=500, variable_frequency=False):
        timer = pin.gpio // 2 % 8 if self.is_rp2 else pin.name
        if any(getattr(part, "timer", None) == timer for part in self.claimed.values()):
            raise RuntimeError("Internal resource(s) in use")
        return Part(self, pin, timer=timer, frequency=frequency, duty_cycle=0)

    def _spi(self, clock, mosi):
        if self.is_rp2 and (clock.gpio % 4, mosi.gpio % 4, (clock.gpio ^ mosi.gpio) & 8) != (
            2,
            3,
            0,
        ):
            raise ValueError("Invalid pins")
        return Spi(self, clock, mosi)

    def _four_wire(self, spi, *, command, chip_select, reset, baudrate, polarity, phase):
        assert not spi.locked
        assert chip_select or spi.clock_rests_at == polarity, "the panel would count a stray bit"
        self.bus = Part(
            self, command, chip_select, reset, hertz=baudrate, mode=2 * polarity + phase
        )
        return self.bus

    def _bus_display(self, bus, commands, *, width, height, backlight_pin, brightness, **options):
        if backlight_pin:
            self._pwm_out(backlight_pin)
        self.setup = commands, options["colstart"], options["rowstart"]
        self.panel = Panel((width, height))
        self.panel.display.brightness = brightness
        return self.panel.display


def _raw_sample(wave, *, sample_rate=8000):
    return SimpleNamespace(wave=wave, sample_rate=sample_rate)


def _restore_modules(kept):
    for name in [name for name in sys.modules if name.partition(".")[0] == "klondike"]:
        del sys.modules[name]
    for name, module in kept.items():
        if module:
            sys.modules[name] = module
        else:
            sys.modules.pop(name, None)
