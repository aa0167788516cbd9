"""Gives back the heap held by code that has done its job."""

import sys


def release(*names: str) -> None:
    """Forget imported modules of this package, such as "view.sheets". Importing works again."""
    for name in names:
        parent, _, child = ("klondike." + name).rpartition(".")
        if sys.modules.pop("klondike." + name, None):
            delattr(sys.modules[parent], child)
