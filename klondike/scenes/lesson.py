"""The rows that teach the buttons."""

from __future__ import annotations

from klondike.device import DOWN, SELECT, START, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes.pages import Writer


def add_lesson(writer: Writer, text: str) -> None:
    """Name the buttons as this handheld has them."""
    device = writer.scene.stage.device
    names = ["Ⓐ" if device.faces[0] == "A" else f"Ⓐ {device.faces[0]}"]
    names += ["Ⓑ" if device.faces[1] == "B" else f"Ⓑ {device.faces[1]}"] + list(device.labels)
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
