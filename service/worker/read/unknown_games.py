"""Games that the forum shows and a restored database has never heard of.

Nothing can be rebuilt of them, since their seeds are lost; but their references stay taken.
"""

import re
from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from service.forums.errors import ForumError, is_forum_wide
from service.forums.marks import reference_of
from service.store.tables import GameRow, LetterRow, MessageRow, TopicRow
from service.worker import troubles
from service.worker.read import holds
from service.worker.station import Station

_KEY = "orphan "
_IN_A_SUBJECT = re.compile(r"\[([a-z][a-z-]*-\d{1,9})\]")
_SHOWN_FOR = timedelta(days=14)
_MOST_TOPICS = 10


def among_topics(station: Station, own: Collection[int]) -> None:
    """Of the topics that the herald started, read those that are new and no game's."""
    with station.db.reading() as tx:
        newest = station.row(tx).newest_topic
        fresh = [topic for topic in own if topic > newest]
        if not fresh:
            return
        known = select(TopicRow.number).join(GameRow).filter_by(forum=station.name)
        unknown = set(fresh) - set(tx.scalars(known.where(TopicRow.number.in_(fresh))))
    try:
        for topic in sorted(unknown)[-_MOST_TOPICS:]:
            posts, herald = station.forum.read_topic(topic).posts, station.forum.me().id
            marks = (mark for p in posts if p.author_id == herald for mark in holds.marks_of(p))
            note(station, {mark.game for mark in marks if mark.game})
    except ForumError as error:
        if is_forum_wide(error):
            raise
    with station.db.writing() as tx:
        station.row(tx).newest_topic = max(fresh)


def among_sent_pms(station: Station) -> set[str]:
    """Whatever their section, since each game writes to its arbiter.

    Returns the games about which we have written PMs that the database does not know.
    """
    try:
        sent = sorted(station.forum.sent_pms(), key=lambda envelope: -envelope.id)
    except ForumError as error:
        if is_forum_wide(error):
            raise
        return set()
    refs = set()
    with station.db.reading() as tx:
        for envelope in sent:
            reference, game = reference_of(envelope.subject), _IN_A_SUBJECT.match(envelope.subject)
            if tx.scalar(select(LetterRow.id).filter_by(reference=reference)):
                break
            if reference and game:
                refs.add(game[1])
    note(station, refs)
    return refs


def note(station: Station, refs: Collection[str]) -> None:
    if not refs:
        return
    with station.db.writing() as tx:
        for ref in sorted(refs):
            number = int(ref.rpartition("-")[2])
            if (game := tx.get(GameRow, number)) and game.ref == ref:
                continue
            station.db.backend.skip_games(tx.connection(), number)
            if _KEY + ref not in troubles.current(tx, station):
                _tell(tx, station, ref)


def named_in(tx: Session, station: Station, pm: MessageRow) -> str | None:
    """Such a PM must not be taken for another of its sender's games."""
    keys = (key for key in troubles.current(tx, station) if key.startswith(_KEY))
    heading = f"{pm.subject} {pm.text[:40]}".lower()
    refs = (key.removeprefix(_KEY) for key in keys)
    return next((ref for ref in refs if re.search(rf"\b{ref}\b", heading)), None)


def forget_old(tx: Session, station: Station) -> None:
    since = station.clock.now() - _SHOWN_FOR
    known = troubles.current(tx, station).items()
    troubles.clear(tx, station, *(k for k, t in known if k.startswith(_KEY) and t.since < since))


def _tell(tx: Session, station: Station, ref: str) -> None:
    from service.rules.core.notices import Audience, Kind, Notice  # not for an idle tick to load
    from service.worker.send import outbox

    error = Explained(
        f"The forum shows a game, {ref}, that the database does not know, as after a restore; "
        "restore a later backup, or open another in its place.",
        f"Le forum montre une partie, {ref}, que la base ignore, comme après une restauration ; "
        "restaurez une sauvegarde plus récente, ou ouvrez-en une autre à sa place.",
    )
    troubles.report(tx, station, _KEY + ref, error)
    template, data = "desk#forgotten_game", {"ref": ref}
    notice = Notice(to=Audience.ORGANISERS, kind=Kind.REFUSAL, template=template, data={**data})
    outbox.put(tx, station, None, [notice])
