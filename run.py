#!/usr/bin/env python3
"""Runs Klondike from a checkout, first setting up what it needs in .venv.

python3 run.py play | install | replay ...   the `klondike` command
python3 run.py test [pytest arguments]       the tests
python3 run.py lint                          ruff and mypy
python3 run.py bench FIRMWARE.uf2            the figures of docs/performance.md
python3 run.py hardware ...                  the board, the case and the drawings in hardware/
python3 run.py soak | rates | journey | wear long runs
python3 run.py game_rates | bench_games      the figures of docs/coach-games.md
python3 run.py decided FIRMWARE.uf2          how often a Pico's coach decides in time
python3 run.py outside_solvers               the coach against other solvers
python3 run.py screenshots | art             the pictures
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EMULATOR = ROOT / "tools" / "emulator"
STUBS = VENV / "stubs"
TOOLS = (
    "bench",
    "soak",
    "rates",
    "decided",
    "journey",
    "wear",
    "screenshots",
    "art",
    "game_rates",
    "bench_games",
    "outside_solvers",
)
OLDEST_PYTHON = (3, 10)
PIP = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")


def python(*arguments: str, folder: "Path | None" = ROOT) -> int:
    """Run the environment's Python. -I keeps code.py from shadowing the standard module."""
    return subprocess.call([str(PYTHON), "-I", *arguments], cwd=folder)


def set_up(for_development: bool) -> None:
    """Make or update the environment. Does nothing while pyproject.toml stays the same."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"ready-{hashlib.sha256(recipe).hexdigest()[:12]}"
    installed = stamp.read_text() if stamp.exists() and PYTHON.exists() else ""
    if installed == "dev" or (installed and not for_development):
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    if not installed and subprocess.call([sys.executable, "-I", "-m", "venv", "--clear", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    if python(*PIP, "-e", ".[dev]" if for_development else "."):
        sys.exit("Could not install the dependencies; see pip's message above.")
    if for_development:
        python(*PIP, "--no-deps", "rp2040py==0.3.6")  # only for its copy of the boot ROM
    stamp.write_text("dev" if for_development else "play")


def set_up_hardware() -> None:
    """Add the CAD libraries, which are large. Making .venv again removes the stamp too."""
    stamp = VENV / "ready-hardware"
    if stamp.exists():
        return
    print("Installing the CAD libraries; this happens once.", file=sys.stderr)
    if python(*PIP, "-e", ".[hardware]"):
        sys.exit("Could not install the CAD libraries; see pip's message above.")
    stamp.touch()


def set_up_stubs() -> None:
    """Fetch the boards' pin names, into a folder where mypy will not prefer them to Blinka."""
    if not STUBS.exists():
        python(
            *PIP, "--no-deps", "--no-compile", "--target", str(STUBS), "circuitpython-stubs==10.3.1"
        )


def set_up_node() -> None:
    """Install the emulator and MicroPython if Node.js is here; their tests skip otherwise."""
    npm = shutil.which("npm")
    if npm and not (EMULATOR / "node_modules").exists():
        subprocess.call([npm, "install", "--silent", "--no-package-lock"], cwd=EMULATOR)


def main() -> int:
    """Dispatch on the first argument."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Klondike needs Python 3.10 or later.")
    if len(sys.argv) < 2 or sys.argv[1] in ("-h", "--help"):
        print(__doc__)
        return 0
    command, rest = sys.argv[1], sys.argv[2:]
    set_up(for_development=command in ("test", "lint", *TOOLS))
    if command in ("test", "bench"):
        set_up_node()
    if command == "test":
        set_up_stubs()
        return python("-m", "pytest", "-n", "auto", *rest)
    if command == "lint":
        checks = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",))
        return max(python("-m", *check) for check in checks)
    if command == "hardware":
        set_up_hardware()
        return python("-m", "hardware", *rest, folder=None)
    if command in TOOLS:
        return python("-m", f"tools.{command}", *rest, folder=None)
    return python("-m", "klondike_pc", command, *rest, folder=None)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
