"""Cables, cuts and flat batteries on real Pico and PyBadge firmware. Slow: minutes."""

import os

import pytest
from helpers import (
    AFTER_THOUGHT,
    ROOM_FOR_A_PRESS,
    everything,
    moves_of,
    reboot,
    start,
    winning_presses,
)

from klondike_pc.install import install
from tools import firmware, pybadge
from tools.bench.stand import fill
from tools.firmware import NVM_SIZE, Pico, flash_image
from tools.handheld import Player, saved_session, without_screen
from tools.pybadge import PyBadge

UF2 = os.environ.get("CIRCUITPYTHON_UF2")
NO_PICO, NO_PYBADGE = firmware.missing(UF2), pybadge.missing()
BOOT = "wait=6000"
SETTLE = "wait=5000"  # a SAMD51 has saved by then, and any board knows that a PC has gone
PANEL_SLEEP = 0x10


@pytest.fixture(scope="module")
def pico_drive(tmp_path_factory):
    if NO_PICO:
        pytest.skip(NO_PICO)
    folder = tmp_path_factory.mktemp("pico")
    install(folder, "raspberry_pi_pico", False, None)
    return folder


def installed_pybadge(scratch, as_source, prelude=""):
    """After its first boot, at which the firmware writes files of its own."""
    if NO_PYBADGE:
        pytest.skip(NO_PYBADGE)
    (scratch / "files").mkdir()
    install(scratch / "files", "pybadge", as_source, None)
    code = scratch / "files" / "code.py"
    code.write_text(prelude + code.read_text())
    badge = PyBadge(scratch / "files", scratch / "flash.bin")
    badge.play("wait=3500")
    return badge


@pytest.fixture(scope="module")
def new_pybadge(tmp_path_factory):
    return installed_pybadge(tmp_path_factory.mktemp("pybadge"), False)


@pytest.fixture
def badge(new_pybadge, tmp_path):
    """With deal 1 on its table."""
    badge = new_pybadge.copy(tmp_path / "flash.bin")
    badge.put_save(start().nvm())
    return badge


def resumed(badge):
    return Player(badge.model().power_on())


