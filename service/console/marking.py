"""The queue of texts, and marking each of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import cycle
from typing import Any

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import Session

from service.console.access import TurnedAway, herald, own_game, own_games, visitor
from service.console.forms import last_answer, stamp_of
from service.console.markup import Clue, highlighted
from service.console.steps import next_steps
from service.rules.core.capabilities import Judged
from service.rules.core.game import AnyGame
from service.rules.core.handling import Outcome
from service.rules.core.marks import Mark, MarkSheet, Remark, Submission, quoted
from service.rules.core.notices import Refusal
from service.rules.core.open_record import OpenRecord
from service.rules.core.panel import preview
from service.rules.core.queue import hints_off, note_command, title_of
from service.rules.core.waits import Ending
from service.store.tables import GameRow, MessageRow, Source
from service.worker.admin import actions
from service.worker.documents import record_of
from service.worker.send.composing import renderer_of

# The queue: every text that waits for the visitor, oldest first, across his games.

pages = Blueprint("marking", __name__)


@dataclass(frozen=True)
class Item:
    row: GameRow
    game: AnyGame
    submission: Submission
    rank: int

    @property
    def title(self) -> str:
        return title_of(self.game, self.submission)

    @property
    def since(self) -> datetime:
        queued = self.game.state.queued.get(self.submission.id)
        return queued.at if queued else self.row.phase_since

    @property
    def place(self) -> tuple[datetime, int, int]:
        return self.since, self.row.id, self.rank

    def address(self, **query: Any) -> str:
        return url_for("marking.sheet", ref=self.row.ref, text=self.submission.id, **query)


def items_of(row: GameRow) -> list[Item]:
    """Marked ones too, until their marks are published."""
    game = OpenRecord(record_of(row)).game
    return [Item(row, game, one, rank) for rank, one in enumerate(Judged.of(game).submissions())]


def all_items(tx: Session) -> list[Item]:
    items = (item for row in own_games(tx, running=True) for item in items_of(row))
    return sorted(items, key=lambda item: item.place)


def next_after(tx: Session, item: Item) -> Item | None:
    """Round the queue, so that a text that was passed over comes back last."""
    waiting = [i for i in all_items(tx) if i.submission.waits and i.place != item.place]
    return next((other for other in waiting if other.place > item.place), next(iter(waiting), None))


def later_edit(tx: Session, item: Item, post: int) -> MessageRow | None:
    revisions = select(MessageRow).filter_by(game_id=item.row.id, source=Source.POST, number=post)
    last = tx.scalar(revisions.order_by(MessageRow.revision.desc()).limit(1))
    is_later = last and last.revision and last.time >= item.since
    return last if last and is_later and last.outcome != Outcome.ACCEPTED else None


@pages.get("/")
def overview() -> str:
    with herald().db.reading() as tx:
        items = all_items(tx)
        games = [(row, OpenRecord(record_of(row)).game) for row in own_games(tx, running=True)]
        answer, steps = last_answer(tx), next_steps(tx, (row for row, _ in games))
    return render_template(
        "queue.html",
        waiting=[item for item in items if item.submission.waits],
        marked=[item for item in items if not item.submission.waits],
        decisions=[
            (row, wait.label)
            for row, game in games
            for wait in game.waits()
            if wait.ending is Ending.JUDGEMENT
            and all(s.given is not None for s in Judged.of(game).submissions())
        ],
        hints_off=list(dict.fromkeys(off for _, game in games for off in hints_off(game))),
        answer=answer,
        next_steps=steps,
    )


# One text and its marks: showing them, previewing their score, and approving them.

_HUES = 6
_GONE = "Ce texte n’est plus à noter : il a été modifié, retiré, ou son décompte est fait."
_WAY_BACK = (
    "Pour changer un décompte, prenez « Rejouer » sur la page de la partie : il revient dans la "
    "file, avec ses notes."
)


@pages.get("/parties/<ref>/textes/<text>")
def sheet(ref: str, text: str) -> str:
    with herald().db.reading() as tx:
        item = _find(tx, own_game(tx, ref), text)
        marks = Judged.of(item.game).mark_sheet(item.submission)
        given = item.submission.given
        ticked = [proposal.wording for proposal in marks.proposed] if given is None else given
        return _page(tx, item, marks, ticked)


@pages.post("/parties/<ref>/textes/<text>")
def approve(ref: str, text: str) -> ResponseReturnValue:
    me = visitor()
    with me.context.db.writing() as tx:
        item = _find(tx, own_game(tx, ref), text)
        marks = Judged.of(item.game).mark_sheet(item.submission)
        ticked = _ticked(marks)
        is_sent_twice = item.submission.given is not None and {*ticked} == {*item.submission.given}
        if not is_sent_twice and request.form.get("vu") != _stamp(item, marks):
            return _page(tx, item, marks, ticked, overtaken=True), 409
        if "apercu" in request.form:
            return _page(tx, item, marks, ticked, score=_score(tx, item, ticked))
        note = note_command(item.game, item.submission, ticked)
        said = actions.saying(tx, me.context, item.row, me.member, [note])
        reply = actions.give(tx, me.context, item.row, said, Source.CONSOLE, text)
        if not reply.accepted:
            return _page(tx, item, marks, ticked, refusal=reply.text), 422
        following = next_after(tx, item)
        published = all(other.submission.id != text for other in items_of(item.row))
    query: dict[str, Any] = {"fait": reply.message, "publie" if published else "texte": text}
    onward = following.address(**query) if following and not published else None
    return redirect(onward or url_for("marking.overview", **query), 303)


def _find(tx: Session, row: GameRow, text: str) -> Item:
    if found := next((item for item in items_of(row) if item.submission.id == text), None):
        return found
    own = select(MessageRow.text).filter_by(
        game_id=row.id, subject=text, author_id=visitor().member.id, outcome=Outcome.ACCEPTED
    )
    last = tx.scalar(own.order_by(MessageRow.id.desc()).limit(1))
    words = [
        "Votre note n’a pas été prise." if request.form else "",
        _GONE,
        f"Ce qui a compté, c’est votre note précédente : « {last} »." if last else "",
        _WAY_BACK,
    ]
    raise TurnedAway(410, " ".join(filter(None, words)), row.ref)


def _ticked(marks: MarkSheet) -> list[str]:
    chosen = (request.form.get(f"marque:{mark.name}") for mark in marks.marks)
    offered = {grade.wording for mark in marks.marks for grade in mark.grades}
    extras = (" ".join(extra.split()) for extra in request.form.get("autres", "").split(","))
    return [
        *(wording for wording in chosen if wording and wording in offered),
        *filter(None, extras),
    ]


def _stamp(item: Item, marks: MarkSheet) -> str:
    submission = item.submission
    return stamp_of(submission.given, submission.role, marks.marks, _publishes(item, marks))


def _publishes(item: Item, marks: MarkSheet) -> bool:
    if marks.publishes is not None:
        return marks.publishes
    is_last = not any(
        s.waits and s.id != item.submission.id for s in Judged.of(item.game).submissions()
    )
    return is_last and all(wait.ending is Ending.JUDGEMENT for wait in item.game.waits())


def _score(tx: Session, item: Item, ticked: Sequence[str]) -> str:
    me = visitor()
    note = note_command(item.game, item.submission, ticked)
    said = actions.saying(tx, me.context, item.row, me.member, [note])
    renderer = renderer_of(tx, me.context, item.row)
    try:
        return renderer.render("arbiter#preview_asked", preview(record_of(item.row), said, [note]))
    except Refusal as refusal:
        return renderer.render(f"refusals#{refusal.reason}", refusal.data)


def _page(tx: Session, item: Item, marks: MarkSheet, ticked: Sequence[str], **more: Any) -> str:
    submission, game = item.submission, item.game
    points = {grade.wording: grade.points or 0 for mark in marks.marks for grade in mark.grades}
    clues = _clues(submission.text, marks)
    waiting = [other for other in all_items(tx) if other.submission.waits]
    posts = [one.post for one in (submission, submission.rival) if one and one.post]
    queued = game.state.queued.get(submission.id)
    edits = [edit for post in posts if (edit := later_edit(tx, item, post))]
    addresses = [image["address"] for edit in edits for image in edit.images]
    g.shows_linked_images = any([*addresses, *(one.image.address for one in marks.pictures)])
    return render_template(
        "sheet.html",
        **{"overtaken": False, "refusal": None, "score": None} | more,
        item=item,
        sheet=marks,
        clues=clues,
        runs=highlighted(submission.text, clues),
        beside=[(e, highlighted(e.text, [Clue("", e.evidence, _HUES - 1)])) for e in marks.beside],
        groups=_grouped(marks.marks),
        reasons={p.wording: quoted(submission.text, p.evidence) for p in marks.proposed},
        ticked=ticked,
        extras=", ".join(wording for wording in ticked if wording not in points),
        total=sum(points.get(wording, 0) for wording in ticked),
        has_total=any(grade.points is not None for mark in marks.marks for grade in mark.grades),
        stamp=_stamp(item, marks),
        signature=queued.signature if queued and submission.given is not None else None,
        hints_off=game.findings(submission).off,
        edits=edits,
        left=len(waiting),
        following=next_after(tx, item),
        publishes=_publishes(item, marks),
        has_preview=Judged.of(game).has_preview(),
        answer=last_answer(tx),
        next_steps=next_steps(tx, [item.row]),
    )


def _clues(text: str, marks: MarkSheet) -> list[Clue]:
    """The evidence of each proposal, then the remarks, whether they point at words or not."""
    remarked = {remark.evidence for remark in marks.remarks if remark.warns}
    remarks = [
        *(
            Remark(f"{one.wording} : {', '.join(quoted(text, one.evidence))}", one.evidence)
            for one in marks.proposed
            if one.evidence and one.evidence not in remarked
        ),
        *marks.remarks,
    ]
    hues = cycle(range(_HUES))
    return [Clue(r.text, r.evidence, next(hues) if r.evidence else 0, r.warns) for r in remarks]


def _grouped(marks: Sequence[Mark]) -> dict[str, list[Mark]]:
    groups: dict[str, list[Mark]] = {}
    for mark in marks:
        groups.setdefault(mark.group, []).append(mark)
    return groups
