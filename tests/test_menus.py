import itertools
from importlib.util import find_spec

import pytest
from helpers import (
    SMALL,
    after_power_cut,
    cells_drawn,
    chart,
    everything,
    lines,
    menu,
    moves_of,
    reboot,
    seat,
    start,
    table,
    tally,
    title,
    winning_presses,
)

from klondike import games
from klondike.device import START
from klondike.engine.rules import TIMED, VEGAS
from klondike.player import settings
from klondike.player.accounts import enter_game
from klondike.player.session import HINTED, STARTED, UNDONE
from klondike.scenes.preparing import prepare
from klondike.view.text import Font
from klondike_pc.virtual import VirtualHandheld
from tools import ROOT
from tools.handheld import Player

pytestmark = pytest.mark.usefixtures("unpainted")

MENUS = (ROOT / "klondike" / "data" / "menus.txt").read_text("utf-8")
PAGES = [line[1:-1] for line in MENUS.splitlines() if line.startswith("[")]


def win(player, thinking_ms=0, marks=0):
    """Win a nearly finished game of the rules in force, and start the next."""
    position = player.session.game.position
    last = type(position)(position.options)
    last.copy_from(table("KH | QH").position)
    last.options, last.rules, last.points = position.options, position.rules, position.points
    seat(player, last).session.mark(marks)
    return player.press(f"wait={thinking_ms} down up=500").choose("new")


def tour(player):
    """Yields on the open page, and on each one that it leads to."""
    yield player.where
    for _, action, key, _ in player.scene.page.rows:
        if action == "open":
            yield from tour(player.choose(key))
            player.press("b")


def rules_of(player):
    return player.session.game.position.options


def test_leaving_a_game_in_progress_asks_first():
    player = menu(start().press("b"), "new")
    assert title(player) == "Leave this game?"
    assert moves_of(player.press("a")) == ["draw"] and player.where == "table"
    menu(player, "new", "leave")
    assert player.session.game.deal != 1
    assert tally(player)[:2] == (1, 0)


def test_an_untouched_deal_is_left_without_a_question_or_a_loss():
    player = menu(start(), "new")
    assert player.session.game.deal != 1 and not any(tally(player))
    assert lines(menu(player, "deals", "recent")) == ["No game has ended yet."]


def test_restart_keeps_the_deal_and_its_rules():
    player = menu(start(7, 1).press("b"), "options", "draw")
    assert player.notice == "From the next deal" and rules_of(player)[0] == 1
    game = menu(player.press("start"), "deals", "restart", "leave").session.game
    assert (game.deal, rules_of(player)[0], game.made) == (7, 1, 0)
    assert rules_of(menu(player, "new"))[0] == 3


def test_redo_costs_one_press_a_move_and_a_tap_of_start_still_opens_the_menu():
    player = start().press("b b b select select select")
    assert [len(moves_of(player.press(step))) for step in ("start=500", "a", "a")] == [1, 2, 3]
    assert player.press("select start").where == "main"
    assert start().press("b start=500").where == "main"  # there is nothing to redo
    player = start().press("b select")
    player.device.stand_ins = {START: "hold_a"}  # its holder waits to see the menu
    assert player.press("start=500").where == "main"


def test_each_hold_of_start_redoes_one_move_and_a_tap_goes_back_to_play():
    player = start().press("b b b b select select select select")
    assert [len(moves_of(player.press("start=800"))) for _ in range(3)] == [1, 2, 3]
    assert player.press("start").where == "table" and len(moves_of(player)) == 3
    player = menu(start().press("b b b select select select"), "redo")
    player.device.stand_ins = {START: "hold_a"}  # its holder waits to see the table
    assert player.press("start=800").where == "table" and len(moves_of(player)) == 1


def test_a_hold_that_begins_during_the_deal_is_a_hold():
    player = start(settings={"animation": 1}).press("start")
    player.device.set_button("a", True)
    player.press("wait=60").device.set_button("a", False)
    assert type(player.scene).__module__ == "klondike.scenes.deal"
    assert player.press("down=600").wait_for_coach().notice.startswith("To win")


def test_a_press_that_closes_the_first_page_is_not_overtaken_by_the_next():
    player = Player(VirtualHandheld(SMALL))
    for button in ("b", "select"):
        player.device.set_button(button, True)
        player.device.set_button(button, False)
    game = player.press("wait=600").session.game
    assert (game.made, game.last) == (0, 1)


def test_redo_is_offered_only_after_an_undo():
    assert moves_of(menu(start().press("b b select select"), "redo")) == ["draw"]
    assert "Redo" not in lines(menu(start().press("b")))


def test_a_deal_is_entered_with_the_d_pad():
    player = menu(start(), "deals", "number").press("down down right a")
    assert player.notice == "From 1 to 999999999"
    player.press("up " + "a " * 10)
    assert (player.scene.number, player.notice) == (999_999_999, "From 1 to 999999999")
    assert player.press("b b down left a down a up right a").session.game.deal == 999_999_902


