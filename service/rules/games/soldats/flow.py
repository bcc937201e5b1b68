"""From one wait to the next: the roll-call, questions, placement, tours, and the end."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from parsers.moves.soldats_cells import March, Order
from service.rules.core.notices import Refusal
from service.rules.core.state import Stage
from service.rules.games.soldats.options import LETTERS, bank
from service.rules.games.soldats.state import (
    Deed,
    Field,
    Leader,
    Phase,
    Position,
    Step,
    Table,
    Turn,
)
from service.rules.kits.questions import Question

# What every part of the rules leans on: the armies and the open wait.

T = TypeVar("T")


class Campaign:
    def __init__(self, game: Table) -> None:
        self.game = game
        self.options = game.options
        self.state = game.state

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def field(self) -> Field:
        return Field(self.options, self.position)

    @property
    def step(self) -> Step | None:
        return self.position.step if self.state.stage is Stage.PLAY else None

    @property
    def playing(self) -> list[Leader]:
        return [seat for seat in self.from_army(0) if seat.in_play]

    @property
    def vacant(self) -> list[Leader]:
        armies = set(self.position.soldiers.values())
        return [seat for seat in self.from_army(0) if seat.left and seat.army in armies]

    @property
    def current(self) -> Leader:
        return self.leader(self.position.current)

    @property
    def soldiers_each(self) -> int:
        return self.options.cells // self.position.players

    def leader(self, army: int) -> Leader:
        return next(seat for seat in self.game.seats if seat.army == army)

    def from_army(self, first: int) -> list[Leader]:
        """The list, which wraps round."""
        return sorted(self.game.seats, key=lambda seat: (seat.army - first) % len(LETTERS))

    def awaited(self) -> list[Leader]:
        match self.step:
            case Step.PLACING | Step.CHOOSING | Step.TURN:
                return [self.current]
            case Step.QUESTION | Step.ROLL_CALL:
                return [seat for seat in self.playing if seat.army not in self.position.answered]
            case Step.ELECTION:
                return [seat for seat in self.playing if seat.key not in self.position.votes]
            case Step.RENDEZVOUS:
                return self.playing
        return []

    def wait_for(self, step: Step) -> None:
        self.position.step = step
        self.state.wait = self.game.next_serial()

    def tell(self, block: str, /, **data: Any) -> None:
        self.game.announce(block, nth=self.game.turn_of(block), **data)

    def draw(self, candidates: Sequence[T], among: str, wanted: int = 1) -> list[T]:
        """`among` says, in French, what the candidates are and how they are counted."""
        drawn = self.game.dice.draw(candidates, wanted)
        if drawn.rolls:
            self.game.announce_figures("drawn", among=[among], rolls=drawn.rolls)
        return drawn.items

    def draw_player(self, seats: Sequence[Leader]) -> Leader:
        return self.draw(seats, ", ".join(seat.name for seat in seats))[0]


# From one wait to the next: the roll-call, questions, placement, tours, and the end.

ASKED = "question"
_MOST_UNANSWERED = 3


class Flow(Campaign):
    def begin(self) -> None:
        for army, seat in enumerate(self.game.seats):
            seat.army = army
        if len(self.game.seats) < 2:
            self.game.cancel()
            return
        self.tell("muster", armies=[(seat.letter, seat.style) for seat in self.game.seats])
        if self.options.debut:
            self.wait_for(Step.RENDEZVOUS)
        else:
            self.open_question()

    def close_roll_call(self) -> None:
        absent = self.awaited()
        for seat in absent:
            seat.in_play = False
        self.game.ousted += absent
        self.tell("roll_called", absent=[seat.style for seat in absent])
        if len(self.playing) < 2:
            self.game.cancel("too_few_present")
        else:
            self.open_question()

    # Questions.

    def open_question(self, unanswered: int = 0) -> None:
        position = self.position
        position.answered, position.unanswered = [], unanswered
        fresh = self._least_asked() if unanswered < _MOST_UNANSWERED else []
        if not fresh:
            winner = self.draw_player(self.playing)
            self.tell("winner_drawn", name=winner.style, none_left=unanswered < _MOST_UNANSWERED)
            self._reward([winner.army])
            return
        position.question = self.draw(fresh, f"{len(fresh)} questions")[0]
        self.state.asked.append(position.question.mark)
        self.wait_for(Step.QUESTION)

    def count_right(self, seat: Leader) -> None:
        self.position.answered.append(seat.army)
        ranks_all = self.position.phase is Phase.FINAL and self.options.ordre_final == "reponses"
        if not (ranks_all and self.awaited()):
            self.close_question()

    def close_question(self) -> None:
        position = self.position
        names = [self.leader(army).style for army in position.answered]
        answer = position.question.reponses[0] if position.question else ""
        self.tell("answered" if names else "unanswered", names=names, answer=answer)
        if names:
            self._reward(position.answered)
        else:
            self.open_question(position.unanswered + 1)

    def _least_asked(self) -> list[Question]:
        """Never one of this game's, and none of the forum's again until all have had their turn."""
        times = Counter(str(fact.value) for fact in self.game.around.recall(ASKED))
        asked = set(self.state.asked)
        left = [one for one in self.options.questions or bank() if one.mark not in asked]
        fewest = min((times[one.mark] for one in left), default=0)
        return [one for one in left if times[one.mark] == fewest]

    def _reward(self, armies: list[int]) -> None:
        position = self.position
        others = [seat for seat in self.from_army(armies[0]) if seat.army not in armies]
        order = [*map(self.leader, armies), *others]
        if position.phase is Phase.PREPARATORY:
            position.queue = [seat.army for seat in order if seat.in_play or seat.left]
            position.players = len(position.queue)
            self._next_placement()
        elif position.phase is Phase.BLOODY:
            position.current = armies[0]
            self.wait_for(Step.CHOOSING)
        else:
            self.open_tour(order)

    # Placement.

    def place(self, cells: list[int] | None = None) -> None:
        """Without `cells`, the herald places them."""
        blank, seat = self.field.blank(), self.current
        how = "chosen" if cells else "forced" if len(blank) == self.soldiers_each else "drawn"
        if how == "drawn":
            cells = sorted(self.draw(blank, "les cases blanches", self.soldiers_each))
        self.position.soldiers |= dict.fromkeys(cells or blank, seat.army)
        self.tell("placed", name=seat.style, cells=cells or blank, how=how)
        self._next_placement()

    def _next_placement(self) -> None:
        position = self.position
        if not position.queue:
            self._enter(Phase.BLOODY)
            self.open_question()
            return
        position.current = position.queue.pop(0)
        if self.current.in_play and len(self.field.blank()) > self.soldiers_each:
            self.wait_for(Step.PLACING)
        else:
            self.place()

    # Tours.

    def start_with(self, seat: Leader) -> None:
        self.position.first = seat.army
        self.open_tour()

    def open_tour(self, order: list[Leader] | None = None) -> None:
        position, vacant = self.position, self.vacant
        order = order or self.from_army(position.first)
        position.queue = [seat.army for seat in order if seat.in_play or seat in vacant]
        position.tour, position.is_calm = position.tour + 1, True
        self.tell("tour", number=position.tour, names=[s.style for s in order if s.in_play])
        self.next_turn()

    def next_turn(self) -> None:
        position = self.position
        while position.queue:
            position.current = position.queue.pop(0)
            if self.current.in_play:
                is_captain = position.captain == self.current.key
                position.captain = None if is_captain else position.captain
                position.turn = Turn(moves=1 + is_captain, removal=position.phase is Phase.FINAL)
                self.wait_for(Step.TURN)
                return
        self._close_tour()

    def _close_tour(self) -> None:
        position = self.position
        position.calm_tours = position.calm_tours + 1 if position.is_calm else 0
        is_stalled = position.calm_tours >= self.options.tours_calmes
        if position.tour >= self.options.tours_max or (
            is_stalled and position.phase is Phase.FINAL
        ):
            self._crown("last_tour" if position.tour >= self.options.tours_max else "stalled")
            return
        if is_stalled:
            self._enter(Phase.FINAL, by_calm=True)
        elif position.phase is Phase.BLOODY:
            self._enter(Phase.THOUGHTFUL)
        if position.phase is Phase.FINAL:
            self.open_question()
        elif self.options.discussion:
            self.wait_for(Step.PAUSE)
        else:
            self.open_tour()

    def _enter(self, phase: Phase, *, by_calm: bool = False) -> None:
        self.position.phase = phase
        if phase is Phase.FINAL:
            self.position.calm_tours = 0
        self.tell("phase", phase=phase, by_calm=by_calm, alive=len(self.position.soldiers))

    # Losses.

    def mourn(self) -> None:
        """Soldiers have died: draw what follows, short of passing the turn."""
        position = self.position
        position.is_calm, position.calm_tours = False, 0
        armies = set(position.soldiers.values())
        position.queue = [army for army in position.queue if army in armies]
        for seat in self.playing:
            if seat.army not in armies:
                seat.in_play = False
                self.tell("eliminated", name=seat.style)
        if len(self.playing) == 1:
            self._crown("alone")
        elif position.phase is not Phase.FINAL and len(position.soldiers) <= position.players:
            self._enter(Phase.FINAL)

    def vacate(self, seat: Leader, block: str) -> None:
        position = self.position
        has_begun = position.step not in (Step.RENDEZVOUS, Step.ROLL_CALL)
        seat.in_play, seat.left = False, has_begun
        position.answered = [army for army in position.answered if army != seat.army]
        self.tell(block, name=seat.style, has_army=has_begun and len(self.playing) > 1)
        if len(self.playing) > 1:
            self.go_on()
        elif has_begun:
            self._crown("alone")
        else:
            self.game.cancel("too_few_present")

    def go_on(self) -> None:
        """End the open wait, if something has left it nothing to wait for."""
        position = self.position
        match self.step:
            case Step.ROLL_CALL if not self.awaited():
                self.close_roll_call()
            case Step.QUESTION if not self.awaited():
                self.close_question()
            case Step.PLACING if not self.current.in_play:
                self.place()
            case Step.CHOOSING if not self.current.in_play:
                self.start_with(self.current)
            case Step.PAUSE if position.phase is Phase.FINAL:
                self.open_question()
            case Step.TURN if not self.current.in_play:
                self.next_turn()
            case Step.TURN if not position.turn.moves:
                if position.turn.removal and self.field.removable():
                    return
                if position.turn.removal:
                    self.tell("nothing_to_remove")
                self.next_turn()

    def _crown(self, why: str) -> None:
        counts = Counter(self.position.soldiers.values())
        most = max(counts[seat.army] for seat in self.playing)
        champions = [seat for seat in self.playing if counts[seat.army] == most]
        self.state.champions = [seat.key for seat in champions]
        self.state.stage = Stage.OVER
        self.tell("victory", names=[seat.style for seat in champions], why=why, soldiers=most)


# A player's turn: his move, his removal, and what his deadline does in his place.

_MOST_MISSES = 3


def take(flow: Flow, order: Order) -> None:
    turn = flow.position.turn
    if len(order.marches) + order.passes > 1:
        raise Refusal("one_move_a_post")
    if order.passes:
        _pass(flow)
    elif order.marches:
        if not turn.moves:
            raise Refusal("already_moved")
        _march(flow, *_checked(flow, order.marches[0]))
    if flow.step is Step.TURN and order.removals:
        removal = partial(_take_removal, flow, order)
        (flow.game.take_extras if order.marches or order.passes else flow.game.take_parts)(
            [removal]
        )
    flow.current.misses = 0
    flow.go_on()


def expire(flow: Flow) -> None:
    seat, turn = flow.current, flow.position.turn
    seat.misses += not turn.has_moved
    if seat.misses >= _MOST_MISSES:
        flow.game.ousted.append(seat)
        flow.vacate(seat, "absent_thrice")
        return
    flow.tell("too_slow", name=seat.style, drawn=turn.removal, misses=seat.misses)
    while turn.removal and turn.moves and flow.step is Step.TURN:
        among = "les coups permis, par case de départ puis d’arrivée"
        _march(flow, *flow.draw(flow.field.marches(seat.army), among)[0], drawn=True)
    turn.moves = 0
    if turn.removal and flow.step is Step.TURN and (cells := flow.field.removable()):
        _remove(flow, flow.draw(cells, "les cases qui peuvent être retirées")[0])
    flow.go_on()


def _pass(flow: Flow) -> None:
    if flow.position.turn.removal:
        raise Refusal("no_passing")
    flow.position.turn.moves = 0
    flow.tell("passes", name=flow.current.style)


def _checked(flow: Flow, march: March) -> tuple[int, int]:
    field, soldiers, army = flow.field, flow.position.soldiers, flow.position.current
    origin, target = march.origin, march.target
    if origin is not None:
        field.check_open(origin)
        if soldiers.get(origin) != army:
            raise Refusal("not_your_soldier", cell=origin, cells=field.cells_of(army))
    field.check_open(target)
    if soldiers.get(target) == army:
        raise Refusal("own_soldier", cell=target)
    able = [cell for cell in field.neighbours(target) if soldiers.get(cell) == army]
    if origin is None and len(able) != 1:
        raise Refusal("which_soldier" if able else "out_of_reach", cell=target, able=able)
    if origin is not None and origin not in able:
        raise Refusal("not_adjacent", origin=origin, target=target)
    return origin or able[0], target


def _march(flow: Flow, origin: int, target: int, *, drawn: bool = False) -> None:
    position, seat = flow.position, flow.current
    enemy = position.soldiers.get(target)
    victim = None if enemy is None else flow.leader(enemy).style
    position.soldiers[target] = position.soldiers.pop(origin)
    if not position.turn.has_moved:
        position.last_moves, position.last_losses = [], []
    position.last_moves.append((origin, target))
    position.turn.moves -= 1
    position.turn.has_moved = True
    seat.deed = Deed(tour=position.tour, origin=origin, target=target, victim=victim, drawn=drawn)
    flow.tell("kills" if victim else "marches", name=seat.style, **seat.deed.model_dump())
    if victim:
        position.last_losses.append(target)
        flow.mourn()


def _take_removal(flow: Flow, order: Order) -> None:
    turn, field, cell = flow.position.turn, flow.field, order.removals[0]
    if not turn.removal:
        raise Refusal("no_removal_yet")
    if turn.moves or order.removal_first:
        raise Refusal("move_first")
    if len(order.removals) > 1:
        raise Refusal("one_removal")
    if cell not in (cells := field.removable()):
        raise Refusal("cannot_remove", cell=cell, cuts=cell in field.blank(), cells=cells)
    _remove(flow, cell)


def _remove(flow: Flow, cell: int) -> None:
    position, seat = flow.position, flow.current
    position.black.append(cell)
    position.turn.removal = position.is_calm = False
    if seat.deed:
        seat.deed.removed = cell
    flow.tell("removes", name=seat.style, cell=cell)
