"""The soldats: answers, placements, moves by cell number, and the few words that go with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import (
    NAME,
    NUMBER,
    Mood,
    Person,
    Place,
    Sentence,
    Subject,
    Voice,
    Word,
)
from parsers.french.names import Named
from parsers.french.numbers import NUMBER as A_NUMBER
from parsers.french.numbers import number_in
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.subjects import speaks
from parsers.french.text import Text, phrase
from parsers.french.verbs import Tense
from parsers.moves import balls, common
from parsers.moves.answers import is_right
from parsers.moves.balls import Ballot, Unvote, read_votes
from parsers.moves.commands import Command, Verb
from parsers.moves.reading import BLANK, Context, Move, Post, Reading, Sure, Vocabulary, reading
from parsers.moves.sign_up import as_reading, read_sign_up
from parsers.moves.soldats_cells import (
    CELL,
    MARCHES,
    PASSES,
    PLACES,
    REMOVES,
    Call,
    Order,
    Placement,
    read_order,
    read_placement,
)

_FEWEST_OF_PROSE = 5
_NOBODY = Named(BLANK, ())


@dataclass(frozen=True)
class Answer(Move):
    """A right one. No other is a move, nor is asked about: that would tell him as much."""

    is_a_text = True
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
class Starter(Move):
    names: tuple[Named, ...] = ()

    @property
    def plain(self) -> str:
        return f"{self.names[0].written if len(self.names) == 1 else BLANK} commence"


@dataclass(frozen=True)
class Replacement(Move):
    named: Named = _NOBODY

    @property
    def plain(self) -> str:
        return f"Je remplace {self.named.written}"


_PRESENT, _STARTS, _REPLACES = "present", "starts", "replaces"
_WORDS = (
    Words(
        MARCHES,
        "ATTAQUER|REPRENDRE|attaque|AVANCER|DEPLACER|BOUGER|JOUER|ENVOYER|FONCER|PRENDRE|TUER|POUSSER|PASSER"
        "|RECULER|CHARGER|MARCHER|FRAPPER|SAUTER|FONDRE|TOMBER|MONTER|"
        "OCCIRE|MANGER|FILER|RAMENER|METTRE|GLISSER|ALLER|assaut"
        "|BOUFFER|se JETER|se RUER|se REPLIER|depart|arrivee|coup",
    ),
    Words(
        PLACES,
        "PLACER|POSER|DISPOSER|RANGER|ALIGNER|DEPLOYER|INSTALLER|PRENDRE|METTRE|OCCUPER|placement",
    ),
    Words(CELL, "case|soldat|numero|n|pion|homme|troupe"),
    Slot(
        REMOVES,
        (NUMBER,),
        "RETIRER|SUPPRIMER|ENLEVER|OTER|NOIRCIR|CONDAMNER|DETRUIRE|EFFACER|retrait|suppression",
    ),
    Words(
        PASSES,
        "PASSER|PASSER mon/son tour|BOUGER/JOUER pas/rien ce tour|BOUGER pas/rien|JOUER rien"
        "|RESTER en/sur place|LAISSER passer/filer/courir tour"
        "|SAUTER/CEDER tour|CEDER/PASSER/LAISSER main|FAIRE impasse|se ABSTENIR|arme au pied",
    ),
    Words(_PRESENT, "present|presente|je suis la|me voici/voila|ici"),
    Slot(
        _STARTS,
        (NAME,),
        "COMMENCER|DEBUTER|OUVRIR|OUVRIR hostilites/bal/feu/marche|DESIGNER|honneur|ENTAMER"
        "|JOUER/PARTIR/TIRER en? premier/premiere",
    ),
    Slot(_REPLACES, (NAME,), "REMPLACER|PRENDRE/REPRENDRE place/armee/troupe/soldat/relais/suite"),
    *balls.VOTES,
)


def _read(post: Post) -> Iterator[Reading]:
    context, scene = post.context, post.context.scene
    if (context.sign_ups_open or not context.is_playing) and (found := read_sign_up(post)):
        yield from as_reading(found)
        return
    if not context.is_seated:
        return
    may_answer = scene.call is Call.ANSWER and not context.is_private
    may_answer &= scene.is_awaited or context.is_entered
    if may_answer and (words := _answer(post)):
        yield Sure(Answer(words))
        return
    readers = (_presence, _votes, _replacement, read_placement, read_order, _starter)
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
    rest = [sentence for sentence in said if not _is_mere_prose(sentence)]
    # Before a story's last words, a denial is the story's own.
    last = said[-1:] if all(s.place is Place.STORY and not _offers(s) for s in said[:-1]) else []
    spoken = [s for s in said if s.place not in (Place.ASIDE, Place.BRACKET) or _offers(s)]
    for sentences in (said, asides, [s for s in spoken if s not in asides], rest, last):
        clauses = [clause for sentence in sentences for clause in sentence.clauses if clause.words]
        is_reported = any(c.voice is Voice.OTHER and speaks(c) for c in clauses)
        is_reported |= any(c.speaker is Voice.OTHER and c.place is not Place.STORY for c in clauses)
        if not clauses or is_reported:
            continue
        is_retracted = any(Marker.RETRACTS in clause.markers for clause in clauses)
        if is_retracted or not _holds_the_answer(post, sentences):
            continue
        own = next((one for one in sentences if _holds_the_answer(post, [one])), sentences[-1])
        clauses = [clause for clause in own.clauses if clause.words] or clauses
        giving = next((c for c in clauses if _is_the_answer(post, c.words)), clauses[-1])
        is_idle = (
            giving.mood in idle
            and Marker.IF not in giving.links
            and (Marker.THAT not in giving.links or clauses[0].mood is not Mood.STATED)
        )
        if not is_idle:
            return str(scene.answers[0])
    return ""


def _is_mere_prose(sentence: Sentence) -> bool:
    """It offers no name or figure, and denies nothing, so it is no second guess."""
    is_idle = not _offers(sentence) and all(
        c.mood is not Mood.NEGATED and Marker.OR not in c.links for c in sentence.clauses
    )
    return is_idle and sum(len(clause.words) for clause in sentence.clauses) >= _FEWEST_OF_PROSE


def _offers(sentence: Sentence) -> bool:
    terms = (t for t in sentence.terms if NUMBER in t.senses or NAME in t.senses)
    return not all(NAME in term.senses and term.senses[NAME].keys for term in terms)


def _holds_the_answer(post: Post, sentences: list[Sentence]) -> bool:
    return _is_the_answer(post, *(sentence.words for sentence in sentences))


def _is_the_answer(post: Post, *runs: list[Word]) -> bool:
    message, scene = post.form.message, post.context.scene
    words = "\n".join(message.written(run[0], run[-1]) for run in runs)
    return is_right(Text.of(words), scene.question, scene.answers, post.context.players)


def _presence(post: Post) -> Iterator[Reading]:
    fills = [fill for fill in post.form.said(_PRESENT) if not fill.clause.foreign]
    fills = [fill for fill in fills if not post.form.message.after(fill.term)[:1] or fill.rank]
    if post.context.scene.call is Call.PRESENCE and fills and not fills[0].clause.has(NAME):
        is_said = fills[0].clause.subject is Subject.I and not fills[0].clause.markers
        yield reading(Presence(), None if is_said and fills[0].rank else fills[0].doubt)


def _votes(post: Post) -> Iterator[Reading]:
    return read_votes(post) if post.context.scene.call is Call.VOTE else iter(())


def _replacement(post: Post) -> Iterator[Reading]:
    names = post.form.take(
        [fill for fill in post.form.filled(_REPLACES) if fill.value.keys or fill.rank]
    )
    cues = {fill.clause.sentence for fill in post.form.said(_REPLACES) if not fill.doubt}
    others = [t for t in post.form.terms(NAME) if t.senses[NAME].keys and not t.is_author]
    players = {t.senses[NAME] for t in [t for t in others if t.clause.sentence in cues] or others}
    if not names and len(players) == 1 and cues:
        yield reading(Replacement(players.pop()), Doubt.LEFTOVER)  # `je reprends sa place`
    if names and (names[0].keys or not post.context.is_playing):
        yield reading(Replacement(names[0]), post.form.doubt)


def _starter(post: Post) -> Iterator[Reading]:
    form, context = post.form, post.context
    if not context.scene.is_early or context.scene.call not in (Call.STARTER, Call.ANSWER):
        return
    fills = []
    for fill in (*form.uttered(_STARTS), *_yielded(form)):
        clause = fill.clause
        is_anothers_choice = clause.subject is Subject.ANOTHER and any(
            word.text.startswith("design") for word in clause.words
        )
        if (
            is_anothers_choice
            or form.complement(fill.term)
            or (clause.subject is Subject.IT and not clause.has(NAME))
        ):
            continue
        names = [t.senses[NAME] for t in clause.sentence.terms if NAME in t.senses]
        lead = form.message.words[fill.term.start - 1] if fill.term.start else None
        guessed = context.players.named(lead.text) if lead and not lead.entry.is_light else None
        is_own = (
            clause.voice is Voice.AUTHOR
            and (clause.person is not Person.NONE or clause.holds(g.ME))
            and not clause.holds(g.YOU)
            and not clause.has(NAME)
        )
        if is_own:
            names = [context.players.named(context.author)]
        names = names or ([guessed] if guessed and guessed.keys else [])
        fills += [replace(fill, value=named) for named in names]
    if not fills and context.scene.call is Call.STARTER and context.scene.is_awaited:
        is_bare = not any(c.foreign or c.subject is Subject.ANOTHER for c in form.message.clauses)
        fills = [fill for fill in form.uttered(NAME) if is_bare and not fill.clause.holds(_THANKS)]
        if not (fills or context.is_chatty) and any(w.text == "moi" for w in form.message.words):
            yield reading(Starter((context.players.named(context.author),)), Doubt.LEFTOVER)
    if names := form.take(fills):
        yield reading(Starter(tuple(names)), form.doubt)


def _yielded(form: Form) -> Iterator[Fill]:
    """`Je laisse Roch commencer`"""
    for term in form.terms(_STARTS):
        clause = term.clause
        is_let = clause.verb is not None and clause.verb.among(frozenset({"LAISSER"}))
        is_let = is_let and clause.verb is not None and Tense.CONDITIONAL not in clause.verb.tenses
        if is_let and clause.voice is Voice.AUTHOR and not clause.holds(g.NEGATORS):
            yield Fill(True, term, doubt=Doubt.MOOD if clause.sentence.ends_with("?") else None)


_THANKS = g.NICETIES - {"moi", "allez", "bon"}


VOCABULARY = Vocabulary(
    (*common.WORDS, *_WORDS),
    _read,
    (*common.MOVES, Answer, Presence, Placement, Starter, Replacement, Order, Ballot, Unvote),
)


# The soldats' own commands for the arbiter.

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
