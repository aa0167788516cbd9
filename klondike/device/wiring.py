"""Brings up a board's parts from its profile. Needed only at power-on."""

from __future__ import annotations

import time

import analogio
import board
import busdisplay
import busio
import displayio
import fourwire
import keypad
import microcontroller
import pwmio
import supervisor

from klondike.device.drive import find_save_file
from klondike.device.keys import Keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from klondike.device.handheld import Handheld

_SCAN_SECONDS = 0.004
_RESET_SECONDS = 0.125  # a panel may not be woken sooner after a reset
_BOUNCE_MS = 12
_BUTTONS = 8
_DIRECTIONS = 4  # the first of them
_ADC_STEPS = 0x10000
_NO_OPERATION = 0  # a panel command


class Wiring:
    """Making one resets the panel; load the game before `wake_display`, and no time is lost.

    Without `parts`, it is only the screen.
    """

    def __init__(self, profile: dict, parts: bool = True) -> None:
        self.profile = profile
        self.spi: Any = None
        self._display: Any = None
        self._can_dim = bool(profile.get("backlight", True))
        if "sck" in profile:
            displayio.release_displays()
            # Hold on to this: FourWire does not, and a collected bus hangs the display.
            self.spi = busio.SPI(self._pin("sck"), self._pin("mosi"))
            mode = 0 if profile["cs"] else 1  # modules without that pin need SPI mode 3
            if mode:
                # FourWire resets the panel in mode 0, and the clock's later rise would be a bit.
                self.spi.try_lock()
                self.spi.configure(polarity=mode, phase=mode)
                self.spi.write(bytes((_NO_OPERATION,)))
                self.spi.unlock()
            self._bus = fourwire.FourWire(
                self.spi,
                command=self._pin("dc"),
                chip_select=self._pin("cs"),
                reset=self._pin("reset"),
                baudrate=profile["spi_hertz"],
                polarity=mode,
                phase=mode,
            )
            self._reset_at = time.monotonic()
        if parts:
            self.keys, self.key_event, self._missing = self._new_keys()
            self.piezo = self._new_sounder()
            name = profile["battery"][0]
            self.battery: Any = name and analogio.AnalogIn(getattr(board, name))

    def fit(self, device: Handheld) -> Handheld:
        """Wake the display, and hand every part over."""
        profile, battery = self.profile, self.battery
        device.display, device.spi = self.wake_display(), self.spi
        device.pins = self.keys.scanner, profile.get("buttons", ()), profile.get("backlight")
        device.keys, device.key_event, device.bounce_ms = self.keys, self.key_event, _BOUNCE_MS
        device.labels = profile.get("labels", ("Start", "Select"))
        device.faces, device.stand_ins = profile.get("faces", ("A", "B")), {}
        if self._missing:
            from klondike.device.stand_ins import choose_stand_ins

            device.stand_ins = choose_stand_ins(self._missing)
        device.can_dim = self._can_dim
        device.ticks_ms, device.sleep = supervisor.ticks_ms, time.sleep
        device.nvm, device.nvm_appends = microcontroller.nvm, profile["nvm_appends"]
        device.spare = find_save_file()
        device.piezo, device.battery = self.piezo, battery
        if battery:
            volts_a_step = battery.reference_voltage * profile["battery"][1] / _ADC_STEPS
            device.scale = volts_a_step, profile.get("drop", 0)
        return device

    def wake_display(self) -> busdisplay.BusDisplay:
        """Set the panel up, once. Its backlight stays off until there is something to see."""
        self._display = self._display or self._new_display()
        return self._display

    def _new_display(self) -> Any:
        if not self.spi:
            display = board.DISPLAY
            display.auto_refresh = False
            try:
                display.brightness = 0
            except RuntimeError:
                from klondike.device.always_lit import AlwaysLit

                self._can_dim = False
                return AlwaysLit(display)
            return display
        time.sleep(max(0, _RESET_SECONDS - (time.monotonic() - self._reset_at)))
        width, height = self.profile["size"]
        commands, x_offset, y_offset = self.profile["setup"]
        return busdisplay.BusDisplay(
            self._bus,
            commands,
            width=width,
            height=height,
            colstart=x_offset,
            rowstart=y_offset,
            backlight_pin=self._pin("backlight"),
            brightness_command=_NO_OPERATION,  # or setting it would fail without that pin
            brightness=0,
            auto_refresh=False,
        )

    def _new_keys(self) -> tuple[Any, Any, list[int]]:
        """The keys, an event to read them into, and the buttons that the board lacks."""
        profile = self.profile
        keys: Any
        if "buttons" in profile:
            fitted = [button for button in range(_BUTTONS) if profile["buttons"][button]]
            keys = keypad.Keys(
                self._pins("buttons"), value_when_pressed=False, pull=True, interval=_SCAN_SECONDS
            )
        else:
            fitted = list(profile["bits"])
            clock, data, latch = self._pins("shift_register")
            keys = keypad.ShiftRegisterKeys(
                clock=clock,
                data=data,
                latch=latch,
                key_count=len(fitted),
                value_when_pressed=True,
                interval=_SCAN_SECONDS,
            )
        keys.reset()  # or a button that is already down is never reported
        stick = [analogio.AnalogIn(pin) for pin in self._pins("stick")]
        if fitted == list(range(_BUTTONS)) and not stick:
            return Keys(keys), keypad.Event(), []
        from klondike.device.pad import Pad, PadEvent

        wanted = range(_DIRECTIONS if stick else 0, _BUTTONS)
        missing = [button for button in wanted if button not in fitted]
        return Pad(keys, fitted, stick, profile.get("stick_flip", "")), PadEvent(), missing

    def _new_sounder(self) -> Any:
        if "piezo" in self.profile:
            pin = self._pin("piezo")
            return pin and pwmio.PWMOut(pin, variable_frequency=True)
        from klondike.device.speakers import DacSpeaker, I2sSpeaker, PioSpeaker

        kind = {"dac": DacSpeaker, "i2s": I2sSpeaker, "pio": PioSpeaker}[self.profile["sound"]]
        return kind(*self._pins("speaker"))

    def _pins(self, role: str) -> list[Any]:
        return [getattr(board, name) for name in self.profile.get(role, ()) if name]

    def _pin(self, role: str) -> Any:
        name = self.profile[role]
        return getattr(board, name) if name else None
