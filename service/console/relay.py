"""A game played by hand: its page."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from service.console import journal
from service.console.access import herald, own_game, own_games, visitor
from service.console.forms import stamp_of, worded
from service.console.pictures import picture
from service.rules.core.open_record import OpenRecord
from service.rules.core.waits import Ending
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
from service.worker.admin.actions import PATIENCE
from service.worker.admin.relay import Unfit, intake, letters, refereeing
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.read.reading import WATCHED_AFTER_END
from service.worker.read.topics import free_topic
from service.worker.send import composing, outbox
from service.worker.send.composing import renderer_of

pages = Blueprint("relay", __name__)

_LETTERS_KEPT_IN_VIEW = 6
_MOST_NEWS = 60
# Past this, a letter may have been posted and not ticked, and its deadlines have aged.
_FRESH = timedelta(minutes=30)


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
    opens_topic: bool


@contextmanager
def relaying(ref: str) -> Iterator[tuple[ForumContext, int]]:
    """The visitor's own game, with the lock that keeps two arbiters' actions apart."""
    with herald().db.reading() as tx:
        game = own_game(tx, ref)
    _only_by_hand()
    with herald().holding(game.forum, PATIENCE) as context:
        yield context, game.id


def back(ref: str, anchor: str | None = None, **figures: Any) -> ResponseReturnValue:
    return redirect(url_for("relay.show", ref=ref, _anchor=anchor, **figures), 303)


@pages.get("/relais")
def overview() -> str:
    _only_by_hand()
    with herald().holding(visitor().context.name, PATIENCE) as context:
        refereeing.catch_up(context)
        with context.db.reading() as tx:
            unsent = outbox.unsent(tx, context.name)
            lately = context.clock.now() - WATCHED_AFTER_END
            numbers = [
                game.id
                for game in own_games(tx)
                if unsent[game.id] or game.finished_at is None or game.finished_at > lately
            ]
        for number in numbers:
            refereeing.catch_up(context, number)
    with context.db.reading() as tx:
        games = [
            {
                "row": row,
                "letters": len(letters.to_copy(tx, row)),
                "pending": len(intake.pending(tx, row)),
                "is_due": _is_due(row),
                "has_changed": letters.changed(tx, context, row) is not None,
            }
            for row in reversed(own_games(tx))
            if row.id in numbers
        ]
    return render_template("relays.html", games=games)


@pages.get("/parties/<ref>/relais")
def show(ref: str) -> str:
    with relaying(ref) as (context, game):
        return page(context, game)


def page(context: ForumContext, game: int, **more: Any) -> str:
    """With an `error` or a question, the form that was `sent` comes back as it was filled in."""
    refereeing.catch_up(context, game)
    more = {"error": None, "sent": {}, "unsure": None, "quote": None, "saved": None} | more
    with context.db.reading() as tx:
        row = tx.get_one(GameRow, game)
        opened, renderer = OpenRecord(record_of(row)), renderer_of(tx, context, row)
        changed = letters.changed(tx, context, row)
        forecast, doubts = list(refereeing.forecast(tx, row)), refereeing.doubts(tx, row)
        if not more["sent"] and (old := correctable(tx, row, request.args.get("corriger", ""))):
            more["sent"] = _as_pasted(tx, context, row, old)
        out = select(LetterRow).filter_by(game_id=game, fate=Fate.SENT)
        out = out.order_by(LetterRow.id.desc()).limit(_LETTERS_KEPT_IN_VIEW)
        is_note = func.coalesce(LetterRow.member, 0).in_(row.summary["arbiters"])
        notes = out.filter_by(member=visitor().member.id)
        return render_template(
            "relay.html",
            **more,
            row=row,
            topics=tx.scalars(select(TopicRow).filter_by(game_id=game).order_by(TopicRow.id)).all(),
            waits=zip(opened.awaited(context.clock.now()), opened.clocks.running, strict=True),
            is_due=_is_due(row),
            stamp=stamp(tx, row),
            doubts=doubts,
            may_close=any(
                wait.closable and wait.ending is not Ending.JUDGEMENT
                for wait in opened.game.waits()
            ),
            counting=_counting(forecast),
            names=_names(tx),
            pending=[(one, worded(renderer, one.notices)) for one in forecast],
            figures=[request.args.get(name, None, int) for name in ("lus", "vues", "retires")],
            news=_news(tx, row),
            copies=[_copy(tx, context, letter) for letter in letters.to_copy(tx, row)],
            posted=[_copy(tx, context, letter) for letter in tx.scalars(out.where(~is_note))],
            notes=tx.scalars(
                notes.where(LetterRow.sent_at >= (row.confirmed_at or row.opened_at))
            ).all(),
            tableau=changed and (context.dialect.native(changed[0]), changed[1]),
            troubles=tx.scalars(select(TroubleRow.french).filter_by(game_id=game).distinct()).all(),
        )


def _only_by_hand() -> None:
    if not visitor().context.settings.by_hand:
        abort(404)


def _is_due(row: GameRow) -> bool:
    return row.ends_at is not None and row.ends_at <= herald().clock.now()


def stamp(tx: Session, row: GameRow) -> str:
    """He cannot vouch for a deadline that had yet to pass when he was shown the page.

    The end of `grace` costs nobody a turn, and is not one.
    """
    clocks, now = OpenRecord(record_of(row)).clocks, herald().clock.now()
    due = [
        wait.id
        for wait, timer in clocks.running
        if wait.id in clocks.due(now) and (wait.awaited or wait.ending is not Ending.ALL_IN)
    ]
    return stamp_of(row.summary["waits"], due, [one.id for one in intake.pending(tx, row)])


def correctable(tx: Session, row: GameRow, number: str) -> MessageRow | None:
    pasted = (m for m in intake.pending(tx, row) if (m.number or 0) < 0 and not m.revision)
    return next((message for message in pasted if str(message.id) == number), None)


def _as_pasted(
    tx: Session, context: ForumContext, row: GameRow, message: MessageRow
) -> dict[str, str]:
    main = outbox.topic_of(tx, row, backstage=False).id
    place = "sujet" if message.topic_id == main else "coulisses"
    images = (f"[img]{image['address']}[/img]" for image in message.images if image["address"])
    written = (message.latest or message.time).astimezone(ZoneInfo(context.zone))
    return {
        "remplace": str(message.id),
        "auteur": message.author,
        "lieu": "prive" if message.source == Source.PM else place,
        "texte": "\n".join([message.text, *images]),
        "heure": "" if message.undated else f"{written:%FT%H:%M}",
    }


def _counting(forecast: list[refereeing.Forecast]) -> set[int]:
    """Of a member's several PMs, the last that is not refused."""
    pms = [f.message for f in forecast if f.message.source == Source.PM and f.outcome != "refused"]
    counts = Counter(f.message.author_id for f in forecast if f.message.source == Source.PM)
    return set({pm.author_id: pm.id for pm in pms if counts[pm.author_id] > 1}.values())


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


