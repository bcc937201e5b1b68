"""The first phase: signing up, pairing off, and voting for the costumes."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from parsers.french.names import Named, Names, name_words, without_title
from parsers.moves import balls
from parsers.moves.bal_simple import Approach, GuestSignUp
from parsers.moves.balls import Ballot
from service.rules.core.characteristics import grid_values
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Misdirected, Refusal, WrongChannel
from service.rules.core.state import Seat, Stage
from service.rules.games.bal_simple.state import (
    Ball,
    Couple,
    Dancer,
    Exit,
    Invitation,
    Role,
    Verdict,
    Vote,
)

# Signing up, inviting a dame, and presenting oneself to a cavalier.

DECLARED = {Role.CAVALIER: balls.Role.DANSEUR, Role.DAME: balls.Role.DANSEUSE}
_LONGEST_NAME = 60


def enrol(ball: Ball, seat: Seat, sign_up: GuestSignUp, message: Message) -> Dancer:
    """A cavalier's invitation is part of his sign-up. A second one may repeat it as it stands."""
    role = next((role for role in Role if sign_up.roles == (DECLARED[role],)), None)
    if role is None:
        raise Refusal("role_unclear", charisme="charisme" in sign_up.stated).about("roles")
    dancer = Dancer(**dict(seat), role=role, **grid_values(sign_up, ball.characteristics))
    earlier, invited = ball.seat_of(seat.member), sign_up.invited
    if earlier and earlier.role is not role:
        _part(ball, earlier)
    if role is Role.CAVALIER and ball.state.partner_of(dancer) is None:
        if not invited:
            raise Refusal("invitation_missing", again=earlier is not None)
        _invite(ball, dancer, invited, message.post)
    elif invited and not _same_invitation(ball, dancer, invited):
        ball.take_extras([partial(_invite, ball, dancer, invited, message.post)])
    return dancer


def approach(ball: Ball, dancer: Dancer, move: Approach, message: Message) -> None:
    if ball.state.stage is not Stage.SIGN_UP:
        raise Misdirected("couples_formed")
    if message.channel is Channel.PM:
        raise WrongChannel("approach_by_pm")
    partner = ball.state.partner_of(dancer)
    repeats = partner and not move.invites and all(one.key == partner.key for one in move.names)
    if not (repeats and message.post == dancer.post):
        (_invite if move.invites else _present)(ball, dancer, move.names, message.post)


def invites(ball: Ball, cavalier: Dancer, dame: Dancer) -> bool:
    """Whether his invitation names her, though she may have signed up since."""
    invitation = ball.state.invitation_of(cavalier)
    if invitation is None:
        return False
    if without_title(name_words(invitation.written)) == without_title(name_words(dame.name)):
        return True
    if any(seat.key == invitation.dame for seat in ball.seats):
        return invitation.dame == dame.key
    dames = [*(seat for seat in ball.seats if seat.role is Role.DAME), dame]
    styles = Names({seat.key: seat.announced_as for seat in dames if seat.announced_as})
    former = Names({seat.key: seat.former_names[-1] for seat in dames if seat.former_names}, styles)
    return (
        dame.key in Names({s.key: s.name for s in dames}, former).loosely(invitation.written).keys
    )


def free(ball: Ball, role: Role) -> list[Dancer]:
    taken = {dancer.key for pair in ball.state.pairs() for dancer in pair}
    return [dancer for dancer in ball.seats if dancer.role is role and dancer.key not in taken]


def _invite(ball: Ball, cavalier: Dancer, names: tuple[Named, ...], post: int | None) -> None:
    if cavalier.role is not Role.CAVALIER:
        raise Refusal("dames_do_not_invite").unmendable()
    if partner := ball.state.partner_of(cavalier):
        raise Refusal("already_paired", name=partner.name).unmendable()
    if len(names) != 1:
        raise Refusal("one_name_only", names=[named.written for named in names])
    dame = _invited_seat(ball, cavalier, names[0])
    written = names[0].written[:_LONGEST_NAME]
    ball.state.invitations.append(
        Invitation(cavalier=cavalier.key, written=written, dame=dame and dame.key, post=post)
    )


