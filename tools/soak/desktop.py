"""One run of the soak on the PC: the real app on a model of the flash, checked at every press."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext

from klondike import games
from klondike.device.power import BLANK_MS
from klondike.engine.table import Table
from klondike.player.settings import languages
from klondike.scenes import RESTING
from klondike.view.layouts import LAYOUTS, fits
from klondike_pc.virtual import BUTTONS
from tools.flash import Board, Restart
from tools.handheld import Player, fresh_drawing
from tools.soak import SoakError, is_press, random_steps
from tools.soak.ledger import Ledger, totals
from tools.soak.quick import quick_drawing

PRESSES_A_RUN = 2000
SIZES = sorted(LAYOUTS)
LANGUAGES = languages()

_PAINTED_RUNS = 250  # one in so many has Blinka send every change to the panel, which is slow
_PRESSES_A_LOOK = {True: 100, False: 400}  # between comparisons of the screen, by painted or not
_HASTE = 3  # the other runs' naps last longer, so that there are fewer of them
_CUTS_A_PRESS = 1 / 700
_NAPS_A_PRESS = 1 / 1000
_CABLES_A_PRESS = 1 / 500
_LONGEST_HINT_RUN = 170
_FIRST_WRAP_MS = 65_536


class _PowerCut(BaseException):
    """Not an Exception, which the game's guard would catch."""


class Run:
    """The seed chooses its screen, language and first game. `counts` says what happened in it."""

    def __init__(self, seed: int) -> None:
        self._chance = chance = random.Random(seed)
        self._size = SIZES[seed % len(SIZES)]
        self._painted = seed % _PAINTED_RUNS == 0
        chip = chance.choice(("rp2", "rp2", "samd51"))
        self._board = Board(chip, chance.randrange(8), old_firmware=chance.random() < 0.3)
        self._board.nvm.steps = seed  # the board seeds its deals with this
        self._cutting = False
        self.counts: Counter[str] = Counter()
        for flash in (self._board.nvm, self._board.drive):
            flash.before_step = self._tearing(flash.cells)
        names = [name for name in games.NAMES if fits(self._size, games.load(name).ACROSS)]
        self._switch_on(names[seed % len(names)], LANGUAGES[seed // len(SIZES) % len(LANGUAGES)])

    def play(self, presses: int) -> None:
        """Raises SoakError at the first fault."""
        chance, counts, board = self._chance, self.counts, self._board
        for step in random_steps(chance, _LONGEST_HINT_RUN):
            self._cutting = self._cutting or chance.random() < _CUTS_A_PRESS
            if chance.random() < _CABLES_A_PRESS:
                counts["unpluggings"] += board.usb_connected
                (board.unplug if board.usb_connected else board.plug)()
            if chance.random() < _NAPS_A_PRESS:
                self._perform(f"wait={BLANK_MS}")
            self._perform(step)
            if is_press(step):
                counts["presses"] += 1
                if counts["presses"] % _PRESSES_A_LOOK[self._painted] == 0:
                    self._compare_screen()
                if counts["presses"] == presses:
                    return

    def _tearing(self, cells: bytearray) -> Callable[..., None]:
        def before_step(tear: Callable[[bytearray, random.Random], None]) -> None:
            if self._cutting:
                tear(cells, self._chance)
                raise _PowerCut

        return before_step

    def _switch_on(self, game: str | None = None, language: str | None = None) -> None:
        self._cutting = False
        device = self._board.power_on(self._size)
        if not self._painted:
            device.display.refresh = lambda: None
        self._player = Player(device, game=game, language=language)
        self._checked: object = None
        self._check()
        if not self._painted:
            buttons = self._player.app.stage.buttons
            vars(buttons)["wait"] = lambda ms, _: device.sleep(
                0 if device.keys else ms * _HASTE / 1000
            )
        self._ledger = Ledger(self._player.session)

    def _perform(self, step: str) -> None:
        player, ledger = self._player, self._ledger
        began_ms, game = player.device.now_ms, player.session.game
        may_wipe = player.where == "reset" and step.startswith("a")
        board, erases = self._board, self._board.nvm.erases.total()
        try:
            player.press(f"{step}=1" if step in BUTTONS else step)
        except (_PowerCut, Restart) as stop:
            is_cut = isinstance(stop, _PowerCut)
            self.counts["power cuts in a write" if is_cut else "restarts"] += 1
            # See docs/saving.md#moments-at-risk: this may go back to a much older copy, or to none.
            is_exposed = is_cut and board.usb_connected and board.nvm.erases.total() > erases
            ledger.follow()
            self._switch_on()
            if is_exposed:
                self.counts["cuts in an erase beside a PC"] += 1
            elif self._ledger.history[0] not in ledger.history + [Counter()] * may_wipe:
                raise SoakError("the statistics came back as they had never been") from None
            return
        self._check()
        if may_wipe and not totals(player.session):
            ledger.wipe()
        self.counts[f"wins of {game.position.NAME}"] += ledger.follow()
        ledger.check()
        self.counts["deals"] += game is not player.session.game
        self.counts["clock wraps"] += began_ms < _FIRST_WRAP_MS <= player.device.now_ms

    def _check(self) -> None:
        if self._player.guard.crashes:
            raise SoakError("the game crashed")
        game = self._player.session.game
        if self._checked == (game, game.made):
            return
        self._checked = game, game.made
        if _cards(game.position) != _cards(game.start):
            raise SoakError("cards were lost or made")
        try:
            game.position.check()
        except ValueError as error:
            raise SoakError(str(error)) from None

    def _compare_screen(self) -> None:
        while self._player.scene.pace != RESTING:
            self._perform("wait=100")
        player, display = self._player, self._player.device.display
        if not self._painted:
            type(display).refresh(display)
        self.counts["screens compared"] += 1
        if player.device.panel.pixels != fresh_drawing(player):
            raise SoakError(f"the screen differs from a fresh drawing of {player.where}")


def _cards(position: Table) -> list[int]:
    return sorted(
        b"".join(p[:size] for p, size in zip(position.piles, position.sizes, strict=True))
    )


def run(seed: int, presses: int = PRESSES_A_RUN) -> Counter[str]:
    """What happened in a run; a fault names the seed and the press."""
    with nullcontext() if seed % _PAINTED_RUNS == 0 else quick_drawing():
        soak = Run(seed)
        try:
            soak.play(presses)
        except SoakError as error:
            raise SoakError(f"seed {seed}, press {soak.counts['presses']}: {error}") from None
    return soak.counts
