"""The words and the moves that every game has."""

from collections.abc import Iterator

from parsers.moves import announcing, enrolling, leaving, sign_up, talk
from parsers.moves.announcing import Style
from parsers.moves.leaving import Leave
from parsers.moves.reading import Post, Reading, Vocabulary
from parsers.moves.sign_up import CHARACTERISTICS, SignUp, as_reading, read_sign_up

WORDS = (*talk.WORDS, *leaving.WORDS, *enrolling.WORDS, *announcing.WORDS, sign_up.SAME_FIGURES)
MOVES = (SignUp, Style, Leave)
SHARED = tuple(slot.name for slot in CHARACTERISTICS)


def _read(post: Post) -> Iterator[Reading]:
    yield from as_reading(read_sign_up(post, optional=SHARED))


# That of a fête's programme, where figures are given once for all its games.
FIGURES_ALONE = Vocabulary((*WORDS, *CHARACTERISTICS), _read, MOVES)
