"""`1, 2, 7 à 10`"""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import clause_before
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.soldats.cells import PADDING, SOLDIER, THE, is_done_now, with_plain_cells

_MOST_LISTS = 200
_VOCABULARY = Vocabulary("place placer placement", "prends", "choisis", "soldats soldat")
_FIGURE = rf"\d+(?! (?:{SOLDIER}|cases|h|heures?|min|minutes?|secondes?|jours?)(?!\S))"
_LINK = r"(?:[,;/+-]|et|puis|ainsi que|a|au|jusqu a|jusqu au|vers|de|du|en|sur)"
_LIST = phrase(rf"{_FIGURE}(?: (?:{_LINK} ){{0,3}}{THE}{_FIGURE})*")
_PLACES = phrase(
    r"(?:je|j) (?:\w+ ){0,2}(?:(?:plac|pos|install|deploi|deploy|occup|positionn|post|dispos)er?"
    r"|mets|mettre|prends|prendre|choisis|veux|vais en)"
    rf"|(?:mes|mon) (?:\w+ )?(?:{SOLDIER}|cases|choix|placement|positions)|placement"
)
_BARE_LEAD = re.compile(rf"(?:(?:{PADDING}|en|sur|de|du|{SOLDIER}) )*{THE}")
_BARE_END = phrase(rf"[^\w\s]|{PADDING}|et|pour|a toi|a vous")
_THROUGH = frozenset({"a", "au", "vers", "-"})


@dataclass(frozen=True)
class Placement:
    """Each run is a first and a last cell. `declared` if words say what the numbers are for."""

    runs: tuple[tuple[int, int], ...]
    declared: bool


def read_placement(written: Text) -> Placement | None:
    text = with_plain_cells(written).mended(_VOCABULARY)
    runs: list[tuple[int, int]] = []
    declared = False
    for cells in islice(text.find_all(_LIST), _MOST_LISTS):
        verb = cells.before.find(_PLACES)
        if is_done_now(cells) and (is_done_now(verb) if verb else _stands_alone(cells)):
            runs += _runs(cells.words)
            declared = declared or verb is not None
    # Everyone has two soldiers at least: a lone number is a late answer, or chat.
    is_lone = len(runs) == 1 and runs[0][0] == runs[0][1] and not declared
    return Placement(tuple(runs), declared) if runs and not is_lone else None


def read_cells(written: Text) -> Placement:
    """Every cell of an arbiter's command."""
    lists = with_plain_cells(written).find_all(_LIST)
    return Placement(tuple(run for cells in lists for run in _runs(cells.words)), declared=True)


def _stands_alone(cells: Span) -> bool:
    lead = "".join(f"{word} " for word in clause_before(cells).words)
    ends = not cells.after.words or cells.after.opening(_BARE_END)
    return bool(_BARE_LEAD.fullmatch(lead) and ends)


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
