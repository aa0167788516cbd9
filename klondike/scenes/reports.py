"""The rows of the pages that show records."""

from __future__ import annotations

from klondike.data import Section
from klondike.games import NAMES
from klondike.player import records
from klondike.view.text import clock_text, score_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes.menu import Page


def add_report(page: Page, key: str) -> None:
    """The one that a key of data/menus.txt names."""
    add = _statistics if key == "statistics" else _scores if key == "scores" else _recent
    add(page, page.session.words("report"))


def _statistics(page: Page, words: Section) -> None:
    """One of the game's sets of statistics. Only games that have ended count."""
    key = _add_selector(page, "tallies", page.session.game.position.tally(), words["marks"])
    played, won, streak, longest, time, time_marks, moves, moves_marks, winnings = records.tally(
        page.session, key + records.TALLIES
    )
    rate = f"{(200 * won + played) // (2 * played)}%" if played else "-"
    best = records.marked(clock_text(time), time_marks) if won else "-"
    page.add_text(words["figures"].format(played, won, rate, streak, longest, best))
    if winnings:
        page.add_text(words["winnings"].format(score_text(winnings, "money")))
    else:
        page.add_text(words["fewest"].format(records.marked(moves, moves_marks) if won else "-"))


def _scores(page: Page, words: Section) -> None:
    """One of the game's top fives. Choosing a game plays its deal again."""
    position, note = page.session.game.position, words["marks"]
    key = _add_selector(page, "charts", position.chart(), note)
    page.add_text(words["columns"])
    rows = records.read(page.session, key + records.CHARTS, records.SCORE)
    for score, deal, seconds, marks, options in rows:
        points = score_text(score, "money" if marks & records.MONEY else "points")
        text = f"{points} {records.marked('', marks)}|{clock_text(seconds)}|{deal}"
        page.rows.append((text, "play", (position.NAME, deal, options), note))
    page.add_text("//".join(["-"] * (records.TOP - len(rows))))


def _recent(page: Page, words: Section) -> None:
    """The last games, with their rules as a note. Choosing one plays it again."""
    declared = dict(Section("settings.txt", "options").items())
    notes: dict[tuple[int, bytes], list[str]] = {}  # most games share their rules
    for number, deal, marks, options, level in records.read(
        page.session, records.RECENT, records.OUTCOME
    ):
        name = NAMES[number]
        if (number, options) not in notes:
            settings = zip(declared.get(name, "").split(), options)
            try:
                notes[number, options] = [page.value_name(*setting) for setting in settings]
            except ValueError:  # this version has no such rules
                notes[number, options] = []
        rules = notes[number, options]
        note = " · ".join([words["level"].format(level)] + rules[:1] if level else rules)
        text = f"{'✓' if marks & records.WON else '✗'} {page.word('games', name)}|#{deal}"
        page.rows.append((text, "play", (name, deal, options, level), note))
    if not page.rows:
        page.add_text(words["no_games"])


def _add_selector(page: Page, key: str, own: int, note: str) -> int:
    """The row that turns to the game's other sets. Returns this set's key, but for its slot."""
    name = page.session.game.position.NAME
    names = page.word(name, key).split("|")
    place = (own + page.menu.turned) % len(names)
    if len(names) > 1:
        page.rows.append((f"^◀ {names[place]} ▶", "turn", key, note))
    else:
        page.rows.append(("^" + names[0], "", "", note))
    return records.key_of(name, place)
