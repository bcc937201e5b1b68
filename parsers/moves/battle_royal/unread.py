"""What is left of an order once it is read may hold a deed that the herald would leave out."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from parsers.moves.battle_royal.targets import Targets
from parsers.moves.battle_royal.wordings import VERBS, Verb
from parsers.moves.first_person import is_narrated, narrated_verbs
from parsers.moves.french.mood import CLAUSE_BREAK, clause_before, is_meant
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, Text, phrase

_I = r"(?:je|j) (?:(?:me|m en|m|s|lui|vais|veux|tente de?|essaie de?) )*"
_OPENS = r"(?:^|(?<=[,;.!:)/-] )|(?<=\bet )|(?<=puis ))"
_STEPS = "|".join(VERBS[verb] for verb in (Verb.RUN, Verb.WALK, Verb.GO))
_MOVES = phrase(rf"{_I}(?!vais (?!(?:vers|au|a|sur|dans) ))(?:{_STEPS})(?! \w+(?:er|ir|re)\b)")
_SHOOTS = phrase(rf"{_I}(?:{VERBS[Verb.SHOOT]})(?! (?:mon|ma|mes))")
_STRIKES = phrase(rf"{_I}(?:{VERBS[Verb.ATTACK]}|{VERBS[Verb.LOOT]}|charger)")
_ORDERS_A_MOVE = phrase(rf"{_OPENS}(?:marcher|courir|course) (?:vers|en|jusqu|:)")
_ORDERS_A_SHOT = phrase(rf"{_OPENS}(?:(?:tirer|tir|feu) (?:sur|:) \w+|tir(?= [,;(]))")
_ORDERS_A_BLOW = phrase(rf"{_OPENS}(?:charger|piller|attaquer) \w+")
_LEAPS_AT = phrase(
    rf"{_I}(?:saute|bondi[st]|rue|jette|fonce|fonds?|precipite|elance)"
    r" (?:a la gorge|dessus|sur (?:l[ea]?|ce|cette)(?! occasion| lit| canape| forum))"
)
_FIGHTS = frozenset({Verb.SHOOT, Verb.CHARGE, Verb.ATTACK})
_ON_THE_TABLE = phrase(
    r"vers|derriere|loin|pres|nord|sud|ouest|l est|gauche|droite?|haut|bas|avant|arriere|diagonale"
    r"|centre|milieu|coin|bord|decor|mur|abri|couvert|contact|melee|cases?|cm|corps|cadavre"
    r"|mercenaire|merco"
)
# `je rejoins l'avis de Colin`
_SOMEONES = phrase(r"l[ea]?|les")
_SENDS = phrase(rf"{_OPENS}(?:mercenaire|merco) (?:[:=-]|sur) \w+")
_CASTS = phrase(rf"{_I}(?:soigne|lance un sort|invoque)")
# `je bombarde`, `le mercenaire poursuit`, or a bare imperative or infinitive.
_A_VERB = phrase(rf"{_I}[a-z]+|le mercenaire (?:se |doit )?[a-z]+|[a-z]{{3,}}er?")
_HARMLESS = phrase(
    r"(?:salu|remerci|embrass|felicit|souhait|esper|pens|parl|pardonn|excus|regard|observ|surveill"
    r"|fix|tois|nargu|maudi|hai|detest|aim|ador|crain|redout|plain|mefi|laiss|ced|ignor|epargn"
    r"|evit|attend|veng|pri|jur|promet|repond|desol|confirm|prepar|trembl|approch|eloign|fui"
    r"|cach|abrit|proteg|rejoi|admir|connai|compren|trouv|prefer|imagin|oubli|soupconn|previen"
    r"|devisag|lorgn|guett|respect|encourag|applaudi|insult|defi)\w*"
    r"|ai|suis|etais|avais|crois|sais|vois|dis|souris|compte|reste|garde|contre|comme|entre|cause"
    r"|pauvre|chere?|brave|noble|dame|messire|sire|sacree?|cette|votre|notre|courage|gare|dommage"
    r"|bise|bonne|vive|signe|grace|face|proche|derriere|parce|puisque|quelle|encore|meme|juste"
    r"|a|est|etait|avait|croit|sait|voit|vit|dit|sourit|et|ou"
)
_TO_ITS_OBJECT = phrase(r"(?:(?:une?|des|mon|ma|mes|du) (?:\w+ ){1,3})?(?:sur|dans|contre)|avec")
# Each deed is weighed in its sentence, which is slow.
_MOST_WEIGHED = 200


class Unread(NamedTuple):
    """Words that tell of a deed. One that is not plainly meant for the table may be mere talk."""

    words: Span
    is_plain: bool


def unread_deeds(
    text: Text,
    read: Collection[Verb],
    foes: Collection[int | None],
    targets: Targets,
    context: Context,
    whole: Text,
) -> list[Unread]:
    """`text` is the `whole` message less what was taken: the verbs `read`, and their `foes`."""

    def is_beside_an_order(deed: Span) -> bool:
        sentence = deed.sentence
        return sentence.words != whole.words[sentence.start : sentence.end]

    def is_a_story(deed: Span) -> bool:
        return is_narrated(deed) and not is_beside_an_order(deed)

    def has_an_aim(deed: Span) -> bool:
        clause = Span(text, deed.start, deed.after.until(CLAUSE_BREAK).end)
        return bool(clause.find(_ON_THE_TABLE)) or context.names_another(clause.until(_SOMEONES))

    steps = _steps(text, read)
    unknown = _unknown(text, foes, targets, context)
    return [
        *(Unread(deed, is_plain=True) for deed in _orders(text, read)),
        *(Unread(deed, has_an_aim(deed) and not is_a_story(deed)) for deed in steps),
        *(Unread(deed, is_beside_an_order(deed)) for deed in _blows(text, read)),
        # Beside a mere posture, what he does to a figurine can only be the order itself.
        *(Unread(deed, not read or is_beside_an_order(deed)) for deed in unknown),
    ]


def _orders(text: Text, read: Collection[Verb]) -> list[Span]:
    """`mercenaire : colinn`, `courir vers le gros`: nobody chats in such words."""
    patterns = [
        *([_ORDERS_A_MOVE, _LEAPS_AT] if _stays(read) else []),
        *([] if read else [_ORDERS_A_BLOW]),
        *([_ORDERS_A_SHOT] if _FIGHTS.isdisjoint(read) else []),
        *([] if Verb.SEND in read else [_SENDS]),
    ]
    return _stated(text, patterns)


def _steps(text: Text, read: Collection[Verb]) -> list[Span]:
    """`je fuis vers le nord`, and `je file au lit`."""
    return _stated(text, [_MOVES] if _stays(read) else [])


def _blows(text: Text, read: Collection[Verb]) -> list[Span]:
    """`je vise le gros`, and `je vise la victoire`."""
    patterns = [
        *([] if read else [_STRIKES]),
        *([_SHOOTS] if _FIGHTS.isdisjoint(read) else []),
        *([] if Verb.LOOT in read else [_CASTS]),
    ]
    return _stated(text, patterns)


def _stays(read: Collection[Verb]) -> bool:
    return all(verb in (Verb.SHOOT, Verb.MARK, Verb.SEND) for verb in read)


def _stated(text: Text, patterns: list[re.Pattern[str]]) -> list[Span]:
    found = (deed for pattern in patterns for deed in text.find_all(pattern))
    return list(filter(is_meant, islice(found, _MOST_WEIGHED)))


def _unknown(
    text: Text, foes: Collection[int | None], targets: Targets, context: Context
) -> Iterator[Span]:
    """`je bombarde Colin`, or `Oriane bombarde Colin` from Oriane."""
    for verb in (*_spoken_verbs(text, targets), *narrated_verbs(text, context)):
        if verb.since(verb.end - 1).find(_HARMLESS):
            continue
        rest = verb.after if verb.after.words[:1] == [":"] else verb.after.until(CLAUSE_BREAK)
        found = targets.at(rest.past(_TO_ITS_OBJECT))
        if found and any(key not in foes for key in found.named.keys):
            deed = Span(text, verb.start, found.rest.start)
            if is_meant(deed) and not context.is_authors_word(deed.words[-1]):
                yield deed


def _spoken_verbs(text: Text, targets: Targets) -> Iterator[Span]:
    """A bare word is taken for a verb only at the head of its clause."""
    for verb in islice(text.find_all(_A_VERB), _MOST_WEIGHED):
        if len(verb.words) > 1 or not (
            clause_before(verb).words or verb.written[-1] in "éÉ" or targets.by_name(verb.onwards)
        ):
            yield verb
