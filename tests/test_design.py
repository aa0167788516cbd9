"""Holds the device's code to docs/architecture.md: rules at the bottom, hardware at the edge."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from klondike.games import NAMES
from tools import ROOT

MAY_IMPORT = {
    "engine": "",
    "store": "",
    "data": "",
    "interfaces": "",
    "games": "engine",
    "coach": "engine",
    "device": "data engine",
    "view": "data engine",
    "player": "coach data engine games store",
    "scenes": "coach data device engine games player view",
    "stage": "device scenes view",
    "app": "device player scenes stage store",
    "start": "app data device engine games player stage store view",
    "__init__": "stage start",
}
HARDWARE = {"board", "keypad", "microcontroller", "supervisor", "storage", "time", "pwmio", "busio"}
DRAWING = {"displayio", "vectorio", "bitmaptools", "adafruit_display_text"}
# Klondike's released interface lives in the engine.
MAY_NAME_A_GAME = re.compile(r"klondike\.(games|coach|engine\.(position|notation)$)")


def as_it_runs(text):
    tree = ast.parse(text)
    tree.body = [
        node
        for node in tree.body
        if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    ]
    return list(ast.walk(tree))


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


TEXTS = {module_of(path): path.read_text("utf-8") for path in (ROOT / "klondike").rglob("*.py")}
MODULES = {module: as_it_runs(text) for module, text in TEXTS.items()}


def imports_of(module):
    """At any time, also inside functions."""
    found = set()
    for node in MODULES[module]:
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in names}
    return found


def part_of(module):
    return (module + ".__init__").split(".")[1]


@pytest.mark.parametrize("part", sorted({part_of(module) for module in MODULES}))
def test_imports_run_one_way(part):
    imported = {
        name for module in MODULES if part_of(module) == part for name in imports_of(module)
    }
    ours = {part_of(name) for name in imported if name.startswith("klondike")}
    assert ours <= {part, *MAY_IMPORT[part].split()}
    others = {name.split(".")[0] for name in imported}
    assert part in ("device", "start") or not others & HARDWARE
    assert part in ("view", "device", "start") or not others & DRAWING


def test_there_is_no_circle_of_parts_or_of_modules():
    TopologicalSorter({part: others.split() for part, others in MAY_IMPORT.items()}).prepare()
    imports = {module: imports_of(module) for module in MODULES}
    TopologicalSorter(imports).prepare()


def test_at_most_four_modules_lie_at_the_top():
    assert len(list((ROOT / "klondike").glob("*.py"))) <= 4


def test_at_most_three_files_mention_the_heap_and_only_the_stage_unloads():
    def words(module):
        return {getattr(node, "id", "") or getattr(node, "attr", "") for node in MODULES[module]}

    def mentions_heap(module):
        return "gc" in imports_of(module) or re.search("(?i)(?<!c)heap", TEXTS[module])

    assert "klondike.stage" in (handlers := list(filter(mentions_heap, MODULES)))
    assert len(handlers) <= 3, handlers
    assert [module for module in MODULES if "modules" in words(module)] == ["klondike.stage"]


def test_nothing_else_names_a_game():
    for module, nodes in MODULES.items():
        if not MAY_NAME_A_GAME.match(module):
            strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
            last_names = {name.rpartition(".")[2] for name in imports_of(module) - {"klondike"}}
            assert not {*strings, *last_names} & set(NAMES), module


def test_no_string_is_matched_against_a_tuple_which_circuitpython_9_refuses():
    for module, nodes in MODULES.items():
        for node in nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("swith"):
                assert not isinstance(node.args[0], ast.Tuple), module


def test_the_game_never_imports_the_pcs_code_nor_that_the_tools():
    for folder, banned in (("klondike", "klondike_pc|tools|hardware"), ("klondike_pc", "tools")):
        for path in (ROOT / folder).rglob("*.py"):
            assert not re.search(rf"^\s*(from|import) ({banned})\b", path.read_text("utf-8"), re.M)


def test_the_rules_and_the_coach_load_on_a_python_without_any_library():
    """So that PyPy can run the slow tools."""
    names = [name for name in MODULES if re.match(r"klondike\.(engine|games|coach)\b", name)]
    program = "import " + ", ".join(names)
    result = subprocess.run([sys.executable, "-S", "-c", program], cwd=ROOT, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
