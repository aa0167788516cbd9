import itertools
import json
import random
from unittest import mock

import pytest
from helpers import (
    SMALL,
    after_power_cut,
    everything,
    menu,
    moves_of,
    reboot,
    run_of,
    seat,
    snapshot,
    start,
    table,
    winning_presses,
)
from save_kit import boot, image, payloads, wander

from klondike import games
from klondike.app import App
from klondike.engine.game import HISTORY_LIMIT
from klondike.player import records
from klondike.player.session import WHOLE_GAME, Session
from klondike.scenes import MOVING, Scene
from klondike.start.resume import Resumed
from klondike.store.journal import VERSION
from klondike.view.screen import Screen
from klondike_pc.game_file import set_up
from klondike_pc.virtual import VirtualHandheld
from tools import wear
from tools.flash import Board
from tools.handheld import Player, saved_session, without_screen
from tools.soak import random_steps


def played_and_won(session):
    return records.tally(session, records.TALLIES + 1)[:2]  # of draw 3


def test_power_on_brings_back_the_table_the_time_and_the_whole_history(size):
    player = start(draw=1, size=size).press("b wait=7000 up=500 b b select")
    again = reboot(player, size)
    assert everything(again.session) == everything(player.session)
    assert (again.session.seconds, again.notice) == (player.session.seconds, "")
    assert again.press("right").device.panel.pixels == player.device.panel.pixels
    assert len(moves_of(again.press("start").choose("redo"))) == 5
    assert moves_of(again.press("select select select select")) == []


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize("name", games.NAMES)
def test_every_game_comes_back_from_its_steps_and_from_a_dropped_start(name):
    player = start(game=name)
    session, game = player.session, player.session.game
    for seed in range(3):
        wander(session, 25, seed)
        session.undo_to(game.made - 2)
        player.app.follow(("table",))
        assert everything(saved_session(player.nvm())) == everything(session)
        game.drop_oldest()
        session.unsaved |= WHOLE_GAME
    again = reboot(player.press("right")).session
    assert everything(again) == everything(session) and game.first == 3
    for each in (again, session):
        wander(each, 30)
        each.undo_to(0)
    assert everything(again) == everything(session)


def test_a_game_past_the_history_limit_comes_back():
    with without_screen():
        player = start().press("b=1 " * (HISTORY_LIMIT + 400) + "select select")
        assert player.session.game.first > 0
        assert everything(reboot(player).session) == everything(player.session)


def test_loading_then_losing_power_keeps_the_save():
    player = start().press("b")
    assert reboot(player).press("right wait=20000").nvm() == player.nvm()


@pytest.mark.usefixtures("unpainted")
def test_a_win_is_counted_once_however_often_the_power_goes():
    deal, draw, moves = winning_presses()
    player = reboot(reboot(start(deal, draw).press(" ".join(moves))))
    assert player.where == "result"
    assert played_and_won(reboot(player.press("a")).session) == (1, 1)


def test_a_newer_save_is_left_alone_and_the_player_is_told():
    newer = image(b"anything", version=VERSION + 1)
    player = boot(newer)
    assert player.notice == "Save is newer: not saving"
    assert moves_of(player.press("b wait=9000")) == ["draw"] and player.nvm() == newer


@pytest.mark.parametrize(
    ("nvm", "notice"),
    [
        (b"\xff" * 4096, "Your game saves itself"),
        (bytes(4096), "Save unreadable: new game"),
        (random.Random(1).randbytes(4096), "Save unreadable: new game"),
        (b"\xff" * 2000 + bytes(2096), "Your game saves itself"),
        (image(), "Save unreadable: new game"),
        (image(b""), "Save unreadable: new game"),
    ],
    ids=["blank", "zeros", "foreign", "half blank", "no record", "empty record"],
)
@pytest.mark.usefixtures("unpainted")
def test_without_a_good_record_it_starts_fresh_and_says_so_once(nvm, notice):
    player = boot(nvm)
    assert player.notice == notice
    again = reboot(player)
    assert again.notice == "" and everything(again.session) == everything(player.session)


