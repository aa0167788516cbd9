"""Plays the real app for the pictures of the README and the manual. Run: run.py screenshots"""

import io
from array import array
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr

import pygame
from PIL import Image

from klondike import games
from klondike.device import LEFT, SELECT, UP, A, B
from klondike.device.custom import customise
from klondike.device.settings_file import parse
from klondike.player import records
from klondike.player.session import LEVELS
from klondike.start import crash
from klondike.view.mistakes import show_mistakes
from klondike.view.selftest import SelfTestScreen
from klondike_pc import DEFAULT_BOARD
from klondike_pc.virtual import VirtualHandheld
from tools import ROOT
from tools.handheld import Player, without_screen
from tools.robot import Robot, own_wins

FOLDER = ROOT / "docs" / "images"

Size = tuple[int, int]
Named = Iterator[tuple[str, Image.Image]]

_LARGE, _SQUARE, _SMALL, _TINY = (320, 240), (240, 240), (160, 128), (128, 128)
_GAP = 8
_PALETTE_SIZE = 256
_HINT = "down=450"
_NOTICE_ENDS = "wait=3000"
_KLONDIKE_MOVES = 36
# For each other game's picture: a deal, how many hints are followed, and its settings.
_MID_GAMES: dict[str, tuple[int, int, dict[str, int]]] = {
    "freecell": (1, 22, {"felt": 0x126E76}),
    "spider": (4, 55, {"suits": 2, "theme": 2}),
    "pyramid": (1, 7, {"felt": 0x6E2230}),
    "tripeaks": (1, 9, {"felt": 0x1E4C8C, "back": 0xB82432}),
    "golf": (477, 9, {"felt": 0x52306E, "back": 0xB86C10}),
    "penguin": (1, 5, {"felt": 0x3C444E, "four_colours": 1}),
}
_MEDALS = "33323332313323321233213"  # a journey under way: 1 is bronze, and 3 gold
_FILMED_MOVES = 16
_FILM_FRAME_MS = 40


def main() -> None:
    """Replace every picture."""
    pictures = dict([*_games(), *_tables(), *_coach(), *_pages(), *_troubles()])
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for name, picture in pictures.items():
        size = 2 * picture.width, 2 * picture.height
        _indexed(picture).resize(size, Image.Resampling.NEAREST).save(
            FOLDER / f"{name}.png", optimize=True
        )
    _film()


def _games() -> Named:
    shots = {name: _picture(_mid_game(name)) for name in games.NAMES}
    page = _picture(_start().press("start").choose("games"))
    yield "collection", _sheet([*shots.values(), page], 4)
    yield from ((name, shots[name]) for name in _MID_GAMES)
    yield "table-320x240", shots["klondike"]  # hardware/render puts it on the handheld's screen


def _tables() -> Named:
    yield "sizes", _sheet([_picture(_klondike(size=size)) for size in (_SQUARE, _SMALL, _TINY)], 3)
    themes = [
        _klondike(theme=1, top_card=1),
        _klondike(theme=2, left_handed=1),
        _klondike(theme=3, four_colours=1),
    ]
    yield "themes", _sheet([_picture(player) for player in themes], 3)
    moves = _klondike_presses()
    asked = next(n for n in range(_KLONDIKE_MOVES, len(moves)) if moves[n].endswith("a a"))
    yield "choosing", _picture(_klondike(asked).press(moves[asked].removesuffix("a")))
    yield "finish", _picture(_klondike(len(moves) - 14))
    yield "result", _picture(_klondike(len(moves)))
    yield "stock", _picture(_klondike().press("start").choose("coach", "talon"))


def _coach() -> Named:
    player = _follow_hints(_start(deal=2), 30)
    while not player.press(_HINT).wait_for_coach().scene.cursor.moves:
        player.press("a")
    yield "hint", _picture(player)
    player = _start(deal=2, fair=1)
    with without_screen():
        while player.where == "table":
            player.press(_HINT).wait_for_coach().press("a wait=1000")
    yield "dead-end", _picture(player)
    yield "review", _picture(player.choose("review"))


