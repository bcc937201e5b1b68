"""A player's turn: his move, his removal, and what his deadline does in his place."""

from functools import partial

from parsers.moves.soldats_cells import March, Order
from service.rules.core.notices import Refusal
from service.rules.games.soldats.flow import Flow
from service.rules.games.soldats.state import Deed, Step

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
