"""The page of pictures that chooses a game."""

from __future__ import annotations

from klondike.games import NAMES
from klondike.scenes.picker import Picker
from klondike.view.panel import ROWS
from klondike.view.thumbnails import show_games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes import Cue
    from klondike.stage import Stage


class Games(Picker):
    """`names` are those of the games that fit this screen, and are on the drive."""

    parent = ("menu", "main", (), "games")
    again, across = ("games",), 4

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._title = self.session.word("rows", "games")
        self._words = self.session.words("games")
        self.show_words(self._title, [])
        self.names, self._pictures = show_games(self.screen, NAMES, self.across)
        own = self.session.game.position.NAME
        self.cells, self.cell = len(self.names), self.names.index(own) if own in self.names else 0
        self.draw()

    def pick(self) -> Cue:
        """The game that is on the table just goes on."""
        name = self.names[self.cell]
        is_under_way = name == self.session.game.position.NAME and not self.session.is_won()
        return self.home() if is_under_way else self.deal(name)

    def draw(self) -> None:
        """Name the game under the cursor."""
        self.show_cell("play")  # at once: words take a while
        name = self._words[self.names[self.cell]]
        self.show_words(self._title, [""] * (ROWS - 1) + ["^" + name])
        self.show()

    def box(self, cell: int) -> tuple[int, int, int, int]:
        """Of a picture."""
        picture = self._pictures[cell]
        return picture.x, picture.y, picture.tile_width, picture.height


SCENE = Games
