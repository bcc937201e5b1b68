"""What is put before the Maître de Danse: each rp, with the marks that it may get."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from parsers.moves.bal_commands import BOTH_THEMES, NO_THEME
from parsers.moves.bal_ornaments import Declared
from service.rules.core.marks import (
    Excerpt,
    Findings,
    Grade,
    Mark,
    MarkSheet,
    Passage,
    Passages,
    Proposal,
    Remark,
    Specimen,
    Submission,
    quoted,
)
from service.rules.core.notices import Refusal
from service.rules.core.state import Stage
from service.rules.games.bal import dancing, scoring
from service.rules.games.bal.marks import COHERENCE, CONVERSATION, LOGORRHEA, WORST_FAULT
from service.rules.games.bal.preparation import themes
from service.rules.games.bal.state import (
    Ball,
    Note,
    Ornament,
    Rp,
    Step,
)

# The marks that the herald proposes for an rp, from what was found in it.

LINE_LENGTH = 90


def submission_of(ball: Ball, rp: Rp) -> Submission:
    tirade = ball.state.current.tirade_before(ball.seat(rp.author))
    return Submission(
        id=f"rp-{rp.rank}.{rp.edits}",
        seat=rp.author,
        role="réplique" if tirade else "tirade",
        text=rp.text,
        post=rp.post,
        given=(*wordings(rp.note), *dancing.noted(ball, rp)) if rp.note else None,
        under_review=rp.under_review and ball.state.current.step is Step.REVIEW,
    )


def wordings(note: Note) -> tuple[str, ...]:
    phrase = [] if note.phrase is None else [f"phrase {note.phrase}"]
    return (theme_wording(note.themes), *note.marks, *phrase)


def theme_wording(found: list[str]) -> str:
    return BOTH_THEMES if len(found) == 2 else f"thème {found[0]}" if found else NO_THEME


def line_count(rp: Rp) -> int:
    return ceil(len(rp.text) / LINE_LENGTH)


def proposals(ball: Ball, rp: Rp) -> list[Proposal]:
    findings = ball.findings(submission_of(ball, rp))
    found = _themes(ball, findings)
    evidence = tuple(passage for theme in found for passage in findings.themes.get(theme, ()))
    too_long = [Proposal(LOGORRHEA)] if line_count(rp) > ball.options.lignes_max else []
    return [Proposal(theme_wording(found), evidence), *too_long, *_eloquence(findings)]


def proposed_note(ball: Ball, rp: Rp) -> Note:
    return Note(
        themes=_themes(ball, ball.findings(submission_of(ball, rp))),
        marks=[one.wording for one in proposals(ball, rp) if one.wording in ball.options.points],
    )


def _themes(ball: Ball, findings: Findings) -> list[str]:
    return [theme for theme in themes(ball) if theme in findings.themes]


def _eloquence(findings: Findings) -> Iterator[Proposal]:
    """Never `sans faute`: a word list misses most slips."""
    extended = [rhyme for rhyme in findings.rhymes if rhyme.extended]
    rhymes = tuple(word for r in extended or findings.rhymes for word in (r.first, r.second))
    for wording, evidence in (
        (f"faute -{min(len(findings.unknown), WORST_FAULT)}", findings.unknown),
        ("vulgarité", findings.vulgar),
        ("subjonctif", findings.subjunctive),
        ("mots rares" if len(findings.rare) > 1 else "mot rare", findings.rare),
        ("rime étendue" if extended else "rime", rhymes),
        ("référence locale", findings.local),
    ):
        if evidence:
            yield Proposal(wording, evidence)


# What is put before the Maître de Danse: each rp, with the marks that it may get.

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
    return [submission_of(ball, rp) for rp in ball.state.current.rps]


def specimen(ball: Ball, submission: Submission) -> Specimen:
    earlier = {str(rp.rank): rp.text for rp in _before(ball, _rp(ball, submission))}
    return Specimen(submission.text, tuple(themes(ball)), earlier)


def mark_sheet(ball: Ball, submission: Submission) -> MarkSheet:
    rp = _rp(ball, submission)
    tirade = ball.state.current.tirade_before(ball.seat(rp.author))
    told = told_in_prose(ball, rp)
    offered = dict.fromkeys([*dancing.noted(ball, rp), *(one.wording for one in told)])
    criteria = (mark for mark in ball.options.criteria if tirade or mark.name != COHERENCE)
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
            *proposals(ball, rp),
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
    declared = {ornament.figure for ornament in dancing.in_rp(ball, rp)}
    found: dict[str, Told] = {}
    together = ball.state.current.model_copy(update={"ornaments": [*ball.state.current.ornaments]})
    for told, start, end in ((one.declared, one.start, one.end) for one in rp.told):
        try:
            target = dancing.target_of(ball, dancer, told)
        except Refusal:
            continue
        ornament = Ornament(
            figure=told.figure, author=dancer.key, target=target, post=None, rank=0, in_rp=True
        )
        if told.figure not in declared and dancing.is_allowed(ball, ornament):
            evidence = (Passage(start, end),)
            wording = dancing.wording(ball, ornament)
            is_proposed = told.is_aimed and dancing.is_allowed(ball, ornament, together)
            together.ornaments += [ornament] if is_proposed else []
            if wording not in found or is_proposed:
                found[wording] = Told(wording, evidence, told, is_proposed)
    return list(found.values())


def _rp(ball: Ball, submission: Submission) -> Rp:
    return next(rp for rp in ball.state.current.rps if rp.author == submission.seat)


def _before(ball: Ball, rp: Rp) -> list[Rp]:
    return [one for movement in ball.state.movements for one in movement.rps if one.rank < rp.rank]


def _theme_mark(ball: Ball, tirade: Rp | None) -> Mark:
    answered = (tirade.note or proposed_note(ball, tirade)) if tirade else None
    first, second = themes(ball)
    choices = {"aucun": [], first: [first], second: [second], "les deux": [first, second]}
    grades = tuple(
        Grade(
            theme_wording(found),
            scoring.themes_row(ball, Note(themes=found), answered)[1],
            label,
        )
        for label, found in choices.items()
    )
    return Mark("thèmes", grades, "t", CONVERSATION[0].group, required=True)


def _as_it_would_score(ball: Ball, rp: Rp, mark: Mark) -> Mark:
    grades = (replace(g, points=scoring.mark_row(ball, rp, g.wording)[1]) for g in mark.grades)
    return replace(mark, grades=tuple(grades))


def _remarks(ball: Ball, rp: Rp, tirade: Rp | None, told: list[Told]) -> Iterator[Remark]:
    if tirade:
        yield Remark(f"répond à {ball.seat(tirade.author).name}")
    if rp.edits:
        yield Remark("texte modifié")
    if (lines := line_count(rp)) > ball.options.lignes_max:
        yield Remark(f"{lines} lignes pour {ball.options.lignes_max} permises", warns=True)
    if period := ball.findings(submission_of(ball, rp)).period:
        yield Remark(f"mots d’époque : {', '.join(quoted(rp.text, period))}", period)
    if doubled := ball.state.current.doubled:
        yield Remark(f"défi, compte double : {', '.join(doubled)}")
    for ornament in dancing.in_rp(ball, rp):
        yield Remark(f"déclare : {dancing.wording(ball, ornament)}")
    for one in told:
        evidence = () if one.is_proposed else one.evidence
        yield Remark(f"dans la prose seulement : {one.wording}", evidence, warns=one.is_proposed)
