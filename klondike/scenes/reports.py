"""The rows of the pages that show records."""

from __future__ import annotations

from klondike.data import Section
from klondike.games import NAMES
from klondike.player import records
from klondike.view.text import clock_text, score_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes.pages import Writer


def add_report(writer: Writer, key: str) -> None:
    """The one that a key of data/menus.txt names."""
    add = _statistics if key == "statistics" else _scores if key == "scores" else _recent
    add(writer, writer.session.words("report"))


def _statistics(writer: Writer, words: Section) -> None:
    """One of the game's sets of statistics. Only games that have ended count."""
    key = _add_selector(writer, "tallies", writer.session.game.position.tally(), words["marks"])
    played, won, streak, longest, time, time_marks, moves, moves_marks, winnings = records.tally(
        writer.session, key + records.TALLIES
    )
    rate = f"{(200 * won + played) // (2 * played)}%" if played else "-"
    best = records.marked(clock_text(time), time_marks) if won else "-"
    writer.add_text(words["figures"].format(played, won, rate, streak, longest, best))
    if winnings or moves_marks & records.MONEY:
        writer.add_text(words["winnings"].format(score_text(winnings, "money")))
    else:
        writer.add_text(words["fewest"].format(records.marked(moves, moves_marks) if won else "-"))


def _scores(writer: Writer, words: Section) -> None:
    """One of the game's top fives. Choosing a game plays its deal again."""
    position, note = writer.session.game.position, words["marks"]
    key = _add_selector(writer, "charts", position.chart(), note)
    writer.add_text(words["columns"])
    rows = records.read(writer.session, key + records.CHARTS, records.SCORE)
    for score, deal, seconds, marks, options in rows:
        points = score_text(score, "money" if marks & records.MONEY else "points")
        text = f"{points} {records.marked('', marks)}|{clock_text(seconds)}|{deal}"
        writer.rows.append((text, "play", (position.NAME, deal, options), note))
    writer.add_text("//".join(["-"] * (records.TOP - len(rows))))


def _recent(writer: Writer, words: Section) -> None:
    """The last games, with their rules as a note. Choosing one plays it again."""
    declared = dict(Section("settings.txt", "options").items())
    notes: dict[tuple[int, bytes], list[str]] = {}  # most games share their rules
    for number, deal, marks, options, level in records.read(
        writer.session, records.RECENT, records.OUTCOME
    ):
        if number >= len(NAMES):  # a later version's
            continue
        name = NAMES[number]
        if (number, options) not in notes:
            settings = zip(declared.get(name, "").split(), options)
            try:
                notes[number, options] = [writer.setting(*each)[1] for each in settings]
            except ValueError:  # this version has no such rules
                notes[number, options] = []
        rules = notes[number, options]
        note = " · ".join([words["level"].format(level)] + rules[:1] if level else rules)
        text = f"{'✓' if marks & records.WON else '✗'} {writer.word('games', name)}|#{deal}"
        writer.rows.append((text, "play", (name, deal, options, level), note))
    if not writer.rows:
        writer.add_text(words["no_games"])


def _add_selector(writer: Writer, key: str, own: int, note: str) -> int:
    """The row that turns to the game's other sets. Returns this set's key, but for its slot."""
    name = writer.session.game.position.NAME
    names = writer.word(name, key).split("|")
    place = (own + writer.scene.turned) % len(names)
    if len(names) > 1:
        writer.rows.append((f"^◀ {names[place]} ▶", "turn", key, note))
    else:
        writer.rows.append(("^" + names[0], "", "", note))
    return records.key_of(name, place)
