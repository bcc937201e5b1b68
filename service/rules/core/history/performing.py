"""Doing one deed on a game, and noting all that it comes to."""

from parsers.pages.model import Member
from service.rules.core import queue
from service.rules.core.capabilities import Judged
from service.rules.core.game import AnyGame
from service.rules.core.history.deeds import Deed, Inputs, digest, noting
from service.rules.core.waits import Ending


def performed(game: AnyGame, deed: Deed) -> Deed | None:
    """None if it comes to nothing, or was done before and is now out of place."""
    setting, again, taken = deed.action.setting(game), deed.supplies, Inputs()
    if deed.setting not in (None, setting):
        return None
    game.dice.again, game.around = list(again.rolls), noting(game.around, again, taken)
    game.counts_again = {name: list(numbers) for name, numbers in again.counts.items()}
    waits = {wait.identity: wait for wait in game.waits() if wait.closable}
    playing, notes = [seat.key for seat in game.seats if seat.in_play], _notes(game)
    if not deed.action.do(game):
        return None
    marked = sorted(text for text, _ in _notes(game) - notes)
    if deed.setting is not None and deed.marked and marked != deed.marked:
        return None
    game.state.quit += [seat.member for seat in game.ousted if seat in game.seats]
    queue.keep_up(game, deed.time)
    taken.rolls, taken.counts = game.dice.rolls, game.counts
    still = {wait.identity: wait for wait in game.waits()}
    done = Deed(
        action=deed.action,
        time=deed.time,
        moment=deed.moment,
        supplies=taken,
        setting=setting,
        opened=[wait.id for identity, wait in still.items() if identity not in waits],
        ousted=[Member(seat.member, seat.name) for seat in game.ousted],
        marked=marked if deed.author is None else [],
        refused_parts=len(game.refused_parts),
    )
    if ended := next((wait for identity, wait in waits.items() if identity not in still), None):
        done.ended, done.turning, done.concerns = ended.id, game.turning, [*ended.seats] or playing
        done.took_moves = ended.ending in (Ending.DEADLINE, Ending.ALL_IN)
    return done


def _notes(game: AnyGame) -> set[tuple[str, tuple[str, ...]]]:
    return {
        (digest(f"{one.id} {one.text} {one.rival and one.rival.text}"), one.given)
        for one in Judged.of(game).submissions()
        if one.given is not None
    }
