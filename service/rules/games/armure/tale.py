"""A round as a row of events, each of which `tale.j2` turns into a sentence."""

from collections.abc import Callable, Iterator
from typing import Any

from parsers.moves.armure import Action, Hand
from service.rules.games.armure.state import (
    Blow,
    Play,
)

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
