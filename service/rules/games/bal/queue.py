"""What is put before the Maître de Danse: each rp, with the marks that it may get."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from parsers.moves.bal_ornaments import Declared
from service.rules.core.findings import Passage, Passages, Specimen, quoted
from service.rules.core.marks import Excerpt, Grade, Mark, MarkSheet, Proposal, Remark, Submission
from service.rules.core.notices import Refusal
from service.rules.core.state import Stage
from service.rules.games.bal import ornaments, proposals, speech
from service.rules.games.bal.marks import COHERENCE, CONVERSATION, ELOQUENCE
from service.rules.games.bal.preparation import themes
from service.rules.games.bal.state import Ball, Note, Ornament, Rp

# Of word pairs. Below this, two courtly speeches merely share their courtesies.
_ECHO_WORTH_TELLING = 25
_ORNAMENT_KEYS = "bkw"


class Told(NamedTuple):
    """An ornament that only the prose holds, and that a note could still declare."""

    wording: str
    evidence: Passages
    declared: Declared
    is_proposed: bool


def submissions(ball: Ball) -> list[Submission]:
    if ball.state.stage is not Stage.PLAY or ball.state.current.sheet:
        return []
    return [proposals.submission_of(ball, rp) for rp in ball.state.current.rps]


def specimen(ball: Ball, submission: Submission) -> Specimen:
    earlier = {str(rp.rank): rp.text for rp in _before(ball, _rp(ball, submission))}
    return Specimen(submission.text, tuple(themes(ball)), earlier)


def mark_sheet(ball: Ball, submission: Submission) -> MarkSheet:
    rp = _rp(ball, submission)
    tirade = ball.state.current.tirade_before(ball.seat(rp.author))
    told = told_in_prose(ball, rp)
    offered = dict.fromkeys([*ornaments.noted(ball, rp), *(one.wording for one in told)])
    criteria = (mark for mark in (*CONVERSATION, *ELOQUENCE) if tirade or mark.name != COHERENCE)
    remarks, beside = list(_remarks(ball, rp, tirade, told)), []
    if tirade:
        beside.append(
            Excerpt(f"Tirade · {ball.seat(tirade.author).name}", tirade.text, tirade.post)
        )
    echo = ball.findings(submission).echo
    source = echo and next((r for r in _before(ball, rp) if str(r.rank) == echo.source), None)
    if echo and source and echo.share >= _ECHO_WORTH_TELLING:
        name = ball.seat(source.author).name
        remarks.append(Remark(f"proche à {echo.share} % d’un rp de {name}", echo.here, warns=True))
        there = () if source.edits else echo.there
        beside.append(Excerpt(f"Le rp le plus proche · {name}", source.text, source.post, there))
    return MarkSheet(
        marks=(
            *(
                Mark(one, (Grade(one, None),), key, "Ornements de la prose", is_grave=True)
                for one, key in zip(offered, [*_ORNAMENT_KEYS, *[""] * len(offered)], strict=False)
            ),
            _theme_mark(ball, tirade),
            *(_as_it_would_score(ball, rp, mark) for mark in criteria),
        ),
        proposed=(
            *proposals.proposals(ball, rp),
            *(Proposal(one.wording, one.evidence) for one in told if one.is_proposed),
        ),
        remarks=tuple(remarks),
        themes=tuple(themes(ball)),
        beside=tuple(beside),
        extras="phrase 3, sourire à …",
    )


def told_in_prose(ball: Ball, rp: Rp) -> list[Told]:
    """Those that name their target are proposed, as far as the limits allow them together."""
    dancer = ball.seat(rp.author)
    declared = {ornament.figure for ornament in ornaments.in_rp(ball, rp)}
    found: dict[str, Told] = {}
    together = ball.state.current.model_copy(update={"ornaments": [*ball.state.current.ornaments]})
    for told, start, end in ((one.declared, one.start, one.end) for one in rp.told):
        try:
            target = ornaments.target_of(ball, dancer, told)
        except Refusal:
            continue
        ornament = Ornament(
            figure=told.figure, author=dancer.key, target=target, post=None, rank=0, in_rp=True
        )
        if told.figure not in declared and ornaments.is_allowed(ball, ornament):
            evidence = (Passage(start, end),)
            wording = ornaments.wording(ball, ornament)
            is_proposed = told.is_aimed and ornaments.is_allowed(ball, ornament, together)
            together.ornaments += [ornament] if is_proposed else []
            if wording not in found or is_proposed:
                found[wording] = Told(wording, evidence, told, is_proposed)
    return list(found.values())


def _rp(ball: Ball, submission: Submission) -> Rp:
    return next(rp for rp in ball.state.current.rps if rp.author == submission.seat)


def _before(ball: Ball, rp: Rp) -> list[Rp]:
    return [one for movement in ball.state.movements for one in movement.rps if one.rank < rp.rank]


def _theme_mark(ball: Ball, tirade: Rp | None) -> Mark:
    answered = (tirade.note or proposals.proposed_note(ball, tirade)) if tirade else None
    first, second = themes(ball)
    choices = {"aucun": [], first: [first], second: [second], "les deux": [first, second]}
    grades = tuple(
        Grade(
            proposals.theme_wording(found),
            speech.themes_row(Note(themes=found), answered)[1],
            label,
        )
        for label, found in choices.items()
    )
    return Mark("thèmes", grades, "t", CONVERSATION[0].group, required=True)


def _as_it_would_score(ball: Ball, rp: Rp, mark: Mark) -> Mark:
    grades = (replace(g, points=speech.mark_row(ball, rp, g.wording)[1]) for g in mark.grades)
    return replace(mark, grades=tuple(grades))


def _remarks(ball: Ball, rp: Rp, tirade: Rp | None, told: list[Told]) -> Iterator[Remark]:
    if tirade:
        yield Remark(f"répond à {ball.seat(tirade.author).name}")
    if rp.edits:
        yield Remark("texte modifié")
    if (lines := proposals.lines(rp)) > ball.options.lignes_max:
        yield Remark(f"{lines} lignes pour {ball.options.lignes_max} permises", warns=True)
    if period := ball.findings(proposals.submission_of(ball, rp)).period:
        yield Remark(f"mots d’époque : {', '.join(quoted(rp.text, period))}", period)
    if doubled := ball.state.current.doubled:
        yield Remark(f"défi, compte double : {', '.join(doubled)}")
    for ornament in ornaments.in_rp(ball, rp):
        yield Remark(f"déclare : {ornaments.wording(ball, ornament)}")
    for one in told:
        evidence = () if one.is_proposed else one.evidence
        yield Remark(f"dans la prose seulement : {one.wording}", evidence, warns=one.is_proposed)
