"""Deal by number: a keypad, and what the catalogue knows of the number so far."""

from __future__ import annotations

from micropython import const

from klondike.device import B
from klondike.engine.deal import LAST_DEAL
from klondike.scenes.pages import next_table
from klondike.scenes.picker import Picker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes import Cue
    from klondike.stage import Stage

_FIRST_ROW = const(3)
_FIVE = const(4)  # the middle key
_ERASE = const(9)
_ZERO = const(10)
_PLAY = const(11)


class Number(Picker):
    """B erases a digit, while there is one."""

    parent = ("menu", "deals", (), "number")
    again = ("number",)
    cells, across = 12, 3

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._table = next_table(self.session)
        self.cell = _FIVE
        self._write(0)

    def press(self, button: int, repeats: int) -> Cue:
        """As any picker's."""
        if button == B and self.number:
            self._write(self.number // 10)
            return None
        return super().press(button, repeats)

    def pick(self) -> Cue:
        """Press the key."""
        key, number = self.cell, self.number
        if key == _PLAY and number:
            return self.deal(self._table.NAME, number)
        if key == _ERASE:
            self._write(number // 10)
        elif key == _PLAY or number > LAST_DEAL // 10:
            self.refuse("limits", "number")
        else:
            self._write(number * 10 + (0 if key == _ZERO else key + 1))
            self.chime("pick")
        return None

    def draw(self) -> None:
        """Only the cursor has moved."""
        self.show_cell(
            "play" if self.cell == _PLAY else "select", "erase" if self.number else "back"
        )

    def box(self, cell: int) -> tuple[int, int, int, int]:
        """Of a key."""
        return self.screen.open_panel().box(_FIRST_ROW + cell // self.across, cell % self.across)

    def _write(self, number: int) -> None:
        self.acknowledge()
        self.number: int = number
        words = self.session.words("number")
        grade = self._grade(words["grades"].split("|")) if number else ""
        keys = ["^1|2|3", "^4|5|6", "^7|8|9", "^◀|0|" + words["play"]]
        self.show_words(words["title"], [f"^# {number or ''}_", "^" + grade, ""] + keys)
        self.draw()

    def _grade(self, names: list[str]) -> str:
        from klondike.coach.catalogue import grade_of

        try:
            return names[grade_of(self._table, self.number)]
        except (OSError, ValueError):
            return ""  # the deal can be played without its catalogue


SCENE = Number
