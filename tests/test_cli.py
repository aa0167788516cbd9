import json
import os
import subprocess
import sys

import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from table_helpers import VARIANTS, cards_of, dealt, named_moves, outside_games, wander

from klondike import games
from klondike.coach import catalogue
from klondike.engine.history import History
from klondike.engine.notation import describe
from klondike.engine.table import FOUNDATION
from klondike_pc import UserError, cli, game_file, notation, positions, script
from klondike_pc.cli import main
from tools.robot import own_wins

FREECELL = {"game": "freecell", "deal": 1, "moves": []}
SPIDER = {"game": "spider", "deal": 1, "moves": []}


@pytest.fixture
def run(capsys):
    def command(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        printed = capsys.readouterr()
        return status, [json.loads(line) for line in printed.out.splitlines()], printed.err

    return command


@pytest.fixture
def replay(run, tmp_path):
    def command(document, *options):
        path = tmp_path / "games.json"
        path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        return run("replay", path, *options)

    return command


def test_play_without_a_window_prints_the_game_and_draws_it(run, tmp_path, size):
    png = tmp_path / "table.png"
    keys = ("--keys", "B, down left left A wait=100", "--size", "{}X{}".format(*size))
    assert run("play", "--deal", 1, "--draw", 1, *keys, "--png", png) == (
        0,
        [{"deal": 1, "draw": 1, "moves": ["draw", "cf 6"]}],
        "",
    )
    assert pygame.image.load(png).get_size() == size


def test_keys_save_only_where_told(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    first, second = (run("play", "--keys", "b")[1][0] for _ in range(2))
    assert first["deal"] != second["deal"] and not list(tmp_path.iterdir())
    for draws in (1, 2):
        game = run("play", "--deal", 9, "--keys", "b", "--save", tmp_path / "my.sav")[1][0]
        assert game["moves"] == ["draw"] * draws
    assert run("play", "--draw", 1, "--keys", "", "--save", tmp_path / "my.sav")[1] == [game]


def test_a_file_that_is_no_save_is_kept(run, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear all")
    assert run("play", "--keys", "b", "--save", tmp_path / "letter.txt")[0] == 0
    assert (tmp_path / "letter.txt.bak").read_text() == "Dear all"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--keys", "a jump"], "unknown step 'jump'"),
        (["--keys", "wait"], "needs whole milliseconds"),
        (["--keys", "up=-1"], "needs whole milliseconds"),
        (["--keys", "wait=999999999"], "longer than"),
        (["--keys", "a", "--deal", "0"], "from 1 to 999999999"),
        (["--keys", "a", "--deal", "9" * 5000], "from 1 to 999999999"),
        (["--keys", "a", "--game", "chess"], "freecell, spider"),
        (["--keys", "a", "--suits", "3"], "1, 2, 4"),
        (["--keys", "a", "--language", "it"], "invalid choice: 'it'"),
        (["--keys", "a", "--size", "100x100"], "160x128"),
        (["--keys", "a", "--board", "toaster"], "raspberry_pi_pico"),
        (["--keys", "a", "--png", "no/such/folder.png"], "no folder"),
        (["--keys", "a", "--png", "."], "it is a folder"),
        (["--keys", "a", "--save", "."], "not a file"),
    ],
)
def test_mistakes_in_play_name_their_cause(run, arguments, cause):
    status, printed, error = run("play", *arguments)
    assert (status, printed) == (2, []) and cause in error


def test_a_picture_that_cannot_be_written_is_refused_before_the_save_changes(run, tmp_path):
    save = tmp_path / "game.bin"
    run("play", "--deal", 1, "--keys", "b", "--save", save)
    before = save.read_bytes()
    status, _, error = run("play", "--deal", 2, "--keys", "b png=no/x.png", "--save", save)
    assert (status, save.read_bytes()) == (2, before) and "no folder" in error


def test_a_tilde_that_the_shell_has_left_means_home(run, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert run("play", "--keys", "b png=~/x.png", "--save=~/x.bin")[0] == 0
    assert (tmp_path / "x.png").is_file() and (tmp_path / "x.bin").is_file()


def test_a_board_with_fewer_buttons_is_played_by_its_holds(run):
    steps = ("--deal", "1", "--keys", "b b b=600")
    assert run("play", "--board", "waveshare144", *steps)[1][0]["moves"] == ["draw"]
    assert run("play", *steps)[1][0]["moves"] == ["draw"] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_without_a_screen_play_names_keys():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-I", "-m", "klondike_pc", "play"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "--keys" in done.stderr


def test_the_window_plays_from_the_keyboard_and_saves_in_the_data_folder(
    run, tmp_path, monkeypatch
):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    keys = (pygame.K_b, pygame.K_b, pygame.K_b, pygame.K_BACKSPACE)
    events = [
        pygame.Event(kind, key=key) for key in keys for kind in (pygame.KEYDOWN, pygame.KEYUP)
    ]
    batches = iter([events, *[[]] * 100])
    monkeypatch.setattr(pygame.event, "get", lambda: next(batches, [pygame.Event(pygame.QUIT)]))
    assert run("play", "--deal", 5)[0] == 0
    saved = run("play", "--keys", "", "--save", tmp_path / "data" / "save.bin")[1]
    assert saved == [{"deal": 5, "draw": 3, "moves": ["draw", "draw"]}]


def test_replay_wins_the_solvers_games(run, replays_file):
    status, lines, _ = run("replay", replays_file)
    assert status == 0 and len(lines) == 100 and all(line["won"] for line in lines)


def test_replay_scores_by_the_games_own_rules(replay):
    game = {"deal": 1, "draw": 1, "moves": ["cf 5", "cf 6"]}
    three = [game, game | {"scoring": "Vegas"}, game | {"scoring": "timed", "seconds": 25}]
    assert [line["score"] for line in replay({"games": three})[1]] == [30, -42, 26]
    assert replay(game)[1] == [{"deal": 1, "draw": 1, "won": False, "score": 30}]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("cf 0", "builds up by suit"),
        ("cc 0 1 1", "builds down"),
        ("recycle", "not empty"),
        ("wf", "pile is empty"),
        ("cc 0 9 1", "Not a move"),
    ],
)
def test_replay_names_an_illegal_move_and_goes_on(replay, move, reason):
    status, lines, error = replay([{"deal": 1, "draw": 1, "moves": ["cf 5", move]}, own_wins()[0]])
    assert status == 1 and f"move 2 ('{move}')" in error and reason in error and lines[1]["won"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_replay_reads_files_as_people_save_them(replay, encoding):
    text = '{\r\n "Deal": "1", "draw": 1.0, "passes": "Unlimited",\r\n "moves": [" CF  5 "]}\r\n'
    assert replay(text.encode(encoding))[1][0]["score"] == 15


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (b"", "not JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (game_file.LARGEST_FILE + 1), "larger than 8 MB"),
        ({"games": []}, "no games"),
        ({"draw": 1, "moves": []}, "deal is missing"),
        ({"deal": True, "draw": 1, "moves": []}, "deal must be"),
        ({"deal": 1, "draw": 2, "moves": []}, "draw must be 1 or 3"),
        ({"deal": 1, "draw": 1, "moves": "draw"}, "list of strings"),
        ({"deal": 1, "draw": 1, "moves": [], "columns": [["KH"]] * 7}, "52 cards once"),
        ({"deal": 1, "draw": 1, "moves": [], "columns": [["2H"]] + [[]] * 6}, "from the ace"),
        ({"game": "chess", "deal": 1, "moves": []}, "game must be one of klondike, freecell"),
        ({"game": "spider", "suits": 3, "deal": 1, "moves": []}, "suits must be 1, 2 or 4"),
        ({"game": "golf", "deal": 1, "moves": [], "columns": []}, "starts from its deal"),
        (FREECELL | {"columns": [["KH"]] * 8}, "holds KH more often"),
        (FREECELL | {"columns": [["QH"]] + [[]] * 7}, "run up from a foundation's base"),
        (FREECELL | {"columns": [[]] * 8, "cells": [["KH", "KS"]]}, "at most 1 cards"),
        (FREECELL | {"columns": [[r + s for r in "QK" for s in "HCDS"]] + [[]] * 7}, "longer"),
        (SPIDER | {"columns": [["KC"]] + [[]] * 9}, "whole runs"),
        (SPIDER | {"columns": [[]] * 10, "stock": ["KC"]}, "multiple of 10"),
        (SPIDER | {"columns": [["KC"]] + [[]] * 9, "hidden": [1] + [0] * 9}, "its last card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_mistakes_in_a_file_name_their_cause(replay, document, cause):
    status, _, error = replay(document)
    assert status == 2 and cause in error


CARDS = st.lists(st.sampled_from(["KH", "QS", "10d", "KS", "AH", "", 7]), max_size=30)
JUNK = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | CARDS, st.lists, max_leaves=9
)
KEYS = "game suits deal draw moves passes scoring seconds columns cells stock waste hidden points"
SOUND_GAMES = [
    {"deal": 1, "draw": 1, "moves": ["wf"]},
    {"deal": 1, "draw": 1, "moves": ["wf"], "columns": [["KH"]] + [[]] * 6},
    FREECELL | {"moves": ["t0 f"], "columns": [["KH"]] + [[]] * 7, "cells": ["KS"]},
    SPIDER | {"columns": [[rank + "C" for rank in "KQJT98765432"], ["AC"]] + [[]] * 8},
    {"game": "penguin", "deal": 1, "moves": ["t0 c"]},
    {"game": "pyramid", "deal": 1, "moves": ["draw"]},
]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(SOUND_GAMES),
    st.dictionaries(
        st.sampled_from(KEYS.split()) | st.text(), JUNK | st.sampled_from(games.NAMES), max_size=2
    ),
)
def test_fuzzed_games_get_an_answer_or_a_clear_error(replay, game, junk):
    status, lines, error = replay(game | junk, "--legal")
    assert (status == 0 and lines) or error.startswith("klondike: ")


WORDS = "t0 t1 t6 t7 t21 t27 t28 t99 c c0 c7 f w s 0 1 2 33 99 ² ٣ -1 cc cf fc wc wf H draw recycle"


@settings(max_examples=500)
@given(st.sampled_from(VARIANTS), st.lists(st.sampled_from(WORDS.split()), max_size=4))
def test_fuzzed_moves_are_legal_or_refused_with_a_reason(variant, words):
    table = dealt(variant[0], 1, variant[1])
    try:
        move = notation.parse_move(table, " ".join(words))
    except ValueError as error:
        assert str(error)[0].isupper()
    else:
        assert move in named_moves(table).values()


@given(st.lists(st.sampled_from(["a", "up", "wait", "=", "+", " ", "9", "²", "png", "-"])))
def test_fuzzed_steps_parse_within_their_limits_or_are_refused(pieces):
    try:
        steps = script.parse("".join(pieces))
    except UserError as error:
        assert "step" in str(error)
    else:
        assert all(0 <= step.milliseconds <= script.LONGEST_WAIT_MS for step in steps)


def test_solve_prints_a_win_that_replay_accepts(run, replay):
    status, (line,), _ = run("solve", "--deal", 123_456, "--draw", 1)
    assert (status, line["verdict"]) == (0, "winnable") and replay(line)[1][0]["won"]


def test_solve_gives_up_at_its_limit(run):
    assert run("solve", "--deal", 123_456, "--limit", 5)[1] == [
        {"deal": 123_456, "draw": 3, "verdict": "unknown"}
    ]


@pytest.mark.parametrize(("deal", "draw"), [(3, 1), (6, 3), (123_456, 1)])
def test_following_the_advice_one_run_at_a_time_wins(run, tmp_path, deal, draw):
    path, moves = tmp_path / "game.json", []
    for _ in range(250):
        path.write_text(json.dumps({"deal": deal, "draw": draw, "moves": moves}))
        (line,) = run("replay", "--advise", path)[1]
        assert (line["stuck"], line["verdict"]) == (False, "winnable")
        if line["hint"] is None:
            break
        moves.append(line["hint"])
    assert line["won"]


def test_paths_that_cannot_be_used_are_named(run, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    for arguments in (
        ("play", "--keys", "b", "--save", tmp_path / "loop"),
        ("play", "--keys", "b", "--save", tmp_path / ("x" * 253)),
        ("play", "--keys", "b", "--png", tmp_path / ("x" * 300) / "table.png"),
        ("install", tmp_path / "loop"),
    ):
        status, _, error = run(*arguments)
        assert status == 2 and str(tmp_path) in error


def test_commas_in_a_number_only_part_thousands(run):
    assert run("solve", "--deal", "1,005")[1][0]["deal"] == 1005
    assert run("solve", "--deal", "1,5")[0] == 2


def test_a_closed_pipe_ends_it_quietly():
    command = [sys.executable, "-I", "-m", "klondike_pc", "solve", "--deal", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.parametrize("name", games.NAMES[1:])
def test_replay_agrees_with_pysolfc_on_wins_and_legal_moves(replay, name):
    entries = [entry for entry, _ in outside_games(name)]
    status, lines, error = replay(entries)
    assert (status, error) == (0, "")
    assert [line["won"] for line in lines] == [entry["won"] for entry in entries]
    stops = [(entry, *entry["legal"][-1]) for entry in entries if "legal" in entry]
    lines = replay(
        [entry | {"moves": entry["moves"][:made]} for entry, made, _ in stops], "--legal"
    )[1]
    assert [line["legal"] for line in lines] == [legal for _, _, legal in stops]


def test_legal_lists_klondikes_moves_in_its_own_notation(replay):
    game = {"deal": 1, "draw": 1, "columns": [["KH"], ["KS", "QH"]] + [[]] * 5, "hidden": [0] * 7}
    legal = replay(game | {"waste": ["QS"], "moves": []}, "--legal")[1][0]["legal"]
    gaps = range(2, 7)
    wanted = ["cf 1", "wf", "wc 0", "recycle", "fc S 1"]
    wanted += [move.format(gap) for gap in gaps for move in ("cc 0 {} 1", "cc 1 {} 2")]
    wanted += [f"fc {suit} {gap}" for gap in gaps for suit in "CD"]
    assert legal == sorted(wanted)


@pytest.mark.parametrize(
    ("name", "move", "reason"),
    [
        ("freecell", "t0 f", "up by suit"),
        ("freecell", "t0 c 2", "has 1 cards, not 2"),
        ("freecell", "t0 c 0", "at least one"),
        ("freecell", "draw", "no such move"),
        ("freecell", "t0 c1", "from t0-t7, c0-c3 to t0-t7, c, f"),
        ("pyramid", "t0 t1", "covered"),
        ("golf", "cf 1", "from t0-t6 to w; or draw"),
    ],
)
def test_an_illegal_move_of_any_game_is_explained(replay, name, move, reason):
    status, (line,), _ = replay({"game": name, "deal": 1, "moves": [move]})
    assert status == 1 and reason in line["error"]


def test_every_fault_has_a_sentence():
    assert {fault for name in games.NAMES for fault in games.load(name).FAULTS} <= set(
        notation.SENTENCES
    )


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_a_described_game_is_read_back_to_the_same_table(name, options):
    for deal in range(1, 7):
        game = History(dealt(name, deal, options), deal)
        for move in wander(game.position, deal, 60):
            game.play(move)
            if game.made == 10 * deal and positions.keys_of(name):  # as when a history overflows
                game.begin_at(game.position.copy(), game.made)
        again, moves, _ = game_file.set_up(json.loads(json.dumps(describe(game))))
        assert game_file.play_moves(again, moves) == "" and not game_file.warnings(describe(game))
        assert again.position.score(0) == game.position.score(0)
        assert again.position.hidden == game.position.hidden
        for kind, *piles in zip(
            game.position.kinds, cards_of(again.position), cards_of(game.position), strict=True
        ):
            assert piles[0] == piles[1] or (kind == FOUNDATION and name in ("spider", "pyramid"))


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"Scorng": "vegas"}, "the unknown key 'scorng' is ignored; did you mean scoring?"),
        ({"author": "me"}, "the unknown key 'author' is ignored"),
        ({"points": 100}, "points is ignored without columns"),
        ({"recycles": 2}, "recycles is ignored without columns"),
        ({"suits": 2}, "suits is ignored in klondike"),
    ],
)
def test_a_key_that_has_no_effect_gets_one_warning_and_play_goes_on(replay, keys, warning):
    status, lines, error = replay([{"deal": 1, "draw": 1, "moves": ["cf 5"]} | keys] * 2)
    assert (status, [line["score"] for line in lines]) == (0, [15, 15])
    assert error == f"klondike: warning: game 1: {warning}\n"


