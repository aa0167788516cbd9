"""Starts the game on a real board, or says plainly why it cannot."""

from __future__ import annotations

import gc
import os
import sys
import time
import traceback

import board
import displayio
import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from klondike.device.handheld import Handheld

_OLDEST = (9, 2)
_SOUND = (9, 2, 1)  # 9.2.0 misses held keys, and can crash an RP2350 as it saves
_HEAP_WORDS = 33_000
_ANCHOR_BYTES = 8_000  # too many for the heap that the firmware starts with
_ROOMY_BYTES = 90_000
_SECOND_NAME_STEP_BYTES = 7_750
_MOST_NAMES = 800
_NAMES_AT_ONCE = 100
_FLASH_CACHE_BYTES = 4_500  # 16 pages and their table, as the firmware allocates them
_MOST_BYTES = 16_384  # as in device/settings_file.py, which is not loaded without need
_FILE_SIZE = 6  # in the result of os.stat


def launch(game: str) -> Handheld | None:
    """The board, ready to play on; or None, after printing what to do.

    The module that `game` names is imported while the panel recovers from its reset.
    """
    _reserve_flash_cache()
    anchor = _grow_heap()
    version = sys.implementation.version[:3]
    if version < _SOUND:
        print("Klondike needs CircuitPython 9.2.1 or later, from circuitpython.org.")
        if version < _OLDEST or _is_chip("rp235"):
            _stay()
    settings = _read_settings()
    profile: dict | None
    if settings or not board.board_id.startswith("raspberry_pi_pico"):
        from klondike.start.detect import detect

        profile = detect(settings)
    else:
        from klondike.device.pico import PICO

        profile = PICO
    if not profile:
        return None
    from klondike.device.wiring import Wiring

    wiring = Wiring(profile)
    try:
        _require("adafruit_display_text", "label")
        _require("adafruit_displayio_layout/layouts", "grid_layout")
        from klondike.device.handheld import Handheld

        device = None
        if _was_woken() or supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD:
            wiring.keys.clear()  # the button that did it may still be down
        elif wiring.keys.events:
            from klondike.start.selftest import run

            device = wiring.fit(Handheld())
            if run(device):
                supervisor.reload()  # so that nothing of the test is left in the game's way
                _stay()
        __import__(game)
    except Exception as error:
        give_up(wiring.wake_display(), error)
    del anchor
    if __file__.endswith(".py"):
        if _is_chip("samd51"):  # its source has short names; any other is past that step already
            _grow_names()
    elif settings and _free() >= _ROOMY_BYTES:  # a small heap cannot afford it
        _grow_names()
    device = device or wiring.fit(Handheld())
    if device.stand_ins:  # only now: the self-test is of the real buttons
        from klondike.device.stand_ins import StandIns

        device.keys = StandIns(device)
    return device


def give_up(display: BusDisplay, error: Exception) -> None:
    """Say why on the firmware's console, which needs none of the game's files. Never returns."""
    display.root_group = displayio.CIRCUITPYTHON_TERMINAL
    display.auto_refresh, display.brightness = True, 1
    if not isinstance(error, ImportError):
        traceback.print_exception(error)  # it may be a lack of memory, or an edit
    print(f"Klondike is not complete: {error}. Install it again.")
    _stay()


def _stay() -> None:
    """Never return: the firmware's words at the end would push ours off a small screen."""
    while True:
        time.sleep(1)


def _is_chip(family: str) -> bool:
    return os.uname().sysname.startswith(family)


def _was_woken() -> bool:
    try:
        import alarm
    except ImportError:
        return False
    return alarm.wake_alarm is not None


def _reserve_flash_cache() -> None:
    """Keep the heap from taking the memory that a SAMD51 writes its drive through.

    Without it, every write also erases one fixed sector. The name of the next program is the one
    thing that can be put outside the heap, and an empty one means nothing. device/drive.py hands
    the memory over at its first write.
    """
    if _is_chip("samd51"):
        supervisor.set_next_code_file("\0" * _FLASH_CACHE_BYTES)


def _grow_heap() -> bytearray | None:
    """Claim most of the memory now, or the heap stays so full that presses wait for the collector.

    An empty stretch of heap is given back, so the result must be held until the game is in it.
    """
    try:
        ([None] * _HEAP_WORDS).clear()
        return bytearray(_ANCHOR_BYTES)
    except MemoryError:
        return None


def _grow_names() -> None:
    """Have the firmware's table of names take its next step, while the heap has room in one piece.

    With settings, or from source, it has too few left for all the games.
    """
    for first in range(0, _MOST_NAMES, _NAMES_AT_ONCE):
        before = _free()
        for number in range(first, first + _NAMES_AT_ONCE):
            hasattr(gc, str(number))
        if before - _free() > _SECOND_NAME_STEP_BYTES // 2:
            return


def _free() -> int:
    gc.collect()
    return gc.mem_free() if hasattr(gc, "mem_free") else 0


def _read_settings() -> dict[str, bytes]:
    """settings.toml and its misnamed likes, by name, if they can concern the game."""
    files = {}
    for name in os.listdir("/"):
        if name.lower().startswith("settings."):
            path = "/" + name
            try:
                with open(path, "rb") as file:
                    data = file.read(min(int(os.stat(path)[_FILE_SIZE]), _MOST_BYTES + 1))
            except OSError:
                continue
            if len(data) > _MOST_BYTES or b"klondike" in data.replace(b"\0", b"").lower():
                files[name] = data
    return files


def _require(package: str, module: str) -> None:
    """Miss a library now. Load it too if it is source, whose long docstrings need a whole heap."""
    for folder in ("/lib/", "/"):
        try:
            files = os.listdir(folder + package)
        except OSError:
            continue
        if module + ".py" in files:
            __import__(package.replace("/", ".") + "." + module)
        return
    raise ImportError(f"lib/{package} is missing")