def _copy(tx: Session, context: ForumContext, letter: LetterRow) -> Copy:
    topic = tx.get(TopicRow, letter.topic_id) if letter.topic_id else None
    reader = tx.get(MemberRow, letter.member) if letter.member else None
    address = None
    if topic and topic.number:
        address = context.dialect.topic_url(topic.number)
    elif reader and reader.number:
        address = context.dialect.pm_url(reader.number)
    first = tx.scalar(select(func.min(LetterRow.id)).filter_by(topic_id=letter.topic_id))
    return Copy(
        letter,
        context.dialect.native(letter.text),
        topic,
        reader.name if reader else None,
        address,
        has_board=topic is not None and composing.board_of(tx, letter) is not None,
        is_old=context.clock.now() > letter.written_at + _FRESH,
        opens_topic=topic is not None and not topic.number and letter.id == first,
    )


# Carrying the herald's letters to the forum: ticks, pictures, the tableau and its address.

_LONGEST_ADDRESS = 500
_GONE = "Cette lettre n’est plus à porter : la partie a avancé, ou elle a été récrite."


@pages.post("/parties/<ref>/relais/lettres/<reference>")
def tick(ref: str, reference: str) -> ResponseReturnValue:
    with relaying(ref) as (context, game):
        try:
            time = intake.time_of(context, request.form.get("heure", ""))
            topics = _topics(context, game)
            with context.db.writing() as tx:
                letter = _letter(tx, game, reference)
                if letter is None:
                    raise Unfit(_GONE)
                if "recrire" not in request.form:
                    letters.tick(tx, context, letter, time)
                    _locate(tx, context, game, topics)
                elif letter.fate == Fate.IN_DOUBT:
                    letters.reword(tx, context, letter)
        except Unfit as unfit:
            return page(context, game, error=str(unfit), sent=request.form), 422
        refereeing.catch_up(context, game)
    return back(ref, "porter")


