"""The marks of an rp, and what each is worth."""

from service.rules.waits import Mark

COHERENCE = "cohérence"
LOGORRHEA = "logorrhée"
METAPHOR = "métaphore"
SUSTAINED = "métaphore filée"


def _single(name: str, points: int) -> Mark:
    return Mark(name, ((name, points),))


CONVERSATION = (_single(COHERENCE, 1), _single(LOGORRHEA, -2))
ELOQUENCE = (
    Mark("expression", (("sans faute", 1), *((f"faute -{n}", -n) for n in range(1, 5)))),
    _single("vulgarité", -2),
    _single("faute de titre", -1),
    _single("subjonctif", 2),
    Mark("mot rare", (("mot rare", 1), ("mots rares", 2))),
    _single("syntaxe complexe", 3),
    Mark("rime", (("rime", 1), ("rime étendue", 2))),
    _single("référence locale", 1),
    Mark(METAPHOR, ((METAPHOR, 2), (SUSTAINED, 3))),
    _single("jeu de mots", 2),
    _single("réalisme historique", 2),
    _single("saillie", 3),
    _single("ironie", 3),
    _single("aphorisme", 3),
    _single("poésie", 3),
    _single("trait d’esprit", 5),
)
COST_TO_PARTNER = {"vulgarité": -1, "faute de titre": -2}

CRITERION = {grade: mark for mark in (*CONVERSATION, *ELOQUENCE) for grade, _ in mark.grades}
POINTS = {grade: points or 0 for mark in CRITERION.values() for grade, points in mark.grades}


def is_eloquence(grade: str) -> bool:
    return grade in CRITERION and CRITERION[grade] in ELOQUENCE


def positive_grades(grade: str) -> list[str]:
    """What a défi on this mark doubles."""
    return [other for other, _ in CRITERION[grade].grades if POINTS[other] > 0]
