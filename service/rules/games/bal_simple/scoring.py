"""Présence, line by line, and the three prizes."""

from typing import NamedTuple

from service.rules.games.bal_simple.state import Ball, Dancer, Role
from service.rules.kits.contests.contest import Step, foremost

COSTUME_BONUS = 3
DISAPPOINTMENT = -1

# Rivals for a prize: each is one dancer, or a couple.
Side = tuple[Dancer, ...]


class Line(NamedTuple):
    """`reason` is a key of `account.j2`, or else the wording of a mark."""

    reason: str
    points: int


class Prize(NamedTuple):
    sides: list[Side]
    by_costume: bool


def account(ball: Ball, dancer: Dancer, *, marks: bool) -> list[Line]:
    verdict, rp = ball.state.verdict, ball.state.rp_of(dancer)
    lines = [Line("charisme", dancer.charisme)]
    if dancer.key in verdict.best_dressed:
        lines.append(Line("costume", COSTUME_BONUS))
    if dancer.key in verdict.disappointed:
        lines.append(Line("disappointed", DISAPPOINTMENT))
    if marks and dancer.in_play and rp and rp.note:
        lines += [Line(*mark) for mark in rp.note.items()]
    if correction := ball.correction(dancer):
        lines.append(Line("corrected", correction))
    return lines


def presence(ball: Ball, dancer: Dancer) -> int:
    """As anyone may know it: the marks count once they are all given."""
    marks = ball.state.step is Step.SCORED
    return sum(line.points for line in account(ball, dancer, marks=marks))


def prizes(ball: Ball) -> dict[str, Prize]:
    def merit(side: Side) -> tuple[int, int]:
        votes = sum(ball.state.verdict.votes.get(dancer.key, 0) for dancer in side)
        return sum(presence(ball, dancer) for dancer in side), votes

    danced = ball.pieces()
    rivals: dict[str, list[Side]] = {
        role.value: [(d,) for d in ball.seats if d.role is role and d.key in danced]
        for role in Role
    }
    rivals["couple"] = [pair for pair in ball.state.pairs() if all(d.key in danced for d in pair)]
    return {prize: Prize(*foremost(sides, merit)) for prize, sides in rivals.items()}
