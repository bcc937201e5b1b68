"""A stored message as an event, and its place among the others."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.model import Image, Member
from service.rules.core.events import Channel, Revised, Said
from service.rules.core.hearing import Outcome
from service.store.tables import MessageRow, PostRow, Source, TopicRow


def event_of_post(tx: Session, message: MessageRow) -> Said | Revised:
    topic = tx.get_one(TopicRow, message.topic_id)
    said = Said(
        message.time,
        Member(message.author_id or 0, message.author),
        Channel.BACKSTAGE if topic.backstage else Channel.TOPIC,
        message.text,
        message.number,
        tuple(Image(**image) for image in message.images),
        latest=message.latest,
        merged=bool(message.part) and not message.revision,
    )
    return _revised(tx, message, said) if message.revision else said


def _revised(tx: Session, message: MessageRow, now: Said) -> Revised:
    post = tx.get_one(PostRow, (message.topic_id, message.number))
    revisions = select(MessageRow).filter_by(
        forum=message.forum,
        source=Source.POST,
        number=message.number,
        part=message.part,
        topic_id=message.topic_id,
    )
    earlier = tx.scalars(revisions.order_by(MessageRow.revision)).all()
    return Revised(
        now,
        posted_at=(earlier[0].latest if message.part else None) or post.posted_at,
        was_accepted=any(revision.outcome == Outcome.ACCEPTED for revision in earlier),
        deleted=message.deleted,
        shares_its_post=bool(post.additions),
    )


def place_in_sequence(message: MessageRow) -> tuple[datetime, int, int, int, int]:
    source = list(Source).index(Source(message.source))
    return message.time, source, message.number or 0, message.part, message.revision
