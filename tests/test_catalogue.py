import json
import random
import re
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest

from klondike import games
from klondike.coach import WINNABLE, catalogue, finish, stored
from klondike.coach.advice import adviser_for
from klondike.coach.catalogue import BLOCK_DEALS, GRADE_SHIFT, LAST_LISTED, look_up
from klondike.coach.klondike.board import RETURNS, Board
from klondike.coach.klondike.stored import unfold
from klondike.engine.finish import rehearse
from klondike.engine.game import Game
from klondike.engine.history import History
from klondike.engine.rules import VEGAS, Rules
from klondike.engine.table import COLUMN
from klondike_pc import game_file
from klondike_pc.catalogue import (
    build,
    check,
    index,
    journey,
    klondike_build,
    klondike_solver,
    solver,
    workers,
)
from klondike_pc.catalogue.check import moves_to_win
from klondike_pc.catalogue.pack import BLOCKS, container, pack, pack_block
from klondike_pc.cli import main

SHIPPED_PATH = catalogue.path_of(0)
SHIPPED = Path(SHIPPED_PATH).read_bytes()


@pytest.fixture
def replace_catalogue(tmp_path, monkeypatch):
    path = tmp_path / "klondike.bin"
    monkeypatch.setattr(catalogue, "FOLDER", f"{tmp_path}/")
    return path.write_bytes


