"""The review, the stock view and Vegas, through the buttons."""

import struct

import pytest
from helpers import (
    after_power_cut,
    ask,
    dead_end,
    lines,
    menu,
    seat,
    snapshot,
    start,
    table,
    tally,
    title,
)
from table_helpers import laid_out

from klondike.coach.catalogue import GRADES, look_up
from klondike.coach.klondike.advice import Adviser
from klondike.engine.cards import BACK
from klondike.engine.moves import STOCK, WASTE
from klondike.engine.rules import VEGAS
from klondike.player import records
from klondike.player.session import BANKROLL, HINTED, NEVER, UNDONE
from klondike.scenes import MOVING, carrying, ceremony
from klondike_pc.virtual import BUTTONS

pytestmark = pytest.mark.usefixtures("unpainted")

HINT = "down=450"
LOST_DEAL = 7  # with draw 3


def headline_and_line(player):
    return player.screen.bars.texts[2:4]


def test_the_review_names_a_mistake_and_plays_on_with_a_winning_move():
    """From the 5, the 6 leads through every card; the 4 leads nowhere."""
    piles = {0: "4C", 1: "5S 6D 7C 6H", 7: "KH " * 46 + "5H"}
    player = seat(start(), laid_out("golf", piles)).press("down a wait=700").choose("review")
    assert headline_and_line(player) == ["◀ 1/2 ▶  A mistake", "✗ 4♣▶5♥  Ⓐ✓ 6♥▶5♥"]
    assert player.press("a a a a a left a").where == "result"


def lost_by_fair_play():
    player = start(2, settings={"fair": 1})
    while player.where == "table":
        player.press(f"{HINT} a wait=600")
    return player


def test_the_review_of_a_dead_end_steps_through_it_and_changes_nothing():
    player = lost_by_fair_play()
    game, before = player.session.game, snapshot(player.session.game.position)
    review = player.choose("review").scene
    assert review.finding == "luck" and review.made == review.lost_at < game.made
    assert headline_and_line(player)[0] == f"◀ {review.lost_at}/{game.made} ▶  Bad luck"
    assert player.press("left").scene.made == review.lost_at - 1
    assert player.press("left=19000").scene.made == 0
    assert snapshot(review._position) == snapshot(game.start)
    assert player.press("right=19000").scene.made == game.made
    assert snapshot(review._position) == before
    assert player.press("b wait=2000").where == "table" and snapshot(game.position) == before
    assert not after_power_cut(player).session.flags & UNDONE


def test_from_the_review_the_hints_win_the_game():
    player = lost_by_fair_play().choose("review")
    lost_at = player.scene.lost_at
    assert player.press("a a").session.game.made == lost_at + 1
    player = menu(after_power_cut(player), "options", "play", "fair").press("start")
    while player.where == "table":
        assert player.press(HINT).notice.startswith("To win")
        player.press("a")
    assert tally(player)[:2] == (1, 1)


def lost_while_sending_cards_home():
    """The fourth card that the hold sends up loses the game."""
    player = start(456)
    moves = "41 10 96 96 96 96 91 43 95 88 88 48 52 55 91 96 96 92 12 25 3 96 96 88 40 95 95 39"
    for move in f"{moves} 44 97 96 94 38 89 25 26 35 52".split():
        player.session.play(int(move))
    player.app.follow(("table",))
    assert player.press("up=450").session.game.made == 42
    return player


def test_the_review_stops_at_a_losing_move_among_those_of_one_press_and_plays_on_from_it():
    player = ask(lost_while_sending_cards_home(), "review")
    review = player.scene
    stops = [player.press(button).scene.made for button in ("left", "right", "right", "left")]
    assert review.lost_at == 41 and stops == [38, 41, 42, 41]
    assert player.press("a").scene.cursor.moves == [review._instead]
    assert after_power_cut(player).session.game.made == 41


def test_take_me_back_goes_as_far_as_it_says_among_the_moves_of_one_press():
    player = ask(lost_while_sending_cards_home().press("b"), "take_back")
    assert player.notice == "Winnable, 2 back" and player.session.game.made == 41
    player = after_power_cut(player)
    assert menu(player, "redo").press("wait=50 a").session.game.made == 43
    assert player.press("select " * 3).session.game.made == 38


