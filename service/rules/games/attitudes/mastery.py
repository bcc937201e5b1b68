"""A fighter's maîtrise in each attitude, from his sign-up."""

from parsers.moves.attitudes import Attitude, Masteries
from service.rules.core.notices import Refusal
from service.rules.games.attitudes.state import AttitudesOptions


def even_share(options: AttitudesOptions) -> int:
    return min(options.points // len(Attitude), options.maitrise_max)


def mastery_of(sign_up: Masteries, options: AttitudesOptions) -> dict[Attitude, int]:
    given = {Attitude(name): values for name, values in sign_up.stated.items()}
    left_out = [attitude for attitude in Attitude if attitude not in given]
    if left_out and (sign_up.unlabelled or len(sign_up.rest) > 1):
        raise Refusal("mastery_unlabelled")
    if not (given or sign_up.rest) and sign_up.each is None:
        return dict.fromkeys(Attitude, even_share(options))
    mastery = {
        attitude: _single(attitude, given.get(attitude) or (sign_up.each or 0,))
        for attitude in Attitude
    }
    for attitude in sign_up.rest:
        mastery[attitude] += max(options.points - sum(mastery.values()), 0)
    for attitude, value in mastery.items():
        if value > options.maitrise_max:
            raise Refusal("mastery_too_high", attitude=attitude, value=value).about(attitude)
    if sum(mastery.values()) > options.points:
        raise Refusal("mastery_over_budget", spent=sum(mastery.values())).about(*Attitude)
    return mastery


def _single(attitude: Attitude, values: tuple[float, ...]) -> int:
    if len(values) > 1:
        raise Refusal("mastery_twice", attitude=attitude)
    if values[0] < 0 or values[0] != int(values[0]):
        raise Refusal("mastery_not_whole", attitude=attitude).about(attitude)
    return int(values[0])
