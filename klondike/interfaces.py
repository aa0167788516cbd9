"""What the app needs of its device, for the type checker. Never imported on a board."""

from collections.abc import Sized
from typing import Any, Protocol


class Nvm(Protocol):
    """At least 4096 bytes that behave like `microcontroller.nvm`."""

    def __getitem__(self, span: slice, /) -> bytes | bytearray: ...

    def __setitem__(self, span: slice, data: memoryview, /) -> None: ...


class Spare(Protocol):
    """A second place for images, in numbered slots."""

    slots: int
    locked_out: bool  # a PC has gone without ejecting, and the firmware keeps the drive for it

    def read_into(self, slot: int, buffer: memoryview) -> None: ...

    def write(self, slot: int, data: memoryview) -> None: ...

    def watch_usb(self, elapsed_ms: int) -> None: ...

    def is_settled(self) -> bool: ...

    def wait_until_writable(self) -> bool: ...

    def close_beside_pc(self) -> None: ...

    def restart_board(self) -> None: ...


class KeyEvent(Protocol):
    """As `keypad.Event`."""

    key_number: int
    pressed: bool
    timestamp: int


class KeyQueue(Sized, Protocol):
    """As `keypad.EventQueue`, but only to look at."""

    overflowed: bool


class Keys(Protocol):
    """Numbered Up, Down, Left, Right, A, B, Start, Select. See device/keys.py."""

    @property
    def events(self) -> KeyQueue: ...

    def get_into(self, event: Any, /) -> bool: ...

    def clear(self) -> None: ...


class Device(Protocol):
    """A handheld, real or not."""

    display: Any  # a busdisplay.BusDisplay with auto_refresh off
    bounce_ms: int  # a press this soon after the same button's release is contact bounce
    labels: tuple[str, str]  # what is printed on the buttons that serve as Start and Select
    faces: tuple[str, str]  # and on those that serve as A and B
    # For each missing button: "hold_a", "hold_b", "hold_start", "a_left" or "a_right".
    stand_ins: dict[int, str]
    can_dim: bool  # without a backlight pin, `display.brightness` changes nothing
    nvm: Nvm | None
    nvm_appends: bool  # writing over 0xFF bytes needs no erase
    spare: Spare | None

    @property
    def keys(self) -> Keys: ...

    @property
    def key_event(self) -> KeyEvent: ...

    def ticks_ms(self) -> int:
        """Milliseconds that wrap at 2**29."""

    def sleep(self, seconds: float, /) -> None: ...

    def random_deal(self) -> int: ...

    def tone(self, hertz: int) -> None:
        """Start a tone and return at once; 0 is silence."""

    def battery_volts(self) -> float | None: ...

    def pc_connected(self) -> bool:
        """False, too, while the PC sleeps."""

    def restart(self) -> None:
        """End the program, and run it afresh. A device that cannot just returns."""

    def power_down(self) -> None:
        """Sleep deeply, which ends the program. A device that cannot just returns."""
