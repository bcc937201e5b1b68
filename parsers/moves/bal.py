"""The bal: a secret word, and a dancer's post, with its rp and its ornaments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from parsers.french import grammar as g
from parsers.french.corrections import is_discarded
from parsers.french.folding import fold, tidy
from parsers.french.grammar import Marker
from parsers.french.model import (
    Mood,
    Place,
    Role,
    Term,
    Word,
)
from parsers.french.names import Named
from parsers.french.slots import Doubt, Fill, Form, Words
from parsers.moves import balls, common, rp
from parsers.moves.bal_ornaments import (
    ORNAMENTS,
    Declared,
    ornaments_declared,
    ornaments_told,
)
from parsers.moves.balls import Ballot, DancerSignUp, Unvote, read_dancer, read_votes
from parsers.moves.reading import BLANK, Move, Post, Reading, Sure, Unsure, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS

# The bal's secret word: `mon mot sera rivière`.

LONGEST_WORD = 40


@dataclass(frozen=True)
class Offer(Move):
    """A secret word. It is empty if what is offered is not one word."""

    is_lasting = True
    word: str = ""

    @property
    def missing(self) -> tuple[str, ...]:
        return () if self.word else ("word",)

    @property
    def plain(self) -> str:
        return f"mot : {self.word or BLANK}"


_WORD = "word"
WORD = Words(_WORD, "mot|mot secret|theme|PROPOSER")
_ARTICLE = re.compile(r"^(?:(?:le|la|les|un|une) |l['’])", re.IGNORECASE)
_ONE_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_BEFORE_THE_WORD = frozenset(
    "c est sera devient donc finalement plutot desormais secret le ce comme pour par vous".split()
)


def read_offer(post: Post) -> Reading | None:
    form, is_private = post.form, not post.context.is_public
    offers = []
    # One who writes `mon mot` to the herald gives it, however he dresses it up.
    dressed = (
        Fill(True, t, doubt=Doubt.MOOD) for t in form.terms(_WORD) if is_private and form.is_his(t)
    )
    dressed = (f for f in dressed if f.clause.mood is Mood.SUPPOSED or is_discarded(f.term))
    for fill in form.said(_WORD) or dressed:
        if (word := _word_after(form, fill, is_private=is_private)) is not None:
            offers.append(replace(fill, value=word))
    if not offers and post.context.lacks(Offer):
        words = [
            word for word in form.message.words if not word.is_sign and not word.entry.is_light
        ]
        return (
            Sure(Offer(bare_word(form.message.written(words[0], words[0]))))
            if len(words) == 1
            else None
        )
    if is_private and (late := _last_word(form, offers)):
        offers = [late]
    form.doubt = None
    found = {fold(word): word for word in form.take(offers) if word}
    if len(found) > 1 and len({fill.clause.sentence for fill in offers}) > 1:
        found = dict([*found.items()][-1:])
        form.waver(Doubt.LEFTOVER)
    if not offers or not (is_private or found):
        return None
    return reading(Offer(*found.values()) if len(found) == 1 else Offer(), form.doubt)


def _last_word(form: Form, offers: list[Fill]) -> Fill | None:
    """The one that closes a sentence, after a second thought or where `mot` has led to none."""
    cues = form.uttered(_WORD)
    for clause in reversed(form.message.clauses[-6:] if cues else []):
        is_later = not offers or clause.draft > offers[-1].clause.draft
        is_handed = clause.holds(g.ASSIGNING - {"ETRE", "AVOIR"}) or not clause.verb
        words = [word for word in clause.foreign if not word.among(g.ASSIGNING)]
        is_after = clause.words[0].index > cues[0].term.start and clause.mood is Mood.STATED
        is_after &= clause.sentence is cues[0].clause.sentence or bool(offers)
        if is_later and is_handed and is_after and words == clause.words[-1:]:
            word = bare_word(form.message.written(words[0], words[0]))
            is_sure = clause.holds(g.ASSIGNING) or bool(offers)
            return Fill(word, Term(words, {}), doubt=None if is_sure else Doubt.LEFTOVER)
    return None


def _word_after(form: Form, fill: Fill, *, is_private: bool) -> str | None:
    """Empty if it is not one word; None if none is given."""
    message, term = form.message, fill.term
    before = [word.text for word in message.before(term, 2) if word.text not in ("petit", "seul")]
    is_a_label = not before or before[0] in ("mon", "le", "nouveau", "comme", "pour", "ce")
    if term.words[0].role is Role.NOUN and not is_a_label:
        return None
    rest = [
        word
        for word in message.words[term.end : term.end + 24]
        if word.line <= term.words[0].line + 1
    ]
    signs = [n for n, word in enumerate(rest) if word.text in (":", "=", "«", '"', "est", "sera")]
    is_a_theme = term.words[0].text == "theme"  # in the topic, the one that an rp takes up
    if not is_private and (is_a_theme or not (signs and before in ([], ["mon"]) and fill.rank)):
        return None
    start = signs[0] if signs and rest[signs[0]].line == term.words[0].line else 0
    rest = rest[start:]
    while rest[1:] and _leads_to_the_word(rest[0]):
        rest = rest[1:]
    run = rest[:1]
    for word in rest[1:]:
        is_a_list = word.text == "," and len(word.clause.words) == 1
        is_a_list &= any(one.entry.is_a_word for one in word.clause.foreign)
        if (
            word.line != run[0].line
            or (word.is_sign and not is_a_list)
            or word.text in g.NICETIES
            or Marker.BECAUSE in word.markers
            or Marker.IDLE in word.markers
            or word.text == "comme"
        ):
            break
        run.append(word)
    given = bare_word(message.written(run[0], run[-1])) if run else ""
    is_one = bool(_ONE_WORD.fullmatch(given)) and len(given) <= LONGEST_WORD
    return given if is_one else "" if signs and is_private else None


def _leads_to_the_word(word: Word) -> bool:
    is_its_label = word.term is not None and _WORD in word.term.senses
    return (
        word.text in _BEFORE_THE_WORD or is_its_label or (word.is_sign and word.text not in ".!?")
    )


def bare_word(written: str) -> str:
    word = _ARTICLE.sub("", tidy(written).strip(" ,.«»\"“”'‘’"))
    return word.lower() if word.isupper() else word


# The bal: a secret word, and a dancer's post, with its rp and its ornaments.

_MOST_ORNAMENTS = 12
_BRIEF = 14


@dataclass(frozen=True)
class Told:
    """An ornament that only the prose holds, and where."""

    declared: Declared
    start: int
    end: int


@dataclass(frozen=True)
class Dance(Move):
    """A post that is long enough to be an rp."""

    is_a_text = True
    prose: str = ""
    ornaments: tuple[Declared, ...] = ()
    told: tuple[Told, ...] = ()

    @property
    def plain(self) -> str:
        return "\n".join(filter(None, (self.prose, Gestures(self.ornaments).plain)))


@dataclass(frozen=True)
class Gestures(Move):
    ornaments: tuple[Declared, ...] = ()

    @property
    def plain(self) -> str:
        return " ".join(ornament.plain for ornament in self.ornaments)


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    dancer = read_dancer(post)
    is_dancing = context.is_playing and not context.sign_ups_open
    if dancer and (not is_dancing or (dancer[0].declared and dancer[0].stated and not dancer[1])):
        yield reading(*dancer)
        return
    # A secret word may well be `baiser`.
    is_an_rp = is_dancing and context.is_entered and len(post.form.message.words) > _BRIEF
    offer = None if is_an_rp else read_offer(post)
    if context.is_playing and not offer and (danced := list(_dance(post))):
        yield from danced
        return
    yield from list(read_votes(post)) or filter(None, [offer])


def _dance(post: Post) -> Iterator[Reading]:
    form, context = post.form, post.context
    disowning = list(rp.read_disowning(post))
    yield from disowning
    if disowning and not (context.is_public and rp.disowns_in_an_aside(post)):
        return
    found = list(ornaments_declared(form))[:_MOST_ORNAMENTS]
    sure = tuple(fill.value for fill in found if fill.doubt is None)
    doubted = [fill for fill in found if fill.doubt and fill.value not in sure]
    prose, doubt = rp.read_rp(post, {f.clause.sentence for f in found if f.doubt is None})
    if prose and (context.scene.owes_rp or disowning or context.is_entered):
        yield reading(Dance(prose, sure, tuple(_told_in(post, prose))), doubt)
    elif sure:
        yield Sure(Gestures(sure))
    elif len(form.message.words) <= _BRIEF and context.is_public:
        doubted += [f for f in ornaments_told(form) if isinstance(f.value.target, Named)]
    if doubted:
        yield Unsure(
            Gestures(tuple(fill.value for fill in doubted)), doubted[0].doubt or Doubt.STORY
        )


def _told_in(post: Post, prose: str) -> Iterator[Told]:
    """The prose is the message less its remarks, so its passages come in the same order."""
    message, start = post.form.message, 0
    told = (fill for fill in ornaments_told(post.form) if fill.clause.place is not Place.ASIDE)
    for fill in islice(told, _MOST_ORNAMENTS):
        passage = " ".join(message.written(fill.term.words[0], fill.clause.words[-1]).split())
        keyword = message.written(fill.term.words[0], fill.term.words[0])
        passage = passage if passage in prose[start:] else keyword
        if (found := prose.find(passage, start)) >= 0:
            start = found
            yield Told(fill.value, start, start + len(passage))


VOCABULARY = Vocabulary(
    (*common.WORDS, *CHARACTERISTICS, *balls.ROLES, *balls.VOTES, *rp.WORDS, *ORNAMENTS, WORD),
    _read,
    (*common.MOVES, DancerSignUp, Ballot, Unvote, Offer, Dance, Gestures, rp.Disowning),
)
