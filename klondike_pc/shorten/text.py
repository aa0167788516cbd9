"""From a module's text to the tree that a board would run, and back to text."""

import ast

from klondike_pc.shorten.tree import count_bindings, is_name, walk

_FLAG = "TYPE_CHECKING"
_LINE_MARK = "__line_"


def untyped(tree: ast.Module) -> ast.Module:
    """Drop what only the type checker reads. A board never runs it."""
    flags = [
        node
        for node in tree.body
        if isinstance(node, ast.Assign)
        and is_name(node.targets[0], _FLAG)
        and ast.unparse(node) == f"{_FLAG} = False"
    ]
    parts = walk(tree)
    is_off = bool(flags) and count_bindings(parts)[_FLAG] == 1
    tests = [node for node in parts if type(node) is ast.If and is_name(node.test, _FLAG)]
    unseen: list[ast.stmt] = [node for node in tests if is_off and not node.orelse]
    if is_off and sum(is_name(node, _FLAG) for node in parts) == len(unseen) + 1:
        unseen += flags
    for node in parts:
        if type(node) is ast.arg:
            node.annotation = None
        elif type(node) is ast.FunctionDef:
            node.returns = None
        for block in _blocks(node):
            block[:] = [_plain(statement, statement in unseen) for statement in block]
    return tree


def _plain(statement: ast.stmt, is_unseen: bool) -> ast.stmt:
    if is_unseen or (isinstance(statement, ast.ImportFrom) and statement.module == "__future__"):
        return ast.copy_location(ast.Pass(), statement)
    if isinstance(statement, ast.AnnAssign):
        plain = ast.Assign([statement.target], statement.value) if statement.value else ast.Pass()
        return ast.copy_location(plain, statement)
    return statement


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    if not isinstance(node, (ast.Module, ast.stmt, ast.ExceptHandler)):
        return []
    return [
        block for field in ("body", "orelse", "finalbody") if (block := getattr(node, field, []))
    ]


class _FormatCalls(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:  # noqa: N802
        return self.generic_visit(_as_format_call(node))


def _as_format_call(string: ast.JoinedStr) -> ast.Call:
    """An f-string as a board reads it. Each Python writes one its own way, some over many lines."""
    values: list[ast.expr] = []

    def template(joined: ast.JoinedStr) -> str:
        text = ""
        for part in joined.values:
            if isinstance(part, ast.FormattedValue):
                values.append(part.value)
                conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
                spec = part.format_spec
                text += "{" + conversion
                text += (":" + template(spec) if isinstance(spec, ast.JoinedStr) else "") + "}"
            elif isinstance(part, ast.Constant):
                text += str(part.value).replace("{", "{{").replace("}", "}}")
        return text

    return ast.Call(ast.Attribute(ast.Constant(template(string)), "format", ast.Load()), values, [])


def on_the_same_lines(tree: ast.Module) -> str:
    """The text of a tree, with each statement on the line that it came from."""
    parts = walk(tree)
    if any(type(node) is ast.JoinedStr for node in parts):
        _FormatCalls().visit(tree)
    for node in parts:
        if type(node) is ast.Assign:
            node.targets, node.value = list(map(_bare, node.targets)), _bare(node.value)
        clauses = list(getattr(node, "handlers", ()))
        if isinstance(node, ast.If) and [type(part) for part in node.orelse] == [ast.If]:
            clauses = node.orelse[:]  # an elif
        for block in _blocks(node):
            if block != clauses:
                block[:] = [part for statement in block for part in _marked(statement)]
        # A mark cannot stand before such a clause, so it ends the block above.
        for above, clause in zip([node, *clauses], clauses, strict=False):
            above.body.append(_mark(clause.lineno))
    lines: list[str] = []
    for line in ast.unparse(tree).split("\n"):
        if line.strip().startswith(_LINE_MARK):
            lines += [""] * (int(line.strip().removeprefix(_LINE_MARK)) - 1 - len(lines))
        elif line:
            lines.append(line)
    return "\n".join(lines) + "\n"


def _bare(node: ast.expr) -> ast.expr:
    """A tuple without its brackets. With them, `a, b = x, y` would allocate one on a board."""
    return ast.Name(ast.unparse(node)[1:-1]) if type(node) is ast.Tuple and node.elts else node


def _marked(statement: ast.stmt) -> list[ast.stmt]:
    if not hasattr(statement, "lineno"):  # a mark already
        return [statement]
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return [_mark(first), ast.Pass() if is_docstring else statement]


def _mark(line: int) -> ast.stmt:
    return ast.Expr(ast.Name(f"{_LINE_MARK}{line}", ast.Load()))
