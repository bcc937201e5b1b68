"""`Je pourrais charger`, `j'aurais bien esquivé`: what one only thinks of, fears or regrets."""

from parsers.moves.french.text import Span, phrase

_MUSES = phrase(
    r"(?:(?:pourr|devr|aur|voul|all|compt|pens)ai[st](?: (?:bien|du|pu|voulu|aime|prefere))*"
    r"|(?:peur|crainte|risque|reve|(?<=suis )tentee?|question|tot pour) (?:de|d)|songe(?:ais)? a"
    r"|faut il|(?:demande|sais pas|verrai) si (?:je|j)(?: vais)?)(?: me| m| aller)?"
    r"(?: (?:jouer|prendre))?(?: l[ea]?)?$"
)


def is_mused(deed: Span) -> bool:
    return bool(deed.before.find(_MUSES))