def test_a_move_from_the_middle_of_a_fair_hints_plan_is_no_mistake():
    player = start(24, settings={"fair": 1}, game="freecell")
    while player.where == "table":
        player.press(HINT).wait_for_coach().press("a wait=600" * (player.where == "table"))
    assert player.choose("review").scene.finding == "luck"
    made = player.session.game.made
    player.press("b select start=450 wait=50 b")
    assert player.session.game.made == made and ask(player, "review").scene.finding == "luck"
    player.press("b select")  # nor does a later move of the player's own make it one
    while player.session.game.made < made:
        player.press("right a")
        player.press("a" * bool(player.scene.cursor.moves))
    assert ask(player, "review").scene.finding == "luck"


def test_before_the_first_move_no_answer_offers_to_take_the_player_back():
    player = ask(start(11982, game="freecell"), "answer")
    assert player.where == "unknown" and [row[2] for row in player.scene.page.rows] == ["keep"]


def test_a_deal_that_cannot_be_won_is_still_known_after_a_restart_and_no_other():
    player = ask(start(24, game="golf"), "answer")
    assert player.where == "hopeless"
    player = after_power_cut(menu(player.press("b"), "deals", "restart").press("wait=2000"))
    assert player.press(HINT).wait_for_coach().where == "hopeless"
    player.redeal(24, "tripeaks")
    assert not player.session.is_lost()


def test_a_review_that_is_stopped_after_it_has_found_the_move_shows_it():
    player = after_power_cut(lost_by_fair_play()).press("wait=1000 down")
    made, player.session.fair_from = player.session.game.made, NEVER  # so it asks the fair hint
    player.app.follow(("coach", "review"))
    while player.session.lost_from == made:
        player.guard.step()
    player.press("b")
    assert headline_and_line(player)[0] == f"◀ 15/{made} ▶  Lost at 15"


def test_the_review_speaks_of_a_cause_only_in_a_game_that_is_lost():
    player = ask(start(3, game="golf"), "review")
    assert headline_and_line(player)[0] == "◀ 0/0 ▶  Cannot tell"
    player.session.lost_from = 0
    assert headline_and_line(player.press("left"))[0] == "◀ 0/0 ▶  Cause not known"


def test_a_loss_that_the_review_proves_without_its_cause_is_remembered():
    player = ask(start(2, game="golf").press("b " * 10), "review")
    assert headline_and_line(player)[0] == "◀ 10/10 ▶  Cause not known"
    assert player.press(f"b {HINT}").where == "lost"


def test_the_clock_runs_while_the_stock_is_looked_through():
    player = menu(start().press("b"), "coach", "talon")
    before = player.session.seconds
    assert player.press("wait=20000").session.seconds == before + 20


def test_the_stock_view_is_not_offered_once_no_card_is_left_to_draw():
    for waste, is_offered in (("KD", True), ("", False)):
        player = menu(seat(start(), table("KS | QS", waste=waste)), "coach")
        assert ("talon" in [row[2] for row in player.scene.page.rows]) == is_offered


def test_the_stock_view_is_not_offered_after_a_win_that_leaves_cards():
    player = start(40, game="pyramid")
    while player.where == "table":
        player.press(HINT).wait_for_coach().press("a wait=900")
    position = player.session.game.position
    assert position.is_won() and position.sizes[position.stock] + position.sizes[position.waste]
    assert "talon" not in [row[2] for row in menu(player, "coach").scene.page.rows]


def test_show_me_leaves_the_bankroll_in_view_and_pays_into_it_once():
    player = start(28, 1, settings={"scoring": VEGAS, "bankroll": 1})
    records.write(player.session, BANKROLL, struct.pack("<i", 500))
    ask(player.press("b"), "show", "take_over").press("wait=20000")
    assert player.session.game.position.score(0) > -52
    assert player.session.score() == after_power_cut(player).session.score() == 500 - 52
    assert menu(player.press("b"), "new").session.score() == 500 - 2 * 52


