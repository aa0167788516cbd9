"""`klondike install`: checks everything first, then copies what differs, code.py last."""

import contextlib
import hashlib
import os
import shutil
import stat
from collections.abc import Iterable, Set
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tqdm import tqdm

from klondike.device.settings_file import SETTINGS
from klondike.store.autosave import RING_SLOTS
from klondike.store.journal import IMAGE_SIZE
from klondike_pc import UserError, bundle, small_drive
from klondike_pc.drives import Firmware, find_drive, read_firmware
from klondike_pc.files import move_aside, replace_whole, write_flushed
from klondike_pc.target import Target, choose_target

MANIFEST = "klondike/installed.txt"
SAVE_FILE = "klondike.sav"

_OLDEST = (9, 2, 0)
_SOUND = (9, 2, 1)
_SMALL_HEAPS = {"pybadge", "pygamer"}  # too small for the plain source
_NEWEST_MPY = 10
_ASSUMED_CLUSTER = 1024
_REPLACED_WHOLE = (SETTINGS, SAVE_FILE)  # what is in them cannot be written again
_ENTRY = "code.py"
_SCRATCH = "klondike/writing.tmp"
_UNFINISHED = "klondike/installing.txt"  # the next manifest, while its files are being copied
_FIRST_RELEASE = Path(__file__).with_name("first_release.txt")  # a copy by hand has no manifest
_DIGEST_DIGITS = 8  # enough to tell an edited file, and a small drive is nearly full
_UNWRITTEN = b"\0\xff"  # what a file that was cut short can end in


@dataclass
class _Plan:
    write: dict[str, bytes]
    remove: list[str]
    back_up: list[str]
    prune: list[str]  # folders that go if they are empty, the deepest first


def install(folder: Path | None, board: str | None, as_source: bool, compiler: Path | None) -> None:
    """Put the game on the drive that is plugged in, or in a folder."""
    drive = folder or find_drive()
    try:
        _check_writable(drive)
        _check_not_the_source(drive)
        firmware = read_firmware(drive)
        if firmware:
            is_all_source = as_source and firmware.board not in small_drive.BOARDS
            _check_version(firmware, is_all_source or compiler is not None)
        target = choose_target(drive, firmware, board)
        files = _choose_files({target.board, firmware and firmware.board}, as_source, compiler)
        plan = _plan(drive, files, target)
        _check_space(drive, plan)
    except OSError as error:
        raise UserError(f"cannot read {error.filename or drive}: {error.strerror}") from None
    try:
        _carry_out(drive, plan)
    except OSError as error:
        raise UserError(
            f"cannot write {error.filename or drive}: {error.strerror}. Put that right and "
            "install again; your saves are untouched"
        ) from None
    if (drive / "code.txt").exists():
        print("Rename code.txt: CircuitPython would run it instead of code.py.")
    for key, reason in target.mistakes:
        print(f"Put this right in {SETTINGS}: {key}: {reason}")
    if target.mistakes:
        print(f"Klondike is on {drive}, for {target.board}, but will not start until that is done.")
    else:
        print(f"Klondike is on {drive}, for {target.board}. Eject the drive and reset the board.")


def _check_writable(drive: Path) -> None:
    unmounted = drive.name.upper().startswith("CIRCUITPY") and not drive.exists()
    existing = drive if drive.exists() else drive.parent
    if unmounted or not existing.is_dir():
        raise UserError(f"there is no drive or folder {drive}")
    if not (os.access(existing, os.W_OK) and existing.stat().st_mode & stat.S_IWUSR):
        raise UserError(f"{drive} is read-only. Reset the board while it is plugged in")


def _choose_files(boards: Set[object], as_source: bool, compiler: Path | None) -> dict[str, bytes]:
    if as_source and boards & (small_drive.BOARDS | _SMALL_HEAPS):
        print("To fit this board's memory, the source has short names, and no comments or types.")
    if boards & small_drive.BOARDS:
        if as_source:
            print(
                "Only the rules are source, since the board cannot compile more. To fit its drive, "
                "the other six games and the winnable deals are left out. "
                "Without --source every game and deal fits."
            )
        return small_drive.build(as_source, compiler)
    if as_source and boards & _SMALL_HEAPS:
        return bundle.lean_source()
    return bundle.build(as_source, compiler)


