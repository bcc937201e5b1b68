"""The visitor's games, and the page of one: how it stands, and what can be done about it."""

from datetime import datetime
from io import BytesIO
from typing import Any

from flask import Blueprint, Response, render_template, send_file
from sqlalchemy import select
from sqlalchemy.orm import Session

from service.console import journal
from service.console.access import herald, own_game, own_games, visitor
from service.console.forms import last_answer
from service.console.marking import items_of
from service.console.steps import next_steps, stamp
from service.rules.catalog import stored_type
from service.rules.core import panel, questions
from service.rules.core.capabilities import Judged, OnABoard
from service.rules.core.controls import Control
from service.rules.core.open_record import OpenRecord
from service.rules.core.panel import preview
from service.store.tables import HELD, GameRow, MessageRow, Source, TroubleRow
from service.worker.admin import actions, health, recovery
from service.worker.community import chronicle
from service.worker.documents import record_of
from service.worker.send import outbox
from service.worker.send.composing import renderer_of

pages = Blueprint("games", __name__)

_LINES_OF_JOURNAL = 6


@pages.get("/parties")
def overview() -> str:
    with herald().db.reading() as tx:
        games = [
            (row, stored_type(row.game))
            for row in reversed(own_games(tx))
            if not (row.table_of and row.finished_at)
        ]
    return render_template("games.html", games=games)


@pages.get("/parties/<ref>")
def show(ref: str) -> str:
    with herald().db.reading() as tx:
        return page(tx, own_game(tx, ref))


@pages.get("/parties/<ref>/chronique")
def download_chronicle(ref: str) -> Response:
    with herald().db.reading() as tx:
        html = chronicle.of_game(tx, visitor().context, own_game(tx, ref))
    file = BytesIO(html.encode(errors="replace"))
    return send_file(file, "text/html", True, f"chronique-{ref}.html", max_age=0)


@pages.get("/parties/<ref>/apercu")
def score(ref: str) -> str:
    me = visitor()
    with herald().db.reading() as tx:
        row = own_game(tx, ref)
        data = preview(record_of(row), actions.saying(tx, me.context, row, me.member, []))
        text = renderer_of(tx, me.context, row).render("arbiter#preview_asked", data)
    return render_template("preview.html", row=row, score=text)


def page(tx: Session, row: GameRow, **more: Any) -> str:
    """With a `refusal`, the form that was `sent` is open again, as it was filled in."""
    context, opened = visitor().context, OpenRecord(record_of(row))
    game, now = opened.game, context.forum_time(tx)
    offered, asked = controls(tx, row), questions.open_questions(opened)
    set_aside = journal.set_aside(tx, row, opened)
    origins = [
        *(control.label for group in offered.values() for control in group),
        *(f"{journal.QUESTION_PREFIX}{question['member']}" for question in asked),
        *(one.origin for one in set_aside if not one.superseded),
    ]
    return render_template(
        "game.html",
        **{"refusal": None, "sent": None} | more,
        row=row,
        game=game,
        record=opened.record,
        topic=outbox.topic_of(tx, row, backstage=False).number,
        waits=[
            wait | {"is_past": datetime.fromisoformat(wait["deadline"]) < now}
            for wait in opened.awaited(now)
        ],
        origins=origins,
        next_steps=next_steps(tx, [row]),
        closing=any(timer.closed for timer in opened.record.timers.values()),
        columns=list(dict.fromkeys(key for seat in game.seats for key in game.standing(seat))),
        items=items_of(row),
        panel=offered,
        excerpts=_excerpts(tx, row, offered),
        stamp=stamp(tx, row),
        questions=asked,
        remedies={True: panel.SIGN_UP, False: panel.ENTER_MOVE},
        set_aside=set_aside,
        has_preview=Judged.of(opened.game).has_preview(),
        has_board=OnABoard.of(opened.game).board() is not None,
        troubles=tx.scalars(select(TroubleRow.french).filter_by(game_id=row.id).distinct()).all(),
        tableau=renderer_of(tx, context, row).tableau(now),
        lines=journal.lines(tx, row, 0, _LINES_OF_JOURNAL),
        answer=last_answer(tx),
    )


def clock_note(row: GameRow) -> str:
    """Why its deadline is not to be taken at its word, if it is not."""
    context = visitor().context
    with herald().db.reading() as tx:
        now, is_late = context.forum_time(tx), health.is_late(tx, context)
        summary = tx.get_one(GameRow, row.id).summary
    if row.finished_at and row.hold not in HELD:
        return ""
    reasons = {
        "suspendue, en attendant l’arbitre": row.hold in HELD,
        "en pause": summary.get("paused"),
        "horloge arrêtée, tant que le forum ou le sujet est hors d’atteinte": row.blocked_since,
        "le héraut ne passe plus ; prévenez son administrateur": is_late,
    }
    if row.ends_at and row.ends_at < now:
        awaited = "votre parole, au relais" if context.settings.by_hand else "le passage du héraut"
        reasons[f"la suite attend {awaited}"] = True
    return next((reason for reason, holds in reasons.items() if holds), "")


def controls(tx: Session, row: GameRow) -> dict[str, list[Control]]:
    me, remedies = visitor(), recovery.remedies(tx, row)
    opened = OpenRecord(record_of(row))
    return panel.panel(opened, me.member.id, organiser=me.is_organiser, remedies=remedies)


def _excerpts(
    tx: Session, row: GameRow, offered: dict[str, list[Control]]
) -> dict[int | None, str]:
    """The latest words of each post that a command may be about."""
    blanks = (blank for group in offered.values() for one in group for blank in one.blanks)
    posts = select(MessageRow).filter_by(game_id=row.id, source=Source.POST)
    wanted = MessageRow.number.in_([post for blank in blanks for post in blank.posts])
    return {
        m.number: "(supprimé)" if m.deleted else m.text
        for m in tx.scalars(posts.where(wanted).order_by(MessageRow.id))
    }
