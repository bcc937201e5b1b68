"""The commands that only a Maître de Danse has."""

import re
from dataclasses import dataclass

from parsers.moves.bal.marks import MarkReader
from parsers.moves.commands import Takes, Verb
from parsers.moves.french.names import Named, Names
from parsers.moves.french.rewriting import covered
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.judging import VALIDATE

VERBS = (
    # `thème lune` and `thèmes lune et épée` are marks, on a line of their own under `note X :`.
    Verb(
        "thèmes",
        r"(?:les )?themes(?: du bal)?(?: sont| seront|(?= :| \w+ ,))|theme(?= : \w+ (?:,|et) )",
    ),
    Verb("couple", r"(?:(?:former|fixer) (?:le |un )?)?couple(?! d honneur)"),
    Verb(
        "passe supplémentaire",
        r"(?:(?:ajouter|j ajoute|j accorde) )?(?:une )?"
        r"(?:passe (?:supplementaire|de plus)|(?:seconde|deuxieme) passe)",
        Takes.NOTHING,
    ),
    Verb("encourager", r"encourager|encouragez|(?:j )?encourage|encouragements?(?: a| pour)?"),
    Verb("rappel", r"(?:rappeler|(?:je )?rappelle|rappel)(?: a l ordre)?(?: a| pour| de| d)?"),
    Verb("défi", r"(?:(?:je )?lancer? (?:un|le) )?(?:nouveau )?defis?"),
    Verb("départage", r"departager|(?:je )?departage"),
    VALIDATE,
)

_AND = re.compile(r"\s+(?:et|avec)\s+|\s*[,&+/]\s*", re.IGNORECASE)
_LONGEST_NAME = 100
_QUOTED = re.compile(r"[«\"“]\s*(\S.*)[»\"”]", re.DOTALL)
_AROUND_A_MARK = phrase(
    r"[^\w\s]|l|le|la|les|du|de|des|et|a|au|en|pour|ce|cette|dans|mouvement|points?|sont|est|sera"
    r"|compt\w+|va(?:ut|lent|udra)|doubl\w+|x|2|deux|fois"
)


@dataclass(frozen=True)
class Challenge:
    """Marks that count double, or else free words."""

    marks: tuple[str, ...] = ()
    words: str = ""


def read_pair(argument: str, players: Names) -> tuple[Named, Named] | None:
    """`X et Y`, where either name may itself hold an `et`."""
    pairs = [
        (players.named(argument[: link.start()]), players.named(argument[link.end() :]))
        for link in _AND.finditer(argument, 0, _LONGEST_NAME)
    ]
    return max(pairs, key=lambda pair: sum(bool(named.keys) for named in pair), default=None)


def read_challenge(argument: str, marks: MarkReader) -> Challenge | None:
    """`ironie`, `l'ironie compte double`, or `« a sentence in quotes »`."""
    if quoted := _QUOTED.fullmatch(argument):
        return Challenge(words=quoted[1].rstrip())
    text = Text.of(argument)
    found = list(marks.marks_in(text))
    named = covered(words for _, words in found)
    others = (Span(text, i, i + 1) for i in range(len(text.words)) if i not in named)
    if not found or not all(word.opening(_AROUND_A_MARK) for word in others):
        return None
    return Challenge(marks=tuple(mark for mark, _ in found))
