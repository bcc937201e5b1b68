"""The dancers' posts in a Mouvement: taking them, and taking them back."""

from collections.abc import Callable, Iterable
from functools import partial

from parsers.moves.bal.figures import Declared
from parsers.moves.bal.post import DancePost, read_post
from parsers.moves.french.text import Text
from parsers.moves.rp import is_long_enough, themes_in, withdraws_judged_text
from service.rules.bal import ornaments
from service.rules.bal.marks import COHERENCE
from service.rules.bal.preparation import themes
from service.rules.bal.state import Ball, Dancer, Movement, Ornament, Rp, Step
from service.rules.events import Channel, Said
from service.rules.notices import Audience, Kind, Misdirected, Refusal, WrongChannel
from service.rules.state import Stage
from service.rules.waits import Example


def hear(ball: Ball, said: Said, dancer: Dancer) -> bool:
    post = read_post(said.message, ball.context(said))
    if not withdraws_judged_text(said.text):
        return _take(ball, said, dancer, post)
    _withdraw(ball, said, dancer)
    # Only if the withdrawal was an aside is the rest of the post the real rp.
    if said.channel is not Channel.PM and not withdraws_judged_text(Text.of(post.prose)):
        ball.take_extras([partial(_take, ball, said, dancer, post)])
    return True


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
        if form := ornaments.form_allowed(ball, dancer, declared.figure):
            refusal.instead = Example("Pour ce geste", form, private=False)
        raise


def strike(ball: Ball, dancer: Dancer, post: int) -> bool:
    movement = _unscored(ball)
    if movement is None or all(done.post != post for done in _doings(movement)):
        return False
    movement.ornaments = [o for o in movement.ornaments if o.post != post]
    rp = movement.rp_of(dancer.key)
    if rp and rp.post == post:
        _remove(movement, dancer, rp)
    ornaments.recheck(ball)
    return True


def take_edited(ball: Ball, said: Said, dancer: Dancer) -> bool:
    """An edited rp keeps its place, for itself and its ornaments, and needs a new note."""
    movement = _unscored(ball)
    rp = movement.rp_of(dancer.key) if movement else None
    post = read_post(said.message, ball.context(said))
    if not (movement and rp and rp.post == said.post and is_long_enough(post.prose)):
        return False
    rp.text, rp.note, rp.edits = post.prose, None, rp.edits + 1
    later = [o for o in movement.ornaments if o.rank > rp.rank]
    movement.ornaments = [o for o in movement.ornaments if o.rank < rp.rank]
    ball.take_extras(_parts(ball, said, dancer, post.ornaments, rp.rank, in_rp=True))
    movement.ornaments += later
    ornaments.recheck(ball)
    return True


def _take(ball: Ball, said: Said, dancer: Dancer, post: DancePost) -> bool:
    movement = _unscored(ball)
    is_rp = (
        movement is not None
        and movement.rp_of(dancer.key) is None
        and said.channel is not Channel.BACKSTAGE
        and is_long_enough(post.prose)
    )
    if said.channel is Channel.PM:
        if post.ornaments or (is_rp and themes_in(post.prose, themes(ball))):
            raise WrongChannel("dance_in_the_topic")
        return False
    if not (is_rp or post.ornaments):
        return False
    if movement is None:
        raise Misdirected("not_begun" if ball.state.stage is Stage.SIGN_UP else "dance_over")
    _check_open(ball, movement, said, dancer)
    rank = ball.state.next_serial()
    parts = _parts(ball, said, dancer, post.ornaments, rank, in_rp=is_rp)
    if not is_rp:
        ball.take_parts(parts)
        return True
    movement.rps.append(Rp(author=dancer.key, post=said.post, text=post.prose, rank=rank))
    ball.take_extras(parts)
    if said.channel is Channel.ENTERED:
        # Nobody could otherwise read it, nor answer it.
        ball.announce("rp_entered", name=dancer.style, text=post.prose)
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
        raise Refusal("not_open_yet", movement=movement.part, step=movement.step)
    if said.admitted:
        if said.refused_in not in (None, ball.phase):
            raise Refusal("movement_scored")
    elif movement.opened_by in said.unannounced:
        raise Refusal("posted_before_the_call", movement=movement.part)
    elif not movement.takes_posts:
        raise Refusal("posting_ended", movement=movement.part)
    elif not may_post(movement, dancer):
        raise Refusal("honour_first", names=[ball.seat(key).name for key in movement.order[0]])


def _withdraw(ball: Ball, said: Said, dancer: Dancer) -> None:
    movement = _unscored(ball)
    rp = movement.rp_of(dancer.key) if movement else None
    if movement is None or rp is None:
        raise Refusal("no_rp_to_withdraw")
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


def _doings(movement: Movement) -> list[Rp | Ornament]:
    return [*movement.rps, *movement.ornaments]


def _unscored(ball: Ball) -> Movement | None:
    playing = ball.state.stage is Stage.PLAY and ball.state.current.sheet is None
    return ball.state.current if playing else None
