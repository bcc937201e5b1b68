"""Cutting a message into sentences, each in its place, and those into clauses."""

from dataclasses import dataclass
from itertools import count, groupby

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NAME, Clause, Place, Role, Sentence, Word
from parsers.french.numbers import SPELT
from parsers.french.text import SENTENCE_ENDS
from parsers.french.verbs import Tense
from parsers.limits import LONGEST_SENTENCE

_CLOSERS = {"(": ")", "«": "»", '"': '"', "*": "*"}
_DEEPEST = 4
_LONGEST_STUMP = 5
_BREAKS = frozenset(",;:-/")
_JOINS = frozenset(
    Marker[name]
    for name in "AND OR BUT SO BECAUSE WHILE IF WHEN THAT LEST WHO INSTEAD WITHOUT IN_ORDER".split()
)
_OPENS_A_CLAUSE = frozenset("je j tu il elle on ils elles".split())
# In a chat, these stand for a full stop.
_LAUGHS = frozenset("lol mdr ptdr bravo dsl gg".split())
_MAY_LINK = _OPENS_A_CLAUSE | _LAUGHS | {"pour", "comme", "pas", "ce", "c", "ca", "bien"}
_QUOTING = g.CITING | {"DIRE"}
_RUNNING_ON = frozenset("je j c ca mais".split())
_SUBJECTS = _OPENS_A_CLAUSE | {"c", "ca"}
# These amend with the clause that they end: `je vise le cou à la place`.
_TRAILING = frozenset({"plutot", "a", "finalement"})
_OPENERS = _OPENS_A_CLAUSE | g.IT | g.MY | {"cette", "bon", "alors", "donc", "mais", "et"}
_NEVER_LAST = g.PREPOSITIONS | g.CLITICS | g.DETERMINERS | {"que", "qu", "et"}
_BEFORE_AN_INFINITIVE = g.CLITICS | g.NEGATORS | {"mieux", "point", "plus", "rien"}
_AFTER_IF = (
    g.SUBJECTS | g.DETERMINERS | g.IT | frozenset("jamais oui non possible besoin y quelqu".split())
)


@dataclass
class _Group:
    """An open remark, bracket or quotation, and the sentence that it has come to."""

    number: int
    place: Place
    closer: str = ""
    is_quoted: bool = False
    host: Sentence | None = None
    lead: Word | None = None
    current: Sentence | None = None


class _Cutter:
    def __init__(self) -> None:
        self.sentences: list[Sentence] = []
        self._numbers = count(1)
        # The quotation that has just closed ended on a full stop, which may be its host's too.
        self._has_stopped = False
        # The last line on which a dash followed a full stop, and so opened a dialogue.
        self._dashed_line = -1
        self._open = [_Group(0, Place.PLAIN)]

    def enter(self, place: Place, closer: str = "", *, is_quoted: bool = False) -> None:
        outer = self._open[-1]
        host = outer.current
        if host and host.words[-1].text in SENTENCE_ENDS:
            host = None
        place = Place.ASIDE if outer.place is Place.ASIDE else place
        is_quoted = is_quoted or outer.is_quoted
        lead = host.words[-1] if host else None
        self._open.append(_Group(next(self._numbers), place, closer, is_quoted, host, lead))

    def leave_all(self) -> None:
        del self._open[1:]

    def end_line(self, *, quote_goes_on: bool) -> None:
        while self._open[-1].closer and not (self._open[-1].closer == "»" and quote_goes_on):
            self._open.pop()
        for group in self._open:
            group.current = None

    def add(self, word: Word, *, is_dashed: bool) -> None:
        group = self._open[-1]
        if group.current:
            said = group.current.words
            if len(said) >= LONGEST_SENTENCE and not word.is_within:
                group.current = None
            elif not (word.is_sign or word.is_capitalised or self._has_stopped or said[-1].is_sign):
                said.append(word)
                return
        closers = [one.closer for one in self._open]
        if word.text in closers and not word.term:
            before = self._place(word).words[-2:-1]
            self._has_stopped = word.text != ")" and any(w.text in SENTENCE_ENDS for w in before)
            del self._open[len(closers) - 1 - closers[::-1].index(word.text) :]
        elif word.text in _CLOSERS and not word.term and len(self._open) < _DEEPEST:
            is_quote = word.text in '«"'
            place = Place.SPEECH if is_quote else Place.BRACKET
            self.enter(place, _CLOSERS[word.text], is_quoted=is_quote)
            self._place(word)
        else:
            last = group.current.words[-1] if group.current else None
            has_ended = last is not None and last.text in SENTENCE_ENDS and not last.term
            if has_ended and last and group.current:
                goes_on = last.text == "…" and word.text == "ou"
                has_ended = not (goes_on or _is_abridged(group.current.words, word))
            # In lower case, it is an incise: `« … ! » cria Colin`.
            has_ended |= self._has_stopped and word.is_capitalised
            self._has_stopped = False
            if has_ended and word.text == "-" and not group.number:
                group.current, self._dashed_line = None, word.line
            is_dashed |= self._dashed_line == word.line
            if (has_ended and not word.is_sign) or (last and _starts_afresh(last, word)):
                group.current = None
            self._place(word).is_dashed |= is_dashed and not group.number

    def _place(self, word: Word) -> Sentence:
        group = self._open[-1]
        if group.current is None:
            group.current = Sentence(
                group.place, group.number, group.host, group.lead, is_quoted=group.is_quoted
            )
            self.sentences.append(group.current)
        group.current.words.append(word)
        return group.current


