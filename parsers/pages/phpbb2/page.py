"""What all pages share: notices, forms, paging, dates and the buttons that name a member."""

import codecs
import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cached_property
from html import unescape
from urllib.parse import unquote_plus

from bs4 import Tag
from bs4.dammit import EncodingDetector
from bs4.element import NavigableString

from parsers.errors import Wording, _
from parsers.pages.dates import Shown, day_comes_first, read_date
from parsers.pages.markup import (
    attribute,
    first,
    label,
    language_of,
    lines,
    linked_number,
    parse,
    select,
    sentence,
)
from parsers.pages.model import Member, PageNotUnderstood, Theme
from parsers.pages.page import BasePage, FormPage, read_form
from parsers.pages.phpbb2.body import cut_out_bodies, forum_links, is_the_forums
from parsers.pages.phpbb2.selectors import SIGNS, FormSelectors, Selectors

# Which characters a page's bytes stand for: each language pack of phpBB 2 has its own charset.

WESTERN = "cp1252"


def charset_of(html: bytes, served_as: str | None) -> str:
    """As a browser decides it, which takes Latin-1 for Windows-1252.

    A saved page has no header, and may have been turned into UTF-8 under its old declaration.
    """
    if served_as is None and not html.isascii():
        with suppress(UnicodeDecodeError):
            html.decode()
            return "utf-8"
    for stated in (served_as, EncodingDetector.find_declared_encoding(html, is_html=True)):
        with suppress(LookupError, ValueError):
            if stated and b"<a>".decode(stated) == "<a>":
                name = codecs.lookup(stated).name
                return WESTERN if name in ("iso8859-1", "ascii") else name
    return WESTERN


# The reader's offset, which knows no summer time, as the footer states it.

_ZONE = re.compile(r"\b(?:GMT|UTC)(?:\s*([-+−])\s*(1[0-4]|0?\d)(?:([.,:])(\d\d?))?(?!\d))?")
_ZONE_WORDING = re.compile(r"\W*(?:(?:toutes )?(?:les )?heures|all times|fuseau|time ?zone)", re.I)


def stated_zone(lines: Sequence[NavigableString], selectors: Selectors) -> tzinfo | None:
    for line in reversed(lines):
        found = _ZONE.search(line)
        if found is None or line.parent is None:
            continue
        is_bare = ":" not in line[: found.start()] and line.parent.css.match(selectors.zone)
        if is_bare or _ZONE_WORDING.match(line.strip()):
            sign, hours, separator, rest = found.groups("0")
            minutes = int(rest) if separator == ":" else 60 * float(f"0.{rest}")
            offset = timedelta(hours=int(hours), minutes=minutes)
            return timezone(offset if sign == "+" else -offset)
    return None


# What the client asks of any page, be it phpBB 2's or a descendant's.


class FamilyPage(BasePage):
    selectors: FormSelectors
    # The reader's, if it is known.
    zone: tzinfo | None
    # What `is_logged_in` looks for, to be named in an error.
    login_sign: str

    @property
    @abstractmethod
    def is_logged_in(self) -> bool: ...

    @property
    @abstractmethod
    def shows_messages(self) -> bool: ...

    @property
    @abstractmethod
    def turns_back(self) -> bool:
        """Whether this notice is one that is known to come before anything is stored."""

    @property
    @abstractmethod
    def success_address(self) -> str | None:
        """Where this notice leads, if it is one of success."""

    @abstractmethod
    def form(self, field: str) -> FormPage | None:
        """The form that holds that field."""

    @abstractmethod
    def clock(self) -> Shown | None:
        """The current time, if the page shows it."""


# What all pages share: notices, forms, paging, dates and the buttons that name a member.

# phpBB lets an [img] overlap a [quote], whose markup then vanishes into the picture's address.
_BROKEN_IMAGE = re.compile(r'<img src="[^"<>]*(?=<)')
_INFORMATION = re.compile(r"informations?", re.IGNORECASE)
_FAILURE = re.compile(r"erreur (?:générale|critique)|(?:general|critical) error", re.IGNORECASE)
_FLOOD = re.compile(r"si peu de temps|so soon after")
_CLOCK = re.compile(r"\s*(?:La date/heure actuelle|Nous sommes le|The time now|It is currently)")
_PAGE_OF = re.compile(r"Page (\d{1,6}) (?:sur|of|de) (\d{1,6})")


