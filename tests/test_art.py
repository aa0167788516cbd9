"""The cards, fonts and layouts, as displayio's grids hold them."""

import gc
import io
import itertools
import string
import types
from pathlib import Path

import pytest

from klondike.data import FOLDER
from klondike.engine.cards import BACK, OUTLINE, card_of, rank_of, suit_of
from klondike.view import layouts, sheets
from klondike.view.deck import CAN_RECYCLE, GHOST, SLOT_PALETTE, SPENT
from klondike.view.layouts import LAYOUTS, fits, read_layout
from klondike.view.text import COUNTER_CHARACTERS
from tools import art

SIZES = [(320, 240), (240, 240), (160, 128), (128, 128)]
TABLES = [table for table in itertools.product(SIZES, (7, 8, 10)) if table != ((128, 128), 10)]
PAPER, INK, EDGE, CLEAR = range(4)
CLUBS, SPADES = 1, 3
LETTERS = "áàâäçéèêëíîïñóôöœúùûüÿ"
CHARACTERS = (
    string.ascii_letters
    + string.digits
    + LETTERS
    + LETTERS.upper()
    + "ß¿¡«»’„“”–º.,:;!?'\"-+/%$#()·…♥♣♦♠✓✗↶↷①②③✎✦↓"
)


@pytest.fixture(scope="module", params=TABLES, ids=lambda t: "{}x{}/{}".format(*t[0], t[1]))
def layout(request):
    return read_layout(*request.param)


@pytest.fixture(scope="module")
def deck(layout):
    return sheets.compose_deck(layout)


@pytest.fixture(scope="module", params=[(320, 240), (160, 128)], ids=["large", "small"])
def font(request):
    return sheets.load_font(read_layout(request.param))


def pixels(*grids):
    """The colour index at each place that the grids cover."""
    found = {}
    for grid in grids:
        sheet, width, height = grid.bitmap, grid.tile_width, grid.tile_height
        for cell in range(grid.width * grid.height):
            left, top = grid.x + cell % grid.width * width, grid.y + cell // grid.width * height
            first = grid[cell] * width
            for x, y in itertools.product(range(width), range(height)):
                found[left + x, top + y] = sheet[first + x, y]
    return {place: index for place, index in found.items() if index != CLEAR}


def drawn(deck, code, whole=True, **form):
    head, body = deck.new_head(), deck.new_body() if whole else None
    deck.draw(head, body, code, 0, 0, **form)
    return pixels(head, body) if whole else pixels(head)


def ink(picture):
    return {place for place, index in picture.items() if index == INK}


