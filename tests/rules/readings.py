"""What one message does to a game as it stands, which is left as it was."""

from service.rules import referee
from service.rules.events import Channel, Said
from service.rules.sitting import Sitting


def tried(rehearsal, name, message, channel=Channel.TOPIC):
    """The outcome, `partly` for a move of which a part was refused, and the game afterwards."""
    said = Said(rehearsal.now, rehearsal.member(name), channel, message, post=900)
    step = referee.step(rehearsal.sitting.record, said)
    return "partly" if step.partly_refused else step.outcome, Sitting(step.record).game
