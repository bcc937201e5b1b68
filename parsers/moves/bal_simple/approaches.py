"""`J'invite Oriane`, `je me présente à Renaud`, `j'accepte l'invitation de Renaud`"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from parsers.moves.bal_simple.complements import (
    DANCING,
    FILLER,
    PARTNER,
    TO,
    cavaliers_at,
    complement_of,
    first_guest,
    is_to_dance,
    with_others,
)
from parsers.moves.bal_simple.guests import guest_at, spoken_to
from parsers.moves.bal_simple.stating import stated_verbs, without_courtesies
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import (
    CLAUSE_BREAK,
    clause_before,
    is_negated,
    meant,
)
from parsers.moves.french.names import Named
from parsers.moves.french.narration import Context, is_anothers_speech
from parsers.moves.french.phrases import JE
from parsers.moves.french.text import Span, Text, phrase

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
_INVITES = phrase(
    rf"(?:{JE} )?(?:{_YOU} )?(?P<verb>invit{_ENDING}|convi(?:e|er|a|ai))"
    rf"|(?:{JE} )?(?P<offer>adress{_ENDING}|lanc{_ENDING}|envo(?:ie|yer|ya)|fai(?:s|t|re)"
    rf"|offr(?:e|ir|it)|report{_ENDING}|chang{_ENDING})"
    r" (?:\w+ )?(?:mon|son|une|l|d) invitation (?:a|pour|sur|:)"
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
    rf"|(?:{JE} )?(?:vous |t |lui )?(?P<offer>accord{_ENDING}) (?:\w+ )?(?:cette|ma|la|une) danse"
    r"|(?P<label>invitation(?: acceptee|(?= (?:de|d) (?:\w+ ){1,4}acceptee)))"
)
_ACCEPTS_THE_OTHER = phrase(rf"(?:{JE} )?(?P<verb>accept{_ENDING}) celle (?:de|d)")
_WILL_PARTNER = phrase(rf"{JE} (?P<verb>serai) la (?:cavaliere|partenaire) (?:de|d)")
_AN_INVITATION = phrase("invitations?")
_MAY_I_HAVE_THIS_DANCE = phrase(
    r"(?:(?:m accorde|me fe|accepte|voud)r(?:ez|iez)|voulez|acceptez|m accordez) vous(?: \w+){0,6}?"
    r" (?:danse|danser|ma (?:cavaliere|partenaire))"
)
_CHOOSES = phrase(rf"(?:{JE} )?(?P<verb>choisi[str]|prends?|prit|accepte|avoir|danser avec)")
_INVITES_HER = phrase(r"m (?:invite[sz]?|a invitee?)")
_GLADLY = phrase(r"(?:oui|volontiers|avec (?:grand )?(?:joie|plaisir))(?: ,)? (?:\w+ ){1,4},$")
_CLEFT = phrase(r"c est (?:donc |bien )?(?P<name>(?:\w+ ){1,6})(?:que|qu)$")
_ELLIPSIS = phrase("…")
_OF = phrase(r"de|d|du|a|que m a (?:faite|lancee|adressee)")
_PRONOUN = phrase(r"vous|toi|lui|elle")
_AS_PARTNER = phrase(PARTNER)
_ABOUT_IT = phrase(
    r"invit\w+|(?:me|se) present\w+|accept\w+|danser(?:ai)? avec|cette danse"
    r"|(?:ma|la|votre) cavaliere"
)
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
    text = without_courtesies(text.mended(_VOCABULARY))

    def stated(pattern: re.Pattern[str]) -> Iterator[Span]:
        return stated_verbs(text, pattern, context, signing_up)

    invited = [named for verb in stated(_INVITES) for named in _invited(verb, context)]
    invited += [named for verb in stated(_ASKS_TO_DANCE) for named in _asked(verb, context)]
    if signing_up and not invited:
        invited = _asked_in_so_many_words(text, context)
    chosen = [named for verb in stated(_PRESENTS) for named in _presented_to(verb, context)]
    chosen += [
        named
        for verb in stated(_ACCEPTS_THE_OTHER)
        if verb.before.find(_AN_INVITATION)
        for named in cavaliers_at(verb.after, context)
    ]
    chosen += [
        named
        for verb in stated(_WILL_PARTNER)
        for named in cavaliers_at(verb.after, context, players_only=True)
    ]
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


def _invited(verb: Span, context: Context) -> list[Named]:
    mention = first_guest(verb, context)
    if mention is None and (cleft := verb.before.find(_CLEFT)):
        mention = guest_at(cleft.group("name") or cleft, context.players)
        return [mention.named] if mention and is_to_dance(verb.after) else []
    if verb.group_if_any("you"):
        rest = verb.after
        return spoken_to(verb, context) if is_to_dance(rest.since(_vocative_end(rest))) else []
    return with_others(mention, context) if mention and is_to_dance(mention.rest) else []


def _asked(verb: Span, context: Context) -> list[Named]:
    """`Je demande à Oriane de m'accorder cette danse`"""
    mention = first_guest(verb, context)
    is_to_dance = mention and (verb.find(DANCING) or mention.rest.until(CLAUSE_BREAK).find(DANCING))
    return [mention.named] if mention and is_to_dance and not is_negated(mention.rest) else []


def _asked_in_so_many_words(text: Text, context: Context) -> list[Named]:
    """`Oriane, m'accorderez-vous cette danse ?` is no move, but tells whom a sign-up invites."""
    question = text.find(_MAY_I_HAVE_THIS_DANCE)
    if question is None or clause_before(question).words or is_anothers_speech(question, context):
        return []
    return spoken_to(question, context)


def _presented_to(verb: Span, context: Context) -> list[Named]:
    rest = complement_of(verb)
    if not verb.group_if_any("label"):
        while filler := rest.opening(FILLER):
            rest = rest.since(filler.end)
        to = rest.opening(TO)
        if to is None:
            cleft = verb.before.find(_CLEFT)
            name = cleft and cleft.group("name")
            return cavaliers_at(name.past(TO), context) if name and name.opening(TO) else []
        rest = rest.since(to.end).past(_ELLIPSIS)
    if rest.opening(_PRONOUN):
        return [named for named in spoken_to(verb, context) if named.keys]
    return cavaliers_at(rest, context)


def _accepted(verb: Span, context: Context) -> list[Named] | None:
    """None if it is an invitation to something else."""
    if verb.group_if_any("tersely"):
        is_answer = verb.before.find(_INVITES_HER) or verb.before.opening(_GLADLY)
        suitors = spoken_to(verb, context) if is_answer else []
        return [named for named in suitors if named.keys] or None
    rest = complement_of(verb)
    while (filler := rest.opening(FILLER)) and not rest.opening(_OF):
        rest = rest.since(filler.end)
    if names := cavaliers_at(rest.past(_OF), context, players_only=not rest.opening(_OF)):
        mention = guest_at(rest.past(_OF), context.players)
        return names if mention and is_to_dance(mention.rest) else None
    if not is_to_dance(rest):
        return None
    named = [named for named in spoken_to(verb, context) if named.keys]
    return named if named or "invitation" in verb.words else None


def _wanted(verb: Span, context: Context, signing_up: bool) -> list[Named]:
    mention = first_guest(verb, context)
    is_player = mention and mention.named.keys
    is_plain = signing_up and ("danser" in verb.words or ("choisis" in verb.words and is_player))
    is_partner = is_plain or verb.after.until(CLAUSE_BREAK).find(_AS_PARTNER)
    return with_others(mention, context) if mention and is_partner else []


def _vocative_end(rest: Span) -> int:
    commas = [index for index, word in enumerate(rest.words[:6]) if word == ","]
    return rest.start + commas[1] + 1 if len(commas) > 1 and commas[0] == 0 else rest.start


def _distinct(names: list[Named]) -> tuple[Named, ...]:
    return tuple(
        {named.keys or named.written.split()[-1].casefold(): named for named in names}.values()
    )
