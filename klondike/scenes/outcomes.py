"""The rows that tell how a game has gone, or what leaving it will mean."""

from __future__ import annotations

from klondike.player.session import BANKED
from klondike.view.text import clock_text, score_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes.pages import Writer


def add_result(writer: Writer) -> None:
    """How the game that was just won went."""
    from klondike.player import records

    session, position = writer.session, writer.session.game.position
    words, row = session.words("report"), records.score_row(session)
    score, _, _, marks, _ = row
    if marks & records.MONEY:
        writer.add_text(words["payout"].split("//")[-1].format(0, 0, score_text(score, "money")))
    elif position.score_form() != "none":
        writer.add_text(words["score"].format(records.marked(score, marks)))
    writer.add_text(words["time"].format(clock_text(session.seconds)))
    if session.level:
        medal = words["medals"].split("|")[records.medal_earned(session) - 1]
        writer.add_text(words["moves"].format(f"{session.game.made} / {session.par}"))
        writer.add_text(words["medal"].format(session.level, medal))
        return
    key = records.key_of(position.NAME, 0)
    streak = records.tally(session, key + records.TALLIES + position.tally())[2]
    chart = records.read(session, key + records.CHARTS + position.chart(), records.SCORE)
    writer.add_text(words["moves"].format(session.game.made))
    writer.add_text(words["streak"].format(streak))
    writer.add_text(words["place"].format(chart.index(row) + 1) if row in chart else "")


def add_leaving(writer: Writer) -> None:
    """What leaving the game will mean; for money, its payout."""
    from klondike.engine.finish import is_certain

    session, position = writer.session, writer.session.game.position
    words, wins = session.words("report"), is_certain(position)
    writer.add_text(words["counts"].split("|")[wins])
    if position.score_form() == "money" and not wins:
        stake, score = type(position)(position.options).points, position.score(0)
        sums = [score_text(dollars, "money") for dollars in (stake, score - stake, score)]
        writer.add_text(words["payout"].format(*sums))
        if session.flags & BANKED:
            writer.add_text(words["bankroll"].format(score_text(session.score(), "money")))
    writer.add_text("")