class Page(FamilyPage):
    """A page served at `now`. Members' texts are kept in `bodies`."""

    selectors: Selectors
    signs = SIGNS

    def __init__(self, html: bytes, theme: Theme, now: datetime, served_as: str | None = None):
        self.theme, self.now = theme, now
        self.selectors = Selectors(**theme.selectors)
        self.login_sign = f"{self.selectors.logout_link} (logout_link)"
        self.charset = charset_of(html, served_as)
        text = _BROKEN_IMAGE.sub("", html.decode(self.charset, "replace").lstrip("\ufeff"))
        # The mark overrules the charset that the page declares.
        self.html = codecs.BOM_UTF8 + text.encode()
        self.frame = parse(self.html)
        self.bodies = cut_out_bodies(self.frame, self.selectors)
        self.zone = stated_zone(self.lines, self.selectors)

    def links(self, css: str) -> list[Tag]:
        return forum_links(self.frame, css)

    @property
    def is_logged_in(self) -> bool:
        return bool(self.links(self.selectors.logout_link))

    @property
    def shows_messages(self) -> bool:
        return bool(self.bodies)

    @property
    def unread_pms(self) -> int:
        """A hint only: listing the inbox clears it."""
        links = (a for a in self.links(self.selectors.inbox_link) if not linked_number(a, "p"))
        said = (label(link) or attribute(link.find("img"), "alt") for link in links)
        count = re.search(r"\d{1,6}", " ".join(said))
        return int(count[0]) if count else 0

    @cached_property
    def notice(self) -> str | None:
        selectors = self.selectors
        contents = (selectors.new_topic_link, selectors.posting_field, selectors.folder_field)
        if self.bodies or any(map(self.has, contents)):
            return None
        if box := first(self.frame, selectors.notice):
            return sentence(box)
        heading = self._heading(_INFORMATION) or self._heading(_FAILURE)
        if heading is None:
            return None
        later = (node for node in lines(heading.next_elements) if node.strip() != heading.strip())
        return "".join(filter(str.isprintable, " ".join(next(later, heading).split())))[:200]

    @property
    def turns_back(self) -> bool:
        """A failure may come after: phpBB reports one when it cannot send a notifying e-mail."""
        if self.notice is None or self._heading(_FAILURE):
            return False
        return bool(_FLOOD.search(self.notice) or self._heading(_INFORMATION))

    @property
    def success_address(self) -> str | None:
        return self.refreshes_to

    def form(self, field: str) -> FormPage | None:
        control = first(self.frame, field)
        form = None if control is None else control.find_parent("form")
        if form is None:
            return None
        complaint = sentence(first(form, self.selectors.complaint))
        return FormPage(read_form(form), complaint, first(form, self.selectors.captcha) is not None)

    def goes_on(self, start: int, shown: int) -> bool:
        """Whether a list may have more than these `shown` items, from any offset `start`.

        No page gives a total, but a link to a later page gives the size of a full one.
        """
        for link in self.links(self.selectors.page_link):
            number, offset = label(link), linked_number(link, "start") or 0
            # The row of a long topic links to that topic's pages.
            is_ours = linked_number(link, "t") == self._paged_topic
            if is_ours and number.isdecimal() and int(number) > 1 and offset > start:
                return shown >= offset // (int(number) - 1)
        counters = (node.parent for node in self.lines if node.strip() == "Page")
        counts = (_PAGE_OF.match(sentence(counter)) for counter in counters)
        if any(count and int(count[1]) < int(count[2]) for count in counts):
            raise self.lacks(_("links to its other pages"), "page_link")
        return False

    def read_date(self, text: str) -> Shown:
        formats, zone = self.theme.date_formats, self.zone or self.theme.zone
        return read_date(text, formats, zone, self.now, self._language, day_first=self._day_first)

    @cached_property
    def _language(self) -> str:
        return language_of(self.frame)

    @cached_property
    def _day_first(self) -> bool | None:
        known = self.theme.day_first
        return day_comes_first(self.lines) if known is None else known

    def clock(self) -> Shown | None:
        return next((self.read_date(line) for line in self.lines if _CLOCK.match(line)), None)

    @cached_property
    def lines(self) -> list[NavigableString]:
        """The frame's words outside links, which hold titles and members' names."""
        linked = {id(node) for link in select(self.frame, "a[href]") for node in link.descendants}
        return [node for node in lines(self.frame.descendants) if id(node) not in linked]

    def author_among(self, links: Iterable[Tag], name: str) -> int | None:
        """From the buttons beside a message. A guest has none."""
        ids = set()
        for link in filter(is_the_forums, links):
            words = label(link)
            # Lists of who is online, or of who gave thanks, link to profiles too.
            is_a_button = "mode=post" in attribute(link, "href") or "profil" in words.lower()
            if is_a_button or words in ("", name):
                ids.add(linked_number(link, "u") or 0)
        members = [member for member in ids if member > 0]
        if len(members) > 1:
            raise self.lacks(_("single author for a message"), "author_link")
        return members[0] if members else None

    def lacks(self, wording: Wording, selector: str) -> PageNotUnderstood:
        return PageNotUnderstood(
            _(
                "The page shows no {wording} where phpBB 2 does; run `heraut doctor --post`, "
                "choose another theme in the account's profile, or give the selector {selector}.",
                wording=wording,
                selector=selector,
            )
        )

    def _asks_to_log_in(self) -> bool:
        return self.has(self.selectors.login_field) and not self.bodies

    def _unknown_theme(self, wording: Wording, setting: str) -> PageNotUnderstood:
        return PageNotUnderstood(
            _(
                "The page cannot be read as {wording} of phpBB 2; check the address, then choose "
                "another theme in the account's profile, or set {setting} in the configuration.",
                wording=wording,
                setting=setting,
            )
        )

    @cached_property
    def _paged_topic(self) -> int | None:
        link = first(self.frame, self.selectors.reply_link, self.selectors.topic_title)
        return linked_number(link, "t") if self.bodies else None

    def _heading(self, wording: re.Pattern[str]) -> NavigableString | None:
        return next((node for node in self.lines if wording.fullmatch(node.strip())), None)


# A member's profile.


def read_profile(page: BasePage, name: str) -> Member:
    """The profile that was asked for under `name`, which the forum may spell otherwise."""
    buttons = forum_links(page.frame, 'a[href*="mode=post"]')
    member = next(filter(None, (linked_number(button, "u") for button in buttons)), None)
    if member is None:
        raise page.is_not(_("a member's profile"))
    for link in forum_links(page.frame, 'a[href*="search_author="]'):
        spelt = attribute(link, "href").partition("search_author=")[2].partition("&")[0]
        return Member(member, unescape(unquote_plus(spelt, page.charset)))
    return Member(member, name)
