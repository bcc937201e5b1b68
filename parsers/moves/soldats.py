"""The soldats: answers, placements, moves by cell number, and the few words that go with them."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Mood, Person, Place, Subject, Term, Voice
from parsers.french.names import Named
from parsers.french.numbers import NUMBER as A_NUMBER
from parsers.french.numbers import number_in
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.text import Text, phrase
from parsers.moves import balls, common
from parsers.moves.answers import is_right
from parsers.moves.balls import Ballot, Unvote, read_votes
from parsers.moves.commands import Command, Verb
from parsers.moves.reading import BLANK, Context, Move, Post, Reading, Sure, Vocabulary, reading
from parsers.moves.sign_up import as_reading, read_sign_up


@dataclass(frozen=True)
class Answer(Move):
    """A right one. No other is a move, nor is asked about: that would tell him as much."""

    words: str = ""

    @property
    def plain(self) -> str:
        return self.words


@dataclass(frozen=True)
class Presence(Move):
    @property
    def plain(self) -> str:
        return "Présent"


@dataclass(frozen=True)
class Placement(Move):
    """Each run is a first and a last cell."""

    runs: tuple[tuple[int, int], ...] = ()

    @property
    def plain(self) -> str:
        runs = (f"{first} à {last}" if last != first else str(first) for first, last in self.runs)
        return f"Je place mes soldats en {', '.join(runs) or BLANK}"


@dataclass(frozen=True)
class Starter(Move):
    names: tuple[Named, ...] = ()

    @property
    def plain(self) -> str:
        return f"{self.names[0].written if len(self.names) == 1 else BLANK} commence"


@dataclass(frozen=True)
class Replacement(Move):
    named: Named = Named(BLANK, ())

    @property
    def plain(self) -> str:
        return f"Je remplace {self.named.written}"


@dataclass(frozen=True)
class March:
    """`origin` is None in `j'attaque 15`."""

    origin: int | None
    target: int


@dataclass(frozen=True)
class Order(Move):
    marches: tuple[March, ...] = ()
    removals: tuple[int, ...] = ()
    passes: bool = False
    removal_first: bool = False

    @property
    def plain(self) -> str:
        marches = [
            f"{march.origin} attaque en {march.target}"
            if march.origin
            else f"J’attaque {march.target}"
            for march in self.marches
        ]
        removals = [f"je retire la {cell}" for cell in self.removals]
        return (
            ", ".join([*marches, *["Je passe"] * self.passes, *removals])
            or f"{BLANK} attaque en {BLANK}"
        )


class Call(Enum):
    """What the game is waiting for."""

    NOTHING = auto()
    PRESENCE = auto()
    ANSWER = auto()
    PLACEMENT = auto()
    STARTER = auto()
    MOVE = auto()
    REMOVAL = auto()
    VOTE = auto()


@dataclass(frozen=True)
class Scene:
    call: Call
    is_awaited: bool
    # No tour has begun yet.
    is_early: bool
    question: str = ""
    answers: Sequence[str] = ()
    marches: Set[tuple[int, int]] = frozenset()


_MARCHES, _PLACES, _REMOVES, _PASSES, _CELL = "marches", "places", "removes", "passes", "cell"
_PRESENT, _STARTS, _REPLACES = "present", "starts", "replaces"
_WORDS = (
    Words(
        _MARCHES,
        "ATTAQUER|attaque|AVANCER|DEPLACER|BOUGER|JOUER|ENVOYER|FONCER|PRENDRE|TUER|POUSSER|PASSER"
        "|RECULER|CHARGER|MARCHER|FRAPPER|OCCIRE|MANGER|FILER|RAMENER|METTRE|GLISSER|ALLER|assaut"
        "|se JETER|se RUER|se REPLIER|depart|arrivee|coup",
    ),
    Words(_PLACES, "PLACER|POSER|DISPOSER|DEPLOYER|INSTALLER|PRENDRE|METTRE|OCCUPER|placement"),
    Words(_CELL, "case|soldat|numero|n|pion|homme|troupe"),
    Slot(
        _REMOVES,
        (NUMBER,),
        "RETIRER|SUPPRIMER|ENLEVER|OTER|NOIRCIR|CONDAMNER|DETRUIRE|EFFACER|retrait|suppression",
    ),
    Words(_PASSES, "PASSER|PASSER mon/son tour|BOUGER pas|RESTER en/sur place|LAISSER passer tour"),
    Words(_PRESENT, "present|presente|je suis la|me voici/voila|ici"),
    Slot(
        _STARTS,
        (NAME,),
        "COMMENCER|DEBUTER|OUVRIR|DESIGNER|honneur|ENTAMER|JOUER/PARTIR en? premier/premiere",
    ),
    Slot(_REPLACES, (NAME,), "REMPLACER|PRENDRE/REPRENDRE place/armee/troupe"),
    *balls.VOTES,
)
_ORIGIN = frozenset("de du depuis avec mon ma son".split())
_RANGE = frozenset({"a", "-", "jusqu", "au"})


def _read(post: Post) -> Iterator[Reading]:
    context, scene = post.context, post.context.scene
    if context.sign_ups_open or not context.is_playing:
        if found := read_sign_up(post):
            yield from as_reading(found)
            return
    if not context.is_seated:
        return
    if scene.call is Call.ANSWER and scene.is_awaited and not context.is_private:
        if words := _answer(post):
            yield Sure(Answer(words))
            return
    readers = (_presence, _votes, _replacement, _placement, _order, _starter)
    for reader in readers:
        post.form.doubt = None
        if readings := list(reader(post)):
            yield from readings
            return


def _answer(post: Post) -> str:
    """A story may stand around it, but it must be his own, and be given now."""
    message, scene = post.form.message, post.context.scene
    said = [s for s in message.sentences if s.place is not Place.STORY] or message.sentences
    asides = [sentence for sentence in said if sentence.place is Place.ASIDE]
    idle = (Mood.PAST, Mood.LATER, Mood.CONDITIONAL, Mood.SUPPOSED)
    for sentences in (said, asides, [s for s in said if s not in asides]):
        clauses = [clause for sentence in sentences for clause in sentence.clauses if clause.words]
        if not clauses or any(clause.speaker is Voice.OTHER for clause in clauses):
            continue
        is_idle = (
            clauses[-1].mood in idle
            and Marker.IF not in clauses[-1].links
            and (Marker.THAT not in clauses[-1].links or clauses[0].mood is not Mood.STATED)
        )
        if is_idle or any(Marker.RETRACTS in clause.markers for clause in clauses):
            continue
        words = "\n".join(message.written(s.words[0], s.words[-1]) for s in sentences)
        if is_right(Text.of(words), scene.question, scene.answers, post.context.players):
            return str(scene.answers[0])
    return ""


def _presence(post: Post) -> Iterator[Reading]:
    fills = [fill for fill in post.form.said(_PRESENT) if not fill.clause.foreign]
    fills = [fill for fill in fills if not post.form.message.after(fill.term)[:1] or fill.rank]
    if post.context.scene.call is Call.PRESENCE and fills and not fills[0].clause.has(NAME):
        yield reading(Presence(), fills[0].doubt)


def _votes(post: Post) -> Iterator[Reading]:
    return read_votes(post) if post.context.scene.call is Call.VOTE else iter(())


def _replacement(post: Post) -> Iterator[Reading]:
    names = post.form.take(
        [fill for fill in post.form.filled(_REPLACES) if fill.value.keys or fill.rank]
    )
    if names and (names[0].keys or not post.context.is_playing):
        yield reading(Replacement(names[0]), post.form.doubt)


def _cells(form: Form) -> list[Fill]:
    """Numbers that count nothing: `2 chopes` and `12 soldats` are no cells."""
    cells = []
    for fill in form.said(NUMBER):
        after = form.message.after(fill.term, 1)
        counts = bool(after) and (
            (
                after[0].is_foreign
                and after[0].role.name == "NOUN"
                and not after[0].is_capitalised
                and fill.term.words[0].text[-1].isdigit()
                and (
                    after[0].start == fill.term.words[-1].end
                    or after[0].text.endswith(("s", "x"))
                    or after[0].text in ("h", "min")
                )
            )
            or (
                after[0].term is not None
                and _CELL in after[0].term.senses
                and after[0].text.endswith("s")
            )
        )
        if not counts and Marker.IN_ORDER not in fill.clause.links:
            cells.append(fill)
    best = form.best(cells)
    return best


def _numbers(fill: Fill) -> list[int]:
    """`1,2` is two cells."""
    word = fill.term.words[0].text
    return [int(n) for n in re.findall(r"\d{1,9}", word)] or [int(fill.value.value)]


def _runs(form: Form, cells: Sequence[Fill]) -> tuple[tuple[int, int], ...]:
    runs: list[tuple[int, int]] = []
    gaps = [
        {word.text for word in form.message.words[left.term.end : right.term.start][:4]} - {"la"}
        if left.term.words[0].line == right.term.words[0].line
        else set()
        for left, right in zip(cells, cells[1:], strict=False)
    ]
    is_a_chain = len(gaps) > 1 and all(gap == {"-"} for gap in gaps)
    for fill, gap in zip(cells, [set[str](), *gaps], strict=False):
        first, *others = _numbers(fill)
        if gap and gap <= _RANGE and not is_a_chain:
            runs[-1] = (runs[-1][0], first)
        else:
            runs.append((first, first))
        runs += [(cell, cell) for cell in others]
    return tuple(runs)


def _placement(post: Post) -> Iterator[Reading]:
    form, scene = post.form, post.context.scene
    cells = _cells(form) if scene.is_early else []
    if not cells:
        return
    sentences = {fill.clause.sentence for fill in cells}
    is_declared = any(s.has(_PLACES) or s.has(_CELL) for s in sentences) and len(cells) > 1
    is_bare = not any(fill.clause.foreign for fill in cells)
    is_a_march = any(s.has(_MARCHES) and not s.has(_PLACES) for s in sentences)
    is_called = scene.call is Call.PLACEMENT
    if not is_a_march and (
        is_declared or (is_called and (is_bare or scene.is_awaited and len(cells) > 2))
    ):
        form.take(cells)
        doubt = form.doubt or (None if is_declared or is_bare else Doubt.LEFTOVER)
        yield reading(Placement(_runs(form, cells)), doubt)


def _order(post: Post) -> Iterator[Reading]:
    form, scene = post.form, post.context.scene
    removed = [fill for fill in form.filled(_REMOVES) if not form.complement(fill.term)]
    cells = [fill for fill in _cells(form) if all(fill.term is not one.term for one in removed)]
    if scene.call is Call.REMOVAL and scene.is_awaited and len(cells) == 1 and not removed:
        if not any(clause.foreign or clause.has(_MARCHES) for clause in form.message.clauses):
            removed, cells = cells, []
    marches = [
        march
        for _, group in groupby(cells, lambda fill: fill.clause.sentence.line)
        for march in _marches(post, list(group))
    ]
    passes = [
        fill
        for fill in form.said(_PASSES)
        if not fill.clause.foreign and not fill.clause.has(NUMBER) and not fill.clause.has(NAME)
        if not any(one.mood is Mood.HEDGED and one.foreign for one in fill.clause.sentence.clauses)
    ]
    is_at_play = (
        scene.call in (Call.MOVE, Call.REMOVAL, Call.VOTE, Call.NOTHING) and not scene.is_early
    )
    removals = tuple(int(figure.value) for figure in form.take(removed))
    move = Order(
        marches=tuple(dict.fromkeys(marches)),
        removals=removals,
        passes=is_at_play and not marches and bool(form.take(passes)),
        removal_first=bool(marches and removed) and removed[0].term.start < cells[0].term.start,
    )
    if move.given:
        yield reading(move, form.doubt)


def _marches(post: Post, cells: list[Fill]) -> Iterator[March]:
    form, scene = post.form, post.context.scene
    clauses = {fill.clause for fill in cells}
    has_a_verb = any(c.has(_MARCHES) or (c.leans_on and c.leans_on.has(_MARCHES)) for c in clauses)
    foreign = sum(len(clause.foreign) for clause in clauses)
    numbers = [_numbers(fill)[0] for fill in cells]
    if len(cells) == 1:
        lead = {word.text for word in form.message.before(cells[0].term, 2)}
        found = (
            [March(None, numbers[0])]
            if has_a_verb and not lead & _ORIGIN and not (foreign or "dans" in lead)
            else []
        )
    elif len(cells) == 2:
        is_reversed = _is_an_origin(form, cells[1].term) and not _is_an_origin(form, cells[0].term)
        found = [March(*(numbers[::-1] if is_reversed else numbers))]
    else:
        pairs = (
            zip(numbers[::2], numbers[1::2], strict=False)
            if len(cells) % 2 == 0
            else zip(numbers, numbers[1:], strict=False)
        )
        found = [March(*pair) for pair in pairs][:4]
    is_possible = all(
        any(
            march.origin in (None, origin) and march.target == target
            for origin, target in scene.marches
        )
        for march in found
    )
    is_at_play = (
        scene.call in (Call.MOVE, Call.REMOVAL, Call.VOTE, Call.NOTHING) and not scene.is_early
    )
    is_bare = not any(clause.foreign for fill in cells for clause in fill.clause.sentence.clauses)
    is_said = has_a_verb and (foreign <= 1 or is_possible)
    if found and (is_said or (is_at_play and (is_bare or is_possible))):
        form.take(cells)
        if not (is_said or is_bare or not foreign) or (len(cells) > 2 and not is_bare):
            form.waver(Doubt.LEFTOVER)
        if not scene.is_awaited and (cells[0].rank == 0 or foreign):
            form.waver(Doubt.STORY)
        yield from found


def _is_an_origin(form: Form, cell: Term) -> bool:
    """`avec 14`, `mon soldat en 14`"""
    for word in form.message.before(cell, 7):
        if word.text in _ORIGIN:
            following = form.message.words[word.index + 1].term
            return not (following and NAME in following.senses)
        if word.term and word.term.senses.keys() & {NUMBER, _MARCHES}:
            break
    return False


def _starter(post: Post) -> Iterator[Reading]:
    form, context = post.form, post.context
    if not context.scene.is_early or context.scene.call not in (Call.STARTER, Call.ANSWER):
        return
    fills = []
    for fill in form.uttered(_STARTS):
        clause = fill.clause
        if form.complement(fill.term) or (clause.subject is Subject.IT and not clause.has(NAME)):
            continue
        names = [t.senses[NAME] for t in clause.sentence.terms if NAME in t.senses]
        lead = form.message.words[fill.term.start - 1] if fill.term.start else None
        guessed = context.players.named(lead.text) if lead and not lead.entry.is_light else None
        is_own = (
            clause.voice is Voice.AUTHOR
            and clause.person is not Person.NONE
            and not clause.has(NAME)
        )
        if is_own:
            names = [context.players.named(context.author)]
        names = names or ([guessed] if guessed and guessed.keys else [])
        fills += [replace(fill, value=named) for named in names]
    if not fills and context.scene.call is Call.STARTER and context.scene.is_awaited:
        is_bare = not any(clause.foreign for clause in form.message.clauses)
        fills = [fill for fill in form.uttered(NAME) if is_bare and not fill.clause.holds(_THANKS)]
    if names := form.take(fills):
        yield reading(Starter(tuple(names)), form.doubt)


_THANKS = g.NICETIES - {"moi", "allez", "bon"}
_WHERE = re.compile(r"(?:\s(?:en|sur)\s|:)\s*(?:(?:la|les|cases?)\s+)*(?=\d)", re.IGNORECASE)
_RUN = re.compile(r"(\d{1,9})(?: ?(?:-|à|a) ?(\d{1,9}))?")
_TOLL = phrase(rf"(?P<toll>{A_NUMBER}|un)(?: soldats?| morts?)?$")


def _read_revival(command: Command, context: Context) -> tuple[str, Placement] | None:
    """`Raoul de Coucy en 8, 9`"""
    where = _WHERE.search(command.argument)
    if where is None:
        return None
    runs = _RUN.findall(command.argument, where.end())
    cells = Placement(tuple((int(first), int(last or first)) for first, last in runs))
    return command.argument[: where.start()].strip(), cells


def _read_toll(command: Command, context: Context) -> int | None:
    found = Text.of(command.argument).whole.opening(_TOLL)
    toll = found and found.group("toll")
    value = number_in(toll.words) if toll else 0
    return int(value) if value >= 1 and value == int(value) else None


VERBS = (
    Verb("réponse", r"(?:bonne )?reponse(?: de| d)?"),
    Verb(
        "réanimer",
        r"reanimer|reanimez|reanime|ranimer|ressusciter|reanimation(?: de| d)?",
        read=_read_revival,
    ),
    Verb("tuerie", r"(?:grande )?tuerie(?: de)?", read=_read_toll),
    Verb("capitaine", r"(?:(?:elire|nommer|election) (?:d )?(?:un |du |le )?)?capitaine"),
)
VOCABULARY = Vocabulary(
    (*common.WORDS, *_WORDS),
    _read,
    (*common.MOVES, Answer, Presence, Placement, Starter, Replacement, Order, Ballot, Unvote),
)
