"""The real app on a virtual device, driven by steps. Shared by the tests and the tools."""

import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from busdisplay import BusDisplay

from klondike.app import App
from klondike.player import dealing
from klondike.player.session import Session
from klondike.scenes import Scene
from klondike.scenes.menu import Menu
from klondike.start.guard import Guard
from klondike.start.resume import Resumed
from klondike.store.journal import IMAGE_SIZE
from klondike.view.furniture import make_screen
from klondike.view.screen import Screen
from klondike_pc import script
from klondike_pc.opening import choose_game
from klondike_pc.panel import Panel
from klondike_pc.virtual import VirtualHandheld

# A power-on imports modules, so threads must take turns at it.
POWER_ON = threading.RLock()


@contextmanager
def without_screen() -> Iterator[None]:
    """For long runs that do not look: in here the view does all but paint, the slow part."""
    with mock.patch.object(BusDisplay, "refresh", lambda _: True):
        yield


def saved_session(flash: bytes) -> Session:
    """What a power-on would resume from flash that starts with the nvm."""
    with POWER_ON:
        return Resumed(VirtualHandheld((160, 128), bytearray(flash[:IMAGE_SIZE]))).session


class Player:
    """One power-on. `settings` maps names of klondike/data/settings.txt to their values."""

    def __init__(
        self,
        device: VirtualHandheld,
        deal: int | None = None,
        draw: int | None = None,
        settings: dict[str, int] | None = None,
        game: str | None = None,
        language: str | None = None,
    ) -> None:
        chosen = (settings or {}) | ({"draw": draw} if draw else {})
        self.device = device
        self.guard = Guard(device, choose_game(device.panel.size, game, deal, chosen, language))
        self.performer = script.Performer(device, self.guard)

    @property
    def app(self) -> App:
        """The app, which must not have crashed."""
        assert self.guard.app, "the game crashed"
        return self.guard.app

    @property
    def session(self) -> Session:
        """The app's session."""
        return self.app.session

    @property
    def scene(self) -> Any:
        """The scene that is running."""
        return self.app.stage.scene

    @property
    def screen(self) -> Screen:
        """What draws."""
        return self.app.stage.screen

    @property
    def where(self) -> str:
        """The name of the menu's page, or else of the scene."""
        scene = self.scene
        return scene.page.name if isinstance(scene, Menu) else type(scene).__name__.lower()

    @property
    def notice(self) -> str:
        """The one on the screen."""
        return self.screen.bars.notice

    def press(self, steps: str) -> "Player":
        """Perform steps written as for `klondike play --keys`."""
        for step in script.parse(steps):
            self.performer.perform(step)
        return self

    def choose(self, *keys: str) -> "Player":
        """Walk to each row of klondike/data/menus.txt in turn, press A, and let the coach end."""
        for key in keys:
            rows = [row[2] for row in self.scene.page.rows]
            assert key in rows, f"{self.where} has {rows}"
            while rows[self.scene.row] != key:
                self.press("down")
            self.press("a").wait_for_coach()
        return self

    def wait_for_coach(self) -> "Player":
        """Let it think to its end."""
        while self.where == "coach" and not isinstance(self.scene, Menu):
            self.guard.step()
        return self

    def redeal(self, deal: int, game: str = "") -> None:
        """Put a deal on the table without the trip through the menus."""
        stage = self.app.stage
        stage.scene = Scene(stage)  # a table would hand its cursor to the new game
        dealing.leave(self.session)
        dealing.start(self.session, deal, game or self.session.game.position.NAME, deal)
        self.app.follow(("table",))

    def nvm(self) -> bytes:
        """What a power cut now would leave."""
        assert self.device.nvm is not None
        return bytes(self.device.nvm[:])


class Recorder(Player):
    """Keeps in `steps` all that is pressed, to press again on firmware."""

    def __init__(self, device: VirtualHandheld) -> None:
        super().__init__(device)
        self.steps: list[str] = []

    def press(self, steps: str) -> "Recorder":
        """And note them."""
        self.steps += steps.split()
        super().press(steps)
        return self


def fresh_drawing(player: Player) -> bytearray:
    """What a screen that has shown nothing before makes of a scene that waits for a press."""
    panel, old = Panel(player.device.panel.size), player.screen
    stage, scene = copy.copy(player.app.stage), copy.copy(player.scene)
    scene.stage, scene.screen = stage, make_screen(panel.display, player.session)
    stage.scene, stage.screen = scene, scene.screen
    with without_screen():
        if old.piles:  # power-on lays no table under a menu
            scene.screen.show_table()
        scene.screen.bars.battery = old.bars.battery
        scene.screen.bars.say(old.bars.notice)
        _draw_anew(scene)
    scene.screen.refresh()
    return panel.pixels


def _draw_anew(scene: Any) -> None:
    match type(scene).__name__:
        case "Table":
            scene.cursor = copy.copy(scene.cursor)
            scene.show_marks()
        case "Menu":
            scene.write(scene.page.name)
            scene._show()
        case "Review":
            scene._show()
        case "Show":
            scene._go_on(0)
        case "Redo":
            scene.screen.bars.prompt("", scene.session.words("notices")["redoing"])
            scene.screen.bars.show_help("none", "none")
        case "Talon":
            scene.__init__(scene.stage)
        case "Games" | "Journey" | "Number":
            cell, number = scene.cell, getattr(scene, "number", None)
            scene.__init__(scene.stage)
            scene.cell = cell
            if number:
                scene._write(number)
            scene.draw()
        case name:
            raise ValueError(f"{name} does not wait for a press")
