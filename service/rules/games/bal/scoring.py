"""Scoring a Mouvement, in the order that the rules give."""

from service.rules.games.bal import costumes, placement, speech
from service.rules.games.bal.account import Account
from service.rules.games.bal.effects import Barb, Effects
from service.rules.games.bal.state import Ball, Heading, Part, Sheet

COSTUME_POINTS = 10


def sheet_of(ball: Ball) -> Sheet:
    """The current Mouvement's sheet, once every rp is marked. Changes nothing."""
    account = Account(ball)
    placement.score(account)
    effects = Effects(account, speech.score(account))
    effects.score()
    _galanterie(account, effects.barbs)
    exits = {dancer.key: effects.exit_of(dancer.key) for dancer in account.dancers}
    account.sheet.eliminated = {key: how for key, how in exits.items() if how}
    if account.movement.part is Part.FINAL:
        standing = [dancer for dancer in account.dancers if not exits[dancer.key]]
        for dancer in costumes.best_dressed(ball, standing):
            account.add(dancer.key, COSTUME_POINTS, Heading.OTHER, "costume")
    return account.sheet


def _galanterie(account: Account, barbs: list[Barb]) -> None:
    # Taken first: one affront must not cause another.
    depths = {dancer.key: -account.sheet.after(dancer.key) for dancer in account.dancers}
    for victim in account.dancers:
        taken = [
            barb
            for barb in barbs
            if barb.victim == victim.key
            and barb.value > 0
            and account.ball.seat(barb.author).role is not victim.role
        ]
        depth = depths[victim.key]
        if depth <= 0 or not taken:
            continue
        author = max(taken, key=lambda barb: barb.value).author
        if author == victim.partner:
            account.add(author, depth, Heading.GALANTERIE, "goujaterie", victim.key)
            account.sheet.goujats.append(author)
        else:
            account.add(victim.partner, -depth, Heading.GALANTERIE, "affront", author)
