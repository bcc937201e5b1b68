"""A dancer's Présence, worked out afresh from the sheets, so that a scoring can be taken back."""

from parsers.moves.balls import Role
from service.rules.games.bal.state import BalState, Correction, Dancer, Part


def presence(state: BalState, dancer: Dancer) -> int:
    """As it is shown: below 0 only after the Final."""
    points = _since_last_sheet(state, dancer, state.corrections)
    return points if state.final_scored else max(points, 0)


def carried(state: BalState, dancer: Dancer) -> int:
    """What he brings to a scoring. A replayed one leaves out the corrections that followed it."""
    due = [correction for correction in state.corrections if correction.after <= len(state.sheets)]
    return _since_last_sheet(state, dancer, due)


def _since_last_sheet(state: BalState, dancer: Dancer, corrections: list[Correction]) -> int:
    points, scored = dancer.charisme + (dancer.role is Role.DANSEUSE), 0
    for movement in state.movements:
        if movement.sheet and dancer.key in movement.sheet.before:
            points, scored = movement.sheet.after(dancer.key), movement.index + 1
            points = points if movement.part is Part.FINAL else max(points, 0)
    return points + sum(
        c.points for c in corrections if c.dancer == dancer.key and c.after >= scored
    )
