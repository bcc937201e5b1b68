"""The ball as its templates see it. Only `situation` and `preview` hold anything private."""

from typing import Any

from service.rules.core.state import Stage
from service.rules.games.bal_simple import costumes, couples, scoring
from service.rules.games.bal_simple.state import Ball, Dancer, Role
from service.rules.kits.contests.contest import Step

View = dict[str, Any]


def tableau(ball: Ball) -> View:
    state = ball.state
    posted = costumes.latest(ball, (vote for vote in state.votes if vote.post is not None))
    alone = [*couples.free(ball, Role.CAVALIER), *couples.free(ball, Role.DAME)]
    return {
        "step": state.step,
        "couples": [[_card(ball, dancer) for dancer in pair] for pair in state.pairs()],
        "alone": [_card(ball, dancer) for dancer in alone],
        "votes": [{"voter": vote.name, "name": ball.seat(vote.dancer).name} for vote in posted],
    }


def situation(ball: Ball, member: int) -> View:
    dancer = ball.seat_of(member)
    votes = costumes.latest(ball, (vote for vote in ball.state.votes if vote.voter == member))
    partner = dancer and ball.state.partner_of(dancer)
    return {
        "dancer": dancer and _card(ball, dancer),
        "partner": partner and partner.name,
        "vote": ball.seat(votes[0].dancer).name if votes else None,
    }


def detail(ball: Ball, dancer: Dancer) -> View | None:
    if ball.state.stage is Stage.SIGN_UP:
        return None
    rp, scored = ball.state.rp_of(dancer), ball.state.step is Step.SCORED
    return {
        "text": rp and rp.text,
        "role": ball.role_of(dancer),
        "scored": scored,
        "account": _account(ball, dancer, marks=scored),
    }


def preview(ball: Ball) -> View | None:
    return accounts(ball) if ball.state.stage is Stage.PLAY else None


def accounts(ball: Ball) -> View:
    found = [_account(ball, dancer, marks=True) for dancer in ball.seats if dancer.in_play]
    return {"accounts": sorted(found, key=lambda account: -account["total"])}


def close(ball: Ball) -> View:
    verdict = ball.state.verdict
    paired = [dancer for pair in ball.state.pairs() for dancer in pair]
    return {
        "couples": [[dancer.style for dancer in pair] for pair in ball.state.pairs()],
        "alone": [dancer.style for dancer in ball.seats if not dancer.in_play],
        "disappointed": [dancer.style for dancer in paired if dancer.key in verdict.disappointed],
        "best_dressed": [ball.seat(key).style for key in verdict.best_dressed],
    }


def figures_at_the_close(ball: Ball) -> View:
    votes = ball.state.verdict.votes
    return {
        "votes": [{"name": ball.seat(key).name, "votes": count} for key, count in votes.items()],
        "accounts": [_account(ball, d, marks=False) for d in ball.seats if d.in_play],
    }


def honours(ball: Ball) -> View:
    def honour(prize: scoring.Prize) -> View:
        return {
            "sides": [[dancer.style for dancer in side] for side in prize.sides],
            "presence": sum(scoring.presence(ball, d) for side in prize.sides[:1] for d in side),
            "by_costume": prize.by_costume,
        }

    silent = [d.style for d in ball.seats if d.in_play and ball.state.rp_of(d) is None]
    return {name: honour(prize) for name, prize in scoring.prizes(ball).items()} | {
        "silent": silent
    }


def _card(ball: Ball, dancer: Dancer) -> View:
    rp = ball.state.rp_of(dancer)
    return dancer.model_dump(include={"name", "announced_as", "role", "exit"}) | {
        "presence": scoring.presence(ball, dancer),
        "invites": _invited(ball, dancer) if ball.state.stage is Stage.SIGN_UP else None,
        "dancing": ball.state.stage is not Stage.SIGN_UP and dancer.in_play,
        "rp": rp and ball.role_of(dancer),
        "post": rp and rp.post,
    }


def _invited(ball: Ball, dancer: Dancer) -> str | None:
    invitation = ball.state.invitation_of(dancer)
    if invitation is None:
        return None
    dames = [d for d in ball.seats if d.role is Role.DAME and couples.invites(ball, dancer, d)]
    return dames[0].name if len(dames) == 1 else invitation.written


def _account(ball: Ball, dancer: Dancer, *, marks: bool) -> View:
    lines, rp = scoring.account(ball, dancer, marks=marks), ball.state.rp_of(dancer)
    return {
        "name": dancer.name,
        "lines": [line._asdict() for line in lines],
        "total": sum(line.points for line in lines),
        "silent": marks and rp is None,
        "unmarked": marks and rp is not None and rp.note is None,
    }
