"""Who speaks or acts in each clause, and whether it is story or dialogue.

Markup says nothing of that, since a forum's pages do not keep it. A line in the first person, amid
a story in the third, is dialogue; it belongs to whomever the story last followed.
"""

from dataclasses import dataclass, field
from itertools import groupby

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Clause, Person, Place, Sentence, Subject, Voice
from parsers.french.subjects import is_told, looks_feminine
from parsers.french.verbs import Tense

_PEOPLE = (Subject.AUTHOR, Subject.HE, Subject.EPITHET, Subject.ANOTHER)
_US = g.ME | g.YOU
_POLITE = frozenset("POUVOIR VOULOIR merci priere bonte".split())
_FRESH_START = frozenset({Marker.SO, Marker.BUT, ";"})


@dataclass
class _Line:
    sentences: list[Sentence]
    # Who its speech belongs to, where an incise or a colon says so.
    speaker: Voice | None = None
    main: list[Sentence] = field(init=False)

    def __post_init__(self) -> None:
        self.main = [sentence for sentence in self.sentences if not sentence.group]

    @property
    def speeches(self) -> list[Sentence]:
        return [s for s in self.sentences if s.place is Place.SPEECH]

    @property
    def clauses(self) -> list[Clause]:
        return [clause for sentence in self.sentences for clause in sentence.clauses]

    @property
    def told(self) -> list[Clause]:
        return [c for s in self.main if s.place is Place.STORY for c in s.clauses]


def assign_voices(sentences: list[Sentence], author: str, *, is_private: bool) -> None:
    lines = [_Line(list(line)) for _, line in groupby(sentences, lambda sentence: sentence.line)]
    is_narrated = any(_narrates(sentence, line) for line in lines for sentence in line.main)
    for line in lines:
        _set_places(line, is_narrated=is_narrated, is_private=is_private)
    cast = _Cast(looks_feminine(author.lower().split(" ")[0]), is_narrated, is_private)
    for number, line in enumerate(lines):
        before = lines[number - 1] if number else None
        cast.follow(line, before, lines[number + 1] if number + 1 < len(lines) else None)


def _speaks_of_us(sentence: Sentence) -> bool:
    return any(word.text in _US for word in sentence.words) or any(
        clause.subject is Subject.YOU for clause in sentence.clauses
    )


def _is_about_someone(sentence: Sentence) -> bool:
    """Told of a character, or in a story's tense."""
    return not _speaks_of_us(sentence) and any(
        clause.subject is Subject.AUTHOR or clause.is_incise or is_told(clause)
        for clause in sentence.clauses
    )


def _narrates(sentence: Sentence, line: _Line) -> bool:
    if sentence.is_dashed:
        return False
    has_pronoun = any(clause.subject is Subject.HE for clause in sentence.clauses)
    return _is_about_someone(sentence) or (has_pronoun and not any(map(_speaks_of_us, line.main)))


def _is_terse(sentence: Sentence) -> bool:
    """Figures, a label, or nothing but the game's own words."""
    terms = sentence.terms
    foreign = sum(len(clause.foreign) for clause in sentence.clauses)
    is_told_of = any(clause.subject in _PEOPLE for clause in sentence.clauses)
    label, *rest = sentence.clauses
    is_labelled = any(":" in clause.links for clause in rest[:1]) and len(label.words) <= 3
    is_labelled &= bool(label.keywords) or (
        label.subject is Subject.NONE and bool(terms) and foreign == len(label.foreign)
    )
    is_told_of |= any(map(is_told, sentence.clauses))
    has_figures = any(NUMBER in term.senses and term.words[0].text[-1].isdigit() for term in terms)
    is_bare = not foreign and not _speaks_of_us(sentence) and not sentence.ends_with("!")
    return is_labelled or (not is_told_of and ((has_figures and foreign <= len(terms)) or is_bare))


