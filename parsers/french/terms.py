"""Finding what the game knows among a message's words: names, notations, numbers and phrases."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from operator import attrgetter

from parsers.french import grammar as g
from parsers.french.folding import plain_punctuation
from parsers.french.grammar import Marker
from parsers.french.lexicon import MARKERS, Lexicon
from parsers.french.model import NAME, NUMBER, Role, Term, Word
from parsers.french.names import HONOURS, PARTICLES, Named, Names, name_words
from parsers.french.numbers import SPELT, number_in
from parsers.french.spelling import Keywords
from parsers.french.text import SENTENCE_ENDS

_LONGEST_NAME = 8
# In words: further on, a title may well be another's.
_OPENING = 40
# Those that are no word, and no lone letter.
_ROMAN = {"ii": 2, "iii": 3, "iv": 4, "vi": 6, "vii": 7, "viii": 8, "ix": 9}
_ORDINALS = "premier deuxieme troisieme quatrieme cinquieme sixieme".split()
_IN_WORDS = frozenset({*SPELT, *_ROMAN, *_ORDINALS})
_YOU = g.YOU | g.YOUR | {"t"}
# In words, from a name to the `vous` that shows it called: `Isaut, ma mie, je vous…`
_A_CALL = 12
# `j'invite [Garde] Bertille`, of one who has yet to sign up.
_TAGGED = re.compile(r"(?<=[a-zà] )\[([A-ZÉ][a-zé]{1,12})\](?= ?[A-ZÉ])")
_HANDLE = re.compile(r"(?<!\w)[^\W\d_]{1,20}(?:_[^\W_]{1,20}){1,5}(?!\w)")
_AFTER_ONE = frozenset("en point pt et de a pour dans va".split())
_FIGURE = re.compile(r"[+-]?\d+(?:[.,]\d)?")
_SIGNS = re.compile(r"[^\w\s'’-]")


@dataclass(frozen=True)
class Figure:
    """A number. One that is `signed` is points added, never a total."""

    value: float
    signed: bool = False

    def __str__(self) -> str:
        return f"{self.value:{'+' if self.signed else ''}g}".replace(".", ",")


def names_disarmed(source: str, players: Names, author: str) -> str:
    """The signs in `[Garde] Bertille` open no remark. Keeps the length, and so every offset."""
    source = _TAGGED.sub(r" \1 ", source)
    for name in {author, *(name for _, name in players.items())}:
        if _SIGNS.search(name) and name_words(name):
            source = re.sub(re.escape(name), _SIGNS.sub(" ", name), source, flags=re.IGNORECASE)
    return source


def find_names(source: str, words: list[Word], players: Names, author: str) -> None:
    """In full, else by a word of one that is no common word."""
    own = Names({0: author})
    spellings = defaultdict[str, list[list[str]]](list)
    for name in (author, *(name for _, name in players.items())):
        parts = name_words(name)
        for part in parts:
            spellings[part].append(parts)
    near = Keywords([part] for part in spellings if part not in HONOURS | PARTICLES)
    for word in words:
        if not word.entry.is_a_word and len(word.text) > 4 and word.text not in spellings:
            if (meant := near.slipped(word.text)) and not players.named(word.text).keys:
                _claim(Term([word], {NAME: players.spelt_out(players.named(meant))}))
                word.is_slip = True
        elif word.text in spellings and not word.term:
            runs = (_run(words, word, parts) for parts in spellings[word.text])
            run = max(runs, key=len)
            if run:
                written = source[run[0].start : run[-1].end]
                named = players.spelt_out(players.named(written, beginnings=False))
                is_author = named.written == author or (
                    not named.keys and bool(own.named(written, beginnings=False).keys)
                )
                _claim(Term(run, {NAME: named}, is_author))


def find_alias(words: list[Word], alias: str, author: str) -> None:
    """`Le milicien avance` and `mon milicien` tell of the author's own."""
    parts = name_words(alias)
    for article, word in pairwise(words) if parts else ():
        opens = article.index == 0 or words[article.index - 1].is_sign
        is_his = article.text in g.MY or (opens and article.text in g.DEFINITE)
        if is_his and word.text == parts[0] and not word.term:
            _claim(Term(_run(words, word, parts) or [word], {NAME: Named(author, ())}, True))


