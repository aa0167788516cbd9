"""`python -m klondike_pc` is the `klondike` command."""

import sys

from klondike_pc.cli import main

sys.exit(main())
