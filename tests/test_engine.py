import random

import pytest
from helpers import piles, play, run_of, snapshot, table
from hypothesis import given
from hypothesis import strategies as st
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random_base import RandomBase

from klondike.engine.cards import suit_of
from klondike.engine.deal import LAST_DEAL
from klondike.engine.game import HISTORY_LIMIT, Game, IllegalMoveError
from klondike.engine.moves import DRAW, FOUNDATION, RECYCLE, STOCK, WASTE, make_move
from klondike.engine.notation import RANKS, card_text, describe
from klondike.engine.position import Position
from klondike.engine.rules import STANDARD, TIMED, UNSCORED, VEGAS, Rules
from klondike_pc.game_file import set_up

ALL_MOVES = range(RECYCLE + 1)


@pytest.mark.parametrize(
    "deal",
    [
        1,
        2,
        11982,
        31999,
        32000,
        32001,
        2**22,
        LAST_DEAL,
        *random.Random(1).sample(range(1, LAST_DEAL), 40),
    ],
)
def test_deals_equal_pysolfc(deal):
    layout = PySolGame("klondike", deal, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    talon, *columns = layout.replace("<", "").replace(">", "").strip().splitlines()
    position = Game(deal).position
    assert piles(position)[:7] == [column.split() for column in columns]
    assert piles(position)[STOCK][::-1] == talon.split()[1:]
    assert list(position.hidden[:7]) == list(range(7))


@pytest.mark.parametrize("deal", [0, -1, LAST_DEAL + 1])
def test_deal_numbers_are_limited(deal):
    with pytest.raises(ValueError, match="from 1 to"):
        Game(deal)


def test_the_solvers_games_are_won(replays):
    for entry in replays:
        dealt = Game(entry["deal"], Rules(entry["draw"]))
        assert snapshot(dealt.position) == snapshot(set_up(entry)[0].position)
        assert play(dealt, *entry["moves"]).position.is_won()


class PlainKlondike:
    """The rules again, on lists of names, as the oracle."""

    def __init__(self, position, rules):
        self.piles, self.down, self.rules = piles(position), list(position.hidden), rules
        self.vegas, self.recycles = rules.scoring == VEGAS, 0
        self.score = -52 if self.vegas else 0

    def count(self, source, destination):
        cards = self.piles[source]
        most = len(cards) - self.down[source] if source < 7 else min(1, len(cards))
        for count in range(1, most + 1):
            rank, suit = RANKS.index(cards[-count][0]), cards[-count][1]
            if destination == FOUNDATION:
                fits = count == 1 and len(self.piles[7 + "HCDS".index(suit)]) == rank
            elif below := self.piles[destination][-1:]:
                fits = RANKS.index(below[0][0]) == rank + 1 and (below[0][1] in "HD") != (
                    suit in "HD"
                )
            else:
                fits = rank == 12
            if fits and source != destination:
                return count
        return 0

    def legal(self):
        moves = [move for move in range(DRAW) if self.count(move >> 3, move & 7)]
        if self.piles[STOCK]:
            return [*moves, DRAW]
        passes_left = not self.rules.passes or self.recycles + 1 < self.rules.passes
        return moves + [RECYCLE] * bool(self.piles[WASTE] and passes_left)

    def earn(self, standard, vegas=0):
        if self.rules.scoring != UNSCORED:
            self.score = self.score + vegas if self.vegas else max(0, self.score + standard)

    def play(self, move):
        stock, waste = self.piles[STOCK], self.piles[WASTE]
        if move == DRAW:
            waste += [stock.pop() for _ in stock[: self.rules.draw]]
        elif move == RECYCLE:
            stock[:], waste[:] = waste[::-1], []
            self.recycles += 1
            self.earn(-100 if self.rules.draw == 1 else -20 * (self.recycles > 3))
        else:
            source, target = divmod(move, 8)
            count, cards = self.count(source, target), self.piles[source]
            if target == FOUNDATION:
                target += "HCDS".index(cards[-1][1])
                self.earn(10, 5)
            elif source == WASTE:
                self.earn(5)
            elif source >= FOUNDATION:
                self.earn(-15, -5)
            self.piles[target] += cards[-count:]
            del cards[-count:]
            if cards and self.down[source] == len(cards):
                self.down[source] -= 1
                self.earn(5)


@given(
    st.integers(1, LAST_DEAL),
    st.builds(Rules, st.sampled_from([1, 3]), st.sampled_from([0, 0, 1, 3]), st.integers(0, 3)),
    st.integers(),
)
def test_random_play_agrees_with_the_oracle_and_undoes_exactly(deal, rules, seed):
    game, chance = Game(deal, rules), random.Random(seed)
    oracle, seen = PlainKlondike(game.position, rules), [snapshot(game.position)]
    for _ in range(120):
        legal = oracle.legal()
        assert [move for move in ALL_MOVES if not game.position.refusal(move)] == legal
        with pytest.raises(IllegalMoveError, match=r"\w+ \w+"):
            game.play(chance.choice([move for move in range(-1, 130) if move not in legal]))
        if not legal:
            break
        move = chance.choice(legal)
        game.play(move)
        oracle.play(move)
        seen.append(snapshot(game.position))
        assert seen[-1] == (oracle.piles, oracle.down, oracle.score, oracle.recycles)
        assert len({card for pile in seen[-1][0] for card in pile}) == 52
    for earlier in seen[-2::-1]:
        assert game.undo() and snapshot(game.position) == earlier
    assert not game.undo()
    for later in seen[1:]:
        assert game.redo() and snapshot(game.position) == later
    assert not game.redo()


def test_past_the_history_limit_the_oldest_moves_go_and_play_goes_on():
    game, chance, seen = Game(5), random.Random(5), []
    for _ in range(2500):
        seen.append(snapshot(game.position))
        game.play(chance.choice([move for move in ALL_MOVES if not game.position.refusal(move)]))
    again, moves, _ = set_up(describe(game))
    assert snapshot(play(again, *moves).position) == snapshot(game.position)
    undone = 0
    while game.undo():
        undone += 1
        assert snapshot(game.position) == seen[-undone]
    assert undone == HISTORY_LIMIT >= 1000


def test_a_new_move_ends_the_redo():
    game = play(Game(1), "draw", "draw")
    game.undo()
    assert not play(game, "cf 5").redo()


@pytest.mark.parametrize("stock", ["KH QH JH TH 9H", "KH QH JH TH", "KH QH JH"])
def test_draw_undo_draw_turns_the_same_cards_also_across_a_recycle(stock):
    game = table("KS", stock=stock)
    for _ in range(7):
        move, before = game.position.stock_move(), snapshot(game.position)
        game.play(move)
        after = snapshot(game.position)
        game.undo()
        assert snapshot(game.position) == before
        game.play(move)
        assert snapshot(game.position) == after


def test_shuttling_cards_does_not_raise_the_score():
    game = table("KS QH", "KC", "KH", stock="KD", points=100)
    for _ in range(50):
        play(game, "cc 0 1 1", "cc 1 0 1")
    assert game.score() == 100
    for _ in range(50):
        play(game, "cf 0", "fc H 0")
    assert game.score() == 0


@pytest.mark.parametrize("card", range(1, 53))
def test_only_kings_enter_a_gap_and_only_aces_start_their_own_foundation(card):
    position = Position(Rules())
    position.push(WASTE, card)
    assert (not position.refusal(make_move(WASTE, 0))) == (card % 13 == 0)
    assert (not position.refusal(make_move(WASTE, FOUNDATION))) == (card % 13 == 1)
    assert position.target(make_move(WASTE, FOUNDATION)) == FOUNDATION + (card - 1) // 13


def test_a_run_can_be_split():
    game = table(run_of("K", "J", "SH"), "KC QD", "KH", "KD", "QS", stock="QC")
    assert piles(play(game, "cc 0 1 1").position)[:2] == [["KS", "QH"], ["KC", "QD", "JS"]]


@pytest.mark.parametrize(
    ("scoring", "points", "seconds", "won", "score"),
    [
        (TIMED, 100, 9, False, 100),
        (TIMED, 100, 25, False, 96),
        (TIMED, 10, 600, False, 0),
        (TIMED, 600, 30, True, 594),
        (TIMED, 600, 31, True, 594 + 22580),
        (STANDARD, 600, 31, True, 600),
        (VEGAS, -52, 600, False, -52),
    ],
)
def test_only_timed_scoring_counts_the_clock(scoring, points, seconds, won, score):
    assert Rules(scoring=scoring).score(points, seconds, won) == score


def test_vegas_sets_the_passes():
    assert (Rules(1, 0, VEGAS).passes, Rules(3, 1, VEGAS).passes) == (1, 3)


def test_a_move_to_any_foundation_is_the_move_to_the_cards_own():
    for pile in range(FOUNDATION, WASTE):
        game = Game(149)
        ace = game.position.top(4)
        assert game.position.cards_moved(4, pile) == 1
        game.play(make_move(4, pile))
        assert game.position.top(FOUNDATION + suit_of(ace)) == ace


@pytest.mark.parametrize(("source", "target"), [(4, WASTE), (4, STOCK), (STOCK, 0), (-1, 8)])
def test_piles_that_no_move_joins_are_refused(source, target):
    with pytest.raises(IllegalMoveError, match="no such move"):
        Game(149).play(make_move(source, target))


def test_nothing_moves_from_the_stock_or_to_the_talon():
    for deal in range(1, 60):
        position = Game(deal).position
        for pile in range(STOCK + 1):
            pairs = (STOCK, pile), (pile, WASTE), (pile, STOCK)
            assert not any(position.cards_moved(*pair) for pair in pairs)


@pytest.mark.parametrize("code", [0, 53, 54, -1])
def test_only_cards_have_a_text(code):
    with pytest.raises(ValueError, match="not the code of a card"):
        card_text(code)


@pytest.mark.parametrize("module", ["cards", "deal", "game", "notation", "position", "rules"])
def test_importing_everything_from_a_released_module_keeps_the_piles_numbers(module):
    names = {}
    exec(f"from klondike.engine.moves import *\nfrom klondike.engine.{module} import *", names)
    assert (names["FOUNDATION"], names["WASTE"], names["STOCK"]) == (7, 11, 12)
