"""From tokens to words: their spelling put right, and which of them are verbs."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from parsers.french import grammar as g
from parsers.french.folding import plain_punctuation
from parsers.french.lexicon import Dictionary, Lexicon
from parsers.french.model import NAME, Entry, Role, Word
from parsers.french.numbers import SPELT
from parsers.french.spelling import sound
from parsers.french.text import SENTENCE_ENDS, TOKEN, token_of
from parsers.french.verbs import NOT_FINITE, Tense

# From tokens to words: with their spelling put right.

_GLUED = {"j": "j", "jm": "j m", "jem": "je m", "jme": "je me"}
_BEFORE_A_WORD = re.compile(r" [^\W\d]{2}| \d+ (?:en|de) ")
_BEFORE_A_NOUN = (g.DETERMINERS - {"l"}) | {"plein", "pleine"}
_STOPS = frozenset({*SENTENCE_ENDS, *"()[]"})
_MODERN = {"oit": "ait", "ois": "ais", "oient": "aient", "ay": "ai", "ct": "t"}
_OLD_ENDING = re.compile(f"(?:{'|'.join(_MODERN)})$")
_NUMBERS = {sound(number): number for number in SPELT if len(number) > 3}
_ELIDED = "lmds"
_SHORTEST_ELIDED = 4
# Of the words of a sentence that is nothing but a move, those that may yet be unknown.
_FEW = 0.34
_SHORT = 12
_ELIDING = frozenset("'’")

# A token may be several words, each with its entry, and whether it is a sign.
_Parts = tuple[tuple[str, Entry, bool], ...]
# And whether it has a capital.
_Spelling = tuple[_Parts, bool]


def words_of(source: str, lexicon: Lexicon, dictionary: Dictionary) -> list[Word]:
    words, line, last_end = list[Word](), 0, 0
    spelling = _speller(lexicon, dictionary)
    for found in TOKEN.finditer(plain_punctuation(source)):
        start, end = found.span()
        parts, is_capitalised = spelling(found[0])
        if not parts:
            continue
        gap, text = source[last_end:start], parts[0][0]
        is_elided = source[end : end + 1] in _ELIDING
        if "\n" in gap and words:
            line += 1
        if text == "pis" and not (words and words[-1].text == "tant"):
            parts = _entries(["puis"], lexicon)
        elif text in g.LETTERS and not is_elided and _is_a_lone_letter(source, start, end):
            parts = _entries(g.LETTERS[text].split(), lexicon)
        for text, entry, is_sign in parts:
            word = Word(text, start, end, line, entry, len(words), is_sign, is_capitalised)
            word.is_hyphened, word.is_elided = gap == "-", is_elided or text is not parts[-1][0]
            words.append(word)
        last_end = end
    return words


@lru_cache(maxsize=32)
def _speller(lexicon: Lexicon, dictionary: Dictionary) -> Callable[[str], _Spelling]:
    """A cache that is keyed by a string alone is much the quicker."""
    return lru_cache(maxsize=8192)(partial(_spelling, lexicon, dictionary))


def _spelling(lexicon: Lexicon, dictionary: Dictionary, written: str) -> _Spelling:
    is_capitalised = written[0].isupper() and not written.isupper()
    if not (text := token_of(written)):
        return (), is_capitalised
    if shorthand := g.SHORTHANDS.get(written.lower()):
        return _entries(shorthand.split(), lexicon), is_capitalised
    entry = lexicon.looked_up(text, written.lower(), dictionary)
    if entry.is_a_word or (parts := _parts(text, lexicon)) == [text]:
        return ((text, entry, not text[-1].isalnum()),), is_capitalised
    return _entries(parts, lexicon), is_capitalised


def _entries(parts: list[str], lexicon: Lexicon) -> _Parts:
    return tuple((part, lexicon.entry(part), False) for part in parts)


def _is_a_lone_letter(source: str, start: int, end: int) -> bool:
    """`c pas grave`"""
    return end - start == 1 and _BEFORE_A_WORD.match(source, end) is not None


def _parts(text: str, lexicon: Lexicon) -> list[str]:
    """A phone leaves out apostrophes and letters: `jminscri` is three words."""
    modern = _OLD_ENDING.sub(lambda old: _MODERN[old[0]], text)
    if modern != text and lexicon.entry(modern).is_known:
        return [modern]
    if modern != text and (respelt := lexicon.keywords.respelt(modern)):  # `joustoit`
        return [respelt]
    if (number := _NUMBERS.get(sound(text), ""))[:1] == text[0]:
        return [number]
    if text[0] == "j":
        cuts = [
            (lead, text[len(glued) :]) for glued, lead in _GLUED.items() if text.startswith(glued)
        ]
        mended = [(lead, lexicon.keywords.slipped(rest) or "") for lead, rest in reversed(cuts)]
        for lead, verb in (*cuts, *mended):
            if len(verb) > 2 and lexicon.entry(verb).tenses:
                return [*lead.split(), verb]
    elif text[0] in _ELIDED and len(text) > _SHORTEST_ELIDED and text[1] in "aeiouh":
        # Verbs have so many forms that one sounds like almost anything.
        respelt = lexicon.keywords.respelt(text[1:]) or ""
        rest = respelt if lexicon.entry(respelt).is_noun or text[0] != "l" else None
        rest = text[1:] if lexicon.entry(text[1:]).is_known else rest
        if rest and not lexicon.entry(rest).keys.isdisjoint(lexicon.phrases.keys):
            return [text[0], rest]
    return [text]


def mend_spelling(words: list[Word], lexicon: Lexicon) -> None:
    """An old spelling counts anywhere; a slip, only where all around it is a move.

    One that makes another French word is taken only in a sentence with nothing else unknown.
    """
    compounds = {word.index - 1 for word in words if word.is_hyphened and not word.entry.is_known}
    for sentence in _rough_sentences(words):
        unknown = [word for word in sentence if not (word.entry.is_known or word.term)]
        # With another unknown word, as a name does: `anne-laure`.
        unknown = [word for word in unknown if word.index not in compounds]
        if len(unknown) != 1 and all(
            w.entry.is_a_word and not _is_misplaced(words, w) for w in unknown
        ):
            continue
        is_all_play = len(unknown) == 1 and (
            sum(map(lexicon.is_keyword, sentence)) > (len(sentence) > 2)
        )
        for word in unknown:
            if word.entry.is_a_word and not (is_all_play or _is_misplaced(words, word)):
                continue
            if not _is_a_name(word, sentence) and (right := lexicon.keywords.respelt(word.text)):
                word.text, word.entry = right, lexicon.entry(right)
        unknown = [word for word in unknown if not word.entry.is_known]
        keywords = sum(bool(word.term) or lexicon.is_keyword(word) for word in sentence)
        is_terse = len(sentence) <= 3 or (len(unknown) <= max(_FEW * len(sentence), 1) and keywords)
        for word in unknown:
            is_a_verb, is_a_label = _follows_i(words, word), _is_beside_a_figure(words, word)
            is_the_odd_one = len(unknown) == 1 and keywords > (0 if is_a_label else 1)
            is_the_odd_one &= is_a_label or (
                len(sentence) <= _SHORT and keywords * 3 >= len(sentence)
            )
            is_the_odd_one &= is_a_verb or not _is_a_verb_in_its_place(words, word)
            if word.entry.is_a_word and not is_the_odd_one:
                continue
            if is_a_verb or is_a_label or (is_terse and not _is_a_name(word, sentence)):
                may_be_short = is_a_label or not word.is_capitalised
                _mend(word, lexicon, is_a_verb=is_a_verb, may_be_short=may_be_short)


def _is_misplaced(words: list[Word], word: Word) -> bool:
    """A verb, after an article."""
    is_a_verb = bool(word.entry.tenses) and not word.entry.is_noun
    return is_a_verb and word.index > 0 and words[word.index - 1].text in _BEFORE_A_NOUN


def _is_a_verb_in_its_place(words: list[Word], word: Word) -> bool:
    return bool(word.entry.tenses) and word.index > 0 and words[word.index - 1].text in g.REFLEXIVES


def _mend(word: Word, lexicon: Lexicon, *, is_a_verb: bool, may_be_short: bool) -> None:
    slipped = lexicon.keywords.slipped
    right = slipped(word.text) or slipped(word.text.removesuffix("s"))
    right = right or (lexicon.keywords.abridged(word.text) if may_be_short else None)
    if word.is_hyphened and not right:
        right = lexicon.keywords.slipped_in_a_compound(word.text)
    if right and (lexicon.entry(right).tenses or not is_a_verb):
        word.text, word.entry, word.is_slip = right, lexicon.entry(right), not is_a_verb


def _rough_sentences(words: list[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    for word in words:
        if sentence and (word.text in _STOPS or word.line != sentence[0].line):
            yield sentence
            sentence = []
        if not word.is_sign:
            sentence.append(word)
    yield sentence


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


# Which words are verbs, and in what tense.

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
        if word.term or word.is_sign:
            subject_is_near = word.term is not None and NAME in word.term.senses
            subject_is_near &= _opens(words, word.term.words[0]) if word.term else False
            continue
        before = words[index - 1] if index and words[index - 1].line == word.line else None
        if word.text == "pa" and (_may_be_denied(before) or _leads_to(words, word, g.OF)):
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


def _may_be_denied(word: Word | None) -> bool:
    return word is not None and (word.role is Role.VERB or word.text == "non")


def _leads_to(words: list[Word], word: Word, sequels: frozenset[str]) -> bool:
    before = words[word.index - 1].text if word.index else ""
    following = words[word.index + 1 : word.index + 2]
    return not before[-1:].isdigit() and any(one.text in sequels for one in following)


def _is_no_preposition(words: list[Word], word: Word) -> bool:
    """`ma nièce a 8`, `mon échoppe a brûlé`, `ma sœur entre`"""
    if word.text not in ("a", "entre") or not 0 < word.index < len(words) - 1:
        return False
    before, after = words[word.index - 1], words[word.index + 1]
    is_done = after.entry.tenses == {Tense.PARTICIPLE} and before.role is Role.NOUN
    # `à le` is no French, unless an infinitive follows.
    is_done |= after.text in ("le", "les") and not any(
        Tense.INFINITIVE in one.entry.tenses for one in words[after.index + 1 : after.index + 2]
    )
    is_someone = before.text in g.COMPANIONS | g.EPITHETS
    is_someone |= word.text == "a" and before.term is not None and NAME in before.term.senses
    return is_someone if word.text == "entre" else is_done or (is_someone and after.text.isdigit())


def _is_coordinated(words: list[Word], word: Word) -> bool:
    """`il s'incline et l'invite à danser`"""
    if not word.entry.tenses or words[word.index - 1].text != "l":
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
    is_determined = is_governed and before is not None and not _is_a_suffix(before) and (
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


def _is_a_suffix(word: Word) -> bool:
    """`ce taureau-là`, `garde-le`"""
    return word.is_hyphened and word.text in g.DEFINITE


def _may_lead_a_verb(before: Word, word: Word) -> bool:
    """`le` is a pronoun too, and an adjective or a figure may end a subject."""
    if before.text[-1].isdigit():
        return True
    if before.text in g.DEFINITE and Tense.INFINITIVE in word.entry.tenses:
        return True
    is_open = before.text in g.DEFINITE or before.text not in g.DETERMINERS
    is_open |= before.text == "ce" and word.entry.is_light
    return is_open and not word.entry.is_noun