def test_a_games_key_beside_the_list_of_games_gets_a_warning(replay):
    games = [{"deal": 1, "draw": 1, "moves": []}]
    status, _, error = replay({"source": "mine", "Scoring": "vegas", "games": games})
    assert (status, error.count("\n")) == (0, 1) and "scoring is ignored beside games" in error


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"moves": None}, "moves is missing"), ({"passes": "none"}, "1, 3 or unlimited")],
)
def test_a_bad_key_is_told_what_it_needs(replay, keys, cause):
    status, _, error = replay({"deal": 1, "draw": 1, "moves": []} | keys)
    assert status == 2 and cause in error


def test_columns_that_are_refused_are_not_also_called_ignored(replay):
    status, _, error = replay({"game": "golf", "deal": 7, "moves": [], "columns": []})
    assert status == 2 and "not from columns" in error and "ignored" not in error


def test_pysolfcs_name_for_a_deal_is_taken_everywhere(run, replay):
    assert run("solve", "--deal", "ms32000", "--limit", 1)[1][0]["deal"] == 32000
    assert run("play", "--deal", "#MS32,000", "--keys", "")[1][0]["deal"] == 32000
    assert replay({"deal": "1,032,000", "draw": 1, "moves": []})[1][0]["deal"] == 1_032_000
    assert replay({"game": "Free Cell", "deal": "ms32000", "moves": []})[1] == [
        {"game": "freecell", "deal": 32000, "won": False, "score": 0}
    ]
    assert run("solve", "--deal", "ms")[0] == run("solve", "--deal", "5", "--limit", "ms5")[0] == 2


