"""A fête's programme once it has been checked, and how far it has come."""

from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel

from parsers.pages.model import Member
from service.rules.catalog import game_type
from service.rules.core.events import News
from service.rules.core.options import Options, Span
from service.rules.core.state import Seat, State
from service.rules.core.surroundings import Declaration


class Item(BaseModel, frozen=True):
    """One game. With no `arbiters`, it gets those that the fête has when it opens."""

    game: str
    title: str
    speech: str
    section: int
    arbiters: tuple[Member, ...]
    options: dict[str, Any]


class Act(BaseModel, frozen=True):
    """Games that open together: `at` a set time, else once all those before have ended."""

    items: tuple[Item, ...]
    at: datetime | None = None
    interval: Span = timedelta()


class FeteOptions(Options):
    acts: tuple[Act, ...]
    usual_end: datetime

    @property
    def items(self) -> list[Item]:
        return [item for act in self.acts for item in act.items]

    @property
    def shortest_delay(self) -> timedelta:
        options = (game_type(i.game).options_type.model_validate(i.options) for i in self.items)
        return min(one.shortest_delay for one in options)

    def places_of(self, act: int) -> range:
        """Where its games stand among `items`."""
        first = sum(len(earlier.items) for earlier in self.acts[:act])
        return range(first, first + len(self.acts[act].items))


class Guest(BaseModel):
    name: str
    declaration: Declaration


class FeteState(State[Seat]):
    # The wait that leads to each act, by its number; and the acts whose time has come.
    waits: dict[int, str] = {}
    opened: list[int] = []
    # By place among the items, once the worker has opened the game.
    news: dict[int, News] = {}
    # Those who gave their characteristics in the programme's topic, by member.
    guests: dict[int, Guest] = {}
