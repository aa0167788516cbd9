"""`klondike catalogue check`: plays the stored lines through the rules, and proves the pars."""

import random
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tqdm import tqdm

from klondike.coach import catalogue, finish, stored
from klondike.coach.klondike.lines import Playout
from klondike.coach.klondike.stored import stored_line
from klondike.engine.game import Game
from klondike.engine.history import History
from klondike.engine.rules import Rules
from klondike.player.session import LEVELS
from klondike_pc import UserError, game_file
from klondike_pc.catalogue import index, journey, solver, version_1

_SEED = 1
_DEALS_A_TASK = 64


def check(names: list[str], folder: Path | None, file: Path | None, sample: int | None) -> int:
    """Print what some games' files hold; or Klondike's `file` alone. Returns 1 for any fault."""
    folder, faults = folder or Path(catalogue.FOLDER), 0
    for name in ["klondike"] if file else names:
        for pool in index.pools_of(name):
            faults += _check_pool(pool, file or index.pool_path(folder, pool), sample)
        if not file:
            faults += _check_index(name, folder)
    return 1 if faults else 0


def moves_to_win(pool: int, path: str, deal: int) -> int:
    """The length of a deal's stored win, or 0 if it fails or ever repeats a position."""
    game, seen = History(solver.dealt(pool, deal), deal), set()
    position = game.position
    if position.NAME == "klondike":
        moves = _klondike_moves(position.options[0], path, deal)
    else:
        moves = finish(stored.unfold(position.copy(), deal, stored.read_line(pool, deal, path)))
    for move in moves:
        game.play(move)
        piles = zip(position.piles, position.sizes, strict=True)
        # Passes count only where they are limited.
        passes = 0 if position.NAME == "klondike" else position.recycles
        seen.add((passes, bytes(position.hidden), *(bytes(pile[:size]) for pile, size in piles)))
    return game.made if position.is_won() and len(seen) == game.made else 0


def _klondike_moves(draw: int, path: str, deal: int) -> Sequence[int]:
    """None unless the line also wins when safe cards go up by themselves."""
    start = Game(deal, Rules(draw)).position
    if path and version_1.is_one(path):
        line = version_1.line_of(deal, draw, path)
    else:
        line = finish(stored_line(deal, draw, path))
    plain, automatic = Playout(start, False), Playout(start, True)
    for playout in (plain, automatic):
        finish(playout.follow(line))
    return plain.moves if automatic.position.is_won() else ()


def _check_pool(pool: int, path: Path, sample: int | None) -> int:
    title = index.title(pool)
    with _reading(path):
        grades = index.grades(path, pool)
    deals = list(range(1, len(grades)))
    if sample:
        drawn = random.Random(_SEED).sample(deals, min(sample, len(deals)))
        if not any(grades[deal] for deal in drawn):  # which would check nothing
            drawn[0] = next((deal for deal in deals if grades[deal]), drawn[0])
        deals = drawn
    listed = [deal for deal in deals if grades[deal]]
    play = partial(moves_to_win, pool, str(path))
    if len(listed) <= _DEALS_A_TASK:
        lengths = list(map(play, listed))
    else:
        with ProcessPoolExecutor() as processes:
            played = processes.map(play, listed, chunksize=_DEALS_A_TASK)
            lengths = list(tqdm(played, title, len(listed), unit="deal"))
    for deal, length in zip(listed, lengths, strict=True):
        if not length:
            print(f"Deal {deal}, {title.lower()}: its line does not win")
    counts = Counter(grades[deal] for deal in listed)
    graded = ", ".join(f"{counts[grade]} {catalogue.GRADES[grade]}" for grade in sorted(counts))
    mean = statistics.fmean([length for length in lengths if length] or [0])
    print(f"{title}: {len(listed)} of {len(deals)} deals listed: {graded}")
    print(f"{title}: {mean:.1f} moves a win")
    return lengths.count(0)


def _check_index(name: str, folder: Path) -> int:
    """The index must count this game's files, and a stored win must be as long as each par."""
    path, faults = folder / index.NAME, []
    with _reading(path):
        levels = index.read_levels(folder, name)
        for pool in index.pools_of(name):
            counts = index.counts(index.grades(index.pool_path(folder, pool), pool))
            if catalogue.read_block(str(path), 2 * pool)[1] != counts:
                faults.append(f"{index.title(pool)}: the index does not match its file")
    if len({level[:2] for level in levels}) != LEVELS:
        faults.append(f"{name}: the journey lacks levels")
    proved = _klondike_wins(folder) if name == "klondike" else _stored_wins(folder, levels)
    for number, level in enumerate(levels, 1):
        if level not in proved:
            faults.append(f"{name}, level {number}: no line proves its par of {level.par}")
    pars = [level.par for level in levels] or [0]
    print("\n".join(faults) or f"{name}: {len(levels)} levels, par {min(pars)} to {max(pars)}")
    return len(faults)


def _stored_wins(folder: Path, levels: list[index.Level]) -> set[tuple[int, int, int]]:
    return {
        (pool, deal, moves_to_win(pool, str(index.pool_path(folder, pool)), deal))
        for pool, deal, _ in levels
    }


def _klondike_wins(folder: Path) -> set[tuple[int, int, int]]:
    path, wins = journey.pars_path(folder), set()
    if not path.exists():  # as on a drive
        path = journey.pars_path(Path(catalogue.FOLDER))
    for entry in game_file.read_entries(path):
        with _reading(path):
            game, moves, _ = game_file.set_up(entry)
        if not game_file.play_moves(game, moves) and game.position.is_won():
            wins.add((catalogue.pool_of(game.position), game.deal, game.made))
    return wins


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None
