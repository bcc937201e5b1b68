"""`14 attaque en 15`, `j'attaque 15 avec 14`, `14-15`: and the scores and hours that look alike."""

import re
from itertools import islice

from parsers.moves.french.mood import clause_before
from parsers.moves.french.narration import Context
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.text import Span, Text, phrase, run_of
from parsers.moves.soldats.cells import (
    CELL,
    PADDING,
    SOLDIER,
    THE,
    cell_in,
)

MOST_READ = 40
_TO_THE_ATTACK = r"a l (?:assaut|attaque)(?: de| du)?"
ACTS = (
    r"(?:(?:se|me|m|s|te|t) )?(?:(?:attaqu|avanc|deplac|boug|charg|frapp|fonc|recul|mang|tu|jou"
    r"|march|pass|mont|fil|gliss|saut|elanc|ru|repli|elimin|captur|massacr|trucid|ecras|egorg|zigouill"
    r"|bouff|achev|assomm|assassin|transperc|etrip|decapit|affront|dirig|precipit|refugi|decal"
    r"|plac|install|positionn|lanc|progress|remont|retourn)er?|va|vais|aller|prends?"
    r"|jette|bondi[st]|abats?|occi[st]|rejoin[st]|envahi[st]|cour[st]|fonds?|revien[st]|en va"
    r"|prendre|descends?|par[st](?! le | du )|rend|rends|envoie|fuit|fuis|tape|assaille"
    r"|atk|att|at?tak|vs|embroche|terrasse|pourfend|empare de|(?:va|vais) (?:attaquer|tuer|prendre)"
    r"|(?:par[st]|passe|monte|lance) {_TO_THE_ATTACK})"
)
_MAKES_IT_GO = r"fai[st]|fit|faire|mets|tente|pousse|sors|r?amene|place(?= mon| le)"
I_DO = r"(?:je|j)(?: (?:vais|decide d?e?|choisis d?e?))?"
ADVERB = r"(?:(?:donc|alors|plutot|aussi|ensuite|maintenant|\w+ment) )?"
_TOWARDS = r"(?:en|sur|vers|a|au|dans|ds|contre|jusqu (?:en|a))"
_AT = r"(?:(?:de|du|(?:(?:situe|place|poste|qui est) )?(?:en|sur)) )?"
_COLOUR = r"(?:rouge|bleue?|verte?|jaune|orange|violet|rose|marron|brun|gris|ennemi|adverse)"
_THAT_WAY = r"(?:(?:vers l[ea]|[ae]n?) (?:haut|bas|gauche|droite|diagonale) (?:, )?)?"
_TARGET = (
    rf"(?:(?:(?:le|l|ton|votre|son|ce) (?:[a-z]+ (?={SOLDIER}))?)?(?:{SOLDIER}|{_COLOUR}|celui) "
    rf"(?:(?:de |d )?{_COLOUR} )?{_AT}|ton |votre )?{THE}"
)
_MINE = rf"(?:(?:mon|ma|le|celui) (?:\w+ (?={SOLDIER}))?)?(?:{SOLDIER} (?:{_COLOUR} )?)?{_AT}{THE}"
_FROM_CELL, TO_CELL = rf"(?P<origin>{CELL})", rf"(?P<target>{CELL})"
_TARGET_FIRST = phrase(
    rf"(?:{I_DO} {ACTS}|(?P<terse>attaque)) {ADVERB}(?:{_TOWARDS} )?{_TARGET}{TO_CELL}"
    rf" (?:(?:[,(] )?(?:avec|depuis|de|par|a partir de|en partant de|grace a)|\((?= {SOLDIER}))"
    rf" {_MINE}{_FROM_CELL}"
)
_PASSIVE = phrase(rf"{TO_CELL} est (?:attaquee?|prise?) par (?=mon ){_MINE}{_FROM_CELL}")
_LEAVES = phrase(
    rf"(?:je|mon {SOLDIER}) quitte {THE}{_FROM_CELL} "
    rf"(?:pour|et (?:va|vais) {_TOWARDS}) {THE}{TO_CELL}"
)
_ORDERED = phrase(
    rf"(?:je|j) (?:ordonne|demande) (?:a|au) {_MINE}{_FROM_CELL} (?:de|d) {ACTS} "
    rf"(?:{_TOWARDS} )?{_TARGET}{TO_CELL}"
)
_LABELLED = phrase(
    rf"(?:depart|origine|de) : {THE}{_FROM_CELL} (?:[,;/-] )?(?:arrivee|destination|cible|vers|a)"
    rf" : {THE}{TO_CELL}"
)
_TAKEN_UP = phrase(
    rf"je (?:prends|choisis) {_MINE}{_FROM_CELL} (?:et|,) (?:je )?(?:le|l) "
    rf"(?:{ACTS}|{_MAKES_IT_GO})(?: {ACTS})? {_TOWARDS} {_TARGET}{TO_CELL}"
)
_UNMISTAKABLE = (_TAKEN_UP, _TARGET_FIRST, _PASSIVE, _LEAVES, _ORDERED, _LABELLED)
# `dégaine et attaque`, `lève son épée et charge`
_GESTURE = r"(?!(?:est|reste|ne|n) )(?:se |s )?[a-z]+(?: (?:son|sa|mon|ma) [a-z]+)?"
_ORIGIN_FIRST = phrase(
    rf"{_FROM_CELL} (?:(?:, \w+ , |[,:)] )?(?:{I_DO} |qui )?(?:(?:{ACTS}|{_GESTURE}) et )?"
    rf"(?P<verb>{ACTS}|{_TO_THE_ATTACK}) "
    rf"{ADVERB}{_THAT_WAY}(?:{_TOWARDS} )?|(?:{_TOWARDS}|-|x) ){_TARGET}{TO_CELL}"
)
_TARGET_ALONE = phrase(rf"{I_DO} {ACTS} {ADVERB}(?:{_TOWARDS} )?{_TARGET}{TO_CELL}")
# With no verb of its own, `de 14 à 15` is a move only among such words.
_BARE_LEAD = re.compile(
    rf"(?:(?:{PADDING}) )*(?:(?:{I_DO} (?:{ACTS}|{_MAKES_IT_GO})(?: {ACTS})?|mon coup"
    rf"|attaque|deplacement|ou|(?:mon )?{SOLDIER} {ACTS}) {ADVERB})?(?:depuis )?{_MINE}"
)
_BARE_END = phrase(
    rf"[^\w\s]|{PADDING}|{POLITENESS}|et|puis|ou|pour|je|j|a toi|sans|car|mais|retrait"
    rf"|en {CELL}|en \w+ant"
)
# Also a score, odds, a mark or a lapse of time.
_MERE_PAIR = phrase(r"\S+ (?:-|a|au|contre|sur) \S+$")
_NAMES_THE_BOARD = phrase(rf"(?:mon|ma|le|la|{SOLDIER}|case|coup|joue|{ACTS})(?: de| :)?$")
_OF_SCORES = phrase(r"egalite|partout|men(?:e|es|ons|ez|ent)|score|faveur|avantage")
_WHO_LEADS = phrase(r"moi|toi|nous|vous|lui|elle|eux|bibi|l instant|le moment")
_NOTHING_MORE = run_of(rf"[^\w\s]|{PADDING}|{POLITENESS}|a toi")
_AT_SOME_TIME = phrase(r"(?:a|vers|dans) \S+$")
# Unlike `jouer` or `partir`, these are said of nothing but a soldier.
_OF_THE_BOARD = phrase(r"(?:attaqu|avanc|deplac|boug|charg|frapp|fonc|recul|repli)er?")
_JOINS = frozenset({"et", "ou", "puis"})
_REMARK = phrase(r"(?:, )?(?:(?:c|ce|ca) )?(?:etait|serait|aurait|est (?:un|une|interdit|\w+ble))")
_REPORTED = phrase(r"as|avez|ai|avais|aurais|aurait|fais|faites|joue|jouez|essaie|tente|apres")
_ONE_MORE = phrase(
    rf"ou (?:bien |alors )?(?:{I_DO} {ACTS} )?(?:{_TOWARDS} )?{_MINE}{CELL}"
    rf"|(?:et|puis|-|vers|en) (?:{_TOWARDS} )?{THE}{CELL}(?! \w)"
)


