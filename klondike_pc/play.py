"""`klondike play`: the device's own app, in a window or from a script."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Any

from klondike.engine.notation import describe
from klondike.start.guard import Guard
from klondike_pc import UserError, script
from klondike_pc.files import check_place
from klondike_pc.opening import choose_game
from klondike_pc.save_file import SaveFile, default_path
from klondike_pc.virtual import VirtualHandheld


def play(
    size: tuple[int, int],
    deal: int | None,
    draw: int | None,
    keys: str | None,
    png: Path | None,
    save: Path | None,
    profile: dict[str, Any],
    game: str | None = None,
    suits: int | None = None,
    language: str | None = None,
) -> int:
    """Play until the window closes or the keys run out. Returns 1 if the game crashed."""
    steps = script.parse(keys or "")
    for picture in filter(None, [png, *(step.png for step in steps)]):
        check_place(picture)
    options = {name: value for name, value in (("draw", draw), ("suits", suits)) if value}
    prepare = choose_game(size, game, deal, options, language, asks=keys is None)
    device: VirtualHandheld
    if keys is None:
        from klondike_pc.window import Window

        device = window = Window(size, SaveFile(save or default_path()))
        device.fit_buttons(profile)
        guard = Guard(window, prepare)
        window.run(guard)
    else:
        device = VirtualHandheld(size, SaveFile(save) if save else None)
        device.fit_buttons(profile)
        guard = Guard(device, prepare)
        with contextlib.redirect_stdout(sys.stderr):  # the game's console
            performer = script.Performer(device, guard)
            for step in steps:
                performer.perform(step)
    if png:
        device.panel.save_png(png)
    if guard.app:
        guard.app.save_now()
        if keys is not None:
            print(json.dumps(describe(guard.app.session.game, guard.app.session.seconds)))
    if isinstance(device.nvm, SaveFile):
        device.nvm.close()
        if device.nvm.failure:
            raise UserError(device.nvm.failure)
    return 1 if guard.crashes else 0
