"""The course of a match: the annonces, each round's arithmetic and tale, and how it ends."""

from abc import ABC
from collections.abc import Callable, Iterator
from typing import Any

from parsers.moves.armure import Action, Hand, Zone
from parsers.moves.armure_annonce import Weapon
from service.rules.core.dice import Roll
from service.rules.core.notices import Kind, Refusal
from service.rules.core.waits import Turning, Wait
from service.rules.games.armure import orders
from service.rules.games.armure.armoury import ARMOURS
from service.rules.games.armure.orders import Footing, default_order, repeated
from service.rules.games.armure.state import (
    Annonce,
    ArmureOptions,
    ArmureState,
    Blow,
    Condition,
    Duellist,
    Fighter,
    Order,
    Play,
)
from service.rules.kits.tournament import Match, Tournament

# The arithmetic of one round.

ZONE_VALUES = {
    Zone.HEAD: -2,
    Zone.CHEST: 1,
    Zone.WEAPON_ARM: -1,
    Zone.SHIELD_ARM: -1,
    Zone.LEGS: -1,
}
FLAIL_BONUS = 2
SECOND_WEAPON = -2
ON_THE_GROUND = -2
VANNE_DAMAGE = 1


def fight(sides: list[Duellist], footings: list[Footing]) -> list[Play]:
    """Both lists have the first seat first. Each play ends with the state that it leaves him in."""
    plays = [_prepare(side, footing) for side, footing in zip(sides, footings, strict=True)]
    ready = [f.after(play.order.actions) for f, play in zip(footings, plays, strict=True)]
    for play, other in (plays, reversed(plays)):
        if play.order.vanne:
            other.after.suffer(VANNE_DAMAGE)
    if any(play.after.unconscious for play in plays):
        return plays
    # `ready` is left as it is, so that neither blow feels the other's effects.
    for (play, other), footing in zip((plays, plays[::-1]), ready, strict=True):
        play.blows = [_blow(hand, footing, play, other) for hand in footing.striking]
        play.after.flail_resting = Weapon.FLAIL in footing.striking.values() and (
            not footing.condition.flail_resting
        )
        for blow in play.blows:
            blow.absorbed = min(blow.damage, other.after.terror)
            other.after.suffer(blow.damage)
            blow.effect = _cripple(other, blow.zone) if blow.critical else None
    return plays


def _prepare(side: Duellist, footing: Footing) -> Play:
    assert side.luck is not None
    order = side.order or default_order(footing)
    means, condition = footing.means(order.actions), footing.after(order.actions).condition
    return Play(
        name=footing.fighter.name,
        style=footing.fighter.style,
        kit=footing.kit,
        luck=side.luck,
        budget=footing.budget,
        means=means,
        order=order,
        by_default=side.order is None,
        on_the_ground=condition.down,
        defence=means.defence + order.points.defence + ON_THE_GROUND * condition.down,
        after=condition,
    )


def _blow(hand: Hand, footing: Footing, play: Play, other: Play) -> Blow:
    weapon, order = footing.striking[hand], play.order
    zone = order.aims[0 if hand is Hand.MAIN else -1]
    modifiers = {
        "weapon": _weapon_bonus(weapon, footing, other),
        "zone": ZONE_VALUES[zone],
        "second": SECOND_WEAPON * (hand is Hand.SECOND),
        "ground": ON_THE_GROUND * play.on_the_ground,
    }
    attack = play.means.attack + order.points.attack + sum(modifiers.values())
    margin, parried = attack - other.defence, zone in other.order.guards
    charges = hand is Hand.MAIN and Action.CHARGE in order.actions
    doubled = charges and Action.DODGE not in other.order.actions
    threshold = footing.options.critical_margin - (weapon is Weapon.DAGGER)
    return Blow(
        hand=hand,
        weapon=weapon,
        zone=zone,
        modifiers={cause: value for cause, value in modifiers.items() if value},
        attack=attack,
        parried=parried,
        margin=margin,
        doubled=doubled,
        damage=0 if parried else max(margin, 0) * (2 if doubled else 1),
        critical=not parried and margin >= threshold,
    )


def _weapon_bonus(weapon: Weapon, footing: Footing, other: Play) -> int:
    if weapon is Weapon.FLAIL:
        return 0 if footing.condition.flail_resting else FLAIL_BONUS
    return int(weapon is (Weapon.HAMMER if ARMOURS[other.kit.armour].rigid else Weapon.AXE))


def _cripple(struck: Play, zone: Zone) -> str | None:
    """Apply a critical, and name what it changed."""
    condition, kit = struck.after, struck.kit
    if zone is Zone.HEAD and not condition.stunned:
        condition.stunned = True
        return "stunned"
    if zone is Zone.LEGS and not condition.down:
        condition.down = True
        return "felled"
    if zone is Zone.WEAPON_ARM and Hand.MAIN not in condition.dropped:
        condition.dropped.append(Hand.MAIN)
        return "main_dropped"
    if zone is Zone.SHIELD_ARM and kit.shield and not condition.shield_broken:
        condition.shield_broken = True
        return "shield_broken"
    if zone is Zone.SHIELD_ARM and kit.second and Hand.SECOND not in condition.dropped:
        condition.dropped.append(Hand.SECOND)
        return "second_dropped"
    return None


