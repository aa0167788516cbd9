"""The device's code as it is installed, and on MicroPython."""

import ast
import io
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from helpers import menu, play, start

from klondike.engine.game import Game
from klondike.engine.rules import Rules
from klondike.scenes import MOVING
from klondike_pc import bundle
from klondike_pc.compiler import compile_mpy
from tools import ROOT, firmware
from tools.bench import TO_THE_GAMES, memory
from tools.firmware import EMULATOR
from tools.robot import own_wins

UF2 = os.environ.get("CIRCUITPYTHON_UF2")
ENGINE_FILES = re.compile(r"klondike/(__init__|engine/)")
NOT_IN_PLAY_ON_A_PICO = re.compile(
    r"klondike/(device/(always_lit|boards|chip|custom|pad|panels|pin_check|settings_file|speakers"
    r"|stand_ins)|(start|view)/(canvas|crash|detect|mistakes|selftest)|player/format_1)"
)
NAMES_BEFORE_A_STEP = 1270  # one more, and the firmware needs a large piece of heap for a new pool


def on_micropython(files, program):
    """The lines that a program prints."""
    if not shutil.which("node") or not (EMULATOR / "node_modules").is_dir():
        assert not os.environ.get("CI"), "CI must run MicroPython"
        pytest.skip("MicroPython comes from npm: install Node.js, then use `run.py test`")
    request = json.dumps({"files": files, "program": program})
    command = ["node", EMULATOR / "micropython.mjs"]
    done = subprocess.run(command, input=request, capture_output=True, text=True, timeout=120)
    assert not done.returncode, done.stdout + done.stderr.partition("PythonError:")[2][-3000:]
    return done.stdout.splitlines()


def test_every_device_file_compiles_with_mpy_cross():
    sources = [path for path in bundle.sources().values() if path.suffix == ".py"]
    assert len(sources) > 40
    assert {compile_mpy(path.name, path.read_text("utf-8"))[:2] for path in sources} == {b"C\x06"}


HEAP_LOCKED = """
import micropython
from klondike.engine.game import Game
from klondike.engine.rules import Rules
def run(deal, draw, moves):
    game = Game(deal, Rules(draw))
    micropython.heap_lock()
    for move in moves:
        game.play(move)
    won = game.position.is_won()
    while game.undo():
        pass
    while game.redo():
        pass
    micropython.heap_unlock()
    print(won, game.score(), game.first, list(game.position.piles[6][:7]))
for entry in GAMES:
    try:
        run(*entry)
    except MemoryError:  # a locked heap could not even report it
        micropython.heap_unlock()
        print("it allocated")
"""


def test_on_micropython_moves_undo_and_redo_allocate_nothing():
    games = [
        play(Game(entry["deal"], Rules(entry["draw"])), *entry["moves"]) for entry in own_wins()
    ]
    lines = [[game.move_at(number) for number in range(game.made)] for game in games]
    games.append(Game(999_999_999))
    lines.append([])
    for _ in range(1500):  # past the history limit
        lines[-1].append(games[-1].position.stock_move())
        games[-1].play(lines[-1][-1])
    data = [(game.deal, game.rules.draw, line) for game, line in zip(games, lines, strict=True)]
    assert on_micropython(engine_alone(HEAP_LOCKED), f"GAMES = {data}\n{HEAP_LOCKED}") == [
        f"{game.position.is_won()} {game.score()} {game.first} {list(game.position.piles[6][:7])}"
        for game in games
    ]


class WithoutBitLength(ast.NodeTransformer):
    """CircuitPython's whole numbers have that method, and MicroPython's do not."""

    def visit_Call(self, node):  # noqa: N802
        if getattr(node.func, "attr", "") != "bit_length":
            return self.generic_visit(node)
        return ast.parse(f"len(bin({ast.unparse(node.func.value)}).lstrip('0b'))", mode="eval").body


def installed(*callers):
    """The drive's files, with the modules as the text that the installer compiles."""
    shortened = {
        name: ast.unparse(WithoutBitLength().visit(ast.parse(text)))
        if "bit_length" in text
        else text
        for name, text in bundle.shortened_modules(callers).items()
    }
    return {
        name: shortened.get(name) or list(path.read_bytes())
        for name, path in bundle.sources().items()
    }


def engine_alone(*callers):
    return {name: data for name, data in installed(*callers).items() if ENGINE_FILES.match(name)}


def test_the_engine_loads_alone_from_an_installed_drive_with_all_that_its_page_lists():
    page = (ROOT / "docs" / "engine.md").read_text("utf-8")
    modules, of_a_game, of_a_position = re.findall(r"\|---\|\n((?:\|.*\n)+)", page)[:3]
    program = page.split("```python\n")[1].split("```")[0]

    def listed(text):
        return re.findall(r"`([A-Za-z_]+)[`(\[]", text)

    for module, *names in map(listed, modules.splitlines()):
        program += f"from klondike.engine.{module} import {', '.join(names)}\n"
    for owner, table in (("game", of_a_game), ("game.position", of_a_position)):
        cells = [row.split("|")[1] for row in table.splitlines()]
        program += "".join(f"{owner}.{name}\n" for name in listed(" ".join(cells)))
    assert "HISTORY_LIMIT" in program and "game.position.cards_moved" in program
    program += """
from klondike.engine.rules import STANDARD, UNLIMITED
game = Game(deal=1, rules=Rules(draw=1, passes=UNLIMITED, scoring=VEGAS))
game.play(move=make_move(source=5, destination=FOUNDATION), automatic=False)
print(describe(game=game, seconds=0)["moves"], game.score(seconds=0), end=" ")
print(card_text(card_of(suit=0, rank=1)))
"""
    assert on_micropython(engine_alone(), program) == ["['cf 5'] -47 AH"]


