"""The `Forum` interface on Forumactif, a descendant of phpBB 2."""

from dataclasses import replace
from datetime import timedelta

from parsers.errors import Explained, _
from parsers.pages.forumactif.topics import TopicPage, no_author_ids
from parsers.pages.model import SECOND, PageNotUnderstood
from service.clock import Clock
from service.forums import errors
from service.forums.errors import Deferred, OutOfReach, Unavailable, Uncertain
from service.forums.forumactif.dialect import ForumactifDialect
from service.forums.forumactif.reading import Mailbox, Topics
from service.forums.forumactif.session import ADDRESSES, VARIANT, Session
from service.forums.interface import Account, Survey
from service.forums.phpbb2 import writing as phpbb2
from service.forums.phpbb2.client import Phpbb2Forum
from service.forums.phpbb2.client import survey as survey_as_phpbb2
from service.forums.web import Answer, Browser

# Forumactif's own answers to the posting form.


class Writer(phpbb2.Writer):
    def _outcome(self, answer: Answer) -> str:
        try:
            return super()._outcome(answer)
        except Uncertain as doubt:
            raise self._sign_that_nothing_went_in(answer) or doubt from None

    def _sign_that_nothing_went_in(self, answer: Answer) -> Deferred | None:
        try:
            page = self._session.open(answer).page
        except (PageNotUnderstood, Unavailable):
            return None
        if not page.is_logged_in and page.has(page.selectors.login_field):
            return errors.login_ran_out()
        returned = page.form(page.selectors.posting_field)
        # The form under a topic is empty.
        if returned is None or not returned.form.fields.get("message", "").strip():
            return None
        return Deferred(
            _(
                "The forum sent the message back, as it does when someone has replied meanwhile; "
                "the herald will write again."
            )
        )


# What the account may do, and what nobody can promise of this engine.

EXPERIMENTAL = Explained(
    _(
        "Forumactif is experimental: the herald has never run on a live board. Unconfirmed are "
        "whether the host allows and serves robots, its answers to a post or a PM, the pages of "
        "PMs and attachments, its limits on length and on new members, and merged replies; play "
        "a trial game first."
    )
)
RAW_HTML = Explained(
    _(
        "Members may write raw HTML, with which a post can break the page or imitate another; "
        "have HTML turned off in messages if the board can do without."
    )
)
NO_SECONDS = Explained(
    _(
        "Dates show no seconds, so messages of the same minute cannot be put in order; choose a "
        "date format with seconds and the year in the account's profile."
    )
)
WRONG_ZONE = Explained(
    _(
        "Posts are not read at the time that the page's head gives; set the forum's timezone in "
        "the configuration to that of the account's profile."
    )
)


def survey(session: Session, topics: Topics, mailbox: Mailbox, section: int | None) -> Survey:
    found = survey_as_phpbb2(session, topics, mailbox, section)
    found = replace(found, needs_approval=None, advice=(EXPERIMENTAL,))
    if section is None:
        return found
    # The rights are not listed, and few themes show a clock: try the section's newest topic.
    rows = next(topics.section_pages(section))[1]
    if not rows:
        return found
    try:
        page = topics.first_page(max(row.topic for row in rows))
    except (OutOfReach, PageNotUnderstood) as error:
        return replace(found, advice=(EXPERIMENTAL, error))
    found = replace(found, advice=(EXPERIMENTAL, *_advice(page)))
    return found if page.locked else _try_forms(session, page, found)


def _try_forms(session: Session, topic: TopicPage, found: Survey) -> Survey:
    reply = session.posting_page(ADDRESSES.reply.format(topic=topic.topic))
    found = replace(found, replies=reply is not None, edits=None)
    if ours := [post.id for post in topic.posts if post.author_id == session.member()]:
        edit = session.posting_page(ADDRESSES.edit.format(post=ours[0]))
        found = replace(found, edits=edit is not None)
    takes_html = reply is not None and reply.has("input[name=disable_html]")
    return replace(found, advice=(*found.advice, RAW_HTML)) if takes_html else found


def _advice(page: TopicPage) -> list[Explained]:
    opening, opened = page.posts[0], page.head.opened
    faults = {
        no_author_ids(): all(post.author_id is None for post in page.posts),
        NO_SECONDS: opening.precision > SECOND,
        WRONG_ZONE: opened and not timedelta() <= opened - opening.time < opening.precision,
    }
    return [advice for advice, applies in faults.items() if applies]


# The `Forum` interface on Forumactif, a descendant of phpBB 2.


class ForumactifForum(Phpbb2Forum):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._session: Session = Session(account, browser, clock, VARIANT)
        self._topics: Topics = Topics(self._session)
        self._mailbox: Mailbox = Mailbox(self._session)
        self._writer = Writer(self._session, ForumactifDialect(account.url))

    def _download(self, attachment: int) -> bytes:
        # A file does not say whether the login still holds, and a page does.
        self._session.check_that_board_is_open()
        answer = self._session.download(ADDRESSES.attachment.format(attachment=attachment))
        if not isinstance(answer, bytes):
            raise errors.attachment_out_of_reach(attachment)
        return answer

    def _survey(self, section: int | None) -> Survey:
        return survey(self._session, self._topics, self._mailbox, section)
