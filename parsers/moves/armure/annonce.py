"""`J’entre avec ma hache et mon bouclier, en cuirasse`"""

from dataclasses import dataclass
from itertools import pairwise

from parsers.moves.armure.equipment import (
    MAIN_HAND,
    NEAR_WEAPONS,
    SECOND_HAND,
    SHIELD,
    WEAPON,
    WEAPON_KEYWORDS,
    WEAPONS,
    Armour,
    Weapon,
)
from parsers.moves.armure.leads import lead_of, leading
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import clause_before, is_meant, is_negated, is_supposed
from parsers.moves.french.narration import Context, is_anothers_speech, is_authors_deed
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.rewriting import covered
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.musing import is_mused

_VOCABULARY = Vocabulary(
    *WEAPON_KEYWORDS,
    "cuirasse",
    "matelassee matelasse",
    "maille mailles",
    "gothique",
    "armure",
    "cotte",
    "plate plates",
    others=f"{NEAR_WEAPONS} taille tailles paille faille vaille baille caille raille aille aile "
    "mille maillet cette cote botte motte hotte sotte conte comte coute place places plats plat "
    "plaie plaies plante plane platre pate pates armee",
)
_ARMOURS = {
    Armour.GOTHIC: r"(?:(?:armure|harnois) )?(?:(?:de )?plates? )?gothique",
    Armour.PLATE: r"(?:armure|harnois) (?:\w+ )?pla(?:te|que)s?|harnois"
    r"|(?:(?<=\ben )|(?<=\bde )|(?<=\bma )|(?<=\bsa )|(?<=\bla )|(?<=\bet )|(?<![a-z] ))plates?",
    Armour.MAIL: r"(?:(?:cotte|cote|armure|haubert) (?:de |en )?)?mailles?|haubert",
    Armour.PADDED: r"(?:(?:cotte|cote|armure) )?matelassee?|gambison|gambeson",
    Armour.CUIRASS: r"cuirasse",
}
_ITEM = phrase(
    "|".join(f"(?P<{armour.name}>{words})" for armour, words in _ARMOURS.items())
    + rf"|(?P<weapon>{WEAPON})|(?P<shield>{SHIELD})"
    r"|(?P<foreign>(?:(?<=\b[ms]a )|(?<=\b[ms]on )|(?<=\bune )|(?<=\bun ))"
    r"(?:lance|masse|massue|gourdin|arc|arbalete|hallebarde|rapiere|sabre|baton|epieu))"
)
_GEAR = rf"(?:{WEAPON}|{SHIELD}|cuirasse|cotte|armure)"
_ENTERS = phrase(
    r"(?:je|j) (?:\w+ )?(?:entre|entrerai|rentre|arrive|viens(?! de? )|descends|presente|avance"
    r"|combats|combattrai|bats|battrai|choisis|opte|equipe|annonce"
    rf"|(?:prends|prendrai|porte|porterai)(?= (?:\w+ ){{1,2}}{_GEAR}))"
    r"|(?:armes?|armure|equipement|annonce|principale) :|me voici|me voila"
)
_NARRATES_ENTRY = phrase(
    r"entr(?:e|a|ait)(?= (?:\w+ )?(?:dans|en|avec|arme)\w*| ,)|(?:fait|fit) son entree|penetr[ea]"
    r"|se present[ea]|s avanc(?:e|a)|s equip[ea]|choisit|opt[ea]|combat(?:tra)? avec"
)
_MODIFIER = r"(?:(?!et |avec |contre |pour |en )[a-z]+ )?"
_DETERMINER = r"(?:(?:mon|ma|mes|son|sa|ses|le|la|l|les|un|une|de|d|du|en) ){0,2}"
_LEFT_ASIDE = leading(
    r"(?:sans|ni|pas|point|aucune?|plus de?|plus d|au lieu|a la place|plutot qu?e?|non|adieu|exit"
    r"|(?:laiss|delaiss|abandonn|troqu|echang|remplac|oubli|dedaign|depos|repos)\w*"
    r"(?: (?:tomber|la|donc|de cote|finalement))?|renon[cs]\w+ au?"
    r"|contre|face au?|malgre|crain\w+|redout\w+)"
    rf" {_DETERMINER}{_MODIFIER}"
)
_ANOTHER_DAY = phrase(r"l an prochain|la prochaine fois|au prochain tournoi")
_SWAPS = phrase(r"(?:troqu|echang)\w+")
_NONE_OF_IT = phrase(r": (?:non|aucune?|rien)|(?:est )?rest\w+ (?:au|a la|a l|chez|dans)")
_YOURS = leading(rf"(?:ton|ta|tes|votre|vos|leurs?) {_MODIFIER}|cet?(?:te)? (?!sera |fois )\w+ en ")
_MINE = leading(rf"(?:mon|ma|mes) {_MODIFIER}")
_OF_THE_OPPONENT = phrase(r"adverse|(?:de (?:mon|son|l)|d) (?:adversaire|rivale?|en face)")
_OF_SOMEONE = phrase(r"(?:de|d) (?:dame |messire |sire )?\w+")
_LOOKS_AT = phrase(r"(?:regard|observ|lorgn|admir|contempl|jaug|tois|examin)\w+")
_A_PAIR = leading(r"(?:deux|2|paire de?|doubles?) (?:(?!mains? |armes? |et )[a-z]+ )?")
_ONE_MORE = leading(r"(?:seconde?|deuxieme|autre) ")
_IN_EACH_HAND = phrase(
    r"(?:dans|a|en) chaque (?:main|poing)|x 2|jumelles|et (?:une|l) autre(?! [a-z])"
)
_AND_ANOTHER = leading(rf"{_MODIFIER}(?:et|\+|/) {_DETERMINER}")
_LABEL_BEFORE = leading(rf"(?:{SECOND_HAND}|autre main :) (?:[:,] )?{_DETERMINER}")
_LABEL_AFTER = phrase(rf"(?:en|comme|pour|\() (?:{SECOND_HAND}|secondaire)")
_OR = leading(rf"ou (?:bien )?{_DETERMINER}")
_FILLER = phrase(
    rf"[^a-z ]+|{POLITENESS}|{MAIN_HAND}|et|en|avec|mon|ma|une?|le|la|l|de|sans|pour moi|deux"
)