def _is_abridged(said: list[Word], word: Word) -> bool:
    """`For. 8`"""
    if len(said) < 2 or said[-1].text != "." or not word.text[-1].isdigit():
        return False
    label = said[-2]
    is_a_label = label.term is not None and label.role is Role.NOUN and not label.is_slip
    return is_a_label and label.text.isalpha() and len(label.text) <= _LONGEST_STUMP


def _starts_afresh(last: Word, word: Word) -> bool:
    """Only a capital shows it, where a smiley stood for the full stop."""
    if not word.is_capitalised:
        return False
    is_an_opener = word.text in _OPENERS or word.tenses == {Tense.YOU}
    is_a_name = word.term is not None and NAME in word.term.senses
    is_unfinished = last.is_sign or last.is_capitalised or last.text in _NEVER_LAST
    return is_an_opener and not (is_a_name or is_unfinished)


def sentences_of(words: list[Word], remarks: list[tuple[int, int]]) -> list[Sentence]:
    """In the order in which they begin. `remarks` are the spans that are out of character."""
    cutter, coming, remark_end = _Cutter(), remarks[::-1], None
    last_closing = next((word.index for word in reversed(words) if word.text == "»"), -1)
    for _, grouped in groupby(words, lambda word: word.line):
        line = list(grouped)
        cutter.end_line(quote_goes_on=line[0].index <= last_closing)
        is_dashed = line[0].text == "-"
        for word in line:
            if remark_end is not None and word.start >= remark_end:
                cutter.leave_all()
                remark_end = None
            while coming and coming[-1][0] <= word.start:
                if (end := coming.pop()[1]) > word.start:
                    cutter.enter(Place.ASIDE)
                    remark_end = end
            cutter.add(word, is_dashed=is_dashed)
    for sentence in cutter.sentences:
        _cut_into_clauses(sentence)
    return [s for s in cutter.sentences if any(not word.is_sign for word in s.words)]


def _cut_into_clauses(sentence: Sentence) -> None:
    clause, words = Clause(sentence, set()), sentence.words
    sentence.clauses.append(clause)
    is_linking = False
    for index, word in enumerate(words):
        if not (word.is_within or word.is_sign or word.markers or word.text in _MAY_LINK):
            is_linking, word.clause = False, clause
            clause.add(word)
            continue
        if not word.is_within:
            link = _link_at(clause, word, words[index + 1 : index + 5])
            if link and clause.words:
                clause = Clause(sentence, set())
                sentence.clauses.append(clause)
            if link:
                clause.links.add(link)
            is_linking = link in _JOINS and link in word.markers
        word.clause = clause
        clause.markers.update(word.markers)
        is_idle = word.is_sign or is_linking or Marker.IDLE in word.markers
        if word.term or not is_idle:
            clause.add(word)


