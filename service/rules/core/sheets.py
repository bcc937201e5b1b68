"""What a member's sheet does to his sign-up: it completes it, checks it, or refuses it."""

from parsers.moves.sign_up import SignUp
from parsers.pages.model import Member
from service.rules.core.characteristics import SHARED, grid_values
from service.rules.core.game import AnyGame
from service.rules.core.notices import Audience, Kind, Refusal
from service.rules.core.surroundings import SHEET, Sheet

_USUAL_RISE = 1


def sheet_of(game: AnyGame, member: int) -> Sheet:
    facts = game.around.recall(SHEET) if _wanted(game) else ()
    return next((Sheet.model_validate(f.value) for f in facts if f.member == member), Sheet())


def remembered(game: AnyGame, sign_up: SignUp, sheet: Sheet) -> dict[str, int]:
    """Nothing if he gave some figures and does not ask for the rest: one may have been misread."""
    missing = [name for name in _wanted(game) if name not in sign_up.stated]
    is_bare = not (sign_up.stated.keys() & set(SHARED) or sign_up.unlabelled)
    is_known = all(name in sheet.values for name in missing) and not sign_up.differs
    return {name: sheet.values[name] for name in missing if is_known and (is_bare or sign_up.same)}


def check(game: AnyGame, member: Member, whole: SignUp, sheet: Sheet) -> None:
    now = grid_values(whole, _wanted(game)) if sheet.values else {}
    if any(now[name] != sheet.values[name] for name in sheet.fixed if name in now):
        fixed = {name: sheet.values[name] for name in sheet.fixed}
        raise Refusal("sheet_is_fixed", values=fixed).unmendable()
    last = sheet.values | {name: n for name, n in sheet.played.items() if name not in sheet.fixed}
    if any(value - last.get(name, value) > _USUAL_RISE for name, value in now.items()):
        before = {name: last[name] for name in now if name in last}
        data = {"name": member.name, "before": before, "now": now}
        game.notify(
            Audience.ARBITERS, Kind.REMINDER, "arbiter#jump", data, slot=f"jump-{member.id}"
        )


def _wanted(game: AnyGame) -> tuple[str, ...]:
    return tuple(name for name in game.characteristics if name in SHARED)
