"""The moves that a message asks for. Which piece each one means is for the rules to find."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from itertools import pairwise

from parsers.moves.echecs.others import is_anothers
from parsers.moves.echecs.pieces import BY_LETTER, Role
from parsers.moves.echecs.sketches import PLACES, PROMOTES, TAKES, Sketch, sketches
from parsers.moves.echecs.turns import is_for_another_turn
from parsers.moves.echecs.words import GARBLED, PLAYS
from parsers.moves.french.mood import clause_before, is_meant, is_negated
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.text import Span, Text, phrase

# What may stand just before a bare square. After any other word, `e4` may well be no move.
_ANNOUNCES = phrase(
    rf"(?:{PLAYS}|{POLITENESS}|[^a-z\s]+|et|puis|ensuite|enfin|aussi|alors|donc|mais|avec|par|juste"
    r"|\w+ment|plutot|ordres?|coups?|voici|sera|est|dis|choisis|ci|manche|commencer|finir|moi|hop"
    r"|allez|bon|oui|non|que|qu|de|d|case|ajoute|garde|maintiens|confirme|bien|ou|sinon|fois)$"
)
_UNKNOWN_PIECE = phrase(r"(?:mon|ma|mes|le|la|les|l) (?!case|manche|ordre|coup|mise|part)[a-z]+")
_MOVES_IT = phrase(rf"(?:{PLAYS})(?: aussi)? (?:mon|ma|mes|le|la|les|un|une)(?: \w+)?$")
_IT_MOVES = phrase(rf"(?:se )?(?:{PLAYS})")
_SOMEWHERE = phrase(
    r"(?:a|vers la) (?:droite|gauche)|en (?:avant|arriere|diagonale)|[b-h]$"
    r"|(?:en|vers)(?: [a-h])?(?= [,;.]|$)"
)
_SET_ASIDE = phrase(
    r"(?:au lieu|a la place|plutot que|annul\w+|oubli\w+|remplac\w+|retire|avais|etait"
    r"|aurais|pensais|voulais|comptais|allais|songeais"
    r"|ai (?:\w+ )?(?:joue|perdu)|a (?:joue|pris))(?: (?!(?:par|je|j)\b)\w+){0,3}$"
)
_GIVEN_UP = phrase(
    r"(?:\( |est )?(?:annulee?|attendra|peut attendre|serait|aurait|etait"
    r"|(?:une )?(?:mauvaise idee|erreur))"
)
_GARBLED = phrase(GARBLED)
_NOT_CHOSEN = phrase(r"et non(?: (?:en|le|la|mon|ma))?$|hesite entre(?: (?!mais|alors|donc)\w+)*$")
_ANOTHER_PLAYS = phrase(
    r"(?:ils?|coequipi\w+|equipi\w+|adversaires?|ennemis?) (?:(?!je |j )\w+ ){0,3}jou\w+$"
    r"|jouer(?:a|ont)$"
)
_SOMEONE_ELSES = phrase(
    rf"(?P<taken>(?:je|j) (?:{TAKES}) )?(?:son|sa|ses|leurs?|votre|vos|ton|ta|tes)$"
)
_OR = phrase(r"ou(?! (?:il|elle|se|je|j|est))|soit")
_WAVERS = phrase(r"ou|non(?! plus)|euh|pardon|oups|plutot(?! que)|finalement|en fait")
_CARRIES_ON = frozenset({"et", "et en", ",", ", en"})


@dataclass(frozen=True)
class Wish:
    """One move as its author described it. Whatever he left unsaid is empty."""

    written: str
    roles: frozenset[Role] = frozenset()
    # All or part of the square that it leaves: `e2`, `e` or `2`.
    origin: str = ""
    target: str = ""
    # In `cxd4`, the file of the pawn that may be meant instead, and whether it is a capital.
    or_pawn: str = ""
    capital: bool = False
    prey: Role | None = None
    steps: int = 0
    promotion: Role | None = None
    # The file to which the king castles: "" if it is not said, None if this is no castling.
    castling: str | None = None


@dataclass
class Wishes:
    # All that is worded as a move, whatever becomes of it.
    attempts: list[Span] = field(default_factory=list)
    firm: list[tuple[Wish, Span]] = field(default_factory=list)
    # Denied, asked about, or hung on a condition.
    set_aside: list[str] = field(default_factory=list)
    # Meant as moves, but garbled, unfinished, or one of two.
    unclear: list[str] = field(default_factory=list)


def read_wishes(text: Text, friends: Set[str]) -> Wishes:
    """`text` is in lexemes, and `friends` are the squares of its author's side."""
    wishes = Wishes(unclear=[span.written for span in text.find_all(_GARBLED) if is_firm(span)])
    found = sketches(text, friends)
    for previous, sketch in zip([None, *found], found, strict=False):
        span = sketch.span
        if not (sketch.squares or sketch.castling is not None or _is_an_attempt(sketch)):
            continue
        wishes.attempts.append(span)
        if not (is_firm(span) and not is_negated(span.since(span.end - 1))):
            wishes.set_aside.append(span.written)
        elif wish := _wish(sketch, previous, friends):
            wishes.firm.append((wish, span))
        else:
            wishes.unclear.append(Span(text, clause_before(span).start, span.end).written)
    firm = {span.start for _, span in wishes.firm}
    for first, second in pairwise(wishes.attempts):
        is_a_choice = first.start in firm and offers_a_choice(first, second)
        if is_a_choice or ({first.start, second.start} <= firm and wavers(first, second)):
            wishes.unclear.append(Span(text, first.start, second.end).written)
    return wishes


