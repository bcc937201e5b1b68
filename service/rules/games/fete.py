"""The fête: a game with no seat, whose tableau is its programme."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Any

from pydantic import BaseModel

from parsers.moves.common import FIGURES_ALONE
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from parsers.pages.model import Member
from service.rules.catalog import FETE, game_type
from service.rules.core import characteristics
from service.rules.core.capabilities import InAFete
from service.rules.core.events import Message, News
from service.rules.core.game import Game
from service.rules.core.notices import Refusal
from service.rules.core.options import Options, Span
from service.rules.core.state import Seat, Stage, State
from service.rules.core.surroundings import Declaration, Fact
from service.rules.core.waits import Ending, Example, Length, Wait

# A fête's programme once it has been checked, and how far it has come.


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
    has_usual_rules = False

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


# When a programme's games will open and end: as a rule, and at the latest.

# The field that is reckoned with, where `joueurs_max` sets none.
USUAL_PLAYERS, MOST_PLAYERS = 8, 16


@dataclass(frozen=True)
class Dates:
    title: str
    opens: datetime
    usual_end: datetime
    latest_end: datetime
    most_players: int


def forecast(acts: Sequence[Act], now: datetime) -> list[Dates]:
    dates: list[Dates] = []
    for act in acts:
        usual = act.at or max((d.usual_end for d in dates), default=now) + act.interval
        latest = act.at or max((d.latest_end for d in dates), default=now) + act.interval
        for item in act.items:
            players = item.options["joueurs_max"] or MOST_PLAYERS
            length = _length(item, usual, players)
            ends = usual + length.usual, latest + length.most
            dates.append(Dates(item.title, usual, *ends, players))
    return dates


def _length(item: Item, opens: datetime, most: int) -> Length:
    kind = game_type(item.game)
    options = kind.options_type.model_validate(item.options)
    closing = options.inscriptions
    if isinstance(closing, timedelta):
        # With `heure`, the first deadline may be up to a day further off; the others follow it.
        sign_ups = Length(closing, closing + timedelta(days=options.heure is not None))
    else:
        sign_ups = Length(closing - opens, closing - opens)
    usual, latest = kind.length(options, min(USUAL_PLAYERS, most)), kind.length(options, most)
    return sign_ups + Length(usual.usual, latest.most)


# The fête as a game with no seat: its tableau is the programme, and its waits are openings.

# Even a game that follows at once has a wait, so that `pause` holds it back.
_AT_ONCE = timedelta(seconds=1)


class Fete(Game[FeteOptions, FeteState, Seat], InAFete):
    id = FETE
    title = "Fête"
    pitch = "Plusieurs jeux sous un même programme, et un palmarès pour finir."
    options_type = FeteOptions
    state_type = FeteState
    vocabulary = FIGURES_ALONE
    prizes = ()
    has_seats = False
    uses_dice = False

    def begin(self) -> None:
        self._call_next()

    def due(self) -> dict[int, Item]:
        """The games that the worker has yet to open, by their place."""
        opened = [] if self.state.void else self.state.opened
        places = (place for act in opened for place in self.options.places_of(act))
        return {
            place: self.options.items[place] for place in places if place not in self.state.news
        }

    def open_waits(self) -> list[Wait]:
        return [self._wait(wait, self.options.acts[act]) for act, wait in self.state.waits.items()]

    def _wait(self, wait: str, act: Act) -> Wait:
        label = " et ".join(item.title for item in act.items)
        return Wait(wait, label, max(act.interval, _AT_ONCE), Ending.HOUR, until=act.at)

    def expire(self, wait: str) -> None:
        act = next(act for act, its_own in self.state.waits.items() if its_own == wait)
        del self.state.waits[act]
        self.state.opened.append(act)
        self._call_next()

    def learn(self, place: int, news: News) -> None:
        before, self.state.news[place] = self.state.news.get(place), news
        if self.state.void:
            return
        card = self._card(place)
        if news.tableau and not (before and before.tableau):
            self.announce("game_opens", **card)
        was_over = before is not None and before.over
        if news.over and not (before and was_over and before.prizes == news.prizes):
            self.announce("game_ends", **card)
        elif was_over and not news.over:
            self.announce("game_resumes", **card)
        self.state.stage = Stage.PLAY
        self._call_next()

    def _call_next(self) -> None:
        """Of the acts at set times only the next has a wait, so that `clore` opens but one."""
        state, acts = self.state, self.options.acts
        if self._have_ended(len(self.options.items)):
            self.finish()
            self.announce("closing", **self._honours())
            return
        coming = [number for number in range(len(acts)) if number not in state.opened]
        dated = [(at, number) for number in coming if (at := acts[number].at)]
        called = [min(dated)[1]] if dated else []
        called += [
            number
            for number in coming
            if acts[number].at is None and self._have_ended(self.options.places_of(number).start)
        ]
        state.waits = {
            n: state.waits.get(n) or f"acte-{self.next_serial()}" for n in sorted(called)
        }

    def _have_ended(self, first: int) -> bool:
        news = self.state.news
        return all(place in news and news[place].over for place in range(first))

    def play(self, move: Move, message: Message, seat: Seat | None) -> bool:
        if not isinstance(move, SignUp) or move.for_another or self.state.stage is Stage.OVER:
            return False
        if not move.stated:
            games = [card for card in self._cards() if card["tableau"] and not card["over"]]
            raise Refusal("sign_up_in_each_game", games=games).unmendable()
        declaration = characteristics.declaration(move, message.time, tuple(move.stated))
        earlier = self.state.guests.get(message.author.id)
        declaration = declaration.after(earlier.declaration if earlier else None)
        self.state.guests[message.author.id] = Guest(
            name=message.author.name, declaration=declaration
        )
        if not message.is_public:
            self.acknowledge(message.author.id, "situation", **self.situation(message.author.id))
        return True

    def facts(self) -> list[Fact]:
        return [guest.declaration.about(member) for member, guest in self.state.guests.items()]

    def tableau(self) -> dict[str, Any]:
        return {
            "games": self._cards(),
            "fights": sum(game_type(item.game).is_a_fight for item in self.options.items),
            "guests": [self._guest(guest) for guest in self.state.guests.values()],
        }

    def situation(self, member: int) -> dict[str, Any]:
        guest = self.state.guests.get(member)
        return {"guest": guest and self._guest(guest)}

    def _guest(self, guest: Guest) -> dict[str, Any]:
        return {"name": guest.name, "characteristics": list(guest.declaration.values.items())}

    def _cards(self) -> list[dict[str, Any]]:
        return [self._card(place) for place in range(len(self.options.items))]

    def _card(self, place: int) -> dict[str, Any]:
        acts = enumerate(self.options.acts)
        number, act = next((n, act) for n, act in acts if place in self.options.places_of(n))
        return self.state.news.get(place, News()).model_dump() | {
            "title": self.options.items[place].title,
            "at": act.at,
            "first": number == 0,
            "joins": place != self.options.places_of(number).start,
            "interval": act.interval.total_seconds(),
        }

    def _honours(self) -> dict[str, Any]:
        prizes = (prize for news in self.state.news.values() for prize in news.prizes)
        laurels = Counter(name for prize in prizes for name in prize.names)
        most = max(laurels.values(), default=0)
        foremost = [name for name, count in laurels.items() if count == most > 1]
        return {"games": self._cards(), "foremost": foremost, "laurels": most}

    def laureates(self) -> dict[str, list[str]]:
        return {}

    def examples(self, member: int, pick: Random) -> list[Example]:
        if self.state.stage is Stage.OVER or member in self.state.guests:
            return []
        values = (f"{name.capitalize()} {pick.randint(3, 7)}" for name in characteristics.SHARED)
        return [Example("Pour donner vos caractéristiques", ", ".join(values), private=False)]

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Seat:
        return seat

    def forfeit(self, seat: Seat) -> None:
        """Nobody has a seat to leave."""

    def standing(self, seat: Seat) -> dict[str, Any]:
        return {}
