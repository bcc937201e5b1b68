"""What an organiser writes to make an épreuve."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, model_validator

from parsers.errors import Invalid, _, located
from parsers.french.folding import fold
from parsers.moves.epreuve import as_a_phrase
from parsers.moves.jet import read_jet
from service.rules.core.characteristics import SHARED
from service.rules.core.options import Commas, Label, Options, Whole, YesOrNo


def _a_word(name: str) -> str:
    if not (fold(name).isascii() and fold(name).isalpha()):
        raise Invalid(_("must be one word, such as adresse"))
    return fold(name) if fold(name) in SHARED else name.lower()


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    phrases = [as_a_phrase(name) for name in names]
    if twice := next(
        (n for n, p in zip(names, phrases, strict=True) if phrases.count(p) > 1 or not p), None
    ):
        raise Invalid(_("{name!r} cannot be told from another; choose other words", name=twice))
    return names


def _a_jet(written: str, known: ValidationInfo) -> str:
    # If the characteristics are at fault, that is the mistake to report.
    if "caracteristiques" in known.data:
        read_jet(written, known.data["caracteristiques"])
    return written


class Choix(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    nom: Label
    jet: str
    mots: Annotated[tuple[Label, ...], Commas] = Field(
        (), max_length=20, title="Autres mots pour le dire", description="séparés par des virgules"
    )


def _choices(choices: tuple[Choix, ...], known: ValidationInfo) -> tuple[Choix, ...]:
    _distinct(tuple(word for choice in choices for word in (choice.nom, *choice.mots)))
    for choice in choices:
        try:
            _a_jet(choice.jet, known)
        except Invalid as error:
            raise Invalid(located(f"{choice.nom}, jet", error)) from None
    return choices


class Resultat(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    seuil: Whole
    points: Whole = Field(ge=-10_000, le=10_000)
    recit: tuple[Annotated[str, Field(max_length=1000)], ...] = Field(
        (), max_length=20, title="Récits", description="un par ligne ; {joueur} tient lieu du nom"
    )


class EpreuveOptions(Options):
    has_usual_rules = False

    caracteristiques: Annotated[
        tuple[Annotated[Label, AfterValidator(_a_word)], ...], Commas, AfterValidator(_distinct)
    ] = Field(
        (),
        max_length=6,
        title="Caractéristiques",
        description="demandées à l’inscription : force, adresse…",
    )
    manches: Whole = Field(1, ge=1, le=50, description="combien on en joue")
    secret: YesOrNo = Field(False, description="les choix vont par message privé")
    jet: Annotated[str, AfterValidator(_a_jet)] | None = Field(
        None, title="Jet unique", description="s’il n’y a pas de choix : 2d6 + force / 2"
    )
    choix: Annotated[tuple[Choix, ...], AfterValidator(_choices)] = Field(
        (),
        max_length=12,
        description="chacun a son jet, comme 1d6 + adresse / 25 ; qui ne dit rien joue le premier",
    )
    resultat: tuple[Resultat, ...] = Field(
        (),
        max_length=30,
        title="Résultats",
        description="le plus haut seuil atteint compte ; sans aucun, le jet fait les points",
    )
    elimination: Whole = Field(
        0, ge=0, title="Élimination", description="joueurs sortis à chaque manche"
    )
    equipes: Annotated[tuple[Label, ...], Commas, AfterValidator(_distinct)] = Field(
        (), max_length=12, title="Équipes", description="leurs noms, s’il y en a : Bleus, Rouges"
    )

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if bool(self.jet) == bool(self.choix):
            raise Invalid(_('jet, choix: give exactly one, such as jet = "2d6"'))
        if len(self.equipes) == 1 or (self.equipes and self.elimination):
            raise Invalid(_("equipes: name two or more, and leave out elimination"))
        if len({row.seuil for row in self.resultat}) < len(self.resultat):
            raise Invalid(_("resultat: two rows have the same seuil; keep one"))
        return self

    @property
    def choices(self) -> tuple[Choix, ...]:
        return self.choix or (Choix(nom="jet", jet=self.jet or ""),)
