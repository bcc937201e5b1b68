"""What the arbiter's commands have in common in the games whose texts he judges."""

import re

from parsers.moves.commands import Command, Takes, Verb
from parsers.moves.french.names import Named, Names
from parsers.moves.french.text import Text

VALIDATE = Verb(
    "valider", r"(?:valider|(?:je )?valide)(?: les? (?:notes|decompte))?", Takes.NOTHING
)

_TO_ORDER = re.compile(r"(?<!\s)\s+[àa] l['’]ordre\b", re.IGNORECASE)
_IN_FAVOUR = re.compile(
    r"^(?:pour |à |en faveur d(?:e |['’])|(?:l['’])?(?:or|argent) ?(?:[àa:]|pour) )"
)
_HIS_TEXT = re.compile(
    r"^(?:du |de )?(?:l[ea] |l['’])?(?:stand|[ée]choppe|rp|tirade|r[ée]plique) d(?:e |['’])",
    re.IGNORECASE,
)


def read_addressee(command: Command, players: Names) -> tuple[Named, str]:
    """`X : the rest`, with or without its colon."""
    target, body = command.target_and_body()
    target = _TO_ORDER.sub("", _HIS_TEXT.sub("", _IN_FAVOUR.sub("", target)))
    named = players.named(target)
    if named.keys:
        return named, body
    text = Text.of(command.argument)
    opening = players.opening(text.whole)
    if not opening.keys or (body and ":" in command.argument.split("\n")[0]):
        return named, body
    last = text.tokens[len(Text.of(opening.written).words) - 1]
    return opening, text.source[last.end :].lstrip(" ,-–—")