def a_win_in_three_parts():
    """A twin, and presses whose last part wins from where a power-on puts the cursor."""
    deal, draw, moves = winning_presses()
    with without_screen():
        player = start(deal, draw)
        for cut, presses in enumerate(moves, 1):
            player.press(presses)
            if (
                cut > len(moves) // 3
                and reboot(player).press(" ".join(moves[cut:])).session.is_won()
            ):
                break
    assert cut < len(moves)
    parts = moves[: cut // 2], moves[cut // 2 : cut], moves[cut:]
    return start(deal, draw), [" ".join(part) for part in parts]


def assert_won_alike(session, twin):
    """The records differ, by the time that the win took."""
    assert session.is_won() and everything(session)[:2] == everything(twin)[:2]


def test_a_pico_game_is_won_across_an_unplug_and_a_power_cut(pico_drive):
    twin, (opening, middle, ending) = a_win_in_three_parts()
    with Pico(UF2, flash_image(pico_drive, nvm=twin.nvm())) as pico:
        pico.play(f"{BOOT} {opening}")
        pico.unplug()
        pico.play(f"{SETTLE} {middle} wait=500")
        flash = pico.flash()
    assert everything(saved_session(flash)) == everything(twin.press(f"{opening} {middle}").session)
    with Pico(UF2, flash) as pico:
        pico.play(f"{BOOT} {ending} wait=2000")
        assert not pico.crashed, pico.console
        assert_won_alike(saved_session(pico.flash()), twin.press(ending).session)


def test_a_pybadge_game_is_won_across_an_unplug_and_a_power_cut(badge):
    twin, (opening, middle, ending) = a_win_in_three_parts()
    badge.put_save(twin.nvm())
    run = badge.play(f"{BOOT} {opening} unplug {SETTLE} {middle} {SETTLE}")
    assert not (run.crashed or run.erases("nvm")), run.console
    twin.press(f"{opening} {middle}")
    assert everything(resumed(badge).session) == everything(twin.session)
    run = badge.play(f"{BOOT} {ending} {SETTLE}", battery=True)
    assert not run.crashed, run.console
    assert_won_alike(resumed(badge).session, twin.press(ending).session)


def nearly_full_nvm():
    with without_screen():
        twin = start()
        while len(twin.nvm().rstrip(b"\xff")) < NVM_SIZE - 500:
            twin.press("b")
    return twin


def erased(answers):
    return [part for answer in answers for kind, part, _ in answer.flash if kind == "erase"]


def test_an_unplugged_pico_still_covers_its_erase_with_a_spare_copy(pico_drive):
    twin = nearly_full_nvm()
    with Pico(UF2, flash_image(pico_drive, nvm=twin.nvm())) as pico:
        pico.play(BOOT)
        pico.unplug()
        answers = pico.play(f"{SETTLE} b wait=500")
        flash = pico.flash()
    if answers[-1].halted == "reset":  # firmware before 10.0.1
        assert not erased(answers)
        with Pico(UF2, flash, battery=True) as pico:
            answers = pico.play(f"{BOOT} {SETTLE} b wait=500")
    assert erased(answers)[0] == "drive" and erased(answers)[-1] == "nvm"
    assert everything(saved_session(flash)) == everything(twin.press("b").session)


def test_plugging_a_pico_in_writes_nothing_and_the_pcs_write_reloads_it(pico_drive):
    twin = nearly_full_nvm()
    with Pico(UF2, flash_image(pico_drive, nvm=twin.nvm()), battery=True) as pico:
        assert "drive" in erased(pico.play(f"{BOOT} {SETTLE} b wait=500")[2:])
        pico.plug_in()
        assert not pico.play("wait=7000")[0].flash
        seconds = saved_session(pico.flash()).seconds
        pico.write_from_pc()
        pico.play(BOOT)
        assert saved_session(pico.flash()).seconds >= seconds + 7
        pico.play("b wait=500")
        assert "auto-reload" in " ".join(pico.console) and not pico.crashed, pico.console
        assert everything(saved_session(pico.flash())) == everything(twin.press("b b").session)


def test_plugging_a_pybadge_in_writes_nothing_and_a_cut_in_a_save_loses_only_that(badge, tmp_path):
    other = badge.copy(tmp_path / "other.bin")
    steps = f"{BOOT} b {SETTLE} b {SETTLE} plug wait=2000"
    run = badge.play(steps, battery=True)
    assert not run.steps[-1]["flash"] and len(moves_of(resumed(badge))) == 2
    in_the_last_save = sum(len(step["flash"]) for step in run.steps[:-2]) + 1
    assert other.play(steps, battery=True, cut_at=in_the_last_save).halted == "power cut"
    assert len(moves_of(resumed(other))) == 1
    assert not other.play(f"{BOOT} b {SETTLE}", battery=True).crashed
    assert len(moves_of(resumed(other))) == 2


def test_a_source_copy_whose_heap_has_grown_leaves_the_scratch_sector_alone(tmp_path):
    badge = installed_pybadge(tmp_path, True)
    badge.put_save(start().nvm())
    # The menu fills the heap. From source the coach can run short, and the rig cannot restart.
    run = badge.play(f"wait=12000 start wait=4000 b wait=4000 b {SETTLE} b {SETTLE}", battery=True)
    assert not run.crashed, run.console
    scratch_sector = badge.flash.stat().st_size - pybadge.NVM_SIZE - 4096
    assert run.erases("drive") and scratch_sector not in run.erases("drive")


@pytest.mark.parametrize("names", [5, 10, 120])
def test_a_source_copy_opens_its_menu_on_firmware_that_knows_fewer_names(tmp_path, names):
    badge = installed_pybadge(
        tmp_path, True, f"for n in range({names}): hasattr(n, str(100 + n))\n"
    )
    badge.put_save(start().nvm())
    run = badge.play("wait=10000 start wait=5000 b wait=2000", battery=True)
    assert not run.crashed, run.console


def test_near_empty_a_pico_saves_and_sleeps_with_its_backlight_held_off(pico_drive):
    with Pico(UF2, flash_image(pico_drive, nvm=start().nvm()), battery=True) as pico:
        pico.play(f"{BOOT} b")
        pico.charge(3.3)
        answer = pico.play("wait=17000")[0]
        assert (answer.halted, answer.backlight) == ("deep sleep", 0)
        assert PANEL_SLEEP in pico.panel()[0] and saved_session(pico.flash()).seconds >= 10


def test_near_empty_a_pybadge_saves_and_sleeps(badge):
    run = badge.play(f"{BOOT} volts=3.3 wait=8000 b wait=9000 wait=1000", battery=True)
    assert not any("Traceback" in line for line in run.console), run.console
    assert run.steps[-1]["pixels_sent"] == 0 and run.steps[-1]["backlight"] == 0
    assert len(moves_of(resumed(badge))) == 1


def test_a_pybadges_shortest_sound_is_heard(badge):
    [(hertz, milliseconds)] = badge.play(f"{BOOT} b").steps[-1]["tones"]
    assert hertz > 0 and milliseconds >= 9


@pytest.mark.skipif(bool(NO_PYBADGE), reason=NO_PYBADGE)
def test_a_pybadge_has_room_to_get_a_hint_and_the_menu_ready(tmp_path):
    fill(tmp_path / "drive", "pybadge", False, AFTER_THOUGHT)
    badge = PyBadge(tmp_path / "drive", tmp_path / "flash")
    badge.play("wait=100", True)
    badge.put_save(start().press("b").nvm())
    *ready, free = badge.play("wait=4000 b wait=6000", True).console[-1].split()
    assert ready == ["True", "True"] and int(free) > ROOM_FOR_A_PRESS
