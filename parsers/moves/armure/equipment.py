"""The weapons and armours, and the words for them."""

from enum import StrEnum

from parsers.moves.french.text import Span


class Weapon(StrEnum):
    SWORD = "épée"
    HAMMER = "marteau"
    AXE = "hache"
    FLAIL = "fléau"
    DAGGER = "dague"


class Armour(StrEnum):
    PADDED = "cotte matelassée"
    CUIRASS = "cuirasse"
    MAIL = "cotte de maille"
    PLATE = "armure de plate"
    GOTHIC = "armure gothique"


WEAPONS = {
    word: weapon
    for weapon, words in {
        Weapon.SWORD: "epee epees glaive glaives",
        Weapon.HAMMER: "marteau marteaux",
        Weapon.AXE: "hache haches",
        Weapon.FLAIL: "fleau fleaux",
        Weapon.DAGGER: "dague dagues poignard poignards",
    }.items()
    for word in words.split()
}
WEAPON = "|".join(WEAPONS)
SHIELD = "bouclier|ecu|targe|rondache"
WEAPON_KEYWORDS = ("marteau marteaux", "hache haches", "fleau fleaux", "dague dagues", "bouclier")
NEAR_WEAPONS = (
    "manteau manteaux marteler cache caches lache laches tache taches vache vaches sache saches "
    "fache gache mache bache hachee hacher hanche hanches vague vagues bague bagues digue dogue "
    "drague boucler"
)
SECOND_HAND = r"(?:seconde|deuxieme|2 (?:e|eme|nde|de)) (?:arme|main)|(?:arme|main) secondaire"
MAIN_HAND = r"(?:arme|main) principale|premiere arme"


def weapon_in(span: Span) -> Weapon | None:
    return next((WEAPONS[word] for word in span.words if word in WEAPONS), None)
