"""What all pages share: notices, forms, paging, dates and the buttons that name a member."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cached_property

from bs4 import Tag
from bs4.element import NavigableString, PageElement

from parsers.pages.dates import Shown, read_date
from parsers.pages.forms import Form, read_form
from parsers.pages.markup import (
    attribute,
    classes,
    first,
    label,
    linked_number,
    parse,
    select,
    sentence,
)
from parsers.pages.model import PageNotUnderstood, shows_login, shows_notice
from parsers.pages.phpbb2.charset import charset_of
from parsers.pages.phpbb2.selectors import Selectors
from parsers.pages.theme import Theme

# Stands in the frame where a member's text was.
BODY = "member-text"

# phpBB lets an [img] overlap a [quote], whose markup then vanishes into the picture's address.
_BROKEN_IMAGE = re.compile(r'<img src="[^"<>]*(?=<)')
_INFORMATION = re.compile(r"informations?", re.IGNORECASE)
_FAILURE = re.compile(r"erreur (?:générale|critique)|(?:general|critical) error", re.IGNORECASE)
_FLOOD = re.compile(r"si peu de temps|so soon after")
_ZONE = re.compile(r"\b(?:GMT|UTC)(?:\s*([-+−])\s*(1[0-4]|0?\d)(?:([.,:])(\d\d?))?(?!\d))?")
_ZONE_WORDING = re.compile(r"\W*(?:(?:toutes )?(?:les )?heures|all times|fuseau|time ?zone)", re.I)
_NOT_SHOWN = ("title", "option", "textarea")
_PAGE_OF = re.compile(r"Page (\d{1,6}) (?:sur|of|de) (\d{1,6})")


@dataclass(frozen=True)
class FormPage:
    """`complaint` is why the form came back: a translated sentence, as phpBB has no codes."""

    form: Form
    complaint: str
    captcha: bool


class Page:
    """A page served at `now`. Members' texts are cut out of `frame`, and kept in `bodies`."""

    def __init__(self, html: bytes, theme: Theme, now: datetime, served_as: str | None = None):
        self.theme, self.now = theme, now
        self.selectors = self._selectors()
        self.charset = charset_of(html, served_as)
        text = _BROKEN_IMAGE.sub("", html.decode(self.charset, "replace").lstrip("\ufeff"))
        # The mark overrules the charset that the page declares.
        self.frame = parse(codecs.BOM_UTF8 + text.encode())
        self.bodies: dict[int, Tag] = {}
        self._cut_out_bodies()

    def _selectors(self) -> Selectors:
        return Selectors(**self.theme.selectors)

    def has(self, css: str) -> bool:
        return first(self.frame, css) is not None

    def links(self, css: str) -> list[Tag]:
        return list(filter(is_the_forums, select(self.frame, css)))

    @property
    def is_logged_in(self) -> bool:
        return bool(self.links(self.selectors.logout_link))

    @property
    def login_sign(self) -> str:
        return f"{self.selectors.logout_link} (logout_link)"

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
        """The forum's words, when the page is nothing but a notice. Its status is 200 too."""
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
        """Whether this notice is one that comes before anything is stored.

        A failure may come after: phpBB reports one when it cannot send a notifying e-mail.
        """
        if self.notice is None or self._heading(_FAILURE):
            return False
        return bool(_FLOOD.search(self.notice) or self._heading(_INFORMATION))

    @property
    def moves_on_to(self) -> str:
        """Where a notice of success refreshes to; refusals stay."""
        for meta in select(self.frame, "meta[http-equiv]"):
            if attribute(meta, "http-equiv").lower() == "refresh":
                return attribute(meta, "content").partition("=")[2]
        return ""

    def form(self, field: str) -> FormPage | None:
        """The form that holds that field."""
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
            raise self.lacks("links to its other pages", "liens vers les autres pages", "page_link")
        return False

    def read_date(self, text: str) -> Shown:
        return read_date(text, self.theme.date_formats, self.zone or self.theme.zone, self.now)

    @cached_property
    def zone(self) -> tzinfo | None:
        """The reader's offset, which knows no summer time, if the footer states it."""
        for node in reversed(self.lines):
            found = _ZONE.search(node)
            if found is None or node.parent is None:
                continue
            is_bare = ":" not in node[: found.start()] and node.parent.css.match(
                self.selectors.zone
            )
            if is_bare or _ZONE_WORDING.match(node.strip()):
                sign, hours, separator, rest = found.groups("0")
                minutes = int(rest) if separator == ":" else 60 * float(f"0.{rest}")
                offset = timedelta(hours=int(hours), minutes=minutes)
                return timezone(offset if sign == "+" else -offset)
        return None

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
            raise self.lacks(
                "single author for a message", "auteur certain pour un message", "author_link"
            )
        return members[0] if members else None

    def lacks(self, english: str, french: str, selector: str) -> PageNotUnderstood:
        return PageNotUnderstood(
            f"The page shows no {english} where phpBB 2 does; give the selector {selector} in the "
            "forum's configuration, or choose another theme in the account's profile.",
            f"Élément introuvable dans la page ({french}) ; indiquez le sélecteur {selector} dans "
            "la configuration du forum, ou choisissez un autre thème dans le profil du compte.",
        )

    def is_not(self, english: str, french: str, selector: str = "") -> PageNotUnderstood:
        """The error for a page that should have been `english`, with the likeliest cause."""
        if self.notice is not None:
            return shows_notice(self.notice, english, french)
        if self.has(self.selectors.login_field) and not self.bodies:
            return shows_login(english, french)
        setting = f"selectors.{selector}" if selector else "selectors"
        return PageNotUnderstood(
            f"The page cannot be read as {english} of phpBB 2; check the address, then choose "
            f"another theme in the account's profile, or set {setting} in the configuration.",
            f"La page ne se lit pas comme {french} de phpBB 2 ; vérifiez l’adresse, puis changez "
            f"de thème dans le profil du compte, ou réglez {setting} dans la configuration.",
        )

    @cached_property
    def _paged_topic(self) -> int | None:
        link = first(self.frame, self.selectors.reply_link, self.selectors.topic_title)
        return linked_number(link, "t") if self.bodies else None

    def _heading(self, wording: re.Pattern[str]) -> NavigableString | None:
        return next((node for node in self.lines if wording.fullmatch(node.strip())), None)

    def _cut_out_bodies(self) -> None:
        selectors, taken = self.selectors, set[int]()
        for opening in list(select(self.frame, selectors.body)):
            # Some themes give the same class to all of a post's column.
            if id(opening) in taken or (opening.name != "span" and first(opening, selectors.date)):
                continue
            # Unless told, bs4 searches a loose tag for its kind at every match.
            body, place = Tag(name="div", is_xml=False), Tag(name=BODY, is_xml=False)
            parts = [opening, *self._run_on(opening)]
            opening.insert_before(place)
            body.extend(parts)
            taken.update(map(id, body.descendants))
            self.bodies[id(place)] = body

    def _run_on(self, opening: Tag) -> list[PageElement]:
        """Each quote closes the body's tag, and ill-nested BBCode leaves text outside any."""
        parts: list[PageElement] = []
        reopened, buttons = 0, f"{self.selectors.author_link}, {self.selectors.anchor}"
        for node in opening.next_siblings:
            if isinstance(node, Tag) and any(map(is_the_forums, within([node], buttons))):
                break
            parts.append(node)
            if isinstance(node, Tag) and node.css.match(self.selectors.body):
                reopened = len(parts)
        return parts if opening.name == "span" else parts[:reopened]


def is_the_forums(link: Tag) -> bool:
    """The links that a member can type, a profile's website included, open in another window."""
    return not link.has_attr("target") and "postlink" not in classes(link)


def within(roots: Iterable[Tag], css: str) -> Iterator[Tag]:
    """Matches among `roots` and inside them."""
    for root in roots:
        if root.css.match(css):
            yield root
        yield from select(root, css)


def lines(nodes: Iterable[PageElement]) -> Iterator[NavigableString]:
    """The text nodes that a reader sees."""
    for node in nodes:
        is_shown = node.parent is not None and node.parent.name not in _NOT_SHOWN
        if type(node) is NavigableString and is_shown and node.strip():
            yield node