def _set_places(line: _Line, *, is_narrated: bool, is_private: bool) -> None:
    is_story = any(map(_is_about_someone, line.main))
    is_talk = any(_speaks_of_us(s) or s.ends_with("!") or s.ends_with("?") for s in line.main)
    has_us = any(map(_speaks_of_us, line.main))
    is_reported = any(c.is_incise for s in line.main for c in s.clauses) and not line.speeches
    ends_as_a_sentence = any(s.ends_with(sign) for s in line.main for sign in ".!?…")
    for sentence in line.main:
        is_dialogue = sentence.is_dashed and ends_as_a_sentence and (is_narrated or not is_private)
        if sentence.clauses[0].is_incise:
            sentence.place = Place.STORY
        elif is_reported and (_speaks_of_us(sentence) or not _is_about_someone(sentence)):
            sentence.place = Place.SPEECH
        elif is_reported and any(clause.is_incise for clause in sentence.clauses):
            sentence.place = Place.SPEECH
        elif _is_terse(sentence) and not (is_dialogue and _speaks_of_us(sentence)):
            sentence.place = Place.PLAIN
        elif is_dialogue or (is_narrated and _speaks_of_us(sentence)):
            sentence.place = Place.SPEECH
        elif is_narrated and is_talk and not is_story and (has_us or not _narrates(sentence, line)):
            sentence.place = Place.SPEECH
        elif is_narrated:
            sentence.place = Place.STORY


