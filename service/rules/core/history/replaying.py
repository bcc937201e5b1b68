"""Going back to a kept state, and doing what followed over again."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from service.rules.core.capabilities import Judged
from service.rules.core.history.actions import Ended, Played, Settled
from service.rules.core.history.deeds import Deed, Shelf, digest_of
from service.rules.core.notices import Refusal
from service.rules.core.open_record import OpenRecord
from service.rules.core.waits import Ending, Turning


@dataclass
class Replay:
    """Each deed that was tried again, and how it came out. None if it could not be done."""

    outcomes: list[tuple[Deed, Deed | None]] = field(default_factory=list)

    @property
    def upsets_a_result(self) -> bool:
        return any(
            (new is None or new.told != old.told) and old.turning is Turning.RESULT
            for old, new in self.outcomes
        )

    @property
    def lost(self) -> list[Deed]:
        """The moves that no longer stand, in whole or in part."""
        return [
            old
            for old, new in self.outcomes
            if old.author and (new is None or new.refused_parts > old.refused_parts)
        ]


def go_back(opened: OpenRecord, place: int) -> None:
    """To just before that deed. Counters and dice go on from where they were."""
    deeds, record = opened.history.deeds, opened.record
    if place == len(deeds):
        return
    start, kept = next((n, c) for n in range(place, -1, -1) if (c := deeds[n].before))
    counters = {name: record.state[name] for name in ("serial", "told")}
    opened.take_state(kept.state, kept.version)
    record.state = record.state | counters
    amendment, spoken = opened.history.amendment, len(opened.notices)
    if not all(_again(opened, deed) for deed in deeds[start:place]):
        raise Refusal("past_out_of_reach")
    del opened.notices[spoken:]
    opened.history.amendment, record.kept_phase = amendment, None if start == place else kept.phase
    opened.history.cut(place)


def rewrite(opened: OpenRecord, place: int, sequel: Sequence[Deed]) -> Replay:
    """Put these in the place of all that was done from there on. Only what is news is told.

    One that was never done before must stand, or its `Refusal` is raised.
    """
    told = Counter(one for deed in opened.history.deeds[place:] for one in deed.told)
    go_back(opened, place)
    spoken = len(opened.notices)
    outcome = _do_over(opened, sequel)
    _keep_news(opened, spoken, told)
    for notice in reversed(opened.notices[:spoken]):
        if told[digest_of(notice)] > 0:
            told[digest_of(notice)] -= 1
            opened.notices.remove(notice)
    opened.withdrawn += told.elements()
    return outcome


def shelve(opened: OpenRecord, ending: Deed, sequel: Replay) -> None:
    """Where texts are judged, a wait that is open again costs nobody what he has posted since."""
    game, waits = opened.game, opened.game.waits()
    is_back = len(waits) == 1 and waits[0].id == ending.ended
    if not (isinstance(game, Judged) and is_back and waits[0].ending is not Ending.ALL_IN):
        return
    deeds = [
        old.model_copy(update={"before": None})
        for old, new in sequel.outcomes
        if new is None and old is not ending and old.moment >= ending.moment
        if not (isinstance(old.action, Played) and old.action.move.among(game.vocabulary).is_secret)
    ]
    opened.record.shelves[waits[0].id] = Shelf(supplies=ending.supplies, deeds=deeds)
    sequel.outcomes = [pair for pair in sequel.outcomes if pair[1] or not _is_among(pair[0], deeds)]


def end_wait(opened: OpenRecord, wait: str, time: datetime) -> None:
    _move_on(opened, Ended(wait=wait), time)
    settle(opened, time)


def settle(opened: OpenRecord, time: datetime) -> None:
    while _move_on(opened, Settled(), time):
        pass


def _move_on(opened: OpenRecord, action: Ended | Settled, time: datetime) -> bool:
    shelves = opened.record.shelves
    waits = opened.game.waits() if shelves else []
    shelf = shelves.get(waits[0].id) if len(waits) == 1 else None
    done = opened.do(action, time, shelf.supplies if shelf else None)
    if done and shelf:
        del shelves[waits[0].id]
        spoken = len(opened.notices)
        _do_over(opened, [deed.model_copy(update={"moment": done.moment}) for deed in shelf.deeds])
        _keep_news(opened, spoken, Counter(one for deed in shelf.deeds for one in deed.told))
    return done is not None


def _do_over(opened: OpenRecord, deeds: Sequence[Deed]) -> Replay:
    sequel = Replay()
    for place, deed in enumerate(deeds):
        if deed.setting is None:
            if opened.perform(deed) is None:
                raise Refusal("no_move_in_post", name=deed.author.name if deed.author else "")
            continue
        done = _again(opened, deed)
        if done is None and deed.ended and _opened_the_floor(deed, deeds[place:]):
            update = {"action": Ended(wait=deed.ended), "setting": None}
            done = _again(opened, deed.model_copy(update=update))
        sequel.outcomes.append((deed, done))
    return sequel


def _again(opened: OpenRecord, deed: Deed) -> Deed | None:
    known = len(opened.refused_parts)
    done = None
    with suppress(Refusal):
        done = opened.perform(deed)
    del opened.refused_parts[known:]
    return done


def _opened_the_floor(deed: Deed, later: Sequence[Deed]) -> bool:
    """What ended by itself, and let others move, stays ended even if its cause is gone."""
    is_idle = isinstance(deed.action, Settled) and deed.turning is Turning.INTERLUDE
    moves = (one for one in later if one.author and one.setting)
    return is_idle and deed.took_moves and any(one.setting in deed.opened for one in moves)


def _keep_news(opened: OpenRecord, spoken: int, told: Counter[str]) -> None:
    """Drop the notices that were `told` already, which leaves there those that no longer hold."""
    news = []
    for notice in opened.notices[spoken:]:
        if told[digest_of(notice)] > 0:
            told[digest_of(notice)] -= 1
        else:
            news.append(notice)
    opened.notices[spoken:] = news


def _is_among(deed: Deed, deeds: Sequence[Deed]) -> bool:
    return any((one.moment, one.action) == (deed.moment, deed.action) for one in deeds)
