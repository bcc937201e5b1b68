"""Shorthands for rehearsing any game."""

from copy import copy

from service.practice.rehearsal import ARBITER
from service.rules.core.events import Channel, Message
from service.rules.core.open_record import OpenRecord
from service.writing.terminal import plain

MEMBERS = ("Renaud", "Mahaut", "Éloi d'Aunis", "Sibylle", "Gui_78", "Anne-Berthe", "Perrin")


def tried(rehearsal, name, message, channel=Channel.TOPIC):
    """The outcome, `partly` for a move of which a part was refused, and the game afterwards.

    The rehearsal is left as it was.
    """
    said = Message(rehearsal.now, rehearsal.member(name), channel, message, post=900)
    step = rehearsal.trial(said)
    return "partly" if step.partly_refused else step.outcome, OpenRecord(step.record).game


def confirmed(rehearsal, name, message):
    """The same for a post, of which its author says `oui` if he is asked."""
    table = copy(rehearsal)
    if not table.post(name, message).asked:
        return tried(rehearsal, name, message)
    return tried(table, name, "oui", Channel.PM)


def command(rehearsal, line):
    return rehearsal.pm(ARBITER, line)


def read(bbcode):
    return plain(bbcode).replace("\u00a0", " ")


def cases(table):
    return [(meaning, line) for meaning, lines in table.items() for line in lines]


def play_examples(rehearsal, pick):
    """Each of `MEMBERS` copies what the herald would show him, and nothing of it is refused."""
    for name in pick.sample(MEMBERS, len(MEMBERS)):
        for example in rehearsal.game.examples(rehearsal.member(name).id, pick):
            answer = (rehearsal.pm if example.private else rehearsal.post)(name, example.text)
            assert answer.outcome == "accepted", example
            assert "sauf sur un point" not in answer.public, example
            assert not example.private or name in answer.private
