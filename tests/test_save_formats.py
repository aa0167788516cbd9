"""Saves from outside: the first release's, the fullest, and fuzzed ones.

tests/data/format-1*.sav were written by the first release, and format-1.json is what it read
from them.
"""

import json
import random
import struct
import sys

import pytest
from helpers import SMALL, everything, menu, piles, reboot, start
from save_kit import DATA, boot, chunk, chunks, image, payloads, wander

from klondike import games
from klondike.player import records
from klondike.player.loading import unpack
from klondike.player.saving import pack_parts
from klondike.player.session import RECORDS, REDO, SET_ASIDE, STEPS, UNDO, WHOLE_GAME, Session
from klondike.scenes import reports
from klondike.start.resume import Resumed
from klondike.store.journal import VERSION
from klondike_pc.save_file import SaveFile
from klondike_pc.virtual import VirtualHandheld
from tools.flash import SECTOR, Board
from tools.handheld import Player, saved_session
from tools.wear import fill_records

pytestmark = pytest.mark.usefixtures("unpainted")

RELEASED = json.loads((DATA / "format-1.json").read_text())
SAMPLES = pytest.mark.parametrize("sample", RELEASED)
FUZZ_ROUNDS, PLAYED_ONE_IN = 100, 8
PAGES = (("records", "statistics"), ("records", "scores"), ("deals", "recent"), ("journey",))


def stored(sample):
    return (DATA / f"{sample}.sav").read_bytes()


def game_facts(session):
    game, position = session.game, session.game.position
    return {
        "deal": game.deal,
        "options": list(position.options),
        "flags": session.flags,
        "seconds": session.seconds,
        "span": [game.first, game.made, game.last],
        "moves": b"".join(
            game.pack(game.move_at(n), game.is_automatic(n)) for n in range(game.first, game.last)
        ).hex(),
        "piles": [" ".join(pile) for pile in piles(position)],
        "hidden": list(position.hidden[:7]),
        "points": position.points,
        "recycles": position.recycles,
    }


def facts(session):
    """In the first release's terms."""
    aside = Session()
    unpack(aside, memoryview(session.set_aside))
    return {
        "game": game_facts(session),
        "score": session.score(),
        "settings": list(session.chosen[:18]),
        "bankroll": session.bankroll(),
        "statistics": [list(records.tally(session, key)[:8]) for key in range(2)],
        "scores": [
            [
                [score, deal, seconds, marks & 7, options[1]]
                for score, deal, seconds, marks, options in records.read(
                    session, records.CHARTS + chart, records.SCORE
                )
            ]
            for chart in range(6)
        ],
        "aside": game_facts(aside) if session.set_aside else None,
    }


def board_with(sample, chip, place):
    board = Board(chip)
    if place == "nvm":
        board.nvm.cells[:SECTOR] = stored(sample)
    else:  # a slot holds one record, so the later ones are folded into it
        first, *later = payloads(stored(sample))
        slot = board.file_start + SECTOR
        board.drive.cells[slot : slot + SECTOR] = image(first + b"".join(later), version=1)
    return board


def rewrite(player):
    """Make the next save a whole image, as a full nvm does."""
    player.app._autosave._journal.room = 0
    player.session.unsaved |= STEPS
    player.app.save_now()
    return player


@SAMPLES
@pytest.mark.parametrize("place", ["nvm", "klondike.sav"])
@pytest.mark.parametrize("chip", ["rp2", "samd51"])
def test_format_1_opens_whole_and_a_cut_at_any_step_of_its_rewriting_loses_nothing(
    sample, chip, place
):
    board, chance, torn = board_with(sample, chip, place), random.Random(1), []

    def cut(part, tear):
        torn.append(board.copy())
        tear(getattr(torn[-1], part).cells, chance)

    for part in ("nvm", "drive"):
        getattr(board, part).before_step = lambda tear, part=part: cut(part, tear)
    player = Player(board.power_on())
    assert facts(player.session) == RELEASED[sample]
    rewrite(player)
    assert b"KLON\2" in (board.nvm if chip == "rp2" else board.drive).cells and len(torn) > 1
    for left in (*torn, board):
        assert facts(Resumed(left.power_on()).session) == RELEASED[sample]


