"""The usual notation of a roll: `2d6+1`, `4d6kh3`, `2d20kl1`, `2d6!`, `3d6 >= 12`."""

import re
from dataclasses import dataclass

_COUNTS = {"un": 1, "une": 1, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "six": 6, "dix": 10}
_NUMBER = r"[0-9]{1,1000}"
DICE = (
    rf"(?<![\w.,'’])(?:(?P<count>{_NUMBER}|(?:{'|'.join(_COUNTS)})(?= )) ?)?"
    rf"(?:d|d[eé]s? ?(?:[aà] |de )?)(?P<faces>{_NUMBER}|%)(?: faces)?"
)
# With a space before it, `!` is only French punctuation.
_TERM = re.compile(
    rf"{DICE}(?P<early>!)?(?: ?k(?P<end>[hl])?(?P<kept>{_NUMBER})?)?(?P<late>!)?(?![\w%])"
    rf"|(?P<figure>{_NUMBER})(?![\w%]|[.,]\d)",
    re.IGNORECASE,
)
_SIGN = re.compile(r" ?([-+−–]) ?")
_TARGET = re.compile(rf" ?(>=|<=|=>|=<|[≥≤<>=]) ?(-?{_NUMBER})(?!\w|[.,]\d)")
_SPELLINGS = {"=>": "≥", ">=": "≥", "=<": "≤", "<=": "≤"}


@dataclass(frozen=True)
class Term:
    """With no `faces`, it is the figure `count`. `kept` dice are the highest, unless `lowest`."""

    sign: int
    count: int
    faces: int | None = None
    explodes: bool = False
    kept: int | None = None
    lowest: bool = False

    def __str__(self) -> str:
        dice = "" if self.faces is None else f"d{self.faces}{'!' * self.explodes}"
        kept = "" if self.kept is None else f"k{'l' if self.lowest else 'h'}{self.kept}"
        return f"{'-' if self.sign < 0 else '+'}{self.count}{dice}{kept}"


@dataclass(frozen=True)
class Notation:
    terms: tuple[Term, ...]
    comparison: str = ""
    target: int = 0

    def __str__(self) -> str:
        total = "".join(map(str, self.terms)).removeprefix("+")
        return f"{total} {self.comparison} {self.target}" if self.comparison else total

    def is_met_by(self, total: int) -> bool:
        order = "<" if total < self.target else ">" if total > self.target else "="
        return order in {"≥": ">=", "≤": "<="}.get(self.comparison, self.comparison)


def read_notation(text: str) -> tuple[Notation, str] | None:
    """The one with which the text opens, and what follows it."""
    terms, sign, end, position = list[Term](), 1, 0, 0
    while found := _TERM.match(text[position:]):
        terms.append(_term(found, sign))
        end = position + found.end()
        if not (joint := _SIGN.match(text, end)):
            break
        sign, position = 1 if joint[1] == "+" else -1, joint.end()
    if all(term.faces is None for term in terms):
        return None
    if target := _TARGET.match(text, end):
        comparison = _SPELLINGS.get(target[1], target[1])
        return Notation(tuple(terms), comparison, int(target[2])), text[target.end() :]
    return Notation(tuple(terms)), text[end:]


def _term(found: re.Match[str], sign: int) -> Term:
    if found["figure"]:
        return Term(sign, int(found["figure"]))
    count, keeps = (found["count"] or "1").lower(), "k" in found[0].lower()
    return Term(
        sign,
        _COUNTS.get(count) or int(count),
        100 if found["faces"] == "%" else int(found["faces"]),
        explodes=bool(found["early"] or found["late"]),
        kept=int(found["kept"] or 1) if keeps else None,
        lowest=(found["end"] or "").lower() == "l",
    )
