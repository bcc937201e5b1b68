"""What all pages share: who is logged in, notices, forms, and posts cut out of the frame."""

import codecs
import re
from bisect import bisect
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bs4 import Tag

from parsers.errors import Wording, _
from parsers.pages.dates import Shown
from parsers.pages.forumactif.body import flatten, restore_emoji
from parsers.pages.forumactif.head import Head, read_head, read_time
from parsers.pages.forumactif.links import (
    SECTION,
    TOPIC,
    addresses,
    linked_members,
    place_in,
    post_in,
)
from parsers.pages.forumactif.selectors import SIGNS, Selectors
from parsers.pages.markup import (
    attribute,
    classes,
    drop_what_follows,
    first,
    label,
    lines,
    linked_number,
    select,
    sentence,
)
from parsers.pages.model import PageNotUnderstood, Theme
from parsers.pages.page import FormPage, read_form
from parsers.pages.phpbb2.page import FamilyPage
from parsers.pages.structure.regions import Region

# Cutting posts out of a page, where members may write raw HTML and leave it open.

_ADVERT = 0
_POST_CLASS = re.compile(r"post--([0-9]{1,12})")
_PICTURE_NAME = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|bmp)\Z", re.IGNORECASE)


@dataclass(frozen=True)
class Block:
    """What the forum wrote around a post, and what the member wrote.

    `name` is None if there is none, or no telling it from one that the member typed.
    """

    id: int
    frame: Tag
    body: Tag | None
    name: Tag | None
    attachments: tuple[int, ...]


class Posts:
    """Takes the posts out of `page`. One inside another was typed there, or follows an open tag."""

    def __init__(self, page: Tag, selectors: Selectors) -> None:
        self._selectors = selectors
        self._all = [
            (int(found[1]), tag)
            for tag in select(page, selectors.post)
            if (found := next(filter(None, map(_POST_CLASS.fullmatch, classes(tag))), None))
        ]
        nodes = page.descendants if self._all else ()
        self._rank = {id(node): rank for rank, node in enumerate(nodes)}
        names = select(page, selectors.name) if self._all else ()
        self._names = [self._rank[id(name)] for name in names if not _is_an_adverts(name)]
        self._outer: list[tuple[int, Tag]] = []
        inside: set[int] = set()
        for number, tag in self._all:
            if id(tag) not in inside:
                inside.update(map(id, tag.descendants))
                self._outer.append((number, tag.extract()))

    def __bool__(self) -> bool:
        return bool(self._all)

    def take_apart(self, count: int | None) -> list[Block] | None:
        """Less the adverts, and once only. None if `count` does not settle which ones are real."""
        outer, every = _post_ids(self._outer), _post_ids(self._all)
        if outer == every or count == len(every):
            chosen = self._all
        elif count == len(outer):
            chosen = self._outer
        else:
            return None
        for _unused, tag in reversed(chosen):
            # A tag left open takes in the later posts, then the foot of the page.
            drop_what_follows(tag)
            tag.extract()
        frames: list[tuple[int, Tag]] = []
        for number, tag in chosen:
            if number != _ADVERT and not _is_a_second_row(tag):
                frames.append((number, tag))
            elif frames and frames[-1][0] == number:
                frames[-1][1].append(tag)
        ends = [*(self._rank[id(tag)] for _unused, tag in frames[1:]), len(self._rank)]
        return [self._block(*frame, end) for frame, end in zip(frames, ends, strict=False)]

    def _block(self, number: int, frame: Tag, end: int) -> Block:
        selectors = self._selectors
        for aside in list(select(frame, selectors.asides)):
            aside.extract()
        # A box of the profile may bear the name that the stock themes give to the text.
        region = Region(number, [frame], frame)
        bodies = (tag for tag in select(frame, selectors.body) if not region.is_aside(tag))
        body = next(bodies, None)
        if body is None:
            return Block(number, frame, None, None, ())
        attachments = _attached_pictures(frame, body, selectors)
        body.extract()
        name = first(frame, selectors.name)
        if name is not None and self._has_a_rival(name, body, end):
            name = None
        return Block(number, frame, body, name, attachments)

    def _has_a_rival(self, name: Tag, body: Tag, end: int) -> bool:
        """A member who closes the tags around the text can type a name ahead of a later one."""
        rank = self._rank[id(name)]
        if rank < self._rank[id(body)]:
            return False
        later = bisect(self._names, rank + sum(1 for _unused in name.descendants))
        return later < len(self._names) and self._names[later] < end


def _post_ids(tags: list[tuple[int, Tag]]) -> list[int]:
    return [number for number, tag in tags if number != _ADVERT and not _is_a_second_row(tag)]


def _is_a_second_row(tag: Tag) -> bool:
    """A theme made of tables puts the buttons in a row of their own."""
    return tag.name == "tr" and "post" not in classes(tag) and not tag.has_attr("id")


def _is_an_adverts(name: Tag) -> bool:
    return not linked_members(name) and name.find_parent(class_=f"post--{_ADVERT}") is not None


def _attached_pictures(frame: Tag, body: Tag, selectors: Selectors) -> tuple[int, ...]:
    """A box further down is in the author's text, and may name a file closed to the author."""
    numbers = (
        linked_number(link, "id")
        for box in select(frame, selectors.attach_box)
        if box.parent is body or box.parent is body.parent
        for link in select(box, selectors.attached_link)
        if _PICTURE_NAME.search(label(link))
    )
    return tuple(filter(None, numbers))