@pages.post("/parties/<ref>/relais/lettres")
def tick_all(ref: str) -> ResponseReturnValue:
    """Those that the page showed, and none that has been worded since."""
    with relaying(ref) as (context, game):
        try:
            topics = _topics(context, game)
            with context.db.writing() as tx:
                for reference in request.form.get("lettre", "").split():
                    if letter := _letter(tx, game, reference):
                        letters.tick(tx, context, letter, None)
                _locate(tx, context, game, topics)
                if stamp := request.form.get("vu"):
                    tx.get_one(GameRow, game).tableau_digest = stamp[:64]
        except Unfit as unfit:
            return page(context, game, error=str(unfit), sent=request.form), 422
        refereeing.catch_up(context, game)
    return back(ref, portees=1)


@pages.get("/parties/<ref>/relais/lettres/<reference>/plateau.png")
def board(ref: str, reference: str) -> Response:
    with relaying(ref) as (context, game), context.db.reading() as tx:
        letter = _letter(tx, game, reference) or abort(404)
        shown = composing.board_of(tx, letter)
    return picture(shown)


@pages.post("/parties/<ref>/relais/tableau")
def copied(ref: str) -> ResponseReturnValue:
    """The form says which text he copied, so that a later one is still asked for."""
    with relaying(ref) as (context, game), context.db.writing() as tx:
        tx.get_one(GameRow, game).tableau_digest = request.form.get("vu", "")[:64]
    return back(ref, "porter")


@pages.post("/parties/<ref>/relais/adresses")
def locate(ref: str) -> ResponseReturnValue:
    with relaying(ref) as (context, game):
        try:
            topics = _topics(context, game)
            with context.db.writing() as tx:
                _locate(tx, context, game, topics)
        except Unfit as unfit:
            return page(context, game, error=str(unfit), sent=request.form), 422
    return back(ref, "adresses", adresses=1)


def _letter(tx: Session, game: int, reference: str) -> LetterRow | None:
    return tx.scalar(select(LetterRow).filter_by(game_id=game, reference=reference))


def _given(name: str) -> str:
    return request.form.get(f"adresse-{name}", "").strip()[:_LONGEST_ADDRESS]


def _topics(context: ForumContext, game: int) -> dict[int, int]:
    """The forum's numbers that the form gives, by the id of each topic that they change."""
    with context.db.reading() as tx:
        topics = tx.scalars(select(TopicRow).filter_by(game_id=game)).all()
    numbers: dict[int, int] = {}
    for topic in topics:
        written = _given("coulisses" if topic.backstage else "sujet")
        if written and not (topic.number and topic.number == context.dialect.topic_in(written)):
            try:
                taken = next(iter(numbers.values()), None)
                with context.db.reading() as tx:
                    numbers[topic.id] = free_topic(tx, context, written, taken)
            except Invalid as error:
                raise Unfit(f"Adresse du {error.french}") from None
    return numbers


def _locate(tx: Session, context: ForumContext, game: int, topics: dict[int, int]) -> None:
    for topic, number in topics.items():
        tx.get_one(TopicRow, topic).number = number
    first = select(LetterRow).filter_by(game_id=game, is_tableau=True, fate=Fate.SENT)
    if (written := _given("tableau")) and (letter := tx.scalar(first)):
        letters.tick(tx, context, letter, None, letters.post_at(context, written))
