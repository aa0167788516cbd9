"""The installed game on real CircuitPython, in an emulated Pico. Slow: minutes, not seconds."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from helpers import (
    AFTER_THOUGHT,
    ROOM_FOR_A_PRESS,
    SMALL,
    everything,
    longest_column,
    seat,
    start,
    winning_presses,
)

from klondike.coach.catalogue import look_up
from klondike.engine.game import Game
from klondike.player.session import HINTED
from klondike_pc.install import install
from klondike_pc.virtual import VirtualHandheld
from tools import ROOT, firmware
from tools.bench import HEAP_KB, MENU_TOUR, TO_THE_COACH, TO_THE_GAMES
from tools.bench.memory import mid_game
from tools.bench.reviews import review
from tools.bench.stand import Stand, saved
from tools.firmware import NVM_SIZE, Pico, flash_image
from tools.handheld import Player, saved_session, without_screen
from tools.players import SLIPS, wins
from tools.wear import fill_records

UF2 = os.environ.get("CIRCUITPYTHON_UF2")
pytestmark = pytest.mark.skipif(bool(firmware.missing(UF2)), reason=firmware.missing(UF2))

BELOW_THE_STATUS_LINE = slice(2 * 320 * 13, None)
BETWEEN_THE_BARS = slice(2 * 320 * 13, 2 * 320 * 227)


FIRST_RELEASE = "12d71f1"


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drive")
    install(folder, None, False, None)
    return folder


def test_a_whole_game_is_won_under_the_heap_cap_and_looks_as_it_does_on_a_pc(drive):
    deal, draw, moves = winning_presses()
    twin = start(deal, draw, (320, 240))
    with Pico(UF2, flash_image(drive, HEAP_KB, twin.nvm())) as pico:
        pico.play("wait=3000")
        pico.boot()
        for first in range(0, len(moves) - 1, 25):
            steps = " ".join(moves[first : min(first + 25, len(moves) - 1)])
            if first == 50:
                pico.play(f"start {MENU_TOUR} start", quiet_ms=400)
                twin.press(f"start {MENU_TOUR} start")
            pico.play(steps + " wait=600")
            assert not pico.crashed, pico.console
            picture = twin.press(steps + " wait=600").device.panel.pixels
            assert pico.picture()[BELOW_THE_STATUS_LINE] == picture[BELOW_THE_STATUS_LINE]
        pico.play(moves[-1] + " wait=2000")
        assert not pico.crashed and saved_session(pico.flash()).is_won()


def test_under_the_heap_cap_the_coach_advises_as_it_does_on_a_pc(drive):
    steps = "down=500 wait=2000 a " * 3 + f"b b {TO_THE_COACH} wait=900 down a wait=7000"
    twin = start(size=(320, 240))
    with Pico(UF2, flash_image(drive, HEAP_KB, twin.nvm())) as pico:
        pico.play("wait=3000")
        pico.boot()
        pico.play(steps, quiet_ms=500)
        assert twin.press(steps).where == "winnable" and not pico.crashed
        assert everything(saved_session(pico.flash())) == everything(twin.session)
        assert pico.picture()[BETWEEN_THE_BARS] == twin.device.panel.pixels[BETWEEN_THE_BARS]


@pytest.mark.parametrize(("deal", "slips", "lost_at"), [(2, 0, 15), (3, SLIPS, 65), (4, 0, 76)])
def test_under_the_heap_cap_the_review_finds_the_losing_move(deal, slips, lost_at):
    game = Game(deal)
    assert not wins(game, slips)
    with Stand(UF2).boot(saved(game), HEAP_KB) as pico:
        review(pico)
        pico.play("wait=1500")
        assert saved_session(pico.flash()).lost_from == lost_at + 1


def test_under_the_heap_cap_a_win_that_a_long_search_found_outlives_a_power_cut():
    stand, player = Stand(UF2), start(50069, size=(320, 240), game="golf")
    player.press(f"{TO_THE_COACH} wait=900 down a wait=7000 b")
    with stand.boot(player.nvm(), HEAP_KB) as pico:
        pico.play("down=500 wait=3000 a wait=1000 " * 3, quiet_ms=500)
        session = saved_session(pico.flash())
        assert [session.game.move_at(at) for at in range(3)] == list(player.session.plan[:3])
        assert not pico.crashed and session.game.made == 3


def test_words_over_a_column_that_has_the_bars_room_look_as_they_do_on_a_pc(drive, tmp_path):
    shutil.copytree(drive, tmp_path, dirs_exist_ok=True)
    (tmp_path / "settings.toml").write_text('KLONDIKE_PANEL = "ST7735"\n')
    twin = seat(start(), longest_column())
    with Pico(UF2, flash_image(tmp_path, nvm=twin.nvm())) as pico:
        pico.boot()
        for steps in ("select", f"{TO_THE_COACH} wait=900 down a wait=7000", "b wait=900"):
            pico.play(steps, quiet_ms=500)
            rows, pixels = pico.picture(), twin.press(steps).device.panel.pixels
            width, height = SMALL
            assert b"".join(rows[640 * y :][: 2 * width] for y in range(height)) == pixels


@pytest.mark.parametrize(
    ("row", "steps", "most_pixels"),
    [
        ("down a wait=7000", "b", 20_000),  # the coach's answer
        ("up up up a wait=9000", "left left right b", 30_000),  # the review
        ("up up a", "a", 70_000),  # the stock
    ],
)
def test_a_press_over_the_table_redraws_no_box_between_distant_layers(
    drive, row, steps, most_pixels
):
    with Pico(UF2, flash_image(drive, nvm=mid_game())) as pico:
        pico.play("wait=5000")
        pico.play(f"{TO_THE_COACH} {row}", quiet_ms=500)
        assert all(0 < answer.pixels < most_pixels for answer in pico.play(steps, quiet_ms=500))


@pytest.mark.parametrize("name", ["klondike", "spider"])
def test_menus_and_coach_fit_the_smaller_stack_of_circuitpython_9(drive, tmp_path, name):
    shutil.copytree(drive, tmp_path, dirs_exist_ok=True)
    (tmp_path / "settings.toml").write_text("CIRCUITPY_PYSTACK_SIZE = 1536\n")
    with Pico(UF2, flash_image(tmp_path, HEAP_KB, start(game=name).press("b").nvm())) as pico:
        pico.play("wait=3000")
        pico.boot()
        for row in ("down", "down down", "up up up"):  # the verdict, take me back, the review
            pico.play(f"{TO_THE_COACH} wait=900 {row} a wait=9000 start wait=2000", quiet_ms=600)
        pico.play("down=500 wait=4000")
        assert not pico.crashed, pico.console
        assert saved_session(pico.flash()).flags & HINTED


def test_a_plain_source_copy_plays_and_each_power_on_deals_anew(tmp_path):
    install(tmp_path, None, True, None)
    (tmp_path / "klondike.sav").unlink()
    deals, slowly = set(), MENU_TOUR.replace(" a ", " a wait=700 ")
    for seed in (1, 2):
        with Pico(UF2, flash_image(tmp_path), seed=seed) as pico:
            pico.play("wait=14000 b wait=3000")
            if seed == 1:
                pico.play(f"start wait=4000 {slowly} start wait=2000", quiet_ms=400)
            assert not pico.crashed, pico.console
            deals.add(saved_session(pico.flash()).game.deal)
            assert saved_session(pico.flash()).game.made == 1
    assert len(deals) == 2


def test_the_stored_sample_opens_under_the_heap_cap(drive, monkeypatch):
    sample = (ROOT / "tests" / "data" / "format-1.sav").read_bytes()
    pictures = []  # so long a game leaves the heap at the line where the courts lose theirs
    for room_wanted in (0, sys.maxsize):
        monkeypatch.setattr("klondike.stage._COURTS_BYTES", room_wanted)
        twin = Player(VirtualHandheld((320, 240), bytearray(sample)))
        twin.press("b select select wait=500")
        pictures.append(twin.device.panel.pixels[BELOW_THE_STATUS_LINE])
    with Pico(UF2, flash_image(drive, HEAP_KB, sample)) as pico:
        pico.play("wait=3000")
        pico.boot()
        pico.play("b select select wait=500")
        assert not pico.crashed, pico.console
        assert everything(saved_session(pico.flash())) == everything(twin.session)
        assert pico.picture()[BELOW_THE_STATUS_LINE] in pictures


def test_a_crash_prints_the_game_and_a_button_resumes_it(drive, tmp_path):
    shutil.copytree(drive, tmp_path / "drive", ignore=shutil.ignore_patterns("games.bin"))
    with Pico(UF2, flash_image(tmp_path / "drive", HEAP_KB, start().press("b").nvm())) as pico:
        pico.play("wait=3000")
        pico.boot()
        pico.play(TO_THE_GAMES.removesuffix(" a"), quiet_ms=400)
        pico.play("a wait=1500 a wait=6000 b wait=500")  # a small heap may have to restart
        assert sum(line.startswith("Traceback") for line in pico.console) == 1, pico.console
        report = json.loads(next(line for line in pico.console if line.startswith("{")))
        assert report == {"games": [{"deal": 1, "draw": 3, "moves": ["draw"]}]}
        assert saved_session(pico.flash()).game.made == 2


def test_a_missing_library_is_named_with_what_to_do(drive, tmp_path):
    shutil.copytree(drive, tmp_path / "drive", ignore=shutil.ignore_patterns("adafruit_displayio*"))
    with Pico(UF2, flash_image(tmp_path / "drive")) as pico:
        answer = pico.play("wait=4200")[0]
    said = " ".join(pico.console)
    assert "adafruit_displayio_layout" in said and "Install it again" in said
    assert "Traceback" not in said and answer.pixels and answer.backlight


def test_a_missing_font_is_named_on_a_lit_screen(drive, tmp_path):
    shutil.copytree(drive, tmp_path / "drive", ignore=shutil.ignore_patterns("font_large.bin"))
    with Pico(UF2, flash_image(tmp_path / "drive")) as pico:
        assert pico.play("wait=5000")[0].backlight and any(pico.picture()[BETWEEN_THE_BARS])
    assert "font_large.bin. Install it again" in pico.console[-1]


def test_a_copy_by_hand_that_the_heap_cannot_hold_says_so_with_the_light_on(tmp_path):
    install(tmp_path, None, True, None)
    on_the_console = 0  # where the heap happens to have no gap for the crash screen's font
    for heap_kb in (116, 120, 124):
        with Pico(UF2, flash_image(tmp_path, heap_kb)) as pico:
            assert pico.play("wait=22000")[0].backlight
        said = " ".join(pico.console)
        assert "MemoryError" in said and "Code done" not in said
        on_the_console += "Install it again" in said
    assert on_the_console <= 1


def test_a_cut_at_each_flash_operation_around_an_erase_is_followed_by_a_resume(drive):
    with without_screen():
        twin = start(settings={"sound": 0})
        while len(twin.nvm().rstrip(b"\xff")) < NVM_SIZE - 520:
            twin.press("b")
        nvm, states = twin.nvm(), [everything(twin.session)]
        states += [everything(twin.press("b").session) for _ in range(4)]
    with Pico(UF2, flash_image(drive, nvm=nvm), battery=True) as pico:
        pico.play("wait=2600")  # the firmware writes its own files at its first boot
        flash = pico.flash()

    def run(cut_at):
        with Pico(UF2, flash, battery=True, cut_at=cut_at) as pico:
            pico.boot()
            pico.play("wait=4000")
            answers = []
            while len(answers) < 3 and not (answers and answers[-1].halted):
                answers += pico.play("b", quiet_ms=400)
            return answers, pico.flash()

    answers, whole = run(0)
    operations = [(kind, part) for answer in answers for kind, part, _ in answer.flash]
    assert operations.index(("program", "drive")) < operations.index(("erase", "nvm"))
    assert operations.count(("erase", "nvm")) == 1  # as the table of wear supposes
    changed = [at for at in range(NVM_SIZE, len(flash)) if flash[at] != whole[at]]
    save_file = flash.index(b"\xff" * 12288, NVM_SIZE)
    assert save_file + 4096 <= changed[0] and changed[-1] < save_file + 8192

    for cut_at in range(1, len(operations) + 1):
        answers, torn = run(cut_at)
        assert answers[-1].halted == "power cut"
        assert torn[NVM_SIZE:save_file] == flash[NVM_SIZE:save_file]
        assert torn[save_file + 12288 :] == flash[save_file + 12288 :]
        with Pico(UF2, torn, battery=True) as pico:
            pico.boot()
            pico.play("wait=300")
            assert (
                everything(saved_session(pico.flash()))
                in states[len(answers) - 1 : len(answers) + 1]
            )


def test_a_small_drives_source_form_plays_with_the_coach_under_the_heap_cap(tmp_path):
    install(tmp_path, "raspberry_pi_pico_w", True, None)
    with Pico(UF2, flash_image(tmp_path, HEAP_KB, start(size=(320, 240)).nvm())) as pico:
        pico.play("wait=9000")
        pico.play(f"start {MENU_TOUR} start down=500 wait=6000 a wait=1500", quiet_ms=900)
        assert not pico.crashed, pico.console
        session = saved_session(pico.flash())
        assert session.game.made and session.flags & HINTED


def test_a_small_drives_form_deals_from_the_catalogue_and_hints_from_it(tmp_path):
    install(tmp_path, "raspberry_pi_pico_w", False, None)
    with Pico(UF2, flash_image(tmp_path, HEAP_KB)) as pico:
        pico.play("wait=3000")
        pico.boot()
        pico.play("up wait=1500")  # past the welcome
        twin = Player(VirtualHandheld((320, 240), bytearray(pico.flash()[:NVM_SIZE])))
        assert look_up(twin.session.game.deal, 3)[0]
        steps = "down=500 wait=2500 a wait=700 " * 4
        pico.play(steps, quiet_ms=500)
        assert not pico.crashed, pico.console
        assert (
            everything(saved_session(pico.flash()))[1] == everything(twin.press(steps).session)[1]
        )


def test_the_fullest_save_opens_and_is_rewritten_under_the_heap_cap(drive):
    sample = (ROOT / "tests" / "data" / "format-1-full.sav").read_bytes()
    with without_screen():
        twin = Player(VirtualHandheld((320, 240), bytearray(sample)))
        fill_records(twin.session)
        twin.press("b")
    with Pico(UF2, flash_image(drive, HEAP_KB, twin.nvm()), battery=True) as pico:
        pico.play("wait=4000")
        pico.boot()
        steps = "wait=4000 b b wait=3000"  # the table may have to make way for the rewrite
        answers = pico.play(steps, quiet_ms=400)
        assert not pico.crashed, pico.console
        assert ("erase", "nvm") in [
            entry[:2] for answer in answers for entry in map(tuple, answer.flash)
        ]
        assert everything(saved_session(pico.flash())) == everything(twin.press(steps).session)


def released_drive(scratch):
    """A folder that the first release's own installer has written."""
    tree, folder = scratch / "released", scratch / "drive"
    archive = ["git", "-C", ROOT, "archive", "-o", scratch / "released.tar", FIRST_RELEASE]
    if not shutil.which("git") or subprocess.run(archive, capture_output=True).returncode:
        pytest.skip("the first release is not in this checkout's history")
    shutil.unpack_archive(scratch / "released.tar", tree, filter="data")
    installer = [sys.executable, "-P", "-m", "klondike_pc", "install", folder]
    subprocess.run(installer, env=os.environ | {"PYTHONPATH": str(tree)}, check=True)
    return folder


