"""How a game has gone, what leaving it will mean, and the ways out of it."""

from __future__ import annotations

from klondike.engine.moves import DRAW, RECYCLE
from klondike.player.session import BANKED, UNDO
from klondike.view.text import clock_text, score_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from klondike.scenes import Cue
    from klondike.scenes.menu import Menu
    from klondike.scenes.pages import Writer


def add_result(writer: Writer) -> None:
    """How the game that was just won went."""
    from klondike.player import records

    session, position = writer.session, writer.session.game.position
    words, row = session.words("report"), records.score_row(session)
    score, _, _, marks, _ = row
    if marks & records.MONEY:
        add_payout(writer, marks)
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


def add_payout(writer: Writer, marks: int = 0) -> None:
    """What a game for money pays as it stands."""
    from klondike.player.records import marked

    payout = marked(score_text(writer.session.game.position.score(0), "money"), marks)
    writer.add_text(writer.word("report", "payout").split("//")[-1].format(0, 0, payout))


def add_leaving(writer: Writer) -> None:
    """What leaving the game will mean; for money, its payout."""
    from klondike.engine.finish import is_certain

    session, position = writer.session, writer.session.game.position
    words, wins = session.words("report"), is_certain(position)
    writer.add_text(words["counts"].split("|")[wins])
    if position.score_form() == "money":
        ended = position.copy()
        while wins and not ended.is_won():
            ended.apply(ended.finishing_move())
        stake, score = type(position)(position.options).points, ended.score(0)
        sums = [score_text(dollars, "money") for dollars in (stake, score - stake, score)]
        writer.add_text(words["payout"].format(*sums))
        if session.flags & BANKED:
            writer.add_text(
                words["bankroll"].format(score_text(session.bankroll() + score, "money"))
            )
    writer.add_text("")


def play(menu: Menu, action: str, key: Any) -> Cue:
    """Go to a game. A lost one is left without a question, unless it has a payout to show."""
    session, position = menu.session, menu.session.game.position
    menu.wanted = {  # as deal.py takes it
        "new": (position.NAME,),
        "restart": (position.NAME, session.game.deal, position.options, session.level),
        "next": (position.NAME, 0, (), session.level + 1),
        "resume": (),
        "play": key,
        "leave": menu.wanted,
    }[action]
    is_over = menu.page.is_strip and session.is_lost() and position.score_form() != "money"
    if action == "leave" or is_over or not session.in_progress():
        return "deal", menu.wanted
    menu.turn_to("leave")
    return None


def back_out(menu: Menu) -> Cue:
    """Of a dead end. Draws that use up passes may have led there; others change nothing."""
    session, game = menu.session, menu.session.game
    made = game.made
    while game.made > game.first and DRAW <= game.move_at(game.made - 1) <= RECYCLE:
        session.play(UNDO)
    if game.made == made or game.position.PASSES == 0:
        session.play(UNDO)
    return menu.home()
