"""Dice on request. A roll is sure when it opens a line, or a remark made out of character."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from parsers.french.slots import Doubt
from parsers.moves.dice_notation import DICE, Notation, read_notation
from parsers.moves.reading import Context, Move, Post, Reading, Vocabulary, reading

_REMARK = re.compile(
    r"\[(hrp|hj|ooc)\](?P<tagged>.*?)\[/\1\]|\(\((?P<doubled>.*?)\)\)"
    r"|\[(?P<square>[^\[\]]*)\]|\((?P<round>[^()]*)\)",
    re.IGNORECASE | re.DOTALL,
)
_LABEL = r"(?:hrp|hj|hors[ -](?:rp|jeu)|ooc)"
_COURTESY = r"bonjour|bonsoir|salut|bon|allez|alors|hop|ok|svp|stp|messire|h[eé]raut|et|puis"
_LEAD = re.compile(rf"(?:[-–—*•@\s,:.!]|(?:{_LABEL}|{_COURTESY})\b){{0,40}}", re.IGNORECASE)
_ROLL = re.compile(
    r"(?:[/!]r(?:oll)?|roll|(?:je )?(?:re)?(?:lance[sz]?|jette)(?:[- ]moi)?"
    r"|(?:jet|lancer|d[eé]s?)(?: d(?:e |['’])[^\W\d][\w'’ -]{0,30}?(?= ?:)| de)?)(?![^\W\d]) ?:? ?",
    re.IGNORECASE,
)
_DRAW = re.compile(
    r"(?P<told>je )?(?:tire[rsz]?|tirage) au sort(?P<about>[^:\n]{0,60}:| entre| parmi)",
    re.IGNORECASE,
)
_ANY_DICE = re.compile(rf"{DICE}(?![\d%])", re.IGNORECASE)
_BETWEEN_ROLLS = re.compile(r"(?:[,;.]| et| puis)+ ", re.IGNORECASE)
_TAKEN_BACK = re.compile(r"[\s.…,!]*(?:ah |euh |oups,? )?non\b[\s,]*(?:plut[oô]t )?", re.I)
# What would change the sum, had it been understood.
_UNREAD = re.compile(
    r"^\s*(?:[+*×/^<>=]|[-−]\w|[.,]?\d|plus\b|moins\b)|(?:[+*×<>=≥≤] ?|\bx ?|[\s(][-−])\d"
    r"|\b(?:\d+|deux|trois|quatre|cinq|six|dix) fois\b",
    re.IGNORECASE,
)
_LATE_TARGET = re.compile(r"[\s(]*((?:[<>]=?|[≥≤]) ?\d+)[\s).]*$")
_OTHER_DICE = re.compile(r"\d+d[^\W\d]\b")
_SEVERAL = re.compile(r"\b(?:[2-9]|\d\d|deux|trois|quatre|cinq|six)\b", re.IGNORECASE)
_NEXT_SENTENCE = re.compile(r"(?<=\w{4}) ?[.!?…]+ .*")
_THANKS = re.compile(r"[\s,.]*\b(?:svp|stp|merci|s['’]il (?:te|vous) pla[iî]t)\b[\s.!]*$", re.I)
_LONGEST_PURPOSE = 300
_NEAR = 16
_LONGEST_LINE = 2000


@dataclass(frozen=True)
class Throw:
    """Dice, or a draw `among` names. With neither, `purpose` is what could not be read."""

    notation: Notation | None = None
    among: tuple[str, ...] = ()
    purpose: str = ""

    def __str__(self) -> str:
        if self.among:
            return f"{f'tire au sort {self.purpose}'.strip()} : {', '.join(self.among)}"
        return f"lance {self.notation} {self.purpose}".strip() if self.notation else self.purpose


@dataclass(frozen=True)
class Throws(Move):
    """All those of a post, which stand or fall together."""

    is_lasting = is_a_text = True

    throws: tuple[Throw, ...] = ()

    @property
    def plain(self) -> str:
        return "\n".join(map(str, self.throws))


@dataclass(frozen=True)
class PrivateThrows(Throws):
    """A move apart, lest a PM pass for the answer to a question about a post."""


def _read(post: Post) -> Iterator[Reading]:
    found = [one for passage in _passages(post.source) for one in _throws_in(passage)]
    # The story may repeat a roll that is set out; any other that it holds is asked about.
    sure = [throw for throw, is_sure in found if is_sure]
    set_out = {throw.notation for throw in sure}
    throws = [throw for throw, is_sure in found if is_sure or throw.notation not in set_out]
    kind = Throws if post.context.is_public else PrivateThrows
    if throws:
        yield reading(kind(tuple(throws)), None if throws == sure else Doubt.STORY)


def _passages(source: str) -> Iterator[str]:
    """Lines and remarks, in order. A remark that holds no roll is left in its line."""
    position = 0
    for remark in _REMARK.finditer(source):
        inner = next(text for text in reversed(remark.groups()) if text is not None)
        if _ANY_DICE.search(inner) or _DRAW.search(inner):
            yield from source[position : remark.start()].split("\n")
            for line in inner.split("\n"):
                yield from re.split(r"(?<=[^\d\s][.!?]) (?=[A-Z])", line)
            position = remark.end()
    yield from source[position:].split("\n")


def _throws_in(passage: str) -> Iterator[tuple[Throw, bool]]:
    line = " ".join(passage.split())
    lead = _LEAD.match(line)
    rest, is_asked = line[lead.end() if lead else 0 :], line.endswith("?")
    if draw := _DRAW.match(rest):
        yield from _draw(draw, rest[draw.end() :], is_asked=is_asked)
    elif (cue := _ROLL.match(rest)) and _OTHER_DICE.match(rest, cue.end()):
        yield Throw(purpose=rest[:_LONGEST_PURPOSE]), not is_asked
    elif not _ANY_DICE.search(line) or len(line) > _LONGEST_LINE:
        return
    elif (cue := _ROLL.match(rest)) and _starts_with_dice(rest[cue.end() :]):
        yield from ((throw, not is_asked) for throw in _rolls(rest[cue.end() :]))
    elif not is_asked and (dice := _after_a_cue(line) or read_notation(rest)):
        yield Throw(dice[0]), False


def _starts_with_dice(text: str) -> bool:
    dice = _ANY_DICE.search(text)
    return dice is not None and dice.start() < _NEAR


def _after_a_cue(line: str) -> tuple[Notation, str] | None:
    """`Colin lance 2d6` may be meant; `si je lance 2d6` and `« lance 2d6 »` are not."""
    for cue in re.finditer(r"\b(?:lance|jette|jet ?:|jet de) ", line, re.IGNORECASE):
        sentence = re.split(r"[.!]", line[: cue.start()])[-1]
        is_supposed = re.search(
            r"""\b(?:si|s|quand|lorsqu\w*|exemple|ne)\b|[«"“]""", sentence, re.I
        )
        if not is_supposed and (dice := read_notation(line[cue.end() :])):
            return dice
    return None


