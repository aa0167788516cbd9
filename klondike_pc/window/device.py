"""The window as a device: real time, and a loop that takes events in turn with the app's steps."""

import os
import time
from collections import deque

import pygame
from pygame._sdl2 import controller

from klondike.interfaces import Nvm
from klondike.start.guard import Guard
from klondike_pc import UserError
from klondike_pc.virtual import VirtualHandheld
from klondike_pc.window import gamepad, keyboard, mouse
from klondike_pc.window.controls import Controls
from klondike_pc.window.speaker import Speaker
from klondike_pc.window.view import View

_NO_SCREEN = 'no screen to open a window on. To play without one: klondike play --keys "right a b"'


class Window(VirtualHandheld):
    """Events that come while the app sleeps wait in `waiting`, and cut the sleep short."""

    def __init__(self, size: tuple[int, int], nvm: Nvm | None) -> None:
        # Or Windows would stretch the window, and blur it.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        try:
            pygame.display.init()
        except pygame.error:
            raise UserError(_NO_SCREEN) from None
        unseen = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
        if unseen and "SDL_VIDEODRIVER" not in os.environ:
            raise UserError(_NO_SCREEN)
        super().__init__(size, nvm)
        self.view, self._speaker = View(self), Speaker()
        self.waiting: deque[pygame.Event] = deque()
        self.is_open = True

    def attach(self, guard: Guard) -> None:
        """Join the window to the game that `step` will play."""
        self._guard, self._controls = guard, Controls(self, guard, self.view)
        self._mouse = mouse.Mouse(self._controls, self.view)
        self._gamepads = gamepad.Gamepads(self._controls)

    def run(self, guard: Guard) -> None:
        """Play until the window is closed."""
        self.attach(guard)
        try:
            while self.is_open:
                self.step()
        except KeyboardInterrupt:
            pass
        self._controls.put_back()
        self.close()
        pygame.quit()

    def close(self) -> None:
        """Let go of what `pygame.quit` would leave behind."""
        self.view.window.destroy()
        controller.quit()

    def step(self) -> None:
        """One pass of the app, and the events up to the next that it must answer itself."""
        self._guard.step()
        self._collect()
        while self.waiting and not self.keys:
            self._answer(self.waiting.popleft())
        if self.view.hand and self.view.hand.is_over(self._guard.app, self.now_ms):
            self._controls.put_back()
        self.view.present(self._guard.app)

    def ticks_ms(self) -> int:
        """Real time."""
        self.now_ms = time.monotonic_ns() // 1_000_000
        return super().ticks_ms()

    def sleep(self, seconds: float) -> None:
        """Show the picture and really sleep, unless there is something to answer."""
        self._collect()
        if not self.waiting:
            self.view.present(self._guard.app)
            time.sleep(seconds)

    def tone(self, hertz: int) -> None:
        """Sound a note, or with 0 be silent."""
        self._speaker.tone(hertz)

    def _collect(self) -> None:
        self.ticks_ms()  # brings `now_ms` up to date
        for event in pygame.event.get():
            if self.waiting and event.type == self.waiting[-1].type == pygame.MOUSEMOTION:
                self.waiting.pop()  # only where the pointer ends up matters
            self.waiting.append(event)

    def _answer(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif event.type == pygame.WINDOWEXPOSED:
            self.view.forget()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._mouse.let_go()
        elif event.type in mouse.EVENTS:
            self._mouse.answer(event)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            keyboard.answer(event, self._controls)
        elif event.type in gamepad.EVENTS:
            self._gamepads.answer(event)
