"""The game's data files. They are read when they are needed, and nothing of them is kept."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

FOLDER = __file__[: __file__.rfind("__init__")]

_BLOCK = const(256)
_PIECE = const(160)
_BOM = const(b"\xef\xbb\xbf")


def open_file(name: str) -> BinaryIO:
    """A file of this folder, to read as bytes."""
    return open(FOLDER + name, "rb")


class Section:
    """The `key = value` lines under a file's `[heading]`. What it lacks comes from `fallback`.

    Given the `only` key that is wanted, it takes far less room.
    """

    def __init__(self, name: str, heading: str, fallback: str = "", only: str = "") -> None:
        self._heading, self._fallback = heading, fallback
        self._pieces: list[bytes] = []  # of whole lines, so that no allocation is large
        try:
            with open_file(name) as file:
                label = f"\n[{heading}]".encode()
                is_first = file.read(len(label) + 2).lstrip(_BOM).startswith(label[1:])
                start = 0 if is_first else find(file, label, 0)
                end, wanted = find(file, b"\n[", start + 1), only.encode()
                file.seek(start)
                while start < end and (piece := file.read(min(_PIECE, end - start))):
                    if start + _PIECE < end:
                        piece += file.readline()
                    if wanted in piece:
                        self._pieces.append(piece)
                    start += len(piece)
        except OSError:
            if not fallback:
                raise

    def __getitem__(self, key: str) -> str:
        label = key.encode()
        for text in self._pieces:
            at = text.find(label)
            while at >= 0:
                equals, end = text.find(b"=", at), text.find(b"\n", at)
                if text[text.rfind(b"\n", 0, at) + 1 : equals].strip() == label:
                    value = text[equals + 1 : end if end > 0 else len(text)].strip()
                    if value and equals > 0:
                        return value.decode()
                at = text.find(label, at + 1)
        if not self._fallback:
            raise KeyError(f"[{self._heading}] has no {key}")
        return Section(self._fallback, self._heading, "", key)[key]

    def items(self) -> Iterator[tuple[str, str]]:
        """Every key and its value, in the file's order."""
        for text in self._pieces:
            for line in text.split(b"\n"):
                key, equals, value = line.strip().partition(b"=")
                if equals and not key.startswith(b"#"):
                    yield key.strip().decode(), value.strip().decode()


def find(file: BinaryIO, wanted: bytes, start: int) -> int:
    """Where some bytes are next found in a file, or else its end."""
    block = bytearray(_BLOCK)
    while True:
        file.seek(start)
        size = file.readinto(block)  # type: ignore[attr-defined]
        at = block.find(wanted, 0, size)
        if at >= 0 or size < _BLOCK:
            return start + (size if at < 0 else at)
        start += _BLOCK - len(wanted)