@dataclass
class _Cast:
    """Whom the story is following."""

    seems_feminine: bool
    is_narrated: bool
    is_private: bool
    topic: Voice = Voice.AUTHOR
    has_met_author: bool = False
    # By name, in the last clause that was about him.
    was_named: bool = False
    is_feminine: bool | None = None
    # The last other character to act, for as long as a pronoun may mean him.
    other: Clause | None = None
    other_was_named: bool = False
    last_told: Clause | None = None
    last_speaker: Voice = Voice.AUTHOR

    def follow(self, line: _Line, before: _Line | None, after: _Line | None) -> None:
        if before and before.main and before.main[-1].ends_with(":"):
            line.speaker = self._introduced_by(before.main[-1].clauses[-1].leans_on, None)
        incise = next((c for s in line.sentences for c in s.clauses if c.is_incise), None)
        for previous, sentence in zip([None, *line.sentences], line.sentences, strict=False):
            owner = Voice.AUTHOR
            if sentence.place is Place.SPEECH and incise:
                owner = self.last_speaker = self._of_subject(incise, Voice.UNKNOWN, line)
            elif host := _framing(sentence):
                owner = self._introduced_by(host, sentence.clauses[0]) or host.voice
            elif line.speaker and (not sentence.group or sentence.is_quoted):
                sentence.place, owner = Place.SPEECH, line.speaker
            elif sentence.place is Place.SPEECH:
                is_under_way = previous is not None and previous.place is Place.SPEECH
                if not (is_under_way and previous and previous.group == sentence.group):
                    self.last_speaker = self._unnamed_speaker(line, before, after)
                owner = self.last_speaker
            elif sentence.place is Place.STORY:
                owner = self.topic
            self._follow_sentence(sentence, owner, line)

    def _unnamed_speaker(self, line: _Line, before: _Line | None, after: _Line | None) -> Voice:
        names = [t for s in line.speeches for t in s.terms if NAME in t.senses]
        if any(name.is_author and _is_called(name.clause) for name in names):
            return Voice.OTHER
        told = self.last_told
        if told and _names_in(told) & {name.senses[NAME].written for name in names}:
            if told.subject is Subject.ANOTHER and self.has_met_author:
                return Voice.AUTHOR  # nobody speaks of himself by name
        is_attributed = before is not None and any(clause.is_incise for clause in before.clauses)
        if is_attributed and not line.told and self.last_speaker is Voice.OTHER:
            return Voice.AUTHOR if line.speeches[0].is_dashed and not after else Voice.UNKNOWN
        if not line.told and before and before.speeches and not before.told:
            if before.speeches[-1].group and before.speeches[-1].group == line.speeches[0].group:
                return self.last_speaker
            is_marked = any(s.is_dashed or s.is_quoted for s in line.speeches)
            is_an_answer = any(
                s.ends_with("?")
                or ((s.ends_with("!") or _addresses(s)) and not s.is_dashed)
                or (is_marked and (s.is_dashed or s.group))
                for s in before.speeches
            )
            return Voice.UNKNOWN if is_an_answer else self.last_speaker
        if self.last_told is None and after and after.speeches and not after.told:
            return Voice.UNKNOWN
        coming = [c for c in (*line.told, *(after.told if after else ())) if c.subject in _PEOPLE]
        coming = [c for c in coming if c.words[0].index > line.speeches[0].words[0].index]
        if coming and coming[0].subject is Subject.ANOTHER and self.last_told is None:
            return Voice.UNKNOWN
        if self.last_told and self.last_told.holds(g.CITING):
            return Voice.UNKNOWN
        return Voice.AUTHOR if self.topic is Voice.AUTHOR else Voice.UNKNOWN

    def _introduced_by(self, intro: Clause | None, said: Clause | None) -> Voice | None:
        """Whose words follow a colon. None if they are no speech, and go on from the clause."""
        while intro and intro.subject is Subject.NONE and intro.leans_on:
            intro = intro.leans_on
        if intro is None or intro.place in (Place.BRACKET, Place.SPEECH):
            return None
        says_i = said is None or said.holds(g.ME)
        if intro.subject not in _PEOPLE:
            return Voice.UNKNOWN if intro.place is Place.STORY and says_i and said else None
        if not (says_i or intro.voice is not Voice.AUTHOR or intro.holds(g.SPEECH)):
            return None
        if intro.voice is Voice.AUTHOR and intro.subject is Subject.EPITHET:
            return Voice.AUTHOR if self.has_met_author else Voice.UNKNOWN
        is_reported = intro.place is Place.STORY or intro.holds(g.SPEECH)
        return intro.voice if is_reported else None

    def _follow_sentence(self, sentence: Sentence, owner: Voice, line: _Line) -> None:
        place, main, previous = sentence.place, None, None
        for clause in sentence.clauses:
            if ":" in clause.links and clause.words and (by := self._introduced_by(main, clause)):
                owner, place, main = by, Place.SPEECH, None
                line.speaker = by if not sentence.group else line.speaker
            clause.place, clause.speaker = Place.STORY if clause.is_incise else place, owner
            if clause.subject is Subject.NONE:
                self._lean(clause, main, previous, owner)
            else:
                clause.voice = self._of_subject(clause, owner, line)
                clause.person = _person_of(clause)
                self._remember(clause)
            if clause.words and (
                clause.person is Person.SECOND or clause.holds(_POLITE) or _bids(clause)
            ):
                _hear_request(clause, previous, owner, is_to_us=self.is_private)
            is_a_vocative = clause.verb is None and not clause.keywords and main is not None
            if clause.words and not (clause.is_subordinate or clause.is_incise or is_a_vocative):
                main = clause
            previous = clause
        _hand_back(sentence)

    def _lean(self, clause: Clause, main: Clause | None, last: Clause | None, owner: Voice) -> None:
        """A clause with no subject goes on from the last that had one."""
        has_verb = clause.verb is not None and Tense.PRESENT in clause.verb.tenses
        is_called = main is not None and _is_only_a_name(main) and "," in clause.links
        clause.voice = owner
        is_listed = not clause.links - {",", Marker.AND} and (
            clause.verb is None or Marker.AND in clause.links
        )
        if is_listed and last and last.keywords and (last.is_subordinate or last.leans_on):
            main = last if last.is_subordinate else last.leans_on
        if Marker.WHO in clause.links:
            lead = last.words[-1] if last and last.words else None
            is_own = lead is not None and (
                lead.text == "moi" or bool(lead.term and lead.term.is_author)
            )
            clause.voice, clause.person = (owner if is_own else Voice.OTHER), Person.THIRD
        elif has_verb and (
            is_called or (clause.place is Place.SPEECH and _is_bidden(clause, main))
        ):
            clause.voice, clause.person = Voice.OTHER, Person.SECOND
        elif main and (clause.links.isdisjoint(_FRESH_START) or clause.verb or main.voice is owner):
            clause.leans_on = main
            is_an_interjection = len(main.words) <= 3 and not main.terms and clause.verb is None
            is_apart = main.voice is not owner and not main.keywords
            if is_apart and is_an_interjection and clause.place is not Place.STORY:
                clause.leans_on = None
                return
            is_apart &= _opens_on_a_term(clause)
            if is_apart and clause.place is not Place.STORY and not is_told(clause):
                clause.voice = Voice.UNKNOWN if main.person is Person.SECOND else owner
                clause.leans_on = None
            elif main.subject is not Subject.THING or clause.verb or clause.place is Place.PLAIN:
                clause.voice, clause.person = main.voice, main.person

    def _of_subject(self, clause: Clause, owner: Voice, line: _Line) -> Voice:
        match clause.subject:
            case Subject.I | Subject.IT | Subject.PIECE:
                is_his = clause.holds(g.HIS) and clause.words[0].text in g.HIS
                return Voice.OTHER if is_his and clause.place is not Place.STORY else owner
            case Subject.AUTHOR:
                return (
                    Voice.AUTHOR
                    if owner is Voice.AUTHOR or clause.place is Place.STORY
                    else (Voice.UNKNOWN)
                )
            case Subject.ANYONE:
                is_anothers = clause.place is Place.STORY or owner is not Voice.AUTHOR
                return Voice.OTHER if is_anothers else Voice.UNKNOWN
            case Subject.SOMEONE if clause.place is Place.STORY:
                return Voice.UNKNOWN
            case Subject.HE | Subject.EPITHET:
                return self._of_pronoun(clause, line)
        return Voice.OTHER

    def _of_pronoun(self, clause: Clause, line: _Line) -> Voice:
        if not clause.is_incise:
            if clause.place is Place.SPEECH or clause.holds(g.ME):
                return Voice.OTHER
            own = [s for s in line.sentences if s.group == clause.sentence.group]
            if clause.place is not Place.STORY and any(map(_speaks_of_us, own)):
                if self.other and _names_in(self.other):
                    return Voice.OTHER
                follows_author = self.has_met_author and self.topic is Voice.AUTHOR
                return Voice.AUTHOR if follows_author and not self.other else Voice.UNKNOWN
        she, other = clause.is_feminine, self.other
        seems_author = she in (self.is_feminine, self.seems_feminine) and she is not None
        if None not in (she, self.is_feminine) and not seems_author:
            return Voice.OTHER
        if other is None:
            return Voice.UNKNOWN if self.other_was_named and not seems_author else Voice.AUTHOR
        if she is not None and she is not bool(other.is_feminine) and seems_author:
            return Voice.AUTHOR
        return Voice.UNKNOWN if self.has_met_author else Voice.OTHER

    def _remember(self, clause: Clause) -> None:
        if clause.place is Place.SPEECH or clause.subject not in _PEOPLE:
            return
        if clause.place is Place.STORY:
            self.last_told = clause
        if clause.voice is Voice.AUTHOR:
            is_telling = self.was_named or clause.is_feminine is self.seems_feminine
            if clause.subject is Subject.HE and is_telling:
                self.is_feminine = clause.is_feminine
            self.was_named = clause.subject is Subject.AUTHOR
            self.has_met_author |= clause.subject is not Subject.EPITHET
            self.topic, self.other = Voice.AUTHOR, None
            names = (term for term in clause.terms if NAME in term.senses)
            self.other_was_named = any(not name.is_author for name in names)
        elif not (clause.is_subordinate and self.has_met_author):
            self.topic = clause.voice
            # What others were doing meanwhile leaves the story with whom it was.
            is_background = clause.verb is not None and clause.verb.tenses == {Tense.IMPERFECT}
            if clause.voice is Voice.OTHER and not (is_background and self.has_met_author):
                self.other = clause


