"""What the mouse does: clicks and drags on the table here, and all other scenes in pages.py."""

import math
from typing import TYPE_CHECKING, NamedTuple

import pygame

from klondike.app import App
from klondike.device import LEFT, RIGHT, START, B
from klondike.scenes import MOVING, Scene
from klondike.scenes.ceremony import Ceremony
from klondike.scenes.menu import Menu
from klondike.scenes.table import Table
from klondike_pc.window import geometry, pages
from klondike_pc.window.controls import Controls
from klondike_pc.window.geometry import Point
from klondike_pc.window.hand import Hand, can_lift
from klondike_pc.window.view import View

if TYPE_CHECKING:
    from klondike.scenes import Cue

EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION, pygame.MOUSEWHEEL)

_WOBBLE = 0.2  # of a card's width: a pointer that moves less is still clicking
_DOUBLE_CLICK_MS = 300


class _Click(NamedTuple):
    on: object  # a pile, a page's name, the kind of a scene that has no pages, or None
    point: Point
    at_ms: int

    def is_doubled_by(self, other: "_Click", scene: Scene) -> bool:
        is_soon = other.at_ms - self.at_ms < _DOUBLE_CLICK_MS
        return is_soon and (other.on == self.on or _is_near(scene, self.point, other.point))


class Mouse:
    """A page answers as the button goes down. The table waits to see if it is a drag."""

    def __init__(self, controls: Controls, view: View) -> None:
        self._controls, self._view, self._mover = controls, view, controls.mover
        self._grip: tuple[Table, int, Point] | None = None  # and the moves made by then
        self._played: _Click | None = None  # the last that played a pile
        self._answered: _Click | None = None  # and the last on a page
        self._arrow: tuple[int, int] | None = None  # its row and button, if it was on one

    def answer(self, event: pygame.Event) -> None:
        """One of EVENTS."""
        controls, view = self._controls, self._view
        if event.type == pygame.MOUSEWHEEL:
            if event.y and not view.hand:
                controls.act(lambda scene: pages.scroll(scene, event.y))
            return
        point = view.to_screen(event.pos)
        if event.type == pygame.MOUSEMOTION:
            view.pointer = event.pos
            controls.guarded(lambda app: self._move(app, point))
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button == pygame.BUTTON_LEFT:
                self._release(point)
        elif event.button == pygame.BUTTON_LEFT:
            view.shows_keys = False
            controls.put_back()
            if command := view.legend.command_at(event.pos):
                controls.tap(command)
            else:
                self._go_down(point)
        elif event.button == pygame.BUTTON_RIGHT:
            had_cards = view.hand
            self.let_go()
            if not had_cards:
                controls.act(_go_back)

    def let_go(self) -> None:
        """End a drag, or a press that might have become one."""
        self._grip = None
        self._controls.put_back()

    def _go_down(self, point: Point) -> None:
        controls, shown = self._controls, self._controls.scene
        click = _Click(None, point, controls.device.now_ms)
        played = self._played
        if shown and shown.pace == MOVING and played and played.is_doubled_by(click, shown):
            return  # or it would hurry past a win's ceremony
        if shown and pages.is_on_notice(shown, point):
            named = pages.notice_button(shown, point)  # now: `act` takes it away
            if named is None:
                self._answered = click
            controls.act(lambda scene: None if named is None else scene.press(named, 0))
            return
        if isinstance(shown, Ceremony):  # this click only hurries it
            self._answered = click
        controls.act(lambda scene: self._press(scene, point))

    def _press(self, scene: Scene, point: Point) -> "Cue":
        # The second half of a double click must not answer a page that has not been seen.
        page = scene.page.name if isinstance(scene, Menu) else type(scene)
        last, click = self._answered, _Click(page, point, self._controls.device.now_ms)
        if last and last.on != page and last.is_doubled_by(click, scene):
            return None
        if not isinstance(scene, Table):
            self._answered = click
            stays = last is not None and last.on == page and _is_near(scene, last.point, point)
            return pages.click(scene, self._meaning(scene, point, stays))
        assert scene.screen.piles
        if geometry.tray(scene).collidepoint(point):
            scene.screen.clear_sky()
        elif point[1] < scene.screen.piles.floor:
            self._grip = scene, scene.session.game.made, point
        elif (button := pages.help_button(scene, point)) is not None:
            finishes = button == B and scene.finish_offered and not scene.cursor.moves
            self._played = click if finishes else None
            return scene.send_home() if finishes else scene.press(button, 0)
        return None

    def _meaning(self, scene: Scene, point: Point, stays: bool) -> int | None:
        """Arrows move as the words between them change, but a pointer that stays means the same."""
        button = pages.button_at(scene, point)
        row = scene.row if isinstance(scene, Menu) and not scene.page.is_strip else 0
        if stays and self._arrow and self._arrow[0] == row:
            return self._arrow[1]
        self._arrow = (row, button) if button in (LEFT, RIGHT) else None
        return button

    def _gripped(self) -> tuple[Table, Point] | None:
        """Where the button went down, unless the table has changed since."""
        if not self._grip:
            return None
        table, made, point = self._grip
        is_same = table is self._controls.scene and table.session.game.made == made
        return (table, point) if is_same and table.pace != MOVING else None

    def _move(self, app: App, point: Point) -> None:
        app.stage.power.wake()
        if self._answered and not _is_near(app.stage.scene, self._answered.point, point):
            self._arrow = None
        view, gripped = self._view, self._gripped()
        if gripped:
            table, start = gripped
            cards = geometry.cards_at(table, start)
            if not _is_near(table, start, point) and cards and can_lift(table, cards[0]):
                self._grip, view.hand = None, Hand(table, *cards, start)
                table.show("pick")
        scene = app.stage.scene
        if view.hand:
            if view.hand.is_held:
                view.hand.move(point)
        elif isinstance(scene, Table):
            _look_into(scene, point)
        else:
            pages.hover(scene, point)

    def _release(self, point: Point) -> None:
        controls, view = self._controls, self._view
        gripped, hand, self._grip = self._gripped(), view.hand, None
        if hand and hand.is_held and hand.table is controls.scene:
            hand.move(point)
            controls.act(lambda _: hand.drop(controls.device.now_ms))
            if hand.is_held:  # so it was played, or the press only woke the screen
                view.hand = None
                controls.guarded(_redraw)
        elif gripped:
            controls.act(lambda _: self._click(*gripped))

    def _click(self, table: Table, point: Point) -> "Cue":
        cards, now = geometry.cards_at(table, point), self._controls.device.now_ms
        if not cards and table.cursor.moves:
            below = geometry.landings(table, pygame.Rect(point, (1, 1)))
            cards = (below[0], 1) if below and self._mover.has_picked(table) else None
        if not cards:
            return self._mover.let_go(table)
        pile, count = cards
        click = _Click(pile, point, now)
        if self._played and self._played.is_doubled_by(click, table):
            return None  # a double click plays one card, not also the card beneath
        cue = self._mover.point(table, pile, count)
        may_repeat = table.cursor.moves or pile == table.position.stock
        self._played = None if may_repeat else click
        return cue


def _is_near(scene: Scene, one: Point, other: Point) -> bool:
    return math.dist(one, other) <= _WOBBLE * scene.screen.layout.card_width


def _look_into(table: Table, point: Point) -> None:
    """A folded column is laid out for as long as the pointer is on it."""
    screen = table.screen
    if table.pace == MOVING or table.cursor.moves or not screen.piles:
        return
    cards = geometry.cards_at(table, point)
    if cards and screen.piles.is_folded(cards[0]):
        if not (screen.has_tray and table.cursor.pile == cards[0]):
            table.cursor.go(cards[0])
            table.show_marks()
    elif screen.has_tray:
        screen.clear_sky()
        table.show()


def _redraw(app: App) -> None:
    scene = app.stage.scene
    if isinstance(scene, Table) and scene.pace != MOVING:
        scene.screen.show_table()
        scene.show()


def _go_back(scene: Scene) -> "Cue":
    """As B, but on the table with nothing to cancel it opens the menu."""
    if pages.is_welcome(scene):
        return scene.home()
    return scene.press(START if isinstance(scene, Table) and not scene.cursor.moves else B, 0)
