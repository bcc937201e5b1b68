"""Who wrote a post and when, from what is left once its text is taken out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from bs4 import Tag
from bs4.element import NavigableString, PageElement

from parsers.pages.markup import attribute, classes, label
from parsers.pages.structure.bodies import is_an_addition
from parsers.pages.structure.regions import Region
from parsers.pages.structure.signs import FIELD, NAME, PROFILE, Signs, Unsettled, number, words

# Stands where the text was.
BODY = "member-text"
_INLINE = frozenset("a abbr b em font i img small span strong time u".split())
_UNSEEN = ("script", "style", "select", "textarea", "title")
_CLOCK = re.compile(r"\d ?[:h] ?\d\d")
_LONGEST_NAME = 80
# The latter stands for a name, and is too wide a gap for a date to span.
_BREAK, _NAME = "\n", " | | | "


@dataclass(frozen=True)
class Line:
    """What a reader sees as one, in the block `tag`."""

    tag: Tag
    text: str


class Frame:
    def __init__(self, region: Region, signs: Signs) -> None:
        self.region = region
        self._signs = signs
        self._tags = list(region.tags(self._is_foreign))
        self._shown = set(map(id, self._tags))

    def name(self) -> Tag | None:
        """By what the engine writes, then by what the theme calls it."""
        tests: tuple[Callable[[Tag], bool], ...] = (
            lambda tag: self._member_at(tag) is not None and not _is_a_button(tag),
            lambda tag: not self._signs.names.isdisjoint(classes(tag)),
            lambda tag: tag.name in ("a", "b", "strong") and self._is_in_a_byline(tag),
            lambda tag: bool(words(tag) & NAME) and not _CLOCK.search(label(tag)),
        )
        places = [tag for tag in self._head() if 0 < len(label(tag)) <= _LONGEST_NAME]
        sure = (tag for tag in places if tests[0](tag) or tests[1](tag))
        likely = (tag for test in tests[2:] for tag in places if test(tag) and _is_one_piece(tag))
        if (name := next(sure, None) or next(likely, None)) is None:
            return None
        return next((a for a in name.find_all("a") if self._member_at(a) and label(a)), name)

    def name_in(self, block: Tag) -> Tag:
        """Where a name is known to stand, alone or beside the date."""
        inside = [tag for tag in block.find_all(_INLINE) if label(tag)]
        linked = (tag for tag in inside if self._member_at(tag))
        bold = (tag for tag in inside if self._is_in_a_byline(tag))
        name = next(linked, None) or next(bold, block)
        if not _is_one_piece(name):
            raise Unsettled
        return name

    def member(self, name: Tag) -> int | None:
        """The name, the avatar and the button for a PM must all lead to the same one."""
        own = (name, *name.find_parents("a"), *name.find_all("a"))
        # A theme made of tables has its buttons in a row of their own.
        rows = (tag for tag in self._tags if tag.name == "tr" and not _holds_the_body(tag))
        buttons = (link for row in rows for link in row.find_all("a") if id(link) in self._shown)
        pictures = (tag for tag in (*self._head(), *buttons) if tag.name == "a" and not label(tag))
        named = set(filter(None, map(self._member_at, own)))
        others = set(filter(None, map(self._member_at, pictures)))
        if len(named or others) > 1 or (named and others and named.isdisjoint(others)):
            raise Unsettled
        return next(iter(named or others), None)

    def lines(self, name: Tag | None) -> Iterator[Line]:
        """Those with a time in them, less the name, which may be made to look like one."""
        for tag in self._tags:
            if tag.name not in _INLINE or any(tag is row for row in self.region.rows):
                text = "".join(self._own_text(tag, name))
                parts = (" ".join(part.split()) for part in text.split(_BREAK))
                yield from (Line(tag, part) for part in parts if _CLOCK.search(part))

    def is_in_the_profile(self, tag: Tag) -> bool:
        boxes = filter(self.region.is_a_profile, self.region.lineage(tag))
        # A byline is called after the author too.
        return any(words(box) & (PROFILE - NAME) for box in boxes)

    def _own_text(self, block: Tag, name: Tag | None) -> Iterator[str]:
        pending: list[PageElement] = [block]
        while pending:
            node = pending.pop()
            if not isinstance(node, Tag):
                yield node.replace(_BREAK, " ") if type(node) is NavigableString else ""
            elif node is name:
                yield _NAME
            elif id(node) not in self._shown or (node.name not in _INLINE and node is not block):
                yield _BREAK
            elif exact := _stated_time(node):
                yield f" {exact} "
            else:
                yield " " * (node.name == "span")
                pending += reversed(node.contents)

    def _head(self) -> list[Tag]:
        """After the text come those who thanked for it, unless it is the profile or the date."""
        before = list(takewhile(lambda tag: tag.name != BODY, self._tags))
        later = self._tags[len(before) :]
        return before + [t for t in later if self.is_in_the_profile(t) or self._is_in_a_byline(t)]

    def _is_in_a_byline(self, tag: Tag) -> bool:
        """Beside a time; but neither a label, nor the subject, which leads to the post."""
        text = label(tag)
        if not text or text.endswith(":") or _CLOCK.search(text) or tag.name not in _INLINE:
            return False
        if any("#" in attribute(link, "href") for link in (tag, *tag.parents, *tag.find_all("a"))):
            return False
        line = "".join(self._own_text(block_of(tag), tag))
        part = next((part for part in line.split(_BREAK) if _NAME in part), "")
        return _CLOCK.search(part) is not None and not part.partition(_NAME)[2].lstrip().startswith(
            ":"
        )

    def _member_at(self, tag: Tag) -> int | None:
        return number(self._signs.member, attribute(tag, "href")) if tag.name == "a" else None

    def _is_foreign(self, tag: Tag) -> bool:
        is_a_row = any(tag is row for row in self.region.rows)
        is_typed = is_an_addition(tag) or not words(tag).isdisjoint(FIELD)
        return tag.name in _UNSEEN or (is_typed and not is_a_row and not _holds_the_body(tag))


def the_names(frames: Sequence[Frame]) -> list[Tag]:
    """A guest's, which nothing marks, stands where the members' do."""
    names = [frame.name() for frame in frames]
    pairs = list(zip(frames, names, strict=True))
    if all(names):
        return [name for name in names if name]
    trails = {frame.region.trail(block_of(name)) for frame, name in pairs if name}
    blocks = [frame.region.follow(trail) for trail in trails for frame in frames]
    if len(trails) != 1 or not all(blocks):
        raise Unsettled
    places = zip(pairs, filter(None, blocks), strict=True)
    return [name or frame.name_in(block) for (frame, name), block in places]


def the_dates(
    frames: Sequence[Frame], names: Sequence[Tag], is_a_date: Callable[[str], bool]
) -> list[list[Line]]:
    """Each place that has a date in every post. That of a profile tells when its member joined."""
    places: dict[tuple[object, ...], list[Line]] = defaultdict(list)
    for frame, name in zip(frames, names, strict=True):
        ranks: dict[tuple[str, ...], int] = defaultdict(int)
        for line in frame.lines(name):
            if is_a_date(line.text):
                ranks[shape := frame.region.shape(line.tag)] += 1
                places[frame.is_in_the_profile(line.tag), shape, ranks[shape]].append(line)
    whole = {place: found for place, found in places.items() if len(found) == len(frames)}
    outside = [found for place, found in whole.items() if not place[0]]
    # Where nothing marks the profile, the post's own date is the nearest to its link.
    nearness = [sum(map(_boxes_shared_with_the_link, frames, found)) for found in outside]
    outside = [f for f, near in zip(outside, nearness, strict=True) if near == max(nearness)]
    if outside or any(not place[0] for place in places):
        return outside
    # Some themes do date a post there, in a tag that says so.
    return [found for found in whole.values() if all(map(_is_called_a_date, found))]


def block_of(tag: Tag) -> Tag:
    return next((one for one in (tag, *tag.parents) if one.name not in _INLINE), tag)


def _boxes_shared_with_the_link(frame: Frame, line: Line) -> int:
    return sum(map(frame.region.links_to_the_post, frame.region.lineage(line.tag)))


def _is_called_a_date(line: Line) -> bool:
    tags = (line.tag, *line.tag.find_all(_INLINE))
    return any(tag.name == "time" or words(tag) & {"date", "time", "posted"} for tag in tags)


def _stated_time(tag: Tag) -> str:
    """Behind "2 hours ago"."""
    title = attribute(tag, "title") if tag.name != "a" else ""
    is_relative = _CLOCK.search(title) and not _CLOCK.search(tag.get_text())
    stated = attribute(tag, "datetime")
    return stated if _CLOCK.search(stated) else title if is_relative else ""


def _is_a_button(link: Tag) -> bool:
    writes = re.search("mode=post|compose|action=send|search", attribute(link, "href"))
    return bool(writes or words(link) & {"button", "btn"})


def _is_one_piece(tag: Tag) -> bool:
    return len(list(tag.stripped_strings)) == 1


def _holds_the_body(tag: Tag) -> bool:
    return tag.find(BODY) is not None
