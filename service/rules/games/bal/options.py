"""What an organiser may set for a bal."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from parsers.errors import Invalid, _
from parsers.moves.bal_commands import BOTH_THEMES, NO_THEME, read_themes
from service.rules.core.figures import Figures, Table
from service.rules.core.marks import Mark
from service.rules.core.options import Options, Secret, Whole, YesOrNo
from service.rules.games.bal.marks import COHERENCE, ELOQUENCE, LOGORRHEA, criterion_of

_PLACEMENT = {
    "entrée": 2,
    "fermer la danse": -2,
    "avant son tour": 1,
    "après son tour": -1,
    "couple séparé": -1,
    "pas de rp": -2,
}
_CONVERSATION = {
    "un thème": 1,
    BOTH_THEMES: 2,
    NO_THEME: -2,
    "thème repris": 1,
    "thèmes rattrapés": 2,
    COHERENCE: 1,
    LOGORRHEA: -2,
}
_ELOQUENCE = {grade.wording: grade.points or 0 for mark in ELOQUENCE for grade in mark.grades}
# One to three words, and none that a note already gives a meaning to.
_NEW_MARK = r"(?!(?:rien|phrase|themes?|deux|hors|coherence|logorrhee|ok|sauf)\b)"
_NEW_MARK += r"[a-z]{3,20}(?:[ '-][a-z]{1,20}){0,2}"
_GESTURES = {
    "sourire": 1,
    "rire": 1,
    "gifle donnée par un danseur": -2,
    "gifle donnée par une danseuse": -1,
    "gifle reçue": -3,
    "gifle d’une danseuse à un danseur": -4,
    "excuses": 1,
    "baise-main": 1,
    "baiser": 3,
    "baiser refusé": -3,
    "croche-pied": -3,
    "moquerie à l’arbitre réussie": 4,
    "moquerie à l’arbitre manquée": -2,
}
_OTHERS = {
    "encouragement": 3,
    "rappel": -2,
    "costume": 10,
    "vulgarité du partenaire": -1,
    "faute de titre du partenaire": -2,
}


def _two_words(value: object) -> tuple[str, str]:
    written = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    themes = read_themes(written)
    if themes is None:
        raise Invalid(_("must be two different words, such as lune, épée"))
    return themes


class BalOptions(Options):
    themes: Annotated[Annotated[tuple[str, str], BeforeValidator(_two_words)] | None, Secret] = (
        Field(
            None,
            title="Thèmes",
            description="deux mots ; à défaut, on les tire parmi les mots secrets",
        )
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
    placement: Annotated[Table, Figures(_PLACEMENT)] = Field(
        _PLACEMENT, description="ce que vaut l’ordre des rp"
    )
    conversation: Annotated[Table, Figures(_CONVERSATION)] = Field(
        _CONVERSATION, description="ce que valent les thèmes"
    )
    eloquence: Annotated[Table, Figures(_ELOQUENCE, new_names=_NEW_MARK)] = Field(
        _ELOQUENCE,
        title="Éloquence",
        description="ce que vaut chaque marque ; un nouveau nom en ajoute une",
    )
    gestes: Annotated[Table, Figures(_GESTURES)] = Field(
        _GESTURES, description="ce que vaut chacun"
    )
    bareme: Annotated[Table, Figures(_OTHERS)] = Field(
        _OTHERS, title="Autres points", description="ceux du Maître de Danse et des costumes"
    )
    ornements: YesOrNo = Field(True, description="compliments, moqueries et gestes comptent")
    galanterie: YesOrNo = Field(True, description="un affront coûte des points")

    @property
    def points(self) -> Table:
        """Of each mark that a note may give."""
        return {mark: self.conversation[mark] for mark in (COHERENCE, LOGORRHEA)} | self.eloquence

    @property
    def criteria(self) -> list[Mark]:
        return list(dict.fromkeys(map(criterion_of, self.points)))
