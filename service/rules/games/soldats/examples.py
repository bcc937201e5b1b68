"""Legal moves. They make for the enemy, so that simulated games end briskly."""

from random import Random

from service.rules.core.state import Stage
from service.rules.core.waits import Example
from service.rules.games.soldats.campaign import Campaign
from service.rules.games.soldats.field import Field
from service.rules.games.soldats.state import Leader, Step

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
