"""The menus: one engine for every page of data/menus.txt, which pages.py writes."""

from __future__ import annotations

from klondike.device import DOWN, LEFT, RIGHT, START, UP, A
from klondike.engine.moves import NO_MOVE
from klondike.player.session import SHOWN
from klondike.scenes import MENUS, Scene
from klondike.view.panel import ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from klondike.scenes import Cue
    from klondike.stage import Stage

    Row = tuple[str, str, Any, str]  # its text, action and key; and a note for the help line

_SIDEWAYS = ("change", "new", "turn", "language")  # the actions that Left and Right step
_AFTER_A_WIN = ("result", "shown")  # the pages that have no table to go back to


class Page:
    """A section of data/menus.txt in the player's words. A row without an action is only read."""

    def __init__(self, name: str) -> None:
        self.name, self.title, self.parent, self.is_strip = name, "", "", False
        self.rows: list[Row] = []
        self.expects, self.prepares = Menu.expects, ""


class Menu(Scene):
    """`row` is the cursor's, or on a page without one the first that shows.

    `wanted` is the game that a question is about.
    """

    covers_table = True
    expects: tuple[str, ...] = ("table",) + MENUS

    def __init__(self, stage: Stage, page: str = "main", wanted: tuple = (), at: str = "") -> None:
        super().__init__(stage)
        self.wanted, self.direction = wanted, 1
        self.turned = 0  # how far the page has been turned from the game's own records
        self.session.pause()
        self._read(page, at)
        if self.page.is_strip or page == "result":
            stage.device.keys.clear()  # a press from before it showed is no answer

    def press(self, button: int, repeats: int) -> Cue:
        """A chooses, Left and Right change a value, B goes back, and Start closes."""
        page = self.page
        _, action, key, _ = page.rows[self.row]
        self.direction = -1 if button in (UP, LEFT) else 1
        if page.name == "welcome" and button not in (LEFT, RIGHT):
            self.acknowledge()
            return "table", NO_MOVE, button  # the page only teaches; the press still counts
        if button in (UP, DOWN) or (page.is_strip and button in (LEFT, RIGHT)):
            self._step()
        elif self.is_mere_hold(repeats):
            pass
        elif button in (LEFT, RIGHT):
            if action in _SIDEWAYS:
                return self._act("change", "deals") if action == "new" else self._act(action, key)
        elif button == A and action:
            self.chime("pick")
            return self._act(action, key)
        elif button == A and self.row + ROWS < len(page.rows):
            self._step()
        elif button == START:
            return self._act("open" if page.name in _AFTER_A_WIN else "close", "main")
        else:
            return self._act("back", key)
        return None

    def acknowledge(self) -> None:
        """A strip or a page of text has no cursor to put away, so some of its words go."""
        if self.page.is_strip:
            self.screen.bars.prompt()
        elif not self.page.rows[self.row][1]:
            self.screen.bars.show_help("none", "none")
        super().acknowledge()

    def turn_to(self, name: str, at: str = "") -> None:
        """Show another page. Wiping the last answers the press at once."""
        self.screen.bars.prompt()
        if self.screen.panel:
            self.screen.panel.clear()
        else:
            self.show()
        self.turned = 0
        self._read(name, at)

    def write(self, name: str) -> None:
        """Make a page, without showing it."""
        from klondike.scenes.pages import Writer

        page = self.page = Page(name)
        self.expects = page.expects
        for _ in Writer(self, page).fill():
            pass
        self.expects, self.prepares = page.expects, page.prepares

    def _read(self, name: str, at: str = "") -> None:
        """Make a page and show it, with the cursor on the row that has a key, or else the first."""
        if name == "result" and self.session.flags & SHOWN:
            name = "shown"
        self.again = ("menu", name, self.wanted, at)
        self.write(name)
        keys = [row[2] if row[1] else None for row in self.page.rows]
        self.row = keys.index(at) if at in keys else 0
        while any(keys) and not keys[self.row]:
            self.row += 1
        self._show()

    def _act(self, action: str, key: Any) -> Cue:
        page = self.page
        self.acknowledge()
        if action == "wipe":
            from klondike.player.records import wipe

            wipe(self.session)
            self.say("wiped")
        if action == "go":
            return (key,)
        if action == "ask":
            return self.ask(key)
        if action == "open":
            self.turn_to(key)
        elif action in ("back", "wipe") and page.parent:
            self.turn_to(page.parent, page.name)
        elif action in ("back", "close"):
            if not self.session.is_won():
                return self.home()
            self.turn_to("result")
        elif action == "turn":
            self.turned += self.direction
            self._read(page.name)
        elif action == "change":
            self._change(key)
            self._show()
        elif action == "language":
            self._change(key)
            self._read(page.name, key)
        else:
            from klondike.scenes.outcomes import back_out, play

            return back_out(self) if action == "undo" else play(self, action, key)
        return None

    def _change(self, key: str) -> None:
        """Step a setting, or the language."""
        from klondike.scenes.options import step_language, step_setting

        if key == "language":
            step_language(self)
        else:
            step_setting(self, key)

    def _step(self) -> None:
        rows = self.page.rows
        if any(row[1] for row in rows):
            self.row = (self.row + self.direction) % len(rows)
            while not rows[self.row][1]:
                self.row = (self.row + self.direction) % len(rows)
        elif 0 <= self.row + self.direction * ROWS < len(rows):
            self.row += self.direction * ROWS
        self._show()

    def _show(self) -> None:
        screen, page = self.screen, self.page
        text, action, key, note = page.rows[self.row]
        self.again = ("menu", page.name, self.wanted, key)
        self.stage.move_on()
        if page.is_strip:
            screen.cursor.hide()
            screen.show_table()
            screen.bars.prompt(page.title, f"◀  Ⓐ {text}  ▶")
            self.show()
            return
        panel, first, count = self.screen.open_panel(), self.row - self.row % ROWS, len(page.rows)
        title = page.title
        if count > ROWS:
            title = f"{title} {first // ROWS + 1}/{-(-count // ROWS)}"
        rows = page.rows[first : first + ROWS]
        is_new = title != panel.title
        words = panel.show(title, [row[0] for row in rows])
        if is_new and "open" in [row[1] for row in rows]:  # B comes back to such a page
            words.update(screen.font.kept if page.parent else ())
            screen.font.kept = words
        if page.name == "look" and not len(panel.pictures):
            self.stage.move_on()
            from klondike.view.themes import show_samples

            show_samples(screen)
        if action:
            panel.frame(self.row - first)
        b_does = "back" if page.parent else "none" if page.name in _AFTER_A_WIN else "close"
        if page.name == "welcome":
            a_does = b_does = "play"
        elif action in ("new", "play"):
            a_does = "play"
        elif action:
            a_does = "change" if action in _SIDEWAYS else "select"
        else:
            a_does = "next" if first + ROWS < count else b_does
        screen.bars.show_help(a_does, b_does)
        screen.bars.prompt("", note)
        self.show()


SCENE = Menu
