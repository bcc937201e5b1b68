"""The bal simplifié as a game: each of the referee's questions, put to the module that knows."""

from collections.abc import Sequence
from random import Random
from typing import Any

from parsers.moves.bal_simple import MARKS, VOCABULARY, Approach, Dance, GuestSignUp, Scene
from parsers.moves.balls import Ballot, Unvote
from parsers.moves.notes import VALIDATE
from parsers.moves.reading import Move
from parsers.moves.rp import Disowning
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Reseating, Simulated
from service.rules.core.events import Message
from service.rules.core.marks import Mark, MarkSheet, Specimen, Submission
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Length, Wait, prompt_waits
from service.rules.games.bal_simple import couples, dancing, examples
from service.rules.games.bal_simple.state import (
    Ball,
    BalSimpleOptions,
    BalSimpleState,
    Dancer,
    Exit,
    Role,
)
from service.rules.kits.judged_texts import Contest, Piece, Step

# The ball as its templates see it. Only `situation` and `preview` hold anything private.

View = dict[str, Any]


def tableau(ball: Ball) -> View:
    state = ball.state
    posted = couples.latest(ball, (vote for vote in state.votes if vote.post is not None))
    alone = [*couples.free(ball, Role.CAVALIER), *couples.free(ball, Role.DAME)]
    return {
        "step": state.step,
        "couples": [[_card(ball, dancer) for dancer in pair] for pair in state.pairs()],
        "alone": [_card(ball, dancer) for dancer in alone],
        "votes": [{"voter": vote.name, "name": ball.seat(vote.dancer).name} for vote in posted],
    }


def situation(ball: Ball, member: int) -> View:
    dancer = ball.seat_of(member)
    votes = couples.latest(ball, (vote for vote in ball.state.votes if vote.voter == member))
    partner = dancer and ball.state.partner_of(dancer)
    return {
        "dancer": dancer and _card(ball, dancer),
        "partner": partner and partner.name,
        "vote": ball.seat(votes[0].dancer).name if votes else None,
    }


def detail(ball: Ball, dancer: Dancer) -> View | None:
    if ball.state.stage is Stage.SIGN_UP:
        return None
    rp, scored = ball.state.rp_of(dancer), ball.state.step is Step.SCORED
    return {
        "text": rp and rp.text,
        "role": ball.role_of(dancer),
        "scored": scored,
        "account": _account(ball, dancer, marks=scored),
    }


def preview(ball: Ball) -> View | None:
    return accounts(ball) if ball.state.stage is Stage.PLAY else None


def accounts(ball: Ball) -> View:
    found = [_account(ball, dancer, marks=True) for dancer in ball.seats if dancer.in_play]
    return {"accounts": sorted(found, key=lambda account: -account["total"])}


def close(ball: Ball) -> View:
    verdict = ball.state.verdict
    paired = [dancer for pair in ball.state.pairs() for dancer in pair]
    return {
        "couples": [[dancer.style for dancer in pair] for pair in ball.state.pairs()],
        "alone": [dancer.style for dancer in ball.seats if not dancer.in_play],
        "disappointed": [dancer.style for dancer in paired if dancer.key in verdict.disappointed],
        "best_dressed": [ball.seat(key).style for key in verdict.best_dressed],
    }


def figures_at_the_close(ball: Ball) -> View:
    votes = ball.state.verdict.votes
    return {
        "votes": [{"name": ball.seat(key).name, "votes": count} for key, count in votes.items()],
        "accounts": [_account(ball, d, marks=False) for d in ball.seats if d.in_play],
    }


def honours(ball: Ball) -> View:
    def honour(prize: dancing.Prize) -> View:
        return {
            "sides": [[dancer.style for dancer in side] for side in prize.sides],
            "presence": sum(dancing.presence(ball, d) for side in prize.sides[:1] for d in side),
            "by_costume": prize.by_costume,
        }

    silent = [d.style for d in ball.seats if d.in_play and ball.state.rp_of(d) is None]
    return {name: honour(prize) for name, prize in dancing.prizes(ball).items()} | {
        "silent": silent
    }


def _card(ball: Ball, dancer: Dancer) -> View:
    rp = ball.state.rp_of(dancer)
    return dancer.model_dump(include={"name", "announced_as", "role", "exit"}) | {
        "presence": dancing.presence(ball, dancer),
        "invites": _invited(ball, dancer) if ball.state.stage is Stage.SIGN_UP else None,
        "dancing": ball.state.stage is not Stage.SIGN_UP and dancer.in_play,
        "rp": rp and ball.role_of(dancer),
        "post": rp and rp.post,
    }


def _invited(ball: Ball, dancer: Dancer) -> str | None:
    invitation = ball.state.invitation_of(dancer)
    if invitation is None:
        return None
    dames = [d for d in ball.seats if d.role is Role.DAME and couples.invites(ball, dancer, d)]
    return dames[0].name if len(dames) == 1 else invitation.written


def _account(ball: Ball, dancer: Dancer, *, marks: bool) -> View:
    lines, rp = dancing.account(ball, dancer, marks=marks), ball.state.rp_of(dancer)
    return {
        "name": dancer.name,
        "lines": [line._asdict() for line in lines],
        "total": sum(line.points for line in lines),
        "silent": marks and rp is None,
        "unmarked": marks and rp is not None and rp.note is None,
    }


# The bal simplifié as a game: each of the referee's questions, put to the module that knows.


