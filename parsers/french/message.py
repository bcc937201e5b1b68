"""A message read once, into clauses that no game need look at again."""

from dataclasses import dataclass

from parsers.errors import Invalid, _
from parsers.french import terms
from parsers.french.corrections import follow_second_thoughts
from parsers.french.grammar import Marker
from parsers.french.lexicon import Dictionary, Lexicon
from parsers.french.model import Clause, Mood, Sentence, Subject, Term, Word
from parsers.french.moods import assign_moods
from parsers.french.names import Names
from parsers.french.sentences import sentences_of
from parsers.french.subjects import find_subjects
from parsers.french.text import markers_blanked, remarks_in
from parsers.french.voices import assign_voices
from parsers.french.words import assign_roles, mend_spelling, words_of
from parsers.limits import MOST_SENTENCES, MOST_TERMS


class Tangled(Invalid):
    def __init__(self) -> None:
        super().__init__(_("too many words of the game to read"))


@dataclass(frozen=True)
class Analysis:
    source: str
    # The same, less the signs within names.
    plain: str
    words: list[Word]
    sentences: list[Sentence]
    clauses: list[Clause]
    terms: list[Term]

    def written(self, first: Word, last: Word) -> str:
        return self.source[first.start : last.end]

    def before(self, term: Term, count: int = 1) -> list[Word]:
        """The last words of its clause before a term, the nearest first."""
        near = self.words[max(term.start - count, 0) : term.start]
        return [word for word in reversed(near) if word.clause is term.clause and not word.is_sign]

    def cleft_before(self, clause: Clause) -> Clause | None:
        """The `c'est vous` of `c'est vous que j'invite`."""
        if Marker.THAT not in clause.links or clause.words[0].index < 2:
            return None
        before = self.words[clause.words[0].index - 2].clause
        return before if before.subject is Subject.IT and before.mood is Mood.STATED else None

    def after(self, term: Term, count: int = 12) -> list[Word]:
        near = self.words[term.end : term.end + count]
        return [word for word in near if word.clause is term.clause and not word.is_sign]


def analyse(
    source: str,
    lexicon: Lexicon,
    dictionary: Dictionary,
    author: str,
    players: Names,
    *,
    is_private: bool = False,
    alias: str = "",
) -> Analysis:
    """`source` is an author's own words, with no markup left in them."""
    disarmed = terms.names_disarmed(source, players, author)
    plain = markers_blanked(disarmed)
    words = words_of(plain, lexicon, dictionary)
    terms.find_names(source, words, players, author)
    terms.find_handles(source, words, players)
    terms.find_alias(words, alias, author)
    terms.find_title(words, author)
    terms.find_notations(plain, words, lexicon)
    mend_spelling(words, lexicon)
    assign_roles(words)
    terms.find_phrases(source, words, lexicon, players)
    found = [word.term for word in words if word.term and word is word.term.words[0]]
    if len(found) > MOST_TERMS:
        raise Tangled
    sentences = sentences_of(words, remarks_in(disarmed))
    if len(sentences) > MOST_SENTENCES:
        raise Tangled
    find_subjects(sentences, words)
    assign_voices(sentences, author, is_private=is_private, has_a_piece=bool(alias))
    assign_moods(sentences)
    follow_second_thoughts(sentences)
    clauses = [clause for sentence in sentences for clause in sentence.clauses if clause.words]
    return Analysis(source, disarmed, words, sentences, clauses, found)
