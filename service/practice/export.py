"""A stored game as a scenario that is known to play to the same end."""

import json
import re
import tomllib
import unicodedata
from collections import Counter, deque
from collections.abc import Collection, Iterator
from copy import copy
from itertools import islice, takewhile
from typing import Any

import tomli_w

from parsers.errors import Explained, _
from parsers.moves.commands import COMMON_VERBS, members_named, read_commands
from parsers.pages.model import Image, Member
from service.practice.rehearsal import Answer, Rehearsal, rehearse
from service.practice.scenario import ARBITER, Scenario, Step, StepPlayer
from service.rules.core.capabilities import (
    Judged,
)
from service.rules.core.events import Channel, Due, Event, Message
from service.rules.core.handling import Outcome
from service.rules.core.notices import Kind, Notice
from service.rules.core.open_record import OpenRecord
from service.rules.core.record import Record
from service.rules.core.state import Stage
from service.rules.core.surroundings import Fact
from service.store.passes import masked
from service.store.tables import GameRow
from service.worker.referee.traces import Past, Trace

# One way of writing a real game down, with some of the optional keys, played as it is written.

# The optional keys that a game may turn out not to need, the least likely to matter first.
SPARE_KEYS = (
    "at", "arbiters", "organiser", "members", "shown", "remedies", "form", "backstage", "images",
    "late", "words", "facts", "fete_facts", "hold", "ends",
)  # fmt: skip
# Dates and members' ids, which differ from one way of writing to another.
_INCIDENTAL = re.compile(r'"\d{4}-\d\d-\d\dT[^"]*"|"member": \d+')


class _Watched(Rehearsal):
    """Words nothing, but remembers which waits have ended and which results were announced."""

    ended: tuple[str, ...] = ()
    results: tuple[Notice, ...] = ()

    def run_on(self) -> None:
        self.holds = False
        for _unused in self._run_on():
            pass

    def _step(self, event: Event) -> list[Notice]:
        if isinstance(event, Due):
            self.ended += event.waits or tuple(self.opened.clocks.due(event.time))
        notices = super()._step(event)
        # A wait that the arbiter has gone back to may end once more.
        self.ended = tuple(wait for wait in self.ended if wait not in self._last.record.timers)
        self.results += tuple(notice for notice in notices if notice.kind is Kind.RESULT)
        return notices

    def _worded(self, outcome: Outcome, notices: list[Notice], sender: str | None) -> Answer:
        return Answer(outcome)