# Each mention is weighed in its sentence, and no story needs so many.
_MOST_ITEMS = 200


@dataclass(frozen=True)
class AnnonceMove:
    """What a post names as its author's, in order, whether or not it makes a legal whole."""

    weapons: tuple[Weapon, ...]
    shield: bool
    armours: tuple[Armour, ...]
    # Whether he says that he enters so, or writes nothing else. If not, it may be mere role-play.
    declared: bool
    # The weapon that he calls his second.
    second: Weapon | None = None
    # Weapons that the game does not have, as written.
    foreign: tuple[str, ...] = ()
    undecided: bool = False


def read_annonce(text: Text, context: Context) -> AnnonceMove | None:
    text = text.mended(_VOCABULARY)
    named = list(text.find_all(_ITEM))[-_MOST_ITEMS:]
    items = [item for item in named if _is_carried(item, context)]
    # Where one sentence says it all, the rest of the post is its setting.
    items = _plainest_sentence(items, context) or items
    if not items:
        return None
    weapons = [item for item in items if item.group("weapon")]
    seconds = (
        w for w in weapons if _LABEL_BEFORE.search(lead_of(w)) or w.after.opening(_LABEL_AFTER)
    )
    return AnnonceMove(
        weapons=_counted(weapons),
        shield=any(item.group("shield") for item in items),
        armours=tuple(dict.fromkeys(filter(None, map(_armour, items)))),
        declared=any(_is_declared(item, context) for item in items) or _is_a_list(text, named),
        second=next((WEAPONS[weapon.folded] for weapon in seconds), None),
        foreign=tuple(item.written for item in items if item.group("foreign"))[:1],
        undecided=any(_OR.search(lead_of(item)) for item in items),
    )


