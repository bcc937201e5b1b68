"""The scenario file: a game written down. docs/scenarios.md gives the format."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StrictBool,
    model_validator,
)

from parsers.errors import Invalid, _, located
from parsers.moves.commands import Command
from parsers.pages.model import Image, Member
from service.hints.dictionaries import headwords
from service.hints.examiner import examine
from service.rules.core.events import Barred, Channel, Due, Message, Revised
from service.rules.core.handling import Outcome
from service.rules.core.options import Whole
from service.rules.core.surroundings import Fact, Surroundings
from service.validation import read_toml, validated
from service.worker.admin import game_files

if TYPE_CHECKING:
    from service.practice.rehearsal import Answer, Rehearsal

ARBITER = "Arbitre"

Name = Annotated[str, Field(min_length=1)]
StepNumber = Annotated[Whole, Field(ge=1)]
_GOES_WITH = {
    "ends": "deadline",
    **dict.fromkeys(("backstage", "edits", "joins"), "post"),
    **dict.fromkeys(("deleted", "stale"), "edits"),
    **dict.fromkeys(("organiser", "members", "form", "shown", "remedies"), "pm"),
}


class FormCommand(BaseModel):
    """A command as the console built it. `post` is the step that wrote the post it is about."""

    model_config = ConfigDict(extra="forbid")

    verb: str
    argument: str = ""
    target: str | None = None
    post: StepNumber | None = None


class KnownFact(BaseModel):
    model_config = ConfigDict(extra="forbid")

    member: Name | None = None
    value: JsonValue = None
    source: str = ""


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")

    by: str | None = Field(None, min_length=1)
    post: str | None = None
    pm: str | None = None
    deadline: StrictBool = False
    barred: Name | None = None
    # What only a real game needs.
    at: AwareDatetime | None = None
    hold: StrictBool = False
    ends: list[str] = []
    late: list[str] = []
    backstage: StrictBool = False
    images: list[Image] = []
    edits: StepNumber | None = None
    deleted: StrictBool = False
    stale: StrictBool = False
    joins: StepNumber | None = None
    organiser: StrictBool | None = None
    members: dict[str, Name] | None = None
    form: list[FormCommand] = []
    shown: dict[int, str] = {}
    remedies: list[str] = []
    # These hold from this step on.
    words: dict[str, list[str] | Literal["default"]] = {}
    facts: dict[str, list[KnownFact]] = {}
    fete_facts: dict[str, list[KnownFact]] = {}
    # What a checker expects of the step. Playing takes no notice of them.
    outcome: str = "accepted"
    expect: dict[str, dict[str, Any]] = {}
    secret: list[str] = []
    also: list[str] = []

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(act is not None for act in (self.post, self.pm, self.barred)) + self.deadline != 1:
            raise Invalid(_("needs exactly one of post, pm and deadline = true"))
        if self.by is None and not (self.deadline or self.barred):
            raise Invalid(_("needs by, the author's name"))
        for key, needed in _GOES_WITH.items():
            if getattr(self, key) and getattr(self, needed) in (None, False):
                raise Invalid(_("{key} goes with {needed}", key=key, needed=needed))
        return self


class Scenario(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: Annotated[
        str,
        AfterValidator(
            lambda game: game if game_files.names_a_file(game) else game.strip().lower()
        ),
    ]
    about: str = ""
    dice: list[Annotated[Whole, Field(ge=1)]] | None = None
    seed: str | None = Field(None, min_length=1)
    later_seeds: list[Name] = []
    opened: AwareDatetime | None = None
    arbiters: list[Name] = Field([ARBITER], min_length=1)
    renamed: dict[str, Name] = {}
    options: dict[str, Any] = {}
    step: list[Step] = []
    result: dict[str, Any] = {}

    @model_validator(mode="after")
    def _has_one_source_of_dice(self) -> Self:
        if (self.dice is None) == (self.seed is None):
            raise Invalid(_('dice, seed: give exactly one, such as dice = [] or seed = "essai"'))
        return self

    @model_validator(mode="after")
    def _spells_each_name_one_way(self) -> Self:
        """No forum has two such members, and the second would silently play apart."""
        names = {ARBITER.casefold(): ARBITER}
        for number, name in enumerate((step.by for step in self.step), 1):
            if name and (known := names.setdefault(name.strip().casefold(), name)) != name:
                raise Invalid(
                    _(
                        "step.{number}.by: {name!r} is written {known!r} elsewhere; keep to one",
                        number=number,
                        name=name,
                        known=known,
                    )
                )
        return self


def read_scenario(path: Path) -> Scenario:
    scenario = validated(Scenario, read_toml(path))
    own = game_files.resolved(scenario.game, scenario.options, path.parent)
    scenario.game, scenario.options = own.game, own.options
    return scenario


# A scenario's steps as the events that they stand for.

_LONG_AGO = datetime.fromisoformat("0001-01-01T00:00Z")


@dataclass
class _Posted:
    """One message of the topic, through all its edits."""

    post: int
    was_accepted: bool = False


class StepPlayer:
    def __init__(self, rehearsal: "Rehearsal", scenario: Scenario) -> None:
        self.rehearsal = rehearsal
        self._renamed = scenario.renamed
        self._number = 0
        self._posted: dict[int, _Posted] = {}
        self._parts = Counter[int]()
        self._words: dict[str, Sequence[str]] = {}
        self._facts: dict[str, list[Fact]] = {}
        self._fete_facts: dict[str, list[Fact]] = {}
        rehearsal.surroundings = Surroundings(
            lambda specimen: examine(specimen, self._words),
            lambda kind: self._facts.get(kind, ()),
            lambda kind: self._fete_facts.get(kind, ()),
            scenario.later_seeds,
            headwords,
        )

    def play(self, step: Step) -> "Answer":
        self._number += 1
        rehearsal = self.rehearsal
        rehearsal.holds, rehearsal.now = step.hold, max(rehearsal.now, step.at or rehearsal.now)
        self._learn(step)
        time = step.at or rehearsal.now
        try:
            if step.barred:
                return rehearsal.apply(Barred(time, self._member(step.barred).id))
            if step.deadline:
                return self._end(step.ends, time) if step.ends else rehearsal.deadline()
            said = Message(
                time,
                self._member(step.by or ""),
                Channel.PM,
                step.post or step.pm or "",
                images=tuple(step.images),
                unannounced=frozenset(step.late),
            )
            return self._pm(step, said) if step.post is None else self._post(step, said)
        except Invalid as error:
            raise located(f"step.{self._number}", error) from None

    def _member(self, name: str) -> Member:
        return Member(self.rehearsal.member(self._renamed.get(name, name)).id, name)

    def _learn(self, step: Step) -> None:
        for kind, words in step.words.items():
            if isinstance(words, list):
                self._words[kind] = words
            else:
                self._words.pop(kind, None)
        for known, given in ((self._facts, step.facts), (self._fete_facts, step.fete_facts)):
            known |= {kind: [self._fact(kind, fact) for fact in given[kind]] for kind in given}

    def _fact(self, kind: str, fact: KnownFact) -> Fact:
        member = self._member(fact.member).id if fact.member else None
        return Fact(kind=kind, member=member, value=fact.value, source=fact.source)

    def _end(self, waits: list[str], time: datetime) -> "Answer":
        running = self.rehearsal.opened.record.timers
        if unknown := next((wait for wait in waits if wait not in running), None):
            known = ", ".join(running) or "—"
            raise Invalid(
                _(
                    "ends: {unknown!r} is not an open wait; choose among: {known}.",
                    unknown=unknown,
                    known=known,
                )
            )
        return self.rehearsal.apply(Due(time, tuple(dict.fromkeys(waits))))

    def _pm(self, step: Step, said: Message) -> "Answer":
        author = said.author.name
        if step.members is None:
            members = self.rehearsal.members_in(author, said.text)
        else:
            members = {written: self._member(name) for written, name in step.members.items()}
        said = replace(
            said,
            by_organiser=author == ARBITER if step.organiser is None else step.organiser,
            members=members,
            remedies=frozenset(step.remedies),
            shown=step.shown,
            commands=tuple(map(self._command, step.form)),
        )
        return self.rehearsal.apply(said, author)

    def _command(self, form: FormCommand) -> Command:
        post = self._written_by(form.post).post if form.post else None
        written = f"{form.verb} {form.argument}".strip()
        return Command(form.verb, form.argument, written, form.target, post)

    def _post(self, step: Step, said: Message) -> "Answer":
        if step.edits:
            posted = self._written_by(step.edits)
        else:
            posted = _Posted(
                self._written_by(step.joins).post if step.joins else len(self._parts) + 1
            )
            self._parts[posted.post] += 1
        self._posted[self._number] = posted
        channel = Channel.BACKSTAGE if step.backstage else Channel.TOPIC
        event: Message | Revised
        event = said = replace(said, channel=channel, post=posted.post, merged=bool(step.joins))
        if step.edits:
            event = Revised(
                said,
                posted_at=_LONG_AGO if step.stale else self.rehearsal.now,
                was_accepted=posted.was_accepted,
                deleted=step.deleted,
                shares_its_post=self._parts[posted.post] > 1,
            )
        answer = self.rehearsal.apply(event, said.author.name)
        posted.was_accepted |= answer.outcome is Outcome.ACCEPTED
        return answer

    def _written_by(self, step: int) -> _Posted:
        if step not in self._posted:
            raise Invalid(
                _("step {step} is not an earlier post; steps are counted from 1.", step=step)
            )
        return self._posted[step]
