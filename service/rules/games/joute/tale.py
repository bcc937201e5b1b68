"""What there is to tell of a pass. Each kind of event counts its own turns, so that its phrasings
are all used before one comes back."""

from collections.abc import Callable
from typing import Any

from service.rules.games.joute.state import Course

# By the least margin of each, the hardest first.
_SHOCKS = ((5, "thrown"), (2, "unhorsed"), (1, "slips"), (-1, "sways"), (-4, "holds"))


def tale(courses: list[Course], bout: int, turn_of: Callable[[str], int]) -> dict[str, Any]:
    def told(kind: str) -> dict[str, Any]:
        return {"kind": kind, "take": turn_of(kind)}

    # The blow that unhorses is told last.
    strikers = sorted((0, 1), key=lambda seat: courses[seat].margin > 0)
    return {
        "start": told("first pass" if bout == 1 else "next pass"),
        "blows": [
            {
                "striker": seat,
                "take": turn_of("parried" if courses[seat].zone_value < 0 else "open"),
                "shock": told(_shock(courses[seat])),
            }
            for seat in strikers
        ],
        "end": told(f"{sum(course.unhorsed for course in courses)} down"),
    }


def _shock(course: Course) -> str:
    if course.margin > 0 and course.zone_value < 0:
        return "through the shield"
    return next((kind for least, kind in _SHOCKS if course.margin >= least), "unmoved")
