"""The `Forum` interface on Forumactif."""

from parsers.images import media_type_of
from parsers.pages.model import PageNotUnderstood
from service.clock import Clock
from service.forums.errors import ForumError, OutOfReach, Uncertain
from service.forums.forumactif.mailbox import Mailbox
from service.forums.forumactif.session import Session
from service.forums.forumactif.survey import survey
from service.forums.forumactif.topics import Topics
from service.forums.forumactif.variant import ADDRESSES, VARIANT
from service.forums.forumactif.writing import Writer
from service.forums.interface import Account, Attachment, Receipt, Survey
from service.forums.phpbb2.client import Phpbb2Forum
from service.forums.web import Browser


class ForumactifForum(Phpbb2Forum):
    variant = VARIANT
    session_class = Session
    _session: Session

    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        super().__init__(account, browser, clock)
        self._topics: Topics = Topics(self._session)
        self._mailbox: Mailbox = Mailbox(self._session)
        self._writer: Writer = Writer(self._session, VARIANT.dialect(account.url))

    def survey(self, section: int | None) -> Survey:
        with self._session.errand():
            return survey(self._session, self._topics, self._mailbox, section)

    def read_attachment(self, attachment: int) -> Attachment:
        with self._session.errand():
            # A file does not say whether the login still holds, and a page does.
            self._session.check_that_board_is_open()
            address = ADDRESSES.attachment.format(attachment=attachment)
            content = self._browser.get(address, as_file=True).body
        if media_type := media_type_of(content):
            return Attachment(content, media_type)
        raise OutOfReach(
            f"Attachment {attachment} is gone, closed to the herald or no picture; look at it on "
            "the forum.",
            f"La pièce jointe {attachment} a disparu, se refuse au héraut ou n’est pas une "
            "image ; consultez-la sur le forum.",
        )

    def open_topic(self, section: int, title: str, text: str) -> Receipt:
        with self._session.errand():
            named = self._writer.open_topic(section, title, text)
            try:
                topic = named.topic or self._topics.topic_of(named.post or 0)
                return Receipt(topic, named.post or self._topics.first_page(topic).posts[0].id)
            except (ForumError, PageNotUnderstood) as error:
                # The topic is there, and must be looked for rather than opened again.
                pause = getattr(error, "retry_after", None)
                raise Uncertain(error.english, error.french, pause) from None