def test_the_hints_follow_a_win_that_only_the_reviews_long_search_finds():
    player = ask(start(27, game="golf").press("b " * 8), "review")
    assert player.scene.finding == "mistake"
    player.press("a a")
    while player.where == "table":
        assert player.press(HINT).notice.startswith("To win")
        player.press("a")
    assert player.where == "result"


def buried_on_screen(player):
    return sum(state & 0xFF for state in player.screen.piles.states[:7])


def test_buried_cards_show_only_once_the_game_is_over():
    player = ask(start().press("b"), "review").press("up")
    assert (player.scene.finding, player.notice) == ("alive", "Not until the game is over")
    assert buried_on_screen(player) == 21
    player = ask(start(LOST_DEAL).press("b"), "review")
    assert player.scene.finding == "hopeless"
    assert buried_on_screen(player.press("up")) == 0
    assert buried_on_screen(player.press("b")) == 21


def test_the_review_offers_no_buried_cards_in_a_game_that_has_none():
    player = ask(start(game="golf"), "review")
    assert player.notice == "◀▶ step"
    assert (player.press("up").notice, player.where) == ("", "review")


def test_the_review_tells_once_of_the_buttons_that_work_and_never_over_the_losing_move():
    assert ask(start(), "review").notice == "◀▶ step"
    assert ask(start(LOST_DEAL), "review").notice == "◀▶ step   ▲ buried cards"
    player = lost_by_fair_play().choose("review")
    notices = [player.notice] + [player.press("right").notice for _ in range(2)]
    assert notices == ["", "◀▶ step   ▲ buried cards", ""]


def test_a_verdict_of_lost_is_remembered_by_the_hint_and_across_a_power_cut():
    player = start(LOST_DEAL).press("b")
    assert title(ask(player, "answer")) == "No, this game is lost"
    player = after_power_cut(player.press("b")).press(f"b {HINT}")
    assert (player.where, lines(player)[0]) == ("lost", "Review")
    assert player.choose("guess").notice.startswith("Lost: ")
    assert player.press(f"a {HINT}").notice.startswith("Lost: ")


@pytest.mark.parametrize(
    ("errand", "moves"), [("answer", ""), ("take_back", ""), ("take_back", "b b b")]
)
def test_a_hopeless_deal_is_called_so_and_offers_no_way_back(errand, moves):
    player = ask(start(LOST_DEAL).press(moves), errand)
    assert title(player) == "This deal cannot be won" and "Take me back" not in lines(player)


def test_take_me_back_on_an_undecided_deal_says_that_it_does_not_know(monkeypatch):
    monkeypatch.setattr(Adviser, "verdict_limit", 1)
    assert ask(start(40_000), "take_back").where == "unknown"


def test_a_verdict_of_lost_does_not_outlive_the_moves_that_it_was_about():
    player = lost_by_fair_play().choose("take_back")
    assert not player.press(f"{HINT} b").session.is_lost()


def test_only_a_game_that_is_proven_lost_is_left_without_a_question(monkeypatch):
    assert seat(start(), dead_end()).press("wait=700").choose("new").where == "table"
    monkeypatch.setattr(Adviser, "verdict_limit", 1)
    player = ask(start(40_000).press("b"), "take_back")
    assert player.where == "no_way" and player.choose("new").where == "leave"


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (table("KH | QH", "KS QS | KD"), "turns a card"),
        (table("KH | QH", stock="TH JH KS", draw=1), "draw for the 10♥"),
        (table("KH | QH", stock="JH KS TH", draw=1), "2 draws to the K♠"),
    ],
)
def test_a_hint_gives_its_reason(game, reason):
    assert seat(start(), game).press(HINT).notice == "To win: " + reason


