"""The arithmetic of one round.

A dépassement is worked out from an attack total and from the Intelligence spent elsewhere. So all
that leaves a fencer's `Play` for other eyes goes through `account`, which keeps his touches and his
styles: no total, garde, parade or attack that missed, and not which coup bore which style.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from parsers.moves.escrime_coups import Style, Zone
from parsers.moves.escrime_order import Garde
from service.rules.core.game import AnyGame
from service.rules.games.escrime.options import EscrimeOptions
from service.rules.games.escrime.orders import default_order
from service.rules.games.escrime.state import (
    Blade,
    Blow,
    Coup,
    Fencer,
    Order,
    Play,
    Terms,
)
from service.rules.games.escrime.styles import CIRCULAIRES, attack_terms, hindrance

BOTTE = 5
# The margins from which a dépassement shows, weakens the victim's attack, and his defence.
ESTAFILADE, BLESSURE, BLESSURE_GRAVE = 2, 4, 5
_WOUNDS = ("estafilade", "blessure légère", "blessure", "blessure grave")


@dataclass(frozen=True)
class Stance:
    """A fencer as the round finds him."""

    fencer: Fencer
    blade: Blade
    has_initiative: bool
    options: EscrimeOptions

    @property
    def order(self) -> Order:
        return self.blade.order or default_order(self.fencer)

    @property
    def attack(self) -> Terms:
        return _shown(
            ("base", self.fencer.base),
            ("dépassement", self.order.excess),
            ("Intelligence", self.order.attack),
            ("initiative", int(self.has_initiative)),
            ("blessure", -(self.blade.wound >= BLESSURE)),
        )

    @property
    def garde(self) -> Garde | None:
        return self.order.garde or self.blade.last_garde

    def defence(self, zone: Zone) -> Terms:
        garde, worth = self.garde, self.options.gardes
        return _shown(
            ("Intelligence", self.order.defence),
            ("garde", worth[garde] if garde and garde.zone is zone else 0),
            ("parade", worth["parade"] * (zone in self.order.parades)),
            ("blessure", -(self.blade.wound >= BLESSURE_GRAVE)),
        )


def play_of(own: Stance, other: Stance, bout: int) -> Play:
    return Play(
        bout=bout,
        order=own.order,
        by_default=own.blade.order is None,
        garde=own.garde,
        defences={zone: own.defence(zone) for zone in Zone},
        blows=list(_blows(own, other)),
    )


def cruelty_of(play: Play, options: EscrimeOptions) -> int:
    wounds = (_WOUNDS[blow.points - ESTAFILADE] for blow in play.blows if blow.wounds)
    vicious = (style for style in play.order.styles if style is Style.COUP_VICIEUX)
    return sum(options.cruaute[deed] for deed in (*wounds, *vicious))


def excellence_of(play: Play) -> int:
    return sum(blow.points for blow in play.blows)


def worst_wound(play: Play) -> int:
    return max((blow.points for blow in play.blows if blow.wounds), default=0)


def _blows(own: Stance, other: Stance) -> Iterator[Blow]:
    def blow(number: int, zone: Zone, terms: Terms, hindered: int, *, is_riposte: bool) -> Blow:
        margin = _sum(terms) - hindered - _sum(other.defence(zone))
        points = min(max(margin, 0), BOTTE)
        wounds = own.order.excess > 0 and points >= ESTAFILADE
        return Blow(
            coup=number, zone=zone, is_riposte=is_riposte, terms=terms, points=points, wounds=wounds
        )

    answers, has_circled = dict(enumerate(other.order.coups, 1)), False
    for number, coup in enumerate(own.order.coups, 1):
        has_circled = has_circled or any(map(coup.figure, CIRCULAIRES))
        if coup.zone:
            answer = answers.get(number, Coup())
            hindered = hindrance(answer, coup, own.options, has_initiative=own.has_initiative)
            yield blow(
                number,
                coup.zone,
                own.attack + attack_terms(coup, own.options),
                hindered,
                is_riposte=False,
            )
        if (riposte := coup.figure(Style.RIPOSTE)) and riposte.zone:
            terms = own.attack + _shown(
                ("parade circulaire", own.options.attaques[Style.RIPOSTE] * has_circled)
            )
            yield blow(number, riposte.zone, terms, 0, is_riposte=True)


def _shown(*terms: tuple[str, int]) -> Terms:
    return [term for term in terms if term[1]]


def _sum(terms: Terms) -> int:
    return sum(value for _, value in terms)


# What is told of a round: to everyone, and to each fencer.

_STYLES_IN_A_TALE = 3


def account(play: Play, options: EscrimeOptions) -> dict[str, Any]:
    used = Counter(play.order.styles)
    touches = sorted((blow.points, blow.zone, blow.wounds) for blow in play.blows if blow.points)
    return {
        "by_default": play.by_default,
        "styles": [{"name": style, "times": used[style]} for style in Style if used[style]],
        "touches": [{"points": p, "zone": zone, "wounds": wounds} for p, zone, wounds in touches],
        "gained": excellence_of(play),
        "cruelty_gained": cruelty_of(play, options),
    }


def for_the_tale(game: AnyGame, told: dict[str, Any]) -> dict[str, Any]:
    """An account, with the turn of each phrasing. Touches of one quality make one sentence."""
    grouped: dict[int, list[dict[str, Any]]] = {}
    for touch in told["touches"]:
        grouped.setdefault(touch["points"], []).append(touch)
    hits = [
        {
            "points": points,
            "count": len(touches),
            "zones": list(dict.fromkeys(touch["zone"] for touch in touches)),
            "take": game.turn_of("touch"),
            "quality_take": game.turn_of(f"touch {points}"),
        }
        for points, touches in grouped.items()
    ]
    worst = max((touch["points"] for touch in told["touches"] if touch["wounds"]), default=0)
    return told | {
        "manners": [
            {"name": style["name"], "take": game.turn_of(style["name"])}
            for style in told["styles"][:_STYLES_IN_A_TALE]
        ],
        "hits": hits,
        "wound": worst,
        "wound_take": game.turn_of(f"wound {worst}"),
        "take": game.turn_of("absent" if told["by_default"] else "hits" if hits else "no hit"),
    }


def own_account(play: Play, options: EscrimeOptions) -> dict[str, Any]:
    """His order and his own sums."""
    return play.model_dump() | account(play, options)
