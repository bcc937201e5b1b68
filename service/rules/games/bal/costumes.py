"""The non-dancers' votes for the costumes."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from parsers.french.names import Named
from parsers.moves.balls import Ballot, Role
from service.rules.core.events import Said
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Stage
from service.rules.games.bal.state import Ball, Dancer, Exit, Part, Step, Vote


def may_vote(ball: Ball, member: int) -> bool:
    seat = ball.seat_of(member)
    return seat is None or seat.exit is Exit.LEFT_OUT


def is_open(ball: Ball, *, late: bool = False) -> bool:
    """Until the Final's posting ends; for a vote that the arbiter admits, until its scoring."""
    if ball.state.stage is not Stage.PLAY or ball.state.final_scored:
        return False
    movement = ball.state.current
    return (
        late or movement.part is not Part.FINAL or movement.step not in (Step.MARKING, Step.REVIEW)
    )


def take_ballot(ball: Ball, said: Said, ballot: Ballot) -> None:
    if not is_open(ball, late=said.admitted):
        raise Misdirected("votes_not_open" if ball.state.stage is Stage.SIGN_UP else "votes_closed")
    if not may_vote(ball, said.author.id):
        raise Refusal("dancers_do_not_vote").unmendable()
    chosen = [ball.seat(key) for key in {named.key for named in ballot.names} if key is not None]
    roles = [dancer.role for dancer in chosen if dancer.in_play]
    if ballot.undecided or len(set(roles)) < len(roles):
        raise Refusal("one_vote_a_role").about("names")
    ball.take_parts([partial(_cast, ball, said, named) for named in ballot.names])
    if not said.is_public:
        ball.acknowledge(said.author.id, "vote_taken", votes=choices(ball, said.author.id))


def withdraw(ball: Ball, said: Said) -> None:
    if not is_open(ball):
        raise Misdirected("votes_not_open" if ball.state.stage is Stage.SIGN_UP else "votes_closed")
    kept = [vote for vote in ball.state.votes if vote.voter != said.author.id]
    if kept == ball.state.votes:
        raise Misdirected("no_vote_to_withdraw")
    ball.state.votes = kept


def choices(ball: Ball, member: int) -> list[str]:
    votes = latest(ball, (vote for vote in ball.state.votes if vote.voter == member))
    return [ball.seat(vote.dancer).name for vote in votes]


def latest(ball: Ball, votes: Iterable[Vote]) -> list[Vote]:
    """Each voter's last for each role. One who has since taken a dancer's place has no vote."""
    last = {(vote.voter, ball.seat(vote.dancer).role): vote for vote in votes}
    return [vote for vote in last.values() if may_vote(ball, vote.voter)]


def tally(ball: Ball) -> Counter[int]:
    return Counter(vote.dancer for vote in latest(ball, ball.state.votes))


def best_dressed(ball: Ball, among: list[Dancer]) -> list[Dancer]:
    votes = tally(ball)
    most = {role: max((votes[d.key] for d in among if d.role is role), default=0) for role in Role}
    return [dancer for dancer in among if 0 < votes[dancer.key] == most[dancer.role]]


def _cast(ball: Ball, said: Said, named: Named) -> None:
    dancer = ball.seat_named(named)
    if not dancer.in_play:
        raise Refusal("not_dancing", name=dancer.name).about("names")
    post = said.post if said.is_public else None
    ball.state.votes.append(
        Vote(voter=said.author.id, name=said.author.name, dancer=dancer.key, post=post)
    )
