"""`Que Dieu soutienne mon bras`, `plaise à Dieu que je reste en selle`"""

from enum import StrEnum

from parsers.moves.duels import ATTACK, DEFENCE
from parsers.moves.french.mood import is_label, is_meant, is_negated, is_supposed
from parsers.moves.french.narration import Context, is_anothers_speech, is_authors_deed
from parsers.moves.french.text import Span, Text, phrase


class Prayer(StrEnum):
    ATTACK = "attaque"
    DEFENCE = "défense"
    NONE = "aucune"


_DEITY = (
    r"(?:(?:o|oh|le|la|l|au|mon|notre|bon|grand|doux) ){0,2}"
    r"(?:dieu|seigneur|tres haut|tout puissant|createur|eternel|aristote|christos|christ|ciel|cieux"
    r"|vierge|notre dame"
    r"|(?:tous )?(?:les )?saint(?:e|s|es)?(?: (?!de |d |me |m |que )[a-z]+)?|ste? \w+)"
)
_A_DEITY = phrase(_DEITY)
_SWEARS_BY = phrase(r"(?:par|nom de|nom d|grace a)$")
_LORD = phrase(r"seigneur (?!dieu|tout|tres|christos|aristote)[a-z]+")
_GRANTS = (
    r"(?:soutien|souten|guid|gard|proteg|preserv|donn|accord|prete|aid|assist|arm|affermi|fortifi"
    r"|renforc|maintien|mainten|dirig|beni|veill|epargn|permet|empech|evit|inspir|rend|laiss"
    r"|detourn|ecart|port|insuffl|raffermi|retien|reten|sauv|favoris|exauc)\w*"
    r"|fais|faites|fasse|fassent|veuille|daigne\w*"
    r"|sois|soit|soyez|vienne|viens|venez|tiens|tienne|tenez"
)
_PRAYS = phrase(
    r"(?<!\bvous )(?<!\bte )(?<!\ben )(?:pri(?:e|a|ai|ait|ant|er)|implor\w+|suppli\w+"
    r"|invoqu\w+|conjur\w+)"
    r"|demand\w+|recommand\w+|en appelle|en remet\w*|confi(?:e|a|ai)|(?:une|sa|ma) (?:\w+ )?priere"
)
_NEEDS_NO_DEITY = phrase(
    r"pri(?:e|a|ai|ait|ant|er)(?= pour| que| qu|$| [.!…,])|\w+ (?:\w+ )?priere"
)
_BESEECHES = phrase(
    rf"(?:plaise|plut) (?:a |aux )?{_DEITY}|(?:puissent|puisse|fasse|veuille|daigne) {_DEITY}"
    rf"|(?:que|qu) {_DEITY}(?: (?!vous |te )[\w,]+){{0,5}}? (?:{_GRANTS})"
    rf"|(?<!\bpar )(?<!\bpar le )(?<!\ba )(?<!\bde ){_DEITY}(?: [,!:])?"
    rf"(?:(?: \w+){{1,6}} ,)?(?: ne)?(?: me| m)? (?:{_GRANTS})"
    rf"|{_DEITY} [,!] que (?:\w+ ){{1,4}}(?:soit|reste|tienne|frappe|porte|ne \w+)"
    rf"|(?:pourvu que|faites que|fais que|guidez?|gardez?|soutenez|soutiens)"
    rf"(?= (?:\w+ ){{1,8}}, {_DEITY})"
)
_CALL = phrase(rf'(?:[«"-] )?{_DEITY}(?= [,!]|$)')
_PLEA = phrase(rf"(?:{_GRANTS}) (?:mon|ma|moi|que)")
_LABEL = phrase(r"(?:ma )?(?:priere|recommandation(?: a dieu)?) [:=]|priere(?= (?!de )\w+| [)\]])")
_PLAIN_LABEL = phrase(rf"priere (?:{ATTACK}|{DEFENCE})")
_NO_PRAYER = phrase(r"aucune|non(?! pour)|rien")
_NO_LONGER_PRAYS = phrase(
    r"je ne prie plus|(?:retire|renonce a) ma priere|[(\[] (?:pas de|sans) priere"
)
_ME = r"me|m|moi|mon(?! dieu| seigneur)|ma|mes|je|j"
_FOR_ME = phrase(_ME)
_FOR_ONESELF = phrase(rf"{_ME}|son|sa|ses|(?:le|la|lui) (?:{_GRANTS})")
_FOR_OTHERS = phrase(
    r"vous|votre|vos|te|t|ton|ta|tes|tous(?! les saints)|chacun|nous|meilleur|roi|roy|reine"
    r"|(?<!notre )dame|messire"
)
_ADDRESSING = phrase(r", (?:ma|mon|mes) \w+(?= [.!…]|$)")
_CARRIES_ON = phrase(rf"(?:[«\"-] )?(?:qu (?:il|elle|ils)|que|puisse t|de|d|pour|afin|{_GRANTS})")
_ANOTHER_STATEMENT = phrase(
    r"[()\[\];]|puis|dont|(?:et|puis|,) (?:je|j|il|elle) (?!(?:vous|t) en|reste|ne)\w+"
    r"|et que (?!je|j |mon|ma|mes|dieu|nul|rien|jamais|le ciel)\w+"
    r"|, (?:mon|ma|mes) \w+ \w+(?:ra|ront)"
)
_RULED_OUT = phrase(
    r"(?:pas|non|plutot que|sans) (?:pas |point )?(?:pour|en|de|d)? ?(?:la |l |ma |mon )?"
    rf"(?:{ATTACK}|{DEFENCE})"
)

