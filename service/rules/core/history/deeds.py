"""A game's history: each action that was done, what it came to, and now and then a whole state."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import BaseModel

from parsers.pages.model import Member
from service.rules.core.dice import Roll, fingerprint
from service.rules.core.history.actions import Action, Edited, Played
from service.rules.core.marks import Findings, Specimen
from service.rules.core.notices import Notice
from service.rules.core.surroundings import Fact, Surroundings
from service.rules.core.waits import Turning

# All that a deed takes from outside its game's state. Done again, it is given the same.

_DIGEST_LENGTH = 16


class Inputs(BaseModel):
    rolls: list[Roll] = []
    # Serials and turns of phrase, by counter.
    counts: dict[str, list[int]] = {}
    facts: dict[str, list[Fact]] = {}
    # By the digest of each text.
    findings: dict[str, Findings] = {}


def digest(text: str) -> str:
    return fingerprint(text)[:_DIGEST_LENGTH]


def noting(around: Surroundings, again: Inputs, taken: Inputs) -> Surroundings:
    """Answers from `again` where it can, and writes each answer down in `taken`."""

    def recall(scope: str, ask: Callable[[str], Sequence[Fact]], kind: str) -> list[Fact]:
        key = f"{scope} {kind}"
        taken.facts[key] = again.facts[key] if key in again.facts else list(ask(kind))
        return taken.facts[key]

    def examine(specimen: Specimen) -> Findings:
        key = digest(specimen.text)
        taken.findings[key] = again.findings.get(key) or around.examine(specimen)
        return taken.findings[key]

    return replace(
        around,
        examine=examine,
        recall=partial(recall, "forum", around.recall),
        recall_in_fete=partial(recall, "fete", around.recall_in_fete),
    )


# A game's history: each action that was done, what it came to, and now and then a whole state.


class Checkpoint(BaseModel):
    state: dict[str, Any]
    version: int
    phase: str


class Deed(BaseModel):
    action: Action
    time: datetime
    # Never less than that of the deed before.
    moment: int
    supplies: Inputs = Inputs()
    # The action's. None for a deed that is yet to be done.
    setting: str | None = None
    # The state before it, for the first deed of each phase.
    before: Checkpoint | None = None

    # The wait that it ended, what that amounted to, and the seats that had a part in it.
    ended: str | None = None
    turning: Turning | None = None
    concerns: list[int] = []
    # That wait was for its players' moves, and not for an hour or a judgement.
    took_moves: bool = False
    opened: list[str] = []
    # Those whom it put out by forfeit, or off the list.
    ousted: list[Member] = []
    # The digests of the texts that it marked, and of its notices.
    marked: list[str] = []
    told: list[str] = []
    refused_parts: int = 0

    @property
    def author(self) -> Member | None:
        """Whose move it is, if it is one."""
        return self.action.message.author if isinstance(self.action, Played | Edited) else None

    def is_of(self, member: int, post: int) -> bool:
        action = self.action
        message = action.message if isinstance(action, Played | Edited) else None
        return message is not None and (message.author.id, message.post) == (member, post)


class Shelf(BaseModel):
    """What had followed a wait that is open again, for when it ends once more."""

    supplies: Inputs
    deeds: list[Deed]


@dataclass(frozen=True)
class Amendment:
    """What one event does to a history: it `keeps` so many deeds (None for all), and adds some."""

    keeps: int | None = None
    added: Sequence[Deed] = ()

    def applied_to(self, deeds: Sequence[Deed]) -> list[Deed]:
        return [*deeds[: self.keeps], *self.added]


@dataclass
class History:
    """The deeds of earlier events are fetched only if they are asked for."""

    fetch: Callable[[], Sequence[Deed]]
    amendment: Amendment = field(default_factory=Amendment)

    @property
    def deeds(self) -> list[Deed]:
        return self.amendment.applied_to(self.fetch())

    def add(self, deed: Deed) -> None:
        self.amendment = Amendment(self.amendment.keeps, (*self.amendment.added, deed))

    def cut(self, place: int) -> None:
        stored = len(self.deeds) - len(self.amendment.added)
        added = self.amendment.added[: max(place - stored, 0)]
        self.amendment = Amendment(min(place, stored), added)


def digest_of(notice: Notice) -> str:
    return digest(json.dumps([notice.to, notice.template, notice.data], sort_keys=True))
