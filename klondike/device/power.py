"""Saves the battery by dimming and blanking the screen, and watches its charge."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Device

DIM_MS = const(60_000)
BLANK_MS = const(180_000)
UNKNOWN = const(-1)

_BRIGHTNESS = (0.1, 0.25, 0.45, 0.7, 1.0)
_DIMMED = 0.25
_MEASURE_MS = const(5000)
_LEVEL_VOLTS = (3.5, 3.7, 3.9)  # of a LiPo cell; below the first it is nearly empty
_HYSTERESIS_VOLTS = 0.05


class Power:
    """`level` is the battery's charge from 0 to 3, or UNKNOWN."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self.idle_ms = 0
        self.level = UNKNOWN
        self._measured_ms = _MEASURE_MS
        self._brightness = -1.0

    def pass_time(self, milliseconds: int) -> bool:
        """Keep time. True if the battery's level has just changed."""
        self.idle_ms = min(BLANK_MS, self.idle_ms + milliseconds)
        self._measured_ms += milliseconds
        if self._measured_ms < _MEASURE_MS:
            return False
        self._measured_ms = 0
        before, volts = self.level, self._device.battery_volts()
        if volts is not None:
            self.level = 0
            for threshold in _LEVEL_VOLTS:
                rising = UNKNOWN < before <= self.level
                if volts >= threshold + (_HYSTERESIS_VOLTS if rising else 0):
                    self.level += 1
        return self.level != before

    def light(self, setting: int) -> None:
        """Set the backlight for the brightness setting and the time since the last press."""
        brightness = _BRIGHTNESS[setting]
        if self.idle_ms >= DIM_MS:
            brightness = 0 if self.idle_ms >= BLANK_MS else brightness * _DIMMED
        if brightness != self._brightness:
            self._device.display.brightness = self._brightness = brightness
