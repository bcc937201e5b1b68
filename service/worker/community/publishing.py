"""Bringing one page into line with the forum, when the games have nothing to say.

A page is always looked for before it is posted, so that no doubt needs keeping.
"""

from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from parsers.errors import Explained, _
from service.forums.errors import ForumError, OutOfReach, Rejected, is_forum_wide
from service.forums.interface import Receipt, TopicReading
from service.store.tables import GameRow, NoticeRow, PageRow
from service.worker import troubles
from service.worker.community import pages, rulebook, seasons
from service.worker.community.pages import COMMON_RULES, HALL_OF_FAME
from service.worker.forum_context import ForumContext
from service.worker.references import new_reference, signed
from service.worker.send import outbox

# The first leaves a slow forum the time to store what it has not answered.
_FIRST_REST, _LONGEST_REST = timedelta(minutes=2), timedelta(days=1)


def publish_one(context: ForumContext) -> None:
    with context.db.writing() as tx:
        new = tx.scalars(pages.without_rules(context)).all() if context.settings.post_rules else ()
        for game in new:
            rulebook.assign(tx, context, game)
        if not _is_calm(tx, context):
            return
        first = PageRow.key.startswith(COMMON_RULES).desc()
        due = tx.scalars(pages.due(context).order_by(first, PageRow.key)).all()
    for page in due:
        with context.halt.put_off():
            if _bring_into_line(context, page):
                return


def _is_calm(tx: Session, context: ForumContext) -> bool:
    """Writing now would hold back no letter, and no result."""
    now = context.clock.now()
    waiting = select(NoticeRow.id).filter_by(forum=context.name, not_before=None)
    soon = context.forum_time(tx) + context.flood_interval
    ending = select(GameRow.id).filter_by(forum=context.name, blocked_since=None, hold=None)
    has_turn = (context.row(tx).next_write_at or now) <= now
    is_busy = tx.scalar(ending.where(GameRow.ends_at <= soon).limit(1))
    # A letter that is stuck, as in a locked topic, must not keep every page back.
    recent = waiting.where(outbox.WAITING, NoticeRow.queued_at > now - troubles.PATIENCE)
    return has_turn and not (is_busy or tx.scalar(recent.limit(1)))


def _bring_into_line(context: ForumContext, page: PageRow) -> bool:
    """Whether anything was written, or may have been."""
    with context.db.writing() as tx:
        row = tx.get_one(PageRow, (page.forum, page.key))
        rest = min(_FIRST_REST * 2 ** min(row.attempts, 10), _LONGEST_REST)
        row.due_at, row.attempts = context.clock.now() + rest, row.attempts + 1
        text = seasons.hall_text(tx, context) if page.key == HALL_OF_FAME else page.text
    try:
        receipt, has_written = _settle(context, page, text)
    except ForumError as error:
        if is_forum_wide(error):
            raise
        cause = _("The rules or the hall of fame could not be posted. {error}", error=error)
        with context.db.writing() as tx:
            troubles.report(tx, context, "pages", Explained(cause), alert=page.attempts > 2)
        return True
    with context.db.writing() as tx:
        _note(tx, context, tx.get_one(PageRow, (page.forum, page.key)), receipt, text)
        if has_written:
            context.row(tx).next_write_at = context.clock.now() + context.flood_interval
    return has_written


def _settle(context: ForumContext, page: PageRow, text: str) -> tuple[Receipt, bool]:
    forum, is_hall = context.forum, page.key == HALL_OF_FAME
    if is_hall and page.post and text == page.text:
        return Receipt(page.topic, page.post), False
    topic, reading = _topic_for(context, page)
    own = (post for post in reading.posts if post.author_id == forum.me().id) if reading else ()
    post = next((post.id for post in own if page.reference in post.text), None)
    if (reading and post in reading.queued) or (page.queued and post is None):
        return Receipt(topic, None), False
    if post and not is_hall:
        return Receipt(topic, post), False
    if post:
        try:
            forum.edit(post, signed(text, page.reference))
            return Receipt(topic, post), True
        except Rejected:  # too old to be edited: a new one takes its place
            page.reference = new_reference()
            with context.db.writing() as tx:
                tx.get_one(PageRow, (page.forum, page.key)).reference = page.reference
    if topic and reading and not reading.locked:
        return Receipt(topic, forum.reply(topic, signed(text, page.reference)).post), True
    title = seasons.TITLE if is_hall else rulebook.TITLE
    return forum.open_topic(page.section, title, signed(text, page.reference)), True


def _topic_for(context: ForumContext, page: PageRow) -> tuple[int | None, TopicReading | None]:
    """Its own, if it is still there; or, for some rules, that of the others."""
    kin = select(PageRow.topic).filter_by(forum=page.forum).where(PageRow.key != HALL_OF_FAME)
    with context.db.reading() as tx:
        shared = tx.scalar(kin.where(PageRow.topic.is_not(None)).order_by(PageRow.topic.desc()))
    for topic in dict.fromkeys((page.topic, None if page.key == HALL_OF_FAME else shared)):
        reading = _read(context, topic)
        if reading and (not reading.locked or any(page.reference in p.text for p in reading.posts)):
            return topic, reading
    found = context.forum.find_topic(page.section, page.reference)
    return (found.topic, _read(context, found.topic)) if found else (None, None)


def _read(context: ForumContext, topic: int | None) -> TopicReading | None:
    try:
        return context.forum.read_topic(topic) if topic else None
    except OutOfReach:
        return None


def _note(tx: Session, context: ForumContext, page: PageRow, receipt: Receipt, text: str) -> None:
    has_moved = page.post != receipt.post
    page.topic, page.post, page.queued = receipt.topic, receipt.post, receipt.post is None
    if page.queued:
        return
    # A result may have come in while the hall of fame was being written.
    is_stale = page.key == HALL_OF_FAME and seasons.hall_text(tx, context) != text
    page.text, page.attempts = text, 0
    page.due_at = context.clock.now() if is_stale or seasons.awaits_a_post(tx, page) else None
    troubles.clear(tx, context, "pages")
    if has_moved and page.key != HALL_OF_FAME:
        linked = update(GameRow).filter_by(forum=page.forum, finished_at=None, hold=None)
        tx.execute(linked.where(GameRow.rules.is_not(None)).values(tableau_stale=True))
