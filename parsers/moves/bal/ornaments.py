"""`(compliment à Ysabeau)`, `[gifle Godefroy]`, or the same on a line of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from itertools import islice, pairwise

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import is_asked, is_negated
from parsers.moves.french.names import TITLES, Named
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.naming import name_at, player_at


class Figure(StrEnum):
    COMPLIMENT = "compliment"
    MOQUERIE = "moquerie"
    SOURIRE = "sourire"
    RIRE = "rire"
    GIFLE = "gifle"
    EXCUSES = "excuses"
    SALUT = "salut"
    BAISE_MAIN = "baise-main"
    BAISER = "baiser"
    ELOIGNER = "s’éloigner"
    CROCHE_PIED = "croche-pied"
    PAS_DE_DANSE = "pas de danse"


class Someone(Enum):
    UNNAMED = auto()
    PARTNER = auto()
    ARBITER = auto()


@dataclass(frozen=True)
class Declared:
    figure: Figure
    target: Named | Someone


@dataclass(frozen=True)
class Declaration:
    """Ornaments, and the words that declare them."""

    ornaments: tuple[Declared, ...]
    span: Span


# Three at most can stand, and each of the others costs the topic a line of refusal.
MOST_IN_A_MESSAGE = 12

_SELF = r"(?:se|me|s|m) ?"
# Where two begin alike, the longer comes first.
_WORDINGS = {
    Figure.COMPLIMENT: r"compliment(?:s|e|er|a)?",
    Figure.MOQUERIE: rf"moqueries?|(?:{_SELF})?moqu(?:e|er|a)|raill(?:e|er|a|erie)",
    Figure.SOURIRE: r"souri(?:res?|t|s)",
    Figure.RIRE: r"rires?|ri[ts]",
    Figure.GIFLE: r"gifl(?:es?|er|a)|soufflet(?:te|er)?",
    Figure.EXCUSES: rf"(?:{_SELF})?excus(?:es?|er|a)|demander? pardon",
    Figure.SALUT: r"salu(?:t|e|er|a|tations?)",
    Figure.BAISE_MAIN: r"baise ?[main]{3,5}s?|bais(?:e|er|a) (?:la|sa) main",
    Figure.BAISER: r"baisers?|embrass(?:e|er|a)",
    Figure.ELOIGNER: rf"(?:{_SELF})?eloign(?:e|er|a|ement)"
    r"|(?:esquiv|evit|refus)er? (?:le|son) baiser",
    Figure.CROCHE_PIED: r"croches? ?p\w{2,5}|crocs? en jambe",
    Figure.PAS_DE_DANSE: r"pas de danse",
}
_VOCABULARY = Vocabulary(
    "compliment compliments complimente complimenter",
    "moquerie moqueries moque moquer",
    "sourire sourires sourit souris",
    "gifle gifles gifler",
    "excuses excuse excuser",
    "salut salue saluer",
    "baiser baisers baise baisemain",
    "embrasse embrasser",
    "eloigner eloigne",
    "croche crochepied",
    "pieds pied",
    "danse",
    "arbitre",
    "maitre",
    others="baisse baisser braise laisse biaise base bise aise soupire sourcil sourd soumis "
    "souci pourri nourrit siffle gile salua saut salle sale valut value roche proche cloche "
    "crache coche croise crochet dans dense embrase embarrasse toque moquez excusez saluez "
    "souriez complement naitre",
)
_KEYWORD = "|".join(f"(?P<{figure.name}>{words})" for figure, words in _WORDINGS.items())
_ANY_KEYWORD = phrase(_KEYWORD)
_DOES = (
    r"(?:fai(?:t|s|re)|fit|(?:adress|lanc|donn|present|tent|esquiss|execut|vol|depos|decoch|os"
    r"|risqu|assen|flanqu|gliss|ajout|declar)(?:e|er|a)|offr(?:e|ir|it)|envoie|rend|tend"
    r"|tentative|eclate|essaie)(?: de| d)?"
)
_ORNAMENT = phrase(
    r"(?:(?P<label>(?:ornements?|gestes?|actions?) :) )?"
    r"(?:(?:(?P<first_person>je|j)|(?P<third_person>il|elle)) )?(?:(?:lui|l|le|la|vous) )??"
    rf"(?:{_DOES} )?(?:(?:lui|l) )?(?:(?P<article>une?|des|mes|ses|son|mon|toutes [ms]es) )?"
    r"(?:(?:petite?|grande?|beau|belle|jolie?|tendre|doux|leger|discret|large|profond|bonne"
    rf"|plates|humbles|sinceres|nouve\w+|second|seconde|deuxieme|autre) )?(?:{_KEYWORD})"
)
_MANNER = phrase(
    r"\w{3,}ment|en \w+ant|d un pas|en retour|a [ms]on tour|aussi|encore|[ad]e? nouveau|bien bas"
)
_EPITHET = phrase(r"(?!pas |point |jamais |ni |refus|annul|evit|esquiv|recu|interdit)[a-z]{3,}")
_TOWARDS = (
    r"(?:a|au|pour|envers|vers|contre|sur|aupres d[eu]?|a l (?:adresse|intention) d[eu]?|[:=-])"
)
_OF = r"(?:de|d|du)"
_OF_HIS_WORDS = rf"(?:au|du|a la|de la) (?:compliment|moquerie) {_OF}"
_PREPOSITIONS = {
    **dict.fromkeys(Figure, phrase(rf"(?:: )?{_TOWARDS}")),
    **dict.fromkeys((Figure.SOURIRE, Figure.RIRE), phrase(rf"{_OF_HIS_WORDS}|avec|{_TOWARDS}")),
    **dict.fromkeys(
        (Figure.MOQUERIE, Figure.BAISE_MAIN, Figure.ELOIGNER), phrase(rf"{_TOWARDS}|{_OF}")
    ),
}
_ARBITER = phrase(
    r"(?:(?:messire|monsieur|madame) )?(?:(?:l|le|la|notre) )?"
    r"(?:arbitre(?: de danse)?|maitre(?:sse)? (?:de danse|a danser|du bal|de ceremonie))"
)
_PARTNER = phrase(r"(?:mon|ma|son|sa) (?:partenaire|cavaliere?|danseu(?:r|se)|dame)")
_AND = phrase(r"(?:[,;.] )?(?:et puis|et|puis)|[,;.+/!-]")
_TRIFLE = r'(?:[,;.!…«»"-]|merci|svp|stp|s il (?:vous|te) plait)'
_TRIFLES = phrase(rf"{_TRIFLE}(?: {_TRIFLE})*")
_RESERVATION = phrase(
    r"\?|si|s ils?|sinon|peut etre|a moins|au cas|a condition|ou|\w{2,}rai(?:s|t|ent)|la prochaine"
)
_IS_ONLY_CITED = phrase(
    r"(?:ecri(?:s|re|vez)|mettre|mets|mettez|tape[rz]?|exemple|ex|pas de)(?: [:«\"])*$"
)
_MAY_I = phrase(r"(?:faire|poster|declarer|ajouter|tenter|droit a|une?|compte|que)(?: [«\"])?$")
_CLOSERS = {"(": ")", "[": "]"}
_OPENING_BRACKET = phrase(r"[(\[]")
_MERE_MOODS = (Declared(Figure.SOURIRE, Someone.UNNAMED), Declared(Figure.RIRE, Someone.UNNAMED))


def read_declarations(text: Text, context: Context) -> list[Declaration]:
    """In the order written. Other parentheses and other lines are prose."""
    brackets = [found for span in _brackets(text) if (found := _in_brackets(span, context))]
    lines = [found for span in _lines(text) if (found := _on_a_line(span, context))]
    apart = [
        line
        for line in lines
        if not any(other.span.start <= line.span.start < other.span.end for other in brackets)
    ]
    return sorted([*brackets, *apart], key=lambda found: found.span.start)


def opening_ornaments(span: Span, context: Context) -> Declaration | None:
    """The ornaments with which `span` begins: `gifle à X et à Y, puis salut`."""
    ornaments: list[Declared] = []
    end, rest = span.start, span
    while len(ornaments) < MOST_IN_A_MESSAGE and (
        found := _one_ornament(rest, context) or _another_target(rest, ornaments, context)
    ):
        ornaments.append(found[0])
        end = found[1].start
        rest = _past(found[1], _AND)
    return Declaration(tuple(ornaments), Span(span.text, span.start, end)) if ornaments else None


def ornaments_in_prose(text: Text, context: Context) -> list[Declared]:
    """What a text tells of without declaring it: for the arbiter to weigh, never a move."""
    found = []
    for keyword in islice(text.find_all(_ANY_KEYWORD), MOST_IN_A_MESSAGE):
        if not is_negated(keyword):
            figure = _figure(keyword)
            aimed = _target(keyword.after, figure, context)
            is_known = aimed and (isinstance(aimed[0], Someone) or aimed[0].key is not None)
            found.append(Declared(figure, aimed[0] if aimed and is_known else Someone.UNNAMED))
    return list(dict.fromkeys(found))


def _brackets(text: Text) -> Iterator[Span]:
    """The innermost pairs, each with its brackets."""
    opened = None
    for index, word in enumerate(text.words):
        if word in _CLOSERS:
            opened = index
        elif opened is not None and word == _CLOSERS[text.words[opened]]:
            yield Span(text, opened, index + 1)
            opened = None


def _lines(text: Text) -> Iterator[Span]:
    starts = [index for index, token in enumerate(text.tokens) if token.opens_line]
    return (Span(text, start, end) for start, end in pairwise([*starts, len(text.tokens)]))


def _in_brackets(pair: Span, context: Context) -> Declaration | None:
    if pair.before.find(_IS_ONLY_CITED) or (pair.before.find(_MAY_I) and is_asked(pair)):
        return None
    inside = Span(pair.text, pair.start + 1, pair.end - 1)
    found = opening_ornaments(_past_own_name(_past(inside, _TRIFLES), context), context)
    if found is None:
        return None
    comment = _past(inside.since(found.span.end), _TRIFLES)
    is_aimed = found.ornaments[-1].target is not Someone.UNNAMED
    if comment.words and (not is_aimed or comment.find(_RESERVATION)):
        return None
    # `(il rit)` may be anyone's laughter.
    head = _head(found.span)
    if head and head.group("third_person") and found.ornaments[0] in _MERE_MOODS:
        return None
    return replace(found, span=pair)


def _on_a_line(line: Span, context: Context) -> Declaration | None:
    """A line may be verse, speech or narration: it must be the ornaments and nothing else."""
    line = line.until(_OPENING_BRACKET) if line.words[-1] in _CLOSERS.values() else line
    found = opening_ornaments(_past(line, _TRIFLES), context)
    head = found and _head(found.span)
    if not found or not head or _past(line.since(found.span.end), _TRIFLES).words:
        return None
    first = found.ornaments[0]
    is_speech = head.group("article") and not (head.group("first_person") or head.group("label"))
    if head.group("third_person") or (is_speech and first.target is Someone.UNNAMED):
        return None
    return None if _is_greeting(line, first) else replace(found, span=line)


def _is_greeting(line: Span, first: Declared) -> bool:
    if line.words[0] not in ("salut", "salutations") or first.target is Someone.ARBITER:
        return False
    opens_a_letter = line.start == 0 and line.end < len(line.text.tokens)
    return first.target is not Someone.UNNAMED or line.words[-1] in ",!" or opens_a_letter


def _head(span: Span) -> Span | None:
    """The keyword and what leads up to it, read in the mended text if need be."""
    if found := span.opening(_ORNAMENT):
        return found
    return _mended(span).opening(_ORNAMENT)


def _mended(span: Span) -> Span:
    """Only the first words, so that a long text is not mended once for each of its lines."""
    tokens = span.text.tokens[span.start : min(span.end, span.start + 8)]
    return Text(span.text.source, tokens).mended(_VOCABULARY).whole


def _figure(head: Span) -> Figure:
    return next(figure for figure in Figure if head.group(figure.name))


def _one_ornament(span: Span, context: Context) -> tuple[Declared, Span] | None:
    head = _head(span)
    if head is None:
        return None
    figure = _figure(head)
    rest = _past(span.since(span.start + len(head.words)), _MANNER)
    target, rest = _target(rest, figure, context) or (Someone.UNNAMED, rest)
    return Declared(figure, target), _past(rest, _MANNER)


def _another_target(
    span: Span, earlier: list[Declared], context: Context
) -> tuple[Declared, Span] | None:
    if not earlier or earlier[-1].target is Someone.UNNAMED:
        return None
    if span.text.words[span.start - 1] not in ("et", "puis"):
        return None
    figure = earlier[-1].figure
    aimed = _player(_past(span, _PREPOSITIONS[figure]), context)
    if aimed is None or (aimed[1].words and not aimed[1].opening(_AND)):
        return None
    return Declared(figure, aimed[0]), aimed[1]


def _target(span: Span, figure: Figure, context: Context) -> tuple[Named | Someone, Span] | None:
    prepositions = _PREPOSITIONS[figure]
    if preposition := span.opening(prepositions):
        rest = span.since(preposition.end)
        stranger = name_at(rest, context.players) if preposition.folded[0] in "a:" else None
        return _player(rest, context) or ((stranger.named, stranger.rest) if stranger else None)
    if direct := _player(span, context):
        return direct
    # `sourire complice à Godefroy`
    rest = _past(span, _EPITHET)
    if preposition := rest.opening(prepositions):
        return _player(rest.since(preposition.end), context)
    stranger = name_at(span, context.players) if span.written[:1].isupper() else None
    return (stranger.named, stranger.rest) if stranger and not _head(span) else None


def _player(span: Span, context: Context) -> tuple[Named | Someone, Span] | None:
    for pattern, someone in ((_ARBITER, Someone.ARBITER), (_PARTNER, Someone.PARTNER)):
        if words := span.opening(pattern) or _mended(span).opening(pattern):
            return someone, span.since(span.start + len(words.words))
    mention = player_at(span, context.players)
    return (mention.named, mention.rest) if mention else None


def _past_own_name(span: Span, context: Context) -> Span:
    """`(Aliénor gifle Thibaut)`"""
    length = 0
    for index, word in enumerate(span.words[:6]):
        if context.is_authors_word(word):
            length = index + 1
        elif word not in TITLES and not (length and word in ("de", "d", "le", "la")):
            break
    return span.since(span.start + length)


def _past(span: Span, pattern: re.Pattern[str]) -> Span:
    found = span.opening(pattern)
    return span.since(found.end) if found else span
