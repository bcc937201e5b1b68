"""A game played by hand: its page, and the arbiter's word that he is up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from service.console import journal
from service.console.access import herald, own_game, own_games, visitor
from service.console.answers import worded
from service.console.stamps import stamp_of
from service.rules.sitting import Sitting
from service.store.tables import (
    EntryRow,
    Fate,
    GameRow,
    LetterRow,
    MemberRow,
    MessageRow,
    Source,
    TopicRow,
    TroubleRow,
)
from service.worker import outbox, pictures
from service.worker.commands import PATIENCE
from service.worker.composing import scribe_of
from service.worker.documents import record_of
from service.worker.reading import WATCHED_AFTER_END
from service.worker.relay import intake, mail, refereeing, tableau
from service.worker.station import Station

pages = Blueprint("relay", __name__)

_LETTERS_KEPT_IN_VIEW = 6
_MOST_NEWS = 60
# Past this, a letter may have been posted and not ticked, and its deadlines have aged.
_FRESH = timedelta(minutes=30)
_MOVED_ON = (
    "Depuis que cette page s’est affichée, une échéance est passée ou les messages reportés ont "
    "changé. Rien n’a été fait : jetez un dernier regard au forum, puis confirmez de nouveau."
)


@dataclass(frozen=True)
class Copy:
    """A letter, with its `text` as this forum takes it, and the `address` to carry it to."""

    letter: LetterRow
    text: str
    topic: TopicRow | None
    reader: str | None
    address: str | None
    has_board: bool
    is_old: bool


@contextmanager
def relaying(ref: str) -> Iterator[tuple[Station, int]]:
    """The visitor's own game, with the lock that keeps two arbiters' actions apart."""
    with herald().db.reading() as tx:
        game = own_game(tx, ref)
    _only_by_hand()
    with herald().holding(game.forum, PATIENCE) as station:
        yield station, game.id


def back(ref: str, anchor: str | None = None, **figures: Any) -> ResponseReturnValue:
    return redirect(url_for("relay.show", ref=ref, _anchor=anchor, **figures), 303)


@pages.get("/relais")
def overview() -> str:
    _only_by_hand()
    with herald().holding(visitor().station.name, PATIENCE) as station:
        refereeing.catch_up(station)
        with station.db.reading() as tx:
            unsent = outbox.unsent(tx, station.name)
            lately = station.clock.now() - WATCHED_AFTER_END
            numbers = [
                game.id
                for game in own_games(tx)
                if unsent[game.id] or game.finished_at is None or game.finished_at > lately
            ]
        for number in numbers:
            refereeing.catch_up(station, number)
    with station.db.reading() as tx:
        games = [
            {
                "row": row,
                "letters": len(mail.to_copy(tx, row)),
                "pending": len(intake.pending(tx, row)),
                "is_due": _is_due(row),
                "has_changed": tableau.changed(tx, station, row) is not None,
            }
            for row in reversed(own_games(tx))
            if row.id in numbers
        ]
    return render_template("relays.html", games=games)


@pages.get("/parties/<ref>/relais")
def show(ref: str) -> str:
    with relaying(ref) as (station, game):
        return page(station, game)


@pages.post("/parties/<ref>/relais/a-jour")
def confirm(ref: str) -> ResponseReturnValue:
    with relaying(ref) as (station, game):
        with station.db.reading() as tx:
            has_moved_on = request.form.get("vu") != _stamp(tx, tx.get_one(GameRow, game))
            last = tx.scalar(select(func.max(EntryRow.id)).filter_by(game_id=game)) or 0
        if has_moved_on:
            return page(station, game, error=_MOVED_ON), 409
        refereeing.answer(station, game, up_to_date="repondre" not in request.form)
    return back(ref, "confirmer", depuis=last)


def page(station: Station, game: int, **more: Any) -> str:
    """With an `error` or a question, the form that was `sent` comes back as it was filled in."""
    refereeing.catch_up(station, game)
    more = {"error": None, "sent": {}, "unsure": None, "quote": None, "saved": None} | more
    with station.db.reading() as tx:
        row = tx.get_one(GameRow, game)
        sitting, scribe = Sitting(record_of(row)), scribe_of(tx, station, row)
        changed = tableau.changed(tx, station, row)
        out = select(LetterRow).filter_by(game_id=game, fate=Fate.SENT)
        out = out.order_by(LetterRow.id.desc()).limit(_LETTERS_KEPT_IN_VIEW)
        is_note = func.coalesce(LetterRow.member, 0).in_(row.summary["arbiters"])
        notes = out.filter_by(member=visitor().member.id)
        return render_template(
            "relay.html",
            **more,
            row=row,
            topics=tx.scalars(select(TopicRow).filter_by(game_id=game).order_by(TopicRow.id)).all(),
            waits=zip(sitting.awaited(station.clock.now()), sitting.clocks.running, strict=True),
            is_due=_is_due(row),
            stamp=_stamp(tx, row),
            names=_names(tx),
            pending=[(one, worded(scribe, one.notices)) for one in refereeing.forecast(tx, row)],
            figures=[request.args.get(name, None, int) for name in ("lus", "vues", "retires")],
            news=_news(tx, row),
            copies=[_copy(tx, station, letter) for letter in mail.to_copy(tx, row)],
            posted=[_copy(tx, station, letter) for letter in tx.scalars(out.where(~is_note))],
            notes=tx.scalars(
                notes.where(LetterRow.sent_at >= (row.confirmed_at or row.opened_at))
            ).all(),
            tableau=changed and (station.dialect.native(changed), tableau.digest_of(changed)),
            troubles=tx.scalars(select(TroubleRow.french).filter_by(game_id=game).distinct()).all(),
        )


def _only_by_hand() -> None:
    if not visitor().station.settings.by_hand:
        abort(404)


def _is_due(row: GameRow) -> bool:
    return row.ends_at is not None and row.ends_at <= herald().clock.now()


def _stamp(tx: Session, row: GameRow) -> str:
    """He cannot vouch for a deadline that had yet to pass when he was shown the page."""
    clocks, now = Sitting(record_of(row)).clocks, herald().clock.now()
    ends = [(wait.id, clocks.ends_at(wait, timer)) for wait, timer in clocks.running]
    due = [wait for wait, end in ends if end and end <= now]
    return stamp_of(due, [message.id for message in intake.pending(tx, row)])


def _names(tx: Session) -> list[str]:
    """Of those who have played in the visitor's games, or written to them."""
    games = own_games(tx)
    authors = select(MessageRow.author_id).where(MessageRow.game_id.in_([g.id for g in games]))
    authors = authors.where(MessageRow.source.in_((Source.POST, Source.PM)))
    seated = [member for game in games for member in game.summary["members"]]
    known = MemberRow.id.in_(authors) | MemberRow.id.in_(seated)
    return sorted(tx.scalars(select(MemberRow.name).where(known).distinct()), key=str.casefold)


def _news(tx: Session, row: GameRow) -> list[journal.Read] | None:
    """What the last confirmation came to, on the page that follows it."""
    since = request.args.get("depuis", "")
    if not since.isdecimal() or len(since) > 12:
        return None
    entries = select(EntryRow).filter_by(game_id=row.id).where(EntryRow.id > int(since))
    latest = tx.scalars(entries.order_by(EntryRow.id.desc()).limit(_MOST_NEWS)).all()
    return journal.reads(tx, row, reversed(latest))


def _copy(tx: Session, station: Station, letter: LetterRow) -> Copy:
    topic = tx.get(TopicRow, letter.topic_id) if letter.topic_id else None
    reader = tx.get(MemberRow, letter.member) if letter.member else None
    address = None
    if topic and topic.number:
        address = station.dialect.topic_url(topic.number)
    elif reader and reader.number:
        address = station.dialect.pm_url(reader.number)
    return Copy(
        letter,
        station.dialect.native(letter.text),
        topic,
        reader.name if reader else None,
        address,
        has_board=topic is not None and pictures.board_of(tx, letter) is not None,
        is_old=station.clock.now() > letter.written_at + _FRESH,
    )
