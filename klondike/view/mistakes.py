"""The screen that lists mistakes in settings.toml."""

from __future__ import annotations

from klondike.view.canvas import END, GOLD, MIST, SLATE, WHITE, Canvas, new_ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from klondike.view.text import Font

_RED = 0xB82432


def show_mistakes(display: BusDisplay, mistakes: list[tuple[str, str]]) -> None:
    """As many as fit, each under its key. The console has them all."""
    canvas = Canvas(display)
    font, width, height = canvas.font, display.width, display.height
    white, gold, mist = new_ink(WHITE), new_ink(GOLD), new_ink(MIST)
    margin, pitch, band = width // 24, font.height * 5 // 4, 2 * font.ascent + 4
    inset, floor = (band - font.ascent) // 2, height - band
    canvas.box(new_ink(_RED), 0, 0, width, band)
    canvas.words(white, "Check settings.toml", margin, inset)
    canvas.box(new_ink(SLATE), 0, floor, width, band)
    canvas.words(mist, "Save it to try again.", margin, floor + inset)

    y, shown = band + pitch * 2 // 3, 0
    for key, reason in mistakes:
        lines = [(gold, line) for line in _wrap(font, key, width - 2 * margin)]
        lines += [(white, line) for line in _wrap(font, reason, width - 2 * margin)]
        if shown and y + len(lines) * pitch > floor:
            break
        for ink, line in lines:
            if y + pitch <= floor:
                canvas.words(ink, line, margin, y)
            y += pitch
        y += pitch // 2
        shown += 1
    if shown < len(mistakes):
        canvas.words(white, f"{shown} of {len(mistakes)}", width - margin, inset, END)
    display.refresh()
    display.brightness = 1


def _wrap(font: Font, text: str, width: int) -> list[str]:
    """Break at spaces, or else after an underscore, or inside a word that is longer than a line."""
    lines, line = [], ""
    for letter in text:
        line += letter
        if letter != " " and font.span(line) > width:
            head, _, tail = line.rpartition(" ")
            if not head and "_" in line[1:-1]:
                cut = line.rfind("_", 0, len(line) - 1) + 1
                head, tail = line[:cut], line[cut:]
            lines.append(head or line[:-1])
            line = tail if head else letter
    return lines + [line] if line else lines
