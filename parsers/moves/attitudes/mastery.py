"""`Je m’inscris (Garde 1, Assaut 4, Ruse 1)`, `4 en ruse et le reste en garde`, `2 partout`"""

from dataclasses import dataclass
from itertools import chain

from parsers.moves.attitudes.words import VOCABULARY, Attitude
from parsers.moves.french.mood import meant
from parsers.moves.french.narration import Context
from parsers.moves.french.numbers import NUMBER, labelled_amounts, number_in
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.rewriting import covered
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.sign_up import Labels, SignUp, read_sign_up

NAMES = tuple(attitude.value for attitude in Attitude)
_ANY = "|".join(NAMES)
_ITS_FIGURE = r" (?:[:=] )?\d+"


def _initial(letter: str) -> str:
    """`G1 A4 R1`. Alone, the `a` of `à 4` would pass for one."""
    return (
        rf"{letter}(?={_ITS_FIGURE} (?:\S )?[gar]{_ITS_FIGURE})"
        rf"|(?:(?<=\d )|(?<=\d \S )){letter}(?={_ITS_FIGURE}(?! [a-z]{{2}}| h))"
    )


_LABELS = Labels(
    {
        Attitude.GARDE: phrase(rf"(?<!\bje )(?<!\bj en )garde|gar|{_initial('g')}"),
        Attitude.ASSAUT: phrase(rf"assaut|ass|{_initial('a')}"),
        Attitude.RUSE: phrase(rf"ruse|rus|{_initial('r')}"),
    },
    VOCABULARY,
)
_IN = r"(?:en|dans|sur|a|pour|de|d) (?:la |l |ma |mon )?"
_THE_REST = phrase(rf"(?:le reste|les points restants) {_IN}(?:{_ANY})")
_EVERYWHERE = phrase(
    rf"(?P<number>{NUMBER}) (?:points? |pts? )?(?:partout|(?:dans|en|pour|par) "
    r"(?:chaque(?: attitude| maitrise)?(?! \w)|chacune|attitude|les (?:deux )?autres))"
)
_NO_FIGURE = phrase(
    rf"(?:tout|tous mes points|max\w*|a fond|speciali\w+|maitrises?) (?:{_IN}|: )?"
    rf"(?:{_ANY})|\d+ (?:points? )?{_IN}(?:{_ANY}) (?:et|comme|,) {_IN}(?:{_ANY})"
    rf"|(?<=[(,/] )(?:{_ANY})(?= [,/)])"
)
_ROW_OF_FIGURES = phrase(r"(?<!\d / )(?<!\ble )(?<!\bdu )\d(?:,\d| (?:(?:[/,;-]|et) )?-?\d)+")
_LOOSE_FIGURE = phrase(
    r"(?:(?<=[,;/] )|(?<=\bet ))\d(?= [,;/.)]|$)"
    r"|(?:attaque|defense|parade|feinte|esquive) (?:[:=] )?\d|\d en (?:attaque|defense|parade)"
)
_FILLER = phrase(rf"{POLITENESS}|mes|ma|maitrises?|points?|[^\w\s]")


@dataclass(frozen=True)
class Remainder:
    """What a sign-up says of the attitudes that have no figure of their own."""

    each: tuple[float, ...]
    rest: tuple[Attitude, ...]
    # A number with no attitude, or an attitude with no number.
    unclear: bool


def read_masteries(text: Text, context: Context) -> SignUp | None:
    """One maîtrise is enough, in a post that holds nothing else: the others are 0."""
    if sign_up := read_sign_up(text, context, NAMES, _LABELS):
        return sign_up
    text = text.mended(VOCABULARY)
    given = _given(text)
    parts = [
        *chain.from_iterable(given.values()),
        *meant(text, _THE_REST),
        *meant(text, _EVERYWHERE),
    ]
    if not parts or "?" in text.words:
        return None
    read = covered((*parts, *text.find_all(_FILLER)))
    if any(index not in read and word != "et" for index, word in enumerate(text.words)):
        return None
    amounts = labelled_amounts(text, _LABELS.patterns)
    return SignUp(False, {name: sorted({a.value for a in amounts[name]}) for name in given})


def read_remainder(text: Text) -> Remainder:
    text = text.mended(VOCABULARY)
    given = _given(text)
    everywhere = list(meant(text, _EVERYWHERE))
    labelled = covered(chain(everywhere, *given.values()))
    figures = [*text.find_all(_ROW_OF_FIGURES), *(text.find_all(_LOOSE_FIGURE) if given else ())]
    each = (found.group("number") for found in everywhere)
    return Remainder(
        each=tuple({number_in(number.words) for number in each if number}),
        rest=tuple({Attitude(found.words[-1]) for found in meant(text, _THE_REST)}),
        unclear=any(found.words[-1] not in given for found in meant(text, _NO_FIGURE))
        or any(
            word[-1].isdigit() and index not in labelled
            for row in figures
            for index, word in enumerate(row.words, row.start)
        ),
    )


def hints_at_mastery(text: Text) -> bool:
    return bool(_given(text.mended(VOCABULARY)))


def _given(text: Text) -> dict[str, list[Span]]:
    amounts = labelled_amounts(text, _LABELS.patterns)
    return {name: [amount.span for amount in given] for name, given in amounts.items() if name}
