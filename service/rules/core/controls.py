"""The arbiter's commands as buttons and small forms. All words are French."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Entry(StrEnum):
    PLAYER = "player"
    MEMBER = "member"  # any name: the forum is asked
    CHOICE = "choice"
    POST = "post"  # one of `posts`; the command names its author
    POINTS = "points"
    LINE = "line"
    TEXT = "text"


@dataclass(frozen=True)
class Blank:
    label: str
    entry: Entry
    example: str = ""
    choices: tuple[str, ...] = ()
    optional: bool = False
    posts: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Control:
    """The command is `verb`, then `argument` with each `{}` filled from `blanks`."""

    verb: str
    label: str
    help: str
    argument: str = ""
    blanks: tuple[Blank, ...] = ()
    # The console first shows what it would change.
    previewed: bool = False


PLAYER = Blank("Qui", Entry.PLAYER)
CORRECT = Control(
    "corriger",
    "Corriger un score",
    "Ajoute ou retire des points ; le motif est publié.",
    "{} {} : {}",
    (PLAYER, Blank("Points", Entry.POINTS, "+2"), Blank("Motif", Entry.LINE, "défi relevé")),
)
RESCORE = Control("valider", "Refaire le décompte", "Avec les notes telles qu’elles sont.")
