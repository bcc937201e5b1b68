"""`1, 2, 7 à 10`"""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from parsers.moves.first_person import in_first_person
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import clause_before
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.soldats.cells import (
    PADDING,
    SOLDIER,
    THE,
    is_done_now,
    with_plain_cells,
)

_MOST_LISTS = 200
_VOCABULARY = Vocabulary("place placer placement", "prends", "choisis", "soldats soldat")
_FIGURE = rf"\d+(?! (?:{SOLDIER}|cases|h|heures?|min|minutes?|secondes?|jours?)(?!\S))"
_LINK = r"(?:[,;/+-]|et|puis|ainsi que|a|au|jusqu a|jusqu au|vers|de|du|en|sur)"
_ONE_MORE = rf"un (?:autre |{SOLDIER} )?(?=en |sur )"
_LIST = phrase(rf"{_FIGURE}(?: (?:{_LINK} |{_ONE_MORE}){{0,4}}{THE}{_FIGURE})*")
_VERBS = phrase(
    r"(?:plac|pos|install|deploi|deploy|occup|positionn|dispos|align|rang)er?"
    r"|envoie|poster?(?= mes| ses| en)"
    r"|mets?|mettre|prends?|prendre|choisi[st]|veux|vais en"
)
_PLACES = phrase(
    rf"(?:je|j) (?:\w+ ){{0,2}}{_VERBS.pattern}"
    rf"|(?:mes|mon) (?:\w+ )?(?:{SOLDIER}|cases|choix|placement|positions)|placement"
)
_BARE_LEAD = re.compile(rf"(?:(?:{PADDING}|en|sur|de|du|un|{SOLDIER}) )*{THE}")
_BARE_END = phrase(rf"[^\w\s]|{PADDING}|et|pour|a toi|a vous")
# Between the verb and some cells, these show that the cells are another's.
_FOR_ANOTHER = phrase(r"tu|toi|laisse|offre|reste")
_THROUGH = frozenset({"a", "au", "vers", "-"})


@dataclass(frozen=True)
class Placement:
    """Each run is a first and a last cell. `declared` if words say what the numbers are for."""

    runs: tuple[tuple[int, int], ...]
    declared: bool


def read_placement(written: Text, context: Context) -> Placement | None:
    text = in_first_person(with_plain_cells(written).mended(_VOCABULARY), context, _VERBS)
    runs: list[tuple[int, int]] = []
    declared = False
    for cells in islice(text.find_all(_LIST), _MOST_LISTS):
        verbs = list(cells.before.find_all(_PLACES))
        is_placed = any(_governs(verb, cells) for verb in verbs) if verbs else _stands_alone(cells)
        if is_placed and is_done_now(cells):
            runs += _runs(cells.words)
            declared = declared or bool(verbs)
    # Everyone has two soldiers at least: a lone number is a late answer, or chat.
    is_lone = len(runs) == 1 and runs[0][0] == runs[0][1] and not declared
    return Placement(tuple(runs), declared) if runs and not is_lone else None


def read_cells(written: Text) -> Placement:
    """Every cell of an arbiter's command."""
    lists = with_plain_cells(written).find_all(_LIST)
    return Placement(tuple(run for cells in lists for run in _runs(cells.words)), declared=True)


def _governs(verb: Span, cells: Span) -> bool:
    """Not in `je veux 3 alliés`, `je place mes 4 : …` or `je prends 1, 2 et te laisse 3, 4`."""
    between = Span(verb.text, verb.end, cells.start)
    is_a_count = len(cells.words) == 1 and (between.words[-1:] == ["mes"] or not _ends(cells))
    return is_done_now(verb) and not (is_a_count or between.find(_FOR_ANOTHER))


def _ends(cells: Span) -> bool:
    return not cells.after.words or bool(cells.after.opening(_BARE_END))


def _stands_alone(cells: Span) -> bool:
    return bool(_BARE_LEAD.fullmatch(clause_before(cells).spaced)) and _ends(cells)


def _runs(words: list[str]) -> list[tuple[int, int]]:
    """`7-10` is a range, but `1-7-10` is three cells."""
    places = [index for index, word in enumerate(words) if word.isdecimal()]
    chains = [[int(words[places[0]][:9])]]
    for earlier, index in pairwise(places):
        if _THROUGH.isdisjoint(words[earlier:index]):
            chains.append([])
        chains[-1].append(int(words[index][:9]))
    return [
        run
        for chain in chains
        for run in (
            [(min(chain), max(chain))] if len(chain) == 2 else zip(chain, chain, strict=True)
        )
    ]
