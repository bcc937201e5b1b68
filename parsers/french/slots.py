"""The one filler of every game's slots: what its author has said and meant, and how surely."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from typing import Any

from parsers.french import grammar as g
from parsers.french.corrections import is_discarded
from parsers.french.grammar import Marker
from parsers.french.message import Analysis
from parsers.french.model import (
    NAME,
    NUMBER,
    Clause,
    Mood,
    Person,
    Place,
    Subject,
    Term,
    Voice,
    Word,
)
from parsers.french.names import Names
from parsers.french.pairing import Pair, pair_up
from parsers.french.terms import Figure, name_from
from parsers.french.verbs import Tense

_RANKS = {Place.STORY: 0, Place.SPEECH: 0, Place.PLAIN: 1, Place.BRACKET: 1, Place.ASIDE: 2}
_MEANT = (Mood.STATED, Mood.HEDGED)
_UNMEANT = (Mood.NEGATED, Mood.ASKED)
_OUTWEIGHED = (Mood.NEGATED, Mood.PAST)
# In words.
_A_BREATH, _A_CORRECTION = 8, 2
_ALSO = frozenset({"aussi", "egalement"})
_OBJECTS = (g.DETERMINERS | g.IT) - {"au", "aux", "du"}
_COMPLEMENTS = g.DETERMINERS | g.OF | {"a"}
_BEFORE_NO_NAME = g.DETERMINERS | {"en"}
_MANNER = frozenset({"avec", "sans", "malgre", "faute"})


class Doubt(StrEnum):
    """Why a reading is not sure. Each names a block of `questions.j2`."""

    VOICE = "voice"  # it may be another's
    MOOD = "mood"  # it may not be meant
    STORY = "story"  # it may be only role-play
    LEFTOVER = "leftover"  # some word of the game is not accounted for
    GRAVE = "grave"
    GRID = "grid"


@dataclass(frozen=True)
class Words:
    """The phrases for each value of one kind, or those of a kind that has no values."""

    kind: str
    phrases: Mapping[Any, str] | str

    def senses(self) -> Iterator[tuple[str, Any, str]]:
        phrases = {True: self.phrases} if isinstance(self.phrases, str) else self.phrases
        return ((self.kind, value, said) for value, said in phrases.items())


@dataclass(frozen=True)
class Slot:
    """Its `cues` call for a value of a kind that it `takes`. `hints` give way to any cue."""

    name: str
    takes: tuple[str, ...]
    cues: str
    hints: str = ""

    def senses(self) -> Iterator[tuple[str, Any, str]]:
        yield from ((self.name, True, self.cues), (self.name, False, self.hints))


@dataclass(frozen=True)
class Fill:
    value: Any
    term: Term
    cue: Term | None = None
    doubt: Doubt | None = None
    is_alternative: bool = False

    @property
    def clause(self) -> Clause:
        """Where its verb is, if it has one."""
        return (self.cue or self.term).clause

    @property
    def rank(self) -> int:
        """0 in a story or a dialogue, 2 out of character, else 1."""
        clause = self.clause
        is_a_remark = clause.place is Place.ASIDE and clause.is_subordinate
        is_a_remark &= clause is not clause.sentence.clauses[0]  # `ce qui donne : …`
        return 0 if is_a_remark else _RANKS[clause.place]


class Form:
    """A message, as a game's vocabulary fills it in. Taking fills notes their doubts."""

    def __init__(
        self, message: Analysis, slots: Sequence[Slot], players: Names, *, is_private: bool
    ) -> None:
        self.message = message
        self.doubt: Doubt | None = None
        self._slots = {slot.name: slot for slot in slots}
        self._players = players
        self._is_private = is_private
        self._pairs: dict[tuple[str, ...], list[Pair]] = {}
        # Readers ask again for each term, which would be quadratic.
        self._found: dict[tuple[str | bool, ...], list[Fill]] = {}
        self._set_aside: set[Term] = set()
        self._heeded: set[Term] = set()

    @cached_property
    def _by_kind(self) -> dict[str, list[Term]]:
        terms: dict[str, list[Term]] = {}
        for term in self.message.terms:
            for kind in term.senses:
                terms.setdefault(kind, []).append(term)
        return terms

    def terms(self, kind: str) -> list[Term]:
        """Whoever says them, and however."""
        return [term for term in self._by_kind.get(kind, ()) if term not in self._set_aside]

    def set_aside(self, terms: Iterable[Term]) -> None:
        """These are accounted for, and fill no slot."""
        self._set_aside.update(terms)
        self._pairs.clear()
        self._found.clear()

    def said(self, kind: str, *, requests: bool = False) -> list[Fill]:
        """Each term of a kind that the author means, or may mean."""
        if (key := (kind, requests)) not in self._found:
            fills = (Fill(term.senses[kind], term) for term in self.terms(kind))
            self._found[key] = self._live(fills, requests=requests)
        return list(self._found[key])

    def uttered(self, kind: str) -> list[Fill]:
        """Each that he speaks, whoever is its subject: a wish, or a thing that he sends."""
        found = ((term, term.clause) for term in self.terms(kind))
        return [
            Fill(term.senses[kind], term, doubt=_doubt_of(clause, clause.speaker))
            for term, clause in found
            if clause.speaker is not Voice.OTHER and clause.mood in _MEANT
            if not clause.is_superseded
        ]

    def filled(self, slot: str, *, requests: bool = False, alone: bool = False) -> list[Fill]:
        """The same for a slot's values. `alone`: one with no cue counts, as in an answer."""
        kinds = self._slots[slot].takes
        if (key := (slot, requests, alone)) not in self._found:
            fills = (self._fill(pair, kinds) for pair in self._paired(kinds) if pair.slot == slot)
            self._found[key] = self._live(fills, requests=requests)
            if alone and not self._found[key]:
                lone = (term for term in self._unpaired(kinds) if not self.counts_something(term))
                fills = (Fill(self._value(term, kinds), term) for term in lone)
                self._found[key] = self._live(fills, requests=requests)
        return list(self._found[key])

    def labelled(self, slot: str) -> list[Term]:
        """The values that stand by one of its cues, whoever gives them, and however."""
        pairs = self._paired(self._slots[slot].takes)
        return [pair.value for pair in pairs if pair.slot == slot and not pair.is_loose]

    def needed(self, slot: str, *, is_asked_for: bool = False) -> list[Fill]:
        """For a slot that the move cannot do without: failing better, whatever is left for it."""
        if fills := self.filled(slot, requests=True, alone=is_asked_for):
            return fills
        kinds = self._slots[slot].takes
        cued = (self._fill(pair, kinds) for pair in self._paired(kinds) if pair.slot == slot)
        spoken = [fill for fill in cued if _may_yet_hold(fill)]
        strays = [] if NUMBER in kinds else self.filled(slot, requests=True, alone=True)
        strays = [fill for fill in strays if fill.clause.sentence.has(slot)] or strays
        strays = [f for f in self.best(strays) if not (f.term.is_author or _is_described(f.term))]
        # `J'ai songé à viser le flanc. Donc toujours la tête`
        is_outdone = strays and spoken and strays[0].term.start > spoken[-1].term.start
        is_outdone = is_outdone and spoken[-1].clause.mood in (Mood.SUPPOSED, Mood.PAST)
        found = strays if is_outdone else spoken[-1:] or strays
        is_one = len({fill.value for fill in found}) == 1
        return [replace(fill, doubt=fill.doubt or Doubt.LEFTOVER) for fill in found if is_one]

    def best(self, fills: Sequence[Fill]) -> list[Fill]:
        """Those that count: said plainly rather than told, firmly, and last."""

        def standing(fill: Fill) -> tuple[bool, int, bool, int]:
            is_amended = fill.doubt is Doubt.LEFTOVER and fill.term.clause.draft > first
            is_meant = fill.doubt is not Doubt.MOOD or fill.rank == 2
            return is_meant, min(fill.rank, 1), fill.doubt is None or is_amended, fill.rank

        first = min((fill.term.clause.draft for fill in fills), default=0)
        top = max(map(standing, fills), default=None)
        kept: list[Fill] = []
        for fill in (fill for fill in fills if standing(fill) == top):
            adds = Marker.AND in fill.term.clause.links or fill.term.clause.holds(_ALSO)
            has_its_own_cue = fill.cue is not None and fill.cue.clause is fill.term.clause
            adds &= not has_its_own_cue or fill.term.clause.holds(_ALSO)
            # Of two speeches that may be anyone's, the later is the likelier to be his.
            is_later = bool(kept) and fill.term.words[0].line > kept[-1].term.words[0].line
            if is_later and fill.doubt is Doubt.VOICE and fill.cue and fill.rank == 0:
                kept = []
            if kept and fill.term.clause.draft > kept[-1].term.clause.draft and not adds:
                kept = []
            kept.append(fill)
        if any(fill.doubt is None and fill.clause is fill.term.clause for fill in kept[-1:]):
            kept = [fill for fill in kept if fill.doubt is None or fill.clause is fill.term.clause]
        self._heeded.update(fill.term for fill in kept)
        return kept

    def take(self, fills: Sequence[Fill]) -> list[Any]:
        """The different values of the best of these, which are now part of the move."""
        best = self.best(fills)
        for fill in best:
            self.waver(fill.doubt)
        values = list(dict.fromkeys(fill.value for fill in best))
        rivals = [f for f in fills if best and f.value not in values and f.rank >= best[0].rank]
        is_wavering = any(Marker.MAYBE in f.clause.markers or f.is_alternative for f in rivals)
        # A bare word that comes last may be the last word, however it was led up to.
        is_wavering |= any(
            f.doubt
            and f.clause.verb is None
            and f.term.start > best[-1].term.start
            and not f.clause.foreign
            and f.clause.draft > best[-1].clause.draft
            for f in rivals
        )
        is_half_amended = len({f.value for f in rivals if f.doubt is None}) > len(values)
        if is_wavering or is_half_amended or any(map(self._has_an_unknown_rival, best)):
            self.waver(Doubt.LEFTOVER)
        return values

    def _has_an_unknown_rival(self, fill: Fill) -> bool:
        """`le bras droit ou gauche`"""
        ahead = self.message.words[fill.term.end : fill.term.end + 2]
        if len(ahead) < 2 or ahead[0].text != "ou" or ahead[0].line != ahead[1].line:
            return False
        rival = ahead[1].clause
        is_known = any(term.senses.keys() & fill.term.senses.keys() for term in rival.terms)
        return rival.verb is None and not is_known and not rival.markers - {Marker.OR}

    @property
    def is_all_aside(self) -> bool:
        """Whether all that has been taken so far stands out of character."""
        return {term.clause.place for term in self._heeded} == {Place.ASIDE}

    def waver(self, doubt: Doubt | None) -> None:
        self.doubt = self.doubt or doubt

    def unexplained(self, *kinds: str, rank: int = 1) -> list[Term]:
        """Terms that fill no slot, where a move of that rank could stand."""
        paired = {pair.value for slot in self._slots.values() for pair in self._paired(slot.takes)}
        paired |= {one for term in paired for one in self._sum_after(term)}
        fills = (fill for kind in kinds for fill in self.said(kind) if fill.term not in paired)
        return [f.term for f in fills if f.rank >= rank and not _is_described(f.term)]

    def has_a_loose_end(self, is_keyword: Callable[[Word], bool]) -> bool:
        """A second thought brings a word of the game that makes no term: `… pardon, l'armure`."""
        return any(
            clause.draft
            and clause.verb is None
            and not clause.terms
            and clause.mood is Mood.STATED
            and len(clause.foreign) == 1
            and is_keyword(clause.foreign[0])
            for clause in self.message.clauses
        )

    def has_an_unread_figure(self) -> bool:
        """A slot for a number is named, and all that stands by it is no word at all."""
        for name, slot in self._slots.items():
            if slot.takes == (NUMBER,) and not self.filled(name, requests=True):
                cues = (fill.clause for fill in self.said(name, requests=True) if fill.value)
                if any(len(c.foreign) == 1 and not c.foreign[0].entry.is_a_word for c in cues):
                    return True
        return False

    def outdated(self) -> list[Term]:
        """Those that were taken, though he states another of their kind after a second thought."""
        heeded = sorted(self._heeded, key=_start)
        last = {kind: term for term in heeded for kind in term.senses}
        return [
            taken
            for taken in heeded
            for kind in taken.senses.keys() - self._slots.keys()
            for term in (self.terms(kind) if taken is last[kind] else self._just_after(taken, kind))
            if kind not in (NAME, NUMBER) or self._stands_for(term, taken)
            if term.clause.draft > taken.clause.draft and term.senses[kind] != taken.senses[kind]
            if term.start > taken.start and not term.is_struck
            if term.clause.mood in _MEANT and _may_be_his_choice(term.clause, taken.clause)
            if not (term.clause.is_superseded or is_discarded(term) or self.is_his(term) is False)
        ]

    def _stands_for(self, later: Term, taken: Term) -> bool:
        """A name or a number does if it is alone, comes next, or has the same label."""
        pairs = (pair for found in self._pairs.values() for pair in found)
        labels = [pair.slot for pair in pairs if pair.value in (later, taken)]
        is_alike = len(set(labels)) < len(labels) and later not in self._heeded
        is_next = later.start - taken.end <= _A_CORRECTION
        return is_alike or is_next or len(later.clause.words) == len(later.words)

    def ends_on_a_no(self) -> bool:
        """`je dis oui enfin non je sais pas`"""
        end = self.message.terms[-1].end if self.message.terms else len(self.message.words)
        ahead = self.message.words[end : end + 2]
        return any(word.text == "non" and word.markers == (Marker.AMENDS,) for word in ahead)

    def _just_after(self, taken: Term, kind: str) -> list[Term]:
        """The next of its kind, if that was passed over: `le torse enfin non les jambes`."""
        near = (word.term for word in self.message.words[taken.end : taken.end + _A_BREATH])
        following = [term for term in near if term and kind in term.senses][:1]
        return [term for term in following if term not in self._heeded]

    @property
    def taken_before_a_second_thought(self) -> list[Term]:
        """The last value that was taken ahead of each, for want of knowing what it is about."""
        values = sorted(
            (t for t in self._heeded if t.senses.keys() - self._slots.keys()), key=_start
        )
        drafts = {clause.draft for clause in self.message.clauses if clause.terms}
        last = {term.clause.draft: term for term in values if term.clause.draft + 1 in drafts}
        return [term for term in last.values() if self._is_next_to_one(term)]

    def _is_next_to_one(self, term: Term) -> bool:
        ahead = self.message.words[term.end : term.end + 4]
        return any(word.clause.draft > term.clause.draft for word in ahead)

    def has_condition(self, *kinds: str) -> bool:
        """Whether he hangs some word of these kinds on an `if`."""
        clauses = (term.clause for kind in kinds for term in self.terms(kind))
        return any(c.mood is Mood.CONDITIONAL and c.voice is Voice.AUTHOR for c in clauses)

    def put_off(self) -> tuple[str, ...]:
        """The passages in which he leaves something of the game for another turn."""
        later = (c for c in self.message.clauses if c.keywords and c.mood is Mood.LATER)
        left = [
            c for c in later if not self._may_mean(c, requests=True) and c.voice is Voice.AUTHOR
        ]
        return tuple(self.message.written(c.words[0], c.words[-1])[:100] for c in left[:3])

    def is_his(self, term: Term) -> bool | None:
        """By the possessive before it, if it has one."""
        for word in self.message.before(term, 4):
            if word.text in g.MY:
                return True
            if word.text in g.YOUR or word.text in g.HIS:
                is_told = term.clause.person is Person.THIRD or term.clause.place is Place.STORY
                sentence = term.clause.sentence
                is_told |= not sentence.speaks_of_us and any(t.is_author for t in sentence.terms)
                return word.text in g.HIS and is_told
            if word.text not in g.ADJECTIVES and word.text not in g.ADVERBS:
                break
        after = self.message.after(term, 3)
        owner = next((w.term for w in after if w.term and NAME in w.term.senses), None)
        if not after or after[0].text not in g.OF:
            return None
        return owner.is_author if owner else False if after[-1].among(g.OPPONENTS) else None

    def has_object(self, term: Term) -> bool:
        """`je passe ma mise`, `je m'inscris ça`"""
        after = [word for word in self.message.after(term, 1) if not word.markers]
        return any(word.text in _OBJECTS for word in after)

    def trails_off(self, term: Term) -> bool:
        """`Je me rends… à l'évidence`"""
        near = self.message.words[term.end : term.end + 4]
        ahead = [w.text for w in near if not (w.markers or w.text in g.ADVERBS | g.NICETIES)]
        return len(ahead) >= 2 and ahead[0] == "…" and ahead[1] in _COMPLEMENTS

    def complement(self, term: Term) -> list[Word]:
        """What follows a term in its clause that the game does not know, but for its manner."""
        foreign, after = [], self.message.after(term)
        for word, following in zip(after, [*after[1:], None], strict=False):
            is_by_way_of = word.text in g.OF and following and following.text in g.INDEFINITE
            is_while = word.text == "en" and following and following.text.endswith("ant")
            if word.text in _MANNER or is_by_way_of or is_while:
                break
            if word.is_foreign and not word.text.endswith("ment"):
                foreign.append(word)
        return foreign

    def _paired(self, kinds: tuple[str, ...]) -> list[Pair]:
        if kinds not in self._pairs:
            cues = {
                term: (slot.name, not term.senses[slot.name])
                for slot in reversed(self._slots.values())
                if slot.takes == kinds
                for term in self.terms(slot.name)
            }
            values = {term for kind in kinds for term in self.terms(kind)}
            terms = sorted({*cues, *values}, key=lambda term: term.start) if cues else []
            pairs = pair_up(self.message, terms, cues)
            idle = cues.keys() - {pair.cue for pair in pairs} if NAME in kinds else ()
            guesses = ((cue, self._name_after(cue)) for cue in idle)
            pairs += [Pair(cues[cue][0], cue, name) for cue, name in guesses if name]
            self._pairs[kinds] = sorted(pairs, key=lambda pair: pair.value.start)
        return self._pairs[kinds]

    def _unpaired(self, kinds: tuple[str, ...]) -> list[Term]:
        paired = {pair.value for pair in self._paired(kinds)}
        return [term for kind in kinds for term in self.terms(kind) if term not in paired]

    def counts_something(self, term: Term) -> bool:
        """`deux écus`"""
        sequel = self.message.after(term, 1) if NUMBER in term.senses else []
        return any(word.text.endswith("s") and not word.entry.is_light for word in sequel)

    def _name_after(self, cue: Term) -> Term | None:
        """A name that nothing marks as one: cut short, or with no capital."""
        words = self.message.words
        for word in words[cue.end : cue.end + 5]:
            is_under = word.line == cue.words[0].line + 1 and words[cue.end].text == ":"
            if word.text in _BEFORE_NO_NAME or word.text in ",;.!?" or word.term or word.markers:
                break
            if word.line != cue.words[0].line and not is_under:
                break
            if not (word.is_sign or word.entry.is_light):
                run = name_from(words, word)
                named = self._players.named(self.message.written(word, run[-1]))
                is_one = named.keys or not (word.entry.is_known or word.text.endswith("ment"))
                return Term(run, {NAME: self._players.spelt_out(named)}) if is_one else None
        return None

    def _fill(self, pair: Pair, kinds: tuple[str, ...]) -> Fill:
        doubt = Doubt.LEFTOVER if pair.is_loose else None
        return Fill(
            self._value(pair.value, kinds), pair.value, pair.cue, doubt, pair.is_alternative
        )

    def _value(self, term: Term, kinds: tuple[str, ...]) -> Any:
        value = next(term.senses[kind] for kind in kinds if kind in term.senses)
        if not (added := self._sum_after(term)):
            return value
        last = added[-1].senses[NUMBER]
        return Figure(value.value + last.value) if last.signed else last

    def _sum_after(self, term: Term) -> list[Term]:
        """What follows the 6 in `6 + 3`, or in `6 de base + 3 = 9` if that is right."""
        first = term.senses.get(NUMBER)
        if first is None or first.signed:
            return []
        ahead = [w for w in self.message.words[term.end : term.end + 10] if w.clause is term.clause]
        numbers = [word.term for word in ahead if word.term and NUMBER in word.term.senses]
        added = list(takewhile(lambda one: one.senses[NUMBER].signed, numbers))
        if added and any(word.text == "=" for word in ahead):
            total = numbers[len(added) : len(added) + 1]
            worth = first.value + sum(one.senses[NUMBER].value for one in added)
            return [*added, *total] if total and total[0].senses[NUMBER].value == worth else []
        is_labelled = bool(added) and [w.text for w in self.message.after(added[0])[:1]] == ["en"]
        return added[:1] if added and added[0].start == term.end and not is_labelled else []

    def _live(self, fills: Iterable[Fill], *, requests: bool) -> list[Fill]:
        live = []
        for fill in fills:
            clauses = {fill.clause, fill.term.clause}
            if Marker.BUT in fill.term.clause.links and fill.clause.mood in _OUTWEIGHED:
                clauses = {fill.term.clause}  # `je ne vise pas la tête, mais le cou`
            if fill.term.clause.draft > fill.clause.draft and fill.clause.is_superseded:
                clauses = {fill.term.clause}  # `je vote Blanche… mais non, Sybille`
            if NAME in fill.term.senses and any(word.is_slip for word in fill.term.words):
                fill = replace(fill, doubt=Doubt.LEFTOVER)
            if all(self._may_mean(c, requests=requests) for c in clauses) and self._stands(fill):
                doubts = (
                    _doubt_of(clause, clause.voice)
                    for clause in (fill.clause, *clauses)
                    if clause in clauses
                )
                doubt = next(filter(None, doubts), None)
                live.append(replace(fill, doubt=doubt) if doubt else fill)
        return live

    def _may_mean(self, clause: Clause, *, requests: bool) -> bool:
        is_a_correction = clause.draft or clause.is_amending
        if (
            clause.voice is Voice.OTHER
            or clause.is_superseded
            or (clause.is_request and not (requests or self._is_private or is_a_correction))
        ):
            return False
        is_of_another = clause.voice is Voice.UNKNOWN and clause.person is Person.THIRD
        is_of_another &= not (self._is_private and len(clause.words) == 1)
        if is_of_another and self._speaks_firmly:
            return False
        # By PM, `au prochain tour` may be the one that is open, unless he has a move for now.
        is_for_now = (
            clause.mood is Mood.LATER and self._is_private and not clause.holds(g.REAL_LIFE)
        )
        is_for_now = is_for_now and not self._has_a_move_for_now(clause)
        return clause.mood in _MEANT or is_for_now

    def _stands(self, fill: Fill) -> bool:
        is_slip = any(word.is_slip for word in fill.term.words)
        if fill.term.is_struck or (is_slip and fill.rank == 0 and fill.cue is None):
            return False
        is_its_cue = fill.cue is not None and fill.cue.words[0].among(g.DISCARDING)
        return is_its_cue or not is_discarded(fill.term)

    @cached_property
    def _firm(self) -> list[Clause]:
        clauses = (clause for clause in self.message.clauses if clause.keywords)
        return [c for c in clauses if c.voice is Voice.AUTHOR and c.mood is Mood.STATED]

    @cached_property
    def _says_now(self) -> bool:
        return any(Marker.NOW in clause.markers for clause in self.message.clauses)

    def _has_a_move_for_now(self, later: Clause) -> bool:
        if not self._firm or later.verb is None or later.verb.tenses == {Tense.FUTURE}:
            return bool(self._firm)
        return self._says_now or self._firm[0].words[0].index < later.words[0].index

    @cached_property
    def _speaks_firmly(self) -> bool:
        plain = (clause for clause in self._firm if _RANKS[clause.place])
        return any(clause.person is Person.FIRST or clause.has(NUMBER) for clause in plain)


