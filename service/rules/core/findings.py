"""What can be found in a text without taste. `service.hints` finds it; a game proposes marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import BaseModel


class Passage(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


Passages = tuple[Passage, ...]
_MOST_QUOTED = 6
_LONGEST_QUOTED = 40


def quoted(text: str, passages: Passages) -> list[str]:
    """A few of them, each once and briefly, for where nothing can be highlighted."""
    words = (" ".join(passage.of(text).split()) for passage in passages)
    short = (w if len(w) <= _LONGEST_QUOTED else f"{w[:_LONGEST_QUOTED]}…" for w in words)
    return list(dict.fromkeys(short))[:_MOST_QUOTED]


@dataclass(frozen=True)
class Specimen:
    """A text to examine. `earlier` are those that it might imitate, by any key."""

    text: str
    themes: tuple[str, ...] = ()
    earlier: Mapping[str, str] = field(default_factory=dict)


class Rhyme(BaseModel, frozen=True):
    first: Passage
    second: Passage
    extended: bool


class Echo(BaseModel, frozen=True):
    """The closest earlier text. `share` is the percentage of word pairs that the two share."""

    source: str
    share: int
    here: Passages
    there: Passages


class Findings(BaseModel, frozen=True):
    # Only the themes that are there.
    themes: dict[str, Passages] = {}
    rhymes: tuple[Rhyme, ...] = ()
    subjunctive: Passages = ()
    # One passage for each different word.
    rare: Passages = ()
    unknown: Passages = ()
    local: Passages = ()
    period: Passages = ()
    vulgar: Passages = ()
    # The question with which the text ends.
    question: Passage | None = None
    echo: Echo | None = None
    # What could not be looked for, in French, for want of a dictionary.
    off: tuple[str, ...] = ()
