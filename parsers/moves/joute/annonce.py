"""A knight's annonce: whose honour he defends, and what he prays for."""

from dataclasses import dataclass
from enum import StrEnum

from parsers.moves.duels import ATTACK, DEFENCE
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import CLAUSE_BREAK, clause_before, is_meant, is_negated, is_supposed
from parsers.moves.french.names import PARTICLES, TITLES
from parsers.moves.french.narration import Context, is_authors_deed
from parsers.moves.french.text import Span, Text, phrase


class Prayer(StrEnum):
    ATTACK = "attaque"
    DEFENCE = "défense"
    NONE = "aucune"


HIMSELF = ""


@dataclass(frozen=True)
class AnnonceMove:
    """`honours` are names as written, or HIMSELF. `prayers` is None if he does not pray."""

    honours: tuple[str, ...]
    prayers: frozenset[Prayer] | None


_VOCABULARY = Vocabulary(
    "honneur",
    "couleurs couleur",
    "defends defend defendre defendrai defendait defendit defendra defense",
    "priere prieres",
    "attaque",
    "aristote",
    "christos",
    "demande demanda",
    "plaise",
    "selle",
    "soutenir soutienne soutenez soutiens",
    others="celle belle telle pelle seule salle elle douleur douleurs donneur sonneur pierre "
    "plaine place plaie depense",
)


def read_annonce(text: Text, context: Context) -> AnnonceMove | None:
    text = text.mended(_VOCABULARY)
    honours, prayers = _honours(text, context), _prayers(text, context)
    return AnnonceMove(honours, prayers) if honours or prayers is not None else None


def hints_at_annonce(text: Text) -> bool:
    """Whether a post that is no annonce still has the makings of one."""
    prays = any(_leanings(deity.sentence) for deity in text.find_all(_A_DEITY))
    return prays or bool(text.find(_HONOUR_OF))


_CHAMPIONS = (
    r"(?:defend\w*|port(?:e|er|era|erai|a|ai|ait|ant)|arbor\w+"
    r"|(?:jout|combat|cour)\w*(?= (?:\w+ ){0,3}(?:pour|en|sous))"
    r"|(?:me|se) bat\w*)"
)
_OF = r"(?:de|d|du|des)"
_HONOUR_OF = phrase(rf"(?:honneur|couleurs) {_OF}")
_HONOURS = phrase(
    rf"(?P<verb>{_CHAMPIONS}) (?:(?!ne |pas |point )\w+ |, ){{0,6}}?"
    rf"(?:(?P<own>(?:mon|mes|son|ses) (?:propres? |seule?s? )?(?:honneur|couleurs))"
    rf"|(?:l honneur|(?:les|aux) couleurs?)(?: et (?:\w+ ){{0,2}}\w+)?? {_OF})"
)
_HONOURS_FRONTED = phrase(rf"c est (?:pour )?(?:l honneur|les couleurs) {_OF}")
_HONOUR_LABEL = phrase(
    rf"(?:(?:mon|pour l|pour les|mes) )?(?:honneur|couleurs)(?: defendu)? [:=]"
    rf"|(?<=[(\[] )honneur(?: {_OF})?"
)
_SELF = phrase(r"moi(?: meme)?|(?:lui|elle|soi) meme|le mien|les miennes|ma personne|personne")
_NAME_END = phrase(r"qui|que|qu|dont|en|dans|pour|avec|contre|ici|ce|cette|aujourd|je|j|sur|a")
_ALSO = phrase(rf"(?:et|ou) (?:celui |celles )?{_OF}")
_LONGEST_NAME = 60


def _honours(text: Text, context: Context) -> tuple[str, ...]:
    leads = [
        lead
        for lead in text.find_all(_HONOURS)
        if (verb := lead.group("verb")) and is_meant(verb) and is_authors_deed(verb, context)
    ]
    names = [HIMSELF for lead in leads if lead.group("own")]
    leads = [lead for lead in leads if not lead.group("own")]
    leads += [lead for lead in text.find_all(_HONOURS_FRONTED) if is_meant(lead)]
    # A label is the plainest statement: it settles what the prose around it leaves vague.
    if labels := [label for label in text.find_all(_HONOUR_LABEL) if _is_label(label)]:
        names, leads = [], labels
    for lead in leads:
        names += _names_after(lead, context)
    return tuple(dict.fromkeys(names))


def _is_label(words: Span) -> bool:
    """`(honneur : Ysabeau)` is; `c'est un honneur : merci` is not."""
    return not is_supposed(words) and not any(map(str.isalpha, clause_before(words).words))


