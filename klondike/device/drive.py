"""The spare copy of the save: slots in a ready-made file on CIRCUITPY, written in place.

Creating, growing, flushing or closing a file rewrites the FAT or the directory, and a power
cut there can wipe the drive. So the file is never made here, and stays open once written.
"""

from __future__ import annotations

import os
import time

import storage
import supervisor
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_PATH = "/klondike.sav"
_SECTOR = const(4096)  # a slot's size; one more at each end keeps erases off other files
_FILE_SIZE = const(6)  # in the result of os.stat
_USB_GRACE_MS = const(4000)  # a PC has announced itself long before this
_POLL_MS = const(20)


def find_save_file() -> SaveFile | None:
    """The save file, if the drive has one."""
    try:
        slots = os.stat(_PATH)[_FILE_SIZE] // _SECTOR - 2
    except OSError:
        return None
    return SaveFile(slots) if slots > 0 else None


class SaveFile:
    """See `Spare` in interfaces.py."""

    def __init__(self, slots: int) -> None:
        self.slots = slots
        self._alone_ms = 0
        self._file: BinaryIO | None = None

    def read_into(self, slot: int, buffer: memoryview) -> None:
        """Fill the buffer from a slot; an unreadable one gives zeros."""
        try:
            with open(_PATH, "rb") as file:
                file.seek((slot + 1) * _SECTOR)
                file.readinto(buffer)
        except OSError:
            buffer[:] = bytes(len(buffer))

    def write(self, slot: int, data: memoryview) -> None:
        """Write whole 512-byte blocks, then give the drive back to any PC that may come."""
        try:
            storage.remount("/", readonly=False)
            try:
                self._file = self._file or open(_PATH, "r+b")
                self._file.seek((slot + 1) * _SECTOR)
                self._file.write(data)
                os.sync()
            finally:
                storage.remount("/", readonly=True)
        except RuntimeError as error:  # a PC came just now
            raise OSError(str(error)) from None

    def watch_usb(self, elapsed_ms: int) -> None:
        """Count the time without a PC."""
        if not supervisor.runtime.usb_connected:
            self._alone_ms = min(_USB_GRACE_MS, self._alone_ms + elapsed_ms)
            return
        self._alone_ms = 0
        if self._file:
            # Left open, it would be closed at the next reload, in the middle of the PC's writes.
            file, self._file = self._file, None
            try:
                file.close()
            except OSError:
                pass  # only the file's date is lost

    def is_settled(self) -> bool:
        """Whether it is known if there is a PC."""
        return self._alone_ms >= _USB_GRACE_MS or supervisor.runtime.usb_connected

    def wait_until_writable(self) -> bool:
        """Sit out what is left of the wait for a PC. False if there is one."""
        while not self.is_settled():
            time.sleep(_POLL_MS / 1000)
            self.watch_usb(_POLL_MS)
        return self._alone_ms >= _USB_GRACE_MS and not supervisor.runtime.usb_connected
