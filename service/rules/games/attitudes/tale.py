"""What there is to tell of an exchange. Each kind of event counts its own turns, so that its
phrasings are all used before one comes back."""

from collections.abc import Callable
from typing import Any

from parsers.moves.attitudes import Attitude, Manoeuvre
from service.rules.games.attitudes.state import Stroke

_CLEAR_LEAD = 4


def tale(
    strokes: list[Stroke], lives: list[int], full_life: int, turn_of: Callable[[str], int]
) -> dict[str, Any]:
    """`lives` are those left after it. `leader` is the seat of whoever had the upper hand."""

    def told(kind: str) -> dict[str, Any]:
        return {"kind": kind, "take": turn_of(kind)}

    leader = max((0, 1), key=lambda seat: (strokes[seat].dominant, strokes[seat].total))
    own, other = strokes[leader], strokes[1 - leader]
    return {
        "leader": leader,
        # The one who is outdone is shown first, so that the other answers him.
        "stances": [told(_stance(other)), told(_stance(own))],
        "link": turn_of("link"),
        "deed": told(_deed(own, other)),
        "effect": told(_effect(own, other, lives[leader], lives[1 - leader], full_life)),
        "rearming": [turn_of("rearming") if stroke.rearmed else None for stroke in strokes],
    }


def _stance(stroke: Stroke) -> str:
    if stroke.by_default:
        return "idle"
    hampered = {Manoeuvre.TRIP: "fallen", Manoeuvre.DISTRACT: "distracted"}
    if stroke.hindrance in hampered:
        return f"{hampered[stroke.hindrance]} {stroke.attitude}"
    return stroke.attitude


def _deed(own: Stroke, other: Stroke) -> str:
    if not own.succeeds:
        return f"missed {own.attitude}"
    if other.succeeds:
        return "both"
    if own.manoeuvre:
        return "resisted" if own.resisted else own.manoeuvre
    if own.blow and not own.blow.armed:
        return "barehanded"
    if own.dominant:
        return f"dominant {own.attitude}"
    return "outclassed" if own.total - other.total >= _CLEAR_LEAD else "outdone"


def _effect(own: Stroke, other: Stroke, own_life: int, life: int, full_life: int) -> str:
    if not own.succeeds:
        return "narrow escape" if other.total - own.total == 1 else "escape"
    if other.succeeds:
        if min(own_life, life) <= 0:
            return "both down" if max(own_life, life) <= 0 else "one down"
        hurt = sum(bool(stroke.blow and stroke.blow.damage) for stroke in (own, other))
        return ("none hurt", "one hurt", "both hurt")[hurt]
    if own.blow is None:
        return "held" if own.resisted else f"after {own.manoeuvre}"
    if life <= 0:
        return "down"
    if not own.blow.damage:
        return "unhurt"
    if 4 * life <= full_life:
        return "reeling"
    is_light = other.attitude is Attitude.GARDE or 4 * own.blow.damage < full_life
    return "light" if is_light else "heavy"
