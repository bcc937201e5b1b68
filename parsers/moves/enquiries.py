"""`aide`, `où en suis-je ?`, `détail`, `console`"""

import re
from enum import Enum, auto

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.text import Text

_VOCABULARY = Vocabulary("detail details", others="betail")
_AROUND = rf"(?>(?:{POLITENESS}|[^\w\s]) )*"
_ASKS_HELP = re.compile(
    rf"^{_AROUND}(?:(?:de l|a l|un peu d|(?:j ai )?besoin d) )?(?:aide|help|aidez moi)\b"
    r"|\bou (?:en suis je|j en suis|en est (?:on|la partie|le jeu)|en sommes nous)\b"
    r"|\bque dois je faire\b"
)
_ASKS_DETAIL = re.compile(rf"^{_AROUND}(?:(?:\w+ ){{0,3}}(?:le|les|du|des) )?details?\b")


_ASKS_CONSOLE = re.compile(
    rf"{_AROUND}(?:(?:\w+ ){{0,5}}(?:la|le|un|une|mon|nouveau) )?"
    rf"(?:(?:lien|acces)(?: (?:\w+ ){{0,2}}(?:console|connexion))?|console|connexion) {_AROUND}"
)


class Enquiry(Enum):
    HELP = auto()
    DETAIL = auto()


def read_enquiry(text: Text) -> Enquiry | None:
    folded = text.mended(_VOCABULARY).folded
    if _ASKS_HELP.search(folded):
        return Enquiry.HELP
    return Enquiry.DETAIL if _ASKS_DETAIL.search(folded) else None


def asks_for_console(text: Text) -> bool:
    """`console`, or `un lien pour la console, merci`, and nothing else."""
    return len(text.words) <= 30 and bool(_ASKS_CONSOLE.fullmatch(f"{text.folded} "))
