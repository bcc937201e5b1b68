"""`Pouvez-vous m’inscrire ?` asks for a deed, not for an answer: it is a polite order."""

from itertools import islice

from parsers.moves.french.mood import clause_before
from parsers.moves.french.narration import Context
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.rewriting import blanked, rewritten
from parsers.moves.french.text import Text, phrase, run_of

_MOST_REQUESTS = 5
_WOULD_YOU = phrase(
    r"(?:(?:pouvez|pourriez|voulez|voudriez) vous|(?:peux|pourrais|veux|voudrais) tu"
    r"|est ce que (?:vous (?:pouvez|pourriez)|tu (?:peux|pourrais))"
    r"|vous (?:pouvez|pourriez)|tu (?:peux|pourrais)"
    r"|auriez vous (?:l|la) (?:obligeance|amabilite|bonte|gentillesse) de?)"
    r"(?: bien| svp| stp| s il (?:vous|te) plait)?"
)
_QUESTION_MARK = phrase(r"\?")
_LEADS_UP = run_of(rf"{POLITENESS}|du coup|finalement|bon|desolee?|pardon")


def with_requests_as_orders(text: Text, context: Context) -> Text:
    """`Pouvez-vous… ?` reads `veuillez… !`, unless it is put to another player."""
    requests = [
        words
        for words in islice(text.find_all(_WOULD_YOU), _MOST_REQUESTS)
        if "?" in words.after.words
        and not clause_before(words).past(_LEADS_UP).words
        and not context.names_another(words.sentence)
    ]
    marks = [mark for words in requests for mark in words.after.find_all(_QUESTION_MARK)]
    text = blanked(text, marks, "!")
    return rewritten(text, requests, "veuillez")
