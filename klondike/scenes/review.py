"""Steps through the game on a copy of the table, and marks the move that lost it."""

from __future__ import annotations

from klondike.device import DOWN, LEFT, RIGHT, UP, A
from klondike.engine.moves import DRAW, NO_MOVE, RECYCLE
from klondike.engine.table import CELL, FOUNDATION
from klondike.player.session import HINTED, SHOWN
from klondike.scenes import Scene
from klondike.view import marks
from klondike.view.text import card_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes import Cue
    from klondike.stage import Stage


class Review(Scene):
    """Takes what the coach has found. `made` counts the moves on the table that shows."""

    def __init__(
        self, stage: Stage, finding: str, lost_at: int = -1, instead: int = NO_MOVE
    ) -> None:
        super().__init__(stage)
        self._game = game = self.session.game
        self._words = self.session.words("review")
        self.finding, self.lost_at, self._instead = finding, lost_at, instead
        self._position, self.made = game.position.copy(), game.made
        self._has_buried, self._shows_buried = any(game.start.hidden), False
        self._opened = -1  # a folded column
        while self.made > lost_at >= game.first:
            self._step_towards(lost_at)
        keys = self._words["keys"].split("|")[: 1 + (self._has_buried and self._is_over())]
        self._keys = "   ".join(keys)  # to be told once, when they cover nothing
        self.screen.bars.say("")
        self._show()

    def press(self, button: int, repeats: int) -> Cue:
        """Left and Right step, Up and Down show what is out of view, and A plays on from here."""
        session, game = self.session, self._game
        if button in (LEFT, RIGHT):
            end, self._opened = game.first if button == LEFT else game.made, -1
            while self.made != end:
                self._step_towards(end)
                if self.made == self.lost_at or not game.is_automatic(self.made):
                    break
        elif self.is_mere_hold(repeats) or (button == UP and not self._has_buried):
            return None
        elif button == UP and self._is_over():
            self._shows_buried = not self._shows_buried
            session.mark(0 if session.is_won() else HINTED)
        elif button == UP:
            self.say("not_over", "", "review")
        elif button == DOWN:
            self._opened = self._next_folded()
        elif button == A and not session.is_won():
            session.undo_to(self.made)
            self.bare_table()
            return "table", self._instead if game.made == self.lost_at else NO_MOVE
        else:
            self.bare_table()
            return self.home()
        self._show()
        return None

    def _is_over(self) -> bool:
        session = self.session
        return session.is_won() or session.is_lost() or bool(session.flags & SHOWN)

    def _next_folded(self) -> int:
        assert self.screen.piles
        for pile in range(self._opened + 1, len(self._position.kinds)):
            if self.screen.piles.is_folded(pile):
                return pile
        return -1

    def _step_towards(self, made: int) -> None:
        if made > self.made:
            self._position.apply(self._game.move_at(self.made))
            self.made += 1
        else:
            self.made -= 1
            self._position.revert(self._game.move_at(self.made), self._game.receipt_at(self.made))

    def _show(self) -> None:
        screen, position, game = self.screen, self._position, self._game
        words, line = self._words, ""
        if self._shows_buried:
            position = position.copy()
            position.hidden[:] = bytes(len(position.hidden))
        screen.show_table(position)
        screen.clear_sky()
        screen.cursor.hide()
        if self._opened >= 0:
            marks.show_cursor(screen, position, self._opened)
            marks.open_if_folded(screen, position, self._opened)
            screen.bars.prompt()  # on a small screen the words would lie across it
            self.show()
            return
        lacks_cause = self.finding == "undecided" and self.session.is_lost()
        finding = words["unknown" if lacks_cause else self.finding].format(self.lost_at)
        if self.made == self.lost_at:
            played = game.move_at(self.made)
            marks.show_offer(screen, self._position, (self._instead,), 0)
            marks.show_badge(screen, position, position.source(played), "✗")
            line = f"✗ {self._move_name(played)}  Ⓐ✓ {self._move_name(self._instead)}"
        else:
            if self.made < game.made:
                marks.show_offer(screen, self._position, (game.move_at(self.made),), 0)
            if self.lost_at >= 0:
                finding = words["lost_at"].format(self.lost_at)
        self.show()  # at once: words take a while
        screen.bars.prompt(f"◀ {self.made}/{game.made} ▶  {finding}", line)
        screen.bars.show_help("none" if self.session.is_won() else "play", "close")
        if self._keys and not line:
            screen.bars.say(self._keys)
            self._keys = ""
        self.show()

    def _move_name(self, move: int) -> str:
        position, words = self._position, self._words
        if DRAW <= move <= RECYCLE:
            return words["draw"]
        source, aim = position.source(move), marks.aim_of(position, move)
        card = card_name(position.piles[source][position.sizes[source] - position.count(move)])
        if position.kinds[aim] == FOUNDATION:
            return card + "▲"
        if position.sizes[aim]:
            return f"{card}▶{card_name(position.top(aim))}"
        return f"{card}▶{words['cell' if position.kinds[aim] == CELL else 'gap']}"


SCENE = Review
