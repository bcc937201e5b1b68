"""Where an ornament is declared: in brackets, out of character, or on a line of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parsers.moves.bal.figures import NOUN, Declared, Figure, Someone, head_of
from parsers.moves.bal.ornaments import TWICE, Declaration, opening_ornaments
from parsers.moves.bal.reservations import (
    BREAK,
    DEFENCE,
    MENTION,
    comments_on,
    is_withheld,
    leads_up,
)
from parsers.moves.bal.targets import addressee, only_other
from parsers.moves.french.mood import is_asked
from parsers.moves.french.names import TITLES
from parsers.moves.french.narration import Context
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.rewriting import covered
from parsers.moves.french.text import Span, Text, phrase, run_of

_TRIFLE = r'(?:[,;.!…«»"-]|merci|svp|stp|s il (?:vous|te) plait)'
_TRIFLES = run_of(_TRIFLE)
_COURTESY = (
    rf"(?:{_TRIFLE}|salut (?:!|a tous|tout le monde|,(?= \w+ a ))|(?!salut)(?:{POLITENESS})"
    r"|(?:de noter|notez|pour info)(?: :)?|(?:je suis )?"
    r"(?:desolee?|navree?)|pardon|sans rancune|rien de personnel|bien sur|mdr|lol|hop|allez|bon"
    r"|tout le monde|bises?|bon jeu|et|donc|au fait|p ?s :)"
)
_COURTESIES = run_of(_COURTESY)
_IS_ONLY_CITED = phrase(
    r"(?:ecri(?:s|re|vez)|mettre|mets|mettez|tape[rz]?|exemple|ex|pas de)(?: [:«\"])*$"
)
_MAY_I = phrase(r"(?:faire|poster|declarer|ajouter|tenter|droit a|une?|compte|que)(?: [«\"])?$")
_ADDRESSES = phrase(r"(?:(?:compliments|excuses)|(?:une?|m(?:on|es)) (?:\w+ )?\w+) ,")
_A_NOUN = phrase(NOUN)
_TO = phrase(r"(?:[(\[] )?(?:a|pour|envers)|[(\[]")
_CLOSERS = {"(": ")", "[": "]"}
_OPENING_BRACKET = phrase(r"[(\[]")
_MERE_MOODS = (Declared(Figure.SOURIRE, Someone.UNNAMED), Declared(Figure.RIRE, Someone.UNNAMED))
# Past these many tokens, brackets hold a story; and nested ones must not cost quadratic time.
_LONGEST_ASIDE = 120


def read_declarations(text: Text, story: Text, context: Context) -> list[Declaration]:
    """In the order written. `story` is what is in character; other lines are remarks."""
    brackets = [found for span in _brackets(text) if (found := _in_brackets(span, context))]
    taken = covered(found.span for found in brackets)
    told = {line.folded for line in story.lines}
    lines = (
        _on_a_line(line, context, is_remark=line.folded not in told and not _shares(line, story))
        for line in text.lines
        if line.start not in taken
    )
    return sorted([*brackets, *filter(None, lines)], key=lambda found: found.span.start)


def _shares(line: Span, story: Text) -> bool:
    """Whether a line begins in character, although a remark was cut from it."""
    start = line.until(_OPENING_BRACKET).folded
    return not start or f" {start} " in f" {story.folded} "


def _brackets(text: Text) -> Iterator[Span]:
    """Every pair, nested or not, with its brackets."""
    opened: list[int] = []
    for index, word in enumerate(text.words):
        if word in _CLOSERS:
            opened.append(index)
        elif opened and word == _CLOSERS[text.words[opened[-1]]]:
            yield Span(text, opened.pop(), index + 1)


def _in_brackets(pair: Span, context: Context) -> Declaration | None:
    if pair.before.find(_IS_ONLY_CITED) or (pair.before.find(_MAY_I) and is_asked(pair)):
        return None
    ornaments = _in_an_aside(Span(pair.text, pair.start + 1, pair.end - 1), context)
    return Declaration(_completed(ornaments, pair.after, context), pair) if ornaments else None


def _completed(found: Sequence[Declared], after: Span, context: Context) -> tuple[Declared, ...]:
    """Part of it may have been left outside: `(pas de danse) x2`, `(compliment) à Aliénor`."""
    ornaments, last = list(found), found[-1]
    if after.opening(TWICE):
        ornaments.append(last)
    elif not last.is_aimed and last.figure is not Figure.SALUT and (to := after.opening(_TO)):
        aim = addressee(after.since(to.end), last.figure, context)
        if aim and not "".join(aim.rest.words[:1]).isalnum():
            ornaments[-1] = replace(last, target=aim.target)
    return tuple(ornaments)


def _in_an_aside(aside: Span, context: Context) -> list[Declared]:
    """An ornament may open any clause, if what comes before and after leaves it standing."""
    if aside.end - aside.start > _LONGEST_ASIDE:
        return []
    aside = aside.past(_TRIFLES)
    if found := _name_first(aside, context):
        return list(found.ornaments)
    ornaments: list[Declared] = []
    read = aside.start
    breaks = aside.until(_OPENING_BRACKET).find_all(BREAK)
    for start in (aside.start, *(mark.end for mark in breaks)):
        clause = _past_own_name(aside.since(start), context)
        found = opening_ornaments(clause, context) if start >= read else None
        if found is None or clause.opening(MENTION):
            continue
        lead, comment = Span(aside.text, read, start), aside.since(found.span.end)
        head = head_of(found.span) or found.span
        found = _with_antecedent(found, head, lead, context)
        is_led = lead.past(_COURTESIES if found.ornaments[0].is_aimed else _TRIFLES).words
        if is_led and not leads_up(lead, found, head, context):
            continue
        if is_withheld(found, comment):
            break
        # `(il rit)` and `(rires)` may be anyone's laughter.
        is_anyones = head.group("third_person") or head.folded in ("rires", "sourires")
        is_a_mood = is_anyones and found.ornaments[0] in _MERE_MOODS
        if not is_a_mood and (_is_polite(comment, found) or comments_on(comment, found, head)):
            ornaments += found.ornaments
            read = found.span.end
    return ornaments


def _with_antecedent(found: Declaration, head: Span, lead: Span, context: Context) -> Declaration:
    """`se tourne vers Godefroy et le gifle`"""
    first, *others = found.ornaments
    named = only_other(lead, context) if head.group("pronoun") and not first.is_aimed else None
    return replace(found, ornaments=(replace(first, target=named), *others)) if named else found


def _on_a_line(line: Span, context: Context, *, is_remark: bool) -> Declaration | None:
    """A line may be verse, speech or narration: it must be the ornaments and little else."""
    start = line.past(_COURTESIES)
    found = _name_first(start, context) or opening_ornaments(start, context)
    if found and _is_greeting(start, found.ornaments[0]):
        return None
    is_speech = found and _is_speech(found, is_led=line.past(_TRIFLES).start < start.start)
    if found and is_speech and (not found.ornaments[0].is_aimed or found.span.opening(_ADDRESSES)):
        return None
    if is_remark:
        ornaments = _in_an_aside(start, context)
        return Declaration(tuple(ornaments), line) if ornaments else None
    if found is None or is_speech or start.opening(MENTION):
        return None
    rest = line.since(found.span.end)
    comment = rest.until(_OPENING_BRACKET) if line.words[-1] in _CLOSERS.values() else rest
    last, aside = found.ornaments[-1], rest.since(comment.end)
    defends = last.figure is Figure.PAS_DE_DANSE and comment.find(DEFENCE)
    if not (defends or _is_polite(comment, found)):
        return None
    if aside.words and not head_of(aside.since(aside.start + 1)):
        if is_withheld(found, rest) or (not last.is_aimed and context.names_another(aside)):
            return None
    elif defends and is_withheld(found, comment):
        return None
    below = line.following if line.following.opening(_OPENING_BRACKET) else line.after
    return Declaration(
        _completed(found.ornaments, below, context), Span(line.text, line.start, comment.end)
    )


def _name_first(span: Span, context: Context) -> Declaration | None:
    """`Aliénor : compliment`, `à Godefroy, une gifle`"""
    aim = addressee(span, Figure.COMPLIMENT, context)
    marks = (":", "-", "=", ",") if span.words[:1] in (["a"], ["pour"]) else (":", "-", "=")
    if aim is None or not aim.rest.words or aim.rest.words[0] not in marks:
        return None
    found = opening_ornaments(aim.rest.since(aim.rest.start + 1), context)
    if not found or span.since(found.span.end).past(_TRIFLES).words:
        return None
    # `Éloi : sourit` is a line of a play.
    if "," not in marks and not found.span.opening(_A_NOUN):
        return None
    first, *others = found.ornaments
    if first.is_aimed or any(
        map(context.is_authors_word, span.words[: aim.rest.start - span.start])
    ):
        return None
    return Declaration((replace(first, target=aim.target), *others), span)


def _is_polite(comment: Span, found: Declaration) -> bool:
    """`Excuses, messire` is speech: with no name, only the barest courtesies are passed over."""
    last = found.ornaments[-1]
    is_plain = last.is_aimed or last.figure in (Figure.PAS_DE_DANSE, Figure.BAISE_MAIN)
    return not comment.past(_COURTESIES if is_plain else _TRIFLES).words


def _is_speech(found: Declaration, *, is_led: bool) -> bool:
    head, first = head_of(found.span), found.ornaments[0]
    if head is None or head.group("label"):
        return False
    if head.group("third_person") or head.group("past") or found.span.opening(_ADDRESSES):
        return True
    if first.is_aimed or first.figure is Figure.PAS_DE_DANSE:
        return False
    return is_led or bool(head.group("article") and not head.group("first_person"))


def _is_greeting(line: Span, first: Declared) -> bool:
    if line.words[0] not in ("salut", "salutations") or first.target is Someone.ARBITER:
        return False
    opens_a_letter = line.start == 0 and line.end < len(line.text.tokens)
    return first.is_aimed or line.words[-1] in ",!" or opens_a_letter


def _past_own_name(span: Span, context: Context) -> Span:
    """`(Aliénor gifle Thibaut)`"""
    length = 0
    for index, word in enumerate(span.words[:6]):
        if context.is_authors_word(word):
            length = index + 1
        elif word not in TITLES and not (length and word in ("de", "d", "le", "la")):
            break
    return span.since(span.start + length)
