"""A dancer's Présence, worked out afresh from the sheets, so that a scoring can be taken back."""

from parsers.moves.bal.roles import Role
from service.rules.bal.state import BalState, Dancer, Part


def presence(state: BalState, dancer: Dancer) -> int:
    """As it is shown: below 0 only after the Final."""
    points = carried(state, dancer) + _corrections(state, dancer, since=len(state.sheets) + 1)
    return points if state.final_scored else max(points, 0)


def carried(state: BalState, dancer: Dancer) -> int:
    """What he brings to the next scoring."""
    points = dancer.charisme + (dancer.role is Role.DANSEUSE)
    since = 0
    for movement in state.movements:
        if movement.sheet and dancer.key in movement.sheet.before:
            points, since = movement.sheet.after(dancer.key), movement.index + 1
            points = points if movement.part is Part.FINAL else max(points, 0)
    later = _corrections(state, dancer, since=len(state.sheets) + 1)
    return points + _corrections(state, dancer, since) - later


def _corrections(state: BalState, dancer: Dancer, since: int) -> int:
    return sum(c.points for c in state.corrections if c.dancer == dancer.key and c.after >= since)
