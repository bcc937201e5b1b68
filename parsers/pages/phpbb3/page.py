"""What all pages share: notices, forms, paging and the names of members."""

import re
from dataclasses import dataclass
from functools import cached_property

from bs4 import Tag

from parsers.errors import Wording, _
from parsers.pages.body import marked_words, own_words
from parsers.pages.markup import (
    Chaff,
    attribute,
    first,
    label,
    linked_number,
    parse,
    select,
    sentence,
)
from parsers.pages.model import PageNotUnderstood
from parsers.pages.page import BasePage, FormPage, read_form
from parsers.pages.phpbb3.selectors import PROSILVER, SIGNS, Selectors

_MENUS = "back2top jumpbox-cat-link jumpbox-forum-link jumpbox-sub-link topic-tools"
_CHAFF = Chaff(frozenset(f"{_MENUS} post-buttons profile-contact sr-only".split()), "content")


@dataclass(frozen=True)
class Block:
    """A post or a PM: what the forum wrote around it, and what the member wrote."""

    frame: Tag
    body: Tag | None
    attach_box: Tag | None


@dataclass(frozen=True)
class Paging:
    """How many items the whole list has, and the offsets of the pages that this one links to."""

    total: int | None
    starts: frozenset[int]


class Page(BasePage):
    signs = SIGNS

    def __init__(self, html: bytes, selectors: Selectors = PROSILVER) -> None:
        self.html, self.selectors = html, selectors
        # A selector of the admin's own may look where ours do not.
        self.frame = parse(html, _CHAFF if selectors == PROSILVER else None)
        self.blocks: list[Block] = []
        for post in list(select(self.frame, selectors.post)):
            if any(parent is self.frame for parent in post.parents):
                self.blocks.append(_take_apart(post, selectors))

    @cached_property
    def notice(self) -> str | None:
        box = first(self.frame, self.selectors.message_box)
        return None if box is None else sentence(first(box, "p") or box)

    @property
    def canonical(self) -> str:
        return attribute(first(self.frame, self.selectors.canonical), "href")

    @property
    def unread_pms(self) -> int:
        count = label(first(self.frame, self.selectors.unread_pms))
        return int(count[:12]) if count.isdecimal() else 0

    def form(self, css: str) -> FormPage | None:
        form = first(self.frame, css)
        if form is None:
            return None
        complaint = first(form, self.selectors.complaint)
        return FormPage(
            read_form(form),
            sentence(complaint),
            complaint_has_link=complaint is not None and first(complaint, "a") is not None,
            captcha=first(form, self.selectors.captcha) is not None,
        )

    def paging(self) -> Paging:
        bars = select(self.frame, self.selectors.pagination)
        # The row of a long topic has a bar of its own.
        bar = next((bar for bar in bars if bar.find_parent("dl") is None), None)
        if bar is None:
            return Paging(None, frozenset())
        starts = {linked_number(link, "start") or 0 for link in select(bar, "li a")}
        # "14 messages • Page 1 of 2": page numbers are in the list, or in bold.
        total = re.search(r"\d{1,12}", own_words(bar, select(bar, "a, ul, strong")))
        return Paging(int(total[0]) if total else None, frozenset(starts))

    def words(self, body: Tag) -> str:
        return own_words(body, select(body, self.selectors.not_typed))

    def marked(self, body: Tag) -> str:
        return marked_words(body, list(select(body, self.selectors.not_typed)))

    def member_named_by(self, name: Tag) -> int | None:
        """None for a guest or a deleted member, whose names are not links."""
        member = linked_number(name if name.name == "a" else name.find_parent("a"), "u")
        if member is None and (name.name == "a" or not self.has(self.selectors.profile_link)):
            raise profiles_hidden()
        return member

    def _asks_to_log_in(self) -> bool:
        return self.has(self.selectors.login_form)

    def _unknown_theme(self, wording: Wording, setting: str) -> PageNotUnderstood:
        return PageNotUnderstood(
            _(
                "The page cannot be read as {wording} of phpBB 3; check the address, then run "
                "`heraut doctor --post`, or set the account's style to prosilver with `heraut "
                "doctor --tune`.",
                wording=wording,
            )
        )


def _take_apart(post: Tag, selectors: Selectors) -> Block:
    for aside in list(select(post, selectors.asides)):
        aside.extract()
    if body := first(post, selectors.body):
        body.extract()
    boxes = [box.extract() for box in list(select(post, selectors.attach_box))]
    return Block(post, body, boxes[0] if boxes else None)


def profiles_hidden() -> PageNotUnderstood:
    return PageNotUnderstood(
        _(
            "Names do not link to profiles, so members cannot be told from guests; give the "
            'account the permission "Can view profiles".'
        )
    )
