"""The cards of the stock and the waste that have been seen, in the order of the next pass."""

from __future__ import annotations

from micropython import const

from klondike.engine.cards import BACK
from klondike.engine.moves import DRAW, RECYCLE
from klondike.scenes import Scene
from klondike.view.tray import show_tray

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes import Cue
    from klondike.stage import Stage

_DEEP = const(3)
_ACROSS = const(4)


class Talon(Scene):
    """`codes` are the cards, and `marked` those that the next pass brings to the waste's top."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.again = ("talon",)
        table, words = self.session.game.position.copy(), self.session.words("talon")
        stock, waste = table.stock, table.waste
        seen = table.sizes[waste] + (table.sizes[stock] if table.recycles else table.OPEN_STOCK)
        while table.sizes[stock]:
            table.apply(DRAW)
        cards = table.piles[waste][: table.sizes[waste]]
        self.codes = [card if place < seen else BACK for place, card in enumerate(cards)]
        self.marked = []
        if not table.fault(RECYCLE):
            table.apply(RECYCLE)
            while table.sizes[stock]:
                table.apply(DRAW)
                self.marked.append(table.sizes[waste] - 1)
        dim = [place for place in range(min(seen, len(cards))) if place not in self.marked]
        self.screen.cursor.hide()
        self.screen.show_table()
        self.screen.repaint()
        show_tray(self.screen, self.codes, _DEEP, _ACROSS, 1, dim if self.marked else ())
        self.screen.bars.prompt(words["title"], words["marked" if self.marked else "last"])
        self.show()

    def press(self, button: int, repeats: int) -> Cue:
        """Any button goes back to play."""
        self.bare_table()
        return self.home()


SCENE = Talon
