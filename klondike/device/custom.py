"""Lays the settings over a board's profile. It touches no hardware, so a PC can check them too."""

from __future__ import annotations

from klondike.device import panels
from klondike.device.boards import PICOS, PROFILES, WAVESHARE, find_board
from klondike.device.settings_file import full_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.device.settings_file import Mistakes

DIRECTIONS = ("up", "down", "left", "right")
BUTTONS = DIRECTIONS + ("a", "b", "start", "select")
STICK_PINS = ("stick_x", "stick_y")
SCREEN_PINS = ("sck", "mosi", "dc", "cs", "reset", "backlight")
PINS = SCREEN_PINS + BUTTONS + ("piezo", "battery") + STICK_PINS
ANALOG_PINS = ("battery",) + STICK_PINS
OPTIONAL_PINS = ("cs", "reset", "backlight", "up", "down", "start", "select", "piezo") + ANALOG_PINS
PANEL_KEYS = (
    "panel", "size", "x_offset", "y_offset", "rotation", "invert", "colour_order", "spi_mhz",
)  # fmt: skip
KEYS = PINS + PANEL_KEYS + ("board", "battery_divider", "battery_drop", "stick_flip")

_NEEDED = ""  # a pin that only a setting can name; None is a part that is not fitted
_BARE_BOARD = {"buttons": (_NEEDED,) * 8, "piezo": None, "battery": (None, 2)}
_BARE_SCREEN = {"sck": _NEEDED, "mosi": _NEEDED, "dc": _NEEDED, "cs": _NEEDED}
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def customise(board_id: str, values: dict[str, str], mistakes: Mistakes, has_screen: bool) -> dict:
    """The profile to run with; after a mistake, the best guess at one for showing it.

    `has_screen` says whether the firmware brings a display of its own.
    """
    profile = _base(board_id, values, mistakes, has_screen)
    pins = pins_of(profile)
    chosen: dict = {}
    has_stick = any(key in pins and not _is_none(values.get(key, "none")) for key in STICK_PINS)
    if has_stick:
        pins.update(dict.fromkeys(DIRECTIONS))  # which frees their pins, unless they are set too
    for key in sorted(values):
        try:
            if key not in KEYS:
                raise ValueError("There is no such setting. See settings.example.toml.")
            if (key in PINS and key not in pins) or (key in PANEL_KEYS and "sck" not in pins):
                raise ValueError("That is built into this board. Remove the line.")
            if key in PINS:
                pins[key] = None  # rather no pin than the default one, if this is wrong
                pins[key] = _pin_name(values[key], key in OPTIONAL_PINS + DIRECTIONS * has_stick)
            elif key != "board":
                chosen[key] = _value(key, values[key])
        except ValueError as error:
            mistakes.append((full_key(key), str(error)))
    for key in PINS:
        if any(told == full_key(key) for told, _ in mistakes):
            continue
        if pins.get(key) == _NEEDED:
            mistakes.append((full_key(key), "It must be set: this board has no profile."))
        elif has_stick and key in STICK_PINS and not pins[key]:
            mistakes.append((full_key(key), "It must be set: a stick has two pins."))
    if has_stick or "stick" in profile:
        profile["stick_flip"] = chosen.get("stick_flip", "")

    divider = chosen.get("battery_divider", profile["battery"][1] * 1000) / 1000
    profile["battery"] = (None, divider)
    if "battery_drop" in chosen:
        profile["drop"] = chosen["battery_drop"] / 1000
    set_pins(profile, pins)
    if "sck" in profile:
        panels.set_up(profile, chosen, mistakes)
    return profile


def pins_of(profile: dict) -> dict[str, str | None]:
    """The name of each pin that a setting can change on this board, by that setting's key."""
    pins = {key: profile[key] for key in SCREEN_PINS + ("piezo",) if key in profile}
    if "buttons" in profile:
        pins.update(zip(BUTTONS, profile["buttons"]))
        pins.update(zip(STICK_PINS, profile.get("stick", (None, None))))
    pins["battery"] = profile["battery"][0]
    return pins


def set_pins(profile: dict, pins: dict[str, str | None]) -> None:
    """The reverse of `pins_of`."""
    profile.update({key: pins[key] for key in SCREEN_PINS + ("piezo",) if key in pins})
    if "buttons" in profile:
        profile["buttons"] = tuple(pins[key] for key in BUTTONS)
        if pins["stick_x"] or "stick" in profile:
            profile["stick"] = tuple(pins[key] for key in STICK_PINS)
    profile["battery"] = (pins["battery"], profile["battery"][1])


