"""Cards that are being dragged. The game is not touched until they are dropped."""

from typing import TYPE_CHECKING

import displayio
import pygame

from klondike.app import App
from klondike.engine.cards import BACK
from klondike.engine.table import COLUMN
from klondike.scenes import MOVING
from klondike.scenes.table import Table
from klondike_pc.window import geometry
from klondike_pc.window.moves import judge

if TYPE_CHECKING:
    from klondike.scenes import Cue

_RETURN_MS = 140
_A_WHOLE_GLIDE_MS = 1000


def can_lift(table: Table, pile: int) -> bool:
    """Whether a pile's cards may be dragged."""
    position = table.position
    return pile in position.SOURCES and position.sizes[pile] > 0 and position.is_free(pile)


class Hand:
    """The window draws `picture` itself: displayio is too slow to follow a pointer."""

    def __init__(self, table: Table, pile: int, count: int, grip: geometry.Point) -> None:
        self.table, self._pile, self._count = table, pile, count
        position, screen, size = table.position, table.screen, table.position.sizes[pile]
        assert screen.piles
        tops = screen.piles.tops[pile][-count:]
        self._home = pygame.Vector2(screen.piles.x_of(position, pile, size - 1), tops[0])
        self._corner, self._grip = self._home, grip - self._home
        self._dropped_ms: int | None = None
        self.picture = _draw_cards(table, position.piles[pile][size - count : size])
        table.cursor.moves = []
        table.cursor.go(pile)
        self._show_gap()

    @property
    def is_held(self) -> bool:
        """False on the way back."""
        return self._dropped_ms is None

    def move(self, pointer: geometry.Point) -> None:
        """Follow the pointer."""
        self._corner = pointer - self._grip

    def corner(self, now_ms: int) -> pygame.Vector2:
        """Where to draw the cards."""
        if self._dropped_ms is None:
            return self._corner
        return self._corner.smoothstep(self._home, min(1, (now_ms - self._dropped_ms) / _RETURN_MS))

    def is_over(self, app: App | None, now_ms: int) -> bool:
        """Whether the cards have flown back, or the table has gone from under them."""
        if not app or app.stage.scene is not self.table:
            return True
        flight_ms = _RETURN_MS * app.session.settings["animation"]
        return self._dropped_ms is not None and now_ms - self._dropped_ms >= flight_ms

    def drop(self, now_ms: int) -> "Cue":
        """Play the cards to a pile that they touch and fit, or else send them back."""
        table, layout = self.table, self.table.screen.layout
        card = pygame.Rect(self._corner, (layout.card_width, layout.card_height))
        table.screen.show_table()
        piles = geometry.landings(table, card)
        # Cards that still lie mostly on their own pile were not meant to go.
        piles = [] if self._pile in piles[:1] else [pile for pile in piles if pile != self._pile]
        verdicts = [judge(table.position, self._pile, pile, self._count) for pile in piles]
        for move, fault in verdicts:
            if not fault:
                return self._play(move)
        self._dropped_ms = now_ms
        self._show_gap()
        if verdicts:
            table.refuse(verdicts[0][1], "refusals")
        return None

    def put_back(self) -> None:
        """Show the table as it is."""
        self.table.screen.show_table()
        self.table.show_marks()

    def _play(self, move: int) -> "Cue":
        """The cards are there already, so a card's glide is skipped."""
        table = self.table
        cue = table.play(move)
        for elapsed in (0, _A_WHOLE_GLIDE_MS)[: 1 + (self._count == 1)]:
            if table.pace == MOVING:
                cue = table.tick(elapsed)
        table.show()
        return cue

    def _show_gap(self) -> None:
        """The table without these cards. What lay face down under them stays so."""
        screen, staged, pile = self.table.screen, self.table.position.copy(), self._pile
        staged.sizes[pile] -= self._count
        left = staged.sizes[pile]
        is_buried = staged.kinds[pile] == COLUMN and staged.hidden[pile] == left
        if left and (is_buried or pile == staged.stock):
            staged.piles[pile][left - 1] = BACK
            staged.hidden[pile] -= is_buried
        screen.show_table(staged)
        screen.cursor.hide()
        screen.clear_sky()


def _draw_cards(table: Table, cards: bytearray) -> pygame.Surface:
    layout, deck = table.screen.layout, table.screen.deck
    assert deck
    size = layout.card_width, layout.card_height + layout.step * (len(cards) - 1)
    picture = pygame.Surface(size, pygame.SRCALPHA)
    for place, card in enumerate(cards):
        head, body = deck.new_head(), deck.new_body() if place == len(cards) - 1 else None
        deck.draw(head, body, card, 0, place * layout.step)
        for grid in (head,) if body is None else (head, body):
            _paint(picture, grid)
    return picture


def _paint(picture: pygame.Surface, grid: displayio.TileGrid) -> None:
    """A grid of one row, whose sheet has one row."""
    palette, sheet, width = grid.pixel_shader, grid.bitmap, grid.tile_width
    assert isinstance(palette, displayio.Palette) and isinstance(sheet, displayio.Bitmap)
    for x in range(grid.width * width):
        left = grid[x // width] * width + x % width
        for y in range(grid.tile_height):
            ink = sheet[left, y]
            if not palette.is_transparent(ink):
                picture.set_at((grid.x + x, grid.y + y), f"#{palette[ink]:06x}")
