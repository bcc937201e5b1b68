"""The ball as its templates see it. Only `situation` and `detail` hold anything private."""

from typing import Any

from parsers.moves.balls import Role
from service.rules.core.state import Stage
from service.rules.games.bal import preparation, scoring
from service.rules.games.bal.dancing import PHRASES, wording
from service.rules.games.bal.presence import Podium, presence, tie_break
from service.rules.games.bal.state import Ball, Couple, Dancer, Heading, Line, Movement, Part, Sheet

View = dict[str, Any]

# The lines of a sheet that are worth telling as well as counting.
_INCIDENTS = frozenset(
    "gifle baiser kiss_avoided sour_compliment arbiter_mocked arbiter_unamused croche-pied dodged "
    "goujaterie affront".split()
)


def tableau(ball: Ball) -> View:
    state = ball.state
    signing_up = state.stage is Stage.SIGN_UP
    role, lacking = preparation.shortage(preparation.in_the_draw(ball))
    posted = preparation.latest(ball, (vote for vote in state.votes if vote.post is not None))
    playing = state.stage is Stage.PLAY and state.current.sheet is None
    dancers = sorted(ball.seats, key=lambda d: (not d.in_play, -presence(state, d)))
    return {
        "dancers": [_card(ball, dancer) for dancer in (ball.seats if signing_up else dancers)],
        "fixed": [_names(ball, couple) for couple in preparation.fixed_couples(ball) if signing_up],
        "short": {"role": role, "lacking": lacking},
        "words": len(state.words),
        "wants_words": not preparation.themes(ball) and len(state.words) < ball.options.mots_max,
        "themes": preparation.themes(ball) if state.movements else (),
        "second_passe": state.second_passe,
        "movement": _movement(ball, state.current) if playing else None,
        "voting": preparation.is_open(ball),
        "votes": [{"voter": vote.name, "name": ball.seat(vote.dancer).name} for vote in posted],
        "tied": [ball.seat(key).name for key in state.tied],
    }


def situation(ball: Ball, member: int) -> View:
    state, dancer = ball.state, ball.seat_of(member)
    dancing = dancer and dancer.in_play and state.stage is Stage.PLAY and state.current.has_opened
    return {
        "dancer": dancer and _card(ball, dancer),
        "movement": state.current.part if dancing else None,
        "posted": _posted(ball, state.current, dancer) if dancer and dancing else None,
        "word": dict(state.words).get(member),
        "votes": preparation.choices(ball, member),
    }


def detail(ball: Ball, dancer: Dancer) -> View | None:
    for movement in reversed(ball.state.movements):
        if movement.sheet and dancer.key in movement.sheet.before:
            rp = movement.rp_of(dancer.key)
            return {
                "movement": movement.part,
                "text": rp and rp.text,
                "posted": _posted(ball, movement, dancer),
                "account": _account(ball, movement, movement.sheet, dancer),
            }
    return None


def opening(ball: Ball) -> View:
    movement = ball.state.current
    couples = ([d for d in map(ball.seat, couple) if d.in_play] for couple in movement.order)
    return {
        "movement": movement.part,
        "themes": preparation.themes(ball),
        "couples": [[dancer.style for dancer in couple] for couple in couples if couple],
        "doubled": movement.doubled,
        "challenges": movement.challenges,
    }


def tale(ball: Ball, movement: Movement, sheet: Sheet) -> View:
    def styles(keys: list[int]) -> list[str]:
        return [ball.seat(key).style for key in keys]

    def foremost(points: dict[int, int]) -> list[str]:
        return styles([key for key, value in points.items() if 0 < value == max(points.values())])

    standing = [key for key in sheet.before if key not in sheet.eliminated]
    dressed = [line.dancer for line in sheet.lines if line.reason == "costume"]
    return {
        "movement": movement.part,
        "entree": styles([rp.author for rp in movement.rps[:1]]),
        "eloquent": foremost({key: sheet.total(key, Heading.ELOQUENCE) for key in sheet.before}),
        "silent": styles([key for key in sheet.before if movement.rp_of(key) is None]),
        "best_phrase": _best_phrase(ball, sheet),
        "incidents": [_incident(ball, line) for line in sheet.lines if line.reason in _INCIDENTS],
        "exits": [{"name": ball.seat(k).style, "how": how} for k, how in sheet.eliminated.items()],
        "costumes": [
            {"name": ball.seat(k).style, "votes": preparation.tally(ball)[k]} for k in dressed
        ],
        "leaders": foremost({key: sheet.after(key) for key in standing}),
    }