def _pages() -> Named:
    yield "welcome", _picture(Player(_device()))
    player = _start()
    yield "menu", _picture(player.press("start"))
    yield "number", _picture(player.choose("deals", "number").press("a a"))
    medals = sum(int(medal) << 2 * level for level, medal in enumerate(_MEDALS))
    key = records.key_of("klondike", records.MEDALS)
    records.write(player.session, key, medals.to_bytes(LEVELS // 4, "little"))
    yield "journey", _picture(player.press("start start").choose("journey"))


def _troubles() -> Named:
    player = _start()
    device, display = player.device, player.device.display
    screen = SelfTestScreen(display, device.faces + device.labels, ())
    for button in (UP, LEFT, SELECT, B, A):
        screen.show_button(button, button == A)
    screen.show_readings("Battery 4.00 V", "118 KB free")
    yield "self-test", _picture(player)
    mistakes: list[tuple[str, str]] = []
    values = parse(b"KLONDIKE_PANEL = ST7798\nKLONDIKE_SPI_MHZ = fast", mistakes)
    customise(DEFAULT_BOARD, values, mistakes, False)
    show_mistakes(display, mistakes)
    yield "settings-mistake", _picture(player)
    with redirect_stderr(io.StringIO()):  # its traceback
        crash.report(device, IndexError("index out of range"), None)
    yield "crash", _picture(player)


def _film() -> None:
    player, frames = _start(deal=own_wins()[0]["deal"], animation=1), []
    for button in " ".join(_klondike_presses()[:_FILMED_MOVES]).split():
        player.device.set_button(button, True)
        player.device.set_button(button, False)
        for _ in range(9 if button in "ab" else 4):
            player.performer.wait(_FILM_FRAME_MS)
            frames.append(_picture(player))
    first, *rest = frames + frames[-1:] * 30
    first.save(
        FOLDER / "play.gif", save_all=True, append_images=rest, duration=_FILM_FRAME_MS, loop=0
    )


def _device(size: Size = _LARGE) -> VirtualHandheld:
    device = VirtualHandheld(size)
    device.volts = 4.0
    device.deals.seed(1)
    return device


def _start(game: str = "klondike", deal: int = 1, size: Size = _LARGE, **settings: int) -> Player:
    return Player(_device(size), deal, settings={"animation": 0} | settings, game=game)


def _klondike_presses(left_handed: bool = False) -> list[str]:
    return [" ".join(presses) for presses in Robot(own_wins()[0], False, left_handed).moves()]


def _klondike(moves: int = _KLONDIKE_MOVES, size: Size = _LARGE, **settings: int) -> Player:
    """Part of a game that is won."""
    player = _start("klondike", own_wins()[0]["deal"], size, **settings)
    presses = _klondike_presses(bool(settings.get("left_handed")))[:moves]
    with without_screen():
        return player.press(" wait=1200 ".join(presses) + " wait=1000")


def _mid_game(name: str) -> Player:
    if name not in _MID_GAMES:
        return _klondike()
    deal, hints, settings = _MID_GAMES[name]
    return _follow_hints(_start(name, deal, _LARGE, **settings), hints).press(_NOTICE_ENDS)


def _follow_hints(player: Player, count: int) -> Player:
    with without_screen():
        for _ in range(count):
            player.press(_HINT).wait_for_coach().press("a wait=1000")
    return player


def _picture(player: Player) -> Image.Image:
    player.device.display.refresh()
    panel = player.device.panel
    return Image.frombytes("RGB", panel.size, pygame.image.tobytes(panel.surface(), "RGB"))


def _sheet(pictures: Sequence[Image.Image], across: int) -> Image.Image:
    """Rows of pictures, with clear gaps between them."""
    rows = [pictures[first : first + across] for first in range(0, len(pictures), across)]
    width = sum(picture.width + _GAP for picture in rows[0]) - _GAP
    pitch = max(picture.height for picture in pictures) + _GAP
    sheet = Image.new("RGBA", (width, len(rows) * pitch - _GAP))
    for number, row in enumerate(rows):
        x = 0
        for picture in row:
            sheet.paste(picture, (x, number * pitch + (pitch - _GAP - picture.height) // 2))
            x += picture.width + _GAP
    return sheet


def _indexed(picture: Image.Image) -> Image.Image:
    """The same pixels with a palette, which makes a smaller file."""
    pixels = array("I", picture.convert("RGBA").tobytes())
    places = {colour: place for place, colour in enumerate(dict.fromkeys(pixels))}
    if len(places) > _PALETTE_SIZE:
        return picture
    indexed = Image.frombytes("P", picture.size, bytes(places[pixel] for pixel in pixels))
    indexed.putpalette(array("I", places).tobytes(), "RGBA")
    return indexed


if __name__ == "__main__":
    main()
