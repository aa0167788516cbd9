"""The way into the app for the mouse, the keys and the gamepad: the way that a press takes."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from klondike.app import App
from klondike.device import LEFT, RIGHT, START, B
from klondike.player.session import REDO, UNDO
from klondike.scenes import Scene
from klondike.scenes.coach import Coach
from klondike.scenes.menu import Menu
from klondike.scenes.redo import Redo
from klondike.scenes.review import Review
from klondike.scenes.show import Show
from klondike.scenes.table import Table
from klondike.scenes.talon import Talon
from klondike.start.guard import Guard
from klondike_pc.virtual import BUTTONS, VirtualHandheld
from klondike_pc.window.moves import Mover
from klondike_pc.window.view import View

if TYPE_CHECKING:
    from klondike.scenes import Cue

_ON_THE_TABLE: "dict[str, Callable[[Table], Cue]]" = {
    "undo": lambda table: table.travel(UNDO),
    "redo": lambda table: table.travel(REDO),
    "hint": lambda table: table.ask("hint"),
    "send_up": lambda table: table.send_home(),
}
_STEPS = {"undo": LEFT, "redo": RIGHT}


class Controls:
    """A command is one of the handheld's BUTTONS, undo, redo, hint, send_up or full_screen."""

    def __init__(self, device: VirtualHandheld, guard: Guard, view: View) -> None:
        self.device, self._guard, self.view = device, guard, view
        self.mover = Mover()

    @property
    def scene(self) -> Scene | None:
        """None on the crash screen."""
        return self._guard.app.stage.scene if self._guard.app else None

    def hold(self, command: str, is_down: bool) -> None:
        """A key or a pad's button has gone down or come up. Only the handheld's buttons repeat."""
        if is_down:
            self.put_back()
        if command == "start" and START in self.device.stand_ins:
            if is_down:  # not as a button, or a menu would take it for the hold that stands in
                self.act(lambda scene: scene.press(START, 0))
        elif command in BUTTONS:
            self.device.set_button(command, is_down)
        elif is_down and command == "full_screen":
            self.view.toggle_full_screen()
        elif is_down:
            self.act(lambda scene: self._obey(scene, command))

    def tap(self, command: str) -> None:
        """Down and up."""
        self.hold(command, True)
        self.hold(command, False)

    def act(self, deed: "Callable[[Any], Cue]") -> None:
        """Give the scene to `deed` in place of a press: wake first, and then follow and save."""

        def press(app: App) -> None:
            app.stage.buttons.forget_hold()
            app.stage.buttons.repeats = 0
            app.follow(deed(app.stage.scene) if app.wake() else None)

        if self._guard.app:
            self.guarded(press)
        else:
            self.tap("a")  # any button leaves the crash screen

    def guarded(self, deed: Callable[[App], object]) -> None:
        """Run `deed` as the app's step, so that an error in it is reported like any other."""
        guard, app = self._guard, self._guard.app
        if not app:
            return

        def step() -> None:
            guard.app = app
            deed(app)

        guard.app = cast(App, SimpleNamespace(step=step))
        guard.step()

    def put_back(self) -> None:
        """If cards are being dragged, show them in their pile again."""
        hand, self.view.hand = self.view.hand, None
        if hand and hand.table is self.scene:
            self.guarded(lambda _: hand.put_back())

    def reach_table(self, scene: Scene) -> Table | None:
        """The table, after closing what only comments on it. None under any other scene."""
        is_remark = isinstance(scene, Menu) and (
            scene.page.is_strip or scene.page.name == "welcome"
        )
        if is_remark or isinstance(scene, Talon | Redo):
            scene.stage.enter(scene.home())
        return scene.stage.scene if isinstance(scene.stage.scene, Table) else None

    def _obey(self, scene: Scene, command: str) -> "Cue":
        if isinstance(scene, Redo | Review) and command in _STEPS:
            return scene.press(_STEPS[command], 0)
        if isinstance(scene, Show) or (isinstance(scene, Coach) and command != "hint"):
            return scene.press(B, 0)  # as any button stops them
        table = self.reach_table(scene)
        return _ON_THE_TABLE[command](table) if table else None