def _invited_seat(ball: Ball, cavalier: Dancer, named: Named) -> Dancer | None:
    """None for a dame who has yet to sign up: `Marie` need not be the cavalier Jean-Marie."""
    seats = [ball.seat(key) for key in named.keys if key != cavalier.key]
    dames = tuple(seat.key for seat in seats if seat.role is Role.DAME)
    if dames:
        return ball.seat_named(Named(named.written, dames))
    first = without_title(name_words(named.written))[:1]
    for seat in (*seats, cavalier):
        if without_title(name_words(seat.name))[:1] == first:
            raise Refusal("not_a_dame", name=seat.name).about("names", "invited")
    return None


def _same_invitation(ball: Ball, cavalier: Dancer, names: tuple[Named, ...]) -> bool:
    invitation = ball.state.invitation_of(cavalier)
    if invitation is None or len(names) > 1:
        return False
    if names[0].key is not None:
        return invites(ball, cavalier, ball.seat(names[0].key))
    return bool(Names({0: invitation.written}).loosely(names[0].written).keys)


def _present(ball: Ball, dame: Dancer, names: tuple[Named, ...], post: int | None) -> None:
    if dame.role is not Role.DAME:
        raise Refusal("cavaliers_invite").unmendable()
    if partner := ball.state.partner_of(dame):
        raise Refusal("already_paired", name=partner.name).unmendable()
    if len(names) > 1:
        raise Refusal("one_name_only", names=[named.written for named in names])
    cavalier = _named_cavalier(ball, dame, names[0]) if names else _only_suitor(ball, dame)
    if rival := ball.state.partner_of(cavalier):
        raise Refusal("cavalier_taken", name=cavalier.name, rival=rival.name).about("names")
    _part(ball, cavalier, dame)
    ball.state.couples.append(Couple(cavalier=cavalier.key, dame=dame.key, post=post))


def _named_cavalier(ball: Ball, dame: Dancer, named: Named) -> Dancer:
    keys = [key for key in named.keys if key != dame.key and ball.seat(key).role is Role.CAVALIER]
    if not keys:
        waiting = [cavalier.name for cavalier in free(ball, Role.CAVALIER)]
        raise Refusal("not_a_cavalier", written=named.written, free=waiting).about("names")
    return ball.seat_named(Named(named.written, tuple(keys)))


def _only_suitor(ball: Ball, dame: Dancer) -> Dancer:
    suitors = [cavalier for cavalier in free(ball, Role.CAVALIER) if invites(ball, cavalier, dame)]
    if len(suitors) != 1:
        raise Refusal("whose_invitation", names=[cavalier.name for cavalier in suitors])
    return suitors[0]


def _part(ball: Ball, *dancers: Dancer) -> None:
    """Forget their couples, so that one which was undone can never come back."""
    keys = {dancer.key for dancer in dancers}
    ball.state.couples = [c for c in ball.state.couples if keys.isdisjoint((c.cavalier, c.dame))]


# The votes for the costumes, and the close of the first phase.

FEWEST_COUPLES = 2
COSTUMES_REWARDED = 2


def latest(ball: Ball, votes: Iterable[Vote]) -> list[Vote]:
    """Each voter's last, which is lost if its dancer has left, or given him his own place."""
    members = {dancer.key: dancer.member for dancer in ball.seats}
    last = {vote.voter: vote for vote in votes}
    return [vote for vote in last.values() if members.get(vote.dancer, vote.voter) != vote.voter]


def withdraw(ball: Ball, message: Message) -> None:
    if ball.state.stage is not Stage.SIGN_UP:
        raise Misdirected("votes_closed")
    kept = [vote for vote in ball.state.votes if vote.voter != message.author.id]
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
    return dancer.role is Role.CAVALIER and not (partner and invites(ball, dancer, partner))


def cast(ball: Ball, message: Message, ballot: Ballot) -> None:
    if ball.state.stage is not Stage.SIGN_UP:
        raise Misdirected("votes_closed")
    if len({named.keys or named.written for named in ballot.names}) != 1:
        names = [named.written for named in ballot.names]
        raise Refusal("one_name_only", names=names).about("names")
    dancer = ball.seat_named(ballot.names[0])
    if dancer.member == message.author.id:
        raise Refusal("vote_for_oneself").about("names")
    voter, post = message.author, message.post if message.is_public else None
    ball.state.votes.append(Vote(voter=voter.id, name=voter.name, dancer=dancer.key, post=post))
    if message.channel is Channel.PM:
        ball.acknowledge(voter.id, "vote_taken", name=dancer.name)