@SAMPLES
def test_format_1_opens_whole_on_a_pc_and_plays_on(sample, tmp_path):
    (path := tmp_path / "save.bin").write_bytes(stored(sample))
    file = SaveFile(path)
    player = Player(VirtualHandheld(SMALL, file))
    assert facts(player.session) == RELEASED[sample] and player.notice == ""
    assert len(player.session.set_aside) < 1400  # or the records would have no room to grow
    player.press("b select")
    assert everything(saved_session(path.read_bytes())) == everything(player.session)
    if player.session.set_aside:
        menu(player, "deals", "aside", "leave")
        assert game_facts(saved_session(path.read_bytes())) == RELEASED[sample]["aside"]
    file.close()


def largest_aside():
    """Format 1's limit of 2,400 bytes, reached with one long step: undo, redo, and so on."""
    aside = saved_session(stored("format-1-full")).set_aside
    game, (_, steps) = chunks(aside)
    to_and_fro = bytes((UNDO, REDO)) * 1200
    return chunk(*game) + chunk(STEPS, steps + to_and_fro[: 2400 - len(aside)])


def test_format_1s_largest_game_set_aside_is_kept_beside_its_longest_history():
    first, *later = payloads(stored("format-1-full"))
    parts = dict(chunks(first)) | {SET_ASIDE: largest_aside()}
    first = b"".join(chunk(*part) for part in parts.items())
    session = saved_session(rewrite(boot(image(first + b"".join(later), version=1))).nvm())
    assert session.set_aside == largest_aside()
    assert game_facts(session) == RELEASED["format-1-full"]["game"]


def longest(name):
    """A player with every record, a dropped start and, where the game can go on so long, a full
    history."""
    player = start(game=name)
    wander(player.session, 1100 if name == "klondike" else 600)
    game = player.session.game
    if not game.first:
        game.drop_oldest()
    player.session.steps = bytearray()
    player.session.unsaved |= WHOLE_GAME
    fill_records(player.session)
    return player


def packed_game(session):
    page = bytearray(2000)
    return bytes(page[: pack_parts(session, WHOLE_GAME, page, 0)])


@pytest.mark.parametrize("name", games.NAMES)
def test_the_fullest_save_loses_nothing(name):
    player = longest(name)
    player.session.set_aside = packed_game(player.session)
    before = everything(player.session)
    assert everything(saved_session(rewrite(player).nvm())) == before


@pytest.mark.parametrize("name", ["klondike", "spider"])
def test_beside_every_record_and_an_unread_game_only_old_moves_and_its_steps_give_way(name):
    player = longest(name)
    player.session.set_aside = largest_aside()
    before = everything(player.session)
    again = reboot(rewrite(player))
    after = everything(again.session)
    assert after == everything(player.session) and not again.notice
    assert (after[1][1], after[1][3], after[2][1]) == (before[1][1], before[1][3], before[2][1])
    assert after[2][2] == chunk(*next(chunks(largest_aside())))
    assert menu(again, "deals", "aside", "leave").session.game.deal == 4242


def test_the_stored_sample_of_format_2_opens_whole(monkeypatch):
    session = boot(stored("format-2")).session
    game = session.game
    assert (game.position.NAME, game.deal, game.position.options) == ("spider", 77, (2,))
    assert (game.first, game.made, game.last, session.language) == (5, 36, 38, "fr")
    full = Session()
    monkeypatch.setattr(games, "NAMES", games.NAMES[:7])  # those that it was made with
    fill_records(full)
    assert session.records == full.records and session.settings["theme"] == 2
    unpack(full, memoryview(session.set_aside))
    assert (full.game.position.NAME, full.game.deal, full.game.made) == ("penguin", 1, 10)


