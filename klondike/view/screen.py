"""The whole picture: felt, table, bars, menu, marks and flying cards, from the back forwards."""

from __future__ import annotations

import displayio
import vectorio
from micropython import const

from klondike.engine.moves import COLUMNS, PILES
from klondike.memory import release
from klondike.play.settings import BRIGHTNESS, LEFT_HANDED, THEME, TOP_CARD_ONLY
from klondike.view import set_hidden
from klondike.view.bars import Bars
from klondike.view.colours import FELT, SHELF, Colours
from klondike.view.marks import Marks
from klondike.view.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from klondike.engine.position import Position
    from klondike.play.controls import Controls
    from klondike.play.menu import Menu
    from klondike.play.session import Session
    from klondike.view.panel import Panel

_NO_PILE = const(-1)
_FLYERS = const(2)


class Screen:
    """An animation may set `frozen` (a pile left as it is) or `staged` (a table to show)."""

    def __init__(self, display: BusDisplay) -> None:
        from klondike.view import sheets
        from klondike.view.layouts import LAYOUTS

        self._display = display
        self.layout = layout = LAYOUTS[display.width, display.height]
        self.deck = sheets.compose_deck(layout)
        self._font = sheets.load_font(layout)
        digits = sheets.compose_digits(self._font)
        del sheets
        release("view.sheets", "view.layouts")

        self._colours = Colours()
        self.table = Table(layout, self.deck, digits, self._colours.count)
        self._bars = Bars(layout, self._font, digits, self._colours)
        self._marks = Marks(layout, self.table, self._font, self._colours)
        self._menus = displayio.Group()
        self._panel: Panel | None = None
        self.flyers = [(self.deck.new_head(), self.deck.new_body()) for _ in range(_FLYERS)]
        self._look = bytearray(BRIGHTNESS - THEME)
        self._painted = self._repaint = False
        self.end_animation()

        self._root = displayio.Group()
        shelf_end = layout.columns_y - layout.frame
        self._add_felt(0, shelf_end, SHELF)
        self._add_felt(shelf_end, layout.height - shelf_end, FELT)
        bars = self._bars
        for layer in (self.table.group, bars.status, self._menus, bars.help, bars.notices):
            self._root.append(layer)
        self._root.append(self._marks.group)
        for head, body in self.flyers:
            self._root.append(head)
            self._root.append(body)

    def draw(self, session: Session, controls: Controls, menu: Menu | None, battery: int) -> None:
        """Make the screen show all this, and return when it does."""
        if menu or not self._painted:  # only a menu changes the look
            self._follow_look(session.settings)
        position = self.staged or session.game.position
        top_row = self._show_menu(menu) or position
        self.table.show(position, 0, COLUMNS, self.frozen)
        self.table.show(top_row, COLUMNS, PILES, self.frozen)
        if self.staged:
            self._marks.hide_choices()
            self._marks.cursor.hide()
        elif not menu:
            self._marks.show(position, controls)
        bars, acting = self._bars, menu or controls
        give_way = self.table.tall_columns != 0 and not menu
        set_hidden(bars.status, give_way)
        set_hidden(bars.help, give_way)
        bars.show_status(session, battery)
        offer = session.finish_offered and not menu and not controls.choices
        bars.show_help(acting.a_does(), acting.b_does(), offer)
        bars.show_notice(session.notice)
        self._refresh()
        if self._panel:
            self._panel.tidy()
        self.table.reclaim()

    def repaint(self) -> None:
        """Draw the next picture whole: faster than many overlapping changes."""
        self._repaint = True

    def end_animation(self) -> None:
        """Show the game as it is again."""
        self.frozen = _NO_PILE
        self.staged: Position | None = None
        for head, body in self.flyers:
            self.deck.draw(head, body, 0, 0, 0)

    def _refresh(self) -> None:
        if self._repaint:
            self._repaint = False
            self._display.root_group = None
            self._display.root_group = self._root
        self._display.refresh()

    def _follow_look(self, settings: bytearray) -> None:
        look = settings[THEME:BRIGHTNESS]
        if self._painted and look == self._look:
            return
        from klondike.view import themes

        themes.paint(settings, self._colours, self.deck.palettes)
        release("view.themes")
        self.table.arrange(settings[LEFT_HANDED], settings[TOP_CARD_ONLY])
        self._look = look
        self._painted = self._repaint = True

    def _show_menu(self, menu: Menu | None) -> Position | None:
        """Open, update or close the panel. Returns the top row to preview, if any."""
        if not menu:
            if self._panel:
                self._menus.pop()
                self._panel = None
            return None
        if not self._panel:
            from klondike.view.panel import Panel

            self._panel = Panel(self.layout, self._font, self._colours)
            self._menus.append(self._panel.group)
        self._marks.hide_choices()
        self._panel.show(menu, self._marks.cursor)
        return self._panel.preview() if menu.page == "look" else None

    def _add_felt(self, y: int, height: int, colour: int) -> None:
        flat, width = self._colours.flat, self.layout.width
        self._root.append(
            vectorio.Rectangle(pixel_shader=flat, y=y, width=width, height=height, color_index=colour)
        )
