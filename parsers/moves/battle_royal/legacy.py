"""`Je le nomme Brise-Fer`, `il redouble`: what the winner's owner says once the game is over."""

from dataclasses import dataclass

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import is_negated, is_supposed, meant
from parsers.moves.french.text import Text, phrase, run_of

_VOCABULARY = Vocabulary(
    "nomme nommer nommerai nommera",
    "baptise baptiser",
    "appelle appeler appellera appellerai",
    "redouble redoubler redoublera",
    others="homme comme somme pomme double rappelle",
)
_FIGURINE = r"(?:ma figurine|mon champion|ma championne|le vainqueur)"
_NAMES = phrase(
    r"(?:je (?:vais |veux |souhaite )?(?:le|la|l)|je te) (?:nomme|baptise|appell?e)(?:r|rai)?"
    rf"|(?:je|j) (?:nomme|baptise|appelle) {_FIGURINE}|son nom (?:sera|est|:)|(?<!\w )nom :"
    rf"|(?:il|elle|{_FIGURINE}) (?:s appell(?:e|era)|se nomm(?:e|era))|je lui donne le nom (?:de|d)"
)
_LEAD = run_of('[:,«"…]|donc|desormais|ainsi|dorenavant')
_NAME_END = phrase(r'[.,;!?…()\[\]«»"]|(?:et|mais|car) (?:il|elle|je|j|qu|le|la)|merci|svp')
_RETURNS = phrase(r"redoubl(?:e|er|era)(?! (?:de|d) )")
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Legacy:
    name: str | None
    returns: bool | None


def read_legacy(text: Text) -> Legacy | None:
    text = text.mended(_VOCABULARY)
    names = (verb.following.past(_LEAD) for verb in meant(text, _NAMES))
    written = (name.until(_NAME_END).written.split("\n")[0].strip() for name in names)
    name = next((name[:_LONGEST_NAME] for name in written if name), None)
    said = [not is_negated(verb) for verb in text.find_all(_RETURNS) if not is_supposed(verb)]
    return Legacy(name, said[-1] if said else None) if name or said else None