def test_the_first_releases_drive_and_save_are_upgraded_with_a_cut_at_each_flash_operation(
    tmp_path,
):
    sample = (ROOT / "tests" / "data" / "format-1-full.sav").read_bytes()
    with Pico(UF2, flash_image(released_drive(tmp_path), nvm=sample), battery=True) as pico:
        pico.play("wait=9000 b wait=1000")  # its nvm is nearly full, so it writes both copies
        assert not pico.crashed, pico.console
        nvm, disk = pico.flash()[:NVM_SIZE], tmp_path / "drive.img"
        disk.write_bytes(pico.flash()[NVM_SIZE:])
    (folder := tmp_path / "upgraded").mkdir()
    subprocess.run(["mcopy", "-s", "-i", disk, "::*", folder], check=True)
    assert (
        nvm != sample
        and nvm[:5] == b"KLON\1"
        and nvm[:13] in (folder / "klondike.sav").read_bytes()
    )
    install(folder, None, False, None)
    assert not list(folder.rglob("*.bak")) and not (folder / "klondike" / "play").exists()
    with without_screen():
        twin = Player(VirtualHandheld((320, 240), bytearray(nvm)))
        before, after = everything(twin.session), everything(twin.press("b").session)
    with Pico(UF2, flash_image(folder, nvm=nvm), battery=True) as pico:
        pico.play("wait=2600")  # the firmware writes its own files at its first boot
        flash = pico.flash()

    def run(flash, steps, cut_at=0):
        with Pico(UF2, flash, battery=True, cut_at=cut_at) as pico:
            answers = pico.play(steps, quiet_ms=1000)
            assert not pico.crashed, pico.console
            return answers[-1], pico.flash()

    answer, whole = run(flash, "wait=8000 b")
    assert whole[:5] == b"KLON\2" and everything(saved_session(whole)) == after
    for cut_at in range(1, len(answer.flash) + 1):
        cut, torn = run(flash, "wait=8000 b", cut_at)
        assert cut.halted == "power cut"
        assert everything(saved_session(run(torn, "wait=6000")[1])) in (before, after)


