"""The window, under SDL's dummy driver."""

import configparser
import ctypes
import random
from pathlib import Path

import pygame
import pytest
from helpers import dead_end, longest_column, snapshot, table
from language_files import LANGUAGES, words_of
from window_user import Clock, User

from klondike import games
from klondike.coach import WINNABLE, catalogue, finish
from klondike.coach.advice import adviser_for
from klondike.device import DOWN, SELECT, START, UP
from klondike.device.stand_ins import choose_stand_ins
from klondike.engine.cards import card_of
from klondike.engine.history import History
from klondike.engine.moves import DRAW, FOUNDATION, RECYCLE, STOCK, WASTE
from klondike.engine.table import COLUMN
from klondike.player.session import STARTED
from klondike.scenes.table import Table
from klondike_pc.window import device, legend
from klondike_pc.window.pile_keys import keys_of
from klondike_pc.window.speaker import Speaker
from tools.handheld import saved_session

REFUSALS = words_of("en")["refusals"]


@pytest.fixture(autouse=True)
def sdl(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    monkeypatch.setattr(device, "time", Clock())
    yield
    while User.windows:
        User.windows.pop().close()
    pygame.quit()


def laid(*piles, name="klondike"):
    """Just these cards, in piles such as "2S | 9S 8H" (face down | face up)."""
    position = games.load(name)()
    for pile, text in enumerate(piles):
        position.hidden[pile] = len(text.rpartition("|")[0].split())
        for rank, suit in text.replace("|", " ").split():
            position.push(pile, card_of("HCDS".index(suit), "A23456789TJQK".index(rank) + 1))
    return position


def at_table(position, **settings):
    user = User(**settings)
    user.scene.leave = lambda: None  # its cursor belongs to the game before
    position = getattr(position, "position", position)
    game = History(games.load(position.NAME)(position.options), 1)
    game.begin_at(position, 1)
    user.session.seat(game, STARTED)
    user.app.follow(("table",))
    return user.settle()


def three_ways():
    """The run 9♠ 8♥ fits on either red ten, the 8♥ on the 9♣, and nothing goes up."""
    return at_table(laid("2S | 9S 8H", "TH", "TD", "9C", "3S", *[""] * 6, "3H", "2H 2D"))


def winning_line(name):
    """A user at the first deal that is listed, or else that the coach wins; and its moves."""
    rules = games.load(name)
    position = rules((1, 0, 0) if name == "klondike" else ())
    listed = [deal for deal in range(1, 30) if catalogue.grade_of(position, deal)]
    for deal in listed or range(1, 30):
        position.clear()
        position.deal(deal)
        adviser = adviser_for(position, deal)
        if finish(adviser.judge(position, 3000)) == WINNABLE:
            return User(name, deal, draw=1), list(adviser.plan)
    raise AssertionError(f"the coach won no game of {name}")


@pytest.mark.parametrize("name", games.NAMES)
def test_a_game_is_won_by_mouse_alone(name):
    user, line = winning_line(name)
    twin = user.position.copy()
    for number, move in enumerate(line):
        # A click offers one gap for all, and takes all the cards that can go there.
        to_a_gap = not DRAW <= move <= RECYCLE and not twin.sizes[twin.destination(move)]
        user.make(move, drags=number % 2 or (to_a_gap and twin.kinds[twin.target(move)] == COLUMN))
        twin.apply(move)
        assert snapshot(user.position) == snapshot(twin)
    assert user.where == "result"
    assert saved_session(user.nvm()).is_won()


@pytest.mark.parametrize("name", games.NAMES)
def test_a_move_is_two_keys_at_most(name):
    user, line = winning_line(name)
    twin = user.position.copy()
    for move in line[:20]:
        keys = keys_of(twin)
        if DRAW <= move <= RECYCLE:
            user.press("d")
        elif twin.count(move) != twin.cards_moved(twin.source(move), twin.destination(move)):
            break  # part of a run into a gap needs the arrows too
        else:
            source, aim, _ = user.ends_of(move)
            user.press(keys[source] + " " + keys.get(aim, ""))
        twin.apply(move)
        assert snapshot(user.position) == snapshot(twin)
    assert user.made >= 5


def test_a_click_plays_the_only_move_or_offers_them_all():
    user = three_ways()
    assert user.click_pile(0, 2).made == 0 and len(user.scene.cursor.moves) == 2
    assert user.click_pile(4).notice == REFUSALS["down_by_colour"] and user.made == 0
    user.click_pile(0, 2).click((user.card(2)[0], user.screen.layout.floor - 2))
    assert list(user.position.sizes[:3]) == [1, 1, 3]
    assert user.click_pile(3).position.sizes[1] == 2


def test_a_double_click_plays_one_card_to_its_best_place():
    user = at_table(laid("2H | AH"))
    assert user.click(user.card(0)).click(user.card(0)).made == 1
    user = at_table(laid("2S", "AH"))
    assert user.click(user.card(1)).made == 0
    assert user.click(user.card(1)).position.sizes[FOUNDATION] == 1


def test_a_double_click_does_not_play_the_card_that_it_uncovers():
    user = User("tripeaks", 6, (320, 240)).click_pile(18).wait(400)
    assert user.click((42, 107)).click((42, 107)).made == 2
    assert user.wait(400).click((42, 107)).made == 3


def test_a_double_click_on_a_row_makes_no_move_on_the_table_behind_it():
    user = User("freecell", 5, (320, 240)).press("return").click_text("Deals")
    user.click_text("Restart this deal")
    point = user.last_click
    assert user.where == "table" and not user.click(point).scene.cursor.moves and not user.made
    assert user.wait(400).click(point).scene.cursor.moves or user.made


def test_a_double_click_does_not_answer_a_question_unseen():
    """In Spanish, the row that gives the game up comes to lie under the pointer."""
    titles = words_of("es")["titles"]
    user = User("klondike", 5, (320, 240), "es").press("b return").click_text(titles["coach"])
    assert user.click_text(titles["show"]).click(user.last_click).where == "show"
    assert user.scene.page.name == "show" and user.session.in_progress()
    assert not user.wait(400).click(user.last_click).session.in_progress()


@pytest.mark.parametrize("key", ["h", "c"])
def test_a_commands_key_stops_show_me_as_a_button_does(key):
    user = User("klondike", 5, (320, 240)).press("b return").click_text("Coach and help")
    user.click_text("Show me").click_text("Show me").wait(2000)
    made = user.press(key).made
    assert made > 1 and isinstance(user.scene, Table) and user.wait(2000).made == made


def test_a_double_click_on_close_does_not_draw():
    user = User("spider", 1, (320, 240)).press("return").click((100, 233)).click((100, 233))
    assert (user.where, user.made) == ("table", 0)


def test_a_click_on_a_notice_only_takes_it_away():
    user = User("klondike", 5, (320, 240)).click_pile(0)
    assert user.notice == "No move from here"
    assert (user.click((100, 233)).notice, user.made) == ("", 0)
    assert user.click((100, 233)).made == 0  # the second half of a double click
    assert user.wait(400).click((100, 233)).made == 1


def test_a_click_on_a_run_that_cannot_move_only_marks_the_cards_that_can():
    user = at_table(laid("9S 8H 7S", "8D")).click_pile(0, 3)
    assert not user.made and len(user.scene.cursor.moves) == 1


def test_two_keys_make_their_own_move_while_a_hint_shows():
    plain, hinted = User("spider", 1).press("4 7"), User("spider", 1).press("h").press("4 7")
    assert plain.made == 1 and snapshot(hinted.position) == snapshot(plain.position)


def test_a_key_can_end_a_move_that_a_button_began():
    user = at_table(laid("8H", "9S", "9C"))
    user.scene.cursor.go(0)
    assert user.press("a 3").position.sizes[2] == 2


def test_enter_deals_the_typed_number_wherever_the_pointer_is():
    user = User().press("return").click_text("Deals").click_text("Deal by number").press("1 2 3")
    user.move_to(pygame.Rect(user.scene.box(4)).center)
    assert user.press("return").session.game.deal == 123


def test_a_click_on_another_card_ignores_a_hint():
    user = User(deal=1, draw=1).click_legend("hint")
    hinted = user.scene.cursor.pile
    assert user.scene.cursor.moves
    other = 11 - hinted  # the two aces
    assert user.click_pile(other).position.source(user.session.game.move_at(0)) == other


@pytest.mark.parametrize(
    ("source", "target", "count", "fault"),
    [
        (0, 4, 2, "down_by_colour"),
        (0, 1, 1, "down_by_colour"),  # the whole run would fit
        (0, 3, 2, "does_not_fit"),  # its last card would
        (0, 5, 2, "king_only"),
        (1, FOUNDATION + 2, 1, "up_by_suit"),
        (1, WASTE, 1, "does_not_fit"),
    ],
)
def test_an_illegal_drop_goes_back_with_the_reason(source, target, count, fault):
    user = three_ways()
    user.scene.cursor.go(source)
    user.scene.show_marks()
    before, cards = snapshot(user.position), user.picture()[: 2 * 160 * 108]
    assert user.drag(source, target, count).notice == REFUSALS[fault]
    assert snapshot(user.position) == before and user.picture().startswith(cards)


def test_a_run_is_too_long_only_if_it_is_a_run():
    others = ("2C", "2H", "2S", "3C", "", "3D", "3H", "3S", "4C")
    user = at_table(laid("9S 8H 7S", "2D 8D 7C", "TH", *others, name="freecell"))
    assert user.drag(0, 7, 3).notice == REFUSALS["run_too_long"]
    assert user.drag(1, 7, 3).notice == REFUSALS["does_not_fit"]
    assert user.drag(0, 2, 1).notice == REFUSALS["down_by_colour"]
    assert user.drag(0, 8, 1).notice == REFUSALS["cells_full"]
    assert user.drag(0, 2, 2).made == 0


def test_lifting_a_card_shows_nothing_of_the_one_beneath():
    pictures = set()
    for buried, other in (("2S", "2H"), ("2H", "2S")):
        user = at_table(laid(f"{buried} | 9S", f"{other} | TH")).lift(0, 3)
        assert user.view.hand
        pictures.add(user.picture())
    assert len(pictures) == 1


def test_dragged_cards_follow_the_pointer_and_fly_back():
    user = at_table(laid("9S", "TH"), animation=1)
    pointer = (100, 85)
    place = user.view.to_window((pointer[0], pointer[1] + 2))

    def shows_paper():
        return min(user.view.window.get_surface().get_at(place)[:3]) > 200

    assert not shows_paper()
    user.down(user.card(0)).move_to(pointer)
    assert shows_paper()
    assert user.up(pointer).settle().view.hand
    assert not user.wait(300).view.hand and not shows_paper()


@pytest.mark.parametrize("interruption", ["key", "right button", "focus"])
def test_a_drag_can_be_given_up(interruption):
    user = three_ways().lift(0, 1, 2)
    if interruption == "key":
        user.press("left")
    elif interruption == "focus":
        user.post(pygame.WINDOWFOCUSLOST).settle()
    else:
        user.click((0, 0), 3)
    assert not user.view.hand and len(user.screen.piles.tops[0]) == 2
    assert user.up(user.card(1)).settle().made == 0


def test_the_menus_by_mouse():
    user = User().click_legend("start").click_text("Options").click_text("Look")
    assert user.click_text("Hand").session.settings["left_handed"] == 1
    user.click((80, 60), 3).click_text("◀ English ▶", 0.95)
    assert user.screen.panel.title == "Opciones"
    user.click_text("◀ Español ▶", 0.05).click((60, 123))  # B on the help line
    assert user.where == "main" and user.scroll(-1).scene.page.rows[user.scene.row][2] == "records"
    user.move_to(pygame.Rect(user.screen.panel.box(1)).center)
    assert user.scene.row == 1 and user.where == "main"
    assert user.click((80, 5)).where == "table"
    user.click((80, 100), 3).click_text("Choose a game")
    user.click(pygame.Rect(user.scene.box(user.scene.names.index("golf"))).center)
    assert user.position.NAME == "golf" and user.where == "table"


def test_the_first_page_by_mouse():
    user = User(deal=None).click_text("◀ English ▶", 0.05)
    assert user.view.legend.entries["hint"][1] == "Tipp"
    assert user.click_text("Tipp").where == "table" and user.made == 0


def test_the_journey_and_the_keypad_by_mouse():
    user = User().click_legend("start").click_text("Journey")
    second = pygame.Rect(user.scene.box(1)).center
    assert user.click(second).notice == words_of("en")["journey"]["locked"]
    assert user.click_text("Klondike journey").move_to(second).scene.cell == 51
    user.click_text("Klondike journey").click(pygame.Rect(user.scene.box(0)).center)
    assert user.session.level == 1
    user.click_legend("start").click_text("Deals").click_text("Deal by number")
    for key in ("4", "9", "◀", "0", "Play"):
        user.click_text(key)
    assert user.session.game.deal == 40


def test_a_deal_can_be_typed():
    user = User().click_legend("start").click_text("Deals").click_text("Deal by number")
    assert user.press("1 0 9 backspace [7] return").session.game.deal == 107


def test_a_strip_and_the_review_by_mouse():
    user = at_table(dead_end()).click_pile(STOCK).wait(1500)
    assert user.where == "stuck"
    assert user.click((150, 123)).scene.row == 1 and user.click((5, 123)).scene.row == 0
    assert user.click((150, 123)).click((80, 123)).where == "review"
    assert user.click((5, 60)).scene.made == 1 and user.scroll(-1).scene.made == 2
    assert user.click((80, 60), 3).where == "table"


def test_a_strip_above_a_long_column_by_mouse():
    user = at_table(longest_column()).click_legend("start").click_text("Coach and help")
    user.click_text("Can I still win?").wait(6000)
    assert user.scene.page.is_strip and user.screen.piles.floor > user.screen.layout.floor
    assert user.click((150, 30)).scene.row == 1 and user.click((150, 123)).where == "table"


def test_pages_of_words_redo_and_the_coachs_show_by_mouse():
    user = User(language="fr").click_pile(STOCK).click_pile(STOCK)
    user.click_legend("undo").click_legend("undo").click_legend("start").click_text("Rétablir")
    assert (user.wait(50).where, user.made) == ("redo", 1)
    assert user.click((30, 123)).made == 0 and user.click((80, 123)).made == 1
    assert user.click((135, 123)).click_legend("start").where == "main"
    user.click_text("Coach et aide").click_text("Comment jouer").click_text("Règles")
    assert user.click((80, 80)).where == "help"
    user.click((80, 80), 3).click_text("Montrez-moi").click_text("Montrez-moi")
    assert user.click((80, 80)).scene.is_paused
    made = user.made
    assert user.click((60, 123)).made == made + 1 and user.scene.is_paused  # the notice's ▶
    assert user.wait(5000).click((60, 123)).where == "table"


@pytest.mark.parametrize(("x", "made", "buried"), [(5, 1, 21), (30, 2, 21), (120, 2, 0)])
def test_a_click_on_the_reviews_notice_presses_what_it_names_and_not_what_it_covers(
    x, made, buried
):
    user = User("klondike", 7, (320, 240)).press("s s return").click_text("Coach and help")
    assert user.click_text("Review").notice == "◀▶ step   ▲ buried cards"
    user.device.sleep(0.4)
    assert (user.click((x, 234)).scene.made, user.made) == (made, 2)
    assert sum(state & 0xFF for state in user.screen.piles.states[:7]) == buried


def test_the_wheel_says_how_much_of_a_run_goes_into_any_gap():
    user = at_table(laid("2S | 9S 8S 7S", "KS", name="spider"))
    assert user.click_pile(0).scroll(-1).click_pile(6).position.sizes[6] == 2


@pytest.mark.parametrize("column", ["KD 3C 2H AC", "9S 8H 7C", "KD 9S 8H 7C"])
def test_a_whole_run_goes_into_a_gap_whatever_place_is_framed(column):
    piles = laid(column, "", "KH", "KC", "KS", "4S", "5S", "6S", name="freecell")
    assert at_table(piles, auto_play=0).press("1 2").position.sizes[1] == 3


@pytest.mark.parametrize("notch", [-1, 1])
def test_the_wheel_does_not_stick_at_a_gap(notch):
    piles = laid("2S 9S 8H 7C", "", "TD", "3C", "3S", "4S", "5S", "6S", name="freecell")
    user = at_table(piles, auto_play=0).click_pile(0)
    cursor, framed = user.scene.cursor, []
    for _ in range(12):
        user.scroll(notch)
        framed.append(user.position.destination(cursor.moves[cursor.choice]))
    assert set(framed[6:]) == {user.position.destination(move) for move in cursor.moves}


def with_the_last_column_folded():
    cards = " ".join(rank + "S" for rank in "KQJT98765432")
    return at_table(laid(*["3S"] * 9, f"{cards} {cards}", "", "8S " * 20, name="spider"))


def test_a_click_on_a_folded_columns_tray_only_closes_it():
    user = with_the_last_column_folded()
    x, y = user.card(user.position.stock)
    assert user.press("0 b").screen.has_tray
    user.click((x, y + 8))
    assert not len(user.screen.sky) and user.made == 0 and user.scene.cursor.pile == 9
    assert user.wait(400).click((x, y + 8)).made == 1  # the stock lay under it


def test_a_folded_column_is_laid_out_while_the_pointer_is_on_it():
    user = with_the_last_column_folded()
    assert user.move_to(user.card(9, 20)).screen.has_tray and user.made == 0
    assert not len(user.move_to(user.card(8)).screen.sky)


def test_undo_reaches_the_table_under_a_strip():
    user = at_table(dead_end()).click_pile(STOCK).wait(1500)
    assert user.press("ctrl+z").made == 0 and user.where == "table"


def test_the_finish_by_mouse():
    user = at_table(table("KS", "KH", "KD")).wait(200)
    assert user.scene.finish_offered and user.click((70, 123)).where == "result"


def test_a_double_click_that_skips_the_ceremony_leaves_the_result_in_view():
    user = at_table(table("KS"), animation=1)
    user.down(user.card(0)).up(user.card(0)).wait(1000)
    assert user.where == "ceremony"
    assert user.click((80, 96)).click((80, 96)).where == "result"
    assert user.wait(400).click((80, 96)).where != "result"


@pytest.mark.parametrize("by_finish", [False, True])
def test_a_double_click_that_wins_does_not_skip_the_ceremony(by_finish):
    user = at_table(table("KS"), animation=1).wait(400)
    point = (60, 123) if by_finish else user.card(0)
    assert user.down(point).up(point).wait(200).down(point).up(point).wait(900).where == "ceremony"


def test_a_click_on_a_card_and_then_on_its_partner_on_the_stock_only_takes_the_pair():
    user = User("pyramid", 20, (320, 240))
    position, size = user.position, user.position.sizes[user.position.stock]
    (pile,) = [pile for pile in range(21, 28) if position.cards_moved(pile, position.stock)]
    assert user.click_pile(pile).click_pile(position.stock).made == 1
    assert (position.sizes[pile], position.sizes[position.stock]) == (0, size - 1)


def test_enter_closes_the_menu_of_a_board_that_has_no_start():
    user = User()
    user.device.stand_ins = choose_stand_ins([UP, DOWN, START, SELECT])
    assert user.press("return").where == "main" and user.press("return").where == "table"


def test_undo_redo_and_the_keys_of_old():
    user = User().press("b d ctrl+z")
    made = [user.made] + [
        user.press(keys).made
        for keys in ("ctrl+y", "gui+z gui+z", "gui+shift+z", "y", "s s", "u", "backspace", "ctrl+b")
    ]
    assert made == [1, 2, 0, 1, 0, 2, 1, 0, 0]
    assert user.press("h").notice.startswith("To win")
    assert [user.press(key).where for key in ("return", "x", "escape")] == ["main", "table", "main"]


def test_keys_pick_up_put_down_and_refuse():
    user = three_ways()
    assert user.press("4").made == 0 and user.press("5").notice == REFUSALS["down_by_colour"]
    assert user.press("7").notice == REFUSALS["pile_empty"]
    assert user.press("4 b").made == 0 and user.press("4 4").made == 1
    user.post(pygame.KEYDOWN, key=pygame.K_AMPERSAND, scancode=pygame.KSCAN_1).press("3")
    assert user.position.sizes[2] == 3


def test_f_brings_each_foundations_card_down_in_turn():
    user = at_table(table("KS", "KH", "KD", "KC"))
    sources = [user.press("f").scene.cursor.pile for _ in range(5)]
    assert sources == [FOUNDATION + suit for suit in (0, 1, 2, 3, 0)]
    assert user.press("1").position.sizes[0] == 2


@pytest.mark.parametrize("name", ["pyramid", "tripeaks"])
def test_a_free_card_has_a_number_of_its_own_and_keeps_it(name):
    user, line = winning_line(name)
    position, known = user.position.copy(), {}
    for move in line:
        keys = keys_of(position)
        assert len(set(keys.values())) == len(keys)
        assert all(known.setdefault(pile, key) == key for pile, key in keys.items())
        position.apply(move)
    assert set(range(28)) <= set(known)


@pytest.mark.parametrize("size", [(1000, 856), (1037, 611), (500, 900), (100, 40)])
def test_the_picture_fills_the_window_and_clicks_follow_it(size):
    user = User()
    user.view.window.size = size
    area = user.settle().view.area
    assert area.width == size[0] or area.height == max(1, size[1] - 56)
    assert abs(area.width * 128 - area.height * 160) <= 160
    if area.width < 160:
        return
    drawn, picture = user.view.window.get_surface(), user.device.panel.surface()
    for x in range(160):  # the middle of every pixel has its colour, unblended
        wanted, got = picture.get_at((x, 45)), drawn.get_at(user.view.to_window((x + 0.4, 45.4)))
        assert max(abs(one - other) for one, other in zip(wanted, got, strict=True)) <= 6
    assert user.click_pile(STOCK).made == 1


def test_f11_takes_the_whole_screen_and_gives_it_back():
    user = User()
    size = user.view.window.size
    assert user.press("f11").view.window.size == pygame.display.get_desktop_sizes()[0] != size
    assert user.press("f11").view.window.size == size


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_legend_is_whole_and_fits(language):
    words = configparser.ConfigParser(interpolation=None)
    words.read(Path(legend.__file__).with_name("legend.txt"), "utf-8")
    assert language not in words or list(words[language]) == list(words["en"])
    pygame.font.init()
    for width in (640, 960):
        bar = legend.Legend(pygame.Rect(0, 0, width, 56), language, ("Start", "Select"))
        for command, lines in bar.entries.items():
            assert len(lines) == 2 and all(None not in bar._font.metrics(line) for line in lines)
            assert max(bar._font.size(line)[0] for line in lines) <= bar.boxes[command].width
    assert legend.read_entries("xx", ("X", "Y"))["start"] == ["Enter", "X: menu"]


class Pad:
    """One of SDL's virtual joysticks, so that its own events tell of it."""

    def __init__(self, is_known):
        self.sdl = ctypes.CDLL(pygame.base.__file__)
        if not hasattr(self.sdl, "SDL_JoystickAttachVirtual"):
            pytest.skip("pygame's SDL cannot be reached on this system")
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.index = self.sdl.SDL_JoystickAttachVirtual(int(is_known), 2, 15, 1 - is_known)
        self.stick = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(self.index))

    def set(self, user, part, number, *values):
        for value in values:
            getattr(self.sdl, "SDL_JoystickSetVirtual" + part)(self.stick, number, value)
            user.settle()
        return user


