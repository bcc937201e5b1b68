"""The words of an order that mean something, line by line, less its comments."""

from collections.abc import Iterator
from enum import StrEnum, auto

from parsers.moves.duels import ATTACK, DEFENCE
from parsers.moves.escrime.terms import (
    CIRCULAIRE,
    GARDE,
    GARDE_NAME,
    NO_ZONE,
    STYLE,
    TOWARDS,
    VOCABULARY,
    ZONE,
)
from parsers.moves.french.numbers import NUMBER
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.rewriting import covered, without
from parsers.moves.french.text import Span, Text, phrase


class Sort(StrEnum):
    """In the order in which they are tried."""

    STYLE = auto()
    GARDE = auto()
    NUMBERED = auto()  # `Attaque 2`: a coup or a total, as what follows will tell
    FIGURE = auto()
    EXCESS = auto()
    PARADE = auto()
    STRIKE = auto()
    ITEM = auto()  # the `2)` of a list
    ZONE = auto()
    NO_ZONE = auto()


ORDINALS = {
    **dict.fromkeys(("premier", "premiere", "un", "une"), 1),
    **dict.fromkeys(("deuxieme", "second", "seconde", "deux"), 2),
    **dict.fromkeys(("troisieme", "trois"), 3),
    **dict.fromkeys(("quatrieme", "quatre"), 4),
    **dict.fromkeys(("cinquieme", "cinq"), 5),
}
_ALSO_COMMON_WORDS = frozenset("prime seconde dessus dessous dedans dehors".split())
_ORDINAL = r"premiere?|seconde?|(?:deux|trois|quatr|cinqu)ieme|\d+ (?:ere?|re|i?eme|e|nde?)"
_COUNT = r"\d+|une?|deux|trois|quatre|cinq"
_POINTS = r"(?:points? |pts? )?"
_LABEL = f"(?:{ATTACK}|{DEFENCE})"
_EXCESS = r"(?:depassements?|dep|exces)(?: (?:de|en) force)?"
_TARGET = rf"(?:{ZONE}|{NO_ZONE}|{STYLE})(?!\S)"
# The zones that a parade circulaire covers are not those of an attack.
_COVERING = "|".join(
    rf"{CIRCULAIRE} {height} (?:[:(]|sur|pour|au) {TOWARDS}{zone}"
    rf"(?: (?:et|[,/]) {TOWARDS}{zone})?"
    for height, zone in (("haute", "(?:epaules?|torse)"), ("basse", "(?:bras|ventre)"))
)
_PATTERNS = {
    Sort.STYLE: rf"esquives? (?:de |[(:] )?(?:{NUMBER}) {_POINTS}(?:\) )?{TOWARDS}{ZONE}"
    rf"|(?:{NUMBER}) (?:points?|pts?) (?:d|en) esquive {TOWARDS}{ZONE}"
    rf"|esquives? {TOWARDS}{ZONE}(?: \))? (?:de |[(:] )?(?:{NUMBER})"
    rf"|(?:esquives?|ripostes?) {TOWARDS}(?:{ZONE}|{NO_ZONE})|{_COVERING}|{STYLE}",
    Sort.GARDE: rf"{GARDE}|tierce|quinte|(?:{GARDE_NAME})(?= [,;./]|$)"
    r"|(?:en|(?:prends|choisis|adopte)(?: la)?) (?:prime|seconde)(?= [,;./!)]| et |$)",
    Sort.NUMBERED: rf"(?:{ATTACK}|coup) (?:(?:n|no|numero) )?\d+(?! \+\d| fois)"
    rf"|(?:{_ORDINAL}) (?:{ATTACK}|coup(?! droit| vicieux))(?! au fer)",
    Sort.FIGURE: rf"{_LABEL} (?:(?:=|:(?! \d (?:[).-] )?{_TARGET})|de|a|totale?) ){{0,2}}{NUMBER}"
    rf"(?! fois)|(?:{NUMBER}|tout|reste|points|intelligence) {_POINTS}"
    rf"(?:en|d|de|pour) (?:l |la )?{_LABEL}",
    Sort.EXCESS: rf"(?:{NUMBER}|une?) {_POINTS}(?:de |d |en )?{_EXCESS}(?! (?:de |[:=] )?\d)"
    rf"|(?:{_EXCESS}|depasse(?: ma force| la limite)?|triche(?= de \d)"
    r"|(?:utilise|emploie|mets) toute ma force)"
    rf"(?: (?:de |d |[:=(] )?(?:{NUMBER}|un(?= point))(?! attaques| parades))?",
    Sort.PARADE: rf"(?:(?:{_COUNT}) )?parades?(?! circulaire)|pare|parer|parerai|protege|couvre"
    rf"|(?:bloque|defends?|proteger|couvrir)(?= {TOWARDS}{ZONE})",
    Sort.STRIKE: rf"(?:(?:{_COUNT}) )?(?:attaques?|coups?(?! droit| vicieux))(?! au fer)"
    rf"|{ATTACK}|attaquer(?:ai)?|vise|viser|frappe|frapper|touche|cibles?",
    Sort.ITEM: rf"\d+(?: [).:/-])?(?= (?:(?:j )?attaque )?{TOWARDS}{_TARGET})",
    Sort.ZONE: rf"(?:(?:{_COUNT}) (?:fois|x) {TOWARDS})?{ZONE}(?: x \d+| (?:{_COUNT}) fois)?",
    Sort.NO_ZONE: NO_ZONE,
}
LEXEME = phrase("|".join(f"(?P<{sort}>{pattern})" for sort, pattern in _PATTERNS.items()))
OPENS_A_COUP = phrase(rf"(?:[/.)>] )?{TOWARDS}(?:(?:je|j) \w+ |une? )?{TOWARDS}{_TARGET}")
_LINK = phrase(
    rf"{POLITENESS}|[^\w\s]|\+?\d+|a|au|aux|sur|vers|dans|en|de|du|d|le|la|l|les|son|sa|ses|mon|ma"
    r"|et|puis|ensuite|enfin|abord|apres|aussi|encore|avec|par|plus|ainsi que|suivie?|un|une|je|j"
    r"|fais|tente|utilise|ajoute|place|porte|bats|styles?|zones?|cout|points?|pts?|simple|sans"
    r"|aucun|pas|rien|pour finir|nouveau|dont"
)
_GLOSS_WORD = rf"(?:{ZONE}|{GARDE_NAME}|{DEFENCE}|protege|\+?2|l|le|sur|en|a|au|aux|de|[:,=])"
_GLOSS = phrase(rf"(?:{ZONE}|{GARDE_NAME}) (?P<comment>\( (?:{_GLOSS_WORD} ){{1,8}}\))")
_INSTRUCTION = phrase(r"(?P<comment>\( apres repartition (?:, en indiquant [^()]{0,60})?\))")
_UNIT = phrase(r"(?:points?|pts?) (?P<comment>d (?:intelligence|int)) en")
_LEFT_BEHIND = phrase(
    rf"(?P<comment>(?:quitte|lache|au lieu de|a la place de) (?:la |ma )?(?:garde (?:de )?)?"
    rf"(?:{GARDE_NAME}))"
)
_KEPT = phrase(r"(?P<comment>\( (?:je )?(?:garde|conserve|maintiens) cet ordre [^()]{0,60}\))")
_WORKING = phrase(r"(?P<comment>\d+(?: \+\d+){2,5} =) \d+")


