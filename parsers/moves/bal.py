"""The bal: a secret word, and a dancer's post, with its rp and its ornaments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.folding import fold, tidy
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Clause, Place, Role, Sentence, Subject, Term
from parsers.french.names import Named
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.verbs import Tense
from parsers.moves import balls, common, rp
from parsers.moves.balls import Ballot, DancerSignUp, Unvote, read_dancer, read_votes
from parsers.moves.reading import BLANK, Move, Post, Reading, Sure, Unsure, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS

LONGEST_WORD = 40
_MOST_ORNAMENTS = 12
_BRIEF = 14


class Figure(StrEnum):
    COMPLIMENT = "compliment"
    MOQUERIE = "moquerie"
    SOURIRE = "sourire"
    RIRE = "rire"
    GIFLE = "gifle"
    EXCUSES = "excuses"
    SALUT = "salut"
    BAISE_MAIN = "baise-main"
    BAISER = "baiser"
    ELOIGNER = "s’éloigner"
    CROCHE_PIED = "croche-pied"
    PAS_DE_DANSE = "pas de danse"


class Someone(StrEnum):
    UNNAMED = ""
    PARTNER = "mon partenaire"
    ARBITER = "l’arbitre"
    UNDECIDED = BLANK


@dataclass(frozen=True)
class Declared:
    figure: Figure
    target: Named | Someone = Someone.UNNAMED

    @property
    def is_aimed(self) -> bool:
        return self.target is not Someone.UNNAMED

    @property
    def plain(self) -> str:
        whom = self.target.written if isinstance(self.target, Named) else self.target
        return f"({self.figure} à {whom})" if whom else f"({self.figure})"


@dataclass(frozen=True)
class Told:
    """An ornament that only the prose holds, and where."""

    declared: Declared
    start: int
    end: int


@dataclass(frozen=True)
class Dance(Move):
    """A post that is long enough to be an rp."""

    prose: str = ""
    ornaments: tuple[Declared, ...] = ()
    told: tuple[Told, ...] = ()

    @property
    def plain(self) -> str:
        return "\n".join(filter(None, (self.prose, Gestures(self.ornaments).plain)))


@dataclass(frozen=True)
class Gestures(Move):
    ornaments: tuple[Declared, ...] = ()

    @property
    def plain(self) -> str:
        return " ".join(ornament.plain for ornament in self.ornaments)


@dataclass(frozen=True)
class Offer(Move):
    """A secret word. It is empty if what is offered is not one word."""

    is_lasting = True
    word: str = ""

    @property
    def missing(self) -> tuple[str, ...]:
        return () if self.word else ("word",)

    @property
    def plain(self) -> str:
        return f"mot : {self.word or BLANK}"


FIGURE, _SOMEONE, _WORD, _TWICE = "figure", "someone", "word", "twice"
_FIGURES = {
    Figure.COMPLIMENT: "compliment|COMPLIMENTER",
    Figure.MOQUERIE: "moquerie|se MOQUER|MOQUER|RAILLER|raillerie|se GAUSSER",
    Figure.SOURIRE: "sourire|SOURIRE",
    Figure.RIRE: "rire|RIRE",
    Figure.GIFLE: "gifle|GIFLER|soufflet|SOUFFLETER|claque|baffe",
    Figure.EXCUSES: "excuse|se EXCUSER|DEMANDER pardon",
    Figure.SALUT: "salut|SALUER",
    Figure.BAISE_MAIN: "baisemain|baise/baiser/BAISER/EMBRASSER sur? main",
    Figure.BAISER: "baiser|EMBRASSER|bisou",
    Figure.ELOIGNER: "se ELOIGNER|ELOIGNER|eloignement",
    Figure.CROCHE_PIED: "croche pied/patte|crochepied|croc en jambe",
    Figure.PAS_DE_DANSE: "pas de danse",
}
_WORDS = (
    Slot(FIGURE, (NAME, _SOMEONE), "|".join(_FIGURES.values())),
    Words("which figure", _FIGURES),
    Words(
        _SOMEONE,
        {
            Someone.ARBITER: "arbitre|maitre danse",
            Someone.PARTNER: "mon/ma/son/sa partenaire/cavalier/cavaliere/danseur/danseuse",
        },
    ),
    Words(_WORD, "mot|mot secret|theme|PROPOSER"),
    Words(_TWICE, "x"),
)
_WHICH = "which figure"
_GIVING = frozenset(
    "FAIRE DONNER ADRESSER PRESENTER OFFRIR LANCER TENTER ESQUISSER DEPOSER ENVOYER".split()
)
_ARTICLE = re.compile(r"^(?:(?:le|la|les|un|une) |l['’])", re.IGNORECASE)
_ONE_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_BEFORE_THE_WORD = frozenset(
    "c est sera devient donc finalement plutot desormais secret le ce comme pour vous".split()
)


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    dancer = read_dancer(post)
    is_dancing = context.is_playing and not context.sign_ups_open
    if dancer and (not is_dancing or (dancer[0].declared and dancer[0].stated and not dancer[1])):
        yield reading(*dancer)
        return
    # A secret word may well be `baiser`.
    offer = _offer(post)
    if context.is_playing and not offer:
        if danced := list(_dance(post)):
            yield from danced
            return
    yield from list(read_votes(post)) or filter(None, [offer])


def _dance(post: Post) -> Iterator[Reading]:
    form, context = post.form, post.context
    disowning = list(rp.read_disowning(post))
    yield from disowning
    if disowning and not (context.is_public and rp.disowns_in_an_aside(post)):
        return
    found = list(ornaments_declared(form))[:_MOST_ORNAMENTS]
    sure = tuple(fill.value for fill in found if fill.doubt is None)
    doubted = [fill for fill in found if fill.doubt and fill.value not in sure]
    prose, doubt = rp.read_rp(post, {f.clause.sentence for f in found if f.doubt is None})
    if prose and (context.scene.owes_rp or disowning or context.is_entered):
        yield reading(Dance(prose, sure, tuple(_told_in(post, prose))), doubt)
    elif sure:
        yield Sure(Gestures(sure))
    elif len(form.message.words) <= _BRIEF and context.is_public:
        doubted += [f for f in ornaments_told(form) if isinstance(f.value.target, Named)]
    if doubted:
        yield Unsure(
            Gestures(tuple(fill.value for fill in doubted)), doubted[0].doubt or Doubt.STORY
        )


def _told_in(post: Post, prose: str) -> Iterator[Told]:
    form = post.form if prose == post.form.message.source else None
    if form is None and any(t.clause.place is not Place.ASIDE for t in post.form.terms(FIGURE)):
        form = post.analyse(prose)
    for fill in list(ornaments_told(form))[:_MOST_ORNAMENTS] if form else ():
        words = fill.clause.words
        yield Told(fill.value, fill.term.words[0].start, words[-1].end)


def ornaments_told(form: Form) -> Iterator[Fill]:
    """Those that its author makes in the prose, for the arbiter to declare or not."""
    for fill in form.said(_WHICH):
        is_given = fill.term.words[0].role is not Role.NOUN or fill.clause.holds(_GIVING)
        if is_given and fill.doubt is not Doubt.MOOD:
            targets = _targets(form, fill)
            if targets or not form.message.after(fill.term) or fill.clause.holds(g.YOU):
                for target in targets or [Someone.UNNAMED]:
                    yield replace(fill, value=Declared(fill.value, target))


def ornaments_declared(form: Form) -> Iterator[Fill]:
    """In brackets, out of character, or on a line of their own."""
    fills = [fill for fill in form.said(_WHICH) if _is_set_apart(form, fill.clause.sentence)]
    last: list[Fill] = []
    for fill in fills:
        targets = _targets(form, fill)
        doubt = _doubt(form, fill, targets)
        if doubt is False:
            continue
        declared = [Declared(fill.value, target) for target in targets or [Someone.UNNAMED]]
        declared *= 2 if _is_twice(form, fill.term) else 1
        if last and fill.clause.draft > last[-1].clause.draft:
            last = [one for one in last if one.clause.sentence.line != fill.clause.sentence.line]
        last += [replace(fill, value=one, doubt=fill.doubt or doubt or None) for one in declared]
    yield from last


def _is_set_apart(form: Form, sentence: Sentence) -> bool:
    if sentence.place in (Place.BRACKET, Place.ASIDE):
        return not sentence.is_quoted
    is_told = any(c.subject not in (Subject.NONE, Subject.I) for c in sentence.clauses[:1])
    is_bare = sum(len(clause.foreign) for clause in sentence.clauses) <= sentence.is_dashed
    return is_bare and not (is_told or sentence.is_quoted)


def _targets(form: Form, fill: Fill) -> list[Named | Someone]:
    fills = [one for one in form.filled(FIGURE) if one.cue is fill.term]
    if any(one.is_alternative for one in fills):
        return [Someone.UNDECIDED]
    return list(dict.fromkeys(one.value for one in form.best(fills) if not one.term.is_author))


def _doubt(form: Form, fill: Fill, targets: list[Named | Someone]) -> Doubt | bool | None:
    """False if the words only speak of an ornament."""
    term, clause, message = fill.term, fill.clause, form.message
    word, before, after = term.words[0], message.before(term, 3), message.after(term)
    is_a_noun = word.role is Role.NOUN or (word.entry.is_noun and clause.subject is Subject.NONE)
    determiner = next((one.text for one in before if one.text in g.DETERMINERS), "")
    is_on_a_line = clause.place not in (Place.BRACKET, Place.ASIDE)
    if is_a_noun and _is_anothers(term, clause, after[:3]):
        return False
    if word.tenses == {Tense.GERUND} and not targets:
        return False
    if not targets and (form.complement(term) and fill.value is not Figure.PAS_DE_DANSE):
        return False
    if clause.place is not Place.BRACKET and _is_good_manners(fill, targets, determiner):
        return False
    if (
        is_on_a_line
        and not targets
        and (
            determiner
            or clause.subject is Subject.I
            or len(clause.sentence.clauses) > 1
            and not clause.sentence.has(NUMBER)
            and any(c.holds(g.TITLES) for c in clause.sentence.clauses)
        )
    ):
        return False
    if word.text == "rires":
        return False
    is_a_comment = is_a_noun and determiner in g.INDEFINITE and clause.verb is None
    sentence = clause.sentence
    if (
        is_a_comment
        and clause.place is Place.BRACKET
        and sentence.host
        and after[:1]
        and after[0].text != "a"
    ):
        return False
    if (
        is_a_noun
        and determiner in g.DEFINITE | g.HIS
        and not clause.holds(_GIVING | {"ETRE"})
        and fill.value is not Figure.EXCUSES
    ):
        return False if word.role is Role.NOUN else None
    unexplained = [
        one for one in clause.foreign if one.index < term.start and not one.among(_GIVING)
    ]
    return Doubt.STORY if len(unexplained) > 1 or (not targets and unexplained) else None


def _is_anothers(term: Term, clause: Clause, after: list) -> bool:  # type: ignore[type-arg]
    """`la gifle d'Éloi`, or `un sourire ne coûte rien`."""
    is_of = (
        bool(after)
        and after[0].text in g.OF
        and any(w.term and NAME in w.term.senses for w in after)
    )
    verb = clause.verb
    is_a_subject = (
        verb is not None
        and verb.index >= term.end
        and not verb.among(frozenset({"ETRE", "ALLER"}))
        and not verb.term
    )
    return is_of or is_a_subject


def _is_good_manners(fill: Fill, targets: list[Named | Someone], determiner: str) -> bool:
    """`Salut à tous`, `mes excuses pour le retard`"""
    if fill.value is Figure.SALUT and fill.term.words[0].text == "salut":
        sentence = fill.clause.sentence
        is_listed = (
            sentence.is_dashed
            or len(sentence.terms) > 1
            or (fill.rank == 2 and len(sentence.words) == 1)
        )
        return targets != [Someone.ARBITER] and (bool(targets) or not is_listed)
    is_for_real = any(clause.holds(g.REAL_LIFE) for clause in fill.clause.sentence.clauses)
    is_polite = determiner in g.MY and fill.value in (Figure.EXCUSES, Figure.COMPLIMENT)
    return (fill.value is Figure.EXCUSES and is_for_real) or (is_polite and not targets)


def _is_twice(form: Form, term: Term) -> bool:
    near = form.message.words[max(term.start - 1, 0) : term.end + 3]
    twos = [
        w for w in near if w.term and NUMBER in w.term.senses and w.term.senses[NUMBER].value == 2
    ]
    return bool(twos)


def _offer(post: Post) -> Reading | None:
    form, is_private = post.form, not post.context.is_public
    offers = []
    for fill in form.said(_WORD):
        if (word := _word_after(form, fill, is_private=is_private)) is not None:
            offers.append(replace(fill, value=word))
    if not offers and post.context.lacks(Offer):
        words = [
            word for word in form.message.words if not word.is_sign and not word.entry.is_light
        ]
        return (
            Sure(Offer(bare_word(form.message.written(words[0], words[0]))))
            if len(words) == 1
            else None
        )
    form.doubt = None
    found = {fold(word): word for word in form.take(offers) if word}
    if not offers or not (is_private or found):
        return None
    return reading(Offer(*found.values()) if len(found) == 1 else Offer(), form.doubt)


def _word_after(form: Form, fill: Fill, *, is_private: bool) -> str | None:
    """Empty if it is not one word; None if none is given."""
    message, term = form.message, fill.term
    before = [word.text for word in message.before(term, 2)]
    is_a_label = not before or before[0] in ("mon", "le", "nouveau", "comme", "pour", "ce")
    if term.words[0].role is Role.NOUN and not is_a_label:
        return None
    rest = [
        word
        for word in message.words[term.end : term.end + 24]
        if word.line <= term.words[0].line + 1
    ]
    signs = [n for n, word in enumerate(rest) if word.text in (":", "=", "«", '"', "est", "sera")]
    if not is_private and not (signs and before in ([], ["mon"]) and fill.rank):
        return None
    start = signs[0] if signs and rest[signs[0]].line == term.words[0].line else 0
    rest = rest[start:]
    while (
        rest[1:]
        and (
            rest[0].is_sign
            or rest[0].text in _BEFORE_THE_WORD
            or (rest[0].term and _WORD in rest[0].term.senses)
        )
        and not rest[0].text in ".!?"
    ):
        rest = rest[1:]
    run = rest[:1]
    for word in rest[1:]:
        is_a_list = word.text == "," and len(word.clause.words) == 1 and word.clause.foreign
        if (
            word.line != run[0].line
            or (word.is_sign and not is_a_list)
            or word.text in g.NICETIES
            or Marker.BECAUSE in word.markers
            or Marker.IDLE in word.markers
            or word.text == "comme"
        ):
            break
        run.append(word)
    given = bare_word(message.written(run[0], run[-1])) if run else ""
    is_one = bool(_ONE_WORD.fullmatch(given)) and len(given) <= LONGEST_WORD
    return given if is_one else "" if signs and is_private else None


def bare_word(written: str) -> str:
    word = _ARTICLE.sub("", tidy(written).strip(" ,.«»\"“”'‘’"))
    return word.lower() if word.isupper() else word


VOCABULARY = Vocabulary(
    (*common.WORDS, *CHARACTERISTICS, *balls.ROLES, *balls.VOTES, *rp.WORDS, *_WORDS),
    _read,
    (*common.MOVES, DancerSignUp, Ballot, Unvote, Offer, Dance, Gestures, rp.Disowning),
)