def find_marches(text: Text, context: Context) -> list[Span]:
    """Each number serves once, for the fullest wording that holds it."""
    taken: set[int] = set()
    found, talk_ends = [], set[int]()
    for pattern in (*_UNMISTAKABLE, _ORIGIN_FIRST, _TARGET_ALONE):
        for span in islice(text.find_all(pattern), MOST_READ):
            if taken.isdisjoint(range(span.start, span.end)):
                taken.update(range(span.start, span.end))
                # In `tu fais 3 en 9 et 4 en 5`, the second is no more a move than the first.
                goes_on = span.start - 1 in talk_ends and text.words[span.start - 1] in _JOINS
                if not goes_on and _is_a_march(span, pattern, context):
                    found.append(span)
                else:
                    talk_ends.add(span.end)
    return sorted(found, key=lambda span: span.start)


def is_bare(span: Span) -> bool:
    return span.match is not None and span.match.re is _ORIGIN_FIRST and not span.match["verb"]


def may_be_talk(march: Span) -> bool:
    """`3 sur 4, pas mal`: a mere pair of numbers, in a sentence that goes on to other things."""
    return _is_a_mere_pair(march) and bool(march.after.past(_NOTHING_MORE).words)


def may_be_advice(span: Span) -> bool:
    """`Retire la 8` may be his own move; `Guy, retire la 8` is not."""
    return bool(span.group_if_any("terse")) and span.before.words not in ([], ["et"])


