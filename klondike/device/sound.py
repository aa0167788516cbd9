"""Short tunes that never block: the loop moves them on a note at a time."""

from __future__ import annotations

from klondike.data import Section
from klondike.device import ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Device


class Sound:
    """One voice; a new tune cuts off the old."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._tunes = Section("tunes.txt", "tunes")
        self._tune: list[int] = []  # notes and lengths yet to come, from the last
        self._note_ms = self._began_at = 0
        self.playing = False

    def play(self, name: str) -> None:
        """Start a tune at the next `play_on`: drawing now would stretch its first note."""
        self._tune[:] = [int(word) for word in reversed(self._tunes[name].encode().split())]
        self._note_ms, self.playing = 0, True

    def play_on(self) -> None:
        """While `playing`: move on to the next note once this one has been heard in full."""
        if ticks_between(self._began_at, self._device.ticks_ms()) < self._note_ms:
            return
        self.playing, note = bool(self._tune), 0
        if self.playing:
            note, self._note_ms = self._tune.pop(), self._tune.pop()
        self._device.tone(int(440 * 2 ** ((note - 69) / 12)) if note else 0)
        self._began_at = self._device.ticks_ms()