@pytest.mark.parametrize("heap_kb", [138, None], ids=["barely roomy", "whole"])
def test_after_a_long_thought_the_hint_and_the_menu_are_ready_with_room_to_spare(heap_kb):
    with Stand(UF2).boot(start().press("b").nvm(), heap_kb, AFTER_THOUGHT) as pico:
        pico.play("wait=1000 b wait=6000")
        *ready, free = pico.console[-1].split()
        assert ready == ["True", "True"] and int(free) > ROOM_FOR_A_PRESS


_COUNTING_EVENTS = """
import microcontroller, random
from klondike.device.pico import PICO
from klondike.device.wiring import Wiring
wiring, count = Wiring(PICO), 0
print("ready")
while True:
    microcontroller.delay_us(random.randrange(8000))
    while wiring.keys.get_into(wiring.key_event):
        count += 1
        if not count % 16000:
            print("events", count)
"""


def test_no_event_is_left_behind_when_buttons_change_in_the_middle_of_reads():
    with Stand(UF2).switch_on(b"", None, _COUNTING_EVENTS) as pico:
        pico.play("wait=4000")
        pico.play("up+down+left+right+a+b+start+select=5 wait=5 " * 5000 + "wait=500", 0)
        assert pico.console[-1] == "events 80000"


_WEIGHING_LITTER = """
import gc
from klondike.coach.klondike.board import Board
from klondike.coach.klondike.walk import Walker
from klondike.engine.game import Game
walk = Walker(Board(Game(2).position), 2048).walk(True, True, False)
gc.collect()
gc.disable()
before = gc.mem_alloc()
for _ in range(100):
    next(walk)
print("bytes", gc.mem_alloc() - before)
"""


def test_klondikes_search_leaves_no_litter_for_each_position():
    line = next(line for line in Stand(UF2).run(_WEIGHING_LITTER) if line.startswith("bytes"))
    assert int(line.split()[1]) < 100 * 16  # the least that an object takes