@pytest.mark.parametrize("is_known", [True, False])
def test_a_gamepad_that_is_plugged_in_late_and_pulled_out(is_known):
    user = User().press("up up").wait(500)
    pad = Pad(is_known)
    user.settle()
    assert pad.set(user, "Button", 1, 1, 0, 1, 0).made == 2
    assert pad.set(user, "Button", 4 if is_known else 2, 1, 0).made == 1
    if is_known:
        assert pad.set(user, "Button", pygame.CONTROLLER_BUTTON_RIGHTSHOULDER, 1, 0).made == 2
        pad.set(user, "Button", pygame.CONTROLLER_BUTTON_DPAD_DOWN, 1, 0)
    else:
        pad.set(user, "Hat", 0, 4, 0)
    column = user.scene.cursor.pile
    assert column < FOUNDATION
    pad.set(user, "Axis", 0, 9000, 25000, 18000, 25000)  # it trembles, and stays over
    assert user.scene.cursor.pile == column + 1
    pad.sdl.SDL_JoystickDetachVirtual(pad.index)
    assert user.wait(1000).scene.cursor.pile == column + 1


def test_moving_the_mouse_wakes_the_screen_so_that_the_click_counts():
    user = User()
    for _ in range(16):
        user.device.sleep(4)
        user.settle()
    assert user.device.display.brightness < 0.3
    assert user.move_to((5, 5)).click_pile(STOCK).made == 1


