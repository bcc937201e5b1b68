"""Opening a dice table on a topic or on a section, and the tables of that section's topics."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from parsers.errors import Invalid, _
from parsers.pages.model import Member, Post
from service.forums.errors import OutOfReach
from service.forums.interface import TopicReading
from service.rules.catalog import DICE, game_type
from service.rules.core.events import Channel, Due, Message
from service.rules.core.open_record import OpenRecord
from service.rules.core.reading import readings_of
from service.store.tables import GameRow, TopicRow
from service.worker import troubles
from service.worker.admin import forms, opening
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.read import sections, topics
from service.worker.referee import ledger


def request_for(context: ForumContext, place: str, arbiter: str) -> opening.Request:
    """`place` is a topic's or a section's address, a topic's number, or `section N`."""
    if place.isdecimal() or context.dialect.topic_in(place):
        return opening.Request(DICE, [arbiter], topic=place)
    return opening.Request(DICE, [arbiter], section=forms.section_in(place))


def check(context: ForumContext, request: opening.Request) -> opening.Plan:
    """With no arbiter named, the organisers are; with none of those, only the admin can speak."""
    if context.settings.by_hand:
        raise Invalid(_("A dice table needs an account: by hand, nothing would keep a roll safe."))
    if request.options:
        raise Invalid(_("options: a dice table takes none."))
    arbiters = opening.arbiters_named(context, request.arbiters or context.settings.organisers)
    now, kind = opening.take_bearings(context), game_type(DICE)
    if request.topic is not None:
        place = opening.existing_topic(context, request.topic, since=now)
        title = f"Les dés de « {place.reading.title if place.reading else place.topic} »"
    else:
        place = _whole_section(context, request.section, now)
        title = f"Les dés de la section n° {place.section}"
    title = (request.title or title)[: opening.LONGEST_TITLE]
    staff = arbiters or [context.forum.me()]
    return opening.Plan(DICE, title, "", kind.options_type(), staff, place, None, now)


def _whole_section(context: ForumContext, section: int | None, now: datetime) -> opening.Place:
    if section is None:
        raise Invalid(_("section: is missing; give the number of a section, or an existing topic."))
    with context.db.reading() as tx:
        if other := sections.watching(tx, context.name).get(section):
            raise Invalid(_("section: {ref} already watches it.", ref=other.ref))
    try:
        listing = context.forum.list_section(section, ())
    except OutOfReach:
        raise opening.unreadable(section) from None
    if opening.rights(context, section).replies is False:
        raise Invalid(_("section: the herald may not reply there; ask an administrator."))
    watch = sections.Watch(now, sections.newest_post(listing), dict(listing.topics))
    return opening.Place(section, None, watch=watch)


def open_if_asked(
    context: ForumContext, parent: GameRow, topic: int, reading: TopicReading, fresh: Sequence[Post]
) -> None:
    with context.db.reading() as tx:
        record = record_of(tx.get_one(GameRow, parent.id))
    game = OpenRecord(record).game
    asking = (post for post in fresh if readings_of(game, _as_message(post)))
    if reading.locked or (first := next(asking, None)) is None:
        return
    plan = opening.Plan(
        DICE,
        f"Les dés de « {reading.title} »"[: opening.LONGEST_TITLE],
        "",
        game.options_type.model_validate({"passagere": True}),
        record.arbiters,
        opening.Place(reading.section, topic),
        None,
        first.time,
    )
    now = context.forum_now()
    with context.db.writing() as tx:
        table = opening.create(tx, context, plan, table_of=parent.id)
        row = tx.scalars(select(TopicRow).filter_by(game_id=table.id)).one()
        topics.keep_from(tx, context, row, reading, first, now)


def _as_message(post: Post) -> Message:
    author = Member(post.author_id or 0, post.author)
    return Message(post.time, author, Channel.TOPIC, post.marked or post.text, post.id)


def close_idle(context: ForumContext, now: datetime) -> None:
    with context.db.reading() as tx:
        tables = tx.scalars(sections.idle_tables(context.name, now)).all()
    for number in tables:
        with troubles.contained(context, f"clock {number}", [number]) as tx:
            table = tx.get_one(GameRow, number)
            ledger.apply(tx, context, table, Due(now, tuple(table.summary["waits"])))
