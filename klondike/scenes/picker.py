"""What the pages have in common on which the cursor moves about a grid."""

from __future__ import annotations

from klondike.device import DOWN, LEFT, RIGHT, START, UP, A
from klondike.scenes import MENUS, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.scenes import Cue


class Picker(Scene):
    """`cell` is the cursor's, of `cells` that lie `across` to a row. The grid wraps both ways."""

    covers_table = True
    expects: tuple[str, ...] = MENUS + ("deal",)
    parent: tuple[object, ...]  # where B leads
    cell: int
    cells: int
    across: int
    draw: Callable[..., None]
    pick: Callable[..., Cue]
    box: Callable[..., tuple[int, int, int, int]]  # (cell): its x, y, width and height

    def press(self, button: int, repeats: int) -> Cue:
        """Move, or pick with A."""
        row, column = self.cell // self.across, self.cell % self.across
        if button in (LEFT, RIGHT):
            length = min(self.across, self.cells - row * self.across)
            column = (column + (1 if button == RIGHT else -1)) % length
        elif button in (UP, DOWN):
            row = (row + (1 if button == DOWN else -1)) % -(-self.cells // self.across)
        elif self.is_mere_hold(repeats):
            return None
        elif button == A:
            cue = self.pick()
            if cue:
                self.acknowledge()
            return cue
        else:
            self.acknowledge()
            if button == START:
                return self.home()
            self.screen.open_panel().clear()
            return self.parent
        self.cell = min(row * self.across + column, self.cells - 1)
        self.draw()
        return None

    def deal(self, *wanted: object) -> Cue:
        """Another game, as deal.py takes it; but first a question, if this one is in progress."""
        return ("menu", "leave", wanted) if self.session.in_progress() else ("deal", wanted)

    def show_words(self, title: str, lines: list[str]) -> None:
        """Set the panel's words, for the next picture."""
        self.stage.move_on()
        self.screen.open_panel().show(title, lines)

    def show_cell(self, a_does: str, b_does: str = "back") -> None:
        """Send the picture, with the cursor on its cell."""
        x, y, width, height = self.box(self.cell)
        self.screen.cursor.show(x, y, width, height, self.screen.layout.row_frame)
        self.screen.bars.show_help(a_does, b_does)
        self.show()
