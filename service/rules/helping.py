"""The answer to `aide`, to `détail`, and to a PM that holds no move."""

from service.rules import queue, reminders
from service.rules.events import Said
from service.rules.notices import Audience, Kind
from service.rules.sitting import Sitting


def send_detail(sitting: Sitting, said: Said) -> None:
    with sitting.all_or_nothing() as game:
        seat = game.seat_of(said.author.id)
        data = {"detail": game.detail(seat) if seat else None}
        game.notify(Audience.SENDER, Kind.SECRET, "private#detail_asked", data, slot="detail")


def send_help(sitting: Sitting, said: Said, *, asked: bool) -> None:
    member = said.author.id
    with sitting.all_or_nothing() as game:
        seat, is_arbiter = game.seat_of(member), sitting.record.is_arbiter(member)
        data = {
            "unreadable": not asked,
            "stage": game.state.stage,
            "arbiter": is_arbiter,
            "seated": seat is not None,
            "in_play": seat is not None and seat.in_play,
            "situation": game.situation(member),
            "waits": sitting.awaited(said.time),
            "examples": sitting.examples(member),
        }
        game.notify(Audience.SENDER, Kind.REFUSAL, "private#help", data, slot="help")
        if is_arbiter and queue.waiting(game):
            reminders.send_digest(game, Audience.SENDER)
