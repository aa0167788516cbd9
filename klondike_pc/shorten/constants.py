"""Writes whole-number constants out where they are used, which saves a board their names."""

import ast

from klondike_pc.shorten.tree import is_name, walk
from klondike_pc.shorten.uses import Uses

_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Constant)


def write_out(trees: dict[str, ast.Module], uses: Uses) -> None:
    """Change each module's tree. A definition stays if it may still be read.

    A constant is a name in capitals that a module binds exactly once, at its top level, to
    arithmetic on whole numbers and on other constants; and that nothing assigns as an attribute.
    """
    values: dict[str, dict[str, int]] = {module: {} for module in trees}
    known = -1
    while known < (known := sum(map(len, values.values()))):
        for module, tree in trees.items():
            for name, value in _definitions(tree, values, values[module]):
                if uses.bindings[tree][name] == 1 and name not in uses.assigned:
                    values[module][name] = value
    imports = [
        (module, alias.asname or alias.name, str(node.module), alias.name)
        for module, tree in trees.items()
        for node in uses.nodes(tree, ast.ImportFrom)
        for alias in node.names
    ]
    gone = {
        (module, name)
        for module in trees
        for name in values[module]
        if not uses.is_reachable(module, name)
    }
    acting = _acting(trees)
    gone -= {(module, bound) for module, bound, source, _ in imports if source in acting}
    while (
        needed := {
            (source, name) for module, bound, source, name in imports if (module, bound) not in gone
        }
        & gone
    ):
        gone -= needed
    for module, tree in trees.items():
        _Writer(values[module], {name for source, name in gone if source == module}).visit(tree)
        _drop_idle_const(tree)


def _drop_idle_const(tree: ast.Module) -> None:
    if not any(is_name(node, "const") for node in walk(tree)):
        tree.body = [
            ast.copy_location(ast.Pass(), node) if _imports_const(node) else node
            for node in tree.body
        ]


def _imports_const(node: ast.stmt) -> bool:
    return type(node) is ast.ImportFrom and ast.unparse(node) == "from micropython import const"


def _acting(trees: dict[str, ast.Module]) -> set[str]:
    """The modules whose import may do more than define things, and so cannot be left out."""
    acting, loads = set(), {module: {module.rpartition(".")[0]} for module in trees}
    for module, tree in trees.items():
        for statement in tree.body:
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
                continue
            for node in walk(statement):
                if isinstance(node, ast.ImportFrom):
                    loads[module] |= {f"{node.module}.{alias.name}" for alias in node.names}
                    loads[module].add(str(node.module))
                elif isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
                    acting.add(module)
                elif isinstance(node, (ast.Attribute, ast.Subscript)):
                    acting |= set() if isinstance(node.ctx, ast.Load) else {module}
    while more := {module for module in trees if loads[module] & acting} - acting:
        acting |= more
    return acting


def _definitions(
    tree: ast.Module, values: dict[str, dict[str, int]], own: dict[str, int]
) -> list[tuple[str, int]]:
    found = []
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            theirs = values.get(node.module or "", {})
            found += [(a.asname or a.name, theirs[a.name]) for a in node.names if a.name in theirs]
        elif isinstance(node, ast.Assign) and [type(name) for name in node.targets] == [ast.Name]:
            value, name = node.value, vars(node.targets[0])["id"]
            if name in own or not name.isupper():
                continue
            if isinstance(value, ast.Call) and is_name(value.func, "const") and value.args:
                value = value.args[0]
            names = [part for part in walk(value) if not isinstance(part, _ARITHMETIC)]
            if all(isinstance(part, ast.Name) and part.id in own for part in names):
                number = eval(ast.unparse(value), {}, own)
                found += [(name, number)] * (type(number) is int)
    return found


class _Writer(ast.NodeTransformer):
    def __init__(self, values: dict[str, int], gone: set[str]) -> None:
        self._values, self._gone = values, gone

    def visit_Name(self, node: ast.Name) -> ast.AST:  # noqa: N802
        if node.id in self._values and isinstance(node.ctx, ast.Load):
            return ast.parse(str(self._values[node.id]), mode="eval").body
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:  # noqa: N802
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:  # noqa: N802
        if isinstance(node.targets[0], ast.Name) and node.targets[0].id in self._gone:
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:  # noqa: N802
        node.names = [
            alias for alias in node.names if (alias.asname or alias.name) not in self._gone
        ]
        return node if node.names else ast.copy_location(ast.Pass(), node)
