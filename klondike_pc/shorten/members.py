"""Chooses short names for the members of classes.

A member has one new name in the whole program, since any object may stand before a dot. Two share
a name only if no object can have both.
"""

import ast
import builtins
import io
import itertools
import sys
import types
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from klondike_pc.shorten.tree import bound, is_name, nodes, root_of
from klondike_pc.shorten.uses import MEMBER, Names, Uses

LOOKUPS = ("getattr", "hasattr", "setattr", "delattr")


def short_members(
    trees: dict[str, ast.Module], uses: Uses, libraries: dict[str, list[ast.Module]]
) -> Names:
    """`libraries` has the source of what the program imports, where that is known."""
    classes: dict[str, list[ast.ClassDef]] = defaultdict(list)  # namesakes count as one
    for tree in trees.values():
        for node in uses.nodes(tree, ast.ClassDef):
            classes[node.name].append(node)
    held = {name: _held_by(name, classes) for name in classes}
    kept = uses.strings | uses.of_callers | _of_others(trees, uses, libraries)
    loose = set()  # set from outside, and so perhaps on any object
    for module, tree in trees.items():
        kept |= {*bound(tree.body), *module.split(".")}  # a module may stand before a dot too
        loose |= {use.attr for use in _not_of_self(tree, uses) if type(use.ctx) is not ast.Load}
        for node in uses.nodes(tree, ast.ClassDef):
            relatives = [names for names in held.values() if names >= held[node.name]]
            kept.update(_named_in_scope(node), _looked_up(node, set().union(*relatives)))
            if node.keywords or not all(uses.is_known_class(tree, base) for base in node.bases):
                kept.update(*relatives)
    made = {name for each in classes.values() for node in each for name in _made_by(node)}
    changed = {name for name in made - kept if not name.startswith("__")}
    return _shared_out(changed, loose, list(held.values()))


def _shared_out(names: set[str], loose: set[str], objects: list[set[str]]) -> Names:
    numbers: dict[str, int] = {}
    for name in sorted(names, key=lambda name: (name in loose, name)):
        beside = numbers if name in loose else set().union(*(o for o in objects if name in o))
        taken = {numbers.get(other) for other in beside}
        numbers[name] = next(number for number in itertools.count() if number not in taken)
    return {name: f"{MEMBER}{number}" for name, number in numbers.items()}


def _held_by(name: str, classes: dict[str, list[ast.ClassDef]]) -> set[str]:
    """All that an object of a class may have."""
    family, members = [name], set()
    for each in family:  # which grows
        for node in classes.get(each, ()):
            family += {ast.unparse(base).split(".")[-1] for base in node.bases} - set(family)
            members |= {*bound(node.body), *(use.attr for use in _of_self(node))}
    return members


def _made_by(node: ast.ClassDef) -> set[str]:
    return {*bound(node.body), *(use.attr for use in _of_self(node) if type(use.ctx) is ast.Store)}


def _of_self(node: ast.ClassDef) -> list[ast.Attribute]:
    return [use for use in nodes(node, ast.Attribute) if is_name(use.value, "self")]


def _not_of_self(tree: ast.Module, uses: Uses) -> list[ast.Attribute]:
    own = {use for node in uses.nodes(tree, ast.ClassDef) for use in _of_self(node)}
    return [use for use in uses.nodes(tree, ast.Attribute) if use not in own]


def _named_in_scope(node: ast.ClassDef) -> Iterator[str]:
    """What a class's own statements name without a dot, but for its methods."""
    for statement in node.body:
        parts: list[ast.AST] = [statement]
        if isinstance(statement, ast.FunctionDef):
            parts = [*statement.decorator_list, statement.args]
        elif isinstance(statement, ast.ClassDef):
            yield statement.name
        yield from (name.id for part in parts for name in nodes(part, ast.Name))


def _looked_up(node: ast.ClassDef, members: set[str]) -> Iterator[str]:
    """Those that `getattr(self, ...)` may find: all, or those that start as its string does."""
    for call in nodes(node, ast.Call):
        if getattr(call.func, "id", "") in LOOKUPS and is_name(call.args[0], "self"):
            start = call.args[1]
            if isinstance(start, ast.JoinedStr):
                start = start.values[0]
            elif isinstance(start, ast.BinOp) and isinstance(start.op, ast.Add):
                start = start.left
            text = str(start.value) if isinstance(start, ast.Constant) else ""
            yield from (name for name in members if name.startswith(text))


def _of_others(
    trees: dict[str, ast.Module], uses: Uses, libraries: dict[str, list[ast.Module]]
) -> set[str]:
    """The members that an object from outside the program may have.

    Python's own and the libraries' are read from them. A module that imports anything else may be
    using anything, so all that it names after a dot is kept.
    """
    imported = {tree: uses.others_in(tree) for tree in trees.values()}
    packages = {package for each in imported.values() for package in each.values()}
    standard = [builtins, types, io, *map(__import__, packages & sys.stdlib_module_names)]
    kinds = [
        kind for module in standard for kind in vars(module).values() if isinstance(kind, type)
    ]
    names = {name for kind in kinds for name in dir(kind)}
    paths = [Path(getattr(module, "__file__", "")) for module in standard]
    sources = [ast.parse(path.read_bytes()) for path in paths if path.suffix == ".py"]
    for tree in itertools.chain(sources, *libraries.values()):
        names |= {use.attr for use in nodes(tree, ast.Attribute)}
        names |= {name for node in nodes(tree, ast.ClassDef) for name in bound(node.body)}
    for tree, others in imported.items():
        is_blind = set(others.values()) - libraries.keys() - sys.stdlib_module_names
        names |= {
            use.attr for use in _not_of_self(tree, uses) if is_blind or root_of(use) in others
        }
    return names
