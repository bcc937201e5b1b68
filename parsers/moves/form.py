"""An organiser's PMs: `ouvrir joute`, the form that he sends back, `publier` and `annuler`."""

import re
from dataclasses import dataclass

from parsers.bbcode import own_words
from parsers.french.folding import fold, tidy
from parsers.french.names import name_words
from parsers.moves.commands import Takes, Verb, read_commands

SPEECH = "discours"
_VERBS = (
    Verb("ouvrir", "ouvrir|ouvrez|ouvre|organiser"),
    Verb("publier", "publier", Takes.NOTHING),
    Verb("annuler", "annuler", Takes.NOTHING),
)
_FIELD = re.compile(r"[-*• ]*([^\W\d][\w' ]{0,24}?) ?[:=](.*)")
_ARTICLES = frozenset({"un", "une", "le", "la", "l", "nouveau", "nouvelle", "d", "de"})


@dataclass(frozen=True)
class FormMessage:
    """`game` follows `ouvrir`. Keys are folded, with `_` for spaces."""

    verb: str | None
    game: str
    fields: dict[str, str]


def read_form(message: str) -> FormMessage:
    """The speech comes last, and runs to the end of the message."""
    fields: dict[str, str] = {}
    other_lines = []
    lines = own_words(tidy(message)).split("\n")
    for index, line in enumerate(lines):
        field = _FIELD.fullmatch(line.strip())
        key = fold(field[1]).strip().replace(" ", "_") if field else ""
        if field is None or key == "ouvrir" or field[2].startswith("//"):
            other_lines.append(line)
        elif key == SPEECH:
            fields[key] = "\n".join([field[2], *lines[index + 1 :]]).strip()
            break
        else:
            fields[key] = field[2].strip()
    command = next((c for c in read_commands("\n".join(other_lines), _VERBS, "") if c.verb), None)
    if command is None:
        return FormMessage(None, "", fields)
    return FormMessage(command.verb, game_name(command.argument), fields)


def game_name(written: str) -> str:
    """`le Bal simplifié` gives `bal-simplifie`."""
    return "-".join(word for word in name_words(written) if word not in _ARTICLES)
