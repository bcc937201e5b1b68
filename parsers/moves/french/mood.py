"""Whether a phrase is meant: a negation, question, condition or piece of advice is no move."""

import re
from collections.abc import Iterator
from itertools import pairwise

from parsers.moves.french.text import Span, Text, phrase

CLAUSE_BREAK = phrase(r'[,;:.!?…()\[\]«»"/-]|et|mais|donc|car|puis|alors')

LATER = phrase(
    r"demain|plus tard|bientot|des que?|quand(?! meme)|lorsque?|l an prochain|la prochaine fois"
    r"|au prochain \w+"
)

_WHEN = phrase(r"des que?|quand|lorsque?")
_I = phrase("je|j")
_SO = phrase(r"[,;:]|donc|alors|du coup")
_AND_THEN = phrase(r"et(?! donc| du coup)|puis|ensuite|apres|(?:que|qu|ou) (?:je|j)")

_SUBJECT = phrase("je|j|il|elle")
_DENIED_BEFORE = phrase(
    r"ne|n|pas|jamais|ni|sans|aucune?|refus\w+|renonc\w+|hesit\w+|evit\w+|inutile"
)
_ONLY = phrase(r"(?:\w+ ){0,2}?(?:que|qu)")
_DENIED_AFTER = phrase(r"pas(?! (?:a pas|de danse))|point|jamais|guere|nullement|plus(?! que)")
_EAGER = phrase(r"sans (?:\w+ )?(?:hesit\w+|tarder|attendre|peur|crainte)|n hesit\w+ (?:pas|point)")

_INTERROGATIVE = phrase(
    r"(?:et |mais |alors )?(?:est ce|ou|comment|quand(?! meme)|pourquoi|qui|quel(?:le)?s?"
    r"|combien|jusqu|\w+ (?:je|t il|t elle)|(?:peut|faut|doit) (?:on|il))"
)
_TAG_QUESTION = phrase(
    r"[,;:)\]-] (?:et |mais |alors )?(?:c est|ca|cela|est ce|ok|d accord|hein|n est ce|qui|quand"
    r"|a qui|ou|comment|quel(?:le)?s?|combien|on|il|y a|vous|tu"
    r"|(?:(?:me?|ne?|l[ea]?|en|y) )?\w+ (?:je|tu|vous|il|on))"
)

_IF = r"(?:si|s ils?)"
_CONDITION = phrase(
    r"(?<!\bmeme )(?<!\bcomme )(?:s ils?|si (?:je|j|tu|elles?|on|nous|vous|le|la|les|l|mon|ma|mes"
    r"|ton|ta|votre|vos|son|sa|ce|c|ca|cela|cette|un|une|jamais|personne|quelqu))"
    r"|sinon|a condition|a moins|au cas ou|en cas (?:de|d)"
    r"|peut etre|sauf si|seulement si|au pire|soit je"
)
_IF_SOMEONE = phrase(r"(?<!\bmeme )(?<!\bcomme )si \w+")
_OPENING_IF = phrase(rf"(?:et |mais |, |- )?{_IF}")
_COURTESY = phrase(
    rf"{_IF} (?:vous |te )?plait|si possible|si (?:c est|cela est) (?:encore )?possible"
    r"|si (?:vous|tu|on|dieu|le ciel) (?:\w+ ){0,2}(?:permet|v[eo]u|accept|autoris)\w*"
    rf"|{_IF} (?:en )?(?:reste|est encore temps|y a (?:encore )?(?:de la|une) place)"
    r"|si (?:ce|c|il) (?:n )?est pas trop tard|s il n est pas trop tard|si (?:\w+ ){1,3}derange pas"
    r"|si je ne (?:me trompe|m abuse)|si j ai bien \w+"
    r"|si oui(?= (?:, )?voi(?:ci|la) )"
)
_WONDERING = frozenset({"voir", "verra", "verrons", "savoir", "sais", "demande", "dites", "moi"})
_THREAT = re.compile(r"(?:^| )(?:ou|ou bien|ou alors|(?:encore|de plus|un mot)\b.* et)$")
_HEARSAY = phrase(
    r"(?:tu|vous) (?:\w+ )?(?:dois|devez|devr\w+|peux|pouvez|pourr\w+|n as qu|n avez qu)"
    r"|(?:il )?(?:faut|suffit d?e?) (?:\w+ )?(?:ecrire|dire|mettre|poster|indiquer|donner|envoyer)"
    r"|ecris|ecrivez|exemple|conseille|a ta place|a votre place|supposons|imaginons|imaginez"
)
_SUBORDINATED = phrase(r"(?:que|qu)(?: (?:je|j|il|elle)(?: \w+){0,2})?$")
_AFFIRMS = phrase(
    r"c est|ce sont|ce sera|voila|voici|sachez|sache|notez|bien sur|evidemment|oui|parce|vu|tant"
    r"|(?:je|j) (?:vous |te |t )?(?:declare|annonce|confirme|informe|dis|proclame|jure|signale"
    r"|precise|rappelle|fais savoir)|(?:annonc|declar|proclam|jur)(?:a|e|ait)|fit savoir"
)
_ANOTHER_TIME = phrase(
    r"(?<!\bcomme )(?:d habitude|d ordinaire|en general|l an (?:dernier|passe)|autrefois|jadis"
    r"|l annee (?:derniere|passee)|la (?:derniere fois|fois (?:derniere|precedente)))"
)
_PRAISED = phrase(
    r"(?<!\bun )(?<!\bune )(?:beau|belle|jolie?|sacree?|superbe"
    r"|magnifique|quel(?:le)?|ton|ta|votre)$"
)
_THIS_TIME = phrase(
    r"mais|cette (?:fois|annee)|aujourd|desormais|maintenant|donc|alors|\w+ (?:je|j)"
)


