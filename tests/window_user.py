"""Someone at the real window: all that they do goes through SDL's queue of events."""

import pygame
from helpers import cells_drawn

from klondike.engine.moves import DRAW, RECYCLE
from klondike.scenes import MOVING
from klondike.start.guard import Guard
from klondike_pc.opening import choose_game
from klondike_pc.window import Window
from tools.handheld import Player


class Clock:
    """In place of the `time` module, so that waiting takes none."""

    def __init__(self):
        self.ns = 0

    def monotonic_ns(self):
        return self.ns

    def sleep(self, seconds):
        self.ns += round(seconds * 1e9)


class User(Player):
    """Points are in the handheld's pixels."""

    windows = []  # to be closed after each test

    def __init__(self, game=None, deal=1, size=(160, 128), language=None, nvm=None, **settings):
        self.device = Window(size, nvm)
        chosen = {"animation": 0, "sound": 0} | settings
        self.guard = Guard(self.device, choose_game(size, game, deal, chosen, language))
        self.view = self.device.view
        self.windows.append(self.device)
        self.view.window.minimum_size = (1, 1)
        self.view.window.size = (size[0] * 2 + 40, size[1] * 2 + 56)
        self.device.attach(self.guard)
        self.device.step()

    @property
    def position(self):
        return self.session.game.position

    @property
    def made(self):
        return self.session.game.made - self.session.game.first

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))
        return self

    def settle(self):
        self.device.step()
        while self.device.waiting or self.device.keys or self.is_busy():
            self.device.step()
        return self

    def is_busy(self):
        return self.guard.app and (
            self.scene.pace == MOVING or type(self.scene).__name__ == "Coach"
        )

    def wait(self, milliseconds):
        end = self.device.now_ms + milliseconds
        while self.device.now_ms < end:
            self.device.step()
        return self

    def press(self, steps):
        """Keys by their names, such as "3 5 ctrl+z return"."""
        for step in steps.split():
            *held, name = step.split("+")
            mod = sum(getattr(pygame, "KMOD_L" + each.upper()) for each in held)
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self.post(kind, key=pygame.key.key_code(name), mod=mod, scancode=0)
        return self.settle()

    def move_to(self, point):
        return self.post(pygame.MOUSEMOTION, pos=self.view.to_window(point)).settle()

    def down(self, point, button=1):
        return self.post(pygame.MOUSEBUTTONDOWN, pos=self.view.to_window(point), button=button)

    def up(self, point, button=1):
        return self.post(pygame.MOUSEBUTTONUP, pos=self.view.to_window(point), button=button)

    def click(self, point, button=1):
        self.last_click = point
        return self.down(point, button).up(point, button).settle()

    def click_pile(self, pile, count=1):
        """Not so soon after the last as to make a double click."""
        self.device.sleep(0.4)
        return self.click(self.card(pile, count))

    def click_legend(self, command):
        place = self.view.legend.boxes[command].center
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=place, button=1)
        return self.settle()

    def click_text(self, wanted, along=0.5):
        """Where the panel has drawn some words; and not so soon as to make a double click."""
        self.device.sleep(0.4)
        grids = [grid for text, grid in cells_drawn(self.screen.panel) if text == wanted]
        grid = max(grids, key=lambda grid: grid.y)  # a row, rather than a title that is the same
        return self.click((grid.x + along * grid.tile_width, grid.y + grid.tile_height / 2))

    def scroll(self, notches):
        return self.post(pygame.MOUSEWHEEL, y=notches).settle()

    def card(self, pile, count=1):
        """A point on the strip of a card that always shows."""
        x, y, width, _ = self.screen.piles.box(self.position, pile, count)
        return x + width / 2, y + 2

    def lift(self, source, target, count=1):
        return self.down(self.card(source, count)).move_to(self.card(target))

    def drag(self, source, target, count=1):
        end = self.card(target)
        return self.lift(source, target, count).up(end).settle()

    def ends_of(self, move):
        """The source of a move, the pile to aim it at, and its count."""
        position = self.position
        aim = position.destination(move)
        is_pair = position.NAME == "pyramid"
        return (
            position.source(move),
            aim if is_pair else position.target(move),
            position.count(move),
        )

    def make(self, move, drags):
        if DRAW <= move <= RECYCLE:
            return self.click_pile(self.position.stock)
        source, aim, count = self.ends_of(move)
        if drags or source == self.position.stock:
            return self.drag(source, aim, count)
        self.click_pile(source, count)
        return self.click_pile(aim) if self.where == "table" and self.scene.cursor.moves else self

    def picture(self):
        return bytes(self.device.panel.pixels)
