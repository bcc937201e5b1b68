"""The arbiter's queue: its texts, their digest, and notes from several hands."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from parsers.moves.commands import Command
from service.rules.core.capabilities import Judged
from service.rules.core.events import Message
from service.rules.core.game import AnyGame
from service.rules.core.marks import Grade, MarkSheet, Submission, quoted
from service.rules.core.notices import Kind, Refusal
from service.rules.core.state import Queued, Signature
from service.rules.core.waits import Ending

# Notes from several hands: one never takes another's place without a word to both.

EMPTY_NOTE = "rien"


def note_command(game: AnyGame, submission: Submission, wordings: Sequence[str]) -> Command:
    target = submission.target or name_of(game, submission.seat)
    argument = f"{target} : {', '.join(wordings) or EMPTY_NOTE}"
    return Command(submission.verb, argument, f"{submission.verb} {argument}", target=target)


def title_of(game: AnyGame, submission: Submission) -> str:
    """Its author, or its two."""
    seats = [submission.seat, *([submission.rival.seat] if submission.rival else [])]
    return " contre ".join(name_of(game, key) for key in seats)


@contextmanager
def signed(game: AnyGame, message: Message) -> Iterator[None]:
    """Sign the notes that the block gives."""
    before = {submission.id: submission.given for submission in Judged.of(game).submissions()}
    yield
    for submission in Judged.of(game).submissions():
        queued, earlier = game.state.queued.get(submission.id), before.get(submission.id)
        if queued is None or submission.given in (None, earlier):
            continue
        about = {"name": title_of(game, submission), "role": submission.role}
        # A PM is read some time after it was written, and the console does not wait for it.
        saw_another = message.shown.get(submission.seat, submission.id) != submission.id
        if message.time < queued.at or (saw_another and not submission.target):
            raise Refusal("text_is_newer", **about)
        if queued.signature and earlier is not None:
            _overrule(game, message, queued.signature, about, earlier, submission.given or ())
        queued.signature = Signature(arbiter=message.author, at=message.time)


def _overrule(
    game: AnyGame,
    message: Message,
    signature: Signature,
    about: dict[str, str],
    earlier: Sequence[str],
    later: Sequence[str],
) -> None:
    is_own = signature.arbiter.id == message.author.id
    data = {**about, "earlier": earlier, "arbiter": None if is_own else signature.arbiter.name}
    if message.time < signature.at:
        raise Refusal("note_is_newer", **data)
    game.answer_arbiter("note_replaces", **data)
    if not is_own:
        data |= {"later": later, "arbiter": message.author.name}
        game.notify(signature.arbiter.id, Kind.SECRET, "arbiter#note_replaced", data)


# The arbiter's queue: texts entering and leaving it, and each as the digest shows it.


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
    sheet, author = Judged.of(game).mark_sheet(submission), name_of(game, submission.seat)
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
        and {
            "author": name_of(game, rival.seat),
            "text": rival.text,
            "post": rival.post,
        },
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


def name_of(game: AnyGame, seat: int) -> str:
    return Judged.of(game).name_in_the_queue(game.seat(seat))
