"""A concours: entries, ballots, and the jury's notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parsers.bbcode import Illustrated
from parsers.french.folding import fold, tidy
from parsers.french.model import NAME, NUMBER
from parsers.french.names import Named
from parsers.french.slots import Doubt, Words
from parsers.moves import ballot, common
from parsers.moves.balls import Unvote
from parsers.moves.commands import NOTE, Command, Verb
from parsers.moves.notes import VALIDATE, Scores
from parsers.moves.reading import BLANK, Context, Move, Post, Reading, Sure, Vocabulary, reading
from parsers.moves.sign_up import ENTERED, SignUp
from parsers.pages.model import Image

_OPENING = re.compile(
    r"\W*(?:(?:bonjour|bonsoir|salut|coucou|cher|messire|h[eé]raut|[aà] tous)\b\W*){0,4}"
    r"(?:voici )?(?:ma participation|mon (?:po[eèé]me|texte|dessin|(?:œ|oe)uvre))\b"
    r"[^\S\n]*[:.,!–—-]?",
    re.IGNORECASE,
)
_SCORE = re.compile(r"([^\W\d_][^\d,;:=\n]{0,60}?)[\s:=]*(-?\d{1,4}(?:[.,]\d\b)?)(?:\s*/\s*\d+)?")
_MOST_OTHER_WORDS = 3


@dataclass(frozen=True)
class Entry(SignUp):
    is_a_text = True
    text: str = ""
    images: tuple[Image, ...] = ()

    @property
    def plain(self) -> str:
        pictures = "".join(f" {image.address}" for image in self.images)
        return (
            f"Ma participation : {self.text}{pictures}"
            if self.text or pictures
            else f"Ma participation : {BLANK}"
        )


@dataclass(frozen=True)
class Ballot(Move):
    """Numbers or names, in order of merit."""

    is_secret = is_barred_to_arbiters = True
    ranked: tuple[int | Named, ...] = ()

    @property
    def plain(self) -> str:
        written = (one.written if isinstance(one, Named) else str(one) for one in self.ranked)
        return f"Je vote {', '.join(written) or BLANK}"


def _read(post: Post) -> Iterator[Reading]:
    form, context = post.form, post.context
    source = post.source.removeprefix(ENTERED)
    if opening := _OPENING.match(source):
        typed = Illustrated.of(tidy(post.written)).own_images
        images = context.images or tuple(Image() if isinstance(i, int) else Image(i) for i in typed)
        yield Sure(Entry(declared=True, text=source[opening.end() :].strip(), images=images))
    elif context.scene and (back := form.best(form.said(ballot.UNVOTE, requests=True))):
        yield reading(Unvote(), back[-1].doubt)
    elif context.scene and not context.is_public:
        names = [fill for fill in form.said(NAME) if fill.value.keys]
        fills = form.best(sorted([*form.said(NUMBER), *names], key=lambda fill: fill.term.start))
        ranked: list[int | Named] = []
        for fill in fills:
            # `2,1` is no decimal.
            figures = re.findall(r"\d{1,9}", fill.term.words[0].text)
            is_named = isinstance(fill.value, Named)
            ranked += (
                [fill.value] if is_named else list(map(int, figures)) or [int(fill.value.value)]
            )
        is_chatty = (
            sum(len(clause.foreign) for clause in {f.clause for f in fills}) > _MOST_OTHER_WORDS
        )
        read = {word for fill in fills for word in fill.term.words}
        unread = (word.text for word in form.message.words if word not in read and word.text[2:])
        is_chatty |= any(map(context.players.having_word, unread))
        doubt = next(
            (fill.doubt for fill in fills if fill.doubt), Doubt.LEFTOVER if is_chatty else None
        )
        yield from [reading(Ballot(tuple(ranked)), doubt)] * bool(ranked)


@dataclass(frozen=True)
class JuryNote:
    entry: str
    scores: Scores


def _read_note(command: Command, context: Context) -> JuryNote:
    entry, body = command.target_and_body()
    given = [(name.strip(), float(n.replace(",", "."))) for name, n in _SCORE.findall(body)]
    unknown = re.findall(r"\w+", re.sub(r"\bet\b", "", _SCORE.sub("", body)))
    return JuryNote(re.sub(r"^n[°o] ?(?=\d)", "", entry), Scores(list(given), unknown=unknown))


def as_named(scores: Scores, marks: Sequence[str]) -> Scores:
    """With each mark spelt as the organiser does."""
    known = {fold(mark): mark for mark in marks}
    given = [(known.get(fold(name).removeprefix("et "), name), n) for name, n in scores.given]
    return Scores(given, unknown=scores.unknown)


def _without_the_entry(source: str, context: Context) -> str:
    """A poem may say `j'abandonne`."""
    return "" if _OPENING.match(source.removeprefix(ENTERED)) else source


VERBS = (Verb(NOTE.name, NOTE.pattern, NOTE.takes, _read_note), VALIDATE)
VOCABULARY = Vocabulary(
    (*common.WORDS, Words("vote", "VOTER|vote|classement"), ballot.TAKING_BACK),
    _read,
    (*common.MOVES, Entry, Ballot, Unvote),
    without_free_text=_without_the_entry,
)
