"""Gives the device's code fewer different names, without changing what it means.

CircuitPython keeps every name that it has ever loaded, for good, at about 20 bytes each. So
whole-number constants are written out, and names that cannot meet share a short one. No modules
are merged, and every statement stays on its line, so a traceback leads to the source.

refusals.py stops at what could notice such changes. Three things it cannot see, and the device's
code must not do: read the `__name__` of its own function or class; rely on what a call does in
`NAME = call()` at the top of a module; and use a board's object, outside the module that made it,
in a way that interfaces.py does not declare.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable

from klondike_pc.shorten.constants import write_out
from klondike_pc.shorten.members import short_members
from klondike_pc.shorten.refusals import refuse_the_unknown
from klondike_pc.shorten.renamer import Renamer
from klondike_pc.shorten.text import on_the_same_lines, untyped
from klondike_pc.shorten.uses import Uses


def shorten(
    sources: dict[str, str],
    callers: Iterable[str] = (),
    libraries: Iterable[tuple[str, str]] = (),
) -> dict[str, str]:
    """New text for each module, by its dotted name.

    What the `callers` (the texts of other programs) could name is kept. So is every member that one
    of the `libraries` (a package's name, and a file's text) has.
    """
    trees = {name: untyped(ast.parse(text)) for name, text in sources.items()}
    for name, tree in trees.items():
        refuse_the_unknown(name, tree)
    outside = [ast.parse(text) for text in callers]
    write_out(trees, Uses(trees, outside))
    uses = Uses(trees, outside)
    names = {name: uses.short_names(name) for name in trees}
    packages = defaultdict(list)
    for package, text in libraries:
        packages[package].append(ast.parse(text))
    members = short_members(trees, uses, packages)
    return {
        name: on_the_same_lines(Renamer(name, names, members, uses.modules_in(tree)).visit(tree))
        for name, tree in trees.items()
    }
