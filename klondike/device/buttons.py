"""Turns keypad's queue into presses and repeats. The queue fills in the background, so a
press during a redraw waits its turn."""

from __future__ import annotations

from micropython import const

from klondike.device import ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Device

NONE = const(-1)

_HOLD_MS = const(400)
_REPEAT_MS = const(110)
_LONGEST_HOLD_MS = const(20_000)  # then something is lying on the button
_BUTTONS = const(8)
_LONG_AGO_MS = const(1 << 28)  # half of the tick counter's round


class Buttons:
    """After `poll` returns a button, `repeats` and `since_last_ms` describe that press."""

    def __init__(self, device: Device) -> None:
        self._keys = device.keys
        self._event = device.key_event
        self._sleep = device.sleep
        self._bounce_ms = device.bounce_ms
        self.held = self._bouncing = NONE
        self.repeats = self.since_last_ms = 0
        self._pressed_at = self._fired_at = 0
        self._released_at = [device.ticks_ms() - _LONG_AGO_MS] * _BUTTONS

    def poll(self, now: int) -> int:
        """The next press or repeat, or NONE."""
        keys, event = self._keys, self._event
        while keys.get_into(event):
            button, at = event.key_number, event.timestamp
            if not event.pressed:
                self._released_at[button] = at
                if button == self.held:
                    self.held, self._bouncing = NONE, button
                    if not self.repeats and ticks_between(self._fired_at, at) >= _HOLD_MS:
                        self._fired_at, self.repeats = at, 1  # it ended while the game was busy
                        return button
            elif ticks_between(self._released_at[button], at) < self._bounce_ms:
                if button == self._bouncing:
                    self.held = button
            else:
                self.since_last_ms = ticks_between(self._pressed_at, at)
                self._pressed_at = self._fired_at = at
                self.held, self._bouncing, self.repeats = button, NONE, 0
                return button
        if keys.events.overflowed:
            # Releases were dropped too. Every queued press has been answered by now.
            keys.clear()
            self.held = NONE
        wait_ms = _REPEAT_MS if self.repeats else _HOLD_MS
        # An event can be stamped later than `now`, which reads as a huge time ago.
        if self.held != NONE and wait_ms <= ticks_between(self._fired_at, now) < _LONG_AGO_MS:
            self._fired_at = now
            self.repeats += 1
            if ticks_between(self._pressed_at, now) >= _LONGEST_HOLD_MS:
                self.forget_hold()
            return self.held
        return NONE

    def forget_hold(self) -> None:
        """Let the button that is down now not repeat."""
        self.held = self._bouncing = NONE

    def wait(self, milliseconds: int, nap_ms: int) -> None:
        """Sleep for about that long, in naps, or until a button changes."""
        events, sleep, nap = self._keys.events, self._sleep, nap_ms / 1000
        for _ in range(max(1, milliseconds // nap_ms)):
            if events:
                return
            sleep(nap)
