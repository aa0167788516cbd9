"""The picture, from the back forwards: felt, cards, bars, a menu, the cursor, sky, notices."""

from __future__ import annotations

import displayio

from klondike.view import OFF_SCREEN, empty

TYPE_CHECKING = False
if TYPE_CHECKING:
    import vectorio
    from busdisplay import BusDisplay

    from klondike.engine.table import Table
    from klondike.player.session import Session
    from klondike.view import Layout
    from klondike.view.bars import Bars
    from klondike.view.deck import Deck
    from klondike.view.menu_grid import MenuGrid
    from klondike.view.panel import Panel
    from klondike.view.piles import Piles
    from klondike.view.text import Font


class Frame:
    """The cursor: four thin bars round a rectangle, so that moving it redraws only the bars.

    They move once for a picture. A shape that moves twice redraws all between its places.
    """

    bars: list[vectorio.Rectangle]
    _wanted: tuple[int, ...] = ()
    _shown: tuple[int, ...] = ()

    def show(self, x: int, y: int, width: int, height: int, thickness: int) -> None:
        """Surround a rectangle in the next picture, leaving out the four corner pixels."""
        self._wanted = x, y, width, height, thickness

    def hide(self) -> None:
        """Leave the frame out of the next picture."""
        self._wanted = ()

    def move(self) -> None:
        """To where it is wanted; or off the screen, since a hidden shape would redraw its place."""
        if self._shown == self._wanted:
            return
        self._shown = self._wanted
        if not self._shown:
            for bar in self.bars:
                bar.location = (0, OFF_SCREEN)
            return
        x, y, width, height, thickness = self._shown
        over = thickness - 1
        top, bottom, left, right = self.bars
        wide, high = width + 2 * over, height + 2 * over
        for bar, at_x, at_y, across, down in (
            (top, x - over, y - thickness, wide, thickness),
            (bottom, x - over, y + height, wide, thickness),
            (left, x - thickness, y - over, thickness, high),
            (right, x + width, y - over, thickness, high),
        ):
            if bar.width != across:
                bar.width = across
            if bar.height != down:
                bar.height = down
            if bar.x != at_x or bar.y != at_y:
                bar.location = at_x, at_y


class Screen:
    """A scene calls `show_table` or `open_panel`, marks what it likes, and calls `refresh`.

    `sky` is for what lies above the cards, and is emptied at each change of scene.
    """

    # furniture.py makes these.
    layout: Layout
    courts: bool
    font: Font
    digits: displayio.Bitmap
    flat: displayio.Palette
    inks: list[displayio.Palette]
    bars: Bars
    cursor: Frame

    def __init__(self, display: BusDisplay, session: Session) -> None:
        self._display, self._session = display, session
        self.root, self.cards, self.menu, self.sky, self.spent = [
            displayio.Group() for _ in range(5)
        ]
        self.deck: Deck | None = None
        self.piles: Piles | None = None
        self.panel: Panel | None = None
        self.grid: MenuGrid | None = None
        self.has_tray = False  # in the sky

    def show_table(self, position: Table | None = None, frozen: int = -1) -> Piles:
        """Bring the cards up to date, but for a `frozen` pile; by default, with the game's."""
        position = position or self._session.game.position
        if self.panel:
            self._close_panel()
        piles = self.piles
        if not piles or piles.name != position.NAME:
            piles = None  # or the old ones would take up room beside the new
            piles = self.lay_table(position)
        self.bars.recycles = position.recycles
        self.bars.give_way(piles.show(position, frozen))
        return piles

    def lay_table(self, position: Table) -> Piles:
        """Make the piles anew, and the deck too if it is not the one for this game."""
        self.clear_table()
        deck = self.deck_for(position.ACROSS)
        # One by one: CircuitPython 9 has too little stack for three imports within each other.
        from klondike.view.piles import Piles  # noqa: F401
        from klondike.view.places import lay_table

        self.piles = lay_table(self, deck, position, self._session.settings)
        return self.piles

    def deck_for(self, across: int) -> Deck:
        """The cards for so many places across. Make them only while there are no piles."""
        if self.deck and self.layout.across == across:
            return self.deck
        from klondike.view import layouts, sheets

        self.layout = layouts.read_layout((self.layout.width, self.layout.height), across)
        if self.deck:  # only now, so that nothing else takes the place of its sheets
            self.deck.heads.clear()  # an old pointer on the stack can keep the deck itself
            self.deck.bodies.clear()
        self.deck = None
        self.deck = sheets.compose_deck(self.layout, self.courts)
        from klondike.view.themes import paint

        paint(self, self._session.settings)
        return self.deck

    def lay_out_menus(self) -> MenuGrid:
        """Their cells, which are worked out once."""
        if not self.grid:
            from klondike.view.menu_grid import lay_out

            self.grid = lay_out(self.layout)
        return self.grid

    def open_panel(self) -> Panel:
        """The menus' panel, over the table."""
        if not self.panel:
            from klondike.view.panel import Panel

            self.panel = Panel(self)
            self.bars.give_way(False)
        return self.panel

    def refresh(self) -> None:
        """Return when the screen shows all this. After `strike`, it keeps its last picture."""
        if self.piles or self.panel:
            self.bars.show_status()
            self.cursor.move()
            if self._display.root_group is not self.root:
                self._display.root_group = self.root
            self._display.refresh()
        empty(self.spent)

    def clear_sky(self) -> None:
        """Park its layers until the next picture: removing them would redraw one big box."""
        if self.has_tray or len(self.spent):  # a tray is such a box; others have never been shown
            self.has_tray = False
            empty(self.sky)
        elif len(self.sky):
            for layer in self.sky:
                layer.y = OFF_SCREEN
            self.sky, self.spent = self.spent, self.sky

    def repaint(self) -> None:
        """Draw the next picture whole: faster than many overlapping changes."""
        self._display.root_group = None

    def clear_table(self) -> None:
        """Let go of the piles."""
        self.repaint()
        if self.piles:
            self.piles.layers.clear()  # an old pointer on the stack can keep the rest
        self.piles = None
        empty(self.cards)

    def strike(self) -> None:
        """Let go of the piles and the menu. They are made again when they are next shown."""
        self.clear_table()
        for group in (self.sky, self.spent):
            empty(group)
        self._close_panel()

    def _close_panel(self) -> None:
        if self.panel:
            empty(self.panel.pictures)  # displayio does not look for shapes in a removed group
        self.panel = None
        empty(self.menu)
