"""The self-test, for a button held at power-on. It prints too, in case the screen is the fault."""

from __future__ import annotations

import gc

from micropython import const

from klondike.device import A, B, ticks_between
from klondike.view.selftest import SelfTestScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Device

_NOTES = (1047, 1175, 1319, 1397, 1568, 1760, 1976, 2093)  # a scale: one for each button
_BEEP_MS = const(150)
_READING_MS = const(1000)
_NAP_SECONDS = 0.01
_TO_LEAVE = (1 << A) | (1 << B)


def run(device: Device) -> bool:
    """Test until A and B end it. False if no button is still down: a pull-up was just slow."""
    held, event = set(), device.key_event
    while device.keys.get_into(event):
        held.add(event.key_number)
        if not event.pressed:
            held.remove(event.key_number)
    if held:
        test = SelfTest(device)
        for button in sorted(held):
            test.note(button, True)
        while test.step():
            pass
    return bool(held)


class SelfTest:
    """Call `step` until it returns False."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._names = ("Up", "Down", "Left", "Right") + device.faces + device.labels
        self._screen = SelfTestScreen(device.display, self._names[A:], device.stand_ins)
        self._down = 0  # a bit for each button
        self._may_leave = False
        print("Self-test: {}, {}".format(*self._measure()))
        device.display.refresh()
        device.display.brightness = 1
        self._beeped_at = device.ticks_ms()

    def note(self, button: int, pressed: bool) -> None:
        """Print a button's change, show it, and beep for a press."""
        print(self._names[button], "down" if pressed else "up")
        self._screen.show_button(button, pressed)
        self._down &= ~(1 << button)
        if pressed:
            self._down |= 1 << button
            self._device.tone(_NOTES[button])
            self._beeped_at = self._device.ticks_ms()

    def step(self) -> bool:
        """Show what has changed. A and B together end it, unless they are what began it."""
        device, event = self._device, self._device.key_event
        while device.keys.get_into(event):
            self.note(event.key_number, event.pressed)
        if device.keys.events.overflowed:  # a loose wire can chatter that fast
            device.keys.clear()
        if self._down & _TO_LEAVE != _TO_LEAVE:
            self._may_leave = True
        elif self._may_leave:
            device.tone(0)
            device.display.brightness, device.display.root_group = 0, None
            return False
        now = device.ticks_ms()
        if ticks_between(self._beeped_at, now) >= _BEEP_MS:
            device.tone(0)
        if ticks_between(self._measured_at, now) >= _READING_MS:
            self._measure()
        device.display.refresh()
        device.sleep(_NAP_SECONDS)
        return True

    def _measure(self) -> tuple[str, str]:
        self._measured_at = self._device.ticks_ms()
        volts, free = self._device.battery_volts(), getattr(gc, "mem_free", None)
        battery = "No battery pin" if volts is None else f"Battery {volts:.2f} V"
        memory = "Plenty free"  # a PC has no such measure
        if free:
            gc.collect()
            memory = f"{free() // 1024} KB free"
        self._screen.show_readings(battery, memory)
        return battery, memory
