"""Battle Royal: an order for a tour, and what the winner's owner makes of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from parsers.french import grammar as g
from parsers.french.model import Mood, Subject, Voice
from parsers.french.names import Names
from parsers.french.slots import Doubt, Form
from parsers.moves import common, figurines
from parsers.moves.battle_royal_order import Order
from parsers.moves.battle_royal_reading import NAMES, NOTATIONS, PARTS, RETURNS, WORDS, read_order
from parsers.moves.enrolling import sheets_of
from parsers.moves.figurines import LABELS, Card
from parsers.moves.reader import post_of
from parsers.moves.reading import Context, Move, Post, Reading, Vocabulary, reading
from parsers.moves.sign_up import SignUp, read_sign_up


@dataclass(frozen=True)
class Legacy(Move):
    is_lasting = True
    name: str | None = None
    returns: bool | None = None

    @property
    def plain(self) -> str:
        returns = {True: ["Il redouble"], False: ["Il ne redouble pas"], None: []}[self.returns]
        return ". ".join([*[f"Je le nomme {self.name}"] * bool(self.name), *returns])


@dataclass(frozen=True)
class Scene:
    is_over: bool = False
    # The name of the mercenaire's figurine, and the sign that the board gives each.
    hired: str = ""
    signs: Mapping[str, int] | None = None


_GIVEN_NAME = re.compile(
    r"[ :«\"“]*(?P<name>[^\n,.;!?«»\"“”()\[\]]{1,40}?)(?= et |\s*(?:[\n,.;!?»\"”(\[]|$))"
)


def read_card(written: str) -> Card:
    """A card by itself, as an option or a roster gives it: its name is no prose."""
    name, bracket, rest = written.partition("(")
    is_named = bool(bracket) and not re.search(r"\b(?:MOU|INI|ATT)\b", name, re.IGNORECASE)
    context = Context("", Names({}), is_entered=True)
    form = post_of(f"({rest}" if is_named else written, VOCABULARY, context).form
    values = {label: tuple(f.value for f in form.take(form.filled(label))) for label in LABELS}
    card = figurines.card_of(form, SignUp(values))
    return replace(card, name=name.strip(" :")[: figurines.LONGEST_NAME]) if is_named else card


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    if context.scene.is_over and (legacy := _legacy(post.form)):
        yield legacy
    elif (context.sign_ups_open or not context.is_playing) and (found := _sign_up(post)):
        yield found
    elif context.is_seated or not context.is_public:
        yield from read_order(post)


def _sign_up(post: Post) -> Reading | None:
    found = read_sign_up(post, optional=LABELS)
    if found is None or not (found[0].declared or len(found[0].stated) > 3):
        return None
    is_in_the_post = sum(bool(post.form.filled(label)) for label in LABELS) > 1
    sheets = [] if is_in_the_post or not found[0].stated else sheets_of(post)
    card = figurines.card_of(sheets[0] if sheets else post.form, found[0])
    return reading(replace(card, unlabelled=card.unlabelled and not card.weapon), found[1])


def _legacy(form: Form) -> Reading | None:
    form.doubt = None
    name, returns = None, None
    for fill in form.uttered(NAMES):
        is_anothers = fill.clause.voice is Voice.OTHER and not fill.clause.holds(g.REFLEXIVES)
        given = _GIVEN_NAME.match(form.message.source, fill.term.words[-1].end)
        if given and not is_anothers:
            name = given["name"].strip()
            form.waver(fill.doubt or (None if fill.rank else Doubt.STORY))
    for term in form.terms(RETURNS):
        clause = term.clause
        is_of_it = clause.subject in (Subject.HE, Subject.I, Subject.NONE) and not form.complement(
            term
        )
        if (
            is_of_it
            and clause.speaker is Voice.AUTHOR
            and clause.mood in (Mood.STATED, Mood.NEGATED)
        ):
            returns = clause.mood is Mood.STATED if not clause.is_superseded else returns
    return reading(Legacy(name, returns), form.doubt) if name or returns is not None else None


VOCABULARY = Vocabulary(
    (*common.WORDS, *WORDS),
    _read,
    (*common.MOVES, Card, Order, Legacy),
    notations=NOTATIONS,
    parts=PARTS,
)
