"""The coach in every game but Klondike: its answers are held to brute force and to won lines."""

import random

import pytest
from oracle import can_progress
from table_helpers import (
    cards_of,
    dealt,
    laid_out,
    legal_moves,
    named_moves,
    outside_games,
    state,
    wander,
)

from klondike import games
from klondike.coach import LOST, UNKNOWN, WINNABLE, catalogue, finish, forms
from klondike.coach.advice import adviser_for
from klondike.coach.dead_end import is_dead_end
from klondike.coach.fair import fair_plan
from klondike.coach.progress import way_on
from klondike.coach.spider import is_stuck
from klondike.coach.stored import stored_plan
from klondike.engine.moves import NO_MOVE
from klondike.engine.table import FOUNDATION
from tools.game_rates import fair_play

OTHERS = games.NAMES[1:]
UNLISTED = 40_000  # past every catalogue


def judged(table, limit=None, line=b"", table_bytes=16384):
    adviser = adviser_for(table, UNLISTED, line=line, table_bytes=lambda: table_bytes)
    before = state(table)
    verdict = finish(adviser.judge(table, limit or adviser.verdict_limit))
    assert state(table) == before
    if verdict == WINNABLE:
        assert played(table, adviser.plan).is_won()
    return verdict, adviser


def played(table, moves):
    table = table.copy()
    for move in moves:
        assert not table.fault(move)
        table.apply(move)
    return table


def reachable(table, most):
    """Every table that legal moves lead to. Raises OverflowError at more than `most`."""

    def key(table):
        piles = zip(table.kinds, cards_of(table), strict=True)
        fixed = table.waste >= 0 or (table.stock >= 0 and table.sizes[table.stock])
        passes = table.recycles if table.NAME == "pyramid" else 0
        if table.NAME in ("golf", "tripeaks"):
            return bytes(table.sizes), table.top(table.waste)
        piles = [
            (k, len(c) if k == FOUNDATION else c, h)
            for (k, c), h in zip(piles, table.hidden, strict=True)
        ]
        homes = tuple(pile for pile in piles if pile[0] == FOUNDATION)
        return tuple(piles if fixed else sorted(piles)), homes, passes

    seen, waiting = {key(table)}, [table]
    while waiting:
        table = waiting.pop()
        yield table
        for move in legal_moves(table):
            receipt = table.apply(move)
            if (found := key(table)) not in seen:
                seen.add(found)
                waiting.append(table.copy())
            table.revert(move, receipt)
        if len(seen) > most:
            raise OverflowError


def end_game(name, seed):
    """A position with few cards or little room, so that brute force can decide it."""
    rng, table = random.Random(seed), dealt(name, seed, (2,) if name == "spider" else ())
    if name in ("freecell", "penguin"):
        for move in wander(table, seed, rng.randint(5, 25)):
            table.apply(move)
    elif name == "spider":
        cards = [suit * 13 + rank for suit in (0, 1, 0, 1) for rank in range(1, 14)]
        cards.sort(key=lambda card: rng.random() + 0.3 * ((card - 1) % 13 % 2))  # few tops fit
        table.clear()
        table.sizes[10] = 52
        for at, card in enumerate(cards):
            table.push(table.stock if at < seed % 2 * 10 else at % 10, card)
        for column in range(10):
            table.hidden[column] = table.sizes[column] - 1
    else:
        gone = table.waste if name != "pyramid" else 30
        for _ in range(rng.randint(18, 24) if name != "golf" else rng.randint(24, 30)):
            free = [p for p in table.SOURCES[:28] if table.sizes[p] and table.is_free(p)]
            if name == "tripeaks":
                table.apply(table.move(rng.choice(free), gone, 1))
            else:
                table.slide(rng.choice(free), gone, 1)
        if name == "pyramid":  # leave a talon with just the partners that the pyramid lacks
            ranks = [(card - 1) % 13 + 1 for pile in cards_of(table)[:28] for card in pile]
            spare = [card for pile in cards_of(table)[28:] for card in pile]
            rng.shuffle(spare)
            talon = []
            for rank in range(1, 7):
                pairs = max(ranks.count(rank), ranks.count(13 - rank), rng.random() < 0.3)
                for wanted in (rank, 13 - rank):
                    talon += [c for c in spare if c % 13 == wanted][: pairs - ranks.count(wanted)]
            talon += [card for card in spare if card % 13 == 0][:1]
            rng.shuffle(talon)
            table.sizes[28] = table.sizes[29] = 0
            table.recycles, drawn = rng.choice((1, 2, 2)), rng.randint(0, 5)
            for at, card in enumerate(talon):
                table.push(28 if at < drawn else 29, card)
        else:
            table.turn_over(table.stock, gone, table.sizes[table.stock] - rng.randint(6, 13))
    return table


