"""Before the first Mouvement: roles, secret words, and the draw of couples and themes."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from parsers.french.folding import fold
from parsers.french.names import Named
from parsers.moves.bal import Offer
from parsers.moves.balls import Ballot, DancerSignUp, Role
from service.rules.core.characteristics import grid_values
from service.rules.core.events import Message
from service.rules.core.notices import Audience, Kind, Misdirected, Refusal, WrongChannel
from service.rules.core.state import Seat, Stage
from service.rules.games.bal.state import Ball, Couple, Dancer, Exit, Part, Step, Vote

FEWEST_COUPLES = 2


def enrol(ball: Ball, seat: Seat, sign_up: DancerSignUp) -> Dancer:
    roles = sign_up.roles
    if len(roles) != 1:
        raise Refusal("role_unclear", several=bool(roles), charisme="charisme" in sign_up.stated)
    values = grid_values(sign_up, ball.characteristics)
    return Dancer.model_validate({**dict(seat), **values, "role": roles[0]})


def take_word(ball: Ball, message: Message, offer: Offer) -> None:
    if ball.state.stage is not Stage.SIGN_UP:
        raise Misdirected("words_closed")
    if message.is_public:
        raise WrongChannel("word_in_public").about("word")
    if not offer.word:
        raise Refusal("not_one_word")
    words, sender = dict(ball.state.words), message.author.id
    if sender not in words and len(words) >= ball.options.mots_max:
        raise Refusal("urn_full", most=ball.options.mots_max).unmendable()
    ball.state.words = list((words | {sender: offer.word}).items())
    ball.acknowledge(
        sender, "word_taken", word=offer.word, replaces=sender in words, idle=bool(themes(ball))
    )


def themes(ball: Ball) -> tuple[str, ...]:
    return ball.state.themes or ball.options.themes or ()


def fixed_couples(ball: Ball) -> list[Couple]:
    """A withdrawal undoes a couple."""
    return [couple for couple in ball.state.couples if set(couple) <= {s.key for s in ball.seats}]


def in_the_draw(ball: Ball) -> list[Dancer]:
    spoken_for = {key for couple in fixed_couples(ball) for key in couple}
    return [dancer for dancer in ball.seats if dancer.key not in spoken_for]


def shortage(dancers: Iterable[Dancer]) -> tuple[Role, int]:
    """The scarcer role, and how many it lacks even if all the indifferent take it."""
    count = Counter(dancer.role for dancer in dancers)
    role = Role.DANSEUSE if count[Role.DANSEUSE] < count[Role.DANSEUR] else Role.DANSEUR
    return role, max(count[role.other] - count[role] - count[Role.EITHER], 0)


def draw_couples(ball: Ball) -> bool:
    """False if there are too few to hold a ball."""
    fixed, free = fixed_couples(ball), in_the_draw(ball)
    # Those in the draw first, since only their choice can make more couples.
    for among in (free, ball.seats):
        for dancer in among:
            if dancer.role is Role.EITHER:
                dancer.role = shortage(among)[0]
    sides = [[d for d in free if d.role is role] for role in (Role.DANSEUR, Role.DANSEUSE)]
    size = min(map(len, sides))
    if len(fixed) + size < FEWEST_COUPLES:
        return False
    draws = [ball.dice.shuffle([dancer.key for dancer in side[:size]]) for side in sides]
    ball.state.couples = [*fixed, *zip(draws[0].items, draws[1].items, strict=True)]
    for first, second in ball.state.couples:
        ball.seat(first).partner, ball.seat(second).partner = second, first
    left_out = [dancer for side in sides for dancer in side[size:]]
    for dancer in left_out:
        dancer.leave(Exit.LEFT_OUT, danced=0)
    ball.announce(
        "couples",
        couples=[[ball.seat(key).style for key in couple] for couple in ball.state.couples],
        left_out=[dancer.style for dancer in left_out],
    )
    for side, draw in zip(sides, draws, strict=True):
        if draw.rolls:
            ball.announce_figures("drawn", rolls=draw.rolls, among=[d.name for d in side[:size]])
    return True


def choose_honour(ball: Ball) -> None:
    name = ball.options.couple_honneur
    if name is None:
        return
    key = ball.names.named(name).key
    ball.state.honour = next((couple for couple in ball.state.couples if key in couple), None)
    if ball.state.honour is None:
        data = {"written": name, "left_out": None if key is None else ball.seat(key).name}
        ball.notify(Audience.ARBITERS, Kind.SECRET, "arbiter#no_honour", data)


def draw_themes(ball: Ball) -> None:
    """Unless they were set, or the urn holds fewer than two different words."""
    words: dict[str, str] = {}
    for _, word in ball.state.words:
        words.setdefault(fold(word), word)
    if not themes(ball) and len(words) >= 2:
        draw = ball.dice.draw(list(words.values()), 2)
        ball.state.themes = (draw.items[0], draw.items[1])
        if draw.rolls:
            ball.announce_figures("words_drawn", rolls=draw.rolls, among=len(words))


# The non-dancers' votes for the costumes.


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


def take_ballot(ball: Ball, message: Message, ballot: Ballot) -> None:
    if not is_open(ball, late=message.admitted):
        raise Misdirected("votes_not_open" if ball.state.stage is Stage.SIGN_UP else "votes_closed")
    if not may_vote(ball, message.author.id):
        raise Refusal("dancers_do_not_vote").unmendable()
    chosen = [ball.seat(key) for key in {named.key for named in ballot.names} if key is not None]
    roles = [dancer.role for dancer in chosen if dancer.in_play]
    if ballot.undecided or len(set(roles)) < len(roles):
        raise Refusal("one_vote_a_role").about("names")
    ball.take_parts([partial(_cast, ball, message, named) for named in ballot.names])
    if not message.is_public:
        ball.acknowledge(message.author.id, "vote_taken", votes=choices(ball, message.author.id))


def withdraw(ball: Ball, message: Message) -> None:
    if not is_open(ball):
        raise Misdirected("votes_not_open" if ball.state.stage is Stage.SIGN_UP else "votes_closed")
    kept = [vote for vote in ball.state.votes if vote.voter != message.author.id]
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


def _cast(ball: Ball, message: Message, named: Named) -> None:
    dancer = ball.seat_named(named)
    if not dancer.in_play:
        raise Refusal("not_dancing", name=dancer.name).about("names")
    post = message.post if message.is_public else None
    ball.state.votes.append(
        Vote(voter=message.author.id, name=message.author.name, dancer=dancer.key, post=post)
    )