@pytest.mark.parametrize(("draw", "least"), [(1, 28_000), (3, 24_000)])
def test_enough_deals_are_listed_in_150_kb_with_every_grade_in_every_block(draw, least):
    blocks = [catalogue.pool_block(draw // 3, number)[1] for number in range(BLOCKS)]
    grades = [[head >> GRADE_SHIFT for head in block[:BLOCK_DEALS]] for block in blocks]
    assert sum(grade > 0 for block in grades for grade in block) >= least
    assert all({1, 2, 3} <= set(block) for block in grades)
    assert len(SHIPPED) <= 150_000 and not look_up(0, draw)[0]


@pytest.mark.parametrize("draw", [1, 3])
def test_a_seeded_sample_of_lines_wins_without_a_loop(draw):
    sample = random.Random(draw).sample(range(1, LAST_LISTED + 1), 150)
    lengths = [moves_to_win(draw // 3, "", deal) for deal in sample if look_up(deal, draw)[0]]
    assert all(lengths) and len(lengths) > 100


def test_any_departures_read_back_as_they_were_packed(replace_catalogue):
    chance = random.Random(1)
    sizes = (0, 1, 11, 12, 74, 75, 76, 150, 200)
    lines = {deal: chance.choices(sizes, k=chance.randrange(6)) for deal in range(1, 300)}
    replace_catalogue(pack({1: {}, 3: {deal: (0, line) for deal, line in lines.items()}}))
    assert {deal: look_up(deal, 3)[1] for deal in lines} == lines
    assert look_up(5, 1) == look_up(300, 3) == look_up(LAST_LISTED + 1, 3) == (0, [])


def test_damage_anywhere_is_noticed_or_harmless(replace_catalogue):
    chance, noticed = random.Random(2), 0
    right = look_up(100, 1, SHIPPED_PATH)
    first_block = int.from_bytes(SHIPPED[6:10], "little")
    for _ in range(300):
        data = bytearray(SHIPPED[: chance.choice((8, 5100, *[len(SHIPPED)] * 8))])
        at = chance.choice((chance.randrange(16), first_block + chance.randrange(400)))
        data[at % len(data)] ^= chance.randint(1, 255)
        replace_catalogue(data)
        try:
            assert look_up(100, 1) == right
        except ValueError:
            noticed += 1
    assert 150 < noticed < 300


def test_the_builder_gives_the_shipped_grades_and_lines():
    for draw, deal in [(draw, deal) for draw in (1, 3) for deal in range(1, 13)]:
        if look_up(deal, draw)[0]:
            result = klondike_solver.solve_deal(deal, draw, klondike_build.LIMIT)
            grade = pack_block({deal: result}, draw, 0)[deal] >> GRADE_SHIFT
            assert (grade, result[1]) == look_up(deal, draw)
            board = Board(Game(deal, Rules(draw)).position)
            assert finish(unfold(board, result[1])) and board.is_won()


def test_a_stopped_build_does_only_what_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr(klondike_build, "BLOCK_DEALS", 4)
    monkeypatch.setattr(workers, "_interpreter", lambda: (sys.executable,))
    workshop = workers.Workshop(tmp_path, 1)
    whole = klondike_build.solve_all(workshop, 3, range(2), 400)
    torn, *kept = sorted(tmp_path.iterdir())
    torn.write_bytes(torn.read_bytes()[:5])
    stamps = [path.stat().st_mtime_ns for path in kept]
    assert klondike_build.solve_all(workshop, 3, range(2), 400) == whole
    assert stamps == [path.stat().st_mtime_ns for path in kept] and len(whole) == 7


def test_the_check_command_finds_a_line_that_does_not_win(tmp_path, capsys):
    assert main(["catalogue", "check", "--sample", "8", "--game", "klondike"]) == 0
    path = tmp_path / "wrong.bin"
    path.write_bytes(pack({1: {}, 3: dict.fromkeys(range(1, LAST_LISTED + 1), (0, []))}))
    assert main(["catalogue", "check", "--sample", "8", "--file", str(path)]) == 1
    assert "does not win" in capsys.readouterr().out
    path.write_bytes(b"text")
    assert main(["catalogue", "check", "--file", str(path)]) == 2
    assert "damaged" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["klondike", "tripeaks"])
def test_the_game_deals_from_the_catalogue_and_plays_on_without_it(name, capsys, monkeypatch):
    def played():
        assert main(["play", "--game", name, "--size", "160x128", "--keys", "b"]) == 0
        return json.loads(capsys.readouterr().out)

    assert catalogue.grade_of(games.load(name)(), played()["deal"])
    monkeypatch.setattr(catalogue, "FOLDER", "no/such/folder/")
    assert played()["moves"] == ["draw"]


def test_no_card_goes_up_only_to_come_straight_back(monkeypatch):
    line = bytes.fromhex(
        "4060632d640f610c2a67371533310819173943443847484b4c4f2f12502c1635411842454649144a53302e93"
        "9011504d904e8f8e8c8b88263662656648684b696a4c6d4f6b6c4e6e6f507051715272537354557556765758"
        "7477785979"
    )
    monkeypatch.setattr(check, "stored_line", lambda *_: (yield 0) or line)
    assert max(line) >= RETURNS and moves_to_win(0, "", 8349)


def test_a_catalogue_that_the_first_release_built_still_checks(tmp_path, capsys):
    lines = (Path(__file__).parent / "data" / "catalogue-1.txt").read_text().splitlines()
    unlisted = [(bytes(BLOCK_DEALS), b"")] * (BLOCKS - 1)
    blocks = [block for line in lines[1:] for block in [(bytes.fromhex(line), b""), *unlisted]]
    file = tmp_path / "catalogue.bin"
    file.write_bytes(container(blocks, b"KLCAT\1"))
    assert main(["catalogue", "check", "--file", str(file)]) == 0
    assert capsys.readouterr().out.splitlines()[::2] == [
        "Draw 1: 114 of 31999 deals listed: 42 easy, 32 medium, 40 hard",
        "Draw 3: 95 of 31999 deals listed: 35 easy, 28 medium, 32 hard",
    ]
    file.write_bytes(container(blocks))
    assert main(["catalogue", "check", "--file", str(file)]) == 1


FOLDER = Path(catalogue.FOLDER)
OTHER_POOLS = range(2, len(catalogue.POOLS))


def listed(pool, grade=None):
    grades = index.grades(index.pool_path(FOLDER, pool), pool)
    return [deal for deal, found in enumerate(grades) if found and grade in (None, found)]


@pytest.fixture
def copied(tmp_path):
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    shutil.copy(journey.pars_path(FOLDER), tmp_path)
    return tmp_path


def test_every_pool_is_large_enough_and_the_new_files_are_small():
    least = {(): 1000, (1,): 300, (2,): 100}
    assert all(len(listed(pool)) >= least[catalogue.POOLS[pool][1]] for pool in OTHER_POOLS)
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) - len(SHIPPED) <= 70_000


@pytest.mark.parametrize(
    ("name", "options", "pool"),
    [
        ("klondike", (1, 0, 1), 0),
        ("klondike", (3, 0, 3), 1),
        ("klondike", (3, 3, 0), -1),
        ("klondike", (1, 0, VEGAS), -1),
        ("spider", (2,), 4),
        ("spider", (4,), -1),
        ("golf", (), 7),
    ],
)
def test_a_pool_applies_only_to_the_rules_that_it_was_won_by(name, options, pool):
    table = games.load(name)(options)
    assert catalogue.pool_of(table) == pool
    assert any(catalogue.grade_of(table, deal) for deal in range(1, 40)) == (pool >= 0)
    assert not catalogue.grade_of(table, 999_999_999)


@pytest.mark.parametrize("pool", range(1, len(catalogue.POOLS)))
def test_picks_go_through_a_whole_pool_before_any_repeats(pool):
    table, grade, orders = solver.dealt(pool, 1), pool % 3 + 1, set()
    wanted = listed(pool, grade)
    for salt in (0, 65535) if pool > 1 else (54321,):
        picks = [catalogue.pick(table, grade, turn, salt) for turn in range(len(wanted))]
        assert sorted(picks) == wanted and tuple(picks) not in orders
        orders.add(tuple(picks))


@pytest.mark.parametrize("auto_play", [False, True])
@pytest.mark.parametrize("pool", OTHER_POOLS)
def test_without_any_search_the_coach_wins_a_sample_by_the_stored_lines(pool, auto_play):
    for deal in random.Random(auto_play).sample(listed(pool), 6):
        game = History(solver.dealt(pool, deal), deal)
        adviser = adviser_for(game.position, deal, auto_play)
        assert finish(adviser.judge(game.position, 1)) == WINNABLE
        for move in adviser.plan:
            game.play(move)
        assert game.position.is_won()
        line = stored.read_line(pool, deal)
        assert solver.fold(game.start, finish(stored.unfold(game.position, deal, line))) == line


@pytest.mark.parametrize("name", ["freecell", "penguin"])
def test_no_stored_line_moves_a_whole_column_into_a_gap(name):
    (pool,) = index.pools_of(name)
    for deal in listed(pool)[:400]:
        position = solver.dealt(pool, deal)
        for move in finish(stored.stored_plan(position.copy(), deal)):
            before = sorted(position.piles[n][: position.sizes[n]] for n in position.SOURCES)
            is_a_column = position.kinds[position.source(move)] == COLUMN
            is_a_column &= position.kinds[position.target(move)] == COLUMN
            position.apply(move)
            after = sorted(position.piles[n][: position.sizes[n]] for n in position.SOURCES)
            assert not is_a_column or after != before, deal


@pytest.mark.parametrize("pool", OTHER_POOLS)
def test_any_number_unfolds_to_a_legal_win_or_to_nothing(pool):
    chance, deal = random.Random(pool), listed(pool)[0]
    right = stored.read_line(pool, deal)
    for line in (0, *(right ^ 1 << chance.randrange(right.bit_length() + 8) for _ in range(6))):
        game = History(solver.dealt(pool, deal), deal)
        for move in finish(stored.unfold(game.position.copy(), deal, line)):
            game.play(move)
        assert game.position.is_won() or not game.made


@pytest.mark.parametrize("name", ["tripeaks", "pyramid", "golf", "penguin"])
def test_the_beam_gives_the_lines_that_are_shipped(name):
    (pool,) = index.pools_of(name)
    deal = listed(pool, catalogue.EASY)[0]
    assert solver.solve_deal(deal, pool)[2] == stored.read_line(pool, deal)


@pytest.mark.parametrize("own", [b"my deals", None])
def test_klondikes_deals_are_kept_or_else_copied(tmp_path, monkeypatch, own):
    path, levels = index.pool_path(tmp_path, 0), []
    monkeypatch.setattr(journey, "klondike_levels", lambda *_: levels)
    monkeypatch.setattr(index, "updated", lambda *_: b"")
    if own:
        path.write_bytes(own)
    arguments = ["--game", "klondike", "--folder", str(tmp_path), "--work", str(tmp_path / "work")]
    assert main(["catalogue", "build", "--keep-klondike", *arguments]) == 0
    assert path.read_bytes() == (own or index.pool_path(FOLDER, 0).read_bytes())


def test_damaged_deals_that_were_to_be_kept_are_named(tmp_path, capsys):
    index.pool_path(tmp_path, 0).write_bytes(b"")
    arguments = ["--game", "klondike", "--folder", str(tmp_path), "--work", str(tmp_path / "work")]
    assert main(["catalogue", "build", "--keep-klondike", *arguments]) == 2
    assert "klondike.bin: the catalogue is damaged" in capsys.readouterr().err


def test_a_build_grades_in_thirds_and_leaves_other_games_alone(copied, monkeypatch, capsys):
    (pool,) = index.pools_of("tripeaks")
    wins = {deal: (deal % 25, 40, stored.read_line(pool, deal)) for deal in listed(pool)[:300]}
    monkeypatch.setattr(
        workers.Workshop,
        "run",
        lambda _, title, function, batches, *rest: [wins.get(d) for b in batches for d in b],
    )
    arguments = ["--game", "tripeaks", "--folder", str(copied), "--work", str(copied / "work")]
    assert main(["catalogue", "build", *arguments]) == 0
    golf = catalogue.level("golf", 50)
    monkeypatch.setattr(catalogue, "FOLDER", f"{copied}/")
    grades = {deal: catalogue.grade_of(solver.dealt(pool, 1), deal) for deal in wins}
    assert sorted(grades.values()) == [1] * 100 + [2] * 100 + [3] * 100
    assert all(stored.read_line(pool, deal) == win[2] for deal, win in wins.items())
    ease = [wins[catalogue.level("tripeaks", number)[0]][0] for number in range(1, 101)]
    assert ease == sorted(ease, reverse=True) and (ease[0], ease[-1]) == (24, 0)
    assert catalogue.level("golf", 50) == golf and "build again" not in capsys.readouterr().out

    (copied / index.NAME).write_bytes((copied / index.NAME).read_bytes()[:-1])
    assert main(["catalogue", "build", *arguments]) == 0
    assert re.findall("build again with --game (.*)", capsys.readouterr().out) == ["penguin"]


@pytest.mark.parametrize("name", games.NAMES)
def test_a_journey_has_a_hundred_listed_deals_from_easy_to_hard(name):
    levels = [catalogue.level(name, number) for number in range(1, 101)]
    grades = [catalogue.grade_of(games.load(name)(options), deal) for deal, options, _ in levels]
    assert all(grades) and (grades[0], grades[-1]) == (catalogue.EASY, catalogue.HARD)
    for number in (0, 101):
        with pytest.raises(ValueError, match="no such level"):
            catalogue.level(name, number)


def test_the_smallest_sample_still_plays_a_line(capsys):
    assert main(["catalogue", "check", "--game", "golf", "--sample", "1"]) == 0
    assert "1 of 1 deals listed" in capsys.readouterr().out


@pytest.mark.parametrize("name", games.NAMES)
def test_taking_the_finish_on_the_way_of_a_par_never_goes_over_it(name):
    wins = game_file.read_entries(journey.pars_path(FOLDER))
    for number, (pool, deal, par) in enumerate(index.read_levels(FOLDER, name)):
        table = solver.dealt(pool, deal)
        if name == "klondike":
            moves = map(partial(game_file.parse_move, table), wins[number]["moves"])
        else:
            moves = finish(stored.stored_plan(table.copy(), deal))
        for made, move in enumerate(moves):
            steps = list(rehearse(table))
            assert not any(steps) or made + len(steps) <= par, f"level {number + 1}"
            table.apply(move)


def test_the_check_command_proves_every_par(capsys):
    assert main(["catalogue", "check", "--sample", "1"]) == 0
    assert capsys.readouterr().out.count("100 levels, par") == len(games.NAMES)


def test_the_check_command_passes_a_drives_folder_which_has_no_file_of_pars(copied):
    journey.pars_path(copied).unlink()
    arguments = ["--game", "klondike", "--folder", str(copied), "--sample", "1"]
    assert main(["catalogue", "check", *arguments]) == 0


def test_the_check_command_finds_a_false_par_and_a_stale_index(copied, capsys):
    def complaints(name):
        arguments = ["--game", name, "--folder", str(copied), "--sample", "1"]
        assert main(["catalogue", "check", *arguments]) == 1
        return capsys.readouterr().out

    levels = index.read_levels(copied, "golf")
    levels[6] = levels[6]._replace(par=levels[6].par - 1)
    (copied / index.NAME).write_bytes(index.updated(copied, "golf", levels))
    assert "level 7: no line proves" in complaints("golf")
    wins = json.loads(journey.pars_path(copied).read_bytes())
    wins[2]["moves"][-1] = "draw"
    journey.pars_path(copied).write_text(json.dumps(wins))
    assert "level 3: no line proves" in complaints("klondike")
    (copied / "golf.bin").write_bytes(build.pack_pool(7, {2: build.Solved(0, 0, 0)}))
    assert "the index does not match" in complaints("golf")


@pytest.mark.parametrize(
    ("data", "error"), [(None, OSError), (b"KLCAT\1" + bytes(999), ValueError)]
)
def test_missing_and_damaged_files_are_told_apart(tmp_path, monkeypatch, data, error):
    for path in FOLDER.iterdir() if data else ():
        (tmp_path / path.name).write_bytes(data)
    monkeypatch.setattr(catalogue, "FOLDER", f"{tmp_path}/")
    table = games.load("freecell")()
    for read in (
        lambda: catalogue.pick(table, 1, 0, 0),
        lambda: catalogue.grade_of(table, 1),
        lambda: catalogue.level("freecell", 1),
    ):
        with pytest.raises(error):
            read()
    assert not finish(stored.stored_plan(table, 1))