def find_title(words: list[Word], author: str) -> None:
    """`Le bon frère hésita`, from Frère Odilon."""
    title = name_words(author)[:1]
    bare = (w for w in words[:_OPENING] if w.text in title or not w.among(g.ADJECTIVES))
    for article, word in (pair for pair in pairwise(bare) if pair[1].text in title):
        opens = article.index == 0 or words[article.index - 1].text in SENTENCE_ENDS | {","}
        is_alone = not any(
            one.is_capitalised or one.text in g.OF for one in words[word.index :][:2]
        )
        # `le frère cellérier`
        is_alone &= all(
            one.is_sign or one.entry.is_light or one.entry.tenses
            for one in words[word.index + 1 : word.index + 2]
        )
        if opens and article.text in g.DEFINITE and is_alone:
            _claim(Term([word], {NAME: Named(author, ())}, True))


def _run(words: list[Word], first: Word, parts: list[str]) -> list[Word]:
    """The words from `first` on that spell this name, or a telling part of it."""
    start, run = parts.index(first.text), list[Word]()
    for word, part in zip(words[first.index :][:_LONGEST_NAME], parts[start:], strict=False):
        if word.text.lstrip("+-") != part or word.line != first.line:
            break
        run.append(word)
    if len(run) == len(parts) and (len(run) > 1 or not first.entry.is_light):
        return run
    following = words[run[-1].index + 1 : run[-1].index + 2] if run else []
    if len(run) > 1 and run[-1].text in PARTICLES and any(w.is_capitalised for w in following):
        return [*run, *following]  # `Renaud de Dampierre` is not the Renaud who is `de Coucy`
    while run and run[-1].text in PARTICLES:
        run.pop()
    is_proper = first.is_capitalised and first.index > 0 and not words[first.index - 1].is_sign
    is_telling = first.text.isalpha() and len(first.text) > 2 and first.text not in HONOURS
    return run if is_telling and (is_proper or not first.entry.is_known) else []


def find_handles(source: str, words: list[Word], players: Names) -> None:
    """`la_belle_Ysa` is one name, whatever words it is made of."""
    for found in _HANDLE.finditer(source) if "_" in source else ():
        run = _within(words, found)
        if run and not any(word.term for word in run):
            _claim(Term(run, {NAME: players.spelt_out(players.named(found[0]))}))


def find_notations(source: str, words: list[Word], lexicon: Lexicon) -> None:
    plain = plain_punctuation(source) if lexicon.notations else source
    for kind, pattern in lexicon.notations:
        for found in pattern.finditer(plain):
            run = _within(words, found)
            if run and not any(word.term for word in run):
                _claim(Term(run, {kind: found}))
                for word in run:  # the `J` of `J10` is no pronoun
                    word.text = word.text.upper()


def _within(words: list[Word], found: re.Match[str]) -> list[Word]:
    first, end = (bisect_left(words, at, key=attrgetter("start")) for at in found.span())
    return words[first:end]


def find_phrases(source: str, words: list[Word], lexicon: Lexicon, players: Names) -> None:
    """The game's own come first; then French's, numbers, and what looks like a name."""
    for word in words:
        if word.term and len(word.term.words) == 1 and (both := lexicon.term_at(words, word.index)):
            word.term.senses |= both.senses if len(both.words) == 1 else {}
        if word.term or word.is_within:
            continue
        keys = word.entry.keys
        if lexicon.firsts.isdisjoint(keys):
            _claim_number_or_stranger(source, words, word, players)
            continue
        term = (
            None if lexicon.phrases.firsts.isdisjoint(keys) else lexicon.term_at(words, word.index)
        )
        marker = None if MARKERS.firsts.isdisjoint(keys) else MARKERS.at(words, word.index)
        if marker and Marker.RETRACTS in marker[1] and _has_an_object(words, marker[0][-1]):
            marker = None  # `pas question de charger` only denies what follows
        if word.text in ("attends", "attend") and word.role is Role.VERB:
            marker = None
        if marker and Marker.BECAUSE in marker[1] and not _is_a_label(words, word):
            term = None  # `car`, for the Charisme
        if word.text == "est" and word.index and words[word.index - 1].text == "c":
            marker = None  # `c'est ce que je sais faire` asks nothing
        if marker and marker[0] == [word] and source[word.start : word.end].lower() == "où":
            marker = [word], {Marker.WHILE: None}
        if marker and (term is None or marker[0][-1].index >= term.end):
            for part in marker[0]:
                part.markers, part.is_within = tuple(marker[1]), part is not word
                if part.role is Role.EITHER and len(marker[0]) > 1:  # `tout compte fait`
                    part.role, part.tenses = Role.NOUN, frozenset()
        elif term:
            _claim(term)
        else:
            _claim_number_or_stranger(source, words, word, players)


