"""The duels of vannes before the arbiter: each exchange is one submission."""

from collections.abc import Collection, Iterator
from random import Random

from parsers.moves.escrime import TIE, VERDICT, Verdict
from service.rules.core.marks import Grade, Mark, MarkSheet, Remark, Rival, Submission
from service.rules.core.notices import Misdirected, Refusal
from service.rules.games.escrime.prelude import Prelude
from service.rules.games.escrime.preparation import MOST_EXCHANGES, Exchange, Preparation
from service.rules.games.escrime.state import EXCHANGE

_NO_WORDS = "(pas un mot)"


def submissions(game: Prelude) -> list[Submission]:
    return [_submission(game, *found) for found in _exchanges(game)]


def mark_sheet(game: Prelude, submission: Submission) -> MarkSheet:
    preparation, exchange = _find(game, int(submission.target))
    first, second = _names(game, preparation).values()
    tie = Grade(_tie([first, second]), None, key="e")
    grades = (Grade(first, None, key="1"), Grade(second, None, key="2"), tie)
    others = [other for other in preparation.exchanges if other.number != exchange.number]
    rank = preparation.exchanges.index(exchange) + 1
    extent = (
        f"sur {len(preparation.exchanges)}"
        if preparation.is_played_out
        else f"sur {MOST_EXCHANGES} au plus"
    )
    return MarkSheet(
        marks=(Mark("Qui l’emporte", grades, required=True),),
        remarks=(Remark(f"échange {rank} {extent}"),),
        publishes=preparation.is_played_out and not any(other.waits for other in others),
    )


def take_verdicts(game: Prelude, verdicts: list[Verdict]) -> None:
    if not verdicts:
        raise Misdirected("verdict_expected")
    for verdict in verdicts:
        preparation, exchange = _find(game, verdict.number)
        winner = {name: key for key, name in _names(game, preparation).items()}.get(verdict.written)
        if winner is None and not verdict.tie:
            winner = _winner(game, preparation, verdict)
        answer = exchange.answer
        answer.judged, answer.winner, answer.under_review = True, winner, False
        name = None if winner is None else game.seat(winner).name
        game.answer_arbiter("verdict_taken", number=verdict.number, name=name)


def examples(game: Prelude, pick: Random) -> list[str]:
    return [
        f"{VERDICT.name} {exchange.number} : "
        + pick.choice([*_names(game, preparation).values()] * 2 + [TIE])
        for preparation, exchange in _exchanges(game)
        if exchange.waits
    ]


def _tie(names: Collection[str]) -> str:
    return next(wording for wording in (TIE, "ex aequo", "match nul") if wording not in names)


def _exchanges(game: Prelude) -> Iterator[tuple[Preparation, Exchange]]:
    found = ((p, exchange) for p in game.preparations() for exchange in p.exchanges)
    return iter(sorted(found, key=lambda pair: pair[1].number))


def _find(game: Prelude, number: int) -> tuple[Preparation, Exchange]:
    found = {exchange.number: (p, exchange) for p, exchange in _exchanges(game)}
    if number not in found:
        is_past = 0 < number <= game.state.told.get(EXCHANGE, -1) + 1
        raise Misdirected("no_such_exchange", number=number, is_past=is_past, numbers=list(found))
    return found[number]


def _names(game: Prelude, preparation: Preparation) -> dict[int, str]:
    return {b.seat: game.seat(b.seat).name for b in (preparation.first, preparation.second)}


def _winner(game: Prelude, preparation: Preparation, verdict: Verdict) -> int:
    """Looked for among all the players first, lest a third one's name pass for one of these two."""
    names = _names(game, preparation)
    for written in verdict.names:
        keys = game.names.named(written).keys
        if len(fitting := names.keys() & keys) == 1:
            return fitting.pop()
    raise Refusal("verdict_unclear", number=verdict.number, names=list(names.values()))


def _submission(game: Prelude, preparation: Preparation, exchange: Exchange) -> Submission:
    names, vanne, answer = _names(game, preparation), exchange.vanne, exchange.answer
    verdict = _tie(names.values()) if answer.winner is None else names[answer.winner]
    return Submission(
        id=f"vanne-{exchange.number}-{vanne.edits + answer.edits}",
        seat=preparation.first.seat,
        role=f"{VERDICT.name} {exchange.number}",
        text=vanne.text or _NO_WORDS,
        post=vanne.post,
        given=(verdict,) if answer.judged else None,
        under_review=answer.under_review,
        rival=Rival(preparation.second.seat, answer.text or _NO_WORDS, answer.post),
        verb=VERDICT.name,
        target=str(exchange.number),
    )
