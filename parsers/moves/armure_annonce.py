"""What a fighter enters the arena with: `J'entre avec ma hache et mon bouclier, en cuirasse`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from parsers.french import grammar as g
from parsers.french.corrections import is_discarded
from parsers.french.glimpses import glimpsed
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Mood, Person, Place, Sentence, Subject, Term, Voice
from parsers.french.slots import Doubt, Fill, Form, Words
from parsers.french.subjects import is_told
from parsers.moves.reading import BLANK, Move, Post, Reading, reading


class Weapon(StrEnum):
    SWORD = "épée"
    HAMMER = "marteau"
    AXE = "hache"
    FLAIL = "fléau"
    DAGGER = "dague"

    @property
    def mine(self) -> str:
        return f"{'ma' if self in (Weapon.AXE, Weapon.DAGGER) else 'mon'} {self}"


class Armour(StrEnum):
    PADDED = "cotte matelassée"
    CUIRASS = "cuirasse"
    MAIL = "cotte de maille"
    PLATE = "armure de plate"
    GOTHIC = "armure gothique"


@dataclass(frozen=True)
class Annonce(Move):
    """What he names as his own, in order, whether or not it makes a legal whole."""

    weapons: tuple[Weapon, ...] = ()
    shield: bool = False
    armours: tuple[Armour, ...] = ()
    # The weapon that he calls his second.
    second: Weapon | None = None
    # Weapons that the game does not have, as written.
    foreign: tuple[str, ...] = ()
    undecided: bool = False
    # He says that he enters so. If not, he may only be telling of what he carries.
    declared: bool = False

    @property
    def missing(self) -> tuple[str, ...]:
        return (*["weapons"] * (not self.weapons), *["armours"] * (len(self.armours) != 1))

    @property
    def plain(self) -> str:
        weapons = sorted(self.weapons, key=lambda weapon: weapon is self.second)
        held = [weapon.mine for weapon in weapons] or [BLANK]
        if weapons[1:2] == weapons[:1] and len(weapons) == 2:
            held = [f"deux {weapons[0]}{'x' if weapons[0].endswith('u') else 's'}"]
        armour = self.armours[0] if len(self.armours) == 1 else BLANK
        return f"J’entre avec {' et '.join([*held, *['mon bouclier'] * self.shield])}, en {armour}"

    def completed_by(self, answer: Self) -> Self:
        whole = super().completed_by(answer)
        return replace(whole, foreign=answer.foreign, undecided=answer.undecided)


WEAPON, _SHIELD, _ARMOUR, _FOREIGN, _ENTERS = "weapon", "shield", "armour", "foreign", "enters"
_HANDING = frozenset("DONNER PASSER TENDRE".split())
_DENIED = (Mood.NEGATED, Mood.ASKED, Mood.PAST)
_HANDS = frozenset("poing main dextre senestre gantelet".split())
_SECOND, _TWO = "second", "two"
_GEAR = (WEAPON, _SHIELD, _ARMOUR, _FOREIGN)
GEAR_WORDS = (
    Words(
        WEAPON,
        {
            Weapon.SWORD: "epee|glaive|estoc|batarde|flamberge",
            Weapon.HAMMER: "marteau|martel",
            Weapon.AXE: "hache|francisque|cognee",
            Weapon.FLAIL: "fleau",
            Weapon.DAGGER: "dague|poignard|misericorde",
        },
    ),
    Words(_SHIELD, "bouclier|ecu|targe|pavois|rondache"),
    Words(
        _ARMOUR,
        {
            Armour.PADDED: "matelassee/matelasse|cotte matelassee/matelasse|gambison|gambeson",
            Armour.CUIRASS: "cuirasse",
            Armour.MAIL: "maille|cotte/armure maille|haubert|haubergeon",
            Armour.PLATE: "plate|armure/harnois plate|harnois blanc",
            Armour.GOTHIC: "gothique|armure/harnois/plate gothique",
        },
    ),
    Words(_FOREIGN, "masse|hallebarde|arbalete|arc|sabre|massue|gourdin|cimeterre|epieu|espadon"),
    Words(
        _ENTERS,
        "ENTRER|RENTRER|ENTRER/RENTRER en/dans lice/melee/arene|sera"
        "|se AVANCER|AVANCER|se PRESENTER|DESCENDRE|FRANCHIR|PENETRER|PARAITRE|APPARAITRE"
        "|SURGIR|ARRIVER|COMBATTRE|se BATTRE|CHOISIR|OPTER|PRENDRE|se ARMER|se EQUIPER|VETIR|voici"
        "|equipement|entree|annonce|arme|armure|main",
    ),
    Words(_SECOND, "seconde/autre main/arme|main gauche/secondaire|secondaire|senestre"),
    Words(_TWO, "chaque main|paire"),
)


def _place(fill: Fill) -> int:
    return fill.term.start


def _in_the_second_hand(form: Form, weapons: list[Fill]) -> Any:
    """The nearest to those words, in their clause."""
    near = [
        (abs(fill.term.start - hand.start), fill)
        for hand in form.terms(_SECOND)
        for fill in weapons
        if fill.term.clause is hand.clause
    ]
    return min(near, key=lambda pair: pair[0])[1].value if near else None


def read_annonce(post: Post) -> Reading | None:
    form, scene = post.form, post.context.scene
    form.doubt = None
    gear = [
        fill
        for kind in _GEAR
        for fill in sorted([*form.said(kind), *_seen_on_him(form, kind)], key=_place)
        if form.is_his(fill.term) is not False and not _is_scenery(form, fill)
    ]
    gear = gear or _all_that_he_calls_his(form)
    if scene.may_equip and not (scene.has_announced or _is_enough(gear)):
        gear = _worn_as_he_comes(form) or gear
    if not gear:
        return None
    entering = {fill.clause.sentence for fill in form.said(_ENTERS) if fill.doubt is None}
    # What he enters with outweighs all that the story shows beside it.
    gear = [fill for fill in gear if not _is_only_seen(form, fill, entering)] or gear
    rank = max(fill.rank for fill in gear)
    lines = {sentence.line for sentence in entering}
    plainest = [
        fill
        for fill in gear
        if fill.rank == rank
        if rank or fill.clause.sentence in entering or _is_claimed(fill, lines)
    ]
    is_enough = _is_enough(plainest)
    entered = [fill for fill in plainest if fill.clause.sentence in entering]
    if _is_enough(entered):
        plainest = [fill for fill in plainest if fill in entered or not _is_spoken_of(fill)]
        last = [fill for fill in entered if fill.clause.sentence is entered[-1].clause.sentence]
        is_told_whole = last[0].clause.place is Place.STORY and len(last) > 2 and _is_enough(last)
        plainest = last if is_told_whole else plainest
    gear = plainest if is_enough else gear
    kept = {kind: form.best([f for f in gear if kind in f.term.senses]) for kind in _GEAR}
    if not is_enough and rank and kept[WEAPON] and kept[WEAPON][0].rank:
        kept[_SHIELD] = [fill for fill in kept[_SHIELD] if fill.rank]
    if any(kept.values()) and entering and not post.context.scene.has_announced:
        for kind in (WEAPON, _ARMOUR):
            kept[kind] = kept[kind] or _only_one_named(form, kind)
    if not kept[_SHIELD] and (other := _in_the_hand_not_amended(gear, kept[WEAPON])):
        kept[WEAPON].insert(0, replace(other, doubt=Doubt.LEFTOVER))
    kept[WEAPON] = _that_fit_his_hands(form, kept[WEAPON], 2 - bool(kept[_SHIELD]), entering)
    if len({fill.value for fill in kept[WEAPON]}) == 1 and not kept[_SHIELD]:
        kept[WEAPON] += _in_his_free_hand(form, kept[WEAPON][-1])
    every = sorted((fill for fills in kept.values() for fill in fills), key=_place)
    sentences = {fill.clause.sentence for fill in every}
    is_declared = all(s in entering or _is_a_list(s) for s in sentences)
    move = Annonce(
        weapons=tuple(_weapons(form, kept[WEAPON])),
        shield=bool(kept[_SHIELD]),
        armours=tuple(form.take(kept[_ARMOUR])),
        second=_in_the_second_hand(form, kept[WEAPON]),
        foreign=tuple(f.term.words[0].text for f in kept[_FOREIGN] if is_declared and f.rank),
        undecided=any(Marker.OR in fill.term.clause.links for fill in every[1:]),
        declared=is_declared,
    )
    for fill in every:
        form.waver(fill.doubt)
    if post.context.lacks(Annonce):
        return reading(move, form.doubt)
    if rank == 0 and _leaves_his_own_out(form, every):
        form.waver(Doubt.LEFTOVER)
    if move.missing:
        is_plain = is_declared and rank > 0 and len(form.message.words) < 60 and not move.undecided
        is_plain &= not any(fill.clause.verb and fill.clause.foreign for fill in every)
        if not is_plain and (scene.has_announced or not (is_declared or len(every) > 1)):
            return None
        return reading(move, form.doubt or (None if is_plain else Doubt.STORY))
    is_one_scene = len(sentences) == 1 or rank > 0 or not sentences.isdisjoint(entering)
    is_one_scene &= not scene.has_announced
    is_one_scene &= rank > 0 or any(form.is_his(fill.term) for fill in every)
    # `Il soupesa le marteau… Non : ce serait la hache.`
    if any(f.clause.draft > every[0].clause.draft and f.doubt and f not in every for f in gear):
        form.waver(Doubt.LEFTOVER)
    return reading(move, form.doubt or (None if is_declared or is_one_scene else Doubt.STORY))


def _in_his_free_hand(form: Form, held: Fill) -> list[Fill]:
    """The next weapon of the same sentence."""
    return [
        fill
        for fill in glimpsed(form, WEAPON)
        if fill.clause.sentence is held.clause.sentence and fill.term.start > held.term.start
        if fill.value != held.value and fill.clause.draft == held.clause.draft
    ][:1]


def _worn_as_he_comes(form: Form) -> list[Fill]:
    """One sentence has a whole kit, on a line of the story where he acts, in whatever tense."""
    told = (c for c in form.message.clauses if c.subject is Subject.AUTHOR and is_told(c))
    lines = {clause.sentence.line for clause in told if not clause.holds(g.REMEMBERING)}
    for sentence in (one for one in reversed(form.message.sentences) if one.line in lines):
        gear = [
            Fill(term.senses[kind], term, doubt=Doubt.STORY)
            for term in sentence.terms
            for kind in (WEAPON, _SHIELD, _ARMOUR)
            if kind in term.senses and term.clause.mood is not Mood.NEGATED
            if term.clause.place is Place.STORY and not term.clause.is_superseded
        ]
        is_anothers = any(clause.subject is Subject.ANOTHER for clause in sentence.clauses)
        if _is_enough(gear) and not (is_anothers or Marker.PAST in sentence.clauses[0].markers):
            return gear
    return []


def _leaves_his_own_out(form: Form, kept: list[Fill]) -> bool:
    """The story later gives him something else to carry."""
    values = {fill.value for fill in kept}
    return any(
        fill.value not in values and form.is_his(fill.term) and fill.term.start > _place(kept[-1])
        for kind in (WEAPON, _SHIELD, _ARMOUR)
        for fill in glimpsed(form, kind)
        if kept and fill.clause.mood is Mood.STATED and fill.clause.voice is Voice.AUTHOR
        if not _is_spoken_of(fill)
    )


def _in_the_hand_not_amended(gear: list[Fill], kept: list[Fill]) -> Fill | None:
    """`marteau et dague… non, épée` may change one hand, or both."""
    if len(kept) != 1:
        return None
    last = kept[0]
    earlier = [
        fill
        for fill in gear
        if WEAPON in fill.term.senses and fill.doubt is None and fill.rank == last.rank
        if fill.clause.draft == last.clause.draft - 1 and fill.value != last.value
    ]
    is_a_pair = len(earlier) == 2 and earlier[0].clause.sentence is earlier[1].clause.sentence
    return earlier[0] if is_a_pair else None


def _all_that_he_calls_his(form: Form) -> list[Fill]:
    """`Vous me verrez avec mon marteau et ma cotte`, if that would equip him."""
    gear = [
        Fill(term.senses[kind], term, doubt=Doubt.STORY)
        for kind in _GEAR
        for term in form.terms(kind)
        if term.clause.speaker is Voice.AUTHOR and term.clause.mood not in _DENIED
        if any(word.text in g.MY for word in form.message.before(term))
    ]
    return gear if _is_enough(gear) else []


def _is_only_seen(form: Form, fill: Fill, entering: set[Sentence]) -> bool:
    """`Un marteau et une épée, rien que ça.`"""
    sentence = fill.clause.sentence
    is_some = any(word.text in g.INDEFINITE for word in form.message.before(fill.term))
    is_bare = all(clause.verb is None for clause in sentence.clauses[:2])
    return is_some and is_bare and sentence not in entering and sentence.place is not Place.ASIDE


def _that_fit_his_hands(
    form: Form, weapons: list[Fill], hands: int, entering: set[Sentence]
) -> list[Fill]:
    """A story may show more than he can hold. He has those that it most plainly makes his."""

    def claim(fill: Fill) -> tuple[bool, bool]:
        return bool(form.is_his(fill.term)), fill.clause.sentence in entering

    least = min(map(claim, weapons), default=None)
    kept = [fill for fill in weapons if claim(fill) != least]
    is_told = all(fill.rank == 0 for fill in weapons if fill not in kept)
    has_too_many = len({fill.value for fill in weapons}) > hands
    return kept if kept and has_too_many and is_told else weapons


def _only_one_named(form: Form, kind: str) -> list[Fill]:
    """He enters, and nothing says outright what with: the one that may be his is asked about."""
    named = [
        Fill(term.senses[kind], term, doubt=Doubt.STORY)
        for term in form.terms(kind)
        if term.clause.mood not in (Mood.NEGATED, Mood.ASKED)
        if not (
            term.clause.is_subordinate and term.clause.verb and term.clause.mood is Mood.SUPPOSED
        )
        if not (term.is_struck or is_discarded(term, g.GIVING_UP))
        if form.is_his(term) or term.clause.voice is Voice.AUTHOR or _is_put_on_him(form, term)
    ]
    return named[-1:] if len({fill.value for fill in named}) == 1 else []


def _is_put_on_him(form: Form, gear: Term) -> bool:
    """`La servante boucla la cuirasse`"""
    clause = gear.clause
    is_a_servants = clause.place is Place.STORY and not any(
        term.senses[NAME].keys and not term.is_author
        for term in clause.terms
        if NAME in term.senses
    )
    return clause.has(_ENTERS) or (is_a_servants and form.is_his(gear) is None)


def _is_enough(gear: list[Fill]) -> bool:
    return all(any(kind in fill.term.senses for fill in gear) for kind in (WEAPON, _ARMOUR))


def _is_spoken_of(fill: Fill) -> bool:
    """`Ma plate dort chez le forgeron`"""
    verb = fill.clause.verb
    return verb is not None and verb.is_foreign and fill.term.end <= verb.index


def _is_claimed(fill: Fill, lines: set[int]) -> bool:
    """`Mon marteau d'abord.`, in the same breath as the rest."""
    clause = fill.clause
    is_his = clause.holds(g.MY) or clause.draft > 0
    return clause.verb is None and is_his and clause.sentence.line in lines


def _seen_on_him(form: Form, kind: str) -> Iterator[Fill]:
    """`Le soleil accroche sa cuirasse`, `son poing serrait la hache`, `donne-moi le marteau`"""
    for fill in form.uttered(kind):
        clause, verb = fill.clause, fill.clause.verb
        is_scenery = clause.subject is Subject.THING and clause.place is Place.STORY
        is_held = bool(clause.words) and clause.words[0].text in g.HIS and clause.holds(_HANDS)
        if (
            is_scenery
            and (is_held or form.is_his(fill.term))
            and clause.verb
            and clause.verb.index < fill.term.start
        ) or (
            clause.voice is Voice.OTHER
            and (verb and verb.among(_HANDING))
            and clause.person is not Person.THIRD
        ):
            yield fill


def _is_scenery(form: Form, fill: Fill) -> bool:
    """`un coup de marteau`, `comme une épée`, `devant la hache`, `une cotte pendait au mur`"""
    before = [word.text for word in form.message.before(fill.term, 2)]
    verb = fill.clause.verb
    is_a_subject = fill.rank == 0 and verb is not None and fill.term.end <= verb.index
    is_there = is_a_subject and not g.INDEFINITE.isdisjoint(before) and is_told(fill.clause)
    is_there &= not fill.clause.holds(g.HIS | {"lui"})  # `une cotte lui couvrait le dos`
    return (
        is_there
        or is_discarded(fill.term, g.PUTTING_AWAY)
        or before[1:] == ["coup"]
        or "comme" in before
        or "devant" in before
    )


def _is_a_list(sentence: Sentence) -> bool:
    is_set_out = sentence.place in (Place.ASIDE, Place.BRACKET, Place.PLAIN)
    foreign = sum(len(clause.foreign) for clause in sentence.clauses)
    is_his = all(clause.person is not Person.THIRD for clause in sentence.clauses)
    return is_set_out and is_his and foreign <= len(sentence.terms)


def _weapons(form: Form, fills: list[Fill]) -> Iterator[Weapon]:
    """A weapon that is named again is the same one, unless it is counted."""
    seen = set()
    for fill in fills:
        before = form.message.before(fill.term, 2)
        numbers = [
            w.term.senses[NUMBER].value for w in before if w.term and NUMBER in w.term.senses
        ]
        is_another = any(word.text in ("un", "une", "autre", "seconde") for word in before)
        if 2 in numbers or fill.term.clause.has(_TWO):
            yield fill.value
        if fill.value not in seen or is_another:
            yield fill.value
        seen.add(fill.value)