@pytest.mark.parametrize(("name", "suits"), [(name, 1) for name in games.NAMES] + [("spider", 2)])
def test_any_game_is_solved_advised_and_replayed(run, replay, name, suits):
    deal = catalogue.level(name, 1 if suits == 1 else 100)[0]
    rules = {"klondike": ("--draw", 1), "spider": ("--suits", suits)}.get(name, ())
    _, (line,), error = run("solve", "--game", name.upper(), "--deal", deal, *rules)
    status, (end, middle), warned = replay([line, line | {"moves": line["moves"][:9]}], "--advise")
    assert (status, error, warned, end["won"], end["hint"]) == (0, "", "", True, None)
    assert (middle["stuck"], middle["verdict"]) == (False, "winnable")
    assert middle["hint"] == line["moves"][9]


def test_solve_warns_of_another_games_option(run):
    status, (line,), error = run("solve", "--game", "golf", "--deal", 1, "--draw", 1)
    assert (status, line["game"]) == (0, "golf") and "--draw is ignored in golf" in error


def test_review_names_the_losing_move_and_one_that_wins(run, replay):
    won = run("solve", "--game", "golf", "--deal", catalogue.level("golf", 1)[0])[1][0]
    last_draw = len(won["moves"]) - won["moves"][::-1].index("draw")
    made = next(n for n in range(last_draw - 1, 0, -1) if won["moves"][n] != "draw")
    spare_draws = 16 - won["moves"][:made].count("draw")
    lost = won | {"moves": won["moves"][:made] + ["draw"] * spare_draws}
    review, no_loss = replay([lost, won], "--review")[1]
    before = lost["moves"][: review["lost_at"]]
    after = [[*before, review["instead"]], lost["moves"][: review["lost_at"] + 1]]
    lines = replay([won | {"moves": moves} for moves in after], "--advise")[1]
    assert [line["verdict"] for line in lines] == ["winnable", "lost"]
    assert (no_loss["lost_at"], no_loss["instead"]) == (None, None)