def without_comments(text: Text) -> Text:
    """Drop `(épaules +2)`, all from `=>` to the end of its line, and the working of a long sum."""
    kept, in_comment = [], False
    for token in text.mended(VOCABULARY).tokens:
        in_comment = (in_comment and not token.opens_line) or (
            text.source.startswith("=>", token.start)
        )
        if not in_comment:
            kept.append(token)
    text = Text(text.source, kept)
    kinds = (_GLOSS, _INSTRUCTION, _UNIT, _LEFT_BEHIND, _KEPT, _WORKING)
    found = (span for kind in kinds for span in text.find_all(kind))
    return without(text, filter(None, (span.group("comment") for span in found)))


def lexemes(text: Text) -> Iterator[tuple[Sort, Span]]:
    for line in text.lines:
        for span in line.find_all(LEXEME):
            if not _is_common_word(span, line_start=line.start):
                yield next(sort for sort in Sort if span.group(sort)), span


def _is_common_word(span: Span, line_start: int) -> bool:
    """`une seconde`, `là-dessus`: such a name is a garde only where it stands alone."""
    if span.folded not in _ALSO_COMMON_WORDS or span.start == line_start:
        return False
    return span.text.words[span.start - 1] not in ",;./:="


def prose_in(span: Span) -> list[int]:
    """Where it has words that are neither lexemes nor mere links between them."""
    known = covered((*span.find_all(LEXEME), *span.find_all(_LINK)))
    return [index for index in range(span.start, span.end) if index not in known]
