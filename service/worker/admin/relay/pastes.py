"""A paste: one message whose author the form names, or several that name their own."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.bundles import Part
from parsers.errors import Invalid
from parsers.french.folding import fold
from parsers.pages import dates
from parsers.pages.model import MINUTE, SECOND, Post
from parsers.pasted import read_pasted
from service.rules.core.options import read_date
from service.store.tables import GameRow, LetterRow, MessageRow
from service.worker.admin.relay import Unfit
from service.worker.admin.relay.intake import Intake, written_at
from service.worker.references import reference_in
from service.worker.send import outbox
from service.worker.station import Station

PLACES = ("sujet", "coulisses", "prive")


def time_of(station: Station, written: str) -> datetime | None:
    """In the forum's zone. An hour alone is the last that has passed."""
    if not (written := written.strip()[:50]):
        return None
    zone, now = ZoneInfo(station.zone), station.clock.now()
    if clock := re.fullmatch(r"(?:a )?([01]?\d|2[0-3]) ?[h:] ?([0-5]\d)?", fold(written)):
        hour, minute = int(clock[1]), int(clock[2] or 0)
        today = now.astimezone(zone).replace(hour=hour, minute=minute, second=0, microsecond=0)
        return today if today <= now else today - timedelta(days=1)
    try:
        time = read_date(written)
    except Invalid as error:
        with suppress(dates.DateNotUnderstood):
            return written_at(dates.read_date(written, (), zone, now).time, now)
        raise Unfit(f"{error.french}.") from None
    zoned = time if time.tzinfo else time.replace(tzinfo=zone)
    if zoned.year < 2000:
        raise Unfit("Cette heure est bien ancienne ; vérifiez son année.")
    return written_at(zoned, now)


def take(
    tx: Session,
    station: Station,
    game: GameRow,
    parts: Sequence[Part],
    answers: Mapping[str, str],
    replaces: MessageRow | None = None,
) -> None:
    intake, posts = Intake(tx, station, game, answers), []
    for part in parts:
        try:
            posts.append(_post(tx, station, part))
        except Unfit as unfit:
            raise Unfit(f"{part.author} : {unfit}" if len(parts) > 1 else str(unfit)) from None
    authors = intake.authors(posts)
    for part, post in zip(parts, posts, strict=True):
        topic = outbox.topic_of(tx, game, backstage=part.place == "coulisses")
        is_dated = bool(part.time or part.hour.strip())
        if part.place != "prive" and part.id and part.time:
            author = authors[post.author, post.author_id]
            intake.glean([replace(post, author_id=author.id, author=author.name)], topic)
        else:
            intake.add(
                post, None if part.place == "prive" else topic, dated=is_dated, replaces=replaces
            )


def _post(tx: Session, station: Station, part: Part) -> Post:
    pasted, now = read_pasted(part.text), station.clock.now()
    if part.place not in PLACES:
        raise Unfit("Dites où ce message a été écrit.")
    if not (pasted.words or (pasted.images and part.place != "prive")):
        raise Unfit("Hors citations et signature, il ne reste rien à lire de ce texte.")
    if tx.scalar(select(LetterRow.id).filter_by(reference=reference_in(pasted.words))):
        raise Unfit("Ce texte finit par la « réf. » d’une lettre du héraut : ôtez-la.")
    time = written_at(part.time, now) if part.time else time_of(station, part.hour) or now
    return Post(
        part.id if part.time or part.place == "prive" else 0,
        part.member,
        part.author,
        time,
        pasted.words,
        images=pasted.images,
        precision=SECOND if part.time else MINUTE,
    )
