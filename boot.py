"""Turns off the USB functions that Klondike does not need. The drive and console stay."""

for name in ("usb_hid", "usb_midi"):
    try:
        __import__(name).disable()
    except ImportError:
        pass  # not in this board's firmware
