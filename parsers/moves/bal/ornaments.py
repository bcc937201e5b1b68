"""A row of ornaments: `gifle à X et à Y, puis salut`."""

from dataclasses import dataclass
from itertools import islice

from parsers.moves.bal.figures import (
    DOES,
    KEYWORD,
    Declared,
    Figure,
    Someone,
    figure_of,
    head_of,
    is_praise,
)
from parsers.moves.bal.targets import addressee, target_after
from parsers.moves.french.mood import is_negated
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, Text, phrase, run_of


@dataclass(frozen=True)
class Declaration:
    """Ornaments, and the words that declare them."""

    ornaments: tuple[Declared, ...]
    span: Span


# Three at most can stand, and each of the others costs the topic a line of refusal.
MOST_IN_A_MESSAGE = 12

TWICE = phrase(r"(?:[(\[] )?(?:x 2|2 x|(?:deux|2) fois|bis|2(?! \w))(?: [)\]])?")
_HOW = (
    r"(?:\w{3,}ment|en \w+ant|d un pas|en retour|a [ms]on tour|aussi|encore|[ad]e? nouveau|bien bas"
    r"|quand meme|tout de meme|malgre tout|donc|alors|enfin|aussitot|soudain|plutot|bien fort"
    r"|sans (?:hesiter|pitie|menagement|vergogne|facon)|de (?:bon|tout) coeur"
    r"|de toutes [ms]es forces|a toute volee|d un revers de (?:la )?main)"
)
_MANNER = run_of(_HOW)
_GIVES_TO = phrase(rf"(?:(?:je|j|il|elle) )?{DOES}(?= (?:a|au) )")
_AND = phrase(r"(?:[,;.] )?(?:et puis|et|puis)|[,;.+/!-]")


def opening_ornaments(span: Span, context: Context) -> Declaration | None:
    """The ornaments with which `span` begins."""
    ornaments: list[Declared] = []
    end, rest = span.start, span
    while len(ornaments) < MOST_IN_A_MESSAGE and (
        found := _one_ornament(rest, context) or _another_target(rest, ornaments, context)
    ):
        ornaments += found[0]
        end = found[1].start
        rest = found[1].past(_AND)
    return Declaration(tuple(ornaments), Span(span.text, span.start, end)) if ornaments else None


def ornaments_in_prose(text: Text, context: Context) -> dict[Declared, str]:
    """What a text tells of without declaring it, and in which words. Never a move."""
    found: dict[Declared, str] = {}
    for keyword in islice(text.find_all(KEYWORD), MOST_IN_A_MESSAGE):
        aim = target_after(keyword, keyword.after, context) if not is_negated(keyword) else None
        if aim and (isinstance(aim.target, Someone) or aim.target.key is not None):
            words = Span(text, keyword.start, max(aim.rest.start, keyword.end)).written
            found.setdefault(Declared(figure_of(keyword), aim.target), words)
        elif not (is_negated(keyword) or _is_participle(keyword)):
            found.setdefault(Declared(figure_of(keyword), Someone.UNNAMED), keyword.written)
    return found


def _one_ornament(span: Span, context: Context) -> tuple[list[Declared], Span] | None:
    head = head_of(span)
    if head is None:
        return _to_someone_first(span, context)
    figure = figure_of(head)
    rest = span.since(span.start + len(head.words)).past(_MANNER)
    aim = None if figure is Figure.PAS_DE_DANSE else target_after(head, rest, context)
    if aim is None and _needs_a_name(head):
        return None
    target, rest = aim or (Someone.UNNAMED, rest)
    rest = rest.past(_MANNER)
    is_double = figure is Figure.PAS_DE_DANSE and "double" in head.words
    times = 2 if is_double or head.group("twice") or rest.opening(TWICE) else 1
    return [Declared(figure, target)] * times, rest.past(TWICE)


def _to_someone_first(span: Span, context: Context) -> tuple[list[Declared], Span] | None:
    """`donne à Godefroy une gifle`"""
    gives = span.opening(_GIVES_TO)
    aim = gives and addressee(span.since(gives.end), Figure.COMPLIMENT, context)
    head = aim and head_of(aim.rest)
    if not aim or not head or not head.group("article"):
        return None
    return [Declared(figure_of(head), aim.target)], span.since(aim.rest.start + len(head.words))


def _needs_a_name(head: Span) -> bool:
    """`(en riant)` and `(elle a souri)` only set a mood."""
    if figure_of(head) in (Figure.ELOIGNER, Figure.BAISE_MAIN, Figure.PAS_DE_DANSE):
        return False
    shown = head.group("shows") and figure_of(head) not in (Figure.COMPLIMENT, Figure.MOQUERIE)
    return bool(shown or head.group("past")) or _is_participle(head) or is_praise(head)


def _is_participle(head: Span) -> bool:
    return head.folded.endswith("ant")


def _another_target(
    span: Span, earlier: list[Declared], context: Context
) -> tuple[list[Declared], Span] | None:
    if not earlier or not earlier[-1].is_aimed:
        return None
    if span.text.words[span.start - 1] not in ("et", "puis"):
        return None
    figure = earlier[-1].figure
    aim = addressee(span, figure, context)
    if aim is None or (aim.rest.words and not aim.rest.opening(_AND)):
        return None
    return [Declared(figure, aim.target)], aim.rest
