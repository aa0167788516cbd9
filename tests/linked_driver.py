"""Plays steps on the game found in a folder, printing a checksum of the screen and the save."""

import sys
import zlib

folder, deal, steps = sys.argv[1:]
sys.path.insert(0, folder)
import klondike  # noqa: E402, F401

del sys.path[0]
from klondike_pc import script  # noqa: E402, I001
from klondike_pc.virtual import VirtualHandheld  # noqa: E402
from klondike.engine.game import Game  # noqa: E402
from klondike.guard import Guard  # noqa: E402

print(Game(deal=1).__module__)
device = VirtualHandheld((160, 128))
device.random_deal = lambda: int(deal)
for _ in range(2):  # the second time round, from the save
    guard = Guard(device)
    performer = script.Performer(device, guard)
    for step in script.parse(steps):
        for name in step.buttons:
            device.set_button(name, True)
        performer.wait(step.milliseconds)
        for name in step.buttons:
            device.set_button(name, False)
        performer.wait(5000 if step.buttons == ("a",) else 300)
        print(zlib.crc32(device.panel.pixels), zlib.crc32(device.nvm), device.hertz)
    steps = "select b"
