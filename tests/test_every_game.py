"""What each game must do on the handheld, by its buttons."""

import json
import random
from pathlib import Path

import pytest
from helpers import (
    after_power_cut,
    ask,
    chart,
    lines,
    menu,
    moves_of,
    seat,
    snapshot,
    start,
    tally,
)
from table_helpers import laid_out, outside_games

from klondike import games
from klondike.coach import catalogue, finish
from klondike.coach.stored import stored_plan
from klondike.engine.history import History
from klondike.engine.notation import describe
from klondike.player import dealing, records
from klondike.player.session import HINTED, KNOWN_DEAL
from klondike_pc.catalogue import journey
from tools.robot import Robot

pytestmark = pytest.mark.usefixtures("unpainted")

HINT = "down=450"


@pytest.fixture(params=games.NAMES)
def name(request):
    return request.param


def own_tally(player):
    position = player.session.game.position
    return tally(player, position.tally(), position.NAME)


def pick_game(player, name):
    menu(player, "games")
    return walk_to(player, player.scene.names.index(name)).press("a")


def walk_to(player, cell):
    """On a page that is a grid."""
    scene = player.scene
    while scene.cell // scene.across != cell // scene.across:
        player.press("down")
    while scene.cell != cell:
        player.press("right")
    return player


@pytest.mark.parametrize("name", games.NAMES[1:])
def test_an_outside_solvers_wins_are_won_through_the_buttons(name):
    won = [entry for entry, _ in outside_games(name) if entry["won"]]
    assert len(won) >= 2
    for number, entry in enumerate(won):
        hand = number % 2
        chosen = {"suits": entry.get("suits", 1), "left_handed": hand}
        player = start(entry["deal"], game=name, settings=chosen)
        for presses in Robot(entry, left_handed=hand).moves():
            player.press(" ".join(presses))
        assert player.where == "result" and own_tally(player)[:2] == (1, 1)


@pytest.mark.parametrize("chosen", [{}, {"auto_play": 1, "animation": 1, "skip_piles": 1}])
def test_the_hints_win_a_new_game_which_counts_once(name, chosen):
    player = start(game=name, settings=chosen)
    player.device.deals.seed(len(chosen))
    game = menu(player, "new").session.game
    assert player.notice.startswith("Winnable deal")
    reasons = set()
    while player.where == "table":
        made, notice = game.made, player.press(HINT).notice
        assert notice.startswith("To win: ")
        reasons.add(notice)
        player.press("a")
        assert made < game.made < 400
    assert len(reasons) > 2
    assert player.where == after_power_cut(player).where == "result"
    player.press("start start").choose("review").press("left a").choose("new")
    assert own_tally(after_power_cut(player))[:4] == (1, 1, 1, 1)
    ((_, deal, _, marks, _),) = chart(player, game.position.chart(), name)
    assert (deal, marks) == (game.deal, HINTED | records.WON)


def test_undo_and_redo_walk_the_whole_game_across_a_power_cut(name):
    player = start(game=name, settings={"fair": 1})
    seen = [snapshot(player.session.game.position)]
    for _ in range(5):
        seen.append(snapshot(player.press(f"{HINT} a").session.game.position))
    player = after_power_cut(player)
    for expected in seen[-2::-1]:
        assert snapshot(player.press("select").session.game.position) == expected
    player = menu(after_power_cut(player), "redo")
    for expected in seen[2:]:  # one press a move
        assert snapshot(player.press("a").session.game.position) == expected
    assert player.where == "table"


def test_show_me_can_be_paused_and_stepped(name):
    player = menu(start(game=name, settings={"animation": 1}), "journey").press("a")
    game = ask(player, "show", "take_over").press("wait=1200 a").session.game
    made = game.made
    assert made > 1 and player.press("wait=5000").session.game.made == made
    assert player.press("right right wait=2000").session.game.made == made + 2
    assert after_power_cut(player).where == "table"
    assert player.press("a wait=200000").where == "shown"
    assert not any(own_tally(player)) and not any(records.medals(player.session))