@pytest.mark.parametrize("damage", ["torn", "rotten", "illegal"])
@pytest.mark.usefixtures("unpainted")
def test_damage_falls_back_to_the_newest_good_record_and_says_so_once(damage):
    good = payloads(start(draw=1).press("b b b b").nvm())
    nvm, third_draw = bytearray(image(*good)), len(image(*good[:3]).rstrip(b"\xff"))
    if damage == "torn":
        nvm[third_draw + 5 :] = b"\xff" * (4096 - third_draw - 5)
    elif damage == "rotten":
        nvm[third_draw + 6] ^= 1
    else:
        nvm = image(*good[:3], good[3][:-1] + b"\x01", good[4])
    player = boot(nvm)
    assert (len(moves_of(player)), player.notice) == (2, "Back at the last good save")
    assert reboot(player).notice == ""
    assert len(moves_of(reboot(player.press("b")))) == 3


def test_a_board_with_no_storage_plays_and_says_so():
    device = VirtualHandheld(SMALL)
    device.nvm = None
    player = Player(device)
    assert player.notice == "This board cannot save"
    assert moves_of(player.press("b")) == ["draw"]


class FlakyNvm(bytearray):
    fault = None

    def __setitem__(self, span, data):
        if self.fault == "raises":
            raise OSError(5)
        if self.fault is None:
            super().__setitem__(span, data)


@pytest.mark.parametrize("fault", ["raises", "forgets"])
@pytest.mark.usefixtures("unpainted")
def test_a_failed_write_is_shown_and_the_next_makes_up_for_it(fault):
    nvm = FlakyNvm(b"\xff" * 4096)
    player = start(device=VirtualHandheld(SMALL, nvm))
    nvm.fault = fault
    assert player.press("b").notice == "Could not save"
    nvm.fault = None
    assert everything(reboot(player.press("b")).session) == everything(player.session)


@pytest.mark.usefixtures("unpainted")
def test_a_failed_write_is_tried_again_without_another_press():
    nvm = FlakyNvm(b"\xff" * 4096)
    player = start(device=VirtualHandheld(SMALL, nvm))
    nvm.fault = "raises"
    player.press("b wait=3000")
    nvm.fault = None
    assert moves_of(reboot(player.press("wait=7000"))) == ["draw"]


def test_a_spare_that_fails_costs_no_extra_erases():
    def refuse(*_):
        raise OSError(30)

    board = Board("rp2")
    with without_screen():
        player = start(device=board.power_on()).press("wait=5000")
        player.device.spare.write = refuse
        notices = {player.press("b=1").notice for _ in range(400)}
    assert notices == {"", "Could not save a spare copy"} and board.nvm.erases[0] == 1
    assert everything(Resumed(board.power_on()).session) == everything(player.session)


def test_falling_back_to_an_old_spare_copy_is_said():
    board = Board("rp2")
    with without_screen():
        start(device=board.power_on()).press("b=1 " * 400)
    board.nvm.erase(0, 4096)
    assert Resumed(board.power_on()).notice == "Back at the last good save"


@pytest.mark.usefixtures("unpainted")
def test_time_spent_looking_around_is_saved():
    assert reboot(start().press("b" + " wait=50000 right" * 3)).session.seconds == 150


def test_a_heap_without_room_for_a_whole_image_still_saves_the_longest_game(monkeypatch):
    def scarce(size):
        raise MemoryError

    with without_screen():
        player = start()
        from klondike.store import image as writer

        monkeypatch.setattr(writer, "bytearray", scarce, raising=False)
        again = reboot(player.press("b=1 " * 1500))
    assert everything(again.session) == everything(player.session) and not again.notice


@pytest.fixture
def cramped(monkeypatch, unpainted):
    """No save has room beside a scene. Lists the scenes that were in the way."""
    pack, in_the_way = App._pack, []

    def pack_alone(app, journal, whole):
        if type(app.stage.scene) is not Scene:
            in_the_way.append(type(app.stage.scene).__name__)
            raise MemoryError
        return pack(app, journal, whole)

    monkeypatch.setattr(App, "_pack", pack_alone)
    return in_the_way


