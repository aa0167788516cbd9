"""Shortened programs do what their sources do."""

import ast
import os
import sys
import traceback
from textwrap import dedent

import pytest

from klondike_pc import UserError, bundle
from klondike_pc.shorten import shorten

# Each is the modules of a package `toy`, whose `main` sets RESULT; and what that must be.
PROGRAMS = {
    "a base class's member and a subclass's": (208, """
        class Base:
            def __init__(self):
                self.decks = self._decks = 1
        class Game(Base):
            def __init__(self):
                super().__init__()
                self.cells = self._cells = 4
            def size(self):
                return 52 * self.decks * self._decks * self._cells
        RESULT = Game().size()"""),
    "imports under other names": ([3, 7], """
        from toy.lib import A as B, three as other
        RESULT = [other(), B]""", """
        A = 7
        def three():
            return 3"""),
    "a constant that is shadowed": ([5, 1, [2], 9], """
        SIZE = 5
        def size(SIZE):
            return SIZE
        class Box:
            SIZE = 9
        RESULT = [SIZE, size(1), [SIZE for SIZE in (2,)], Box.SIZE]"""),
    "a function that is shadowed": ([1, 2, 3, 2], """
        def helper():
            return 1
        def inner(len):
            helper = len
            return helper
        RESULT = [helper(), inner(2), (lambda helper: helper)(3), len("ab")]"""),
    "parameters that meet, and that do not": ([7, 12, 4], """
        def first(one):
            return one
        def second(two):
            return two
        def both(one):
            from toy.lib import three
            return (lambda two: one * two + three())(2)
        class Box:
            def times(self, two, one=3):
                return two * one
        RESULT = [both(2), Box().times(4), first(1) + second(3)]""", """
        def three():
            return 3"""),
    "a module that is shadowed": ([1, 2], """
        from toy import lib
        class Other:
            def _one(self):
                return 2
        def other():
            lib = Other()
            return lib._one()
        RESULT = [lib._one(), other()]""", """
        def _one():
            return 1"""),
    "negative constants": ([4, 5, 2], """
        LOW = -2
        SUM = 1 + 2
        RESULT = [LOW ** 2, SUM - LOW, SUM.bit_length()]"""),
    "a constant that is set": ([6, 8], """
        from toy import lib
        lib.ONE = 6
        setattr(lib, "TWO", 8)
        RESULT = lib.both()""", """
        ONE = 1
        TWO = 2
        def both():
            return [ONE, TWO]"""),
    "a constant from a module that acts": (True, """
        import sys
        from toy.lib import ONE
        RESULT = sys.modules.pop("toy.acted") == ONE""", """
        import sys
        ONE = 1
        sys.modules["toy.acted"] = 1"""),
    "a base class under another's name": ([1, 2], """
        from toy.lib import Base as Other
        class Game(Other):
            def mine(self):
                self._mine = 2
                return [self.theirs(), self._mine]
        RESULT = Game().mine()""", """
        class Other:
            pass
        class Base:
            def __init__(self):
                self._theirs = 1
            def theirs(self):
                return self._theirs"""),
    "two base classes": ([1, 2], """
        from toy.lib import Left
        class Right:
            def right(self):
                self._right = 2
                return self._right
        class Both(Left, Right):
            def both(self):
                return [self.right(), self._left()][::-1]
        RESULT = Both().both()""", """
        class Left:
            def _left(self):
                return 1"""),
    "a library's private method": (["mine"], """
        import textwrap
        class Middle(textwrap.TextWrapper):
            pass
        class Mine(Middle):
            def _split(self, text):
                return ["mine"]
        RESULT = Mine().wrap("theirs")"""),
    "a private property": (4, """
        class Box:
            @property
            def _size(self):
                return self._kept
            @_size.setter
            def _size(self, size):
                self._kept = 2 * size
            def twice(self):
                self._size = 2
                return self._size
        RESULT = Box().twice()"""),
    "another object's private member": (True, """
        class Card:
            def __init__(self):
                self._rank = 1
            def equals(self, other):
                return self._rank == other._rank
        RESULT = Card().equals(Card())"""),
    "a member that is set from outside": ([1, 4], """
        class Pack:
            def __init__(self):
                self.decks = 1
        class Game:
            def __init__(self):
                self.cells = 2
        pack = Pack()
        pack.cells = 4
        RESULT = [pack.decks, pack.cells]"""),
    "a member that a foreign object has too": ([1, 2, "A", 0], """
        import textwrap
        class Mine:
            def __init__(self):
                self.upper, self.max_lines = 1, 2
        mine = Mine()
        theirs = textwrap.TextWrapper(max_lines=0)
        RESULT = [mine.upper, mine.max_lines, "a".upper(), theirs.max_lines]"""),
    "a member that a module has too": ([1, 2], """
        class Mine:
            def two(self):
                return 1
        RESULT = [Mine().two(), __import__("toy.lib", fromlist=[""]).two()]""", """
        def two():
            return 2"""),
    "a subclass's member, looked up by its base": (5, """
        from toy import lib
        class Mine(lib.Base):
            def five(self):
                return 5
        RESULT = Mine().act("fi" + "ve".lower())""", """
        class Base:
            def act(self, name):
                return getattr(self, name)()"""),
    "keywords": ([1, "4"], """
        from toy.lib import less
        RESULT = [less(second=2, first=3), "{first}".format(first=4)]""", """
        def less(first, second, third=0):
            return first - second - third"""),
    "getattr": ([1, 2, 3, 4], """
        from toy import lib
        class Menu:
            def _spelt(self):
                return 1
            def _do_open(self):
                return 2
            def act(self, name):
                return [getattr(self, "_spelt")(), getattr(self, f"_do_{name}")()]
        RESULT = Menu().act("open") + [getattr(lib, key)() for key in "three four".split()]""", """
        def three():
            return 3
        if three:
            def four():
                return (lambda four: four)(4)"""),
    "a parameter with a module's name": (1, """
        from toy import lib
        RESULT = lib.one()""", """
        def one():
            return 1""", """
        def unused(lib):
            pass"""),
    "the type checker's flag": ([2, True], """
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from nowhere import Thing
        if TYPE_CHECKING:
            ONE = 1
        else:
            ONE = 2
        RESULT = [ONE, not TYPE_CHECKING]"""),
    "strings": (["a\n\n{ 1}'\"'x'", "\x0c\u2028\n\n"], r'''
        def text(table, width):
            return f"""a\n\n{{{table['k']:{width}}}}'"{'x'!r}"""
        RESULT = [text({"k": 1}, 2), "\x0c\u2028\n\n"]'''),
}  # fmt: skip


