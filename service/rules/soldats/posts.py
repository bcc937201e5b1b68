"""Which move a player's message holds, and whether he may make it now."""

from parsers.moves.soldats import calls
from parsers.moves.soldats.answers import Verdict, judge
from parsers.moves.soldats.orders import March, Order, read_lone_cell, read_order
from parsers.moves.soldats.placement import read_placement
from parsers.moves.votes import hints_at_vote
from service.rules.events import Channel, Said
from service.rules.notices import Misdirected, Refusal, WrongChannel
from service.rules.soldats import turns
from service.rules.soldats.flow import Flow
from service.rules.soldats.state import Leader, Phase, Step
from service.rules.state import Stage


class Post:
    """Each of its readers says whether it has taken a move, or raises a `Refusal`."""

    def __init__(self, flow: Flow, said: Said, seat: Leader) -> None:
        self.flow = flow
        self.said = said
        self.seat = seat
        self.position = flow.position
        self.context = flow.game.context(said)

    def take(self) -> bool:
        readers = (self._presence, self._vote, self._replacement, self._placement, self._order)
        return self._answer() or any(reader() for reader in readers) or self._starter()

    def comes_close(self) -> bool:
        flow, text = self.flow, self.said.text
        if flow.step is Step.ELECTION:
            return self.seat.in_play and hints_at_vote(text)
        if self.seat not in flow.awaited():
            return False
        if flow.step is Step.QUESTION:
            return self._verdict() is not Verdict.WRONG
        if flow.step is Step.CHOOSING:
            return any(word.startswith("commenc") for word in text.words)
        return flow.step in (Step.PLACING, Step.TURN) and any(map(str.isdecimal, text.words))

    def _verdict(self) -> Verdict:
        if (asked := self.position.question) is None:
            return Verdict.WRONG
        return judge(self.said.text, asked.question, asked.reponses, self.context.players)

    def _answer(self) -> bool:
        flow, said = self.flow, self.said
        if flow.step is not Step.QUESTION or self.seat not in flow.awaited():
            return False
        # A PM is not judged, or its refusal would tell a right answer from a wrong one.
        if said.channel is Channel.PM or said.edited or said.unannounced:
            return False
        if self._verdict() is not Verdict.RIGHT:
            return False
        flow.remember(said.post)
        flow.count_right(self.seat)
        return True

    def _presence(self) -> bool:
        is_called = self.flow.step in (Step.RENDEZVOUS, Step.ROLL_CALL)
        if not (is_called and calls.read_presence(self.said.text, self.context)):
            return False
        self._check(Step.ROLL_CALL)
        if self.seat.army not in self.position.answered:
            self.position.answered.append(self.seat.army)
        self.flow.go_on()
        return True

    def _vote(self) -> bool:
        ballot = calls.read_vote(self.said.text, self.context)
        if ballot is None or self.flow.step is not Step.ELECTION:
            return False
        self._check(Step.ELECTION)
        if len({named.keys for named in ballot.names}) > 1:
            raise Refusal("one_name")
        self.position.votes[self.seat.key] = self.flow.game.player_named(ballot.names[0]).key
        return True

    def _replacement(self) -> bool:
        flow, seat = self.flow, self.seat
        named = calls.read_replacement(self.said.text, self.context)
        if named is None or (seat.in_play and not named.keys):
            return False
        self._check_channel()
        if seat.in_play or seat.left:
            raise Refusal("only_the_eliminated")
        absent = flow.game.seat_named(named)
        if absent not in flow.vacant:
            raise Refusal("seat_not_vacant", name=absent.name, vacant=[s.name for s in flow.vacant])
        flow.remember(self.said.post)
        seat.army, absent.army = absent.army, seat.army
        seat.in_play, seat.misses = True, 0
        flow.tell("takes_over", name=seat.style, absent=absent.style, letter=seat.letter)
        return True

    def _placement(self) -> bool:
        flow = self.flow
        if self.position.phase is not Phase.PREPARATORY:
            return False
        placement = read_placement(self.said.text, self.context)
        if placement is None:
            return False
        if not placement.declared and (flow.step is not Step.PLACING or self._is_late_answer()):
            return False
        self._check(Step.PLACING)
        cells = flow.field.blank_cells_in(placement)
        if len(cells) != flow.soldiers_each:
            raise Refusal("wrong_count", given=len(cells), wanted=flow.soldiers_each)
        flow.remember(self.said.post)
        flow.place(cells)
        return True

    def _order(self) -> bool:
        flow = self.flow
        order = read_order(self.said.text, self.context)
        owes_a_cell = flow.step is Step.TURN and not self.position.turn.moves
        if not order and owes_a_cell and self.seat is flow.current:
            cell = read_lone_cell(self.said.text)
            order = Order(removals=() if cell is None else (cell,))
        # To a question, `14-18` is a wrong answer and `je passe` is none.
        may_be_chat = order.is_terse or order.passes
        is_at_play = flow.step in (Step.TURN, Step.PAUSE, Step.ELECTION)
        is_ranked = flow.step is Step.QUESTION and self.seat.army in self.position.answered
        if not order or (may_be_chat and not (is_at_play or is_ranked or order.removals)):
            return False
        if order.is_doubtful and not self._is_possible(order.marches[0]):
            return False
        self._check(Step.TURN)
        flow.remember(self.said.post)
        turns.take(flow, order)
        return True

    def _is_possible(self, march: March) -> bool:
        return (march.origin, march.target) in self.flow.field.marches(self.seat.army)

    def _starter(self) -> bool:
        flow, text = self.flow, self.said.text
        if self.position.phase is not Phase.BLOODY or self.position.tour:
            return False
        names = calls.read_starters(text, self.context)
        if not names and flow.step is Step.CHOOSING and self.seat is flow.current:
            names = list(filter(None, [calls.read_lone_name(text, self.context.players)]))
        if not names:
            return False
        self._check(Step.CHOOSING)
        if len(names) > 1:
            raise Refusal("one_name")
        starter = self.flow.game.player_named(names[0])
        flow.remember(self.said.post)
        flow.tell("starter", name=self.seat.style, starter=starter.style)
        flow.start_with(starter)
        return True

    def _is_late_answer(self) -> bool:
        return self.seat is not self.flow.current and self._verdict() is Verdict.RIGHT

    def _check_channel(self) -> None:
        stage = self.flow.state.stage
        if stage is not Stage.PLAY:
            raise Misdirected("game_over" if stage is Stage.OVER else "not_begun")
        if self.said.channel is Channel.PM:
            raise WrongChannel("move_by_pm")

    def _check(self, step: Step) -> None:
        """A wait takes its moves before it is announced: nobody need wait for the herald's post."""
        self._check_channel()
        if not self.seat.in_play:
            raise Misdirected("not_in_play")
        if self.flow.step is not step:
            raise Refusal("not_now", step=self.flow.step)
        if step in (Step.PLACING, Step.CHOOSING, Step.TURN) and self.seat is not self.flow.current:
            raise Refusal("not_your_turn", name=self.flow.current.name)
