"""Builds with fewer than eight buttons, or with a stick."""

import pytest
from fake_board import FakeBoard
from helpers import lines, seat, start, table
from hypothesis import given
from hypothesis import strategies as st

from klondike.device.boards import PROFILES
from klondike.device.custom import customise
from klondike.device.stand_ins import StandIns, choose_stand_ins
from klondike.player.session import HINTED
from klondike_pc.virtual import BUTTONS, KeyEvent, VirtualHandheld
from tools.handheld import Player, saved_session

PICO = "raspberry_pi_pico"
SMALL = 'KLONDIKE_PANEL = "ST7735R"\n'
STICK = SMALL + 'KLONDIKE_STICK_X = "A0"\nKLONDIKE_STICK_Y = "GP27"\n'
DEVICE = VirtualHandheld((160, 128))


def told(missing, changes, busy=False):
    """What the app hears of changes such as "+a 50 -a", looking always or only at the end."""
    DEVICE.keys.clear()
    DEVICE.now_ms, DEVICE.bounce_ms = 65_400, 12  # the tick counter is about to wrap
    DEVICE.stand_ins = choose_stand_ins([BUTTONS.index(name) for name in missing.split()])
    keys, event, heard = StandIns(DEVICE), KeyEvent(), []
    for change in [*changes.split(), "end"]:
        if change.isdigit():
            DEVICE.now_ms += int(change)
        elif change != "end":
            DEVICE.set_button(change[1:], change[0] == "+")
        while (change == "end" or not busy) and keys.events.get_into(event):
            heard.append("-+"[event.pressed] + BUTTONS[event.key_number])
    return " ".join(heard)


FOUR = "up down start select"


@pytest.mark.parametrize("busy", [False, True])
@pytest.mark.parametrize(
    "missing, changes, heard",
    [
        ("select", "+a +b", "+a +b"),
        ("select", "+start 399 -start 900", "+start -start"),
        ("select", "+start 400 +b", "+select +b"),
        ("start", "+a 400", "+start"),
        ("start", "+b +select", "+b +select"),
        ("start select", "+b 900 -b", "+select -select"),
        ("start select", "+b 80 +right 900 -b", "+b +right -b"),
        ("start select", "+a 4 -a 4 +a 500 -a 4 +a 4 -a", "+start -start"),
        ("start select", "+a 90 -a 4 +a 4 -a 900", "+a -a"),
        (FOUR, "+a 90 +right 90 -right 900 +left 90 -a 90 -left", "+down -down +up -up"),
        (FOUR, "+a 90 -a +left 50", "+a -a +left"),
        (FOUR, "+right 49 +a 900 -a -right", "+down -down"),
        (FOUR, "+right 20 +a 4 -a 4 +a 900 -right -a", "+down -down"),
        (FOUR, "+a 2 +right 2 -a 2 +a 90 -right -a", "+down -down"),
        (FOUR, "+a 90 +right 90 -a 40 +a 90 -a", "+down +a -a"),
        (FOUR, "+right 50 +a 90 -a", "+right +a -a"),
        (FOUR, "+left 30 -left", "+left -left"),
        ("up down", "+a 900 -a", "+a -a"),
    ],
)
def test_a_hold_or_chord_is_the_missing_button_and_nothing_else(missing, changes, heard, busy):
    assert told(missing, changes, busy) == heard


