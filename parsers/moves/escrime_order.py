"""A fencer's order: totals, a garde, parades, and numbered coups with their styles."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.glimpses import glimpsed
from parsers.french.model import NUMBER, Clause, Place, Subject, Term, Voice
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.terms import Figure
from parsers.moves import duels
from parsers.moves.duels import BODY, Allotting
from parsers.moves.escrime_coups import (
    ITEM,
    PARRIES,
    RANK,
    STRIKES,
    STYLE,
    Blows,
    CoupMove,
    Style,
    Zone,
)
from parsers.moves.reading import BLANK, Context, Post, Reading, reading


class Garde(StrEnum):
    TIERCE = "tierce"
    QUINTE = "quinte"
    PRIME = "prime"
    SECONDE = "seconde"

    @property
    def zone(self) -> Zone:
        return dict(zip(Garde, Zone, strict=True))[self]


@dataclass(frozen=True)
class Order(Allotting):
    """`excess` holds each dépassement that is asked for: None for one without a figure."""

    excess: tuple[float | None, ...] = ()
    gardes: tuple[Garde | None, ...] = ()
    parades: tuple[Zone, ...] = ()
    coups: tuple[CoupMove, ...] = ()
    # A reason to refuse it, and the words at fault.
    unclear: tuple[str, str] | None = None

    @property
    def plain(self) -> str:
        excess = [f"dépassement {Figure(n)}" if n else "dépassement" for n in self.excess[:1]]
        lines = [
            ", ".join([*self.points, *excess]),
            *(f"Garde {garde or BLANK}" for garde in self.gardes),
            ", ".join(f"Parade {zone}" for zone in self.parades),
            *(coup.plain(rank) for rank, coup in enumerate(self.coups, 1)),
        ]
        return self.worded(list(filter(None, lines)), "\n")


_GARDE, _A_GARDE, _EXCESS = "garde", "a garde", "excess"
_GARDES = {
    Garde.TIERCE: "tierce|dessus",
    Garde.QUINTE: "quinte|dedans",
    Garde.PRIME: "prime|dessous",
    Garde.SECONDE: "seconde|dehors",
    None: "quarte|sixte|septime|octave",
}
WORDS = (
    duels.PARTS,
    *duels.POINTS,
    duels.KEEPING,
    Slot(_EXCESS, (NUMBER,), "depassement|DEPASSER|toute force"),
    Words(_GARDE, _GARDES),
    Words(_A_GARDE, "garde|GARDER|se METTRE|PASSER|TOMBER|RESTER|se PLACER"),
    Words(STRIKES, f"attaque|att|atk|coup|botte|estocade|ATTAQUER|{duels.AIMING}"),
    Words(PARRIES, "parade|PARER|PROTEGER|BLOQUER|COUVRIR|DEFENDRE|protection"),
    Words(
        RANK,
        {
            1: "premier|premiere",
            2: "deuxieme|second|seconde attaque|la seconde",
            3: "troisieme",
            4: "quatrieme",
        },
    ),
    Words(
        STYLE,
        {
            Style.COUP_DROIT: "coup droit",
            Style.COUP_VICIEUX: "coup vicieux|vicieux",
            Style.FENTE: "fente|se FENDRE",
            Style.FEINTE: "feinte|FEINTER",
            Style.CHASSE_DROITE: "chasse/CHASSER a? droite",
            Style.CHASSE_GAUCHE: "chasse/CHASSER a? gauche",
            Style.CHARGE: "charge|CHARGER",
            Style.RETRAITE: "retraite",
            Style.CONTRE_ATTAQUE: "contre attaque|contreattaque",
            Style.ATTAQUE_AU_FER: "attaque/att au/du/de fer",
            Style.PRISE_DE_FER: "prise/PRENDRE fer",
            Style.ESQUIVE: "esquive|ESQUIVER",
            Style.SUIVRE_GAUCHE: "SUIVRE/suite/suis a? gauche",
            Style.SUIVRE_DROITE: "SUIVRE/suite/suis a? droite",
            Style.CIRCULAIRE_HAUTE: "parade circulaire haute|circulaire haute|contre sixte",
            Style.CIRCULAIRE_BASSE: "parade circulaire basse|circulaire basse",
            None: "parade circulaire|circulaire",
            Style.RIPOSTE: "riposte|RIPOSTER",
        },
    ),
)
PARTS = (duels.DEFENCE, _GARDE, STYLE)
NOTATIONS = (
    (ITEM, re.compile(r"\b[Aa]\d\b")),
    (ITEM, re.compile(r"(?m)\b\d(?:[èe]?re|er|[èe]?me|e|nde?)\b|^[ -]*\d(?= ?[).] )", re.I)),
    (ITEM, re.compile(r"(?<=[^\W\d] )\d(?=\) [^\W\d])(?<!esquive \d)|(?<=/ )\d(?=\) )", re.I)),
)
# The original's form explains itself after `=>`, and recalls in brackets what a garde covers.
_COMMENT = re.compile(r"(?<=[\w)]) ?[=-]>(?= ?[^\W\d]+[ '’](?!\()[^\n]*\s)[^\n]*")
_RECALLED = re.compile(
    r"(?i)\b(tierce|quinte|prime|seconde|dess(?:us|ous)|dedans|dehors|circulaire \w+) ?"
    r"\((?:prot\w+ |couvre |donc )?(?:l[ea'’] ?)?(?:[ée]paule|torse|ventre|bras"
    r"|contre de sixte)[^()\n]*\)"
)


def without_comments(source: str, context: Context) -> str:
    return _RECALLED.sub(r"\1", _COMMENT.sub("", f"{source}\n")).strip()


def read_gardes(form: Form) -> list[Fill]:
    """`prime`, `seconde` and `dessus` are everyday words too."""
    gardes = []
    for fill in form.said(_GARDE):
        clause, before = (
            fill.clause,
            form.message.words[max(fill.term.start - 3, 0) : fill.term.start],
        )
        is_labelled = any(word.term and _A_GARDE in word.term.senses for word in before)
        is_labelled &= not before or before[-1].text != "la"
        is_counted = bool(before) and before[-1].text in ("une", "la", "par", "au")
        is_plain = fill.term.words[0].text in ("tierce", "quinte") or not (
            clause.foreign or is_counted or _opens_a_speech(clause)
        )
        is_yours = any(word.text in g.YOUR for word in before[-2:])
        is_yours |= form.is_his(fill.term) is False
        # `elle remonte en tierce`, `il laisse tomber sa lame en prime`
        lead = [word.text for word in before]
        is_taken = clause.verb is not None and (lead[-1:] == ["en"] or lead[-2:] == ["pour", "la"])
        if is_yours:
            continue
        if is_labelled or (is_plain and (fill.rank or is_taken)):
            gardes.append(fill)
        elif (is_taken and clause.has(_A_GARDE)) or (clause.draft and is_plain):
            gardes.append(replace(fill, doubt=fill.doubt or Doubt.STORY))
    return gardes


def glimpsed_gardes(form: Form) -> list[Fill]:
    """`il descendit en prime`"""
    return [
        fill
        for fill in glimpsed(form, _GARDE)
        if (fill.clause.verb or not fill.rank) and fill.clause.voice is Voice.AUTHOR
        if _is_led_up_to(form, fill.term) and not _opens_a_speech(fill.clause)
    ][-1:]


def _is_led_up_to(form: Form, garde: Term) -> bool:
    lead = form.message.before(garde, 3)
    is_labelled = any(word.text == "garde" and word.term for word in lead)
    is_set_apart = garde.clause.place is Place.BRACKET
    return is_labelled or is_set_apart or [word.text for word in lead[:1]] == ["en"]


def _opens_a_speech(clause: Clause) -> bool:
    """`En prime, vous louchez`"""
    return clause.subject is Subject.ANYONE or any(
        one.subject is Subject.YOU for one in clause.sentence.clauses[:4]
    )


def read_order(post: Post) -> tuple[Reading | None, bool]:
    """And whether it is one even in the topic, where fencers also tell of their blows."""
    form = post.form
    form.doubt = None
    kinds = (STYLE, STRIKES, PARRIES, RANK, ITEM, BODY)
    fills = {fill.term: fill for kind in kinds for fill in form.said(kind)}
    rank = max((fill.rank for term, fill in fills.items() if BODY in term.senses), default=0)
    is_set_out = rank > 0
    blows = Blows(form)
    for term in sorted(fills, key=lambda term: term.start):
        if fills[term].rank >= rank or term.clause.sentence.host:
            blows.take(fills[term])
    blows.close()
    form.set_aside(blows.numbers)
    excess = [figure.value for figure in form.take(form.filled(_EXCESS))]
    move = Order(
        excess=tuple(excess or [None] * bool(form.take(form.said(_EXCESS)))),
        gardes=tuple(
            form.take([fill for fill in read_gardes(form) if fill.rank or not is_set_out])
        ),
        parades=tuple(blows.parades),
        coups=tuple(blows.coups),
        unclear=blows.unclear,
    )
    move = duels.with_points(move, form)
    if form.has_condition(STYLE, BODY, duels.ATTACK, duels.DEFENCE):
        form.waver(Doubt.MOOD)
    has_points = bool(move.attack or move.defence or move.rest)
    has_blows = any(coup.zone for coup in move.coups) or bool(move.parades)
    is_plain = move.only_keeps or (
        has_points and ((has_blows and is_set_out) or bool(move.attack and move.defence))
    )
    is_said = has_points or has_blows or move.given.keys() - {"unlabelled", "unclear"}
    return reading(move, form.doubt) if is_said else None, is_plain
