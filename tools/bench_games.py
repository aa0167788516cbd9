"""How fast each game's coach is. Run: run.py bench_games [FILE.uf2] [--games NAME...]"""

import argparse
import itertools
import os
import statistics
import sys
from pathlib import Path

from klondike import games
from klondike.coach import LOST, UNKNOWN, WINNABLE, finish
from klondike.coach.advice import adviser_for
from tools import firmware
from tools.bench.stand import Stand

# `timed` gives a job's result, positions, milliseconds, and longest time between two pauses.
_PROGRAM = """
import gc
from supervisor import ticks_ms
from klondike import games
from klondike.coach import UNKNOWN
from klondike.coach.advice import adviser_for
def timed(job):
    gc.collect()
    began = last = ticks_ms()
    count, steps = 0, bytearray(256)
    try:
        while True:
            count += next(job)
            now = ticks_ms()
            step, last = min(now - last, 255), now
            steps[step] = 1
    except StopIteration as stop:
        return stop.value, count, ticks_ms() - began, len(steps.rstrip(b"\\0")) - 1
table = games.load(NAME)()
def dealt(deal):
    table.clear()
    table.deal(deal)
    return table
dealt(DEALS[0])
gc.collect()
free = gc.mem_free()
timed(adviser_for(table, DEALS[0]).judge(table, 1))  # which loads the search
gc.collect()
print("=code", free - gc.mem_free())
from klondike.coach.dead_end import is_dead_end
from klondike.coach.fair import fair_plan
for deal in DEALS:
    adviser = adviser_for(dealt(deal), deal)
    verdict, count, ms, step = timed(adviser.judge(table, adviser.verdict_limit))
    print("=verdict", ms)
    print("=step", step)
    if verdict == UNKNOWN:
        print("=rate", count * 1000 // ms)
    elif adviser.line:
        print("=line", timed(adviser_for(table, deal, line=adviser.line).judge(table, 1))[2])
    print("=fair", timed(fair_plan(table, True))[2])
    print("=dead_end", timed(is_dead_end(table))[2])
"""
_COLUMNS = {
    "rate": "Positions a second",
    "verdict": "Verdict, ms",
    "line": "On a known line, ms",
    "fair": "Fair hint, ms",
    "dead_end": "Dead end, ms",
    "step": "Longest step, ms",
    "code": "Code, bytes of heap",
}
_FIRST_DEAL = 40_001  # past every catalogue
_HEAP_KB = 64  # about what the app leaves


def _deals(name: str) -> list[int]:
    """Three deals that the search wins, and three on which it runs to its limit."""
    found: dict[int, list[int]] = {UNKNOWN: [], WINNABLE: [], LOST: []}
    for deal in itertools.count(_FIRST_DEAL):
        table = games.load(name)()
        table.deal(deal)
        adviser = adviser_for(table, deal)
        found[finish(adviser.judge(table, adviser.verdict_limit))].append(deal)
        if min(len(found[UNKNOWN]), len(found[WINNABLE])) >= 3:
            break
    return found[UNKNOWN][:3] + found[WINNABLE][:3]


def _measure(stand: Stand, name: str) -> list[str]:
    console = stand.run(f"NAME, DEALS = {name!r}, {_deals(name)}\n{_PROGRAM}", _HEAP_KB)
    cells = []
    for key in _COLUMNS:
        values = [int(line.split()[1]) for line in console if line.startswith(f"={key} ")]
        if key in ("rate", "line") and len(values) != 3:
            sys.exit(f"In {name}, the Pico's verdicts are not the PC's")
        worst = min(values) if key == "rate" else max(values)
        cells.append(f"{statistics.median(values):.0f}" + f" / {worst}" * (len(values) > 1))
    return cells


def main() -> None:
    """Print a Markdown table. Pairs are the median and the worst."""
    parser = argparse.ArgumentParser(prog="run.py bench_games", description=__doc__)
    parser.add_argument("uf2", nargs="?", default=os.environ.get("CIRCUITPYTHON_UF2"))
    parser.add_argument("--games", nargs="+", choices=games.NAMES, default=games.NAMES[1:])
    options = parser.parse_args()
    if reason := firmware.missing(options.uf2):
        sys.exit(reason)
    stand = Stand(Path(options.uf2))
    print("| Game | " + " | ".join(_COLUMNS.values()) + " |\n|---" + "|---" * len(_COLUMNS) + "|")
    for name in options.games:
        print(f"| {name} | " + " | ".join(_measure(stand, name)) + " |", flush=True)


if __name__ == "__main__":
    main()