def _names_after(lead: Span, context: Context) -> list[str]:
    line = lead.sequel
    if line.words[:1] in (["«"], ['"']):
        line = line.since(line.start + 1)
    if line.opening(_SELF):
        return [HIMSELF]
    clause = line.until(CLAUSE_BREAK).until(_NAME_END)
    name = (
        _proper_name(clause)
        or _apposed_name(line.since(clause.end))
        or _plain_name(clause, context)
    )
    also = line.since(clause.end).opening(_ALSO)
    second = also and _proper_name(line.since(also.end).until(CLAUSE_BREAK))
    return [found[:_LONGEST_NAME] for found in (name, second) if found]


def _proper_name(clause: Span) -> str | None:
    """The capitalised words of `ma douce Ysabeau de Brie`; a rank stays in `comte de Foix`."""
    text = clause.text
    capitals = [
        index
        for index in range(clause.start, clause.end)
        if text.source[text.tokens[index].start].isupper() and text.words[index] not in TITLES
    ]
    if not capitals:
        return None
    start, end = capitals[0], capitals[0] + 1
    for index in range(end, clause.end):
        if index in capitals or text.words[index].isdigit():
            end = index + 1
        elif text.words[index] not in PARTICLES:
            break
    if start - 2 >= clause.start and text.words[start - 1] in ("de", "d", "du"):
        start -= 2
    return Span(text, start, end).written


def _apposed_name(rest: Span) -> str | None:
    """`ma promise, dame Ysabeau`"""
    if rest.words[:1] != [","]:
        return None
    return _proper_name(rest.since(rest.start + 1).until(CLAUSE_BREAK).until(_NAME_END))


def _plain_name(clause: Span, context: Context) -> str:
    while len(clause.words) > 1 and clause.words[0] in TITLES:
        clause = clause.since(clause.start + 1)
    player = context.players.opening(clause)
    return player.written if player.key is not None else clause.written


_DEITY = (
    r"(?:(?:o|oh|le|la|l|au|mon|notre|bon|grand|doux) ){0,2}"
    r"(?:dieu|seigneur|tres haut|tout puissant|createur|eternel|aristote|christos|christ|ciel|cieux"
    r"|vierge|notre dame"
    r"|(?:tous )?(?:les )?saint(?:e|s|es)?(?: (?!de |d |me |m |que )[a-z]+)?|ste? \w+)"
)
_A_DEITY = phrase(_DEITY)
_GRANTS = (
    r"(?:soutien|souten|guid|gard|proteg|preserv|donn|accord|prete|aid|assist|arm|affermi|fortifi"
    r"|renforc|maintien|mainten|dirig|beni|veill|epargn|permet|empech|evit|inspir|rend|laiss)\w*"
    r"|fais|faites|fassent?|fasse|veuille|daigne\w*|sois|soit|soyez|vienne|viens|venez|tienne|tenez"
)
_PRAYS = phrase(
    r"(?<!\bvous )(?<!\bte )(?<!\ben )(?:pri(?:e|a|ai|ait|ant|er)|implor\w+|suppli\w+"
    r"|invoqu\w+|conjur\w+)"
    r"|demand\w+|recommand\w+|en appelle|en remet\w*|confi(?:e|a|ai)|(?:une|sa|ma) priere"
)
_NEEDS_NO_DEITY = phrase(r"pri(?:e|a|ai|ait|ant|er)(?= pour| que| qu|$| [.!…,])|\w+ priere")
_BESEECHES = phrase(
    rf"(?:plaise|plut) (?:a |aux )?{_DEITY}|(?:puissent|puisse|fasse|veuille|daigne) {_DEITY}"
    rf"|(?:que|qu) {_DEITY}(?: (?!vous |te )[\w,]+){{0,5}}? (?:{_GRANTS})"
    rf"|(?<!\bpar )(?<!\bpar le )(?<!\ba )(?<!\bde ){_DEITY}(?: [,!:])?"
    rf"(?: (?:je (?:vous|t) en \w+|de grace|\w+ \w+|\w+) ,)?(?: ne)?(?: me| m)? (?:{_GRANTS})"
    rf"|{_DEITY} [,!] que (?:\w+ ){{1,4}}(?:soit|reste|tienne|frappe|porte|ne \w+)"
)
_PRAYER_LABEL = phrase(r"(?:ma )?priere [:=]|priere(?= (?!de )\w+| [)\]])")
_NO_PRAYER = phrase(r"aucune|non|rien|pas")
_NO_LONGER_PRAYS = phrase(
    r"je ne prie plus|(?:retire|renonce a) ma priere|[(\[] (?:pas de|sans) priere"
)
_FOR_ONESELF = phrase(
    rf"me|m|moi|mon(?! dieu| seigneur)|ma|mes|je|j|son|sa|ses|(?:le|la|lui) (?:{_GRANTS})"
)
_FOR_OTHERS = phrase(r"vous|votre|vos|te|t|ton|ta|tes|tous|chacun|nous|meilleur|roi|roy|reine")
_CARRIES_ON = phrase(rf"(?:[«\"-] )?(?:qu (?:il|elle|ils)|que|puisse t|{_GRANTS})")
_ANOTHER_STATEMENT = phrase(
    r"[()\[\];]|(?:et|puis|,) (?:je|j|il|elle) (?!(?:vous|t) en|reste|ne)\w+|puis"
)

