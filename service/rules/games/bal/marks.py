"""The marks of an rp, and what each is usually worth."""

from parsers.moves.bal_commands import BOTH_THEMES, NO_THEME, NOTHING
from service.rules.core.marks import Grade, Mark

COHERENCE = "cohérence"
LOGORRHEA = "logorrhée"
METAPHOR = "métaphore"
SUSTAINED = "métaphore filée"
WORST_FAULT = 4

_TALK, _TONGUE, _WIT = "Conversation", "Langue", "Esprit"


def _single(name: str, points: int, key: str, group: str) -> Mark:
    return Mark(name, (Grade(name, points),), key, group)


_FAULTS = (Grade(f"faute -{n}", -n, "faute") for n in range(1, WORST_FAULT + 1))
CONVERSATION = (_single(COHERENCE, 1, "c", _TALK), _single(LOGORRHEA, -2, "l", _TALK))
ELOQUENCE = (
    Mark("expression", (Grade("sans faute", 1), *_FAULTS), "f", _TONGUE),
    _single("vulgarité", -2, "v", _TONGUE),
    _single("faute de titre", -1, "d", _TONGUE),
    _single("subjonctif", 2, "s", _TONGUE),
    Mark(
        "mot rare", (Grade("mot rare", 1, "un"), Grade("mots rares", 2, "plusieurs")), "o", _TONGUE
    ),
    _single("syntaxe complexe", 3, "x", _TONGUE),
    Mark("rime", (Grade("rime", 1, "simple"), Grade("rime étendue", 2, "étendue")), "r", _TONGUE),
    _single("référence locale", 1, "n", _WIT),
    Mark(METAPHOR, (Grade(METAPHOR, 2, "simple"), Grade(SUSTAINED, 3, "filée")), "m", _WIT),
    _single("jeu de mots", 2, "j", _WIT),
    _single("réalisme historique", 2, "h", _WIT),
    _single("saillie", 3, "g", _WIT),
    _single("ironie", 3, "i", _WIT),
    _single("aphorisme", 3, "a", _WIT),
    _single("poésie", 3, "p", _WIT),
    _single("trait d’esprit", 5, "e", _WIT),
)
_CRITERIA = {grade.wording: mark for mark in (*CONVERSATION, *ELOQUENCE) for grade in mark.grades}


def criterion_of(grade: str) -> Mark:
    """One that an organiser has added stands alone."""
    return _CRITERIA.get(grade) or _single(grade, 0, "", "Marques de ce bal")


def is_a_mark(grade: str) -> bool:
    """And not a word on the themes."""
    return grade not in (BOTH_THEMES, NO_THEME, NOTHING)


def is_eloquence(grade: str) -> bool:
    return is_a_mark(grade) and criterion_of(grade) not in CONVERSATION