def _link_at(clause: Clause, word: Word, ahead: list[Word]) -> Marker | str | None:
    """How this word joins a new clause to that one, if it begins one."""
    last = clause.words[-1] if clause.words else None
    if word.is_sign:
        is_a_hyphen = word.text == "-" and last and ahead and last.end + 1 == ahead[0].start
        return word.text if word.text in _BREAKS and not (word.term or is_a_hyphen) else None
    for marker in word.markers:
        if marker in _JOINS:
            return marker if _joins(marker, clause, word, ahead) else None
    if word.term and word.text not in _OPENS_A_CLAUSE:
        return None
    following = next((one for one in ahead if not one.is_within), None)
    is_after_verb = last is not None and last.role is not Role.NOUN
    if word.text == "pour" and _is_an_infinitive(ahead):
        return Marker.IN_ORDER
    if word.text == "comme" and following and following.text in _OPENS_A_CLAUSE:
        return Marker.WHILE
    has_a_verb = any(one.role is Role.VERB for one in clause.words[-12:])
    has_a_verb |= Marker.WITHOUT in clause.links
    if word.text in _RUNNING_ON and _runs_on(clause, word, following):
        return " "
    if not (clause.terms or has_a_verb or (clause.foreign and clause.is_subordinate)):
        return None
    is_well_played = word.text == "bien" and following is not None and following.text == "joue"
    is_well_played &= last is not None and last.term is not None
    if (word.text in _LAUGHS or is_well_played) and (has_a_verb or clause.terms[1:]):
        return " "
    if word.text == "ce" and [one.text for one in ahead[:1]] == ["sera"]:
        return " "
    if word.text in _OPENS_A_CLAUSE and last and not word.is_hyphened:
        return None if word.text == "elle" and last.text in g.PREPOSITIONS else " "
    if Marker.AMENDS in word.markers and not is_after_verb and word.text not in _TRAILING:
        return " "
    is_set_aside = word.text == "pas" and last is not None and last.term is not None
    is_set_aside &= last is not None and not (last.text in SPELT and len(clause.words) == 1)
    if is_set_aside and not is_after_verb and not _has_ne(clause) and following:
        return None if following.is_sign else Marker.INSTEAD
    return None


def _runs_on(clause: Clause, word: Word, following: Word | None) -> bool:
    """With no sign between them, a second subject still begins a second clause."""
    said = clause.words[-12:]
    if clause.holds(_QUOTING):
        return False
    if word.text in ("je", "j"):
        is_unfinished = word.is_hyphened or any(one.among(g.AUXILIARIES) for one in said[-1:])
        return not is_unfinished and any(one.role is not Role.NOUN for one in said)
    is_a_subject = word.text in ("c", "ca") and following is not None and bool(following.tenses)
    is_a_turn = word.text == "mais" and Marker.RETRACTS in word.markers
    has_its_own = any(one.text in _SUBJECTS and not one.is_hyphened for one in said)
    return (is_a_subject or is_a_turn) and has_its_own and any(one.tenses for one in said)


def _joins(marker: Marker, clause: Clause, word: Word, ahead: list[Word]) -> bool:
    following = next((one for one in ahead if not one.is_within), None)
    has_subject = following is not None and following.text in _OPENS_A_CLAUSE
    match marker:
        case Marker.IF if word.text == "si":
            is_name = following and following.term and NAME in following.term.senses
            is_fronted = following and following.text in g.PREPOSITIONS and not clause.words
            return bool(following and (following.text in _AFTER_IF or is_name or is_fronted))
        case Marker.SO | Marker.BUT if word.text != "mais":
            is_before_a_term = following is not None and following.term is not None
            if not clause.words or has_subject or (following and following.text == "moi"):
                return True
            if following and following.text in g.MY:  # `alors mon vote va à Colin`
                return any(one.role is not Role.NOUN for one in ahead[2:3])
            is_over = clause.words[-1].role is not Role.VERB or any(
                word.among(g.AUXILIARIES) for word in clause.words[-2:-1]
            )
            return is_before_a_term and (is_over or clause.is_subordinate)
        case Marker.AND if following and following.is_hyphened and following.text == "je":
            return False
        case Marker.THAT:  # but for `je n'ai qu'une hache`
            is_after_a_verb = bool(clause.words) and clause.words[-1].role is Role.VERB
            if is_after_a_verb and clause.words[-1].term and following:
                return following.text not in g.PREPOSITIONS and (has_subject or not _has_ne(clause))
            return has_subject or not _has_ne(clause) or clause.holds(g.NEGATORS)
        case Marker.WITHOUT if word.text == "sans":
            meant = next((one for one in ahead if one.term or not one.entry.is_light), None)
            return meant is not None and meant.term is not None
    return True


def _has_ne(clause: Clause) -> bool:
    return any(word.text in ("ne", "n") for word in clause.words[-8:])


def _is_an_infinitive(ahead: list[Word]) -> bool:
    for word in ahead:
        if word.text not in _BEFORE_AN_INFINITIVE:
            looks_it = not word.entry.is_known and not word.term and word.text.endswith("er")
            return Tense.INFINITIVE in word.tenses or looks_it
    return False
