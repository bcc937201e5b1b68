"""The arbiter's commands: one a line, among greetings."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from parsers.bbcode import Illustrated
from parsers.french.names import Named, Names, name_words
from parsers.french.spelling import SHORTEST_FORGIVEN, Keywords
from parsers.french.text import Span, Text, clean, phrase
from parsers.limits import MOST_COMMAND_LINES, MOST_COMMANDS
from parsers.moves.reading import Context

POLITENESS = (
    r"bonjour|bonsoir|salut|coucou|hello|merci|beaucoup|d avance|svp|stp|s il (?:vous|te) plait"
    r"|cordialement|amicalement|bien a vous|bonne (?:journee|soiree|nuit)|a bientot|a vous"
    r"|(?:cher |messire |mon bon |le )?heraut|messire|cher|a tous|voila|ok"
)


class Takes(Enum):
    NOTHING = auto()
    LINE = auto()
    PARAGRAPH = auto()  # `note X :` with a mark a line
    TEXT = auto()  # everything up to the next command


@dataclass(frozen=True)
class Verb:
    """`pattern` matches the folded first words of a line. `read` gives what the rest means."""

    name: str
    pattern: str
    takes: Takes = Takes.LINE
    read: Callable[["Command", Context], Any] | None = None


@dataclass(frozen=True)
class Command:
    """`verb` is None for a line that is neither a command nor a courtesy."""

    verb: str | None
    argument: str
    written: str
    # The name with which `argument` opens, where a form has given it: it may hold anything.
    target: str | None = None
    # The very post that it is about, where a form has shown it.
    post: int | None = None

    def target_and_body(self) -> tuple[str, str]:
        """`Aliénor : rime` gives both halves; with no colon, the first line is the target."""
        if self.target is not None:
            return self.target, self.argument.removeprefix(self.target).lstrip(" :").strip()
        target, body = [*re.split(r":|\n", self.argument, maxsplit=1), ""][:2]
        return target.strip(" @"), body.strip()


_THE_WAIT = r"(?: (?:les?|la|l) \w+)?"
# With a name and marks on its line: `voici mes notes :` is only a heading.
_MY_NOTE = r"(?:voici )?(?:(?:ma|mes) )?notes?(?= (?:[^\s:]+ ){1,8}: \w)"
NOTE = Verb("note", rf"noter?|{_MY_NOTE}", Takes.PARAGRAPH)
_BARE_REMEDIES = ("renvoyer", "paru", "passer outre", "rattraper", "repartir")
REMEDIES = (*_BARE_REMEDIES, "déplacer")
COMMON_VERBS = (
    *(Verb(remedy, remedy, Takes.NOTHING) for remedy in _BARE_REMEDIES),
    Verb("déplacer", "deplacer(?: la partie)?(?: vers| dans)?"),
    Verb("clore", rf"(?:clore|cloturer|clos|cloture|cloturez){_THE_WAIT}", Takes.NOTHING),
    Verb("prolonger", r"prolonger|prolonge|prolongez"),
    Verb("pause", rf"(?:(?:mettre|mettez|mets|met){_THE_WAIT} en )?pause", Takes.NOTHING),
    Verb(
        "reprendre",
        rf"(?:reprendre|reprenez|reprenons|reprends?|reprise){_THE_WAIT}",
        Takes.NOTHING,
    ),
    Verb("exclure", "exclure|excluez|exclus"),
    Verb("désinscrire", "desinscrire|desinscrivez|desinscris"),
    Verb("réintégrer", "reintegrer|reintegrez|reintegre"),
    Verb("remplacer", "remplacer"),
    Verb("inscrire", "inscrire|inscrivez|inscris", Takes.TEXT),
    Verb("pour", r"pour(?= (?:[^\s,.!?]+ ){1,8}:)", Takes.TEXT),
    Verb("rectifier", "rectifier|rectifiez|rectifie", Takes.TEXT),
    Verb("admettre", "admettre|admettez|admets"),
    Verb("ignorer", "ignorer"),
    Verb("rejouer", "rejouer"),
    Verb("corriger", "corriger"),
    Verb("arrêter", rf"arreter{_THE_WAIT}", Takes.NOTHING),
    Verb("confirmer", r"(?:oui ,? ?)?(?:je )?confirmer?(?: l arret)?|oui", Takes.NOTHING),
    NOTE,
    Verb("file", r"(?:la )?file(?: d attente)?", Takes.NOTHING),
    Verb("aperçu", r"(?:l |un )?apercu(?: du decompte| des notes)?", Takes.NOTHING),
    Verb("arbitre", r"arbitres?(?= :)"),
)

_LONGEST_HEAD = 40
_COURTESIES = phrase(rf"(?:(?:{POLITENESS}|[^\w\s]) ?)+")
# `merci de clore`, `vous pouvez clore`, `on reprend`: what may lead up to a verb.
_REQUEST = phrase(
    r"(?:je|j) (?:voudrais|veux|aimerais|souhaite|vous prie d?e?)|vous pouvez|tu peux|il faut"
    r"|(?:pouvez|pourriez|voulez) vous|peux tu|veuillez|priere d?e?|de|d|je|j|on"
)
_POLITE_QUESTION = phrase("(?:pouvez|pourriez|voulez) vous|peux tu")
_IN_HIS_OWN_NAME = phrase("je|j|on|de|d")
_SOMETHING_OF = re.compile(
    r"\A(?:le|la|l['’]) ?(?:derni[eè]re? )?"
    r"(?:match|duel|combat|rencontre|passe|message|post|rp|tirade|r[ée]plique|inscription|annonce)"
    r"(?: (?:modifi[ée]e?|tardif|tardive))?(?: (?:de |d['’])|\Z)",
    re.IGNORECASE,
)
_A_SUBJECT = phrase("je|j|tu|il|elle|on|nous|vous|ils|elles|c est|c etait|ca|quel|quelle")
_A_LIST = phrase(r"[+-]?\d+|, (?:\w+ ){1,2}[,.]")
_GREETING = phrase(r"bonjour|bonsoir|salut|merci|cordialement|amicalement|bien a vous|bonne|voici")
_CLOSING_COURTESY = re.compile(
    r"(?<![\s,.!?;])"
    r"(?:[\s,.!;]+(?:merci(?: beaucoup| d['’]avance)?|svp|stp|s['’]il (?:vous|te) pla[iî]t))?"
    r"[\s,.!?;]*\Z",
    re.IGNORECASE,
)


def read_commands(message: str, verbs: Sequence[Verb], author: str) -> list[Command]:
    """The commands of a message, in order. Empty if no line of it is one.

    With far too many lines, none is read, and each comes back as one that is no command.
    """
    heads = {verb: phrase(verb.pattern) for verb in verbs}
    vocabulary = Keywords(map(_keywords, verbs), others=("cause", "passe", "envoyer"))
    found: list[tuple[Verb | None, list[str], str]] = []
    open_to: Takes | None = None
    illustrated = Illustrated.of(message)
    lines = [line.strip() for line in clean(illustrated.bbcode).split("\n")]
    if len(lines) > MOST_COMMAND_LINES:
        return [Command(None, line, line) for line in lines]
    for line in lines:
        text = Text.of(line)
        head = _head(text, heads)
        if head is None and (mended := text.mended(vocabulary, _LONGEST_HEAD)) is not text:
            head = _head(mended, heads)
        # In a move entered for a player, `j'ignore…` is the player speaking.
        if head and not (open_to is Takes.TEXT and text.whole.opening(_IN_HIS_OWN_NAME)):
            verb, argument = head
            found.append((verb, [argument], line))
            open_to = verb.takes
        elif open_to is Takes.TEXT:
            found[-1][1].append(line)
        elif _is_small_talk(text, author):
            # A blank line may stand between `note X :` and its marks.
            open_to = open_to if found and found[-1][1][-1].endswith(":") else None
        elif open_to is Takes.PARAGRAPH and not _is_prose(text):
            found[-1][1].append(line)
        else:
            found.append((None, [line], line))
    if not any(verb for verb, _, _ in found):
        return []
    return [_command(*parts, illustrated) for parts in found]


def _keywords(verb: Verb) -> list[str]:
    words = re.findall(rf"[a-z]{{{SHORTEST_FORGIVEN},}}", re.sub(r"\w\?", "", verb.pattern))
    return sorted(words, key=len, reverse=True)


def _head(text: Text, heads: dict[Verb, re.Pattern[str]]) -> tuple[Verb, str] | None:
    if not text.words:
        return None
    line = text.whole.past(_COURTESIES).past(_REQUEST)
    is_asked = text.words[-1] == "?" and not text.whole.past(_COURTESIES).opening(_POLITE_QUESTION)
    for verb, pattern in heads.items():
        head = line.opening(pattern)
        if head is None or (verb.takes is not Takes.TEXT and is_asked):
            continue
        if verb.takes is not Takes.NOTHING:
            return verb, text.source[text.tokens[head.end - 1].end :].lstrip(" :")
        if _is_courteous(line.since(head.end)):
            return verb, ""
    return None


def _is_courteous(span: Span) -> bool:
    return span.past(_COURTESIES).start == span.end


def _is_prose(line: Text) -> bool:
    """Under a note, a mark has no subject and makes no sentence."""
    is_a_sentence = len(line.words) > 3 and line.words[-1] in ".!?…" and not line.find(_A_LIST)
    return is_a_sentence or bool(line.find(_A_SUBJECT))


def _is_small_talk(line: Text, author: str) -> bool:
    signature = len(line.source) <= _LONGEST_NAME and name_words(line.source) == name_words(author)
    return signature or _is_courteous(line.whole) or bool(line.whole.opening(_GREETING))


def _command(verb: Verb | None, lines: list[str], written: str, message: Illustrated) -> Command:
    # A move entered for a player keeps its images.
    render = message.with_images if verb and verb.takes is Takes.TEXT else message.without_images
    argument, written = render("\n".join(lines)).strip(), message.without_images(written).strip()
    if verb and verb.takes is not Takes.TEXT:
        argument = _SOMETHING_OF.sub("", _CLOSING_COURTESY.sub("", argument))
    elif verb and verb.name == "inscrire":
        argument = re.sub(r"\A([^:\n(]+) (?=\()", r"\1 : ", argument)
    return Command(verb.name if verb else None, argument, written)


_APPROVAL = re.compile(
    r"(?:ok(?:ay)?|d['’ ]?accord|(?:comme |tel que )?propos[ée]e?|j['’ ]?approuve|approuv[ée]e?)\b"
    r"(?:,? ?(?:mais|avec)\b(?! pas))?(?P<added>.*?)"
    r"(?:\b(?:mais )?(?:sauf|hormis|except[ée]|mais pas|sans(?! faute))\b(?P<removed>.*))?",
    re.IGNORECASE | re.DOTALL,
)
_ARTICLE = re.compile(
    r"(?:(?<=^ )|(?<=, )|(?<=et )|(?<=ni ))(?:les? |la |l['’]|de )", re.IGNORECASE
)
_BY = re.compile(r"\s+par\s+", re.IGNORECASE)
_INSTEAD_OF = re.compile(r"(?<!\s)\s+(?:remplace|[àa] la place d(?:e\s|['’]))\s*", re.IGNORECASE)
_POINTS = re.compile(r"([+\-−–]) ?(\d{1,4})\b(?: ?(?:points?|pts?))?[\s:,]*")
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Approval:
    """`ok, métaphore, sauf rime`: the proposed marks, with some `added` and some `removed`."""

    added: str
    removed: str


def read_approval(note: str) -> Approval | None:
    found = _APPROVAL.fullmatch(note.strip())
    if found is None:
        return None
    return Approval(
        found["added"].strip(" ,;.!"),
        _ARTICLE.sub("", found["removed"] or "").replace(" ni ", ", "),
    )


def read_replacement(argument: str, players: Names | None = None) -> tuple[str, str] | None:
    """`X par Y` gives (X, Y). X is as long as still names a player, since it may hold a `par`."""
    pairs = [
        (argument[: by.start()], argument[by.end() :].lstrip("@"))
        for by in _BY.finditer(argument[: 2 * _LONGEST_NAME])
    ]
    fitting = [pair for pair in pairs if players and players.named(pair[0]).keys]
    return fitting[-1] if fitting else next(iter(pairs), None)


def read_appointment(argument: str) -> tuple[str, str | None]:
    """`X` gives (X, None); `X à la place de Y` gives (X, Y)."""
    new, *old = _INSTEAD_OF.split(argument, maxsplit=1)
    return new.lstrip("@"), old[0] if old else None


def read_correction(argument: str, players: Names) -> tuple[Named, int, str] | None:
    """`X +2 : motif` gives (X, 2, motif)."""
    figures = list(_POINTS.finditer(argument, 1, _LONGEST_NAME))
    # In `Enguerrand-72 +2`, the first figure is part of a name.
    apart = (found for found in figures if not argument[found.start() - 1].isalnum())
    found = next(apart, figures[-1] if figures else None)
    if found is None:
        return None
    named = players.named(argument[: found.start()].strip(" :\n"))
    return named, int(found[2]) * (1 if found[1] == "+" else -1), argument[found.end() :]


def members_named(commands: Sequence[Command], players: Names | None = None) -> list[str]:
    """The names in these commands that may be of members who are not in the game."""
    names = []
    for command in commands[:MOST_COMMANDS]:
        target = command.target_and_body()[0]
        is_player = players is not None and bool(players.named(target).keys)
        if command.verb == "inscrire" or (command.verb == "pour" and not is_player):
            names.append(target)
        elif command.verb == "remplacer" and (pair := read_replacement(command.argument, players)):
            names.append(pair[1])
        elif command.verb == "arbitre":
            names.append(read_appointment(command.argument)[0])
    return [name for name in names if name]
