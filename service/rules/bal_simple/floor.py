"""The dance: taking each dancer's rp, and taking it back."""

from functools import partial

from parsers.moves.french.text import Text
from parsers.moves.rp import is_long_enough, prose_of, story_of, themes_in, withdraws_judged_text
from service.rules.bal_simple.state import Ball, Dancer, Rp
from service.rules.contests.contest import Step
from service.rules.events import Channel, Said
from service.rules.notices import Misdirected, Refusal, WrongChannel
from service.rules.state import Stage


def prose_in(said: Said) -> str:
    return prose_of(story_of(said.message))


def hear(ball: Ball, said: Said, dancer: Dancer) -> bool:
    if not withdraws_judged_text(said.text):
        return _take(ball, said, dancer)
    _withdraw(ball, said, dancer)
    # Only if the withdrawal was an aside is the rest of the post the real rp.
    if said.channel is not Channel.PM and not withdraws_judged_text(Text.of(prose_in(said))):
        ball.take_extras([partial(_take, ball, said, dancer)])
    return True


def owing(ball: Ball) -> list[Dancer]:
    return [d for d in ball.seats if d.in_play and ball.state.rp_of(d) is None]


def end_posting(ball: Ball, *, early: bool) -> None:
    ball.state.ended_early = early
    ball.wait_for(Step.MARKING)
    if any(piece.note is None for piece in ball.pieces().values()):
        ball.announce("posting_closed", early=early)


def strike(ball: Ball, dancer: Dancer, post: int) -> bool:
    rp = ball.state.rp_of(dancer)
    if rp is None or rp.post != post:
        return False
    _remove(ball, dancer, rp)
    return True


def take_edited(ball: Ball, said: Said, dancer: Dancer) -> bool:
    """An edited rp keeps its place, and needs a new note."""
    rp, prose = ball.state.rp_of(dancer), prose_in(said)
    if rp is None or rp.post != said.post or not is_long_enough(prose):
        return False
    rp.serial, rp.text, rp.note = ball.state.next_serial(), prose, None
    return True


def _take(ball: Ball, said: Said, dancer: Dancer) -> bool:
    state, prose = ball.state, prose_in(said)
    is_awaited = state.stage is not Stage.SIGN_UP and not state.void and not state.rp_of(dancer)
    if not is_awaited or said.channel is Channel.BACKSTAGE or not is_long_enough(prose):
        return False
    if said.channel is Channel.PM:
        if state.step is Step.POSTING and themes_in(prose, [ball.options.keyword]):
            raise WrongChannel("dance_in_the_topic")
        return False
    _check_open(ball, said)
    state.rps.append(Rp(serial=state.next_serial(), author=dancer.key, post=said.post, text=prose))
    if said.channel is Channel.ENTERED:
        # Nobody could otherwise read it, nor answer it.
        ball.announce("rp_entered", name=dancer.style, text=prose)
    return True


def _check_open(ball: Ball, said: Said) -> None:
    if ball.state.stage is Stage.OVER:
        raise Misdirected("dance_over")
    if said.refused_in == Stage.SIGN_UP:
        raise Refusal("posted_before_the_call")
    if said.admitted or said.channel is Channel.ENTERED:
        return
    if ball.state.opened_by in said.unannounced:
        raise Refusal("posted_before_the_call")
    if ball.state.step is not Step.POSTING:
        raise Refusal("posting_ended")


def _withdraw(ball: Ball, said: Said, dancer: Dancer) -> None:
    rp = ball.state.rp_of(dancer)
    if rp is None or ball.state.stage is not Stage.PLAY:
        raise Refusal("no_rp_to_withdraw")
    may_post = ball.state.step is Step.POSTING
    ball.announce_figures("rp_withdrawn", name=dancer.name, may_post=may_post)
    _remove(ball, dancer, rp)
    ball.tell_withdrawal(dancer)
    if said.channel is Channel.PM:
        ball.acknowledge(dancer.member, "rp_withdrawn")


def _remove(ball: Ball, dancer: Dancer, rp: Rp) -> None:
    """If posting ended only because all had danced, that is no longer so."""
    state = ball.state
    state.rps.remove(rp)
    if dancer.in_play and state.step is Step.MARKING and state.ended_early:
        ball.wait_for(Step.POSTING)
        ball.announce("posting_resumed", name=dancer.style)