@pytest.mark.parametrize("name", OTHERS)
def test_verdicts_agree_with_brute_force(name, monkeypatch):
    verdicts = []
    for seed in range(1, 31):
        table = end_game(name, seed)
        try:
            wins = any(other.is_won() for other in reachable(table, 150))
        except OverflowError:
            continue
        verdicts.append(WINNABLE if wins else LOST)
        assert judged(table, 5000, table_bytes=65536)[0] == verdicts[-1], seed
        assert judged(table, 60, table_bytes=1024)[0] in (verdicts[-1], UNKNOWN), seed
        with monkeypatch.context() as patch:
            patch.setattr(forms, "_FASTER", {})
            assert judged(table, 150, table_bytes=1 << 20)[0] in (verdicts[-1], UNKNOWN), seed
    assert verdicts.count(LOST) >= 3
    assert verdicts.count(WINNABLE) >= 3 or name in ("freecell", "penguin", "spider")


@pytest.mark.parametrize("name", OTHERS)
def test_no_position_on_a_won_line_is_lost_or_a_dead_end(name):
    verdicts = []
    for entry, table in outside_games(name):
        for made, text in enumerate(entry["moves"] if entry["won"] else ()):
            if made % 16 == 0 or made == len(entry["moves"]) - 2:
                verdicts.append(judged(table, 150)[0])
                assert not finish(is_dead_end(table))
            table.apply(named_moves(table)[text])
    assert LOST not in verdicts
    assert WINNABLE in verdicts


@pytest.mark.parametrize("name", ["freecell", "pyramid", "tripeaks", "penguin"])
def test_a_listed_deal_is_won_without_a_search_and_no_search_calls_its_line_lost(name):
    deal = catalogue.pick(dealt(name, 1), catalogue.HARD, 0, 1)
    table = dealt(name, deal)
    while not table.is_won():
        adviser = adviser_for(table, deal)
        assert finish(adviser.judge(table, 0)) == WINNABLE
        assert judged(table, 100)[0] != LOST
        table = played(table, adviser.plan[:11])


def first_win(name):
    for deal in range(1, 60):
        table = dealt(name, deal)
        verdict, adviser = judged(table)
        if verdict == WINNABLE:
            return table, adviser
    raise AssertionError("no deal was won")


@pytest.mark.parametrize("name", OTHERS)
def test_a_line_that_is_handed_back_leads_to_the_win_without_a_search(name):
    table, adviser = first_win(name)
    assert len(adviser.plan) < 200
    assert len(adviser.line) < 600
    for left in range(len(adviser.plan), 0, -7):
        verdict, adviser = judged(table, 1, adviser.line)
        assert verdict == WINNABLE
        assert len(adviser.plan) <= left
        table = played(table, adviser.plan[:7])


@pytest.mark.parametrize("name", ["freecell", "penguin", "spider"])
def test_a_line_survives_detours(name):
    table, adviser = first_win(name)
    survived = []
    for made in range(0, 40, 8):
        here = played(table, adviser.plan[:made])
        for move in legal_moves(here)[:4]:
            if move != adviser.plan[made]:
                survived.append(judged(played(here, [move]), 1, adviser.line)[0] == WINNABLE)
    assert sum(survived) >= len(survived) // 4 > 0


def test_another_games_line_is_ignored():
    assert judged(dealt("golf", 1), 1, first_win("freecell")[1].line)[0] != WINNABLE


@pytest.mark.parametrize("name", ["freecell", "penguin", "pyramid"])
def test_plans_make_each_safe_move_at_once(name):
    table, adviser = first_win(name)
    for move in adviser.plan:
        assert table.safe_move() in (move, NO_MOVE)
        table.apply(move)


@pytest.mark.parametrize("name", OTHERS)
def test_the_general_form_coaches_a_game_by_its_rules_alone(name, monkeypatch):
    table, adviser = first_win(name)
    table = played(table, adviser.plan[: -2 if name == "spider" else -8])
    monkeypatch.setattr(forms, "_FASTER", {})
    assert judged(table, 400, table_bytes=1 << 20)[0] == WINNABLE
    played(table, finish(fair_plan(table, True)))


def test_the_general_form_proves_a_loss_although_the_passes_never_end(monkeypatch):
    class Endless(games.load("pyramid")):
        PASSES = 0

        def fault(self, move):
            return super().fault(move).replace("no_passes", "")

    table = Endless()
    table.push(0, 1)  # an ace, and no queen to take it
    for card in (2, 3, 4):
        table.push(table.stock, card)
    monkeypatch.setattr(forms, "_FASTER", {})
    assert judged(table, 400, table_bytes=1 << 20)[0] == LOST