class Transcript:
    """`astray` is the first of the real steps that came out otherwise; the rest is not written."""

    def __init__(self, heading: dict[str, Any], past: Past, keys: Collection[str]) -> None:
        self._keys = keys
        self._arbiters = () if "arbiters" in keys else [arbiter.id for arbiter in past.arbiters]
        self._names: dict[int, str] = {}
        self._steps_of_posts: dict[tuple[int | None, int], int] = {}
        self._unwritten: dict[str, dict[str, Any]] = {}
        self.used: set[str] = set()
        self.heading = self._heading(heading, past)
        self.steps: list[dict[str, Any]] = []
        scenario = Scenario.model_validate(self.heading)
        self.rehearsal = _Watched.of(scenario)
        self._prompter = StepPlayer(self.rehearsal, scenario)
        self._coming = deque(past.steps)
        self.astray: Trace | None = None
        while self._coming and not self.astray:
            trace = self._coming.popleft()
            self.astray = None if self._write(trace) else trace

    @property
    def story(self) -> Counter[str]:
        """What the herald announced. With no `grace`, the order may differ."""
        told = (json.dumps([notice.template, notice.data]) for notice in self.rehearsal.results)
        return Counter(_INCIDENTAL.sub("", one) for one in told)

    def _heading(self, heading: dict[str, Any], past: Past) -> dict[str, Any]:
        renamed = {}
        for member in _members_in(past):
            name = self._name(member)
            if self._names.setdefault(member.id, name) != name:
                renamed[name] = self._names[member.id]
        arbiters = [arbiter.name for arbiter in past.arbiters]
        return {
            **{key: value for key, value in heading.items() if key != "opened" or self._kept("at")},
            **({"arbiters": arbiters} if arbiters != [ARBITER] and self._kept("arbiters") else {}),
            **({"renamed": renamed} if renamed else {}),
        }

    def _kept(self, key: str) -> bool:
        if key in self._keys:
            self.used.add(key)
        return key in self._keys

    def _name(self, member: Member) -> str:
        return ARBITER if member.id in self._arbiters else member.name

    def _name_of(self, member: int) -> str:
        return self._names.get(member, f"n° {member}")

    def _write(self, trace: Trace) -> bool:
        """Whether it came out as it really did."""
        for key, kinds in self._answers(trace).items():
            if kinds and self._kept(key):
                self._unwritten[key] = self._unwritten.get(key, {}) | kinds
        if trace.said:
            step = self._message(trace, trace.said)
        elif trace.barred:
            step = {"barred": self._name_of(trace.barred)}
        elif waits := self._left_to_end(trace):
            step = {"deadline": True}
            if self._needs_naming(waits) and self._kept("ends"):
                step["ends"] = waits
                if not self.rehearsal.opened.record.timers.keys() >= set(waits):
                    return False
        else:
            return True
        step |= {"at": trace.time.isoformat()} if self._kept("at") else {}
        step, self._unwritten = step | self._unwritten, {}
        outcome = self._prompter.play(Step.model_validate(step | {"hold": True})).outcome
        if not self._runs_on():
            step["hold"] = True
        self.steps.append(step | ({} if outcome is Outcome.ACCEPTED else {"outcome": str(outcome)}))
        return outcome is trace.outcome

    def _left_to_end(self, trace: Trace) -> list[str]:
        """With no `hold`, only a deadline need be written, and the waits may have other ids."""
        if not (trace.lapsed or "hold" in self._keys):
            return []
        return [wait for wait in trace.ended if wait not in self.rehearsal.ended]

    def _needs_naming(self, waits: list[str]) -> bool:
        clocks, now = self.rehearsal.opened.clocks, self.rehearsal.now
        return "at" in self._keys or clocks.due(max(clocks.next_ending() or now, now)) != waits

    def _runs_on(self) -> bool:
        """Let the waits end that await nobody, unless something else really came first."""
        ahead = copy(self.rehearsal)
        ahead.run_on()
        early = ahead.ended[len(self.rehearsal.ended) :]
        if early and "hold" in self._keys:
            following = takewhile(self._is_a_bare_deadline, self._coming)
            really = (
                w for trace in following for w in trace.ended if w not in self.rehearsal.ended
            )
            if "at" in self._keys or early != tuple(islice(really, len(early))):
                self.used.add("hold")
                return False
        self.rehearsal = self._prompter.rehearsal = ahead
        return True

    def _is_a_bare_deadline(self, trace: Trace) -> bool:
        news = (kinds for key, kinds in trace.answers if key in self._keys)
        return bool(trace.ended) and not any(news)

    def _answers(self, trace: Trace) -> dict[str, dict[str, Any]]:
        answers = trace.answers
        return {
            "words": {k: "default" if v is None else v for k, v in answers.words.items()},
            "facts": {k: list(map(self._fact, v)) for k, v in answers.facts.items()},
            "fete_facts": {k: list(map(self._fact, v)) for k, v in answers.fete_facts.items()},
        }

    def _fact(self, fact: Fact) -> dict[str, Any]:
        member = self._name_of(fact.member) if fact.member else None
        return {"member": member, "value": fact.value, "source": fact.source}

    def _message(self, trace: Trace, said: Message) -> dict[str, Any]:
        author, text = self._name(said.author), masked(said.text)
        if "images" not in self._keys:
            text = "\n".join([text, *map(_as_bbcode, said.images)])
        optional: dict[str, Any] = {
            "late": sorted(said.unannounced),
            "images": [{k: v for k, v in vars(image).items() if v} for image in said.images],
            "backstage": said.channel is Channel.BACKSTAGE,
            "shown": {str(seat): shown for seat, shown in said.shown.items()},
            "remedies": sorted(said.remedies),
            "form": [
                {
                    "verb": command.verb,
                    "argument": command.argument,
                    "target": command.target,
                    "post": self._steps_of_posts.get((command.post, 0)),
                }
                for command in said.commands
            ],
        }
        step = {key: value for key, value in optional.items() if value and self._kept(key)}
        if said.is_public:
            return {"by": author, "post": text} | self._place_in_topic(trace, said) | step
        commands = said.commands or read_commands(said.text, COMMON_VERBS, author)
        if commands and said.by_organiser != (author == ARBITER) and self._kept("organiser"):
            step["organiser"] = said.by_organiser
        if (said.members or members_named(commands)) and self._kept("members"):
            step["members"] = {written: self._name(m) for written, m in said.members.items()}
        return {"by": author, "pm": text} | step

    def _place_in_topic(self, trace: Trace, said: Message) -> dict[str, Any]:
        steps = self._steps_of_posts
        if trace.revision and (first := steps.get((said.post, trace.part))):
            return {"edits": first, **trace.revision.model_dump(exclude_defaults=True)}
        steps[said.post, trace.part] = len(self.steps) + 1
        return {"joins": steps[said.post, 0]} if said.merged and (said.post, 0) in steps else {}


