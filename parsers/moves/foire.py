"""The foire: a post taken apart as a stand, with its text and its images."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from parsers.bbcode import ADDRESS, Illustrated
from parsers.french import grammar as g
from parsers.french.folding import fold, tidy
from parsers.french.model import Clause, Mood, Person, Place, Subject, Term, Voice
from parsers.french.slots import Doubt, Form, Words
from parsers.french.text import clean
from parsers.french.verbs import Tense
from parsers.moves import common, rp
from parsers.moves.leaving import Leave
from parsers.moves.notes import ScoreReader
from parsers.moves.reading import BLANK, Context, Post, Reading, Sure, Unsure, Vocabulary, reading
from parsers.moves.sign_up import ENTERED, SignUp, read_sign_up
from parsers.pages.model import Image

MASTERPIECE = "chef-d’œuvre"
_MASTERPIECE_WORDS = r"chefs? ?(?:d ?)?oeuvres?"
# In `détail 1 : 3`, the first figure is part of the name.
_SECOND_DETAIL = r"(?:detail 2 [:=(] )?"
_MARKS = {
    "ensemble": r"(?:(?:vue|illustration) d )?ensemble|echoppe",
    "objet": rf"{_SECOND_DETAIL}objets?",
    MASTERPIECE: rf"{_SECOND_DETAIL}{_MASTERPIECE_WORDS}",
    "détail": r"detail 1(?= (?:[:=] )?\d)|premier detail|detail",
    "rêve": "reves?",
    "attestation": "attestations?",
}


@lru_cache(maxsize=16)
def score_reader(highest: tuple[tuple[str, int], ...]) -> ScoreReader:
    plain = {name: fold(name) for name, _ in highest if name not in _MARKS}
    return ScoreReader(_MARKS | plain, out_of=dict(highest))


@dataclass(frozen=True)
class StandPost(SignUp):
    """A stand is its artisan's sign-up. `text` is empty if it has no words of its own."""

    is_a_text = True
    text: str = ""
    images: tuple[Image, ...] = ()
    # Its first line says `mon stand`, or the arbiter does: it needs no image.
    titled: bool = False
    claims_masterpiece: bool = False

    @property
    def is_whole(self) -> bool:
        return bool(self.text and (self.images or self.titled))

    @property
    def plain(self) -> str:
        is_unsaid = self.claims_masterpiece and "chef" not in self.text.lower()
        claim = [f"({MASTERPIECE})"] * is_unsaid
        return "\n".join(["Mon stand :", self.text or BLANK, *claim])


@dataclass(frozen=True)
class Scene:
    # His stand has no image, so that any post with one replaces it.
    is_bare: bool
    # The message is his stand as he has edited it.
    is_an_edit: bool


_MINE, _CLAIM, _SHOWS, _REMOVES = "my stand", "claim", "shows", "removes"
_WORDS = (
    Words(_MINE, "mon/ma/son/sa stand/echoppe/etal/boutique/eventaire"),
    Words(_CLAIM, "chef d? oeuvre/ouvre|chef doeuvre"),
    Words(
        _SHOWS,
        "voici|voila|bienvenue|bienvenu|PRESENTER|MONTRER|OUVRIR|INSTALLER|DRESSER|REFAIRE|VISITER"
        "|DECOUVRIR|APPROCHER|ENTRER|ACHETER|VENDRE|se APPELER|se NOMMER|version",
    ),
    Words(_REMOVES, "RETIRER/SUPPRIMER/ANNULER mon stand/echoppe"),
    *rp.WORDS,
)
_LONG_PITCH = 8
_AS_IT_IS = (Mood.STATED, Mood.HEDGED, Mood.NEGATED)
_NO_STAND = frozenset({"stand", "echoppe"})
_PRONOUNS = frozenset("c ce l le la".split())
_NOT_YET = frozenset("PREPARER ARRIVER RESERVER TERMINER preparation cours prefere favori".split())


def _without_images(source: str, context: Context) -> str:
    return re.sub(" +", " ", ADDRESS.sub(" ", source))


def _read(post: Post) -> Iterator[Reading]:
    context, form = post.context, post.form
    illustrated = Illustrated.of(tidy(post.written))
    # An attachment's number is believed from the forum alone: typed, it could be any file's.
    typed = tuple(Image() if isinstance(one, int) else Image(one) for one in illustrated.own_images)
    images = context.images or typed
    is_vouched = context.is_entered and post.written.startswith(ENTERED)
    if is_vouched:
        form = post.analyse(_without_images(clean(post.written.removeprefix(ENTERED)), context))
    title, doubt = _title(form)
    claims = [
        fill for fill in form.said(_CLAIM) if fill.clause.place in (Place.BRACKET, Place.ASIDE)
    ]
    brief = {fill.clause.sentence for fill in claims if not fill.clause.foreign}
    stand = StandPost(
        declared=True,
        text=rp.prose_of(form.message) if rp.prose_of(form.message, brief) else "",
        images=images,
        titled=title or is_vouched,
        claims_masterpiece=bool(claims),
    )
    undoing = list(_undoing(post)) if context.is_playing else []
    is_mended = bool(undoing and images and stand.text) and bool(form.terms(rp.DISOWNS))
    if is_vouched or is_mended or (title and images) or (context.scene.is_an_edit and not undoing):
        yield Sure(stand)
    elif undoing or form.terms(rp.DISOWNS) or form.terms(_REMOVES):
        yield from undoing
    elif context.is_private or context.is_backstage:
        yield from _half_a_stand(post)
    elif context.is_seated:
        if stand.text and images and context.scene.is_bare:
            yield Sure(stand)
        elif stand.text and images and _opens_on_his_stand(form):
            yield Unsure(stand, Doubt.STORY)
    elif images or title:
        yield reading(stand, None if images else doubt)
    else:
        yield from _half_a_stand(post)


