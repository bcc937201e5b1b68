"""Each sentence's place: story, dialogue, or plain.

Markup says nothing of that, since a forum's pages do not keep it. A line in the first person, amid
a story in the third, is dialogue.
"""

from dataclasses import dataclass, field
from itertools import groupby

from parsers.french import grammar as g
from parsers.french.model import NAME, NUMBER, Clause, Place, Sentence, Subject, Voice
from parsers.french.subjects import PERSON_NOUNS, is_told
from parsers.french.verbs import Tense

PEOPLE = (Subject.AUTHOR, Subject.HE, Subject.EPITHET, Subject.ANOTHER)
OTHERS = frozenset({Subject.ANOTHER, Subject.SOMEONE, Subject.THING, Subject.ANYONE})
_US = g.ME | g.YOU


@dataclass(eq=False)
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
        is_narrated |= sum(_is_a_turn(line) for line in lines) > 1
    for line in lines:
        _set_places(line, is_narrated=is_narrated, is_private=is_private)
    return lines


def _is_a_turn(line: Line) -> bool:
    """Of a dialogue, and no item of a list."""
    return any(s.is_dashed and (s.ends_with("!") or _calls_someone(s)) for s in line.main)


def _is_a_tale(sentence: Sentence) -> bool:
    is_told_of = any(is_told(one) and not one.is_subordinate for one in sentence.clauses)
    return is_told_of and not sentence.ends_with("?")


def _calls_someone(sentence: Sentence) -> bool:
    """`Le flanc, messire`, `ils sont en étoupe, Berthe`, `la ruse, ma fille, c'est…`"""
    for clause in sentence.clauses[1:] if not _is_a_tale(sentence) else ():
        if not clause.words or clause.links != {","}:
            continue
        first, *rest = clause.words
        name = first.term.senses.get(NAME) if first.term else None
        is_a_stranger = name is not None and not name.keys and clause is sentence.clauses[-1]
        is_dear = first.text in ("ma", "mon") and len(rest) == 1 and rest[0].among(PERSON_NOUNS)
        if is_dear or (not rest and (first.text in g.TITLES or is_a_stranger)):
            return True
    return False


def _tells_of_a_man(clause: Clause) -> bool:
    is_told_of = clause.subject in (Subject.HE, Subject.EPITHET) and is_told(clause)
    return (
        is_told_of
        or clause.is_incise
        or clause.subject is Subject.AUTHOR
        or (clause.verb is not None and clause.verb.tenses == {Tense.SIMPLE_PAST})
    )


def _speaks_of_us(sentence: Sentence) -> bool:
    # `du ton dont…`
    has_us = any(
        word.text != "ton" or not place or sentence.words[place - 1].text not in g.DETERMINERS
        for place, word in enumerate(sentence.words)
        if word.text in _US
    )
    first, *rest = sentence.words[:2]
    is_urged = Tense.PRESENT in first.tenses and [word.text for word in rest] == ["donc"]
    return has_us or is_urged or any(clause.subject is Subject.YOU for clause in sentence.clauses)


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


def _is_mused(sentence: Sentence, line: Line) -> bool:
    """Words that trail off between two sentences of a story are a thought."""
    is_between = sentence is not line.main[0] and sentence is not line.main[-1]
    return is_between and (sentence.ends_with("…") or sentence.ends_with("..."))


def _is_punctuated(line: Line) -> bool:
    return any(sentence.ends_with(sign) for sentence in line.main for sign in ".!?…")


def _set_places(line: Line, *, is_narrated: bool, is_private: bool) -> None:
    is_story = any(map(_is_about_someone, line.main))
    is_talk = any(s.speaks_of_us or s.ends_with("!") or s.ends_with("?") for s in line.main)
    has_us = any(one.speaks_of_us for one in line.main)
    is_reported = any(c.is_incise for s in line.main for c in s.clauses) and not line.speeches
    is_a_call = is_narrated and not is_story and any(map(_calls_someone, line.main))
    for sentence in line.main:
        is_dialogue = (
            sentence.is_dashed
            and (is_narrated or not is_private)
            and (_is_punctuated(line) or (is_narrated and sentence.speaks_of_us))
        )
        is_of_us = sentence.speaks_of_us
        is_cried = is_narrated and is_talk and sentence.ends_with("!")
        is_bare = not (is_dialogue and (is_of_us or is_cried)) and _is_terse(sentence)
        is_bare &= not (is_a_call and _calls_someone(sentence))
        is_bare &= not (is_story and (_goes_on_telling(sentence) or _is_mused(sentence, line)))
        is_a_letter = is_private and not is_dialogue and (is_of_us or (has_us and not is_story))
        is_a_letter &= not is_a_call
        is_said = is_talk and not is_story and (has_us or not _narrates(sentence, line))
        if sentence.clauses[0].is_incise:
            sentence.place = Place.STORY
        elif is_reported and (is_of_us or not _narrates_beside(sentence, line)):
            sentence.place = Place.SPEECH
        elif is_bare or is_a_letter:
            sentence.place = Place.PLAIN
        elif is_dialogue or is_a_call or (is_narrated and (is_of_us or is_said)):
            sentence.place = Place.SPEECH
        elif is_narrated:
            sentence.place = Place.STORY