def _start(term: Term) -> int:
    return term.start


def _may_be_his_choice(later: Clause, earlier: Clause) -> bool:
    """In one breath, it is his whoever seems to be its subject."""
    is_in_one_breath = (
        later.sentence.line == earlier.sentence.line and later.speaker is not Voice.OTHER
    )
    return is_in_one_breath or later.voice is not Voice.OTHER


def _may_yet_hold(fill: Fill) -> bool:
    """`Je suis passée niveau 3 hier`"""
    clause = fill.clause
    is_gone = clause.is_superseded or fill.term.is_struck
    is_gone |= clause.mood in _UNMEANT or fill.term.clause.mood is Mood.NEGATED
    # `Le Ciel m'a donné 8 de force`
    head = clause.leans_on or clause
    is_given_him = head.subject is Subject.THING and head.holds(frozenset({"m", "me"}))
    return (clause.voice is not Voice.OTHER or is_given_him) and not is_gone


def _doubt_of(clause: Clause, voice: Voice) -> Doubt | None:
    if clause.mood is not Mood.STATED:
        return Doubt.MOOD
    return Doubt.VOICE if voice is Voice.UNKNOWN else None


def _is_described(term: Term) -> bool:
    """`Ma tête va mieux`, `j'ai mal au crâne`, `sous le heaume`"""
    verb = term.clause.verb
    if any(word.text == "sous" and word.index == term.start - 2 for word in term.clause.words):
        return True
    is_had = verb is not None and verb.among(frozenset({"AVOIR"})) and bool(term.clause.foreign)
    return is_had or (verb is not None and term.end <= verb.index)
