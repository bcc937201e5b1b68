"""The course of a match: the annonces, each round's luck, and how it ends."""

from abc import ABC
from typing import Any

from parsers.moves.armure import Action
from service.rules.core.dice import Roll
from service.rules.core.notices import Kind, Refusal
from service.rules.core.waits import Turning, Wait
from service.rules.games.armure import examples
from service.rules.games.armure.blows import fight
from service.rules.games.armure.options import ArmureOptions
from service.rules.games.armure.orders import Footing, repeated
from service.rules.games.armure.state import (
    Annonce,
    ArmureState,
    Condition,
    Duellist,
    Fighter,
    Order,
)
from service.rules.games.armure.tale import Teller, silenced
from service.rules.kits.tournament import Match, Tournament

STAYS_DOWN = 1


class Arena(Tournament[ArmureOptions, ArmureState, Fighter, Duellist], ABC):
    side_type = Duellist
    bout_name = "round"

    def footing(self, fighter: Fighter, side: Duellist | None) -> Footing:
        options, kit = self.options, fighter.kit(self.options)
        if side is None:
            return Footing(options, fighter, kit, Condition(life=fighter.full_life(options)), 0)
        luck = side.luck.value if side.luck else 0
        return Footing(options, fighter, side.kit or kit, side.condition, luck)

    def footing_of(self, side: Duellist) -> Footing:
        return self.footing(self.seat(side.seat), side)

    def match_drawn(self, match: Match[Duellist]) -> None:
        for side in match.sides:
            fighter, foe = self.seat(side.seat), self.seat(match.facing(side).seat)
            terror = max(fighter.charisme - foe.charisme, 0) * self.options.terreur
            side.condition = Condition(life=fighter.full_life(self.options), terror=terror)
        first, rolls = self.toss(match)
        name, foe_name = (self.seat(side.seat).style for side in (first, match.facing(first)))
        self.announce("first_to_announce", name=name, foe=foe_name)
        if rolls:
            self.announce_figures("coin", names=self.fighters(match), rolls=rolls)

    def prelude(self, match: Match[Duellist]) -> Wait | None:
        if match.sides[0].kit is not None:
            return None
        silent = tuple(side.seat for side in match.sides if not self.has_announced(match, side))
        label = f"{' contre '.join(self.fighters(match))}, annonces"
        return Wait(match.wait, label, self.options.delai, awaited=silent)

    def has_announced(self, match: Match[Duellist], side: Duellist) -> bool:
        return any(annonce.match == match.number for annonce in self.seat(side.seat).annonces)

    def prelude_expired(self, match: Match[Duellist]) -> None:
        self.turning = Turning.INTERLUDE
        teller, entries = Teller(self.turn_of), []
        for side in match.sides:
            fighter = self.seat(side.seat)
            block = "enters" if self.has_announced(match, side) else "enters_unannounced"
            side.kit = fighter.kit(self.options)
            entries.append(teller.event(block, name=fighter.style, kit=side.kit))
            fighter.annonces = [Annonce(kit=annonce.kit) for annonce in fighter.annonces[-1:]]
        for side in match.sides:
            if side.condition.terror:
                name, foe = (self.seat(one.seat).style for one in (side, match.facing(side)))
                entries.append(teller.event("terror", name=name, foe=foe))
        self.announce("entrance", names=self.fighters(match), events=entries)
        self.announce_figures(
            "entrance_figures", cards=[self.card(self.footing_of(side)) for side in match.sides]
        )
        self.first_bout(match)

    def change_kit(self, match: Match[Duellist], side: Duellist) -> None:
        """Both orders were written for the old kit, so the round opens afresh, on the same luck."""
        fighter = self.seat(side.seat)
        if side.kit == fighter.kit(self.options):
            raise Refusal("kit_unchanged").unmendable()
        side.kit = fighter.kit(self.options)
        self.turning = Turning.INTERLUDE
        self.open_wait(match)
        self.announce("kit_changed", name=fighter.style, kit=side.kit)
        self.announce_figures("entrance_figures", cards=[self.card(self.footing_of(side))])
        for each in match.sides:
            each.order, each.keeps_order = None, False
            self._tell_luck(match, each)

    def bout_opened(self, match: Match[Duellist]) -> None:
        for side in match.sides:
            side.luck = self.dice.d6()
        for side in match.sides:
            self._tell_luck(match, side)

    def _tell_luck(self, match: Match[Duellist], side: Duellist) -> None:
        if side.luck is None:
            return
        order = side.order or (self.last_order(match, side) if side.keeps_order else None)
        data = self.own_view(match, side, order) | {
            "examples": [examples.draft(self.footing_of(side))]
        }
        self.notify(
            self.seat(side.seat).member, Kind.SECRET, "private#luck", data, match.wait, "luck"
        )

    def brief(self, seat: Fighter) -> None:
        if live := self.live_match(seat.key):
            self._tell_luck(*live)

    def last_order(self, match: Match[Duellist], side: Duellist) -> Order | None:
        return repeated(side.last_round[0], self.footing_of(side)) if side.last_round else None

    def resolve(self, match: Match[Duellist]) -> None:
        plays = fight(match.sides, [self.footing_of(side) for side in match.sides])
        for side, own, other in zip(match.sides, plays, reversed(plays), strict=True):
            side.condition = own.after.model_copy(deep=True)
            side.last_round, side.order = [own, other], None
        teller = Teller(self.turn_of)
        self.announce(
            "clash",
            names=self.fighters(match),
            bout=match.bout,
            vannes=teller.vannes(plays),
            events=teller.exchange(plays) if self.options.recit == "heraut" else [],
        )
        self.announce_figures("clash_figures", bout=match.bout, plays=plays)
        if fallen := [side for side in match.sides if side.condition.unconscious]:
            self._knock_out(match, fallen, by_vanne=silenced(plays))
        elif match.bout < self.options.rounds_max:
            self.next_bout(match)
        else:
            scores = [-side.condition.damage_taken for side in match.sides]
            self.end_match(match, [self._lesser(match, scores, "judges_decide").seat])

    def _knock_out(self, match: Match[Duellist], fallen: list[Duellist], *, by_vanne: bool) -> None:
        teller, events = Teller(self.turn_of), []
        for side in fallen:
            block = "stunned" if side.condition.stunned else "shamed" if by_vanne else "collapses"
            events.append(teller.event(block, name=self.seat(side.seat).style))
        self.announce("told", events=events)
        loser = fallen[0]
        if len(fallen) > 1:
            scores = [side.condition.life + side.condition.terror for side in match.sides]
            loser = self._lesser(match, scores, "both_fall")
        rolls, events = [self.dice.d6() for _ in fallen], []
        for side, roll in zip(fallen, rolls, strict=True):
            side.bedridden = roll.value == STAYS_DOWN
            block = "bedridden" if side.bedridden else "wakes"
            events.append(teller.event(block, name=self.seat(side.seat).style))
        self.announce("told", events=events)
        names = [self.seat(side.seat).name for side in fallen]
        self.announce_figures("waking_figures", names=names, rolls=rolls)
        self.end_match(match, [s.seat for s in match.sides if s is loser or s.bedridden])

    def _lesser(self, match: Match[Duellist], scores: list[int], block: str) -> Duellist:
        """The one with the lower score, or whom the coin does not pick."""
        tied = scores[0] == scores[1]
        better, rolls = match.sides[scores.index(max(scores))], list[Roll]()
        if tied:
            better, rolls = self.toss(match)
        self.announce(block, name=self.seat(better.seat).style, by_coin=tied)
        self.announce_figures(
            f"{block}_figures", names=self.fighters(match), scores=scores, rolls=rolls
        )
        return match.facing(better)

    def match_ended(self, match: Match[Duellist], *, by_forfeit: bool) -> None:
        if match.winner is None:
            self.announce("no_winner")
            return
        teller = "heraut" if by_forfeit else self.options.recit
        self.announce("match_won", name=self.seat(match.winner).style, teller=teller)

    def card(self, footing: Footing) -> dict[str, Any]:
        """What anyone may know of a fighter."""
        fighter = footing.fighter
        return fighter.model_dump(exclude={"annonces"}) | {
            "kit": footing.kit,
            "condition": footing.condition,
            "defence": footing.defence,
        }

    def own_view(
        self, match: Match[Duellist], side: Duellist, order: Order | None
    ) -> dict[str, Any]:
        """What he alone may know of the open round."""
        footing = self.footing_of(side)
        recoveries = footing.recoveries()
        ready = footing.after(order.actions if order else recoveries)
        return {
            "bout": match.bout,
            "own": self.card(footing),
            "foe": self.card(self.footing_of(match.facing(side))),
            "luck": side.luck,
            "movement": footing.movement,
            "budget": footing.budget,
            "costs": {
                action: footing.cost(action)
                for action in Action
                if not footing.obstacle(action, recoveries)
            },
            "weapons": list(ready.striking.values()),
            "most_guards": ready.most_guards,
            "order": order,
            "means": footing.means(order.actions if order else ()),
            "kept": side.keeps_order,
        }
