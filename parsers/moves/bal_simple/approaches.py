"""`J'invite Oriane`, `je me présente à Renaud`, `j'accepte l'invitation de Renaud`"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from parsers.moves.bal_simple.guests import guest_at, is_capitalised, spoken_to
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import (
    CLAUSE_BREAK,
    LATER,
    clause_before,
    is_meant,
    is_negated,
    meant,
)
from parsers.moves.french.names import Named
from parsers.moves.french.narration import Context, is_anothers_speech, is_authors_deed
from parsers.moves.french.phrases import FIRST_PERSON, JE, WISH
from parsers.moves.french.rewriting import without
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.manner import MANNER, past_suspense
from parsers.moves.naming import Mention

# They bound the work on a post that does nothing but repeat itself.
_MOST_VERBS = 20
_MOST_STATED = 4
_LONGEST_WAY = 6
_VOCABULARY = Vocabulary(
    "invite inviter invita invitai invitant inviterai invites invitee inviterais invitais invitait",
    "invitation invitations",
    "presente presenter presenta presentai presentant presenterai presentes presentee presenterais",
    "accepte accepter accepta acceptai acceptant accepterai acceptes acceptee accepterais acceptez",
    "choisis choisit choisir",
    others="evite eviter evita evitant imitation imitations present presents pressente",
)
_ENDING = r"(?:e|es|er|a|ai|ant|erai)"
_YOU = r"(?P<you>vous|te|t|l|la|lui)"
_PARTNER = r"(?:comme|pour) (?:\w+ )?(?:cavaliere?|partenaire|dame|danseu\w+)"
_INVITES = phrase(
    rf"(?:{JE} )?(?:{_YOU} )?(?P<verb>invit{_ENDING}|convi(?:e|er|a|ai))"
    rf"|(?:{JE} )?(?P<offer>adress{_ENDING}|lanc{_ENDING}|envo(?:ie|yer|ya)|fai(?:s|t|re)"
    rf"|offr(?:e|ir|it)|report{_ENDING}|chang{_ENDING})"
    r" (?:\w+ )?(?:mon|son|une|l|d) invitation (?:a|pour|sur)"
    r"|(?P<label>(?:mon|ma) (?:nouvelle )?(?:invitation|invitee)"
    r" (?:(?:va|ira|est|sera|s adresse) (?:\w+ )?(?:a|pour)|est|sera|:)"
    r"|(?:nouvelle )?(?:invitation|(?:dame )?invitee?) (?::|a|pour)"
    r"|ma cavaliere (?::|sera))"
)
_ASKS_TO_DANCE = phrase(
    rf"(?:{JE} )?(?P<verb>(?:demand|propos){_ENDING} (?:(?:une|cette|la) danse )?a|pri(?:e|a|er))"
)
_PRESENTS = phrase(
    rf"(?:{JE} )?(?:me|se) (?P<verb>present{_ENDING})|(?P<label>presentation (?::|a))"
)
_ACCEPTS = phrase(
    rf"(?:{JE} )?(?P<verb>accept{_ENDING}|repond(?:s|re|it)? (?:oui|favorablement) a)"
    r"(?: (?!pas|point|plus|jamais|mais |refus|declin)[\w,]+){0,7}?"
    r" (?:(?:(?:l|cette|le|la)|(?P<you>votre|ton|son|sa))"
    r" (?:\w+ )?(?:invitation|invite|bras|demande|proposition)|de danser avec"
    r"|d etre la (?:cavaliere|dame|partenaire))"
    r"|(?P<tersely>j accepte)(?= [.!]|$)"
    rf"|(?:{JE} )?(?P<offer>accord{_ENDING}) (?:\w+ )?(?:cette|ma|la|une) danse"
    r"|(?P<label>invitation(?: acceptee|(?= (?:de|d) (?:\w+ ){1,4}acceptee)))"
)
_CHOOSES = phrase(rf"(?:{JE} )?(?P<verb>choisi[str]|prends?|prit|accepte)")
_INVITES_HER = phrase(r"m (?:invite[sz]?|a invitee?)")
_CLEFT = phrase(r"c est (?:donc |bien )?(?P<name>(?:\w+ ){1,6})(?:que|qu)$")
_TO = phrase(r"au bras (?:de|d)|au cavalier|a|au|devant|aupres (?:de|d|du)")
_ELLIPSIS = phrase("…")
_OF = phrase(r"de|d|du|a|que m a (?:faite|lancee|adressee)")
_OF_SOMEONE = phrase(r"de|d|du")
_PRONOUN = phrase(r"vous|toi|lui|elle")
_FILLER = phrase(
    rf"{MANNER}|[,:…-]|pour l occasion|a mon bras|en (?:\w+ ){{0,3}}\w+(?= au? | devant )"
    r"|donc|plutot|alors|aussi|ici|(?:bien )?volontiers|bien (?:sur|entendu)"
    r"|de (?:ce pas|nouveau|tout coeur)|a (?:mon tour|la place|present|nouveau)"
    r"|ce soir|maintenant|desormais"
    r"|(?:avec|sans) (?:\w+ )??(?:joie|plaisir|bonheur|\w+ite|emotion|respect|grace|\w+er|attendre)"
    r"|quand meme|cette fois(?: ci)?|en (?:fait|rougissant|tremblant)|du coup|a danser"
    r"|(?:au|a ce|pour (?:le|ce)) bal|pour (?:la|cette|une) (?:danse|soiree)"
    rf"|{_PARTNER}|en tant que \w+|\( (?:[^\s()]+ ){{1,5}}\)"
)
_APPOSITION = phrase(r"(?:celle|m(?:on|a)|la|l)(?: \w+){1,6} ,")
_HER_OWN = phrase(r"(?:celui|mon|l (?:heureux )?elu)(?: \w+){1,6} ,")
_INSERT = phrase(r", (?:\w+ ){1,7},")
_WAY = phrase(r"(?:avec|sans|d une?|par la|en|a ouvrir) \w+")
_PURPOSE = phrase(
    r"(?:\w+ment )?(?:chez|(?:a|au|aux|dans) (?:\w+ ){0,2}?(?:\w+(?:er|ir|re)|table|buffet|banquet"
    r"|festin|taverne|promenade|prudence|calme|silence|chasse|noces?|mariage))"
)
_DANCING = phrase(
    r"dans(?:e|es|er)|bal|vals\w+|pavane|branle|carole|bras|cavaliere|partenaire|accompagner"
    r"|(?:re)?joindre|piste|soiree|suivre|presenter|main|pas|ma dame|cotes|venir|retrouver"
    r"|tournoyer|virevolter|gigue|farandole|menuet|ronde"
)
_AS_PARTNER = phrase(_PARTNER)
_ANOTHER = phrase(r"(?:, )?(?:ou(?: bien)?|et|/)(?: (?:a|de|d))?")
_LEADS_UP = phrase(
    rf"(?:{WISH}|vient|veut|souhaita\w*|decida\w* d?e?|va|alla|ose|osa|afin d?e?|pour|choisis d?e?"
    r"|(?:honneur|plaisir|joie|audace|permet\w*(?: moi)?|permit|empress\w+|heureu\w+|ravie?) d?e?)"
    r"(?: (?:donc|bien|alors|plutot|aussi|\w+ment))?(?: (?:vous|te|t|l|la|me|se))?$"
)
_ASKS_LEAVE = phrase(r"permettez moi")
_NOT_THE_DOER = frozenset(
    "votre ton m me nous a ai as avez ont est suis un mon son les cet l en".split()
)
# `si elle le veut bien` is a courtesy, and makes nothing depend on anything.
_IF_WILLING = phrase(
    r"(?:si|s)(?= (?:elle|il|vous|la dame|celle ci|celui ci) (?:\w+ ){0,3}"
    r"(?:veu[tx]|voulez|accept\w+|daign\w+|consent\w*|permet\w*|agre\w+|souhait\w+|libre|accord"
    r"|inscri\w+|vient|venez)| (?:le coeur|cela|ca) (?:lui|vous) (?:en dit|plait|agree|convient))"
)
_LEAVES_OPEN = frozenset(": a au de d devant dame messire sire".split())
_IF_SOMEONE = phrase(r"(?<!\bmeme )si \w+(?= \w)")
_NOT_YET = phrase(r"apres|ensuite|tout a l heure|un jour|prochaine?(?:ment)?")
_ABOUT_IT = phrase(r"invit\w+|(?:me|se) present\w+|accept\w+|danser(?:ai)? avec|cette danse")
_FOR_ONESELF = phrase(
    rf"{JE} vote (?:\w+ )?pour (?:moi|m(?:on|a) (?:propre )?(?:costume|robe|tenue))"
)


@dataclass(frozen=True)
class Approaches:
    """Whom a post invites, and to whom its author presents herself: None if it does no such thing.

    Several names are no answer. None at all is `j'accepte l'invitation`.
    """

    invited: tuple[Named, ...] | None
    chosen: tuple[Named, ...] | None
    # `Je choisis X comme partenaire` is either, according to who says it.
    wanted: tuple[Named, ...] | None


def read_approaches(text: Text, context: Context, *, signing_up: bool = False) -> Approaches:
    """In a sign-up, a verb needs no subject: `Cavalier, Charisme 6, invite Oriane`."""
    text = text.mended(_VOCABULARY)
    text = without(text, text.find_all(_IF_WILLING))

    def stated(pattern: re.Pattern[str]) -> Iterator[Span]:
        verbs = islice(text.find_all(pattern), _MOST_VERBS)
        return islice((v for v in verbs if _is_stated(v, context, signing_up)), _MOST_STATED)

    invited = [named for verb in stated(_INVITES) for named in _invited(verb, context)]
    invited += [named for verb in stated(_ASKS_TO_DANCE) for named in _asked(verb, context)]
    chosen = [named for verb in stated(_PRESENTS) for named in _presented_to(verb, context)]
    accepted = [_accepted(verb, context) for verb in stated(_ACCEPTS)]
    chosen += [named for names in accepted for named in names or ()]
    wanted = [named for verb in stated(_CHOOSES) for named in _wanted(verb, context, signing_up)]
    accepts = any(names is not None for names in accepted)
    return Approaches(
        _distinct(invited) or None,
        _distinct(chosen) if chosen or accepts else None,
        _distinct(wanted) or None,
    )


def hints_at_approach(text: Text) -> bool:
    return any(not is_negated(words) for words in text.mended(_VOCABULARY).find_all(_ABOUT_IT))


def votes_for_oneself(text: Text) -> bool:
    return any(meant(text, _FOR_ONESELF))


def _is_stated(words: Span, context: Context, signing_up: bool) -> bool:
    own_clause = (clause_before(words), words.after.until(CLAUSE_BREAK))
    if not is_meant(words) or any(part.find(LATER) for part in own_clause):
        return False
    if any(words.text.is_capitalised(one.end - 1) for one in own_clause[1].find_all(_IF_SOMEONE)):
        return False
    verb = (
        words.group_if_any("verb") or words.group_if_any("offer") or words.group_if_any("tersely")
    )
    if verb is None:
        return not clause_before(words).words and not is_anothers_speech(words, context)
    form = verb.words[0]
    if form.endswith("erai") and any(part.find(_NOT_YET) for part in own_clause):
        return False
    if words.words[0] in FIRST_PERSON or (signing_up and words.before.words[-2:] == ["j", "ai"]):
        return not is_anothers_speech(words, context)
    if form.endswith(("er", "ir", "re")) and form != "offre":
        if not verb.before.find(_LEADS_UP):
            return False
        if words.before.find(_ASKS_LEAVE):
            return True
    elif (form == "invite" and words.after.opening(_OF_SOMEONE)) or (
        not form.endswith("ant") and _NOT_THE_DOER.intersection(words.before.words[-1:])
    ):
        return False
    is_clipped = not clause_before(words).words and not context.names_another(words.before)
    return is_authors_deed(words, context) or (signing_up and is_clipped)


def _invited(verb: Span, context: Context) -> list[Named]:
    mention = _first_guest(verb, context)
    if mention is None and (cleft := verb.before.find(_CLEFT)):
        mention = guest_at(cleft.group("name") or cleft, context.players)
        return [mention.named] if mention and _is_to_dance(verb.after) else []
    if verb.group_if_any("you"):
        rest = verb.after
        return spoken_to(verb, context) if _is_to_dance(rest.since(_vocative_end(rest))) else []
    return _with_others(mention, context) if mention and _is_to_dance(mention.rest) else []


def _asked(verb: Span, context: Context) -> list[Named]:
    """`Je demande à Oriane de m'accorder cette danse`"""
    mention = _first_guest(verb, context)
    is_to_dance = mention and (
        verb.find(_DANCING) or mention.rest.until(CLAUSE_BREAK).find(_DANCING)
    )
    return [mention.named] if mention and is_to_dance and not is_negated(mention.rest) else []


def _presented_to(verb: Span, context: Context) -> list[Named]:
    rest = _complement(verb)
    if not verb.group_if_any("label"):
        while filler := rest.opening(_FILLER):
            rest = rest.since(filler.end)
        to = rest.opening(_TO)
        if to is None:
            cleft = verb.before.find(_CLEFT)
            name = cleft and cleft.group("name")
            return _cavaliers(name.past(_TO), context) if name and name.opening(_TO) else []
        rest = rest.since(to.end).past(_ELLIPSIS)
    if rest.opening(_PRONOUN):
        return [named for named in spoken_to(verb, context) if named.keys]
    return _cavaliers(rest, context)


def _accepted(verb: Span, context: Context) -> list[Named] | None:
    """None if it is an invitation to something else."""
    if verb.group_if_any("tersely"):
        suitors = spoken_to(verb, context) if verb.before.find(_INVITES_HER) else []
        return [named for named in suitors if named.keys] or None
    rest = _complement(verb)
    while (filler := rest.opening(_FILLER)) and not rest.opening(_OF):
        rest = rest.since(filler.end)
    if names := _cavaliers(rest.past(_OF), context, players_only=not rest.opening(_OF)):
        mention = guest_at(rest.past(_OF), context.players)
        return names if mention and _is_to_dance(mention.rest) else None
    if not _is_to_dance(rest):
        return None
    named = [named for named in spoken_to(verb, context) if named.keys]
    return named if named or "invitation" in verb.words else None


def _wanted(verb: Span, context: Context, signing_up: bool) -> list[Named]:
    mention = _first_guest(verb, context)
    is_plain = signing_up and "choisis" in verb.words and mention and mention.named.keys
    is_partner = is_plain or verb.after.until(CLAUSE_BREAK).find(_AS_PARTNER)
    return _with_others(mention, context) if mention and is_partner else []


def _complement(verb: Span) -> Span:
    """The rest of its sentence, and the next line if this one stops short of the name."""
    rest = past_suspense(verb.after)
    last = verb.onwards.words[-1]
    is_cut = last in _LEAVES_OPEN or not (rest.words or verb.group_if_any("you"))
    return Span(verb.text, rest.start, verb.onwards.sequel.end) if is_cut else rest


def _first_guest(verb: Span, context: Context) -> Mention | None:
    rest = _complement(verb)
    if (insert := rest.opening(_INSERT)) and not any(map(str.isupper, insert.written)):
        rest = rest.since(insert.end) if _named_guest(rest.since(insert.end), context) else rest
    while True:
        mention, filler = guest_at(rest, context.players), rest.opening(_FILLER)
        if mention is None and filler is None and (apposition := rest.opening(_APPOSITION)):
            return _named_guest(rest.since(apposition.end), context)
        if filler is None and rest.opening(_WAY):
            return _guest_past_the_way(rest, context)
        if filler is None or (mention and mention.named.keys):
            return mention
        rest = rest.since(filler.end)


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


def _cavaliers(words: Span, context: Context, *, players_only: bool = False) -> list[Named]:
    """A cavalier has signed up, so other words must look very much like a name."""
    mention = guest_at(words, context.players)
    if (mention is None or not mention.named.keys) and (own := words.opening(_HER_OWN)):
        named = guest_at(words.since(own.end), context.players)
        mention = named if named and not named.rest.until(CLAUSE_BREAK).words else mention
    if mention is None:
        return []
    is_place = words.words[0] in ("la", "l", "le") and "_" not in mention.named.written
    is_stranger = is_capitalised(mention.named) and not (is_place or players_only)
    return _with_others(mention, context) if mention.named.keys or is_stranger else []


def _with_others(mention: Mention, context: Context) -> list[Named]:
    """`X ou Y` names two; `X et Y peut bien bouder` does not."""
    link = mention.rest.opening(_ANOTHER)
    other = guest_at(mention.rest.since(link.end), context.players) if link else None
    if link is None or other is None or not (other.named.keys or other.named.written.istitle()):
        return [mention.named]
    ends = not other.rest.until(CLAUSE_BREAK).words or other.rest.opening(_TO)
    return [mention.named, other.named] if ends or "et" not in link.words else [mention.named]


def _is_to_dance(rest: Span) -> bool:
    """`à danser`, or nothing at all; not `à boire`."""
    clause = rest.until(CLAUSE_BREAK)
    return not clause.opening(_PURPOSE) or bool(clause.find(_DANCING))


def _vocative_end(rest: Span) -> int:
    commas = [index for index, word in enumerate(rest.words[:6]) if word == ","]
    return rest.start + commas[1] + 1 if len(commas) > 1 and commas[0] == 0 else rest.start


def _distinct(names: list[Named]) -> tuple[Named, ...]:
    return tuple(
        {named.keys or named.written.split()[-1].casefold(): named for named in names}.values()
    )
