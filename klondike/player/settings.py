"""The settings that data/settings.txt declares.

A session's `chosen` has the place of each one's value, and its `settings` the values by name.
"""

from __future__ import annotations

import os

from klondike.data import FOLDER, Section
from klondike.player.session import SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.player.session import Session

ANY_DEAL = 4  # of "deals"


def declared() -> Section:
    """For `values_of`."""
    return Section("settings.txt", "settings")


def values_of(declaration: str) -> list[int]:
    """A setting's values, in order."""
    return [int(value, 0) for value in declaration.encode().replace(b"*", b"").split()]


def languages() -> list[str]:
    """The codes of the files in data/words, in order."""
    files = [name.rpartition(".") for name in os.listdir(FOLDER + "words")]
    return sorted(
        [code for code, _, kind in files if code.replace("-", "").isalpha() and kind == "txt"]
    )


def resolve(session: Session) -> None:
    """Look up what is chosen. What is missing or out of range gets its default."""
    chosen = session.chosen
    for index, (name, declaration) in enumerate(declared().items()):
        values = declaration.encode().split()  # far quicker as bytes
        if index == len(chosen):
            chosen.append(len(values))
        if chosen[index] >= len(values):
            chosen[index] = len(declaration[: declaration.find("*")].split())
        session.settings[_as_name(name)] = int(values[chosen[index]].lstrip(b"*"), 0)


def choose(session: Session, name: str, value: int) -> None:
    """Give a setting one of its values."""
    for index, (key, declaration) in enumerate(declared().items()):
        if key == name:
            session.chosen[index] = values_of(declaration).index(value)
            break
    session.settings[name] = value
    session.unsaved |= SETTINGS
    session.plan = b""  # it was made for the settings as they were


def _as_name(text: str) -> str:
    """The firmware's own copy. Lasting strings among this litter would cut its memory up."""
    hasattr(Section, text)  # which makes it a name
    return text.encode().decode()
