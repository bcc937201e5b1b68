"""The dance: taking each dancer's rp, and taking it back."""

from service.rules.core.events import Channel, Said
from service.rules.core.notices import Misdirected, OutOfTurn, WrongChannel
from service.rules.core.state import Stage
from service.rules.core.waits import Turning
from service.rules.games.bal_simple.state import Ball, Dancer, Rp
from service.rules.kits.contests.contest import Step


def is_owed(ball: Ball, dancer: Dancer) -> bool:
    state = ball.state
    return state.stage is not Stage.SIGN_UP and not state.void and not state.rp_of(dancer)


def owing(ball: Ball) -> list[Dancer]:
    return [d for d in ball.seats if d.in_play and ball.state.rp_of(d) is None]


def end_posting(ball: Ball, *, early: bool) -> None:
    ball.state.ended_early = early
    ball.turning = Turning.INTERLUDE if early else Turning.CLOSE
    ball.wait_for(Step.MARKING)
    if any(piece.note is None for piece in ball.pieces().values()):
        ball.announce("posting_closed", early=early)


def take_edited(ball: Ball, said: Said, dancer: Dancer, prose: str) -> bool:
    """An edited rp keeps its place, and needs a new note."""
    rp = ball.state.rp_of(dancer)
    if rp is None or rp.post != said.post:
        return False
    rp.serial, rp.text, rp.note = ball.next_serial(), prose, None
    return True


def take(ball: Ball, said: Said, dancer: Dancer, prose: str) -> bool:
    state = ball.state
    if not is_owed(ball, dancer):
        return False
    if said.channel is Channel.PM:
        if state.step is Step.POSTING:
            raise WrongChannel("dance_in_the_topic").unmendable()
        return False
    _check_open(ball, said)
    state.rps.append(Rp(serial=ball.next_serial(), author=dancer.key, post=said.post, text=prose))
    if said.channel is Channel.ENTERED:
        # Nobody could otherwise read it, nor answer it.
        ball.announce("rp_entered", name=dancer.style, text=prose)
    return True


def _check_open(ball: Ball, said: Said) -> None:
    if ball.state.stage is Stage.OVER:
        raise Misdirected("dance_over")
    if said.refused_in == Stage.SIGN_UP:
        raise OutOfTurn("posted_before_the_call")
    if said.admitted or said.channel is Channel.ENTERED:
        return
    if ball.state.opened_by in said.unannounced:
        raise OutOfTurn("posted_before_the_call")
    if ball.state.step is not Step.POSTING:
        raise OutOfTurn("posting_ended")


def withdraw(ball: Ball, said: Said, dancer: Dancer) -> None:
    rp = ball.state.rp_of(dancer)
    if rp is None or ball.state.stage is not Stage.PLAY:
        raise OutOfTurn("no_rp_to_withdraw")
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
        ball.turning = Turning.INTERLUDE
        ball.wait_for(Step.POSTING)
        ball.announce("posting_resumed", name=dancer.style)
