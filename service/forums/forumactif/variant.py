"""Where Forumactif departs from phpBB 2: its addresses, one field, and every page."""

from dataclasses import dataclass

from parsers.pages.forumactif import links, mail, section, topic
from parsers.pages.forumactif.page import Page
from parsers.pages.markup import number_in
from service.forums.phpbb2 import variant as phpbb2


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
    read_topic=topic.read_topic_page,
    read_section=section.read_section_page,
    read_folder=mail.read_folder_page,
    read_pm=mail.read_saved_pm,
)