def test_the_game_is_chosen_by_its_picture_and_is_there_at_the_next_power_on(name, size):
    player = start(size=size, game="golf" if name == "klondike" else None).press("b")
    left = player.session.game.position
    assert pick_game(player, name).where == "leave"
    assert moves_of(player.choose("keep")) == ["draw"]
    player = after_power_cut(pick_game(player, name).choose("leave"))
    assert (player.where, player.session.game.position.NAME) == ("table", name)
    assert tally(player, left.tally(), left.NAME)[:2] == (1, 0) and not any(own_tally(player))


def test_choosing_the_game_on_the_table_goes_on_with_it():
    player = pick_game(start().press("b"), "klondike")
    assert (player.where, moves_of(player)) == ("table", ["draw"])


@pytest.mark.parametrize("name", ["freecell", "spider"])
@pytest.mark.parametrize(
    ("steps", "count"), [("", 3), ("down", 2), ("down down", 1), ("down up", 3), ("up", 1)]
)
def test_up_and_down_choose_how_many_cards_fill_a_gap(name, steps, count):
    run = "9C 8H 7C" if name == "freecell" else "9C 8C 7C"
    piles = dict.fromkeys(range(2, games.load(name).ACROSS), "KH") | {0: "2H " + run}
    piles |= {11: "2C"} if name == "spider" else {}  # or it is a dead end
    player = seat(start(), laid_out(name, piles))
    player.press("down a" if name == "spider" else "a")
    assert player.press(steps).notice == f"▲▼ how many: {count}"
    assert list(player.press("a").session.game.position.sizes[:2]) == [4 - count, count]


@pytest.mark.parametrize("name", ["pyramid", "tripeaks"])
def test_the_cursor_visits_every_free_card_and_no_other(name):
    player, chance = start(game=name, settings={"fair": 1}), random.Random(1)
    position = player.session.game.position
    for _ in range(4):
        player.press(f"{HINT} a " * 4)
        visited = {
            player.press(step).scene.cursor.pile
            for step in chance.choices(["up", "down"] + ["right"] * 6, k=100)
        }
        free = {pile for pile in range(28) if position.sizes[pile] and position.is_free(pile)}
        assert {pile for pile in visited if pile < 28} == free


def test_winnable_deals_do_not_repeat_even_across_power_cuts(name):
    player, dealt = start(game=name, settings={"deals": catalogue.EASY}), []
    for _ in range(2):
        dealt += [menu(player, "new").session.game.deal for _ in range(6)]
        player = after_power_cut(player)
        player.device.random_deal = lambda: 77  # so that chance cannot keep them apart
    assert len(set(dealt)) == len(dealt)
    position = player.session.game.position
    assert {catalogue.grade_of(position, deal) for deal in dealt} == {catalogue.EASY}


def test_winnable_deals_of_any_grade_do_not_repeat_until_all_have_been_dealt():
    session = start(game="spider", settings={"suits": 2, "deals": 0}).session
    position, chance, dealt = session.game.position, random.Random(1), []
    listed = [deal for deal in range(1, 1000) if catalogue.grade_of(position, deal)]
    for _ in range(2 * len(listed)):
        dealing.start(session, chance.randrange(1, 1 << 20), "spider")
        dealt.append(session.game.deal)
    assert sorted(dealt[: len(listed)]) == listed == sorted(dealt[len(listed) :])


def test_the_controls_teach_drawing_and_sending_cards_up_only_where_those_are_done(name):
    rows = lines(ask(start(game=name), "help", "controls"))
    assert ("Send cards up|Hold ▲" in rows) == (name not in ("spider", "tripeaks", "golf"))
    assert "Hint|Hold ▼" in rows
    assert ("Cancel|Ⓑ" if name in ("freecell", "penguin") else "Draw, or cancel|Ⓑ") in rows


def test_four_suits_have_no_winnable_deals_and_it_says_so():
    player = menu(start(game="spider", settings={"suits": 4}))
    assert lines(player)[0] == "New game|◀ Any deal ▶"
    assert player.press("a").notice == "No winnable list: any deal"


