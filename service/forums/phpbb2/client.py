"""The `Forum` interface on phpBB 2."""

from dataclasses import replace

from parsers.errors import Explained, _
from parsers.pages.dates import DateNotUnderstood
from parsers.pages.model import SECOND, KnownPost, Member
from service.clock import Clock
from service.forums.client import Client
from service.forums.errors import OutOfReach
from service.forums.interface import Account, Receipt, Survey
from service.forums.phpbb2.dialect import Phpbb2Dialect
from service.forums.phpbb2.reading import INBOX, Mailbox, Topics
from service.forums.phpbb2.session import Session, Variant
from service.forums.phpbb2.writing import Writer
from service.forums.web import Browser

# What the account may do, from pages alone.

_NO_SECONDS = Explained(
    _(
        "Dates show no seconds, so messages of the same minute cannot be put in order; set the "
        "account's date format to Y-m-d H:i:s in its profile."
    )
)
_NO_ZONE = Explained(
    _(
        "The pages do not state their time zone, and phpBB 2 knows no summer time; set the "
        "account's zone to GMT in its profile, and the forum's timezone to UTC in the "
        "configuration."
    )
)


def survey(session: Session, topics: Topics, mailbox: Mailbox, section: int | None) -> Survey:
    addresses = session.variant.addresses
    found = replace(
        _clock(session),
        attaches=False,
        needs_approval=False,
        sends_pms=_gives_a_form(session, addresses.new_pm.format(member=session.member())),
    )
    # With PMs turned off for the whole board, there is no inbox either.
    folder = addresses.folder.format(folder=INBOX, start=0)
    if found.sends_pms or session.get(folder).page.notice is None:
        inbox = mailbox.listing()
        # Only a rounded percentage is shown.
        size = round(100 * len(inbox.rows) / inbox.fullness) if inbox.fullness else None
        found = replace(found, inbox_used=len(inbox.rows), inbox_size=size)
    if section is None:
        return found
    _unused, listing = topics.section_page(section, 0)
    opens_topics = _gives_a_form(session, addresses.new_topic.format(section=section))
    return replace(
        found, opens_topics=opens_topics, replies=listing.may_reply, edits=listing.may_edit
    )


def _clock(session: Session) -> Survey:
    index = session.get(session.index).page
    if index.notice is not None:
        raise index.is_not(_("its index"))
    advice = [] if index.zone else [_NO_ZONE]
    try:
        clock = index.clock()
    except DateNotUnderstood as error:
        return Survey(advice=(error, *advice))
    if clock is not None and clock.precision > SECOND:
        advice.append(_NO_SECONDS)
    return Survey(page_time=clock.time if clock else None, advice=tuple(advice))


def _gives_a_form(session: Session, address: str) -> bool:
    return session.posting_page(address) is not None


# The `Forum` interface on phpBB 2.


class Phpbb2Forum(Client):
    # Its pages list 50 topics.
    _recent_pages = 2

    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._session: Session = Session(account, browser, clock, Variant())
        self._topics: Topics = Topics(self._session)
        self._mailbox: Mailbox = Mailbox(self._session)
        self._writer = Writer(self._session, Phpbb2Dialect(account.url))

    def _completed(self, named: Receipt) -> Receipt:
        topic = named.topic or self._topics.topic_of(named.post or 0)
        return Receipt(topic, named.post or self._topics.opening(topic).id)

    def _address_of(self, known: KnownPost) -> str:
        addresses = self._session.variant.addresses
        if known.topic:
            return addresses.topic.format(topic=known.topic, start=0)
        return addresses.post.format(post=known.post)

    def _find_member(self, name: str) -> Member | None:
        return self._session.find_member(name)

    def _download(self, attachment: int) -> bytes:
        raise OutOfReach(
            _(
                "Attachment {attachment} cannot be fetched on this engine; look at it on the "
                "forum.",
                attachment=attachment,
            )
        )

    def _survey(self, section: int | None) -> Survey:
        return survey(self._session, self._topics, self._mailbox, section)
