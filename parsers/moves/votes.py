"""`Je vote pour Aliénor et pour Godefroy`"""

import re
from dataclasses import dataclass
from itertools import islice

from parsers.moves.french.mood import CLAUSE_BREAK, LATER, clause_before, is_meant, is_negated
from parsers.moves.french.names import Named, name_words, without_title
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.manner import MANNER, past_suspense
from parsers.moves.naming import Mention, name_at, player_at

_MOST_NAMES = 10
_LONGEST_DESCRIPTION = 8

_BALLOT = r"(?:votes?|voix|suffrages?)"
_VOTES = phrase(
    r"(?:je ?|j ?|j ai )(?:re ?)?vott?(?:e|es|er|erai)"
    r"|(?:je|j) (?:vais|veux|voudrais|souhaite|aimerais|tiens a|prefere|choisis de) voter"
    rf"|(?:je|j) (?:donne|accorde|offre|apporte|change|reporte|modifie) (?:\w+ )?m\w+ {_BALLOT}"
    rf"|m(?:on|a|es) (?:(?:derni|premi|second|deux|nouv|autre|petit|humble|modeste)\w* )?{_BALLOT}"
    r"(?: (?:va|vont|ira|iront|est|sont|sera|revient|se porte)|(?= :| pour))"
    rf"|(?P<has>(?:a|aura|obtient|remporte) m(?:on|a) {_BALLOT}(?= [.,!]|$))"
    r"|(?P<bare>vot(?:e|es|a)|une? (?:vote|voix)(?= pour (?:\w+ ){0,3}\w+(?: [.!]|$)))"
)
_ROLES = r"(?:danseu(?:r|se)s?|cavaliere?s?|dames|messieurs|hommes|femmes)"
_CATEGORY = rf"(?:(?:pour|chez|parmi|cote|comme|en) )?(?:(?:les?|la|du|des) )?{_ROLES}"
_DRESS = (
    r"(?:costumes?|robe|tenue|habits?|atours|toilette|parure|pourpoint|celui|celle"
    r"|deguisement|masque|accoutrement|houppelande|cape|manteau|mise|surcot|bliaud)"
)
_TOWARDS = re.compile(
    rf"(?:(?:{MANNER}|donc|aussi|alors|plutot|bien sur|sans hesit\w+|de tout coeur|{_CATEGORY}"
    r"|quand meme|tout de meme|malgre tout|neanmoins|cependant|pourtant|bien entendu|volontiers"
    r"|pour|pr|a|sur|en faveur d[e]?|[:,…«\"-]) )*"
)
_A_COSTUME = phrase(rf"(?:(?:les?|la|l|aux?) )?(?:(?:tres|si|plus) )?(?:\w+ )??{_DRESS}")
_A_PERSON = phrase(r"l[ea]?|au|m(?:on|a)|notre|ce|cet|cette")
_OF = frozenset({"de", "d", "du"})
_OF_WHOM = phrase(r"de|d|du|par")
_DESCRIPTION_END = phrase(r"[^\w\s,]|que?|qui|je|j|car|mais|pas|contre|plutot|a|avec|sans|pour")
_COMMA = phrase(",")
_CLEFT = phrase(r"c est pour (?:\w+ ){1,8}que$")
_AND = phrase(
    rf"(?:(?:\( )?{_CATEGORY}(?: \))? )?(?:[»\"] )?"
    r"(?:(?:, )?(?:et|puis|ainsi que?|(?P<either>ou(?: bien)?))|[,;/+])"
)
_LISTED = phrase(rf"[^\w\s]|et|ou|merci|aussi|{_CATEGORY}|pour")
_ANOTHER_THOUGHT = phrase(r"[,;:(]|et|car|parce|qui")
_TAKES_BACK = phrase(r"(?:retir|annul|regrett|oubli|repren|enlev|effac)\w+(?: donc| \w+ment)?$")
_ABOUT_VOTING = phrase(r"vot(?:e|es|er|erai|a)|suffrages?|ma voix|\+1 (?:pour|a)")


@dataclass(frozen=True)
class Ballot:
    """`undecided` is for `X ou Y`."""

    names: tuple[Named, ...]
    undecided: bool = False


def read_ballot(text: Text, context: Context) -> Ballot | None:
    names: list[Named] = []
    undecided = False
    verbs = [v for v in islice(text.find_all(_VOTES), _MOST_NAMES) if _is_a_vote(v, context)]
    # `J'ai voté pour X, mais je vote pour Y` only recalls the first.
    for verb in [verb for verb in verbs if "ai" not in verb.words] or verbs:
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
    return is_meant(verb) and not verb.before.find(_TAKES_BACK) and not _is_put_off(verb)


