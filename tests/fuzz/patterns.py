"""Texts drawn from the parsers' own regular expressions, which know best what they look for."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from re import _parser as tree

from tests.fuzz.texts import Pump

_ALPHABET = "abe AB19,.:-+'(«\n"
_DEAD_ENDS = ("", "\0", " §", "z", " z z")


@cache
def patterns_in(package):
    """By name, those that a package, or a module, keeps at its top level."""
    root = import_module(package)
    below = pkgutil.walk_packages(getattr(root, "__path__", ()), f"{package}.")
    found = {}
    for module in (root, *(import_module(one.name) for one in below)):
        for name, value in vars(module).items():
            for pattern in _held_by(value):
                found.setdefault(pattern, f"{module.__name__}.{name}")
    return found


def _held_by(value):
    if isinstance(value, re.Pattern) and isinstance(value.pattern, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _held_by(item)


def sample(pick, pattern):
    """A text that it would match, but for its lookarounds."""
    return "".join(_walk(pick, tree.parse(pattern.pattern, pattern.flags), None))


def stalling(pick, pattern):
    """A match that goes round one of its loops, or starts afresh, for ever, and then fails."""
    loops = []
    pieces = list(_walk(pick, tree.parse(pattern.pattern, pattern.flags), loops))
    cut = pick.randint(1, len(pieces) or 1)
    start, end = pick.choice([*loops, *loops, (0, cut)])
    unit = "".join(pieces[start:end]) + (pick.choice(("", " ")) if start == 0 else "")
    return Pump("".join(pieces[:start]), unit or " ", pick.choice(_DEAD_ENDS))


def _walk(pick, nodes, loops, pieces=None):
    pieces = [] if pieces is None else pieces
    for kind, value in nodes:
        if kind is tree.LITERAL:
            pieces.append(chr(value))
        elif kind in (tree.ANY, tree.NOT_LITERAL):
            pieces.append(pick.choice(_ALPHABET))
        elif kind is tree.IN:
            pieces.append(_one_of(pick, value))
        elif kind is tree.BRANCH:
            _walk(pick, pick.choice(value[1]), loops, pieces)
        elif kind in (tree.SUBPATTERN, tree.ATOMIC_GROUP):
            _walk(pick, value[-1] if kind is tree.SUBPATTERN else value, loops, pieces)
        elif kind in (tree.MAX_REPEAT, tree.MIN_REPEAT, tree.POSSESSIVE_REPEAT):
            least, most, body = value
            for _ in range(pick.randint(least, min(most, least + 2))):
                start = len(pieces)
                _walk(pick, body, loops, pieces)
                if loops is not None and most > 2:
                    loops.append((start, len(pieces)))
    return pieces


def _one_of(pick, items):
    kind, value = pick.choice(items)
    if items[0][0] is tree.NEGATE:
        return pick.choice(_ALPHABET)
    if kind is tree.CATEGORY:
        return {tree.CATEGORY_DIGIT: "7", tree.CATEGORY_SPACE: pick.choice(" \n")}.get(value, "a")
    return chr(value if kind is tree.LITERAL else pick.randint(*value))
