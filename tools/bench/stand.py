"""Boots Picos with the game installed, and with any save, heap cap, screen or program."""

import io
import re
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

from klondike import games
from klondike.engine.history import History
from klondike.player.session import STARTED, WHOLE_GAME
from klondike_pc import bundle
from klondike_pc.install import install
from klondike_pc.virtual import VirtualHandheld
from tools import firmware
from tools.bench import BenchError
from tools.firmware import NVM_SIZE, Answer, Pico
from tools.handheld import POWER_ON, Player, without_screen

LARGE, SMALL = (320, 240), (160, 128)

# The start of a code.py that notes each MemoryError, and ends at one that the player is told of.
WATCHING = """
from klondike.start.launch import launch
device = launch("klondike.start.guard")
del launch
from klondike.start.guard import Guard
from klondike.scenes import Scene
from klondike.stage import Stage, forget_calls

abandon, say = Stage.abandon, Scene.say

def note_and_abandon(stage):
    print("=short in", type(stage.scene).__module__)
    abandon(stage)

def say_or_end(scene, key, value="", heading="notices"):
    if key == "memory":
        raise SystemExit(print("Short of memory"))
    say(scene, key, value, heading)

Stage.abandon, Scene.say = note_and_abandon, say_or_end
device.restart = lambda: say_or_end(None, "memory")
guard = Guard(device)
forget_calls()
"""
_WATCHED = WATCHING + "while True:\n    guard.step()\n"
_FAULT = re.compile("Error|Short of memory")
_FIRST_BOOT_MS = 2700
_BOOT_TRIES = 4  # of eight seconds
_LONGEST_PROGRAM_S = 600


class Stand:
    """Each Pico is on battery, unless its heap is capped (then it is WATCHING) or it prints."""

    def __init__(self, uf2: Path, as_source: bool = False, size: tuple[int, int] = LARGE) -> None:
        self._uf2, self._as_source, self.size = uf2, as_source, size
        self._drives: dict[tuple[int | None, str], bytes] = {}

    def switch_on(self, nvm: bytes, heap_kb: int | None = None, program: str = "") -> Pico:
        """On battery it is the second boot: on its first the firmware writes files of its own."""
        program = program or (_WATCHED if heap_kb else "")
        battery = not heap_kb and "print(" not in program
        with POWER_ON:
            if (heap_kb, program) not in self._drives:
                self._drives[heap_kb, program] = self._new_drive(heap_kb, program, battery)
        flash = nvm.ljust(NVM_SIZE, b"\xff") + self._drives[heap_kb, program]
        return Pico(self._uf2, flash, battery=battery)

    def boot(self, nvm: bytes, heap_kb: int | None = None, program: str = "") -> Pico:
        """As `switch_on`, and wait for the first picture and then a little more."""
        pico = self.switch_on(nvm, heap_kb, program)
        first_picture(pico)
        pico.play("wait=1500")
        return pico

    def run(self, program: str, heap_kb: int | None = None) -> list[str]:
        """What a program prints, in place of the game."""
        with self.switch_on(b"", heap_kb, program) as pico:
            for _ in range(_LONGEST_PROGRAM_S):
                pico.play("wait=1000")
                if pico.crashed:  # which the end of the program counts as
                    break
        if not pico.crashed or any(line.startswith("Traceback") for line in pico.console):
            raise BenchError(last_words(pico.console))
        return pico.console

    def _new_drive(self, heap_kb: int | None, program: str, boot_once: bool) -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            fill(Path(scratch), "raspberry_pi_pico", self._as_source, program)
            if self.size == SMALL:
                Path(scratch, "settings.toml").write_text('KLONDIKE_PANEL = "ST7735"\n')
            flash = firmware.flash_image(Path(scratch), heap_kb)
        if boot_once:
            with Pico(self._uf2, flash, battery=True) as pico:
                pico.play(f"wait={_FIRST_BOOT_MS}")
                flash = pico.flash()
        return flash[NVM_SIZE:]


def fill(folder: Path, board: str, as_source: bool, program: str) -> None:
    """Install the game. A program takes the place of code.py, and may use any of its names."""
    for name, data in _files(board, as_source, program).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@cache
def _files(board: str, as_source: bool, program: str) -> dict[str, bytes]:
    if program:
        rebuilt = bundle.build(as_source, callers=[program])
        return _files(board, as_source, "") | rebuilt | {"code.py": program.encode()}
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(io.StringIO()):
        with redirect_stderr(io.StringIO()):
            install(Path(scratch), board, as_source, None)
        paths = [path for path in Path(scratch).rglob("*") if path.is_file()]
        return {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}


def first_picture(pico: Pico) -> float:
    """Run until it has been drawn. Returns when that was, in milliseconds from power-on."""
    waited = 0.0
    for _ in range(_BOOT_TRIES):
        answer = pico.boot()
        if answer.frames or pico.crashed:
            return waited + (answer.last_ms if answer.frames else 0)
        if answer.halted:
            raise BenchError(answer.halted)
        waited += answer.lasted_ms
    raise BenchError("there was no first picture")


def answered(pico: Pico, steps: str, quiet_ms: float = 120) -> list[Answer]:
    """Play presses, each of which must change the screen."""
    answers = pico.play(steps, quiet_ms)
    if pico.crashed:
        raise BenchError(last_words(pico.console))
    if not all(answer.frames for answer in answers):
        raise BenchError(f"one of these was not answered in time: {steps}")
    return answers


def last_words(console: list[str]) -> str:
    """The error that a console shows and where it was raised, or else its end."""
    errors = [number for number, line in enumerate(console, 1) if _FAULT.search(line)]
    lines = console[: errors[0]] if errors else console
    return "; ".join(line.strip() for line in lines[-3:])


def saved(game: History, settings: dict[str, int] | None = None, steps: str = "") -> bytes:
    """The nvm after a game's moves and then some steps; without animation unless it is set."""
    position = game.position
    chosen = dict(zip(games.load(position.NAME).OPTIONS, position.options, strict=True))
    chosen |= {"animation": 0, **(settings or {})}
    with POWER_ON, without_screen():
        player = Player(VirtualHandheld(LARGE), game.deal, None, chosen, position.NAME)
        session = player.session
        session.game.begin_at(game.start, game.first)
        for number in range(game.first, game.made):
            session.game.play(game.move_at(number))
            session.flags |= STARTED
        session.unsaved |= WHOLE_GAME
        player.app.follow(("table",))
        return player.press(steps).nvm()