def is_firm(span: Span) -> bool:
    lead = clause_before(span)
    return is_meant(span) and not (
        lead.find(_SET_ASIDE)
        or span.before.find(_NOT_CHOSEN)
        or lead.find(_ANOTHER_PLAYS)
        or is_anothers(span)
        or ((his := lead.find(_SOMEONE_ELSES)) and not his.group("taken"))
        or span.after.opening(_GIVEN_UP)
        or is_for_another_turn(lead, span)
    )


def offers_a_choice(first: Span, second: Span) -> bool:
    return bool(Span(first.text, first.end, max(first.end, second.start)).find(_OR))


def wavers(first: Span, second: Span) -> bool:
    """Whether the second is offered in the place of the first: `e4, euh non, d4`."""
    return bool(Span(first.text, first.end, max(first.end, second.start)).find(_WAVERS))


def _is_an_attempt(sketch: Sketch) -> bool:
    """Whether a piece named without a square is told to move."""
    if not sketch.has_mover:
        return bool(sketch.prey and sketch.lead.words[-3:-2] == ["je"])
    span = sketch.span
    return bool(
        sketch.prey
        or sketch.steps
        or span.before.find(_MOVES_IT)
        or span.after.opening(_IT_MOVES)
        or span.after.opening(_SOMEWHERE)
        or span.before.find(PROMOTES)
    )


def _wish(sketch: Sketch, previous: Sketch | None, friends: Set[str]) -> Wish | None:
    wish = Wish(sketch.span.written, origin=sketch.file, promotion=sketch.promotion)
    if sketch.castling is not None:
        return replace(wish, roles=frozenset({Role.KING}), castling=sketch.castling)
    match sketch.squares:
        case [origin, target]:
            wish = replace(wish, origin=origin, target=target)
        case [origin] if origin in friends and (sketch.prey or sketch.steps):
            wish = replace(wish, origin=origin, prey=sketch.prey, steps=sketch.steps)
        case [origin] if origin in friends and sketch.span.after.opening(_IT_MOVES):
            return None
        case [target]:
            wish = replace(wish, target=target)
        case [] if sketch.has_mover and (sketch.prey or sketch.steps):
            wish = replace(wish, prey=sketch.prey, steps=sketch.steps)
        case _:
            return None
    if sketch.letters:
        return _lettered(wish, sketch.letters, takes=sketch.takes)
    if sketch.role:
        return replace(wish, roles=frozenset({sketch.role}))
    if len(wish.origin) == 2:
        return wish
    roles = _unnamed(sketch, previous)
    return None if roles is None else replace(wish, roles=roles)


def _lettered(wish: Wish, letters: Span, *, takes: bool) -> Wish:
    first, hint = letters.folded[1], letters.folded[2:]
    if first not in BY_LETTER:
        return replace(wish, roles=frozenset({Role.PAWN}), origin=wish.origin or first)
    may_be_a_file = takes and first in "cdf" and not (hint or wish.origin)
    return replace(
        wish,
        roles=frozenset({BY_LETTER[first]}),
        origin=wish.origin or hint,
        or_pawn=first if may_be_a_file else "",
        capital=letters.written[0].isupper(),
    )


def _unnamed(sketch: Sketch, previous: Sketch | None) -> frozenset[Role] | None:
    """What may go to a square for which no piece is named: anything, if the set is empty."""
    lead = sketch.lead.since(max(sketch.lead.start, clause_before(sketch.span).start))
    if previous and previous.role:
        if previous.several and sketch.lead.folded in _CARRIES_ON:
            return frozenset({previous.role})
        is_near = previous.span.start >= sketch.span.before.start or len(sketch.lead.words) <= 2
        # `Ma dame, e4` may be a greeting, and `cavalier en f3 et c3` a second knight.
        if sketch.lead.folded == "et" or (is_near and not previous.squares):
            return frozenset({previous.role, Role.PAWN})
    if sketch.takes:
        return None if lead.find(_UNKNOWN_PIECE) else frozenset()
    if placing := lead.find(PLACES):
        lead = Span(lead.text, lead.start, placing.start)
    if (lead.words and not lead.find(_ANNOUNCES)) or (placing and lead.find(_UNKNOWN_PIECE)):
        return None
    return frozenset() if placing else frozenset({Role.PAWN})
