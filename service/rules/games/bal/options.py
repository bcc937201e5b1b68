"""What an organiser may set for a bal."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from parsers.errors import Invalid
from parsers.moves.bal_commands import read_themes
from service.rules.core.options import Options, Whole


def _two_words(value: object) -> tuple[str, str]:
    written = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    themes = read_themes(written)
    if themes is None:
        raise Invalid(
            "must be two different words, such as lune, épée",
            "il faut deux mots différents, par exemple lune, épée",
        )
    return themes


class BalOptions(Options):
    themes: Annotated[tuple[str, str], BeforeValidator(_two_words)] | None = Field(
        None, title="Thèmes", description="deux mots ; à défaut, on les tire parmi les mots secrets"
    )
    mots_max: Whole = Field(
        20,
        ge=0,
        title="Mots secrets, au plus",
        description="nombre de membres qui peuvent confier un mot",
    )
    couple_honneur: str | None = Field(
        None,
        min_length=1,
        title="Couple d’honneur",
        description="nom d’une personne dont le couple ouvrira le bal",
    )
    lignes_max: Whole = Field(
        10,
        ge=1,
        title="Lignes, au plus",
        description="lignes de 90 caractères au-delà desquelles un rp est trop long",
    )
