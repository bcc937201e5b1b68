"""`Oriane avança son pion` reads `je avance mon pion`, if Oriane writes it."""

import re
from collections.abc import Iterator
from itertools import islice

from parsers.moves.french.mood import clause_before
from parsers.moves.french.names import PARTICLES, TITLES, name_words
from parsers.moves.french.narration import Context
from parsers.moves.french.phrases import FIRST_PERSON
from parsers.moves.french.rewriting import rewritten
from parsers.moves.french.text import Span, Text, phrase, run_of

_MOST_NARRATED = 40
_LONGEST_NAME = 6
_OWN = {"son": "mon", "sa": "ma", "ses": "mes", "se": "me"}
_PRESENT = {
    "fit": "fait",
    "prit": "prend",
    "mit": "met",
    "alla": "va",
    "partit": "part",
    "sortit": "sort",
    "courut": "court",
    "envoya": "envoie",
    "deploya": "deploie",
    "jeta": "jette",
}
_SIMPLE_PAST = re.compile(r"(?<=\w\w)e?a$")
_CLITICS = run_of("ne|n|me|m|s|lui")
_THIRD_PERSON_CLITICS = run_of("ne|n|se|s|lui")
# What one takes is the enemy's.
_TAKES = phrase(r"prend|(?:attaqu|captur|mang|tu|elimin)er?")
# With no `son`, `elle va en a4` may be said of a piece.
_HANDLES_ITS_OWN = phrase(r"(?:il|elle) \w+(?: \w+er)? (?:son|sa|ses)")


def in_first_person(
    text: Text, context: Context, verbs: re.Pattern[str], things: re.Pattern[str] | None = None
) -> Text:
    """Where the author is the subject of one of the `verbs`. A name of `things` is not his."""
    tokens, subjects = list(text.tokens), list[Span]()
    for subject in islice(_subjects(text, context), _MOST_NARRATED):
        if things and not subject.past(things).words:
            continue
        deed = _retold(subject.after, context, verbs)
        if deed.whole.past(_CLITICS).opening(verbs) or deed.whole.opening(verbs):
            tokens[subject.end : subject.end + len(deed.tokens)] = deed.tokens
            subjects.append(subject)
    return rewritten(Text(text.source, tokens), subjects, "je") if subjects else text


def is_narrated(words: Span) -> bool:
    """Whether the `je` among these words stands for a name."""
    subjects = (words.since(i).first() for i in range(words.start, words.end))
    return any(s.folded == "je" and s.written.lower() not in FIRST_PERSON for s in subjects)


def narrated_verbs(text: Text, context: Context) -> Iterator[Span]:
    """The word after each of the author's mentions as a subject, be it a known verb or not."""
    for subject in islice(_subjects(text, context), _MOST_NARRATED):
        verb = subject.after.past(_THIRD_PERSON_CLITICS).first()
        if verb.folded.isalpha():
            yield verb


def _subjects(text: Text, context: Context) -> Iterator[Span]:
    """The author's name at the head of a clause, or a pronoun that can be nobody else."""
    own = set(name_words(context.author)) - PARTICLES - TITLES
    is_named = has_company = False
    for index, word in enumerate(text.words):
        here = Span(text, index, index + 1)
        if word in own:
            is_named = is_named or word.isalpha()
            name = Span(text, clause_before(here).start, here.end)
            if _is_the_name(name, own):
                yield name
        elif context.players.having_word(word):
            has_company = True
        elif word in ("il", "elle") and is_named and not has_company and _handles_its_own(here):
            yield here


def _handles_its_own(pronoun: Span) -> bool:
    return bool(pronoun.onwards.opening(_HANDLES_ITS_OWN)) and not clause_before(pronoun).words


def _is_the_name(name: Span, own: set[str]) -> bool:
    """To its last word, and not by its figures alone."""
    if len(name.words) > _LONGEST_NAME or own.intersection(name.after.words[:1]):
        return False
    telling = set(name.words) - PARTICLES - TITLES
    return telling <= own and any(map(str.isalpha, telling))


def _retold(deed: Span, context: Context, verbs: re.Pattern[str]) -> Text:
    """In the present, and with `mon` for `son`, as far as another player's name."""
    tokens, previous = [], ""
    for token in deed.text.tokens[deed.start : deed.end]:
        word = token.word
        present = _PRESENT.get(word) or _SIMPLE_PAST.sub("e", word)
        if context.players.having_word(word):
            tokens.append(token)
            break
        if verbs.fullmatch(present):
            word = present
        elif not _TAKES.fullmatch(previous):
            word = _OWN.get(word, word)
        tokens.append(token._replace(word=word))
        previous = word
    return Text(deed.text.source, tokens)
