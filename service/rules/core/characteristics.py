"""Force, Intelligence and Charisme, from raw values or from the grid."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from parsers.moves.sign_up import SignUp
from service.rules.core.notices import Refusal
from service.rules.core.surroundings import CHARACTERISTICS, Declaration, Surroundings

SHARED = ("force", "charisme", "intelligence")
GRID_MAX = 10
RAW_MAX = 255
_RAW_CEILINGS = (20, 60, 80, 100, 120, 140, 160, 180, 200, 220, RAW_MAX)
# The raw values of each step of the grid.
GRID = [f"{low + 1} à {high}" for low, high in pairwise((-1, *_RAW_CEILINGS))]
_BANDS = ("0 à 3", "4 à 7", "8 à 10")


def grid_values(sign_up: SignUp, wanted: tuple[str, ...]) -> dict[str, int]:
    """If any value given is above the grid, all are raw, those that the game ignores included."""
    if missing := [name for name in wanted if name not in sign_up.stated]:
        raise Refusal("characteristics_missing", missing=missing)
    given = {}
    for name, (value, *others) in sign_up.stated.items():
        if name not in SHARED:
            continue
        if others and name in wanted:
            raise Refusal("characteristic_twice", name=name)
        if not 0 <= value <= RAW_MAX or value != int(value):
            raise Refusal("characteristic_out_of_range", name=name, most=RAW_MAX).about(name)
        given[name] = int(value)
    if max(given.values(), default=0) > GRID_MAX:
        return {name: bisect_left(_RAW_CEILINGS, given[name]) for name in wanted}
    return {name: given[name] for name in wanted}


def come_to_nothing(sign_up: SignUp, wanted: tuple[str, ...]) -> bool:
    """`Force 8, Intelligence 12` are raw values, all worth 0: he may not know the grid."""
    given = [n for name, values in sign_up.stated.items() if name in SHARED for n in values]
    used = [n for name in wanted if name in SHARED for n in sign_up.values.get(name, ())]
    is_raw = max(given, default=0) > GRID_MAX
    return is_raw and bool(used) and not sign_up.missing and max(used) <= _RAW_CEILINGS[0]


def bands(seat: object, names: Iterable[str]) -> dict[str, str]:
    """His grid values as traits, in groups large enough for `heraut simulate` to compare."""
    return {name.capitalize(): _BANDS[getattr(seat, name) // 4] for name in names}


def declaration(sign_up: SignUp, at: datetime, names: Iterable[str]) -> Declaration:
    return Declaration(at=at, values=grid_values(sign_up, tuple(n for n in SHARED if n in names)))


def clearly_given(sign_up: SignUp) -> list[str]:
    return [name for name, values in sign_up.values.items() if len(values) == 1]


def completed(
    sign_up: SignUp,
    member: int,
    wanted: tuple[str, ...],
    around: Surroundings,
    here: Declaration | None,
) -> SignUp:
    """With what he leaves out taken from the last that he gave in the fête, `here` included."""
    missing = [name for name in wanted if name in SHARED and name not in sign_up.stated]
    if not missing or sign_up.unlabelled:
        return sign_up
    facts = (fact for fact in around.recall_in_fete(CHARACTERISTICS) if fact.member == member)
    earlier = [Declaration.model_validate(fact.value) for fact in facts]
    if earlier and here:
        earlier.append(here)
    dated = [(one.given_at(n), n, one.values[n]) for one in earlier for n in one.values]
    known = {n: value for _, n, value in sorted(dated, key=lambda d: d[0]) if n in missing}
    return filled_in(sign_up, wanted, known)


def filled_in(sign_up: SignUp, wanted: tuple[str, ...], known: Mapping[str, int]) -> SignUp:
    if not known:
        return sign_up
    # Raw values and grid values must not meet, or all would be taken for raw.
    on_grid = grid_values(sign_up, tuple(n for n in wanted if n in SHARED and n in sign_up.stated))
    values = {name: (float(value),) for name, value in {**known, **on_grid}.items()}
    return replace(sign_up, values=dict.fromkeys(wanted, ()) | _others(sign_up) | values)


def _others(sign_up: SignUp) -> dict[str, tuple[float, ...]]:
    return {name: values for name, values in sign_up.values.items() if name not in SHARED}
