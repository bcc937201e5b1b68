"""The question with which a text ends."""

from service.hints.words import Words, bare_prose
from service.rules.core.findings import Passage

_LONGEST_TAG = 12


def closing_question(text: str, words: Words) -> Passage | None:
    """It may be followed by a tag: `M’accorderez-vous cette danse ? demanda-t-il.`"""
    mark = bare_prose(text).rfind("?")
    asked = [word for word in words if word.start < mark]
    if not asked or not _is_tag(words[len(asked) :]):
        return None
    first = len(asked) - 1
    while first and not _opens_speech(asked, first):
        first -= 1
    return Passage(asked[first].start, mark + 1)


def _is_tag(words: Words) -> bool:
    if not words:
        return True
    inverted = any(word.gap == "-" or word.may_be_name for word in words[1:4])
    same_sentence = not words[0].capitalised and not any(w.follows_full_stop for w in words[1:])
    return inverted and same_sentence and len(words) <= _LONGEST_TAG


def _opens_speech(words: Words, index: int) -> bool:
    """A sentence may run over several lines of verse."""
    word = words[index]
    new_speaker = "\n" in word.gap and ("-" in word.gap or word.gap.count("\n") > 1)
    return word.capitalised and (word.follows_full_stop or new_speaker or "«" in word.gap)