def _is_put_off(verb: Span) -> bool:
    """`Je vote pour X demain` is; `je vote pour X, à demain !` is not."""
    own = verb.after.until(_ANOTHER_THOUGHT)
    sequel = verb.after.since(min(own.end + 1, verb.after.end))
    later = [*clause_before(verb).find_all(LATER), *own.find_all(LATER), sequel.opening(LATER)]
    return any(when and when.before.words[-1:] != ["a"] for when in later)


def _first_choice(verb: Span, context: Context) -> Mention | None:
    if verb.group("has"):
        subject = _chosen_at(clause_before(verb), context)
        return subject if subject and not subject.rest.words else None
    if cleft := verb.before.find(_CLEFT):
        choice = _past_prepositions(Span(verb.text, cleft.start + 2, cleft.end - 1))
        return _chosen_at(choice, context)
    is_cut = verb.after.words[-1:] in ([], [":"])
    scope = verb.following if is_cut else past_suspense(verb.after)
    choice = _past_prepositions(scope)
    if verb.words[0] in ("un", "une"):
        mention = _chosen_at(choice, context)
        return mention if mention and _ends_the_choice(mention) else None
    # Without `pour` or a colon, only a player's name shows that a vote is meant.
    if choice.start == scope.start:
        return _chosen_at(choice, context)
    sentence = Span(choice.text, choice.start, min(choice.end, _sentence_end(choice)))
    return _chosen_at(choice, context) or name_at(_past_the_costume(sentence), context.players)


def _chosen_at(choice: Span, context: Context) -> Mention | None:
    if costume := choice.opening(_A_COSTUME):
        return _wearer(choice.since(costume.end), context)
    mention = player_at(choice, context.players) or _described(choice, context)
    if mention is None:
        return None
    # `Le cavalier de Mahaut` is not Mahaut, though `la dame de Brie` is Oriane de Brie.
    words = without_title(name_words(mention.named.written))
    is_link = words[0] in _OF and not context.players.spell(words[:2])
    return Mention(Named(mention.named.written, ()), mention.rest) if is_link else mention


def _wearer(rest: Span, context: Context) -> Mention | None:
    """After `la robe`: `bleue et or d'Oriane`, or `: Oriane`."""
    found = None
    for link in _description(rest).until(_COMMA).find_all(_OF_WHOM):
        owner = rest.since(link.end)
        mention = player_at(owner, context.players)
        # The first proper name is the wearer's, player or not: `de loup` is only the disguise.
        if owner.first().written.istitle():
            return mention
        found = mention or found
    return found or player_at(_past_prepositions(rest), context.players)


def _described(choice: Span, context: Context) -> Mention | None:
    """`la très belle Oriane`, `ma cousine, Oriane`"""
    if not choice.opening(_A_PERSON):
        return None
    words = _description(choice)
    if choice.words[0] not in ("mon", "ma", "notre"):
        words = words.until(CLAUSE_BREAK)
    for index in range(words.start + 1, words.end):
        mention = player_at(choice.since(index), context.players)
        if mention and not mention.named.written.islower() and _ends_the_choice(mention):
            return mention
    return None


def _description(words: Span) -> Span:
    return words.until(_DESCRIPTION_END).first(_LONGEST_DESCRIPTION)


def _ends_the_choice(mention: Mention) -> bool:
    rest = mention.rest
    return not rest.words or rest.opens_line or bool(rest.opening(_LISTED))


def _past_the_costume(span: Span) -> Span:
    costume = span.opening(_A_COSTUME)
    return span.since(costume.end).past(_OF_WHOM) if costume else span


def _sentence_end(span: Span) -> int:
    return span.first().after.end if span.words else span.end


def _link(rest: Span) -> Span | None:
    return rest.opening(_AND) or (rest.first(0) if rest.opens_line else None)


def _further_choice(span: Span, context: Context) -> Mention | None:
    """`…et Godefroy.` is one more vote; `…et Godefroy est un rustre` is not."""
    choice = _past_prepositions(span)
    if "pour" in span.words[: choice.start - span.start]:
        return _chosen_at(choice, context)
    mention = player_at(_past_the_costume(choice), context.players)
    if mention is None:
        return None
    signs = any(map(context.is_authors_word, choice.words[:1]))
    return mention if _ends_the_choice(mention) and not signs else None


def _past_prepositions(span: Span) -> Span:
    lead = _TOWARDS.match(span.folded)
    return span.since(span.start + len(lead[0].split())) if lead else span
