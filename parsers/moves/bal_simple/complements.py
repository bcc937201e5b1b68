"""What follows `j'invite` or `je me présente`: the way to the name, and what it is for."""

from parsers.moves.bal_simple.guests import guest_at, is_capitalised
from parsers.moves.french.mood import (
    CLAUSE_BREAK,
)
from parsers.moves.french.names import Named
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, phrase
from parsers.moves.manner import MANNER, past_suspense
from parsers.moves.naming import Mention

_LONGEST_WAY = 6
PARTNER = r"(?:comme|pour) (?:\w+ )?(?:cavaliere?|partenaire|dame|danseu\w+)"
TO = phrase(r"au bras (?:de|d)|au cavalier|a|au|devant|aupres (?:de|d|du)")
FILLER = phrase(
    rf"{MANNER}|[,:…-]|pour l occasion|a mon bras|en (?:\w+ ){{0,3}}\w+(?= au? | devant )"
    r"|donc|plutot|alors|aussi|ici|(?:bien )?volontiers|bien (?:sur|entendu)"
    r"|de (?:ce pas|nouveau|tout coeur)|a (?:mon tour|la place|present|nouveau)"
    r"|ce soir|maintenant|desormais"
    r"|(?:avec|sans) (?:\w+ )??(?:joie|plaisir|bonheur|\w+ite|emotion|respect|grace|\w+er|attendre)"
    r"|quand meme|cette fois(?: ci)?|en (?:fait|rougissant|tremblant)|du coup|a danser"
    r"|(?:au|a ce|pour (?:le|ce)) bal|pour (?:la|cette|une) (?:danse|soiree)"
    rf"|{PARTNER}|en tant que \w+|\( (?:[^\s()]+ ){{1,5}}\)"
)
_APPOSITION = phrase(r"(?:celle|m(?:on|a)|la|l)(?: \w+){1,6} ,")
_HER_OWN = phrase(r"(?:celui|mon|l (?:heureux )?elu)(?: \w+){1,6} ,")
_INSERT = phrase(r", (?:\w+ ){1,7},")
_WAY = phrase(r"(?:avec|sans|d une?|par la|en|a ouvrir) \w+")
_PURPOSE = phrase(
    r"(?:\w+ment )?(?:chez|(?:a|au|aux|dans) (?:\w+ ){0,2}?(?:\w+(?:er|ir|re)|table|buffet|banquet"
    r"|festin|taverne|promenade|prudence|calme|silence|chasse|noces?|mariage))"
)
DANCING = phrase(
    r"dans(?:e|es|er)|bal|vals\w+|pavane|branle|carole|bras|cavaliere|partenaire|accompagner"
    r"|(?:re)?joindre|piste|soiree|suivre|presenter|main|pas|ma dame|cotes|venir|retrouver"
    r"|tournoyer|virevolter|gigue|farandole|menuet|ronde"
)
_ANOTHER = phrase(r"(?:, )?(?:ou(?: bien)?|et|/)(?: (?:a|de|d))?")
_LEAVES_OPEN = frozenset(": a au de d devant dame messire sire".split())


def complement_of(verb: Span) -> Span:
    """The rest of its sentence, and the next line if this one stops short of the name."""
    rest = past_suspense(verb.after)
    last = verb.onwards.words[-1]
    is_cut = last in _LEAVES_OPEN or not (rest.words or verb.group_if_any("you"))
    return Span(verb.text, rest.start, verb.onwards.sequel.end) if is_cut else rest


def first_guest(verb: Span, context: Context) -> Mention | None:
    rest = complement_of(verb)
    if (insert := rest.opening(_INSERT)) and not any(map(str.isupper, insert.written)):
        rest = rest.since(insert.end) if _named_guest(rest.since(insert.end), context) else rest
    while True:
        mention, filler = guest_at(rest, context.players), rest.opening(FILLER)
        if mention is None and filler is None and (apposition := rest.opening(_APPOSITION)):
            return _named_guest(rest.since(apposition.end), context)
        if filler is None and rest.opening(_WAY):
            return _guest_past_the_way(rest, context)
        if filler is None or (mention and mention.named.keys):
            return mention
        rest = rest.since(filler.end)


def cavaliers_at(words: Span, context: Context, *, players_only: bool = False) -> list[Named]:
    """A cavalier has signed up, so other words must look very much like a name."""
    mention = guest_at(words, context.players)
    if (mention is None or not mention.named.keys) and (own := words.opening(_HER_OWN)):
        named = guest_at(words.since(own.end), context.players)
        mention = named if named and not named.rest.until(CLAUSE_BREAK).words else mention
    if mention is None:
        return []
    is_place = words.words[0] in ("la", "l", "le") and "_" not in mention.named.written
    is_stranger = is_capitalised(mention.named) and not (is_place or players_only)
    return with_others(mention, context) if mention.named.keys or is_stranger else []


def with_others(mention: Mention, context: Context) -> list[Named]:
    """`X ou Y` names two; `X et Y peut bien bouder` does not."""
    link = mention.rest.opening(_ANOTHER)
    other = guest_at(mention.rest.since(link.end), context.players) if link else None
    if link is None or other is None or not (other.named.keys or other.named.written.istitle()):
        return [mention.named]
    ends = not other.rest.until(CLAUSE_BREAK).words or other.rest.opening(TO)
    return [mention.named, other.named] if ends or "et" not in link.words else [mention.named]


def is_to_dance(rest: Span) -> bool:
    """`à danser`, or nothing at all; not `à boire`."""
    clause = rest.until(CLAUSE_BREAK)
    return not clause.opening(_PURPOSE) or bool(clause.find(DANCING))


def _named_guest(words: Span, context: Context) -> Mention | None:
    mention = guest_at(words, context.players)
    return mention if mention and is_capitalised(mention.named) else None


def _guest_past_the_way(words: Span, context: Context) -> Mention | None:
    """`d'une révérence dame Oriane`, but not `avec la permission d'Oriane`."""
    clause = words.until(CLAUSE_BREAK)
    for index in range(clause.start + 2, min(clause.end, clause.start + _LONGEST_WAY)):
        if words.text.words[index] in ("de", "d", "du", "a", "que", "qu"):
            break
        if words.text.is_capitalised(index):
            return guest_at(words.since(index), context.players)
    return None
