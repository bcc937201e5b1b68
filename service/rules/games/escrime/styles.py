"""What each style costs and does."""

from parsers.moves.escrime_blows import Style, Zone
from service.rules.games.escrime.state import Coup, Terms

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
