import gc
import itertools
import random
import struct
import weakref
from functools import cache

import displayio
import pytest
from helpers import (
    ask,
    crop,
    dead_end,
    fresh_drawing,
    longest_column,
    menu,
    moves_of,
    run_of,
    seat,
    start,
    table,
    winning_presses,
)
from table_helpers import laid_out

from klondike import games
from klondike.engine.moves import WASTE
from klondike.engine.notation import RANKS, SUITS, card_text
from klondike.engine.table import COLUMN, PLACE
from klondike.player import settings
from klondike.player.session import BANKROLL
from klondike.scenes import MOVING
from klondike.view import CURSOR, SELECTION, marks
from klondike.view.deck import BACK_PALETTE
from klondike.view.layouts import read_layout
from klondike.view.text import COUNTER_CHARACTERS
from klondike_pc.panel import Panel
from klondike_pc.virtual import BUTTONS
from tools import art
from tools.handheld import without_screen

ON_THE_TABLE = ["a", "a", "b", "right", "left", "up", "down", "select", "up=500", "a=1", "b=1"]
ON_THE_TABLE += ["down=450 a", "down=450", "wait=700"]
IN_THE_MENUS = [*BUTTONS, "start", "a", "a", "down", "down", "up"]

read_deck = cache(art.read_deck)


