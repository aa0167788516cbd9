"""Short tunes that never block: the loop moves them on a note at a time."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Device

# Pairs of a MIDI note (0 is a rest) and its milliseconds. A piezo is loudest up high.
_TUNES = {
    "pick": bytes((91, 12)),
    "draw": bytes((84, 10)),
    "move": bytes((79, 14, 84, 18)),
    "home": bytes((88, 30, 96, 45)),
    "undo": bytes((84, 18, 79, 18)),
    "refuse": bytes((64, 35, 0, 25, 60, 50)),
    "deal": bytes((79, 35, 84, 35, 88, 35, 91, 60)),
    "win": bytes((84, 110, 88, 110, 91, 110, 96, 220, 91, 110, 96, 250)),
}


class Sound:
    """One voice; a new tune cuts off the old."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._tune = b""
        self._next = self._left_ms = 0
        self.playing = False

    def play(self, name: str) -> None:
        """Start a tune."""
        self._tune, self._next, self._left_ms = _TUNES[name], 0, 0
        self.playing = True
        self.pass_time(0)

    def pass_time(self, milliseconds: int) -> None:
        """Move on to the next note when its time has come."""
        self._left_ms -= milliseconds
        if self._left_ms > 0:
            return
        self.playing = self._next < len(self._tune)
        note = 0
        if self.playing:
            note, self._left_ms = self._tune[self._next], self._tune[self._next + 1]
            self._next += 2
        self._device.tone(int(440 * 2 ** ((note - 69) / 12)) if note else 0)
