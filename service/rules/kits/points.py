"""Totals or points: what the numbers of an order mean."""

from pydantic import BaseModel

from parsers.french.terms import Figure
from parsers.moves.duels import ATTACK, DEFENCE, Allotting
from service.rules.core.notices import Refusal


class Means(BaseModel, frozen=True):
    """A fighter's bases, and the points that he may add to them."""

    attack: int
    defence: int
    budget: int


class Points(BaseModel, frozen=True):
    attack: int
    defence: int
    # Whether the player wrote totals, which then mean less to him as his bases change.
    from_totals: bool = False

    def fit(self, means: Means) -> bool:
        return min(self.attack, self.defence) >= 0 and self.attack + self.defence <= means.budget

    def carried_over(self, before: Means, now: Means) -> "Points":
        """The same order under other means."""
        if not self.from_totals:
            return self
        attack = self.attack + before.attack - now.attack
        defence = self.defence + before.defence - now.defence
        return Points(attack=attack, defence=defence, from_totals=True)


def points_of(allocation: Allotting, means: Means) -> Points:
    """Unsigned numbers are all totals or all points, whichever is legal. If both are, they are
    points when that spends the whole budget."""
    if allocation.unlabelled:
        raise Refusal("figure_unlabelled", figures=allocation.unlabelled[:3])
    attack = single_figure(allocation.attack, "attaque", means.attack)
    defence = single_figure(allocation.defence, "défense", means.defence)
    if allocation.halves and not (attack or defence):
        return Points(attack=means.budget // 2, defence=means.budget - means.budget // 2)
    as_points, as_totals = (
        _reading(attack, defence, allocation.rest, means, totals=totals) for totals in (False, True)
    )
    spends_all = as_points.attack + as_points.defence == means.budget
    if as_points.fit(means) and (spends_all or not as_totals.fit(means)):
        return as_points
    if as_totals.fit(means):
        return as_totals
    if min(as_totals.attack, as_totals.defence) >= 0:
        spent = as_totals.attack + as_totals.defence
        raise Refusal("over_budget", spent=spent, **means.model_dump()).about(ATTACK, DEFENCE)
    raise Refusal("neither_totals_nor_points", **means.model_dump()).about(ATTACK, DEFENCE)


def single_figure(figures: tuple[Figure, ...], side: str, base: int | None = None) -> Figure | None:
    """Points may come with the total that they make."""
    added = [figure for figure in figures if figure.signed]
    if (
        len(added) == 1
        and base is not None
        and {*figures} == {*added, Figure(base + added[0].value)}
    ):
        figures = (added[0],)
    if len(figures) > 1:
        raise Refusal("figure_twice", side=side)
    if figures and figures[0].value != int(figures[0].value):
        raise Refusal("figure_not_whole", side=side)
    return figures[0] if figures else None


def _reading(
    attack: Figure | None, defence: Figure | None, rest: str | None, means: Means, *, totals: bool
) -> Points:
    def added(figure: Figure | None, base: int) -> int:
        return (
            0
            if figure is None
            else int(figure.value) - (base if totals and not figure.signed else 0)
        )

    to_attack, to_defence = added(attack, means.attack), added(defence, means.defence)
    if rest == "attack" and attack is None:
        to_attack = max(means.budget - to_defence, 0)
    if rest == "defence" and defence is None:
        to_defence = max(means.budget - to_attack, 0)
    unsigned = any(figure and not figure.signed for figure in (attack, defence))
    return Points(attack=to_attack, defence=to_defence, from_totals=totals and unsigned)
