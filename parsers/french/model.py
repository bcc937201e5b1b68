"""What a message is taken apart into: words, terms, clauses and sentences."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import auto
from typing import Any

from parsers.french.grammar import SUBJECTS, Marker
from parsers.french.labels import Label
from parsers.french.verbs import Tense

# The kinds of term that every vocabulary has.
NAME, NUMBER = "name", "number"
_OF_ANY_GAME = frozenset({NAME, NUMBER})


class Place(Label):
    STORY = auto()
    SPEECH = auto()
    PLAIN = auto()  # said straight to the reader: in the first person, or as a labelled line
    BRACKET = auto()
    ASIDE = auto()  # out of character


class Voice(Label):
    AUTHOR = auto()
    UNKNOWN = auto()
    OTHER = auto()


class Person(Label):
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    NONE = auto()


class Mood(Label):
    STATED = auto()
    HEDGED = auto()  # it may be meant, and nothing says that it is
    CONDITIONAL = auto()
    LATER = auto()
    NEGATED = auto()
    ASKED = auto()
    SUPPOSED = auto()
    PAST = auto()


class Role(Label):
    VERB = auto()
    NOUN = auto()
    EITHER = auto()


@dataclass(frozen=True, slots=True)
class Entry:
    """What a lexicon knows of one spelling. `keys` are itself, its singular and its verbs."""

    keys: frozenset[str]
    tenses: frozenset[Tense]
    is_known: bool
    # It says nothing by itself: an article, a preposition, an adverb.
    is_light: bool
    is_noun: bool
    # It is French as it stands, and so no slip for a keyword.
    is_a_word: bool = True


@dataclass(slots=True, eq=False)
class Word:
    """A word, a number or a sign. `text` is folded, with its spelling put right."""

    text: str
    start: int
    end: int
    line: int
    entry: Entry
    index: int = 0
    is_sign: bool = False
    is_capitalised: bool = False
    is_hyphened: bool = False
    is_elided: bool = False
    is_slip: bool = False
    # A second look lets it pass, whatever it says.
    is_excused: bool = False
    role: Role = Role.NOUN
    tenses: frozenset[Tense] = frozenset()
    term: "Term | None" = None
    markers: tuple[Marker, ...] = ()
    # A further word of a term or of a marker, before which no clause begins.
    is_within: bool = False
    clause: "Clause" = field(init=False, repr=False)

    @property
    def keys(self) -> Iterable[str]:
        return self.entry.keys if self.role is not Role.NOUN and not self.markers else (self.text,)

    def among(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.keys)

    @property
    def is_foreign(self) -> bool:
        """It says something, and nothing in the game accounts for it."""
        is_idle = self.is_sign or self.entry.is_light or self.is_excused
        return not (self.term or self.markers or is_idle)


@dataclass(slots=True, eq=False)
class Term:
    """Words that mean something to the game. `senses` gives a value for each kind it may be."""

    words: list[Word]
    senses: dict[str, Any]
    # For a name: it is the author's own.
    is_author: bool = False
    # A second thought has denied it, or put it in the place of one that it denies.
    is_struck: bool = False
    replaces: "Term | None" = None

    @property
    def start(self) -> int:
        return self.words[0].index

    @property
    def end(self) -> int:
        return self.words[-1].index + 1

    @property
    def clause(self) -> "Clause":
        return self.words[0].clause


class Subject(Label):
    NONE = auto()
    I = auto()  # noqa: E741
    YOU = auto()
    HE = auto()  # or she
    ANYONE = auto()  # `on`
    IT = auto()
    AUTHOR = auto()  # by his name
    EPITHET = auto()  # `le chevalier`
    SOMEONE = auto()  # `la rouquine`: whoever does a thing of the game, by a noun of no list
    ANOTHER = auto()
    PIECE = auto()  # a thing of the game: `le pion`, `ma lance`
    THING = auto()


@dataclass(slots=True, eq=False)
class Clause:
    """`links` are the signs and markers that join it to the one before."""

    sentence: "Sentence" = field(repr=False)
    links: set[Marker | str]
    words: list[Word] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    markers: set[Marker] = field(default_factory=set)
    # Its terms, less names and numbers.
    keywords: list[Term] = field(default_factory=list)
    # Its words that the game does not account for.
    foreign: list[Word] = field(default_factory=list)
    keys: set[str] = field(default_factory=set, repr=False)
    verb: Word | None = None
    subject: Subject = Subject.NONE
    is_feminine: bool | None = None
    # It only says who spoke: `dit Colin`.
    is_incise: bool = False
    # It asks the herald for something: `inscrivez-moi`.
    is_request: bool = False
    # The clause whose subject and mood it goes on from, having none of its own.
    leans_on: "Clause | None" = field(default=None, repr=False)
    place: Place = Place.PLAIN
    # Whose words they are, and whose deed they tell of: in `que Dieu m'aide`, the two differ.
    speaker: Voice = Voice.AUTHOR
    voice: Voice = Voice.AUTHOR
    person: Person = Person.NONE
    mood: Mood = Mood.STATED
    # How many second thoughts precede it. What it says supersedes what an earlier one said.
    draft: int = 0
    # It only puts one thing in the place of another, and so shares that one's draft.
    is_amending: bool = False
    is_superseded: bool = False

    def add(self, word: Word) -> None:
        self.words.append(word)
        if word.role is Role.NOUN or word.markers:
            self.keys.add(word.text)
        else:
            self.keys |= word.entry.keys
        if (term := word.term) and word is term.words[0]:
            self.terms.append(term)
            if not term.senses.keys() <= _OF_ANY_GAME:
                self.keywords.append(term)
        elif not word.entry.is_light and word.is_foreign:
            self.foreign.append(word)

    def holds(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.keys)

    def has(self, kind: str) -> bool:
        return any(kind in term.senses for term in self.terms)

    @property
    def is_inverted(self) -> bool:
        """`vise-t-il`"""
        return any(word.is_hyphened and word.text in SUBJECTS for word in self.words)

    @property
    def is_led_by_anothers_name(self) -> bool:
        lead = self.verb.index if self.verb else 0
        return any(NAME in t.senses and not t.is_author and t.end <= lead for t in self.terms)

    @property
    def is_subordinate(self) -> bool:
        if self.links.isdisjoint(_SUBORDINATING):
            return False
        is_a_wish = self.links == {Marker.THAT} and self is self.sentence.clauses[0]
        return not is_a_wish


_SUBORDINATING = frozenset(
    Marker[name] for name in "BECAUSE WHILE IF WHEN THAT LEST WHO INSTEAD WITHOUT IN_ORDER".split()
)


@dataclass(slots=True, eq=False)
class Sentence:
    """What stands in its brackets or quotation marks is a sentence apart, of which it is `host`.

    `lead` is the last word of the host before them.
    """

    place: Place
    # The sentences of one remark, bracket or quotation have the same.
    group: int
    host: "Sentence | None" = field(default=None, repr=False)
    lead: Word | None = None
    words: list[Word] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    is_quoted: bool = False
    is_dashed: bool = False
    # It has a word of the first or second person.
    speaks_of_us: bool = False

    @property
    def line(self) -> int:
        return self.words[0].line

    @property
    def terms(self) -> list[Term]:
        return [term for clause in self.clauses for term in clause.terms]

    def has(self, kind: str) -> bool:
        return any(clause.has(kind) for clause in self.clauses)

    def ends_with(self, sign: str) -> bool:
        for word in reversed(self.words):
            if not word.is_sign or word.text == sign:
                return word.text == sign
        return False
