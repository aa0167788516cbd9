"""Play: what the buttons do on the table."""

from __future__ import annotations

from micropython import const

# These two come first, since they take the most room to compile.
from klondike.scenes.cursor import CHOICE, Cursor
from klondike.view.piles import Piles  # noqa: F401

# isort: split
from klondike.device import DOWN, SELECT, START, UP, A, B
from klondike.device.buttons import NONE
from klondike.engine.finish import is_certain
from klondike.engine.moves import DRAW, NO_MOVE
from klondike.engine.table import FOUNDATION
from klondike.player.session import UNDO
from klondike.scenes import MENUS, MOVING, THINKING, Scene
from klondike.scenes.carrying import carry
from klondike.scenes.watching import watch
from klondike.view import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from klondike.scenes import Cue, Job
    from klondike.stage import Stage

_CANCEL_GUARD_MS = const(250)  # a second B so soon after a cancel is a slip, not a draw
_REDO_HOLD_MS = const(350)  # sooner than the button repeats


class Table(Scene):
    """`offered` is a move to mark, such as a hint. `pressed` is a button to answer at once."""

    clock_runs, prepares = True, "main"
    expects = MENUS + ("coach", "klondike.coach.reasons")

    def __init__(self, stage: Stage, offered: int = NO_MOVE, pressed: int = NONE) -> None:
        super().__init__(stage)
        self.position = self.session.game.position
        self.cursor = Cursor(self.position, self.session.settings, self.session.cursor)
        self._before_hold = self.cursor.pile
        self._cancelled = self.finish_offered = False
        if offered != NO_MOVE:
            self.cursor.offer(offered)
        self._show_change("" if offered == NO_MOVE else "pick")
        if pressed in (UP, DOWN):
            stage.buttons.held = pressed  # it may become a hold
        if pressed != NONE:
            self.run(self._pass_on(pressed), MOVING)  # so that the next press comes after it

    def press(self, button: int, repeats: int) -> Cue:
        """docs/playing.md has the scheme."""
        cursor, buttons = self.cursor, self.stage.buttons
        slipped = self._cancelled and button == B and buttons.since_last_ms < _CANCEL_GUARD_MS
        self._cancelled = False
        if slipped or (repeats and button in (A, B, START)):
            return None
        if button in (UP, DOWN) and cursor.is_counting():
            repeats = 0  # the player has been asked for these, and may hold them
        if not repeats:
            self._before_hold = cursor.pile
        if button == START:
            self.acknowledge()
            game = self.session.game
            # What stands in for Start is a hold already.
            if game.made == game.last or START in self.stage.device.stand_ins:
                return ("menu",)
            self.run(self._menu_or_redo(), MOVING)
            return None
        if button == DOWN and repeats == 1:
            cursor.pile = self._before_hold
            return self.ask("hint", self.foresight)
        if cursor.moves:
            return None if repeats else self._press_choosing(button)
        if button == A:
            return self._pick_up()
        if button == B:
            return self._draw(True)
        if button == SELECT:
            return self.travel(UNDO)
        if button == UP and repeats == 1:
            cursor.pile = self._before_hold
            return self.send_home()
        cursor.steer(button, not repeats)
        self.show_marks()
        return None

    def leave(self) -> None:
        """The cursor comes back where it was."""
        self.session.cursor = self.cursor.pile, self.cursor.last_lower

    def look(self) -> None:
        """See watching.py."""
        self.foresight: Iterator[int] | None = None
        self.run(watch(self), THINKING)
        self.is_looking = True

    def play(self, move: int, follower: Callable[[], int] | None = None) -> Cue:
        """Make a legal move, and then those that `follower` gives; by default, the safe ones."""
        position = self.position
        taken_back = position.kinds[position.source(move)] == FOUNDATION
        if not follower and self.session.settings["auto_play"] and not taken_back:
            follower = position.safe_move
        self.cursor.moves = []
        self.stage.buttons.forget_hold()  # its repeats would hurry the cards
        self.run(self._play_out(move, follower), MOVING)
        return None if self.session.settings["animation"] else self.hurry()

    def travel(self, step: int) -> Cue:
        """UNDO or REDO, or say that there is none."""
        self.cursor.moves = []
        if self.session.play(step):
            self._show_change("undo")
        else:
            self.refuse("no_undo" if step == UNDO else "no_redo")
        return None

    def send_home(self) -> Cue:
        """Start the finish if it is certain, else send up what can go."""
        position = self.position
        follower = position.finishing_move if is_certain(position) else position.home_move
        if follower() != NO_MOVE:
            return self.play(follower(), follower)
        self.say("no_home")
        self.show_marks("refuse")
        return None

    def show_marks(self, tune: str = "") -> None:
        """Send the picture, with the cursor and the help line as they stand."""
        screen, position, cursor = self.screen, self.position, self.cursor
        if cursor.moves:
            marks.show_offer(screen, position, cursor.moves, cursor.choice)
            screen.bars.show_help("place", "cancel")
            if cursor.is_counting() and not screen.bars.notice:
                self.say("count", position.count(cursor.moves[cursor.choice]))
        else:
            screen.clear_sky()
            marks.show_cursor(screen, position, cursor.pile)
            marks.open_if_folded(screen, position, cursor.pile)
            move, plain = position.stock_move(), cursor.plain_move(cursor.pile)
            b_does = "none" if position.fault(move) else "draw" if move == DRAW else "recycle"
            a_does = b_does if cursor.pile == position.stock else "none"
            if plain != NO_MOVE:
                a_does = "choose" if plain == CHOICE else "move"
            screen.bars.show_help(a_does, "finish" if self.finish_offered else b_does)
        self.show(tune)

    def _pass_on(self, button: int) -> Job:
        self.look()
        return self.press(button, 0)
        yield  # which makes this a job, so that the press's cue is followed

    def _menu_or_redo(self) -> Job:
        """A hold of Start redoes. Another press hurries this, and then counts in the menu."""
        waited = 0
        while self.stage.buttons.held == START and waited < _REDO_HOLD_MS:
            waited += yield
        return ("redo",) if _REDO_HOLD_MS <= waited < 2 * _REDO_HOLD_MS else ("menu",)

    def _press_choosing(self, button: int) -> Cue:
        cursor = self.cursor
        if button == A:
            return self.play(cursor.moves[cursor.choice])
        if button in (B, SELECT):
            cursor.moves, self._cancelled = [], button == B
            self.stage.buttons.forget_hold()
        else:
            cursor.steer(button, True)
        self.show_marks()
        return None

    def _pick_up(self) -> Cue:
        position, cursor = self.position, self.cursor
        move = cursor.plain_move(cursor.pile)
        if move == CHOICE:
            cursor.moves = cursor.moves_from(cursor.pile)
            self.screen.clear_sky()
            self.show_marks("pick")
        elif move != NO_MOVE:
            return self.play(move)
        elif cursor.pile == position.stock:
            return self._draw(False)
        elif fault := position.why_stuck(cursor.pile):
            self.refuse(fault, "refusals")
        else:
            self.refuse("no_move")
        return None

    def _draw(self, follows: bool) -> Cue:
        position, move = self.position, self.position.stock_move()
        if move == NO_MOVE:
            self.show()
        elif position.fault(move):
            self.refuse(position.fault(move), "refusals")
        else:
            if follows and position.waste in position.SOURCES:
                self.cursor.go(position.waste)
            return self.play(move)
        return None

    def _play_out(self, move: int, follower: Callable[[], int] | None) -> Job:
        tune = yield from carry(self, move, False)
        while follower and not self.position.is_won() and follower() != NO_MOVE:
            self.chime(tune)
            tune = yield from carry(self, follower(), True)
        if self.position.is_won():
            return ("ceremony",)
        self._show_change(tune)
        return None

    def _show_change(self, tune: str) -> None:
        piles = self.screen.show_table()
        if self.session.settings["skip_piles"]:
            self.cursor.folded = [pile for pile in self.position.SOURCES if piles.is_folded(pile)]
        self.cursor.settle()
        self.finish_offered = self.finish_offered and self.position.finishing_move() != NO_MOVE
        self.show_marks(tune)
        self.look()


SCENE = Table
