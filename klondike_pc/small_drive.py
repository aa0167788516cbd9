"""Fits the game on the 508 KB drive of a PicoPad or a Pico W, where a file takes 512-byte steps."""

import re
import zlib
from pathlib import Path

from klondike import games
from klondike.coach import catalogue
from klondike.coach.catalogue import BLOCK_DEALS, DEFLATED, GROUP
from klondike.coach.forms import form_for, general
from klondike_pc import bundle
from klondike_pc.catalogue.pack import BLOCKS, DRAWS, container

BOARDS = {"pajenicko_picopad", "raspberry_pi_pico_w"}

_DATA = "klondike/data/"
_DEALS = _DATA + "deals/"
_LARGEST = _DEALS + "klondike.bin"
_RULES = ("klondike/engine/", "klondike/games/")
# Both boards sound a piezo, and only a PicoPad has a screen of its own, which dims. An RP2040 has
# no safe mode for a dip in the power.
_NEVER_LOADED = ("klondike/device/speakers.mpy", "klondike/device/always_lit.mpy", "safemode.py")
_GENERAL_FORM = "klondike/coach/forms/general.mpy"  # for a game that has no faster one
_OF_OTHER_GAMES = re.compile(
    rf"klondike/games/({'|'.join(games.NAMES[1:])})\.py"
    r"|klondike/coach/forms/(?!__init__).*"
    rf"|{_DEALS}(?!index).*"
)


def build(as_source: bool, compiler: Path | None = None) -> dict[str, bytes]:
    """As `bundle.build`. Compiled, it is the whole game; as source, Klondike without its deals."""
    sources, files = bundle.sources(), {}
    whole = _as_source(compiler) if as_source else bundle.build(False, compiler, line_numbers=False)
    forms = [form_for(games.load(name)(())) for name in games.NAMES[1:]]
    unused = _NEVER_LOADED + (_GENERAL_FORM,) * (general.FORM not in forms)
    for name, data in whole.items():
        if name in unused or (as_source and _OF_OTHER_GAMES.fullmatch(name)):
            continue
        if name == _LARGEST:
            data = deflated(sources[name])
        elif name.startswith(_DATA) and name.endswith(".txt"):
            data = _bare(data)
        files[name] = data
    return files


def _as_source(compiler: Path | None) -> dict[str, bytes]:
    """Only the rules stay source: these boards have too little heap to compile the rest."""
    source = bundle.lean_source()
    files: dict[str, bytes] = {}
    for name, data in bundle.build(False, compiler, line_numbers=False).items():
        place = name.replace(".mpy", ".py")
        files |= {place: source[place]} if name.startswith(_RULES) else {name: data}
    return files


def deflated(path: Path) -> bytes:
    """Klondike's catalogue, in the smaller form of docs/catalogue.md."""
    blocks = [catalogue.read_block(str(path), number)[1] for number in range(BLOCKS * len(DRAWS))]
    groups = []
    for first in range(0, len(blocks), GROUP):
        group = blocks[first : first + GROUP]
        # The deals' bytes and the lines' digits each get a code of their own.
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS, strategy=zlib.Z_HUFFMAN_ONLY)
        data = packer.compress(b"".join(block[:BLOCK_DEALS] for block in group))
        data += packer.flush(zlib.Z_BLOCK)
        data += packer.compress(" ".join(block[BLOCK_DEALS:].hex() for block in group).encode())
        groups.append((data + packer.flush(), b""))
    return container(groups, DEFLATED)


def _bare(data: bytes) -> bytes:
    """A data file without its comments, blank lines and padding."""
    lines = [line for line in data.splitlines() if line and not line.startswith(b"#")]
    lines = [
        line.replace(b" = ", b"=", 1) if b"=" in line else b" ".join(line.split()) for line in lines
    ]
    return b"\n".join([b"", *lines, b""]).replace(b" //", b"//").replace(b"// ", b"//")