@pytest.mark.parametrize("chip", ["rp2", "samd51"])
def test_the_scene_makes_way_for_a_save_and_a_game_is_won_and_counted_once(chip, cramped):
    deal, draw, moves = winning_presses()
    board = Board(chip)
    player = start(deal, draw, device=board.power_on())
    for presses in moves:
        assert player.press(f"{presses} wait=4500").notice != "Could not save"
    assert player.where == "result" and "Table" in cramped
    assert played_and_won(Resumed(board.power_on()).session) == (1, 1)


@pytest.mark.parametrize("chip", ["rp2", "samd51"])
def test_whichever_scene_makes_way_nothing_is_lost(chip, cramped):
    board = Board(chip)
    player = start(device=board.power_on())
    steps = random_steps(random.Random(1), 6)
    for _ in range(20):
        player.press(" ".join(itertools.islice(steps, 20)) + " wait=10000")
        assert type(player.scene) is not Scene
        saved = Resumed(board.copy().power_on()).session
        assert everything(saved) == everything(player.session)
    assert {"Table", "Menu"} <= set(cramped)


def test_a_menu_that_makes_way_keeps_its_cursor_on_the_setting_that_is_being_changed(cramped):
    player = menu(start(), "options", "look")
    before = dict(player.session.settings)
    after = player.press("down right right").session.settings
    assert "Menu" in cramped
    assert [name for name in after if after[name] != before[name]] == ["felt"]


def test_a_save_that_has_no_room_even_alone_says_so_and_play_goes_on(monkeypatch, unpainted):
    def scarce(*_):
        raise MemoryError

    player = start()
    with monkeypatch.context() as short:
        short.setattr("klondike.player.saving.pack_parts", scarce)
        short.setattr(Session, "pack_steps", scarce)
        assert player.press("b").notice == "Could not save"
    assert len(moves_of(reboot(player.press("b")))) == 2


def test_the_stage_gives_up_its_reserve_if_it_has_no_other_room_to_make_room_in(monkeypatch):
    stage, tries = start().app.stage, []

    def list_modules(*_):
        tries.append(bool(stage._reserve))
        if stage._reserve:
            raise MemoryError
        return []

    monkeypatch.setattr("klondike.stage._modules_of", list_modules)
    stage._reserve = bytearray(1)
    stage.clear()
    assert tries == [True, False]


def test_on_a_small_heap_a_new_game_is_saved_before_its_table_is_loaded(cramped):
    player = menu(start())
    player.app.stage._is_small = True
    cramped.clear()
    assert after_power_cut(player.choose("new")).session.game.deal != 1 and not cramped


class Restarted(BaseException):
    """As the firmware's ReloadException."""


def test_a_restart_for_lack_of_room_for_its_cards_opens_the_game_that_was_chosen(monkeypatch):
    player = menu(start(), "games").press("right")
    with monkeypatch.context() as short, pytest.raises(Restarted):
        short.setattr("klondike.view.sheets.compose_deck", mock.Mock(side_effect=MemoryError))
        short.setattr(player.device, "restart", mock.Mock(side_effect=Restarted))
        player.press("a")
    player.app.save_now()  # as `main` does
    assert reboot(player).session.game.position.NAME == "freecell"


def test_the_picture_comes_before_the_save():
    board, order = Board("rp2"), []
    player = start(device=board.power_on(), settings={"animation": 1})
    refresh = player.device.display.refresh
    player.device.display.refresh = lambda: (order.append("draw"), refresh())
    board.nvm.before_step = lambda _: order.append("save")
    player.press("b")
    assert order.count("save") == 1 and order[-1] == "save" and len(order) > 3


@pytest.mark.parametrize("chip", ["rp2", "samd51"])
@pytest.mark.usefixtures("unpainted")
def test_nothing_is_written_while_nothing_changes(chip):
    board = Board(chip)
    player = start(device=board.power_on()).press("b wait=6000")
    steps = board.nvm.steps + board.drive.steps
    player.press("right down a wait=30000")
    assert board.nvm.steps + board.drive.steps == steps


