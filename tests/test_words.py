"""Every language is whole, and its file is read as it is meant. test_words_fit.py measures them."""

import ast
import re
import shutil

import pytest
from helpers import ask, lines
from hypothesis import given, settings
from hypothesis import strategies as st
from language_files import DATA, LANGUAGES, keys_of, parse, read, words_of

import klondike.data
import klondike.player.settings
from klondike import games
from klondike.coach import reasons
from klondike.data import Section
from klondike.device.stand_ins import choose_stand_ins
from klondike.start import resume
from klondike.store.journal import IMAGE_SIZE
from klondike_pc import cli
from klondike_pc.virtual import VirtualHandheld
from tools.handheld import Player, saved_session

ENGLISH = words_of("en")
SMALL = (160, 128)
CODE = {path: ast.parse(path.read_text("utf-8")) for path in DATA.parent.rglob("*.py")}
ABOUT_A_PAGE = ("parent", "form", "expects", "expects_only", "prepares")
ABOUT_A_GAME = ("tallies", "charts", "rules", "scoring")
WORDLESS_ACTIONS = ("options", "report", "outcome", "about")
FREE_FORM = {"rules", "warning", "showing", "not_counted", "text"}  # any number of rows


def choices(node):
    """The strings that an expression may be, as far as they are written in it."""
    if isinstance(node, ast.IfExp):
        return choices(node.body) | choices(node.orelse)
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return {node.value} - {""} if is_text else set()


def strings_in(tree):
    return {text for node in ast.walk(tree) for text in choices(node)}


def calls(tree, name):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == name:
            yield node.args


def asked_by_menus():
    asked = {("settings", name) for name in read("settings.txt")["settings"]}
    for page, rows in read("menus.txt").items():
        asked.add(("titles", page))
        for key, value in rows.items():
            action = value.partition(" if ")[0]
            if key not in ABOUT_A_PAGE and action not in WORDLESS_ACTIONS:
                heading = {"open": "titles", "change": "settings", "text": "text", "lesson": "text"}
                asked.add((heading.get(action, "rows"), key))
    return asked


def asked_by_games():
    asked = set()
    for name in games.NAMES:
        asked |= {("games", name)} | {(name, key) for key in ABOUT_A_GAME}
        asked |= {("refusals", fault) for fault in games.load(name).FAULTS}
    return asked


def asked_by_code():
    """Each key with the headings that it may be under: for `words[key]`, any its file opens."""
    for tree in CODE.values():
        opened = {heading for args in calls(tree, "words") for heading in choices(args[0])}
        for method, place in (("say", 2), ("refuse", 1)):
            for args in calls(tree, method):
                headings = choices(args[place]) if len(args) > place else {"notices"}
                yield from ((headings, key) for key in choices(args[0]))
        for args in [*calls(tree, "show_help"), *calls(tree, "show_cell")]:
            yield from (({"bars"}, key) for arg in args for key in choices(arg))
        for node in ast.walk(tree):
            if isinstance(node, ast.Subscript) and "words" in ast.unparse(node.value):
                yield from ((opened, key) for key in choices(node.slice))
            elif isinstance(node, ast.Assign):
                heading = {"a_does": "bars", "b_does": "bars", "notice": "notices"}
                heading["self.warning"] = "notices"
                if name := heading.get(ast.unparse(node.targets[0])):
                    yield from (({name}, key) for key in choices(node.value))
            elif isinstance(node, ast.FunctionDef) and node.name in ("fault", "misfit"):
                for end in ast.walk(node):
                    if isinstance(end, ast.Return):
                        yield from (({"refusals"}, key) for key in choices(end.value))
    yield from (({"reasons"}, key) for key in reasons.KEYS)
    yield from (({"notices"}, key) for key in resume._NOTICES if key)
    for missing in ([0, 1, 6, 7], [7]):
        yield from (({"text"}, key) for key in choose_stand_ins(missing).values())


def test_every_key_that_is_asked_for_exists():
    assert not (asked_by_menus() | asked_by_games()) - keys_of(ENGLISH)
    asked = list(asked_by_code())
    assert len(asked) > 100
    assert not [
        (headings, key)
        for headings, key in asked
        if not any(key in ENGLISH[heading] for heading in headings)
    ]


def test_no_text_is_unused():
    written = set().union(*map(strings_in, CODE.values()))
    spare = keys_of(ENGLISH) - asked_by_menus() - asked_by_games()
    assert not {(heading, key) for heading, key in spare if {heading, key} - written}


