"""From what was read to a legal order, and what it costs."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from parsers.french.terms import Figure as Number
from parsers.moves import escrime_order
from parsers.moves.escrime_order import CoupMove, Garde, Style, StyleMove, Zone
from service.rules.core.notices import Refusal
from service.rules.core.waits import Example
from service.rules.games.escrime.state import (
    CHASSES,
    CIRCULAIRES,
    COSTS,
    Coup,
    Fencer,
    Figure,
    Order,
)
from service.rules.kits.points import single_figure


def order_of(move: escrime_order.Order, fencer: Fencer, style: int) -> Order:
    if move.unclear:
        raise Refusal(move.unclear[0], written=move.unclear[1])
    if move.unlabelled:
        raise Refusal("figure_unlabelled", figures=move.unlabelled[:3])
    if twice := [zone for zone, count in Counter(move.parades).items() if count > 1]:
        raise Refusal("parade_twice", zone=twice[0])
    coups = _coups(move.coups)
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


def _coups(moves: Sequence[CoupMove]) -> tuple[Coup, ...]:
    numbers = [rank if m.number is None else m.number for rank, m in enumerate(moves, 1)]
    if sorted(numbers) != list(range(1, len(moves) + 1)):
        raise Refusal("coups_misnumbered", numbers=numbers)
    by_number = dict(zip(numbers, moves, strict=True))
    coups = tuple(_coup(number, by_number[number]) for number in sorted(numbers))
    styles = Order(coups=coups).styles
    if CHASSES.keys() <= set(styles):
        raise Refusal("both_chasses")
    if sum(style in CIRCULAIRES for style in styles) > 1:
        raise Refusal("two_circulaires")
    return coups


def _coup(number: int, move: CoupMove) -> Coup:
    if move.zone is None and (move.must_strike or not move.styles):
        raise Refusal("coup_without_zone", coup=number)
    figures = tuple(_figure(style, number, move.zone) for style in move.styles)
    if twice := [s for s, count in Counter(f.style for f in figures).items() if count > 1]:
        raise Refusal("style_twice", style=twice[0], coup=number)
    return Coup(zone=move.zone, figures=figures)


def _figure(move: StyleMove, coup: int, target: Zone | None) -> Figure:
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
        return Figure(style=style, cost=COSTS[style], zone=zone)
    return Figure(style=style, cost=COSTS[style])


# Legal moves for a fencer: shown in refusals and help, and played by simulated players.

_VANNES = (
    "Belle rapière ! Vous a-t-on dit par quel bout elle se tient ?",
    "J’ai vu des girouettes tenir une garde plus ferme.",
    "Ne tremblez pas tant, vous allez moucher les chandelles.",
    "Votre maître d’armes vous a-t-il rendu votre argent ?",
    "Je tâcherai d’épargner votre pourpoint : il est encore dû au tailleur.",
    "Prenez votre temps, la défaite vous attendra.",
    "Vous saluez fort bien ; que n’en restez-vous là !",
    "On m’annonçait une fine lame. Elle est sans doute en retard.",
    "Votre ombre se fend mieux que vous.",
    "Parlez encore : c’est le seul assaut où vous ayez du souffle.",
    "Je vous rendrais bien un point, mais où le mettriez-vous ?",
)
_ATTACKS = (
    "Je salue les tribunes, et le fer sort du fourreau.",
    "Trêve de discours : en garde !",
    "Voyons ce que vaut cette lame.",
    "Deux appels du pied, et je marche.",
)
# How often a first act is a vanne, a later one is, and an order has a dépassement.
_FIRST_VANNES, _LATER_VANNES = 0.55, 0.75
_CHEATS = 0.25
_OPPOSITES = (Style.CHARGE, Style.RETRAITE)


def sign_up(pick: Random) -> Example:
    force, intelligence, charisme = (pick.randint(2, 10) for _ in range(3))
    text = f"Je m’inscris (Force {force}, Intelligence {intelligence}, Charisme {charisme})"
    return Example("Pour vous inscrire", text, private=False)


def act(pick: Random, *, is_first: bool) -> Example:
    garde = f"garde {pick.choice(list(Garde))}, " if is_first else ""
    if pick.random() < (_FIRST_VANNES if is_first else _LATER_VANNES):
        text = f"{pick.choice(_VANNES)} ({garde}vanne)"
    else:
        text = f"{pick.choice(_ATTACKS)} ({garde}j’attaque)"
    return Example("Pour la préparation", text, private=False)


def order(fencer: Fencer, style: int, pick: Random, *, may_be_cruel: bool) -> Example:
    left = fencer.intelligence
    targets = pick.choices(list(Zone), k=min(pick.randint(1, 3), (left + 1) // 2))
    left -= len(targets)
    parades = pick.sample(list(Zone), pick.randint(0, min(left // 2, 2)))
    left -= len(parades)
    attack = pick.randint(0, left) if targets else 0
    cheats = targets and fencer.force_left and may_be_cruel and pick.random() < _CHEATS
    excess = pick.randint(1, fencer.force_left) if cheats else 0
    totals = f"Attaque = {fencer.base + excess + attack}, Défense = {left - attack}"
    lines = [f"{totals}, dépassement {excess}" if excess else totals]
    lines.append(f"Garde {pick.choice([g for g in Garde if g.zone not in parades])}")
    if parades:
        lines.append(", ".join(f"Parade {zone}" for zone in parades))
    coups: list[Zone | None] = [*targets] or [None]
    for number, (zone, figures) in enumerate(
        zip(coups, _figures(coups, style, pick, may_be_cruel=may_be_cruel), strict=True), 1
    ):
        styles = f" ({', '.join(figures)})" if figures else ""
        if zone or figures:
            lines.append(f"Attaque {number} {zone}{styles}" if zone else f"Coup {number}{styles}")
    return Example("Pour le round", "\n".join(lines), private=True)


def _figures(
    coups: list[Zone | None], budget: int, pick: Random, *, may_be_cruel: bool
) -> list[list[str]]:
    """The styles of each coup, bought in a random order for as long as there is Style."""
    offers = [(rank, style) for rank in range(len(coups)) for style in Style]
    pick.shuffle(offers)
    figures: list[list[str]] = [[] for _ in coups]
    barred = set() if may_be_cruel else {Style.COUP_VICIEUX}
    for rank, style in offers:
        cost = COSTS.get(style) or pick.randint(1, 3)
        is_idle = style in CHASSES and coups[rank] not in CHASSES[style]
        cancels = style in _OPPOSITES and any(one in figures[rank] for one in _OPPOSITES)
        if cost > budget or style in barred or is_idle or cancels:
            continue
        budget -= cost
        if style in CIRCULAIRES or style is Style.COUP_VICIEUX:
            barred |= CIRCULAIRES.keys() if style in CIRCULAIRES else {style}
        elif style in CHASSES:
            barred |= CHASSES.keys() - {style}
        zone = pick.choice(list(Zone))
        aimed = {Style.ESQUIVE: f"esquive {cost} {zone}", Style.RIPOSTE: f"riposte {zone}"}
        figures[rank].append(aimed.get(style, style))
    return figures
