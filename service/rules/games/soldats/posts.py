"""Whether a player may make a move now, and what comes of it."""

from parsers.moves.balls import Ballot, Unvote
from parsers.moves.reading import Move
from parsers.moves.soldats import Answer, Presence, Replacement, Starter
from parsers.moves.soldats_cells import Call, Order, Placement, Scene
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Misdirected, OutOfTurn, Refusal, WrongChannel
from service.rules.core.state import Stage
from service.rules.games.soldats.flow import Flow, take
from service.rules.games.soldats.state import ONE_AT_A_TIME, Leader, Phase, Step

_CALLS = {
    None: Call.NOTHING,
    Step.PAUSE: Call.NOTHING,
    Step.RENDEZVOUS: Call.PRESENCE,
    Step.ROLL_CALL: Call.PRESENCE,
    Step.QUESTION: Call.ANSWER,
    Step.PLACING: Call.PLACEMENT,
    Step.CHOOSING: Call.STARTER,
    Step.TURN: Call.MOVE,
    Step.ELECTION: Call.VOTE,
}


def scene(flow: Flow, seat: Leader | None) -> Scene:
    position, asked = flow.position, flow.position.question
    owes_a_cell = flow.step is Step.TURN and not position.turn.moves
    return Scene(
        Call.REMOVAL if owes_a_cell else _CALLS[flow.step],
        is_awaited=seat in flow.awaited(),
        is_early=not position.tour,
        question=asked.question if asked else "",
        answers=asked.reponses if asked else (),
        marches=set(flow.field.marches(seat.army)) if seat else set(),
    )


class Post:
    def __init__(self, flow: Flow, message: Message, seat: Leader) -> None:
        self.flow = flow
        self.message = message
        self.seat = seat
        self.position = flow.position

    def take(self, move: Move) -> bool:
        match move:
            case Answer():
                return self._answer()
            case Presence():
                self._presence()
            case Ballot() | Unvote():
                self._vote(move)
            case Replacement():
                self._replacement(move)
            case Placement() if self.position.phase is Phase.PREPARATORY:
                self._placement(move)
            case Order():
                self._check(Step.TURN)
                take(self.flow, move)
            case Starter() if self.position.phase is Phase.BLOODY:
                self._starter(move)
            case _:
                return False
        return True

    def _answer(self) -> bool:
        flow, message = self.flow, self.message
        is_awaited = flow.step is Step.QUESTION and self.seat in flow.awaited()
        if not is_awaited or message.edited or message.unannounced:
            return False
        flow.count_right(self.seat)
        return True

    def _presence(self) -> None:
        self._check(Step.ROLL_CALL)
        if self.seat.army not in self.position.answered:
            self.position.answered.append(self.seat.army)
        self.flow.go_on()

    def _vote(self, ballot: Ballot | Unvote) -> None:
        self._check(Step.ELECTION)
        votes = self.position.votes
        if isinstance(ballot, Unvote):
            if votes.pop(self.seat.key, None) is None:
                raise Refusal("no_vote_to_withdraw").unmendable()
        elif len({named.keys for named in ballot.names}) != 1:
            raise Refusal("one_name").about("names")
        else:
            votes[self.seat.key] = self.flow.game.player_named(ballot.names[0]).key

    def _replacement(self, move: Replacement) -> None:
        flow, seat = self.flow, self.seat
        self._check_channel()
        if seat.in_play or seat.left:
            raise Refusal("only_the_eliminated").unmendable()
        absent = flow.game.seat_named(move.named)
        if absent not in flow.vacant:
            vacant = [one.name for one in flow.vacant]
            raise Refusal("seat_not_vacant", name=absent.name, vacant=vacant).unmendable()
        seat.army, absent.army = absent.army, seat.army
        seat.in_play, seat.misses = True, 0
        flow.tell("takes_over", name=seat.style, absent=absent.style, letter=seat.letter)

    def _placement(self, placement: Placement) -> None:
        flow = self.flow
        self._check(Step.PLACING)
        cells = flow.field.blank_cells_in(placement)
        if len(cells) != flow.soldiers_each:
            raise Refusal("wrong_count", given=len(cells), wanted=flow.soldiers_each)
        flow.place(cells)

    def _starter(self, move: Starter) -> None:
        flow = self.flow
        self._check(Step.CHOOSING)
        if len(move.names) > 1:
            raise Refusal("one_name")
        starter = flow.game.player_named(move.names[0])
        flow.tell("starter", name=self.seat.style, starter=starter.style)
        flow.start_with(starter)

    def _check_channel(self) -> None:
        stage = self.flow.state.stage
        if stage is not Stage.PLAY:
            raise Misdirected("game_over" if stage is Stage.OVER else "not_begun")
        if self.message.channel is Channel.PM:
            raise WrongChannel("move_by_pm")

    def _check(self, step: Step) -> None:
        """A wait takes its moves before it is announced: nobody need wait for the herald's post."""
        self._check_channel()
        if not self.seat.in_play:
            raise Misdirected("not_in_play")
        if self.flow.step is not step:
            raise OutOfTurn("not_now", step=self.flow.step)
        if step in ONE_AT_A_TIME and self.seat is not self.flow.current:
            raise OutOfTurn("not_your_turn", name=self.flow.current.name)