_MINE = r"(?<!\bde )(?<!\bcontre )(?:mon|ma|mes|son|sa|ses)"
_LEANINGS = (
    {
        Prayer.ATTACK: phrase(
            rf"{ATTACK}(?! adverse)|{_MINE} (?:bras|lance|coups?|main|charge|assaut|poignet)"
            r"|(?:de|pour) (?:mon|ma) (?:bras|lance)|frapp\w+|viser"
            r"|(?<!\betre )(?<!\bsois )(?<!\bme )"
            r"(?:renverser|desarconner|abattre|terrasser)"
        ),
        Prayer.DEFENCE: phrase(
            rf"{DEFENCE}|selle|etriers?|arcons?"
            r"|(?:mon|son) (?:ecu|bouclier|armure|assiette)"
            r"|(?:sur|a) (?:mon |ma |son |sa )?(?:cheval|monture|destrier)|(?:la|toute|une) chute"
            r"|(?:ne|pas|point|de) (?:\w+ ){0,3}(?:tombe|tomber|choir|chuter?|desarconnee?)"
        ),
    },
    {
        Prayer.ATTACK: phrase(r"force|vigueur|puissance"),
        Prayer.DEFENCE: phrase(r"prot(?:eg\w+|ection)|preserv\w+|defend\w+"),
    },
)


def _prayers(text: Text, context: Context) -> frozenset[Prayer] | None:
    for label in text.find_all(_PRAYER_LABEL):
        if _is_label(label):
            asked = label.sequel.until(_ANOTHER_STATEMENT)
            return frozenset({Prayer.NONE}) if asked.opening(_NO_PRAYER) else _leanings(asked)
    petitions = [
        *(verb for verb in text.find_all(_PRAYS) if _prays(verb, context)),
        *(wish for wish in text.find_all(_BESEECHES) if _beseeches(wish)),
    ]
    if petitions:
        return frozenset().union(*map(_asked_for, petitions))
    return frozenset({Prayer.NONE}) if text.find(_NO_LONGER_PRAYS) else None


def _prays(verb: Span, context: Context) -> bool:
    addressed = verb.sentence.find(_A_DEITY) or Span(verb.text, verb.start, verb.after.end).opening(
        _NEEDS_NO_DEITY
    )
    return bool(addressed) and is_meant(verb) and is_authors_deed(verb, context) and _is_own(verb)


def _beseeches(wish: Span) -> bool:
    opening = Span(wish.text, wish.start, wish.start + 1)
    whole = Span(wish.text, wish.start, wish.after.end)
    personal = whole.find(_FOR_ONESELF)
    return bool(personal) and not is_supposed(wish) and not is_negated(opening) and _is_own(wish)


def _is_own(petition: Span) -> bool:
    """`Que Dieu vous garde` and `je prie pour votre bras` bless someone else."""
    asked = Span(petition.text, petition.start, petition.after.end).until(_ANOTHER_STATEMENT)
    return not asked.find(_FOR_OTHERS) or bool({"me", "m", "moi", "mon", "ma"} & set(asked.words))


def _asked_for(petition: Span) -> frozenset[Prayer]:
    sentence = Span(petition.text, petition.start, petition.after.end)
    if leanings := _leanings(sentence.until(_ANOTHER_STATEMENT)):
        return leanings
    carried_on = sentence.following.opening(_CARRIES_ON) or sentence.following.opening(_LINKED)
    if carried_on is None:
        return frozenset()
    return _leanings(Span(petition.text, carried_on.start, carried_on.after.end))


_LINKED = phrase("de|d|pour|afin")


def _leanings(asked: Span) -> frozenset[Prayer]:
    """What a petition names. Vaguer words count only when it names nothing precise."""
    for cues in _LEANINGS:
        if found := frozenset(prayer for prayer, cue in cues.items() if asked.find(cue)):
            return found
    return frozenset()