def test_holding_b_erases_a_number_and_goes_no_further():
    player = menu(start(), "deals", "number").press("a a a b=2000")
    assert (player.where, player.scene.number) == ("number", 0)
    assert player.press("b").where == "deals"


def test_the_clock_starts_at_the_first_move_and_stops_in_menus():
    player = start().press("down wait=5000")
    assert player.session.seconds == 0
    assert player.press("b wait=3000 start wait=20000 start wait=2000").session.seconds == 5


def test_every_page_opens_and_closes_without_touching_the_game():
    player = start().press("b")
    before = everything(player.session)
    assert len(set(tour(menu(player)))) == 16
    assert everything(player.press("start").session) == before and player.where == "table"


def test_opening_the_menu_many_times_leaves_no_layer_behind():
    def layers(group):
        return sum(layers(layer) if hasattr(layer, "append") else 1 for layer in group)

    player = start().press("b start start")
    before = layers(player.device.display.root_group), everything(player.session)
    player.press("start=1 start=1 " * 50)
    assert (layers(player.device.display.root_group), everything(player.session)) == before


def test_every_setting_has_a_row_and_survives_a_power_cut():
    player = start(settings={"animation": 1})
    before = dict(player.session.settings)
    player.press("start right start")
    menu(player, "options", "draw", "passes", "scoring", "bankroll", "play")
    player.press("right down " * 5 + "b").choose("look").press("right down " * 8 + "start")
    menu(player, "games").press("right right a")
    menu(player, "options", "suits")
    assert [name for name in before if player.session.settings[name] == before[name]] == []
    assert after_power_cut(player).session.settings == player.session.settings
    for name, values in settings.declared().items():
        words = player.session.words("settings")[name]
        assert words.count("|") == len(settings.values_of(values))


def test_the_first_run_shows_the_controls_once_and_the_press_counts():
    player = Player(VirtualHandheld(SMALL))
    assert player.where == "welcome"
    assert moves_of(player.press("b")) == ["draw"]
    assert reboot(player).where == "table"


@pytest.mark.parametrize(("hold_ms", "is_hinted"), [(60, False), (600, True)])
def test_the_hold_that_the_first_page_teaches_works_from_that_page(hold_ms, is_hinted):
    player = Player(VirtualHandheld(SMALL)).press(f"down={hold_ms} wait=900").wait_for_coach()
    assert bool(player.session.flags & HINTED) == is_hinted


def test_the_help_line_says_what_a_and_b_do():
    def words(steps):
        bars = start().press(steps).screen.bars
        keys = {id(picture): key for key, picture in bars.pictures.items()}
        return " ".join(keys[id(grid.bitmap)] for grid in bars._words)

    assert words("") == "draw draw"
    assert words("down") == "none draw"
    assert words("down left") == "move draw"
    assert words("a " * 8) == "recycle recycle"
    assert words("start up a") == "select back"


@pytest.mark.parametrize("wait_ms", [100, 5000])
def test_making_room_at_the_table_leaves_the_cursor_its_words(monkeypatch, wait_ms):
    player = start().press(f"wait={wait_ms}")
    player.app.stage._release()
    monkeypatch.delattr(type(player.screen.font), "render")
    player.press("down left")
    assert not player.guard.crashes


def assert_words_fit(player):
    width = player.device.panel.size[0]
    grids = [
        (grid.y, grid.x, grid.tile_width, text) for text, grid in cells_drawn(player.screen.panel)
    ]
    assert [grid for grid in grids if grid[1] < 0 or grid[1] + grid[2] > width] == []
    for left, right in itertools.pairwise(sorted(grids)):
        assert left[0] != right[0] or left[1] + left[2] < right[1], (left, right)
    assert all(player.screen.font.span(text) <= width for text in player.screen.bars.texts)


def test_no_words_overlap_or_leave_the_screen(size):
    deal, draw, moves = winning_presses()
    player = start(deal, draw, size, {"scoring": TIMED}).press("a select wait=40000")
    assert_words_fit(player.press(" ".join(moves)))
    for _ in tour(player.choose("main")):
        assert_words_fit(player)


@pytest.mark.parametrize("name", games.NAMES)
def test_every_page_of_every_game_fits(name, size):
    player = menu(start(999_999_999, size=size, game=name))
    for page in PAGES:
        player.scene.turn_to(page)
        for _ in player.scene.page.rows if player.scene.page.is_strip else ():
            texts = player.press("right").screen.bars.texts
            assert all(player.screen.font.span(text) <= size[0] for text in texts)
        if player.screen.panel:
            assert_words_fit(player)
            if page == "rules":
                assert_words_fit(player.press("down"))


def test_every_notice_fits(size):
    player = start(size=size)
    words, notices = player.session.words, []
    for heading in ("notices", "refusals", "coach"):
        for _, text in words(heading).items():
            notices += [part.format("99%") for part in text.split("|")]
    for kind in words("coach")["kinds"].split("|"):
        notices += [kind.format(text.format("10♥")) for _, text in words("reasons").items()]
    assert len(notices) > 100
    assert [text for text in notices if player.screen.font.span(text) > size[0] - 4] == []