def test_the_options_listed_for_each_game_are_those_that_it_declares():
    declared = {name: " ".join(games.load(name).OPTIONS) for name in games.NAMES}
    assert read("settings.txt")["options"] == {
        name: text for name, text in declared.items() if text
    }


def test_each_setting_has_a_word_for_each_value():
    for name, values in read("settings.txt")["settings"].items():
        assert ENGLISH["settings"][name].count("|") == len(values.split()), name


def shape(key, text):
    """What the code relies on: the placeholders, cells, rows and button signs, and the points."""
    marks = re.findall(r"\{.*?\}|[{}|]|(?<= )[▲▼]|[ⒶⒷ◀▶↶✎#①②③]|(?<=\|)[-+]\d+", text)
    return sorted(marks), 0 if key in FREE_FORM else text.count("//")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_text_in_the_same_shape(language):
    words = words_of(language)
    assert keys_of(words) == keys_of(ENGLISH)
    for heading, key in keys_of(words):
        text = words[heading][key]
        assert shape(key, text) == shape(key, ENGLISH[heading][key]), f"[{heading}] {key}"
        assert Section(f"words/{language}.txt", heading)[key] == text
        assert Section(f"words/{language}.txt", heading, only=key)[key] == text


def test_the_first_page_steps_through_every_language_and_the_choice_is_kept():
    player, seen = Player(VirtualHandheld(SMALL)), {}
    for _ in LANGUAGES:
        player.press("left")
        seen[player.session.language] = player.screen.panel.title
    assert seen == {code: words_of(code)["titles"]["welcome"] for code in LANGUAGES}
    chosen = player.press("right").session.language
    again = Player(VirtualHandheld(SMALL, bytearray(player.nvm()[:IMAGE_SIZE])))
    assert again.session.language == chosen != "en"


@pytest.fixture
def words_folder(tmp_path, monkeypatch):
    shutil.copytree(DATA, tmp_path / "data")
    for path in (tmp_path / "data" / "words").iterdir():
        if path.stem not in ("de", "en", "es", "fr"):
            path.unlink()  # one that a translator has added
    for module in (klondike.data, klondike.player.settings):
        monkeypatch.setattr(module, "FOLDER", f"{tmp_path}/data/")
    return tmp_path / "data" / "words"


