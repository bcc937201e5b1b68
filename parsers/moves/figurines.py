"""`Piquier (MOU 10, INI 3, ATT 3, FOR 5, DEF 3, RES 5, COU 4, DIS 4, PA 16, bravoure)`"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.message import Analysis
from parsers.french.model import NUMBER, Clause, Mood, Sentence, Subject, Word
from parsers.french.slots import Form, Slot, Words
from parsers.moves.enrolling import ENROLS
from parsers.moves.sign_up import SignUp


class Ability(StrEnum):
    SCOUT = "éclaireur"
    BRAVERY = "bravoure"
    BORN_KILLER = "tueur né"
    FURY = "furie guerrière"
    BRUTISH_CHARGE = "charge bestiale"
    AMBIDEXTROUS = "ambidextre"
    HARD_BOILED = "dur à cuire"
    SURVIVAL = "instinct de survie"
    REGENERATION = "régénération"
    INSTINCTIVE_SHOT = "tir instinctif"


@dataclass(frozen=True)
class Card(SignUp):
    """All that was written, right or wrong."""

    name: str = ""
    # Its FOR, then its three ranges.
    weapon: tuple[int, ...] = ()
    abilities: tuple[Ability, ...] = ()
    redoublant: bool = False
    forbidden: str = ""
    unknown: str = ""

    @property
    def plain(self) -> str:
        parts = [re.sub(r"\b[A-Z][a-z]+", lambda w: w[0].upper(), self.figures.strip(" ()"))]
        parts += ["arme FOR {} portée {}/{}/{}".format(*self.weapon)] if self.weapon else []
        card = ", ".join(filter(None, (*parts, *self.abilities)))
        name = f" avec {self.name}" if self.name else ""
        return f"Je m’inscris{name} ({card})" if card else f"Je m’inscris{name}"


CHARACTERISTICS = {
    "MOU": "mou|mouv|mvt|mouvement",
    "INI": "ini|init|initiative",
    "ATT": "att|atq|attaque",
    "FOR": "for|force",
    "DEF": "def|defense",
    "RES": "res|resistance",
    "TIR": "tir",
    "COU": "cou|courage",
    "PEUR": "peur",
    "DIS": "dis|discipline",
}
LABELS = (*CHARACTERISTICS, "PA")
ABILITY, ABILITIES = "ability", "abilities"
_WEAPON, _PAIRED, _FORBIDDEN, _RETURNS, _WITH = "weapon", "paired", "forbidden", "returns", "with"
WORDS: tuple[Words | Slot, ...] = (
    *(Slot(name, (NUMBER,), cues) for name, cues in CHARACTERISTICS.items()),
    Slot("PA", (NUMBER,), "pa|cout|valeur|point armee"),
    Words(
        ABILITY,
        {
            Ability.SCOUT: "eclaireur|eclaireuse",
            Ability.BRAVERY: "bravoure",
            Ability.BORN_KILLER: "tueur/tueuse ne/nee",
            Ability.FURY: "furie guerriere",
            Ability.BRUTISH_CHARGE: "charge bestiale",
            Ability.AMBIDEXTROUS: "ambidextre",
            Ability.HARD_BOILED: "dur/dure a cuire",
            Ability.SURVIVAL: "instinct survie",
            Ability.REGENERATION: "regeneration",
            Ability.INSTINCTIVE_SHOT: "tir instinctif",
        },
    ),
    Words(ABILITIES, "competence|capacite"),
    Words(_FORBIDDEN, "personnage|sort|sortilege|miracle|artefact|artifact"),
    Words(_RETURNS, "redoublant|redoublante"),
    Words(_WITH, "figurine|APPORTER|AMENER|ALIGNER|ENGAGER|cm"),
)
_STRENGTH = r"(?:de )?for(?:ce)? ?[:=]? ?(?P<force>\d{1,4})"
_RANGES = (
    r"(?:(?:de )?port[ée]es? ?[:=]? ?)?(?P<a>\d{1,4}) ?[/,-] ?(?P<b>\d{1,4}) ?[/,-] ?(?P<c>\d{1,4})"
)
_ARM = (
    r"\b(?:arme|arc|arbal[eè]te|fronde|fusil|pistolet|javelots?|mousquet)\b"
    r"(?: ?[:=(,]? ?[^\W\d]+){0,3}? ?[:=(,]? ?"
)
_AND = r" ?(?:[,;/-]|et)? ?"
NOTATIONS = (
    (_WEAPON, re.compile(rf"{_ARM}{_STRENGTH}{_AND}{_RANGES}(?: ?cm)?", re.I)),
    (_WEAPON, re.compile(rf"{_ARM}{_RANGES}(?: ?cm)?{_AND}{_STRENGTH}", re.I)),
    (_WEAPON, re.compile(rf"\b{_STRENGTH}{_AND}(?=port){_RANGES}", re.I)),
    (_PAIRED, re.compile(r"\b(att|def) ?/ ?(for|res) ?[:=]? ?(\d{1,4}) ?/ ?(\d{1,4})", re.I)),
)
LONGEST_NAME = 40
_OF_MANNER = frozenset(
    "joie plaisir enthousiasme entrain honneur fierte retard bonheur hate".split()
)


def card_of(form: Form, sign_up: SignUp) -> Card:
    values = sign_up.stated
    for term in form.terms(_PAIRED):
        first, second, *figures = term.senses[_PAIRED].groups()
        values |= {first.upper(): (float(figures[0]),), second.upper(): (float(figures[1]),)}
    if "PA" not in values and (
        cost := [f for f in form.needed("PA") if values]
    ):  # `elle coûte 21 PA`
        values["PA"] = (cost[0].value.value,)
    arm = next((term.senses[_WEAPON] for term in form.terms(_WEAPON)), None)
    if values.get("TIR") == (0,) and not arm:
        del values["TIR"]
    figures = sorted(
        (fill for label in LABELS for fill in form.best(form.filled(label))),
        key=lambda f: f.term.start,
    )
    sentences = {fill.clause.sentence for fill in figures}
    first = (
        min(figures[0].term.start, (figures[0].cue or figures[0].term).start) if figures else None
    )
    clauses = list(_clauses_of_the_card(form, sentences, first))
    is_listed = set(clauses).__contains__
    spoken = form.uttered(ABILITY)
    abilities = [f for f in spoken if is_listed(f.clause) or _stands_alone(f.clause)]
    forbidden = [
        f.term for f in form.said(_FORBIDDEN) if is_listed(f.clause) or _is_a_label(f.clause)
    ]
    unknown = (c for c in clauses if c.foreign and c.verb is None and not c.has(NUMBER))
    card = Card(
        **vars(replace(sign_up, values={name: values[name] for name in LABELS if name in values})),
        name=_name(form, first),
        weapon=tuple(int(arm[part]) for part in ("force", "a", "b", "c")) if arm else (),
    )
    return (
        card
        if not values
        else replace(
            card,
            abilities=tuple(
                dict.fromkeys(
                    f.value
                    for f in abilities
                    if first is not None and (f.term.start > first or f.clause.links == {","})
                )
            ),
            redoublant=bool(form.terms(_RETURNS)),
            forbidden=_written(form.message, forbidden[0].words) if forbidden else "",
            unknown=next((_written(form.message, clause.words) for clause in unknown), ""),
        )
    )


def _clauses_of_the_card(
    form: Form, sentences: set[Sentence], first: int | None
) -> Iterator[Clause]:
    """Those among its figures, and those after `Compétences :`."""
    labelled = {fill.clause.sentence for fill in form.said(ABILITIES)}
    for sentence in (*sentences, *labelled):
        for clause in sentence.clauses:
            is_in = clause.words and first is not None and clause.words[0].index >= first
            if is_in and clause.subject is Subject.NONE and len(clause.words) <= 8:
                yield clause


def _stands_alone(clause: Clause) -> bool:
    """Out of the card, `bravoure` may be mere prose."""
    return not clause.foreign


def _is_a_label(clause: Clause) -> bool:
    return len(clause.words) == 1


def _name(form: Form, first_figure: int | None) -> str:
    """It follows `avec`, or stands just before the figures."""
    message = form.message
    end = len(message.words) if first_figure is None else first_figure
    for word in reversed(message.words[:end]):
        is_cue = (
            (word.text == "avec" and not word.markers)
            or (word.term and _WITH in word.term.senses)
            or word.text in ("joue", "prends", "sera")
        )
        if (
            is_cue
            and word.clause.mood is Mood.STATED
            and (first_figure is not None or word.clause.has(ENROLS))
        ):
            run = _noun_after(message, word, end)
            is_a_thing = first_figure is not None or (
                run
                and (run[0].is_capitalised or message.words[run[0].index - 1].text in g.DETERMINERS)
            )
            if run and is_a_thing and run[0].text not in _OF_MANNER:
                return (
                    _written(message, run).capitalize()
                    if _written(message, run).islower()
                    else _written(message, run)
                )
    lead = [word for word in message.words[max(end - 8, 0) : end] if not word.is_sign]
    lead = [word for word in lead if not (word.term and ABILITY in word.term.senses)] or lead
    clause = lead[-1].clause if lead and first_figure is not None else None
    if clause and clause.subject is Subject.NONE and not clause.has(ENROLS):
        run = [word for word in clause.words if word.index < end]
        if 0 < len(run) <= 6 and not all(word.entry.is_light or word.markers for word in run):
            name = _written(message, run)
            return name[:1].upper() + name[1:]
    return ""


def _noun_after(message: Analysis, cue: Word, end: int) -> list[Word]:
    run: list[Word] = []
    for word in message.words[cue.index + 1 : min(cue.index + 10, end)]:
        if not run and (
            word.text in g.DETERMINERS
            or word.text in ':«"'
            or (word.term and _WITH in word.term.senses)
        ):
            continue
        if (
            word.is_sign
            or word.line != cue.line
            or word.text in ("et", "qui", "pour", "svp", "merci")
        ):
            break
        run.append(word)
    return run


def _written(message: Analysis, words: list[Word]) -> str:
    return " ".join(message.written(words[0], words[-1]).split())[:LONGEST_NAME]
