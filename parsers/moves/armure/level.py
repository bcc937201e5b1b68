"""`niveau 2`, in a sign-up."""

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import is_supposed
from parsers.moves.french.numbers import labelled_amounts
from parsers.moves.french.text import Text, phrase
from parsers.moves.sign_up import CHARACTERISTICS

_VOCABULARY = Vocabulary("niveau", others="nouveau")
_LEVEL = r"niveau|niv|nivo|nvx?|level|lvl?"
# The characteristics are there to claim their own numbers.
_LABELS = {**CHARACTERISTICS, "level": phrase(rf"{_LEVEL}|n(?= \d)")}
_RANKS = {
    word: rank
    for rank, words in enumerate(
        ("i premier", "ii deuxieme second", "iii troisieme", "iv quatrieme"), 1
    )
    for word in words.split()
}
_RANKED = phrase(
    rf"(?P<figure>\d) (?:e|er|eme|ieme|nd) (?:{_LEVEL})"
    rf"|(?:premier|second|(?:deux|trois|quatr)ieme) (?:{_LEVEL})"
    rf"|(?:{_LEVEL}) (?:: )?(?:iv|iii?|i(?! (?:[:=] )?\d))"
)


def read_levels(text: Text) -> list[float]:
    """The different levels that a sign-up gives."""
    text = text.mended(_VOCABULARY)
    ranked = {
        float(span.words[0])
        if span.group("figure")
        else _RANKS.get(span.words[0]) or _RANKS[span.words[-1]]
        for span in text.find_all(_RANKED)
    }
    amounts = labelled_amounts(text, _LABELS).get("level", [])
    stated = [amount for amount in amounts if not is_supposed(amount.span)] or amounts
    return sorted(ranked or {amount.as_rating for amount in stated})
