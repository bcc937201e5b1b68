"""The duel d'escrime: the act of a préparation, and the arbiter's verdict on a vanne."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import takewhile

from parsers.french import grammar as g
from parsers.french.folding import fold
from parsers.french.glimpses import glimpsed
from parsers.french.grammar import Marker
from parsers.french.model import Mood, Person, Place, Role, Subject, Voice
from parsers.french.slots import Doubt, Fill, Form, Words
from parsers.french.verbs import Tense
from parsers.moves import common, escrime_order, rp
from parsers.moves.commands import Command, Verb
from parsers.moves.duels import BODY
from parsers.moves.escrime_order import Garde, Order, glimpsed_gardes, read_gardes, read_order
from parsers.moves.reading import BLANK, Context, Move, Post, Reading, Unsure, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS, as_reading, read_sign_up

TIE = "égalité"


class Deed(StrEnum):
    ATTACK = "attaque"
    VANNE = "vanne"


@dataclass(frozen=True)
class Act(Move):
    """`gardes` holds None for one that the game lacks. `prose` is the post, less the act."""

    deeds: tuple[Deed, ...] = ()
    gardes: tuple[Garde | None, ...] = ()
    prose: str = ""

    @property
    def missing(self) -> tuple[str, ...]:
        return ("deeds",) if len(self.deeds) != 1 else ()

    @property
    def plain(self) -> str:
        garde = self.gardes[0] if len(self.gardes) == 1 else None
        deed = BLANK if self.missing else "j’attaque" if Deed.ATTACK in self.deeds else "vanne"
        return f"({f'garde {garde or BLANK}, ' if self.gardes else ''}{deed})"


@dataclass(frozen=True)
class Scene:
    # His match is at its préparation, and it may be his turn.
    is_preparing: bool
    is_awaited: bool


_DEED = "deed"
_LONGEST_SENTENCE, _MOST_CHAT = 12, 3
_WORDS = (
    *escrime_order.WORDS,
    Words(
        _DEED,
        {
            Deed.ATTACK: "attaque|ATTAQUER|LANCER/DONNER assaut"
            "|PASSER/PARTIR/MONTER/PORTER/LANCER a attaque/offensive|OUVRIR hostilites"
            "|ENGAGER fer",
            Deed.VANNE: "vanne|VANNER|LANCER vanne|RAILLER|se MOQUER|CHAMBRER|NARGUER"
            "|LANCER/DECOCHER pique/quolibet/raillerie/vanne|ma/sa pique"
            "|ce/un quolibet|la/une/cette raillerie",
        },
    ),
    Words("act", "acte|action"),
    Words("sets about", "se ATTAQUER"),
    *rp.WORDS,
)


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    is_open = context.sign_ups_open or not context.is_playing
    if is_open and (found := read_sign_up(post, ("force", "intelligence", "charisme"))):
        yield from as_reading(found)
    elif context.is_seated or not context.is_public:
        order, is_plain = read_order(post)
        act = None if is_plain else _act(post)
        if act or (order and (is_plain or not context.is_public)):
            yield from filter(None, [act or order])
        else:
            yield from rp.read_disowning(post)


def _act(post: Post) -> Reading | None:
    form, scene = post.form, post.context.scene
    form.doubt = None
    deeds, gardes = list(_deeds(form)), read_gardes(form)
    is_set_out = [fill for fill in (*deeds, *gardes) if _is_set_out(fill)]
    if is_set_out:
        # What he declares is his act, whatever his rp tells.
        deeds = [fill for fill in deeds if fill in is_set_out] or deeds
        gardes = [fill for fill in gardes if fill in is_set_out or fill.clause.draft] or gardes
    if post.context.is_private and not (deeds and scene.is_preparing):
        return None
    if post.context.is_chatty and all(fill.clause.place is Place.PLAIN for fill in gardes):
        is_set_out = is_set_out if deeds else []  # `Joli, la garde tierce. Je réponds ce soir`
    taken = glimpsed_gardes(form) if scene.is_awaited and not post.context.lacks(Act) else []
    gardes, deeds = gardes or taken, deeds or (_deed_at_a_glance(form) if taken else [])
    if not (is_set_out or (scene.is_preparing and deeds) or post.context.lacks(Act)):
        return Unsure(Act(gardes=tuple(form.take(taken))), Doubt.STORY) if taken else None
    move = Act(tuple(form.take(deeds)), tuple(form.take(gardes)))
    is_told = any(fill.rank == 0 for fill in form.best(deeds))
    is_said = not is_told and (is_set_out or all(f.clause.person is Person.FIRST for f in deeds))
    # A garde that is taken by name in the same breath is no mere story.
    has_garde = any(one.clause.sentence is f.clause.sentence for one in gardes for f in deeds)
    has_garde &= not any(
        Mood.PAST is c.mood for c in form.message.clauses if c.place is Place.SPEECH
    )
    if not (is_said or (has_garde and all(f.clause.person is not Person.NONE for f in deeds))):
        form.waver(Doubt.STORY)
    if move.deeds == (Deed.VANNE,) and not post.context.lacks(Act):
        declarations = {fill.clause.sentence for fill in is_set_out}
        move = replace(move, prose=rp.prose_of(form.message, without=declarations))
    elif move.missing:
        move = replace(
            move, prose=rp.prose_of(form.message, {f.clause.sentence for f in is_set_out})
        )
    return reading(move, form.doubt)


def _deed_at_a_glance(form: Form) -> list[Fill]:
    return [fill for fill in glimpsed(form, _DEED) if fill.clause.voice is not Voice.OTHER][-1:]


def _is_set_out(fill: Fill) -> bool:
    """In brackets, out of character, or on a line that says nothing else."""
    clause = fill.clause
    if clause.place in (Place.BRACKET, Place.ASIDE):
        is_chat = sum(len(one.foreign) for one in clause.sentence.clauses) > _MOST_CHAT
        return len(clause.foreign) <= 1 and not (is_chat and clause.holds(g.DEFINITE))
    # What follows its colon is the vanne itself.
    head = takewhile(lambda one: ":" not in one.links or one is clause, clause.sentence.clauses)
    is_bare = not any(one.foreign for one in head)
    is_bare &= not clause.sentence.has(BODY)
    return clause.place is Place.PLAIN and is_bare and clause.person is not Person.THIRD


def _deeds(form: Form) -> Iterator[Fill]:
    on_guard = {fill.clause.sentence for fill in read_gardes(form)}
    for fill in form.said(_DEED):
        word, clause = fill.term.words[0], fill.clause
        after = form.message.after(fill.term, 6)
        has_object = not g.DETERMINERS.isdisjoint(w.text for w in after[:-1]) and form.complement(
            fill.term
        )
        is_done = (
            clause.verb is not None
            and clause.verb.among(g.AUXILIARIES)
            and word is not clause.verb
            and word.role is not Role.NOUN
        )
        is_a_thing = word.role is Role.NOUN and bool(clause.foreign or fill.rank == 0)
        lead = [one.text for one in form.message.before(fill.term, 2)]
        is_a_thing |= clause.verb is None and lead in (["la", "pour"], ["l", "pour"])
        is_a_thing &= clause.sentence not in on_guard or Marker.IN_ORDER in clause.links
        sentence = clause.sentence.clauses[:_LONGEST_SENTENCE]
        is_open = clause.verb is not word or clause.subject is Subject.NONE
        is_open &= any(Marker.OR in one.links for one in sentence)
        is_a_thing |= is_open and any(one.foreign for one in sentence)  # `vanne ou attaque, à toi`
        is_past = word.tenses == {Tense.IMPERFECT}
        if not (has_object or is_done or is_a_thing or is_past or form.is_his(fill.term) is False):
            yield fill


_NUMBER = r"(?:n ?[°ºo]? ?|num[ée]ro |#)?(\d{1,6})(?!\d)"
_FIRST = re.compile(rf"{_NUMBER}[\s:=>,.→–—-]*(.*)", re.IGNORECASE | re.DOTALL)
_NEXT = re.compile(r"(?:[,;./]| et) ?vanne ?(?=(?:n ?[°º] ?)?\d)", re.IGNORECASE)
_TIE = re.compile(r"(?:a |c'est une? )?(?:egalite|egaux|ex ?-?a?equo|(?:match )?nul(?:le)?)")
_NO_CHOICE = ("", "...", "rien")
_PRAISE = re.compile(
    r"\A(?:(?:point |victoire |avantage )?(?:pour |[àa] )|victoire d(?:e |['’])|victoire |avantage "
    r"|(?:gagn|remport)[ée]e? par )| (?:gagne|l['’]emporte)\Z",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Verdict:
    """`names` are the ways to read its winner, the most literal first, if it has one."""

    number: int
    names: tuple[str, ...] = ()
    tie: bool = False
    # A fencer may be named like a tie.
    written: str = field(default="", compare=False)


def _read_verdicts(command: Command, context: Context) -> list[Verdict]:
    """A line may hold several; one from a form holds one, whatever the name in it."""
    if command.target and command.target.isdecimal():
        return [_verdict(int(command.target), command.target_and_body()[1])]
    found = filter(None, (_FIRST.match(part.strip()) for part in _NEXT.split(command.argument)))
    return [_verdict(int(match[1]), match[2].strip()) for match in found]


def _verdict(number: int, choice: str) -> Verdict:
    if _TIE.fullmatch(fold(choice)):
        return Verdict(number, tie=True, written=choice)
    if fold(choice) in _NO_CHOICE:
        return Verdict(number, written=choice)
    return Verdict(number, (choice, _PRAISE.sub("", choice)), written=choice)


VERDICT = Verb(
    "vanne", r"(?:la |l )?(?:vannes?|echange)(?= (?:n |no |numero )?\d)", read=_read_verdicts
)
VOCABULARY = Vocabulary(
    (*common.WORDS, *CHARACTERISTICS, *_WORDS),
    _read,
    (*common.MOVES, Order, Act, rp.Disowning),
    notations=escrime_order.NOTATIONS,
    without_free_text=escrime_order.without_comments,
    parts=escrime_order.PARTS,
)
