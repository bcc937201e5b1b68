"""An organiser's formula, such as `2d6 + force / 2`. It is parsed, and never run as code."""

import ast
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from parsers.errors import Invalid, _
from parsers.french.folding import fold

LONGEST, MOST_DICE, MOST_FACES = 120, 20, 1000
_TOKEN = re.compile(r"\s*(?:([0-9]{0,6})d([0-9]{1,6})\b|([0-9]{1,6})\b|([a-z]+)\b|([-+*/()]))")
_OPERATIONS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: a // b if b else 0,
}


@dataclass(frozen=True)
class Jet:
    """Each name in `tree` is the number of an operand: dice, a figure or a characteristic."""

    tree: ast.expr
    operands: tuple[tuple[int, int] | int | str, ...]

    def total(self, values: Mapping[str, int], roll: Callable[[int], int]) -> int:
        def worth(operand: tuple[int, int] | int | str) -> int:
            if isinstance(operand, tuple):
                return sum(roll(operand[1]) for _die in range(operand[0]))
            return values[operand] if isinstance(operand, str) else operand

        return _value(self.tree, [worth(operand) for operand in self.operands])


def read_jet(written: str, characteristics: Collection[str]) -> Jet:
    text = fold(written.replace("×", "*").replace("−", "-")).strip()
    unreadable = Invalid(_("write dice, numbers, characteristics and + - * /, as in 2d6 + force"))
    if len(text) > LONGEST:
        raise Invalid(_("is over {max_length} characters", max_length=LONGEST))
    operands: list[tuple[int, int] | int | str] = []
    parts, known = [], {fold(name): name for name in characteristics}
    if _TOKEN.sub("", text):
        raise unreadable
    for count, faces, number, name, sign in _TOKEN.findall(text):
        if name and name not in known:
            raise Invalid(_("{name!r} is not among caracteristiques; add it there", name=name))
        parts.append(sign or f"n{len(operands)}")
        if not sign:
            operands.append(
                (int(count or 1), int(faces)) if faces else known.get(name, number and int(number))
            )
    dice = [operand for operand in operands if isinstance(operand, tuple)]
    if sum(count for count, _faces in dice) > MOST_DICE or not all(
        2 <= f <= MOST_FACES for _n, f in dice
    ):
        raise Invalid(
            _("takes at most {dice} dice, of 2 to {faces} faces", dice=MOST_DICE, faces=MOST_FACES)
        )
    try:
        jet = Jet(ast.parse(" ".join(parts), mode="eval").body, tuple(operands))
        jet.total(dict.fromkeys(characteristics, 0), lambda faces: 1)
    except (SyntaxError, ValueError):
        raise unreadable from None
    return jet


def _value(node: ast.expr, operands: list[int]) -> int:
    match node:
        case ast.Name(name):
            return operands[int(name[1:])]
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return _value(operand, operands) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, operation, right):
            return _OPERATIONS[type(operation)](_value(left, operands), _value(right, operands))
    raise ValueError(node)
