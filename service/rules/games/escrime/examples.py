"""Legal moves for a fencer: shown in refusals and help, and played by simulated players."""

from random import Random

from parsers.moves.escrime_coups import Style, Zone
from parsers.moves.escrime_order import Garde
from service.rules.core.figures import Table
from service.rules.core.waits import Example
from service.rules.games.escrime.options import EscrimeOptions
from service.rules.games.escrime.state import (
    Fencer,
)
from service.rules.games.escrime.styles import CHASSES, CIRCULAIRES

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


def act(pick: Random, *, is_first: bool, may_mock: bool) -> Example:
    garde = f"garde {pick.choice(list(Garde))}, " if is_first else ""
    if pick.random() < (_FIRST_VANNES if is_first else _LATER_VANNES) and may_mock:
        text = f"{pick.choice(_VANNES)} ({garde}vanne)"
    else:
        text = f"{pick.choice(_ATTACKS)} ({garde}j’attaque)"
    return Example("Pour la préparation", text, private=False)


def order(
    fencer: Fencer, style: int, options: EscrimeOptions, pick: Random, *, may_be_cruel: bool
) -> Example:
    left = fencer.intelligence
    targets = pick.choices(list(Zone), k=min(pick.randint(1, 3), (left + 1) // 2))
    left -= len(targets)
    parades = pick.sample(list(Zone), pick.randint(0, min(left // 2, 2)))
    left -= len(parades)
    attack = pick.randint(0, left) if targets else 0
    may_cheat = options.depassement and may_be_cruel
    cheats = targets and fencer.force_left and may_cheat and pick.random() < _CHEATS
    excess = pick.randint(1, fencer.force_left) if cheats else 0
    totals = f"Attaque = {fencer.base + excess + attack}, Défense = {left - attack}"
    lines = [f"{totals}, dépassement {excess}" if excess else totals]
    lines.append(f"Garde {pick.choice([g for g in Garde if g.zone not in parades])}")
    if parades:
        lines.append(", ".join(f"Parade {zone}" for zone in parades))
    coups: list[Zone | None] = [*targets] or [None]
    for number, (zone, figures) in enumerate(
        zip(
            coups,
            _figures(coups, style, options.styles, pick, may_be_cruel=may_be_cruel),
            strict=True,
        ),
        1,
    ):
        styles = f" ({', '.join(figures)})" if figures else ""
        if zone or figures:
            lines.append(f"Attaque {number} {zone}{styles}" if zone else f"Coup {number}{styles}")
    return Example("Pour le round", "\n".join(lines), private=True)


def _figures(
    coups: list[Zone | None], budget: int, costs: Table, pick: Random, *, may_be_cruel: bool
) -> list[list[str]]:
    """The styles of each coup, bought in a random order for as long as there is Style."""
    offers = [(rank, style) for rank in range(len(coups)) for style in Style]
    pick.shuffle(offers)
    figures: list[list[str]] = [[] for _ in coups]
    barred = set() if may_be_cruel else {Style.COUP_VICIEUX}
    for rank, style in offers:
        cost = costs[style] if style in costs else pick.randint(1, 3)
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
