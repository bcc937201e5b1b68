"""The `Forum` interface on phpBB 2."""

from parsers.pages.model import Member
from parsers.pages.theme import KnownPost
from service.clock import Clock
from service.forums.client import Client
from service.forums.errors import OutOfReach
from service.forums.interface import Account, Receipt, Survey
from service.forums.phpbb2.dialect import Phpbb2Dialect
from service.forums.phpbb2.mailbox import Mailbox
from service.forums.phpbb2.session import Session
from service.forums.phpbb2.survey import survey
from service.forums.phpbb2.topics import Topics
from service.forums.phpbb2.variant import Variant
from service.forums.phpbb2.writing import Writer
from service.forums.web import Browser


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
            f"Attachment {attachment} cannot be fetched on this engine; look at it on the forum.",
            f"La pièce jointe {attachment} ne peut être lue sur ce moteur ; consultez-la sur le "
            "forum.",
        )

    def _survey(self, section: int | None) -> Survey:
        return survey(self._session, self._topics, self._mailbox, section)