def modules(main, lib="", package=""):
    return {"toy": dedent(package), "toy.lib": dedent(lib), "toy.main": dedent(main)}


@pytest.fixture
def run(tmp_path_factory, monkeypatch):
    def run(texts, program="from toy.main import RESULT"):
        folder, names = tmp_path_factory.mktemp("program"), {}
        (folder / "toy").mkdir()
        for name, text in texts.items():
            (folder / "toy" / f"{name[4:] or '__init__'}.py").write_text(text, "utf-8")
        monkeypatch.syspath_prepend(folder)
        try:
            exec(program, names)
        finally:
            for name in texts:
                sys.modules.pop(name, None)
        return names["RESULT"]

    return run


@pytest.mark.parametrize("case", PROGRAMS)
def test_the_meaning_is_kept(case, run):
    result, *texts = PROGRAMS[case]
    assert run(modules(*texts)) == result
    assert run(shorten(modules(*texts), ["from toy.main import RESULT"])) == result


LIBRARY = """
    LIMIT = 3
    class Counter:
        def _start(self):
            return LIMIT
        def tally(self, amount):
            return self._start() + amount
    def helper(amount):
        return amount"""


def test_a_swap_gains_no_brackets_which_would_make_a_board_allocate_a_tuple():
    assert "(" not in shorten({"toy": "one, two = 1, 2\none, two = two, one\n"})["toy"]


def test_names_that_nobody_else_uses_go():
    text = shorten(modules("", LIBRARY))["toy.lib"]
    assert "class" in text
    assert not any(
        name in text for name in ["LIMIT", "Counter", "tally", "_start", "amount", "helper"]
    )


