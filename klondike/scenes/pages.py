"""Writes a page of the menus, from data/menus.txt and the player's words."""

from __future__ import annotations

from klondike.coach.pools import POOLS, pool_of
from klondike.data import Section
from klondike.player.session import LEVELS
from klondike.view.text import score_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from klondike.engine.table import Table
    from klondike.player.session import Session
    from klondike.scenes.menu import Page, Row


class Writer:
    """Adds to a page. It keeps what it has read, so it is for one use."""

    def __init__(self, scene: Any, page: Page) -> None:
        """Reports and outcomes need the scene to be their menu; other rows take any."""
        self.scene, self.session, self.page, self.rows = scene, scene.session, page, page.rows
        self._sections: dict[str, Section] = {}

    def fill(self) -> Iterator[None]:
        """Write the whole page, a row or a paragraph at each step."""
        page, session, game = self.page, self.session, self.session.game
        position = game.position
        conditions = {
            "": True,
            "undone": game.made < game.last,
            "moved": game.made > game.first,
            "playing": not session.is_won(),
            "money": session.in_progress() and position.score_form() == "money",
            "dims": self.scene.stage.device.can_dim,
            "aside": session.set_aside,
            "listed": position.NAME in [pool[0] for pool in POOLS],
            "level": 0 < session.level < LEVELS,
            "talon": position.PASSES is not None
            and not session.is_won()
            and position.sizes[position.stock] + position.sizes[position.waste],
        }
        for key, value in Section("menus.txt", page.name).items():
            action, _, condition = value.partition(" if ")
            if conditions.get(condition, condition in position.OPTIONS):
                yield
                if action in ("text", "about"):
                    text = self.word("text" if action == "text" else position.NAME, key)
                    for paragraph in text.replace("{0}", str(game.deal)).split("//"):
                        yield
                        self.add_text(paragraph)
                else:
                    self._add(key, action)
        if page.name == "main":
            page.title = self.word("games", position.NAME)
        else:
            score = score_text(position.score(0), position.score_form())
            page.title = self.word("titles", page.name).format(score)

    def word(self, heading: str, key: str) -> str:
        """One of the player's words."""
        if heading not in self._sections:
            self._sections[heading] = self.session.words(heading)
        return self._sections[heading][key]

    def add_text(self, text: str) -> None:
        """Add rows that are only read. // starts one, and so does the panel's edge."""
        for part in text.split("//"):
            part = part.strip()
            lines = (
                [part]
                if "|" in part or len(part) < 2
                else self.scene.screen.open_panel().wrap(part)
            )
            self.rows += [(line, "", "", "") for line in lines]

    def relabel(self, keys: list[str]) -> None:
        """Make some rows again, since their values have changed."""
        for place, (_, action, key, _) in enumerate(self.rows):
            if key in keys:
                self.rows[place] = self._row(key, action)

    def has_catalogue(self) -> bool:
        """Whether winnable deals are listed for the rules of the next deal."""
        return pool_of(next_table(self.session)) >= 0

    def value_in_force(self, name: str) -> int:
        """A setting's value; or the one that the next deal will have in spite of it."""
        options = self.session.game.position.OPTIONS
        if name in options:
            return next_table(self.session).options[options.index(name)]
        return self.session.settings[name]

    def values(self, name: str) -> list[int]:
        """Those that a setting can have."""
        from klondike.player import settings

        if "" not in self._sections:
            self._sections[""] = settings.declared()
        return settings.values_of(self._sections[""][name])

    def setting(self, name: str, value: int) -> tuple[str, str]:
        """The player's words for a setting, and for one of its values."""
        words = self.word("settings", name).encode().split(b"|")  # far quicker as bytes
        return words[0].decode(), words[self.values(name).index(value) + 1].decode()

    def _add(self, key: str, action: str) -> None:
        page, position = self.page, self.session.game.position
        if key == "parent":
            page.parent = action
        elif key.startswith("expects"):
            page.expects = (page.expects if key == "expects" else ()) + tuple(action.split())
        elif key == "prepares":
            page.prepares = action
        elif key == "form":
            page.is_strip = True
        elif action == "options":
            self.rows += [self._row(option, "change") for option in position.OPTIONS]
        elif action == "lesson":
            from klondike.scenes.lesson import add_lesson

            add_lesson(self, self.word("text", key), position)
        elif action == "report":
            from klondike.scenes.reports import add_report

            add_report(self, key)
        elif action == "outcome":
            from klondike.scenes.outcomes import add_leaving, add_payout, add_result

            {"result": add_result, "leaving": add_leaving, "payout": add_payout}[key](self)
        else:
            self.rows.append(self._row(key, action))

    def _row(self, key: str, action: str) -> Row:
        if action == "change":
            return "|".join(self.setting(key, self.value_in_force(key))), action, key, ""
        text = self.word("titles" if action == "open" else "rows", key)
        if action == "language":
            text = text.replace("|", "|◀ ") + " ▶"
        elif action == "new" and not self.page.is_strip:
            # The kinds of deal count from 0, and the last is any deal at all.
            place = self.session.settings["deals"] + 1 if self.has_catalogue() else -1
            text = f"{text}|◀ {self.word('settings', 'deals').split('|')[place]} ▶"
        return text, action, key, ""


def next_table(session: Session) -> Table:
    """One of the session's game, with the options that its next deal will have."""
    position = session.game.position
    options = tuple([session.settings[name] for name in position.OPTIONS])
    return position if options == position.options else type(position)(options)