BROKEN = {
    "not UTF-8": lambda text: text.encode("cp1252", "replace"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "a value too many": lambda text: re.sub(r"(?m) = .*", r"\g<0> {9}", text).encode(),
    "an open brace": lambda text: re.sub(r"(?m) = .*", r"\g<0> {", text).encode(),
}


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize("change", BROKEN.values(), ids=BROKEN)
def test_a_broken_file_gives_way_to_english_and_costs_no_game(words_folder, change):
    nvm = bytearray(Player(VirtualHandheld(SMALL), 1, language="fr").press("b b").nvm())
    path = words_folder / "fr.txt"
    path.write_bytes(change(path.read_text("utf-8")))
    player = Player(VirtualHandheld(SMALL, nvm))
    for _ in range(3):
        player.press("start" if player.guard.app else "a")
        player.press("start" if player.guard.app else "a")
    crashes = player.guard.crashes
    assert player.press("start").app and player.scene.session.words("titles")["main"] == "Menu"
    assert player.guard.crashes == crashes <= 2
    saved = saved_session(player.nvm())
    assert (saved.game.deal, saved.game.made, saved.set_aside) == (1, 2, b"")
    assert saved.language == ("en" if crashes else "fr")


@pytest.mark.usefixtures("unpainted")
def test_an_editors_backup_is_no_language(words_folder):
    shutil.copy(words_folder / "es.txt", words_folder / "es.bak")
    assert Player(VirtualHandheld(SMALL)).press("right right").session.language == "fr"


def test_a_new_file_is_a_new_language_and_what_it_lacks_is_english(words_folder):
    (words_folder / "it.txt").write_text("[rows]\njourney = Viaggio\ngames =\n", "utf-8")
    player = Player(VirtualHandheld(SMALL), deal=1, language="it").press("start")
    assert player.screen.panel.lines[1:4] == ["Viaggio", "Deals", "Choose a game"]


def test_a_translation_may_have_braces_in_its_prose_and_a_shorter_lesson(words_folder):
    texts = "[golf]\nrules = Da {A} a {K}\n[text]\nbuttons = Gioca|{0} // Su|Tieni ▲\n"
    (words_folder / "it.txt").write_text(texts, "utf-8")
    player = Player(VirtualHandheld(SMALL), 1, None, {"animation": 0}, "golf", "it")
    assert lines(ask(player, "help", "rules")) == ["Da {A} a {K}"]
    assert lines(player.press("b").choose("controls")) == ["Gioca|Ⓐ"]


@pytest.mark.parametrize("code", ["pt-br", "türkçe"])
def test_a_language_of_any_name_is_offered_and_costs_no_save(words_folder, code):
    (words_folder / f"{code}.txt").write_text("[rows]\njourney = Viagem\n")
    saved = saved_session(Player(VirtualHandheld(SMALL)).press("right right right b").nvm())
    assert (saved.language, saved.game.made) == (code, 1)


def test_a_save_outlives_the_file_of_its_language(words_folder):
    saved = Player(VirtualHandheld(SMALL), deal=1, language="de").press("b").nvm()
    (words_folder / "de.txt").unlink()
    player = Player(VirtualHandheld(SMALL, bytearray(saved))).press("start")
    assert player.session.game.made == 1
    assert "Journey" in player.screen.panel.lines


def test_the_command_takes_every_language_that_has_a_file_and_names_them(tmp_path, capsys):
    for language in LANGUAGES:
        save = tmp_path / f"{language}.sav"
        arguments = ["--size", "160x128", "--keys", "", "--save", str(save)]
        assert cli.main(["play", "--language", language.upper(), *arguments]) == 0
        assert saved_session(save.read_bytes()).language == language
    with pytest.raises(SystemExit):
        cli.main(["play", "--language", "xx"])
    assert re.search(".*".join(["xx", *LANGUAGES]), capsys.readouterr().err)


RETYPED = {
    "bom-and-crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "bom-before-a-heading": lambda text: "\ufeff" + text[text.index("[") :],
    "no-last-newline": str.rstrip,
    "no-spaces": lambda text: text.replace(" = ", "="),
    "more-spaces": lambda text: text.replace(" = ", "\t=  ").replace("\n", "  \n"),
    "indented": lambda text: re.sub(r"\n(?=\w)", "\n  ", text),
    "comments": lambda text: "# [rows] is next\n" + text.replace("]\n", "]\n# draw = x, [text]\n"),
}


@pytest.mark.parametrize("change", RETYPED.values(), ids=RETYPED)
def test_a_file_saved_another_way_reads_the_same(words_folder, change):
    path = words_folder / "fr.txt"
    path.write_bytes(change(path.read_text("utf-8")).encode())
    for heading, texts in words_of("fr").items():
        section = Section("words/fr.txt", heading)
        assert dict(section.items()) == texts == {key: section[key] for key in texts}


NAMES = st.text("ab_", min_size=1, max_size=3)  # few, so that one often begins another
TEXTS = st.text("ab =[]#|é▲", min_size=1, max_size=12).filter(str.strip)


def test_sections_are_read_as_configparser_reads_them(words_folder):
    @settings(max_examples=100)
    @given(
        st.dictionaries(NAMES, st.dictionaries(NAMES, TEXTS, max_size=4), max_size=4),
        st.integers(440, 520),  # so that headings straddle the blocks that are read
        st.sampled_from(("\n", "\r\n")),
        NAMES,
        NAMES,
    )
    def check(sections, padding, newline, any_heading, any_key):
        lines = ["#" * padding]
        for heading, texts in sections.items():
            lines += [f"[{heading}]"] + [f"{key} = {text}" for key, text in texts.items()]
        (words_folder / "xx.txt").write_bytes(newline.join(lines).encode())
        wanted = parse("\n".join(lines))
        for heading in [*wanted, any_heading]:
            section, texts = Section("words/xx.txt", heading), wanted.get(heading, {})
            assert dict(section.items()) == texts == {key: section[key] for key in texts}
            if any_key not in texts:
                with pytest.raises(KeyError, match=f"has no {any_key}"):
                    section[any_key]

    check()


def test_any_text_at_all_gives_a_word(words_folder):
    pieces = ("[bars]", "[", "]", "\n", "\r", "draw", "=", " ", "#", "é", "\0", "\ufeff", "x" * 250)

    @settings(max_examples=100)
    @given(st.lists(st.sampled_from(pieces), max_size=20).map("".join))
    def check(text):
        (words_folder / "xx.txt").write_bytes(text.encode())
        word = Section("words/xx.txt", "bars", "words/en.txt")["draw"]
        assert word == "Draw" or (word and word in text and "\n" not in word)

    check()
