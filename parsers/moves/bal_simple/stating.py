"""Whether the author himself invites, presents or accepts, here and now."""

import re
from collections.abc import Iterator
from itertools import islice

from parsers.moves.french.mood import (
    CLAUSE_BREAK,
    LATER,
    clause_before,
    is_meant,
)
from parsers.moves.french.narration import Context, is_anothers_speech, is_authors_deed
from parsers.moves.french.phrases import FIRST_PERSON, WISH
from parsers.moves.french.rewriting import without
from parsers.moves.french.text import Span, Text, phrase

# They bound the work on a post that does nothing but repeat itself.
_MOST_VERBS = 20
_MOST_STATED = 4
_LEADS_UP = phrase(
    rf"(?:{WISH}|vient|veut|souhaita\w*|decida\w* d?e?|va|alla|ose|osa|afin d?e?|pour|choisis d?e?"
    r"|(?:honneur|plaisir|joie|audace|permet\w*(?: moi)?|permit|empress\w+|heureu\w+"
    r"|ravie?|honoree?) d?e?)"
    r"(?: (?:donc|bien|alors|plutot|aussi|\w+ment))?(?: (?:vous|te|t|l|la|me|se))?$"
)
_ASKS_LEAVE = phrase(r"permettez moi")
_NOT_THE_DOER = frozenset(
    "votre ton m me nous a ai as avez ont est suis un mon son les cet l en".split()
)
# `si elle le veut bien` is a courtesy, and makes nothing depend on anything.
_IF_WILLING = phrase(
    r"(?:si|s)(?= (?:elle|il|vous|la dame|celle ci|celui ci) (?:\w+ ){0,3}"
    r"(?:veu[tx]|voulez|accept\w+|daign\w+|consent\w*|permet\w*|agre\w+|souhait\w+|libre|accord"
    r"|inscri\w+|vient|venez)| (?:le coeur|cela|ca) (?:lui|vous) (?:en dit|plait|agree|convient))"
)
_IF_SOMEONE = phrase(r"(?<!\bmeme )si \w+(?= \w)")
_OF_SOMEONE = phrase(r"de|d|du")
_NOT_YET = phrase(r"apres|ensuite|tout a l heure|un jour|prochaine?(?:ment)?")


def without_courtesies(text: Text) -> Text:
    return without(text, text.find_all(_IF_WILLING))


def stated_verbs(
    text: Text, pattern: re.Pattern[str], context: Context, signing_up: bool
) -> Iterator[Span]:
    """The group `verb`, `offer` or `tersely` of `pattern` holds the verb; a label has none."""
    verbs = islice(text.find_all(pattern), _MOST_VERBS)
    return islice((v for v in verbs if _is_stated(v, context, signing_up)), _MOST_STATED)


def _is_stated(words: Span, context: Context, signing_up: bool) -> bool:
    own_clause = (clause_before(words), words.after.until(CLAUSE_BREAK))
    if not is_meant(words) or any(part.find(LATER) for part in own_clause):
        return False
    if any(words.text.is_capitalised(one.end - 1) for one in own_clause[1].find_all(_IF_SOMEONE)):
        return False
    verb = (
        words.group_if_any("verb") or words.group_if_any("offer") or words.group_if_any("tersely")
    )
    if verb is None:
        return not clause_before(words).words and not is_anothers_speech(words, context)
    form = verb.words[0]
    if form.endswith("erai") and any(part.find(_NOT_YET) for part in own_clause):
        return False
    if words.words[0] in FIRST_PERSON or (signing_up and words.before.words[-2:] == ["j", "ai"]):
        return not is_anothers_speech(words, context)
    if form.endswith(("er", "ir", "re")) and form != "offre":
        if not verb.before.find(_LEADS_UP):
            return False
        if words.before.find(_ASKS_LEAVE):
            return True
    elif (form == "invite" and words.after.opening(_OF_SOMEONE)) or (
        not form.endswith("ant") and _NOT_THE_DOER.intersection(words.before.words[-1:])
    ):
        return False
    is_clipped = not clause_before(words).words and not context.names_another(words.before)
    return is_authors_deed(words, context) or (signing_up and is_clipped)
