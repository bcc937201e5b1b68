"""The arbiter's ways back, the same in every game. Each rewrites the history, and says how."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from parsers.french.names import Names
from parsers.moves.reading import Move
from parsers.pages.model import Member
from service.rules.core import seeds
from service.rules.core.events import Said
from service.rules.core.game import SIGN_UP_WAIT
from service.rules.core.history import replaying
from service.rules.core.history.actions import Ended, Played, Reopened
from service.rules.core.history.changes import Glance, tell_changes
from service.rules.core.history.deeds import Deed
from service.rules.core.history.replaying import Sequel
from service.rules.core.history.supplies import Supplies
from service.rules.core.kept_moves import KeptMove
from service.rules.core.notices import OutOfTurn, Refusal
from service.rules.core.reading import vouched_moves
from service.rules.core.sitting import Sitting
from service.rules.core.state import Seat
from service.rules.core.waits import Turning


class Undoing:
    """One command. `unseen` are the waits of which the arbiter could not know when he wrote."""

    def __init__(
        self, sitting: Sitting, time: datetime, unseen: frozenset[str] = frozenset()
    ) -> None:
        self.sitting = sitting
        self.time = time
        self.unseen = unseen
        self.deeds = sitting.history.deeds
        self._sequel = Sequel()

    def replay(self, seat: Seat | None) -> None:
        """`rejouer`"""
        game = self.sitting.game
        place = self._last(
            lambda deed: (
                deed.turning in (Turning.RESULT, Turning.CLOSE)
                and (seat is None or not game.has_matches or seat.key in deed.concerns)
            )
        )
        if place is None or not self._is_replayable(self.deeds[place]):
            raise Refusal("nothing_to_replay")
        result = self.deeds[place]
        self._check_seen(result)
        reopening = Deed(
            action=Reopened(wait=result.ended or ""), time=self.time, moment=result.moment
        )
        with self._telling():
            self._rewrite(place, [reopening, *self.deeds[place + 1 :]])
            replaying.shelve(self.sitting, result, self._sequel)

    def reinstate(self, written: str) -> None:
        """`réintégrer`"""
        member = self._ousted(written)
        place = self._last(lambda deed: any(one.id == member.id for one in deed.ousted))
        seat = self.sitting.game.seat_of(member.id)
        if seat and seat.in_play:
            raise Refusal("still_in_play", name=member.name)
        if place is None:
            raise Refusal("no_forfeit", name=member.name)
        self.sitting.game.announce("reinstated", name=member.name)
        with self._telling():
            self._rewrite(place, self.deeds[place + 1 :])
            seat = self.sitting.game.seat_of(member.id)
            results = (new for old, new in self._sequel.outcomes if old.turning is Turning.RESULT)
            if not (seat and seat.in_play) or any(not r or seat.key in r.concerns for r in results):
                raise Refusal("result_since", name=member.name)

    def rectify(self, seat: Seat, said: Said) -> None:
        """`rectifier`: in his last wait that has ended, of those that took such a move."""
        ends = [n for n, d in enumerate(self.deeds) if d.took_moves and seat.key in d.concerns]
        if not ends:
            raise Refusal("nothing_to_rectify", name=seat.name)
        self._check_seen(self.deeds[ends[-1]])
        for end in reversed(ends):
            try:
                with self.sitting.all_or_nothing(), self._telling():
                    return self._rectify(end, seat, said)
            except OutOfTurn:
                if end == ends[0]:
                    raise
        return None

    def strike(self, author: Member, post: int) -> None:
        """`ignorer`"""
        places = [n for n, deed in enumerate(self.deeds) if deed.is_of(author.id, post)]
        if not places:
            raise Refusal("post_already_counted", name=author.name)
        with self._telling():
            rest = self.deeds[places[0] :]
            self._rewrite(places[0], [deed for deed in rest if not deed.is_of(author.id, post)])
            if self._sequel.upsets_a_result:
                raise Refusal("post_already_counted", name=author.name)

    def supplant(self, move: Move, said: Said) -> bool:
        """`pour`: in the place of his own in the open wait. False if he has made none."""
        game = self.sitting.game
        seat = game.seat_of(said.author.id)
        place = seat and self._supplanted(move, seat, len(self.deeds))
        if place is None:
            return False
        if game.has_matches and self.deeds[place].setting != game.turn_before(said.author.id):
            return False
        with self._telling():
            self._rewrite(place, [self._in_place(place, move, said), *self.deeds[place + 1 :]])
            if self._sequel.upsets_a_result:
                raise Refusal("post_already_counted", name=said.author.name)
        return True

    def _rectify(self, end: int, seat: Seat, said: Said) -> None:
        with self.sitting.all_or_nothing(keep=False):
            replaying.go_back(self.sitting, end)
            moves = vouched_moves(self.sitting.game, said)
            if not moves:
                raise Refusal("no_move_in_post", name=seat.name)
            ending, place = self.deeds[end], self._supplanted(moves[0], seat, end)
            trial = place is None and self.sitting.do(_played(moves[0], said), self.time)
        if place is None:
            # A move that ends the wait by itself does so in the stead of what ended it.
            supplies = ending.supplies if trial and trial.ended else Supplies()
            first = self._new(moves[0], said, ending.moment, supplies)
            place, rest = end, self.deeds[end:]
        else:
            first, rest = self._in_place(place, moves[0], said), self.deeds[place + 1 :]
        others = [self._new(move, said, first.moment, Supplies()) for move in moves[1:]]
        self._rewrite(place, [first, *others, *rest])
        for old, new in list(self._sequel.outcomes):
            if old.ended and new is None:
                replaying.shelve(self.sitting, old, self._sequel)

    def _supplanted(self, move: Move, seat: Seat, end: int) -> int | None:
        """His last move of that kind up to that deed, since the result before that was his."""
        vocabulary = self.sitting.game.vocabulary
        for place, deed in reversed(list(enumerate(self.deeds[: end + 1]))):
            is_result = deed.turning in (Turning.RESULT, Turning.CLOSE)
            if is_result and seat.key in deed.concerns and place < end:
                break
            action = deed.action
            if not isinstance(action, Played) or action.said.author.id != seat.member:
                continue
            if move.replaces(action.move.among(vocabulary)):
                return place
        return None

    def _in_place(self, place: int, move: Move, said: Said) -> Deed:
        earlier = self.deeds[place]
        post = earlier.action.said.post if isinstance(earlier.action, Played) else None
        return self._new(move, replace(said, post=post), earlier.moment, earlier.supplies)

    def _new(self, move: Move, said: Said, moment: int, supplies: Supplies) -> Deed:
        return Deed(action=_played(move, said), time=self.time, moment=moment, supplies=supplies)

    def _rewrite(self, place: int, deeds: Sequence[Deed]) -> None:
        self._sequel = replaying.rewrite(self.sitting, place, deeds)

    @contextmanager
    def _telling(self) -> Iterator[None]:
        sitting, before = self.sitting, Glance.at(self.sitting)
        with seeds.kept_secret(sitting):
            yield
            replaying.settle(sitting, self.time)
        facts = sitting.game.facts()
        sitting.game.check_unused([fact for fact in before.facts if fact not in facts])
        tell_changes(sitting, before, self._sequel, self.time)

    def _last(self, fits: Callable[[Deed], Any]) -> int | None:
        return next((n for n in reversed(range(len(self.deeds))) if fits(self.deeds[n])), None)

    def _is_replayable(self, result: Deed) -> bool:
        """`rejouer` is no way to a new draw."""
        game = self.sitting.game
        is_drawn = game.uses_dice and not game.state.void
        is_close = isinstance(result.action, Ended) and not is_drawn
        return game.has_seats and (result.ended != SIGN_UP_WAIT or is_close)

    def _check_seen(self, result: Deed) -> None:
        if not self.unseen.isdisjoint(result.opened):
            raise Refusal("wait_already_over")

    def _ousted(self, written: str) -> Member:
        """One who was put out before play has no seat to be named by."""
        game = self.sitting.game
        gone = {one.id: one for deed in self.deeds for one in deed.ousted}
        names = Names({key: one.name for key, one in gone.items() if not game.seat_of(key)})
        key, seated = names.named(written).key, game.names.named(written)
        if key is not None and (not seated.keys or gone[key].name == written):
            return gone[key]
        seat = game.seat_named(seated)
        return Member(seat.member, seat.name)


def _played(move: Move, said: Said) -> Played:
    return Played(said=said.without_text, move=KeptMove.of(move))
