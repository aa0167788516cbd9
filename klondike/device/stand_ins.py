"""Holds and chords in the place of the buttons that a board lacks.

A button with a second meaning acts as itself when it comes up, and the other half of a chord
waits a moment for A. Every other button acts at once.
"""

from __future__ import annotations

from micropython import const

from klondike.device import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B, ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from klondike.interfaces import Device

_NONE = const(-1)

_HOLD_MS = const(400)
_TOGETHER_MS = const(50)  # A may come this much after the other half of a chord
_HELD = {"hold_a": A, "hold_b": B, "hold_start": START}
_WITH_A = {"a_left": LEFT, "a_right": RIGHT}


def choose_stand_ins(missing: list[int]) -> dict[int, str]:
    """The word for what stands in for each missing button."""
    undo = "hold_b" if START in missing else "hold_start"
    words = {UP: "a_left", DOWN: "a_right", START: "hold_a", SELECT: undo}
    return {button: words[button] for button in missing}


class StandIns:
    """Keys with all eight buttons, over a device's fewer. It is its own `events`."""

    def __init__(self, device: Device) -> None:
        self._keys, self._raw = device.keys, device.key_event
        self._ticks_ms, self._bounce_ms = device.ticks_ms, device.bounce_ms
        words = device.stand_ins.items()
        self._holds = {_HELD[word]: button for button, word in words if word in _HELD}
        self._chords = {_WITH_A[word]: button for button, word in words if word in _WITH_A}
        self._ready: list[tuple[int, bool, int]] = []
        self._told_as: dict[int, int] = {}  # of each button that is down
        self._undecided, self._since = _NONE, 0
        self._a_is_down, self._chord_at = False, device.ticks_ms() - device.bounce_ms
        self.events = self

    @property
    def overflowed(self) -> bool:
        """Whether a button's event was dropped."""
        return self._keys.events.overflowed

    def __len__(self) -> int:
        raw = self._raw
        while not self._ready and self._keys.get_into(raw):
            self._notice_hold(raw.timestamp)
            if raw.key_number == A:
                self._a_is_down = raw.pressed
            (self._press if raw.pressed else self._release)(raw.key_number, raw.timestamp)
        if not self._ready and self._undecided != _NONE:
            self._notice_hold(self._ticks_ms())
        return len(self._ready)

    def get_into(self, event: Any) -> bool:
        """Copy the oldest event into `event`, if there is one."""
        if not len(self):
            return False
        event.key_number, event.pressed, event.timestamp = self._ready.pop(0)
        return True

    def clear(self) -> None:
        """Drop every event."""
        self._keys.clear()
        self._ready.clear()
        self._told_as.clear()
        self._undecided, self._a_is_down = _NONE, False

    def _press(self, button: int, at: int) -> None:
        first = self._undecided
        if button == A and ticks_between(self._chord_at, at) < self._bounce_ms:
            return
        if button == A and first in self._chords:
            self._make_chord(at)
            return
        is_chord = self._a_is_down and button in self._chords
        if first != _NONE and not (is_chord and first == A):
            self._decide(first, at)  # a quick thumb has moved on before letting go
        self._undecided, self._since = button, at
        if is_chord:
            self._make_chord(at)
        elif not (button in self._holds or button in self._chords or button == A and self._chords):
            self._decide(button, at)

    def _release(self, button: int, at: int) -> None:
        if button == self._undecided:
            if ticks_between(self._since, at) >= self._bounce_ms:
                self._decide(button, at)
            self._undecided = _NONE
        if button in self._told_as:
            self._ready.append((self._told_as.pop(button), False, at))

    def _notice_hold(self, now: int) -> None:
        """By the events' own times, so that a tap during a long redraw is still a tap."""
        button, waited = self._undecided, ticks_between(self._since, now)
        if button in self._holds and waited >= _HOLD_MS:
            self._decide(self._holds[button], now)
        elif button in self._chords and waited >= _TOGETHER_MS:
            self._decide(button, now)

    def _make_chord(self, at: int) -> None:
        self._chord_at = at  # A may still be bouncing
        self._decide(self._chords[self._undecided], at)

    def _decide(self, meaning: int, at: int) -> None:
        self._told_as[self._undecided] = meaning
        self._ready.append((meaning, True, at))
        self._undecided = _NONE
