"""The files that make up the game on a drive."""

import ast
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from klondike_pc import UserError
from klondike_pc.compiler import compile_mpy
from klondike_pc.shorten import shorten
from klondike_pc.slim import slim

ROOT_FILES = ("boot.py", "safemode.py", "code.py")
LIBRARY_FILES = (
    "adafruit_display_text/__init__.py",
    "adafruit_display_text/label.py",
    "adafruit_displayio_layout/__init__.py",
    "adafruit_displayio_layout/layouts/__init__.py",
    "adafruit_displayio_layout/layouts/grid_layout.py",
)
_DRAWING = ("bitmaptools", "busdisplay", "displayio", "vectorio")  # as Blinka has them
_RELEASED = Path(__file__).parent / "shorten" / "released.py"


def sources() -> dict[str, Path]:
    """Where each file comes from, by its place on the drive."""
    package = _folder_of("klondike")
    found = {f"lib/{name}": _folder_of(name.split("/")[0]).parent / name for name in LIBRARY_FILES}
    for path in sorted(package.rglob("*")):
        if path.suffix in (".py", ".bin", ".toml", ".txt") and path.name != "interfaces.py":
            found[path.relative_to(package.parent).as_posix()] = path
    in_wheel = Path(__file__).parent / "drive_root"
    for name in ROOT_FILES:
        found[name] = (in_wheel if in_wheel.is_dir() else package.parent) / name
    return found


def build(
    as_source: bool,
    compiler: Path | None = None,
    callers: Iterable[str] = (),
    line_numbers: bool = True,
) -> dict[str, bytes]:
    """The contents of each file, by its place on the drive, with code.py last."""
    files, shortened = {}, {} if as_source else shortened_modules(callers)
    for name, path in sources().items():
        if as_source or path.suffix != ".py" or name in ROOT_FILES:
            files[name] = path.read_bytes()
        elif not _only_marks_a_package(path):
            # A traceback names the file by its stem: that costs no name of its own.
            label = path.parent.name if path.stem == "__init__" else path.stem
            mpy = compile_mpy(
                label, shortened.get(name) or path.read_text("utf-8"), compiler, line_numbers
            )
            files[name.removesuffix(".py") + ".mpy"] = mpy
    return files


def lean_source() -> dict[str, bytes]:
    """As source, but with the short names of the compiled game: for a board with a small heap."""
    files = build(as_source=True)
    files |= {name: text.encode() for name, text in shortened_modules().items()}
    return {
        name: slim(data) if name.endswith(".py") and name not in ROOT_FILES else data
        for name, data in files.items()
    }


def shortened_modules(callers: Iterable[str] = ()) -> dict[str, str]:
    """The game's modules as they are compiled, by their place on the drive. See shorten/."""
    texts = {
        name: path.read_text("utf-8") for name, path in sources().items() if path.suffix == ".py"
    }
    places = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", "."): name
        for name in texts
        if name.startswith("klondike/")
    }
    modules = {module: texts[name] for module, name in places.items()}
    shortened = _shorten(tuple(modules.items()), (*(texts[name] for name in ROOT_FILES), *callers))
    return {places[module]: text for module, text in shortened.items()}


@lru_cache(2)
def _shorten(modules: tuple[tuple[str, str], ...], callers: tuple[str, ...]) -> dict[str, str]:
    return shorten(dict(modules), (_RELEASED.read_text("utf-8"), *callers), _libraries())


def _libraries() -> Iterator[tuple[str, str]]:
    """The source that says which members the objects from outside the game have."""
    for package in _DRAWING:
        for path in sorted(_folder_of(package).glob("*.py")):
            yield package, path.read_text("utf-8")
    for name in LIBRARY_FILES:
        yield name.split("/")[0], sources()[f"lib/{name}"].read_text("utf-8")
    yield "klondike", (_folder_of("klondike") / "interfaces.py").read_text("utf-8")


def _only_marks_a_package(path: Path) -> bool:
    """To CircuitPython any folder is one, and each file that it loads costs a collection."""
    if path.stem != "__init__":
        return False
    tree = ast.parse(path.read_bytes())
    return len(tree.body) == bool(ast.get_docstring(tree))


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    if not spec or not spec.submodule_search_locations:
        raise UserError(f"the package {package} is missing; reinstall klondike-handheld")
    return Path(next(iter(spec.submodule_search_locations)))
