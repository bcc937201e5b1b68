"""A fighter's maîtrise in each attitude, from his sign-up."""

from parsers.moves.attitudes.mastery import Remainder
from parsers.moves.attitudes.words import Attitude
from parsers.moves.sign_up import SignUp
from service.rules.attitudes.state import AttitudesOptions
from service.rules.notices import Refusal


def even_share(options: AttitudesOptions) -> int:
    return min(options.points // len(Attitude), options.maitrise_max)


def mastery_of(
    sign_up: SignUp, remainder: Remainder, options: AttitudesOptions
) -> dict[Attitude, int]:
    given = {Attitude(name): values for name, values in sign_up.values.items()}
    left_out = [attitude for attitude in Attitude if attitude not in given]
    if left_out and (remainder.unclear or len(remainder.rest) > 1):
        raise Refusal("mastery_unlabelled")
    if not (given or remainder.each or remainder.rest):
        return dict.fromkeys(Attitude, even_share(options))
    mastery = {
        attitude: _single(attitude, given.get(attitude) or list(remainder.each) or [0])
        for attitude in Attitude
    }
    for attitude in remainder.rest:
        mastery[attitude] += max(options.points - sum(mastery.values()), 0)
    for attitude, value in mastery.items():
        if value > options.maitrise_max:
            raise Refusal("mastery_too_high", attitude=attitude, value=value)
    if sum(mastery.values()) > options.points:
        raise Refusal("mastery_over_budget", spent=sum(mastery.values()))
    return mastery


def _single(attitude: Attitude, values: list[float]) -> int:
    if len(values) > 1:
        raise Refusal("mastery_twice", attitude=attitude)
    if values[0] < 0 or values[0] != int(values[0]):
        raise Refusal("mastery_not_whole", attitude=attitude)
    return int(values[0])
