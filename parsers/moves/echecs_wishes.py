"""Chess moves as players describe them: `Cf3`, `e2-e4`, `le fou prend la tour`."""

import itertools
import re
from collections.abc import Set
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Clause, Term, Word
from parsers.french.slots import Doubt, Fill, Form
from parsers.moves.reading import BLANK


class Role(StrEnum):
    """What a piece is."""

    KING = "roi"
    QUEEN = "dame"
    ROOK = "tour"
    BISHOP = "fou"
    KNIGHT = "cavalier"
    PAWN = "pion"

    @property
    def letter(self) -> str:
        return self[0].upper()


@dataclass(frozen=True)
class Wish:
    """One move as its author described it. Whatever he left unsaid is empty."""

    written: str = field(default="", compare=False)
    role: Role | None = None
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

    @property
    def is_whole(self) -> bool:
        return bool(self.target or self.prey or self.steps) or self.castling is not None

    @property
    def plain(self) -> str:
        if self.castling is not None:
            return {"g": "petit roque", "c": "grand roque"}.get(self.castling, "roque")
        if self.or_pawn:
            return f"{self.or_pawn.upper() if self.capital else self.or_pawn}x{self.target}"
        promotion = f"={self.promotion.letter}" if self.promotion else ""
        if self.target:
            letter = self.role.letter if self.role and (self.role is not Role.PAWN) else ""
            dash = "-" if len(self.origin) == 2 else "x" if self.origin and not letter else ""
            if not letter and self.origin == self.target[0]:
                return f"{self.target}{promotion}"
            return f"{letter}{self.origin}{dash}{self.target}{promotion}"
        piece = f"le {self.role or Role.PAWN} {self.origin}".strip()
        if self.prey:
            return f"{piece} prend le {self.prey}"
        return f"{piece} avance de {self.steps}" if self.steps else f"{piece} en {BLANK}"


PIECE, SQUARE, GARBLED, CASTLES = "piece", "square", "garbled", "castles"
MOVES, TAKES, PROMOTES, STAYS = "moves", "takes", "promotes", "stays"
_BY_LETTER = {role[0]: role for role in Role}
_SIDES = {"g": ("petit", "roi"), "c": ("grand", "dame", "reine")}
_TO = frozenset("- → = / x : en a vers sur".split())


def words_of(form: Form, words: list[Word]) -> str:
    return form.message.written(words[0], words[-1])[:80]


