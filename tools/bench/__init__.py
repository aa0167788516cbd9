"""Measures every budget on real firmware in the emulated Pico. Run: run.py bench FILE.uf2"""

import statistics

HEAP_KB = 120  # a PicoPad's, which is the least of any board
THOUGHT_MS = 5000  # after a move, in which a hint is got ready

# From the table. They go upwards, since the menu's first row comes and goes.
TO_THE_COACH = "start up up up a"
TO_THE_GAMES = "start up up up up a"
TO_THE_DEALS = "start up up up up up a"
NEW_GAME = "start up up up up up up up a"
# From Klondike's main menu to every page and back, changing a colour on the way.
MENU_TOUR = (
    "up a a right b down a b down a b b "
    "up a up up a a left b up a b b "
    "up a up a a b down a b down a b b b "
    "up a right b "
    "up a down a b down a b b "
    "up a right b"
)

Row = tuple[str, str, str]  # what, figure, budget


class BenchError(Exception):
    """The game did not do what was to be measured."""


def spread(times: list[float]) -> str:
    """The median and the worst."""
    return f"{statistics.median(times):.0f} / {max(times):.0f} ms"
