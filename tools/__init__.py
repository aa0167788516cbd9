"""Tools for developers, run through run.py. None of this is installed."""

from pathlib import Path

import klondike_pc  # noqa: F401  (tells Blinka that there is no hardware)

ROOT = Path(__file__).resolve().parent.parent
