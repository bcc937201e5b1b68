"""What is told of a round: to everyone, and to each fencer.

A dépassement is worked out from an attack total and from the Intelligence spent elsewhere. So all
that leaves a fencer's `Play` for other eyes goes through `account`, which keeps his touches and his
styles: no total, garde, parade or attack that missed, and not which coup bore which style.
"""

from collections import Counter
from typing import Any

from parsers.moves.escrime_blows import Style
from service.rules.core.game import AnyGame
from service.rules.games.escrime.assault import cruelty_of, excellence_of
from service.rules.games.escrime.state import Play

_STYLES_IN_A_TALE = 3


def account(play: Play) -> dict[str, Any]:
    used = Counter(play.order.styles)
    touches = sorted((blow.points, blow.zone, blow.wounds) for blow in play.blows if blow.points)
    return {
        "by_default": play.by_default,
        "styles": [{"name": style, "times": used[style]} for style in Style if used[style]],
        "touches": [{"points": p, "zone": zone, "wounds": wounds} for p, zone, wounds in touches],
        "gained": excellence_of(play),
        "cruelty_gained": cruelty_of(play),
    }


def for_the_tale(game: AnyGame, told: dict[str, Any]) -> dict[str, Any]:
    """An account, with the turn of each phrasing. Touches of one quality make one sentence."""
    grouped: dict[int, list[dict[str, Any]]] = {}
    for touch in told["touches"]:
        grouped.setdefault(touch["points"], []).append(touch)
    hits = [
        {
            "points": points,
            "count": len(touches),
            "zones": list(dict.fromkeys(touch["zone"] for touch in touches)),
            "take": game.turn_of("touch"),
            "quality_take": game.turn_of(f"touch {points}"),
        }
        for points, touches in grouped.items()
    ]
    worst = max((touch["points"] for touch in told["touches"] if touch["wounds"]), default=0)
    return told | {
        "manners": [
            {"name": style["name"], "take": game.turn_of(style["name"])}
            for style in told["styles"][:_STYLES_IN_A_TALE]
        ],
        "hits": hits,
        "wound": worst,
        "wound_take": game.turn_of(f"wound {worst}"),
        "take": game.turn_of("absent" if told["by_default"] else "hits" if hits else "no hit"),
    }


def own_account(play: Play) -> dict[str, Any]:
    """His order and his own sums."""
    return play.model_dump() | account(play)
