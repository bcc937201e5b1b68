"""The arithmetic of one round."""

from collections.abc import Iterator
from dataclasses import dataclass

from parsers.moves.escrime_blows import Style, Zone
from parsers.moves.escrime_order import Garde
from service.rules.games.escrime.orders import default_order
from service.rules.games.escrime.state import Blade, Blow, Coup, Fencer, Order, Play, Terms
from service.rules.games.escrime.styles import BONUS, CIRCULAIRES, attack_terms, hindrance

BOTTE = 5
# The margins from which a dépassement shows, weakens the victim's attack, and his defence.
ESTAFILADE, BLESSURE, BLESSURE_GRAVE = 2, 4, 5
MOST_CRUELTY = 5


@dataclass(frozen=True)
class Stance:
    """A fencer as the round finds him."""

    fencer: Fencer
    blade: Blade
    has_initiative: bool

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
        return _shown(
            ("Intelligence", self.order.defence),
            ("garde", BONUS * (self.garde is not None and self.garde.zone is zone)),
            ("parade", BONUS * (zone in self.order.parades)),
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


def cruelty_of(play: Play) -> int:
    wounds = sum(blow.points - ESTAFILADE for blow in play.blows if blow.wounds)
    return wounds + play.order.styles.count(Style.COUP_VICIEUX)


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
            hindered = hindrance(answer, coup, has_initiative=own.has_initiative)
            yield blow(
                number, coup.zone, own.attack + attack_terms(coup), hindered, is_riposte=False
            )
        if (riposte := coup.figure(Style.RIPOSTE)) and riposte.zone:
            terms = own.attack + _shown(("parade circulaire", BONUS * has_circled))
            yield blow(number, riposte.zone, terms, 0, is_riposte=True)


def _shown(*terms: tuple[str, int]) -> Terms:
    return [term for term in terms if term[1]]


def _sum(terms: Terms) -> int:
    return sum(value for _, value in terms)
