"""A text that an arbiter judges, and the marks that a game declares for it, in French."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import BaseModel

from parsers.pages.model import Image

# What can be found in a text without taste. `service.hints` finds it; a game proposes marks.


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


# A text that an arbiter judges, and the marks that a game declares for it, in French.


@dataclass(frozen=True)
class Rival:
    """A second text of equal rank, judged together with the first."""

    seat: int
    text: str
    post: int | None


@dataclass(frozen=True)
class Submission:
    """A text whose marks can be given or changed now. Its `id` changes when the text does.

    `given` are the wordings of its note, None until it has one.
    """

    id: str
    seat: int
    role: str
    text: str
    post: int | None
    given: tuple[str, ...] | None
    # It has a note, and is in the queue all the same, as after `rejouer`.
    under_review: bool = False
    rival: Rival | None = None
    # Its note is `verb target : …`. The target is its author's name, unless given.
    verb: str = "note"
    target: str = ""

    @property
    def waits(self) -> bool:
        return self.given is None or self.under_review


@dataclass(frozen=True)
class Grade:
    """`wording` is how a note gives it; `label` is shorter, where the mark's name says the rest.

    `key` picks it at one stroke of the keyboard.
    """

    wording: str
    points: int | None
    label: str = ""
    key: str = ""


@dataclass(frozen=True)
class Mark:
    """One criterion, whose grades exclude each other. `key` is its letter on the keyboard."""

    name: str
    grades: tuple[Grade, ...]
    key: str = ""
    group: str = ""
    asks: str = ""
    required: bool = False
    # It costs another player, so the sheet makes it stand out.
    is_grave: bool = False


def scale(name: str, lowest: int = 1, highest: int = 5) -> tuple[Grade, ...]:
    return tuple(Grade(f"{name} {n}", n, str(n)) for n in range(lowest, highest + 1))


@dataclass(frozen=True)
class Proposal:
    wording: str
    evidence: Passages = ()


@dataclass(frozen=True)
class Remark:
    """Something to know while marking, such as `thème absent`. It gives no mark by itself."""

    text: str
    evidence: Passages = ()
    warns: bool = False


@dataclass(frozen=True)
class Excerpt:
    """Another text, to be read beside the one that is marked."""

    label: str
    text: str
    post: int | None
    evidence: Passages = ()


@dataclass(frozen=True)
class Picture:
    label: str
    image: Image


@dataclass(frozen=True)
class MarkSheet:
    """From this the console builds its form, and the digest its line to complete."""

    marks: tuple[Mark, ...]
    proposed: tuple[Proposal, ...] = ()
    remarks: tuple[Remark, ...] = ()
    themes: tuple[str, ...] = ()
    beside: tuple[Excerpt, ...] = ()
    pictures: tuple[Picture, ...] = ()
    # An example of what a note may hold besides `marks`, if anything.
    extras: str = ""
    # Whether its note sets off the scoring. None where that takes every note of the game.
    publishes: bool | None = None
