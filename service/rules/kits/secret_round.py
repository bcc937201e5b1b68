"""Who may give a secret order, and when."""

from datetime import datetime

from service.rules.core.events import Message
from service.rules.core.notices import Misdirected, Refusal, WrongChannel
from service.rules.core.state import SeatT, Stage


def sender(stage: Stage, seat: SeatT | None) -> SeatT:
    """The seat that a move comes from, if it is in play and so is the game."""
    if stage is not Stage.PLAY:
        raise Misdirected("not_begun" if stage is Stage.SIGN_UP else "game_over")
    if seat is None or not seat.in_play:
        raise Misdirected("not_in_play" if seat else "not_a_player")
    return seat


def check_private(message: Message) -> None:
    if message.is_public:
        raise WrongChannel("order_in_public")


def check_timely(message: Message, wait: str, ordered_at: datetime | None) -> None:
    """Refuse an order that was written for an earlier wait, or before the one that stands."""
    if wait in message.unannounced:
        raise Refusal("order_too_late").unmendable()
    if ordered_at and message.time < ordered_at:
        raise Refusal("order_superseded").unmendable()
