"""A game played without a forum, through the same parsers, rules and templates as a real one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from typing import Any, Self

from parsers.french.names import untitled
from parsers.moves.commands import COMMON_VERBS, members_named, read_commands
from parsers.pages.model import Member
from service.hints.dictionaries import headwords
from service.hints.examiner import examine
from service.practice.scenario import ARBITER as ARBITER
from service.practice.scenario import Scenario, StepPlayer
from service.rules.catalog import game_type
from service.rules.core import referee
from service.rules.core.events import Channel, Delivered, Due, Event, Message
from service.rules.core.game import AnyGame
from service.rules.core.handling import Outcome
from service.rules.core.history.deeds import Deed
from service.rules.core.notices import Audience, Notice
from service.rules.core.open_record import OpenRecord
from service.rules.core.referee import Step
from service.rules.core.state import Stage
from service.rules.core.surroundings import Surroundings
from service.validation import validated
from service.writing.renderer import GameListing, GameRenderer, Setting

SETTING = Setting("phpbb3", "https://forum.example.org/", "Europe/Paris")
# Earlier than any date that a scenario may give for its sign-ups.
_START = datetime(2001, 1, 1, 11, tzinfo=UTC)
_EVER = datetime.min.replace(tzinfo=UTC)


@dataclass
class Answer:
    """What one step came to, and what the herald wrote because of it, in BBCode."""

    outcome: Outcome
    public: str = ""
    private: dict[str, str] = field(default_factory=dict)
    asked: bool = False


class Rehearsal:
    """No time passes between steps, `grace` is 0, and what the herald says appears at once."""

    surroundings = Surroundings(examine, dictionary=headwords)

    def __init__(
        self,
        game: str,
        options: Mapping[str, Any] | None = None,
        *,
        dice: Sequence[int] | None = None,
        seed: str = "répétition",
        setting: Setting = SETTING,
        listing: GameListing | None = None,
        arbiters: Sequence[str] = (ARBITER,),
        opened: datetime | None = None,
        announced: datetime | None = None,
    ) -> None:
        """With `announced`, every wait counts as announced since then."""
        kind = game_type(game)
        chosen = validated(kind.options_type, {**(options or {}), "grace": "0s"}, "options")
        self.now = opened or _START
        # While it holds, a wait that awaits nobody does not end by itself.
        self.holds = False
        self._announced = announced
        self._dice = dice
        self._setting = setting
        self._listing = listing or GameListing(game, kind.title)
        self.posted: list[str] = []
        self._members: dict[str, Member] = {}
        self._posts = count(1)
        self._deeds: list[Deed] = []
        self._last = referee.open_game(
            game,
            chosen,
            [self.member(name) for name in arbiters],
            time=self.now,
            zone=setting.zone,
            seed=seed,
            reserve=seed,
        )
        self._deeds = self._last.history.applied_to(self._deeds)
        self.opening = self._answer(Outcome.ACCEPTED, list(self._last.notices), None)

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        return cls(
            scenario.game,
            scenario.options,
            dice=scenario.dice,
            seed=scenario.seed or "répétition",
            arbiters=scenario.arbiters,
            opened=scenario.opened,
            announced=_EVER,  # a message is late only where its step says so, whatever its date
        )

    @property
    def opened(self) -> OpenRecord:
        return OpenRecord(self._last.record)

    @property
    def game(self) -> AnyGame:
        return self.opened.game

    @property
    def finished(self) -> bool:
        return self.game.state.stage is Stage.OVER

    @property
    def dice_left(self) -> int:
        return 0 if self._dice is None else len(self._dice) - self._last.record.rolled

    def players(self) -> dict[str, dict[str, Any]]:
        return self.game.players()

    def tableau(self) -> str:
        return GameRenderer(self._setting, self._listing, self.opened).tableau(self.now)

    def member(self, name: str) -> Member:
        return self._members.setdefault(name, Member(len(self._members) + 1, name))

    def post(self, author: str, message: str) -> Answer:
        said = Message(self.now, self.member(author), Channel.TOPIC, message, next(self._posts))
        return self.apply(said, author)

    def members_in(self, author: str, message: str) -> dict[str, Member]:
        """With no forum to ask, whoever the arbiter names is a member, unless he names a player."""
        names = members_named(read_commands(message, COMMON_VERBS, author))
        players = self.game.names
        return {
            n: self.member(n if n in self._members or n[0].isupper() else untitled(n))
            for n in names
            if n in self._members or not players.named(n).keys
        }

    def pm(self, author: str, message: str) -> Answer:
        members = self.members_in(author, message)
        said = Message(
            self.now,
            self.member(author),
            Channel.PM,
            message,
            by_organiser=author == ARBITER,
            members=members,
        )
        return self.apply(said, author)

    def deadline(self) -> Answer:
        self.now = max(self.now, self._last.ends_at or self.now)
        return self.apply(Due(self.now))

    def apply(self, event: Event, sender: str | None = None) -> Answer:
        notices = self._step(event)
        asked = self._last.asked
        return replace(self._answer(self._last.outcome, notices, sender), asked=asked)

    def trial(self, event: Event) -> Step:
        """What it would come to. Nothing changes."""
        around = replace(self.surroundings, history=lambda: self._deeds)
        return referee.step(self._last.record, event, self._dice, around)

    def _step(self, event: Event) -> list[Notice]:
        self._last = self.trial(event)
        self._deeds = self._last.history.applied_to(self._deeds)
        return list(self._last.notices)

    def _answer(self, outcome: Outcome, notices: list[Notice], sender: str | None) -> Answer:
        return self._worded(outcome, [*notices, *self._run_on()], sender)

    def _worded(self, outcome: Outcome, notices: list[Notice], sender: str | None) -> Answer:
        waits = self._last.record.timers
        renderer = GameRenderer(self._setting, self._listing, self.opened)
        texts: dict[str | None, list[str]] = {}
        for notice in notices:
            if notice.wait is None or notice.wait in waits:
                texts.setdefault(self._reader(notice, sender), []).append(renderer.notice(notice))
        if None in texts:
            texts[None].append(renderer.footer(self.now))
        joined = {reader: "\n\n".join(filter(None, parts)) for reader, parts in texts.items()}
        private = {reader: text for reader, text in joined.items() if reader}
        self.posted += filter(None, [joined.get(None)])
        return Answer(outcome, joined.get(None, ""), private)

    def _run_on(self) -> Iterator[Notice]:
        """Start the clocks, and resolve whatever waits for nobody."""
        while True:
            timers = self._last.record.timers
            if any(timer.quiet_since is None for timer in timers.values()):
                yield from self._step(
                    Delivered(self.now, frozenset(timers), seen_from=self._announced)
                )
            if self.holds or self._last.ends_at is None or self._last.ends_at > self.now:
                return
            yield from self._step(Due(self.now))

    def _reader(self, notice: Notice, sender: str | None) -> str | None:
        if isinstance(notice.to, int):
            return next(name for name, member in self._members.items() if member.id == notice.to)
        if notice.to in (Audience.TOPIC, Audience.BACKSTAGE):
            return None
        return sender if notice.to is Audience.SENDER else ARBITER


def rehearse(scenario: Scenario) -> tuple[Rehearsal, Iterator[Answer]]:
    """The rehearsal, and its steps, each played as it is asked for."""
    rehearsal = Rehearsal.of(scenario)
    return rehearsal, map(StepPlayer(rehearsal, scenario).play, scenario.step)


def report(scenario: Scenario) -> dict[str, Any]:
    """What `heraut play --json` prints."""
    rehearsal, answers = rehearse(scenario)
    steps = [
        {
            "outcome": answer.outcome,
            "players": rehearsal.players(),
            "public": answer.public,
            "private": answer.private,
            "asked": answer.asked,
        }
        for answer in answers
    ]
    return {
        "steps": steps,
        "finished": rehearsal.finished,
        "winners": rehearsal.game.winners(),
        "dice_left": rehearsal.dice_left,
    }
