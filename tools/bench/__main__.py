"""Prints the figures as a Markdown table. Pairs are the median and the worst."""

import argparse
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import ROOT, bench, firmware
from tools.bench import BenchError, Row, coach, lines, memory, reviews, scenes
from tools.bench.play import Bench
from tools.bench.stand import SMALL, Stand

_ALIASES = {"resume": "start"}
_COMPILER_KB = 32  # .py files need at least so much more


def _parts(
    uf2: Path, heap_kb: int, from_kb: int, data: Path, replays: Path | None = None
) -> dict[str, Iterator[Row]]:
    """None of them runs before it is read."""
    stand, source = Stand(uf2), Stand(uf2, as_source=True)
    parts: dict[str, Iterator[Row]] = {}
    for cap, suffix in ((None, ""), (heap_kb, "_capped")):
        play = Bench(stand, cap)
        timed = {"game": play.game(), "games": play.games(), "glides": play.glides()}
        timed |= {"menus": play.menus(), "start": play.start(), "coach": coach.measure(stand, cap)}
        timed |= {"scenes": scenes.measure(stand, cap), "reviews": reviews.measure(stand, cap)}
        if not suffix:
            timed |= {"long_game": play.long_game(), "idle": play.idle()}
        parts |= {name + suffix: _under(cap, rows) for name, rows in timed.items()}
    return parts | {
        "heap": memory.capped(stand, heap_kb),
        "least": memory.least(stand, from_kb, "96 KB; aim 72"),
        "least_small": memory.least(Stand(uf2, size=SMALL), from_kb, "aim 64 KB"),
        "source": memory.capped(source, heap_kb, True),
        "least_source": memory.least(source, from_kb + _COMPILER_KB, "120 KB", True),
        "presses": lines.presses(data, replays),
    }


def _under(heap_kb: int | None, rows: Iterator[Row]) -> Iterator[Row]:
    for what, figure, budget in rows:
        yield (f"In {heap_kb} KB: {what}" if heap_kb else what), figure, budget


def _measured(name: str, part: Iterator[Row]) -> list[Row]:
    rows: list[Row] = []
    try:
        rows.extend(part)
    except BenchError as error:
        rows.append((f"The part {name}", f"FAILED: {error}", ""))
    return rows


def main() -> None:
    """Run the parts side by side. Exits with 1 if a row says FAILED."""
    names = list(_parts(Path(), 0, 0, Path()))
    parser = argparse.ArgumentParser(prog="run.py bench", description=bench.__doc__)
    parser.add_argument("uf2", nargs="?", default=os.environ.get("CIRCUITPYTHON_UF2"))
    parser.add_argument(
        "--only",
        nargs="+",
        type=lambda name: _ALIASES.get(name, name),
        choices=names,
        default=names,
        metavar="PART",
        help=", ".join(names),
    )
    parser.add_argument(
        "--heap-kb",
        type=int,
        default=bench.HEAP_KB,
        help="the cap of heap, source and the _capped parts",
    )
    parser.add_argument("--from-kb", type=int, default=72, help="where the least_ parts start")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="parts at a time")
    parser.add_argument(
        "--data",
        type=Path,
        default=ROOT.parent / "shared" / "data",
        help="holds replays.json and games/, to count presses over",
    )
    parser.add_argument("--replays", type=Path, help="in place of its replays.json")
    options = parser.parse_args()
    if options.only != ["presses"] and (reason := firmware.missing(options.uf2)):
        sys.exit(reason)
    parts, failed = (
        _parts(
            Path(options.uf2 or ""), options.heap_kb, options.from_kb, options.data, options.replays
        ),
        False,
    )
    table = sys.stdout  # an install in another thread redirects that name
    print("| What | Measured | Budget |\n|---|---|---|", file=table, flush=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        for rows in pool.map(lambda name: _measured(name, parts[name]), options.only):
            for row in rows:
                print("| " + " | ".join(row) + " |", file=table, flush=True)
                failed = failed or row[1].startswith("FAILED")
    sys.exit(failed)


if __name__ == "__main__":
    main()
