"""Which part of a page belongs to each post, and the way to a tag within it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice, takewhile
from string import digits

from bs4 import Tag

from parsers.pages.markup import attribute, classes, drop_what_follows
from parsers.pages.structure.signs import FIELD, PROFILE, Signs, Unsettled, number, words

_PERMALINK = re.compile(r"#p?([0-9]{1,12})$")
_MOST_ON_A_PAGE = 100


@dataclass(frozen=True)
class Region:
    """A post is one tag, or in a theme made of tables several `rows`."""

    id: int
    rows: list[Tag]
    anchor: Tag

    def tags(self, is_closed: Callable[[Tag], bool] = lambda tag: False) -> Iterator[Tag]:
        """In the page's order, less those that are closed and all within them."""
        pending = self.rows[::-1]
        while pending:
            if not is_closed(tag := pending.pop()):
                yield tag
                pending += (child for child in reversed(tag.contents) if isinstance(child, Tag))

    def is_a_profile(self, tag: Tag) -> bool:
        """What links to the post itself is more than that, whatever it is called."""
        if words(tag).isdisjoint(PROFILE) or any(tag is row for row in self.rows):
            return False
        return not self.links_to_the_post(tag)

    def is_about_the_author(self, tag: Tag) -> bool:
        """His profile, or his character's sheet."""
        return bool(words(tag) & FIELD) or self.is_a_profile(tag)

    def is_aside(self, tag: Tag) -> bool:
        return any(map(self.is_about_the_author, self.lineage(tag)[1:]))

    def is_within(self, tag: Tag) -> bool:
        """What holds the anchor is the post's own box, whatever it is called."""
        return any(box is tag for box in self.anchor.parents)

    def links_to_the_post(self, tag: Tag) -> bool:
        return tag.find("a", href=re.compile(rf"#\D*{self.id}$")) is not None

    def lineage(self, tag: Tag) -> list[Tag]:
        """From one of the rows down to `tag`."""
        line = [tag]
        while not any(line[-1] is row for row in self.rows) and line[-1].parent is not None:
            line.append(line[-1].parent)
        return line[::-1]

    def shape(self, tag: Tag) -> tuple[str, ...]:
        """The same from post to post, for the same part."""
        around = set(map(id, self.anchor.parents))
        return tuple(step.name for step in self.lineage(tag) if id(step) not in around)

    def trail(self, tag: Tag) -> str:
        """The way from the anchor: so many boxes up, so many along, then down by these steps."""
        above = [tag, *tag.parents]
        for up, box in enumerate((self.anchor, *self.anchor.parents)):
            for along, row in enumerate((box, *box.find_next_siblings(True))):
                depth = next((n for n, step in enumerate(above) if step is row), None)
                if depth is not None:
                    return " ".join([str(up), str(along), *map(_step, reversed(above[:depth]))])
        raise Unsettled

    def follow(self, trail: str) -> Tag | None:
        """None unless it ends within this post."""
        up, along, *steps = trail.split()
        box = next(islice((self.anchor, *self.anchor.parents), int(up), None), None)
        tag = box and next(islice((box, *box.find_next_siblings(True)), int(along), None), None)
        for step in steps:
            children = tag.find_all(True, recursive=False) if tag else ()
            tag = next((child for child in children if _step(child) == step), None)
        is_within = tag is not None and any(self.lineage(tag)[0] is row for row in self.rows)
        return tag if is_within else None


def find_regions(page: Tag, signs: Signs, count: int | None = None) -> Iterator[list[Region]]:
    """Ways to cut the page. There are several for a lone post, from narrow to wide.

    `count` is how many posts the page must have, by what stands outside them.
    """
    addresses = [attribute(link, "href") for link in page.find_all("a")]
    pressed = {number(signs.button, address) for address in addresses} - {None}
    linked = pressed | {number(_PERMALINK, address) for address in addresses} - {None}
    anchors = _anchors(page, signs, linked) or _permalinks(page, count)
    order = [post for post, _ in groupby(post for post, _ in anchors)]
    if not order or len(order) > len(set(order)) or not pressed <= set(order):
        raise Unsettled
    held: dict[int, set[int]] = defaultdict(set)
    for post, anchor in anchors:
        for tag in (anchor, *anchor.parents):
            held[id(tag)].add(post)
    firsts = dict(reversed(anchors))
    # One post within another was typed there, unless it counts: then a tag was left open.
    if any(len(held[id(anchor)]) > 1 for _, anchor in anchors):
        if count != len(order):
            raise Unsettled
        yield [Region(post, [_cut_out(firsts[post])], firsts[post]) for post in reversed(order)][
            ::-1
        ]
        return
    if len(order) == 1:
        yield from (
            [Region(order[0], rows, firsts[order[0]])] for rows in _widening(firsts[order[0]])
        )
        return
    runs = [_run(firsts[post], post, held) for post in order]
    # The foot of the page follows the last.
    longest = max(map(len, runs[:-1]))
    regions = [Region(p, rows[:longest], firsts[p]) for p, rows in zip(order, runs, strict=True)]
    yield regions
    # A row that leads to the post may stand above its anchor.
    above = [region.rows[0].find_previous_sibling() for region in regions]
    if all(row and r.links_to_the_post(row) for r, row in zip(regions, above, strict=True)):
        taken = set(map(id, above))
        yield [
            replace(region, rows=[row, *(one for one in region.rows if id(one) not in taken)])
            for region, row in zip(regions, above, strict=True)
            if row
        ]