_OPPOSITE = {Prayer.ATTACK: Prayer.DEFENCE, Prayer.DEFENCE: Prayer.ATTACK}
_HIS_OWN = phrase(
    r"(?:son|sa|ses) (?:attaque|coups?|assaut|charge|lance|defense|selle|etriers|arcons|ecu"
    r"|bouclier|armure)"
)
_MAY_THE_RIVAL = phrase(
    r"que (?:mon|ma) (?:adversaire|rivale?|ennemie?)(?: (?!(?:me?|je?|et)\b)\w+){0,5}$"
)
_LENDS = phrase(r"(?:pret|donn|offr|couvr|abrit)\w+")
_MINE = r"(?<!\bde )(?<!\bcontre )(?<!\bdetourne )(?<!\becarte )(?:mon|ma|mes|son|sa|ses)"
_LEANINGS = (
    {
        Prayer.ATTACK: phrase(
            rf"(?:{ATTACK})(?! adverse)|{_MINE} (?:bras?|lance|coups?|main|charge|assaut|poignet)"
            r"|(?:de|pour) (?:mon|ma) (?:bras|lance)|frapp\w+|viser?"
            r"|(?<!\betre )(?<!\bme )(?:renverser|desarconner|abattre|terrasser)"
            r"|(?:adversaire|rivale?) (?:tombe|chute|choie|morde)"
            r"|je (?:le |la |l )?(?:desarconne|renverse|terrasse|abatte)"
        ),
        Prayer.DEFENCE: phrase(
            rf"{DEFENCE}|selle|en sel|etriers?|arcons?|encaisser|resister|parer|tenir bon"
            r"|(?:mon|son) (?:ecu|bouclier|armure|assiette)"
            r"|(?:sur|a) (?:mon |ma |son |sa )?(?:cheval|monture|destrier)|(?:la|toute|une) chute"
            r"|(?:ne|pas|point|de) (?:\w+ ){0,3}(?:tombe|tomber|choir|chuter?|desarconnee?)"
        ),
    },
    {
        Prayer.ATTACK: phrase(r"force|vigueur|puissance"),
        Prayer.DEFENCE: phrase(r"(?:proteg|protect|preserv|defend|detourn|ecart)\w+"),
    },
)


