"""Reads the KLONDIKE_ lines of settings.toml, as people type and save them.

Whatever mentions KLONDIKE_ outside a comment is either understood or reported. `os.getenv` will
not do: it differs between versions, hides a key behind a BOM or a change of case, and cannot tell
of a misspelt one.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    Mistakes = list[tuple[str, str]]  # a key, and a sentence on what is wrong with it

SETTINGS = "settings.toml"
PREFIX = "KLONDIKE_"
MOST_BYTES = const(16_384)

_LONGEST = const(40)  # of a key or a value
_TRIMMED = b"\"' \t"
_MENTION = b"klondike_"
_ENDINGS = ("toml", "txt", "rtf")  # an editor adds its own, and the PC then hides it
# Byte-order marks, no-break spaces and curly quotes: in UTF-8, then in UTF-16 and Windows-1252.
_DECORATION = (
    b"\xef\xbb\xbf \xc2\xa0 \xe2\x80\x98 \xe2\x80\x99 \xe2\x80\x9c \xe2\x80\x9d "
    b"\xff\xfe \xfe\xff \xa0 \x91 \x92 \x93 \x94"
)
_TIMES_SIGN = b"\xc3\x97"
# What the makers of screens print beside each pin. One text, since a board never frees a name.
_OTHER_KEYS = (
    " scl:sck clk:sck sclk:sck sda:mosi din:mosi sdi:mosi rs:dc rst:reset res:reset"
    " bl:backlight blk:backlight lite:backlight buzzer:piezo "
)


def parse_files(files: dict[str, bytes], mistakes: Mistakes) -> dict[str, str]:
    """As `parse`, given the top folder's files whose names start with "settings."."""
    own: dict[str, str] = {}
    for name in files:
        if name.lower() == SETTINGS:
            own.update(parse(files[name], mistakes))
    values = dict(own)
    # Any other word in a name was put there to keep the file out of use, as in settings.old.toml.
    slips = _ENDINGS if own else _ENDINGS + ("example", "")
    for name in sorted(files):
        parts = name.lower().split(".")[1:]
        is_misnamed = parts[-1] in _ENDINGS and all(part.split(" ")[0] in slips for part in parts)
        if is_misnamed and name.lower() != SETTINGS:
            its_mistakes: Mistakes = []
            stray = parse(files[name], its_mistakes)
            if its_mistakes or any(own.get(key) != stray[key] for key in stray):
                advice = f"Its name must be just {SETTINGS}. Rename it, or move its lines there."
                mistakes.append((_plain(name.encode()), advice))
            for key in stray:  # they may be what it takes to reach the screen
                values.setdefault(key, stray[key])
    return values


def parse(data: bytes, mistakes: Mistakes) -> dict[str, str]:
    """Each value by its key, which is in lower case and has no prefix. Adds to `mistakes`."""
    if len(data) > MOST_BYTES:
        mistakes.append(("The file", "It is over 16 KB. Shorten it."))
        return {}
    values: dict[str, str] = {}
    found: Mistakes = []
    # Without its zeros, UTF-16 reads as the ASCII that it was.
    for line in data.replace(b"\0", b"").replace(b"\r", b"\n").split(b"\n"):
        if b"klondike" in line.lower():
            _parse_line(_without_comment(line), values, found)
    if data.startswith(b"{\\rtf") and (values or found):
        found = [("The file", "It is rich text. Save it as plain text.")]
    mistakes.extend(found)
    return values


def full_key(key: str) -> str:
    """A key as it is written in the file."""
    return PREFIX + key.upper()


def _parse_line(line: bytes, values: dict[str, str], mistakes: Mistakes) -> None:
    name, equals, value = line.partition(b"=")
    key, text = _plain(name).upper(), _plain(value)
    if key.startswith("EXPORT "):
        name = name[name.lower().find(b"export") + len("export") :]
        key = _plain(name).upper()
    if key.startswith("[") and PREFIX[:-1] in key:
        mistakes.append((key, f"Tables are not read. Start each key with {PREFIX}."))
    elif not key.startswith(PREFIX[:-1]):
        # Another program's line. It is never quoted back, as it may hold a password.
        _check_nothing_follows(name if _is_one_text(value) else line, mistakes)
    elif not (equals and text):
        mistakes.append((key.partition(":")[0], 'It needs "=" and a value.'))
    else:
        for separator in " -.":
            key = key.replace(separator, "_")
        if not key.startswith(PREFIX):
            mistakes.append((key, f"Each key starts with {PREFIX}."))
        elif _check_nothing_follows(value, mistakes):
            _keep(key, text, values, mistakes)


def _keep(key: str, text: str, values: dict[str, str], mistakes: Mistakes) -> None:
    short = key[len(PREFIX) :].lower().replace("color", "colour")
    if " " + short + ":" in _OTHER_KEYS:
        short = _OTHER_KEYS.partition(" " + short + ":")[2].partition(" ")[0]
    if "?" in text:
        mistakes.append((key, 'Write its value in plain letters and straight quotes, like "this".'))
    elif '"' in text:
        mistakes.append((key, "Only a # comment may follow its value."))
    elif values.setdefault(short, text).lower() != text.lower():
        mistakes.append((key, f'It is set twice: to "{values[short]}" and "{text}".'))


def _check_nothing_follows(part: bytes, mistakes: Mistakes) -> bool:
    at = part.lower().find(_MENTION)
    if at >= 0:
        key = _plain(part[at:].partition(b"=")[0]).upper()
        mistakes.append((key, "It must start a line of its own."))
    return at < 0


def _is_one_text(value: bytes) -> bool:
    """Whether it is one text in quotes, such as a password, and so hides no setting."""
    value = value.strip()
    quote = value[:1]
    return quote in (b'"', b"'") and value.find(quote, 1) == len(value) - 1


def _without_comment(line: bytes) -> bytes:
    """A "#" between quotes starts none, unless the line is ours: then a quote is missing."""
    start = line.find(b"#")
    while start >= 0:
        before = line[:start]
        in_quotes = any(before.count(quote) % 2 and quote in line[start:] for quote in (b'"', b"'"))
        if not in_quotes or _MENTION in before.lower():
            return before
        start = line.find(b"#", start + 1)
    return line


def _plain(raw: bytes) -> str:
    """Short printable ASCII, without quotes or spaces round it."""
    for mark in _DECORATION.split(b" "):
        raw = raw.replace(mark, b" ")
    raw = raw.replace(_TIMES_SIGN, b"x").replace(b"\t", b" ").strip(_TRIMMED)
    text = "".join(chr(code) if ord(" ") <= code <= ord("z") else "?" for code in raw[:_LONGEST])
    return text + "..." if len(raw) > _LONGEST else text
