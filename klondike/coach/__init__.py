"""Hints, dead ends and winnable deals; see docs/coach.md. Knows only the engine.

Whatever takes long is a generator, so that the app can answer a button between its steps.
`finish` runs one to its end.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    Result = TypeVar("Result")
    Job = Generator[int, None, Result]  # yields how many positions it has just searched

UNKNOWN = 0
WINNABLE = 1
LOST = 2
VERDICTS = ("unknown", "winnable", "lost")

HOPELESS = -2  # in place of a number of moves: not even the deal could be won

# The most positions that a Pico searches within the time allowed.
VERDICT_LIMIT = 3800
HINT_LIMIT = 700

TABLE_BYTES = 16384  # the most that such a search gains from


def const(value: int) -> int:
    """A board's compiler folds this away. PyPy, which runs the long jobs, has no `micropython`."""
    return value


def finish(job: Job[Result]) -> Result:
    """The result of a job, without pauses."""
    try:
        while True:
            next(job)
    except StopIteration as stop:
        return stop.value
