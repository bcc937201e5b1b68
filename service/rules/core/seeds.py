"""A seed is revealed when its game ends, and no die is ever rolled from one that is known."""

from collections.abc import Iterator
from contextlib import contextmanager

from service.rules.core.dice import derive, fingerprint
from service.rules.core.events import Annulment
from service.rules.core.record import Seed
from service.rules.core.sitting import Sitting
from service.rules.core.state import Stage


def reveal(sitting: Sitting) -> None:
    game, record = sitting.game, sitting.record
    was_revealed, record.revealed = record.revealed, game.state.stage is Stage.OVER
    if was_revealed or not record.revealed:
        return
    record.paused_at = None
    if game.uses_dice:
        game.announce_figures("seed_revealed", seed=record.seeds[-1].value)


def replace(sitting: Sitting, annulment: Annulment) -> None:
    """Players have seen rolls to come, and perhaps seeds that the reserve would give."""
    game, record = sitting.game, sitting.record
    record.reserve = annulment.reserve
    if game.uses_dice and not record.revealed:
        record.rolled = max(record.rolled, annulment.rolled)
        seed = Seed(value=annulment.seed, first_roll=record.rolled + 1)
        game.announce_figures("seed_revealed", seed=record.seeds[-1].value)
        game.announce_figures(
            "seed_renewed", fingerprint=fingerprint(seed.value), first=seed.first_roll
        )
        record.seeds.append(seed)
        sitting.refresh()


@contextmanager
def kept_secret(sitting: Sitting) -> Iterator[None]:
    """Around what may reopen a finished game, or roll in it."""
    game, record = sitting.game, sitting.record
    if not (record.revealed and game.uses_dice):
        yield
        return
    given = iter(game.around.later_seeds[len(record.seeds) - 1 :])
    value = next(given, derive(record.reserve, str(len(record.seeds))).hex())
    seed = Seed(value=value, first_roll=record.rolled + 1)
    record.seeds.append(seed)
    sitting.refresh()
    yield
    game, record = sitting.game, sitting.record
    if game.state.stage is Stage.OVER and record.rolled < seed.first_roll:
        record.seeds.pop()
    else:
        record.revealed = False
        game.announce_figures("seed_renewed", fingerprint=fingerprint(value), first=seed.first_roll)