def _person_of(clause: Clause) -> Person:
    if clause.subject in (Subject.IT, Subject.PIECE):
        return Person.FIRST if clause.holds(g.ME) else Person.NONE
    return {Subject.I: Person.FIRST, Subject.YOU: Person.SECOND}.get(clause.subject, Person.THIRD)


def _framing(sentence: Sentence) -> Clause | None:
    """The clause that a quotation or a bracket completes, rather than merely follows."""
    if sentence.lead is None:
        return None
    host = sentence.lead.clause
    host = host if host.words or host.leans_on is None else host.leans_on
    if sentence.place is Place.SPEECH or is_awaited(sentence):
        return host
    has_figures = sentence.has(NUMBER)
    is_its_own = any(clause.subject is Subject.I for clause in sentence.clauses)
    is_of_the_game = any(clause.keywords for clause in host.sentence.clauses)
    goes_with = sentence.place is Place.BRACKET and has_figures and not is_its_own
    return host if goes_with and (is_of_the_game or host.subject is Subject.ANOTHER) else None


def is_awaited(sentence: Sentence) -> bool:
    """Whether its host would be unfinished without it."""
    lead = sentence.lead
    return lead is not None and (
        lead.text in (",", ":", "que", "qu") or lead.among(g.CITING | g.SPEECH | {"METTRE"})
    )


