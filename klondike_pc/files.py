"""Careful ways to write files."""

import itertools
import os
from pathlib import Path

from klondike_pc import UserError


def typed_path(text: str) -> Path:
    """A shell leaves a ~ alone inside quotes, and after an =."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (the method raises for a name like ~x)


def check_place(path: Path) -> None:
    """Refuse a file's name now, rather than after the work that is to fill it."""
    if path.is_dir():
        raise UserError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise UserError(f"cannot write {path}: there is no folder {path.parent}")


def write_flushed(path: Path, data: bytes | bytearray) -> None:
    """Write a file, and return once it is on the medium."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace_whole(path: Path, data: bytes | bytearray, scratch: Path) -> None:
    """Write by way of `scratch`, so that an interruption leaves the old file or the new."""
    try:
        write_flushed(scratch, data)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def move_aside(path: Path) -> Path:
    """Rename a file to NAME.bak, or NAME.bak2 and so on, and return its new path."""
    names = (f"{path.name}.bak{number if number > 1 else ''}" for number in itertools.count(1))
    return path.rename(next(kept for kept in map(path.with_name, names) if not kept.exists()))
