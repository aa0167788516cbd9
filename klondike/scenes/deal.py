"""Leaves the game on the table, and deals the next."""

from __future__ import annotations

from klondike.engine.table import COLUMN, FIELDS, PLACE, Y
from klondike.player.session import SET_ASIDE, WHOLE_GAME
from klondike.scenes import MOVING, Scene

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
            stage.clear()  # it brings its own code and piles
        across = self._places_across(wanted)
        if across:
            if across != self.screen.layout.across or not self.screen.deck:
                stage.change_deck(across)  # first, since the game fits in smaller gaps
            self._change_game(wanted)
            if not self.screen.deck:
                stage.change_deck(across)  # the last game has gone now
            if not self.screen.deck:
                stage.device.restart()  # which saves this game, and so opens it
        else:
            self.say("not_here")
        self.again = ("table",)
        stage.move_on()
        self.run(self._lay_out(across > 0), MOVING)

    def _places_across(self, wanted: tuple) -> int:
        """0 if that game cannot run here. Asked first, since leaving a game cannot be undone."""
        from klondike import games

        try:
            across = (games.load(wanted[0]) if wanted else self._rules_set_aside()).ACROSS
        except ImportError:
            return 0
        # A name alone is this game's, or from the page of games, and so is known to fit.
        if len(wanted) == 1 or across == self.screen.layout.across:
            return across
        from klondike.view.layouts import fits

        display = self.stage.device.display
        return across if fits((display.width, display.height), across) else 0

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
            session.unsaved |= SET_ASIDE | WHOLE_GAME

    def _resume_set_aside(self) -> None:
        from klondike.player.loading import unpack

        unpack(self.session, memoryview(self.session.set_aside))

    def _rules_set_aside(self) -> type[Table]:
        from klondike.player.loading import rules_in

        return rules_in(self.session.set_aside)

    def _lay_out(self, is_new: bool) -> Job:
        """Fly each column out from the stock; or lay the places down, a row at a time."""
        screen, position = self.screen, self.session.game.position
        screen.repaint()
        self.chime("deal" if is_new else "refuse")
        if not (is_new and self.session.settings["animation"]):
            return self.home()
        from klondike.view.marks import glide  # only now, to leave room for a new deck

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
