"""Shorthands for rehearsing a joute."""

from service.practice.rehearsal import Rehearsal
from tests.worker.world import SIGN_UP

KNIGHTS = ("Aliénor", "Gauvain", "Mahaut", "Thibaut", "Perrin")


def signed_up(count=2, dice=(), **options):
    joute = Rehearsal("joute", options, dice=dice)
    for name in KNIGHTS[:count]:
        joute.post(name, SIGN_UP)
    return joute


def drawn(count=2, dice=(), **options):
    joute = signed_up(count, dice, **options)
    joute.deadline()
    return joute


def in_play(joute):
    return [name for name, standing in joute.players().items() if standing["en_lice"]]
