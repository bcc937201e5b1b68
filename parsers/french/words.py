"""From tokens to words: their spelling put right, and which of them are verbs."""

import re
from collections.abc import Iterator
from itertools import groupby

from parsers.french import grammar as g
from parsers.french.lexicon import Dictionary, Lexicon
from parsers.french.model import NAME, Role, Word
from parsers.french.text import SENTENCE_ENDS, tokens_of
from parsers.french.verbs import NOT_FINITE, Tense

_GLUED = {"jem": "je m", "jme": "je me", "jm": "j m", "j": "j"}
_BEFORE_A_WORD = re.compile(r" [^\W\d]{2}")
_ELIDED = "lmds"
_SHORTEST_ELIDED = 5
_BEFORE_A_VERB = frozenset("je j tu il on ils elles ne n me m te se s qui".split())
_AFTER_A_SUBJECT = g.DEFINITE | {"lui", "leur", "y", "en", "vous", "nous", "t"}
_ENDING = re.compile(
    r"..(?:(?P<CONDITIONAL>[ei]rai[st])|(?P<FUTURE>[ei]rai)|(?P<IMPERFECT>ai[st]|aient)"
    r"|(?P<SIMPLE_PAST>[^aeou]a|erent|ssit|[^aeiou]ut)|(?P<YOU>[^hn]ez|.nez|chez))$"
)
_OBJECTS = g.DEFINITE | g.MY | g.HIS | g.YOUR | g.INDEFINITE - {"des"} | {"moi"}
_PRESENT = frozenset({Tense.PRESENT})
# Of the words of a sentence that is nothing but a move, those that may yet be unknown.
_FEW = 0.34


def words_of(source: str, lexicon: Lexicon, dictionary: Dictionary) -> list[Word]:
    words, line, last_end = list[Word](), -1, 0
    for text, start, end, opens_line in tokens_of(source):
        line += opens_line
        written = source[start:end]
        is_hyphened = source[last_end:start] == "-"
        entry = lexicon.looked_up(text, written.lower(), dictionary)
        is_elided = source[end : end + 1] in ("'", "’")
        stands_for = g.SHORTHANDS.get(written.lower())
        if text in g.LETTERS and not is_elided and _BEFORE_A_WORD.match(source, end):
            stands_for = g.LETTERS[text]
        parts = (
            stands_for.split()
            if stands_for
            else [text]
            if entry.is_a_word
            else _parts(text, lexicon)
        )
        for part in parts:
            words.append(
                Word(
                    part,
                    start,
                    end,
                    line,
                    entry if part == text else lexicon.entry(part),
                    index=len(words),
                    is_sign=not part[-1].isalnum(),
                    is_capitalised=written[0].isupper() and not written.isupper(),
                    is_hyphened=is_hyphened,
                    is_elided=is_elided or part is not parts[-1],
                )
            )
        last_end = end
    return words


def _parts(text: str, lexicon: Lexicon) -> list[str]:
    """A phone leaves out apostrophes and letters: `jminscri` is three words."""
    if text[0] == "j":
        for glued, parts in _GLUED.items():
            rest = text.removeprefix(glued)
            verb = rest if lexicon.entry(rest).is_known else lexicon.keywords.slipped(rest)
            if rest != text and len(rest) > 2 and verb and lexicon.entry(verb).tenses:
                return [*parts.split(), verb]
    elif text[0] in _ELIDED and len(text) > _SHORTEST_ELIDED and text[1] in "aeiouh":
        rest = text[1:] if lexicon.entry(text[1:]).is_known else lexicon.keywords.respelt(text[1:])
        if rest and not lexicon.entry(rest).keys.isdisjoint(lexicon.phrases.keys):
            return [text[0], rest]
    return [text]


def mend_spelling(words: list[Word], lexicon: Lexicon) -> None:
    """An old spelling counts anywhere; a slip, only where all around it is a move.

    One that makes another French word is taken only in a sentence with nothing else unknown.
    """
    for sentence in _rough_sentences(words):
        unknown = [word for word in sentence if not (word.entry.is_known or word.term)]
        is_all_play = len(unknown) == 1 and sum(map(lexicon.is_keyword, sentence)) > 1
        for word in unknown:
            is_misplaced = word.index and words[word.index - 1].text in g.DETERMINERS - {"l"}
            is_misplaced = is_misplaced and word.entry.tenses and not word.entry.is_noun
            if word.entry.is_a_word and not (is_all_play or is_misplaced):
                continue
            if not _is_a_name(word, sentence) and (right := lexicon.keywords.respelt(word.text)):
                word.text, word.entry = right, lexicon.entry(right)
        unknown = [word for word in unknown if not word.entry.is_known]
        keywords = sum(map(lexicon.is_keyword, sentence))
        is_terse = (len(sentence) <= 2 and len(unknown) == 1) or (
            len(unknown) <= max(_FEW * len(sentence), 1) and keywords
        )
        for word in unknown:
            is_a_verb, is_a_label = _follows_i(words, word), _is_beside_a_figure(words, word)
            if word.entry.is_a_word and not (is_a_label and len(unknown) == 1 and keywords):
                continue
            if is_a_verb or is_a_label or (is_terse and not _is_a_name(word, sentence)):
                _mend(word, lexicon, is_a_verb=is_a_verb)


