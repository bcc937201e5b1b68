"""What a way back has changed: the clocks that it restarts, and who is told what."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from service.rules.core.history.replaying import Sequel
from service.rules.core.notices import Audience, Kind
from service.rules.core.record import Timer
from service.rules.core.sitting import Sitting
from service.rules.core.state import Stage
from service.rules.core.surroundings import Fact
from service.rules.core.waits import Wait

CHANGES = "arbiter#changes"


@dataclass(frozen=True)
class Glance:
    """How a game stands. `waits` are by identity."""

    waits: dict[str, Wait]
    announced: set[str]
    players: dict[str, dict[str, Any]]
    winners: dict[str, list[str]]
    facts: list[Fact]
    is_over: bool
    board: object
    rolled: int
    withdrawn: int

    @classmethod
    def at(cls, sitting: Sitting) -> Self:
        game, running = sitting.game, sitting.clocks.running
        return cls(
            {wait.identity: wait for wait, _ in running},
            {wait.identity for wait, timer in running if timer.announced_at},
            game.players(),
            game.winners(),
            game.facts(),
            game.state.stage is Stage.OVER,
            game.board(),
            sitting.record.rolled,
            len(sitting.withdrawn),
        )


def tell_changes(sitting: Sitting, before: Glance, sequel: Sequel, now: datetime) -> None:
    game, after = sitting.game, Glance.at(sitting)
    void = {key: wait for key, wait in before.waits.items() if key not in after.waits}
    opened = [wait for key, wait in after.waits.items() if key not in before.waits]
    for wait in opened:
        sitting.record.timers[wait.id] = Timer(reopened=True)
        for seat in map(game.seat, wait.seats):
            game.brief(seat)
    for key, wait in after.waits.items():
        if key in before.waits and set(wait.awaited) - set(before.waits[key].awaited):
            sitting.clocks.leave_time(wait, now)
    # A wait that the topic never heard of would give away the result that is taken back.
    labels = {wait.label for wait in opened}
    called_off = [
        w.label for k, w in void.items() if k in before.announced and w.label not in labels
    ]
    if called_off or (before.is_over and not after.is_over):
        game.announce("called_off", waits=called_off, reopens=before.is_over)
    if after.board not in (None, before.board):
        game.show_board()
    losers = {deed.author.id: deed.author.name for deed in sequel.lost if deed.author}
    for member in losers:
        game.notify(member, Kind.SECRET, "private#move_undone", {}, slot="undone")
    data = {
        "void": [wait.label for wait in void.values()],
        "opened": [wait.label for wait in opened],
        "players": _standings(sitting, before, after),
        "winners": [
            {"prize": game.label(prize), "before": before.winners[prize], "now": names}
            for prize, names in after.winners.items()
            if names != before.winners[prize]
        ],
        "lost": list(losers.values()),
        "reopens": before.is_over and not after.is_over,
        "ends": after.is_over and not before.is_over,
        "new_dice": after.rolled - before.rolled,
    }
    game.notify(Audience.SENDER, Kind.ACKNOWLEDGEMENT, CHANGES, data)


def _standings(sitting: Sitting, before: Glance, after: Glance) -> list[dict[str, Any]]:
    changed = []
    for name in before.players | after.players:
        old, new = before.players.get(name), after.players.get(name)
        fields = [
            {"key": key, "label": sitting.game.label(key), "before": old[key], "now": value}
            for key, value in (new.items() if old and new else ())
            if old and old[key] != value
        ]
        if old != new:
            changed.append({"name": name, "fields": fields, "listed": new is not None})
    return changed