def _addresses(sentence: Sentence) -> bool:
    return any(word.text in g.YOU or word.text in g.TITLES for word in sentence.words)


def _names_in(clause: Clause) -> set[str]:
    """Those of its subject."""
    end = clause.verb.index if clause.verb else 0
    return {t.senses[NAME].written for t in clause.terms if NAME in t.senses and t.start < end}


def _is_called(clause: Clause) -> bool:
    """Only a name, beside words that are said to its bearer."""
    is_bare = all(word.term or word.text in g.TITLES for word in clause.words)
    is_apposed = any(word.text == "moi" for word in clause.sentence.words)
    return is_bare and not is_apposed and any(word.text in g.YOU for word in clause.sentence.words)


def _bids(clause: Clause) -> bool:
    """`pose-moi en C4`"""
    return clause.subject is Subject.NONE and any(
        w.text == "moi" and w.is_hyphened for w in clause.words
    )


def _is_only_a_name(clause: Clause) -> bool:
    names = [term for term in clause.terms if NAME in term.senses and not term.is_author]
    is_bare = all(word.term in names or word.text in g.TITLES for word in clause.words)
    return bool(names) and is_bare and not clause.links


def _is_bidden(clause: Clause, main: Clause | None) -> bool:
    """In dialogue, `vise la tête` is said to someone."""
    is_alone = main is None or main.person in (Person.NONE, Person.SECOND)
    return is_alone and clause.verb is not None and not clause.verb.entry.is_noun


def _opens_on_a_term(clause: Clause) -> bool:
    first = next((word for word in clause.words if not word.markers), None)
    return first is not None and first.term is not None and Marker.AND not in clause.links


def _hear_request(clause: Clause, previous: Clause | None, owner: Voice, *, is_to_us: bool) -> None:
    """By PM, whatever is bidden is bidden of the herald."""
    is_for_a_player = previous is not None and _is_only_a_name(previous)
    is_polite = clause.person is not Person.FIRST and clause.subject not in _PEOPLE
    is_bidden = not clause.holds(g.SUBJECTS - {"vous"}) and (
        clause.words[0].text != "vous" or clause.holds(_POLITE)
    )
    is_to_us &= clause.place is not Place.SPEECH and bool(clause.keywords)
    if (is_to_us or clause.holds(g.ME)) and is_polite and not is_for_a_player:
        if is_bidden or clause.holds(_POLITE):
            clause.is_request, clause.voice = True, owner


def _hand_back(sentence: Sentence) -> None:
    """`Sa hache au poing, Colin entra`: what comes before a subject is his."""
    if sentence.place is not Place.STORY:
        return
    first = next((c for c in sentence.clauses if c.subject is not Subject.NONE), None)
    if first and first.subject in _PEOPLE and not first.is_subordinate:
        for clause in sentence.clauses[: sentence.clauses.index(first)]:
            clause.voice, clause.person = first.voice, first.person
