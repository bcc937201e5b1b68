"""What an organiser may set for a duel en armure."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from service.rules.core.options import AnySpelling, Whole
from service.rules.kits.duels.tournament import DuelOptions


def _names(value: object) -> object:
    """A form gives one line of names, a file a list."""
    if isinstance(value, str):
        return [name.strip() for name in re.split("[,;]", value) if name.strip()]
    return value


class ArmureOptions(DuelOptions):
    arene: Annotated[Literal["petite", "grande"], AnySpelling] = Field(
        "petite",
        title="Arène",
        description="petite (Force 0 à 7, critique à 5) ou grande (Force 7 à 10, critique à 7)",
    )
    rounds_max: Whole = Field(
        12, ge=1, le=50, title="Rounds, au plus", description="nombre de rounds avant de départager"
    )
    epee_defense: Whole = Field(
        0,
        ge=0,
        le=1,
        title="Défense de l’épée",
        description="0, ou 1 pour qu’une épée en main principale ajoute un point de Défense",
    )
    fleau: Annotated[Literal["sans-bonus", "sans-attaque"], AnySpelling] = Field(
        "sans-bonus",
        title="Repos du fléau",
        description="un round sur deux, le fléau est sans-bonus ou sans-attaque",
    )
    elite: Annotated[tuple[str, ...], BeforeValidator(_names)] = Field(
        (),
        title="Élite",
        description="noms de ceux qui ont droit à l’armure gothique, séparés par des virgules",
    )

    @property
    def forces(self) -> range:
        return range(8) if self.arene == "petite" else range(7, 11)

    @property
    def critical_margin(self) -> int:
        return 5 if self.arene == "petite" else 7