def test_an_error_under_the_mouse_is_reported_and_a_click_goes_on(monkeypatch, capsys):
    user = User().click_pile(STOCK)
    with monkeypatch.context() as patch:
        patch.setattr(Table, "play", lambda *_: 1 / 0)
        assert user.click_pile(STOCK).guard.crashes == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert user.move_to((5, 5)).click((80, 60)).wait(100).made == 1


def fumble(user, chance, events):
    """Any events in any order, some of them before the last have been answered."""
    keys = [*"123456780wsfjkcabyz", "up", "down", "left", "right", "return"]
    width, height = user.view.window.size
    for _ in range(events):
        place, kind = (
            (chance.randrange(-9, width + 9), chance.randrange(height - 56)),
            chance.random(),
        )
        if kind < 0.25:
            key, mod = (
                pygame.key.key_code(chance.choice(keys)),
                chance.choice((0, 0, pygame.KMOD_CTRL)),
            )
            user.post(pygame.KEYDOWN, key=key, mod=mod).post(pygame.KEYUP, key=key, mod=mod)
        elif kind < 0.3:
            user.post(pygame.MOUSEWHEEL, y=chance.choice((-1, 1)))
        elif kind < 0.5:
            user.post(pygame.MOUSEMOTION, pos=place)
        else:
            button = chance.choice((1,) * 9 + (3,))
            for change in chance.choice(([0], [1], [0, 1], [0, 1])):
                user.post(pygame.MOUSEBUTTONDOWN + change, pos=place, button=button)
        if chance.random() < 0.7:
            user.device.step()
    user.post(pygame.WINDOWFOCUSLOST).settle()


