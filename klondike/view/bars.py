"""The status line (score, moves, time, battery) and the help line (A, B, the deal, notices)."""

from __future__ import annotations

import displayio
from micropython import const

from klondike.view import ACCENT, HEADLINE, QUIET
from klondike.view.text import clock_text, score_text, show_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.player.session import Session
    from klondike.view.screen import Screen

CELLS = (8, 5, 6)  # of the score, the moves and the time
_BATTERY = "▁▃▅█"
_NOTICE_MS = const(3000)

# What can cover a bar, from the back forwards.
_CORNER = const(0)
_OFFER = const(1)
_HEADLINE = const(2)
_PROMPT = const(3)
_NOTICE = const(4)


class Bars:
    """`battery` is the charge to show, from 0 to 3. A prompt and a notice show even if the bars
    have given way to a long column."""

    def __init__(
        self,
        screen: Screen,
        session: Session,
        lines: displayio.Group,
        group: displayio.Group,
        counters: list[displayio.TileGrid],
        words: list[displayio.TileGrid],
        b_x: int,
    ) -> None:
        """furniture.py makes the layers. `group` lies above all else, for prompts and notices.

        The last counter is the battery's mark.
        """
        self._screen, self._session, self._lines, self.group = screen, session, lines, group
        self._top = displayio.Group()  # apart, or taking both covers away would redraw all between
        group.append(self._top)
        self._counters, self._words, self._b_x = counters, words, b_x
        self._words_end = words[1].x + words[1].tile_width
        self.pictures: dict[str, displayio.Bitmap] = {}  # of the words for A and B
        self._covers: list[displayio.TileGrid | None] = [None] * (_NOTICE + 1)
        self.texts = [""] * (_NOTICE + 1)
        self.recycles = session.game.position.recycles  # of the table that shows
        self._game: object = None
        self._score = self._recycles = None  # type: int | None
        self._moves = self._seconds = self._level = self.battery = -1
        self._notice_ms, self._offers = 0, False

    def show_status(self) -> None:
        """Bring the counters, the battery's mark and the corner up to date."""
        session, counters = self._session, self._counters
        game, score = session.game, session.score()
        recycles = game.position.PASSES and self.recycles
        if self._game is not game or self._recycles != recycles:
            self._game, self._recycles, self._score = game, recycles, None
            self._cover(_CORNER, self._corner())
        if self._score != score:
            self._score = score
            show_count(counters[0], score_text(score, game.position.score_form(), CELLS[0]))
        if self._moves != game.made:
            self._moves = game.made
            show_count(counters[1], score_text(game.made, "points", CELLS[1]))
        if self._seconds != session.seconds:
            self._seconds = session.seconds
            show_count(counters[2], clock_text(session.seconds))
        if self._level != self.battery:
            layout, font, self._level = self._screen.layout, self._screen.font, self.battery
            counters[-1].x = layout.width - layout.caption_xs[0] - font.width
            counters[-1][0] = font.tile_of(ord(_BATTERY[self.battery]))

    def show_help(self, a_does: str, b_does: str) -> None:
        """Say what A and B do now, by the keys of those words. "finish" covers B with its offer."""
        self._offers = b_does == "finish"
        for grid, key in zip(self._words, (a_does,) if self._offers else (a_does, b_does)):
            picture = self.picture(key)
            if grid.bitmap is not picture:
                grid.bitmap = picture
        offer = self._covers[_OFFER]
        if self._offers and not offer:
            self._cover(_OFFER, self._session.word("bars", b_does))
        elif offer and offer.hidden == self._offers:
            offer.hidden = not self._offers

    def picture(self, key: str) -> displayio.Bitmap:
        """A button's word. Each is set once, and can be set early: the cursor must not wait."""
        if key not in self.pictures:
            word, width = self._session.word("bars", key), self._screen.layout.word_width
            self.pictures[key] = self._screen.font.render(word, width)
        return self.pictures[key]

    def prompt(self, headline: str = "", line: str = "") -> None:
        """Cover the status and the help, until the scene ends."""
        self._cover(_HEADLINE, headline)
        self._cover(_PROMPT, line)

    def say(self, notice: str) -> None:
        """Cover the help for a few seconds."""
        self._notice_ms = 0
        if notice:
            self.show_status()  # or a new corner would have it set twice
        self._cover(_NOTICE, notice)

    @property
    def notice(self) -> str:
        """What was said last, while it shows."""
        return self.texts[_NOTICE]

    def pass_time(self, milliseconds: int) -> bool:
        """True if a notice has just gone."""
        self._notice_ms += milliseconds if self.notice else 0
        is_over = self._notice_ms >= _NOTICE_MS
        if is_over:
            self.say("")
        return is_over

    def give_way(self, hidden: bool) -> None:
        """Hide the bars, or show them. What covers them moves to just above the columns."""
        if self._lines.hidden != hidden:
            layout, self._lines.hidden = self._screen.layout, hidden
            self.group.y = layout.columns_y - 1 - layout.height if hidden else 0

    def _corner(self) -> str:
        """The level or the deal, and the pass; or as much of that as fits."""
        session, screen = self._session, self._screen
        position, parts = session.game.position, [f"#{session.game.deal}"]
        if session.level:
            parts = session.word("bars", "level").format(session.level, session.par).split("|")
        if position.PASSES:
            text = session.word("bars", "pass")
            parts.append(text.format(self.recycles + 1, position.PASSES))
        room = screen.layout.width - screen.layout.caption_xs[0] - self._words_end
        while parts and screen.font.span(" · ".join(parts)) > room:
            parts.pop(0)
        return " · ".join(parts)

    def _cover(self, place: int, text: str) -> None:
        if text == self.texts[place]:
            return
        for above in (_NOTICE, _OFFER):  # their widths depend on the corner and the prompt
            said = self.texts[above]
            if said and place in (_CORNER, _PROMPT):
                self._cover(above, "")
                self._cover(place, text)
                self._cover(above, said if above == _NOTICE or self._offers else "")
                return
        layout, font = self._screen.layout, self._screen.font
        group = (self._lines, self._lines, self._top, self.group, self.group)[place]
        if self._covers[place]:
            group.remove(self._covers[place])
        self.texts[place], self._covers[place] = text, None
        if not text:
            return
        x, y, ink, margin = 0, layout.height - font.height, ACCENT, layout.caption_xs[0]
        if place == _CORNER:
            picture, ink = font.render(text), QUIET
            x = layout.width - margin - picture.width
        elif place in (_OFFER, _NOTICE):
            x, margin = (self._b_x, 0) if place == _OFFER else (0, margin)
            picture = font.render(text + " ", self._words_end - x, margin)
            corner = self._covers[_CORNER]
            if self.texts[_PROMPT] or not corner or x + picture.width > corner.x:
                picture = font.render(text, layout.width - x, margin)
        else:
            drop = font.height // 6 if place == _HEADLINE else 0
            indent = max(0, layout.width - font.span(text)) // 2
            picture = font.render(text, layout.width, indent, drop)
            if place == _HEADLINE:
                y, ink = min(layout.status_y, y - picture.height), HEADLINE
        grid = self._covers[place] = displayio.TileGrid(
            picture, pixel_shader=self._screen.inks[ink], x=x, y=y
        )
        group.insert(0 if place == _PROMPT else 2 if place == _CORNER else len(group), grid)
