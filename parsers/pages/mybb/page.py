"""What all pages share: who is logged in, notices, redirections, forms and page numbers."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from bs4 import Comment, Tag

from parsers.errors import Wording, _
from parsers.pages.markup import attribute, first, label, parse, select, sentence
from parsers.pages.model import Member, PageNotUnderstood
from parsers.pages.mybb.selectors import DEFAULT, SIGNS, Selectors
from parsers.pages.page import BasePage, Form, read_form

# What must be done to a page before it is parsed, since its tree would no longer tell.

_QUOTE_TAG = re.compile(rb"<(/?)blockquote\b[^<>]*>", re.IGNORECASE)
_CONTAINER_TAG = re.compile(rb"</?(?:a|div|li|ol|span|ul)\b[^<>]*>", re.IGNORECASE)
_ALL_BUT_LINES = re.compile(rb"<span> \([^<>]*</span>|<(?!br\b|/?cite>)[^<>]*>", re.IGNORECASE)
# Only MyBB writes these as references: a member's own sign is served as it is.
_SYMBOLS = {b"&copy;": b"(c)", b"&reg;": b"(r)", b"&#153;": b"(tm)"}


def prepared(html: bytes) -> bytes:
    for reference, typed in _SYMBOLS.items():
        html = html.replace(reference, typed)
    return _with_quotes_flattened(html)


def _with_quotes_flattened(html: bytes) -> bytes:
    """MyBB serves tags that cross, by which a parser would end a quote too early or too late.

    The containers in a quote stay, empty, since their other halves may stand outside it.
    """
    kept, position, depth = [], 0, 0
    for tag in _QUOTE_TAG.finditer(html):
        if not tag[1]:
            if depth == 0:
                kept.append(html[position : tag.start()])
                position = tag.start()
            depth += 1
        elif depth:
            depth -= 1
            if depth == 0:
                kept += _CONTAINER_TAG.findall(html, position, tag.start())
                kept.append(b"<blockquote>%s</blockquote>" % _flat(html[position : tag.start()]))
                position = tag.end()
    return b"".join([*kept, html[position:]])


def _flat(quote: bytes) -> bytes:
    """Its lines, unless some are struck out or quoted in turn, which only tags would tell."""
    is_plain = quote.count(b"<blockquote") == 1 and b"line-through" not in quote
    return _ALL_BUT_LINES.sub(b"", quote) if is_plain else b""


# The numbers in MyBB's addresses, plain or search-engine-friendly.

_NUMBER = r"([0-9]{1,12})"


def topic_in(url: str) -> int | None:
    return _number(url, "tid", rf"thread-{_NUMBER}(?:-[a-z0-9-]+)?")


def post_in(url: str) -> int | None:
    return _number(url, "pid", rf"(?:thread-[0-9]+-)?post-{_NUMBER}")


def section_in(url: str) -> int | None:
    return _number(url, "fid", rf"forum-{_NUMBER}(?:-page-[0-9]+)?")


def member_in(url: str) -> int | None:
    return _number(url, "uid", rf"user-{_NUMBER}") or None


def _number(url: str, parameter: str, friendly: str) -> int | None:
    found = re.search(rf"[?&]{parameter}={_NUMBER}(?:[&#]|$)", url) or re.search(
        rf"(?:^|/){friendly}\.html(?:[?#]|$)", url
    )
    return int(found[1]) if found else None


# What all pages share: who is logged in, notices, redirections, forms and page numbers.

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

    def _unknown_theme(self, wording: Wording, setting: str) -> PageNotUnderstood:
        return PageNotUnderstood(
            _(
                "The page cannot be read as {wording} of MyBB 1.8; check the address and the "
                "login, then run `heraut doctor --post`, give the account the default theme, or "
                "set {setting}.",
                wording=wording,
                setting=setting,
            )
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
