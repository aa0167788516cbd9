"""Finds the profile of any board but a Pico without settings, which launch.py knows itself."""

from __future__ import annotations

import os

import board

from klondike.device.boards import PROFILES


def detect(settings: dict[str, bytes]) -> dict | None:
    """The profile; or None, after printing what to do. A mistake in the settings never returns."""
    profile = PROFILES.get(board.board_id)
    if settings:
        profile = _customised(settings) or profile
    if not profile:
        print(f"Klondike does not know the board {board.board_id}.")
        print("It runs on: " + ", ".join(sorted(PROFILES)))
        print("Give your wiring in settings.toml: see klondike/settings.example.toml.")
    elif "sck" not in profile and not _has_screen():
        print("Another program released the screen. Reset the board.")
        return None
    return profile


def _has_screen() -> bool:
    # A released display is still there, with no attributes.
    return hasattr(getattr(board, "DISPLAY", None), "width")


def _customised(settings: dict[str, bytes]) -> dict | None:
    from klondike.device.settings_file import parse_files

    mistakes: list[tuple[str, str]] = []
    values = parse_files(settings, mistakes)
    if not (values or mistakes):
        return None  # only comments
    import displayio

    from klondike.device.chip import Chip
    from klondike.device.custom import customise
    from klondike.device.panels import SIZES
    from klondike.device.pin_check import check_pins

    profile = customise(board.board_id, values, mistakes, _has_screen())
    if "sck" in profile:
        displayio.release_displays()  # the last run's still holds its pins
    check_pins(profile, values, mistakes, Chip())
    profile["nvm_appends"] = os.uname().sysname.startswith("rp2")  # the chip's, not the wiring's
    if "sck" in profile:
        can_show = profile["sck"] and profile["mosi"] and profile["dc"]
    else:
        can_show = _has_screen() and (board.DISPLAY.width, board.DISPLAY.height) in SIZES
        if _has_screen() and not can_show:
            mistakes.append(("KLONDIKE_SCK", "Wire a screen: the board's own has another size."))
    if mistakes:
        from klondike.start.mistakes import report_for_ever

        report_for_ever(mistakes, profile if can_show else None)
    return profile