# A round as a row of events, each of which `tale.j2` turns into a sentence.

Event = dict[str, Any]
_HEAVY_DAMAGE = 4
_NEAR_MISS = -1
_LOW_LIFE = 2


class Teller:
    """`turn_of` counts each kind of event apart, so that its phrasings take turns."""

    def __init__(self, turn_of: Callable[[str], int]) -> None:
        self._turn_of = turn_of

    def event(self, block: str, **data: Any) -> Event:
        return {"block": block, "take": self._turn_of(block), **data}

    def vannes(self, plays: list[Play]) -> list[Event]:
        return [
            self.event("vanne", name=play.style, foe=other.style, words=play.order.vanne)
            for play, other in (plays, plays[::-1])
            if play.order.vanne
        ]

    def exchange(self, plays: list[Play]) -> list[Event]:
        """Both strike at once, so the weightier blows are told last."""
        pairs = sorted(
            [(plays[0], plays[1]), (plays[1], plays[0])],
            key=lambda pair: (pair[1].after.unconscious, sum(b.damage for b in pair[0].blows)),
        )
        events = [event for play, _ in pairs for event in self._recoveries(play)]
        if not silenced(plays):
            events += [event for pair in pairs for event in self._attacks(*pair)]
        if not any(play.after.unconscious for play in plays):
            events += [self.event("spent", name=p.style) for p, other in pairs if _wanes(p, other)]
        return events

    def _recoveries(self, play: Play) -> Iterator[Event]:
        if Action.GET_UP in play.order.actions:
            yield self.event("gets_up", name=play.style)
        if Action.PICK_UP in play.order.actions:
            yield self.event("picks_up", name=play.style)

    def _attacks(self, play: Play, other: Play) -> Iterator[Event]:
        names = {"name": play.style, "foe": other.style}
        if not play.blows:
            yield self.event("unarmed" if Hand.MAIN in play.after.dropped else "winds_up", **names)
        if Action.DODGE in other.order.actions and Action.CHARGE not in play.order.actions:
            yield self.event("dodges_nothing", **names)
        if Action.CHARGE in play.order.actions:
            yield self.event("charges" if play.blows[0].doubled else "charge_dodged", **names)
        for index, blow in enumerate(play.blows):
            outcome = _outcome(blow, other)
            sequel = (
                "second" if index else "charge" if Action.CHARGE in play.order.actions else None
            )
            yield {
                "block": "blow",
                "take": self._turn_of(f"after {sequel}" if sequel else blow.weapon),
                "sequel": sequel,
                "twin": index > 0 and blow.weapon is play.kit.main,
                "from_ground": play.on_the_ground,
                "weapon": blow.weapon,
                "zone": blow.zone,
                "outcome": self.event(outcome, armour=other.kit.armour, **names),
                **names,
            }
            if blow.effect and blow.effect != "stunned":
                lost = other.kit.second if blow.effect == "second_dropped" else other.kit.main
                block = "disarmed" if blow.effect.endswith("dropped") else blow.effect
                yield self.event(block, weapon=lost, **names)


def silenced(plays: list[Play]) -> bool:
    """Whether the vannes ended the match before any blow."""
    return not any(p.blows for p in plays) and any(p.after.unconscious for p in plays)


def _outcome(blow: Blow, struck: Play) -> str:
    if blow.parried:
        return "parried" if blow.margin > 0 else "parried_idly"
    if blow.damage == 0:
        return "near_miss" if blow.margin >= _NEAR_MISS else "glances"
    if blow.absorbed == blow.damage and not blow.critical:
        return "emboldens"
    is_heavy = blow.damage >= _HEAVY_DAMAGE or blow.critical or struck.after.life <= 0
    return "heavy" if is_heavy else "light"


def _wanes(play: Play, other: Play) -> bool:
    return play.after.life <= _LOW_LIFE and any(blow.damage for blow in other.blows)


# The course of a match: the annonces, each round's luck, and how it ends.

STAYS_DOWN = 1


class Arena(Tournament[ArmureOptions, ArmureState, Fighter, Duellist], ABC):
    side_type = Duellist
    bout_name = "round"

    def footing(self, fighter: Fighter, side: Duellist | None) -> Footing:
        if side is None:
            return Footing(self.options, fighter, fighter.kit, Condition(life=fighter.full_life), 0)
        luck = side.luck.value if side.luck else 0
        return Footing(self.options, fighter, side.kit or fighter.kit, side.condition, luck)

    def footing_of(self, side: Duellist) -> Footing:
        return self.footing(self.seat(side.seat), side)

    def match_drawn(self, match: Match[Duellist]) -> None:
        for side in match.sides:
            fighter, foe = self.seat(side.seat), self.seat(match.facing(side).seat)
            terror = max(fighter.charisme - foe.charisme, 0)
            side.condition = Condition(life=fighter.full_life, terror=terror)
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
            side.kit = fighter.kit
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
        if side.kit == fighter.kit:
            raise Refusal("kit_unchanged").unmendable()
        side.kit = fighter.kit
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
            "examples": [orders.draft(self.footing_of(side))]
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
