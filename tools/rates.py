"""How well Klondike's coach does, for docs/coach.md. Run: run.py rates"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from statistics import mean
from typing import Any

from klondike.coach import LOST, WINNABLE, finish
from klondike.coach.advice import adviser_for
from klondike.coach.catalogue import EASY, GRADES, HARD, LAST_LISTED, look_up
from klondike.coach.luck import was_fair
from klondike.coach.review import review
from klondike.engine.deal import LAST_DEAL
from klondike.engine.game import Game
from klondike.engine.rules import Rules
from tools.players import SLIPS, play_to_mid_game, wins

_DEALS_A_TASK = 10
_ALL = range(1, LAST_DEAL + 1)
_LISTED, _UNLISTED = _ALL[:LAST_LISTED], _ALL[LAST_LISTED:]  # no stored line helps with the latter

# The results of a trial on the first of some deals, leaving out those that give None.
Sampler = Callable[[Callable[[Game], Any], range], list[Any]]
Rows = Iterator[tuple[str, str]]


def _hint(sample: Sampler) -> Rows:
    yield "The fair hint wins", f"{mean(sample(wins, _UNLISTED)):.1%}"


def _verdicts(sample: Sampler) -> Rows:
    verdicts = sample(_mid_game_verdict, _UNLISTED)
    yes, no = (verdicts.count(verdict) / len(verdicts) for verdict in (WINNABLE, LOST))
    yield "Mid-game positions decided", f"{yes + no:.1%} ({yes:.1%} yes, {no:.1%} no)"


def _mid_game_verdict(game: Game) -> int | None:
    if not play_to_mid_game(game):
        return None
    adviser = adviser_for(game.position, game.deal)
    return finish(adviser.judge(game.position, adviser.verdict_limit))


def _reviews(sample: Sampler) -> Rows:
    findings = sample(_finding, _ALL)
    luck, mistake, hopeless = (
        findings.count(finding) / len(findings) for finding in ("luck", "mistake", "hopeless")
    )
    yield "The review finds the losing move", f"{luck + mistake:.1%} ({luck:.1%} luck)"
    yield "It proves that the deal could never be won", f"{hopeless:.1%}"
    yield "It does not know", f"{1 - luck - mistake - hopeless:.1%}"


def _finding(game: Game) -> str | None:
    if wins(game, SLIPS):
        return None
    adviser = adviser_for(game.position, game.deal)
    finding, lost_at, _ = finish(review(game, adviser, adviser.verdict_limit))
    if finding == "found":
        return "luck" if finish(was_fair(game, lost_at, False)) else "mistake"
    return None if finding == "alive" else finding


def _lines(sample: Sampler) -> Rows:
    shown = sample(_shown_win, _LISTED)
    points, recycles, moves = (mean(win[part] for win in shown) for part in range(3))
    yield "Show me: points, recycles, moves", f"{points:.0f}, {recycles:.1f}, {moves:.0f}"


def _shown_win(game: Game) -> tuple[int, int, int] | None:
    if not look_up(game.deal, game.rules.draw)[0]:
        return None
    adviser = adviser_for(game.position, game.deal, True)
    finish(adviser.judge(game.position, adviser.verdict_limit))
    for move in adviser.plan:
        game.play(move)
    return game.score(), game.position.recycles, game.made


def _grades(sample: Sampler) -> Rows:
    for grade in range(EASY, HARD + 1):
        won = mean(sample(partial(_fallible_win, grade), _LISTED))
        yield f"A fallible player wins, {GRADES[grade]} deals", f"{won:.1%}"


def _fallible_win(grade: int, game: Game) -> bool | None:
    return wins(game, SLIPS) if look_up(game.deal, game.rules.draw)[0] == grade else None


def _try_deal(trial: Callable[[Game], Any], draw: int, deal: int) -> Any:
    return trial(Game(deal, Rules(draw)))


def _sample(
    pool: Executor, draw: int, count: int, trial: Callable[[Game], Any], deals: range
) -> list[Any]:
    results: list[Any] = []
    while batch := deals[: count - len(results)]:
        deals = deals[len(batch) :]
        found = pool.map(partial(_try_deal, trial, draw), batch, chunksize=_DEALS_A_TASK)
        results += [result for result in found if result is not None]
    return results


_FIGURES = {
    "hint": _hint,
    "verdicts": _verdicts,
    "grades": _grades,
    "review": _reviews,
    "lines": _lines,
}


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(prog="run.py rates", description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="for each figure")
    parser.add_argument("--only", nargs="+", choices=_FIGURES, default=list(_FIGURES))
    parser.add_argument("--draw", nargs="+", type=int, choices=(1, 3), default=[1, 3])
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    arguments = parser.parse_args()
    count = arguments.deals
    if count < 1:
        parser.error("--deals must be 1 or more")
    if arguments.jobs is not None and arguments.jobs < 1:
        parser.error("--jobs must be 1 or more")
    print(f"| Over {count} deals each |" + "".join(f" Draw {draw} |" for draw in arguments.draw))
    print("|---|" + "---|" * len(arguments.draw))
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for name in arguments.only:
            rows = _FIGURES[name]
            first, *others = (rows(partial(_sample, pool, draw, count)) for draw in arguments.draw)
            for what, figure in first:
                figures = " | ".join([figure] + [next(other)[1] for other in others])
                print(f"| {what} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
