"""The duel d'escrime as a game: its orders, its rounds, and who wins a match."""

from random import Random
from typing import Any

from parsers.moves import escrime, escrime_order
from parsers.moves.commands import Command
from parsers.moves.escrime import VERDICT, Scene, Verdict
from parsers.moves.reading import Move
from parsers.moves.rp import Disowning
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Commanded, Simulated
from service.rules.core.characteristics import bands, grid_values
from service.rules.core.controls import CORRECT, Control
from service.rules.core.dice import Roll
from service.rules.core.events import Message
from service.rules.core.marks import MarkSheet, Submission
from service.rules.core.notices import Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Length, prompt_waits
from service.rules.games.escrime import assault, examples
from service.rules.games.escrime.options import EscrimeOptions
from service.rules.games.escrime.orders import bills, order_of
from service.rules.games.escrime.preparation import (
    MOST_EXCHANGES,
    Prelude,
    Preparation,
    mark_sheet,
    sample_verdicts,
    submissions,
    take_verdicts,
)
from service.rules.games.escrime.state import (
    Blade,
    EscrimeState,
    Fencer,
    Order,
    count_exchanges_as_told,
)
from service.rules.kits.tournament import Match

EXTRA_ROUNDS = 2


class Escrime(Prelude, Commanded, Simulated):
    id = "escrime"
    title = "Duel d’escrime"
    pitch = "Un tournoi à la rapière : des vannes, que juge l’arbitre, puis des touches, sans dés."
    options_type = EscrimeOptions
    state_type = EscrimeState
    bout_name = "round"
    prizes = ("champion",)
    labels = {"cruaute": "Cruauté"}
    characteristics = ("force", "intelligence", "charisme")
    vocabulary = escrime.VOCABULARY
    verbs = (VERDICT,)
    upgrades = (count_exchanges_as_told,)

    @classmethod
    def round_length(cls, options: EscrimeOptions, number: int) -> Length:
        """Each act of the préparation is a wait, and its verdicts are one more."""
        due = number if options.rounds == "croissant" else options.rounds
        preparation = prompt_waits(options, usual=4, most=2 * MOST_EXCHANGES + 1)
        return preparation + prompt_waits(options, usual=due, most=due + EXTRA_ROUNDS)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Fencer:
        return Fencer.model_validate({**dict(seat), **grid_values(sign_up, self.characteristics)})

    def scene(self, message: Message, seat: Fencer | None) -> Scene:
        preparation = self.preparation_of(seat)
        awaited = [blade.seat for blade in preparation.awaited] if preparation else []
        return Scene(bool(awaited) or message.revises, seat is not None and seat.key in awaited)

    def play(self, move: Move, message: Message, seat: Fencer | None) -> bool:
        match move:
            case escrime_order.Order():
                self._take_order(message, seat, move)
            case escrime.Act():
                self.take_act(message, seat, move)
            case _:
                return isinstance(move, Disowning) and self.withdraw_vanne(seat)
        return True

    def _take_order(self, message: Message, seat: Fencer | None, move: escrime_order.Order) -> None:
        match, blade = self.ordering(message, seat)
        fencer = self.seat(blade.seat)
        if not move.only_keeps:
            blade.order = order_of(move, fencer, self.style_of(blade), self.options)
        self.confirm_order(match, blade, keeps=move.keeps)
        self.acknowledge(
            fencer.member, "order_taken", wait=match.wait, **self.situation(fencer.member)
        )

    def last_order(self, match: Match[Blade], side: Blade) -> Order | None:
        """His means do not change during the assault, so an order stays legal."""
        return side.last.order if side.last and not side.last.by_default else None

    def resolve(self, match: Match[Blade]) -> None:
        holder = Preparation(match).initiative
        first, second = (
            assault.Stance(self.seat(b.seat), b, b is holder, self.options) for b in match.sides
        )
        plays = [assault.play_of(a, b, match.bout) for a, b in ((first, second), (second, first))]
        accounts = []
        for blade, play in zip(match.sides, plays, strict=True):
            blade.last, blade.garde = play, play.garde
            blade.excellence += assault.excellence_of(play)
            blade.cruelty += assault.cruelty_of(play, self.options)
            match.facing(blade).wound = assault.worst_wound(play)
            accounts.append(self._card(self.seat(blade.seat)) | assault.account(play, self.options))
        losers, ground = self._losers(match)
        report = {
            "bout": match.bout,
            "due": self.rounds_due(),
            "goes_on": not (losers or ground),
            "fencers": [assault.for_the_tale(self, account) for account in accounts],
        }
        take = self.turn_of("first round" if match.bout == 1 else "later round")
        self.announce("bout", teller=self.options.recit, take=take, **report)
        self.announce_figures("bout_figures", **report)
        if report["goes_on"]:
            self.next_bout(match)
        else:
            self._decide(match, losers, ground)

    def _losers(self, match: Match[Blade]) -> tuple[list[Blade], str | None]:
        """Who is out after this round, and on what ground. For `coin`, it is yet to be tossed."""
        sides, due = match.sides, self.rounds_due()
        if cruel := [b for b in sides if self._cruelty(b.seat) > self.options.cruaute_max]:
            return cruel, "disqualified"
        if match.bout < due:
            return [], None
        first, second = sides
        if first.excellence != second.excellence:
            return [min(sides, key=lambda blade: blade.excellence)], "excellence"
        if self._cruelty(first.seat) != self._cruelty(second.seat):
            return [max(sides, key=lambda blade: self._cruelty(blade.seat))], "cruelty"
        if match.bout < due + EXTRA_ROUNDS:
            return [], None
        holder = Preparation(match).initiative
        return ([match.facing(holder)], "initiative") if holder else ([], "coin")

    def _decide(self, match: Match[Blade], losers: list[Blade], ground: str | None) -> None:
        rolls: list[Roll] = []
        if not losers:
            lucky, rolls = self.toss(match)
            losers = [match.facing(lucky)]
        winner = match.facing(losers[0]) if len(losers) == 1 else None
        self.announce(
            "decision",
            ground=ground,
            name=winner and self.seat(winner.seat).style,
            losers=[self.seat(blade.seat).style for blade in losers],
            scores=[blade.excellence for blade in (winner, *losers) if blade],
            teller=self.options.recit,
            take=self.turn_of(f"decision {ground}"),
        )
        if rolls:
            self.announce_figures("coin", rolls=rolls)
        self.end_match(match, [blade.seat for blade in losers])

    def match_ended(self, match: Match[Blade], *, by_forfeit: bool) -> None:
        if match.winner is None:
            self.announce("no_winner")
        elif by_forfeit:
            self.announce("walkover", name=self.seat(match.winner).style)

    def tournament_ended(self) -> None:
        champion = self.champion
        self.announce(
            "closing",
            champion=champion and champion.style,
            cruelty=champion and self._cruelty(champion.key),
        )

    # The arbiter.

    def submissions(self) -> list[Submission]:
        return submissions(self)

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        return mark_sheet(self, submission)

    def obey(self, command: Command, meaning: list[Verdict] | None, message: Message) -> None:
        take_verdicts(self, meaning or [])

    def arbiter_examples(self, pick: Random) -> list[str]:
        return sample_verdicts(self, pick)

    def controls(self) -> list[Control]:
        return [CORRECT] if self.state.stage is Stage.PLAY else []

    def correct(self, seat: Fencer, points: int) -> None:
        live = self.live_match(seat.key)
        if live is None:
            raise Refusal("no_match_to_correct", name=seat.name)
        live[1].excellence += points

    # What it shows.

    def standing(self, seat: Fencer) -> dict[str, Any]:
        match, blade = next(reversed(self.matches_of(seat.key)), (None, Blade(seat=seat.key)))
        return {
            "excellence": blade.excellence,
            "style": self.style_of(blade),
            "cruaute": self._cruelty(seat.key),
            "initiative": match is not None and Preparation(match).initiative is blade,
        }

    def traits(self, seat: Fencer) -> dict[str, str]:
        return bands(seat, self.characteristics)

    def examples(self, member: int, pick: Random) -> list[Example]:
        if self.state.stage is Stage.SIGN_UP:
            return [examples.sign_up(pick)]
        fencer = self.seat_of(member)
        live = fencer and self.live_match(fencer.key)
        if not (fencer and live):
            return []
        preparation, blade = Preparation(live[0]), live[1]
        if preparation.is_counted:
            may_be_cruel = self._cruelty(fencer.key) < self.options.cruaute_max - 1
            return [
                examples.order(
                    fencer, self.style_of(blade), self.options, pick, may_be_cruel=may_be_cruel
                )
            ]
        return (
            [examples.act(pick, is_first=not blade.acts, may_mock=self.options.vannes)]
            if blade in preparation.awaited
            else []
        )

    def tableau(self) -> dict[str, Any]:
        return {"fencers": [self._card(fencer) for fencer in self.seats], "bracket": self.bracket()}

    def situation(self, member: int) -> dict[str, Any]:
        fencer = self.seat_of(member)
        live = fencer and self.live_match(fencer.key)
        return {"fencer": fencer and self._card(fencer), "match": live and self._own_view(*live)}

    def detail(self, seat: Fencer) -> dict[str, Any] | None:
        for match, blade in reversed(self.matches_of(seat.key)):
            other = match.facing(blade)
            if blade.last and other.last:
                opponent = {"name": self.seat(other.seat).name} | assault.account(
                    other.last, self.options
                )
                return {"own": assault.own_account(blade.last, self.options), "opponent": opponent}
        return None

    def _cruelty(self, seat: int) -> int:
        return sum(blade.cruelty for blade in self.sides_of(seat))

    def _card(self, fencer: Fencer) -> dict[str, Any]:
        """What anyone may know of him."""
        live = self.live_match(fencer.key)
        blade = live[1] if live else Blade(seat=fencer.key)
        card = fencer.model_dump(include={"name", "announced_as", "in_play", *self.characteristics})
        return (
            card
            | self.standing(fencer)
            | {
                "cried": fencer.style,
                "base": fencer.base,
                "fights": live is not None,
                "garde": blade.declared_garde,
                "deeds": [] if blade.ready else [act.deed for act in blade.acts],
                "handicap": blade.wound if blade.wound >= assault.BLESSURE else 0,
            }
        )

    def _own_view(self, match: Match[Blade], blade: Blade) -> dict[str, Any]:
        order, fencer = blade.order, self.seat(blade.seat)
        return {
            "bout": match.bout,
            "opponent": self.seat(match.facing(blade).seat).name,
            "in_assault": blade.ready,
            "order": order,
            "garde": (order and order.garde) or blade.last_garde,
            "bills": order and bills(order, fencer, self.style_of(blade)),
            "kept": blade.keeps_order,
        }
