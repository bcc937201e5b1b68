"""What a member may ask the herald by PM outside any game. It is all that the message says."""

import re
from dataclasses import dataclass
from enum import Enum

from parsers.bbcode import own_words
from parsers.french import grammar as g
from parsers.french.folding import fold, tidy


class Asked(Enum):
    """Each is a pattern of the words that are left, folded."""

    SHEET = r"fiche(?: personnage| perso)?|caracteristiques"
    RANKING = r"classement(?: general| saison)?|palmares"
    RULES = r"regles?(?: jeu)?|reglement"
    HALL_OF_FAME = r"ouvr(?:ir|ez|e) palmares"
    WATCH = r"(?:sur)?veille[rz]?|ouvr(?:ir|ez|e)(?: table)? des"


@dataclass(frozen=True)
class Request:
    """`place` is the address or the number that comes with it, `section N` for a section's."""

    asked: Asked
    place: str = ""


_ADDRESS = re.compile(r"https?://[^\s\[\]<>]+")
_NUMBERED = re.compile(r"\b(section )?(?:: )?(?:n° ?)?(\d{1,9})\b")
_COURTEOUS = g.NICETIES | g.TITLES | frozenset(
    """ma mon mes la le les l du de un une sur dans ce cette je j m me voudrais aimerais veux puis
    peux pouvez pourriez vous avoir voir connaitre envoyer envoyez donnez quel quelle quelles est
    sont ou s il te plait d avance cher sujet""".split()
)  # fmt: skip
_LONGEST = 1000


def read_request(message: str) -> Request | None:
    if len(message) > _LONGEST:
        return None
    address = _ADDRESS.search(message)
    text = fold(_ADDRESS.sub(" ", own_words(tidy(message))))
    number = _NUMBERED.search(text)
    words = re.findall(r"\w+", _NUMBERED.sub(" ", text))
    said = " ".join(word for word in words if word not in _COURTEOUS).removesuffix(" section")
    asked = next((one for one in Asked if re.fullmatch(one.value, said)), None)
    place = address[0] if address else "".join(number.groups("")) if number else ""
    takes_a_place = asked in (Asked.WATCH, Asked.HALL_OF_FAME)
    return Request(asked, place) if asked and (takes_a_place or not place) else None
