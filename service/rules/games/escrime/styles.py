"""What each style does to a coup."""

from parsers.moves.escrime_coups import Style, Zone
from service.rules.games.escrime.options import EscrimeOptions
from service.rules.games.escrime.state import Coup, Terms

CHASSES = {
    Style.CHASSE_DROITE: (Zone.CHEST, Zone.BELLY),
    Style.CHASSE_GAUCHE: (Zone.ARM, Zone.SHOULDER),
}
CIRCULAIRES = {
    Style.CIRCULAIRE_HAUTE: (Zone.SHOULDER, Zone.CHEST),
    Style.CIRCULAIRE_BASSE: (Zone.ARM, Zone.BELLY),
}
_FOLLOWS = {Style.SUIVRE_GAUCHE: Style.CHASSE_DROITE, Style.SUIVRE_DROITE: Style.CHASSE_GAUCHE}


def attack_terms(coup: Coup, options: EscrimeOptions) -> Terms:
    """What its styles add to its own attack. A riposte is another attack."""
    idle = {Style.RIPOSTE, *(style for style, zones in CHASSES.items() if coup.zone not in zones)}
    used = (figure.style for figure in coup.figures if figure.style not in idle)
    return [(style, options.attaques[style]) for style in used if style in options.attaques]


def hindrance(answer: Coup, coup: Coup, options: EscrimeOptions, *, has_initiative: bool) -> int:
    """What the styles of `answer` take from the margin of the coup that has its number."""
    gains = dict(attack_terms(coup, options))
    total = 0
    for figure in answer.figures:
        style = figure.style
        if style is Style.CONTRE_ATTAQUE:
            total += has_initiative
        elif style is Style.ESQUIVE:
            total += figure.cost if figure.zone is coup.zone else 0
        elif style in _FOLLOWS:
            total += gains.get(_FOLLOWS[style], 0)
        elif style not in CIRCULAIRES or coup.zone in CIRCULAIRES[style]:
            total += options.defenses.get(style, 0)
    return total
