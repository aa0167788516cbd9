"""The cards of the stock and the waste that have been seen, in the order of the next pass."""

from __future__ import annotations

from micropython import const

from klondike.engine.cards import BACK
from klondike.engine.moves import DRAW, RECYCLE
from klondike.engine.table import PLACE
from klondike.scenes import Scene
from klondike.view.tray import show_tray

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.table import Table
    from klondike.scenes import Cue
    from klondike.stage import Stage

_DEEP = const(3)
_ACROSS = const(4)


class Talon(Scene):
    """`codes` are the cards. `marked` come to the top in the next pass, or the rest of the last."""

    clock_runs = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.again = ("talon",)
        table, words = self.session.game.position.copy(), self.session.words("talon")
        stock, waste = table.stock, table.waste
        seen = table.sizes[waste] + (table.sizes[stock] if table.recycles else table.OPEN_STOCK)
        self.marked = _turn_over(table)
        cards = table.piles[waste][: table.sizes[waste]]
        self.codes = [card if place < seen else BACK for place, card in enumerate(cards)]
        is_last = table.fault(RECYCLE)
        if not is_last:
            table.apply(RECYCLE)
            self.marked = _turn_over(table)
        dim = [place for place in range(min(seen, len(cards))) if place not in self.marked]
        self.screen.cursor.hide()
        self.screen.show_table()
        self.screen.repaint()
        # A column's end may be worth seeing below the tray, but not scraps of a last row.
        show_tray(self.screen, self.codes, _DEEP, _ACROSS, 1, dim, PLACE in table.kinds)
        self.screen.bars.prompt(words["title"], words["last" if is_last else "marked"])
        self.show()

    def press(self, button: int, repeats: int) -> Cue:
        """Any button goes back to play."""
        if self.is_mere_hold(repeats):
            return None
        self.bare_table()
        return self.home()


def _turn_over(table: Table) -> list[int]:
    """Draw to the end of the stock. Returns each place of the waste that was its top."""
    tops = []
    while table.sizes[table.stock]:
        table.apply(DRAW)
        tops.append(table.sizes[table.waste] - 1)
    return tops


SCENE = Talon
