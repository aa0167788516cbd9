"""Klondike Handheld: everything that runs on the device, and nothing else."""


def main() -> None:
    """Play on this board until it is switched off."""
    from klondike.start.launch import launch

    device = launch("klondike.start.guard")
    del launch
    if device:
        from klondike.stage import forget_calls
        from klondike.start.guard import Guard

        guard = Guard(device)
        forget_calls()
        try:
            while True:
                guard.step()
        except (KeyboardInterrupt, ReloadException):  # type: ignore[name-defined]  # noqa: F821
            if guard.app:  # a PC has written to the drive, or its console wants the board
                guard.app.save_now()
            raise