def meant(text: Text, pattern: re.Pattern[str]) -> Iterator[Span]:
    """The matches of `pattern` that their author plainly states."""
    return filter(is_meant, text.find_all(pattern))


def is_meant(span: Span) -> bool:
    return not (is_negated(span) or is_supposed(span))


def is_supposed(span: Span) -> bool:
    """Asked, made to depend on something, put in another's mouth, or told of another time."""
    return (
        is_asked(span)
        or _is_conditional(span)
        or bool(span.before.find(_HEARSAY))
        or _is_subordinate(span)
        or _is_of_another_time(span)
    )


def follows_a_later(span: Span) -> bool:
    """`Demain, j'abandonne` does; in `je pars demain, j'abandonne`, only the leaving waits."""
    return any(not _is_a_reason(when, span) for when in span.before.find_all(LATER))


def is_wondered(span: Span) -> bool:
    """`Je me demande si je charge` is a question, not a condition."""
    lead = span.before.words[-4:]
    return any(word in _WONDERING and then in ("si", "s") for word, then in pairwise(lead))


def is_label(words: Span) -> bool:
    """`(honneur : Ysabeau)` is; `c'est un honneur : merci` is not."""
    return not is_supposed(words) and not clause_before(words).folded[-1:].isalpha()


def is_commented(deed: Span) -> bool:
    """`Belle charge !` orders none."""
    return bool(deed.before.find(_PRAISED))


def is_negated(span: Span) -> bool:
    lead = clause_before(span)
    if span.opening(_SUBJECT):
        denied = lead.words[-1:] == ["jamais"]
    else:
        for passed in (*lead.find_all(_SUBJECT), *lead.find_all(_EAGER)):
            lead = lead.since(max(passed.end, lead.start))
        denials = [word.folded for word in lead.find_all(_DENIED_BEFORE)]
        # `je ne défends que mon honneur` denies nothing.
        restricts = denials in (["ne"], ["n"]) and span.after.opening(_ONLY)
        denied = bool(denials) and not restricts
    return denied or bool(span.after.opening(_DENIED_AFTER))


def is_asked(span: Span) -> bool:
    after = span.after
    if "?" not in after.words:
        return False
    if span.sentence.opening(_INTERROGATIVE):
        return True
    # A question in its own brackets, or tacked on after the statement, is about something else.
    asked = after.words[: after.words.index("?")]
    brackets = sum(map(asked.count, "([")) - sum(map(asked.count, ")]"))
    return brackets == 0 and not after.find(_TAG_QUESTION)


def clause_before(span: Span) -> Span:
    lead = span.before
    breaks = list(lead.find_all(CLAUSE_BREAK))
    return lead.since(breaks[-1].end) if breaks else lead


def _is_a_reason(when: Span, span: Span) -> bool:
    between = Span(span.text, when.end, span.start + 1)
    if when.opening(_WHEN) or between.find(_AND_THEN):
        return False
    pause = between.find(_SO)
    has_own_subject = pause and between.since(pause.end).find(_I)
    return bool(has_own_subject and clause_before(when).find(_I))


def _is_subordinate(span: Span) -> bool:
    """`Vous voudriez que j'abandonne` states nothing; `sachez que j'abandonne` does."""
    that = span.before.find(_SUBORDINATED)
    if that is None or not (span.opening(_SUBJECT) or len(that.words) > 1):
        return False
    return bool(clause_before(that).words) and not that.before.find(_AFFIRMS)


def _is_of_another_time(span: Span) -> bool:
    if span.after.until(CLAUSE_BREAK).find(_ANOTHER_TIME):
        return True
    then = span.before.find(_ANOTHER_TIME)
    return then is not None and not Span(span.text, then.end, span.start + 1).find(_THIS_TIME)


def _is_conditional(span: Span) -> bool:
    before, after = span.before, span.after
    if _THREAT.search(before.folded) and not is_asked(span):
        return True
    conditions = [
        *span.sentence.find_all(_CONDITION),
        *(word for word in before.find_all(_IF_SOMEONE) if span.text.is_capitalised(word.end - 1)),
        before.opening(_OPENING_IF),
        after.opening(_OPENING_IF),
    ]
    return any(_binds(condition, span) for condition in conditions if condition)


def _binds(condition: Span, span: Span) -> bool:
    courtesy = condition.onwards.find(_COURTESY)
    if courtesy and courtesy.start < condition.end:
        return False
    if condition.start < span.end:
        # What is wondered about ends with its clause: `on verra si j'y arrive, je m'inscris`.
        wonders = _WONDERING.intersection(condition.before.words[-1:])
        return not wonders or span.start <= condition.end
    # After the phrase, a condition is its own only until another statement begins.
    between = Span(span.text, span.end, condition.start).words
    return not {"je", "j", "on", "et", "mais", "car", ";", *_WONDERING}.intersection(between)
