"""Who speaks or acts in each clause. Dialogue belongs to whomever the story last followed."""

from dataclasses import dataclass
from itertools import pairwise

from parsers.french import grammar as g
from parsers.french.dialogue import (
    is_a_monologue,
    is_to_a_master,
    is_to_a_servant,
    last_word,
    rebuked_in,
)
from parsers.french.grammar import Marker
from parsers.french.leaning import POLITE, bids, hand_back, hear_request, is_only_a_name, lean
from parsers.french.model import NAME, NUMBER, Clause, Person, Place, Sentence, Subject, Voice, Word
from parsers.french.places import OTHERS, PEOPLE, Line, place_lines
from parsers.french.subjects import is_told, looks_feminine, speaks
from parsers.french.verbs import Tense

_HE = (Subject.HE, Subject.AUTHOR)
_PERSONS = {Subject.I: Person.FIRST, Subject.YOU: Person.SECOND}
_SOME = g.INDEFINITE | {"deux", "trois", "quelques"}


def assign_voices(
    sentences: list[Sentence], author: str, *, is_private: bool, has_a_piece: bool
) -> None:
    lines = place_lines(sentences, is_private=is_private)
    says_i = any(word.text in g.ME for s in sentences if s.place is Place.PLAIN for word in s.words)
    is_feminine = looks_feminine(author.lower().split(" ")[0])
    named = (c for s in sentences for c in s.clauses if c.subject is Subject.AUTHOR and c.words)
    entrance = next((clause.words[0].index for clause in named), 0)
    is_alone, last, rebuked = is_a_monologue(lines), last_word(lines), set(rebuked_in(lines))
    cast = _Cast(is_feminine, is_private, says_i, is_alone, entrance, has_a_piece, last, rebuked)
    cast.says_i_anywhere = is_private and any(sentence.speaks_of_us for sentence in sentences)
    for number, line in enumerate(lines):
        before = lines[number - 1] if number else None
        cast.follow(line, before, lines[number + 1] if number + 1 < len(lines) else None)


