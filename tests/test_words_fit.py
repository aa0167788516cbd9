"""Every text of every language has its glyphs and fits, at every size, with its widest values."""

import itertools
import struct
from functools import cache

import pytest
from helpers import cells_drawn
from language_files import LANGUAGES, read, words_of

from klondike import games
from klondike.device.boards import PROFILES
from klondike.device.stand_ins import choose_stand_ins
from klondike.engine.deal import LAST_DEAL
from klondike.engine.history import History
from klondike.player import records, settings
from klondike.player.session import BANKED, BANKROLL, HINTED, KNOWN_DEAL, LEVELS, STARTED, UNDONE
from klondike.view.furniture import make_bars
from klondike.view.layouts import LAYOUTS
from klondike_pc.virtual import LABELS, VirtualHandheld
from tools.handheld import Player

ROWS = 8
MARKS = UNDONE | HINTED | KNOWN_DEAL
# The widest values that play is expected to reach.
MOVES, SECONDS, SCORE, COUNT, MONEY, CARD = 999, 99 * 60 + 59, 9999, 99_999, -999_999, "10♥"
VALUES = {"count": 13, "thinking": "99 s", "went_back": MOVES}
GAMES_PAGES = ("main", "options", "statistics", "scores", "rules", "scoring", "result", "leave")


@cache
def player_at(size):
    return Player(VirtualHandheld(size), deal=1, settings={"animation": 0}).press("start")


class Ruler:
    """Notes each text that is cut off, or touches another, or has a character that is not drawn."""

    def __init__(self, size, language):
        self.player, self.words, self.misfits = player_at(size), words_of(language), set()
        self.session, self.screen = self.player.session, self.player.screen
        self.session.language = language
        settings.resolve(self.session)  # as they were before any test
        self.font, self.layout = self.screen.font, self.screen.layout
        make_bars(self.screen, self.session)

    def within(self, text, room):
        spare = room - self.font.span(text)
        if spare < 0:
            self.misfits.add(f"{text!r} is {-spare} px too wide")
        tile_of = self.font.tile_of
        if missing := [c for c in text if c != "?" and tile_of(ord(c)) == tile_of(ord("?"))]:
            self.misfits.add(f"{text!r} has no glyph for {missing}")

    def bar(self, text):
        self.within(text, self.layout.width)

    def notice(self, text):
        self.within(text, self.layout.width - self.layout.caption_xs[0])

    def extents(self, line):
        """The left and right of each of a row's cells, with its text."""
        anchors, cells = self.screen.grid[1], line.lstrip("^").split("|")
        for place, text in enumerate(cells):
            width = self.font.span(text)
            if line.startswith("^"):
                left = anchors[0][place if len(cells) > 1 else 1] - width // 2
            else:
                left = anchors[len(cells)][place] - (width if place else 0)
            if text:
                yield left, left + width, text

    def row(self, line):
        edge = self.layout.margin - self.layout.overhang + self.layout.row_frame
        gap, end = self.font.advance(" ") - 1, edge
        for left, right, text in self.extents(line):
            if left < end:
                self.misfits.add(f"{line!r} lacks {end - left} px before {text!r}")
            self.within(text, self.layout.width - edge + 1 - left)
            end = right + gap

    def page(self, name):
        self.player.scene.write(name)
        page = self.player.scene.page
        if page.is_strip:
            self.bar(page.title)
            for text, *_ in page.rows:
                self.bar(f"◀  Ⓐ {text}  ▶")
            return page
        self.row("^" + page.title + (" 9/9" if len(page.rows) > ROWS else ""))
        for text, _, _, note in page.rows:
            self.row(text)
            self.bar(note)
        return page

    def seat(self, name, level=0, **chosen):
        """A game under way, with the widest figures in all its records."""
        session, rules = self.session, games.load(name)
        session.settings.update(chosen)
        position = rules(tuple(session.settings[option] for option in rules.OPTIONS))
        session.seat(History(position, LAST_DEAL), MARKS | STARTED | BANKED, level, MOVES)
        session.seconds, session.set_aside = SECONDS, b"a game"
        is_money = position.score_form() == "money"
        position.points = 208 if is_money else SCORE
        tally = (COUNT, COUNT, 9999, 9999, SECONDS, MARKS, MOVES, MARKS, MONEY * is_money)
        row = records.score_row(session)
        session.records = {BANKROLL: struct.pack("<i", MONEY)}
        session.records[records.key_of(name, position.tally())] = struct.pack(records.TALLY, *tally)
        chart = records.key_of(name, records.CHARTS + position.chart())
        session.records[chart] = struct.pack(records.SCORE, *row)
        outcome = (games.NAMES.index(name), LAST_DEAL, MARKS, row[4], level)
        session.records[records.RECENT] = struct.pack(records.OUTCOME, *outcome)


@pytest.fixture(
    params=itertools.product(LANGUAGES, LAYOUTS),
    ids=lambda case: "{}-{}x{}".format(case[0], *case[1]),
)
def ruler(request):
    return Ruler(request.param[1], request.param[0])


def values_of(setting):
    return settings.values_of(read("settings.txt")["settings"][setting])


def test_the_ruler_measures_what_the_panel_draws():
    ruler = Ruler((128, 128), "de")
    lines = ["Größe", "Filz|Grün", "Punkte|Zeit|Partie", "^Mitte", "^◀|0|Start"]
    panel = ruler.screen.open_panel()
    panel.show("Menü", lines)
    drawn = [(grid.x, grid.x + grid.tile_width, text) for text, grid in cells_drawn(panel)]
    assert sorted(drawn) == sorted(
        cell for line in ["^Menü", *lines] for cell in ruler.extents(line)
    )
    for line in ("x" * 40, "x" * 14 + "|" + "x" * 14, "Ж"):
        ruler.misfits.clear()
        ruler.row(line)
        assert ruler.misfits


