"""The arbiter's queue: texts entering and leaving it, and each as the digest shows it."""

import re
from datetime import datetime
from typing import Any

from service.rules.core.capabilities import (
    Judged,
)
from service.rules.core.game import AnyGame
from service.rules.core.marks import Grade, MarkSheet, Submission, quoted
from service.rules.core.notes import note_command
from service.rules.core.state import Queued
from service.rules.core.waits import Ending


def waiting(game: AnyGame) -> list[Submission]:
    return [submission for submission in Judged.of(game).submissions() if submission.waits]


def contents(game: AnyGame) -> list[str]:
    judgements = [wait.id for wait in game.waits() if wait.ending is Ending.JUDGEMENT]
    return [submission.id for submission in waiting(game)] + judgements


def keep_up(game: AnyGame, now: datetime) -> None:
    """A text is examined once, so that `ok` approves the very marks that the arbiter was shown."""
    game.state.queued = {
        one.id: game.state.queued.get(one.id) or Queued(at=now, findings=game.findings(one))
        for one in Judged.of(game).submissions()
    }


def digest_entry(game: AnyGame, submission: Submission) -> dict[str, Any]:
    sheet, author = Judged.of(game).mark_sheet(submission), game.seat(submission.seat).name
    rival = submission.rival
    marks = submission.given if submission.given is not None else _to_amend(sheet)
    return {
        "id": submission.id,
        "seat": submission.seat,
        "author": author,
        "role": submission.role,
        "text": submission.text,
        "post": submission.post,
        "rival": rival
        and {"author": game.seat(rival.seat).name, "text": rival.text, "post": rival.post},
        "note": note_command(game, submission, marks).written,
        "remarks": [remark.text for remark in sheet.remarks],
        "evidence": [
            {"mark": proposal.wording, "words": quoted(submission.text, proposal.evidence)}
            for proposal in sheet.proposed
            if proposal.evidence and submission.given is None
        ],
    }


def hints_off(game: AnyGame) -> list[str]:
    return list(dict.fromkeys(off for one in waiting(game) for off in game.findings(one).off))


def _to_amend(sheet: MarkSheet) -> list[str]:
    """The proposals, after a blank for each mark that is required and that none of them gives."""
    proposed = [proposal.wording for proposal in sheet.proposed]
    blanks = [
        _blank(mark.grades[0])
        for mark in sheet.marks
        if mark.required and all(grade.wording not in proposed for grade in mark.grades)
    ]
    return [*blanks, *proposed]


def _blank(grade: Grade) -> str:
    """A grade that is worth no points is a plain choice, of which nothing is suggested."""
    return "…" if grade.points is None else re.sub(r"\d+$", "…", grade.wording)
