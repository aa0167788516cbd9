"""Runs the app, and turns an unexpected error into a screen, a report and a way back."""

from __future__ import annotations

from klondike.app import App
from klondike.stage import forget_calls, keep_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.interfaces import Device
    from klondike.player.session import Session
    from klondike.start.resume import Resumed


class Guard:
    """Call `step` for ever. `prepare` may adjust the session once, before it is first shown."""

    def __init__(self, device: Device, prepare: Callable[[Resumed], None] | None = None) -> None:
        self._device, self._prepare = device, prepare
        self.app: App | None = None
        self.session: Session | None = None
        self.crashes = self._failed_loads = 0
        self._retried: tuple[int, int] | None = None  # deal and move resumed after a crash
        self._halted = False
        self._languages: list[str] = []  # of each crash there

    def step(self) -> None:
        """One pass of the app, or of waiting on the crash screen."""
        try:
            if self.app:
                self.app.step()
            elif not self._halted:
                self._start()
                forget_calls()
            elif self._device.keys.get_into(self._device.key_event):
                self._halted = not self._device.key_event.pressed
            else:
                self._device.sleep(0.02)
        except Exception as error:
            if (self.app or self.crashes) and isinstance(error, MemoryError):
                self._device.restart()  # the stage has tried all else
            if self.app:
                self.app.stage.close()
            elif isinstance(error, MemoryError):
                keep_only([self, self.session])
            self.crashes += 1
            self.app, self._halted = None, True
            self._device.display.root_group = None
            from klondike.start.crash import report

            report(self._device, error, self.session)
            self._languages.append(self.session.language if self.session else "en")
            self.session = None

    def _start(self) -> None:
        self._device.display.root_group = None
        from klondike.start.resume import Resumed

        self._failed_loads += 1  # until it has worked
        resumed = Resumed(self._device, self._failed_loads - 1)
        self._failed_loads = 0
        self.session = session = resumed.session
        resumed.fit_screen()
        if self.crashes:
            self._retried = resumed.after_crash(self._retried, self._languages)
        elif self._prepare:
            self._prepare(resumed)
        journal, opening = resumed.journal, resumed.opening()
        del Resumed, resumed  # so that the stage can let go of their code
        app = App(self._device, session, journal)
        app.begin(*opening)
        self.app = app
