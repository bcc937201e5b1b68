"""Before the first Mouvement: roles, secret words, and the draw of couples and themes."""

from collections import Counter
from collections.abc import Iterable

from parsers.french.folding import fold
from parsers.moves.bal_word import Offer
from parsers.moves.balls import DancerSignUp, Role
from service.rules.core.characteristics import grid_values
from service.rules.core.events import Said
from service.rules.core.notices import Audience, Kind, Misdirected, Refusal, WrongChannel
from service.rules.core.state import Seat, Stage
from service.rules.games.bal.state import Ball, Couple, Dancer, Exit

FEWEST_COUPLES = 2


def enrol(ball: Ball, seat: Seat, sign_up: DancerSignUp) -> Dancer:
    roles = sign_up.roles
    if len(roles) != 1:
        raise Refusal("role_unclear", several=bool(roles), charisme="charisme" in sign_up.stated)
    values = grid_values(sign_up, ball.characteristics)
    return Dancer.model_validate({**dict(seat), **values, "role": roles[0]})


def take_word(ball: Ball, said: Said, offer: Offer) -> None:
    if ball.state.stage is not Stage.SIGN_UP:
        raise Misdirected("words_closed")
    if said.is_public:
        raise WrongChannel("word_in_public").about("word")
    if not offer.word:
        raise Refusal("not_one_word")
    words, sender = dict(ball.state.words), said.author.id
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
