"""From what was read to a legal order, and what it costs."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from parsers.french.terms import Figure as Number
from parsers.moves import escrime_order
from parsers.moves.escrime_coups import CoupMove, Style, StyleMove, Zone
from parsers.moves.escrime_order import Garde
from service.rules.core.figures import Table
from service.rules.core.notices import Refusal
from service.rules.games.escrime.options import EscrimeOptions
from service.rules.games.escrime.state import (
    Coup,
    Fencer,
    Figure,
    Order,
)
from service.rules.games.escrime.styles import CHASSES, CIRCULAIRES
from service.rules.kits.points import single_figure


def order_of(
    move: escrime_order.Order, fencer: Fencer, style: int, options: EscrimeOptions
) -> Order:
    if move.unclear:
        raise Refusal(move.unclear[0], written=move.unclear[1])
    if move.unlabelled:
        raise Refusal("figure_unlabelled", figures=move.unlabelled[:3])
    if twice := [zone for zone, count in Counter(move.parades).items() if count > 1]:
        raise Refusal("parade_twice", zone=twice[0])
    if move.excess and not options.depassement:
        raise Refusal("not_played_here", left_out="dépassement").about("excess")
    coups = _coups(move.coups, options.styles)
    total = single_figure(move.attack, "attaque")
    excess = _excess(move.excess, total, fencer)
    attack = _added(total, fencer, excess)
    given = single_figure(move.defence, "défense")
    defence = int(given.value) if given else 0
    is_halved = move.halves and not (total or given)
    if defence < 0:
        raise Refusal("defence_below_zero")
    actions = len(move.parades) + sum(coup.zone is not None for coup in coups)
    rest = max(fencer.intelligence - actions - attack - defence, 0)
    if is_halved:
        attack, defence = rest // 2, rest - rest // 2
    order = Order(
        attack=rest if move.rest == "attack" and not total else attack,
        defence=rest if move.rest == "defence" and not given else defence,
        excess=excess,
        garde=single_garde(move.gardes),
        parades=move.parades,
        coups=coups,
    )
    strikes = any(coup.zone for coup in coups) or Style.RIPOSTE in order.styles
    if (order.attack or order.excess) and not strikes:
        raise Refusal("nothing_to_strike_with", base=fencer.base)
    if overspent := [bill for bill in bills(order, fencer, style) if bill["spent"] > bill["means"]]:
        raise Refusal("overspent", bills=overspent)
    return order


def default_order(fencer: Fencer) -> Order:
    return Order(defence=fencer.intelligence)


def single_garde(gardes: Collection[Garde | None]) -> Garde | None:
    if None in gardes:
        raise Refusal("unknown_garde")
    if len(gardes) > 1:
        raise Refusal("several_gardes", gardes=[garde for garde in Garde if garde in gardes])
    return next(iter(gardes), None)


def bills(order: Order, fencer: Fencer, style: int) -> list[dict[str, Any]]:
    """The Intelligence and the Style that it spends, line by line."""
    floor = fencer.base + order.excess
    coups = list(enumerate(order.coups, 1))
    intelligence: list[dict[str, Any]] = [
        {"item": "attack", "cost": order.attack, "floor": floor, "excess": order.excess},
        {"item": "defence", "cost": order.defence},
        *({"item": "parade", "cost": 1, "zone": zone} for zone in order.parades),
        *({"item": "coup", "cost": 1, "coup": n, "zone": c.zone} for n, c in coups if c.zone),
    ]
    figures: list[dict[str, Any]] = [
        {"item": "style", "cost": figure.cost, "coup": n, "style": figure.style}
        for n, coup in coups
        for figure in coup.figures
    ]
    return [
        {
            "name": name,
            "lines": [line for line in lines if line["cost"]],
            "spent": sum(line["cost"] for line in lines),
            "means": means,
        }
        for name, lines, means in (
            ("Intelligence", intelligence, fencer.intelligence),
            ("Style", figures, style),
        )
    ]


def _excess(asked: Collection[float | None], total: Number | None, fencer: Fencer) -> int:
    figures = tuple(Number(points, signed=False) for points in asked if points is not None)
    if figure := single_figure(figures, "dépassement"):
        if not 0 <= figure.value <= fencer.force_left:
            raise Refusal("excess_too_great", base=fencer.base, left=fencer.force_left)
        return int(figure.value)
    if not asked:
        return 0
    if total is None or total.signed:
        return fencer.force_left
    return max(min(fencer.force_left, int(total.value) - fencer.base), 0)


def _added(total: Number | None, fencer: Fencer, excess: int) -> int:
    if total is None:
        return 0
    added = int(total.value) - (0 if total.signed else fencer.base + excess)
    if added < 0:
        raise Refusal("attack_below_base", base=fencer.base, excess=excess)
    return added


def _coups(moves: Sequence[CoupMove], costs: Table) -> tuple[Coup, ...]:
    numbers = [rank if m.number is None else m.number for rank, m in enumerate(moves, 1)]
    if sorted(numbers) != list(range(1, len(moves) + 1)):
        raise Refusal("coups_misnumbered", numbers=numbers)
    by_number = dict(zip(numbers, moves, strict=True))
    coups = tuple(_coup(number, by_number[number], costs) for number in sorted(numbers))
    styles = Order(coups=coups).styles
    if CHASSES.keys() <= set(styles):
        raise Refusal("both_chasses")
    if sum(style in CIRCULAIRES for style in styles) > 1:
        raise Refusal("two_circulaires")
    return coups


def _coup(number: int, move: CoupMove, costs: Table) -> Coup:
    if move.zone is None and (move.must_strike or not move.styles):
        raise Refusal("coup_without_zone", coup=number)
    figures = tuple(_figure(style, number, move.zone, costs) for style in move.styles)
    if twice := [s for s, count in Counter(f.style for f in figures).items() if count > 1]:
        raise Refusal("style_twice", style=twice[0], coup=number)
    return Coup(zone=move.zone, figures=figures)


def _figure(move: StyleMove, coup: int, target: Zone | None, costs: Table) -> Figure:
    style = move.style or next((s for s, zones in CIRCULAIRES.items() if target in zones), None)
    if style is None:
        raise Refusal("which_circulaire", coup=coup)
    if style is Style.ESQUIVE:
        if move.zone is None or not move.points or move.points < 1 or move.points % 1:
            raise Refusal("esquive_incomplete")
        return Figure(style=style, cost=int(move.points), zone=move.zone)
    if style is Style.RIPOSTE:
        if not (zone := move.zone or target):
            raise Refusal("riposte_without_zone", coup=coup)
        return Figure(style=style, cost=costs[style], zone=zone)
    return Figure(style=style, cost=costs[style])
