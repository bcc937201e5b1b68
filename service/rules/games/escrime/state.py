"""The escrime's options, and what it remembers."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from parsers.moves.escrime import Deed
from parsers.moves.escrime_order import Garde, Style, Zone
from service.rules.core.state import Seat, Words
from service.rules.kits.tournament import DuelOptions, Side, TournamentState

_MOST_ROUNDS = 20
# The counter that numbers the exchanges of vannes.
EXCHANGE = "exchange"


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


class Fencer(Seat):
    force: int
    intelligence: int
    charisme: int

    @property
    def base(self) -> int:
        return max(-(-self.force // 2), 1)

    @property
    def force_left(self) -> int:
        return max(self.force - self.base, 0)


class Act(BaseModel):
    """One turn of the préparation. A vanne that answers another holds their exchange."""

    deed: Deed
    garde: Garde | None = None
    text: Words = ""
    post: int | None = None
    by_default: bool = False
    edits: int = 0
    exchange: int | None = None
    judged: bool = False
    # The seat whose vanne was the better; None for a tie.
    winner: int | None = None
    under_review: bool = False


class Figure(BaseModel, frozen=True):
    """A style as it is used: an esquive and a riposte have their zone."""

    style: Style
    cost: int
    zone: Zone | None = None


class Coup(BaseModel, frozen=True):
    zone: Zone | None = None
    figures: tuple[Figure, ...] = ()

    def figure(self, style: Style) -> Figure | None:
        return next((figure for figure in self.figures if figure.style is style), None)


class Order(BaseModel, frozen=True):
    """`attack` and `defence` are Intelligence; `excess` is Force."""

    attack: int = 0
    defence: int = 0
    excess: int = 0
    garde: Garde | None = None
    parades: tuple[Zone, ...] = ()
    coups: tuple[Coup, ...] = ()

    @property
    def styles(self) -> list[Style]:
        return [figure.style for coup in self.coups for figure in coup.figures]


Terms = list[tuple[str, int]]


class Blow(BaseModel):
    """An attack or a riposte. `terms` are its author's own: none comes from the opposing order."""

    coup: int
    zone: Zone
    is_riposte: bool
    terms: Terms
    # The Excellence that it earns: 0 if it does not touch.
    points: int
    wounds: bool


class Play(BaseModel):
    """One fencer's part in a resolved round. It is for his eyes only."""

    bout: int
    order: Order
    by_default: bool
    garde: Garde | None
    defences: dict[Zone, Terms]
    blows: list[Blow]


class Blade(Side):
    acts: list[Act] = []
    # He posted first.
    opened: bool = False
    # The préparation is over and counted.
    ready: bool = False
    style_lost: int = 0
    excellence: int = 0
    # Of this match alone.
    cruelty: int = 0
    # That of the last round.
    garde: Garde | None = None
    # The worst wound taken in the last round, by its margin.
    wound: int = 0
    order: Order | None = None
    last: Play | None = None

    @property
    def declared_garde(self) -> Garde | None:
        return next((act.garde for act in reversed(self.acts) if act.garde), None)

    @property
    def last_garde(self) -> Garde | None:
        return self.garde or self.declared_garde


class EscrimeState(TournamentState[Fencer, Blade]):
    pass


def count_exchanges_as_told(state: dict[str, Any]) -> dict[str, Any]:
    return state | {"told": state["told"] | {EXCHANGE: state["exchanges"] - 1}}


# What each style costs and does.

# An esquive costs as many points as it gives.
COSTS = {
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
CHASSES = {
    Style.CHASSE_DROITE: (Zone.CHEST, Zone.BELLY),
    Style.CHASSE_GAUCHE: (Zone.ARM, Zone.SHOULDER),
}
CIRCULAIRES = {
    Style.CIRCULAIRE_HAUTE: (Zone.SHOULDER, Zone.CHEST),
    Style.CIRCULAIRE_BASSE: (Zone.ARM, Zone.BELLY),
}
BONUS = 2

# A feinte lowers the opposing defence, which comes to the same margin.
_ON_OWN_ATTACK = {
    Style.COUP_DROIT: 1,
    Style.COUP_VICIEUX: 1,
    Style.FENTE: 2,
    Style.FEINTE: 2,
    Style.CHARGE: 2,
    Style.RETRAITE: -2,
}
_AGAINST_ANY_COUP = {
    Style.CHARGE: -2,
    Style.RETRAITE: 2,
    Style.ATTAQUE_AU_FER: 1,
    Style.PRISE_DE_FER: 2,
}
_FOLLOWS = {Style.SUIVRE_GAUCHE: Style.CHASSE_DROITE, Style.SUIVRE_DROITE: Style.CHASSE_GAUCHE}


def attack_terms(coup: Coup) -> Terms:
    """What its styles add to its own attack."""
    worth = _ON_OWN_ATTACK | {c: BONUS for c, zones in CHASSES.items() if coup.zone in zones}
    return [(one.style, worth[one.style]) for one in coup.figures if one.style in worth]


def hindrance(answer: Coup, coup: Coup, *, has_initiative: bool) -> int:
    """What the styles of `answer` take from the margin of the coup that has its number."""
    gains = dict(attack_terms(coup))
    total = 0
    for figure in answer.figures:
        style = figure.style
        if style is Style.CONTRE_ATTAQUE:
            total += has_initiative
        elif style is Style.ESQUIVE:
            total += figure.cost if figure.zone is coup.zone else 0
        elif style in _FOLLOWS:
            total += gains.get(_FOLLOWS[style], 0)
        elif style in CIRCULAIRES:
            total += BONUS if coup.zone in CIRCULAIRES[style] else 0
        else:
            total += _AGAINST_ANY_COUP.get(style, 0)
    return total
