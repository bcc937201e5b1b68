"""The échecs d'équipe: a side, and an order such as `e2-e4, cavalier en f3, mise 8`."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.french.grammar import Marker
from parsers.french.model import NUMBER, Person
from parsers.french.moods import GRANTED
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.terms import Figure
from parsers.moves import common
from parsers.moves.echecs_wishes import (
    CASTLES,
    GARBLED,
    MOVES,
    PIECE,
    PROMOTES,
    SQUARE,
    STAYS,
    TAKES,
    Role,
    Sketcher,
    Wish,
    words_of,
)
from parsers.moves.reading import BLANK, Move, Post, Reading, Vocabulary, reading
from parsers.moves.sign_up import ENROLS, SignUp, read_sign_up

_MOST_MOVES = 32


class Side(StrEnum):
    WHITE = "blancs"
    BLACK = "noirs"

    @property
    def other(self) -> "Side":
        return Side.BLACK if self is Side.WHITE else Side.WHITE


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


_SIDE, _CAMP, _MISE, _TURN = "side", "camp", "mise", "turn"
_WORDS = (
    Words(_SIDE, {Side.WHITE: "blanc|blanche", Side.BLACK: "noir|noire"}),
    Words(_CAMP, "camp|equipe|cote|couleur|chez|REJOINDRE|PRENDRE|JOUER|CHOISIR|se METTRE|rang"),
    Words(
        PIECE,
        {
            Role.KING: "roi",
            Role.QUEEN: "dame|reine",
            Role.ROOK: "tour",
            Role.BISHOP: "fou|fol",
            Role.KNIGHT: "cavalier|cav|cheval|chevaux|chevalier|destrier|canasson",
            Role.PAWN: "pion|pieton",
        },
    ),
    Words(_TURN, "ce/au/mon/prochain/premier/du tour|tour ci/suivant/n|mise a jour|en passant"),
    Words(
        CASTLES,
        {
            "g": "petit roque|roque/ROQUER court|roque/ROQUER cote roi",
            "c": "grand roque|roque/ROQUER long|roque/ROQUER cote dame/reine",
            "": "roque|ROQUER",
        },
    ),
    Words(
        MOVES,
        "JOUER|AVANCER|POUSSER|DEPLACER|BOUGER|SORTIR|METTRE|PLACER|ENVOYER|SAUTER|BONDIR|RECULER"
        "|GLISSER|FILER|PARTIR|DEVELOPPER|AMENER|RAMENER|MONTER|case|ordre|coup|mouvement",
    ),
    Words(TAKES, "PRENDRE|CAPTURER|MANGER|CROQUER|ATTAQUER|BOUFFER|x"),
    Words(PROMOTES, "promu|promue|promeus|promotion|DEVENIR|TRANSFORMER"),
    Words(
        STAYS,
        "BOUGER pas/rien/point/aucune/aucun|rien ne bouge|JOUER/DEPLACER rien|TOUCHER a rien"
        "|pas BOUGER|rien BOUGER"
        "|aucun/pas mouvement/coup/deplacement|PASSER mon/son tour|je passe|je passe mon tour"
        "|RESTER immobile"
        "|RESTER en/sur place/position",
    ),
    Slot(_MISE, (NUMBER,), "mise|MISER|PARIER"),
    Words(
        GRANTED, "combat|duel|blackjack|se BATTRE|besoin|bagarre|conflit|affrontement|choc|contact"
    ),
)
_NOTATIONS = (
    (CASTLES, re.compile(r"(?<![\w-])[o0](?: ?- ?[o0]){1,2}(?!\w)|\bO{2,3}\b", re.I)),
    (
        SQUARE,
        re.compile(
            r"(?<![^\W_])(?P<letter>[rdtfcp])?(?P<origin>[a-h]?[1-8]?)(?P<takes>[x×][rdtfc]??)?"
            r"(?P<target>[a-h][1-8])(?: ?[=(] ?(?P<a>[rdtfcp])\b\)?|(?P<b>[dtfc]))?(?![^\W_])",
            re.I,
        ),
    ),
    (GARBLED, re.compile(r"(?<![^\W_])(?:[a-su-z]|[a-z][a-z])\d(?![^\W_])", re.I)),
)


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
        is_of_a_thing = any(w.is_foreign and w.text != "pieces" for w in before[:2])
        is_a_subject = clause.verb is not None and fill.term.end <= clause.verb.index
        is_chosen = clause.has(_CAMP) or clause.has(ENROLS) or (fill.rank and not clause.foreign)
        is_cheered = any(word.text in ("aux", "allez", "sur") for word in before)
        if is_chosen and not (is_of_a_thing or is_a_subject or is_cheered):
            is_against = any(word.text == "contre" for word in before)
            yield replace(fill, value=fill.value.other if is_against else fill.value)


def _order(post: Post) -> Iterator[Reading]:
    form, scene = post.form, post.context.scene
    form.doubt = None
    kinds = (SQUARE, GARBLED, CASTLES, PIECE)
    fills = {fill.term: fill for kind in kinds for fill in form.said(kind)}
    rank = max((f.rank for t, f in fills.items() if t.senses.keys() & {SQUARE, CASTLES}), default=0)
    # A second thought that denies its last square takes back the whole of `d2-d4`.
    struck = {term.clause for term in form.terms(SQUARE) if term.is_struck}
    fills = {term: fill for term, fill in fills.items() if term.clause not in struck}
    # What he only muses on gives way to whatever he states.
    stated = [*(f for f in fills.values() if PIECE not in f.term.senses), *form.said(STAYS)]
    if any(fill.doubt is None and not fill.clause.foreign for fill in stated):
        fills = {t: f for t, f in fills.items() if not (f.doubt is Doubt.MOOD and f.clause.foreign)}
    sketcher = Sketcher(form, scene.friends)
    for term in sorted(fills, key=lambda term: term.start):
        if fills[term].rank >= min(rank, 1) and Marker.IN_ORDER not in term.clause.links:
            sketcher.take(fills[term])
    wishes = sketcher.finish()
    stays = [
        f
        for f in form.said(STAYS)
        if not (f.clause.has(PIECE) or form.complement(f.term) or _passes_something(form, f))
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
        vague_mise=words_of(form, (mises or spoken_of)[0].clause.words) if is_vague else "",
        unclear=sketcher.unclear or (BLANK if len(wishes) > _MOST_MOVES else ""),
    )
    if form.has_condition(SQUARE, CASTLES, _MISE) or (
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


VOCABULARY = Vocabulary(
    (*common.WORDS, *_WORDS), _read, (*common.MOVES, Enlistment, Order), notations=_NOTATIONS
)
