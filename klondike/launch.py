"""Starts the game on a real board, or says plainly why it cannot."""

from __future__ import annotations

import os
import sys

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.guard import Guard

_OLDEST = (9, 2)


def launch() -> Guard | None:
    """The game, ready to be stepped; or None, after printing what to do."""
    from klondike.device.boards import PROFILES

    if sys.implementation.version[:2] < _OLDEST:
        print("Klondike needs CircuitPython 9.2 or later.\nGet it from circuitpython.org.")
        return None
    if board.board_id not in PROFILES:
        print(f"Klondike does not know the board {board.board_id}.")
        print("It runs on: " + ", ".join(PROFILES))
        print("Add a profile to klondike/device/boards.py.")
        return None
    from klondike.device.wiring import Wiring

    wiring = Wiring(PROFILES[board.board_id])
    try:
        _require("adafruit_display_text")
        _require("adafruit_displayio_layout")
        from klondike.device.handheld import Handheld
        from klondike.guard import Guard
        from klondike.memory import release
    except ImportError as error:
        display = wiring.wake_display()
        display.auto_refresh, display.brightness = True, 1  # it shows the console
        print(f"Klondike is not complete: {error}.")
        print("On a PC, run: klondike install")
        print("or copy the klondike folder again and run:")
        print("circup install -r lib/requirements.txt")
        return None
    release("klondike.device.wiring klondike.device.boards klondike.launch")
    return Guard(Handheld(wiring))


def _require(library: str) -> None:
    """Miss a library now, without loading it before it is needed."""
    for folder in ("/lib/", "/"):
        try:
            os.stat(folder + library)
            return
        except OSError:
            pass
    raise ImportError(f"lib/{library} is missing")
