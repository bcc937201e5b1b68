"""The zones, gardes and styles of fencing, and how each is written."""

from enum import StrEnum

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.text import Span, phrase


class Zone(StrEnum):
    SHOULDER = "épaule"
    CHEST = "torse"
    BELLY = "ventre"
    ARM = "bras"


class Garde(StrEnum):
    TIERCE = "tierce"
    QUINTE = "quinte"
    PRIME = "prime"
    SECONDE = "seconde"

    @property
    def zone(self) -> Zone:
        return dict(zip(Garde, Zone, strict=True))[self]


class Style(StrEnum):
    COUP_DROIT = "coup droit"
    COUP_VICIEUX = "coup vicieux"
    FENTE = "fente"
    FEINTE = "feinte"
    CHASSE_DROITE = "chasse à droite"
    CHASSE_GAUCHE = "chasse à gauche"
    CHARGE = "charge"
    RETRAITE = "retraite"
    CONTRE_ATTAQUE = "contre-attaque"
    ATTAQUE_AU_FER = "attaque au fer"
    PRISE_DE_FER = "prise de fer"
    ESQUIVE = "esquive"
    SUIVRE_GAUCHE = "suivre à gauche"
    SUIVRE_DROITE = "suivre à droite"
    CIRCULAIRE_HAUTE = "parade circulaire haute"
    CIRCULAIRE_BASSE = "parade circulaire basse"
    RIPOSTE = "riposte"


_ZONES = {
    **dict.fromkeys(("epaule", "epaules"), Zone.SHOULDER),
    **dict.fromkeys(("torse", "poitrine", "buste"), Zone.CHEST),
    **dict.fromkeys(("ventre", "abdomen"), Zone.BELLY),
    "bras": Zone.ARM,
}
ZONE = rf"(?:bras (?:d arme|d armes|arme)|{'|'.join(_ZONES)})(?: (?:gauche|droite?))?"
NO_ZONE = (
    r"tete|visage|figure|nez|yeux|oeil|cou|gorge|coeur|dos|flancs?|jambes?|cuisses?|genoux?|pieds?"
    r"|mains?|poignet|coude|hanche"
)
TOWARDS = r"(?:(?:a|au|aux|sur|vers|dans|en|de|du|le|la|l|les|son|sa|ses|mon|ma|[:=(-]) ){0,3}"

_GARDES = {garde.value: garde for garde in Garde} | dict(
    zip(("dessus", "dedans", "dessous", "dehors"), Garde, strict=True)
)
GARDE_NAME = "|".join(_GARDES)
NO_GARDE = "quarte|sixte|septime|octave|haute|basse"
GARDE = (
    rf"garde (?:(?:de|du|d|en|la|le|au|est|sera|choisie|initiale|[:=(-]) ){{0,3}}"
    rf"(?:{GARDE_NAME}|{NO_GARDE})|garde (?:[:=] |sur |a |au )?(?:(?<=sur )le |l )?{ZONE}"
    rf"|(?:mets?|mit|place|placa|tombe|tomba|passe|reste|tiens|tient) en (?:{'|'.join(Garde)})"
)

_SIDEWAYS = r"(?:(?:a|de|vers la|sur la) )?"
_FOLLOWS = "(?:suivre|suite|suivi|suis)"
CIRCULAIRE = r"(?:parades? )?circulaires?"
_STYLES = {
    Style.COUP_DROIT: "coups? droits?",
    Style.COUP_VICIEUX: "(?:coups? )?vicieux",
    Style.FENTE: "fentes?|me fends|me fendant",
    Style.FEINTE: "feintes?|feintant",
    Style.CHASSE_DROITE: f"chassee? {_SIDEWAYS}droite?",
    Style.CHASSE_GAUCHE: f"chassee? {_SIDEWAYS}gauche",
    Style.CHARGE: "charge|chargeant",
    Style.RETRAITE: "retraite",
    Style.CONTRE_ATTAQUE: "contre? ?(?:attaques?|att|atk|atq)",
    Style.ATTAQUE_AU_FER: "(?:attaque|att|atk|atq) (?:au|du|de) fer",
    Style.PRISE_DE_FER: "prise (?:de|du|au) fer",
    Style.ESQUIVE: "esquives?",
    Style.SUIVRE_GAUCHE: f"{_FOLLOWS} {_SIDEWAYS}gauche",
    Style.SUIVRE_DROITE: f"{_FOLLOWS} {_SIDEWAYS}droite?",
    Style.CIRCULAIRE_HAUTE: rf"{CIRCULAIRE} (?:\( |en )?haute?(?: \( contre de sixte \))?"
    rf"|(?:{CIRCULAIRE} (?:\( )?)?contre (?:de )?sixte",
    Style.CIRCULAIRE_BASSE: rf"{CIRCULAIRE} (?:\( |en )?bas(?:se)?",
    Style.RIPOSTE: "ripostes?",
}
STYLE = "|".join((*_STYLES.values(), CIRCULAIRE))
_STYLE_PHRASES = {style: phrase(pattern) for style, pattern in _STYLES.items()}

VOCABULARY = Vocabulary(
    "attaque attaques attaquer attaqua",
    "defense defence",
    "depassement",
    "parade parades",
    "epaule epaules",
    "vanne vannes vanner vanna",
    *"torse ventre garde tierce quinte prime seconde dessus dessous dedans dehors".split(),
    *"droit droite gauche vicieux fente feinte chasse charge retraite contre prise".split(),
    *"esquive suivre suite circulaire sixte riposte haute basse protege".split(),
    others="entre centre rentre tente sente lente pente rente mente gente vente teinte peinte "
    "change marge classe chaise tarde barde garce grade gardes gardez garder rime crime frime prie "
    "pris brise crise panne canne vaine vante anne manne faute saute passe casse lasse masse "
    "quitte second depense defends montre conte fuite subite adroit adroite attaquez vannez",
)


def zone_in(span: Span) -> Zone | None:
    return next((_ZONES[word] for word in span.words if word in _ZONES), None)


def garde_in(span: Span) -> Garde | None:
    """By its name, its line or the zone that it covers. None for one that the game lacks."""
    by_zone = (garde for garde in Garde if garde.zone is zone_in(span))
    return next((_GARDES[word] for word in span.words if word in _GARDES), next(by_zone, None))


def style_at(span: Span) -> Style | None:
    """None for a parade circulaire that does not say which."""
    return next((style for style, words in _STYLE_PHRASES.items() if span.opening(words)), None)
