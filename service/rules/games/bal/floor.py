"""The dancers' posts in a Mouvement: taking them, and taking them back."""

from collections.abc import Callable, Iterable
from functools import partial

from parsers.moves.bal import Dance, Gestures
from parsers.moves.bal_ornaments import Declared, Someone
from service.rules.core.events import Channel, Said
from service.rules.core.notices import Audience, Kind, Misdirected, OutOfTurn, Refusal, WrongChannel
from service.rules.core.state import Stage
from service.rules.games.bal import ornaments
from service.rules.games.bal.marks import COHERENCE
from service.rules.games.bal.state import Ball, Dancer, Movement, Ornament, Rp, Step


def is_owed(ball: Ball, dancer: Dancer) -> bool:
    movement = _unscored(ball)
    return movement is not None and movement.rp_of(dancer.key) is None


def may_post(movement: Movement, dancer: Dancer) -> bool:
    return movement.step is Step.POSTING or (
        movement.step is Step.HONOUR and dancer.key in movement.order[0]
    )


def declare(
    ball: Ball,
    dancer: Dancer,
    declared: Declared,
    *,
    post: int | None,
    rank: int,
    in_rp: bool,
    by_note: bool = False,
) -> None:
    try:
        ornament = Ornament(
            figure=declared.figure,
            author=dancer.key,
            target=ornaments.target_of(ball, dancer, declared),
            post=post,
            rank=rank,
            in_rp=in_rp,
            by_note=by_note,
        )
        ornaments.add(ball, ornament)
    except Refusal as refusal:
        if not ornaments.may_make(ball, dancer, declared.figure):
            raise refusal.unmendable() from None
        is_aimed = declared.figure not in ornaments.UNAIMED
        target = Someone.UNDECIDED if is_aimed else Someone.UNNAMED
        refusal.move = Gestures((Declared(declared.figure, target),))
        raise


def take_edited(ball: Ball, said: Said, dancer: Dancer, dance: Dance) -> bool:
    """An edited rp keeps its place, for itself and its ornaments, and needs a new note."""
    movement = _unscored(ball)
    rp = movement.rp_of(dancer.key) if movement else None
    if not (movement and rp and rp.post == said.post):
        return False
    rp.text, rp.told, rp.note, rp.edits = dance.prose, dance.told, None, rp.edits + 1
    later = [o for o in movement.ornaments if o.rank > rp.rank]
    movement.ornaments = [o for o in movement.ornaments if o.rank < rp.rank]
    ball.take_extras(_parts(ball, said, dancer, dance.ornaments, rp.rank, in_rp=True))
    movement.ornaments += later
    ornaments.recheck(ball)
    return True


def take(ball: Ball, said: Said, dancer: Dancer, move: Dance | Gestures) -> bool:
    movement = _unscored(ball)
    dance = move if isinstance(move, Dance) and is_owed(ball, dancer) else None
    if not (dance or move.ornaments):
        return False
    if said.channel is Channel.PM:
        raise WrongChannel("dance_in_the_topic").unmendable()
    if movement is None:
        raise Misdirected("not_begun" if ball.state.stage is Stage.SIGN_UP else "dance_over")
    _check_open(ball, movement, said, dancer)
    own, rank = movement.rp_of(dancer.key), ball.next_serial()
    # A gesture that he was asked about is part of the post that it stood in.
    in_rp = dance is not None or (own is not None and said.is_again(own.post))
    parts = _parts(ball, said, dancer, move.ornaments, rank, in_rp=in_rp)
    if dance is None:
        ball.take_parts(parts)
        return True
    rp = Rp(author=dancer.key, post=said.post, text=dance.prose, told=dance.told, rank=rank)
    movement.rps.append(rp)
    ball.take_extras(parts)
    if said.channel is Channel.ENTERED:
        # Nobody could otherwise read it, nor answer it.
        ball.announce("rp_entered", name=dancer.style, text=dance.prose)
    return True


def _parts(
    ball: Ball, said: Said, dancer: Dancer, declared: Iterable[Declared], rank: int, *, in_rp: bool
) -> list[Callable[[], object]]:
    return [
        partial(declare, ball, dancer, one, post=said.post, rank=rank, in_rp=in_rp)
        for one in declared
    ]


def _check_open(ball: Ball, movement: Movement, said: Said, dancer: Dancer) -> None:
    if not movement.has_opened:
        raise OutOfTurn("not_open_yet", movement=movement.part, step=movement.step)
    if said.admitted:
        if said.refused_in not in (None, ball.phase):
            raise OutOfTurn("movement_scored")
    elif movement.opened_by in said.unannounced:
        raise OutOfTurn("posted_before_the_call", movement=movement.part)
    elif not movement.takes_posts:
        raise OutOfTurn("posting_ended", movement=movement.part)
    elif not may_post(movement, dancer):
        raise OutOfTurn("honour_first", names=[ball.seat(key).name for key in movement.order[0]])


def withdraw(ball: Ball, said: Said, dancer: Dancer) -> None:
    movement = _unscored(ball)
    rp = movement.rp_of(dancer.key) if movement else None
    if movement is None or rp is None:
        raise OutOfTurn("no_rp_to_withdraw")
    ball.announce_figures("rp_withdrawn", name=dancer.name, may_post=movement.takes_posts)
    ball.notify(Audience.ARBITERS, Kind.SECRET, "arbiter#rp_withdrawn", {"name": dancer.name})
    _remove(movement, dancer, rp)
    ornaments.recheck(ball)
    if said.channel is Channel.PM:
        ball.acknowledge(dancer.member, "rp_withdrawn")


def _remove(movement: Movement, dancer: Dancer, rp: Rp) -> None:
    """Its post becomes one like any other, which carries gestures only."""
    movement.rps.remove(rp)
    for ornament in movement.ornaments:
        ornament.in_rp &= ornament.author != dancer.key
    # A réplique has just become the tirade, to which that mark cannot apply.
    partners = movement.rp_of(dancer.partner)
    if partners and partners.note and COHERENCE in partners.note.marks:
        partners.note = None


def _unscored(ball: Ball) -> Movement | None:
    playing = ball.state.stage is Stage.PLAY and ball.state.current.sheet is None
    return ball.state.current if playing else None
