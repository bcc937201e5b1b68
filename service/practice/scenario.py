"""The scenario file: a game written down. docs/scenarios.md gives the format."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StrictBool,
    StringConstraints,
    model_validator,
)

from parsers.errors import Invalid
from parsers.pages.model import Image
from service.option_files import with_files
from service.rules.core.options import Whole
from service.validation import read_toml, validated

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
            raise Invalid(
                "needs exactly one of post, pm and deadline = true",
                "il faut une clé, et une seule, parmi post, pm et deadline = true",
            )
        if self.by is None and not (self.deadline or self.barred):
            raise Invalid("needs by, the author's name", "il manque by, le nom de l’auteur")
        for key, needed in _GOES_WITH.items():
            if getattr(self, key) and getattr(self, needed) in (None, False):
                raise Invalid(f"{key} goes with {needed}", f"{key} ne va qu’avec {needed}")
        return self


class Scenario(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
    about: str = ""
    dice: list[Annotated[Whole, Field(ge=1, le=6)]] | None = None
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
            raise Invalid(
                'dice, seed: give exactly one, such as dice = [] or seed = "essai"',
                'dice, seed : donnez l’un ou l’autre, par exemple dice = [] ou seed = "essai"',
            )
        return self

    @model_validator(mode="after")
    def _spells_each_name_one_way(self) -> Self:
        """No forum has two such members, and the second would silently play apart."""
        names = {ARBITER.casefold(): ARBITER}
        for number, name in enumerate((step.by for step in self.step), 1):
            if name and (known := names.setdefault(name.strip().casefold(), name)) != name:
                raise Invalid(
                    f"step.{number}.by: {name!r} is written {known!r} elsewhere; keep to one",
                    f"step.{number}.by : « {name} » s’écrit ailleurs « {known} » ; choisissez",
                )
        return self


def read_scenario(path: Path) -> Scenario:
    scenario = validated(Scenario, read_toml(path))
    scenario.options = with_files(scenario.game, scenario.options, path.parent)
    return scenario
