"""Whether each sentence is story, dialogue, or said straight to the reader.

Markup says nothing of that, since a forum's pages do not keep it. A line in the first person, amid
a story in the third, is dialogue.
"""

from dataclasses import dataclass, field
from itertools import groupby

from parsers.french import grammar as g
from parsers.french.model import NUMBER, Clause, Place, Sentence, Subject, Voice
from parsers.french.subjects import is_told
from parsers.french.verbs import Tense

PEOPLE = (Subject.AUTHOR, Subject.HE, Subject.EPITHET, Subject.ANOTHER)
_US = g.ME | g.YOU


@dataclass
class Line:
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


def place_lines(sentences: list[Sentence], *, is_private: bool) -> list[Line]:
    for sentence in sentences:
        sentence.speaks_of_us = _speaks_of_us(sentence)
    lines = [Line(list(line)) for _, line in groupby(sentences, lambda sentence: sentence.line)]
    is_narrated = any(_narrates(sentence, line) for line in lines for sentence in line.main)
    if is_private:  # A letter may have its imperfects, and be no story.
        is_narrated &= any(
            _tells_of_a_man(c) for line in lines for s in line.main for c in s.clauses
        )
    for line in lines:
        _set_places(line, is_narrated=is_narrated, is_private=is_private)
    return lines


def _tells_of_a_man(clause: Clause) -> bool:
    is_told_of = clause.subject in (Subject.HE, Subject.EPITHET) and is_told(clause)
    return (
        is_told_of
        or clause.is_incise
        or clause.subject is Subject.AUTHOR
        or (clause.verb is not None and clause.verb.tenses == {Tense.SIMPLE_PAST})
    )


def _speaks_of_us(sentence: Sentence) -> bool:
    pairs = zip([None, *sentence.words], sentence.words, strict=False)
    # `du ton dont…`
    has_us = any(
        word.text != "ton" or before is None or before.text not in g.DETERMINERS
        for before, word in pairs
        if word.text in _US
    )
    return has_us or any(clause.subject is Subject.YOU for clause in sentence.clauses)


def _is_about_someone(sentence: Sentence) -> bool:
    """Told of a character, or in a story's tense."""
    return not sentence.speaks_of_us and any(
        clause.subject is Subject.AUTHOR or clause.is_incise or is_told(clause)
        for clause in sentence.clauses
    )


def _narrates(sentence: Sentence, line: Line) -> bool:
    if sentence.is_dashed:
        return False
    has_pronoun = any(clause.subject is Subject.HE for clause in sentence.clauses)
    has_pronoun &= not sentence.ends_with("!")
    return _is_about_someone(sentence) or (
        has_pronoun and not any(one.speaks_of_us for one in line.main)
    )


def _narrates_beside(sentence: Sentence, line: Line) -> bool:
    """On a line of reported speech, what follows the incise may be story again."""
    if any(clause.is_incise for clause in sentence.clauses):
        return False
    earlier = line.main[: line.main.index(sentence)][-3:]
    is_after = any(clause.is_incise for one in earlier for clause in one.clauses)
    has_pronoun = any(clause.subject is Subject.HE for clause in sentence.clauses)
    return _is_about_someone(sentence) or (is_after and has_pronoun)


def _is_terse(sentence: Sentence) -> bool:
    """Figures, a label, or nothing but the game's own words."""
    terms = sentence.terms
    foreign = sum(len(clause.foreign) for clause in sentence.clauses)
    if foreign > len(terms) and not any(":" in clause.links for clause in sentence.clauses[1:2]):
        return False
    is_told_of = any(clause.subject in PEOPLE for clause in sentence.clauses)
    label, *rest = sentence.clauses
    is_labelled = any(":" in clause.links for clause in rest[:1]) and len(label.words) <= 3
    is_labelled &= bool(label.keywords) or (
        label.subject is Subject.NONE and bool(terms) and foreign == len(label.foreign)
    )
    is_told_of |= any(map(is_told, sentence.clauses))
    has_figures = any(NUMBER in term.senses and term.words[0].text[-1].isdigit() for term in terms)
    is_a_heading = len(sentence.clauses) == 1 and label.verb is None and bool(label.keywords[1:])
    is_bare = not foreign and (is_a_heading or not sentence.speaks_of_us)
    is_bare &= not sentence.ends_with("!")
    return is_labelled or (not is_told_of and ((has_figures and foreign <= len(terms)) or is_bare))


def _goes_on_telling(sentence: Sentence) -> bool:
    """`La deuxième va au bras.`"""
    first = sentence.clauses[0]
    is_a_sentence = first.subject is Subject.PIECE and first.words[0].text in g.DEFINITE | g.HIS
    return is_a_sentence and not sentence.has(NUMBER)


def _set_places(line: Line, *, is_narrated: bool, is_private: bool) -> None:
    is_story = any(map(_is_about_someone, line.main))
    is_talk = any(s.speaks_of_us or s.ends_with("!") or s.ends_with("?") for s in line.main)
    has_us = any(one.speaks_of_us for one in line.main)
    is_reported = any(c.is_incise for s in line.main for c in s.clauses) and not line.speeches
    ends_as_a_sentence = any(s.ends_with(sign) for s in line.main for sign in ".!?…")
    for sentence in line.main:
        is_dialogue = sentence.is_dashed and ends_as_a_sentence and (is_narrated or not is_private)
        is_of_us = sentence.speaks_of_us
        is_cried = is_narrated and is_talk and sentence.ends_with("!")
        is_bare = not (is_dialogue and (is_of_us or is_cried)) and _is_terse(sentence)
        is_bare &= not (is_story and _goes_on_telling(sentence))
        is_a_letter = is_private and not is_dialogue and (is_of_us or (has_us and not is_story))
        is_said = is_talk and not is_story and (has_us or not _narrates(sentence, line))
        if sentence.clauses[0].is_incise:
            sentence.place = Place.STORY
        elif is_reported and (is_of_us or not _narrates_beside(sentence, line)):
            sentence.place = Place.SPEECH
        elif is_bare or is_a_letter:
            sentence.place = Place.PLAIN
        elif is_dialogue or (is_narrated and (is_of_us or is_said)):
            sentence.place = Place.SPEECH
        elif is_narrated:
            sentence.place = Place.STORY
