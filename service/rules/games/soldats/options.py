"""The options of the soldats, and their bank of questions."""

from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from parsers.errors import Invalid, _
from service.rules.core.options import AnySpelling, Options, Secret, Span, Whole, YesOrNo, read_date
from service.rules.kits.questions import Question, read_questions

LETTERS = "ABCDEFGHIJKL"
_LONGEST_SIDE = 20
_LIVE_DELAY = timedelta(seconds=90)


def _write_date(date: datetime) -> str:
    return date.isoformat() if date.tzinfo else f"{date:%d/%m/%Y %Hh%M}"


_Questions = Annotated[tuple[Question, ...], BeforeValidator(read_questions)]


class SoldatsOptions(Options):
    largeur: Whole = Field(
        6, ge=1, le=_LONGEST_SIDE, title="Largeur", description="colonnes du plateau"
    )
    hauteur: Whole = Field(
        6, ge=1, le=_LONGEST_SIDE, title="Hauteur", description="rangées du plateau"
    )
    diagonales: YesOrNo = Field(
        False, title="Diagonales", description="oui si deux cases se touchent aussi par un coin"
    )
    discussion: Span = Field(
        timedelta(seconds=30),
        title="Discussion",
        description="pause avant chaque tour de la phase réfléchie",
    )
    questions: Annotated[_Questions | None, Secret] = Field(
        None,
        title="Questions",
        description="vide pour celles du héraut ; l’administrateur peut charger un fichier",
    )
    ordre_final: Annotated[Literal["reponses", "liste"], AnySpelling] = Field(
        "reponses",
        title="Ordre en phase finale",
        description="reponses (l’ordre des bonnes réponses) ou liste (à partir de la première)",
    )
    tours_calmes: Whole = Field(
        10,
        ge=1,
        title="Tours calmes",
        description="tours de suite sans mort qui ouvrent la phase finale, puis qui y mettent fin",
    )
    tours_max: Whole = Field(
        100, ge=1, title="Tours, au plus", description="tours après lesquels on compte les soldats"
    )
    rythme: Annotated[Literal["lent", "direct"], AnySpelling] = Field(
        "lent", title="Rythme", description="lent, ou direct pour ramener le délai ordinaire à 90s"
    )
    debut: Annotated[datetime, BeforeValidator(read_date), PlainSerializer(_write_date)] | None = (
        Field(None, title="Début", description="en direct, date et heure de l’appel des joueurs")
    )

    @property
    def cells(self) -> int:
        return self.largeur * self.hauteur

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        room = min(len(LETTERS), self.cells // 2)
        if room < 2:
            raise Invalid(_("largeur and hauteur must give 4 cells or more"))
        if (self.joueurs_max or 0) > room:
            raise Invalid(_("joueurs_max must be {room} or less on this board", room=room))
        if self.debut and self.rythme != "direct":
            raise Invalid(_("debut needs rythme = direct"))
        # The model is frozen, and these two defaults depend on other options.
        object.__setattr__(self, "joueurs_max", self.joueurs_max or room)
        if self.rythme == "direct" and self.delai == Options.model_fields["delai"].default:
            object.__setattr__(self, "delai", _LIVE_DELAY)
        return self


@cache
def bank() -> tuple[Question, ...]:
    return read_questions(files(__package__).joinpath("bank.csv").read_text("utf-8"))
