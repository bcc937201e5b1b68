"""A dancer's post, taken apart: the prose that may be his rp, and the ornaments declared."""

from dataclasses import dataclass

from parsers.moves.bal.declarations import read_declarations
from parsers.moves.bal.figures import Declared
from parsers.moves.bal.ornaments import MOST_IN_A_MESSAGE
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Text
from parsers.moves.rp import prose_of, story_of


@dataclass(frozen=True)
class DancePost:
    prose: str
    ornaments: tuple[Declared, ...]


def read_post(message: str, context: Context) -> DancePost:
    """Ornaments count in out-of-character remarks too, which are no part of the prose."""
    story = story_of(message)
    declared = read_declarations(Text.of(message), story, context)
    return DancePost(
        prose_of(story, without=[found.span for found in read_declarations(story, story, context)]),
        tuple(ornament for found in declared for ornament in found.ornaments)[:MOST_IN_A_MESSAGE],
    )
