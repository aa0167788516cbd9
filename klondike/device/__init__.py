"""The hardware's edge: pins, buttons, sound, power and flash."""

_TICKS_MASK = (1 << 29) - 1


def ticks_between(earlier: int, later: int) -> int:
    """Milliseconds from one reading of the wrapping tick counter to a later one."""
    return (later - earlier) & _TICKS_MASK
