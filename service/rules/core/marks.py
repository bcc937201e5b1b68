"""A text that an arbiter judges, and the marks that a game declares for it, in French."""

from dataclasses import dataclass

from parsers.pages.model import Image
from service.rules.core.findings import Passages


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
