"""Cutting posts out of a page, where members may write raw HTML and leave it open."""

import re
from bisect import bisect
from dataclasses import dataclass

from bs4 import Tag

from parsers.pages.forumactif.links import linked_members
from parsers.pages.forumactif.selectors import Selectors
from parsers.pages.markup import classes, drop_what_follows, first, label, linked_number, select
from parsers.pages.structure.regions import Region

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
        for _, tag in reversed(chosen):
            # A tag left open takes in the later posts, then the foot of the page.
            drop_what_follows(tag)
            tag.extract()
        frames: list[tuple[int, Tag]] = []
        for number, tag in chosen:
            if number != _ADVERT and not _is_a_second_row(tag):
                frames.append((number, tag))
            elif frames and frames[-1][0] == number:
                frames[-1][1].append(tag)
        ends = [*(self._rank[id(tag)] for _, tag in frames[1:]), len(self._rank)]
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
        later = bisect(self._names, rank + sum(1 for _ in name.descendants))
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