def dots(rows):
    return {(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"}


def at_origin(places):
    left, top = min(x for x, _ in places), min(y for _, y in places)
    return frozenset((x - left, y - top) for x, y in places)


def inked(bitmap):
    return {(x, y) for x in range(bitmap.width) for y in range(bitmap.height) if bitmap[x, y]}


def drawings(layout):
    return art.read_deck(f"{layout.card_width}x{layout.card_height}")


def test_the_packed_art_is_up_to_date():
    assert {path.name: path.read_bytes() for path in art.PACKED.iterdir()} == art.pack()


def test_only_the_tables_that_can_be_read_fit():
    sizes = [*SIZES, (20, 240), (480, 320)]
    assert [table for table in itertools.product(sizes, range(6, 12)) if fits(*table)] == TABLES
    with pytest.raises(KeyError, match="128x128/10"):
        read_layout((128, 128), 10)


def test_the_released_table_of_layouts_is_still_a_mapping():
    assert list(LAYOUTS) == SIZES and len(LAYOUTS) == len(SIZES)
    assert [(each.width, each.height) for each in LAYOUTS.values()] == SIZES
    assert dict(LAYOUTS.items())[320, 240].card_width == LAYOUTS[320, 240].card_width == 42
    assert (1, 1) not in LAYOUTS and LAYOUTS.get((1, 1)) is None


def test_an_edited_layout_file_is_read_alike_and_a_missing_figure_is_named(monkeypatch):
    table, clean = (Path(FOLDER) / "layouts.txt").read_bytes(), vars(read_layout((128, 128), 8))
    edited = b"\xef\xbb\xbf" + table.replace(b"\n", b" \r\n").rstrip()
    monkeypatch.setattr(layouts, "open_file", lambda _: io.BytesIO(edited))
    assert vars(read_layout((128, 128), 8)) == clean
    edited = edited[:-1]
    with pytest.raises(ValueError, match=r"layouts\.txt, 128x128/8"):
        read_layout((128, 128), 8)


def test_the_places_are_apart_and_centred_on_the_screen(layout):
    right = layout.width - layout.left - (layout.across - 1) * layout.pitch - layout.card_width
    assert layout.pitch > layout.card_width
    assert right >= 0 and abs(right - layout.left) <= 1
    assert layout.top_y + layout.card_height < layout.shelf_end < layout.columns_y


@pytest.mark.parametrize("prefix", ["", "tight_"])
def test_a_covered_card_shows_its_whole_rank_and_suit_apart(layout, deck, prefix):
    parts = drawings(layout)
    strip = layout.tight_step if prefix else layout.step
    for card in range(1, 53):
        seen = {(x, y) for x, y in ink(drawn(deck, card, False, tight=bool(prefix))) if y < strip}
        rank = at_origin(dots(parts[prefix + "ranks"][rank_of(card) - 1]))
        gap = min(x for x, _ in seen) + max(x for x, _ in rank) + 1
        assert at_origin({(x, y) for x, y in seen if x < gap}) == rank
        suit = at_origin(dots(parts[prefix + "suits"][suit_of(card)]))
        assert at_origin({(x, y) for x, y in seen if x > gap}) == suit, card


def test_a_fanned_card_shows_its_whole_rank_and_suit(layout, deck):
    parts, spine = drawings(layout), deck.new_spine()
    for card in range(1, 53, 3):
        deck.draw(spine, None, card, 0, 0)
        seen = {(x, y) for x, y in ink(pixels(spine)) if x < layout.fan}
        rank = {(x, y) for x, y in seen if y < spine.tile_height}
        assert at_origin(rank) == at_origin(dots(parts["ranks"][rank_of(card) - 1]))
        assert at_origin(seen - rank) == at_origin(dots(parts["suits"][suit_of(card)]))


def test_ranks_and_suits_are_told_apart(layout):
    parts = drawings(layout)
    for name in ("ranks", "tight_ranks", "suits", "tight_suits", "pips"):
        assert len({at_origin(dots(picture)) for picture in parts[name]}) == len(parts[name])
    for name in ("suits", "tight_suits"):
        club, spade = dots(parts[name][CLUBS]), dots(parts[name][SPADES])
        assert len(club ^ spade) >= 8


def test_every_kind_of_card_has_the_same_unbroken_edge(layout, deck):
    shape = drawn(deck, BACK).keys()
    assert max(shape)[0] == layout.card_width - 1
    assert max(y for _, y in shape) == layout.card_height - 1
    rim = [
        (x, y) for x, y in shape if not {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= shape
    ]
    for code in (1, 23, 37, 51, 52, OUTLINE, CAN_RECYCLE, SPENT, GHOST + 12):
        card = drawn(deck, code)
        assert card.keys() == shape
        assert {card[place] for place in rim} == {EDGE}, code


def test_a_ghost_is_its_card_with_a_pip_in_the_colours_of_an_empty_place(layout, deck):
    plain, head = sheets.compose_deck(layout, courts=False), deck.new_head()
    for card in (1, card_of(CLUBS, 10), 52):
        assert drawn(deck, GHOST + card) == drawn(plain, card)
        deck.draw(head, None, GHOST + card, 0, 0)
        assert head.pixel_shader is deck.palettes[SLOT_PALETTE]


def test_dimmed_faces_follow_the_colours_and_other_cards_stay_as_they_are():
    deck = sheets.compose_deck(LAYOUTS[160, 128])
    head, body = deck.new_head(), deck.new_body()
    for paper, dimmed in ((0xFFFFFF, 0xC0C0C0), (0x408004, 0x306003)):
        deck.palettes[SPADES][PAPER] = paper
        deck.add_dimmed()
        deck.draw(head, body, 52, 0, 0, dim=True)
        assert head.pixel_shader[PAPER] == body.pixel_shader[PAPER] == dimmed
        assert head.pixel_shader.is_transparent(CLEAR)
        deck.draw(head, body, 52, 0, 0)
        assert head.pixel_shader[PAPER] == paper
    for code in (BACK, OUTLINE, GHOST + 1):
        assert drawn(deck, code, dim=True, tight=True) == drawn(deck, code)


def test_no_sheet_needs_a_gap_above_2304_bytes(deck):
    for sheet in (*deck.heads, *deck.bodies, deck.buried):
        assert -(-sheet.width * sheet._bits_per_value // 32) * 4 * sheet.height <= 2304


def test_a_deck_holds_no_code_of_its_composer():
    held = list(vars(sheets.compose_deck(LAYOUTS[160, 128])).values())
    held += gc.get_referents(*held)
    assert not [each for each in held if isinstance(each, types.FunctionType | types.ModuleType)]


def has(font, character):
    return character == "?" or font.tile_of(ord(character)) != font.tile_of(ord("?"))


def test_every_character_has_a_glyph_of_its_own(font):
    assert all(has(font, character) for character in CHARACTERS)
    alike = {}
    for character in CHARACTERS.replace("l", ""):  # like I, as in most plain type
        alike.setdefault(frozenset(inked(font.render(character))), []).append(character)
    assert [group for group in alike.values() if len(group) > 1] == []


def test_a_character_that_is_not_drawn_shows_as_a_question_mark(font):
    assert not any(has(font, character) for character in "~\tł中🂡")
    assert inked(font.render("a~\tł中🂡é\xa0!")) == inked(font.render("a?????é !"))


def test_digits_are_equally_wide_and_a_clock_is_evenly_spaced(font):
    assert {font.advance(digit) for digit in string.digits} == {font.advance("0")}
    sheet, width = inked(sheets.compose_digits(font)), font.advance("0")
    for character in string.digits + ":":
        columns = {x % width for x, _ in sheet if x // width == COUNTER_CHARACTERS.index(character)}
        assert min(columns) - 1 == width - 1 - max(columns), character


def test_the_arrow_has_a_rim_to_set_it_off_from_a_card(font):
    arrow = inked(font.render("↓"))
    assert all(0 < x < font.width - 1 and 0 < y < font.height - 1 for x, y in arrow)
