"""The rows that tell how a game has gone, or what leaving it will mean."""

from __future__ import annotations

from klondike.player.session import BANKED
from klondike.view.text import clock_text, score_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes.menu import Page


def add_result(page: Page) -> None:
    """How the game that was just won went."""
    from klondike.player import records

    session, position = page.session, page.session.game.position
    words, row = session.words("report"), records.score_row(session)
    score, _, _, marks, _ = row
    if marks & records.MONEY:
        page.add_text(words["payout"].split("//")[-1].format(0, 0, score_text(score, "money")))
    elif position.score_form() != "none":
        page.add_text(words["score"].format(records.marked(score, marks)))
    page.add_text(words["time"].format(clock_text(session.seconds)))
    if session.level:
        medal = words["medals"].split("|")[records.medal_earned(session) - 1]
        page.add_text(words["moves"].format(f"{session.game.made} / {session.par}"))
        page.add_text(words["medal"].format(session.level, medal))
        return
    key = records.key_of(position.NAME, 0)
    streak = records.tally(session, key + records.TALLIES + position.tally())[2]
    chart = records.read(session, key + records.CHARTS + position.chart(), records.SCORE)
    page.add_text(words["moves"].format(session.game.made))
    page.add_text(words["streak"].format(streak))
    page.add_text(words["place"].format(chart.index(row) + 1) if row in chart else "")


def add_leaving(page: Page) -> None:
    """What leaving the game will mean; for money, its payout."""
    from klondike.engine.finish import is_certain

    session, position = page.session, page.session.game.position
    words, wins = session.words("report"), is_certain(position)
    page.add_text(words["counts"].split("|")[wins])
    if position.score_form() == "money" and not wins:
        stake, score = type(position)(position.options).points, position.score(0)
        sums = [score_text(dollars, "money") for dollars in (stake, score - stake, score)]
        page.add_text(words["payout"].format(*sums))
        if session.flags & BANKED:
            page.add_text(words["bankroll"].format(score_text(session.score(), "money")))
    page.add_text("")
