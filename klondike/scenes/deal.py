"""Leaves the game on the table, and deals the next."""

from __future__ import annotations

from klondike.engine.table import COLUMN, FIELDS, PLACE, Y
from klondike.player.session import GAME, SET_ASIDE
from klondike.scenes import MOVING, Scene
from klondike.view.marks import glide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.table import Table
    from klondike.scenes import Job
    from klondike.stage import Stage


class Deal(Scene):
    """`wanted` is a game's name, and may go on with a deal, options and a level.

    Without any of them it is the game that was set aside.
    """

    def __init__(self, stage: Stage, wanted: tuple) -> None:
        super().__init__(stage)
        self.acknowledge()
        if wanted[:1] != (self.session.game.position.NAME,):
            stage.clear_for_game()  # it brings its own code and piles
        # A name alone is this game's, or from the page of games, and so is known to run.
        can_run = len(wanted) == 1 or self._can_run(wanted)
        if can_run:
            self._change_game(wanted)
        else:
            self.say("not_here")
        self.again = ("table",)
        stage.move_on()
        self.run(self._lay_out(can_run), MOVING)

    def _can_run(self, wanted: tuple) -> bool:
        """Asked before the game on the table is left, which cannot be undone."""
        from klondike import games

        try:
            across = (games.load(wanted[0]) if wanted else self._rules_set_aside()).ACROSS
        except ImportError:
            return False
        if across == self.screen.layout.across:
            return True
        from klondike.view.layouts import fits

        display = self.stage.device.display
        return fits((display.width, display.height), across)

    def _change_game(self, wanted: tuple) -> None:
        from klondike.player import dealing

        session, chance = self.session, self.stage.device.random_deal()
        name, bars = session.game.position.NAME, self.screen.bars
        dealing.leave(session)
        try:
            if wanted:
                bars.say(dealing.start(session, chance, *wanted) or bars.notice)
            else:
                self._resume_set_aside()
        except ValueError:
            dealing.start(session, chance, name)
            self.say("damaged")
        if not wanted:
            session.set_aside = b""
            session.unsaved |= SET_ASIDE | GAME

    def _resume_set_aside(self) -> None:
        from klondike.player.loading import unpack

        unpack(self.session, memoryview(self.session.set_aside))

    def _rules_set_aside(self) -> type[Table]:
        from klondike.player.loading import rules_in

        return rules_in(self.session.set_aside)

    def _lay_out(self, is_new: bool) -> Job:
        """Fly each column out from the stock; or lay the places down, a row at a time."""
        screen, position = self.screen, self.session.game.position
        if screen.layout.across != position.ACROSS:
            self.stage.change_deck()
        screen.repaint()
        self.chime("deal" if is_new else "refuse")
        if not (is_new and self.session.settings["animation"]):
            return self.home()
        staged = position.copy()
        piles = [pile for pile, kind in enumerate(position.kinds) if kind <= PLACE]
        for pile in piles:
            staged.sizes[pile] = staged.hidden[pile] = 0
        screen.show_table(staged)
        screen.bars.show_help("none", "none")
        yield
        for pile in piles:
            staged.sizes[pile], staged.hidden[pile] = position.sizes[pile], position.hidden[pile]
            if position.kinds[pile] == COLUMN and position.stock >= 0 and position.sizes[pile]:
                yield from glide(screen, staged, position.stock, pile)
            at = pile * FIELDS + Y
            if position.kinds[pile] == COLUMN or position.PILES[at] != position.PILES[at + FIELDS]:
                screen.show_table(staged)
                yield
        return self.home()


SCENE = Deal
