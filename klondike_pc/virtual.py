"""A handheld made of software, with a clock that moves only when the game sleeps."""

import random
from collections import deque
from dataclasses import dataclass
from typing import Any

from klondike.device.stand_ins import StandIns, choose_stand_ins
from klondike.engine.deal import LAST_DEAL
from klondike.interfaces import Nvm, Spare
from klondike.store.journal import IMAGE_SIZE
from klondike_pc.panel import Panel

TICKS_PERIOD = 1 << 29
BUTTONS = ("up", "down", "left", "right", "a", "b", "start", "select")
LABELS = ("Start", "Select")

_QUEUE_SIZE = 64
_FIRST_WRAP_MS = 65_536  # as on a board, so that every long run crosses it


@dataclass
class KeyEvent:
    """As `keypad.Event`."""

    key_number: int = 0
    pressed: bool = False
    timestamp: int = 0


class KeyQueue:
    """A device's keys, and their queue: as `keypad.EventQueue`."""

    def __init__(self) -> None:
        self._waiting: deque[KeyEvent] = deque()
        self.overflowed = False

    @property
    def events(self) -> "KeyQueue":
        """Itself."""
        return self

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, event: KeyEvent) -> None:
        """Queue an event, or drop it if the queue is full."""
        if len(self._waiting) < _QUEUE_SIZE:
            self._waiting.append(event)
        else:
            self.overflowed = True

    def get_into(self, event: KeyEvent) -> bool:
        """Copy the oldest event into `event`, if there is one."""
        if not self._waiting:
            return False
        vars(event).update(vars(self._waiting.popleft()))
        return True

    def clear(self) -> None:
        """Drop every event."""
        self._waiting.clear()
        self.overflowed = False


class VirtualHandheld:
    """See `Device` in klondike/interfaces.py. Without an nvm it saves to memory."""

    def __init__(self, size: tuple[int, int], nvm: Nvm | None = None) -> None:
        self.panel = Panel(size)
        self.display = self.panel.display
        self._queue = KeyQueue()
        self.keys: Any = self._queue
        self.key_event = KeyEvent()
        self.bounce_ms = 0
        self.labels, self.faces = LABELS, ("A", "B")
        self.stand_ins: dict[int, str] = {}
        self.can_dim = True
        self.nvm: Nvm | None = bytearray(b"\xff" * IMAGE_SIZE) if nvm is None else nvm
        self.nvm_appends = True
        self.spare: Spare | None = None
        self.now_ms = 0
        self.hertz = 0
        self.volts: float | None = None
        self.power_downs = 0
        self.deals = random.Random()

    def fit_buttons(self, profile: dict[str, Any]) -> None:
        """Take a board's names for its buttons, and its holds and chords for those it lacks."""
        self.labels = profile.get("labels", self.labels)
        self.faces = profile.get("faces", self.faces)
        missing = [button for button, pin in enumerate(profile.get("buttons", ())) if not pin]
        if missing:
            self.stand_ins = choose_stand_ins(missing)
            self.keys = StandIns(self)

    def set_button(self, name: str, pressed: bool) -> None:
        """Press or release a button."""
        self._queue.put(KeyEvent(BUTTONS.index(name), pressed, self.ticks_ms()))

    def ticks_ms(self) -> int:
        """The wrapping tick counter."""
        return (self.now_ms - _FIRST_WRAP_MS) % TICKS_PERIOD

    def sleep(self, seconds: float) -> None:
        """Move the clock on."""
        self.now_ms += round(seconds * 1000)

    def random_deal(self) -> int:
        """Any deal."""
        return self.deals.randint(1, LAST_DEAL)

    def tone(self, hertz: int) -> None:
        """Note what would sound."""
        self.hertz = hertz

    def battery_volts(self) -> float | None:
        """None, unless `volts` is set."""
        return self.volts

    def pc_connected(self) -> bool:
        """It has no USB."""
        return False

    def restart(self) -> None:
        """A PC's memory needs none."""

    def power_down(self) -> None:
        """Count it, and stay awake."""
        self.power_downs += 1