def _rolls(text: str) -> Iterator[Throw]:
    """`1d20 pour toucher, puis 2d4 pour les dégâts`"""
    while found := read_notation(text):
        notation, rest = found
        if (mended := _TAKEN_BACK.match(rest)) and read_notation(rest[mended.end() :]):
            text = rest[mended.end() :]
            continue
        purpose, following = _cut_at_the_next(rest)
        if not notation.comparison and (target := _LATE_TARGET.search(purpose)):
            aimed = read_notation(f"{notation} {target[1]}")
            notation, purpose = (aimed or found)[0], purpose[: target.start()]
        if _UNREAD.search(purpose) or _ANY_DICE.search(purpose):
            break
        yield Throw(notation, purpose=_tidied(purpose))
        if not (text := following):
            return
    yield Throw(purpose=text[:_LONGEST_PURPOSE])


def _cut_at_the_next(rest: str) -> tuple[str, str]:
    for joint in _BETWEEN_ROLLS.finditer(rest):
        cue = _ROLL.match(rest, joint.end())
        if read_notation(following := rest[(cue or joint).end() :]):
            return rest[: joint.start()], following
    return rest, ""


def _draw(cue: re.Match[str], listed: str, *, is_asked: bool) -> Iterator[tuple[Throw, bool]]:
    has_colon = cue["about"].endswith(":")
    *others, last = re.split(
        r"[,;/]", _NEXT_SENTENCE.sub("", _THANKS.sub("", listed)).rstrip(" .!?…")
    )
    names = [*others, *re.split(r" (?:et|ou) ", f" {last}")]
    among = tuple(filter(None, (name.strip() for name in names)))
    about = re.sub(r"\b(?:entre|parmi)$", "", cue["about"].rstrip(" :"))
    if _SEVERAL.match(about.strip()) or (has_colon and not among):
        yield Throw(purpose=cue[0].strip()), not is_asked
    elif has_colon or len(among) > 1:
        is_sure = not is_asked and (has_colon or not cue["told"])
        yield Throw(among=among, purpose=_tidied(about)), is_sure


def _tidied(purpose: str) -> str:
    return _THANKS.sub("", purpose).strip(" ,.;:!#-–—")[:_LONGEST_PURPOSE]


def _only_a_reply(source: str, context: Context) -> str:
    """Nothing else in a post is the herald's business."""
    return source if context.draft and len(source) < _LONGEST_PURPOSE else ""


VOCABULARY = Vocabulary((), _read, (Throws, PrivateThrows), without_free_text=_only_a_reply)
