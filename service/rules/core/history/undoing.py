"""The arbiter's ways back, the same in every game. Each rewrites the history, and says how."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from parsers.french.names import Names
from parsers.moves.reading import Move
from parsers.pages.model import Member
from service.rules.core import accidents
from service.rules.core.capabilities import InAFete, OnABoard, Reseating
from service.rules.core.events import Message
from service.rules.core.game import SIGN_UP_WAIT
from service.rules.core.history import replaying
from service.rules.core.history.actions import Ended, KeptMove, Played, Reopened
from service.rules.core.history.deeds import Deed, Inputs
from service.rules.core.history.replaying import Replay
from service.rules.core.notices import Audience, Kind, OutOfTurn, Refusal
from service.rules.core.open_record import OpenRecord
from service.rules.core.reading import vouched_moves
from service.rules.core.record import Timer
from service.rules.core.state import Seat, Stage
from service.rules.core.surroundings import Fact
from service.rules.core.waits import Turning, Wait

# What a way back has changed: the clocks that it restarts, and who is told what.

CHANGES = "arbiter#changes"


@dataclass(frozen=True)
class Snapshot:
    """How a game stands. `waits` are by identity."""

    waits: dict[str, Wait]
    announced: set[str]
    players: dict[str, dict[str, Any]]
    winners: dict[str, list[str]]
    facts: list[Fact]
    is_over: bool
    board: object
    rolled: int
    withdrawn: int

    @classmethod
    def at(cls, opened: OpenRecord) -> Self:
        game, running = opened.game, opened.clocks.running
        return cls(
            {wait.identity: wait for wait, _ in running},
            {wait.identity for wait, timer in running if timer.announced_at},
            game.players(),
            game.winners(),
            game.facts(),
            game.state.stage is Stage.OVER,
            OnABoard.of(game).board(),
            opened.record.rolled,
            len(opened.withdrawn),
        )


def tell_changes(opened: OpenRecord, before: Snapshot, sequel: Replay, now: datetime) -> None:
    game, after = opened.game, Snapshot.at(opened)
    void = {key: wait for key, wait in before.waits.items() if key not in after.waits}
    fresh = [wait for key, wait in after.waits.items() if key not in before.waits]
    for wait in fresh:
        opened.record.timers[wait.id] = Timer(reopened=True)
        for seat in map(game.seat, wait.seats):
            Reseating.of(game).brief(seat)
    for key, wait in after.waits.items():
        if key in before.waits and set(wait.awaited) - set(before.waits[key].awaited):
            opened.clocks.leave_time(wait, now)
    # A wait that the topic never heard of would give away the result that is taken back.
    labels = {wait.label for wait in fresh}
    called_off = [
        w.label for k, w in void.items() if k in before.announced and w.label not in labels
    ]
    if called_off or (before.is_over and not after.is_over):
        game.announce("called_off", waits=called_off, reopens=before.is_over)
    if after.board not in (None, before.board):
        game.show_board()
    losers = {deed.author.id: deed.author.name for deed in sequel.lost if deed.author}
    for member in losers:
        game.notify(member, Kind.SECRET, "private#move_undone", {}, slot="undone")
    data = {
        "void": [wait.label for wait in void.values()],
        "opened": [wait.label for wait in fresh],
        "players": _standings(opened, before, after),
        "winners": [
            {"prize": game.label(prize), "before": before.winners[prize], "now": names}
            for prize, names in after.winners.items()
            if names != before.winners[prize]
        ],
        "lost": list(losers.values()),
        "reopens": before.is_over and not after.is_over,
        "ends": after.is_over and not before.is_over,
        "new_dice": after.rolled - before.rolled,
    }
    game.notify(Audience.SENDER, Kind.ACKNOWLEDGEMENT, CHANGES, data)


def _standings(opened: OpenRecord, before: Snapshot, after: Snapshot) -> list[dict[str, Any]]:
    changed = []
    for name in before.players | after.players:
        old, new = before.players.get(name), after.players.get(name)
        fields = [
            {"key": key, "label": opened.game.label(key), "before": old[key], "now": value}
            for key, value in (new.items() if old and new else ())
            if old and old[key] != value
        ]
        if old != new:
            changed.append({"name": name, "fields": fields, "listed": new is not None})
    return changed


# The arbiter's ways back, the same in every game. Each rewrites the history, and says how.


class Undoing:
    """One command. `unseen` are the waits of which the arbiter could not know when he wrote."""

    def __init__(
        self, opened: OpenRecord, time: datetime, unseen: frozenset[str] = frozenset()
    ) -> None:
        self.opened = opened
        self.time = time
        self.unseen = unseen
        self.deeds = opened.history.deeds
        self._sequel = Replay()

    def replay(self, seat: Seat | None) -> None:
        """`rejouer`"""
        game = self.opened.game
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
            replaying.shelve(self.opened, result, self._sequel)

    def reinstate(self, written: str) -> None:
        """`réintégrer`"""
        member = self._ousted(written)
        place = self._last(lambda deed: any(one.id == member.id for one in deed.ousted))
        seat = self.opened.game.seat_of(member.id)
        if seat and seat.in_play:
            raise Refusal("still_in_play", name=member.name)
        if place is None:
            raise Refusal("no_forfeit", name=member.name)
        if seat:
            Reseating.of(self.opened.game).check_return(seat)
        self.opened.game.announce("reinstated", name=self.opened.game.public_name(member.name))
        with self._telling():
            self._rewrite(place, self.deeds[place + 1 :])
            seat = self.opened.game.seat_of(member.id)
            results = (new for old, new in self._sequel.outcomes if old.turning is Turning.RESULT)
            if not (seat and seat.in_play) or any(not r or seat.key in r.concerns for r in results):
                raise Refusal("result_since", name=member.name)

    def rectify(self, seat: Seat, message: Message) -> None:
        """`rectifier`: in his last wait that has ended, of those that took such a move."""
        ends = [n for n, d in enumerate(self.deeds) if d.took_moves and seat.key in d.concerns]
        if not ends:
            raise Refusal("nothing_to_rectify", name=seat.name)
        self._check_seen(self.deeds[ends[-1]])
        for end in reversed(ends):
            try:
                with self.opened.all_or_nothing(), self._telling():
                    return self._rectify(end, seat, message)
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

    def supplant(self, move: Move, message: Message) -> bool:
        """`pour`: in the place of his own in the open wait. False if he has made none."""
        game = self.opened.game
        seat = game.seat_of(message.author.id)
        place = seat and self._supplanted(move, seat, len(self.deeds))
        if place is None:
            return False
        if game.has_matches and self.deeds[place].setting != game.turn_before(message.author.id):
            return False
        with self._telling():
            self._rewrite(place, [self._in_place(place, move, message), *self.deeds[place + 1 :]])
            if self._sequel.upsets_a_result:
                raise Refusal("post_already_counted", name=message.author.name)
        return True

    def _rectify(self, end: int, seat: Seat, message: Message) -> None:
        with self.opened.all_or_nothing(keep=False):
            replaying.go_back(self.opened, end)
            moves = vouched_moves(self.opened.game, message)
            if not moves:
                raise Refusal("no_move_in_post", name=seat.name)
            ending, place = self.deeds[end], self._supplanted(moves[0], seat, end)
            trial = place is None and self.opened.do(_played(moves[0], message), self.time)
        if place is None:
            # A move that ends the wait by itself does so in the stead of what ended it.
            supplies = ending.supplies if trial and trial.ended else Inputs()
            first = self._new(moves[0], message, ending.moment, supplies)
            place, rest = end, self.deeds[end:]
        else:
            first, rest = self._in_place(place, moves[0], message), self.deeds[place + 1 :]
        others = [self._new(move, message, first.moment, Inputs()) for move in moves[1:]]
        self._rewrite(place, [first, *others, *rest])
        for old, new in list(self._sequel.outcomes):
            if old.ended and new is None:
                replaying.shelve(self.opened, old, self._sequel)

    def _supplanted(self, move: Move, seat: Seat, end: int) -> int | None:
        """His last move of that kind up to that deed, since the result before that was his."""
        vocabulary = self.opened.game.vocabulary
        for place, deed in reversed(list(enumerate(self.deeds[: end + 1]))):
            is_result = deed.turning in (Turning.RESULT, Turning.CLOSE)
            if is_result and seat.key in deed.concerns and place < end:
                break
            action = deed.action
            if not isinstance(action, Played) or action.message.author.id != seat.member:
                continue
            if move.replaces(action.move.among(vocabulary)):
                return place
        return None

    def _in_place(self, place: int, move: Move, message: Message) -> Deed:
        earlier = self.deeds[place]
        post = earlier.action.message.post if isinstance(earlier.action, Played) else None
        return self._new(move, replace(message, post=post), earlier.moment, earlier.supplies)

    def _new(self, move: Move, message: Message, moment: int, supplies: Inputs) -> Deed:
        return Deed(action=_played(move, message), time=self.time, moment=moment, supplies=supplies)

    def _rewrite(self, place: int, deeds: Sequence[Deed]) -> None:
        self._sequel = replaying.rewrite(self.opened, place, deeds)

    @contextmanager
    def _telling(self) -> Iterator[None]:
        opened, before = self.opened, Snapshot.at(self.opened)
        with accidents.kept_secret(opened):
            yield
            replaying.settle(opened, self.time)
        facts = opened.game.facts()
        InAFete.of(opened.game).check_unused([fact for fact in before.facts if fact not in facts])
        tell_changes(opened, before, self._sequel, self.time)

    def _last(self, fits: Callable[[Deed], Any]) -> int | None:
        return next((n for n in reversed(range(len(self.deeds))) if fits(self.deeds[n])), None)

    def _is_replayable(self, result: Deed) -> bool:
        """`rejouer` is no way to a new draw."""
        game = self.opened.game
        is_drawn = game.uses_dice and not game.state.void
        is_close = isinstance(result.action, Ended) and game.has_sign_ups and not is_drawn
        return game.has_seats and (result.ended != SIGN_UP_WAIT or is_close)

    def _check_seen(self, result: Deed) -> None:
        if not self.unseen.isdisjoint(result.opened):
            raise Refusal("wait_already_over")

    def _ousted(self, written: str) -> Member:
        """One who was put out before play has no seat to be named by."""
        game = self.opened.game
        gone = {one.id: one for deed in self.deeds for one in deed.ousted}
        names = Names({key: one.name for key, one in gone.items() if not game.seat_of(key)})
        key, seated = names.named(written).key, game.names.named(written)
        if key is not None and (not seated.keys or gone[key].name == written):
            return gone[key]
        seat = game.seat_named(seated)
        return Member(seat.member, seat.name)


def _played(move: Move, message: Message) -> Played:
    return Played(message=message.without_text, move=KeptMove.of(move))