def _opens_on_his_stand(form: Form) -> bool:
    clauses = (term.clause for term in _his_stands(form) if term.words[0].line == 0)
    return any(c.mood is Mood.STATED and c.speaker is not Voice.OTHER for c in clauses)


def _his_stands(form: Form) -> Iterator[Term]:
    """`son échoppe` is his only in a story about him."""
    for term in form.terms(_MINE):
        clause = term.clause
        is_told_of_him = clause.voice is Voice.AUTHOR and clause.person is Person.THIRD
        if term.words[0].text in g.MY or (is_told_of_him and clause.has(_SHOWS)):
            yield term


def _half_a_stand(post: Post) -> Iterator[Reading]:
    """A newcomer's `je m'inscris` is told what it lacks."""
    found = None if post.context.is_seated else read_sign_up(post)
    if found and found[1] is None and len(post.form.message.words) < 30:
        yield Sure(StandPost(declared=True))


def _undoing(post: Post) -> Iterator[Reading]:
    for fill in post.form.best(post.form.said(_REMOVES, requests=True))[:1]:
        if not any(
            word.text in g.OF
            for word in fill.clause.words[: len(fill.clause.words)]
            if fill.term.start < word.index < fill.term.end
        ) and not post.form.complement(fill.term):
            yield reading(Leave(withdraws=True), fill.doubt or (None if fill.rank else Doubt.GRAVE))
            return
    yield from rp.read_disowning(post, "stand")


def _title(form: Form) -> tuple[bool, Doubt | None]:
    """Whether its author presents `mon stand` in its first line, a greeting or a remark aside."""
    message = form.message
    telling = (c for c in message.clauses if c.terms or (c.foreign and c.place is not Place.ASIDE))
    line = next((clause.sentence.line for clause in telling), None)
    for term in (term for term in _his_stands(form) if term.words[0].line == line):
        clause = term.clause
        is_declined = any(
            one.mood is Mood.NEGATED and one.holds(_NO_STAND) and one is not clause
            for one in clause.sentence.clauses
        )
        if clause.speaker is Voice.OTHER or clause.is_superseded or is_declined:
            continue
        has_a_pitch = (
            sum(word.is_foreign for word in message.words if word.line > term.words[0].line) > 3
        )
        is_hawked = any(
            (one.has(_SHOWS) and one.mood is not Mood.HEDGED) or one.subject is Subject.YOU
            for one in clause.sentence.clauses
        )
        is_a_heading = clause.verb is None and not any(
            word.index < term.start for word in clause.foreign
        )
        is_a_heading &= not any(_takes_it_up(one) for one in clause.sentence.clauses)
        if _is_still_to_come(term):
            if has_a_pitch and not _is_for_real(message.clauses):
                return True, Doubt.MOOD
            continue
        if clause.mood is Mood.STATED and (is_hawked or is_a_heading or has_a_pitch):
            is_shown = is_hawked or is_a_heading or clause.subject is not Subject.PIECE
            doubt = Doubt.VOICE if clause.speaker is Voice.UNKNOWN else None
            return True, doubt or (None if is_shown else Doubt.STORY)
        if (
            clause.mood not in (Mood.PAST, Mood.LATER)
            and has_a_pitch
            and not _is_for_real(message.clauses)
        ):
            is_boasted = clause.mood is Mood.NEGATED and clause.subject is not Subject.I
            return True, None if is_hawked or is_boasted else Doubt.MOOD
        goes_on = sum(word.is_foreign for word in message.words[term.end :]) > _LONG_PITCH
        is_described = clause.subject is Subject.PIECE and clause.mood in _AS_IT_IS
        if goes_on and is_described and not _is_for_real(message.clauses):
            return True, Doubt.MOOD  # `Mon échoppe n'est pas grande, mais…`
    return False, None


def _takes_it_up(clause: Clause) -> bool:
    """`Mon stand, ce sera pour l'an prochain`, `mon échoppe, je l'ai vendue`"""
    lead = [word.text for word in clause.words if clause.verb and word.index < clause.verb.index]
    return clause.links == {","} and not _PRONOUNS.isdisjoint(lead)


def _is_still_to_come(term: Term) -> bool:
    clause = term.clause
    is_future = (
        clause.verb is not None
        and clause.verb.tenses == {Tense.FUTURE}
        and clause.subject is not Subject.YOU
    )
    return is_future or (clause.holds(_NOT_YET) and len(clause.foreign) <= 1)


def _is_for_real(clauses: list[Clause]) -> bool:
    return any(clause.holds(g.REAL_LIFE) for clause in clauses if clause.place is not Place.ASIDE)


VOCABULARY = Vocabulary(
    (*common.WORDS, *_WORDS),
    _read,
    (*common.MOVES, StandPost, rp.Disowning),
    without_free_text=_without_images,
)
