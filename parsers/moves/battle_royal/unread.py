"""What is left of an order once it is read may hold a deed that the herald would leave out."""

from collections.abc import Collection, Iterator

from parsers.moves.battle_royal.targets import Targets
from parsers.moves.battle_royal.wordings import VERBS, Verb
from parsers.moves.french.mood import CLAUSE_BREAK, clause_before, is_meant
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, Text, phrase

_I = r"(?:je|j) (?:(?:me|m en|m|lui|vais|veux|tente de?|essaie de?) )*"
_OPENS = r"(?:^|(?<=[,;.!:)/-] )|(?<=\bet )|(?<=puis ))"
_STEPS = "|".join(VERBS[verb] for verb in (Verb.RUN, Verb.WALK, Verb.GO))
_MOVES = phrase(
    rf"{_I}(?!vais (?!(?:vers|au|a|sur|dans) ))(?:{_STEPS})(?! \w+(?:er|ir|re)\b)"
    rf"|{_OPENS}(?:marcher|courir|course) (?:vers|en|jusqu|:)"
)
_SHOOTS = phrase(
    rf"{_I}(?:{VERBS[Verb.SHOOT]})(?! (?:mon|ma|mes))|{_OPENS}(?:tirer|tir|feu) (?:sur|:) \w+"
)
_STRIKES = phrase(
    rf"{_I}(?:{VERBS[Verb.ATTACK]}|{VERBS[Verb.LOOT]}|charger)"
    rf"|{_OPENS}(?:charger|piller|attaquer) \w+"
)
_SENDS = phrase(rf"{_OPENS}(?:mercenaire|merco) (?:[:=-]|sur) \w+")
_CASTS = phrase(rf"{_I}(?:soigne|lance un sort|invoque)")
# `je bombarde`, `le mercenaire poursuit`, or a bare imperative or infinitive.
_A_VERB = phrase(rf"{_I}[a-z]+|le mercenaire (?:se |doit )?[a-z]+|[a-z]{{3,}}er?")
_HARMLESS = phrase(
    r"(?:salu|remerci|embrass|felicit|souhait|esper|pens|parl|pardonn|excus|regard|observ|surveill"
    r"|fix|tois|nargu|maudi|hai|detest|aim|ador|crain|redout|plain|mefi|laiss|ced|ignor|epargn"
    r"|evit|attend|veng|pri|jur|promet|repond|desol|confirm|prepar|trembl|approch|eloign|fui"
    r"|cach|abrit|proteg|rejoi)\w*"
    r"|ai|suis|etais|avais|crois|sais|vois|dis|souris|compte|reste|garde|contre|comme|entre|cause"
    r"|pauvre|chere?|brave|noble|dame|messire|sire|sacree?|cette|votre|notre|courage|gare|dommage"
    r"|bise|bonne|vive|signe|grace|face|proche|derriere|parce|puisque|quelle|encore|meme|juste"
)
_TO_ITS_OBJECT = phrase(r"(?:(?:une?|des|mon|ma|mes|du) (?:\w+ ){1,3})?(?:sur|dans|contre)|avec")
# Each deed is weighed in its sentence, which is slow.
_MOST_WEIGHED = 200


def unread_deed(
    text: Text,
    read: Collection[Verb],
    foes: Collection[int | None],
    targets: Targets,
    context: Context,
) -> str | None:
    """Its words, as written. `text` has lost the verbs that were `read`, and their `foes`."""
    deeds = (*_without_object(text, read), *_unknown(text, foes, targets, context))
    return next((deed.written for deed in deeds[:_MOST_WEIGHED] if is_meant(deed)), None)


def _without_object(text: Text, read: Collection[Verb]) -> Iterator[Span]:
    """`je fuis vers le nord`, `je vise le gros`, unless another phrase says it better."""
    if all(verb in (Verb.SHOOT, Verb.MARK, Verb.SEND) for verb in read):
        yield from text.find_all(_MOVES)
        yield from () if read else text.find_all(_STRIKES)
    if not {Verb.SHOOT, Verb.CHARGE, Verb.ATTACK}.intersection(read):
        yield from text.find_all(_SHOOTS)
    if Verb.SEND not in read:
        yield from text.find_all(_SENDS)
    if Verb.LOOT not in read:
        yield from text.find_all(_CASTS)


def _unknown(
    text: Text, foes: Collection[int | None], targets: Targets, context: Context
) -> Iterator[Span]:
    """`je bombarde Colin`"""
    for verb, _ in zip(text.find_all(_A_VERB), range(_MOST_WEIGHED), strict=False):
        is_bare = len(verb.words) == 1
        if verb.since(verb.end - 1).find(_HARMLESS) or (is_bare and clause_before(verb).words):
            continue
        if is_bare and (verb.written[-1] in "éÉ" or targets.by_name(verb.onwards)):
            continue
        rest = verb.after if verb.after.words[:1] == [":"] else verb.after.until(CLAUSE_BREAK)
        found = targets.at(rest.past(_TO_ITS_OBJECT))
        if found and any(key not in foes for key in found.named.keys):
            deed = Span(text, verb.start, found.rest.start)
            if not context.is_authors_word(deed.words[-1]):
                yield deed
