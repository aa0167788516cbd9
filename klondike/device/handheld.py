"""A real board, as the device that the app is handed."""

from __future__ import annotations

import random
import time

import keypad
import microcontroller
import supervisor
from micropython import const

from klondike.device.drive import find_save_file
from klondike.engine.deal import LAST_DEAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.device.wiring import Wiring
    from klondike.interfaces import Nvm, Spare

_HALF_DUTY = const(0x8000)
_ADC_STEPS = const(0x10000)


class Handheld:
    """See `Device` in interfaces.py."""

    bounce_ms = 12

    def __init__(self, wiring: Wiring) -> None:
        self.display = wiring.wake_display()
        self.keys = wiring.keys
        self.key_event = keypad.Event()
        self.ticks_ms = supervisor.ticks_ms
        self.sleep = time.sleep
        self.nvm: Nvm | None = microcontroller.nvm
        self.nvm_appends: bool = wiring.profile["nvm_appends"]
        self.spare: Spare | None = find_save_file()
        self._spi = wiring.spi
        self._piezo = wiring.piezo
        self._battery = wiring.battery
        self._divider: int = wiring.profile["battery"][1]

    def random_deal(self) -> int:
        """The firmware seeds `random` from the chip's noise at every power-on."""
        return random.randint(1, LAST_DEAL)

    def tone(self, hertz: int) -> None:
        """Start a square wave; 0 is silence."""
        if hertz:
            self._piezo.frequency = hertz
        self._piezo.duty_cycle = _HALF_DUTY if hertz else 0

    def battery_volts(self) -> float | None:
        """The supply's voltage."""
        return self._battery.value / _ADC_STEPS * self._battery.reference_voltage * self._divider
