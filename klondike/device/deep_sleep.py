"""As near to off as a board can switch itself. Waking starts the program afresh."""

from __future__ import annotations

import os
import struct

import alarm
import board
import displayio
import microcontroller
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PANEL_SLEEP = const(0x10)
_BUILT_IN_BACKLIGHTS = ("BACKLIGHT", "LCD_BL", "TFT_LITE")
# An RP2040's control register for each pin: plain I/O, forced low, and forced to be an output.
_GPIO0_CTRL = 0x40014004
_CTRL_SPACING = const(8)
_HELD_LOW = const(5 | 2 << 8 | 3 << 12)
_GPIOS = const(30)


def sleep_deeply(display: Any, keys: Any, buttons: tuple[str, ...], backlight: str | None) -> None:
    """Returns if the backlight could not be kept off. `backlight` is None for a built-in screen."""
    chip = os.uname().sysname
    if chip == "rp2040":
        display.bus.send(_PANEL_SLEEP, b"")
        displayio.release_displays()
        keys.deinit()
        _sleep_until_a_press(buttons, backlight)
    elif chip.startswith("samd51") and not backlight:
        # Its buttons are behind a shift register, so only its switch or reset can wake it.
        display.bus.send(_PANEL_SLEEP, b"")
        alarm.exit_and_deep_sleep_until_alarms()


def _sleep_until_a_press(buttons: tuple[str, ...], backlight: str | None) -> None:
    alarms = [
        alarm.pin.PinAlarm(getattr(board, name), value=False, edge=True, pull=True)
        for name in buttons
        if name
    ]
    # Most screens light up when their backlight's pin is let go. The firmware lets go of all
    # but an alarm's, so it gets an alarm that never rings.
    names = (backlight,) if backlight else _BUILT_IN_BACKLIGHTS
    lights = [getattr(board, name) for name in names if hasattr(board, name)]
    alarms += [alarm.pin.PinAlarm(pin, value=True, edge=True) for pin in lights]
    try:
        alarm.exit_and_deep_sleep_until_alarms(*alarms)
    finally:
        for pin in lights:
            _hold_low(pin)


def _hold_low(pin: Any) -> None:
    import memorymap

    for number in range(_GPIOS):
        if getattr(microcontroller.pin, f"GPIO{number}") is pin:
            register = memorymap.AddressRange(start=_GPIO0_CTRL + _CTRL_SPACING * number, length=4)
            register[:] = struct.pack("<I", _HELD_LOW)
