"""What an organiser may set for the escrime."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from parsers.moves.escrime_coups import Style
from parsers.moves.escrime_order import Garde
from service.rules.core.figures import Figures, Table
from service.rules.core.options import Whole, YesOrNo
from service.rules.kits.tournament import DuelOptions

_MOST_ROUNDS = 20
# An esquive costs as many points as it gives.
_COSTS: Table = {
    Style.COUP_DROIT: 2,
    Style.COUP_VICIEUX: 1,
    Style.FENTE: 3,
    Style.FEINTE: 3,
    Style.CHASSE_DROITE: 4,
    Style.CHASSE_GAUCHE: 4,
    Style.CHARGE: 2,
    Style.RETRAITE: 2,
    Style.CONTRE_ATTAQUE: 1,
    Style.ATTAQUE_AU_FER: 2,
    Style.PRISE_DE_FER: 3,
    Style.SUIVRE_GAUCHE: 2,
    Style.SUIVRE_DROITE: 2,
    Style.CIRCULAIRE_HAUTE: 4,
    Style.CIRCULAIRE_BASSE: 4,
    Style.RIPOSTE: 4,
}
# A feinte lowers the opposing defence, which comes to the same margin.
_ON_OWN_ATTACK: Table = {
    Style.COUP_DROIT: 1,
    Style.COUP_VICIEUX: 1,
    Style.FENTE: 2,
    Style.FEINTE: 2,
    Style.CHASSE_DROITE: 2,
    Style.CHASSE_GAUCHE: 2,
    Style.CHARGE: 2,
    Style.RETRAITE: -2,
    Style.RIPOSTE: 2,
}
_AGAINST_A_COUP: Table = {
    Style.CHARGE: -2,
    Style.RETRAITE: 2,
    Style.ATTAQUE_AU_FER: 1,
    Style.PRISE_DE_FER: 2,
    Style.CIRCULAIRE_HAUTE: 2,
    Style.CIRCULAIRE_BASSE: 2,
}
_GUARDS: Table = dict.fromkeys((*Garde, "parade"), 2)
_CRUELTY = {"coup vicieux": 1, "estafilade": 0, "blessure légère": 1, "blessure": 2}
_CRUELTY |= {"blessure grave": 3}


def _rounds(value: object) -> str | int:
    written = fold(str(value)).strip()
    if written == "croissant":
        return written
    if written in map(str, range(1, _MOST_ROUNDS + 1)):
        return int(written)
    raise Invalid(
        _(
            "{value!r} must be croissant, or a number from 1 to {most_rounds}",
            value=value,
            most_rounds=_MOST_ROUNDS,
        )
    )


class EscrimeOptions(DuelOptions):
    rounds: Annotated[Literal["croissant"] | int, BeforeValidator(_rounds)] = Field(
        "croissant",
        title="Rounds par rencontre",
        description="croissant (un au premier tour, deux au deuxième…) ou un nombre",
    )
    styles: Annotated[Table, Figures(_COSTS, 0)] = Field(
        _COSTS, title="Prix des styles", description="ce que chacun coûte en Style"
    )
    attaques: Annotated[Table, Figures(_ON_OWN_ATTACK)] = Field(
        _ON_OWN_ATTACK, title="Styles en attaque", description="ce qu’ils ajoutent à leur coup"
    )
    defenses: Annotated[Table, Figures(_AGAINST_A_COUP)] = Field(
        _AGAINST_A_COUP, title="Styles en défense", description="ce qu’ils ôtent au coup adverse"
    )
    gardes: Annotated[Table, Figures(_GUARDS, 0)] = Field(
        _GUARDS, description="la Défense qu’une garde ou une parade donne à sa zone"
    )
    cruaute: Annotated[Table, Figures(_CRUELTY, 0)] = Field(
        _CRUELTY, title="Cruauté", description="ce que chaque mauvais coup en rapporte"
    )
    cruaute_max: Whole = Field(
        5, ge=0, le=100, title="Cruauté, au plus", description="au-delà, on est disqualifié"
    )
    vannes: YesOrNo = Field(True, description="la préparation admet les vannes")
    depassement: YesOrNo = Field(
        True, title="Dépassement", description="on peut ajouter sa Force, au risque de blesser"
    )
