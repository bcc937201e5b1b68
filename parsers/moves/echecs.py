"""The échecs d'équipe: a side, and an order such as `e2-e4, cavalier en f3, mise 8`."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Clause, Mood, Person, Subject, Term, Voice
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
from parsers.moves.enrolling import ENROLS
from parsers.moves.reading import BLANK, Move, Post, Reading, Vocabulary, reading
from parsers.moves.sign_up import SignUp, read_sign_up

_CHANGING = frozenset("augmente baisse monte diminue reduis releve descends entre plus".split())
_AGAINST = frozenset({"contre", "battre", "affronter"})
_ANY_PIECE = frozenset("piece pieces homme hommes troupes gens".split())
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
    put_off: tuple[str, ...] = field(default=(), compare=False)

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
    Words(
        _CAMP,
        "camp|equipe|team|cote|couleur|chez|REJOINDRE|PRENDRE|JOUER|CHOISIR|se METTRE|rang"
        "|PRENDRE place|se INSTALLER|se ASSEOIR|se RANGER|MENER|COMMANDER|DEFENDRE",
    ),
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
    Words(_TURN, "ce/mon/premier/du tour|tour ci/n|mise a jour|en passant"),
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
        "JOUER|AVANCER|POUSSER|DEPLACER|BOUGER|SORTIR|METTRE|PLACER|POSER|ENVOYER|SAUTER|BONDIR|RECULER"
        "|GLISSER|FILER|PARTIR|DEVELOPPER|AMENER|RAMENER|MONTER|case|ordre|coup|mouvement",
    ),
    Words(TAKES, "PRENDRE|CAPTURER|MANGER|CROQUER|ATTAQUER|BOUFFER|x"),
    Words(PROMOTES, "promu|promue|promeus|promotion|DEVENIR|TRANSFORMER"),
    Words(
        STAYS,
        "BOUGER pas/rien/point/aucune/aucun|rien ne bouge|JOUER/DEPLACER/AVANCER rien/aucune/aucun"
        "|TOUCHER a aucune/aucun|TOUCHER a rien"
        "|pas BOUGER|rien BOUGER"
        "|aucun/pas mouvement/coup/deplacement|PASSER mon/son tour|je passe|je passe mon tour"
        "|RESTER/DEMEURER immobile/ou"
        "|RESTER/CAMPER en/sur place/position|arme au pied|LAISSER passer/filer tour"
        "|LAISSER piece/pieces ou/en|SAUTER tour|aucune/aucun piece/pieces ne BOUGER",
    ),
    Slot(_MISE, (NUMBER,), "mise|MISER|PARIER|GAGER|enjeu", hints="blackjack|jeton"),
    Words(
        GRANTED, "combat|duel|blackjack|se BATTRE|besoin|bagarre|conflit|affrontement|choc|contact"
    ),
)
_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "RDTFCP" * 2)
_NOTATIONS = (
    (CASTLES, re.compile(r"(?<![\w-])[o0](?: ?- ?[o0]){1,2}(?!\w)|\bO{2,3}\b", re.I)),
    (
        SQUARE,
        re.compile(
            r"(?<![^\W_])(?:(?P<letter>[rdtfcp])(?:(?<=(?-i:[RDTFC]))[ -])?)?"
            r"(?P<origin>[a-h]?[1-8]?)(?P<takes> ?[x×] ?[rdtfc]??)?"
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
        is_open = any(Marker.OR in fill.clause.links or fill.clause.draft for fill in sides)
        sides = [fill for fill in sides if fill.clause.has(_CAMP) or is_open] or sides
        if sides and sides[-1].clause.subject is Subject.I and not is_open:
            sides = [fill for fill in sides if fill.clause.sentence is sides[-1].clause.sentence]
        sides = [fill for fill in sides if not _is_anothers(fill)]
        joins = [fill for fill in sides if fill.clause.has(_CAMP) and not fill.clause.foreign]
        if not (joins or context.is_seated):
            told = (f for f in sides if f.clause.has(_CAMP) and f.clause.mood is Mood.STATED)
            joins = [replace(fill, doubt=Doubt.STORY) for fill in told]
        sides = sides or list(_sides_declined(post.form)) or _side_beside(post.form)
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
        is_of_a_thing = any(
            (w.is_foreign or w.is_slip or w.text in g.MY | {"un", "une"}) and w.text != "pieces"
            for w in before[:2]
        ) or (fill.term.words[0].is_capitalised and bool(before) and before[0].text == "avec")
        is_a_subject = clause.verb is not None and fill.term.end <= clause.verb.index
        is_chosen = clause.has(_CAMP) or clause.has(ENROLS) or (fill.rank and not clause.foreign)
        is_cheered = any(word.text in ("aux", "allez", "sur") for word in before)
        if is_chosen and not (is_of_a_thing or is_a_subject or is_cheered):
            is_against = any(word.text == "contre" for word in before)
            yield replace(fill, value=fill.value.other if is_against else fill.value)


def _is_anothers(side: Fill) -> bool:
    """`Tibalt chez les noirs !`"""
    first = side.clause.terms[0]
    return side.clause.verb is None and NAME in first.senses and not first.is_author


def _side_beside(form: Form) -> list[Fill]:
    """The one that he speaks of as he signs up is worth a question."""
    said = [f for f in form.said(_SIDE) if f.term.words[0].text.endswith("s") and f.rank]
    said = [f for f in said if any(w.text in ("les", "aux") for w in form.message.before(f.term))]
    said = [f for f in said if f.clause.subject is Subject.I and not f.clause.holds(_AGAINST)]
    is_one = len({fill.value for fill in said}) == 1 and form.said(ENROLS, requests=True)
    return [replace(fill, doubt=Doubt.LEFTOVER) for fill in said if is_one]


def _sides_declined(form: Form) -> Iterator[Fill]:
    """`pas chez les blancs`"""
    for term in form.terms(_SIDE) if form.said(ENROLS, requests=True) else ():
        clause = term.clause
        if clause.mood is Mood.NEGATED and clause.voice is Voice.AUTHOR and not clause.foreign:
            yield Fill(term.senses[_SIDE].other, term, doubt=Doubt.LEFTOVER)


def _order(post: Post) -> Iterator[Reading]:
    form, scene = post.form, post.context.scene
    form.doubt = None
    _grant_a_fight(form)
    kinds = (SQUARE, GARBLED, CASTLES, PIECE)
    fills = {fill.term: fill for kind in kinds for fill in form.said(kind)}
    fills |= {f.term: f for f in form.uttered(PIECE) if f.clause.has(PROMOTES)}  # `il devient fou`
    rank = max((f.rank for t, f in fills.items() if t.senses.keys() & {SQUARE, CASTLES}), default=0)
    # A second thought that denies its last square takes back the whole of `d2-d4`.
    struck = {term.clause for term in form.terms(SQUARE) if term.is_struck}
    fills = {term: fill for term, fill in fills.items() if term.clause not in struck}
    # What he only muses on gives way to whatever he states.
    stated = [*(f for f in fills.values() if PIECE not in f.term.senses), *form.said(STAYS)]
    if any(f.doubt is None and all(w.text in _ANY_PIECE for w in f.clause.foreign) for f in stated):
        fills = {t: f for t, f in fills.items() if not (f.doubt is Doubt.MOOD and f.clause.foreign)}
    sketcher = Sketcher(form, scene.friends)
    for term in sorted(fills, key=lambda term: term.start):
        is_idle = _is_a_purpose(term.clause) or _stays_put(term.clause)
        if fills[term].rank >= (rank if PIECE in term.senses else min(rank, 1)) and not is_idle:
            sketcher.take(fills[term])
    wishes = sketcher.finish()
    stays = [
        f
        for f in form.said(STAYS)
        if not (f.clause.has(PIECE) or f.clause.has(SQUARE) or _passes_something(form, f))
        if all(word.text in _ANY_PIECE for word in form.complement(f.term))
        # `C'est un exemple, pas mon coup`
        if f.term.words[0].text != "pas" or g.MY.isdisjoint(word.text for word in f.term.words)
    ]
    if wishes and any(f.term.start > sketcher.used[-1].term.end and not f.doubt for f in stays):
        form.waver(Doubt.LEFTOVER)
        wishes = wishes if sketcher.used[-1].rank else []  # what the story only showed
    is_lone = scene.is_staking or post.context.lacks(Order) == ("mises",)
    mises = [
        fill
        for fill in form.filled(_MISE, alone=is_lone and not post.context.is_public)
        if not any(word.entry.is_a_word for word in form.complement(fill.term))
        or form.message.after(fill.term)[0].text in g.PREPOSITIONS - g.OF
        if fill.cue or not (fill.clause.foreign or fill.clause.keywords)
        if not any(NAME in t.senses and not t.is_author for t in fill.clause.terms)
    ]
    mises = mises or _any_figure(post)
    spoken_of = [fill for fill in form.said(_MISE) if not form.complement(fill.term)[1:]]
    is_vague = any(_is_no_figure(form, fill) for fill in mises) or (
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
    has_lost_its_moves = not move.is_an_order and any(
        term.clause.verb is None and term.clause.mood is not Mood.NEGATED
        for term in form.terms(SQUARE)
    )
    if has_lost_its_moves or (wishes and _has_a_leftover(form, sketcher, stays)):
        form.waver(Doubt.LEFTOVER)
    if not move.given:
        return
    move = replace(move, put_off=form.put_off())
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


def _is_a_purpose(clause: Clause) -> bool:
    """`pour protéger e4` moves nothing; `quitte g1 pour se poster en f3` does."""
    goes_there = clause.holds(g.REFLEXIVES | g.MOTION) or clause.has(MOVES)
    lead = clause.leans_on
    squares = [term for term in lead.terms if SQUARE in term.senses] if lead else []
    return Marker.IN_ORDER in clause.links and not (goes_there and len(squares) == 1)


def _stays_put(clause: Clause) -> bool:
    """`celui de h5 reste où il est`"""
    stays = clause.verb is not None and clause.verb.among(frozenset({"RESTER", "DEMEURER"}))
    return stays or (clause.has(STAYS) and clause.subject is not Subject.I)


def _grant_a_fight(form: Form) -> None:
    """Beside moves that are firm, a mise always hangs on there being a fight, in whatever words."""
    is_firm = any(fill.doubt is None for fill in form.said(SQUARE))
    for clause in (term.clause for term in form.terms(_MISE) if is_firm):
        if clause.mood is Mood.CONDITIONAL and not clause.sentence.has(SQUARE):
            clause.mood = Mood.STATED


def _any_figure(post: Post) -> list[Fill]:
    """Beside his moves, the one number that nothing accounts for can only be the mise."""
    form = post.form
    figures = [fill for fill in form.said(NUMBER) if not form.complement(fill.term)[1:]]
    figures = [f for f in figures if not (f.clause.has(SQUARE) or f.clause.has(PIECE))]
    figures = [f for f in figures if not f.clause.holds(_TURNS)]
    figures = [f for f in figures if f.clause.verb and f.term.words[0].text not in g.INDEFINITE]
    figures = [f for f in figures if not form.counts_something(f.term)]
    is_alone = len(figures) == 1 and form.terms(SQUARE) and not post.context.is_public
    return [replace(figures[0], doubt=Doubt.LEFTOVER)] if is_alone else []


def _is_no_figure(form: Form, mise: Fill) -> bool:
    """`+2`, `de 2`, `8-9`, `entre 7 et 9`, `1O`"""
    before, after = (
        form.message.before(mise.term),
        form.message.words[mise.term.end : mise.term.end + 2],
    )
    is_a_change = any(w.text in ("de", "entre") for w in before) and (
        mise.clause.holds(_CHANGING) or any(word.text in ("a", "et") for word in after[:1])
    )
    is_run_on = any(word.start == mise.term.words[-1].end and not word.is_sign for word in after)
    is_a_range = len(after) == 2 and after[0].text == "-" and after[1].text.isdigit()
    return bool(mise.value.signed) or is_a_change or is_run_on or is_a_range


def _has_a_leftover(form: Form, sketcher: Sketcher, stays: list[Fill]) -> bool:
    """A word against a square that is no piece, a piece or a figure on its own, another tour."""
    used = {fill.term for fill in sketcher.used}
    # A move that has both its squares is clear, whatever its piece is called.
    is_clear = all(len(wish.origin) == 2 and wish.target for wish in sketcher.wishes)
    clauses = {term.clause for term in used}
    is_garbled = any(
        word.is_foreign
        and (len(word.text) == 1 or not (word.tenses or is_clear or clause.has(PIECE)))
        for clause in clauses
        for word in clause.words
        if word.index <= clause.terms[-1].end + 1
    )
    is_garbled |= any(
        w.text == "n" and w.clause.verb is None for t in used for w in form.message.before(t)
    )
    strays = [*form.unexplained(PIECE), *form.unexplained(NUMBER)]
    has_a_stray = any(
        t not in used and t.clause.verb is None and _is_loose(form, t) for t in strays
    )
    is_hesitant = any(Marker.OR in one.clause.links for one in (*stays, *sketcher.used))
    # `Tour 2 : d4`, `d4 ensuite`
    is_dated = len(sketcher.wishes) > 1 and any(
        c.holds(_TURNS) or (c.holds(frozenset({"tour", "t"})) and c.has(NUMBER))
        for c in form.message.clauses
    )
    is_crowned = any(w.text in ("=", "promu") for c in clauses for w in c.sentence.words[:60])
    is_crowned |= any(term.start > max(one.start for one in used) for term in form.terms(PIECE))
    is_half_crowned = is_crowned and any(
        wish.target[-1:] in ("1", "8") and not wish.promotion and wish.role in (None, Role.PAWN)
        for wish in sketcher.wishes
    )
    return is_garbled or has_a_stray or is_hesitant or is_dated or is_half_crowned


def _is_loose(form: Form, term: Term) -> bool:
    """Not the `1.` of a list, the `Tour 1` of a heading, or the `ma dame` of a greeting."""
    if NUMBER in term.senses:
        is_an_item = any(word.text in ".)" for word in form.message.words[term.end : term.end + 1])
        is_first = term.senses[NUMBER].value == 1
        return not (is_first or (is_an_item and term.clause.words[0] is term.words[0]))
    return term.words[0].text not in ("dame", "tour")


def _passes_something(form: Form, stay: Fill) -> bool:
    return stay.term.words[-1].text == "passe" and form.has_object(stay.term)


_TURNS = frozenset("tours apres".split())
_UNCHANGED = frozenset("meme inchangee GARDER".split())


VOCABULARY = Vocabulary(
    (*common.WORDS, *_WORDS),
    _read,
    (*common.MOVES, Enlistment, Order),
    notations=_NOTATIONS,
    parts=(_MISE,),
    without_free_text=lambda source, _: source.translate(_FIGURINES),
)
