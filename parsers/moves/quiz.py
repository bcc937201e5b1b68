"""A quiz: whether a message answers the open question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parsers.french.model import Place
from parsers.french.text import Text
from parsers.moves import common
from parsers.moves.answers import is_right
from parsers.moves.reading import BLANK, Move, Post, Reading, Sure, Vocabulary


@dataclass(frozen=True)
class Answer(Move):
    is_a_text = True
    is_barred_to_arbiters = True
    right: bool = False

    @property
    def plain(self) -> str:
        return BLANK


@dataclass(frozen=True)
class Scene:
    question: str
    answers: Sequence[str]
    is_secret: bool


def _read(post: Post) -> Iterator[Reading]:
    context, scene = post.context, post.context.scene
    if scene and post.source.strip():
        asides = [s for s in post.form.message.sentences if s.place is Place.ASIDE]
        remarks = " ".join(word.text for sentence in asides for word in sentence.words)
        right = any(
            is_right(Text.of(said), scene.question, scene.answers, context.players)
            for said in (post.source, remarks)
        )
        if not context.is_public if scene.is_secret else right:
            yield Sure(Answer(right))


VOCABULARY = Vocabulary(common.WORDS, _read, (*common.MOVES, Answer))
