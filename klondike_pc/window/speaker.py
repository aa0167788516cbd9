"""The handheld's buzzer, on the PC's sound card."""

from array import array

import pygame

_SAMPLE_RATE = 44100
_LOUDNESS = 1500
_CYCLES = 32  # to a loop: one alone, in whole samples, can be a semitone out


class Speaker:
    """Silent if there is no sound card."""

    def __init__(self) -> None:
        try:
            pygame.mixer.init(_SAMPLE_RATE, -16, 1, 256, allowedchanges=0)
        except pygame.error:
            pygame.mixer.quit()

    def tone(self, hertz: int) -> None:
        """Loop a square wave, or with 0 be silent."""
        if not pygame.mixer.get_init():
            return
        pygame.mixer.stop()
        if hertz:
            length = round(_CYCLES * _SAMPLE_RATE / hertz)
            halves = (2 * _CYCLES * sample // length for sample in range(length))
            wave = array("h", [-_LOUDNESS if half % 2 else _LOUDNESS for half in halves])
            pygame.mixer.Sound(buffer=wave.tobytes()).play(loops=-1)
