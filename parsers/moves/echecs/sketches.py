"""Gathers the pieces and squares of a message into moves, by the words that stand between them."""

import re
from collections.abc import Set
from dataclasses import dataclass, field
from itertools import pairwise

from parsers.moves.echecs.pieces import Role
from parsers.moves.echecs.words import LETTERS, PIECE, SQUARE
from parsers.moves.french.phrases import FIRST_PERSON
from parsers.moves.french.text import Span, Text, phrase

TAKES = (
    r"x|prends?|prendre|prenant|prendrai?|(?:captur|mang|bouff|croqu|attaqu|fauch|elimin|charg|tu)er?"
    r"|abats?"
)
MARK = phrase(rf"{SQUARE}|{PIECE}|{LETTERS}|roque_\w?|cases_\d|l autre")

_TAKES = phrase(TAKES)
_PREPOSITION = r"(?:en|vers|sur|a|dans)(?: la)?(?: case)?"
PLACES = phrase(rf"{_PREPOSITION}$")
_LEADS_ON = phrase(rf"(?:{_PREPOSITION}|{TAKES}|va|rejoint|gagne)$")
_BREAK = phrase(r"[,;.!?/]|et|puis|ou|mais|ensuite|mise")
_FULL_STOP = phrase(r"[;.!?]")
_ARROW = re.compile(r"[>→⇒➔➜➡⟶]")
_FROM = phrase(r"(?:[,(] )?(?:depuis|(?:en )?(?:ven|part)ant (?:de|d))(?: la case)?$")
_PREY = phrase(
    rf"(?:{TAKES})(?: en| sur| (?:le|la|l|son|sa|leur|votre|ton|ta|ce|cette|un|une)(?: \w+)?)?$"
)
_WITH = phrase(r"(?:avec|par|a l aide de|grace a|de) (?:mon|ma|le|la)$")
_BECOMES = phrase(
    r"(?:=$|(?:promu\w*|promotion|prom(?:o|eu)\w*|devien\w+|devenir|transform\w+|chang\w+)"
    r"(?: (?:le|en|une?|:|=|a|au|rang|de))*$|(?:choisis|demande|veux|prends|fais|pour) une?$"
    r"|choisis l[ea]$)"
)
PROMOTES = phrase(r"prom(?:otion|ue?)(?: (?:en|une?|:))*$")
_OF_THE = re.compile(r"|du|de(?: la| l aile)?|cote|devant (?:le|la|mon|ma)")
_FILE = phrase(
    r"(?:de la )?colonne (?P<named>[a-h])|(?P<bare>[a-h])(?= (?:en|vers|va|avance|prend|x))"
)
_ITS_SQUARE = phrase(rf"(?:(?!et |puis |mise )(?:[a-z]+|[:(-]) ){{0,4}}(?:{SQUARE}|cases_\d)")
_BESIDE = frozenset({"", "(", "/", "en", ":", ","})
_AFTERTHOUGHT = frozenset(
    {"", "(", ":", "le", "la", "mon", "ma", "pour le", "pour la", "( le", "( la"}
)
_LISTS = re.compile(r"(,|et)(?: (?:le|la|mon|ma))?")
_WING_FILES = {Role.KING: "e", Role.QUEEN: "d"}


@dataclass
class Sketch:
    """What a message says of one move. `lead` is what stands between it and the one before."""

    span: Span
    lead: Span
    role: Role | None = None
    several: bool = False
    letters: Span | None = None
    # The origin first, if there are two.
    squares: list[str] = field(default_factory=list)
    file: str = ""
    takes: bool = False
    prey: Role | None = None
    promotion: Role | None = None
    steps: int = 0
    # The file to which the king castles: "" if it is not said, None if this is no castling.
    castling: str | None = None
    # The piece was named after its square, so that another square is where it starts.
    backwards: bool = False

    @property
    def has_mover(self) -> bool:
        return bool(self.role or self.letters)

    @property
    def is_idle(self) -> bool:
        """A piece is named, and nothing more."""
        return bool(self.role) and not (self.squares or self.prey or self.steps)


def sketches(text: Text, friends: Set[str]) -> list[Sketch]:
    """`friends` are the squares of the author's side: a move can only start there."""
    found = list[Sketch]()
    for mark in text.find_all(MARK):
        last = found[-1] if found else None
        gap = Span(text, last.span.end if last else 0, mark.start)
        if last and last.castling is None and _adds_to(last, gap, mark, friends):
            last.span = Span(text, last.span.start, mark.end)
        else:
            found.append(_opened(gap, mark, last))
    _share_squares(found)
    return found


def _share_squares(found: list[Sketch]) -> None:
    """`la dame et le cavalier en d5`, `en d5 avec la dame et le cavalier`"""
    pairs, in_a_list = list(pairwise(found)), False
    for first, second in reversed(pairs):
        link = _LISTS.fullmatch(second.lead.folded)
        in_a_list = bool(link and (link[1] == "et" or in_a_list) and first.is_idle and second.role)
        if in_a_list and len(second.squares) == 1:
            first.squares = second.squares
    for first, second in pairs:
        link = _LISTS.fullmatch(second.lead.folded)
        is_listed = link and (link[1] == "et" or second.span.after.words[:1] == ["et"])
        if is_listed and first.backwards and second.is_idle and not _goes_on(second):
            second.squares, second.backwards = first.squares[-1:], True


