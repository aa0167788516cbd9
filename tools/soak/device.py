"""The soak on real firmware: every game won, changes of game, random presses, and the free heap.

The steps are worked out beforehand, by a twin on the PC that is given the same deals.
"""

import itertools
import random
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from klondike import games
from klondike.player.session import Session
from klondike.scenes import Scene
from klondike.start.resume import Resumed
from klondike_pc.virtual import VirtualHandheld
from tools.bench import TO_THE_COACH
from tools.bench.lines import winning_presses
from tools.bench.stand import LARGE, SMALL, WATCHING, Stand, fill, last_words
from tools.handheld import Recorder, saved_session
from tools.pybadge import PyBadge
from tools.soak import SoakError, is_press, random_steps
from tools.soak.ledger import totals

# Its deals can be foreseen. When left alone it prints the free heap, without the code and the
# cards that come and go.
_PROGRAM = f"""{WATCHING}
import gc

def measure(stage):
    cue = stage.scene.home()
    stage.scene = Scene(stage)
    stage.clear()
    gc.collect()
    print("=free", stage.session.game.position.NAME, gc.mem_free())
    stage.enter(cue)
    stage.power.wake()

deals = iter(range(1, 100_000))
device.random_deal = lambda: next(deals)
while True:
    guard.step()
    if guard.app and guard.app.stage.power.idle_ms > 12_000:
        measure(guard.app.stage)
        forget_calls()  # the loop's frames have unused words, which would keep its litter for good
"""
MEASURE = "wait=15000"
_THINK = "wait=6500"
_LONGEST_HINT_RUN = 6
_PRESSES_A_READING = 100
_MOST_DRIFT = 1024  # bytes: the records grow a little


@dataclass
class Rig:
    """`play` switches on, performs steps, and gives the console and the session that was saved."""

    size: tuple[int, int]
    play: Callable[[list[str]], tuple[list[str], Session]]


def pico(uf2: Path, heap_kb: int | None) -> Rig:
    """At 320x240, with its whole heap unless it is capped."""
    stand = Stand(uf2)

    def play(steps: list[str]) -> tuple[list[str], Session]:
        with stand.boot(b"", heap_kb, _PROGRAM) as board:
            for number, step in enumerate(steps):
                board.play(step, 60)
                if board.crashed:
                    board.play("wait=500")
                    raise SoakError(f"step {number}: {last_words(board.console)}")
            return board.console, saved_session(board.flash())

    return Rig(LARGE, play)


def pybadge() -> Rig:
    """With its whole heap."""

    def play(steps: list[str]) -> tuple[list[str], Session]:
        with tempfile.TemporaryDirectory() as scratch:
            fill(Path(scratch, "drive"), "pybadge", False, _PROGRAM)
            board = PyBadge(Path(scratch, "drive"), Path(scratch, "flash"))
            run = board.play(" ".join(["wait=9000", *steps]), battery=True)
            if run.crashed:
                raise SoakError(last_words(run.console))
            return run.console, Resumed(board.model().power_on(SMALL)).session

    return Rig(SMALL, play)


class Twin(Recorder):
    """Is given the deals that the firmware will have."""

    def __init__(self, size: tuple[int, int]) -> None:
        device, deals = VirtualHandheld(size), itertools.count(1)
        device.display.refresh = lambda: None
        vars(device)["random_deal"] = lambda: next(deals)
        super().__init__(device)
        self.press("up")  # past the welcome

    def change_to(self, name: str) -> None:
        """Start a new game of that name, from the table or a result."""
        self.press("start")
        if name == self.session.game.position.NAME:
            self.choose("new")
        else:
            self.choose("games")
            picker = self.scene
            wanted = picker.names.index(name)
            while picker.cell != wanted:
                in_row = picker.cell // picker.across == wanted // picker.across
                self.press("right" if in_row else "down")
            self.press("a")
        if self.where == "leave":
            self.choose("leave")
        self.press("wait=2500")

    def win(self, name: str) -> None:
        """Win a new game, and ask the coach about it on the way."""
        self.change_to(name)
        while not (moves := winning_presses(self.session.game)):
            self.change_to(name)
        for number, presses in enumerate(moves):
            if number == len(moves) // 2:
                self.press(f"{TO_THE_COACH} down a {_THINK} start")
            self.press(" ".join(presses))
        self.press(_THINK)

    def measure(self) -> None:
        """Have the free heap read, which puts the cursor back where it was last left."""
        self.press(MEASURE)
        cue = self.scene.home()
        self.app.stage.scene = Scene(self.app.stage)
        self.app.follow(cue)


def wins(rig: Rig, names: list[str]) -> str:
    """Win each game, all in one power-on."""
    twin = Twin(rig.size)
    for name in names:
        twin.win(name)
    console, session = _follow(rig, twin)
    counted = totals(session)
    if not all(counted[name, "won"] for name in names):
        raise SoakError(f"the statistics are {dict(counted)}")
    return f"won: {', '.join(names)}; {_retries(console)}"


def changes(rig: Rig, count: int) -> str:
    """Go round the games, with a few presses in each."""
    twin = Twin(rig.size)
    for number in range(1, count + 1):
        twin.change_to(games.NAMES[number % len(games.NAMES)])
        twin.press("right a a b")
        if number % len(games.NAMES) == 0:
            twin.measure()
    return f"{count} changes of game; {_drift(_follow(rig, twin)[0])}"


def presses(rig: Rig, count: int, seed: int) -> str:
    """Random presses, each as soon as the screen is still."""
    steps = list(_measured(random_steps(random.Random(seed), _LONGEST_HINT_RUN), count))
    return f"{count} random presses; {_drift(rig.play(steps)[0])}"


def _measured(steps: Iterator[str], count: int) -> Iterator[str]:
    for done in range(1, count + 1):
        for step in steps:
            yield step
            if is_press(step):
                break
        if done % _PRESSES_A_READING == 0:
            yield MEASURE


def _follow(rig: Rig, twin: Twin) -> tuple[list[str], Session]:
    console, session = rig.play([*twin.steps, _THINK])
    ours, theirs = ((totals(s), s.game.deal, s.game.made) for s in (twin.session, session))
    if ours != theirs:
        raise SoakError(f"statistics, deal and moves are {theirs}, and on the PC {ours}")
    return console, session


def _retries(console: list[str]) -> str:
    count = sum(line.startswith("=short") for line in console)
    return f"{count} scenes ran short of memory and began again unseen"


def _drift(console: list[str]) -> str:
    """Names that are met for the first time stay for good, so the first half does not count."""
    readings = [line.split()[1:] for line in console if line.startswith("=free")]
    said = f"{_retries(console)}; bytes free: " + ", ".join(
        " ".join(reading) for reading in readings
    )
    late = defaultdict(list)
    for name, free in readings[len(readings) // 2 :]:
        late[name].append(int(free))
    falls = [frees[0] - frees[-1] for frees in late.values() if len(frees) > 1]
    if not falls:
        return f"too few readings to judge drift; {said}"
    if max(falls) > _MOST_DRIFT:
        raise SoakError(f"the free heap fell by {max(falls)} bytes in the second half; {said}")
    return f"the free heap fell by at most {max(0, *falls)} bytes in the second half; {said}"