@dataclass
class _Cast:
    """Whom the story is following."""

    seems_feminine: bool
    is_private: bool
    # Somewhere he speaks for himself, in the first person.
    says_i: bool
    is_alone: bool
    # The word at which the story first names him.
    entrance: int
    # Something acts for him, and the story may follow that: `mon bonhomme… il`.
    has_a_piece: bool
    # The last line of dialogue, unless the story then turns to him.
    last_word: Line | None
    rebuked: set[Line]
    # If only in a line of dialogue, by PM.
    says_i_anywhere: bool = False
    follows_his_piece: bool = False
    topic: Voice = Voice.AUTHOR
    has_met_author: bool = False
    # By name, in the last clause that was about him.
    was_named: bool = False
    is_feminine: bool | None = None
    # The last other character to act, for as long as a pronoun may mean him.
    other: Clause | None = None
    other_was_named: bool = False
    # Since the author last acted, `un` something has come on stage, which may be a man.
    has_met_stranger: bool = False
    last_told: Clause | None = None
    last_speaker: Voice = Voice.AUTHOR

    def follow(self, line: Line, before: Line | None, after: Line | None) -> None:
        if before and before.main and _leads_on(before):
            intro = before.main[-1].clauses[-1].leans_on
            is_a_list = self.is_private and all(s.place is Place.PLAIN for s in line.sentences)
            is_a_list &= not (intro and speaks(intro))
            line.speaker = None if is_a_list else self._introduced_by(intro, None)
            if line.speaker and any(clause.holds(g.MIMICKING) for clause in before.clauses):
                line.speaker = Voice.OTHER
        incise = next((c for s in line.sentences for c in s.clauses if c.is_incise), None)
        is_rebuked = line in self.rebuked and not (incise and incise.subject is Subject.AUTHOR)
        for previous, sentence in zip([None, *line.sentences], line.sentences, strict=False):
            owner = Voice.AUTHOR
            if sentence.place is Place.SPEECH and incise:
                owner = self.last_speaker = self._named_by(incise, line)
            elif host := _framing(sentence):
                whose = host.speaker if host.person is Person.SECOND else host.voice
                owner = self._introduced_by(host, sentence.clauses[0]) or whose
            elif line.speaker and (sentence.is_quoted or _may_go_on_speaking(sentence)):
                sentence.place, owner = Place.SPEECH, line.speaker
            elif sentence.place is Place.SPEECH:
                is_under_way = previous is not None and previous.place is Place.SPEECH
                if not (is_under_way and previous and previous.group == sentence.group):
                    self.last_speaker = self._unnamed_speaker(line, before, after)
                owner = self.last_speaker
            elif sentence.place is Place.STORY:
                owner = self.topic
            elif (
                previous
                and previous.place is Place.SPEECH
                and not sentence.group
                and self.last_speaker is not owner
            ):
                sentence.place, owner = Place.SPEECH, self.last_speaker  # figures, said aloud
            if (
                is_rebuked
                and owner is Voice.AUTHOR
                and not (sentence.group and not sentence.is_quoted)
            ):
                owner = self.last_speaker = Voice.UNKNOWN
            if owner is Voice.AUTHOR and sentence.is_dashed and _hides_an_incise(sentence):
                sentence.place, owner = Place.SPEECH, Voice.UNKNOWN
            self._follow_sentence(sentence, owner, line)
        if line.speeches and not line.told and self.last_speaker is Voice.AUTHOR and before:
            self.topic, self.other = Voice.AUTHOR, self.other if before.told else None

    def _named_by(self, incise: Clause, line: Line) -> Voice:
        """`dit la baronne` may be of anyone, until the story has brought him on."""
        voice = self._of_subject(incise, Voice.UNKNOWN, line)
        is_a_stranger = incise.subject is Subject.EPITHET and not self.has_met_author
        return Voice.UNKNOWN if is_a_stranger and voice is Voice.AUTHOR else voice

    def _unnamed_speaker(self, line: Line, before: Line | None, after: Line | None) -> Voice:
        names = [t for s in line.speeches for t in s.terms if NAME in t.senses]
        is_attributed = before is not None and any(clause.is_incise for clause in before.clauses)
        if any(name.is_author and _is_called(name.clause) for name in names):
            # In answer to another, he may be giving his name.
            answers = is_attributed and self.last_speaker is Voice.OTHER and not line.told
            return Voice.UNKNOWN if answers and line.speeches[0].is_dashed else Voice.OTHER
        if self.is_alone and before and any(s.is_dashed or s.is_quoted for s in line.speeches):
            return Voice.AUTHOR
        is_a_reply = before is not None and bool(before.speeches) and not line.told
        if is_a_reply and before and is_to_a_servant(line) and not is_to_a_servant(before):
            return Voice.AUTHOR
        told = self.last_told
        is_anothers_turn = told and told.voice is Voice.OTHER and self.other is told
        is_his_turn = self.is_private or not (is_anothers_turn or is_a_reply)
        if line is self.last_word and self.has_met_author and is_his_turn:
            return Voice.AUTHOR
        names_him = told and _names_in(told) & {name.senses[NAME].written for name in names}
        if told and names_him and told.subject is Subject.ANOTHER and self.has_met_author:
            return Voice.AUTHOR  # nobody speaks of himself by name
        if is_attributed and not line.told and self.last_speaker is Voice.OTHER:
            return Voice.AUTHOR if line is self.last_word else Voice.UNKNOWN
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
            if is_an_answer and line is self.last_word and is_to_a_master(before):
                return Voice.AUTHOR
            return Voice.UNKNOWN if is_an_answer else self.last_speaker
        if self.last_told is None and after and after.speeches and not after.told:
            return Voice.UNKNOWN
        coming = [c for c in (*line.told, *(after.told if after else ())) if c.subject in PEOPLE]
        coming = [c for c in coming if c.words[0].index > line.speeches[0].words[0].index]
        if self.last_told is None and not self.has_met_author and line.told:
            # Others have been on stage, and he has not.
            earlier = (
                c
                for c in line.told
                if c.words and c.words[0].index < line.speeches[0].words[0].index
            )
            if any(clause.verb for clause in earlier):
                return Voice.UNKNOWN
        if coming and coming[0].subject is Subject.ANOTHER and self.last_told is None:
            return Voice.UNKNOWN
        if self.last_told and self.last_told.holds(g.CITING):
            return Voice.UNKNOWN
        return Voice.AUTHOR if self.topic is Voice.AUTHOR else Voice.UNKNOWN

    def _introduced_by(self, intro: Clause | None, said: Clause | None) -> Voice | None:
        """Whose words follow a colon. None if they are no speech, and go on from the clause."""
        if intro and is_a_second_thought(intro):
            return None
        while intro and intro.subject is Subject.NONE and intro.leans_on:
            intro = intro.leans_on
        if intro is None or intro.place in (Place.BRACKET, Place.SPEECH):
            return None
        if intro.links == {Marker.THAT} and not intro.is_subordinate:  # `qu'il en dise : …`
            return None
        # As in a play: `Colin : je passe`
        if said and said.keywords and intro is intro.sentence.clauses[0] and is_only_a_name(intro):
            return Voice.UNKNOWN
        if said and said.subject is Subject.AUTHOR and is_told(said):
            return None
        says_i = said is None or said.holds(g.ME)
        if intro.subject not in PEOPLE:
            says_i |= said is not None and said.sentence.is_quoted and said.sentence.speaks_of_us
            return Voice.UNKNOWN if intro.place is Place.STORY and says_i and said else None
        if not (says_i or intro.voice is not Voice.AUTHOR or speaks(intro)):
            return None
        if intro.holds(g.MIMICKING):
            return Voice.OTHER
        if intro.voice is Voice.AUTHOR and intro.subject is Subject.EPITHET:
            return Voice.AUTHOR if self.has_met_author else Voice.UNKNOWN
        is_reported = intro.place is Place.STORY or speaks(intro)
        return intro.voice if is_reported else None

    def _follow_sentence(self, sentence: Sentence, owner: Voice, line: Line) -> None:
        place, main, previous = sentence.place, None, None
        for clause in sentence.clauses:
            if ":" in clause.links and clause.words and (by := self._introduced_by(main, clause)):
                owner, place, main = by, Place.SPEECH, None
                line.speaker = by if not sentence.group else line.speaker
            clause.place, clause.speaker = Place.STORY if clause.is_incise else place, owner
            if clause.subject is Subject.NONE:
                lean(clause, main, previous, owner)
            else:
                clause.voice = self._of_subject(clause, owner, line)
                clause.person = _person_of(clause)
                self._remember(clause)
            if clause.words and (
                clause.person is Person.SECOND or clause.holds(POLITE) or bids(clause)
            ):
                hear_request(clause, previous, owner, is_to_us=self.is_private)
            self.has_met_stranger |= clause.place is Place.STORY and _opens_on_a_stranger(clause)
            is_a_vocative = clause.verb is None and not clause.keywords and main is not None
            # `empruntée on ne sait à qui`
            is_in_passing = (
                main is not None and clause.subject is Subject.ANYONE and not clause.terms
            )
            is_aside = clause.is_subordinate or clause.is_incise or is_a_vocative or is_in_passing
            if clause.words and not is_aside:
                main = clause
            previous = clause
        hand_back(sentence)

    def _of_subject(self, clause: Clause, owner: Voice, line: Line) -> Voice:
        match clause.subject:
            case Subject.I | Subject.IT | Subject.PIECE:
                is_his = clause.holds(g.HIS) and clause.words[0].text in g.HIS
                is_told = clause.place is Place.STORY or (
                    clause.place is not Place.SPEECH and self.was_named and not self.other_was_named
                )
                first = clause.sentence.clauses[0]  # `Colin joute, et sa prière va à l'attaque`
                is_told |= first.subject is Subject.AUTHOR and Marker.AND in clause.links
                return Voice.OTHER if is_his and not is_told else owner
            case Subject.AUTHOR:
                is_his_word = owner is Voice.AUTHOR or clause.place is Place.STORY
                return Voice.AUTHOR if is_his_word else Voice.UNKNOWN
            case Subject.ANYONE if clause.holds(g.ME) and Marker.THAT in clause.links:
                clause.is_request = True  # `qu'on m'inscrive`
                return owner
            case Subject.ANYONE if self.is_private and clause.place is Place.PLAIN:
                return owner
            case Subject.ANYONE:
                is_anothers = clause.place is Place.STORY or owner is not Voice.AUTHOR
                return Voice.OTHER if is_anothers else Voice.UNKNOWN
            case Subject.SOMEONE if clause.place is Place.STORY or self.is_private:
                return Voice.UNKNOWN
            case Subject.HE | Subject.EPITHET:
                return self._of_pronoun(clause, line)
        return Voice.OTHER

    def _of_pronoun(self, clause: Clause, line: Line) -> Voice:
        if not clause.is_incise:
            is_a_dare = (
                clause.links == {Marker.THAT} and not clause.is_subordinate
            )  # `qu'il vienne`
            if clause.place is Place.SPEECH or clause.holds(g.ME) or is_a_dare:
                return Voice.OTHER
            is_offstage = not self.has_met_author or clause.words[0].index < self.entrance
            if (self.says_i or self.is_private) and is_offstage and _is_a_forecast(clause):
                return Voice.OTHER
            if self.follows_his_piece and self.is_private:
                return Voice.AUTHOR
            own = [s for s in line.sentences if s.group == clause.sentence.group]
            if clause.place is not Place.STORY and any(one.speaks_of_us for one in own):
                if self.other and _names_in(self.other):
                    return Voice.OTHER
                follows_author = self.has_met_author and self.topic is Voice.AUTHOR
                return Voice.AUTHOR if follows_author and not self.other else Voice.UNKNOWN
        she, other = clause.is_feminine, self.other
        seems_author = she in (self.is_feminine, self.seems_feminine) and she is not None
        if None not in (she, self.is_feminine) and not seems_author:
            return Voice.OTHER
        if other is None and self.has_met_stranger and (clause.is_incise or she is None):
            return Voice.UNKNOWN
        if other is None:
            is_elsewhere = clause.words[0].index < self.entrance or self.says_i_anywhere
            is_doubtful = is_elsewhere and not self.has_met_author and she is not None
            is_doubtful |= self.other_was_named
            return Voice.UNKNOWN if is_doubtful and not seems_author else Voice.AUTHOR
        if she is not None and she is not bool(other.is_feminine) and seems_author:
            return Voice.AUTHOR
        # `[elle s'éloigne]`, as a stage direction
        is_a_direction = bool(clause.sentence.group) and len(clause.sentence.clauses) == 1
        is_a_direction &= bool(clause.keywords) and not clause.foreign
        return Voice.UNKNOWN if self.has_met_author or is_a_direction else Voice.OTHER

    def _remember(self, clause: Clause) -> None:
        if self.has_a_piece and clause.subject in (*OTHERS, Subject.PIECE, Subject.AUTHOR):
            self.follows_his_piece = clause.voice is Voice.AUTHOR and clause.holds(g.MY)
        if clause.place is Place.SPEECH or clause.subject not in PEOPLE:
            return
        self.has_met_stranger &= clause.subject is not Subject.AUTHOR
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


