"""The votes for the costumes, and the close of the first phase."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from parsers.moves.bal_simple.approaches import votes_for_oneself
from parsers.moves.votes import Ballot, read_ballot
from service.rules.bal_simple import couples
from service.rules.bal_simple.state import Ball, Dancer, Exit, Role, Verdict, Vote
from service.rules.events import Channel, Said
from service.rules.notices import Misdirected, Refusal
from service.rules.state import Stage

FEWEST_COUPLES = 2
COSTUMES_REWARDED = 2


def ballot_in(ball: Ball, said: Said, *, alone: bool) -> list[Callable[[], object]]:
    """The message's vote, if it holds one. Beside another move, only one for a player is."""
    ballot = read_ballot(said.text, ball.context(said))
    if ballot and (alone or any(named.keys for named in ballot.names)):
        return [partial(_cast, ball, said, ballot)]
    return [partial(_cast, ball, said, None)] if alone and votes_for_oneself(said.text) else []


def latest(ball: Ball, votes: Iterable[Vote]) -> list[Vote]:
    """Each voter's last, which is lost if its dancer has left, or given him his own place."""
    members = {dancer.key: dancer.member for dancer in ball.seats}
    last = {vote.voter: vote for vote in votes}
    return [vote for vote in last.values() if members.get(vote.dancer, vote.voter) != vote.voter]


def strike(ball: Ball, post: int) -> bool:
    before = len(ball.state.votes)
    ball.state.votes = [vote for vote in ball.state.votes if vote.post != post]
    return len(ball.state.votes) < before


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


def reopen(ball: Ball) -> None:
    """Couples, invitations and votes stand. Whoever has forfeited since is gone."""
    state = ball.state
    state.stage, state.verdict = Stage.SIGN_UP, Verdict()
    state.wait = f"costumes-{state.next_serial()}"
    state.seats = [dancer for dancer in ball.seats if dancer.exit is not Exit.FORFEIT]
    for dancer in ball.seats:
        dancer.in_play, dancer.exit = True, None


def _is_disappointed(ball: Ball, dancer: Dancer) -> bool:
    partner = ball.state.partner_of(dancer)
    return dancer.role is Role.CAVALIER and not (partner and couples.invites(ball, dancer, partner))


def _cast(ball: Ball, said: Said, ballot: Ballot | None) -> None:
    if ball.state.stage is not Stage.SIGN_UP:
        raise Misdirected("votes_closed")
    if ballot is None:
        raise Refusal("vote_for_oneself")
    if len({named.keys or named.written for named in ballot.names}) > 1:
        raise Refusal("one_name_only", names=[named.written for named in ballot.names])
    dancer = ball.seat_named(ballot.names[0])
    if dancer.member == said.author.id:
        raise Refusal("vote_for_oneself")
    voter, post = said.author, said.post if said.is_public else None
    ball.state.votes.append(Vote(voter=voter.id, name=voter.name, dancer=dancer.key, post=post))
    if said.channel is Channel.PM:
        ball.acknowledge(voter.id, "vote_taken", name=dancer.name)
