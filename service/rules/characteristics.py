"""Force, Intelligence and Charisme, from raw values or from the grid."""

from bisect import bisect_left

from parsers.moves.sign_up import SignUp
from service.rules.notices import Refusal

GRID_MAX = 10
RAW_MAX = 255
_RAW_CEILINGS = (20, 60, 80, 100, 120, 140, 160, 180, 200, 220, RAW_MAX)


def grid_values(sign_up: SignUp, wanted: tuple[str, ...]) -> dict[str, int]:
    """If any value given is above the grid, all are raw, those that the game ignores included."""
    if missing := [name for name in wanted if name not in sign_up.values]:
        raise Refusal("characteristics_missing", missing=missing)
    given = {}
    for name, (value, *others) in sign_up.values.items():
        if others and name in wanted:
            raise Refusal("characteristic_twice", name=name)
        if not 0 <= value <= RAW_MAX or value != int(value):
            raise Refusal("characteristic_out_of_range", name=name, most=RAW_MAX)
        given[name] = int(value)
    if max(given.values(), default=0) > GRID_MAX:
        return {name: bisect_left(_RAW_CEILINGS, given[name]) for name in wanted}
    return {name: given[name] for name in wanted}