def _leads_on(line: Line) -> bool:
    """It ends on a colon, which no quotation has yet answered."""
    last = line.sentences[-1]
    return line.main[-1].ends_with(":") and not (last.is_quoted and last.host is line.main[-1])


def _hides_an_incise(sentence: Sentence) -> bool:
    """With no comma before it: `- je vote pour Colin dit la boulangère`."""
    return any(
        (word.text == "dit" or Tense.SIMPLE_PAST in word.entry.tenses)
        and not (word.clause.is_incise or word.entry.keys.isdisjoint(g.SPEECH))
        and (following.text in g.DEFINITE | g.HIS or following.is_capitalised)
        and not (following.term and following.term.is_author)
        for word, following in pairwise(sentence.words[2:])
    )


def _may_go_on_speaking(sentence: Sentence) -> bool:
    is_story = sentence.place is Place.STORY and any(c.subject in _HE for c in sentence.clauses)
    return not (sentence.group or is_story)


def _is_a_forecast(clause: Clause) -> bool:
    """`Elle va viser la tête`, `il fait toujours une feinte`: what he expects of his adversary."""
    verb = clause.verb
    is_to_come = verb is not None and verb.tenses == {Tense.FUTURE}
    is_to_come |= clause.holds(frozenset({"va"})) and any(map(_may_be_an_infinitive, clause.words))
    is_to_come &= Marker.THAT not in clause.links  # but for what he has said that he will do
    return is_to_come or clause.holds(frozenset({"toujours"})) or Marker.MAYBE in clause.markers