def test_every_page_and_strip(ruler):
    ruler.seat("klondike", scoring=0, draw=3, passes=0)
    for name in read("menus.txt"):
        ruler.page(name)
    for name in games.NAMES:
        ruler.seat(name)
        for page in GAMES_PAGES:
            ruler.page(page)
        options = games.load(name).OPTIONS
        for values in itertools.product(*map(values_of, options)):
            ruler.seat(name, **dict(zip(options, values, strict=True)))
            ruler.page("recent")
        ruler.seat(name, LEVELS)
        ruler.page("recent")
        for key in ("tallies", "charts"):
            for text in ruler.words[name][key].split("|"):
                ruler.row(f"^◀ {text} ▶")
    ruler.seat("klondike", 99, scoring=2)
    for page in ("statistics", "scores", "result", "leave", "payout", "show"):
        ruler.page(page)
    assert not sorted(ruler.misfits)


def test_every_row_that_comes_and_goes(ruler):
    words, report = ruler.words, ruler.words["report"]
    for text in words["settings"].values():
        name, *values = text.split("|")
        for value in values:
            ruler.row(f"{name}|{value}")
    for value in words["settings"]["deals"].split("|")[1:]:
        ruler.row(f"{words['rows']['new']}|◀ {value} ▶")
    for text in words["rows"].values():
        ruler.row(text)
    for page in read("menus.txt").values():
        for key in page.keys() & words["rows"].keys() if "form" in page else ():
            ruler.bar(f"◀  Ⓐ {words['rows'][key]}  ▶")
    for medal in report["medals"].split("|"):
        ruler.row(report["medal"].format(LEVELS, medal))
    for text in [*report["counts"].split("|"), report["no_games"]]:
        for line in ruler.screen.open_panel().wrap(text):
            ruler.row(line)
    assert not sorted(ruler.misfits)


def test_the_first_page_is_one_page_on_every_handheld(ruler):
    device, usual = ruler.player.device, (LABELS, ("A", "B"), {})
    boards = {
        (each.get("labels", LABELS), each.get("faces", usual[1])) for each in PROFILES.values()
    }
    fewer = [(*usual[:2], choose_stand_ins(missing)) for missing in ([7], [0, 1, 6, 7])]
    for handheld in [(*board, {}) for board in boards] + fewer + [usual]:
        device.labels, device.faces, device.stand_ins = handheld
        assert len(ruler.page("welcome").rows) <= ROWS
    assert not sorted(ruler.misfits)


def test_the_pickers(ruler):
    number, journey = ruler.words["number"], ruler.words["journey"]
    centred = [number["title"], ruler.words["rows"]["games"], journey["locked"]]
    centred += number["grades"].split("|") + journey["aims"].split("|") + ["◀|0|" + number["play"]]
    centred += [journey["title"].format(name) for name in ruler.words["games"].values()]
    for text in centred:
        ruler.row("^" + text)
    ruler.row(journey["level"].format(LEVELS, MOVES))
    ruler.within(
        number["play"], ruler.screen.open_panel().box(0, 2)[2] - 2 * ruler.layout.row_frame
    )
    assert not sorted(ruler.misfits)


def test_every_notice(ruler):
    words = ruler.words
    coach, review = dict(words["coach"]), words["review"]
    kinds = coach.pop("kinds").split("|")
    for key, text in [*words["notices"].items(), *words["refusals"].items(), *coach.items()]:
        for item in text.split("|"):
            ruler.notice(item.format(VALUES.get(key)))
    reasons = [*words["draws"].values(), *words["reasons"].values()]
    for kind, reason in itertools.product(kinds, reasons):
        ruler.notice(kind.format(reason.format(CARD, 99)))
    for text in (review["keys"].replace("|", "   "), review["not_over"], words["number"]["limits"]):
        ruler.notice(text)
    ruler.notice(words["journey"]["locked"])
    for key in review.keys() - {"keys", "not_over"}:
        ruler.bar(f"◀ {MOVES}/{MOVES} ▶  {review[key].format(MOVES)}")
    for one, other in itertools.product((review["gap"], review["cell"]), repeat=2):
        ruler.bar(f"✗ {CARD}▶{one}  Ⓐ✓ {CARD}▶{other}")
    for text in [*words["talon"].values(), *words["crash"]["text"].format("", "").split("//")]:
        ruler.bar(text.strip())
    assert not sorted(ruler.misfits)


def test_the_status_and_the_help(ruler):
    bars, layout, words = ruler.screen.bars, ruler.layout, dict(ruler.words["bars"])
    ruler.within(words.pop("finish"), layout.width - bars._b_x)
    for key in words.keys() - {"captions", "pass", "level"}:
        ruler.within(words[key], layout.word_width)
    ends = (*layout.caption_xs[1:], layout.width - layout.caption_xs[0] - ruler.font.width)
    for counter, end, cells in zip(bars._counters[:3], ends, (6, 4, 5), strict=True):
        assert counter.x + cells * counter.tile_width <= end, words["captions"]
    ruler.within(words["captions"].replace("|", ""), layout.width)
    for level, passes in itertools.product((0, LEVELS), (0, 3)):
        ruler.seat("klondike", level, passes=passes)
        ruler.within(bars._corner(), layout.width - layout.caption_xs[0] - bars._words_end)
    assert not sorted(ruler.misfits)