def with_unseen_cards_shuffled(table, seed):
    twin = table.copy()
    unseen = [(pile, at) for pile, count in enumerate(table.hidden) for at in range(count)]
    if table.stock >= 0 and not (table.NAME == "pyramid" and table.recycles):
        unseen += [(table.stock, at) for at in range(table.sizes[table.stock] - table.OPEN_STOCK)]
    for (pile, at), (other, there) in zip(
        unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True
    ):
        twin.piles[pile][at] = table.piles[other][there]
    return twin


@pytest.mark.parametrize("name", OTHERS)
def test_the_fair_hint_looks_at_no_unseen_card_and_comes_to_an_end(name):
    for deal in (1, 2):
        table = dealt(name, deal)
        for turn in range(150):
            plan = finish(fair_plan(table, False))
            if not plan:
                break
            if table.stock >= 0:
                assert finish(fair_plan(with_unseen_cards_shuffled(table, turn), False)) == plan
            table = played(table, plan)
        assert not plan
        assert table.is_won() or judged(table)[0] != WINNABLE


def test_the_fair_hint_adds_safe_moves_only_for_auto_play():
    table = dealt("pyramid", 1)
    lengths = []
    while plan := finish(fair_plan(table, True)):
        bare = finish(fair_plan(table, False))
        assert plan[: len(bare)] == bare
        lengths.append(len(plan) - len(bare))
        table = played(table, plan)
        assert table.safe_move() == NO_MOVE
    assert max(lengths) > 0


def is_progress(table, start):
    def talon(table):
        return sum(table.sizes[pile] for pile in (table.waste, table.stock) if pile >= 0)

    homes = [pile for pile, kind in enumerate(table.kinds) if kind == FOUNDATION]
    higher = any(table.sizes[pile] > start.sizes[pile] for pile in homes)
    return higher or table.hidden != start.hidden or talon(table) != talon(start)


@pytest.mark.parametrize(
    ("name", "options"),
    [(name, ()) for name in games.NAMES if name != "spider"]
    + [("klondike", (3, 0, 0)), ("spider", (4,))],
)
def test_dead_ends_agree_with_brute_force(name, options):
    dead_ends = 0
    for seed in range(1, 13):
        table = dealt(name, seed, options)
        rng = random.Random(seed)
        for _ in range(rng.randint(10, 160)):
            moves = legal_moves(table)
            if moves:
                table.apply(rng.choice(moves))
        said = finish(is_dead_end(table))
        try:
            is_dead = not any(is_progress(other, table) for other in reachable(table, 400))
        except OverflowError:
            continue
        assert is_dead or not said, seed
        dead_ends += said
        # Where only Spider's own proof finds a dead end, the hint may still tidy its runs.
        is_idle = finish(way_on(table))[0] == LOST if name == "spider" else said
        if is_idle and (table.stock < 0 or not table.sizes[table.stock]):
            assert not finish(fair_plan(table, False))
    assert dead_ends


@pytest.mark.parametrize("suits", [2, 4])
def test_a_lost_spider_ends_in_a_dead_end_from_which_no_play_gets_further(suits):
    ends = []
    for deal in range(1, 7):
        table, told = dealt("spider", deal, (suits,)), None
        for _ in fair_play(table, deal, 0.15):
            if not told and not table.sizes[table.stock] and finish(is_dead_end(table)):
                told = table.copy()
        if not table.is_won():
            ends.append(bool(told))
        if told:
            assert not is_progress(table, told)
            for move in wander(table := told.copy(), deal, 300):
                table.apply(move)
                assert not is_progress(table, told), deal
    assert len(ends) >= 4 and all(ends)


@pytest.mark.parametrize("suits", [1, 2])
def test_no_position_of_a_stored_spider_win_is_a_dead_end(suits):
    for turn in range(30):
        start = dealt("spider", 1, (suits,))
        deal = catalogue.pick(start, catalogue.HARD, turn, 1)
        table = dealt("spider", deal, (suits,))
        for move in finish(stored_plan(start, deal)):
            assert table.sizes[table.stock] or not finish(is_stuck(table)), deal
            table.apply(move)


@pytest.mark.parametrize(("ace", "is_dead"), [("AS", False), ("AH", True)])
def test_a_spider_run_that_can_be_finished_is_a_way_on(ace, is_dead):
    piles = dict.fromkeys(range(2, 10), "KH") | {0: "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"}
    assert finish(is_stuck(laid_out("spider", piles | {1: f"KH {ace}"}))) == is_dead


@pytest.mark.parametrize("options", [(1, 1, 2), (3, 0, 0)])
def test_klondikes_dead_ends_are_those_that_brute_force_finds(options):
    answers = set()
    for deal in range(1, 7):
        table = dealt("klondike", deal, options)
        for made in fair_play(table, deal, 0.5):
            if made % 4 == 0 and finish(is_dead_end(table)):
                break
        answers.add(said := finish(is_dead_end(table)))
        assert can_progress(table, 300) in (not said, None), deal
    assert True in answers