def _may_be_an_infinitive(word: Word) -> bool:
    return Tense.INFINITIVE in word.entry.tenses or word.text.endswith(("er", "ir"))


def _opens_on_a_stranger(clause: Clause) -> bool:
    first = clause.words[:2]
    return len(first) == 2 and first[0].text in _SOME and not clause.keywords


def _person_of(clause: Clause) -> Person:
    if clause.subject in (Subject.IT, Subject.PIECE):
        return Person.FIRST if clause.holds(g.ME) else Person.NONE
    return _PERSONS.get(clause.subject, Person.THIRD)


def _framing(sentence: Sentence) -> Clause | None:
    """The clause that a quotation or a bracket completes, rather than merely follows."""
    if sentence.lead is None:
        return None
    host = sentence.lead.clause
    clauses = host.sentence.clauses
    last = next((c for c in reversed(clauses[: clauses.index(host) + 1]) if c.words), host)
    is_anothers = sentence.is_quoted and Marker.WHEN in last.links  # `quand une voix cria : « … »`
    host = last if is_anothers else host if host.words or not host.leans_on else host.leans_on
    if sentence.place is Place.SPEECH or is_awaited(sentence):
        return host
    has_figures = sentence.has(NUMBER)
    is_its_own = any(clause.subject is Subject.I for clause in sentence.clauses)
    is_of_the_game = any(clause.keywords for clause in host.sentence.clauses)
    goes_with = sentence.place is Place.BRACKET and has_figures and not is_its_own
    return host if goes_with and (is_of_the_game or host.subject is Subject.ANOTHER) else None


def is_a_second_thought(clause: Clause) -> bool:
    """`mais non`, after which a colon brings what he does instead."""
    said = [word for word in clause.words if not word.entry.is_light or word.markers]
    return bool(said) and all({Marker.AMENDS, Marker.RETRACTS} & set(w.markers) for w in said)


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
    is_apposed = ":" in clause.links or any(word.text == "moi" for word in clause.sentence.words)
    return (
        is_bare
        and not is_apposed
        and any(w.text in g.YOU and not w.markers for w in clause.sentence.words)
    )
