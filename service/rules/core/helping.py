"""The answer to `aide`, to `détail`, and to a PM that holds no move."""

from datetime import datetime
from typing import Any

from service.rules.core import queue, reminders
from service.rules.core.events import Said
from service.rules.core.notices import Audience, Kind
from service.rules.core.sitting import Sitting

HELP = "private#help"


def send_detail(sitting: Sitting, said: Said) -> None:
    game = sitting.game
    seat = game.seat_of(said.author.id)
    data = {"detail": game.detail(seat) if seat else None}
    game.notify(Audience.SENDER, Kind.SECRET, "private#detail_asked", data, slot="detail")


def send_help(sitting: Sitting, said: Said, *, asked: bool) -> None:
    """Unasked, he gets it once, until he has played or the game has moved on."""
    game, record, member = sitting.game, sitting.record, said.author.id
    is_arbiter = record.is_arbiter(member)
    if not asked and member in record.helped:
        data = {"arbiter": is_arbiter}
        game.notify(Audience.SENDER, Kind.REFUSAL, "private#unreadable", data, slot="unreadable")
        return
    record.helped += [member] * (not asked)
    view = _view(sitting, member, said.time) | {"unreadable": not asked}
    game.notify(Audience.SENDER, Kind.REFUSAL, HELP, view, slot="help")
    if is_arbiter and queue.waiting(game):
        reminders.send_digest(game, Audience.SENDER)


def brief_substitute(sitting: Sitting, member: int, replaced: str, now: datetime) -> None:
    view = _view(sitting, member, now) | {"replaced": replaced}
    sitting.game.notify(member, Kind.SECRET, "private#substituted", view)


def _view(sitting: Sitting, member: int, now: datetime) -> dict[str, Any]:
    game, seat = sitting.game, sitting.game.seat_of(member)
    return {
        "unreadable": False,
        "stage": game.state.stage,
        "arbiter": sitting.record.is_arbiter(member),
        "seated": seat is not None,
        "in_play": seat is not None and seat.in_play,
        "situation": game.situation(member),
        "waits": sitting.awaited(now),
        "examples": sitting.examples(member),
    }
