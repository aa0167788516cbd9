"""How quickly the game answers, starts and sleeps."""

import statistics
from collections.abc import Iterator
from itertools import cycle

from klondike.device.power import BLANK_MS
from klondike.engine.game import Game
from klondike.games import NAMES
from tools.bench import MENU_TOUR, THOUGHT_MS, TO_THE_GAMES, BenchError, Row, references, spread
from tools.bench.lines import first_win
from tools.bench.stand import LARGE, Stand, answered, first_picture, last_words, saved
from tools.firmware import Pico
from tools.handheld import saved_session
from tools.robot import Robot, own_wins

_WHOLE_SCREEN = LARGE[0] * LARGE[1]
_GLIDING_MOVES = 40
_MOVES_OF_EACH_GAME = 20
_PICTURES_ACROSS = 4
# Milliseconds after the first picture, while the coach and the menus are being loaded.
_FIRST_PRESSES = tuple(zip(range(1, 1000, 50), cycle(("b", "right", "start"))))


class Bench:
    """Each measurement boots its own Pico, with its whole heap unless `heap_kb` is given."""

    def __init__(self, stand: Stand, heap_kb: int | None = None) -> None:
        self._stand, self._heap_kb, entry = stand, heap_kb, own_wins()[0]
        self._moves = list(Robot(entry).moves())
        self._game = Game(entry["deal"])
        self._half = " ".join(" ".join(move) for move in self._moves[: len(self._moves) // 2])

    def game(self) -> Iterator[Row]:
        """A whole game without animation; some draws are undone and made again."""
        moves = []
        for number, presses in enumerate(self._moves[:-1]):
            moves += [presses] + [["select"], ["b"]] * (presses == ["b"] and number % 10 < 3)
        # The save is full enough to need an erase in the game.
        with self._boot(saved(self._game, steps="b select " * 100)) as pico:
            timed = _Timed(pico, moves)
            pico.play(" ".join(self._moves[-1]) + " wait=2500")
            if not saved_session(pico.flash()).is_won():
                raise BenchError("the game was not won")
            deal_ms = _to_a_new_table(pico)
        yield f"Cursor, {len(timed.cursor)} presses", spread(timed.cursor), "20 / 35 ms; aim 12"
        what = f"Move, draw or undo, {len(timed.moves)} presses"
        yield what, spread(timed.moves), "60 / 200 ms; aim 40"
        yield "Presses that landed during an erase", str(timed.late), ""
        yield "Whole screen, a fresh deal", f"{deal_ms:.0f} ms", "500 ms"
        if self._heap_kb:
            return
        yield "Pixels sent for each that changed", f"{timed.sent / timed.changed:.2f}", ""
        halfway = saved(self._game, steps=self._half)
        for name, (for_cursor, for_move) in (
            ("Floor: a bare table", references.floor(self._stand)),
            ("Baseline: a whole repaint", references.baseline(self._stand, halfway)),
        ):
            yield f"{name}, cursor", _against(timed.cursor, for_cursor), ""
            yield f"{name}, move", _against(timed.moves, for_move), ""

    def games(self) -> Iterator[Row]:
        """The start of a win of each game, and the change from it to the next."""
        for number, name in enumerate(NAMES):
            game, moves = first_win(name)
            following = (number + 1) % len(NAMES)
            with self._boot(saved(game)) as pico:
                timed = _Timed(pico, moves[:_MOVES_OF_EACH_GAME])
                pico.play(f"{TO_THE_GAMES} wait=500 {_between(number, following)} a down", 300)
                change = f"{_to_a_new_table(pico) / 1000:.2f} s"
                if NAMES[following] != saved_session(pico.flash()).game.position.NAME:
                    change = f"FAILED: {last_words(pico.console)}"
            yield f"{name}: cursor", spread(timed.cursor), "20 ms"
            yield f"{name}: move", spread(timed.moves), "70 ms"
            yield f"{name}: change to {NAMES[following]}", change, "3 s"

    def glides(self) -> Iterator[Row]:
        """The start of the same game, with animation."""
        with self._boot(saved(self._game, {"animation": 1})) as pico:
            answers = [answered(pico, " ".join(move))[-1] for move in self._moves[:_GLIDING_MOVES]]
        answers = [answer for answer in answers if not answer.waited_for_erase]
        glides = [answer.glide for answer in answers if len(answer.glide) > 1]
        # From the end of one picture to the end of the next.
        rates = [1000 * (len(glide) - 1) / (glide[-1][1] - glide[0][1]) for glide in glides]
        yield "Animated move, first pixel", spread([a.first_ms for a in answers]), "30 ms"
        ends = [glide[-1][1] for glide in glides]
        yield f"Glide, {len(glides)} of them, over in", spread(ends), "200 ms"
        yield "Glide, frames a second", f"{statistics.median(rates):.0f} / {min(rates):.0f}", "25"

    def menus(self) -> Iterator[Row]:
        """Every page, opened in the middle of the game."""
        with self._boot(saved(self._game, steps=self._half)) as pico:
            loading_ms = 2000 if self._heap_kb else 900  # the longest pause within one answer
            opening = answered(pico, "start", loading_ms)[0]
            plain_closing, plain_opening = answered(pico, "start start", loading_ms)
            tour = []
            for step in MENU_TOUR.split():
                answer = pico.play(step, 120 if step in ("up", "down") else loading_ms)[0]
                tour += [(step, answer)] * bool(answer.frames)
            closing, reopening = answered(pico, "start start", loading_ms)
        with self._boot(saved(Game(1))) as pico:
            pico.play(f"b wait={THOUGHT_MS}")
            after_thought = answered(pico, "start", loading_ms)[0]
        whole = [answer.last_ms for _, answer in tour if answer.pixels >= _WHOLE_SCREEN]
        parts = [(step, answer) for step, answer in tour if answer.pixels < _WHOLE_SCREEN]
        pages = [answer.last_ms for step, answer in parts if step in ("a", "b")]
        steps = [answer.last_ms for step, answer in parts if step in ("up", "down")]
        firsts = [answer.first_ms for answer in (opening, closing, *(a for _, a in tour))]
        budget = f"{400 if self._heap_kb else 350} ms; aim 200"
        yield "Menu opens", f"{opening.last_ms:.0f} ms", budget
        yield "Menu opens again", f"{plain_opening.last_ms:.0f} ms", budget
        yield "Menu opens after every page", f"{reopening.last_ms:.0f} ms", budget
        yield "Menu opens after some thought", f"{after_thought.last_ms:.0f} ms", budget
        yield f"Another page, {len(pages)} turns", spread(pages), "350 ms"
        yield "Menu cursor", spread(steps), "50 ms"
        yield "A colour changes (whole screen)", spread(whole), "500 ms"
        yield "Menu closes", f"{closing.last_ms:.0f} ms", "aim 300 ms"  # after every page
        yield "Menu closes at once", f"{plain_closing.last_ms:.0f} ms", "aim 300 ms"
        yield "First pixel of a press in the menus", spread(firsts), "50 ms"

    def start(self) -> Iterator[Row]:
        """Power-on with a new game in the save and with a long one; and the first presses."""
        fresh, firsts = saved(self._game, {"animation": 1}), []
        with self._stand.switch_on(fresh, self._heap_kb) as pico:
            shown_ms = first_picture(pico)
        for delay, button in _FIRST_PRESSES:
            with self._stand.switch_on(fresh, self._heap_kb) as pico:
                pico.play(f"wait={round(shown_ms) + delay}")
                firsts.append(answered(pico, button, 20)[0].first_ms)
        yield "First pixel of the first press after power-on", spread(firsts), "50 ms"
        if self._heap_kb:
            return  # filling the heap takes time of its own
        yield "Power-on to the table of a new game", f"{shown_ms / 1000:.2f} s", "2.8 s; aim 2.3"
        long_game = saved(self._game, steps=self._half + " b" * (500 - len(self._moves) // 2))
        with self._stand.switch_on(long_game) as pico:
            shown_ms = first_picture(pico)
        yield "Power-on to the table of a 500-move game", f"{shown_ms / 1000:.2f} s", "2.8 s"

    def long_game(self) -> Iterator[Row]:
        """A pass through the stock, early in a game and late."""
        medians = []
        for moves in (99, 9999):  # whole passes, so that the same cards come
            game = Game(1)
            while game.made < moves:
                game.play(game.position.stock_move())
            with self._boot(saved(game)) as pico:
                medians.append(statistics.median(a.last_ms for a in answered(pico, "b " * 9)))
        yield "A draw after 100 moves, and after 10,000", "{:.0f}, {:.0f} ms".format(*medians), ""

    def idle(self) -> Iterator[Row]:
        """With the game's clock running, then with the screen blanked."""
        with self._boot(saved(self._game, {"animation": 1})) as pico:
            lit, _, blank = pico.play(f"b wait=10000 wait={BLANK_MS - 9000} wait=5000")[1:]
        if blank.backlight or not lit.backlight:
            raise BenchError("the screen was not lit and then blanked")
        yield "Awake when idle", f"{lit.awake:.1%}", "20%"
        yield "Awake when blanked", f"{blank.awake:.1%}", "8%"

    def _boot(self, nvm: bytes) -> Pico:
        return self._stand.boot(nvm, self._heap_kb)


class _Timed:
    """Plays moves, each given as its presses, and sorts the times to their last pixels."""

    def __init__(self, pico: Pico, moves: list[list[str]]) -> None:
        self.cursor: list[float] = []
        self.moves: list[float] = []
        self.late = self.sent = self.changed = 0
        for presses in filter(None, moves):
            answers = answered(pico, " ".join(presses))
            for button, answer in zip(presses, answers, strict=True):
                self.sent, self.changed = self.sent + answer.pixels, self.changed + answer.changed
                if answer.waited_for_erase:
                    self.late += 1
                elif answer is answers[-1]:
                    self.moves.append(answer.last_ms)
                elif button != "a":  # that picks cards up
                    self.cursor.append(answer.last_ms)


def _to_a_new_table(pico: Pico) -> float:
    """From a press of A until the whole screen is drawn, however long the loading takes."""
    answers = answered(pico, "a", 300)
    while sum(answer.pixels for answer in answers) < _WHOLE_SCREEN:
        answers.append(pico.boot())
        if not answers[-1].frames:
            raise BenchError("no new table was drawn")
    return sum(answer.lasted_ms for answer in answers[:-1]) + answers[-1].last_ms


def _between(picture: int, other: int) -> str:
    """From one game's picture to the next."""
    if picture // _PICTURES_ACROSS == other // _PICTURES_ACROSS:
        return "right"
    return "right down"


def _against(ours: list[float], reference: float) -> str:
    return f"{reference:.0f} ms; ours takes {statistics.median(ours) / reference:.2f} times that"
