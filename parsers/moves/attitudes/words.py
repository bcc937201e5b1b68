"""The three attitudes and the manoeuvres, by name."""

from enum import StrEnum

from parsers.moves.french.keywords import Vocabulary


class Attitude(StrEnum):
    GARDE = "garde"
    ASSAUT = "assaut"
    RUSE = "ruse"

    def dominates(self, other: "Attitude") -> bool:
        cycle = list(Attitude)
        return cycle[cycle.index(other) - 1] is self


class Manoeuvre(StrEnum):
    PUSH = "faire reculer"
    BREAK_WEAPON = "détruire l’arme"
    BREAK_ARMOUR = "détruire l’armure"
    DISARM = "désarmer"
    TRIP = "faire tomber"
    DISTRACT = "distraire"
    PIERCE = "ignorer l’armure"


VOCABULARY = Vocabulary(
    "garde",
    "assaut",
    "attitude",
    "choisis choisit choisir",
    "manoeuvre",
    "reculer recule",
    "detruis detruit detruire",
    "armure",
    "desarmer desarme desarmement",
    "tomber",
    "distrais distrait distraire distraction",
    "ignore ignorer ignorant",
    others="garder gardez gardes garda gardai gare garce barde darde farde harde larde tarde "
    "assauts recul reculs recula tombe tombee tomba bomber ignora desarma desarmee distraite "
    "detruite choisi choisie armures",
)
