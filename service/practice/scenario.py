"""The scenario file: a game written down. docs/scenarios.md gives the format."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, model_validator

from parsers.errors import Invalid
from service.option_files import with_files
from service.rules.options import Whole
from service.validation import read_toml, validated

ARBITER = "Arbitre"


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")

    by: str | None = Field(None, min_length=1)
    post: str | None = None
    pm: str | None = None
    deadline: StrictBool = False
    # What a checker expects of the step. Playing takes no notice of them.
    outcome: str = "accepted"
    expect: dict[str, dict[str, Any]] = {}
    secret: list[str] = []
    also: list[str] = []

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (self.post is not None) + (self.pm is not None) + self.deadline != 1:
            raise Invalid(
                "needs exactly one of post, pm and deadline = true",
                "il faut une clé, et une seule, parmi post, pm et deadline = true",
            )
        if self.by is None and not self.deadline:
            raise Invalid("needs by, the author's name", "il manque by, le nom de l’auteur")
        return self


class Scenario(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: str
    about: str = ""
    dice: list[Annotated[Whole, Field(ge=1, le=6)]] | None = None
    seed: str | None = Field(None, min_length=1)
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
