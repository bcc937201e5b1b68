"""Whether a post gives the answer to a question, and no other."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from parsers.french.grammar import ADVERBS, PREPOSITIONS, TITLES
from parsers.french.names import Names
from parsers.french.numbers import NUMBER, number_in
from parsers.french.spelling import SHORTEST_FORGIVEN
from parsers.french.text import Text, phrase

_LONGEST_POST = 60
_ARTICLES = frozenset("le la les l un une des du de d au aux".split())
_CHATTER = TITLES | frozenset(
    """c ce ca cela est etait sont serait sera s il elle ils on y en a ai as j je me m moi ma
    mon agit crois pense dirais dis dirai tente propose parie reponds repond reponse
    souviens sais semble parait suppose que qu qui bien sur sure certain certaine
    evidemment surement certainement forcement probablement naturellement peut etre doit
    doute sans aucun hesiter hesitation avis hasard facile fastoche trop tres euh heu hum
    hmm hmmm ah oh ha eh he ben bah bon alors donc allez oui ouais ok voila voyons enfin
    mais et pardi parbleu morbleu tiens hop vite lol mdr xd bonjour bonsoir salut coucou
    merci svp stp heraut arbitre tous tout monde sait cher chere grand grande celebre
    fameux fameuse vieux belle notre avec pour par dans vers cette fois coup plutot
    finalement pardon oups desole desolee appelle nomme an annee ville fleuve roi reine
    pays simple simplement evident entendu yes preums memoire espere trouve comme
    toujours connu classique cathedrale cite capitale ile mer ocean foret planete
    empereur jdirais jcrois jpense bonne premier premiere""".split()
)
# Said in any conversation, these are no slips: `perdu !` is not the Pérou.
_EVERYDAY = _CHATTER | frozenset(
    """perdu marche suivre mortel date tante sante remis refus revus verre verte table salle sale
    gueule libre titre mienne tienne peine veine batard bavard veuve radin monte etais""".split()
)
# What follows one of these is offered as an answer.
_SECOND_GUESS = frozenset("serait sera etre dirais dis tente propose plutot".split())
_OFFERS = _SECOND_GUESS | {"est", "etait", "a", "en"}
_DENIALS = frozenset("pas ni jamais sauf".split())
_ALTERNATIVES = frozenset("ou soit sinon voire".split())
_HARMLESS = phrase(
    r"n est ce pas|si je ne (?:me trompe|m abuse)(?: pas)?|(?:je (?:ne )?suis )?pas (?:tres )?sure?"
    r"|si (?:ma memoire est bonne|mes souvenirs sont (?:bons|exacts)|je me (?:souviens|rappelle))"
    r"|(?:ne (?:serait|sera)(?: ce)?|(?:ce|ca) (?:serait|sera)) pas(?= (?:\w+ ){1,6}\?)"
    r"|sauf erreur|pourquoi pas|n[oa]n(?= \?)|(?<=[,.!…] )non(?= ,)|^(?:ah )?non(?= ,)"
)
_NUMBER = phrase(rf"\d{{1,3}}(?: \d{{3}})+|{NUMBER}")
_APOSTROPHE = re.compile("['’]")
_ROMAN = re.compile("[ivxlcdm]+")


class _Word(NamedTuple):
    folded: str
    clause: int
    is_capitalised: bool


def is_right(text: Text, question: str, answers: Sequence[str], players: Names) -> bool:
    if len(text.words) > _LONGEST_POST:
        return False
    found: set[int] = set()
    spellings = [_words(Text.of(answer)) for answer in answers]
    # `La`, the note, is nothing but an article.
    bare = [Text.of(a).words for a, words in zip(answers, spellings, strict=True) if not words]
    if [word for word in text.words if word.isalnum()] in filter(None, bare):
        return True
    words = _words(text)
    for spelling in filter(None, [*spellings, *map(_run_together, answers)]):
        for start in range(len(words) - len(spelling) + 1):
            place = range(start, start + len(spelling))
            if all(_fits(words[i].folded, w.folded) for i, w in zip(place, spelling, strict=True)):
                found.update(place)
    if not found:
        return False
    asked = {word.folded for word in _words(Text.of(question))}
    return not _is_hedged(words, found, asked, players)


def _run_together(answer: str) -> list[_Word]:
    """`Jeanne darc`"""
    return _words(Text.of(_APOSTROPHE.sub("", answer)))


def _is_hedged(words: list[_Word], found: set[int], asked: set[str], players: Names) -> bool:
    """Whether any other word denies the answer, or may be a second one."""
    own = {words[index].clause for index in found}
    others = {index: word for index, word in enumerate(words) if index not in found}
    strange = {
        index: word
        for index, word in others.items()
        if word.folded not in _CHATTER | asked and not players.having_word(word.folded)
    }
    prose = {
        word.clause
        for index, word in others.items()
        if index not in strange and word.folded != "et"
    }
    if any(word.folded in _ALTERNATIVES | _DENIALS | {"non"} for word in others.values()):
        return True
    # He gives a name its capital, and so would another's.
    if any(words[index].is_capitalised for index in found if index):
        strange = {index: word for index, word in strange.items() if word.is_capitalised}
    # What leads up to `c'est Reims` is no answer, unless it is put as one.
    if "est" in [word.folded for word in words[max(min(found) - 2, 0) : min(found)]]:
        strange = {
            index: word
            for index, word in strange.items()
            if index > min(found)
            or (index and (word.is_capitalised or words[index - 1].folded == "est"))
        }
    is_a_figure = any(words[index].folded[-1].isdigit() for index in found)
    # A second guess is put as the first was: `à Paris à Reims`, and not `Reims, on l'a vu`.
    leads = _SECOND_GUESS | {words[index - 1].folded for index in found if index} & _OFFERS
    return any(
        (word.is_capitalised and word.folded not in ADVERBS | PREPOSITIONS)
        or (is_a_figure and word.folded[-1].isdigit())
        or word.clause not in prose
        or (index > 0 and words[index - 1].folded in leads and index - 2 not in strange)
        or (word.clause in own and not found.isdisjoint((index - 1, index + 1)))
        for index, word in strange.items()
    )


def _words(text: Text) -> list[_Word]:
    """Without articles, and with numbers in figures, however they were written."""
    skipped = {i for span in text.find_all(_HARMLESS) for i in range(span.start, span.end)}
    figures = {}
    for number in text.find_all(_NUMBER):
        is_spelt = number.folded[0].isalpha()
        value = str(int(number_in(number.words))) if is_spelt else "".join(number.words)
        figures[number.start] = value.replace(".", ",")
        skipped.update(range(number.start + 1, number.end))
    words, clause = [], 0
    for index, token in enumerate(text.tokens):
        is_word = token.word[-1].isalnum()
        clause += token.opens_line or token.word == "et" or not is_word
        if is_word and index not in skipped and token.word not in _ARTICLES:
            written = text.source[token.start : token.end]
            words.append(_Word(figures.get(index, token.word), clause, written.istitle()))
    return words


def _fits(written: str, expected: str) -> bool:
    is_number = not expected.isalpha() or _ROMAN.fullmatch(expected)
    slips = 0 if is_number or len(expected) < SHORTEST_FORGIVEN or written in _EVERYDAY else 1
    return OSA.distance(written, expected, score_cutoff=1) <= slips