@pytest.mark.parametrize(("usb", "has_file"), [(True, True), (False, False)])
def test_beside_a_pc_or_without_the_file_the_nvm_alone_is_used(usb, has_file):
    board = Board("rp2", has_file=has_file)
    if usb:
        board.plug()
    with without_screen():
        player = start(device=board.power_on()).press("b=1 " * 400)
        assert everything(Resumed(board.power_on()).session) == everything(player.session)
    assert board.nvm.erases and not board.drive.steps


def hold_up(player):
    """Unlike a step of a script, this does not wait for the cards to land."""
    player.device.set_button("up", True)
    player.press("wait=500").device.set_button("up", False)
    return player


def finishing_on_a_samd51():
    """Every card is left to go up, which takes over five seconds."""
    board = Board("samd51")
    runs = [run_of("K", "A", suits) for suits in ("SH", "HS", "CD", "DC")]
    player = start(device=board.power_on(), settings={"animation": 1, "auto_play": 0})
    return board, seat(player, table(*runs)).press("wait=6000")


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize(("first", "then"), [("down a wait=3000", "wait=1100"), ("", "wait=4500")])
def test_a_samd51_keeps_no_move_waiting_for_five_seconds_while_cards_fly(first, then):
    board, player = finishing_on_a_samd51()
    before = player.session.game.made
    hold_up(player.press(first)).press(then)
    assert player.scene.pace == MOVING and not player.session.is_won()
    assert Resumed(board.copy().power_on()).session.game.made > before


@pytest.mark.usefixtures("unpainted")
def test_a_samd51_saves_a_win_before_its_ceremony_is_over():
    board, player = finishing_on_a_samd51()
    hold_up(player)
    while player.where == "table":
        player.press("wait=100")
    assert player.where == "ceremony"
    assert played_and_won(Resumed(board.copy().power_on()).session) == (1, 1)


@pytest.mark.usefixtures("unpainted")
def test_a_samd51_never_saves_a_win_that_is_yet_to_be_counted():
    board, player = finishing_on_a_samd51()
    hold_up(player)
    while not player.session.is_won():
        player.press("wait=16")
    player.app._autosave.pass_time(5000, False, True)  # a write falls due in the last glide
    assert player.press("wait=40").where == "table"
    assert not Resumed(board.copy().power_on()).session.is_won()


@pytest.mark.usefixtures("unpainted")
def test_a_samd51_saves_a_hurried_win_at_once():
    board, player = finishing_on_a_samd51()
    assert hold_up(player).press("a").where == "result"
    assert played_and_won(Resumed(board.copy().power_on()).session) == (1, 1)


@pytest.mark.usefixtures("unpainted")
def test_a_samd51_saves_during_the_ceremony_a_win_that_came_just_after_unplugging():
    board, player = finishing_on_a_samd51()
    board.plug()
    hold_up(player.press("wait=1000")).press("wait=3000")
    board.unplug()
    player.press("wait=4600")
    assert player.where == "ceremony"
    assert played_and_won(Resumed(board.copy().power_on()).session) == (1, 1)


@pytest.mark.usefixtures("unpainted")
def test_a_samd51_beside_a_pc_repeats_its_warning_but_ever_more_seldom():
    board = Board("samd51")
    board.plug()
    player = start(device=board.power_on()).press("b")
    notices = [player.press("right wait=2000").notice for _ in range(200)]
    assert notices.count("Saving only every 30 min") == 3


def test_a_samd51_beside_a_pc_says_that_it_saves_rarely_and_catches_up_when_unplugged():
    board = Board("samd51")
    board.plug()
    player = start(device=board.power_on()).press("b wait=4500")
    assert player.notice == "Saving only every 30 min" and not board.nvm.steps
    board.unplug()
    player.press("wait=5000")
    assert everything(Resumed(board.power_on()).session) == everything(player.session)
    assert board.readonly


@pytest.mark.parametrize("chip", ["rp2", "samd51"])
@pytest.mark.parametrize("usb", [False, True], ids=["battery", "pc"])
def test_ten_years_of_play_stay_within_the_rated_erases(chip, usb):
    worn = wear.measure(chip, 2 * len(games.NAMES), usb)
    assert any(part.erases for part in worn)
    assert all(part.in_ten_years <= part.rated for part in worn)


