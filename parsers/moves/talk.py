"""What is said to the herald and is no move: an answer, `idem`, `aide`, a protest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NUMBER, Mood, Place, Sentence, Subject, Voice
from parsers.french.slots import Doubt, Form, Words
from parsers.french.text import Text
from parsers.moves.reading import Move, Post, Reading, Sure, reading

_AGAIN, _YES, _NO, _ASKS, _PROTEST = "again", "yes", "no", "asks", "protest"
_LONGEST_REPLY = 25
_A_TURN = "tour/passe/round/echange/assaut/fois/manche"


class Wanted(StrEnum):
    HELP = "aide"
    DETAIL = "détail"


WORDS = (
    Words(
        _AGAIN,
        f"idem|pareil|rebelote|meme chose/ordre/coup/chiffre/attitude/tactique|a l identique"
        f"|comme avant/precedemment|comme au/a/la {_A_TURN} avant/precedent/precedente/dernier"
        f"|comme au/a/la dernier/derniere {_A_TURN}|comme tout a l heure|CHANGER rien"
        "|REFAIRE/REJOUER/REPRENDRE/RECONDUIRE ordre/coup|RECOMMENCER|RECONDUIRE|bis repetita"
        "|REFAIRE/REJOUER la meme",
    ),
    Words(
        _ASKS,
        {
            Wanted.HELP: "aide|help|AIDER moi|ou en ETRE|ou j en suis|que dois je faire",
            Wanted.DETAIL: "detail",
        },
    ),
    Words(
        _PROTEST,
        "CONTESTER|PROTESTER|reclamation|contestation|mal lu/compris/compte/interprete/note"
        "|j avais dit/ecrit/mis/demande/vise/choisi|ce que j ai/avais dit/ecrit/voulu/demande"
        "|erreur de/du calcul/compte/lecture/heraut|il y a une erreur|bug|pris/prise en compte"
        "|se TROMPER|APPELER/DEMANDER/SAISIR arbitre|appel a arbitre",
    ),
)
_YES_WORDS = frozenset(
    """oui ouais ouaip yes ok okay exact exactement confirme absolument evidemment certes parfait
    parfaitement affirmatif correct accord ca cela fait sur""".split()
)
_NO_WORDS = frozenset("non nan nenni nullement pas".split())
# What may stand beside `oui` without making it say something else.
_BESIDE_A_YES = g.NICETIES | g.TITLES | frozenset(
    """c est bien je j le l mon ma coup ordre tout a d vous te s il plait avez compris ai voulais
    veux dire ce que qu bonne cher vraiment tres encore pour votre la question""".split()
)  # fmt: skip
_AT_THE_ARBITER = re.compile(
    r"\b(?:(?:question|message|mot|note|demande) (?:a|pour) l arbitre|jd (?:l )?arbitre)\b"
    r"|^(?:\( |\[ )*(?:(?:bonjour|bonsoir|messire|cher|dites|l) )*arbitres? [,:]"
)
_CONSOLE = re.compile(r"(?:lien|acces|console|connexion)")
_BESIDE_CONSOLE = _BESIDE_A_YES | frozenset(
    """un une nouveau de vers au voudrais aimerais souhaite peux pouvez pourriez puis avoir me m
    moi envoyer envoyez renvoyer donner donnez faut besoin""".split()
)


@dataclass(frozen=True)
class Reply(Move):
    """`oui` or `non`. `is_all`: the message says nothing else."""

    yes: bool = False
    is_all: bool = False


@dataclass(frozen=True)
class Enquiry(Move):
    wanted: Wanted = Wanted.HELP
    is_all: bool = False


@dataclass(frozen=True)
class Again(Move):
    """`idem`"""


@dataclass(frozen=True)
class Protest(Move):
    """For the arbiter. One that only `addresses` him disputes nothing."""

    addresses: bool = False


Talk = Reply | Enquiry | Again | Protest


def read_talk(post: Post) -> Iterator[Reading]:
    form, context = post.form, post.context
    if (context.draft or context.is_private) and (
        reply := _reply(form, is_private=context.is_private)
    ):
        yield Sure(reply)
    if context.is_private:
        for term in form.terms(_ASKS)[:1]:
            if term.clause.voice is not Voice.OTHER or len(term.words) > 1:
                is_all = len(form.message.terms) == 1 and len(form.message.words) <= _LONGEST_REPLY
                is_a_wish = Marker.THAT in term.clause.links and len(term.words) == 1
                # The foire's marks have a `détail`.
                is_a_mark = term.senses[_ASKS] is Wanted.DETAIL and len(form.terms(NUMBER)) > 2
                if (is_all or not term.clause.foreign) and not (is_a_wish or is_a_mark):
                    yield Sure(Enquiry(term.senses[_ASKS], is_all))
    if not context.is_public and (again := form.best(form.said(_AGAIN))):
        denials = (c for c in form.message.clauses if c.mood is Mood.NEGATED and c.keywords)
        is_qualified = any(clause.subject is not Subject.ANYONE for clause in denials)
        is_told = again[0].rank == 0 or form.complement(again[0].term)
        doubt = Doubt.LEFTOVER if is_qualified else Doubt.STORY if is_told else None
        near = again[0].clause.sentence.clauses
        # `pareil qu'au tour d'avant` speaks of the past, and is meant now.
        is_compared = any(Marker.THAT in c.links and Marker.PAST in c.markers for c in near)
        is_meant = is_compared and again[0].doubt is Doubt.MOOD and not again[0].clause.verb
        yield reading(Again(), doubt if is_meant else again[0].doubt or doubt)
    if not context.is_entered and (protest := _protest(post)):
        yield Sure(protest)


def is_repeated_in_an_aside(post: Post) -> bool:
    """Then the story around that `idem` has no say."""
    again = post.form.said(_AGAIN)
    return not post.context.is_public and any(fill.rank == 2 for fill in again)


def _reply(form: Form, *, is_private: bool) -> Reply | None:
    """In the topic it is the whole post, or a whole remark: characters say `oui` too."""
    sentences = form.message.sentences
    asides = [sentence for sentence in sentences if sentence.place is Place.ASIDE]
    said = asides or sentences
    if not said or any(s.is_quoted or s.is_dashed or s.ends_with("?") for s in said[:1]):
        return None
    words = [word for sentence in said for word in sentence.words if not word.is_sign]
    first = next((w.text for w in words if w.text in _YES_WORDS | _NO_WORDS), None)
    opening = [w.text for w in words[:4] if w.text not in g.NICETIES or w.text in _YES_WORDS]
    is_plain = all(word.text in _BESIDE_A_YES | _YES_WORDS for word in words)
    if (
        first in _NO_WORDS
        and (opening[:1] != ["pas"] or len(words) <= 4)
        and _NO_WORDS.intersection(opening[:1])
    ):
        has_more = any(word.term for word in words)
        is_heard = is_private or bool(asides) or len(words) <= 4
        return Reply(is_all=not has_more and len(said) == len(sentences)) if is_heard else None
    if first is None or first in _NO_WORDS:
        return None
    if is_plain and (first not in ("sur", "fait", "ca", "cela") or len(words) > 1):
        return Reply(yes=True, is_all=len(said) == len(sentences))
    is_hedged = any(w.text in _NO_WORDS or w.text in ("mais", "sauf", "si") for w in words)
    if (is_private or asides) and opening[:1] == ["oui"] and not is_hedged:
        return Reply(yes=True)
    return None


def _protest(post: Post) -> Protest | None:
    form = post.form
    is_for_us = not post.context.is_public
    for term in form.terms(_PROTEST):
        clause = term.clause
        is_in_character = clause.place is not Place.ASIDE and not is_for_us
        is_denied = clause.mood is Mood.NEGATED and term.words[0].text not in (
            "ce",
            "pris",
            "prise",
        )
        if is_denied or (term.words[0].text.startswith("pris") and clause.mood is Mood.STATED):
            continue
        is_own_fault = term.words[0].text == "mal" and clause.subject is Subject.I
        if is_own_fault or (clause.is_subordinate and Marker.IN_ORDER in clause.links):
            continue
        if (
            term.words[0].text == "j"
            and Marker.PAST in clause.markers
            and not post.context.is_public
        ):
            continue
        disputes = term.words[0].text.startswith(("contest", "protest", "reclam", "bug", "erreur"))
        if (disputes or post.context.is_seated) and (
            not is_in_character or (disputes and _is_all_plain(form) and not form.complement(term))
        ):
            return Protest(addresses=not disputes and term.words[0].text in ("j", "trompe"))
    asides = (s for s in form.message.sentences if s.place is Place.ASIDE or _is_all_plain(form))
    is_addressed = any(_AT_THE_ARBITER.search(_folded(sentence)) for sentence in asides)
    return Protest(addresses=True) if is_addressed else None


def _is_all_plain(form: Form) -> bool:
    return len(form.message.words) <= 80 and all(
        sentence.place is not Place.STORY and sentence.place is not Place.SPEECH
        for sentence in form.message.sentences
    )


def _folded(sentence: Sentence) -> str:
    return " ".join(word.text for word in sentence.words)


def asks_for_console(message: str) -> bool:
    """`console`, or `un lien pour la console, merci`, and nothing else."""
    words = [word for word in Text.of(message).words if word.isalnum()]
    others = [word for word in words if not _CONSOLE.fullmatch(word)]
    return len(others) < len(words) <= _LONGEST_REPLY and _BESIDE_CONSOLE.issuperset(others)