def _members_in(past: Past) -> Iterator[Member]:
    yield from past.arbiters
    for trace in past.steps:
        if trace.said:
            yield from (trace.said.author, *trace.said.members.values())


def _as_bbcode(image: Image) -> str:
    if image.address:
        return f"[img]{image.address}[/img]"
    return f"[attachment={image.attachment or 0}][/attachment]"


# A stored game as a scenario that is known to play to the same end.


class Unfaithful(Explained):
    pass


def scenario_of(row: GameRow, record: Record, past: Past) -> str:
    """In TOML, with no optional key that the game can do without."""
    real, heading = OpenRecord(record), _heading(row, record)
    best = exact = Transcript(heading, past, SPARE_KEYS)
    if exact.astray or _position(exact.rehearsal.opened) != _position(real):
        raise _unfaithful(row.ref, past, exact.astray)

    def with_only(keys: set[str]) -> Transcript | None:
        other = Transcript(heading, past, keys)
        ends_alike = not other.astray and _position(other.rehearsal.opened) == _position(real)
        return other if ends_alike and other.story == exact.story else None

    if plain := with_only(set()):
        best = plain
    else:
        keys = set(SPARE_KEYS)
        for key in SPARE_KEYS:
            if key in best.used and (plainer := with_only(keys - {key})):
                best, keys = plainer, keys - {key}
    game = real.game
    result = {"finished": game.state.stage is Stage.OVER, "winners": game.winners()}
    text = _toml({**best.heading, "step": best.steps, "result": result})
    scenario = Scenario.model_validate(tomllib.loads(text))
    rehearsal, answers = rehearse(scenario)
    outcomes = [answer.outcome for answer in answers]
    expected = [step.outcome for step in scenario.step]
    if outcomes != expected or _position(rehearsal.opened) != _position(real):
        raise _unfaithful(row.ref, past, None)
    return text


def _heading(row: GameRow, record: Record) -> dict[str, Any]:
    game = OpenRecord(record).game
    usual = game.options_type.model_construct().written()
    options = {k: v for k, v in record.options.items() if v != usual.get(k) and k != "grace"}
    for key in game.file_options:
        if isinstance(text := options.get(key), str) and "\n" not in text:
            options[key] = f"{text}\n"  # or it would be taken for the name of a file
    first, *later = (seed.value for seed in record.seeds)
    return {
        "game": row.game,
        "about": f"{row.title} ({row.ref})",
        "seed": first,
        **({"later_seeds": later} if later else {}),
        "opened": row.opened_at.isoformat(),
        **({"options": options} if options else {}),
    }


def _position(opened: OpenRecord) -> tuple[object, ...]:
    """All that must be the same. Members, posts and waits may have other ids in a scenario."""
    game = opened.game
    return (
        game.players(),
        game.winners(),
        game.state.stage,
        opened.record.rolled,
        [(wait.label, wait.awaited) for wait in game.waits()],
        [(submission.seat, submission.given) for submission in Judged.of(game).submissions()],
    )


def _unfaithful(ref: str, past: Past, astray: Trace | None) -> Unfaithful:
    if past.forgotten:
        return Unfaithful(
            _(
                "{ref} cannot be exported: it depends on messages that `heraut forget` has erased.",
                ref=ref,
            )
        )
    wording = _("it ends otherwise")
    if astray:
        when = f"{astray.time:%Y-%m-%d %H:%M} UTC"
        wording = _("it goes otherwise from {when}", when=when)
    return Unfaithful(
        _(
            "{ref} cannot be exported: played again, {wording}; use the release that refereed "
            "it, or report this.",
            ref=ref,
            wording=wording,
        )
    )


def _toml(document: dict[str, Any]) -> str:
    """Escaped where a character could drive a terminal, or would be composed on reading."""
    text = tomli_w.dumps(_without_none(document), multiline_strings=True)
    return "".join(f"\\U{ord(c):08x}" if _is_unsafe(c) else c for c in text)


def _is_unsafe(character: str) -> bool:
    return character != "\n" and unicodedata.category(character) in ("Cc", "Cf", "Mn")


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return list(map(_without_none, value)) if isinstance(value, list) else value
