"""`Je vote pour Aliénor et pour Godefroy`"""

import re
from dataclasses import dataclass
from itertools import islice

from parsers.moves.french.mood import LATER, clause_before, is_meant, is_negated
from parsers.moves.french.names import Named
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.naming import Mention, name_at, player_at

_MOST_NAMES = 10

_BALLOT = r"(?:votes?|voix|suffrages?)"
_VOTES = phrase(
    r"(?:je ?|j ?|j ai )(?:re ?)?vot(?:e|es|er|erai)"
    r"|(?:je|j) (?:vais|veux|voudrais|souhaite|aimerais|tiens a|prefere|choisis de) voter"
    rf"|(?:je|j) (?:donne|accorde|offre|apporte|change|reporte|modifie) (?:\w+ )?m\w+ {_BALLOT}"
    rf"|m(?:on|a|es) (?:(?:derni|premi|second|deux|nouv|autre|petit|humble|modeste)\w* )?{_BALLOT}"
    r"(?: (?:va|vont|ira|iront|est|sont|sera|revient|se porte)|(?= :| pour))"
    r"|(?P<bare>vot(?:e|es|a))"
)
_ROLES = r"(?:danseu(?:r|se)s?|cavaliere?s?|dames|messieurs|hommes|femmes)"
_CATEGORY = rf"(?:(?:pour|chez|parmi|cote|comme|en) )?(?:(?:les?|la|du|des) )?{_ROLES}"
_DRESS = r"(?:costumes?|robe|tenue|habits?|atours|toilette|parure|pourpoint|celui|celle)"
_TOWARDS = re.compile(
    rf"(?:(?:\w+ment|donc|aussi|alors|plutot|bien sur|sans hesit\w+|de tout coeur|{_CATEGORY}"
    r"|quand meme|tout de meme|malgre tout|neanmoins|cependant|pourtant|bien entendu|volontiers"
    rf"|pour|a|sur|en faveur d[e]?|[:,«\"-]|(?:(?:les?|la|l|au) )?(?:\w+ )?{_DRESS}"
    r"(?: (?:\w+ )?(?:de|d|du))?) )*"
)
_AND = phrase(
    rf"(?:(?:\( )?{_CATEGORY}(?: \))? )?(?:[»\"] )?"
    r"(?:(?:, )?(?:et|puis|ainsi que?|(?P<either>ou(?: bien)?))|[,;/+])"
)
_LISTED = phrase(rf"[^\w\s]|et|ou|merci|aussi|{_CATEGORY}|pour")
_ANOTHER_THOUGHT = phrase(r"[,;:(]|et|car|parce|qui")
_ABOUT_VOTING = phrase(r"vot(?:e|es|er|erai|a)|suffrages?|ma voix")


@dataclass(frozen=True)
class Ballot:
    """`undecided` is for `X ou Y`."""

    names: tuple[Named, ...]
    undecided: bool = False


def read_ballot(text: Text, context: Context) -> Ballot | None:
    names: list[Named] = []
    undecided = False
    for verb in islice(text.find_all(_VOTES), _MOST_NAMES):
        if not _is_a_vote(verb, context):
            continue
        mention = _first_choice(verb, context)
        while mention and len(names) < _MOST_NAMES:
            names.append(mention.named)
            link = _link(mention.rest)
            mention = _further_choice(mention.rest.since(link.end), context) if link else None
            undecided |= bool(mention and link and link.match and link.group("either"))
    return Ballot(tuple(names), undecided) if names else None


def hints_at_vote(text: Text) -> bool:
    return any(
        not is_negated(span) and "?" not in span.after.words
        for span in text.find_all(_ABOUT_VOTING)
    )


def _is_a_vote(verb: Span, context: Context) -> bool:
    if verb.group("bare"):
        last = verb.before.words[-1:]
        if last and last[0].isalpha() and not context.is_authors_word(last[0]):
            return False
    return is_meant(verb) and not _is_put_off(verb)


def _is_put_off(verb: Span) -> bool:
    """`Je vote pour X demain` is; `je vote pour X, à demain !` is not."""
    own = verb.after.until(_ANOTHER_THOUGHT)
    sequel = verb.after.since(min(own.end + 1, verb.after.end))
    later = [*clause_before(verb).find_all(LATER), *own.find_all(LATER), sequel.opening(LATER)]
    return any(when and when.before.words[-1:] != ["a"] for when in later)


def _first_choice(verb: Span, context: Context) -> Mention | None:
    scope = verb.following if verb.after.words[-1:] in ([], [":"]) else verb.after
    choice = _past_prepositions(scope)
    # Without `pour` or a colon, only a player's name shows that a vote is meant.
    if choice.start == scope.start:
        return player_at(choice, context.players)
    return player_at(choice, context.players) or name_at(
        Span(choice.text, choice.start, min(choice.end, _sentence_end(choice))), context.players
    )


def _sentence_end(span: Span) -> int:
    return Span(span.text, span.start, span.start + 1).after.end if span.words else span.end


def _link(rest: Span) -> Span | None:
    on_next_line = rest.words and rest.text.tokens[rest.start].opens_line
    return rest.opening(_AND) or (Span(rest.text, rest.start, rest.start) if on_next_line else None)


def _further_choice(span: Span, context: Context) -> Mention | None:
    """`…et Godefroy.` is one more vote; `…et Godefroy est un rustre` is not."""
    choice = _past_prepositions(span)
    mention = player_at(choice, context.players)
    if mention is None or "pour" in span.words[: choice.start - span.start]:
        return mention
    rest = mention.rest
    ends = not rest.words or rest.text.tokens[rest.start].opens_line or rest.opening(_LISTED)
    signs = any(map(context.is_authors_word, choice.words[:1]))
    return mention if ends and not signs else None


def _past_prepositions(span: Span) -> Span:
    lead = _TOWARDS.match(span.folded)
    return span.since(span.start + len(lead[0].split())) if lead else span
