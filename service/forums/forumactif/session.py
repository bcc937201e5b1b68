"""Being logged in to Forumactif, whose every page says to whom it was served."""

import json
import re
import unicodedata
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from parsers.errors import _
from parsers.pages.forumactif import links, mail, topics
from parsers.pages.forumactif.page import Page
from parsers.pages.forumactif.topics import read_members
from parsers.pages.markup import number_in
from parsers.pages.model import Member, PageNotUnderstood
from parsers.pages.page import Form, Values
from service.forums.errors import Unavailable
from service.forums.phpbb2 import session as phpbb2
from service.forums.phpbb2.session import Visit
from service.forums.web import Answer, Files, bot_wall

# Where Forumactif departs from phpBB 2: its addresses, one field, and every page.


@dataclass(frozen=True)
class Addresses(phpbb2.Addresses):
    """An address with no slug is redirected to the one that has it."""

    index: str = "forum"
    login: str = "login"
    profile: str = "memberlist?username={name}&start={start}"
    section: str = "f{section}p{start}-"
    topic: str = "t{topic}p{start}-"
    post: str = "viewtopic?p={post}"
    new_topic: str = "post?f={section}&mode=newtopic"
    reply: str = "post?t={topic}&mode=reply"
    edit: str = "post?p={post}&mode=editpost"
    folder: str = "privmsg?folder={folder}&start={start}"
    new_pm: str = "privmsg?mode=post&u={member}"
    attachment: str = "download?id={attachment:d}"

    def topic_in(self, url: str) -> int | None:
        if place := links.place_in(url, links.TOPIC):
            return place.number
        return number_in(url, "t") if "/viewtopic" in url else None

    def post_in(self, url: str) -> int | None:
        is_a_topic = self.topic_in(url) is not None or "/viewtopic" in url
        return links.post_in(url) or number_in(url, "p") if is_a_topic else None

    def is_login(self, url: str) -> bool:
        """A topic's slug may hold the word too."""
        return "/login" in url

    def is_mail(self, url: str) -> bool:
        return "/privmsg" in url and not self.is_login(url)


ADDRESSES = Addresses()
VARIANT = phpbb2.Variant(
    addresses=ADDRESSES,
    recipient_field="username[]",
    page=Page,
    read_topic=topics.read_topic_page,
    read_section=topics.read_section_page,
    read_folder=mail.read_folder_page,
    read_pm=mail.read_saved_pm,
)


# Being logged in to Forumactif, whose every page says to whom it was served.

MEMBER_PAGES = 10
SLUGS_KEPT = 50
_LISTING = re.compile(r"/?([ft][0-9]+)(?:p([0-9]+))?-([\w%-]*)")
_EXPIRED = re.compile(r"mot de passe a expiré|password has expired", re.IGNORECASE)


class Session(phpbb2.Session):
    member_list = "memberlist"

    _viewer: int | None = None

    def get(self, address: str) -> Visit:
        """A section or a topic costs a redirect, unless it is asked for with its slug."""
        asked = _LISTING.fullmatch(address)
        if asked is None:
            return super().get(address)
        name, start = asked[1], int(asked[2] or 0)
        slugs: dict[str, str] = json.loads(self.browser.notes.get("slugs", "{}"))
        visit = super().get(f"{name}{f'p{start}' if start else ''}-{slugs.get(name, '')}")
        if (served := _LISTING.fullmatch(urlsplit(visit.url).path)) and served[1] == name:
            slugs[name] = served[3]
            self.browser.note(slugs=json.dumps(dict(list(slugs.items())[-SLUGS_KEPT:])))
            if int(served[2] or 0) != start:
                raise visit.page.is_not(_("the page that was asked for"))
        return visit

    def page(self, address: str) -> Page:
        page = self.get(address).page
        assert isinstance(page, Page)
        return page

    def submit(
        self, visit: Visit, form: Form, button: str, values: Values, files: Files | None = None
    ) -> Answer:
        return super().submit(visit, form, button, values, {} if form.is_multipart else files)

    def find_member(self, name: str) -> Member | None:
        """The search also finds the names that hold this one."""
        start: int | None = 0
        for _unused in range(MEMBER_PAGES):
            address = ADDRESSES.profile.format(name=quote(name.strip(), safe=""), start=start)
            members, starts = read_members(self.page(address))
            found = {m.id: m for m in members if _folded(m.name) == _folded(name)}
            if len(found) == 1:
                return found.popitem()[1]
            if found:  # a profile's text can hold a link under any name
                break
            start = min((other for other in starts if other > (start or 0)), default=None)
            if start is None:
                return None
        raise Unavailable(
            _(
                'The list of members does not tell who is named "{name}"; search for that name '
                "in a browser.",
                name=name,
            )
        )

    def _parse(self, answer: Answer, *, barred: bool) -> Visit:
        """The forum's own refusals may have any status. Another's page is not a guest's."""
        page = Page(answer.body, self.theme, self.now(), answer.charset or "")
        if not page.is_the_forums:
            raise bot_wall() if barred or page.has(page.selectors.bot_wall) else _foreign_page()
        # Passwords of idle accounts expire, and a person must choose another.
        if page.notice is not None and _EXPIRED.search(page.notice):
            raise self._refused(page.notice)
        self._viewer = page.viewer
        return Visit(answer.url, page)

    def _own_id(self) -> int:
        assert self._viewer is not None  # a member's page has just been opened
        return self._viewer


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def _foreign_page() -> PageNotUnderstood:
    return PageNotUnderstood(
        _(
            "The page is not one of Forumactif's; check the address and the engine. If they are "
            'right, the host serves other pages to robots: use engine = "manual".'
        )
    )
