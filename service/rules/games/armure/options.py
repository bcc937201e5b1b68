"""What an organiser may set for a duel en armure."""

from typing import Annotated, Literal

from pydantic import Field

from parsers.moves.armure import Action, Zone
from parsers.moves.armure_annonce import Armour
from service.rules.core.figures import Figures, Table
from service.rules.core.options import AnySpelling, Commas, Whole, YesOrNo
from service.rules.kits.tournament import DuelOptions

LEVELS = range(1, 5)

_LIFE = {f"niveau {level}": 4 + 2 * level for level in LEVELS}
_WEAPONS = {"marteau": 1, "hache": 1, "fléau": 2, "dague": 1, "seconde arme": -2, "bouclier": 2}
_DEFENCES = dict(zip(map(str, Armour), (4, 7, 8, 11, 12), strict=True))
_MOVEMENTS = dict(zip(map(str, Armour), (2, 0, 2, 0, 0), strict=True))
_FROM_LEVEL = {str(Armour.MAIL): 3, str(Armour.PLATE): 3}
_COSTS = {
    str(Action.CHARGE): 3,
    str(Action.DODGE): 2,
    str(Action.PICK_UP): 2,
    str(Action.GET_UP): 2,
    "se relever en armure rigide": 4,
    str(Action.VANNE): 1,
}
_ZONES = dict(zip(map(str, Zone), (-2, 1, -1, -1, -1), strict=True))
_EFFECTS = {"charge": 2, "vanne": 1, "à terre": 2}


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
    elite: Annotated[tuple[str, ...], Commas] = Field(
        (),
        title="Élite",
        description="noms de ceux qui ont droit à l’armure gothique, séparés par des virgules",
    )
    vie: Annotated[Table, Figures(_LIFE, 1, 100)] = Field(_LIFE, description="points de vie")
    armes: Annotated[Table, Figures(_WEAPONS)] = Field(
        _WEAPONS, description="le bonus de chacune ; pour la dague, l’avance de son critique"
    )
    armures: Annotated[Table, Figures(_DEFENCES, 0, 40)] = Field(
        _DEFENCES, description="leur Défense"
    )
    mouvement: Annotated[Table, Figures(_MOVEMENTS, 0)] = Field(
        _MOVEMENTS, description="les points qu’une armure ajoute à chaque round"
    )
    niveaux: Annotated[Table, Figures(_FROM_LEVEL, 1, 4)] = Field(
        _FROM_LEVEL, description="le niveau qu’exige une armure"
    )
    couts: Annotated[Table, Figures(_COSTS, 0)] = Field(
        _COSTS, title="Coûts", description="le prix de chaque action"
    )
    zones: Annotated[Table, Figures(_ZONES)] = Field(
        _ZONES, description="ce qu’une zone ajoute à l’attaque"
    )
    effets: Annotated[Table, Figures(_EFFECTS, 0)] = Field(
        _EFFECTS,
        description="par combien une charge multiplie, ce qu’ôte une vanne, ce qu’on perd à terre",
    )
    terreur: YesOrNo = Field(True, description="l’écart de Charisme donne de la vie")
    vannes: YesOrNo = Field(True, description="une vanne peut blesser")

    @property
    def forces(self) -> range:
        return range(8) if self.arene == "petite" else range(7, 11)

    @property
    def critical_margin(self) -> int:
        return 5 if self.arene == "petite" else 7
