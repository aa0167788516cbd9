"""How often a fallible player wins the journey's levels. Run: run.py journey [--game NAME]"""

import argparse
from statistics import fmean

from klondike import games
from klondike.player.session import LEVELS
from klondike_pc.catalogue.workers import Workshop
from tools.journey_player import share_won

_BAND = 20  # levels


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(prog="run.py journey", description=__doc__)
    parser.add_argument("--game", choices=games.NAMES, nargs="+", default=games.NAMES)
    parser.add_argument("--tries", type=int, default=5, help="at each level")
    parser.add_argument("--jobs", type=int, default=Workshop.processes, help="processes")
    options = parser.parse_args()
    if min(options.tries, options.jobs) < 1:
        parser.error("--tries and --jobs must be 1 or more")
    bands = [range(first, first + _BAND) for first in range(1, LEVELS, _BAND)]
    print("| Levels |", *(f"{band[0]}-{band[-1]} |" for band in bands))
    print("|---" * (len(bands) + 1) + "|")
    for name in options.game:
        shop = Workshop(None, options.jobs)
        shares = shop.run(name, share_won, bands, (name, options.tries))
        rates = (fmean(shares[number - 1] for number in band) for band in bands)
        print(f"| {name} |", *(f"{rate:.0%} |" for rate in rates), flush=True)


if __name__ == "__main__":
    main()
