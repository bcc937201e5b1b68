"""Conversation and éloquence: what the arbiter's notes are worth."""

from dataclasses import dataclass

from service.rules.games.bal.account import Account
from service.rules.games.bal.marks import COST_TO_PARTNER, METAPHOR, POINTS, SUSTAINED, is_eloquence
from service.rules.games.bal.state import Ball, Heading, Note, Rp


@dataclass
class Worth:
    """Of one rp. Kept apart from the account, since an author who has left has no lines there."""

    # Its own conversation and éloquence.
    total: int = 0
    # What a compliment or a moquerie in it is worth, before any baise-main.
    phrase: int = 0


def score(account: Account) -> dict[int, Worth]:
    """In a preview, an rp may have no note yet."""
    rps = account.movement.rps
    return {rp.author: _score(account, rp, rp.note) if rp.note else Worth() for rp in rps}


def themes_row(note: Note, tirade: Note | None) -> tuple[str, int]:
    return _replique(note, tirade) if tirade else _tirade(note)


def mark_row(ball: Ball, rp: Rp, mark: str) -> tuple[str, int]:
    reason, points = _sustained(ball, rp) if mark == SUSTAINED else (mark, POINTS[mark])
    return reason, points * (2 if mark in ball.state.current.doubled else 1)


def _score(account: Account, rp: Rp, note: Note) -> Worth:
    dancer, worth = account.ball.seat(rp.author), Worth()
    tirade = account.movement.tirade_before(dancer)
    rows = [themes_row(note, tirade.note if tirade else None)]
    rows += [(mark, POINTS[mark]) for mark in note.marks if not is_eloquence(mark)]
    for reason, points in rows:
        account.add(dancer.key, points, Heading.CONVERSATION, reason)
        worth.total += points
    for mark in filter(is_eloquence, note.marks):
        reason, points = mark_row(account.ball, rp, mark)
        doubled = mark in account.movement.doubled
        account.add(dancer.key, points, Heading.ELOQUENCE, reason, doubled=doubled)
        if mark in COST_TO_PARTNER:
            account.add(dancer.partner, COST_TO_PARTNER[mark], Heading.OTHER, mark, dancer.key)
        worth.total += points
        worth.phrase += max(points, 0)
    if note.phrase is not None:
        worth.phrase = note.phrase
    return worth


def _tirade(note: Note) -> tuple[str, int]:
    return [("no_theme", -2), ("one_theme", 1), ("both_themes", 2)][len(note.themes)]


def _replique(note: Note, tirade: Note) -> tuple[str, int]:
    if len(tirade.themes) == 1 and set(note.themes) - set(tirade.themes):
        return "theme_taken_up", 1
    if not tirade.themes and len(note.themes) == 2:
        return "themes_rescued", 2
    return "no_theme_left" if len(tirade.themes) == 2 else "theme_missed", 0


def _sustained(ball: Ball, rp: Rp) -> tuple[str, int]:
    """The couple's first métaphore is a plain one, whatever its note; each filée then grows."""
    metaphors = [
        mark
        for movement in ball.state.movements
        for earlier in movement.rps
        if earlier.note
        and earlier.rank < rp.rank
        and earlier.author in (rp.author, ball.seat(rp.author).partner)
        for mark in earlier.note.marks
        if mark in (METAPHOR, SUSTAINED)
    ]
    if not metaphors:
        return METAPHOR, POINTS[METAPHOR]
    return SUSTAINED, POINTS[SUSTAINED] + metaphors[1:].count(SUSTAINED)
