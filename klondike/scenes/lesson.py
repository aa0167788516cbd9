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
    for button, key in device.stand_ins.items():
        stand_in = writer.word("text", key).format(device.labels[0])
        if button in (START, SELECT):
            names[2 + button - START] = stand_in
        for arrow, sign in ((UP, " ▲"), (DOWN, " ▼")):
            text = text.replace(sign, " " + stand_in) if button == arrow else text
    writer.add_text(text.format(*names))
