"""A fencer's parades and numbered coups, with their styles."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from parsers.french.grammar import Marker
from parsers.french.model import NUMBER, Clause, Mood, Place, Role, Subject, Term
from parsers.french.slots import Doubt, Fill, Form
from parsers.french.terms import Figure
from parsers.moves import duels
from parsers.moves.duels import BODY, Part
from parsers.moves.enrolling import EVENT
from parsers.moves.reading import BLANK

_MOST_COUPS = 20


class Zone(StrEnum):
    SHOULDER = "épaule"
    CHEST = "torse"
    BELLY = "ventre"
    ARM = "bras"


class Style(StrEnum):
    COUP_DROIT = "coup droit"
    COUP_VICIEUX = "coup vicieux"
    FENTE = "fente"
    FEINTE = "feinte"
    CHASSE_DROITE = "chasse à droite"
    CHASSE_GAUCHE = "chasse à gauche"
    CHARGE = "charge"
    RETRAITE = "retraite"
    CONTRE_ATTAQUE = "contre-attaque"
    ATTAQUE_AU_FER = "attaque au fer"
    PRISE_DE_FER = "prise de fer"
    ESQUIVE = "esquive"
    SUIVRE_GAUCHE = "suivre à gauche"
    SUIVRE_DROITE = "suivre à droite"
    CIRCULAIRE_HAUTE = "parade circulaire haute"
    CIRCULAIRE_BASSE = "parade circulaire basse"
    RIPOSTE = "riposte"


@dataclass(frozen=True)
class StyleMove:
    """`style` is None for a parade circulaire that does not say which."""

    style: Style | None
    zone: Zone | None = None
    points: float | None = None

    @property
    def plain(self) -> str:
        points = self.points and Figure(self.points)
        return " ".join(
            map(str, filter(None, (self.style or "parade circulaire", points, self.zone)))
        )


@dataclass(frozen=True)
class CoupMove:
    number: int | None = None
    zone: Zone | None = None
    styles: tuple[StyleMove, ...] = ()
    # `Attaque 2` needs a zone; `Coup 2` does not.
    must_strike: bool = True

    def plain(self, rank: int) -> str:
        styles = f" ({', '.join(style.plain for style in self.styles)})" if self.styles else ""
        if self.zone is None and not self.must_strike:
            return f"Coup {self.number or rank}{styles}"
        return f"Attaque {self.number or rank} {self.zone or BLANK}{styles}"


STYLE, STRIKES, PARRIES, RANK, ITEM = "style", "strikes", "parries", "rank", "item"
_ZONES = {part: Zone[part.name] for part in Part if part.name in Zone.__members__} | {
    Part.WEAPON_ARM: Zone.ARM
}


def _is_counted(clause: Clause) -> bool:
    """`deux fois`, `x2`"""
    return any(word.text in ("fois", "x") for word in clause.words) and clause.has(NUMBER)


@dataclass
class Blows:
    """Reads terms in turn. A zone or a style goes to the coup that is open, or opens one."""

    form: Form
    coups: list[CoupMove] = field(default_factory=list)
    parades: list[Zone] = field(default_factory=list)
    # Those that number a coup or an esquive, and so are no totals.
    numbers: list[Term] = field(default_factory=list)
    unclear: tuple[str, str] | None = None
    # The last word that said what zones are for, and the term that last added to a coup.
    verb: Term | None = None
    last: Term | None = None
    is_open: bool = False
    draft: int = 0
    placed: set[Term] = field(default_factory=set)

    @cached_property
    def _strays(self) -> set[Term]:
        return set(self.form.unexplained(BODY))

    def take(self, fill: Fill) -> None:
        term = fill.term
        if self.last and term.words[0].line != self.last.words[0].line and not self._is_under(term):
            self.is_open = False
        if STYLE in term.senses:
            if not (self.form.is_his(term) is False or self._is_talk(fill)):
                self._style(fill)
        elif BODY in term.senses:
            self._zone(fill)
        elif PARRIES in term.senses:
            self.verb, self.is_open = term, False
        elif STRIKES in term.senses:
            self._strikes(term)
        elif self._is_an_item(term):
            item = term.senses.get(ITEM)
            self._open(term, int(re.sub(r"\D", "", item[0])) if item else term.senses[RANK])

    def close(self) -> None:
        # A word among the styles that is none, a blow with no zone, or an idle second thought.
        brackets = {t.clause.sentence for t in self.placed if t.clause.place is Place.BRACKET}
        has_a_stray = any(len(c.words) == 1 and c.foreign for s in brackets for c in s.clauses)
        is_aimless = self.verb is not None and self.verb.clause.subject is Subject.I
        if has_a_stray or (is_aimless and not (self.coups or self.parades)):
            self.form.waver(Doubt.LEFTOVER)
        late = [t for kind in (BODY, STYLE) for t in self.form.terms(kind) if t not in self.placed]
        if any(term.clause.draft > self.draft or term.clause.is_amending for term in late):
            self.form.waver(Doubt.LEFTOVER)
        self.coups = [coup for coup in self.coups if coup.zone or coup.styles or coup.number]
        if any(term.clause.mood is Mood.NEGATED for term in self.form.terms(STRIKES)):
            # `au second, je ne frappe pas : retraite`
            self.coups = [replace(c, must_strike=False) if c.styles else c for c in self.coups]
        if len(self.coups) > _MOST_COUPS:
            self.coups, self.unclear = self.coups[:_MOST_COUPS], ("too_many_coups", "")

    def _is_under(self, term: Term) -> bool:
        """On the line below `Attaque 1 :`, or in the brackets that follow it."""
        is_next = self.last is not None and term.words[0].line == self.last.words[0].line + 1
        is_awaited = bool(self.coups) and self.coups[-1].zone is None and not self.coups[-1].styles
        return is_next and (is_awaited or term.clause.place is Place.BRACKET)

    def _is_talk(self, fill: Fill) -> bool:
        return len(fill.clause.foreign) > 2 and not fill.clause.has(BODY)

    def _is_parrying(self, term: Term) -> bool:
        verb = self.verb
        is_listed = verb is not None and verb.clause.sentence.ends_with(":")
        if verb is None or PARRIES not in verb.senses:
            return False
        return is_listed or verb.clause.sentence in (
            term.clause.sentence,
            term.clause.sentence.host,
        )

    def _is_an_item(self, term: Term) -> bool:
        """`2)`, `deuxième`"""
        if self._is_parrying(term):
            return ITEM in term.senses and "/" in term.clause.links
        if ITEM in term.senses or term.words[-1].text == "attaque":
            return True
        after = self.form.message.after(term, 1)
        return not any(w.is_foreign or (w.term and EVENT in w.term.senses) for w in after)

    def _strikes(self, term: Term) -> None:
        words = self.form.message.words
        ahead = [w for w in words[term.end : term.end + 7] if w.line == term.words[0].line]
        ahead = [word for word in ahead if word.text not in ("n", "no", "numero")]
        number = (
            ahead[0].term if ahead and ahead[0].term and NUMBER in ahead[0].term.senses else None
        )
        number = None if _is_counted(term.clause) else number
        self.verb = term
        is_counted = term.clause.has(BODY) or term.words[0].text.endswith("s")
        lead = self.form.message.before(term, 2)
        is_the_only = [word.text for word in lead[:1]] in (["seule"], ["seul"])
        count = [w.term for w in lead[is_the_only:][:1] if w.term and (is_counted or is_the_only)]
        self.numbers += [t for t in count if NUMBER in t.senses and not t.senses[NUMBER].signed]
        if number and not number.senses[NUMBER].signed:
            following = next((w.term for w in ahead[1:] if w.term), None)
            names_it = following is not None and bool(following.senses.keys() & {BODY, STYLE})
            is_a_label = len(ahead) == 2 and ahead[1].text == ":"
            value = int(number.senses[NUMBER].value)
            is_a_total = duels.ATTACK in term.senses and (
                not (names_it or is_a_label) or (value > len(self.coups) + 2 and value > 3)
            )
            if not is_a_total:
                self.numbers += [term, number]
                self._open(term, value, must_strike=term.words[0].text != "coup")
                return
        is_fresh = self.is_open and self.coups[-1].zone is None
        self.is_open = is_fresh or (
            self.is_open
            and term.words[0].role is not Role.NOUN
            and term.clause.subject is Subject.NONE
            and Marker.AND not in term.clause.links
            and self.coups[-1].zone is None
        )

    def _open(self, term: Term, number: int | None, *, must_strike: bool = True) -> None:
        if self.is_open and self.coups[-1] == CoupMove(self.coups[-1].number) and number is None:
            return
        if term.clause.draft > self.draft and self.coups:
            # After second thoughts, a coup takes the place of the one that had its number.
            if number is None:
                self.form.waver(Doubt.LEFTOVER)
            self.coups = (
                [c for c in self.coups if c.number != number] if number else self.coups[:-1]
            )
        self.coups.append(CoupMove(number, must_strike=must_strike))
        self.last, self.is_open, self.draft = term, True, term.clause.draft

    def _zone(self, fill: Fill) -> None:
        term, zone = fill.term, _ZONES.get(fill.value)
        is_wanted = self.verb is not None and self._goes_with(self.verb, term)
        is_amended = term.clause.draft and self.verb and PARRIES in self.verb.senses
        if zone and self.parades and is_amended and not (is_wanted or self.is_open):
            self.parades[-1] = zone  # `Non ! Au ventre, la parade.`
            self.form.waver(Doubt.LEFTOVER)
            return
        if not (self.is_open or is_wanted or self._is_parrying(term)):
            if fill.rank and not fill.clause.foreign and fill.clause.verb is None:
                self._refuse("zone_without_use", term)
            elif fill.rank and term in self._strays:
                self.form.waver(Doubt.LEFTOVER)
            return
        if zone is None and term.clause.verb and not (term.clause.has(STRIKES) or self.is_open):
            self.form.waver(Doubt.LEFTOVER)
            return
        self.form.waver(fill.doubt)
        self.placed.add(term)
        style = self.coups[-1].styles[-1] if self.is_open and self.coups[-1].styles else None
        follows_it = (
            self.last is not None and self.last.clause is term.clause and STYLE in self.last.senses
        )
        if zone is None or Marker.OR in term.clause.links:
            self._refuse("either_or" if zone else "unknown_zone", term)
        elif self._is_parrying(term) and not self.is_open:
            self.parades.append(zone)
        elif style and follows_it and style.style in (Style.ESQUIVE, Style.RIPOSTE):
            self._restyle(replace(style, zone=zone))
        elif style and follows_it and "circulaire" in (style.style or "circulaire"):
            return
        elif self.is_open and self.coups[-1].zone is None:
            self.coups[-1] = replace(self.coups[-1], zone=zone)
        elif self.is_open and self.coups[-1].number and term.clause.draft == self.draft:
            self._refuse("two_zones", term)
        elif self.is_open and term.clause.draft > self.draft and term.clause.verb is None:
            self.coups[-1], self.draft = replace(self.coups[-1], zone=zone), term.clause.draft
        else:
            self.is_open = False
            self._open(term, None)
            self.coups[-1] = replace(self.coups[-1], zone=zone)
        if self.coups and self.is_open and _is_counted(term.clause):
            self.coups.append(replace(self.coups[-1], number=None))
            self.form.waver(Doubt.LEFTOVER)

    def _goes_with(self, verb: Term, term: Term) -> bool:
        sentence = verb.clause.sentence
        is_listed = sentence.ends_with(":") and not term.clause.foreign
        return is_listed or sentence in (term.clause.sentence, term.clause.sentence.host)

    def _style(self, fill: Fill) -> None:
        term, message = fill.term, self.form.message
        self.form.waver(fill.doubt)
        self.placed.add(term)
        after = [word.term for word in message.after(term, 5) if word.term]
        has_own_zone = fill.value in (Style.ESQUIVE, Style.RIPOSTE) or "circulaire" in (
            fill.value or "circulaire"
        )
        leads_a_zone = any(BODY in one.senses for one in after[:1]) and not has_own_zone
        leads_a_zone |= not (self.is_open or has_own_zone) and self._is_ahead_of_a_zone(term)
        is_taken = self.is_open and self.coups[-1].zone is not None
        is_apart = (
            self.last is not None
            and term.clause.sentence is not self.last.clause.sentence
            and term.clause.place is not Place.BRACKET
            and term.clause.sentence.host is None
        )
        is_a_deed = term.words[0].role is Role.VERB and not self.coups  # `je me fends`
        if not self.is_open or (is_taken and leads_a_zone and not self.coups[-1].number):
            if not (leads_a_zone or is_a_deed) and not (
                self.verb
                and STRIKES in self.verb.senses
                and self._goes_with(self.verb, term)
                and not self.coups
            ):
                if len(self.coups) != 1:
                    self._refuse("style_without_coup", term)
                    return
                self.is_open = True
            else:
                self.is_open = False
                self._open(term, None)
        elif is_apart and len(self.coups) > 1:
            self.form.waver(Doubt.LEFTOVER)
        near = [*after[:2], *(w.term for w in message.before(term, 3) if w.term)]
        counts = [one for one in near if NUMBER in one.senses and one not in self.numbers]
        self.numbers += counts[:1]
        points = counts[0].senses[NUMBER].value if counts and fill.value is Style.ESQUIVE else None
        style = StyleMove(fill.value, points=points)
        # `je me fends (fente, donc)`
        is_a_gloss = self.last is not None and (
            self.last.clause.sentence is not term.clause.sentence
            or (self.last.words[0].role is Role.VERB and term.words[0].role is Role.NOUN)
        )
        styles = (*(one for one in self.coups[-1].styles if one != style or not is_a_gloss), style)
        if self.last and STYLE in self.last.senses and term.clause.draft > self.last.clause.draft:
            styles = (*styles[:-2], style)  # `une feinte… non, une fente`
            self.draft = term.clause.draft
        self.coups[-1] = replace(self.coups[-1], styles=styles)
        self.last = term

    def _is_ahead_of_a_zone(self, style: Term) -> bool:
        """`un coup droit, en pleine poitrine`, `d'une fente je vise le ventre`"""
        ahead = self.form.message.words[style.end : style.end + 6]
        terms = (w.term for w in ahead if w.term and w.clause.sentence is style.clause.sentence)
        return any(BODY in term.senses for term in terms) and not self.coups

    def _restyle(self, style: StyleMove) -> None:
        self.coups[-1] = replace(self.coups[-1], styles=(*self.coups[-1].styles[:-1], style))

    def _refuse(self, reason: str, term: Term) -> None:
        words = term.clause.words
        self.unclear = self.unclear or (reason, self.form.message.written(words[0], words[-1])[:80])