@pytest.mark.parametrize("label", ["Friday's", 7])
def test_a_first_release_file_may_still_label_its_game(replay, label):
    status, lines, warning = replay({"game": label, "deal": 1, "draw": 1, "moves": ["draw"]})
    assert (status, lines) == (0, [{"deal": 1, "draw": 1, "won": False, "score": 0}])
    assert "played as klondike" in warning


FIRST_RELEASE = {
    "play": "--board=pybadge --size=160x128 --deal=5 --draw=1 --keys=a --png=p --save=s",
    "install": "--board=pybadge --source --mpy-cross=m",
    "replay file": "--advise --limit=9",
    "solve --deal=1": "--deal=5 --draw=1 --limit=9",
    "catalogue build": "--jobs=1 --work=w --output=o",
    "catalogue check": "--file=f --sample=3",
}


@pytest.mark.parametrize("command", FIRST_RELEASE)
def test_each_abbreviation_of_the_first_release_means_what_it_did(command):
    flags = [flag.partition("=") for flag in FIRST_RELEASE[command].split()]
    parser = cli._parser()
    for flag, equals, value in flags:
        in_full = parser.parse_args([*command.split(), flag + equals + value])
        for short in (flag[:end] for end in range(3, len(flag))):
            if sum(other.startswith(short) for other, _, _ in flags) == 1:
                assert parser.parse_args([*command.split(), short + equals + value]) == in_full


@pytest.mark.parametrize("flag", ["--file", "--f"])
def test_one_catalogue_file_cannot_go_with_a_folder(run, flag):
    status, _, error = run("catalogue", "check", flag, "f", "--folder", "g")
    assert status == 2 and "not allowed with" in error
