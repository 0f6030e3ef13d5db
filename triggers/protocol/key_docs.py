"""What a reply's keys mean, read from docstrings only when a schema is made: it would slow the server's start."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise

from pydantic.alias_generators import to_camel

from triggers.protocol.sending import SOURCES


def key_docs(reply: type) -> dict[str, str]:
    """The description of each key that has one, in a class, its bases, or the types that they are derived from."""
    sources = (SOURCES.get(base, base) for base in reversed(reply.__mro__))
    own = (source for source in sources if source.__module__.startswith("triggers."))
    return {key: text for one in own for key, text in _in_module(one.__module__).get(one.__name__, {}).items()}


@cache
def _in_module(name: str) -> dict[str, dict[str, str]]:
    tree = ast.parse(inspect.getsource(sys.modules[name]))
    return {node.name: _in_class(node) for node in tree.body if isinstance(node, ast.ClassDef)}


def _in_class(node: ast.ClassDef) -> dict[str, str]:
    found = {one.name: ast.get_docstring(one) for one in node.body if isinstance(one, ast.FunctionDef)}
    for pair in pairwise(node.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                found[name] = inspect.cleandoc(text)
    return {to_camel(name): text for name, text in found.items() if text}