def _claim_number_or_stranger(source: str, words: list[Word], word: Word, players: Names) -> None:
    is_a_number = word.text in _IN_WORDS or word.text[-1].isdigit()
    if is_a_number and (number := _number_at(source, words, word)):
        _claim(number)
    elif not word.entry.is_known and (run := _stranger_at(words, word)):
        written = source[word.start : run[-1].end]
        _claim(Term(run, {NAME: players.spelt_out(players.named(written))}))


def _is_a_label(words: list[Word], word: Word) -> bool:
    near = [*words[max(word.index - 2, 0) : word.index], *words[word.index + 1 : word.index + 3]]
    ahead = next((one for one in near if one.index > word.index and one.text not in ":=."), None)
    is_last = ahead is None or ahead.is_sign or ahead.line != word.line
    return any(one.text[-1].isdigit() for one in near if one is ahead or is_last)


def _has_an_object(words: list[Word], word: Word) -> bool:
    leads = g.DEFINITE | g.MY | {"de", "d"} if word.text == "oubliez" else {"de", "d"}
    return any(one.text in leads for one in words[word.index + 1 : word.index + 2])


def _claim(term: Term) -> None:
    for word in term.words:
        word.term, word.is_within = term, word is not term.words[0]


def _number_at(source: str, words: list[Word], word: Word) -> Term | None:
    if word.text[-1].isdigit() and not _FIGURE.fullmatch(word.text):  # `½`
        return None
    if word.text[-1].isdigit():
        # The dash of `Force-8`, or of a list's `- 8`, is no minus sign.
        is_tied = word.text[0] == "-" and source[word.start - 1 : word.start].isalnum()
        value = number_in([word.text[is_tied:]])
        return Term([word], {NUMBER: Figure(value, word.text[0] in "+-" and not is_tied)})
    if word.text in _ORDINALS and any(
        one.text == "niveau" for one in words[word.index + 1 : word.index + 2]
    ):
        return Term([word], {NUMBER: Figure(_ORDINALS.index(word.text) + 1)})
    if word.text in _ROMAN:
        return Term([word], {NUMBER: Figure(_ROMAN[word.text])})
    if word.text not in SPELT:
        return None
    run = [word]
    for following in words[word.index + 1 : word.index + 5]:
        if not (following.text in SPELT and (following.is_hyphened or run[-1].text == "cent")):
            break
        run.append(following)
    after = words[word.index + 1] if word.index + 1 < len(words) else None
    is_counted = after is None or after.is_sign or after.text in _AFTER_ONE
    is_counted = is_counted or (after is not None and after.line != word.line)
    sequel = [one.text for one in words[word.index + 1 : word.index + 3]]
    is_counted |= sequel[:1] == ["seul"] and sequel[-1] in _AFTER_ONE
    is_a_pronoun = word.index > 0 and words[word.index - 1].text in ("l", "quelqu")
    if word.text in g.INDEFINITE and (is_a_pronoun or not is_counted):
        return None
    return Term(run, {NUMBER: Figure(number_in([one.text for one in run]))})


def _stranger_at(words: list[Word], word: Word) -> list[Word] | None:
    """Someone who does not play, known by a capital or a title."""
    before = words[word.index - 1] if word.index else None
    if not (word.is_capitalised or (before and before.text in g.TITLES)):
        return None
    following = words[word.index + 1 : word.index + 2]
    if word.is_capitalised and any(one.is_hyphened and one.is_capitalised for one in following):
        return name_from(words, word)
    is_called = any(one.text in (",", "je") for one in following) and not word.entry.is_a_word
    call = takewhile(
        lambda one: one.text not in SENTENCE_ENDS, words[word.index : word.index + _A_CALL]
    )
    is_called = is_called and any(one.text in _YOU for one in call)
    if word.is_capitalised and is_called:  # `Mélisende je t'invite`
        return [word]
    if before is None or before.line != word.line:
        return None
    is_titled = before.text in g.TITLES and word.role is Role.NOUN
    is_titled &= not word.text.endswith("ment")
    opens = before.is_sign and before.text not in ",:"
    if not (is_titled or (word.is_capitalised and not opens)):
        return None
    return name_from(words, word)


def name_from(words: Sequence[Word], first: Word) -> list[Word]:
    """The words that may make one name with the first: `Anne-Laure de Coucy`."""
    run, particles = [first], list[Word]()
    for word in words[first.index + 1 : first.index + _LONGEST_NAME]:
        is_tied = word.start - (particles or run)[-1].end == 1 and word.is_hyphened
        if word.line != first.line or word.is_sign:
            break
        if (
            is_tied
            or word.start == run[-1].end
            or (word.is_capitalised and not word.entry.is_known)
        ):
            run, particles = [*run, *particles, word], []
        elif word.text in PARTICLES:
            particles.append(word)
        else:
            break
    return run