@pytest.mark.parametrize("name", games.NAMES)
def test_fumbling_breaks_no_rule_and_leaves_no_card_astray(name):
    user = User(name, animation=games.NAMES.index(name) % 2)
    fumble(user, random.Random(name), 80)
    check_after_fumbling(user)


def check_after_fumbling(user):
    assert user.guard.crashes == 0
    game = user.session.game
    twin = type(game.position)(game.position.options)
    twin.deal(game.deal)
    for made in range(game.made):
        assert not twin.fault(game.move_at(made))
        twin.apply(game.move_at(made))
    assert snapshot(twin) == snapshot(game.position)
    if user.where == "table":
        piles = user.screen.piles
        assert piles.tops == [piles.spread(twin, pile) for pile in range(len(twin.kinds))]


def test_clicks_on_a_strips_arrow_step_on_although_longer_words_slide_under_the_pointer():
    user = User("klondike", 7, (320, 240), draw=3).press("s s return").click_text("Coach and help")
    rows, font = user.click_text("Can I still win?").scene.page.rows, user.screen.font
    for first in range(len(rows)):
        user.wait(400).move_to((0, 0))
        arrow = (320 + font.span(user.screen.bars.texts[-2])) // 2 - font.span("▶") // 2, 233
        for clicks in range(1, len(rows) + 2):
            assert user.wait(400).click(arrow).scene.row == (first + clicks) % len(rows)
    assert user.made == 2


