"""A role-play text that an arbiter judges: what it is made of, and what it speaks of."""

import re
from collections.abc import Iterable

from parsers.moves.french.asides import in_character
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import is_supposed
from parsers.moves.french.text import Span, Text, clean, phrase

FEWEST_WORDS = 8


def story_of(message: str) -> Text:
    """The author's own words, less his out-of-character remarks."""
    return Text.of(in_character(clean(message)))


def prose_of(story: Text, without: Iterable[Span] = ()) -> str:
    """The story as written, less the declarations that stand in it."""
    kept, position = [], 0
    for span in sorted(without, key=lambda span: span.start):
        kept.append(story.source[position : story.tokens[span.start].start])
        position = max(position, story.tokens[span.end - 1].end)
    kept.append(story.source[position:])
    lines = (" ".join(line.split()) for line in " ".join(kept).split("\n"))
    return "\n".join(line for line in lines if any(map(str.isalnum, line)))


def is_long_enough(prose: str) -> bool:
    """Words are counted between spaces: `l'épée` and `voulez-vous` are one each."""
    return sum(any(map(str.isalnum, word)) for word in prose.split()) >= FEWEST_WORDS


def theme_pattern(theme: str) -> str:
    """A theme's folded words, singular or plural."""
    return " ".join(f"{re.escape(_singular(word))}[sx]?" for word in Text.of(theme).words)


def themes_in(prose: str, themes: Iterable[str]) -> list[str]:
    text = Text.of(prose)
    return [theme for theme in themes if text.find(phrase(theme_pattern(theme)))]


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 4 and word[-1] in "sx" else word


_NOT_MY_TEXT = phrase(
    r"(?:ce n|c|ceci n|ce) (?:etait|est) pas (?:mon|ma) (?:rp|stand|echoppe|tirade|replique)"
)


def withdraws_judged_text(text: Text) -> bool:
    """`ce n'était pas mon rp`"""
    mended = text.mended(Vocabulary("etait", "stand", "tirade", "replique"))
    return any(not is_supposed(span) for span in mended.find_all(_NOT_MY_TEXT))