def _check_not_the_source(drive: Path) -> None:
    in_checkout = (drive / "klondike_pc").is_dir()
    if in_checkout or any(
        os.path.realpath(drive / name) == os.path.realpath(path)
        for name, path in bundle.sources().items()
    ):
        raise UserError(f"{drive} holds the game's own source; name the drive or another folder")


def _check_version(firmware: Firmware, any_format: bool) -> None:
    version = "CircuitPython {}.{}.{}".format(*firmware.version)
    advice = "get 9.2.1 or later from circuitpython.org"
    if firmware.version < (_SOUND if firmware.chip.startswith("rp235") else _OLDEST):
        raise UserError(f"{version} is too old; {advice}")
    if firmware.version < _SOUND:
        print(f"{version} misses a held button, so the self-test will not open; {advice}.")
    if firmware.version[0] > _NEWEST_MPY and not any_format:
        way = "--mpy-cross" if firmware.board in small_drive.BOARDS else "--source"
        raise UserError(f"{version} may not read the .mpy files made here; use {way}")


def _plan(drive: Path, files: dict[str, bytes], target: Target) -> _Plan:
    installed, begun = _read_manifest(drive / MANIFEST), _read_manifest(drive / _UNFINISHED)
    released = _read_manifest(_FIRST_RELEASE)
    originals = {name: path.read_bytes() for name, path in bundle.sources().items()}
    # A .py hides the .mpy beside it, so the other form of each module must go.
    twins = {_twin(name) for name in (*files, *originals) if name not in bundle.ROOT_FILES}
    dropped = {*installed, *begun, *released} - set(files)
    folders = {str(parent) for name in dropped for parent in PurePosixPath(name).parents[:-1]}
    plan = _Plan({}, [], [], sorted(folders, reverse=True))
    known = {*files, *(originals.keys() - bundle.ROOT_FILES), *twins, *installed, *begun}
    for name in sorted({*known, *released}):
        if not (drive / name).is_file():
            continue
        present = (drive / name).read_bytes()
        start = present.rstrip(_UNWRITTEN)
        ours = (
            _digest(present) in (installed.get(name), begun.get(name), released.get(name))
            or any(whole.get(name, b"").startswith(start) for whole in (files, originals))
            or (name in begun and name.endswith(".mpy"))  # torn, and nobody edits those
        )
        if ours and name not in files:
            plan.remove.append(name)
        elif not ours and name in known:
            plan.back_up.append(name)

    listing = "".join(f"{_digest(data)} {name}\n" for name, data in files.items()).encode()
    wanted = {name: data for name, data in files.items() if name not in bundle.ROOT_FILES}
    if target.new_settings:
        wanted[SETTINGS] = target.new_settings
        if (drive / SETTINGS).is_file() and (drive / SETTINGS).stat().st_size:
            plan.back_up.append(SETTINGS)
    save_file = drive / SAVE_FILE
    size = ((1 if target.nvm_appends else RING_SLOTS) + 2) * IMAGE_SIZE
    if not save_file.exists() or save_file.stat().st_size < size:
        # Written late, when the drive's gaps are filled, so that it lies in one piece.
        saves = save_file.read_bytes() if save_file.is_file() else b""
        wanted[SAVE_FILE] = saves.ljust(size, b"\xff")
    wanted.update({name: files[name] for name in bundle.ROOT_FILES if name in files})
    changes = {}
    for name, data in wanted.items():
        _check_place(drive, name)
        if not (drive / name).is_file() or (drive / name).read_bytes() != data:
            changes[name] = data
    _check_place(drive, MANIFEST)
    if (
        changes
        or plan.remove
        or installed != _entries(listing.decode())
        or (drive / _UNFINISHED).exists()
    ):
        plan.write = {_UNFINISHED: listing} | changes
    if plan.remove or set(changes) & set(files):
        # The board restarts at each write, and must not run a mix of two versions.
        plan.write[_ENTRY] = files[_ENTRY]
        # All that is outdated goes first, code.py before the rest: that makes room too.
        outdated = [name for name in reversed(plan.write) if name in files]
        plan.remove[:0] = [
            name for name in outdated if (drive / name).is_file() and name not in plan.back_up
        ]
    return plan


