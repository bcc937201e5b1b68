"""The trois attitudes as a game: its moves, its matches, and what each may see of them."""

from random import Random
from typing import Any

from parsers.moves import attitudes
from parsers.moves.attitudes import Attitude, Masteries
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Commanded, Simulated
from service.rules.core.controls import CORRECT, Control
from service.rules.core.events import Message
from service.rules.core.notices import Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Length, prompt_waits
from service.rules.games.attitudes import orders
from service.rules.games.attitudes.exchange import fight, tale
from service.rules.games.attitudes.orders import even_share, legal_orders, mastery_of, order_of
from service.rules.games.attitudes.state import (
    AttitudesOptions,
    AttitudesState,
    Condition,
    Duellist,
    Fighter,
    Order,
)
from service.rules.kits.tournament import Match, Tournament


class Attitudes(
    Tournament[AttitudesOptions, AttitudesState, Fighter, Duellist], Commanded, Simulated
):
    id = "attitudes"
    title = "Les trois attitudes"
    pitch = "Un tournoi où un mot suffit à chaque échange : Garde, Assaut ou Ruse, en secret."
    options_type = AttitudesOptions
    state_type = AttitudesState
    vocabulary = attitudes.VOCABULARY
    side_type = Duellist
    bout_name = "échange"
    prizes = ("champion",)
    labels = {"vie": "Points de vie"}
    characteristics = tuple(Attitude)

    @classmethod
    def round_length(cls, options: AttitudesOptions, number: int) -> Length:
        return prompt_waits(options, usual=9, most=options.echanges_max)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Fighter:
        assert isinstance(sign_up, Masteries)
        return Fighter(**dict(seat), mastery=mastery_of(sign_up, self.options))

    def play(self, move: Move, message: Message, seat: Fighter | None) -> bool:
        if not isinstance(move, attitudes.Order):
            return False
        match, side = self.ordering(message, seat)
        if not move.only_keeps:
            if move.manoeuvres and not self.options.manoeuvres:
                raise Refusal("not_played_here", left_out="manœuvre").about("manoeuvres")
            side.order = order_of(move, side.condition, match.facing(side).condition)
        self.confirm_order(match, side, keeps=move.keeps)
        member = self.seat(side.seat).member
        self.acknowledge(member, "order_taken", wait=match.wait, **self.situation(member))
        return True

    def last_order(self, match: Match[Duellist], side: Duellist) -> Order | None:
        return side.last_order if side.last_order in self._legal(match, side) else None

    def _legal(self, match: Match[Duellist], side: Duellist) -> list[Order]:
        legal = legal_orders(side.condition, match.facing(side).condition)
        return [order for order in legal if self.options.manoeuvres or not order.manoeuvre]

    def resolve(self, match: Match[Duellist]) -> None:
        sides = match.sides
        strokes = fight([self.seat(side.seat) for side in sides], sides, self.options, self.dice)
        for side, own, other in zip(sides, strokes, reversed(strokes), strict=True):
            side.attitudes.append(own.attitude)
            side.last_order, side.last_exchange = side.order, [own, other]
        lives = [self._life(side.condition) for side in sides]
        goes_on = min(lives) > 0 and match.bout < self.options.echanges_max
        report = {
            "bout": match.bout,
            "strokes": strokes,
            "fighters": [self._card(self.seat(side.seat)) for side in sides],
            "goes_on": goes_on,
        }
        told = tale(strokes, lives, self.options.vie, self.turn_of)
        self.announce("exchange", teller=self.options.recit, tale=told, **report)
        self.announce_figures("exchange_figures", **report)
        if goes_on:
            self.next_bout(match)
        else:
            self.end_match(match, [self._loser(match, lives).seat])

    def _loser(self, match: Match[Duellist], lives: list[int]) -> Duellist:
        level = lives[0] == lives[1]
        winner, rolls = self.toss(match) if level else (match.sides[lives.index(max(lives))], [])
        both_down = max(lives) <= 0
        if both_down or min(lives) > 0:
            name = self.seat(winner.seat).style
            self.announce("judges_decide", name=name, both_down=both_down, by_coin=level)
        if rolls:
            self.announce_figures("coin", names=self.fighters(match), rolls=rolls)
        return match.facing(winner)

    def match_ended(self, match: Match[Duellist], *, by_forfeit: bool) -> None:
        side = match.side_of(match.winner) if match.winner else None
        if side is None:
            self.announce("no_winner")
            return
        self.announce(
            "match_won",
            name=self.seat(side.seat).style,
            by_forfeit=by_forfeit,
            bouts=len(side.attitudes),
            unscathed=side.condition.wounds <= 0,
            teller="heraut" if by_forfeit else self.options.recit,
        )

    def controls(self) -> list[Control]:
        return [CORRECT] if self.state.stage is Stage.PLAY else []

    def correct(self, seat: Fighter, points: int) -> None:
        live = self.live_match(seat.key)
        if live is None:
            raise Refusal("no_life_to_correct", name=seat.name)
        condition = live[1].condition
        if self._life(condition) + points <= 0:
            raise Refusal("correction_would_fell", name=seat.name, life=self._life(condition))
        condition.wounds -= points

    def standing(self, seat: Fighter) -> dict[str, Any]:
        condition = self._condition(seat)
        return {
            "vie": self._life(condition),
            "arme": condition.armed,
            "armure": not condition.armour_broken,
        }

    def traits(self, seat: Fighter) -> dict[str, str]:
        most, least = max(seat.mastery.values()), min(seat.mastery.values())
        favourites = [a.capitalize() for a in Attitude if seat.mastery[a] == most > least]
        spread = "polyvalent" if most - least <= 1 else "mixte" if least else "deux attitudes"
        return {
            "Point fort": " et ".join(favourites) or "aucun",
            "Profil": "spécialiste" if 2 * most > sum(seat.mastery.values()) else spread,
        }

    def examples(self, member: int, pick: Random) -> list[Example]:
        if self.state.stage is Stage.SIGN_UP:
            return [orders.sign_up(self.options, pick)]
        fighter = self.seat_of(member)
        if fighter is None or (live := self.live_match(fighter.key)) is None:
            return []
        return [orders.order(fighter, self._legal(*live), pick)]

    def tableau(self) -> dict[str, Any]:
        return {
            "fighters": [self._card(fighter) for fighter in self.seats],
            "bracket": self.bracket(),
            "even_share": even_share(self.options),
            "example": orders.sign_up(self.options, Random(0)).text,
        }

    def situation(self, member: int) -> dict[str, Any]:
        fighter = self.seat_of(member)
        view: dict[str, Any] = {"fighter": fighter and self._card(fighter), "match": None}
        if fighter and (live := self.live_match(fighter.key)):
            match, side = live
            view["match"] = {
                "bout": match.bout,
                "opponent": self._card(self.seat(match.facing(side).seat)),
                "order": side.order,
                "kept": side.keeps_order,
            }
        return view

    def detail(self, seat: Fighter) -> dict[str, Any] | None:
        fought = [side for side in self.sides_of(seat.key) if side.last_exchange]
        if not fought:
            return None
        return {"strokes": fought[-1].last_exchange, "order": fought[-1].last_order}

    def _condition(self, fighter: Fighter) -> Condition:
        sides = self.sides_of(fighter.key)
        return sides[-1].condition if sides else Condition()

    def _life(self, condition: Condition) -> int:
        return self.options.vie - condition.wounds

    def _card(self, fighter: Fighter) -> dict[str, Any]:
        """What anyone may know of him."""
        condition = self._condition(fighter)
        return fighter.model_dump(include={"name", "announced_as", "in_play", "mastery"}) | {
            "fighting": self.live_match(fighter.key) is not None,
            "life": self._life(condition),
            "condition": condition,
            "past": [side.attitudes for side in self.sides_of(fighter.key) if side.attitudes],
        }
