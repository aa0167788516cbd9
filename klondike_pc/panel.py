"""A virtual TFT under Blinka's real BusDisplay: it decodes what would go down the wires."""

import struct
from array import array
from pathlib import Path

import busdisplay
import displayio
import fourwire
import pygame

from klondike_pc import UserError

_COMMAND = 0
_SET_COLUMNS, _SET_ROWS, _WRITE_PIXELS = 0x2A, 0x2B, 0x2C
_RGB565_MASKS = (0xF800, 0x07E0, 0x001F, 0)


class Panel(fourwire.FourWire):
    """`pixels` holds the picture as big-endian RGB565."""

    def __init__(self, size: tuple[int, int]) -> None:  # no pins, so not FourWire's own
        self.size = size
        self.pixels = bytearray(2 * size[0] * size[1])
        self.pixels_sent = 0
        self._command = 0
        self._columns = self._rows = (0, 0)
        displayio._stop_background()  # the game refreshes by hand
        self.display = busdisplay.BusDisplay(
            self, b"", width=size[0], height=size[1], auto_refresh=False
        )
        displayio.displays.clear()  # Blinka allows one display; tests compare several

    def surface(self) -> pygame.Surface:
        """The picture in 24-bit colour."""
        words = array("H", bytes(self.pixels))
        words.byteswap()
        packed = pygame.Surface(self.size, depth=16, masks=_RGB565_MASKS)
        packed.get_buffer().write(words.tobytes())
        picture = pygame.Surface(self.size, depth=24)
        picture.blit(packed, (0, 0))
        return picture

    def save_png(self, path: Path) -> None:
        """Write the picture to a file."""
        try:
            with path.open("wb") as file:
                pygame.image.save(self.surface(), file, "screen.png")
        except OSError as error:
            raise UserError(f"cannot write {path}: {error.strerror}") from None

    def _send(self, data_type: int, chip_select: int, data: bytes) -> None:
        if data_type == _COMMAND:
            self._command = data[0]
        elif self._command == _SET_COLUMNS:
            self._columns = struct.unpack(">HH", data)
        elif self._command == _SET_ROWS:
            self._rows = struct.unpack(">HH", data)
        elif self._command == _WRITE_PIXELS:
            self._write_pixels(data)

    def _write_pixels(self, data: bytes) -> None:
        left, right = self._columns
        length = 2 * (right - left + 1)
        for row, start in enumerate(range(0, len(data), length), self._rows[0]):
            offset = 2 * (row * self.size[0] + left)
            self.pixels[offset : offset + length] = data[start : start + length]
        self.pixels_sent += len(data) // 2

    def _begin_transaction(self) -> bool:
        return True

    def _free(self) -> bool:
        return True

    def _end_transaction(self) -> None:
        pass

    def reset(self) -> None:
        """There is no reset pin."""
