"""Exits with 1 after any fault."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from tqdm import tqdm

from klondike.games import NAMES
from tools import firmware, pybadge, soak
from tools.bench import HEAP_KB, BenchError
from tools.soak import SoakError, desktop, device

_PARTS = ("wins", "changes", "presses")


def _one_run(seed: int) -> Counter[str]:
    try:
        return desktop.run(seed)
    except SoakError as error:
        tqdm.write(f"FAILED: {error}")
        return Counter(faults=1)


def _on_the_pc(options: argparse.Namespace) -> bool:
    runs = -(-(options.presses or 1_000_000) // desktop.PRESSES_A_RUN)
    seeds, total = range(options.seed, options.seed + runs), Counter[str]()
    pool = ProcessPoolExecutor(options.jobs)
    try:
        for counts in tqdm(pool.map(_one_run, seeds), "Soak", runs, unit="run", disable=None):
            total += counts
            seeds = seeds[1:]
    except KeyboardInterrupt:
        print(f"Stopped. Go on with --seed {seeds.start}.")
    finally:
        pool.shutdown(cancel_futures=True)
    faults = total.pop("faults", 0)
    counted = ", ".join(f"{count} {what}" for what, count in total.most_common())
    print(f"{faults} faults in {counted}" if faults else f"No fault in {counted}")
    return not (faults or seeds)


def _on_firmware(options: argparse.Namespace) -> bool:
    is_pico = options.on == "pico"
    if reason := firmware.missing(options.firmware) if is_pico else pybadge.missing():
        sys.exit(reason)
    rig = device.pico(options.firmware, options.heap_kb) if is_pico else device.pybadge()
    parts = {
        "wins": lambda: device.wins(rig, options.games),
        "changes": lambda: device.changes(rig, options.changes),
        "presses": lambda: device.presses(rig, options.presses or 5000, options.seed),
    }
    passed = True
    for name in options.only:
        try:
            print(parts[name](), flush=True)
        except (SoakError, BenchError) as error:
            print(f"FAILED: {name}: {error}", flush=True)
            passed = False
    return passed


def main() -> None:
    """Soak on the PC, or on a board's firmware."""
    parser = argparse.ArgumentParser(prog="run.py soak", description=soak.__doc__)
    parser.add_argument("--on", choices=("pc", "pico", "pybadge"), help="default: pc")
    parser.add_argument("--presses", type=int, help="default: 1000000, or 5000 on firmware")
    parser.add_argument(
        "--seed", type=int, default=0, help="on the PC, each 2000 presses take the next"
    )
    parser.add_argument("--jobs", type=int, help="processes, on the PC")
    board = parser.add_argument_group("on firmware")
    board.add_argument("--firmware", type=Path, metavar="FILE.uf2", help="a Pico's")
    board.add_argument("--heap-kb", type=int, default=HEAP_KB, help="a Pico's cap; 0 for none")
    board.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    board.add_argument("--games", nargs="+", default=NAMES, help="to win: names, or how many")
    board.add_argument("--changes", type=int, default=100, help="of game")
    options = parser.parse_args()
    if options.games[0].isdigit():
        options.games = list(islice(cycle(NAMES), int(options.games[0])))
    if not set(options.games) <= set(NAMES):
        parser.error(f"--games takes a number, or any of {', '.join(NAMES)}")
    options.on = options.on or ("pico" if options.firmware else "pc")
    options.firmware = options.firmware or os.environ.get("CIRCUITPYTHON_UF2")
    sys.exit(not (_on_the_pc if options.on == "pc" else _on_firmware)(options))


if __name__ == "__main__":
    main()
