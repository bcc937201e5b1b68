"""What a fighter may sign up with and order, and examples of it."""

from random import Random

from parsers.moves import attitudes
from parsers.moves.attitudes import Attitude, Manoeuvre, Masteries
from service.rules.core.notices import Refusal
from service.rules.core.waits import Example
from service.rules.games.attitudes.state import AttitudesOptions, Condition, Fighter, Order

# Which orders a fighter may give, as he and his opponent stand.

DEFAULT_ORDER = Order(attitude=Attitude.GARDE)
MANOEUVRES: dict[Attitude, tuple[Manoeuvre, ...]] = {
    Attitude.GARDE: (),
    Attitude.ASSAUT: (
        Manoeuvre.PUSH,
        Manoeuvre.DISARM,
        Manoeuvre.BREAK_WEAPON,
        Manoeuvre.BREAK_ARMOUR,
    ),
    Attitude.RUSE: (Manoeuvre.DISARM, Manoeuvre.TRIP, Manoeuvre.DISTRACT, Manoeuvre.PIERCE),
}
_ON_WEAPON = (Manoeuvre.DISARM, Manoeuvre.BREAK_WEAPON)
_ON_ARMOUR = (Manoeuvre.PIERCE, Manoeuvre.BREAK_ARMOUR)


def order_of(move: attitudes.Order, own: Condition, other: Condition) -> Order:
    if not move.attitudes:
        raise Refusal("attitude_missing")
    if len(move.attitudes) > 1:
        raise Refusal("several_attitudes", attitudes=move.attitudes)
    if len(move.manoeuvres) > 1:
        raise Refusal("several_manoeuvres", manoeuvres=move.manoeuvres)
    order = Order(attitude=move.attitudes[0], manoeuvre=next(iter(move.manoeuvres), None))
    if objection := _objection(order, own, other):
        raise objection
    return order


def legal_orders(own: Condition, other: Condition) -> list[Order]:
    orders = (
        Order(attitude=attitude, manoeuvre=manoeuvre)
        for attitude, manoeuvres in MANOEUVRES.items()
        for manoeuvre in (None, *manoeuvres)
    )
    return [order for order in orders if _objection(order, own, other) is None]


def _objection(order: Order, own: Condition, other: Condition) -> Refusal | None:
    allowed = MANOEUVRES[order.attitude]
    if order.attitude is Attitude.ASSAUT and own.hindrance is Manoeuvre.PUSH:
        return Refusal("pushed_back").about("attitudes", "manoeuvres")
    if order.manoeuvre and order.manoeuvre not in allowed:
        return Refusal("foreign_manoeuvre", allowed=allowed, **order.model_dump()).about(
            "manoeuvres"
        )
    if order.manoeuvre in _ON_WEAPON and not other.armed:
        return Refusal("no_weapon_to_aim_at").about("manoeuvres")
    if order.manoeuvre in _ON_ARMOUR and other.armour_broken:
        return Refusal("no_armour_to_aim_at").about("manoeuvres")
    return None


# A fighter's maîtrise in each attitude, from his sign-up.


def even_share(options: AttitudesOptions) -> int:
    return min(options.points // len(Attitude), options.maitrise_max)


def mastery_of(sign_up: Masteries, options: AttitudesOptions) -> dict[Attitude, int]:
    given = {Attitude(name): values for name, values in sign_up.stated.items()}
    left_out = [attitude for attitude in Attitude if attitude not in given]
    if left_out and (sign_up.unlabelled or len(sign_up.rest) > 1):
        raise Refusal("mastery_unlabelled")
    if not (given or sign_up.rest) and sign_up.each is None:
        return dict.fromkeys(Attitude, even_share(options))
    mastery = {
        attitude: _single(attitude, given.get(attitude) or (sign_up.each or 0,))
        for attitude in Attitude
    }
    for attitude in sign_up.rest:
        mastery[attitude] += max(options.points - sum(mastery.values()), 0)
    for attitude, value in mastery.items():
        if value > options.maitrise_max:
            raise Refusal("mastery_too_high", attitude=attitude, value=value).about(attitude)
    if sum(mastery.values()) > options.points:
        raise Refusal("mastery_over_budget", spent=sum(mastery.values())).about(*Attitude)
    return mastery


def _single(attitude: Attitude, values: tuple[float, ...]) -> int:
    if len(values) > 1:
        raise Refusal("mastery_twice", attitude=attitude)
    if values[0] < 0 or values[0] != int(values[0]):
        raise Refusal("mastery_not_whole", attitude=attitude).about(attitude)
    return int(values[0])


# Legal moves for a fighter: shown in refusals and help, and played by simulated players.

_MANOEUVRE_ODDS = 0.3
_WORDINGS = {
    Manoeuvre.PUSH: "je fais reculer mon adversaire",
    Manoeuvre.BREAK_WEAPON: "je détruis son arme",
    Manoeuvre.BREAK_ARMOUR: "je détruis son armure",
    Manoeuvre.DISARM: "je désarme mon adversaire",
    Manoeuvre.TRIP: "je fais tomber mon adversaire",
    Manoeuvre.DISTRACT: "je distrais mon adversaire",
    Manoeuvre.PIERCE: "j’ignore son armure",
}


def sign_up(options: AttitudesOptions, pick: Random) -> Example:
    """Every point that can be placed is."""
    mastery, most = {}, options.maitrise_max
    left = min(options.points, most * len(Attitude))
    for placed, attitude in enumerate(pick.sample(list(Attitude), len(Attitude)), 1):
        room_elsewhere = most * (len(Attitude) - placed)
        mastery[attitude] = pick.randint(max(left - room_elsewhere, 0), min(left, most))
        left -= mastery[attitude]
    figures = ", ".join(f"{attitude.capitalize()} {mastery[attitude]}" for attitude in Attitude)
    return Example("Pour vous inscrire", f"Je m’inscris ({figures})", private=False)


def order(fighter: Fighter, legal: list[Order], pick: Random) -> Example:
    """He leans to what he masters."""
    plain = [order for order in legal if order.manoeuvre is None]
    chosen = pick.choices(plain, [2 + fighter.mastery[order.attitude] for order in plain])[0]
    special = [order for order in legal if order.manoeuvre and order.attitude is chosen.attitude]
    if special and pick.random() < _MANOEUVRE_ODDS:
        chosen = pick.choice(special)
    return Example("Pour l’échange", _written(chosen), private=True)


def _written(order: Order) -> str:
    attitude = order.attitude.capitalize()
    return f"{attitude}, {_WORDINGS[order.manoeuvre]}" if order.manoeuvre else attitude