@given(st.lists(st.tuples(st.sampled_from(BUTTONS[2:6]), st.integers(0, 600)), max_size=25))
def test_a_busy_game_hears_the_same_and_no_button_is_left_down(flips):
    down, changes = set(), []
    for name, milliseconds in flips:
        down ^= {name}
        changes += ["-+"[name in down] + name, str(milliseconds)]
    text = " ".join(changes + ["-" + name for name in sorted(down)])
    heard = told(FOUR, text)
    assert heard == told(FOUR, text, busy=True)
    for name in BUTTONS:
        own = [word[0] for word in heard.split() if word[1:] == name]
        assert own == ["+", "-"] * (len(own) // 2)


def test_with_two_buttons_holding_b_undoes_and_goes_on_undoing():
    with FakeBoard(PICO, SMALL + "KLONDIKE_START = none\nKLONDIKE_SELECT = None") as board:
        board.wait(500).tap("GP7", "GP7", "GP7").set("GP7", True)
        board.wait(600)
        once = bytes(board.nvm)
        board.wait(1000)
    assert [saved_session(bytearray(nvm)).game.made for nvm in (once, board.nvm)] == [2, 0]


def four_buttons(deal=1, draw=3, **settings):
    device = VirtualHandheld((128, 128))
    device.fit_buttons(PROFILES["waveshare_pico_lcd_1_44"])
    return start(deal, draw, device=device, settings=settings)


@pytest.mark.parametrize(
    ("cue", "where"),
    [(("menu",), "main"), (("number",), "number"), (("review", "undecided"), "review")],
)
def test_a_slow_chord_does_not_close_a_page_and_act_on_the_game(cue, where):
    player = four_buttons().press("b")
    player.app.follow(cue)
    player.device.set_button("a", True)
    player.press("wait=450 right=900")
    assert (player.where, player.session.flags & HINTED) == (where, 0)


@pytest.mark.parametrize("scene", ["talon", "redo"])
def test_a_slow_chord_that_closes_a_view_does_no_more(scene):
    player = four_buttons().press("b b b b=450 b=450 b=450")
    player.app.follow((scene,))
    player.device.set_button("a", True)
    player.press("wait=450 right=900")
    assert (player.where, player.session.flags & HINTED) == ("table", 0)


def test_a_press_that_began_in_the_ceremony_is_no_answer_to_the_result():
    player = seat(four_buttons(animation=1), table("KS"))
    player.scene.cursor.go(0)
    for is_down in (True, False):
        player.device.set_button("a", is_down)
        player.performer.wait(60)
    player.performer.wait(3600)
    assert player.where == "ceremony" and player.press("a=300").where == "result"


def test_the_pygamers_own_stick_can_be_flipped():
    profile = customise("pygamer", {"stick_flip": "y"}, mistakes := [], True)
    assert (profile["stick_flip"], mistakes) == ("y", [])


@pytest.mark.parametrize(
    "flip, directions",
    [("none", "Left Up"), ("X", "Right Up"), ("y", "Left Down"), ("XY", "Right Down")],
)
def test_a_stick_takes_the_place_of_the_directions_and_frees_their_pins(flip, directions):
    text = STICK + f'KLONDIKE_STICK_FLIP = "{flip}"\nKLONDIKE_A = "GP2"'
    with FakeBoard(PICO, text, held=["GP2"]) as board:
        for pin in ("GP26", "GP27"):
            board.wait(300).feed(pin, 0)
            board.wait(50).feed(pin, 1.65)
        lines = board.console.getvalue().splitlines()
    assert [line.split()[0] for line in lines if "down" in line] == ["A", *directions.split()]


@pytest.mark.parametrize(
    "board_id, text, said",
    [
        (PICO, SMALL + 'KLONDIKE_STICK_X = "A0"', "KLONDIKE_STICK_Y: It must be set"),
        (PICO, STICK.replace("A0", "GP0"), "KLONDIKE_STICK_X: GP0 is not a free analog"),
        (PICO, STICK.replace("A0", "A1"), "KLONDIKE_STICK_Y: GP27 is also KLONDIKE_STICK_X"),
        (PICO, STICK + "KLONDIKE_STICK_FLIP = z", 'KLONDIKE_STICK_FLIP: "z" is not x, y'),
        (PICO, SMALL + "KLONDIKE_LEFT = none", "KLONDIKE_LEFT: The game cannot do without"),
        ("pygamer", "KLONDIKE_STICK_X = A1", "KLONDIKE_STICK_X: That is built into"),
    ],
)
def test_a_stick_or_a_missing_button_that_cannot_work_is_named(board_id, text, said):
    with FakeBoard(board_id, text) as board:
        (line,) = board.wait(300).console.getvalue().splitlines()
    assert said in line


def test_the_first_page_says_what_stands_in_for_up_and_down():
    device = VirtualHandheld((128, 128))
    device.stand_ins = choose_stand_ins([BUTTONS.index(name) for name in FOUR.split()])
    assert lines(Player(device))[0] == "▲ = Ⓐ+◀|▼ = Ⓐ+▶"
