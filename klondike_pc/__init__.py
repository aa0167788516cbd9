"""The PC's side of Klondike Handheld: command line, window, virtual panel and installer."""

import os

# Blinka would probe for a single-board computer, and print warnings where JSON belongs.
os.environ.setdefault("BLINKA_FORCECHIP", "OS_AGNOSTIC")
os.environ.setdefault("BLINKA_FORCEBOARD", "OS_AGNOSTIC_BOARD")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

DEFAULT_BOARD = "raspberry_pi_pico"


class UserError(Exception):
    """Something that the user can put right; shown without a traceback."""
