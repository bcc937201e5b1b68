"""Legal moves for a fighter: shown in refusals and help, and played by simulated players."""

from random import Random

from parsers.moves.attitudes import Attitude, Manoeuvre
from service.rules.core.waits import Example
from service.rules.games.attitudes.state import AttitudesOptions, Fighter, Order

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
