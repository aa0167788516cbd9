"""Klondike Handheld starts here."""

if __name__ == "__main__":  # on a PC, the standard library may import this file as `code`
    from klondike import main

    main()
