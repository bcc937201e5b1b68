"""What the duels' orders share: parts of the body, points to allot, `je garde cet ordre`."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self, TypeVar

from parsers.french import grammar as g
from parsers.french.model import NUMBER, Person, Role
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.terms import Figure
from parsers.moves.reading import BLANK, Context, Move

BODY, AIM, GUARD, ATTACK, DEFENCE, KEEPS = "body", "aim", "guard", "attack", "defence", "keeps"
SIDES = (ATTACK, DEFENCE)
_ADDING = frozenset("AJOUTER RAJOUTER plus bonus intelligence".split())
_INTO = frozenset({"a", "en"})
_REST, _HALVES = "rest", "halves"


class Part(StrEnum):
    """Every game that has one knows it by all its names."""

    HEAD = "la tête"
    NECK = "le cou"
    CHEST = "le torse"
    SHOULDER = "l’épaule"
    FLANK = "le flanc"
    BELLY = "le ventre"
    ARM = "le bras"
    WEAPON_ARM = "le bras d’arme"
    SHIELD_ARM = "le bras du bouclier"
    LEGS = "les jambes"


PARTS = Words(
    BODY,
    {
        Part.HEAD: "tete|visage|crane|heaume|casque|figure|face|chef|caboche|visiere|front",
        Part.NECK: "cou|gorge|nuque|gorgerin|col|gosier",
        Part.CHEST: "torse|buste|poitrine|poitrail|thorax|plastron|tronc",
        Part.SHOULDER: "epaule|epauliere|spalliere",
        Part.FLANK: "flanc|cote|hanche",
        Part.BELLY: "ventre|abdomen|estomac|panse|bedaine|bide",
        Part.ARM: "bras|poignet|coude",
        Part.WEAPON_ARM: "bras/celui/main arme/armee/epee/droit"
        "|bras/celui qui TENIR/PORTER arme/epee|bras/celui dont il/elle TENIR/PORTER arme/epee"
        "|bras/celui qui TENIR/PORTER hache/marteau/fleau",
        Part.SHIELD_ARM: "bras/celui bouclier/ecu/gauche|bras/celui au bouclier"
        "|bras/celui qui TENIR/PORTER bouclier/ecu",
        Part.LEGS: "jambe|cuisse|genou|jarret|tibia|mollet|guibolle|gambette",
    },
)
_ATTACK_LABELS, _DEFENCE_LABELS = "attaque|att|atk|atq|atta|offensive", "defense|def|defensive"
AIMING = (
    "VISER|CIBLER|FRAPPER|TAPER|COGNER|POINTER|TOUCHER|ATTEINDRE|AJUSTER|FAUCHER"
    "|va pour|cible|visee|vise|frappe"
)
GUARDING = (
    "PROTEGER|COUVRIR|GARDER|PARER|ABRITER|PRESERVER|BLOQUER|GARANTIR|protection|protege|protegee"
    "|ecu/bouclier/lui ne QUITTER pas/point/jamais"
    "|BLINDER|BARRICADER|prot|parade|garde|a couvert/abri"
)
_BLOWS = "lance|fer|pointe|coup|epee|hache|marteau|fleau|dague|CHARGER|FONCER|droit dans/sur/au"
ZONES = (
    Slot(AIM, (BODY,), f"{AIMING}|ATTAQUER", hints=f"{_ATTACK_LABELS}|{_BLOWS}"),
    Slot(
        GUARD,
        (BODY,),
        f"{GUARDING}|DEFENDRE",
        hints=f"{_DEFENCE_LABELS}|ecu|bouclier|epee/lame devant",
    ),
    Words("zone", "zone"),
)


def _all_into(side: str) -> str:
    return (
        f"tout/reste/max/maximum/fond/full/dernier/autre/restant point? en/dans/sur/pour/a {side}"
        f"|tous points en/dans {side}|full/max {side}|{side} a? au? fond/max/maximum"
    )


POINTS = (
    Slot(ATTACK, (NUMBER,), f"{_ATTACK_LABELS}|ATTAQUER"),
    Slot(DEFENCE, (NUMBER,), f"{_DEFENCE_LABELS}|DEFENDRE"),
    Words(_REST, {ATTACK: _all_into("attaque/att/atk"), DEFENCE: _all_into("defense/def")}),
    Words(_HALVES, "moitie moitie|moit moit|parts egales|equitablement"),
)
# `A11 D8`. Spaced out, the `A` needs its `D`, since it may stand for `À`.
INITIALS = [
    (ATTACK, re.compile(r"(?<!\w)A(?=[+:=]?\d| \+\d| =? ?\d\d?\W{1,3}D[ =])")),
    (DEFENCE, re.compile(r"(?<!\w)D(?= ?[+:=]? ?\d)")),
]
KEEPING = Words(
    KEEPS,
    "GARDER/CONSERVER/MAINTENIR cet/ces/cette/mon ordre/attitude|ordre permanent",
)


@dataclass(frozen=True)
class DuelOrder(Move):
    is_secret = True
    # `Je garde cet ordre`
    keeps: bool = False

    @property
    def only_keeps(self) -> bool:
        return self.given.keys() == {"keeps"}

    @property
    def is_repeatable(self) -> bool:
        return not self.only_keeps

    def worded(self, parts: Sequence[str], between: str = ", ") -> str:
        if self.only_keeps:
            return "Je garde cet ordre"
        return between.join([*parts, *["je garde cet ordre"] * self.keeps])


@dataclass(frozen=True)
class Choice(DuelOrder):
    """An order that is one word among a few."""

    chosen: tuple[str, ...] = ()

    @property
    def plain(self) -> str:
        return self.worded([self.chosen[0].capitalize() if len(self.chosen) == 1 else BLANK])


@dataclass(frozen=True)
class Allotting(DuelOrder):
    """The different figures given for each side, and the side that takes what is left."""

    attack: tuple[Figure, ...] = ()
    defence: tuple[Figure, ...] = ()
    rest: str | None = None
    # `Moitié-moitié`
    halves: bool = False
    # Numbers that could be points, but for which side is anyone's guess.
    unlabelled: tuple[str, ...] = ()

    def completed_by(self, answer: Self) -> Self:
        whole = super().completed_by(answer)
        if answer.halves or answer.rest:
            points = {
                name: getattr(answer, name) for name in ("attack", "defence", "rest", "halves")
            }
            return replace(whole, **points, unlabelled=())
        is_labelled = bool(answer.attack or answer.defence)
        return replace(whole, unlabelled=answer.unlabelled) if is_labelled else whole

    def without(self, *parts: str) -> Self:
        rest = super().without(*parts)
        return replace(rest, unlabelled=(BLANK,), rest=None) if ATTACK in parts else rest

    @property
    def points(self) -> list[str]:
        if self.halves and not (self.attack or self.defence):
            return ["Moitié-moitié"]
        sides = (("Attaque", ATTACK, self.attack), ("Défense", DEFENCE, self.defence))
        is_blank = bool(self.unlabelled)
        written = [
            f"{label} {figures[0] if len(figures) == 1 else BLANK}"
            for label, side, figures in sides
            if figures or (is_blank and side != self.rest)
        ]
        rest = [f"le reste en {label.lower()}" for label, side, _ in sides if side == self.rest]
        return [*written, *rest]


AllottingT = TypeVar("AllottingT", bound=Allotting)


def with_points(order: AllottingT, form: Form) -> AllottingT:
    form.set_aside(form.terms("intelligence"))  # `6 points d'intelligence en attaque`
    attack, defence = (
        tuple(form.take([_as_meant(fill) for fill in form.filled(side)]))
        for side in (ATTACK, DEFENCE)
    )
    rest = form.take(form.said(_REST))
    strays = [term for term in form.unexplained(NUMBER) if not term.clause.foreign]
    for side, figures in ((ATTACK, attack), (DEFENCE, defence)):
        labels = (
            fill
            for fill in form.said(side)
            if fill.clause.holds(_INTO) and not fill.clause.holds(g.WEAK_NEGATORS)
        )
        if (
            rest
            and side not in rest
            and not figures
            and any(f.term.words[0].role is Role.NOUN for f in labels)
        ):
            form.waver(Doubt.LEFTOVER)  # the rest of what?
    is_whole = bool(attack or ATTACK in rest) and bool(defence or DEFENCE in rest)
    if not (is_whole or rest) and _leaves_a_signed_figure(form, (*attack, *defence)):
        form.waver(Doubt.LEFTOVER)
    return replace(
        order,
        attack=attack,
        defence=defence,
        rest=rest[-1] if rest else None,
        halves=bool(form.take(form.said(_HALVES))),
        unlabelled=() if is_whole or rest else tuple(str(t.senses[NUMBER]) for t in strays[:3]),
        keeps=read_keeping(form),
    )


def _leaves_a_signed_figure(form: Form, taken: Sequence[Figure]) -> bool:
    """One can only be points, and a side has none."""
    last = [term for term in form.terms(NUMBER) if term.senses[NUMBER].signed][-1:]
    return any(t.senses[NUMBER] not in taken and t.clause.draft for t in last)


def _as_meant(points: Fill) -> Fill:
    """`1 point ajouté en attaque, 2 en défense` gives no totals."""
    clause = points.term.clause
    place = clause.sentence.clauses.index(clause)
    is_added = any(one.holds(_ADDING) for one in clause.sentence.clauses[: place + 1][-3:])
    is_added &= points.cue is not None and points.term.start < points.cue.start
    is_added |= any(word.text in ("ajoute", "ajoutes") for word in clause.words[-1:])
    return replace(points, value=Figure(points.value.value, True)) if is_added else points


def read_keeping(form: Form) -> bool:
    return bool(form.take(form.said(KEEPS)))


def read_zones(form: Form, context: Context, kind: type[Move]) -> tuple[list[Fill], list[Fill]]:
    """What is aimed at and what is guarded. An answer may give the one that lacks by itself."""
    lacking = [part for part in context.lacks(kind) if part in ("aimed", "guarded")]
    aimed = form.filled(AIM, alone=lacking == ["aimed"])
    guarded = form.filled(GUARD, alone=lacking == ["guarded"])
    idioms = [fill for fill in guarded if _is_an_idiom(form, fill)]
    guarded = [fill for fill in guarded if fill not in idioms]
    form.set_aside(term for fill in idioms for term in (fill.term, fill.cue) if term)
    if aimed or guarded or form.filled(ATTACK) or form.filled(DEFENCE):
        aimed = aimed or _left_for(form, AIM, is_own=False)
        guarded = guarded or _left_for(form, GUARD, is_own=True)
    form.set_aside(fill.term for fill in (*aimed, *guarded) if fill.cue is None)
    rank = min((form.best(fills)[0].rank for fills in (aimed, guarded) if fills), default=0)
    named = {fill.value for fill in (*aimed, *guarded)}
    strays = [
        term for term in form.unexplained(BODY, rank=rank or 1) if term.senses[BODY] not in named
    ]
    if len(lacking) != 1 and aimed and guarded and strays:
        form.waver(Doubt.LEFTOVER)
    if aimed and not any(map(is_by_its_verb, aimed)) and _names_another_zone(form, aimed, named):
        form.waver(Doubt.LEFTOVER)
    if form.has_condition(AIM, GUARD, ATTACK, DEFENCE):
        form.waver(Doubt.MOOD)
    return aimed, guarded


def _names_another_zone(form: Form, aimed: list[Fill], named: Set[str]) -> bool:
    """Later, as the object of a verb that the game does not know."""
    return any(
        fill.value not in named and fill.clause.verb and fill.clause.verb.is_foreign
        for fill in form.said(BODY)
        if fill.term.start > aimed[-1].term.start and form.is_his(fill.term) is not True
    )


def _is_an_idiom(form: Form, fill: Fill) -> bool:
    """`je garde la tête froide`"""
    is_kept = fill.cue is not None and fill.cue.words[0].among(frozenset({"GARDER"}))
    sequel = form.message.after(fill.term, 1)
    return is_kept and any(word.is_foreign for word in sequel)


def _left_for(form: Form, slot: str, *, is_own: bool) -> list[Fill]:
    """With a verb of no list, whose body it is still tells: `je lui fauche les jambes`."""
    strays = form.best(form.filled(slot, alone=True))
    owned = [fill for fill in strays if _is_own(form, fill) is is_own]
    if len({fill.value for fill in owned}) == 1:
        return [f if f.rank else replace(f, doubt=f.doubt or Doubt.STORY) for f in owned]
    left = [fill for fill in form.needed(slot) if _is_own(form, fill) in (is_own, None)]
    # The one zone that he names beside the other can only be for this.
    other = form.filled(AIM if is_own else GUARD)
    is_plain = len(strays) == 1 and bool(other) and strays[0].doubt is None
    is_plain = is_plain and strays[0].term in form.unexplained(BODY)
    return strays if is_plain and [fill.term for fill in left] == [strays[0].term] else left


def _is_own(form: Form, fill: Fill) -> bool | None:
    his = form.is_his(fill.term)
    if his is None and fill.clause.person is Person.FIRST:
        clitics = {word.text for word in fill.clause.words} & {"lui", "me"}
        return "me" in clitics if clitics else None
    return his


def is_an_order_in_public(move: Allotting, zones: Sequence[Sequence[Fill]]) -> bool:
    """In the topic, fighters also tell of their blows."""
    sides = bool(move.attack) + bool(move.defence) + bool(move.rest)
    said = [fills for fills in zones if fills and fills[0].rank > 0 and is_by_its_verb(fills[0])]
    is_own = all(fills[0].clause.person is not Person.THIRD for fills in said)
    return move.only_keeps or (sides + len(said) >= 2 and is_own)


def is_by_its_verb(zone: Fill) -> bool:
    """And not by a mere hint, as in `l'écu au bras`."""
    return zone.cue is not None and any(
        zone.cue.senses.get(slot) for slot in (AIM, GUARD, ATTACK, DEFENCE)
    )


def zones_worded(verb: str, parts: Sequence[str]) -> str:
    return f"{verb} {' et '.join(parts) or BLANK}"