def test_a_constant_that_is_read_through_one_module_stays_only_there(run):
    texts = {
        "toy": "",
        "toy.main": "from toy import lib, user\nRESULT = lib.LIMIT + user.twice()",
        "toy.base": "LIMIT = 3",
        "toy.lib": "from toy.base import LIMIT",
        "toy.user": "from toy.base import LIMIT\ndef twice():\n    return 2 * LIMIT",
    }
    short = shorten(texts, ["from toy.main import RESULT"])
    assert run(short) == 9 and "import" not in short["toy.user"]


def test_a_member_is_kept_if_a_library_has_it_or_an_unknown_one_may():
    mine = "class Mine:\n    def glow(self): pass\n    def fade(self): pass\n"
    texts = modules("import lamps\ndef light(lamp):\n    lamp.glow()", mine)
    blind = shorten(texts)["toy.lib"]
    assert "glow" in blind and "fade" not in blind
    lamps = ("lamps", "class Lamp:\n    def fade(self): pass")
    read = shorten(texts, (), [lamps])["toy.lib"]
    assert "fade" in read and "glow" not in read


def test_what_a_caller_names_is_kept_with_its_parameters(run):
    program = "from toy.lib import *\nRESULT = LIMIT, helper(amount=1), Counter().tally(amount=1)"
    assert run(shorten(modules("", LIBRARY), [program]), program) == (3, 1, 4)


@pytest.mark.parametrize(
    "caller",
    [
        "from toy import lib\nlib.LIMIT = 8\nRESULT = lib.Counter().tally(lib.helper(1))",
        "from toy.lib import Counter\n"
        "class Mine(Counter):\n    def _start(self):\n        return 8\nRESULT = Mine().tally(1)",
    ],
)
def test_a_caller_may_patch_and_extend(caller, run):
    assert run(shorten(modules("", LIBRARY), [caller]), caller) == 9


@pytest.mark.parametrize(
    "text",
    [
        "def f():\n    global x",
        "\nfrom os import *",
        "\nfrom . import lib",
        "\nimport os.path",
        "\nprint(**{})",
        "\nglobals()",
        "\neval('1')",
        "\nn0 = 1",
        "def f(x, y):\n    getattr(x, y)",
        "try: pass\nexcept AttributeError: pass",
        "\ndef _n1(): pass",
        "\ndef _1(): pass",
        "def f(x):\n    self = x",
        "class A:\n    def f(self): return lambda self: self._x",
        "class A:\n    if A: pass",
    ],
)
def test_what_is_not_understood_is_refused_with_its_line(text):
    with pytest.raises(UserError, match="toy.main, line 2: cannot shorten"):
        shorten(modules(text))


LINES = '''
    """Two
    lines."""
    LIMIT = 2

    def fail(step: int) -> None:
        text = f"{step}\\n\\n\\n"
        if step == 0:
            print(
                1 // 0,
            ) if False else text.missing

        # A comment.
        elif step == 1 and text.missing:
            pass
        try:
            [][LIMIT]

        except (text.missing if step == 2 else IndexError):

            text.missing
'''


@pytest.mark.parametrize(("step", "line"), [(0, 9), (1, 14), (2, 19), (3, 21)])
def test_a_traceback_leads_to_the_statements_line(step, line, run):
    program = f"from toy.main import fail\nfail({step})"
    with pytest.raises(AttributeError) as raised:
        run(shorten(modules(LINES), [program]), program)
    assert traceback.extract_tb(raised.tb)[-1].lineno == line


def test_each_statement_of_the_game_stays_on_its_line():
    def statements(text):
        nodes = ast.walk(ast.parse(text))
        kinds = (ast.If, ast.For, ast.While, ast.Return, ast.FunctionDef, ast.ExceptHandler)
        return {(type(node), node.lineno) for node in nodes if isinstance(node, kinds)}

    sources = bundle.sources()
    for name, text in bundle.shortened_modules().items():
        assert statements(text) <= statements(sources[name].read_text("utf-8")), name


def test_the_switch_says_which_form_the_tests_play():
    from klondike import app

    assert hasattr(app, "TYPE_CHECKING") != bool(os.environ.get("KLONDIKE_SHORTENED"))