def _goes_on(sketch: Sketch) -> bool:
    return bool(sketch.span.after.until(_BREAK).words)


def _role(mark: Span) -> Role | None:
    return Role(mark.folded.removesuffix("s")) if re.fullmatch(PIECE, mark.folded) else None


def _opened(gap: Span, mark: Span, last: Sketch | None) -> Sketch:
    word, sketch = mark.folded, Sketch(mark, gap, takes=bool(gap.find(_PREY)))
    if word.startswith("roque_"):
        sketch.castling = word.removeprefix("roque_")
    elif word.startswith("cases_"):
        sketch.steps = int(word[-1])
    elif word.startswith("_"):
        sketch.letters = mark
    elif word == "l autre":
        sketch.role = last.role if last else None
    elif not (role := _role(mark)):
        sketch.squares.append(word)
    elif sketch.takes:
        sketch.prey = role
    else:
        sketch.role, sketch.several = role, word.endswith("s")
    return sketch


def _adds_to(sketch: Sketch, gap: Span, mark: Span, friends: Set[str]) -> bool:
    word = mark.folded
    if re.fullmatch(SQUARE, word):
        return _adds_square(sketch, gap, word, friends)
    if role := _role(mark):
        return _adds_piece(sketch, gap, role)
    if word.startswith("cases_") and not gap.find(_FULL_STOP):
        _note_file(sketch, gap)
        sketch.steps = int(word[-1])
        return True
    return word.startswith("_") and gap.folded == "x" and len(sketch.squares) == 1  # Fb5xCc6


def _adds_square(sketch: Sketch, gap: Span, square: str, friends: Set[str]) -> bool:
    whole, leads_on = not gap.find(_BREAK), bool(gap.find(_LEADS_ON))
    in_brackets = gap.folded == "(" and gap.text.words[gap.end + 1 : gap.end + 2] == [")"]
    if not sketch.squares:
        speaks_again = bool(FIRST_PERSON.intersection(gap.words))
        if gap.find(_FULL_STOP) or not (leads_on or (whole and not speaks_again)):
            return False
        _note_file(sketch, gap)
    elif len(sketch.squares) == 1 and (
        gap.find(_FROM) or (whole and sketch.backwards) or (in_brackets and square in friends)
    ):
        sketch.squares.insert(0, square)
        return True
    else:
        between = gap.text.source[
            gap.text.tokens[gap.start - 1].end : gap.text.tokens[gap.end].start
        ]
        tied = leads_on or " " not in between or bool(_ARROW.search(between))
        starts_here = len(sketch.squares) == 1 and sketch.squares[0] in friends
        follows = whole or leads_on or gap.folded in ("/", ";")
        if not ((whole and tied) or (starts_here and follows) or (whole and _hunts(sketch))):
            return False
    sketch.takes = sketch.takes or bool(gap.find(_TAKES))
    sketch.squares.append(square)
    return True


def _hunts(sketch: Sketch) -> bool:
    """`la tour h1 prend le pion` waits for that pawn's square."""
    return sketch.prey is not None and sketch.span.words[-1].isalpha()


def _adds_piece(sketch: Sketch, gap: Span, role: Role) -> bool:
    whole = not gap.find(_BREAK)
    moves_itself = bool(Span(gap.text, gap.end + 1, gap.end + 1).following.opening(_ITS_SQUARE))
    may_promote = sketch.role in (None, Role.PAWN) and any(
        s[1] in "18" for s in sketch.squares[-1:]
    )
    says_so = not moves_itself and (gap.find(_BECOMES) or gap.folded in _BESIDE)
    if (may_promote and says_so) or (sketch.squares and gap.folded == "="):
        sketch.promotion = role
    elif whole and gap.find(_PREY) and (sketch.has_mover or sketch.squares):
        sketch.prey, sketch.takes = role, True
    elif sketch.is_idle and _OF_THE.fullmatch(gap.folded):
        sketch.file = _WING_FILES.get(role, "") if sketch.role is Role.PAWN else ""
    elif not sketch.has_mover and (
        (gap.find(_WITH) and (whole or not moves_itself))
        or (not moves_itself and gap.folded in _AFTERTHOUGHT)
    ):
        sketch.role, sketch.backwards = role, len(sketch.squares) == 1
    else:
        return False
    return True


def _note_file(sketch: Sketch, gap: Span) -> None:
    """`le pion e avance`, `la tour de la colonne a`"""
    rest = Span(gap.text, gap.start, gap.end + 1)
    if (found := rest.opening(_FILE)) and (file := found.group("named") or found.group("bare")):
        sketch.file = file.folded
