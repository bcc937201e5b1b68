"""The marks that the herald proposes for an rp, from what was found in it."""

from collections.abc import Iterator
from math import ceil

from parsers.moves.bal_commands import BOTH_THEMES, NO_THEME
from service.rules.core.findings import Findings
from service.rules.core.marks import Proposal, Submission
from service.rules.games.bal import ornaments
from service.rules.games.bal.marks import CRITERION, LOGORRHEA, WORST_FAULT
from service.rules.games.bal.preparation import themes
from service.rules.games.bal.state import Ball, Note, Rp, Step

LINE_LENGTH = 90


def submission_of(ball: Ball, rp: Rp) -> Submission:
    tirade = ball.state.current.tirade_before(ball.seat(rp.author))
    return Submission(
        id=f"rp-{rp.rank}.{rp.edits}",
        seat=rp.author,
        role="réplique" if tirade else "tirade",
        text=rp.text,
        post=rp.post,
        given=(*wordings(rp.note), *ornaments.noted(ball, rp)) if rp.note else None,
        under_review=rp.under_review and ball.state.current.step is Step.REVIEW,
    )


def wordings(note: Note) -> tuple[str, ...]:
    phrase = [] if note.phrase is None else [f"phrase {note.phrase}"]
    return (theme_wording(note.themes), *note.marks, *phrase)


def theme_wording(found: list[str]) -> str:
    return BOTH_THEMES if len(found) == 2 else f"thème {found[0]}" if found else NO_THEME


def lines(rp: Rp) -> int:
    return ceil(len(rp.text) / LINE_LENGTH)


def proposals(ball: Ball, rp: Rp) -> list[Proposal]:
    findings = ball.findings(submission_of(ball, rp))
    found = _themes(ball, findings)
    evidence = tuple(passage for theme in found for passage in findings.themes.get(theme, ()))
    too_long = [Proposal(LOGORRHEA)] if lines(rp) > ball.options.lignes_max else []
    return [Proposal(theme_wording(found), evidence), *too_long, *_eloquence(findings)]


def proposed_note(ball: Ball, rp: Rp) -> Note:
    return Note(
        themes=_themes(ball, ball.findings(submission_of(ball, rp))),
        marks=[one.wording for one in proposals(ball, rp) if one.wording in CRITERION],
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