def test_clicks_on_a_values_arrow_keep_their_direction():
    user = User(size=(320, 240), language="en").press("return").click_text("Options")
    user.click_text("◀ English ▶", 0.12)
    seen = [user.session.language]
    seen += [user.wait(400).click(user.last_click).session.language for _ in LANGUAGES[1:]]
    assert sorted(seen) == sorted(LANGUAGES) and seen[-1] == "en"


def test_a_paused_show_is_stepped_only_by_the_words_that_say_so():
    user = User("klondike", 5, (320, 240)).press("return").click_text("Coach and help")
    user.click_text("Show me").click_text("Show me").click((160, 120))
    made = user.made
    assert user.notice.startswith("Paused") and user.wait(400).click((300, 233)).made == made
    assert not user.notice and user.scene.is_paused


def test_pointing_at_another_level_takes_a_refusal_away():
    user = User().press("return").click_text("Journey").wait(400)
    assert user.click(pygame.Rect(user.scene.box(12)).center).notice
    assert not user.move_to(pygame.Rect(user.scene.box(0)).center).notice


def test_a_card_that_is_pressed_as_the_window_loses_focus_stays_where_it_is():
    user = at_table(laid("9S", "TH"))
    user.down(user.card(0)).post(pygame.WINDOWFOCUSLOST).move_to(user.card(1))
    assert not user.view.hand


@pytest.mark.parametrize("hertz", [262, 1318, 2093])
def test_the_speaker_is_in_tune(hertz, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    Speaker().tone(hertz)
    wave = memoryview(pygame.mixer.Channel(0).get_sound().get_raw()).cast("h")
    cycles = sum(wave[at - 1] < 0 < wave[at] for at in range(len(wave)))
    assert cycles * pygame.mixer.get_init()[0] / len(wave) == pytest.approx(hertz, rel=0.002)


def test_an_arrows_meaning_does_not_carry_over_to_the_next_row():
    user = User().press("return").click_text("Options").wait(400)
    x, y, width, _ = user.screen.panel.box(len(user.scene.page.rows) - 1)
    assert user.click((x + width - 6, y + 1)).session.language != "en"
    assert (
        user.wait(400).move_to((x + width - 6, y - 2)).click((x + width - 6, y - 2)).where == "look"
    )


def test_no_click_fails_on_a_review_with_a_folded_column_open():
    user = with_the_last_column_folded().click_legend("start").click_text("Coach and help")
    user.click_text("Review")
    for y in range(2, 128, 6):
        user.app.follow(("review", "undecided"))
        assert (
            user.press("down").screen.has_tray and not user.wait(400).click((20, y)).guard.crashes
        )