def test_statistics_add_up_and_are_kept_apart_by_draw_count():
    player = start(draw=1)
    for thinking_ms in (9000, 4000, 7000):
        win(player, thinking_ms)
    menu(player.press("b"), "new", "leave")
    assert tally(player, 0)[:5] == (4, 3, 0, 3, 4)
    assert not any(tally(player, 1))
    menu(player.press("b"), "records", "statistics")
    assert lines(player)[:4] == ["^◀ Draw 1 ▶", "Played|4", "Won|3", "Win rate|75%"]
    assert lines(player.press("right"))[:4] == ["^◀ Draw 3 ▶", "Played|0", "Won|0", "Win rate|-"]


def test_winning_the_same_deal_again_is_another_game_and_is_marked():
    deal, draw, moves = winning_presses()
    player = start(deal, draw).press(" ".join(moves))
    player.choose("main", "records", "scores").press("down a a select")
    assert player.session.game.deal == deal
    player.press(" ".join(moves))
    assert tally(player)[:4] == (2, 2, 2, 2)
    rows = lines(player.choose("main", "records", "scores"))[2:4]
    assert [row.split("|")[0].split()[1:] for row in rows] == [["#"], ["↶", "#"]]
    assert not chart(player, 0) and not chart(player, 4)


def test_the_top_five_keeps_the_best_in_order():
    player = start()
    for points in (30, 70, 10, 50, 60, 20, 40):
        player.session.game.position.points = points
        win(player)
    assert [row[0] - 25 for row in chart(player)] == [70, 60, 50, 40, 30]


def test_a_helped_win_never_displaces_one_without_help():
    player = start()
    for _ in range(5):
        win(player, 9000)
    before = chart(player), tally(player)[4:]
    for marks in (UNDONE, HINTED):
        player.session.game.position.points = 500
        win(player, 0, marks)
    assert (chart(player), tally(player)[4:]) == before and tally(player)[1] == 7


def test_helped_wins_do_not_displace_a_spider_win_whose_score_is_below_zero():
    player = start(game="spider")
    session = player.session
    session.game.position.is_won = lambda: True
    for points, flags in [(-5, 0)] + [(900, HINTED)] * 5:
        session.game.position.points, session.flags = points, STARTED | flags
        enter_game(session)
    assert [row[0] for row in chart(player, 0, "spider")] == [-5] + [900] * 4


def test_a_win_without_help_displaces_a_faster_helped_one():
    player = win(start(), 2000, HINTED)
    assert "Best time|✎   0:02" in lines(menu(player, "records", "statistics"))
    assert "✎ coach" in " ".join(player.screen.bars.texts)
    win(player.press("start"), 9000)
    assert "Best time|0:09" in lines(menu(player, "records", "statistics"))


def test_leaving_a_game_whose_finish_is_on_offer_is_a_win():
    player = menu(seat(start(), table("KH", "QH")), "new")
    assert lines(player)[0] == "It will count as won."
    assert tally(player.choose("leave"))[:2] == (1, 1)


@pytest.mark.parametrize(("carried", "score"), [(0, -52), (1, -47 - 52)])
def test_vegas_can_carry_a_bankroll(carried, score):
    player = start(settings={"scoring": VEGAS, "bankroll": carried})
    menu(player.press("down left a"), "new", "leave")
    assert player.session.score() == reboot(player).session.score() == score
    assert chart(player, 5)[0][:2] == (-47, 1)


def test_reset_asks_first():
    player = menu(win(start()), "records", "reset").press("a")
    assert any(tally(player))
    player = after_power_cut(player.choose("reset", "wipe"))
    assert not any(tally(player)) and not chart(player)


def test_whatever_a_page_expects_can_be_loaded():
    scene = menu(start(1)).scene
    for page in PAGES:
        scene.write(page)
        for name in scene.expects:
            assert find_spec(name if "." in name else "klondike.scenes." + name), (page, name)


@pytest.mark.parametrize(
    ("path", "last"), [(None, None), (["options"], "look"), (["coach", "help"], "rules")]
)
def test_a_prepared_page_opens_without_setting_a_letter(path, last, monkeypatch):
    player = start() if path is None else menu(start(), *path)
    for _ in prepare(player.scene):
        pass
    kept, stamp, stamped = player.screen.font.kept, Font.stamp, []
    monkeypatch.setattr(Font, "stamp", lambda *given: stamped.append(given[1]) or stamp(*given))
    player.choose(last) if last else player.press("start")
    shown = [layer.bitmap for layer in player.screen.menu if hasattr(layer, "bitmap")]
    assert len(shown) > 5 and set(shown) <= set(kept.values())
    assert not set(shown) & set(stamped)


def test_only_the_first_pages_words_are_kept_once_the_player_is_back_there():
    player = menu(start())
    first = set(player.screen.font.kept)
    assert set(player.choose("coach", "help").screen.font.kept) > first
    assert set(player.press("b b").screen.font.kept) == first
