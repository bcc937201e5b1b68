"""What anyone may know: the board, the armies, and what is awaited. Never an answer."""

from random import Random
from typing import Any

from service.rules.core.boards import Board, Key, Token
from service.rules.core.state import Stage
from service.rules.core.waits import Ending, Example, Wait
from service.rules.games.soldats.flow import Campaign
from service.rules.games.soldats.options import LETTERS
from service.rules.games.soldats.state import ONE_AT_A_TIME, Field, Leader, Step

_LABELS = {
    Step.RENDEZVOUS: "Début de la partie",
    Step.ROLL_CALL: "Appel",
    Step.QUESTION: "Question",
    Step.PLACING: "Placement",
    Step.CHOOSING: "Choix de qui commence",
    Step.PAUSE: "Discussion",
    Step.TURN: "Tour {}",
    Step.ELECTION: "Élection du capitaine",
}


def wait(campaign: Campaign) -> Wait:
    step, options = campaign.position.step, campaign.options
    is_ahead = step is Step.RENDEZVOUS
    return Wait(
        f"{step}-{campaign.state.wait}",
        _LABELS[step].format(campaign.position.tour),
        options.discussion if step is Step.PAUSE else options.delai,
        Ending.HOUR if is_ahead else Ending.DEADLINE,
        tuple(seat.key for seat in campaign.awaited()),
        until=options.debut if is_ahead else None,
        seats=(campaign.current.key,) if step in ONE_AT_A_TIME else (),
    )


def board(campaign: Campaign) -> Board:
    position, field = campaign.position, campaign.field
    place, legend = field.place_of, []
    for seat in campaign.from_army(0):
        if count := len(field.cells_of(seat.army)):
            label = f"{seat.name}{', place vacante' if seat.left else ''} ({count})"
            legend.append(Key(text=seat.letter, label=label, side=seat.army))
    return Board(
        width=campaign.options.largeur,
        height=campaign.options.hauteur,
        tokens=tuple(
            Token(cell=place(cell), text=LETTERS[army], side=army)
            for cell, army in sorted(position.soldiers.items())
        ),
        blocked=tuple(map(place, position.black)),
        moves=tuple((place(origin), place(target)) for origin, target in position.last_moves),
        losses=tuple(map(place, position.last_losses)),
        legend=(*legend, *([Key(text="#", label="case retirée")] if position.black else [])),
    )


def call(campaign: Campaign) -> dict[str, Any]:
    """For `topic#call`: who is to do what."""
    position, step = campaign.position, campaign.step
    awaited, question = campaign.awaited(), position.question
    owes_a_cell = step is Step.TURN and not position.turn.moves
    return {
        "step": step,
        "phase": position.phase,
        "name": awaited[0].style if awaited else "",
        "letter": awaited[0].letter if awaited else "",
        "question": question.question if question and step is Step.QUESTION else None,
        "soldiers": campaign.soldiers_each if step is Step.PLACING else None,
        "owed": position.turn.model_dump(),
        "removable": campaign.field.removable() if owes_a_cell else [],
    }


def card(campaign: Campaign, seat: Leader) -> dict[str, Any]:
    position, step = campaign.position, campaign.step
    vote = position.votes.get(seat.key) if step is Step.ELECTION else None
    return {
        "name": seat.name,
        "announced_as": seat.announced_as,
        "letter": "" if campaign.state.stage is Stage.SIGN_UP else seat.letter,
        "cells": campaign.field.cells_of(seat.army),
        "in_play": seat.in_play,
        "left": seat.left,
        "misses": seat.misses,
        "captain": position.captain == seat.key,
        "present": step is Step.ROLL_CALL and seat.army in position.answered,
        "right": step is Step.QUESTION and seat.army in position.answered,
        "vote": next((other.name for other in campaign.game.seats if other.key == vote), None),
    }


def tableau(campaign: Campaign) -> dict[str, Any]:
    return {
        "armies": [card(campaign, seat) for seat in campaign.from_army(0)],
        "phase": campaign.position.phase,
        "tour": campaign.position.tour,
        "call": call(campaign) if campaign.step else None,
        "board": board(campaign),
    }


# Legal moves. They make for the enemy, so that simulated games end briskly.

_SIGN_UPS = ("Je m’inscris", "Je participe !", "Inscrivez-moi, je vous prie.")
_MARCHES = ("{} attaque en {}", "Mon soldat en {} va sur la {}", "{} en {}")
_ANSWERS = ("{}", "{} !", "Je dirais : {}")


def of(campaign: Campaign, seat: Leader | None, pick: Random) -> list[Example]:
    """None answers a question: these are shown to players."""
    if seat is None:
        is_open = campaign.state.stage is Stage.SIGN_UP
        return _posted("Inscription", pick.choice(_SIGN_UPS)) if is_open else []
    if campaign.step and not (seat.in_play or seat.left) and campaign.vacant:
        return _posted("Remplacement", f"Je remplace {pick.choice(campaign.vacant).name}")
    if campaign.step is Step.ELECTION and seat.in_play:
        return _posted("Vote", f"Je vote pour {pick.choice(campaign.playing).name}")
    match campaign.step if seat in campaign.awaited() else None:
        case Step.ROLL_CALL:
            return _posted("Réponse à l’appel", "Présent")
        case Step.PLACING:
            cells = sorted(pick.sample(campaign.field.blank(), campaign.soldiers_each))
            return _posted("Placement", f"Je place mes soldats en {', '.join(map(str, cells))}")
        case Step.CHOOSING:
            return _posted("Choix", "Je commence")
        case Step.TURN:
            return _posted("Coup", _turn(campaign, seat, pick))
    return []


def right_answer(campaign: Campaign, seat: Leader | None, pick: Random) -> list[Example]:
    question = campaign.position.question
    if campaign.step is not Step.QUESTION or question is None or seat not in campaign.awaited():
        return []
    return _posted("Réponse", pick.choice(_ANSWERS).format(pick.choice(question.reponses)))


def commands(campaign: Campaign, pick: Random) -> list[str]:
    if not (campaign.step and campaign.position.tour):
        return []
    name, blank = pick.choice(campaign.playing).name, campaign.field.blank()
    revivals = [f"réanimer {name} en {pick.choice(blank)}"] if blank else []
    offered = [*revivals, "tuerie 2", f"capitaine {name}"]
    return pick.sample(offered, len(offered))


def _turn(campaign: Campaign, seat: Leader, pick: Random) -> str:
    turn, field, soldiers = campaign.position.turn, campaign.field, campaign.position.soldiers
    if not turn.moves:
        return f"Je retire la {pick.choice(field.removable())}"
    steps = field.distances([cell for cell, army in soldiers.items() if army != seat.army])
    origin, target = min(field.marches(seat.army), key=lambda m: (steps[m[1]], pick.random()))
    march = pick.choice(_MARCHES[:1] if target in soldiers else _MARCHES[1:]).format(origin, target)
    if not turn.removal or turn.moves > 1:
        return march
    after = {cell: army for cell, army in soldiers.items() if cell != origin} | {target: seat.army}
    moved = campaign.position.model_copy(update={"soldiers": after})
    cells = Field(campaign.options, moved).removable()
    return f"{march}, je retire la {pick.choice(cells)}" if cells else march


def _posted(label: str, text: str) -> list[Example]:
    return [Example(label, text, private=False)]
