"""The game's options."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer, ValidationInfo, field_validator

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from service.rules.core.figures import Figures, Table
from service.rules.core.options import Delay, Options, Whole
from service.rules.games.battle_royal.profiles import (
    OGRE,
    USUAL_TABLE,
    WoundTable,
    called,
    read_roster,
    read_table,
    write_table,
    written_mercenaire,
)
from service.rules.games.battle_royal.table import CELL_NAMED, CENTRE, name_of

MOST_PLAYERS = 42
DRAWN, REDOUBLANT = "aleatoire", "redoublant"
_MOST_DECOR = 200


def _decor(value: object) -> tuple[int, ...] | None:
    written = fold(" ".join(map(str, value)) if isinstance(value, list | tuple) else str(value))
    if value is None or written.strip() == DRAWN:
        return None
    names = [name.upper() for name in re.findall(r"\w+", written) if name != "aucun"]
    for name in names:
        if CELL_NAMED.get(name, CENTRE) == CENTRE:
            raise Invalid(
                _(
                    "{name!r} cannot be décor; give cells from A1 to T20 but J10, aucun or {drawn}",
                    name=name,
                    drawn=DRAWN,
                )
            )
    if len(set(names)) > _MOST_DECOR:
        raise Invalid(_("takes {most_decor} cells at most", most_decor=_MOST_DECOR))
    return tuple(sorted({CELL_NAMED[name] for name in names}))


def _write_decor(cells: tuple[int, ...] | None) -> str:
    return DRAWN if cells is None else ", ".join(map(name_of, cells)) or "aucun"


_THRESHOLDS = {
    "désengagement": 4,
    "par figurine au contact": 2,
    "instinct de survie": 6,
    "régénération": 5,
}


class BattleOptions(Options):
    joueurs_max: Whole = Field(
        MOST_PLAYERS,
        ge=2,
        le=MOST_PLAYERS,
        title="Joueurs, au plus",
        description="nombre de places",
    )
    tours_max: Whole = Field(
        40, ge=1, le=1000, title="Tours, au plus", description="tours avant que tous ne périssent"
    )
    duree: Delay | None = Field(
        None,
        title="Durée",
        description="temps, à compter du tour 1, au bout duquel le tour ouvert est le dernier",
    )
    decor: Annotated[
        tuple[int, ...] | None, BeforeValidator(_decor), PlainSerializer(_write_decor)
    ] = Field(None, title="Décor", description="cases de décor (C3, C4…), aucun, ou aleatoire")
    blessures: Annotated[WoundTable, BeforeValidator(read_table), PlainSerializer(write_table)] = (
        Field(
            USUAL_TABLE,
            title="Table des blessures",
            description="six lignes de cinq résultats, des jambes à la tête",
        )
    )
    seuils: Annotated[Table, Figures(_THRESHOLDS, 0)] = Field(
        _THRESHOLDS, description="ce que le dé doit atteindre"
    )
    figurines: str | None = Field(
        None,
        title="Réserve de figurines",
        description="cartes à prêter à la place de celles du héraut, une par ligne",
    )
    mercenaire: str = Field(
        OGRE,
        title="Mercenaire",
        description="sa carte, son nom dans la réserve, aleatoire, ou redoublant",
    )

    @field_validator("figurines")
    @classmethod
    def _holds_cards(cls, text: str | None) -> str | None:
        if text is not None:
            read_roster(text)
        return text

    @field_validator("mercenaire")
    @classmethod
    def _is_for_hire(cls, text: str, info: ValidationInfo) -> str:
        word = fold(text).strip()
        if word == REDOUBLANT:
            return word
        if re.search(r"\d", text):
            return written_mercenaire(text).written
        hired = read_roster(info.data.get("figurines")).mercenaires
        if word == DRAWN and hired:
            return word
        if profile := called(text, hired):
            return profile.written
        known = ", ".join([*(profile.name for profile in hired), REDOUBLANT])
        raise Invalid(
            _(
                "{text!r} is not in the roster; give a whole card, or one of {known}",
                text=text,
                known=known,
            )
        )
