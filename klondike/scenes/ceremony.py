"""Counts a win, and celebrates it."""

from __future__ import annotations

from micropython import const

from klondike.engine.table import FOUNDATION
from klondike.player.accounts import enter_game
from klondike.scenes import MOVING, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.table import Table
    from klondike.scenes import Job
    from klondike.stage import Stage

_LINGER_MS = const(700)
_BOUNCING_MS = const(3600)
_IN_THE_AIR = const(2)
_LAUNCH_GAP_MS = const(450)
_LONGEST_FRAME_MS = const(60)
_SCALE = const(1024)  # places are in 1/1024 pixel, and speeds in those a millisecond


class Ceremony(Scene):
    """Without animation, the won table is still shown for a moment before its result."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.screen.show_table()
        self.screen.cursor.hide()
        self.screen.bars.show_help("none", "none")
        self.show("win")
        self.run(self._bounce() if self.session.settings["animation"] else self._linger(), MOVING)
        enter_game(self.session)  # last, since a scene that fails to open is opened again

    def _linger(self) -> Job:
        waited = 0
        while waited < _LINGER_MS:
            waited += yield
        return self.home()

    def _bounce(self) -> Job:
        """Throw the top cards off the foundations, to bounce away across the felt."""
        screen, staged = self.screen, self.session.game.position.copy()
        layout, deck = screen.layout, screen.deck
        assert deck
        flyers = [(deck.new_head(), deck.new_body()) for _ in range(_IN_THE_AIR)]
        for head, body in flyers:
            screen.sky.append(head)
            screen.sky.append(body)
        flights: list[list[int]] = [[] for _ in flyers]
        floor = (layout.floor - layout.card_height) * _SCALE
        elapsed = thrown = next_throw_ms = frame_ms = 0
        while elapsed < _BOUNCING_MS:
            for flight, (head, body) in zip(flights, flyers):
                if not flight and elapsed >= next_throw_ms:
                    flight.extend(self._throw(staged, thrown))
                    thrown, next_throw_ms = thrown + 1, elapsed + _LAUNCH_GAP_MS
                if not flight:
                    continue
                card, x, y, across, down = flight
                down += layout.height * frame_ms // 120
                x, y = x + across * frame_ms, y + down * frame_ms
                if y > floor:
                    y, down = floor, -down * 3 // 4
                on_screen = -layout.card_width < x // _SCALE < layout.width
                flight[:] = [card, x, y, across, down] if on_screen else []
                deck.draw(head, body, card if on_screen else 0, x // _SCALE, y // _SCALE)
            frame_ms = yield
            elapsed, frame_ms = elapsed + frame_ms, min(_LONGEST_FRAME_MS, frame_ms)
        screen.show_table()
        return self.home()

    def _throw(self, staged: Table, thrown: int) -> tuple[int, ...]:
        layout = self.screen.layout
        piles = [pile for pile, kind in enumerate(staged.kinds) if kind == FOUNDATION]
        pile = piles[thrown % len(piles)] if piles else staged.waste
        card = staged.top(pile)
        staged.sizes[pile] -= 1
        x, y = self.screen.show_table(staged).box(staged, pile)[:2]
        across = layout.width * (5 + thrown * 2 % 3) // 11
        if x + layout.card_width // 2 >= layout.width // 2:
            across = -across
        return card, x * _SCALE, y * _SCALE, across, -layout.height // 2 - 6 * (y - layout.top_y)


SCENE = Ceremony
