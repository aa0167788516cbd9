"""Slices of `run.py soak`, the steps that it and the benchmark give firmware, and long games."""

import subprocess
import sys
from pathlib import Path

import pytest
from helpers import start

from klondike.games import NAMES
from klondike.scenes import ceremony
from klondike.view.bars import Bars
from klondike_pc.virtual import VirtualHandheld
from tools import ROOT
from tools.bench import MENU_TOUR, memory
from tools.bench.__main__ import _parts as bench_parts
from tools.handheld import Player, fresh_drawing, without_screen
from tools.soak import SoakError, desktop, device
from tools.soak.quick import quick_drawing


@pytest.mark.parametrize("seed", [1, 6, 11, 12])  # each size and each language
def test_random_presses_find_no_fault(seed):
    counts = desktop.run(seed, 800)
    assert counts["screens compared"] == 2 and counts["clock wraps"]


def printed_by(tool, *arguments):
    command = [sys.executable, "-m", f"tools.{tool}", "--jobs=1", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_the_rates_begin_as_the_first_release_printed_them():
    lines = printed_by("rates", "--deals=1", "--only", "hint", "verdicts", "grades").splitlines()
    assert lines[:2] == ["| Over 1 deals each | Draw 1 | Draw 3 |", "|---|---|---|"]
    assert [line.split(" | ")[0] for line in lines[2:]] == [
        "| The fair hint wins",
        "| Mid-game positions decided",
        *(f"| A fallible player wins, {grade} deals" for grade in ("easy", "medium", "hard")),
    ]


def test_a_clean_soak_ends_as_the_first_releases_did():
    assert printed_by("soak", "--presses=1", "--seed=1").startswith("No fault in 2000 presses")


def test_the_soak_notices_a_game_that_is_not_counted(monkeypatch):
    monkeypatch.setattr("klondike.player.accounts._count", lambda *_: None)
    monkeypatch.setattr(ceremony, "enter_game", lambda _: None)
    with pytest.raises(SoakError, match="played and won"):
        desktop.run(1)


def test_the_soak_notices_a_stale_picture(monkeypatch):
    show_status, shown = Bars.show_status, set()

    def show_once(bars):
        if bars not in shown:
            shown.add(bars)
            show_status(bars)

    monkeypatch.setattr(Bars, "show_status", show_once)
    with pytest.raises(SoakError, match="screen differs"):
        desktop.run(1)


@pytest.mark.parametrize("steps", ["b right a", "start up up a up up a"])
def test_quick_drawing_paints_what_blinka_does(steps):
    with without_screen():
        player = start().press(steps)
    by_blinka = fresh_drawing(player)
    with quick_drawing():
        assert fresh_drawing(player) == by_blinka == fresh_drawing(player)


def test_the_benchmarks_steps_go_through_every_page_and_all_that_the_coach_does():
    with quick_drawing(), without_screen():
        player, toured = start().press("start"), set()
        for step in MENU_TOUR.split():
            toured.add(player.press(step).where)
        assert player.where == "main" and len(toured) == 18
        player = Player(VirtualHandheld((160, 128), bytearray(memory.mid_game())))
        assert memory.shortfall(player.session)
        for steps, _ in memory.everything():
            player.press(steps)
        assert not memory.shortfall(player.session)


def stand_in(readings=(), skipped=0):
    """A rig that plays on the PC."""

    def play(steps):
        twin = device.Twin((160, 128))
        for step in steps[1 + skipped :]:
            twin.measure() if step == device.MEASURE else twin.press(step)
        return [f"=free klondike {free}" for free in readings], twin.session

    return device.Rig((160, 128), play)


def test_the_firmware_soaks_steps_win_every_game():
    with quick_drawing():
        assert ", ".join(NAMES) in device.wins(stand_in(), NAMES)
        with pytest.raises(SoakError, match="on the PC"):
            device.wins(stand_in(skipped=1), ["golf"])


def test_the_firmware_soak_notices_a_leak_but_not_a_warming_up():
    with quick_drawing():
        assert "at most 16 bytes" in device.changes(stand_in([9000, 7000, 5016, 5000]), 7)
        with pytest.raises(SoakError, match="fell by 2000"):
            device.changes(stand_in([9000, 7000, 5000, 3000]), 1)


def test_a_move_costs_as_little_after_10000_moves_as_after_100():
    def calls_after(moves):
        player, calls = start(), []
        game = player.session.game
        while game.made < moves:
            game.play(game.position.stock_move())
        player.press("b")
        sys.setprofile(lambda *_: calls.append(1))
        player.press("b " * 18)
        sys.setprofile(None)
        return len(calls)

    with quick_drawing(), without_screen():
        assert calls_after(10_000) < 1.1 * calls_after(100)


def test_every_part_that_the_benchmark_lists_is_one_that_it_runs():
    listed, run = (list(bench_parts(Path(), heap_kb, 0, Path())) for heap_kb in (0, 120))
    assert listed == run