def test_the_recent_games_are_the_last_ten_and_each_plays_again_by_its_rules():
    player, played = start(game="golf", settings={"suits": 2, "draw": 1}), []
    player.device.deals.seed(1)
    menu(player, "new")
    for name in (games.NAMES * 2)[:12]:
        game = player.press(f"{HINT} a").session.game
        played.insert(0, (game.position.NAME, game.deal, game.position.options))
        pick_game(player, name).choose("leave")
    player = after_power_cut(player)
    rows = lines(menu(player, "deals", "recent"))
    assert [row.lower() for row in rows] == [f"✗ {name}|#{deal}" for name, deal, _ in played[:10]]
    for row in (1, 3, 8):
        menu(player.press("start"), "options").press("right start")
        game = menu(player, "deals", "recent").press("down " * row + "a").session.game
        assert (game.position.NAME, game.deal, game.position.options) == played[row]
        player.press("start")


def par_line(game):
    """The stored win of a level, as a replay file has it."""
    if game.position.NAME == "klondike":
        return json.loads(journey.pars_path(Path(catalogue.FOLDER)).read_bytes())[0]
    twin = History(game.position.copy(), game.deal)
    for move in finish(stored_plan(game.position.copy(), game.deal)):
        twin.play(move)
    return describe(twin)


def test_a_level_earns_bronze_silver_or_gold_and_keeps_the_best(name):
    player = menu(start(game=name), "journey").press("right a")
    assert (player.where, player.notice) == ("journey", "Win the levels before it")
    game = player.press("left a").session.game
    assert (game.deal, player.session.par) == catalogue.level(name, 1)[::2]
    line = par_line(game)
    for medal, best in (("Bronze", 1), ("Gold", 3), ("Silver", 3)):
        session = player.session
        assert bool(session.flags & KNOWN_DEAL) == (medal != "Bronze")
        if medal == "Bronze":
            ask(player, "answer").press("b")
        first, *rest = (" ".join(presses) for presses in Robot(line).moves())
        if medal == "Silver":
            menu(player.press(first + " select"), "redo")
        else:
            player.press(first)
        player = after_power_cut(player.press(" ".join(rest)))
        assert any(row.startswith("Level 1|") and row.endswith(medal) for row in lines(player))
        assert records.medals(player.session)[:2] == [best, 0] and session.game.made <= session.par
        assert player.choose("main", "journey").scene.cell == 1
        player.press("left a")
    player = menu(player, "records", "reset", "wipe").press("start")
    assert records.medals(after_power_cut(player).session)[0] == 3


def test_a_level_that_was_left_is_a_known_deal_when_it_is_chosen_again():
    player = menu(menu(start(), "journey").press("a b"), "journey").press("a").choose("leave")
    assert player.session.level == 1 and player.session.flags & KNOWN_DEAL


def test_a_level_is_a_known_deal_if_it_has_just_been_played_by_its_number():
    player = start(catalogue.level("golf", 1)[0], game="golf").press("b")
    session = menu(player, "journey").press("a").choose("leave").session
    assert session.level == 1 and session.flags & KNOWN_DEAL


def test_a_level_that_was_only_watched_is_a_known_deal_but_no_loss():
    player = menu(start(game="golf"), "journey").press("a")
    player = menu(player, "coach", "show", "take_over").wait_for_coach().press("wait=900 b")
    session = menu(after_power_cut(player), "journey").press("a").session
    assert session.level == 1 and session.flags & KNOWN_DEAL and not session.game.made
    assert records.tally(session, records.key_of("golf", records.TALLIES))[0] == 0


def test_a_win_over_par_is_silver_and_leads_to_the_next_level():
    player = menu(start(), "journey").press("a")
    line = par_line(player.session.game)
    line["moves"][:0] = ["draw"] * 24 + ["recycle"]
    for presses in Robot(line).moves():
        player.press(" ".join(presses))
    assert "Level 1|② Silver" in lines(player)
    session = after_power_cut(player.choose("next")).session
    assert (session.level, session.game.deal) == (2, catalogue.level("klondike", 2)[0])


def test_a_level_whose_catalogue_is_gone_is_dealt_again_as_a_plain_game(monkeypatch, tmp_path):
    player = menu(start(), "journey").press("a")
    deal = player.session.game.deal
    monkeypatch.setattr(catalogue, "FOLDER", f"{tmp_path}/")
    assert menu(player, "journey").press("a").notice == "The levels cannot be read"
    menu(player.press("start"), "deals", "restart")
    assert (player.session.game.deal, player.session.level) == (deal, 0)
    assert player.notice == "The levels cannot be read"
