"""Buttons in another order, and an analog stick, in the shape of eight keys."""

from __future__ import annotations

import keypad
import supervisor
from micropython import const

from klondike.device import ticks_between
from klondike.device.keys import Keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CENTRED = const(-1)
_MIDDLE = const(0x8000)
# How far the stick must lean to count, and how far it must come back to count no more.
_PRESS = const(17_000)
_RELEASE = const(10_000)
_SAMPLE_MS = const(8)  # the converter is set up anew for each reading, which is slow


class PadEvent:
    """As `keypad.Event`, whose number cannot be changed."""

    def __init__(self) -> None:
        self.key_number = self.timestamp = 0
        self.pressed = False


class Pad(Keys):
    """It is its own `events`. The stick is read whenever they are looked at."""

    def __init__(self, scanner: Any, buttons: list[int], stick: list[Any], flipped: str) -> None:
        """`buttons` says what each key is. `stick` is X and Y, and `flipped` may name either."""
        self.scanner, self._buttons = scanner, buttons
        self._raw = keypad.Event()
        # Y first, so that a direction is 2 x its axis, + 1 for Down and Right.
        self._axes = list(reversed(stick))
        self._signs = [-1 if letter in flipped else 1 for letter in "yx"]
        self._leaning = self._told = _CENTRED
        self._sampled_at = supervisor.ticks_ms() - _SAMPLE_MS
        self.events = self

    @property
    def overflowed(self) -> bool:
        """Whether a button's event was dropped."""
        return self.scanner.events.overflowed

    def __len__(self) -> int:
        return len(self.scanner.events) + self._stick_changed()

    def get_into(self, event: Any) -> bool:
        """Copy the oldest event into `event`, if there is one."""
        raw = self._raw
        if super().get_into(raw):
            event.key_number = self._buttons[raw.key_number]
            event.pressed, event.timestamp = raw.pressed, raw.timestamp
            return True
        if not self._stick_changed():
            return False
        event.pressed, event.timestamp = self._told == _CENTRED, self._sampled_at
        event.key_number = self._leaning if event.pressed else self._told
        self._told = self._leaning
        return True

    def clear(self) -> None:
        """Drop every event."""
        super().clear()
        self._told = self._leaning

    def _stick_changed(self) -> bool:
        """One direction at a time, and always by way of the centre: a diagonal is one press."""
        if self._axes and self._leaning == self._told:
            now = supervisor.ticks_ms()
            if ticks_between(self._sampled_at, now) >= _SAMPLE_MS:
                self._sampled_at = now
                self._leaning = self._sample(self._leaning)
        return self._leaning != self._told

    def _sample(self, before: int) -> int:
        if before != _CENTRED:
            lean = self._lean(before >> 1)
            return before if (lean if before & 1 else -lean) > _RELEASE else _CENTRED
        down, right = self._lean(0), self._lean(1)
        axis = abs(right) > abs(down)
        lean = right if axis else down
        return 2 * axis + (lean > 0) if abs(lean) > _PRESS else _CENTRED

    def _lean(self, axis: int) -> int:
        return (self._axes[axis].value - _MIDDLE) * self._signs[axis]
