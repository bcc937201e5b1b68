"""What the templates are given of figurines, orders and the table."""

from collections.abc import Collection, Mapping
from typing import Any

from parsers.moves.battle_royal_order import MERCENAIRE
from service.rules.core.boards import Board, Key, Token
from service.rules.games.battle_royal.state import Field, Figurine, Order
from service.rules.games.battle_royal.table import COLUMNS, SIDE, name_of, place_of


def cell_of(figurine: Figurine) -> str:
    return "" if figurine.cell is None else name_of(figurine.cell)


def sign_of(figurine: Figurine, field: Field) -> str:
    keys = [other.key for other in field.figurines]
    return "M" if figurine.key == MERCENAIRE else str(keys.index(figurine.key) + 1)


def standing(figurine: Figurine) -> dict[str, Any]:
    return {
        "case": cell_of(figurine),
        "blessure": figurine.wound.label,
        "points": figurine.points,
        "FOR": figurine.profile.values["FOR"],
        "competences": [str(ability) for ability in figurine.profile.abilities],
    }


def card(figurine: Figurine, field: Field, names: Mapping[int, str]) -> dict[str, Any]:
    """What anyone may know of it."""
    return {
        "sign": sign_of(figurine, field),
        "name": names[figurine.key],
        "figurine": figurine.profile.name,
        "profile": figurine.profile.written,
        "owner": figurine.owner and names[figurine.owner],
        "cell": cell_of(figurine),
        "wound": figurine.wound.label,
        "alive": figurine.alive,
        "body": figurine.body,
        "points": figurine.points,
    }


def order(given: Order, names: Mapping[int, str]) -> dict[str, Any]:
    def name(key: int | None) -> str | None:
        return None if key is None else names[key]

    return {
        "verb": given.verb,
        "cell": None if given.cell is None else name_of(given.cell),
        "target": name(given.target),
        "shot": name(given.shot),
        "posture": given.habits.posture,
        "cible": name(given.habits.cible),
        "mercenaire": name(given.habits.mercenaire),
        "leaves_body": given.leaves_body,
        "gains": given.gains,
        "abilities": list(given.trades),
    }


def board(field: Field, decor: Collection[int], names: Mapping[int, str]) -> Board:
    tokens, legend = [], []
    for figurine in (figurine for figurine in field.living if figurine.cell is not None):
        sign, side = sign_of(figurine, field), int(figurine.key == MERCENAIRE)
        state = f", blessure {figurine.wound.label}" if figurine.wound else ""
        name = figurine.profile.name if side else names[figurine.key]
        tokens.append(Token(cell=place_of(figurine.at), text=sign, side=side))
        legend.append(Key(text=sign, label=f"{name} ({cell_of(figurine)}{state})", side=side))
    bodies = tuple(place_of(figurine.at) for figurine in field.figurines if figurine.body)
    legend += [Key(text="#", label="décor")] if decor else []
    legend += [Key(text="+", label="corps")] if bodies else []
    return Board(
        width=SIDE,
        height=SIDE,
        columns=tuple(COLUMNS),
        rows=tuple(str(row + 1) for row in range(SIDE)),
        tokens=tuple(tokens),
        blocked=tuple(map(place_of, decor)),
        bodies=bodies,
        moves=tuple((place_of(start), place_of(end)) for start, end in field.moves),
        losses=tuple(map(place_of, field.losses)),
        legend=tuple(legend),
    )
