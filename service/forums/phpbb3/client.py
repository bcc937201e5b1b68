"""The `Forum` interface on phpBB 3.3."""

from urllib.parse import quote

from parsers.pages.model import Member
from parsers.pages.phpbb3.page import profiles_hidden
from parsers.pages.phpbb3.profile import read_profile, shows_a_newcomer
from parsers.pages.theme import KnownPost
from service.clock import Clock
from service.forums import refusals
from service.forums.client import Client
from service.forums.interface import Account, Anchor, Limits, Survey, TopicReading
from service.forums.phpbb3.mailbox import Mailbox
from service.forums.phpbb3.preferences import may_hide_images, tune, turn_images_on
from service.forums.phpbb3.session import Session
from service.forums.phpbb3.survey import Surveyor
from service.forums.phpbb3.topics import Topics
from service.forums.phpbb3.writing import Writer
from service.forums.web import Browser


class Phpbb3Forum(Client):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._session: Session = Session(account, browser, clock)
        self._topics: Topics = Topics(self._session)
        self._mailbox: Mailbox = Mailbox(self._session)
        self._writer: Writer = Writer(self._session)

    def read_topic(self, topic: int, since: Anchor | None = None) -> TopicReading:
        with self._session.errand():
            reading, me = self._read(topic, since), self._session.member()
            theirs = (post for post in reading.posts if post.author_id != me)
            if may_hide_images(theirs) and turn_images_on(self._session):
                return self._read(topic, since)
            return reading

    def release_held_pms(self) -> None:
        with self._session.errand():
            self._mailbox.release_held()

    def is_new_member(self, member: int) -> bool:
        with self._session.errand():
            profile = self._session.get(f"memberlist.php?mode=viewprofile&u={member:d}")
            return shows_a_newcomer(profile.page)

    def measure_limits(self, section: int) -> Limits:
        with self._session.errand():
            return self._writer.measure_limits(section)

    def tune(self) -> list[str]:
        with self._session.errand():
            return tune(self._session)

    def _address_of(self, known: KnownPost) -> str:
        return f"viewtopic.php?t={known.topic}&st=0&sk=t&sd=a"

    def _find_member(self, name: str) -> Member | None:
        visit = self._session.get(f"memberlist.php?mode=viewprofile&un={quote(name, safe='')}")
        if not visit.is_refusal:
            return read_profile(visit.page)
        if visit.status == 403:
            raise profiles_hidden()
        return None

    def _download(self, attachment: int) -> bytes:
        answer = self._session.download(f"download/file.php?id={attachment:d}")
        if isinstance(answer, bytes):
            return answer
        if answer.is_refusal or answer.page.has(answer.page.selectors.section_password_form):
            raise refusals.attachment_out_of_reach(attachment)
        raise answer.page.is_not("an attachment", "une pièce jointe")

    def _survey(self, section: int | None) -> Survey:
        return Surveyor(self._session).survey(section)
