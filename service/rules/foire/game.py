"""The foire as a game. A stand is its artisan's sign-up, and play is only the marking."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from parsers.moves.foire.marks import READER
from parsers.moves.leaving import Leaving, read_leaving
from parsers.moves.sign_up import SignUp
from service.rules import seating
from service.rules.contests.contest import Contest, Piece, Step
from service.rules.events import Channel, Said
from service.rules.foire import examples, marks, stands, views
from service.rules.foire.stands import Offer
from service.rules.foire.state import Artisan, FoireState
from service.rules.lengths import Length, prompt_waits
from service.rules.marks import Mark, MarkSheet, Submission
from service.rules.notices import Misdirected, Refusal
from service.rules.options import Options
from service.rules.state import Seat, Stage
from service.rules.surroundings import WIN
from service.rules.waits import Example, Wait


class Foire(Contest[Options, FoireState, Artisan]):
    id = "foire"
    title = "Foire des artisans"
    pitch = "Chacun présente son échoppe, en images et en boniment ; l’arbitre note les stands."
    options_type = Options
    state_type = FoireState
    prizes = ("champion",)
    labels = {"champion": "Prix de la foire", "images": "Images", "total": "Total"}
    reader = READER

    @classmethod
    def length(cls, options: Options, players: int) -> Length:
        return prompt_waits(options)

    def sign_up_in(self, said: Said) -> SignUp | None:
        """A newcomer's `je m'inscris` is one too, so that he is told what it lacks."""
        artisan = self.seat_of(said.author.id)
        if Offer.of(said).is_meant_by(artisan):
            return SignUp(declared=True, values={})
        return None if artisan else super().sign_up_in(said)

    def enrol(self, seat: Seat, sign_up: SignUp, said: Said) -> Artisan:
        earlier = self.seat_of(seat.member)
        artisan = Artisan(
            **dict(seat), stand=earlier and earlier.stand, former=earlier and earlier.former
        )
        stands.put_up(self, artisan, Offer.of(said))
        return artisan

    def begin(self) -> None:
        if not self.seats:
            self.cancel()
            return
        self.wait_for(Step.MARKING)
        self._recall_wins()
        self.announce("stands_closed", names=[artisan.style for artisan in self.seats])

    def play(self, said: Said, seat: Artisan | None) -> bool:
        if seat is None or not seat.in_play:
            return False
        offer = Offer.of(said)
        if offer.is_meant_by(seat):
            is_let_in = said.admitted or said.channel is Channel.ENTERED
            if self.state.stage is Stage.OVER or not is_let_in:
                raise Misdirected("sign_ups_closed")
            stands.put_up(self, seat, offer)
            return True
        if offer.post.disowns or offer.post.removes:
            self._withdraw(seat, said, for_good=offer.post.removes)
            return True
        return False

    def _withdraw(self, artisan: Artisan, said: Said, *, for_good: bool) -> None:
        if self.state.stage is Stage.OVER:
            raise Misdirected("game_over")
        if for_good:
            artisan.former = None
        stands.take_down(self, artisan)
        if self.state.stage is Stage.PLAY:
            self.tell_withdrawal(artisan)
        if said.channel is Channel.PM:
            self.acknowledge(artisan.member, "stand_withdrawn", restored=artisan.stand is not None)

    def comes_close(self, said: Said, seat: Artisan | None) -> bool:
        if self.state.stage is not Stage.SIGN_UP or said.channel is not Channel.TOPIC:
            return False
        offer = Offer.of(said)
        return bool(offer.images) or (seat is None and offer.post.speaks_of_a_stand)

    def follow_edit(self, said: Said, *, deleted: bool) -> bool:
        if self.state.stage is not Stage.SIGN_UP:
            return False
        if said.post in self.state.vanished and not deleted:
            self.state.vanished.remove(said.post)
            return seating.hear(self, said, may_sign_up=True)
        artisan = self.seat_of(said.author.id)
        if artisan is None:
            return False
        offer = Offer.of(said)
        if artisan.former and artisan.former.post == said.post:
            stands.follow_former(self, artisan, offer, deleted=deleted)
        elif artisan.post != said.post:
            return False
        elif not deleted and read_leaving(said.text, self.context(said)) is Leaving.WITHDRAWS:
            seating.remove(self, artisan)
        elif deleted or offer.post.disowns or offer.post.removes:
            self.state.vanished += [said.post] if deleted else []
            stands.take_down(self, artisan)
        elif offer.is_whole:
            stands.put_up(self, artisan, offer)
        else:
            # It may be a slip of the hand, which should not cost a stand just before the deadline.
            raise Refusal("edit_leaves_no_stand", text=bool(offer.post.text))
        return True

    def admit(self, said: Said, seat: Artisan | None) -> bool:
        if seat is None or not seat.in_play or seat.post != said.post:
            return False
        if (offer := Offer.of(said)).is_whole:
            stands.put_up(self, seat, offer)
        else:
            stands.take_down(self, seat)
        return True

    def strike(self, member: int, post: int) -> bool:
        artisan = self.seat_of(member)
        if artisan is None or not artisan.in_play or artisan.post != post:
            return False
        stands.take_down(self, artisan)
        return True

    def seat_latecomer(self, seat: Artisan) -> None:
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

    def settle(self) -> None:
        if self.state.stage is Stage.PLAY:
            self._recall_wins()
        super().settle()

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
        self.announce("closing", **views.honours(self))
        if self.pieces():
            self.announce_figures("accounts", **views.accounts(self))

    def forfeit(self, seat: Artisan) -> None:
        seat.in_play = False
        self.announce("leaves", name=seat.style)

    def pieces(self) -> dict[int, Piece]:
        return {a.key: a.stand for a in self.seats if a.in_play and a.stand}

    def role_of(self, seat: Artisan) -> str:
        return "stand"

    def marks_for(self, seat: Artisan) -> Sequence[Mark]:
        return marks.marks_for(seat.stand) if seat.stand else ()

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        artisan = self.seat(submission.seat)
        wins = self.state.wins.get(artisan.member, [])
        return marks.mark_sheet(artisan.stand, wins) if artisan.stand else MarkSheet(())

    def preview(self) -> dict[str, Any] | None:
        return views.accounts(self) if self.state.stage is Stage.PLAY else None

    def traits(self, seat: Artisan) -> dict[str, str]:
        return {"Images": str(self.standing(seat)["images"])}

    def standing(self, seat: Artisan) -> dict[str, Any]:
        images = len(seat.stand.images) if seat.stand else 0
        return {"images": images, "total": views.published_total(self, seat)}

    def laureates(self) -> dict[str, list[str]]:
        return {"champion": [artisan.name for artisan in views.champions(self)[0]]}

    def examples(self, member: int, pick: Random) -> list[Example]:
        is_awaited = self.state.stage is Stage.SIGN_UP and self.seat_of(member) is None
        return [examples.stand(member, pick)] if is_awaited else []

    def tableau(self) -> dict[str, Any]:
        return views.tableau(self)

    def situation(self, member: int) -> dict[str, Any]:
        artisan = self.seat_of(member)
        return {
            "artisan": artisan and views.card(self, artisan),
            "open": self.state.stage is Stage.SIGN_UP,
        }

    def detail(self, seat: Artisan) -> dict[str, Any] | None:
        return views.detail(self, seat)