def lookalikes(page: Tag, regions: list[Region], body: Tag) -> Iterator[Tag]:
    """The boxes, in no region, that hold a tag like the first one's `body` in the same place."""
    rows = {id(row) for region in regions for row in region.rows}
    shape = tuple(step.name for step in regions[0].lineage(body))
    depth = len(list(body.parents))
    for tag in page.find_all(body.name):
        if _kind(tag) == _kind(body) and len(line := [tag, *tag.parents]) == depth + 1:
            is_alike = tuple(step.name for step in line[len(shape) - 1 :: -1]) == shape
            if is_alike and rows.isdisjoint(map(id, line)):
                yield line[len(shape) - 1]


def is_an_advert(box: Tag, signs: Signs) -> bool:
    names = (name for tag in (box, *box.find_all(True)) for name in _names(tag))
    return any(signs.anchor.fullmatch(name) and not number(signs.anchor, name) for name in names)


def _names(tag: Tag) -> list[str]:
    own = [attribute(tag, "id"), attribute(tag, "name") if tag.name == "a" else ""]
    return own + [name for name in classes(tag) if "--" in name]


def _anchors(page: Tag, signs: Signs, linked: set[int | None]) -> list[tuple[int, Tag]]:
    """A theme may number boxes of its own alike, by their rank: no link leads to any of those."""
    found = [
        (name.rstrip(digits), post, tag)
        for tag in page.find_all(True)
        for name in _names(tag)
        if (post := number(signs.anchor, name, whole=True))
    ]
    true = {family for family, post, _ in found if post in linked or post > _MOST_ON_A_PAGE}
    return [(post, tag) for family, post, tag in found if family in true or not linked]


def _permalinks(page: Tag, count: int | None) -> list[tuple[int, Tag]]:
    """In a theme with no anchors: links to as many posts as there are, all in the same place."""
    places: dict[tuple[str, ...], list[tuple[int, Tag]]] = defaultdict(list)
    for link in page.find_all("a"):
        if post := number(_PERMALINK, attribute(link, "href")):
            places[tuple(parent.name for parent in link.parents)].append((post, link))
    count = count or max((len(dict(links)) for links in places.values()), default=0)
    whole = [links for links in places.values() if len(dict(links)) == count]
    return whole[0] if len({tuple(dict(links)) for links in whole}) == 1 else []


def _run(anchor: Tag, post: int, held: dict[int, set[int]]) -> list[Tag]:
    head = anchor
    while head.parent is not None and len(held[id(head.parent)]) == 1:
        head = head.parent
    later = (row for row in head.next_siblings if isinstance(row, Tag))
    rows = [head, *takewhile(lambda row: held[id(row)] <= {post}, later)]
    # What has a box of its own ends with that box; adverts may follow.
    is_a_box = head.name not in ("tr", "a") and head.find(True) is not None
    return rows[:1] if is_a_box and not any(held[id(row)] for row in rows[1:]) else rows


def _cut_out(box: Tag) -> Tag:
    drop_what_follows(box)
    return box.extract()


def _widening(anchor: Tag) -> Iterator[list[Tag]]:
    for head in takewhile(lambda tag: tag.name not in ("body", "html"), (anchor, *anchor.parents)):
        later = [row for row in head.next_siblings if isinstance(row, Tag)]
        yield [head, *later] if head.name in ("tr", "a") else [head]


def _step(tag: Tag) -> str:
    alike = sum(_kind(other) == _kind(tag) for other in tag.find_previous_siblings(tag.name))
    return f"{_kind(tag)}:{alike}"


def _kind(tag: Tag) -> str:
    return ".".join([tag.name, *(re.sub(r"\d+", "", name) for name in classes(tag)[:1])])
