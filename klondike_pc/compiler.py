"""Compiles Python to CircuitPython's .mpy bytecode."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from klondike_pc import UserError

_FORMAT = 6  # of CircuitPython 9 and 10


def compile_mpy(name: str, text: str, compiler: Path | None = None) -> bytes:
    """Compile with the given mpy-cross, or with MicroPython's from PyPI.

    The two write the same bytes but for the first, which names the firmware. That is not
    promised by either, so the PyPI version is pinned.
    """
    if compiler is None:
        mpy_cross.fix_perms()
    program = compiler.absolute() if compiler and compiler.exists() else compiler
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, name), Path(scratch, "out.mpy")
        source.write_text(text, "utf-8")
        options = ["-O3", "-s", name, "-o", str(output)]  # line numbers cost heap
        try:
            run = subprocess.run(
                [str(program or mpy_cross.mpy_cross), *options, str(source)],
                capture_output=True,
                text=True,
                errors="replace",
            )
        except OSError as error:
            raise UserError(f"cannot run {program or 'mpy-cross'}: {error.strerror}") from None
        if run.returncode or not output.exists():
            raise UserError(f"mpy-cross failed on {name}: {run.stderr.strip()}")
        compiled = output.read_bytes()
    if compiled[:2] not in (bytes((ord("C"), _FORMAT)), bytes((ord("M"), _FORMAT))):
        raise UserError(f"{program} does not write the .mpy format of CircuitPython 9 and 10")
    return b"C" + compiled[1:]
