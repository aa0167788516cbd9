"""Keeps the loop's time, saves the battery by dimming, darkening and sleeping, and watches it."""

from __future__ import annotations

from micropython import const

from klondike.device import ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.interfaces import Device

DIM_MS = const(60_000)
BLANK_MS = const(180_000)
SLEEP_MS = const(900_000)
UNKNOWN = const(-1)

_BRIGHTNESS = (0.1, 0.25, 0.45, 0.7, 1.0)
_DIMMED = 0.25
_LONGEST_PASS_MS = const(5000)  # a longer one was a suspended PC, and counts for nothing
_MEASURE_MS = const(5000)
_SURE_READINGS = const(3)

# Of a LiPo cell.
_LEVEL_MV = (3500, 3700, 3900)
_HYSTERESIS_MV = const(50)
_EMPTY_MV = const(3350)
_DEAD_MV = const(3000)  # its protection has cut off by now, so this is no reading of one
_CHARGING_MV = const(4050)


class Power:
    """Call `tick` at the start of each pass of the loop, and `wake` at each press.

    `save(last)` must save the game with its clock. It is called as the screen dims, and with
    `last` before the board goes to sleep, which ends the program.
    """

    def __init__(self, device: Device, save: Callable[[bool], None]) -> None:
        self._device, self._save = device, save
        self.now = device.ticks_ms()  # at the start of this pass
        self.idle_ms = 0  # since the last press
        self.attended = True  # whether the time that `tick` returned can have been play
        self.level = self._seen_level = UNKNOWN  # the battery's charge from 0 to 3
        self.warning = ""  # a notice's key, for one pass
        self._brightness = -1.0
        self._readings = self._earlier_mv = 0
        self._met_pc = self._was_charged = False
        self._measure()

    def tick(self, brightness_setting: int) -> int:
        """Set the backlight, and return the milliseconds since the last call."""
        now = self._device.ticks_ms()
        elapsed, self.now = ticks_between(self.now, now), now
        if elapsed > _LONGEST_PASS_MS:
            elapsed = 0
        was_attended, self.attended = self.attended, self.idle_ms < DIM_MS
        if was_attended and not self.attended:
            self._save(False)
        self.idle_ms = min(SLEEP_MS, self.idle_ms + elapsed)
        self._light(_BRIGHTNESS[brightness_setting])
        self.warning = ""
        self._measured_ms += elapsed
        if self._measured_ms >= _MEASURE_MS:
            self._measure()
        return elapsed

    def wake(self) -> bool:
        """True if the screen was dim or dark, so that the press should do nothing else."""
        was_dim, self.idle_ms = self.idle_ms >= DIM_MS, 0
        return was_dim and self._device.can_dim

    def _light(self, brightness: float) -> None:
        if self.idle_ms >= DIM_MS:
            brightness = 0 if self.idle_ms >= BLANK_MS else brightness * _DIMMED
        if brightness != self._brightness:
            self._device.display.brightness = self._brightness = brightness

    def _measure(self) -> None:
        device, before = self._device, self.level
        self._measured_ms = 0
        volts = device.battery_volts()
        millivolts = round((volts or 0) * 1000)
        if volts is not None:
            self.level = 0
            for threshold in _LEVEL_MV:
                rising = UNKNOWN < before <= self.level
                self.level += millivolts >= threshold + (_HYSTERESIS_MV if rising else 0)
        if self.idle_ms < DIM_MS:  # a warning waits for someone to see it
            if self._seen_level and not self.level:
                self.warning = "battery"
            self._seen_level = self.level
        self._readings = self._readings + 1 if self._should_sleep(millivolts) else 0
        if 0 < self._readings < _SURE_READINGS and self.attended:
            self.warning = "battery_empty"
        if self._readings == _SURE_READINGS:
            self._save(True)
            device.power_down()

    def _should_sleep(self, millivolts: int) -> bool:
        # A supply that was low from the start may be no LiPo cell at all.
        self._was_charged = self._was_charged or self.level > 0
        has_pc = self._device.pc_connected()
        if has_pc or self.idle_ms < BLANK_MS:
            self._earlier_mv = min(millivolts, _CHARGING_MV)
        if has_pc:
            self._met_pc = True
            return False
        if self._was_charged and _DEAD_MV < millivolts < _EMPTY_MV:
            return True
        # A PC that sleeps looks unplugged, and would lose its drive: wait for the cell to fall.
        on_battery = not self._met_pc or millivolts < self._earlier_mv - _HYSTERESIS_MV
        return on_battery and self.idle_ms >= SLEEP_MS