def targets_of(span: Span) -> list[int]:
    """Two of them in `14 en 15 ou 16`, so that it is refused."""
    more = span.after.opening(_ONE_MORE)
    other = [int(word[:9]) for word in more.words[-1:] if word.isdecimal()] if more else []
    return [cell_in(span, "target") or 0, *other]


def _is_a_march(span: Span, pattern: re.Pattern[str], context: Context) -> bool:
    if span.after.opening(_REMARK) or _is_a_score(span, context):
        return False
    if pattern in _UNMISTAKABLE:
        return not may_be_advice(span)
    ends = _ends(span, context)
    if pattern is _TARGET_ALONE:
        return (ends or span.words[1] == "attaque") and not _is_an_hour(span)
    lead = clause_before(span)
    words = lead.words[lead.words.index("ou") :] if "ou" in lead.words else lead.words
    leads = bool(_BARE_LEAD.fullmatch("".join(f"{word} " for word in words)))
    return leads and ends if is_bare(span) else leads or not lead.find(_REPORTED)


def _ends(span: Span, context: Context) -> bool:
    rest = span.after
    calls_the_next = context.names_another(rest.first()) and rest.words[1:3] == ["a", "toi"]
    return not rest.words or bool(rest.opening(_BARE_END)) or calls_the_next


def _is_a_mere_pair(span: Span) -> bool:
    return (
        is_bare(span) and bool(span.opening(_MERE_PAIR)) and not span.before.find(_NAMES_THE_BOARD)
    )


def _is_a_score(span: Span, context: Context) -> bool:
    """`3-2 pour moi`, `2 contre 1`; and `2-2` or `1-0`, which no soldier can do."""
    if not _is_a_mere_pair(span):
        return False
    first, link, second = span.words
    if first == second or "0" in (first, second) or link == "contre":
        return True
    if span.before.words[-1:] in (["de"], ["du"]):
        return False
    whom = span.after.since(span.end + 1) if span.after.words[:1] == ["pour"] else span.first(0)
    leads = whom.opening(_WHO_LEADS) or any(map(context.players.having_word, whom.words[:1]))
    return bool(leads or span.sentence.find(_OF_SCORES))


def _is_an_hour(span: Span) -> bool:
    """`Je joue à 9`; a cell is `en 9` or `à la 9`."""
    return bool(span.find(_AT_SOME_TIME)) and not span.find(_OF_THE_BOARD)