@pytest.mark.parametrize("draw", [1, 3])
def test_the_stock_view_has_the_cards_seen_and_marks_those_that_the_next_pass_brings_up(draw):
    player = start(draw=draw)
    position = player.session.game.position
    player.press("b b b")
    seen = list(position.piles[WASTE][: 3 * draw])
    assert ask(player, "talon").scene.codes == seen + [BACK] * (24 - 3 * draw)
    assert not player.press("b").session.flags & HINTED
    player.press("b " * (24 // draw - 3 + 2))
    view, brought_up = ask(player, "talon").scene, []
    assert BACK not in view.codes
    player.press("b " * (24 // draw + 1))
    while position.sizes[STOCK]:
        player.press("b")
        brought_up.append(position.top(WASTE))
    assert [view.codes[place] for place in view.marked] == brought_up


@pytest.mark.parametrize(("draw", "passes"), [(1, "1 pass"), (3, "3 passes")])
def test_with_vegas_the_options_show_the_passes_that_will_apply(draw, passes):
    player = menu(start(draw=draw), "options", "scoring", "scoring")
    assert lines(player)[1:3] == [f"Passes|{passes}", "Scoring|Vegas"]


def test_passes_that_vegas_refuses_are_not_kept_for_later():
    player = menu(start(), "options", "scoring", "scoring", "passes")
    assert player.notice == "Set by the other rules"
    assert lines(player.choose("scoring"))[1] == "Passes|Unlimited"


def test_the_review_counts_the_passes_of_the_table_that_it_shows():
    player = ask(start(settings={"scoring": VEGAS}).press("b " * 9), "review").press("right=3000")
    assert player.screen.bars.texts[0].endswith("2 of 3")
    assert player.press("left").screen.bars.texts[0].endswith("1 of 3")
    assert player.press("b").screen.bars.texts[0].endswith("2 of 3")


def test_a_vegas_win_shows_its_marks():
    player = seat(start(), table("KH", scoring="vegas"))
    assert any(line.startswith("Payout|✎") for line in lines(player.press(f"{HINT} a")))


def test_the_pass_shows_while_passes_are_limited(size):
    def corner(player):
        return player.screen.bars.texts[0]

    assert corner(start(size=size)) == "#1"
    player = start(size=size, settings={"scoring": VEGAS})
    assert corner(player).endswith("1 of 3")
    assert corner(after_power_cut(player.press("b " * 9))).endswith("2 of 3")
    assert corner(player).endswith("2 of 3") and corner(player.press("select")).endswith("1 of 3")


def test_on_the_last_pass_the_stock_view_marks_the_cards_that_are_still_to_come():
    player = start(settings={"scoring": VEGAS}).press("b " * 22)
    view, position = ask(player, "talon").scene, player.session.game.position
    assert headline_and_line(player)[1] == "Bright: left in this last pass"
    player.press("b")
    tops = [player.press("b") and position.top(WASTE) for _ in range(position.sizes[STOCK] // 3)]
    assert [view.codes[place] for place in view.marked] == tops and len(tops) == 4


def test_a_dead_end_names_no_payout_once_show_me_has_settled_the_game():
    player = start(3, settings={"scoring": VEGAS, "bankroll": 1, "fair": 1})
    ask(player, "show", "take_over").press("b")
    while player.where == "table":
        player.press(f"{HINT} a wait=600")
    assert player.where == "stuck" and player.session.bankroll() == -52


def test_vegas_ends_with_its_payout_and_has_statistics_of_its_own():
    player = start(draw=1, settings={"scoring": VEGAS, "bankroll": 1}).press("down left a left a")
    player.press("b " * 24)
    while player.press("wait=700").where == "table":
        if player.press(HINT).where == "table":
            player.press("a")
        else:
            player.choose("guess").press("a")
    score = player.session.game.position.points
    assert title(player) == f"Dead end: -${-score}"
    assert f"Payout|-${-score}" in lines(player.choose("new"))
    player = after_power_cut(player.choose("leave"))
    assert (tally(player, 2)[:2], tally(player, 2)[-1], tally(player, 0)[0]) == ((1, 0), score, 0)
    assert f"Winnings|-${-score}" in lines(menu(player, "records", "statistics"))


def test_vegas_deals_that_were_left_do_not_push_a_helped_win_out_and_even_money_shows():
    player = seat(start(settings={"scoring": VEGAS}), table("KH", scoring="vegas"))
    player.session.game.position.points = 203
    player.press(f"{HINT} a").choose("new")
    for left in range(1, 6):
        menu(player.press("b"), "new", "leave")
        if left == 4:
            assert "Winnings|$0" in lines(menu(player, "records", "statistics"))
            player.press("start")
    scores = [line.split()[0] for line in lines(menu(player, "records", "scores"))[2:7]]
    assert scores == ["$208"] + ["-$52"] * 4


def test_leaving_vegas_with_the_finish_on_offer_shows_what_it_then_pays():
    player = start(4, settings={"scoring": VEGAS, "bankroll": 1})
    while not player.press("wait=100").scene.finish_offered:
        player.press(HINT).wait_for_coach().press("a")
    shown = lines(menu(player, "new"))
    assert {"Cards up|$260", "Payout|$208", "Bankroll|$208"} <= set(shown)
    assert player.choose("leave").session.bankroll() == 208


def test_show_me_says_first_what_a_vegas_game_will_pay():
    player = start(settings={"scoring": VEGAS}).press("down left a")
    assert "Payout|-$47" in lines(ask(player, "show"))
    assert not any("Payout" in line for line in lines(ask(start().press("b"), "show")))


def test_the_page_of_deals_gives_the_number_that_the_corner_has_no_room_for():
    player = start(123456789, settings={"scoring": VEGAS})
    assert player.screen.bars.texts[0] == "1 of 3"
    assert lines(menu(player, "deals"))[-1] == "Deal|#123456789"


def test_a_first_game_in_progress_has_no_win_rate():
    assert "Win rate|-" in lines(menu(start().press("b"), "records", "statistics"))


def test_deal_3797_is_typed_in_fourteen_presses_and_its_grade_shows():
    player = menu(start(), "deals", "number")
    player.press("up right a  up up right a  left a  right a")
    grade = GRADES[look_up(3797, 3)[0]]
    assert player.screen.panel.lines[:2] == ["^# 3797_", "^Winnable: " + grade]
    assert player.press("down left a").session.game.deal == 3797
    assert (
        menu(player, "deals", "number").press("down left a").screen.panel.lines[1] == "^Not listed"
    )


@pytest.mark.parametrize("place", [(carrying, "glide"), (ceremony.Ceremony, "show")])
def test_a_win_counts_once_though_memory_runs_out_as_it_is_made(monkeypatch, place):
    def exhausted(*_):
        monkeypatch.undo()
        raise MemoryError

    player = seat(start(settings={"animation": 1}), table("KH"))
    monkeypatch.setattr(*place, exhausted)
    assert player.press("down a").where == "result" and getattr(*place) is not exhausted
    assert tally(after_power_cut(player))[:2] == (1, 1)


@pytest.mark.parametrize("button", BUTTONS)
def test_a_press_that_hurries_a_win_does_nothing_else(button):
    player = seat(start(settings={"animation": 1}), table("KH QS JH", "KS QH JS"))
    player.device.set_button("up", True)
    player.press("wait=500")
    assert player.scene.pace == MOVING and not player.session.is_won()
    assert player.press(f"{button}=900").where == "result"
    assert tally(after_power_cut(player))[:2] == (1, 1)


def test_down_opens_each_folded_column_of_the_review_in_turn():
    long = "KS 3S QS 5S JS 7S 2S 9S 4S 6S " * 2 + "KS"
    piles = dict.fromkeys(range(10), "KS") | {0: "5S", 1: "6S", 2: long, 7: "AS " + long}
    player = ask(seat(start(), laid_out("spider", piles)), "review")
    trays = []
    for button in ("down", "down", "down", "down", "left"):
        layers = player.press(button).screen.sky
        trays.append(player.screen.has_tray and len(layers))
    assert player.where == "review" and trays[0] and trays[1] == trays[0] + 1
    assert trays[2:] == [False, trays[0], False]


@pytest.mark.parametrize("size", [(128, 128), (160, 128), (320, 240)])
def test_the_stock_view_leaves_no_scraps_of_the_pyramid_showing(size):
    player = menu(start(5, size=size, game="pyramid"), "coach", "talon")
    panel = player.screen.sky[3]
    assert panel.y + panel.height == player.screen.layout.floor
