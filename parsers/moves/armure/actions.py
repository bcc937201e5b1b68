"""`charge`, `j’esquive`, `je ramasse mon épée`, `je me relève`, `vanne`"""

from enum import StrEnum

from parsers.moves.armure.equipment import WEAPON
from parsers.moves.armure.vanne import VANNE
from parsers.moves.french.mood import LATER, clause_before, is_commented, is_negated, is_supposed
from parsers.moves.french.narration import Context, is_anothers_deed
from parsers.moves.french.phrases import FIRST_PERSON
from parsers.moves.french.rewriting import without
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.musing import is_mused


class Action(StrEnum):
    """In the order in which they take effect."""

    GET_UP = "se relever"
    PICK_UP = "récupérer"
    VANNE = "vanne"
    CHARGE = "charge"
    DODGE = "esquive"


_THE = r"(?:mon|ma|mes|son|sa|ses|l|la|le|les|une?)"
_ARMS = rf"(?:{_THE} )?(?:\w+ )?(?:armes?|lames?|{WEAPON})"
_WORDS = {
    Action.GET_UP: r"(?:me|se) (?:releve|relever|releva|relevant|releverai|leve|lever|redresse"
    r"|(?:remets?|remettre|mets?) (?:debout|sur pieds?))(?! tot\b| tard\b| a \d)"
    rf"|(?:releve|relever|relevage|relevement)(?! {_THE} )"
    r"|(?<![a-z] )debout(?! [a-z])",
    Action.PICK_UP: r"(?:recup|recuper\w+|ramass\w+)"
    rf"(?: (?:de |d )?{_ARMS}|(?! {_THE} | du | des | de ))"
    rf"|repr(?:ends?|endre|it|enant) {_ARMS}",
    Action.VANNE: VANNE,
    Action.CHARGE: r"(?<!\bme )(?<!\bse )(?<!\ba )(?<!\bai )charg(?:e|er|ez|ea|eant|erai)"
    r"(?! de | d (?!abord))",
    Action.DODGE: r"esquiv\w+",
}
_ACTION = phrase("|".join(f"(?P<{action.name}>{words})" for action, words in _WORDS.items()))
_DECLINED = phrase(r"[:=] (?:non|aucune?|rien|0|pas)")
_THE_OPPONENTS = phrase(
    r"(?:sa|ta|votre|ses|toute|eventuelle|tu|vous|adversaire|qu (?:il|elle)|ou (?:il|elle)"
    r"|(?:contre|esquiv\w+|evit\w+|anticip\w+|crain\w+|attend\w+|par\w+) (?:la|une))(?: \w+)?$"
)
_FORECAST = phrase(
    r"(?:il|elle) (?:va|risque|devrait|doit|peut|pourrait|voudra|compte)(?: (?!je |j )\w+){0,3}$"
)
_IF_CHARGED = r"(?:si|s|au cas ou|en cas) (?:\w+ ){1,4}charge\w*"
_DODGE_IF_CHARGED = phrase(
    rf"esquiv\w+ (?:[,(] )?(?P<after>{_IF_CHARGED})"
    rf"|(?P<before>{_IF_CHARGED}) (?:[,:] )?(?:j )?esquiv\w+"
)
_NEXT_ROUND = phrase(r"au (?:round|tour) (?:suivant|prochain|precedent|d apres)|au dernier \w+")
_COST = r"[1-4](?: (?:points?|pts?))?"
# A figure that recalls a cost or the budget is no part of what is allotted.
_PRICED = phrase(
    rf"(?:{'|'.join(_WORDS.values())}) (?P<after>\( (?:cout (?:[:=] )?)?[+-]?{_COST} \)"
    rf"|(?:[:=] |pour )?[+-]?{_COST}(?! (?:en|d|de) (?:att|def)))"
    rf"|(?<!\S)(?P<before>{_COST}) (?:pour|en|de|d) (?:la |l |une |ma )?"
    rf"(?=(?:{'|'.join(_WORDS.values())})\b)\w+"
    r"|(?:chance|budget|mouvement) (?:(?:est|de|[:=]) ){0,2}(?P<means>\+?\d+)"
    r"|(?:mes|ai) (?P<owned>\d+) (?:points|pts)(?! (?:en|d|de) (?:att|def))"
)
_ALLOTS = phrase(r"(?:att|atk|def)\w*(?: [:=])?$")


def read_actions(text: Text, context: Context) -> tuple[Action, ...]:
    taken = {
        action
        for span in text.find_all(_ACTION)
        for action in Action
        if span.group(action.name) and _is_ordered(action, span, context)
    }
    return tuple(action for action in Action if action in taken)


def without_reminders(text: Text) -> Text:
    """Less what only recalls the rule: the 3 of `charge (3)`, the end of `esquive s’il charge`."""
    reminders = []
    for dodge in text.find_all(_DODGE_IF_CHARGED):
        reminders.append(next(filter(None, map(dodge.group, ("after", "before")))))
    for priced in text.find_all(_PRICED):
        figure = next(filter(None, map(priced.group, ("after", "before", "means", "owned"))))
        if not figure.before.find(_ALLOTS):
            reminders.append(figure)
    return without(text, reminders)


def _is_ordered(action: Action, span: Span, context: Context) -> bool:
    clause = clause_before(span)
    if span.after.opening(_DECLINED) or span.after.words[:1] == ["adverse"] or is_negated(span):
        return False
    if clause.find(LATER) or clause.find(_NEXT_ROUND) or _is_put_off(span) or is_commented(span):
        return False
    # For one who writes `je`, `il va charger` tells of his opponent.
    if clause.find(_FORECAST) and not FIRST_PERSON.isdisjoint(span.text.words):
        return False
    is_own = FIRST_PERSON.intersection(clause.words[-2:]) or action is not Action.CHARGE
    if not is_own and clause.find(_THE_OPPONENTS):
        return False
    return not (is_supposed(span) or is_mused(span) or is_anothers_deed(span, context))


def _is_put_off(span: Span) -> bool:
    return bool(span.after.opening(LATER) or span.after.opening(_NEXT_ROUND))
