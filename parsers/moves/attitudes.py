"""The trois attitudes: `Assaut`, or `Ruse, je le fais tomber`; and the maîtrises of a sign-up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.glimpses import glimpsed
from parsers.french.grammar import Marker
from parsers.french.model import NUMBER, Clause, Mood, Person, Role, Subject, Term, Voice
from parsers.french.moods import GRANTED
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.terms import Figure
from parsers.moves import common, duels
from parsers.moves.duels import DuelOrder
from parsers.moves.enrolling import EVENT
from parsers.moves.reading import BLANK, Post, Reading, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS, SignUp, read_sign_up


class Attitude(StrEnum):
    GARDE = "garde"
    ASSAUT = "assaut"
    RUSE = "ruse"

    def dominates(self, other: "Attitude") -> bool:
        cycle = list(Attitude)
        return cycle[cycle.index(other) - 1] is self


class Manoeuvre(StrEnum):
    PUSH = "faire reculer"
    BREAK_WEAPON = "détruire l’arme"
    BREAK_ARMOUR = "détruire l’armure"
    DISARM = "désarmer"
    TRIP = "faire tomber"
    DISTRACT = "distraire"
    PIERCE = "ignorer l’armure"


@dataclass(frozen=True)
class Masteries(SignUp):
    """What it says of the attitudes that have no figure of their own."""

    each: float | None = None
    rest: tuple[Attitude, ...] = ()

    @property
    def plain(self) -> str:
        if self.unlabelled and not self.values:
            return f"Je m’inscris ({', '.join(f'{a.capitalize()} {BLANK}' for a in Attitude)})"
        each = [] if self.each is None else [f"{Figure(self.each)} partout"]
        return ", ".join([super().plain, *each, *(f"le reste en {one}" for one in self.rest)])


@dataclass(frozen=True)
class Order(DuelOrder):
    attitudes: tuple[Attitude, ...] = ()
    manoeuvres: tuple[Manoeuvre, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        return ("attitudes",) if len(self.attitudes) != 1 and not self.only_keeps else ()

    @property
    def plain(self) -> str:
        attitude = self.attitudes[0].capitalize() if len(self.attitudes) == 1 else BLANK
        manoeuvre = self.manoeuvres[0] if len(self.manoeuvres) == 1 else BLANK
        return self.worded([attitude, *[manoeuvre] * bool(self.manoeuvres)])


_NAMED, _ACTED, _CHOOSES, _MANOEUVRE = "attitude", "acted", "chooses", "manoeuvre"
_EACH, _REST, _LABEL = "each", "rest", "label"
_AN_ARM = "arme/epee/lame/hache/fer/marteau"
_AN_ARMOUR = "armure/cuirasse/plastron/maille/protection"
_BREAKS = (
    "DETRUIRE/BRISER/CASSER/FRACASSER/ROMPRE/DEMOLIR/FENDRE/BOUSILLER/DEFONCER/destruction/bris"
)
_BROKEN = {Manoeuvre.BREAK_WEAPON: _AN_ARM, Manoeuvre.BREAK_ARMOUR: _AN_ARMOUR}
_OBLIQUE = frozenset("apres avant contre malgre depuis meilleur".split())
_IN_PIECES = "que? je? mets? en piece/morceau/miette/lambeau"
_WHAT_IS_LEFT = "reste/RESTER/tout/dernier/restant"
_NAMES = {Attitude.GARDE: "garde", Attitude.ASSAUT: "assaut", Attitude.RUSE: "ruse"}
_WORDS: tuple[Words | Slot, ...] = (
    *(Slot(attitude, (NUMBER,), name) for attitude, name in _NAMES.items()),
    Slot(_EACH, (NUMBER,), "partout|chaque|chacune|autres"),
    Words(
        _REST,
        {attitude: f"{_WHAT_IS_LEFT} point? en/dans {name}" for attitude, name in _NAMES.items()},
    ),
    Words(_NAMED, _NAMES),
    Words(
        _ACTED,
        {
            Attitude.GARDE: "se METTRE/TENIR/PLACER/CAMPER/REMETTRE en/sur garde"
            "|RESTER/TOMBER/DEMEURER en/sur garde|TENIR sa/ma garde|sur la defensive",
            Attitude.ASSAUT: "MONTER/PARTIR/PASSER/ALLER/FONCER/RUER/LANCER/ELANCER/JETER a assaut"
            "|REMONTER/REPARTIR/RETOURNER/REVENIR a assaut|RESTER en/a assaut"
            "|DONNER/LANCER/TENTER assaut|PASSER/PARTIR a offensive/attaque",
            Attitude.RUSE: "RUSER|USER/RECOURIR a? ruse|RESTER en/dans ruse",
        },
    ),
    Words("heed", "PRENDRE garde a/de/d|garde a vous/toi|garde du corps"),
    Words(
        _CHOOSES,
        "CHOISIR|JOUER|REJOUER|OPTER|PRENDRE|ADOPTER|TENTER|PARTIR|PASSER|RESTER|FAIRE|GARDER|REMPLACER"
        "|UTILISER|CONTINUER|choix|attitude|ordre|echange",
    ),
    Words(
        _MANOEUVRE,
        {
            Manoeuvre.PUSH: "FAIRE reculer|FORCER/OBLIGER/CONTRAINDRE a reculer|REPOUSSER|recul"
            "|RECULER|REFOULER",
            Manoeuvre.BREAK_WEAPON: f"{_BREAKS} {_AN_ARM}|{_AN_ARM} {_IN_PIECES}",
            Manoeuvre.BREAK_ARMOUR: f"{_BREAKS} {_AN_ARMOUR}|{_AN_ARMOUR} {_IN_PIECES}",
            Manoeuvre.DISARM: f"DESARMER|desarmement|ARRACHER/OTER/ENLEVER {_AN_ARM}"
            f"|ENVOYER valser/voler/promener {_AN_ARM}"
            f"|FAIRE tomber/sauter/lacher/voler {_AN_ARM}",
            Manoeuvre.TRIP: "FAIRE tomber/chuter/choir/trebucher|RENVERSER|croche pied/patte|chute"
            "|croc en jambe|balayette|METTRE/JETER/ENVOYER a/au terre/sol",
            Manoeuvre.DISTRACT: "DISTRAIRE|distraction|diversion|DECONCENTRER|DETOURNER attention",
            Manoeuvre.PIERCE: f"IGNORER/CONTOURNER/defaut/faille {_AN_ARMOUR}"
            f"|PASSER sous/outre {_AN_ARMOUR}",
        },
    ),
    Words(EVENT, "maitrise"),
    Words(_LABEL, f"manoeuvre|{_BREAKS}"),
    Words(GRANTED, "EMPORTER|REUSSIR|DOMINER|GAGNER|succes|reussite|victoire|ca passe/marche"),
    duels.KEEPING,
)


def _read(post: Post) -> Iterator[Reading]:
    context, form = post.context, post.form
    is_open = context.sign_ups_open or not context.is_playing
    rest = form.said(_REST)
    if is_open and (found := read_sign_up(post, optional=list(Attitude), evidence=rest)):
        each = form.take(form.filled(_EACH))
        strays = [term for term in form.unexplained(NUMBER) if _may_be_points(form, term)]
        move = Masteries(
            **{**vars(found[0]), "unlabelled": found[0].unlabelled or bool(strays and not rest)},
            each=each[0].value if each else None,
            rest=tuple(form.take(rest)),
        )
        unread = (f for a in Attitude if a not in move.stated for f in form.said(a) if f.rank)
        if move.stated and not (each or rest) and any(unread):
            form.waver(Doubt.LEFTOVER)
        yield reading(move, found[1] or form.doubt)
    elif context.is_seated or not context.is_public:
        yield from _order(post)


def _may_be_points(form: Form, number: Term) -> bool:
    """Not `à 21h`, `mes 6 points`, nor the `deux` of `les deux autres`."""
    is_glued = any(word.start == number.words[-1].end for word in form.message.after(number, 1))
    is_apart = is_glued or form.is_his(number) or len(number.clause.foreign) > 2
    return number.words[0].text[-1].isdigit() and not is_apart


def _order(post: Post) -> Iterator[Reading]:
    form = post.form
    form.doubt = None
    chosen, tried = list(_attitudes(form)), list(_manoeuvres(form))
    best = form.best(chosen)
    if best and best[0].rank:
        # Beside an order that stands whole, what the story adds is only asked about.
        plain = [fill for fill in tried if fill.rank >= best[0].rank or fill.rank == 1]
        tried = plain or [replace(fill, doubt=fill.doubt or Doubt.STORY) for fill in tried]
    move = Order(duels.read_keeping(form), tuple(form.take(chosen)), tuple(form.take(tried)))
    is_unknown = any(form.complement(fill.term) or fill.value for fill in form.said(_LABEL))
    # `Assaut, pour qu'il recule`
    is_unknown |= any(
        _is_wished(clause) for fill in best for clause in fill.clause.sentence.clauses
    )
    is_unknown |= any(_is_a_further_deed(form, fill) for fill in best)
    is_unknown |= any(f.term.start > best[0].term.start for f in glimpsed(form, _MANOEUVRE) if best)
    if form.has_condition(_MANOEUVRE, _NAMED) or (is_unknown and not tried):
        form.waver(Doubt.LEFTOVER)
    if not move.given:
        return
    is_plain = move.only_keeps or (
        bool(best) and best[0].rank > 0 and form.doubt is None and _is_all_there_is(form, best[0])
    )
    if is_plain or not post.context.is_public:
        yield reading(move, form.doubt)


def _is_wished(clause: Clause) -> bool:
    return clause.subject is Subject.HE and clause.holds(frozenset({"RECULER", "TOMBER"}))


def _is_a_further_deed(form: Form, attitude: Fill) -> bool:
    """`Assaut, et je lui fauche les chevilles` may be a manoeuvre by another name."""
    return any(
        clause.verb is not None
        and clause.voice is Voice.AUTHOR
        and clause.mood is Mood.STATED
        and clause.words[0].index > attitude.term.start
        and clause.holds(g.HIS | {"lui"})
        and all(term.senses.keys() <= {_CHOOSES} for term in clause.keywords)
        for clause in form.message.clauses
        if clause.sentence is attitude.clause.sentence or clause.holds(frozenset({"lui"}))
    )


def _is_all_there_is(form: Form, fill: Fill) -> bool:
    """In the topic, `en garde, messire !` is role-play."""
    sentence = fill.clause.sentence
    is_cried = sentence.ends_with("!") and not sentence.has(_CHOOSES) and len(sentence.words) > 3
    return not (is_cried or any(clause.foreign for clause in sentence.clauses))


def _attitudes(form: Form) -> Iterator[Fill]:
    """Named as a choice; failing that, acted; failing that, only spoken of."""
    named, spoken = list[Fill](), list[Fill]()
    for fill in form.said(_NAMED):
        clause, before = fill.clause, form.message.before(fill.term, 1)
        if form.is_his(fill.term) is False or (
            fill.term.words[0].role is not Role.NOUN
            and (form.complement(fill.term) or form.has_object(fill.term))
        ):
            continue
        if [word.text for word in before] in (["de"], ["d"]) and clause.foreign:
            continue
        lead = [word.text for word in form.message.before(fill.term, 2)]
        if lead in (["prends"], ["prenez"]):  # `prends garde !`
            continue
        if not _OBLIQUE.isdisjoint(lead):  # `après l'assaut`
            continue
        is_a_cry = bool(before) and before[0].text == "en" and clause.verb is None
        is_a_choice = not clause.foreign or (
            clause.has(_CHOOSES) and not form.complement(fill.term)
        )
        is_a_subject = (
            clause.subject is Subject.PIECE and clause.verb and fill.term.end <= clause.verb.index
        )
        (named if is_a_choice and not is_a_cry and not is_a_subject else spoken).append(fill)
    acted = form.said(_ACTED)
    acted = [fill for fill in acted if fill.clause.verb] or acted
    is_first = [fill for fill in acted if fill.clause.person is Person.FIRST]
    if any(Marker.OR in fill.clause.links for fill in acted):  # `assaut ou ruse`
        named = [*named, *spoken]
    spoken = [replace(fill, doubt=Doubt.STORY) for fill in spoken if fill.doubt is None]
    # After `donc`, all before it was only weighed.
    so = [clause for clause in form.message.clauses if Marker.SO in clause.links][-1:]
    named = [f for f in named if so and f.term.start >= so[0].words[0].index] or named
    named = [fill for fill in named if fill.doubt is None or all(f.doubt for f in acted)]
    last = [fill for fill in acted[-1:] if named and fill.term.start > named[-1].term.start]
    if any(f.value is not named[-1].value and named[-1].rank < 2 and not f.doubt for f in last):
        form.waver(Doubt.LEFTOVER)
    if named and max(f.rank for f in named) >= max((f.rank for f in acted), default=0):
        yield from (*named, *(fill for fill in is_first if Marker.AND in fill.clause.links))
    else:
        yield from acted or spoken[-1:]


def _manoeuvres(form: Form) -> Iterator[Fill]:
    """`Assaut pour le faire reculer` means it as much as `je le fais reculer`."""
    for fill in form.said(_LABEL):  # `c'est son armure que je détruis`
        cleft = form.message.cleft_before(fill.clause)
        for broken, things in _BROKEN.items():
            if cleft and cleft.holds(frozenset(things.split("/"))):
                yield replace(fill, value=broken)
    for fill in form.said(_MANOEUVRE):
        before = [word.text for word in form.message.before(fill.term, 1)]
        if before in (["me"], ["m"], ["suis"], ["se"]):
            continue
        is_his_aim = Marker.IN_ORDER in fill.clause.links and fill.doubt is Doubt.MOOD
        main = fill.clause.leans_on
        is_meant = is_his_aim and main is not None and main.mood is Mood.STATED
        is_meant &= bool(form.terms(_NAMED) or form.terms(_ACTED))
        is_his_step = len(fill.term.words) == 1 and fill.term.words[0].among(frozenset({"RECULER"}))
        if is_his_step and fill.clause.verb:
            continue
        yield replace(fill, doubt=None) if is_meant else fill


# `G2 A3 R1`
_INITIALS = [
    (attitude, re.compile(rf"(?<!\w)(?:{attitude[0].upper()}(?= ?[:=]? ?\d)|{attitude[0]}(?=\d))"))
    for attitude in Attitude
]
VOCABULARY = Vocabulary(
    (*common.WORDS, *CHARACTERISTICS, *_WORDS),
    _read,
    (*common.MOVES, Masteries, Order),
    notations=_INITIALS,
    parts=(_MANOEUVRE,),
)
