"""Legal moves for a knight: shown in refusals and help, and played by simulated players."""

from random import Random

from parsers.moves import joute
from parsers.moves.joute import Zone
from service.rules.core.waits import Example
from service.rules.kits.points import Means

_HONOURS = (
    "Je défends l’honneur de dame Blanchefleur.",
    "Je porte les couleurs de dame Sibylle !",
    "Je défends mon propre honneur.",
    "C’est pour l’honneur de messire Renaud que je prends la lance.",
    "Je noue ce ruban à mon heaume, et je porte les couleurs de dame Mélisende.",
    "Je joute en l’honneur de dame Sibylle, qui me regarde des tribunes.",
)
_PRAYERS = (
    "Que Dieu soutienne mon bras !",
    "Plaise à Dieu que je reste en selle !",
    "Saint Georges, guidez ma lance !",
    "Que le Très-Haut me garde en selle !",
    "Je prie Aristote d’affermir mon bras.",
    "Christos, préservez-moi de la chute !",
)


def sign_up(forces: range, pick: Random) -> Example:
    force, charisme, intelligence = (
        pick.choice(forces[-6:]),
        pick.randint(5, 10),
        pick.randint(3, 8),
    )
    text = f"Je m’inscris (Force {force}, Charisme {charisme}, Intelligence {intelligence})"
    return Example("Pour vous inscrire", text, private=False)


def order(means: Means, pick: Random) -> Example:
    """Signed numbers, since they can be read in only one way."""
    attack = pick.randint(0, means.budget // 2)
    aim, guard = (joute.with_article(pick.choice(list(Zone))) for _zone in range(2))
    text = f"Attaque +{attack}, Défense +{means.budget - attack}, je vise {aim}, je protège {guard}"
    return Example("Pour la passe", text, private=True)


def annonce(pick: Random, *, prays: bool) -> Example:
    return Example(
        "Pour votre annonce",
        pick.choice(_HONOURS) + f" {pick.choice(_PRAYERS)}" * prays,
        private=False,
    )
