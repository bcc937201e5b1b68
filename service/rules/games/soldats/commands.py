"""The arbiter's own commands: an answer admitted, and his three events."""

from collections import Counter
from typing import Any

from parsers.moves.commands import Command
from parsers.moves.soldats_cells import Placement
from service.rules.core.controls import PLAYER, Blank, Control, Entry
from service.rules.core.events import Message
from service.rules.core.notices import Misdirected, Refusal
from service.rules.games.soldats.flow import Flow
from service.rules.games.soldats.state import Leader, Step

_ANSWER = Control("réponse", "Admettre une réponse", "La tient pour juste.", "{}", (PLAYER,))
_ELECT = Control("capitaine", "Faire élire un capitaine", "Le jeu s’arrête le temps du vote.")
_EVENTS = (
    Control(
        "réanimer",
        "Réanimer",
        "Donne de nouveaux soldats, sur des cases blanches.",
        "{} en {}",
        (PLAYER, Blank("Cases", Entry.LINE, "5, 6")),
    ),
    Control(
        "tuerie",
        "Déclencher une tuerie",
        "Des soldats tirés au sort meurent, jamais le dernier d’un joueur.",
        "{}",
        (Blank("Soldats", Entry.LINE, "4"),),
    ),
    Control("capitaine", "Nommer un capitaine", "Il jouera deux coups de suite.", "{}", (PLAYER,)),
)


def controls(flow: Flow) -> list[Control]:
    offered = [_ANSWER] if flow.step is Step.QUESTION else []
    if flow.step and flow.position.tour:
        offered += _EVENTS if flow.step is Step.ELECTION else (*_EVENTS, _ELECT)
    return offered


def obey(flow: Flow, command: Command, meaning: Any, message: Message) -> None:
    name = command.target or command.argument
    if command.verb == "note":
        raise Misdirected("nothing_to_mark")
    if command.verb == "réponse":
        _admit_answer(flow, name, message)
    elif not flow.position.tour:
        raise Refusal("no_event_yet")
    elif command.verb == "réanimer":
        _revive(flow, meaning)
    elif command.verb == "tuerie":
        _slaughter(flow, meaning)
    elif name:
        _appoint(flow, flow.game.player_named(name))
    elif flow.step is Step.ELECTION:
        raise Refusal("election_under_way")
    else:
        flow.position.suspended, flow.position.votes = flow.position.step, {}
        flow.wait_for(Step.ELECTION)


def close_election(flow: Flow) -> None:
    playing = {seat.key: seat for seat in flow.playing}
    votes = Counter(chosen for voter, chosen in flow.position.votes.items() if voter in playing)
    most = max(votes[key] for key in playing)
    _appoint(flow, flow.draw_player([s for s in playing.values() if votes[s.key] == most]), most)


def _appoint(flow: Flow, seat: Leader, votes: int | None = None) -> None:
    position = flow.position
    position.captain = seat.key
    flow.tell("captain", name=seat.style, votes=votes)
    if position.suspended:
        flow.wait_for(position.suspended)
        position.suspended = None
        flow.go_on()


def _admit_answer(flow: Flow, name: str, message: Message) -> None:
    if flow.step is not Step.QUESTION or flow.game.waits()[0].id in message.unannounced:
        raise Refusal("no_question")
    seat = flow.game.player_named(name)
    if seat.army in flow.position.answered:
        raise Refusal("already_right", name=seat.name)
    flow.game.announce_figures("answer_admitted", name=seat.name)
    flow.count_right(seat)


def _revive(flow: Flow, revival: tuple[str, Placement] | None) -> None:
    if revival is None:
        raise Refusal("bad_revival")
    seat = flow.game.seat_named(revival[0])
    if seat.left:
        raise Refusal("has_left", name=seat.name)
    cells = flow.field.blank_cells_in(revival[1])
    flow.position.soldiers |= dict.fromkeys(cells, seat.army)
    flow.tell("revived", name=seat.style, cells=cells, is_back=not seat.in_play)
    if not seat.in_play:
        seat.in_play, seat.misses = True, 0
    flow.go_on()


def _slaughter(flow: Flow, toll: int | None) -> None:
    position = flow.position
    if toll is None:
        raise Refusal("bad_toll")
    dead: dict[int, str] = {}
    dice, soldiers = flow.game.dice, position.soldiers
    first_roll = len(dice.rolls)
    while len(dead) < toll:
        counts = Counter(soldiers.values())
        exposed = [cell for cell in sorted(soldiers) if counts[soldiers[cell]] > 1]
        if not exposed:
            break
        cell = dice.draw(exposed).items[0]
        dead[cell] = flow.leader(soldiers.pop(cell)).style
    flow.tell("slaughter", dead=sorted(dead.items()))
    if rolls := dice.rolls[first_roll:]:
        among = ["les cases des soldats qui ne sont pas les derniers de leur armée"]
        flow.game.announce_figures("drawn", among=among, rolls=rolls)
    if dead:
        position.last_moves, position.last_losses = [], sorted(dead)
        flow.mourn()
        flow.go_on()
