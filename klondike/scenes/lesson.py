"""The rows that teach the buttons."""

from __future__ import annotations

from klondike.device import DOWN, SELECT, START, UP
from klondike.engine.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes.pages import Writer


def add_lesson(writer: Writer, text: str, position: Table) -> None:
    """Name the buttons as this handheld has them, and as a game uses them."""
    for row in text.split("//"):
        if " ▲" in row and type(position).home_move is Table.home_move:  # it has none
            text = text.replace("//" + row, "")
        elif "|{1}" in row and position.stock < 0:
            text = text.replace(row, writer.word("bars", "cancel") + "|{1}")
    device = writer.scene.stage.device
    a, b = device.faces
    names = ["Ⓐ" if a == "A" else "Ⓐ " + a, "Ⓑ" if b == "B" else "Ⓑ " + b]
    names += device.labels
    arrows = {UP: "▲", DOWN: "▼"}
    for button, key in device.stand_ins.items():
        stand_in = writer.word("text", key).format(device.labels[0])
        if button in (START, SELECT):
            names[2 + button - START] = stand_in
        else:
            text = text.replace(" " + arrows[button], " " + stand_in)
            arrows[button] += " = " + stand_in
    if UP in device.stand_ins or DOWN in device.stand_ins:  # in place of the row of all four
        text = f"{arrows[UP]}|{arrows[DOWN]}" + text[text.find("//") :]
    writer.add_text(text.format(*names))
