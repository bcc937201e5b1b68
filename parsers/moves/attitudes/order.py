"""`Assaut`, `Ruse, je le fais tomber`"""

from collections.abc import Iterable
from dataclasses import dataclass

from parsers.moves.attitudes.choice import (
    ANY_ATTITUDE,
    Choice,
    Plainness,
    is_in_first_person,
    read_choices,
    statement,
    tells_no_story,
)
from parsers.moves.attitudes.manoeuvres import Attempt, asks_for_unknown, read_attempts
from parsers.moves.attitudes.words import VOCABULARY, Attitude, Manoeuvre
from parsers.moves.duels import for_this_round, keeps_order
from parsers.moves.french.mood import is_supposed, meant
from parsers.moves.french.narration import Context
from parsers.moves.french.rewriting import rewritten
from parsers.moves.french.text import Span, Text, phrase

# Every manoeuvre hangs on success, so that saying so sets no condition.
_ON_SUCCESS = phrase(
    r"(?:si|des que) (?:jamais )?(?:je|j) (?:l |le |la |y |en )?(?:emporte|gagne|reussis|domine"
    r"|peux|touche|arrive|parviens|passe|(?:ai|prends) (?:l avantage|le dessus|l occasion))"
    r"|si (?:ca|cela|elle|(?:ma|la) ruse|(?:mon|l) assaut) (?:passe|marche|reussit|fonctionne)"
    r"|si (?:possible|succes|victoire|reussite|l occasion se presente|les des \w+(?: \w+)?)"
    r"|en cas (?:de|d) (?:succes|reussite|victoire|avantage)"
    r"|sinon (?:tant pis|rien|(?:des |les )?degats|je frappe)"
    rf"|(?<=[,.;(] )(?:et )?(?:s il|si elle) (?:\w+ ){{1,3}}(?P<facing>{ANY_ATTITUDE})"
)
_KEEPS_ATTITUDE = phrase(
    r"je (?:garde|conserve|maintiens) (?:cette|ce|mon|la meme) (?:attitude|choix)(?! secret\w*)"
    r"(?= pour (?:toute?|la suite|les)| jusqu)"
)
_LONGEST_ORDER = 15
# Each mention is weighed in its sentence, which is slow, and no order has so many.
_MOST_MENTIONS = 200


@dataclass(frozen=True)
class OrderMove:
    attitudes: tuple[Attitude, ...]
    manoeuvres: tuple[Manoeuvre, ...]
    # A manoeuvre that the game does not have, or that hangs on something else than success.
    unclear: bool
    # Whether it is an order even in the topic, where fighters also tell of their exchanges.
    is_unmistakable: bool


def read_order(text: Text, context: Context) -> OrderMove | None:
    """Whatever the text holds of an order, complete or not."""
    return for_this_round(text, lambda words: _order_in(words, context))


def _order_in(text: Text, context: Context) -> OrderMove | None:
    text = text.mended(VOCABULARY)
    if sum(map(text.words.count, Attitude)) > _MOST_MENTIONS:
        return None
    provisos = list(text.find_all(_ON_SUCCESS))
    text = _simplified(text, provisos)
    choices = read_choices(text, context)
    attempts = _intended(list(read_attempts(text, context)), choices)
    attitudes = tuple(dict.fromkeys(choice.attitude for choice in choices))
    stated = [attempt for attempt in attempts if not is_supposed(attempt.span)]
    if not (attitudes or stated):
        return None
    faced = {Attitude(facing.folded) for span in provisos if (facing := span.group("facing"))}
    foresees_success = stated and all(a.dominates(other) for a in attitudes for other in faced)
    return OrderMove(
        attitudes,
        tuple(dict.fromkeys(attempt.manoeuvre for attempt in stated)),
        unclear=bool(faced and not foresees_success)
        or (not stated and (bool(attempts) or asks_for_unknown(text))),
        is_unmistakable=any(_is_unmistakable(choice, stated, context) for choice in choices),
    )


def stands_for_the_match(text: Text) -> bool:
    """`je garde cet ordre`, `je garde cette attitude jusqu'à la fin`"""
    return keeps_order(text) or any(meant(text, _KEEPS_ATTITUDE))


def _simplified(text: Text, spans: Iterable[Span]) -> Text:
    """Each span gives way to a comma, which keeps its neighbours apart. `ou` reads `et`: it makes
    no threat here, but offers two orders."""
    tokens = [
        token._replace(word="et") if text.source[token.start : token.end].lower() == "ou" else token
        for token in text.tokens
    ]
    return rewritten(Text(text.source, tokens), spans, ",")


def _intended(attempts: list[Attempt], choices: list[Choice]) -> list[Attempt]:
    """Those said with the attitude; then those named; then those told in the first person."""
    near = {index for choice in choices for index in statement(choice.span)}
    plain = [a for a in attempts if a.by_name or a.span.start in near]
    labelled = any(choice.plainness is Plainness.LABELLED for choice in choices)
    return plain or [a for a in attempts if is_in_first_person(a.span) and not labelled]


def _is_unmistakable(choice: Choice, attempts: list[Attempt], context: Context) -> bool:
    if choice.plainness is Plainness.LABELLED:
        return True
    if choice.span.before.words[-2:] in (["encore", "un"], ["encore", "une"]):  # a threat
        return False
    beside = [attempt for attempt in attempts if attempt.span.start in statement(choice.span)]
    if choice.plainness is Plainness.NAMED:
        return bool(beside) or tells_no_story(choice, context)
    is_short = len(choice.span.text.words) <= _LONGEST_ORDER
    return is_short and any(a.by_name and is_in_first_person(a.span) for a in beside)
