"""The course of the evening: calling, opening, closing and scoring each Mouvement in turn."""

from datetime import timedelta

from service.rules.core.waits import Ending, Turning, Wait
from service.rules.games.bal import presence, scoring, views
from service.rules.games.bal.preparation import themes
from service.rules.games.bal.state import Ball, Couple, Movement, Part, Step

# With `heure`, a Mouvement that would open sooner than this waits for the next day.
_LEAST_NOTICE = timedelta(hours=1)


def begin(ball: Ball) -> None:
    ball.state.movements.append(Movement(index=0, part=Part.OUVERTURE))
    if themes(ball):
        _call(ball)
    else:
        _wait_for(ball, Step.THEMES)
        ball.announce("themes_awaited")


def wait(ball: Ball) -> Wait:
    movement, delay = ball.state.current, ball.options.delai
    part = movement.part
    match movement.step:
        case Step.THEMES:
            return Wait(movement.wait, "Choix des thèmes", delay, Ending.JUDGEMENT)
        case Step.HOUR:
            return Wait(movement.wait, part, _LEAST_NOTICE, Ending.HOUR)
        case Step.HONOUR:
            awaited = _owing(ball, movement.order[:1])
            return Wait(movement.wait, "Couple d’honneur", delay, awaited=awaited)
        case Step.POSTING:
            awaited = _owing(ball, movement.order)
            return Wait(movement.wait, part, delay, awaited=awaited)
        case Step.MARKING | Step.REVIEW:
            return Wait(movement.wait, f"Notes ({part})", delay, Ending.JUDGEMENT)
        case Step.SCORED:
            return Wait(movement.wait, "Départage", delay, Ending.JUDGEMENT)


def expire(ball: Ball) -> None:
    movement = ball.state.current
    if movement.step is Step.HOUR:
        ball.turning = Turning.INTERLUDE
        _open(ball)
    elif movement.step is Step.HONOUR:
        _open_to_all(ball)
    else:
        ball.turning = Turning.CLOSE
        _wait_for(ball, Step.MARKING)
        if not _is_marked(movement):
            ball.announce("posting_closed", movement=movement.part)


def move_on(ball: Ball) -> bool:
    """End the current wait if what it waited for has come."""
    movement = ball.state.current
    if movement.step is Step.SCORED:
        return _award(ball)
    if movement.step is Step.MARKING and _is_marked(movement):
        _score(ball)
    elif movement.step is not Step.REVIEW and _is_deserted(ball):
        _close_deserted(ball)
    elif movement.step is Step.THEMES and themes(ball):
        ball.turning = Turning.INTERLUDE
        _call(ball)
    elif movement.step is Step.HONOUR and not _owing(ball, movement.order[:1]):
        _open_to_all(ball)
    else:
        return False
    return True


def reopen(ball: Ball) -> None:
    """A scoring goes back to the queue, with its marks; a tie, to the arbiter."""
    movement = ball.state.current
    if movement.step is Step.SCORED:
        ball.state.preferred = []
    elif movement.step is Step.MARKING:
        movement.step = Step.REVIEW
        for rp in movement.rps:
            rp.under_review = True
        ball.announce("scoring_replayed", movement=movement.part, postponed=None)
        ball.answer_arbiter("replayed", movement=movement.part)
    else:
        ball.announce("posting_reopened")


def _call(ball: Ball) -> None:
    movement = ball.state.current
    if ball.options.heure is None:
        _open(ball)
    else:
        _wait_for(ball, Step.HOUR)
        ball.announce("called", movement=movement.part, themes=themes(ball))
    movement.called_by = movement.wait


def _open(ball: Ball) -> None:
    state, movement = ball.state, ball.state.current
    is_first = movement.part is Part.OUVERTURE
    if not movement.order:
        draw = ball.dice.shuffle(state.couples)
        movement.order, movement.rolls = draw.items, draw.rolls
    if is_first and state.honour:
        movement.order.sort(key=lambda couple: couple != state.honour)
    is_held = is_first and bool(_owing(ball, movement.order[:1]))
    _wait_for(ball, Step.HONOUR if is_held else Step.POSTING)
    movement.opened_by = movement.wait
    ball.announce("opened", held=is_held, **views.opening(ball))
    if movement.rolls:
        among = ["–".join(ball.seat(key).name for key in couple) for couple in state.couples]
        ball.announce_figures("drawn", rolls=movement.rolls, among=among)


def _open_to_all(ball: Ball) -> None:
    movement = ball.state.current
    danced = not _owing(ball, movement.order[:1]) and any(map(movement.rp_of, movement.order[0]))
    ball.turning = Turning.INTERLUDE
    _wait_for(ball, Step.POSTING)
    ball.announce("floor_open", danced=danced)


def _score(ball: Ball) -> None:
    state, movement = ball.state, ball.state.current
    movement.sheet, movement.step = scoring.sheet_of(ball), Step.SCORED
    for key, how in movement.sheet.eliminated.items():
        # At a replayed scoring, he may have forfeited in the meantime.
        if ball.seat(key).in_play:
            ball.seat(key).leave(how, danced=movement.index + 1)
    ball.announce("scored", **views.tale(ball, movement, movement.sheet))
    ball.announce_figures("accounts", **views.accounts(ball, movement, movement.sheet))
    if movement.part is Part.FINAL:
        _award(ball)
    elif _is_deserted(ball):
        _close_deserted(ball)
    else:
        parts = [part for part in Part if state.second_passe or part is not Part.SECONDE_PASSE]
        part = parts[movement.index + 1]
        following = state.shelved or Movement(index=movement.index + 1, part=part)
        following.part, state.shelved = part, None
        state.movements.append(following)
        _call(ball)


def _award(ball: Ball) -> bool:
    podium = presence.podium_of(ball)
    tied = [dancer.key for dancer in podium.tied]
    if not tied:
        ball.finish()
        ball.announce("closing", **views.honours(ball, podium))
    elif tied != ball.state.tied:
        _wait_for(ball, Step.SCORED)
        ball.announce("tied", names=[d.style for d in podium.tied], gold=podium.gold is None)
    else:
        return False
    ball.state.tied = tied
    return True


def _close_deserted(ball: Ball) -> None:
    ball.finish()
    ball.announce("deserted")


def _wait_for(ball: Ball, step: Step) -> None:
    movement = ball.state.current
    movement.step, movement.wait = step, f"{step}-{ball.next_serial()}"


def _owing(ball: Ball, couples: list[Couple]) -> tuple[int, ...]:
    dancers = (ball.seat(key) for couple in couples for key in couple)
    return tuple(d.key for d in dancers if d.in_play and ball.state.current.rp_of(d.key) is None)


def _is_marked(movement: Movement) -> bool:
    return all(rp.note for rp in movement.rps)


def _is_deserted(ball: Ball) -> bool:
    return not any(dancer.in_play for dancer in ball.seats)
