"""The duel en armure as a game: its moves, and what it shows."""

from collections.abc import Sequence
from random import Random
from typing import Any

from parsers.french.names import Names
from parsers.moves import armure, armure_annonce
from parsers.moves.armure import LEVEL, Action, Hand, Scene
from parsers.moves.armure_annonce import Armour
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import InAFete, Simulated
from service.rules.core.characteristics import bands, grid_values
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Misdirected, OutOfTurn, Refusal, WrongChannel
from service.rules.core.state import Seat, Stage
from service.rules.core.surroundings import BARRED, BEDRIDDEN, Fact
from service.rules.core.waits import Example, Length, prompt_waits
from service.rules.games.armure import examples
from service.rules.games.armure.armoury import allowed_armours, kit_of
from service.rules.games.armure.options import LEVELS, ArmureOptions
from service.rules.games.armure.orders import order_of
from service.rules.games.armure.rounds import Arena
from service.rules.games.armure.state import (
    Annonce,
    ArmureState,
    Duellist,
    Fighter,
)


class Armure(Arena, Simulated, InAFete):
    id = "armure"
    title = "Duel en armure"
    pitch = "Un tournoi à pied, où chacun choisit arme et armure, puis place ses coups en secret."
    options_type = ArmureOptions
    state_type = ArmureState
    vocabulary = armure.VOCABULARY
    prizes = ("champion",)
    labels = {"defense": "Défense", "a_terre": "À terre", "desarme": "Désarmé", "alite": "Alité"}
    characteristics = ("force", "intelligence", "charisme")

    @classmethod
    def round_length(cls, options: ArmureOptions, number: int) -> Length:
        return prompt_waits(options) + prompt_waits(options, usual=6, most=options.rounds_max)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Fighter:
        values, forces = grid_values(sign_up, self.characteristics), self.options.forces
        if values["force"] not in forces:
            limits = {"least": forces[0], "most": forces[-1]}
            raise Refusal("wrong_arena", force=values["force"], **limits).unmendable()
        fighter = Fighter.model_validate({**dict(seat), **values, "level": _level(sign_up)})
        if earlier := self.seat_of(seat.member):
            fighter.annonces = [
                annonce
                for annonce in earlier.annonces
                if annonce.kit.armour in self._armours(fighter)
                if not message.is_again(annonce.post)
            ]
        return fighter

    def scene(self, message: Message, seat: Fighter | None) -> Scene:
        live = self.live_match(seat.key) if seat else None
        has_announced = self.has_announced(*live) if live else bool(seat and seat.annonces)
        may_equip = self._may_equip(seat) or self._may_amend(message, seat)
        footing = self.footing_of(live[1]) if live else None
        ready = footing and footing.after((Action.GET_UP,))
        return Scene(may_equip, has_announced, ready is not None and not ready.striking)

    def play(self, move: Move, message: Message, seat: Fighter | None) -> bool:
        if isinstance(move, armure.Order):
            self._take_order(message, seat, move)
            return True
        return isinstance(move, armure_annonce.Annonce) and self._take_annonce(message, seat, move)

    def _may_equip(self, fighter: Fighter | None) -> bool:
        """Before his first match, and before each round 1. At other times it is role-play."""
        if fighter is None or not fighter.in_play or self.state.stage is Stage.OVER:
            return False
        side = self._last_side(fighter)
        return side is None or (side.kit is None and self.live_match(fighter.key) is not None)

    def _may_amend(self, message: Message, fighter: Fighter | None) -> bool:
        """Round 1 opens on the second annonce, so the arbiter may mend one until it is resolved."""
        live = self.live_match(fighter.key) if fighter else None
        if live is None or message.channel is not Channel.ENTERED:
            return False
        return live[0].bout == 1 and live[1].kit is not None

    def _take_annonce(
        self, message: Message, fighter: Fighter | None, move: armure_annonce.Annonce
    ) -> bool:
        if fighter and self._may_amend(message, fighter):
            self._equip(fighter, move, message, None)
            self.change_kit(*self.fighting(fighter))
            return True
        if fighter is None or not self._may_equip(fighter):
            if fighter and not message.is_public:
                raise (OutOfTurn if message.channel is Channel.ENTERED else Misdirected)(
                    "annonce_too_late"
                )
            return False
        if message.channel is Channel.PM:
            raise WrongChannel("annonce_by_pm")
        live = self.live_match(fighter.key)
        settled = self.has_announced(*live) if live else bool(fighter.annonces)
        if settled and not move.declared and fighter.kit(self.options).holds(move):
            return False  # he only tells of what he already carries
        match = live[0] if live and live[0].wait not in message.unannounced else None
        self._equip(fighter, move, message, match.number if match else None)
        if match and all(self.has_announced(match, side) for side in match.sides):
            self.prelude_expired(match)
        return True

    def _equip(
        self, fighter: Fighter, move: armure_annonce.Annonce, message: Message, match: int | None
    ) -> None:
        kit = kit_of(move, self._armours(fighter), self.options)
        fighter.annonces.append(Annonce(kit=kit, post=message.post, match=match))

    def _armours(self, fighter: Fighter) -> list[Armour]:
        others = {seat.key: seat.name for seat in self.seats}
        elite = any(
            Names(others | {fighter.key: name}).named(chosen, beginnings=False).key == fighter.key
            for chosen in self.options.elite
            for name in (fighter.name, *fighter.former_names)
        )
        return allowed_armours(fighter.level, self.options, elite=elite)

    def _take_order(self, message: Message, seat: Fighter | None, move: armure.Order) -> None:
        match, side = self.ordering(message, seat)
        if not move.only_keeps:
            side.order = order_of(move, self.footing_of(side))
        self.confirm_order(match, side, keeps=move.keeps)
        view = self.own_view(match, side, side.order)
        self.acknowledge(self.seat(side.seat).member, "order_taken", wait=match.wait, **view)

    def _last_side(self, fighter: Fighter) -> Duellist | None:
        return next(reversed(self.sides_of(fighter.key)), None)

    def standing(self, seat: Fighter) -> dict[str, Any]:
        side = self._last_side(seat)
        footing = self.footing(seat, side)
        return {
            "vie": footing.condition.life,
            "terreur": footing.condition.terror,
            "defense": footing.defence,
            "a_terre": footing.condition.down,
            "desarme": Hand.MAIN in footing.condition.dropped,
            "alite": side is not None and side.bedridden,
        }

    def facts(self) -> list[Fact]:
        bedridden = [seat for seat in self.seats if self.standing(seat)["alite"]]
        return [*super().facts(), *(Fact(kind=BEDRIDDEN, member=s.member) for s in bedridden)]

    def check_unused(self, lost: Sequence[Fact]) -> None:
        risen = [fact.member for fact in lost if fact.kind == BEDRIDDEN]
        for used in self.around.recall_in_fete(BARRED) if risen else ():
            if used.member in risen:
                raise Refusal("result_used_in_fete", source=used.source)

    def traits(self, seat: Fighter) -> dict[str, str]:
        kit = seat.kit(self.options)
        return {
            "Niveau": str(seat.level),
            **bands(seat, self.characteristics),
            "Arme": kit.main.value,
            "Autre main": "bouclier" if kit.shield else "seconde arme" if kit.second else "rien",
            "Armure": kit.armour.value,
        }

    def examples(self, member: int, pick: Random) -> list[Example]:
        fighter = self.seat_of(member)
        if self.state.stage is Stage.SIGN_UP:
            return [examples.sign_up(self.options.forces, pick)]
        if fighter and self._may_equip(fighter):
            return [examples.annonce(self._armours(fighter), self.options, pick)]
        live = self.live_match(fighter.key) if fighter else None
        return [examples.order(self.footing_of(live[1]), pick)] if live else []

    def tableau(self) -> dict[str, Any]:
        forces = self.options.forces
        return {
            "forces": [forces[0], forces[-1]],
            "critical": self.options.critical_margin,
            "fighters": [self._entry(fighter) for fighter in self.seats],
            "bracket": self.bracket(),
        }

    def situation(self, member: int) -> dict[str, Any]:
        fighter = self.seat_of(member)
        live = self.live_match(fighter.key) if fighter else None
        view = self.own_view(*live, live[1].order) if live and live[1].luck else None
        return {"fighter": fighter and self._entry(fighter), "round": view}

    def detail(self, seat: Fighter) -> dict[str, Any] | None:
        fought = [side.last_round for side in self.sides_of(seat.key) if side.last_round]
        return {"plays": fought[-1]} if fought else None

    def _entry(self, fighter: Fighter) -> dict[str, Any]:
        side, live = self._last_side(fighter), self.live_match(fighter.key)
        return self.card(self.footing(fighter, side)) | {
            "fighting": live is not None,
            "kit_settled": (live[1].kit is not None or self.has_announced(*live)) if live else None,
            "kit_named": bool(fighter.annonces),
            "bedridden": side is not None and side.bedridden,
        }


def _level(sign_up: SignUp) -> int:
    levels = sign_up.values.get(LEVEL, ())
    if len(levels) != 1 or levels[0] < 0 or levels[0] != int(levels[0]):
        raise Refusal("level_unclear", given=bool(levels)).about(LEVEL)
    return min(max(int(levels[0]), LEVELS[0]), LEVELS[-1])
