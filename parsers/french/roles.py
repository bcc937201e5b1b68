"""Which words are verbs, and in what tense."""

import re

from parsers.french import grammar as g
from parsers.french.model import NAME, Role, Word
from parsers.french.verbs import NOT_FINITE, Tense

# Forms of a verb too, but never in a post.
_NO_VERBS = frozenset("plus sus as soit puis".split())
_BEFORE_A_VERB = frozenset("je j tu il on ils elles ne n me m te se s qui".split())
_AFTER_A_SUBJECT = g.DEFINITE | {"lui", "leur", "y", "en", "vous", "nous", "t"}
_ENDING = re.compile(
    r"..(?:(?P<CONDITIONAL>[ei]rai[st])|(?P<FUTURE>[ei]rai)|(?P<IMPERFECT>ai[st]|aient)"
    r"|(?P<SIMPLE_PAST>[^aeou]a|erent|ssit|[^aeiou]ut)|(?P<YOU>[^hn]ez|.nez|chez))$"
)
_OBJECTS = g.DEFINITE | g.MY | g.HIS | g.YOUR | g.INDEFINITE - {"des"} | {"moi"}
_PRESENT = frozenset({Tense.PRESENT})


def assign_roles(words: list[Word]) -> None:
    """`garde` is a verb after `je`, a noun after `la`, and either by itself."""
    subject_is_near = False
    for index, word in enumerate(words):
        before = words[index - 1] if index and words[index - 1].line == word.line else None
        if word.term or word.is_sign:
            subject_is_near = word.term is not None and NAME in word.term.senses
            subject_is_near &= _opens(words, word.term.words[0]) if word.term else False
            continue
        if word.text == "pa" and before and (before.role is Role.VERB or before.text == "non"):
            word.text = "pas"
        is_after_subject = subject_is_near and before is not None
        if word.text in _BEFORE_A_VERB or (word.text == "elle" and not _is_object(before)):
            subject_is_near = not word.is_hyphened
        elif not (is_after_subject and word.text in _AFTER_A_SUBJECT):
            if word.entry.is_known and not word.entry.tenses:
                subject_is_near = False
                continue
            has_object = word is not words[-1] and words[index + 1].text in _OBJECTS
            is_after_subject |= _is_no_preposition(words, word) or _is_coordinated(words, word)
            _assign(word, before, is_after_subject=is_after_subject, has_object=has_object)
            # A capital, on a word that is no French, at the head of a sentence: a stranger's name.
            is_unknown = not (word.entry.is_a_word or word.entry.is_known)
            subject_is_near = word.is_capitalised and is_unknown and _opens(words, word)


def _is_no_preposition(words: list[Word], word: Word) -> bool:
    """`ma nièce a 8`, `mon échoppe a brûlé`, `ma sœur entre`"""
    if word.text not in ("a", "entre") or not 0 < word.index < len(words) - 1:
        return False
    before, after = words[word.index - 1], words[word.index + 1]
    is_done = after.entry.tenses == {Tense.PARTICIPLE} and before.role is Role.NOUN
    is_someone = before.text in g.COMPANIONS | g.EPITHETS
    return is_someone if word.text == "entre" else is_done or (is_someone and after.text.isdigit())


def _is_coordinated(words: list[Word], word: Word) -> bool:
    """`il s'incline et l'invite à danser`"""
    if not word.entry.tenses:
        return False
    near = [one.text for one in words[max(word.index - 2, 0) : word.index + 2]]
    return near[:2] == ["et", "l"] and near[3:] == ["a"] and bool(word.entry.tenses - NOT_FINITE)


def _opens(words: list[Word], word: Word) -> bool:
    """Whether a name may be a subject: no verb or preposition governs it."""
    for before in reversed(words[max(word.index - 3, 0) : word.index]):
        if before.line != word.line or before.is_sign or before.text in ("et", "puis", "que"):
            return True
        if before.text in g.PREPOSITIONS - {"comme"} or before.role is not Role.NOUN:
            return False
    return True


def _is_object(before: Word | None) -> bool:
    return before is not None and before.text in g.PREPOSITIONS and before.text != "comme"


def _assign(word: Word, before: Word | None, *, is_after_subject: bool, has_object: bool) -> None:
    tenses, text = word.entry.tenses, word.text
    is_after_name = before is not None and before.term is not None
    if text in _NO_VERBS and not (is_after_subject and text != "plus"):
        return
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
        is_french = word.entry.is_a_word and not is_after_subject
        if is_french or is_determined or is_after_preposition:
            return
        if ending := None if word.is_capitalised and before else _ENDING.search(text):
            word.role, word.tenses = Role.VERB, frozenset({Tense[ending.lastgroup or ""]})
        elif is_after_subject and not (is_after_name and word.is_capitalised):
            word.role, word.tenses = Role.VERB, _PRESENT
    elif is_after_subject and not (is_after_name and word.entry.is_noun and text != "a"):
        word.role, word.tenses = Role.VERB, tenses
    elif text in g.PREPOSITIONS:
        return
    elif is_after_preposition and before:
        if Tense.INFINITIVE in tenses or (before.text == "en" and Tense.GERUND in tenses):
            word.role, word.tenses = Role.EITHER, tenses & NOT_FINITE
    elif not is_determined or (before and _may_lead_a_verb(before, word)):
        word.role, word.tenses = Role.EITHER, tenses


def _may_lead_a_verb(before: Word, word: Word) -> bool:
    """`le` is a pronoun too, and an adjective or a figure may end a subject."""
    if before.text[-1].isdigit():
        return True
    if before.text in g.DEFINITE and Tense.INFINITIVE in word.entry.tenses:
        return True
    is_open = before.text in g.DEFINITE or before.text not in g.DETERMINERS
    is_open |= before.text == "ce" and word.entry.is_light
    return is_open and not word.entry.is_noun