# What all pages share: who is logged in, notices, forms, and posts cut out of the frame.

_USER_DATA = re.compile(r'_userdata\["(session_logged_in|user_id)"\]\s*=\s*(-?[0-9]{1,12})\s*;')
_CLOCK = re.compile(r"\s*(?:La date/heure actuelle|Current date/time)")
_SUCCESS = re.compile(
    r"enregistré avec succès|\ba (?:bien )?été envoyé|entered successfully|has been sent"
)
_FLOOD = re.compile(r"si peu de temps|so soon after|flood", re.IGNORECASE)


class Page(FamilyPage):
    """A page served at `now`."""

    selectors: Selectors
    signs = SIGNS
    login_sign = '_userdata["session_logged_in"] = 1'

    def __init__(self, html: bytes, theme: Theme, now: datetime, served_as: str = "") -> None:
        self.theme, self.now, self.zone = theme, now, theme.zone
        self.selectors = Selectors(**theme.selectors)
        # The mark overrules whatever charset a theme declares.
        self.html = codecs.BOM_UTF8 + html if served_as.lower() == self.charset else html
        self.frame = self.whole_tree()
        self.posts = Posts(self.frame, self.selectors)

    def whole_tree(self) -> Tag:
        tree = super().whole_tree()
        flatten(tree)
        restore_emoji(tree)
        return tree

    @cached_property
    def head(self) -> Head:
        return read_head(select(self.frame, self.selectors.structured_data))

    @property
    def canonical(self) -> str:
        return attribute(first(self.frame, self.selectors.canonical), "href")

    @cached_property
    def _user_data(self) -> dict[str, str]:
        """From the first script that has any, which comes before all that members write."""
        scripts = (script.string or "" for script in select(self.frame, "script"))
        return dict(next(filter(None, map(_USER_DATA.findall, scripts)), []))

    @property
    def is_the_forums(self) -> bool:
        return "session_logged_in" in self._user_data

    @property
    def viewer(self) -> int | None:
        """The member to whom the page was served."""
        member = int(self._user_data.get("user_id", 0))
        return member if self._user_data.get("session_logged_in") == "1" and member > 0 else None

    @property
    def is_logged_in(self) -> bool:
        return self.viewer is not None

    @property
    def unread_pms(self) -> int:
        sign = first(self.frame, self.selectors.unread_pms)
        if sign is None:
            return 0
        words = f"{attribute(sign, 'title')} {attribute(sign, 'alt')} {label(sign)}"
        count = re.search(r"[0-9]{1,6}", words)
        return int(count[0]) if count else 1

    @property
    def shows_messages(self) -> bool:
        # A theme need not mark its posts, but only a topic has this in its head.
        return bool(self.posts) or self.has(self.selectors.pm) or self.head.total is not None

    @cached_property
    def _notice_box(self) -> Tag | None:
        """No theme gives it a class of its own, so there is none where anything else is found."""
        selectors = self.selectors
        contents = (selectors.posting_field, selectors.folder_field, selectors.member_field)
        if self.shows_messages or any(map(self.has, (*contents, selectors.row_title))):
            return None
        return first(self.frame, selectors.notice)

    @property
    def notice(self) -> str | None:
        return None if self._notice_box is None else sentence(self._notice_box)

    @property
    def turns_back(self) -> bool:
        return _FLOOD.search(self.notice or "") is not None

    @property
    def success_address(self) -> str | None:
        """Refusals may lead somewhere too: without its wording, only a refresh to a post counts."""
        if self._notice_box is None or self.turns_back:
            return None
        ways = [target] if (target := self.refreshes_to) else []
        if _SUCCESS.search(self.notice or ""):
            ways += addresses(self._notice_box)
            return next(filter(post_in, ways), ways[0] if ways else None)
        return next(filter(post_in, ways), None)

    def form(self, field: str) -> FormPage | None:
        """Its complaint is above the field: below come members' posts."""
        control = first(self.frame, field)
        form = None if control is None else control.find_parent("form")
        if control is None or form is None:
            return None
        complaint = first(self.frame, self.selectors.complaint)
        is_above = any(earlier is complaint for earlier in control.previous_elements)
        captcha = first(form, self.selectors.captcha) is not None
        # Beside a PM's recipient, there is a blank for one more.
        for blank in list(select(form, 'input[name="username[]"]')):
            if not attribute(blank, "value"):
                blank.extract()
        return FormPage(read_form(form), sentence(complaint) if is_above else "", captcha)

    def read_date(self, text: str) -> Shown:
        return read_time(text, self.theme, self.now)

    def clock(self) -> Shown | None:
        shown = lines(self.frame.descendants)
        return next((self.read_date(line) for line in shown if _CLOCK.match(line)), None)

    def _asks_to_log_in(self) -> bool:
        # Many themes offer guests a login form on every page.
        is_listing = place_in(self.canonical, TOPIC) or place_in(self.canonical, SECTION)
        return not (self.is_logged_in or is_listing) and self.has(self.selectors.login_field)

    def _unknown_theme(self, wording: Wording, setting: str) -> PageNotUnderstood:
        return PageNotUnderstood(
            _(
                "The page cannot be read as {wording} of Forumactif; check the address, then run "
                "`heraut doctor --post`, which learns the theme, or set {setting}.",
                wording=wording,
                setting=setting,
            )
        )
