"""A board's buttons, as `keypad` scans them."""

from __future__ import annotations

import microcontroller

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Keys:
    """Takes from the scanner's queue only with interrupts off.

    The scan adds to it from an interrupt, and the firmware does not guard its count. A change of a
    button in the middle of a read would leave every later event one behind, until a restart.
    Nothing may branch while interrupts are off, since the firmware runs its background tasks then.
    """

    def __init__(self, scanner: Any) -> None:
        self.scanner, self.events = scanner, scanner.events

    def get_into(self, event: Any) -> bool:
        """Copy the oldest event into `event`, if there is one."""
        microcontroller.disable_interrupts()
        is_taken = self.scanner.events.get_into(event)
        microcontroller.enable_interrupts()
        return is_taken

    def clear(self) -> None:
        """Drop every event."""
        microcontroller.disable_interrupts()
        self.scanner.events.clear()
        microcontroller.enable_interrupts()