def test_a_game_too_wide_for_the_screen_stays_aside_and_is_not_dealt_from_the_recent_ones():
    player = start(game="spider").press("b")
    before = everything(menu(player, "deals", "restart", "leave").press("b").session)
    tiny = reboot(player, (128, 128))
    assert menu(tiny, "deals", "aside").notice == "That game cannot run here"
    assert menu(tiny, "deals", "recent").press("a").notice == "That game cannot run here"
    assert everything(menu(reboot(tiny), "deals", "aside").session)[:2] == before[:2]


def test_a_game_that_the_drive_lacks_stays_aside_and_is_not_dealt_from_the_recent_ones(monkeypatch):
    player = start(game="spider").press("b")
    before = everything(menu(player, "deals", "restart", "leave").press("b b").session)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "klondike.games.spider", None)
        lacking = reboot(player)
        assert lacking.notice == "Game set aside: see Deals"
        assert menu(lacking, "deals", "aside").notice == "That game cannot run here"
        assert menu(lacking, "deals", "recent").press("a").notice == "That game cannot run here"
    assert everything(menu(reboot(lacking), "deals", "aside").session)[:2] == before[:2]


@pytest.mark.parametrize("row", ["aside", "recent"])
def test_choosing_a_game_that_cannot_run_leaves_the_one_in_progress_as_it_was(row):
    player = menu(start(game="spider").press("b"), "deals", "restart", "leave").press("b")
    tiny = reboot(player, (128, 128)).press("b b")
    before = everything(tiny.session)
    menu(tiny, "deals", row).press("a" if row == "recent" else "").choose("leave")
    assert (tiny.notice, everything(tiny.session)) == ("That game cannot run here", before)


def test_asking_for_another_game_on_too_small_a_screen_sets_the_saved_one_aside():
    player = start(game="spider").press("b")
    tiny = Player(VirtualHandheld((128, 128), bytearray(player.nvm())), game="golf")
    assert (tiny.session.game.position.NAME, tiny.notice) == ("golf", "Game set aside: see Deals")
    assert (
        everything(menu(reboot(tiny), "deals", "aside").session)[:2]
        == everything(player.session)[:2]
    )


def test_an_untouched_deal_that_the_drive_lacks_does_not_push_out_a_game_set_aside(monkeypatch):
    aside = packed_game(start(game="golf").press("b").session)
    player = start(game="spider")
    player.session.set_aside = aside
    rewrite(player)
    monkeypatch.setitem(sys.modules, "klondike.games.spider", None)
    assert reboot(player).session.set_aside == aside


def test_a_save_outlives_a_version_that_has_fewer_games(monkeypatch):
    player = menu(start(game="penguin"), "deals", "restart")
    wander(player.session, 5)
    fill_records(player.session)
    before = everything(rewrite(player).session)
    with monkeypatch.context() as patch:
        patch.setattr(games, "NAMES", games.NAMES[:6])
        patch.setattr(reports, "NAMES", games.NAMES)
        older = reboot(player)
        assert older.notice == "Game set aside: see Deals"
        assert menu(older, "deals", "aside").notice == "That game cannot run here"
        assert len(menu(older, "deals", "recent").scene.page.rows) == 9
    after = everything(menu(reboot(rewrite(older)), "deals", "aside").session)
    assert after[:2] == before[:2]
    del before[2][1][records.TURNS], after[2][1][records.TURNS]  # the older one has dealt
    assert after[2][1] == before[2][1]


