"""A simulated arbiter who reads: his marks follow from what the hints find in each text."""

from dataclasses import replace

from service.rules.core import queue
from service.rules.core.game import AnyGame
from service.rules.core.marks import Mark, Submission
from service.rules.core.notes import note_command

# A text of so many different words, with no flourish, gets middling marks.
_MIDDLING_WORDS = 30


def notes(game: AnyGame) -> list[str]:
    return [note_command(game, one, _marks(game, one)).written for one in queue.waiting(game)]


def _marks(game: AnyGame, submission: Submission) -> list[str]:
    sheet, merit = game.mark_sheet(submission), _merit(game, submission)
    if rival := submission.rival:
        other = _merit(game, replace(submission, id="", text=rival.text))
        first, second, tie = sheet.marks[0].grades
        return [(tie if merit == other else first if merit > other else second).wording]
    proposed = [proposal.wording for proposal in sheet.proposed]
    unmarked = (m for m in sheet.marks if all(g.wording not in proposed for g in m.grades))
    return [*proposed, *(_grade(mark, merit) for mark in unmarked if mark.required)]


def _merit(game: AnyGame, submission: Submission) -> float:
    """From 0 to 1."""
    found, words = game.findings(submission), len(set(submission.text.lower().split()))
    graces = (found.rhymes, found.subjunctive, found.rare, found.period, found.local)
    faults = len(found.unknown) + len(found.vulgar)
    merit = min(words / _MIDDLING_WORDS, 1) / 2 + (sum(map(bool, graces)) - faults / 2) / 8
    return min(max(merit, 0), 1)


def _grade(mark: Mark, merit: float) -> str:
    grades = sorted(mark.grades, key=lambda grade: grade.points or 0)
    return grades[round(merit * (len(grades) - 1))].wording
