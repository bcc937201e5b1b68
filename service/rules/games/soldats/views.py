"""What anyone may know: the board, the armies, and what is awaited. Never an answer."""

from typing import Any

from service.rules.core.boards import Board, Key, Token
from service.rules.core.state import Stage
from service.rules.core.waits import Ending, Wait
from service.rules.games.soldats.campaign import Campaign
from service.rules.games.soldats.options import LETTERS
from service.rules.games.soldats.state import ONE_AT_A_TIME, Leader, Step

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