def read_prayers(text: Text, context: Context) -> frozenset[Prayer] | None:
    """What is prayed for, which may be both sides or neither. None if nobody prays."""
    for label in text.find_all(_LABEL):
        if is_label(label) or label.onwards.opening(_PLAIN_LABEL):
            asked = label.sequel.until(_ANOTHER_STATEMENT)
            return frozenset({Prayer.NONE}) if asked.opening(_NO_PRAYER) else _leanings(asked)
    petitions = [
        *(verb for verb in text.find_all(_PRAYS) if _prays(verb, context)),
        *(wish for wish in text.find_all(_BESEECHES) if _beseeches(wish, context)),
    ]
    petitions = petitions or [
        plea for plea in text.find_all(_PLEA) if _follows_a_call(plea, context)
    ]
    if petitions:
        return frozenset().union(*map(_asked_for, petitions))
    return frozenset({Prayer.NONE}) if text.find(_NO_LONGER_PRAYS) else None


def hints_at_prayer(text: Text) -> bool:
    return any(_leanings(deity.sentence) for deity in text.find_all(_A_DEITY))


def _prays(verb: Span, context: Context) -> bool:
    named_before = verb.before.words[-1:] == ["lui"] and Span(verb.text, 0, verb.start).find(
        _A_DEITY
    )
    addressed = (
        named_before
        or any(not deity.before.find(_SWEARS_BY) for deity in verb.sentence.find_all(_A_DEITY))
        or verb.onwards.opening(_NEEDS_NO_DEITY)
    )
    if not addressed or _is_to_a_lord(verb.sentence):
        return False
    return is_meant(verb) and is_authors_deed(verb, context) and _is_own(verb)


def _beseeches(wish: Span, context: Context) -> bool:
    if is_supposed(wish) or is_negated(wish.first()) or is_anothers_speech(wish, context):
        return False
    return bool(wish.onwards.find(_FOR_ONESELF)) and _is_own(wish) and not _is_to_a_lord(wish)


def _follows_a_call(plea: Span, context: Context) -> bool:
    """`Très-Haut, je demande peu. Soutiens mon bras.`"""
    if plea.before.words or plea.start == 0:
        return False
    call = Span(plea.text, plea.start - 1, plea.start).before.opening(_CALL)
    return call is not None and _beseeches(plea, context) and not _is_to_a_lord(call)


def _is_to_a_lord(words: Span) -> bool:
    """`Seigneur Gauvain, tenez ma lance` is no prayer."""
    lord = words.find(_LORD)
    deities = list(words.find_all(_A_DEITY))
    return lord is not None and len(deities) == 1 and lord.text.is_capitalised(lord.end - 1)


def _is_own(petition: Span) -> bool:
    """`Que Dieu vous garde` and `je prie pour votre bras` bless someone else."""
    asked = petition.onwards.until(_ANOTHER_STATEMENT).until(_ADDRESSING)
    return not asked.find(_FOR_OTHERS) or bool(asked.find(_FOR_ME))


def _asked_for(petition: Span) -> frozenset[Prayer]:
    if leanings := _leanings(petition.onwards.until(_ANOTHER_STATEMENT)):
        return leanings
    carried_on = petition.onwards.following.opening(_CARRIES_ON)
    return _leanings(carried_on.onwards) if carried_on else frozenset()


def _leanings(asked: Span) -> frozenset[Prayer]:
    """What a petition names. Vaguer words count only when it names nothing precise."""
    ruled_out = {span.end for span in asked.find_all(_RULED_OUT)}
    for cues in _LEANINGS:
        found = frozenset(
            _OPPOSITE[prayer] if _is_the_opponents(span) else prayer
            for prayer, cue in cues.items()
            for span in asked.find_all(cue)
            if span.end not in ruled_out
        )
        if found:
            return found
    return frozenset()


def _is_the_opponents(cue: Span) -> bool:
    """`Aide-moi à parer ses coups` is for the defence, `à percer sa défense` for the attack."""
    lead = cue.before
    if lead.find(_MAY_THE_RIVAL):
        return not cue.opening(_FOR_ME) and not lead.since(lead.end - 1).opening(_FOR_ME)
    owned = Span(cue.text, max(cue.start - 1, lead.start), cue.end).find(_HIS_OWN)
    # In a narration `son` is the author's, and what a saint lends is the saint's.
    return bool(owned and lead.find(_FOR_ME) and not lead.find(_LENDS))