@dataclass
class Sketcher:
    """Reads pieces and squares in turn. Each adds to the move in hand, or begins the next."""

    form: Form
    friends: Set[str]
    wishes: list[Wish] = field(default_factory=list)
    used: list[Fill] = field(default_factory=list)
    unclear: str = ""
    draft: int = 0
    _wish: Wish = Wish()
    _fills: list[Fill] = field(default_factory=list)

    def take(self, fill: Fill) -> None:
        term, message = fill.term, self.form.message
        gap = message.words[self._fills[-1].term.end : term.start][:24] if self._fills else []
        if GARBLED in term.senses or (
            Marker.OR in term.clause.links and PIECE not in term.senses and self._fills
        ):
            self.unclear = self.unclear or words_of(self.form, term.clause.words)
        elif CASTLES in term.senses:
            self._close()
            side = term.senses[CASTLES]
            side = side if isinstance(side, str) else "gc"[len(re.findall("[oO0]", side[0])) - 2]
            self._add(fill, castling=side or _side_in(term.clause.sentence.words))
        elif SQUARE in term.senses:
            self._square(fill, term.senses[SQUARE], gap)
        elif not self._is_no_piece(term):
            self._piece(fill, gap)

    def finish(self) -> list[Wish]:
        self._close()
        return list(dict.fromkeys(self.wishes))

    def _is_no_piece(self, term: Term) -> bool:
        following, before = self.form.message.after(term, 1), self.form.message.before(term)
        if term.words[0].text == "tour" and any(word.markers for word in (*following, *before)):
            return True
        if term.words[0].text == "dame" and term.clause.holds(g.NICETIES - {"moi"}):
            return True
        other = following[0].term if following else None
        return (
            other is not None
            and bool(other.senses.keys() & {NAME, NUMBER})
            and term.words[0].text in ("tour", "dame")
        )

    def _piece(self, fill: Fill, gap: list[Word]) -> None:
        wish, texts = self._wish, [word.text for word in gap]
        is_near = (
            bool(self._fills) and self._fills[-1].term.words[0].line == fill.term.words[0].line
        )
        is_same_clause = is_near and self._fills[-1].clause is fill.term.clause
        if (
            is_same_clause
            and wish.role
            and not wish.is_whole
            and (not texts or texts[0] in g.OF | {"devant", "cote"})
        ):
            file = {Role.KING: "e", Role.QUEEN: "d"}.get(fill.value, "")
            self._add(fill, origin=file if wish.role is Role.PAWN else "")
        elif (
            is_near
            and wish.target
            and fill.value is not Role.PAWN
            and (_has(gap, PROMOTES) or texts[-1:] == ["="] or self._is_crowned(fill))
        ):
            self._add(fill, promotion=fill.value)
        elif (
            is_near
            and wish.is_whole
            and not wish.role
            and (texts[:1] == ["avec"] or texts == ["("] or self._is_moved_there(fill, gap))
        ):
            self._add(fill, role=fill.value)
        elif _has(self.form.message.before(fill.term, 3), TAKES) and (
            wish.role or self.form.is_his(fill.term) is not True
        ):
            if wish.is_whole and not is_near:
                self._close()
            self._add(fill, prey=fill.value)
        elif self.form.is_his(fill.term) is not False:
            if wish != Wish(role=fill.value):
                self._close()
            self._add(fill, role=fill.value)

    def _is_moved_there(self, piece: Fill, gap: list[Word]) -> bool:
        """`il fit bondir en f3 le cavalier`"""
        clause = piece.term.clause
        is_its_object = len(gap) == 1 and gap[0].text in g.DEFINITE | g.MY | g.HIS
        return is_its_object and clause is self._fills[-1].clause and not clause.has(TAKES)

    def _is_crowned(self, piece: Fill) -> bool:
        """`b8, je choisis la tour`: a pawn on the last rank, then a piece that goes nowhere."""
        is_last = self._wish.target[-1] in "18" and self._wish.role in (None, Role.PAWN)
        goes_on = any(SQUARE in t.senses and t.start > piece.term.start for t in piece.clause.terms)
        return is_last and not goes_on and not self.form.message.after(piece.term, 1)

    def _square(self, fill: Fill, found: re.Match[str], gap: list[Word]) -> None:
        wish, square = self._wish, found["target"].lower()
        letter, origin = (found["letter"] or "").lower(), found["origin"].lower()
        promotion = _BY_LETTER.get((found["a"] or found["b"] or "").lower())
        texts = {word.text for word in gap}
        is_apart = bool(texts & {",", ";", "et", "puis", ".", "+", "plus"})
        is_apart |= (
            bool(self._fills) and self._fills[-1].term.words[0].line != fill.term.words[0].line
        )
        before = self.form.message.before(fill.term, 1)
        is_amended = bool(self._fills) and fill.clause.draft > self._fills[-1].clause.draft
        if (
            is_amended
            and wish.origin
            and not (letter or origin)
            and before[:1]
            and (before[0].text in _TO or Marker.AMENDS in before[0].markers)
        ):
            return self._add(fill, target=square)  # `g1 en h3… non, en f3`
        if wish.target and len(wish.origin) < 2 and not letter and not origin:
            is_tied = any(w.is_hyphened or w.text == "→" for w in (*gap, fill.term.words[0])) or (
                texts == {"-"}
                and gap[0].start == gap[0].end - 1 == self._fills[-1].term.words[-1].end
            )
            # `je prends en d4 avec le pion de c3`
            is_with = any(word.text == "avec" for word in self.form.message.before(fill.term, 4))
            is_with &= square in self.friends and wish.target not in self.friends
            if is_with or (not is_apart and before and before[0].text == "depuis"):
                return self._add(fill, origin=square)
            is_origin = is_tied or wish.target in self.friends or (not self.friends and texts & _TO)
            if is_origin and (
                not is_apart or (wish.target in self.friends and square not in self.friends)
            ):
                return self._add(fill, origin=wish.target, target=square, promotion=promotion)
        if (
            letter
            or origin
            or wish.target
            or wish.castling is not None
            or (is_apart and not wish.role)
        ):
            # `cavaliers en f3 et c3`; in the singular, the second may be a pawn's.
            is_listed = bool(wish.target and wish.role) and not (letter or origin)
            is_listed &= fill.term.clause.verb is None and not fill.clause.has(PIECE)
            is_plural = is_listed and self._fills[0].term.words[0].text.endswith("s")
            listed = wish.role if is_plural or (is_listed and "autre" in texts) else None
            if is_listed and not listed and wish.role is not Role.PAWN and texts & {"et"}:
                self.form.waver(Doubt.LEFTOVER)
            if wish != Wish(role=_BY_LETTER.get(letter)):
                self._close()
            wish = self._wish = replace(self._wish, role=listed or self._wish.role)
        role = _BY_LETTER.get(letter)
        # In `c2c4`, the `c` is no cavalier.
        is_a_file = role is not None and letter in "cdf" and origin.isdigit()
        if is_a_file and (found["letter"].islower() or f"{letter}{origin}" in self.friends):
            role, origin, letter = None, letter + origin, ""
        may_be_pawn = bool(letter) and letter in "cdf" and not origin
        return self._add(
            fill,
            role=role or wish.role,
            origin=origin or wish.origin,
            target=square,
            promotion=promotion,
            or_pawn=letter if may_be_pawn and (found["takes"] or found["letter"].islower()) else "",
            capital=may_be_pawn and bool(found["takes"]) and found["letter"].isupper(),
        )

    def _add(self, fill: Fill, **parts: Any) -> None:
        self._wish = replace(self._wish, **parts)
        self._fills.append(fill)

    def _close(self) -> None:
        wish, fills, self._wish, self._fills = self._wish, self._fills, Wish(), []
        if not fills:
            return
        clause, last = fills[0].clause, fills[-1].term
        if wish.role in (Role.PAWN, None) and not wish.prey and (steps := self._steps(last)):
            wish = replace(
                wish, role=Role.PAWN, origin=wish.origin or wish.target, target="", steps=steps
            )
        is_where_it_stands = (
            wish.target in self.friends
            and not wish.origin
            and wish.role
            and not _has(self.form.message.before(last, 3), MOVES)
            and (fills[-1].clause.foreign or fills[-1].clause.verb)
        )
        if is_where_it_stands and wish.prey:
            wish = replace(wish, origin=wish.target, target="")
        elif is_where_it_stands or not wish.is_whole:
            if (
                fills[0].rank
                and fills[0].doubt is None
                and clause.has(MOVES)
                and not clause.has(STAYS)
                and not clause.holds(_LEFT)
            ):
                self.unclear = self.unclear or words_of(self.form, clause.words)
            return
        if (
            not wish.role
            and not wish.origin
            and wish.castling is None
            and not clause.has(TAKES)
            and not wish.or_pawn
        ):
            wish = replace(wish, role=Role.PAWN)
        is_apart = _is_an_item(clause) or any(c.is_superseded for c in clause.sentence.clauses)
        if clause.draft > self.draft and self.wishes and not is_apart:
            self.form.waver(Doubt.LEFTOVER if len(self.wishes) > 1 else None)
            self.wishes.pop()
        self.draft = last.clause.draft
        for fill in fills:
            is_wordy = len(fill.clause.foreign) > 2 and wish.origin not in self.friends
            self.form.waver(fill.doubt or (Doubt.LEFTOVER if is_wordy else None))
        written = self.form.message.written(fills[0].term.words[0], last.words[-1])[:80]
        self.wishes.append(replace(wish, written=written))
        self.used += fills

    def _steps(self, last: Term) -> int:
        after = self.form.message.after(last, 5)
        for before, word in itertools.pairwise(after):
            is_counted = word.term is not None and NUMBER in word.term.senses
            if before.text in g.OF and (is_counted or word.text == "une"):
                return int(word.term.senses[NUMBER].value) if word.term else 1
        return 0


_LEFT = frozenset("RESTER LAISSER".split())


def _side_in(words: list[Word]) -> str:
    """`je roque, du petit côté`"""
    texts = [word.text for word in words]
    near = {text for pair in itertools.pairwise(texts) if "cote" in pair for text in pair}
    sides = [side for side, names in _SIDES.items() if not near.isdisjoint(names)]
    return sides[0] if len(sides) == 1 else ""


def _is_an_item(clause: Clause) -> bool:
    """Of a numbered list, where a second thought is about itself alone."""
    return clause.sentence.words[0].text.isdigit() and clause is clause.sentence.clauses[0]


def _has(words: list[Word], kind: str) -> bool:
    return any(word.term and kind in word.term.senses for word in words)
