"""Placement: what the order of the rps is worth to each couple."""

from collections.abc import Iterator

from service.rules.games.bal.account import Account
from service.rules.games.bal.state import Couple, Heading

_TANGLED = 2


def score(account: Account) -> None:
    movement = account.movement
    couple_of = {key: couple for couple in movement.order for key in couple}
    sequence = [couple_of[rp.author] for rp in movement.rps]
    absent = [c for c in movement.order if c not in sequence and any(map(account.counts, c))]
    for couple in movement.order:
        if couple in sequence:
            rows = list(_rows(account, couple, sequence, may_close=not absent))
        else:
            rows = [("couple_absent", -2)]
        for reason, points in rows:
            for dancer in couple:
                account.add(dancer, points, Heading.PLACEMENT, reason)
    for silent in (d for d in account.dancers if movement.rp_of(d.key) is None):
        account.add(silent.key, -2, Heading.OTHER, "no_rp")


def _rows(
    account: Account, couple: Couple, sequence: list[Couple], *, may_close: bool
) -> Iterator[tuple[str, int]]:
    tirade, *replique = (place for place, dancing in enumerate(sequence) if dancing == couple)
    between = set(sequence[tirade + 1 : replique[0]]) if replique else set()
    called = [listed for listed in account.movement.order if listed in sequence]
    lead = called.index(couple) - list(dict.fromkeys(sequence)).index(couple)
    if tirade == 0:
        yield "entree", 2
    if lead and len(between) >= _TANGLED:
        yield "tangled", 0
    elif lead:
        yield ("early", 1) if lead > 0 else ("late", -1)
    if (between or not replique) and all(map(account.counts, couple)):
        yield "split" if replique else "unanswered", -1
    if may_close and sequence[-1] == couple:
        yield "last", -2
