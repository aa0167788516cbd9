"""Blinka sets and paints a pixel at a time. These give the same pictures, many times sooner."""

import io
from array import array
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from functools import lru_cache, partial
from typing import Any, BinaryIO
from unittest import mock

import bitmaptools
import displayio
import pygame
import vectorio
from busdisplay import BusDisplay

from klondike.data import Section
from klondike.view import panel
from klondike.view.panel import Panel, typeset
from klondike.view.text import Font

_RGB565_MASKS = (0xF800, 0x07E0, 0x001F, 0)
_MOST_REMEMBERED = 50_000

_blit, _readinto = bitmaptools.blit, bitmaptools.readinto
_remembered: dict[Hashable, Any] = {}


@contextmanager
def quick_drawing() -> Iterator[None]:
    """In here, work that has been done before is remembered, and a refresh paints everything."""
    render, wrap = Font.render, Panel.wrap
    with ExitStack() as stack:
        for owner, name, quick in (
            (bitmaptools, "blit", _quick_blit),
            (bitmaptools, "readinto", _quick_readinto),
            (BusDisplay, "refresh", _paint),
            (Section, "__init__", _quick_section),
            (Font, "render", _by_words(render, lambda font: font.height)),
            (panel, "typeset", _quick_typeset),
            (Panel, "wrap", _by_words(wrap, lambda p: (p._screen.layout.width, p.tops[0]))),
        ):
            stack.enter_context(mock.patch.object(owner, name, quick))
        yield


def _recall(key: Hashable, work: Callable[[], Any]) -> Any:
    if key not in _remembered:
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[key] = work()
    return _remembered[key]


def _by_words(method: Callable[..., Any], setting: Callable[[Any], Hashable]) -> Callable[..., Any]:
    def quick(owner: object, *words: Hashable, **more: Hashable) -> Any:
        key = method, setting(owner), words, *more.items()
        return _recall(key, lambda: method(owner, *words, **more))

    return quick


def _quick_typeset(font: Font, words: dict[str, displayio.Bitmap]) -> Iterator[None]:
    for text, picture in words.items():
        key = typeset, font.height, text
        if key not in _remembered:
            yield from typeset(font, {text: picture})
        picture._data[:] = _recall(key, partial(copy, picture._data))


def _state(bitmap: displayio.Bitmap) -> Hashable:
    return bitmap.width, bitmap._bits_per_value, bytes(bitmap._data)


def _change(bitmap: displayio.Bitmap, key: Hashable, work: Callable[[], None]) -> None:
    def result() -> Any:
        work()
        return bitmap._data[:]

    bitmap._data[:] = _recall((_state(bitmap), key), result)


def _quick_blit(target: displayio.Bitmap, source: displayio.Bitmap, *at: int, **more: Any) -> None:
    _change(target, (_state(source), at, *more.items()), lambda: _blit(target, source, *at, **more))


def _quick_readinto(bitmap: displayio.Bitmap, file: BinaryIO, bits: int, **more: Any) -> None:
    data = file.read(-(-bitmap.width * bits // 8) * bitmap.height)
    key = data, bits, *more.items()
    _change(bitmap, key, lambda: _readinto(bitmap, io.BytesIO(data), bits, **more))


def _quick_section(section: Section, *place: str) -> None:
    vars(section).update(_read_section(*place))


@lru_cache(1024)
def _read_section(*place: str, read: Callable[..., None] = Section.__init__) -> dict[str, Any]:
    section = object.__new__(Section)
    read(section, *place)
    return vars(section)


def _paint(display: BusDisplay) -> None:
    canvas = pygame.Surface((display.width, display.height), depth=24)
    _paint_layer(canvas, display.root_group, 0, 0)
    packed = pygame.Surface(canvas.get_size(), depth=16, masks=_RGB565_MASKS)
    packed.blit(canvas, (0, 0))
    words = array("H", packed.get_buffer().raw)
    words.byteswap()
    display.bus.pixels[:] = words.tobytes()


def _paint_layer(canvas: pygame.Surface, layer: Any, left: int, top: int) -> None:
    if layer.hidden:
        return
    left, top = left + layer.x, top + layer.y
    if isinstance(layer, displayio.Group):
        for child in layer:
            _paint_layer(canvas, child, left, top)
    elif isinstance(layer, vectorio.Rectangle):
        colour = _colours(layer.pixel_shader)[layer.color_index]
        if colour[3]:
            canvas.fill(tuple(colour), canvas.get_rect().clip(left, top, layer.width, layer.height))
    else:
        bitmap, colours = layer.bitmap, _colours(layer.pixel_shader)
        sheet = _recall((_state(bitmap), colours), lambda: _surface(bitmap, colours))
        width, height = layer.tile_width, layer.tile_height
        for place in range(layer.width * layer.height):
            y, x = divmod(place, layer.width)
            row, column = divmod(layer[place], bitmap.width // width)
            tile = column * width, row * height, width, height
            canvas.blit(sheet, (left + x * width, top + y * height), tile)


def _colours(palette: displayio.Palette) -> tuple[bytes, ...]:
    return tuple(
        palette[index].to_bytes(3, "big") + (b"\0" if palette.is_transparent(index) else b"\xff")
        for index in range(len(palette))
    )


def _surface(bitmap: displayio.Bitmap, colours: tuple[bytes, ...]) -> pygame.Surface:
    count = bitmap.width * bitmap.height
    values = _recall(_state(bitmap), lambda: bytes(bitmap[at] for at in range(count)))
    pixels = b"".join(map(colours.__getitem__, values))
    return pygame.image.frombytes(pixels, (bitmap.width, bitmap.height), "RGBA")
