"""The bal's secret word: `mon mot sera rivière`."""

import re
from dataclasses import dataclass, replace

from parsers.french import grammar as g
from parsers.french.folding import fold, tidy
from parsers.french.grammar import Marker
from parsers.french.model import (
    Mood,
    Role,
    Term,
    Word,
)
from parsers.french.slots import Doubt, Fill, Form, Words
from parsers.moves.reading import BLANK, Move, Post, Reading, Sure, reading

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
    "c est sera devient donc finalement plutot desormais secret le ce comme pour vous".split()
)


def read_offer(post: Post) -> Reading | None:
    form, is_private = post.form, not post.context.is_public
    offers = []
    # One who writes `mon mot` to the herald gives it, however he dresses it up.
    dressed = (
        Fill(True, t, doubt=Doubt.MOOD) for t in form.terms(_WORD) if is_private and form.is_his(t)
    )
    for fill in form.said(_WORD) or [f for f in dressed if f.clause.mood is Mood.SUPPOSED]:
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
