"""The votes for the costumes, and the close of the first phase."""

from collections import Counter
from collections.abc import Iterable

from parsers.moves.balls import Ballot
from service.rules.core.events import Channel, Said
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Stage
from service.rules.games.bal_simple import couples
from service.rules.games.bal_simple.state import Ball, Dancer, Exit, Role, Verdict, Vote

FEWEST_COUPLES = 2
COSTUMES_REWARDED = 2


def latest(ball: Ball, votes: Iterable[Vote]) -> list[Vote]:
    """Each voter's last, which is lost if its dancer has left, or given him his own place."""
    members = {dancer.key: dancer.member for dancer in ball.seats}
    last = {vote.voter: vote for vote in votes}
    return [vote for vote in last.values() if members.get(vote.dancer, vote.voter) != vote.voter]


def withdraw(ball: Ball, said: Said) -> None:
    if ball.state.stage is not Stage.SIGN_UP:
        raise Misdirected("votes_closed")
    kept = [vote for vote in ball.state.votes if vote.voter != said.author.id]
    if kept == ball.state.votes:
        raise Misdirected("no_vote_to_withdraw")
    ball.state.votes = kept


def close(ball: Ball) -> None:
    state = ball.state
    votes = Counter(vote.dancer for vote in latest(ball, state.votes))
    paired = [dancer.key for pair in state.pairs() for dancer in pair]
    second_best = sorted((votes[key] for key in paired), reverse=True)[COSTUMES_REWARDED - 1]
    state.verdict = Verdict(
        votes=dict(votes.most_common()),
        best_dressed=[k for k, n in votes.most_common() if k in paired and n >= second_best],
        disappointed=[dancer.key for dancer in ball.seats if _is_disappointed(ball, dancer)],
    )
    for dancer in ball.seats:
        if dancer.key not in paired:
            dancer.in_play, dancer.exit = False, Exit.ALONE


def _is_disappointed(ball: Ball, dancer: Dancer) -> bool:
    partner = ball.state.partner_of(dancer)
    return dancer.role is Role.CAVALIER and not (partner and couples.invites(ball, dancer, partner))


def cast(ball: Ball, said: Said, ballot: Ballot) -> None:
    if ball.state.stage is not Stage.SIGN_UP:
        raise Misdirected("votes_closed")
    if len({named.keys or named.written for named in ballot.names}) != 1:
        names = [named.written for named in ballot.names]
        raise Refusal("one_name_only", names=names).about("names")
    dancer = ball.seat_named(ballot.names[0])
    if dancer.member == said.author.id:
        raise Refusal("vote_for_oneself").about("names")
    voter, post = said.author, said.post if said.is_public else None
    ball.state.votes.append(Vote(voter=voter.id, name=voter.name, dancer=dancer.key, post=post))
    if said.channel is Channel.PM:
        ball.acknowledge(voter.id, "vote_taken", name=dancer.name)
