"""The answer to `aide`, to `détail`, and to a PM that holds no move."""

from service.rules import queue, reminders
from service.rules.events import Said
from service.rules.notices import Audience, Kind
from service.rules.sitting import Sitting

HELP = "private#help"


def send_detail(sitting: Sitting, said: Said) -> None:
    game = sitting.game
    seat = game.seat_of(said.author.id)
    data = {"detail": game.detail(seat) if seat else None}
    game.notify(Audience.SENDER, Kind.SECRET, "private#detail_asked", data, slot="detail")


def send_help(sitting: Sitting, said: Said, *, asked: bool) -> None:
    """Unasked, he gets it once, until he has played or the game has moved on."""
    game, record, member = sitting.game, sitting.record, said.author.id
    seat, is_arbiter = game.seat_of(member), record.is_arbiter(member)
    if not asked and member in record.helped:
        data = {"arbiter": is_arbiter}
        game.notify(Audience.SENDER, Kind.REFUSAL, "private#unreadable", data, slot="unreadable")
        return
    record.helped += [member] * (not asked)
    view = {
        "unreadable": not asked,
        "stage": game.state.stage,
        "arbiter": is_arbiter,
        "seated": seat is not None,
        "in_play": seat is not None and seat.in_play,
        "situation": game.situation(member),
        "waits": sitting.awaited(said.time),
        "examples": sitting.examples(member),
    }
    game.notify(Audience.SENDER, Kind.REFUSAL, HELP, view, slot="help")
    if is_arbiter and queue.waiting(game):
        reminders.send_digest(game, Audience.SENDER)
