"""What all pages share: who is logged in, notices, redirections, forms and page numbers."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from bs4 import Comment, Tag

from parsers.pages.forms import Form, read_form
from parsers.pages.markup import attribute, first, label, parse, select, sentence
from parsers.pages.model import Member, PageNotUnderstood
from parsers.pages.mybb.links import member_in
from parsers.pages.mybb.selectors import DEFAULT, Selectors
from parsers.pages.mybb.signs import SIGNS
from parsers.pages.mybb.source import prepared
from parsers.pages.page import BasePage

_POST_ID = re.compile(r"post_([0-9]{0,12})")
# The board chooses what separates thousands.
_FIGURE = re.compile(r"[0-9]{1,3}(?:[,.'\s][0-9]{3}){1,3}(?![0-9])|[0-9]{1,12}")


@dataclass(frozen=True)
class Block:
    """A post, or with id 0 a PM: what the forum wrote around it, and what the member wrote."""

    id: int
    frame: Tag
    body: Tag | None


class Page(BasePage):
    signs = SIGNS

    def __init__(self, html: bytes, selectors: Selectors = DEFAULT) -> None:
        self.html, self.selectors = prepared(html), selectors
        self.frame = parse(self.html)
        self.blocks: list[Block] = []
        for post in list(select(self.frame, selectors.post)):
            if numbered := _POST_ID.fullmatch(attribute(post, "id")):
                body = first(post, selectors.body)
                self.blocks.append(Block(int(numbered[1] or 0), post, body and body.extract()))
        for ignored in list(select(self.frame, selectors.ignored)):
            ignored.clear()  # taking it out would cost a search among its siblings
            ignored.name, ignored.attrs = "span", {}

    @cached_property
    def notice(self) -> str | None:
        """That page has no class of its own. Unless the board names its templates in comments, it
        is known by its shape: a breadcrumb cut back to the index, and a table of two cells.
        """
        cells = select(self.frame, self.selectors.notice)
        box = next((cell for cell in cells if _is_alone_under_a_heading(cell)), None)
        comments = (node.strip() for node in self.frame.descendants if isinstance(node, Comment))
        templates = {comment for comment in comments if comment.startswith("start: ")}
        if templates:
            return sentence(box) if "start: error" in templates else None
        trail = first(self.frame, self.selectors.breadcrumb)
        if box is None or trail is None or len(trail.find_all("a")) != 1 or self.blocks:
            return None
        return None if box.find_parent("form") else sentence(box)

    @property
    def name(self) -> str:
        """The title of the topic, or the subject of the PM."""
        trail = first(self.frame, self.selectors.breadcrumb)
        return label(trail and first(trail, self.selectors.page_name))

    @property
    def number(self) -> int:
        return figure(label(first(self.frame, self.selectors.current_page))) or 1

    @property
    def is_last(self) -> bool:
        return not self.has(self.selectors.next_page)

    @cached_property
    def _pm_counts(self) -> list[int]:
        """Those in or after the header's link to the PMs: unread and in all, in either order."""
        for link in select(self.frame, self.selectors.pm_counts):
            after = takewhile(lambda node: not _is_a_link_or_break(node), link.next_siblings)
            if counts := figures(" ".join(node.get_text(" ") for node in (link, *after))):
                return counts[:2]
        return []

    @property
    def unread_pms(self) -> int:
        return min(self._pm_counts, default=int(self.has(self.selectors.pm_alert)))

    @property
    def total_pms(self) -> int | None:
        return max(self._pm_counts) if len(self._pm_counts) == 2 else None

    @property
    def complaints(self) -> list[str]:
        """Why a form came back: translated sentences, as MyBB has no codes."""
        return [sentence(item) for item in select(self.frame, self.selectors.complaint)]

    def form(self, css: str) -> Form | None:
        form = first(self.frame, css)
        return None if form is None else read_form(form)

    def members(self) -> list[Member]:
        """All whose names link to their profiles."""
        links = select(self.frame, 'a[href*="action=profile"], a[href*="user-"]')
        linked = ((member_in(attribute(link, "href")), label(link)) for link in links)
        return [Member(member, name) for member, name in linked if member and name]

    def _asks_to_log_in(self) -> bool:
        """MyBB does so in a notice. A mere login form heads every page that a guest sees."""
        return False

    def _unknown_theme(self, english: str, french: str, setting: str) -> PageNotUnderstood:
        return PageNotUnderstood(
            f"The page cannot be read as {english} of MyBB 1.8; check the address and the login, "
            "then run `heraut doctor --post`, give the account the default theme, or set "
            f"{setting}.",
            f"La page ne se lit pas comme {french} de MyBB 1.8 ; vérifiez l’adresse et la "
            f"connexion, puis lancez « heraut doctor --post », donnez au compte le thème par "
            f"défaut, ou réglez {setting}.",
        )


def figures(text: str) -> list[int]:
    return [int(re.sub(r"\D", "", found)) for found in _FIGURE.findall(text)]


def figure(text: str) -> int | None:
    return next(iter(figures(text)), None)


def _is_alone_under_a_heading(cell: Tag) -> bool:
    table = cell.find_parent("table")
    return table is None or len(table.find_all(["td", "th"], limit=3)) == 2


def _is_a_link_or_break(node: object) -> bool:
    return isinstance(node, Tag) and (node.name in ("a", "br") or node.find("a") is not None)
