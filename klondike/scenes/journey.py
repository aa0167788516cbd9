"""The map of a game's levels, with their medals."""

from __future__ import annotations

from micropython import const

from klondike.player.session import LEVELS
from klondike.scenes.picker import Picker
from klondike.view.level_map import LevelMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes import Cue
    from klondike.stage import Stage

_A_PAGE = const(50)


class Journey(Picker):
    """A level is open once all before it are won. The cursor starts on the next."""

    parent = ("menu", "main", (), "journey")
    again = ("journey",)
    expects = Picker.expects + ("klondike.coach.catalogue",)
    cells, across = LEVELS, 10

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._name, self._medals = self.session.game.position.NAME, self._read_medals()
        self._pars = self._read_pars()
        self._next = (self._medals + b"\0").find(b"\0")
        self.cell = min(self._next, LEVELS - 1)
        self._words = words = self.session.words("journey")
        self._title = words["title"].format(self.session.word("games", self._name))
        self.show_words(self._title, [])
        self._map = LevelMap(self.screen, self.across, _A_PAGE // self.across)
        self._show_medals()
        self.draw()

    def pick(self) -> Cue:
        """Play the level."""
        if self.cell > self._next:
            self.refuse("locked", "journey")
        elif not self._pars:
            self.refuse("no_journey")
        else:
            return self.deal(self._name, 0, (), self.cell + 1)
        return None

    def draw(self) -> None:
        """Say what the level under the cursor asks."""
        words, is_open = self._words, self.cell <= self._next
        self.show_cell("play" if is_open else "none")  # at once: words take a while
        aim = words["aims"].split("|")[self._medals[self.cell]] if is_open else words["locked"]
        heading = words["level"].format(self.cell + 1, self._pars[self.cell] if self._pars else "-")
        self.show_words(self._title, [""] * 6 + [heading, "^" + aim])
        self._show_medals()
        self.show()

    def box(self, cell: int) -> tuple[int, int, int, int]:
        """Of a level on the page that shows."""
        return self._map.box(cell % _A_PAGE)

    def _show_medals(self) -> None:
        first = self.cell - self.cell % _A_PAGE
        self._map.show(self._medals[first : first + _A_PAGE], self._next - first)

    def _read_medals(self) -> bytes:
        from klondike.player.records import medals

        return bytes(medals(self.session))

    def _read_pars(self) -> list[int]:
        from klondike.coach.catalogue import pars

        try:
            return pars(self._name, LEVELS)
        except (OSError, ValueError):
            return []


SCENE = Journey
