"""Brings up a board's parts from its profile. Needed only at power-on."""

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

_SCAN_SECONDS = 0.004
_RESET_SECONDS = 0.125  # the ST7789 may not be woken sooner after a reset

# Command, argument count + 0x80, arguments, wait in ms. Without a wait, displayio adds 10 ms.
_ST7789_SETUP = (
    b"\x11\x80\x05"  # wake
    b"\x3a\x81\x55\x00"  # 16-bit colour
    b"\x36\x81\xa0\x00"  # landscape, turned in the controller: faster than displayio's rotation
    b"\x21\x80\x00"  # inversion, which IPS glass needs
    b"\x13\x80\x00"  # normal mode
    b"\x29\x80\x00"  # display on
)


class Wiring:
    """Making one resets the panel; load the game before `wake_display`, and no time is lost."""

    def __init__(self, profile: dict) -> None:
        self.profile = profile
        displayio.release_displays()
        # Hold on to this: FourWire does not, and a collected bus hangs the display.
        self.spi = busio.SPI(self._pin("sck"), self._pin("mosi"))
        self._bus = fourwire.FourWire(
            self.spi,
            command=self._pin("dc"),
            chip_select=self._pin("cs"),
            reset=self._pin("reset"),
            baudrate=profile["spi_hertz"],
        )
        self._reset_at = time.monotonic()
        pins = [getattr(board, name) for name in profile["buttons"]]
        self.keys = keypad.Keys(pins, value_when_pressed=False, pull=True, interval=_SCAN_SECONDS)
        self.piezo = pwmio.PWMOut(self._pin("piezo"), variable_frequency=True)
        self.battery = analogio.AnalogIn(getattr(board, profile["battery"][0]))

    def wake_display(self) -> busdisplay.BusDisplay:
        """Set the panel up. Its backlight stays off until there is something to see."""
        time.sleep(max(0, _RESET_SECONDS - (time.monotonic() - self._reset_at)))
        width, height = self.profile["size"]
        return busdisplay.BusDisplay(
            self._bus,
            _ST7789_SETUP,
            width=width,
            height=height,
            backlight_pin=self._pin("backlight"),
            brightness=0,
            auto_refresh=False,
        )

    def _pin(self, role: str) -> microcontroller.Pin:
        return getattr(board, self.profile[role])
