"""The `klondike` command."""

import argparse
import os
import re
import sys
from collections.abc import Sequence

from klondike import games
from klondike.coach.pools import POOLS
from klondike.device.boards import PROFILES, find_board
from klondike.engine.deal import LAST_DEAL
from klondike.player.settings import languages
from klondike_pc import DEFAULT_BOARD, UserError
from klondike_pc.files import typed_path
from klondike_pc.notation import bare_deal, game_name

SIZES = {f"{w}x{h}": (w, h) for w, h in ((320, 240), (240, 240), (160, 128), (128, 128))}
LANGUAGES = languages()
MOST_POSITIONS = 50_000_000

_CLOSED_PIPE = 141  # as a shell reports it
_MOST_JOBS = 256
_ONCE_UNAMBIGUOUS = argparse.SUPPRESS  # an abbreviation that the first release took
_GAMES = ", ".join(games.NAMES)
_BOARDS = ", ".join(sorted(PROFILES))


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 2 for a mistake in its input."""
    options = _parser().parse_args(arguments)
    try:
        status = int(options.run(options))
        sys.stdout.flush()
        return status
    except UserError as error:
        print(f"klondike: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # such as a closed pipe, or a path too long to look at
        if not error.filename:  # or Python would fail again as it flushed the output
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return _CLOSED_PIPE
        print(f"klondike: {error.filename or 'cannot write'}: {error.strerror}", file=sys.stderr)
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="klondike", description="Klondike Handheld on a PC.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    play = commands.add_parser("play", help="play in a window, or from a list of presses")
    play.set_defaults(run=_play)
    play.add_argument("--board", type=_board, metavar="ID", default=DEFAULT_BOARD, help=_BOARDS)
    play.add_argument("--size", type=_folded, choices=SIZES, help="default: the board's")
    play.add_argument("--game", type=_game, metavar="NAME", help=_GAMES)
    play.add_argument("--deal", type=_deal_number, metavar="N", help=f"1 to {LAST_DEAL}")
    play.add_argument("--draw", type=int, choices=(1, 3), help="for Klondike")
    play.add_argument("--suits", type=int, choices=(1, 2, 4), help="for Spider")
    play.add_argument("--language", type=_folded, choices=LANGUAGES)
    play.add_argument(
        "--keys",
        metavar="STEPS",
        help='play these without a window and print the game: "right a up=800 wait=500"',
    )
    play.add_argument("--png", type=typed_path, metavar="FILE", help="save the last screen")
    play.add_argument(
        "--save",
        type=typed_path,
        metavar="FILE",
        help="keep the game here (default: your data folder; with --keys, nowhere)",
    )

    install = commands.add_parser("install", help="put the game on a CIRCUITPY drive")
    install.set_defaults(run=_install)
    install.add_argument("folder", nargs="?", type=typed_path, help="default: the drive plugged in")
    install.add_argument(
        "--board", type=_board, metavar="ID", help=f"{_BOARDS}; default: the drive's"
    )
    form = install.add_mutually_exclusive_group()
    form.add_argument("--source", action="store_true", help="copy .py files, not .mpy")
    form.add_argument(
        "--mpy-cross", type=typed_path, metavar="PATH", help="CircuitPython's compiler"
    )

    replay = commands.add_parser("replay", help="play the games of a JSON file through the rules")
    replay.set_defaults(run=_replay)
    replay.add_argument("file", type=typed_path)
    replay.add_argument("--advise", action="store_true", help="judge each game's last position")
    replay.add_argument("--legal", action="store_true", help="list that position's legal moves")
    replay.add_argument("--review", action="store_true", help="find the move that lost each game")
    _add_limit(replay)
    replay.add_argument("--l", dest="limit", type=_count, help=_ONCE_UNAMBIGUOUS)

    solve = commands.add_parser("solve", help="find out whether a deal can be won, and how")
    solve.set_defaults(run=_solve)
    solve.add_argument(
        "--deal", type=_deal_number, required=True, metavar="N", help=f"1 to {LAST_DEAL}"
    )
    solve.add_argument(
        "--game",
        type=_game,
        default="klondike",
        metavar="NAME",
        help=f"{_GAMES}; default: klondike",
    )
    solve.add_argument("--draw", type=int, choices=(1, 3), help="for Klondike; default: 3")
    solve.add_argument("--suits", type=int, choices=(1, 2, 4), help="for Spider; default: 1")
    _add_limit(solve)

    catalogue = commands.add_parser("catalogue", help="build or check the list of winnable deals")
    actions = catalogue.add_subparsers(required=True, metavar="ACTION")
    build = actions.add_parser("build", help="solve deals and write the catalogue")
    build.set_defaults(run=_build_catalogue)
    _add_files(build, "--output")
    build.add_argument(
        "--keep-klondike", action="store_true", help="keep Klondike's deals, and only choose levels"
    )
    build.add_argument("--jobs", type=_jobs, metavar="N", help="processes; default: one a core")
    build.add_argument("--work", type=typed_path, metavar="FOLDER", help="keep results so far here")
    check = actions.add_parser("check", help="play the catalogue's wins through the rules")
    check.set_defaults(run=_check_catalogue)
    place = _add_files(check, "--file")
    place.add_argument("--f", dest="file", type=typed_path, help=_ONCE_UNAMBIGUOUS)
    check.add_argument("--sample", type=_count, metavar="N", help="check only this many of a pool")
    return parser


def _add_files(action: argparse.ArgumentParser, one_file: str) -> argparse._ActionsContainer:
    action.add_argument(
        "--game", type=_game, action="extend", nargs="+", metavar="NAME", help="default: all"
    )
    place = action.add_mutually_exclusive_group()
    place.add_argument("--folder", type=typed_path, help="of the files; default: the game's own")
    place.add_argument(
        one_file,
        dest="file",
        type=typed_path,
        metavar="FILE",
        help="Klondike's deals alone, in this file",
    )
    return place


def _add_limit(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--limit", type=_count, metavar="POSITIONS", help="give up after searching this many"
    )


def _folded(text: str) -> str:
    return text.strip().lower()


def _board(text: str) -> str:
    if board := find_board(text.strip()):
        return board
    raise argparse.ArgumentTypeError(f"must be one of {_BOARDS}")


def _game(text: str) -> str:
    try:
        return game_name(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be one of {_GAMES}") from None


def _deal_number(text: str) -> int:
    return _whole_number(bare_deal(text), LAST_DEAL)


def _jobs(text: str) -> int:
    return _whole_number(text.strip(), _MOST_JOBS)


def _count(text: str) -> int:
    return _whole_number(text.strip(), MOST_POSITIONS)


def _whole_number(text: str, most: int) -> int:
    digits = text.replace(",", "")
    if not re.fullmatch(r"[0-9]{1,19}|[0-9]{1,3}(,[0-9]{3}){1,5}", text):
        raise argparse.ArgumentTypeError(f"must be a number from 1 to {most}")
    if not 1 <= int(digits) <= most:
        raise argparse.ArgumentTypeError(f"must be from 1 to {most}")
    return int(digits)


# Each command imports what it needs: displayio and pygame are slow to load.


def _play(options: argparse.Namespace) -> int:
    from klondike_pc.play import play

    profile = PROFILES[options.board]
    size = SIZES[options.size] if options.size else profile["size"]
    return play(
        size,
        options.deal,
        options.draw,
        options.keys,
        options.png,
        options.save,
        profile,
        game=options.game,
        suits=options.suits,
        language=options.language,
    )


def _install(options: argparse.Namespace) -> int:
    from klondike_pc.install import install

    install(options.folder, options.board, options.source, options.mpy_cross)
    return 0


def _replay(options: argparse.Namespace) -> int:
    from klondike_pc.replay import replay_file

    if options.limit is not None and not (options.advise or options.review):
        raise UserError("--limit needs --advise or --review")
    return replay_file(options.file, options.advise, options.limit, options.legal, options.review)


def _solve(options: argparse.Namespace) -> int:
    from klondike_pc.solve import solve

    rules: tuple[int, ...] = ()  # none for the game's usual ones
    for option in ("draw", "suits"):
        value = getattr(options, option)
        if value and option in games.load(options.game).OPTIONS:
            rules = (value,)
        elif value:
            print(f"klondike: warning: --{option} is ignored in {options.game}", file=sys.stderr)
    return solve(options.game, rules, options.deal, options.limit)


def _build_catalogue(options: argparse.Namespace) -> int:
    from klondike_pc.catalogue.build import build

    if options.file and options.keep_klondike:
        raise UserError("--output builds Klondike's deals, so it cannot go with --keep-klondike")
    names = _catalogue_games(options)
    return build(
        names, options.folder, options.file, options.work, options.jobs, options.keep_klondike
    )


def _check_catalogue(options: argparse.Namespace) -> int:
    from klondike_pc.catalogue.check import check

    return check(_catalogue_games(options), options.folder, options.file, options.sample)


def _catalogue_games(options: argparse.Namespace) -> list[str]:
    if options.file and set(options.game or ()) - {"klondike"}:
        raise UserError("a single file holds only Klondike's deals; for other games use --folder")
    listed = [name for name in games.NAMES if any(pool[0] == name for pool in POOLS)]
    if unlisted := set(options.game or ()) - set(listed):
        raise UserError(f"{min(unlisted)} has no pool of deals; see docs/catalogue.md")
    return [name for name in listed if name in (options.game or listed)]
