"""The foire as a game. A stand is its artisan's sign-up, and play is only the marking."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from parsers.moves.foire import VOCABULARY, Scene, StandPost, score_reader
from parsers.moves.leaving import Leave
from parsers.moves.notes import VALIDATE
from parsers.moves.reading import Move
from parsers.moves.rp import Disowning
from parsers.moves.sign_up import SignUp
from service.rules.core import seating
from service.rules.core.capabilities import Editable, Reseating, Simulated
from service.rules.core.events import Channel, Message
from service.rules.core.marks import Mark, MarkSheet, Submission
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.surroundings import WIN
from service.rules.core.waits import Example, Length, Turning, Wait, prompt_waits
from service.rules.games.foire.examples import stand
from service.rules.games.foire.marks import mark_sheet, marks_for
from service.rules.games.foire.stands import put_up, stand_of, take_down
from service.rules.games.foire.state import Artisan, FoireOptions, FoireState
from service.rules.games.foire.views import (
    accounts,
    card,
    champions,
    detail,
    honours,
    published_total,
    tableau,
)
from service.rules.kits.judged_texts import Contest, Piece, Step


class Foire(Contest[FoireOptions, FoireState, Artisan], Editable, Reseating, Simulated):
    id = "foire"
    title = "Foire des artisans"
    pitch = "Chacun présente son échoppe, en images et en boniment ; l’arbitre note les stands."
    options_type = FoireOptions
    state_type = FoireState
    prizes = ("champion",)
    score = "total"
    labels = {"champion": "Prix de la foire", "images": "Images", "total": "Total"}
    vocabulary = VOCABULARY
    verbs = (VALIDATE, score_reader(tuple(FoireOptions().marques.items())).verb)
    lets_withdraw = True
    judges_pictures = True

    def __init__(self, options: FoireOptions, *more: Any) -> None:
        super().__init__(options, *more)
        self.verbs = (VALIDATE, score_reader(tuple(options.marques.items())).verb)

    @classmethod
    def length(cls, options: FoireOptions, players: int) -> Length:
        return prompt_waits(options)

    def scene(self, message: Message, seat: Artisan | None) -> Scene:
        return Scene(bool(seat and seat.stand and not seat.stand.images), message.revises)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Artisan:
        earlier = self.seat_of(seat.member)
        artisan = Artisan(
            **dict(seat), stand=earlier and earlier.stand, former=earlier and earlier.former
        )
        assert isinstance(sign_up, StandPost)
        put_up(self, artisan, sign_up, message)
        return artisan

    def begin(self) -> None:
        if not self.seats:
            self.cancel()
            return
        self.turning = Turning.CLOSE
        self.wait_for(Step.MARKING)
        self._recall_wins()
        self.announce("stands_closed", names=[artisan.style for artisan in self.seats])

    def play(self, move: Move, message: Message, seat: Artisan | None) -> bool:
        if seat is None or not seat.in_play:
            return False
        if isinstance(move, StandPost):
            is_let_in = message.admitted or message.channel is Channel.ENTERED
            if self.state.stage is Stage.OVER or not is_let_in:
                raise Misdirected("sign_ups_closed")
            put_up(self, seat, move, message)
        elif isinstance(move, Disowning):
            self._withdraw(seat, message)
        return isinstance(move, StandPost | Disowning)

    def _withdraw(self, artisan: Artisan, message: Message) -> None:
        if self.state.stage is Stage.OVER:
            raise Misdirected("game_over")
        take_down(self, artisan)
        if self.state.stage is Stage.PLAY:
            self.tell_withdrawal(artisan)
        if message.channel is Channel.PM:
            self.acknowledge(artisan.member, "stand_withdrawn", restored=artisan.stand is not None)

    def follow_edit(self, moves: Sequence[Move], message: Message, *, deleted: bool) -> bool:
        if self.state.stage is not Stage.SIGN_UP:
            return False
        post = None if deleted else _stand_among(moves)
        if message.post in self.state.vanished and not deleted:
            self.state.vanished.remove(message.post)
            return post is not None and seating.play(self, post, message)
        artisan = self.seat_of(message.author.id)
        if artisan is None:
            return False
        if artisan.former and artisan.former.post == message.post:
            # What comes back must be what the topic shows.
            artisan.former = stand_of(self, post, message) if post and post.is_whole else None
        elif artisan.post != message.post:
            return False
        elif not deleted and any(isinstance(move, Leave) for move in moves):
            seating.remove(self, artisan)
        elif deleted or any(isinstance(move, Disowning) for move in moves):
            self.state.vanished += [message.post] if deleted else []
            take_down(self, artisan)
        elif post and post.is_whole:
            put_up(self, artisan, post, message)
        else:
            # It may be a slip of the hand, which should not cost a stand just before the deadline.
            raise Refusal("edit_leaves_no_stand", text=bool(post and post.text))
        return True

    def admit(self, moves: Sequence[Move], message: Message, seat: Artisan | None) -> bool:
        if seat is None or not seat.in_play or seat.post != message.post:
            return False
        if (post := _stand_among(moves)) and post.is_whole:
            put_up(self, seat, post, message)
        else:
            take_down(self, seat)
        return True

    def seat_latecomer(self, seat: Artisan) -> None:
        self._recall_wins()
        self.announce("latecomer", name=seat.style)

    def waits(self) -> list[Wait]:
        waits = super().waits()
        return (
            [replace(w, label="Stands") for w in waits]
            if self.state.stage is Stage.SIGN_UP
            else waits
        )

    def expire(self, wait: str) -> None:
        """Once the stands are closed, no wait has a deadline."""

    def seat_taken_over(self, seat: Artisan) -> None:
        if self.state.stage is Stage.PLAY:
            self._recall_wins()

    def _recall_wins(self) -> None:
        """For each artisan once, since a latecomer or a substitute may come after the deadline."""
        members = {artisan.member for artisan in self.seats} - self.state.wins.keys()
        facts = self.around.recall(WIN) if members else ()
        for member in sorted(members):
            own = (fact for fact in facts if fact.member == member)
            self.state.wins[member] = [
                f"{fact.value}, à « {fact.source} »" if fact.source else str(fact.value)
                for fact in own
            ]

    def publish(self) -> None:
        self.announce("closing", **honours(self))
        if self.pieces():
            self.announce_figures("accounts", **accounts(self))

    def forfeit(self, seat: Artisan) -> None:
        seat.in_play = False
        self.announce("leaves", name=seat.style)

    def pieces(self) -> dict[int, Piece]:
        return {a.key: a.stand for a in self.seats if a.in_play and a.stand}

    def role_of(self, seat: Artisan) -> str:
        return "stand"

    def marks_for(self, seat: Artisan) -> Sequence[Mark]:
        return marks_for(seat.stand, self.options) if seat.stand else ()

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        artisan = self.seat(submission.seat)
        wins = self.state.wins.get(artisan.member, [])
        return mark_sheet(artisan.stand, self.options, wins) if artisan.stand else MarkSheet(())

    def preview(self) -> dict[str, Any] | None:
        return accounts(self) if self.state.stage is Stage.PLAY else None

    def traits(self, seat: Artisan) -> dict[str, str]:
        return {"Images": str(self.standing(seat)["images"])}

    def standing(self, seat: Artisan) -> dict[str, Any]:
        images = len(seat.stand.images) if seat.stand else 0
        return {"images": images, "total": published_total(self, seat)}

    def laureates(self) -> dict[str, list[str]]:
        return {"champion": [artisan.name for artisan in champions(self)[0]]}

    def examples(self, member: int, pick: Random) -> list[Example]:
        is_awaited = self.state.stage is Stage.SIGN_UP and self.seat_of(member) is None
        return [stand(member, pick)] if is_awaited else []

    def tableau(self) -> dict[str, Any]:
        return tableau(self)

    def situation(self, member: int) -> dict[str, Any]:
        artisan = self.seat_of(member)
        return {
            "artisan": artisan and card(self, artisan),
            "open": self.state.stage is Stage.SIGN_UP,
        }

    def detail(self, seat: Artisan) -> dict[str, Any] | None:
        return detail(self, seat)


def _stand_among(moves: Sequence[Move]) -> StandPost | None:
    return next((move for move in moves if isinstance(move, StandPost)), None)
