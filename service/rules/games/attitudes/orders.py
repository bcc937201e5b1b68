"""Which orders a fighter may give, as he and his opponent stand."""

from parsers.moves import attitudes
from parsers.moves.attitudes import Attitude, Manoeuvre
from service.rules.core.notices import Refusal
from service.rules.games.attitudes.state import Condition, Order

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