def _armour(item: Span) -> Armour | None:
    return next((armour for armour in Armour if item.group(armour.name)), None)


def _is_carried(item: Span, context: Context) -> bool:
    """Whether the author brings this to the fight."""
    lead, rest = lead_of(item), item.after
    aside = _LEFT_ASIDE.search(lead)
    if aside and not (aside[0].startswith("contre") and item.before.find(_SWAPS)):
        return False
    if rest.opening(_NONE_OF_IT) or is_supposed(item) or item.sentence.find(_ANOTHER_DAY):
        return False
    if is_mused(item):
        return False
    verbs = list(item.before.find_all(_ENTERS))
    if _is_denied(item) or (verbs and is_negated(verbs[-1]) and "mais" not in item.before.words):
        return False
    return not _is_anothers(item, context)


def _is_denied(item: Span) -> bool:
    """`Je ne prends pas…` denies; `je n’ai qu’une hache` and `sans peur avec ma hache` do not."""
    words = set(clause_before(item).words)
    return bool(words & {"ne", "n"} and words & {"pas", "plus", "point", "jamais"}) and not (
        words & {"sans", "avec"} and "je" not in words
    )


def _is_anothers(item: Span, context: Context) -> bool:
    lead, owner = lead_of(item), item.after.opening(_OF_SOMEONE)
    if _YOURS.search(lead) or item.after.opening(_OF_THE_OPPONENT):
        return True
    if (owner and context.names_another(owner)) or is_anothers_speech(item, context):
        return True
    if _MINE.search(lead):
        return False
    if clause_before(item).find(_LOOKS_AT):
        return True
    return context.names_another(item.before) and not is_authors_deed(item, context)


def _is_declared(item: Span, context: Context) -> bool:
    sentence = item.sentence
    return any(map(is_meant, sentence.find_all(_ENTERS))) or any(
        is_meant(verb) and is_authors_deed(verb, context)
        for verb in sentence.find_all(_NARRATES_ENTRY)
    )


def _plainest_sentence(items: list[Span], context: Context) -> list[Span]:
    """The items of the last declaration that has a weapon and an armour.

    A bouclier or a second weapon often gets a sentence of its own, so one is kept if the other
    hand is still free.
    """
    sentences: dict[int, list[Span]] = {}
    for item in items:
        sentences.setdefault(item.before.start, []).append(item)
    for own in reversed(sentences.values()):
        in_hand = {item.folded for item in own if not _armour(item)}
        if in_hand and any(map(_armour, own)) and _is_declared(own[0], context):
            later = [item for item in items if item.start > own[-1].start and not _armour(item)]
            earlier = [item for item in items if item.start < own[0].start and item.group("shield")]
            return own if len(in_hand) > 1 else [*own, *(later or earlier)]
    return []


def _counted(mentions: list[Span]) -> tuple[Weapon, ...]:
    """A weapon named again is the same one, unless the words say that there are two."""
    pairs = {
        WEAPONS[word.folded]
        for word in mentions
        if _A_PAIR.search(lead_of(word)) or word.after.opening(_IN_EACH_HAND)
    }
    for first, second in pairwise(mentions):
        between = Span(first.text, first.end, second.start).spaced
        is_added = _AND_ANOTHER.fullmatch(between) or any(
            words.search(lead_of(second)) for words in (_LABEL_BEFORE, _ONE_MORE)
        )
        if first.folded == second.folded and is_added:
            pairs.add(WEAPONS[first.folded])
    kinds = dict.fromkeys(WEAPONS[word.folded] for word in mentions)
    return tuple(weapon for weapon in kinds for _ in range(2 if weapon in pairs else 1))


def _is_a_list(text: Text, items: list[Span]) -> bool:
    """`hache + bouclier`"""
    listed = covered((*items, *text.find_all(_FILLER)))
    return len(items) > 1 and len(listed) == len(text.words)