def accounts(ball: Ball, movement: Movement, sheet: Sheet) -> View:
    ranked = sorted(sheet.before, key=lambda key: -sheet.after(key))
    votes = preparation.tally(ball).most_common() if movement.part is Part.FINAL else []
    return {
        "movement": movement.part,
        "accounts": [_account(ball, movement, sheet, ball.seat(key)) for key in ranked],
        "votes": [{"name": ball.seat(key).name, "votes": count} for key, count in votes],
    }


def preview(ball: Ball) -> View | None:
    state = ball.state
    if state.stage is not Stage.PLAY or state.current.sheet or not state.current.has_opened:
        return None
    sheet = scoring.sheet_of(ball)
    exits = [ball.seat(key).name for key in sheet.eliminated]
    return accounts(ball, state.current, sheet) | {
        "open": state.current.takes_posts,
        "exits": exits,
    }


def honours(ball: Ball, podium: Podium) -> View:
    def laureate(dancer: Dancer) -> View:
        return {
            "name": dancer.style,
            "danseuse": dancer.role is Role.DANSEUSE,
            "presence": presence(ball.state, dancer),
            "tie_break": tie_break(ball, dancer, gold=dancer is podium.gold),
        }

    return {
        "gold": podium.gold and laureate(podium.gold),
        "silver": podium.silver and laureate(podium.silver),
        "concorde": bool(podium.concorde),
    }


def _card(ball: Ball, dancer: Dancer) -> View:
    return dancer.model_dump(include={"name", "announced_as", "role", "charisme", "exit"}) | {
        "presence": presence(ball.state, dancer),
        "partner": dancer.partner and ball.seat(dancer.partner).name,
    }


def _names(ball: Ball, couple: Couple) -> list[str]:
    return [ball.seat(key).name for key in couple]


def _movement(ball: Ball, movement: Movement) -> View:
    def present(couple: Couple) -> list[View]:
        dancers = (d for d in map(ball.seat, couple) if d.in_play or movement.rp_of(d.key))
        return [_posted(ball, movement, dancer) for dancer in dancers]

    return {
        "name": movement.part,
        "step": movement.step,
        "couples": list(filter(None, map(present, movement.order if movement.has_opened else []))),
        "doubled": movement.doubled,
        "challenges": movement.challenges,
        "gestes": [
            {"name": ball.seat(geste.dancer).name, "encourages": geste.encourages}
            for geste in movement.gestes
        ],
    }


def _posted(ball: Ball, movement: Movement, dancer: Dancer) -> View:
    rp = movement.rp_of(dancer.key)
    declared = (ornament for ornament in movement.ornaments if ornament.author == dancer.key)
    return {
        "name": dancer.name,
        "rp": rp and ("réplique" if movement.tirade_before(dancer) else "tirade"),
        "place": rp and movement.rps.index(rp) + 1,
        "post": rp and rp.post,
        "ornaments": [wording(ball, ornament) for ornament in declared],
    }


def _best_phrase(ball: Ball, sheet: Sheet) -> View | None:
    """The compliment or moquerie that was worth most; the earliest, if equal."""
    phrases = [line for line in sheet.lines if line.reason in PHRASES and line.points]
    return _incident(ball, max(phrases, key=lambda line: abs(line.points))) if phrases else None


def _incident(ball: Ball, line: Line) -> View:
    dancer = ball.seat(line.dancer)
    return {
        "reason": line.reason,
        "name": dancer.style,
        "other": line.other and ball.seat(line.other).style,
        "partner": dancer.partner and ball.seat(dancer.partner).style,
    }


def _account(ball: Ball, movement: Movement, sheet: Sheet, dancer: Dancer) -> View:
    lines = [line for line in sheet.lines if line.dancer == dancer.key]
    return {
        "name": dancer.name,
        "before": sheet.before[dancer.key],
        "after": sheet.after(dancer.key),
        "resets": movement.part is not Part.FINAL,
        "lines": [
            line.model_dump(exclude={"dancer"})
            | {"other": line.other and ball.seat(line.other).name}
            for line in sorted(lines, key=lambda line: list(Heading).index(line.heading))
        ],
    }