def mutated(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(min(len(data), chance.choice((30, 170, 9999))) + 1)
        new = bytes(
            chance.choice((0, 1, 255, chance.randrange(256))) for _ in range(chance.randint(0, 4))
        )
        if len(data) > 40 and chance.random() < 0.3:  # two cards change places
            other = chance.randrange(len(data))
            at = min(at, len(data) - 1)
            data[at], data[other] = data[other], data[at]
        else:
            data[at : at + chance.choice((len(new),) * 6 + (0, 2000))] = new
    return bytes(data)


def browse(player):
    """Every page that shows records, and a game from each that offers one."""
    for keys in PAGES:
        menu(player.press("start" if player.where != "table" else ""), *keys)
        player.press("right " * 5 + "down a")
        if player.where == "leave":
            player.choose("leave")
    assert not player.guard.crashes


@pytest.mark.parametrize("name", [*games.NAMES, "format-1-vegas", "format-1"])
def test_a_fuzzed_chunk_is_refused_or_else_plays_and_saves(name):
    chance = random.Random(name)
    if name in games.NAMES:
        player = start(game=name)
        wander(player.session, 12)
        player.session.set_aside = packed_game(player.session)
        player.session.game.drop_oldest()
        fill_records(player.session)
        version, good = VERSION, payloads(rewrite(player).nvm())[0]
    else:
        version, good = 1, payloads(stored(name))[0]
    own = [records.RECENT, records.TURNS, 11] + [
        records.key_of(name, n) for n in range(11) if version > 1
    ]
    parts = [(tag, data) for tag, data in chunks(good) if tag != RECORDS or data[0] in own]
    outcomes = []
    for _ in range(FUZZ_ROUNDS):
        changed, place = list(parts), chance.choice((-1, chance.randrange(len(parts))))
        changed[place] = (parts[place][0], mutated(chance, parts[place][1]))
        payload = b"".join(chunk(*part) for part in changed)
        payload = mutated(chance, payload) if chance.random() < 0.1 else payload
        try:
            unpack(Session(), memoryview(payload))
        except ValueError:
            outcomes.append("refused")
            continue
        except ImportError:  # it names a later version's game, so power-on goes without it
            assert boot(image(payload, version=version)).press("b").session.game.made == 1
            continue
        outcomes.append("read")
        if not outcomes.count("read") % PLAYED_ONE_IN:  # the slow part
            player = boot(image(payload, version=version))
            player.press("b select select a right a a up=500 start start")
            if player.session.set_aside and player.where == "table":
                menu(player, "deals", "aside")
                if player.where == "leave":
                    player.choose("leave")
            browse(player)
            assert everything(saved_session(rewrite(player).nvm())) == everything(player.session)
    assert set(outcomes) == {"refused", "read"}


def test_damage_that_no_checksum_covers_never_crashes_the_loader():
    chance = random.Random(1)
    for sample in ("format-1-vegas", "format-2") * 40:
        nvm = bytearray(mutated(chance, stored(sample)).ljust(SECTOR, b"\xff")[:SECTOR])
        Resumed(VirtualHandheld(SMALL, nvm)).session.game.position.check()


@pytest.mark.parametrize(
    ("key", "data"),
    [
        (0, bytes(21)),
        (0, struct.pack(records.TALLY, 2**32 - 1, 0, 0, 0, 0, 0, 0, 0, 0)),
        (0, struct.pack(records.TALLY, 1, 2, 0, 0, 0, 0, 0, 0, 0)),
        (0, struct.pack(records.TALLY, 1, 0, 0, 0, 0, 0, 0, 0, -(2**31))),
        (records.CHARTS, struct.pack(records.SCORE, 1, 10**9, 0, 0, b"\1")),
        (records.CHARTS, struct.pack(records.SCORE, 1, 1, 0, 0, b"\1") * 6),
        (records.MEDALS, bytes(24)),
        (11, struct.pack("<i", 2**31 - 1)),
        (27, bytes(4)),
        (records.TURNS + 1, b""),
        (records.RECENT, struct.pack(records.OUTCOME, 0, 1, 0, b"\1", 101)),
    ],
)
def test_an_impossible_record_is_refused(key, data):
    with pytest.raises(ValueError, match="damaged"):
        unpack(Session(), memoryview(chunk(RECORDS, bytes((key,)) + data)))


@pytest.mark.parametrize("keys", PAGES[1:3])
def test_a_record_of_rules_that_do_not_exist_is_shown_and_not_dealt(keys):
    player = start()
    records.write(player.session, records.CHARTS + 3, struct.pack(records.SCORE, 1, 5, 0, 0, b"\7"))
    records.write(player.session, records.RECENT, struct.pack(records.OUTCOME, 0, 5, 0, b"\7", 0))
    assert menu(player, *keys).press("up a").notice == "That game was damaged"