@pytest.fixture
def fault(monkeypatch):
    """Makes drawing fail whenever the game is at the move in `fault.at`."""
    refresh, make = Screen.refresh, Screen.__init__

    def note_session(screen, display, session):
        faulty.session = session
        make(screen, display, session)

    def faulty(screen):
        if (faulty.session.game.deal, faulty.session.game.made) == faulty.at:
            raise ZeroDivisionError("planted")
        refresh(screen)

    faulty.at = None
    monkeypatch.setattr(Screen, "refresh", faulty)
    monkeypatch.setattr(Screen, "__init__", note_session)
    return faulty


def test_a_crash_shows_a_screen_prints_the_game_and_a_button_resumes(fault, capsys, size):
    fault.at = (1, 3)
    player = start(size=size).press("b b")
    table = bytes(player.device.panel.pixels)
    assert player.press("b wait=3000").guard.app is None
    assert player.device.panel.pixels != table and len(set(player.device.panel.pixels)) >= 3
    console = capsys.readouterr()
    assert "ZeroDivisionError: planted" in console.err
    game, moves, _ = set_up(json.loads(console.out)["games"][0])
    assert (game.deal, moves) == (1, ["draw"] * 3)
    assert moves_of(player.press("a")) == ["draw"] * 2


@pytest.mark.usefixtures("unpainted")
def test_a_game_that_crashes_again_is_set_aside_and_can_be_taken_up_later(fault):
    player = start().press("b b")
    before = snapshot(player.session.game.position)
    fault.at = (1, 2)
    player.press("right a a")
    assert player.guard.crashes == 2 and player.session.game.deal != 1
    assert played_and_won(player.session) == (0, 0)
    fault.at = None
    player = reboot(player).press("start").choose("deals", "aside")
    assert snapshot(reboot(player).session.game.position) == before


@pytest.mark.usefixtures("unpainted")
def test_a_language_that_was_not_the_cause_of_a_crash_is_given_back(fault):
    player = Player(VirtualHandheld(SMALL), 1, settings={"animation": 0}, language="de")
    player.press("b b")
    fault.at = (1, 2)
    player.press("right a a a")
    saved = saved_session(player.nvm())
    assert (player.guard.crashes, saved.language) == (3, "de") and saved.set_aside


@pytest.mark.usefixtures("unpainted")
def test_a_broken_game_and_a_broken_language_together_lock_nobody_out(fault, monkeypatch):
    player = Player(VirtualHandheld(SMALL), 1, settings={"animation": 0}, language="de")
    player.press("b b")
    fault.at, words = (1, 2), Session.words
    monkeypatch.setattr(
        Session, "words", lambda self, *part: words(self, *part) if self.language == "en" else {}
    )
    saved = saved_session(player.press("right a a a a a").nvm())
    assert player.guard.app and saved.language == "en" and saved.set_aside


@pytest.mark.usefixtures("unpainted")
def test_a_game_that_crashes_the_loader_is_set_aside_whole(monkeypatch):
    player = Player(VirtualHandheld(SMALL), 1, settings={"animation": 0, "theme": 1}, language="de")
    player.press("b b select")
    with monkeypatch.context() as patch:
        patch.setattr("klondike.engine.history.History.undo", lambda _: 1 / 0)
        again = reboot(player).press("a a")
    assert again.guard.crashes == 2 and again.session.game.deal != 1
    again = reboot(again).press("start").choose("deals", "aside")
    assert everything(again.session)[:2] == everything(player.session)[:2]
    assert again.session.settings == player.session.settings and not again.session.set_aside
    assert again.session.language == "de"


@pytest.mark.usefixtures("unpainted")
def test_two_crashes_with_play_between_them_keep_the_game(fault):
    player = start()
    for fault.at in ((1, 2), (1, 4)):
        while player.guard.app:
            player.press("b")
        fault.at = None
        player.press("a")
    assert len(moves_of(player)) == 3