def inked(panel, x, y, width, height, ink):
    """A patch of the screen as a set of the places that have the given colour."""
    data = crop(panel, x, y, width, height)
    colour = ((ink >> 19) << 11 | (ink >> 10 & 63) << 5 | (ink >> 3 & 31)).to_bytes(2, "big")
    places = {
        divmod(at // 2, width) for at in range(0, len(data), 2) if data[at : at + 2] == colour
    }
    return at_origin(places)


def at_origin(places):
    top, left = (min((place[axis] for place in places), default=0) for axis in (0, 1))
    return {(row - top, column - left) for row, column in places}


def drawings(layout, name):
    deck = read_deck(f"{layout.card_width}x{layout.card_height}")
    pictures = deck[name]
    return [
        at_origin({(y, x) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"})
        for rows in pictures
    ]


def assert_fresh(player):
    assert player.device.panel.pixels == fresh_drawing(player), player.where


@pytest.mark.parametrize("name", games.NAMES)
def test_after_any_presses_the_screen_equals_a_fresh_drawing(name, size):
    seed = games.NAMES.index(name) + size[0] // 80
    chance = random.Random(seed)
    chosen = {"left_handed": seed % 2, "animation": int(size[0] < 200), "fair": 1}
    player = start(seed, size=size, game=name, settings=chosen)
    player.device.deals.seed(seed)
    for steps, count in ((ON_THE_TABLE, 25), (IN_THE_MENUS, 6)):
        player.press(" ".join(chance.choices(steps, k=count)))
        assert_fresh(player.press("start") if steps is IN_THE_MENUS else player)


@pytest.mark.parametrize(
    ("keys", "steps"),
    [
        ("redo", "a left"),
        ("journey", "right up"),
        ("games", "left down"),
        ("deals number", "a up a b a"),
        ("coach talon", ""),
        ("coach answer", "right"),
        ("coach review", "left left up right"),
        ("coach show take_over", "wait=900 a right"),
        ("options look", "right down right down down down down right"),
        ("records statistics", "right"),
    ],
)
def test_each_scene_is_drawn_right_and_leaves_no_trace(keys, steps):
    player = start().press("b b b b b select select select")
    assert_fresh(menu(player, *keys.split()).press(steps))
    assert player.press("start").where == "table"
    assert_fresh(player)


def test_a_dead_end_leaves_the_whole_table_in_view(size):
    player = seat(start(size=size), dead_end())
    layout, panel = player.screen.layout, player.device.panel
    area = 0, layout.columns_y, size[0], layout.floor - layout.columns_y
    before = crop(panel, *area)
    assert player.press("wait=700").where == "stuck" and crop(panel, *area) == before


@pytest.mark.parametrize("size", [(160, 128), (128, 128)])
def test_words_hide_no_rank_where_a_column_has_taken_the_bars_room(size):
    player = seat(start(size=size), longest_column())
    layout, panel = player.screen.layout, player.device.panel
    assert player.screen.piles.floor > layout.floor
    areas = (
        (0, 0, size[0], layout.top_y + layout.step),
        (0, layout.columns_y, size[0], 128 - layout.columns_y),
    )
    player.screen.cursor.hide()
    player.screen.refresh()
    before, whole = [crop(panel, *area) for area in areas], bytes(panel.pixels)
    assert ask(player, "answer").scene.page.is_strip and panel.pixels != whole
    assert [crop(panel, *area) for area in areas] == before
    assert_fresh(player)
    assert_fresh(player.press("b"))


def assert_shows(player, card, x, y, height):
    """Its rank and suit are whole, in either size. Other cards may show at its corners."""
    screen, (rank, suit) = player.screen, card_text(card)
    layout, half = screen.layout, screen.layout.card_width // 2
    assert 0 <= x <= layout.width - layout.card_width and 0 <= y <= layout.height - height
    inks = [
        palettes[SUITS.index(suit)][1]
        for palettes in (screen.deck.palettes, screen.deck.dimmed)
        if palettes
    ]
    for name, place, left in (
        ("ranks", RANKS.index(rank), x + 1),
        ("suits", SUITS.index(suit), x + half),
    ):
        seen = [inked(player.device.panel, left, y + 1, half - 1, height - 1, ink) for ink in inks]
        assert any(drawings(layout, prefix + name)[place] in seen for prefix in ("", "tight_")), (
            rank + suit
        )


def longest(name):
    """A table with the game's longest column that needs no folding, in its fourth place."""
    if name == "klondike":
        return longest_column().position
    piles = {
        "freecell": {3: "KC 3D 5C 7D 9C JD " + run_of("K", "A", "SH"), 0: "2C"},
        "penguin": {3: "KC 3D 5C 7D 9C JD " + run_of("K", "2", "S") + " 4H", 0: "2C", 14: "AH"},
        "spider": {3: "KC KC KC KC KC " + run_of("K", "A", "SH"), 0: "2C", 11: "2C"},
    }
    position = laid_out(name, piles.get(name, {}))
    if name == "spider":
        position.hidden[3] = 5
    elif name not in piles:
        position.deal(1)
    return position


@pytest.mark.parametrize("name", games.NAMES)
def test_every_face_up_card_of_the_longest_column_shows_its_rank_and_suit(name, size):
    with without_screen():
        player = seat(start(size=size), longest(name))
    player.screen.cursor.hide()
    player.screen.refresh()
    position, piles, step = (
        player.session.game.position,
        player.screen.piles,
        player.screen.layout.step,
    )
    shown = 0
    for pile, kind in enumerate(position.kinds):
        cards = position.piles[pile][position.hidden[pile] : position.sizes[pile]]
        tops = [*piles.tops[pile], size[1]]
        for card, y, below in zip(
            cards if kind in (COLUMN, PLACE) else (), tops, tops[1:], strict=False
        ):
            assert_shows(player, card, piles.xs[pile], y, min(step, below - y))
            shown += 1
    assert shown >= 10


@pytest.mark.parametrize("left_handed", [0, 1])
def test_spider_shows_a_king_for_each_finished_run_and_never_covers_its_stocks_count(
    size, left_handed
):
    column, layout = 9 * left_handed, read_layout(size, 10)
    done = " ".join(rank + suit for suit in "CHHCCHC" for rank in RANKS)
    with without_screen():
        player = start(size=size, settings={"left_handed": left_handed})
    stocks = []
    for cards in ("2C", " ".join([run_of("K", "2", "CH")] * 2)):
        position = laid_out("spider", {column: cards, 4: "AH", 10: done, 11: "AC " * 20}, (2,))
        seat(player, position).screen.cursor.hide()
        player.screen.refresh()
        x, high = player.screen.piles.xs[11], layout.card_height * 2 // 3
        stocks.append(crop(player.device.panel, x, layout.top_y, layout.card_width, high))
    assert stocks[0] == stocks[1]
    places = player.screen.piles
    xs = [places.x_of(position, 10, depth) for depth in (*places.spines(position, 10), 90)]
    assert xs == list(range(xs[0], xs[0] + 7 * layout.fan, layout.fan))
    assert places.xs[10] == xs[0 if left_handed else -1]


@pytest.mark.parametrize(("column", "runs"), [(9, 2), (0, 6)])
def test_a_spider_column_that_cannot_fit_folds_and_the_cursor_opens_it(size, column, runs):
    cards = " ".join(run_of("K", "2", "CH"[number % 2]) for number in range(runs))
    position = laid_out("spider", {column: "AC " * 5 + cards, 4: "AH", 11: "AC"}, (2,))
    position.hidden[column] = 5
    with without_screen():
        player = seat(start(size=size), position)
    player.screen.refresh()
    piles, faces = player.screen.piles, position.piles[column][5 : position.sizes[column]]
    assert not len(player.screen.sky)
    assert_shows(
        player,
        faces[-1],
        piles.xs[column],
        piles.tops[column][-1],
        min(player.screen.layout.step, size[1] - piles.tops[column][-1]),
    )
    while player.scene.cursor.pile != column:
        player.press("left" if player.scene.cursor.pile < 10 else "down")
    heads = [
        grid
        for grid in player.screen.sky
        if isinstance(grid, displayio.TileGrid) and grid.width == 2
    ]
    for card, head in zip(faces, heads, strict=True):
        assert_shows(player, card, head.x, head.y, heads[1].y - heads[0].y)
    assert not len(player.press("right").screen.sky)
    assert_fresh(player)


@pytest.mark.parametrize("theme", range(4))
def test_the_cursor_is_a_whole_frame_and_a_selection_only_its_corners(theme):
    game = table("KS", "KC", "KH", waste="QH", stock="KD")
    player = seat(start(settings={"theme": theme}), game).press("right")
    x, y, width, _ = player.screen.piles.box(game.position, WASTE)

    def top_edge(colour):
        return len(inked(player.device.panel, x, y - 1, width, 1, player.screen.flat[colour]))

    assert top_edge(CURSOR) == width
    player.press("a")
    assert 0 < top_edge(SELECTION) <= width * 2 // 3


@pytest.mark.parametrize(("bankroll", "text"), [(-99_999, "-$100051"), (-9_999_999, "-$10000k")])
def test_no_number_on_the_status_line_is_cut_short_or_overlaps(size, bankroll, text):
    player = start(size=size, settings={"scoring": 2, "bankroll": 1})
    player.session.records[BANKROLL] = struct.pack("<i", bankroll)
    player.session.seconds = 999 * 60 + 17
    bars = player.press("right").screen.bars
    read = [
        "".join(COUNTER_CHARACTERS[grid[cell]] for cell in range(grid.width)).strip()
        for grid in bars._counters[:3]
    ]
    assert read == [text, "0", "999:17"]
    ends = [grid.x + grid.width * grid.tile_width for grid in bars._counters[:3]]
    starts = [*player.screen.layout.caption_xs[1:], size[0]]
    assert all(end <= start for end, start in zip(ends, starts, strict=True))


def test_a_notice_makes_way_for_a_longer_deal_number():
    player = start(size=(320, 240))
    player.scene.say("stopped")
    player.redeal(999_999_999)
    assert player.notice
    assert_fresh(player)


def test_a_hint_is_drawn(size):
    player = start(size=size)
    before = bytes(player.device.panel.pixels)
    assert before != ask(player, "hint").device.panel.pixels == fresh_drawing(player)


def test_the_screen_is_right_after_several_cards_go_up_at_once(size):
    player = start(size=size).press("up=500")
    assert len(moves_of(player)) == 2
    assert player.device.panel.pixels == fresh_drawing(player)


def test_suits_and_ranks_differ_by_shape_alone(size):
    for across in {games.load(name).ACROSS for name in games.NAMES}:
        for name in ("ranks", "tight_ranks", "suits", "tight_suits", "pips"):
            pictures = drawings(read_layout(size, across), name)
            assert all(a != b for a, b in itertools.combinations(pictures, 2))


def test_one_routine_draws_every_code_anywhere(size):
    screen, panel, root = start(size=size).screen, Panel(size), displayio.Group()
    head, body = screen.deck.new_head(), screen.deck.new_body()
    root.append(head)
    root.append(body)
    panel.display.root_group = root
    pictures = []
    for code in range(55):
        screen.deck.draw(head, body, code, 2 * code, code)
        panel.display.refresh()
        pictures.append(
            crop(panel, 2 * code, code, screen.layout.card_width, screen.layout.card_height)
        )
    assert len(set(pictures)) == 55 and not any(pictures[0])


def test_earlier_waste_cards_show_again_in_order(size):
    player = seat(start(size=size), table(waste="KH QH JH TH 9H", stock="KS")).press("right")
    screen, position = player.screen, player.session.game.position
    layout, ink = screen.layout, screen.deck.palettes[0][1]
    for showing in ("JT9", "QJT", "KQJ", "KQ", "K"):
        for place, rank in enumerate(showing):
            x = screen.piles.x_of(position, WASTE, 0) + place * layout.fan
            seen = inked(player.device.panel, x, layout.top_y, layout.fan, layout.step, ink)
            assert seen == drawings(layout, "ranks")[RANKS.index(rank)]
        player.press("a")


def test_a_spent_stock_looks_different_from_one_that_can_recycle(size):
    looks = set()
    for game in (table(waste="QH KH"), table(waste="QH KH", passes=1), table("QH | KH")):
        player = seat(start(size=size), game)
        layout = player.screen.layout
        looks.add(
            crop(
                player.device.panel,
                layout.left,
                layout.top_y,
                layout.card_width,
                layout.card_height,
            )
        )
    assert len(looks) == 3


@pytest.mark.parametrize("theme", range(4))
def test_with_four_colours_red_suits_stay_warm_and_black_ones_cold(theme):
    chosen = {"theme": theme, "four_colours": 1}
    inks = [palette[1] for palette in start(settings=chosen).screen.deck.palettes[:BACK_PALETTE]]
    warmth = [(ink >> 16) - (ink & 255) for ink in inks]
    assert len(set(inks)) == 4 and min(warmth[0::2]) > 100 and max(warmth[1::2]) < 20


@pytest.mark.parametrize(
    "name", ["theme", "felt", "back", "text", "four_colours", "left_handed", "top_card"]
)
def test_every_option_of_the_look_shows(name):
    values = settings.values_of(settings.declared()[name])[name in ("felt", "back", "text") :]
    pictures = {bytes(start(settings={name: n}).press("b").device.panel.pixels) for n in values}
    assert len(pictures) == len(values)


def test_a_pointer_to_the_last_games_deck_or_piles_keeps_none_of_its_sheets():
    player = start()
    deck, piles = player.screen.deck, player.screen.piles
    sheets = [weakref.ref(sheet) for sheet in deck.heads + deck.bodies]
    player.redeal(1, "spider")
    gc.collect()
    assert player.screen.deck is not deck and player.screen.piles is not piles
    assert sheets and not any(sheet() for sheet in sheets)


def test_a_press_sends_few_pixels():
    player = start(size=(320, 240)).press("down")
    for step, most in (("right", 2000), ("b", 10_000), ("down", 2000)):
        before = player.device.panel.pixels_sent
        player.press(step)
        assert 0 < player.device.panel.pixels_sent - before < most


@pytest.mark.parametrize(
    "rows",
    ["games", "journey", "deals number", "coach talon", "coach review", "coach answer", "redo"],
)
def test_a_press_that_leaves_a_scene_shows_before_the_next_is_loaded(rows):
    left = 0
    for way in ("a", "b", "start", "right a", "a down down right a"):
        *steps, button = way.split()
        with without_screen():
            player = start().press("b b b select select start").choose(*rows.split())
            player.press(" ".join(steps))
        player.screen.refresh()
        before = player.device.panel.pixels_sent
        if player.app.stage.press(BUTTONS.index(button)):
            left += 1
            assert player.device.panel.pixels_sent > before, way
    assert left


def test_a_press_ends_an_animation_at_once_and_still_counts():
    player = start(draw=1, settings={"animation": 1})
    for button in ("b", "b", "down"):
        player.device.set_button(button, True)
        player.guard.step()
        assert (player.scene.pace == MOVING) == (button == "b")
        player.device.set_button(button, False)
    assert (moves_of(player), player.scene.cursor.pile) == (["draw", "draw"], 1)
    assert player.device.panel.pixels == fresh_drawing(player)


def test_the_deal_and_the_win_are_animated_and_leave_no_trace():
    deal, draw, moves = winning_presses()
    with without_screen():
        player = start(deal, draw).press(" ".join(moves[:-1]))
    player.screen.repaint()
    settings.choose(player.session, "animation", 1)
    for steps, least_ms in ((moves[-1], 3000), ("a", 700)):
        began = player.device.now_ms
        player.press(steps)
        assert player.device.now_ms - began > least_ms
        assert player.device.panel.pixels == fresh_drawing(player)


@pytest.mark.parametrize("length", range(1, 20, 2))
def test_an_arrow_covers_neither_its_cards_rank_nor_the_bars(length, size):
    position = laid_out("freecell", {0: "4H", 3: "KC " * (length - 1) + "5S"})
    with without_screen():
        screen = seat(start(size=size), position).screen
        marks.show_badge(screen, position, 3, "↓")
    arrow, y = screen.sky[-1], screen.piles.tops[3][-1]
    assert arrow.y + arrow.tile_height <= y or arrow.y + 1 >= y + screen.layout.step
    assert arrow.y + screen.font.ascent < screen.piles.floor