def _check_place(drive: Path, name: str) -> None:
    path = drive / name
    folders = [drive / parent for parent in PurePosixPath(name).parents]
    blocked = path if path.is_dir() else next(filter(Path.is_file, folders), None)
    if blocked:
        raise UserError(f"{blocked} is in the way of {name}; move it")


def _read_manifest(path: Path) -> dict[str, str]:
    """The digest of each file that an earlier install wrote."""
    return _entries(path.read_text("utf-8-sig", errors="replace") if path.is_file() else "")


def _entries(text: str) -> dict[str, str]:
    """Places outside the game are never trusted."""
    installed = {}
    for line in text.splitlines():
        digest, _, name = line.strip().partition(" ")
        in_our_folders = name.startswith(("klondike/", "lib/adafruit_")) and ".." not in name
        if name.isprintable() and (in_our_folders or name in bundle.ROOT_FILES):
            installed[name] = digest[:_DIGEST_DIGITS]  # the first release wrote more
    return installed


def _twin(name: str) -> str:
    path = PurePosixPath(name)
    return str(path.with_suffix({".py": ".mpy", ".mpy": ".py"}.get(path.suffix, path.suffix)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_DIGITS]


def _check_space(drive: Path, plan: _Plan) -> None:
    existing = drive if drive.exists() else drive.parent
    cluster = os.statvfs(existing).f_frsize if hasattr(os, "statvfs") else _ASSUMED_CLUSTER

    def clusters(size: int) -> int:
        return -(-size // cluster)

    replaced = [name for name in plan.write if name not in (*plan.back_up, *_REPLACED_WHOLE)]
    going = [drive / name for name in {*replaced, *plan.remove, _SCRATCH}]
    going += [drive / MANIFEST] if plan.write else []
    going += _sidecars(drive, [*plan.write, *plan.remove])
    freed = sum(clusters(path.stat().st_size) for path in going if path.is_file())
    folders = {parent for name in plan.write for parent in PurePosixPath(name).parents}
    listings = sum(2 for folder in folders if not (drive / folder).exists())
    needed = (sum(clusters(len(data)) for data in plan.write.values()) + listings - freed) * cluster
    free = shutil.disk_usage(existing).free
    if needed > free:
        raise UserError(f"{drive} is too full: {-(-needed // 1024)} KB needed, {free // 1024} free")


def _carry_out(drive: Path, plan: _Plan) -> None:
    (drive / _SCRATCH).unlink(missing_ok=True)
    _remove_sidecars(drive, *plan.write, *plan.remove)
    for name in plan.remove:
        (drive / name).unlink()
    for name in plan.prune:
        with contextlib.suppress(OSError):
            (drive / name).rmdir()  # left there, it would hide a module of its name
    only_moved = [name for name in plan.back_up if name not in plan.write]
    names = only_moved + list(plan.write)
    for name in tqdm(names, "Copying", unit="file", disable=None if names else True):
        path = drive / name
        if name in plan.back_up:
            tqdm.write(f"Kept your {name} as {move_aside(path).name}")
        if name in plan.write:
            path.parent.mkdir(parents=True, exist_ok=True)
            if name in _REPLACED_WHOLE:
                replace_whole(path, plan.write[name], drive / _SCRATCH)
            else:
                write_flushed(path, plan.write[name])
            if name == _UNFINISHED:  # every file that is left is in this one
                (drive / MANIFEST).unlink(missing_ok=True)
            _remove_sidecars(drive, name, _SCRATCH)
    if plan.write:
        (drive / _UNFINISHED).replace(drive / MANIFEST)
        _remove_sidecars(drive, MANIFEST)
    if hasattr(os, "sync"):
        os.sync()


def _sidecars(drive: Path, names: Iterable[str]) -> set[Path]:
    """macOS can put a 4 KB `._NAME` beside each file and folder that is written to a FAT drive."""
    places = {place for name in map(PurePosixPath, names) for place in (name, *name.parents)}
    return {drive / place.with_name(f"._{place.name}") for place in places if place.name}


def _remove_sidecars(drive: Path, *names: str) -> None:
    for path in _sidecars(drive, names):
        path.unlink(missing_ok=True)
