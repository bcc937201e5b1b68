"""`Bertrand joue d4`: what a message says that another player does is no part of its order."""

from parsers.moves.echecs.sketches import MARK, TAKES
from parsers.moves.echecs.words import PLAYS
from parsers.moves.french.mood import clause_before
from parsers.moves.french.names import PARTICLES, TITLES
from parsers.moves.french.narration import Context
from parsers.moves.french.phrases import FIRST_PERSON
from parsers.moves.french.rewriting import rewritten
from parsers.moves.french.text import Span, Text, phrase

# The name of another player, as the subject of a verb.
_ANOTHER = "another_"
_DOES = (
    r"(?:(?:ne|n|lui|me|m|nous|se|s|doit|veut|compte|peut|pourrait|devrait) ){0,3}"
    rf"(?:{PLAYS}|{TAKES}|fait|met|mise|menace|occupe|roque_\w?)"
)
_SUBJECT = phrase(
    rf"[a-z]+(?: -?\d+)?(?: , lui ,| , elle ,| ,(?= {_DOES} (?!m)))?(?= {_DOES}(?!\S))"
)
_HEADING = phrase(r"[a-z]+(?: -?\d+)? :")
_HIS_CLAUSE = phrase(rf"{_ANOTHER}(?: (?!(?:je|j|moi)\b)\w+)*$")
# `d4, Cf3 et Cc3`: the list goes on until another word comes.
_HIS_LIST = phrase(
    rf"{_ANOTHER}(?: (?!(?:je|j|moi)\b)\w+)*? (?:{MARK.pattern})"
    rf"(?: (?:{MARK.pattern}|[,-]|et|x|en))*+$"
)
_FOR_MYSELF = phrase(r"pour (?:moi|ma part)|de mon cote")
_MOST_NAMES = 200


def with_others_marked(text: Text, context: Context) -> Text:
    """`text` is in lexemes."""

    def is_of_a_name(word: str) -> bool:
        return word in TITLES or word in PARTICLES or bool(context.players.having_word(word))

    def names_another(words: Span) -> bool:
        return context.names_another(words.first()) and not words.opening(MARK)

    subjects = [words for words in text.find_all(_SUBJECT) if names_another(words)]
    text = rewritten(text, subjects[:_MOST_NAMES], _ANOTHER)
    headings = [words for words in text.find_all(_HEADING) if names_another(words)][:_MOST_NAMES]
    alone = [words for words in headings if all(map(is_of_a_name, clause_before(words).words))]
    return rewritten(text, alone, _ANOTHER)


def is_anothers(move: Span) -> bool:
    if _ANOTHER not in move.sentence.words or move.after.opening(_FOR_MYSELF):
        return False
    if move.words[0] in FIRST_PERSON:
        return False
    return bool(
        _ANOTHER in move.words
        or clause_before(move).find(_HIS_CLAUSE)
        or move.before.find(_HIS_LIST)
    )