def _base(board_id: str, values: dict[str, str], mistakes: Mistakes, has_screen: bool) -> dict:
    asked = values.get("board")
    named = find_board(asked) if asked else board_id
    own = PROFILES.get(board_id)
    if own and "speaker" in own and "buttons" in own and _describes_all(values, board_id, named):
        own = None
    if not named:
        advice = f'"{asked}" is no board that the game knows, such as {WAVESHARE}.'
        mistakes.append(("KLONDIKE_BOARD", advice))
    elif named != board_id and ("sck" not in PROFILES[named] or own and "sck" not in own):
        mistakes.append(("KLONDIKE_BOARD", f"This board is a {board_id}. Remove the line."))
    elif own or named != board_id:
        return dict(PROFILES[named])
    else:
        profile: dict = dict(_BARE_BOARD)
        if "sck" in values or not has_screen:
            profile.update(_BARE_SCREEN, reset=None, backlight=None, spi_hertz=24_000_000)
        return profile
    if own and "sck" not in own:
        return dict(own)
    # Nothing is known of the wiring now, so no pin may be driven.
    profile = dict.fromkeys(SCREEN_PINS)
    profile.update(_BARE_BOARD, buttons=(None,) * 8)
    return profile


def _describes_all(values: dict[str, str], board_id: str, named: str | None) -> bool:
    """Whether the settings were written for this board as for one that has no profile."""
    if named != board_id:
        return named in PICOS
    return all(key in values for key in BUTTONS) and ("sck" in values or "piezo" in values)


def _is_none(text: str) -> bool:
    return text.lower() in ("none", "no", "off", "false", "nc", "-1")


def _pin_name(text: str, optional: bool) -> str | None:
    name = text.upper().replace(" ", "")
    if _is_none(text):
        if optional:
            return None
        raise ValueError("The game cannot do without this pin.")
    if name.isdigit():  # it could be the chip's number or the header's
        raise ValueError(f'Give the name of the pin, such as "GP{name}" or "D{name}".')
    return name.replace("BOARD.", "").replace("MICROCONTROLLER.PIN.", "") or name


def _value(key: str, text: str) -> object:
    word = text.lower().replace(" ", "")
    if key == "panel":
        return _choice(text, _panel_family(word), sorted(panels.PANELS))
    if key == "size":
        sizes = [f"{width}x{height}" for width, height in panels.SIZES]
        return panels.SIZES[sizes.index(_choice(text, _landscape(word), sizes))]
    if key == "rotation":
        return int(_choice(text, word, ["0", "90", "180", "270"]))
    if key == "colour_order":
        return _choice(text, word.upper(), ["RGB", "BGR"])
    if key == "stick_flip":
        return _choice(text, word, ["x", "y", "xy", "none"])
    if key == "invert":
        if word not in _YES + _NO:
            raise ValueError(f'"{text}" is not true or false.')
        return word in _YES
    if key == "spi_mhz":
        return _thousandths(text, word.replace("mhz", ""), 1, 80)
    if key == "battery_divider":
        return _thousandths(text, word, 1, 20)
    if key == "battery_drop":
        return _thousandths(text, word.rstrip("v"), 0, 1)
    if not (text.isdigit() and len(text) <= 3):
        raise ValueError(f'"{text}" is not a whole number of pixels, from 0 up.')
    return int(text)


def _panel_family(word: str) -> str:
    """The letters after a controller's number, as in ST7789VW, change nothing that we send."""
    name = word.upper().replace("-", "").replace("_", "").replace("ILI9340", "ILI9341")
    for known in panels.PANELS:
        family = known.rstrip("R")
        if name.startswith(family) and not name[len(family) :][:1].isdigit():
            return known
    return name


def _landscape(word: str) -> str:
    """Makers give a size upright, and put all sorts between its numbers."""
    numbers = "".join(letter if letter.isdigit() else " " for letter in word).split()
    return "x".join(sorted(numbers, reverse=True))


def _choice(text: str, word: str, choices: list[str]) -> str:
    if word not in choices:
        most = ", ".join(choices[:-1])
        raise ValueError(f'"{text}" is not {most} or {choices[-1]}.')
    return word


def _thousandths(text: str, word: str, least: int, most: int) -> int:
    """In integers: a board's floats would make 31.25 MHz a little less, and so a slower clock."""
    whole, _, fraction = word.partition(".")
    if (whole + fraction).isdigit():
        number = int("0" + whole + (fraction + "000")[:3], 10)
        if least * 1000 <= number <= most * 1000:
            return number
    raise ValueError(f'"{text}" is not a number from {least} to {most}.')
