"""`Piquier (MOU 10, INI 3, ATT 3, FOR 5, DEF 3, RES 5, COU 4, DIS 4, PA 16, bravoure)`"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from parsers.moves.battle_royal.words import (
    ANY_CHARACTERISTIC,
    CHARACTERISTICS,
    KEYWORDS,
    Ability,
    abilities_in,
    characteristic,
)
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import clause_before, is_negated
from parsers.moves.french.numbers import labelled_amounts, number_in
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.rewriting import blanked
from parsers.moves.french.text import Span, Text, phrase, run_of
from parsers.moves.sign_up import Labels

_VOCABULARY = Vocabulary(*KEYWORDS, "portee portees", "redoublant", others="forte forme porte")
LABELS = Labels(
    {
        name: phrase(ways)
        for name, ways in (
            CHARACTERISTICS | {"PA": r"pa|cout|valeur|p \. a(?: \.)?|(?:points|pts) d armee"}
        ).items()
    },
    _VOCABULARY,
)
_FIGURE = r"\d+(?:[.,]\d)?"
_STRENGTH = r"(?:de )?(?:for|force) (?:[:=] )?"
_RANGES = (
    r"(?:(?:de )?portees? (?:[:=] )?)?"
    r"(?P<short>\d+) [/,-] (?P<medium>\d+) [/,-] (?P<long>\d+)(?: cm)?"
)
_ARM = r"(?:arme(?: de (?:tir|jet))?|arc|arbalete|fronde|fusil|pistolet|javelots?|mousquet)"
_ARM_NAMED = rf"{_ARM} (?:[:=(,] )?(?:[a-z]+ ){{0,3}}?(?:[:=(,] )?"
_WEAPONS = (
    phrase(rf"{_ARM_NAMED}{_STRENGTH}(?P<force>\d+) (?:[,;/-] |et )?{_RANGES}(?: \))?"),
    phrase(rf"{_ARM_NAMED}{_RANGES} (?:[,;/-] |et )?{_STRENGTH}(?P<force>\d+)"),
    phrase(rf"{_STRENGTH}(?P<force>\d+) (?:[,;/-] )?(?=portee){_RANGES}"),
)
_PAIR = phrase(
    rf"(?P<a>{ANY_CHARACTERISTIC}) / (?P<b>{ANY_CHARACTERISTIC}) (?:[:=] )?"
    rf"(?P<x>{_FIGURE}) / (?P<y>{_FIGURE})"
)
_BLANK = phrase(rf"(?:{ANY_CHARACTERISTIC}) (?:[:=] )?-(?! \d)")
_FORBIDDEN = phrase(r"personnages?|sorts?|sortileges?|miracles?|art[ei]facts?")
_OWNED = phrase(r"est un|avec (?:un|son|ses|\d+)|(?:a|possede|connait|porte) (?:un|des|le|\d+)")
_ABILITIES = phrase(r"competences?|capacites?")
_REDOUBLANT = phrase("redoublante?")
_ITEM = phrase(r"(?!et )\w+(?: (?!et )\w+)*")
_HARMLESS = phrase(
    rf"(?>(?:{POLITENESS}|et|avec|en|de|pour|cm|pa|points?|competences?|capacites?|aucune|sans|pas"
    r"|ni|sort|miracle|artefact|neant|lol|mdr|bon jeu|bonne chance)(?: |$))+$"
)
_PROSE = phrase(r"je|j|on|il|elle|nous|vous|que|qu|c|ca|annoncez")
_WITH = phrase(
    r"avec|figurine(?: :| est)|(?:je|j) (?:joue|jouerai|prends|apporte|amene|aligne|engage)"
)
_ARTICLE = run_of("une?|mon|ma|son|sa|l[ea]?|figurine|:")
_NAME_END = phrase(r"[,;:.!?…(\[=/-]|et|qui|pour|svp|merci")
_NAME = phrase(r"\w+(?: \w+){0,5}(?= [(:,-]+$|$)")
_NO_FIGURINE = phrase(
    r"joie|plaisir|\w+ssement|enthousiasme|entrain|honneur|fierte|retard|bonheur|impatience|hate"
    r"|vous|toi|eux|hasard|sourire|permission|accord|envie|importe|figurine|inscri\w+|coeur|part"
)
_LONGEST_NAME = 40
_LONGEST_ITEM, _LONGEST_BRACKETED = 3, 8
_MOST_LISTS = 3


@dataclass
class Card:
    """All that was written, right or wrong. `values` are the different numbers given for each."""

    name: str = ""
    values: dict[str, list[float]] = field(default_factory=dict)
    # Its FOR, then its three ranges.
    weapon: tuple[int, ...] = ()
    abilities: list[Ability] = field(default_factory=list)
    redoublant: bool = False
    forbidden: str = ""
    unknown: str = ""


def read_card(text: Text) -> Card:
    text, card = text.mended(_VOCABULARY), Card()
    read: list[Span] = list(text.find_all(_BLANK))
    if arm := next(filter(None, map(text.find, _WEAPONS)), None):
        card.weapon = tuple(int(_number(arm, g)) for g in ("force", "short", "medium", "long"))
        read.append(arm)
    given = []
    for pair in text.find_all(_PAIR):
        given += [(characteristic(pair.words[0]), _number(pair, "x"))]
        given += [(characteristic(pair.words[2]), _number(pair, "y"))]
        read.append(pair)
    abilities = list(abilities_in(text.whole))
    plain = blanked(text, [*read, *(span for _, span in abilities)])
    for name, amounts in labelled_amounts(plain, LABELS.patterns).items():
        # `un peu`, `à deux je dis…`: a card is written in figures.
        for amount in (a for a in amounts if name and not a.span.folded.replace(" ", "").isalpha()):
            given.append((str(name), amount.value))
            read.append(amount.span)
    for name, value in dict.fromkeys(given):
        card.values.setdefault(name, []).append(value)
    if card.values.get("TIR") == [0] and not card.weapon:
        del card.values["TIR"]
    start = min((span.start for span in read), default=len(text.words))
    card.name = _name(Span(text, 0, start), has_figures=bool(given))
    if given:
        _read_the_rest(card, _zone(text, start, max(span.end for span in read)), read, abilities)
    return card


def _number(span: Span, group: str) -> float:
    found = span.group(group)
    return number_in(found.words) if found else 0


def _zone(text: Text, start: int, end: int) -> Span:
    """The card itself: up to its closing bracket, else to the end of the line of its figures."""
    figures = Span(text, start, end)
    rest = figures.following.words
    if "(" in text.words[max(start - 8, 0) : start] and ")" in rest:
        return Span(text, start, end + rest.index(")"))
    return figures.onwards


def _read_the_rest(
    card: Card, zone: Span, read: list[Span], abilities: list[tuple[Ability, Span]]
) -> None:
    text = zone.text
    labels = [label for label in text.find_all(_ABILITIES) if label.after.words[:1] == [":"]]
    lists = [Span(text, label.end, label.end + 1).sequel for label in labels[:_MOST_LISTS]]
    # The `né` of `tueur né` denies nothing.
    around = blanked(text, (span for _, span in abilities))
    kept = [
        (ability, span)
        for ability, span in abilities
        if not is_negated(Span(around, span.start, span.start))
        and (zone.start <= span.start < zone.end or _is_listed(span))
    ]
    card.abilities = list(dict.fromkeys(ability for ability, _ in kept))
    redoublant = list(zone.find_all(_REDOUBLANT))
    card.redoublant = bool(redoublant)
    owned = (span for span in text.find_all(_FORBIDDEN) if _is_owned(span, zone))
    card.forbidden = next((span.written for span in owned), "")
    rest = blanked(text, [*read, *redoublant, *(span for _, span in abilities)])
    items = (item for part in (zone, *lists) for item in _items(Span(rest, part.start, part.end)))
    card.unknown = next((item.written[:_LONGEST_NAME] for item in items), "")


def _is_listed(ability: Span) -> bool:
    """Out of the card, `bravoure` may be mere prose."""
    alone = clause_before(ability).words in (
        [],
        ["+"],
        ["avec"],
        ["est"],
        ["il", "est"],
        ["elle", "est"],
    )
    return alone or bool(ability.before.find(_ABILITIES))


def _is_owned(word: Span, zone: Span) -> bool:
    if is_negated(word) or word.after.words[:2] in ([":", "aucun"], [":", "non"]):
        return False
    in_card = zone.start <= word.start < zone.end and word.before.words[-1:] != ["le"]
    lead = Span(word.text, max(word.start - 2, 0), word.start)
    return in_card or word.after.words[:1] in ([":"], ["("]) or bool(lead.find(_OWNED))


def _items(span: Span) -> Iterator[Span]:
    """What is left in a card and looks like an ability."""
    bracketed = span.text.words[span.end : span.end + 1] == [")"]
    for item in span.find_all(_ITEM):
        is_long = len(item.words) > (_LONGEST_BRACKETED if bracketed else _LONGEST_ITEM)
        is_prose = is_long or item.find(_PROSE)
        if not (is_prose or item.opening(_HARMLESS)):
            yield item


def _name(lead: Span, *, has_figures: bool) -> str:
    """It follows `avec`, or stands just before the figures."""
    for opener in reversed(list(lead.find_all(_WITH))):
        name = Span(lead.text, opener.end, max(min(opener.after.end, lead.end), opener.end))
        article = name.opening(_ARTICLE)
        name = name.past(_ARTICLE).until(_NAME_END)
        is_a_thing = has_figures or article or name.written[:1].isupper()
        is_prose = name.opening(_NO_FIGURINE) if has_figures else name.find(_NO_FIGURINE)
        if name.words and is_a_thing and not is_prose:
            return _tidy(name)
    if not (has_figures and lead.words):
        return ""
    last = Span(lead.text, lead.end - 1, lead.end)
    found = Span(lead.text, last.before.start, lead.end).find(_NAME)
    return _tidy(found) if found and not (found.find(_PROSE) or found.find(_NO_FIGURINE)) else ""


def _tidy(name: Span) -> str:
    written = " ".join(name.written.split()).strip('«»" ')[:_LONGEST_NAME]
    return written[:1].upper() + written[1:]