class BalSimple(Contest[BalSimpleOptions, BalSimpleState, Dancer], Reseating, Simulated):
    id = "bal-simple"
    title = "Bal simplifié"
    pitch = (
        "On s’invite, on vote pour les costumes, puis chaque couple danse une fois sur un thème."
    )
    options_type = BalSimpleOptions
    state_type = BalSimpleState
    prizes = ("cavalier", "dame", "couple")
    main_prize = "couple"
    first_prizes = ("cavalier", "dame")
    score = "presence"
    labels = {
        "presence": "Présence",
        "cavalier": "Meilleur cavalier",
        "dame": "Meilleure dame",
        "couple": "Meilleur couple",
    }
    characteristics = ("charisme",)
    sample_options = {"theme": "comète"}
    vocabulary = VOCABULARY
    verbs = (VALIDATE, MARKS.verb)

    @classmethod
    def length(cls, options: BalSimpleOptions, players: int) -> Length:
        return prompt_waits(options, usual=2, most=2)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Dancer:
        if self.state.stage is not Stage.SIGN_UP:
            raise Refusal("no_place_for_latecomer").unmendable()
        assert isinstance(sign_up, GuestSignUp)
        return couples.enrol(self, seat, sign_up, message)

    def begin(self) -> None:
        if len(self.state.pairs()) < couples.FEWEST_COUPLES:
            self.cancel()
            return
        couples.close(self)
        self.wait_for(Step.POSTING)
        self.state.opened_by = self.state.wait
        self.announce("dance_opened", **close(self))
        self.announce_figures("costume_figures", **figures_at_the_close(self))

    def scene(self, message: Message, seat: Dancer | None) -> Scene:
        return Scene(
            owes_rp=message.revises or (seat is not None and dancing.is_owed(self, seat)),
            themes=(self.options.keyword,),
            role=couples.DECLARED[seat.role] if seat else None,
            has_a_partner=bool(seat and self.state.partner_of(seat)),
        )

    def play(self, move: Move, message: Message, seat: Dancer | None) -> bool:
        match move:
            case Ballot():
                couples.cast(self, message, move)
            case Unvote():
                couples.withdraw(self, message)
            case SignUp():
                raise Misdirected("sign_ups_closed")
            case Approach() if seat:
                couples.approach(self, seat, move, message)
            case Dance() if seat and seat.in_play:
                return dancing.take(self, message, seat, move.prose)
            case Disowning() if seat and seat.in_play:
                dancing.withdraw(self, message, seat)
            case _:
                return False
        return True

    def open_waits(self) -> list[Wait]:
        if self.state.step is not Step.POSTING:
            return super().open_waits()
        awaited = tuple(dancer.key for dancer in dancing.owing(self))
        return [Wait(self.state.wait, "La danse", self.options.delai, awaited=awaited)]

    def expire(self, wait: str) -> None:
        dancing.end_posting(self, early=False)

    def settle(self) -> bool:
        if self.state.step is Step.POSTING and not dancing.owing(self):
            dancing.end_posting(self, early=True)
            return True
        return super().settle()

    def publish(self) -> None:
        self.announce("closing", **honours(self))
        if self.pieces():
            self.announce_figures("accounts", **accounts(self))

    def forfeit(self, seat: Dancer) -> None:
        seat.in_play, seat.exit = False, Exit.FORFEIT
        partner = self.state.partner_of(seat)
        self.announce(
            "leaves", name=seat.style, partner=partner and partner.in_play and partner.style
        )

    def make_way(self, seat: Dancer) -> None:
        if seat.exit is Exit.ALONE:
            self.seats.remove(seat)

    def admit(self, moves: Sequence[Move], message: Message, seat: Dancer | None) -> bool:
        dance = next((move for move in moves if isinstance(move, Dance)), None)
        return bool(seat and dance and dancing.take_edited(self, message, seat, dance.prose))

    def pieces(self) -> dict[int, Piece]:
        in_play = {dancer.key for dancer in self.seats if dancer.in_play}
        return {rp.author: rp for rp in self.state.rps if rp.author in in_play}

    def role_of(self, seat: Dancer) -> str:
        return "réplique" if self.state.tirade_before(seat) else "tirade"

    def marks_for(self, seat: Dancer) -> Sequence[Mark]:
        return dancing.MARKS

    def specimen(self, submission: Submission) -> Specimen:
        return dancing.specimen(self, submission)

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        return dancing.mark_sheet(self, submission)

    def preview(self) -> dict[str, Any] | None:
        return preview(self)

    def traits(self, seat: Dancer) -> dict[str, str]:
        return {"Charisme": str(seat.charisme)}

    def standing(self, seat: Dancer) -> dict[str, Any]:
        partner = self.state.partner_of(seat)
        return {
            "presence": dancing.presence(self, seat),
            "partenaire": partner.name if partner else "",
        }

    def laureates(self) -> dict[str, list[str]]:
        return {
            name: [dancer.name for side in prize.sides for dancer in side]
            for name, prize in dancing.prizes(self).items()
        }

    def examples(self, member: int, pick: Random) -> list[Example]:
        return examples.for_member(self, member, pick)

    def tableau(self) -> dict[str, Any]:
        return tableau(self)

    def situation(self, member: int) -> dict[str, Any]:
        return situation(self, member)

    def detail(self, seat: Dancer) -> dict[str, Any] | None:
        return detail(self, seat)