@pytest.fixture(scope="module")
def long_evening():
    """Every page, all that the coach does, a win, and each game; and the saves that it leaves."""
    nvm = memory.mid_game()
    steps = " ".join(steps for steps, _ in memory.everything())
    steps += f" {TO_THE_GAMES} right a b right a a start start" * 3
    steps += f" {TO_THE_GAMES} down a down a b"
    program = (ROOT / "tests" / "small_heap.py").read_text("utf-8")
    return f"NVM, STEPS = {nvm!r}, {steps!r}\n{program}"


def on_cpython(program):
    command = [
        sys.executable,
        "-I",
        "-c",
        f"import sys; sys.path.append({str(ROOT)!r}); exec(input())",
    ]
    done = subprocess.run(command, input=f"exec({program!r})", capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def with_room(long_evening):
    outcome, let_go = on_cpython(f"HEAP = None\n{long_evening}")
    assert not let_go
    return outcome


@pytest.mark.parametrize("python", ["CPython", "MicroPython"])
def test_on_a_small_heap_code_comes_and_goes_and_the_game_is_the_same(
    python, long_evening, with_room
):
    program = f"HEAP = 70_000\n{long_evening}"
    if python == "CPython":
        outcome, let_go = on_cpython(program)
    else:
        outcome, let_go = on_micropython(installed(long_evening), program)
    assert outcome == with_room
    scenes = {f"klondike.scenes.{name}" for name in ("table", "menu", "coach")}
    assert scenes | {"klondike.start.resume", "klondike.games.klondike"} <= set(let_go.split())
    assert not {"klondike.app", "klondike.stage", "klondike.view.screen"} & set(let_go.split())


@pytest.mark.parametrize("is_small", [True, False], ids=["small", "roomy"])
@pytest.mark.parametrize("ending", ["press", "tick", "hurry"])
def test_only_a_small_heap_naps_before_a_scene_goes_however_it_ends(ending, is_small, monkeypatch):
    """The nap overwrites the scene's address, should an interrupt have left it on the stack."""
    player = menu(start(settings={"animation": 1}))
    stage, calls = player.app.stage, mock.Mock()
    stage._is_small = is_small
    if ending != "press":
        stage.enter(("deal", ("klondike", 7)))
        assert player.scene.pace == MOVING
    for owner, name in ((player.device, "sleep"), (stage, "enter"), (player.scene, "tick")):
        calls.attach_mock(mock.Mock(side_effect=getattr(owner, name)), name)
        monkeypatch.setattr(owner, name, getattr(calls, name))
    player.press({"press": "b", "tick": "wait=3000", "hurry": "right"}[ending])
    before_the_table = calls.mock_calls[: calls.mock_calls.index(mock.call.enter(("table",)))]
    assert (before_the_table[-1:] == [mock.call.sleep(0.002)]) == is_small


@pytest.mark.skipif(bool(firmware.missing(UF2)), reason=firmware.missing(UF2))
def test_the_names_of_all_games_together_fit_the_firmwares_pool_of_names():
    """The firmware says which names cost nothing: those that it holds itself."""
    blocks = Path(UF2).read_bytes()
    built_in = b"".join(blocks[at + 32 : at + 288] for at in range(0, len(blocks), 512))
    names = set()
    for place, data in bundle.build(False).items():
        if place.endswith(".mpy") and not NOT_IN_PLAY_ON_A_PICO.match(place):
            names.update(names_in(data))
    count = sum(b"\0" + name + b"\0" not in built_in for name in names)
    assert 500 < count < NAMES_BEFORE_A_STEP


def names_in(mpy):
    """The table of names that follows a .mpy's header. The commonest are only a number."""
    file = io.BytesIO(mpy[4:])

    def number():
        value, byte = 0, 0x80
        while byte & 0x80:
            byte = file.read(1)[0]
            value = value << 7 | byte & 0x7F
        return value

    count, _ = number(), number()
    for _ in range(count):
        length, is_common = divmod(number(), 2)
        if not is_common:
            yield file.read(length + 1)[:-1]


def test_boot_py_turns_off_what_the_board_has_and_leaves_the_drive(monkeypatch):
    disabled = []
    for name in ("usb_hid", "storage", "usb_cdc"):
        monkeypatch.setitem(
            sys.modules, name, SimpleNamespace(disable=lambda name=name: disabled.append(name))
        )
    runpy.run_path(str(ROOT / "boot.py"))
    assert disabled == ["usb_hid"]


def test_an_unknown_board_is_told_what_to_do(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "board", SimpleNamespace(board_id="toaster"))
    monkeypatch.setitem(sys.modules, "supervisor", SimpleNamespace())
    monkeypatch.setattr(sys.implementation, "version", (10, 2, 1))
    runpy.run_path(str(ROOT / "code.py"), run_name="__main__")
    assert "toaster" in capsys.readouterr().out.partition("raspberry_pi_pico")[0]
