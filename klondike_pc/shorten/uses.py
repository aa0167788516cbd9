"""Chooses short names for a module's own functions and values, and for parameters. A name is
changed only if all its uses can be seen."""

import ast
import builtins
import itertools
import re
from collections import Counter, defaultdict
from typing import Any

from klondike_pc.shorten.tree import bound, count_bindings, is_name, nodes, walk

EXPORTED, INTERNAL, MEMBER = "n", "_n", "_"  # a number follows each
_PRIVATE = re.compile(r"_[A-Za-z]\w*")

Names = dict[str, str]


class Uses:
    """How the whole program uses its names."""

    def __init__(self, trees: dict[str, ast.Module], callers: list[ast.Module]) -> None:
        self._trees = trees
        self._by_kind: dict[ast.Module, dict[type, list[Any]]] = {}
        self.bindings: dict[ast.Module, Counter[str]] = {}
        self.assigned: set[str] = set()  # as an attribute of anything
        self.strings: set[str] = set()
        self.of_callers: set[str] = set()  # all that they may read, set or override
        self._spelt: set[str] = set()  # as a string, a keyword, or a member of who knows what
        self._imported: set[tuple[str, str]] = set()
        self._through_module: set[tuple[str, str]] = set()  # read as module.name
        self._kept: set[tuple[str, str]] = set()
        self._open: set[str] = set()  # modules used as values: anything may be read of them
        for tree in trees.values():
            self._read(tree, self._imported)
        for tree in callers:
            self._read(tree, self._kept)
            self._read_caller(tree)
        self._spelt |= self.strings | self.of_callers
        starts = tuple(start[0] for start in map(_PRIVATE.match, self.strings) if start)
        for tree in trees.values():  # a private name may be built from its start
            self._spelt |= {
                name for name in self.bindings[tree] if name and name.startswith(starts)
            }

    def nodes(self, tree: ast.Module, kind: type) -> list[Any]:
        """A module's nodes of one kind."""
        return self._by_kind[tree][kind]

    def is_reachable(self, module: str, name: str) -> bool:
        """Whether a module's name may be read other than by an import in the program."""
        is_open = module in self._open and not name.startswith("_")
        return (
            is_open
            or name in self._spelt
            or (module, name) in self._through_module
            or (module, name) in self._kept
        )

    def modules_in(self, tree: ast.Module) -> Names:
        """The program's modules that a tree imports, by names that mean nothing else there."""
        imports = Counter(self._module_imports(tree))
        return {
            name: module
            for (name, module), count in imports.items()
            if count == self.bindings[tree][name]
        }

    def short_names(self, module: str) -> Names:
        """A module's new names, each of which applies to all its scopes alike."""
        tree = self._trees[module]
        own = {name for name in bound(tree.body) if not name.startswith("__")}
        if module in self._open:
            own = {name for name in own if name.startswith("_")}
        parameters = {node.arg for node in self.nodes(tree, ast.arg)}
        parameters -= {"self", *bound(tree.body), *dir(builtins)}
        imports = [
            (node.module, alias)
            for node in self.nodes(tree, ast.ImportFrom)
            for alias in node.names
        ]
        borrowed = {
            alias.asname or alias.name for source, alias in imports if source in self._trees
        }
        fixed = self._spelt | {name for source, name in self._kept if source == module}
        fixed |= {name.rpartition(".")[2] for name in self._trees if name.startswith(f"{module}.")}
        fixed |= set(dict(self._module_imports(tree)))
        fixed |= {
            alias.asname or alias.name
            for node in self.nodes(tree, ast.Import)
            for alias in node.names
        }
        fixed |= {name for node in self.nodes(tree, ast.ClassDef) for name in bound(node.body)}
        if module in self._open:
            fixed |= borrowed | {alias.asname or alias.name for _, alias in imports}
            fixed |= {
                node.name
                for statement in tree.body
                if not isinstance(statement, (ast.FunctionDef, ast.ClassDef))
                for node in nodes(statement, ast.FunctionDef) + nodes(statement, ast.ClassDef)
            }
        names = sorted((own | parameters | borrowed) - fixed - set(dir(builtins)))
        # A const() whose name starts with an underscore is not stored, so nothing can import it.
        exported = [name for name in names if (module, name) in self._imported]
        internal = [name for name in names if name not in exported]
        return _numbered(exported, EXPORTED) | _shared_between_functions(tree, internal)

    def others_in(self, tree: ast.Module) -> Names:
        """The packages outside the program that a tree imports from, by the names that it binds."""
        imports = [
            (alias, alias.name) for node in self.nodes(tree, ast.Import) for alias in node.names
        ]
        imports += [
            (alias, node.module)
            for node in self.nodes(tree, ast.ImportFrom)
            for alias in node.names
            if node.module not in self._trees and alias.name != "const"
        ]
        return {alias.asname or alias.name: source.split(".")[0] for alias, source in imports}

    def is_known_class(self, tree: ast.Module, base: ast.expr) -> bool:
        """Whether a base can only mean a built-in class, or the program's class of that name."""
        if isinstance(base, ast.Attribute):
            module = self.modules_in(tree).get(ast.unparse(base.value))
            return bool(module and self._is_known_class(self._trees[module], base.attr))
        return self._is_known_class(tree, ast.unparse(base))

    def _is_known_class(self, tree: ast.Module, name: str) -> bool:
        defined = sum(node.name == name for node in self.nodes(tree, ast.ClassDef))
        imported = [
            self._trees.get(node.module)
            for node in self.nodes(tree, ast.ImportFrom)
            for alias in node.names
            if alias.name == name and not alias.asname
        ]
        if defined + len(imported) != self.bindings[tree][name]:
            return False
        if not (defined or imported):
            return hasattr(builtins, name)
        return all(
            source and source is not tree and self._is_known_class(source, name)
            for source in imported
        )

    def _module_imports(self, tree: ast.Module) -> list[tuple[str, str]]:
        return [
            (alias.asname or alias.name, f"{node.module}.{alias.name}")
            for node in self.nodes(tree, ast.ImportFrom)
            for alias in node.names
            if f"{node.module}.{alias.name}" in self._trees
        ]

    def _read(self, tree: ast.Module, imported: set[tuple[str, str]]) -> None:
        parts, self._by_kind[tree] = walk(tree), defaultdict(list)
        for node in parts:
            self._by_kind[tree][type(node)].append(node)
        self.bindings[tree] = count_bindings(parts)
        modules, plain = self.modules_in(tree), set()
        classes = self.nodes(tree, ast.ClassDef)
        own = {
            use
            for node in classes
            for use in nodes(node, ast.Attribute)
            if is_name(use.value, "self")
        }
        for node in self.nodes(tree, ast.ImportFrom):
            imported |= {(node.module, alias.name) for alias in node.names}
        self._spelt |= {node.arg for node in self.nodes(tree, ast.keyword)}
        self.strings |= {
            node.value for node in self.nodes(tree, ast.Constant) if type(node.value) is str
        }
        for node in self.nodes(tree, ast.Attribute):
            if not isinstance(node.ctx, ast.Load):
                self.assigned.add(node.attr)
            if isinstance(node.value, ast.Name) and node.value.id in modules:
                imported.add((modules[node.value.id], node.attr))
                self._through_module.add((modules[node.value.id], node.attr))
                plain.add(node.value)
            elif node not in own:
                self._spelt.add(node.attr)
        for node in self.nodes(tree, ast.Call):
            if is_name(node.func, "setattr"):
                self.assigned |= {
                    str(part.value) for part in node.args if type(part) is ast.Constant
                }
        values = {node.id for node in self.nodes(tree, ast.Name) if node not in plain}
        self._open |= {module for name, module in self._module_imports(tree) if name in values}

    def _read_caller(self, tree: ast.Module) -> None:
        """It is not renamed, and may extend a class, or patch anything that it spells."""
        self.of_callers |= {node.attr for node in self.nodes(tree, ast.Attribute)}
        self.of_callers |= {
            name for node in self.nodes(tree, ast.ClassDef) for name in bound(node.body)
        }
        for node in self.nodes(tree, ast.Constant):
            if type(node.value) is str:
                self.of_callers.update(node.value.split("."))
                self.assigned.update(node.value.split("."))
        imports = self.nodes(tree, ast.ImportFrom)
        self._open |= {node.module for node in imports if node.names[0].name == "*"}
        self._open |= {a.name for node in self.nodes(tree, ast.Import) for a in node.names}


def _shared_between_functions(tree: ast.Module, names: list[str]) -> Names:
    """Two share a number if both occur only inside functions, and never in the same one."""
    blocks = [tree.body] + [node.body for node in tree.body if type(node) is ast.ClassDef]
    functions = [walk(node) for block in blocks for node in block if type(node) is ast.FunctionDef]
    inside = {part for parts in functions for part in parts[1:]}
    everywhere = _spelt_in([part for part in walk(tree) if part not in inside])
    scopes = [_spelt_in(parts) for parts in functions]
    numbers = {name: number for number, name in enumerate(n for n in names if n in everywhere)}
    first = len(numbers)
    for name in names:
        taken = {numbers.get(other) for scope in scopes if name in scope for other in scope}
        numbers.setdefault(name, next(n for n in itertools.count(first) if n not in taken))
    return {name: f"{INTERNAL}{number}" for name, number in numbers.items()}


def _spelt_in(parts: list[Any]) -> set[str]:
    return {*count_bindings(parts), *(part.id for part in parts if type(part) is ast.Name)}


def _numbered(names: list[str], prefix: str) -> Names:
    return {name: f"{prefix}{number}" for number, name in enumerate(names)}
