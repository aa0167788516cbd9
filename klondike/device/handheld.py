"""A real board, as the device that the app is handed."""

from __future__ import annotations

import random

import supervisor
from micropython import const

from klondike.engine.deal import LAST_DEAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from klondike.interfaces import Nvm, Spare

_HALF_DUTY = const(0x8000)


class Handheld:
    """See `Device` in interfaces.py. The wiring fits its parts, as that code is released."""

    display: Any
    keys: Any
    key_event: Any
    bounce_ms: int
    labels: tuple[str, str]
    faces: tuple[str, str]
    stand_ins: dict[int, str]
    can_dim: bool
    ticks_ms: Any
    sleep: Any
    nvm: Nvm | None
    nvm_appends: bool
    spare: Spare | None
    piezo: Any  # a pwmio.PWMOut, or None
    battery: Any  # an analogio.AnalogIn, or None
    scale: tuple[float, float]  # of its reading: volts a step, and volts lost in a diode
    spi: Any  # a collected bus would hang the display
    pins: tuple  # the scanner, and the buttons' and the backlight's names, for deep_sleep.py

    def random_deal(self) -> int:
        """The firmware seeds `random` from the chip's noise at every power-on."""
        return random.randint(1, LAST_DEAL)

    def tone(self, hertz: int) -> None:
        """Start a square wave; 0 is silence."""
        piezo = self.piezo
        if piezo:
            if hertz:
                piezo.frequency = hertz
            piezo.duty_cycle = _HALF_DUTY if hertz else 0

    def battery_volts(self) -> float | None:
        """The supply's voltage, if a pin measures it."""
        return self.battery and self.battery.value * self.scale[0] + self.scale[1]

    def pc_connected(self) -> bool:
        """Whether a PC is there and awake."""
        return supervisor.runtime.usb_connected

    def restart(self) -> None:
        """End the program, and run it afresh."""
        supervisor.reload()
        self.sleep(1)

    def power_down(self) -> None:
        """Sleep deeply, if the firmware can and the screen would go dark."""
        try:
            from klondike.device.deep_sleep import sleep_deeply
        except (ImportError, MemoryError):  # an RP2350 has no `alarm`
            return
        if self.can_dim:
            sleep_deeply(self.display, *self.pins)
