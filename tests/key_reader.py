"""Reads from source which sentences it asks for. In a key, `{}` is a part that it cannot tell."""

import ast
import re
from itertools import product

UNKNOWN = "{}"
# The calls that take a key, and what each puts before it.
_CALLS = {"words": "", "phrase": "", "Phrase": "", "because": "fault."}


def keys_in(source, groups):
    """Each key with the names of the facts that it is given, or None if they cannot be told.

    Outside a call, a text is taken for a key if it begins with one of the `groups` and a dot.
    """
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for child in ast.iter_child_nodes(node):
            child.parent = node
    asked, loose = [], set()
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [key, *more], named) if (
                name in _CALLS
            ):
                facts = {each.arg for each in named}
                facts = None if more or None in facts else facts
                asked += [(_CALLS[name] + text, facts) for text in _texts(key)]
            case ast.Constant() | ast.JoinedStr() | ast.BinOp():
                if not isinstance(node.parent, ast.JoinedStr | ast.BinOp):
                    loose |= _texts(node)
    shape = re.compile(rf"({'|'.join(groups)}|{{}})\.[\w.{{}}-]+")
    for text in filter(shape.fullmatch, loose):
        if not any(f"{key}.".startswith(f"{text}.") for key, _ in asked):  # nor the stem of one
            asked.append((text, None))
    return [(key, facts) for key, facts in asked if key != UNKNOWN]


def _texts(node):
    """All that an expression can be."""
    match node:
        case ast.Constant(str(text)):
            return {text}
        case ast.FormattedValue(value):
            return _texts(value)
        case ast.IfExp(_, first, second) | ast.BoolOp(_, [first, second]):
            return _texts(first) | _texts(second)
        case ast.JoinedStr(parts):
            return set(map("".join, product(*map(_texts, parts))))
        case ast.BinOp(left, ast.Add(), right):
            return set(map("".join, product(_texts(left), _texts(right))))
        case ast.Name():
            return {text for value in _values(node) for text in _texts(value)}
    return {UNKNOWN}


def _values(name):
    """The expressions that a variable is given, with None for any that cannot be told."""
    inside, scope = {name}, name
    while scope := getattr(scope, "parent", None):
        inside.add(scope)
        for loop in [scope] if isinstance(scope, ast.For) else getattr(scope, "generators", ()):
            for place, target in enumerate(getattr(loop.target, "elts", [loop.target])):
                if getattr(target, "id", "") == name.id and loop.iter not in inside:
                    return [None] if place else _items(loop.iter)
        if isinstance(scope, ast.FunctionDef | ast.AsyncFunctionDef | ast.Module):
            given = [each.parent for each in _bindings(scope, name.id)]
            if any(isinstance(each, ast.AugAssign) or each in inside for each in given):
                return [None]  # it is made from itself
            if given:
                return [each.value if isinstance(each, ast.Assign) else None for each in given]
    return [None]


def _bindings(scope, name):
    for node in ast.iter_child_nodes(scope):
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        if (is_stored and getattr(node, "id", "") == name) or (
            isinstance(node, ast.arg) and node.arg == name
        ):
            yield node
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.comprehension):
            yield from _bindings(node, name)


def _items(node):
    """What a loop over this gives first."""
    match node:
        case ast.Tuple(items) | ast.List(items) | ast.Dict(items):
            return items
        case ast.Call(ast.Attribute(table, "items")):
            return _items(table)
        case ast.Name():
            return [item for value in _values(node) for item in _items(value)]
    return [None]