def _mend(word: Word, lexicon: Lexicon, *, is_a_verb: bool) -> None:
    right = lexicon.keywords.slipped(word.text) or lexicon.keywords.abridged(word.text)
    if right and (lexicon.entry(right).tenses or not is_a_verb):
        word.text, word.entry, word.is_slip = right, lexicon.entry(right), not is_a_verb


def _rough_sentences(words: list[Word]) -> Iterator[list[Word]]:
    for _, line in groupby(words, lambda word: word.line):
        for ends, run in groupby(
            line, lambda word: word.text in SENTENCE_ENDS or word.text in "()"
        ):
            if not ends:
                yield [word for word in run if not word.is_sign]


def _is_a_name(word: Word, sentence: list[Word]) -> bool:
    """By its capital, in a sentence that does not give one to every other word."""
    others = (one for one in sentence[1:12] if one is not word and not one.entry.is_light)
    return (
        word.is_capitalised
        and word is not sentence[0]
        and not any(one.is_capitalised and one.entry.is_known for one in others)
    )


def _follows_i(words: list[Word], word: Word) -> bool:
    for before in reversed(words[max(word.index - 3, 0) : word.index]):
        if before.text not in g.CLITICS:
            return before.text in ("je", "j")
    return False


def _is_beside_a_figure(words: list[Word], word: Word) -> bool:
    after = [one.text for one in words[word.index + 1 : word.index + 3] if one.text not in ":=."]
    return bool(after) and after[0][-1].isdigit()


def assign_roles(words: list[Word]) -> None:
    """`garde` is a verb after `je`, a noun after `la`, and either by itself."""
    subject_is_near = False
    for index, word in enumerate(words):
        before = words[index - 1] if index and words[index - 1].line == word.line else None
        if word.term or word.is_sign:
            subject_is_near = word.term is not None and NAME in word.term.senses
            subject_is_near &= _opens(words, word.term.words[0]) if word.term else False
            continue
        if word.text == "pa" and before and before.role is Role.VERB:
            word.text = "pas"
        is_after_subject = subject_is_near and before is not None
        if word.text in _BEFORE_A_VERB or (word.text == "elle" and not _is_object(before)):
            subject_is_near = not word.is_hyphened
        elif not (is_after_subject and word.text in _AFTER_A_SUBJECT):
            has_object = any(one.text in _OBJECTS for one in words[index + 1 : index + 2])
            _assign(word, before, is_after_subject=is_after_subject, has_object=has_object)
            subject_is_near = False


def _opens(words: list[Word], word: Word) -> bool:
    """Whether a name may be a subject: no verb or preposition governs it."""
    for before in reversed(words[max(word.index - 3, 0) : word.index]):
        if before.line != word.line or before.is_sign or before.text in ("et", "puis", "que"):
            return True
        if before.text in g.PREPOSITIONS or before.role is not Role.NOUN:
            return False
    return True


def _is_object(before: Word | None) -> bool:
    return before is not None and before.text in g.PREPOSITIONS and before.text != "comme"


def _assign(word: Word, before: Word | None, *, is_after_subject: bool, has_object: bool) -> None:
    is_after_name = before is not None and before.term is not None
    tenses, text = word.entry.tenses, word.text
    is_governed = before is not None and before.role is Role.NOUN and not is_after_subject
    is_determined = is_governed and before is not None and (
        before.text in g.DETERMINERS or before.text in g.ADJECTIVES or before.text[-1].isdigit()
    )  # fmt: skip
    is_after_preposition = is_governed and before is not None and before.text in g.PREPOSITIONS
    if tenses and not word.entry.is_known:
        is_free = not (is_determined or is_after_preposition or (word.is_capitalised and before))
        is_told = bool(tenses - NOT_FINITE) and not word.entry.is_noun and not word.is_capitalised
        if is_after_subject or is_told or (is_free and (not word.entry.is_noun or has_object)):
            word.role, word.tenses = Role.VERB, tenses
        elif is_after_preposition and not word.entry.is_noun:
            word.role, word.tenses = Role.VERB, tenses & NOT_FINITE
    elif not tenses:
        is_french = word.entry.is_known or (word.entry.is_a_word and not is_after_subject)
        if is_french or is_determined or is_after_preposition:
            return
        if ending := None if word.is_capitalised and before else _ENDING.search(text):
            word.role, word.tenses = Role.VERB, frozenset({Tense[ending.lastgroup or ""]})
        elif is_after_subject and not (is_after_name and word.is_capitalised):
            word.role, word.tenses = Role.VERB, _PRESENT
    elif is_after_subject and not (is_after_name and word.entry.is_noun and text != "a"):
        word.role, word.tenses = Role.VERB, tenses
    elif text in g.PREPOSITIONS or text in ("as", "soit", "puis"):
        return
    elif is_after_preposition and before:
        if Tense.INFINITIVE in tenses or (before.text == "en" and Tense.GERUND in tenses):
            word.role, word.tenses = Role.EITHER, tenses & NOT_FINITE
    elif not is_determined or (before and not word.entry.is_noun and _may_lead_a_verb(before)):
        word.role, word.tenses = Role.EITHER, tenses
    elif before and before.text in g.DEFINITE and Tense.INFINITIVE in tenses:
        word.role, word.tenses = Role.EITHER, tenses
    elif before and before.text[-1].isdigit():
        word.role, word.tenses = Role.EITHER, tenses


def _may_lead_a_verb(word: Word) -> bool:
    """`le` is a pronoun too, and an adjective may end a subject."""
    return word.text in g.DEFINITE or word.text == "ce" or word.text not in g.DETERMINERS
