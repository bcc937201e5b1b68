"""The échecs d'équipe: a side, and an order such as `e2-e4, cavalier en f3, mise 8`."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Person, Term, Word
from parsers.french.moods import GRANTED
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.terms import Figure
from parsers.moves import common
from parsers.moves.reading import BLANK, Move, Post, Reading, Vocabulary, reading
from parsers.moves.sign_up import ENROLS, SignUp, read_sign_up

_MOST_MOVES = 32


class Side(StrEnum):
    WHITE = "blancs"
    BLACK = "noirs"

    @property
    def other(self) -> "Side":
        return Side.BLACK if self is Side.WHITE else Side.WHITE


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
class Enlistment(SignUp):
    sides: tuple[Side, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        return ("sides",) if len(self.sides) > 1 else ()

    @property
    def plain(self) -> str:
        side = BLANK if self.missing else "".join(self.sides)
        return f"Je m’inscris chez les {side}" if side else "Je m’inscris"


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


@dataclass(frozen=True)
class Order(Move):
    """A mise alone is no order."""

    is_secret = True
    wishes: tuple[Wish, ...] = ()
    stays: bool = False
    # The different figures given for the mise.
    mises: tuple[float, ...] = ()
    # The words of a mise that gives no one figure, and of a move that is garbled or one of two.
    vague_mise: str = ""
    unclear: str = ""

    @property
    def is_an_order(self) -> bool:
        return bool(self.wishes or self.stays or self.unclear)

    @property
    def missing(self) -> tuple[str, ...]:
        return ("mises",) if self.vague_mise or len(self.mises) > 1 else ()

    @property
    def plain(self) -> str:
        moves = [wish.plain for wish in self.wishes] + [BLANK] * bool(self.unclear)
        mise = [
            f"mise {BLANK if self.missing else Figure(n)}"
            for n in self.mises[:1] or [0] * bool(self.vague_mise)
        ]
        return ", ".join([*(moves or ["je ne bouge pas"] * self.stays), *mise])

    @property
    def is_repeatable(self) -> bool:
        return self.is_an_order

    def replaces(self, earlier: Move) -> bool:
        return isinstance(earlier, Order) and earlier.is_an_order == self.is_an_order

    def completed_by(self, answer: "Order") -> "Order":
        return replace(super().completed_by(answer), vague_mise=answer.vague_mise)


@dataclass(frozen=True)
class Scene:
    # The squares of his team's pieces.
    friends: Set[str]
    is_staking: bool


_SIDE, _CAMP, _PIECE, _SQUARE, _GARBLED = "side", "camp", "piece", "square", "garbled"
_CASTLES, _MOVES, _TAKES, _PROMOTES, _STAYS = "castles", "moves", "takes", "promotes", "stays"
_MISE, _TURN = "mise", "turn"
_BY_LETTER = {role[0]: role for role in Role}
_WORDS = (
    Words(_SIDE, {Side.WHITE: "blanc|blanche", Side.BLACK: "noir|noire"}),
    Words(_CAMP, "camp|equipe|cote|couleur|chez|REJOINDRE|PRENDRE|JOUER|CHOISIR|se METTRE|rang"),
    Words(
        _PIECE,
        {
            Role.KING: "roi",
            Role.QUEEN: "dame|reine",
            Role.ROOK: "tour",
            Role.BISHOP: "fou|fol",
            Role.KNIGHT: "cavalier|cheval|chevaux|chevalier|destrier|canasson",
            Role.PAWN: "pion|pieton",
        },
    ),
    Words(_TURN, "ce/au/mon/prochain/premier/du tour|tour ci/suivant/n|mise a jour|en passant"),
    Words(
        _CASTLES,
        {
            "g": "petit roque|roque/ROQUER court|roque/ROQUER cote roi",
            "c": "grand roque|roque/ROQUER long|roque/ROQUER cote dame/reine",
            "": "roque|ROQUER",
        },
    ),
    Words(
        _MOVES,
        "JOUER|AVANCER|POUSSER|DEPLACER|BOUGER|SORTIR|METTRE|PLACER|ENVOYER|SAUTER|BONDIR|RECULER"
        "|GLISSER|FILER|PARTIR|DEVELOPPER|AMENER|RAMENER|MONTER|case|ordre|coup|mouvement",
    ),
    Words(_TAKES, "PRENDRE|CAPTURER|MANGER|CROQUER|ATTAQUER|BOUFFER|x"),
    Words(_PROMOTES, "promu|promue|promeus|promotion|DEVENIR|TRANSFORMER"),
    Words(
        _STAYS,
        "BOUGER pas/rien/point/aucune/aucun|rien ne bouge|JOUER/DEPLACER rien|pas BOUGER|rien BOUGER"
        "|aucun/pas mouvement/coup/deplacement|PASSER mon/son tour|je passe|je passe mon tour|RESTER immobile"
        "|RESTER en/sur place/position",
    ),
    Slot(_MISE, (NUMBER,), "mise|MISER|PARIER"),
    Words(
        GRANTED, "combat|duel|blackjack|se BATTRE|besoin|bagarre|conflit|affrontement|choc|contact"
    ),
)
_NOTATIONS = (
    (_CASTLES, re.compile(r"(?<![\w-])[o0](?: ?- ?[o0]){1,2}(?!\w)|\bO{2,3}\b", re.I)),
    (
        _SQUARE,
        re.compile(
            r"(?<![^\W_])(?P<letter>[rdtfcp])?(?P<origin>[a-h]?[1-8]?)(?P<takes>[x×][rdtfc]??)?"
            r"(?P<target>[a-h][1-8])(?: ?[=(] ?(?P<a>[rdtfcp])\b\)?|(?P<b>[dtfc]))?(?![^\W_])",
            re.I,
        ),
    ),
    (_GARBLED, re.compile(r"(?<![^\W_])(?:[a-su-z]|[a-z][a-z])\d(?![^\W_])", re.I)),
)
_TO = frozenset("- → = / x : en a vers sur".split())
_FROM = frozenset({"de", "d", "depuis"})


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    if context.sign_ups_open or not context.is_playing:
        sides = list(_sides(post.form))
        joins = [fill for fill in sides if fill.clause.has(_CAMP) and not fill.clause.foreign]
        if found := read_sign_up(post, evidence=sides, declarations=joins):
            chosen = tuple(post.form.take(sides))
            yield reading(Enlistment(**vars(found[0]), sides=chosen), found[1] or post.form.doubt)
            return
    if context.is_seated or not context.is_public:
        yield from _order(post)


def _sides(form: Form) -> Iterator[Fill]:
    """Only where it is the side that he takes: hair is white too."""
    for fill in form.said(_SIDE, requests=True):
        clause, before = fill.clause, form.message.before(fill.term, 3)
        is_of_a_thing = any(word.is_foreign for word in before[:2])
        is_a_subject = clause.verb is not None and fill.term.end <= clause.verb.index
        is_chosen = clause.has(_CAMP) or clause.has(ENROLS) or (fill.rank and not clause.foreign)
        is_cheered = any(word.text in ("aux", "allez", "sur") for word in before)
        if is_chosen and not (is_of_a_thing or is_a_subject or is_cheered):
            is_against = any(word.text == "contre" for word in before)
            yield replace(fill, value=fill.value.other if is_against else fill.value)


def _order(post: Post) -> Iterator[Reading]:
    form, scene = post.form, post.context.scene
    form.doubt = None
    kinds = (_SQUARE, _GARBLED, _CASTLES, _PIECE)
    fills = {fill.term: fill for kind in kinds for fill in form.said(kind)}
    rank = max(
        (f.rank for t, f in fills.items() if t.senses.keys() & {_SQUARE, _CASTLES}), default=0
    )
    # A second thought that denies its last square takes back the whole of `d2-d4`.
    struck = {term.clause for term in form.terms(_SQUARE) if term.is_struck}
    fills = {term: fill for term, fill in fills.items() if term.clause not in struck}
    sketcher = _Sketcher(form, scene.friends)
    for term in sorted(fills, key=lambda term: term.start):
        if fills[term].rank >= min(rank, 1) and Marker.IN_ORDER not in term.clause.links:
            sketcher.take(fills[term])
    wishes = sketcher.finish()
    stays = [
        f
        for f in form.said(_STAYS)
        if not (f.clause.has(_PIECE) or form.complement(f.term) or _passes_something(form, f))
    ]
    is_lone = scene.is_staking or post.context.lacks(Order) == ("mises",)
    mises = [
        fill
        for fill in form.filled(_MISE, alone=is_lone and not post.context.is_public)
        if not any(word.entry.is_a_word for word in form.complement(fill.term))
    ]
    spoken_of = [fill for fill in form.said(_MISE) if not form.complement(fill.term)[1:]]
    is_vague = any(fill.value.signed for fill in mises) or (
        bool(spoken_of) and not mises and not any(f.clause.holds(_UNCHANGED) for f in spoken_of)
    )
    move = Order(
        wishes=tuple(wishes[:_MOST_MOVES]),
        stays=not wishes and bool(form.take(stays)),
        mises=() if is_vague else tuple(figure.value for figure in form.take(mises)),
        vague_mise=_words_of(form, (mises or spoken_of)[0].clause.words) if is_vague else "",
        unclear=sketcher.unclear or (BLANK if len(wishes) > _MOST_MOVES else ""),
    )
    if form.has_condition(_SQUARE, _CASTLES, _MISE) or (
        wishes and any(f.clause.draft > sketcher.draft for f in stays)
    ):
        form.waver(Doubt.MOOD)
    if not move.given:
        return
    said = [*sketcher.used, *mises, *(stays if move.stays else ())]
    is_plain = (
        bool(said)
        and not form.doubt
        and not (move.unclear or is_vague)
        and all(
            fill.rank and not fill.clause.foreign and fill.clause.person is not Person.THIRD
            for fill in said
        )
    )
    if is_plain or not post.context.is_public:
        yield reading(move, form.doubt)


def _passes_something(form: Form, stay: Fill) -> bool:
    return stay.term.words[-1].text == "passe" and form.has_object(stay.term)


_UNCHANGED = frozenset("meme inchangee GARDER".split())


def _words_of(form: Form, words: list[Word]) -> str:
    return form.message.written(words[0], words[-1])[:80]


@dataclass
class _Sketcher:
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
        if _GARBLED in term.senses or (
            Marker.OR in term.clause.links and _PIECE not in term.senses and self._fills
        ):
            self.unclear = self.unclear or _words_of(self.form, term.clause.words)
        elif _CASTLES in term.senses:
            self._close()
            side = term.senses[_CASTLES]
            side = side if isinstance(side, str) else "gc"[len(re.findall("[oO0]", side[0])) - 2]
            self._add(fill, castling=side)
        elif _SQUARE in term.senses:
            self._square(fill, term.senses[_SQUARE], gap)
        elif not self._is_no_piece(term):
            self._piece(fill, gap)

    def finish(self) -> list[Wish]:
        self._close()
        return list(dict.fromkeys(self.wishes))

    def _is_no_piece(self, term: Term) -> bool:
        following = self.form.message.after(term, 1)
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
            and texts[:1]
            and texts[0] in g.OF | {"devant"}
        ):
            file = {Role.KING: "e", Role.QUEEN: "d"}.get(fill.value, "")
            self._add(fill, origin=file if wish.role is Role.PAWN else "")
        elif is_near and wish.target and (_has(gap, _PROMOTES) or texts[-1:] == ["="]):
            self._add(fill, promotion=fill.value)
        elif is_near and wish.is_whole and not wish.role and ("avec" in texts or texts == ["("]):
            self._add(fill, role=fill.value)
        elif _has(self.form.message.before(fill.term, 3), _TAKES) and (
            wish.role or self.form.is_his(fill.term) is not True
        ):
            if wish.is_whole and not is_near:
                self._close()
            self._add(fill, prey=fill.value)
        elif self.form.is_his(fill.term) is not False:
            if not (wish == Wish(role=fill.value)):
                self._close()
            self._add(fill, role=fill.value)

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
        if wish.target and not wish.origin and not letter and not origin:
            is_tied = any(w.is_hyphened or w.text == "→" for w in (*gap, fill.term.words[0])) or (
                texts == {"-"}
                and gap[0].start == gap[0].end - 1 == self._fills[-1].term.words[-1].end
            )
            if not is_apart and before and before[0].text == "depuis":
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
            listed = (
                wish.role
                if wish.target
                and Marker.AND in fill.term.clause.links
                and self._fills[0].term.words[0].text.endswith("s")
                else None
            )
            if not (wish == Wish(role=_BY_LETTER.get(letter))):
                self._close()
            wish = self._wish = replace(self._wish, role=listed or self._wish.role)
        role = _BY_LETTER.get(letter)
        if (
            role
            and letter in "cdf"
            and len(origin) == 1
            and origin.isdigit()
            and found["letter"].islower()
        ):
            role, origin, letter = None, letter + origin, ""
        elif role and letter in "cdf" and origin.isdigit() and f"{letter}{origin}" in self.friends:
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

    def _add(self, fill: Fill, **parts: object) -> None:
        self._wish = replace(self._wish, **parts)  # type: ignore[arg-type]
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
            and not _has(self.form.message.before(last, 3), _MOVES)
            and (fills[-1].clause.foreign or fills[-1].clause.verb)
        )
        if is_where_it_stands and wish.prey:
            wish = replace(wish, origin=wish.target, target="")
        elif is_where_it_stands or not wish.is_whole:
            if (
                fills[0].rank
                and clause.has(_MOVES)
                and not clause.has(_STAYS)
                and not clause.holds(_LEFT)
            ):
                self.unclear = self.unclear or _words_of(self.form, clause.words)
            return
        if (
            not wish.role
            and not wish.origin
            and wish.castling is None
            and not clause.has(_TAKES)
            and not wish.or_pawn
        ):
            wish = replace(wish, role=Role.PAWN)
        if clause.draft > self.draft and self.wishes:
            self.form.waver(Doubt.LEFTOVER if len(self.wishes) > 1 else None)
            self.wishes.pop()
        self.draft = last.clause.draft
        for fill in fills:
            self.form.waver(
                fill.doubt or (Doubt.LEFTOVER if len(fill.clause.foreign) > 2 else None)
            )
        written = self.form.message.written(fills[0].term.words[0], last.words[-1])[:80]
        self.wishes.append(replace(wish, written=written))
        self.used += fills

    def _steps(self, last: Term) -> int:
        after = self.form.message.after(last, 5)
        for before, word in zip(after, after[1:], strict=False):
            is_counted = word.term is not None and NUMBER in word.term.senses
            if before.text in g.OF and (is_counted or word.text == "une"):
                return int(word.term.senses[NUMBER].value) if word.term else 1
        return 0


_LEFT = frozenset("RESTER LAISSER".split())


def _has(words: list[Word], kind: str) -> bool:
    return any(word.term and kind in word.term.senses for word in words)


VOCABULARY = Vocabulary(
    (*common.WORDS, *_WORDS), _read, (*common.MOVES, Enlistment, Order), notations=_NOTATIONS
)
