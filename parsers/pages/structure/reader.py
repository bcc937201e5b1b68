"""Posts out of a page in an unknown theme: every one of them, or none."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain, pairwise
from typing import TypeVar

from bs4 import Tag

from parsers.pages.dates import DateNotUnderstood, Shown, day_comes_first, read_date
from parsers.pages.markup import is_blank, label, language_of
from parsers.pages.model import KnownPost, Layout, PageNotUnderstood, Piece, Post, Theme
from parsers.pages.structure.bodies import (
    beside_the_signature,
    clean,
    the_only_body,
    ways_to_the_bodies,
)
from parsers.pages.structure.bylines import BODY, Frame, Line, block_of, the_dates, the_names
from parsers.pages.structure.regions import Region, find_regions, is_an_advert, lookalikes
from parsers.pages.structure.signs import Signs, Unsettled

# A clock that is put back, or the hour that comes twice.
_DISORDER = timedelta(hours=2)


@dataclass(frozen=True)
class Found:
    """`frame` is what the forum wrote around the `body`; `date` is as the page writes it."""

    id: int
    author_id: int | None
    author: str
    date: str
    shown: Shown
    body: Tag
    frame: list[Tag]

    def as_post(self, own: Piece, shown: Shown | None = None) -> Post:
        shown = shown or self.shown
        return Post(
            self.id,
            self.author_id,
            self.author,
            shown.time,
            own.text,
            images=own.images,
            marked=own.marked,
            precision=shown.precision,
        )


class Reader:
    """Takes the texts out of `page`, which was served at `now`. Raises `Unsettled`."""

    def __init__(
        self, page: Tag, signs: Signs, theme: Theme, now: datetime, *, day_first: bool | None = None
    ) -> None:
        self._day_first = theme.day_first if day_first is None else day_first
        self._page, self._signs, self._theme, self._now = page, signs, theme, now
        self._language = language_of(page)
        self._title = " ".join(label(page.find("title")).split())

    def posts(self, count: int | None = None, *, needs_ids: bool = False) -> list[Found]:
        """In a session, one `needs_ids`: members must not all pass for guests."""
        found = self._posts(count)
        if needs_ids and not any(post.author_id for post in found):
            raise Unsettled
        return found

    def _posts(self, count: int | None) -> list[Found]:
        layout = self._theme.layout
        for regions in find_regions(self._page, self._signs, count):
            if layout and layout.body:
                # If it no longer fits, the theme has changed; structure may settle the new one.
                with suppress(Unsettled):
                    return self._as_learnt(regions, layout)
            ways = (
                find(regions, self._signs) for find in (ways_to_the_bodies, beside_the_signature)
            )
            for candidates in chain.from_iterable(ways):
                with suppress(Unsettled):
                    return self._by_structure(regions, candidates)
        raise Unsettled

    def read_date(self, text: str, day_first: bool | None) -> Shown:
        theme = self._theme
        return read_date(
            text, theme.date_formats, theme.zone, self._now, self._language, day_first=day_first
        )

    def is_a_date(self, text: str) -> bool:
        for day_first in (True, False):
            with suppress(DateNotUnderstood):
                return bool(self.read_date(text, day_first))
        return False

    def _by_structure(self, regions: list[Region], candidates: list[list[Tag]]) -> list[Found]:
        bodies = list(map(the_only_body, candidates))
        if len(set(map(Region.shape, regions, bodies))) > 1:
            raise Unsettled
        if all(map(is_blank, bodies)):
            raise Unsettled
        self._check_that_none_is_left(regions, bodies[0])
        with set_aside([tag for tags in candidates for tag in tags]):
            frames = [Frame(region, self._signs) for region in regions]
            names = the_names(frames)
            places = the_dates(frames, names, self.is_a_date)
            dates = [found for found in places if not self._is_the_subject(found)]
            return self._found(frames, bodies, names, dates)

    def _as_learnt(self, regions: list[Region], layout: Layout) -> list[Found]:
        bodies = _each(regions, layout.body)
        beside = _each(regions, layout.name), _each(regions, layout.date)
        self._check_that_none_is_left(regions, bodies[0])
        with set_aside(bodies):
            frames = [Frame(region, self._signs) for region in regions]
            names = list(map(Frame.name_in, frames, beside[0]))
            dates = [
                [
                    line
                    for line in frame.lines(name)
                    if line.tag is tag and self.is_a_date(line.text)
                ]
                for frame, name, tag in zip(frames, names, beside[1], strict=True)
            ]
            if any(len(found) != 1 for found in dates):
                raise Unsettled
            return self._found(frames, bodies, names, [[found[0] for found in dates]])

    def _check_that_none_is_left(self, regions: list[Region], body: Tag) -> None:
        """A post that has lost its anchor is dated, unlike an advert, which is number 0 at most."""
        for box in lookalikes(self._page, regions, body):
            shown = Frame(Region(0, [box], box), self._signs).lines(None)
            if not is_an_advert(box, self._signs) and any(
                self.is_a_date(one.text) for one in shown
            ):
                raise Unsettled

    def _found(
        self, frames: list[Frame], bodies: list[Tag], names: list[Tag], dates: list[list[Line]]
    ) -> list[Found]:
        members = list(map(Frame.member, frames, names))
        linked = (
            name.name == "a" or name.find_parent("a") or name.find("a", href=True) for name in names
        )
        if any(members) and any(link and not m for link, m in zip(linked, members, strict=True)):
            raise Unsettled
        named = {(m, label(name)) for m, name in zip(members, names, strict=True) if m}
        if len(named) > len(dict(named)) or not all(map(label, names)):
            raise Unsettled
        readings = [(lines, shown) for lines in dates for shown in self._readings(lines, frames)]
        if len({tuple(one.time.replace(second=0) for one in shown) for _, shown in readings}) != 1:
            raise Unsettled
        for body in bodies:
            clean(body, self._signs)
        parts = zip(frames, members, names, *readings[0], bodies, strict=True)
        return [
            Found(frame.region.id, member, label(name), line.text, shown, body, frame.region.rows)
            for frame, member, name, line, shown, body in parts
        ]

    def _readings(self, lines: list[Line], frames: list[Frame]) -> Iterator[list[Shown]]:
        """The ways to read them that put the posts in order."""
        known = self._day_first
        if known is None:
            known = day_comes_first(line.text for frame in frames for line in frame.lines(None))
        for orders in ([known], [True, False] if known is None else []):
            readings = []
            for day_first in orders:
                with suppress(DateNotUnderstood):
                    readings.append([self.read_date(line.text, day_first) for line in lines])
            if readings:
                yield from filter(_is_in_order, readings)
                return

    def _is_the_subject(self, lines: list[Line]) -> bool:
        """A topic may be named after a day and an hour."""
        if not self.is_a_date(self._title):
            return False
        named = self.read_date(self._title, True)
        return all(self.read_date(line.text, True) == named for line in lines)


@contextmanager
def set_aside(texts: Sequence[Tag]) -> Iterator[None]:
    """They are put back if what is left does not settle the rest."""
    places = [Tag(name=BODY, is_xml=False) for _ in texts]
    for text, place in zip(texts, places, strict=True):
        text.replace_with(place)
    try:
        yield
    except Unsettled:
        for text, place in zip(texts, places, strict=True):
            place.replace_with(text)
        raise


def _each(regions: Sequence[Region], trail: str) -> list[Tag]:
    found = [tag for region in regions if (tag := region.follow(trail)) is not None]
    if len(found) < len(regions):
        raise Unsettled
    return found


def _is_in_order(dates: Sequence[Shown]) -> bool:
    """Oldest or newest first; but the first may be one that heads every page."""
    steps = [later.time - earlier.time for earlier, later in pairwise(dates)]
    return all(step > -_DISORDER for step in steps) or all(step < _DISORDER for step in steps[1:])


# The order in which a page is tried: as learnt, by selectors, then by its structure.

Read = TypeVar("Read")
# An admin who has said where these are must hear if they are not.
_OF_A_POST = frozenset("anchor author body byline date name post time".split())


def either_way(
    theme: Theme, by_selectors: Callable[[], Read], by_structure: Callable[[], Read]
) -> Read:
    if not _OF_A_POST.isdisjoint(theme.selectors):
        return by_selectors()
    if theme.layout and theme.layout.body:
        with suppress(Unsettled):
            return by_structure()
        return by_selectors()
    try:
        return by_selectors()
    except PageNotUnderstood:
        with suppress(Unsettled):
            return by_structure()
        raise


# Finding in a page a post whose text, author and time are known, to read the others by it.

# The account's zone may be wrong, which is `doctor`'s to find; the minute is then still right.
_ZONE_STEP, _WIDEST_OFFSET = timedelta(minutes=15), timedelta(hours=14)
_SLACK = timedelta(minutes=3)


def learn(page: Tag, signs: Signs, known: KnownPost, theme: Theme, now: datetime) -> Layout:
    """Raises `Unsettled`."""
    reader = Reader(page, signs, replace(theme, layout=None), now)
    for regions in find_regions(page, signs):
        for region in regions:
            with suppress(Unsettled):
                return _layout(region, signs, known, reader)
    raise Unsettled


def _layout(region: Region, signs: Signs, known: KnownPost, reader: Reader) -> Layout:
    holders = [tag for tag in region.tags() if _holds(tag, known)]
    if not holders or any(holders[-1] is row for row in region.rows):
        raise Unsettled
    body = holders[-1]
    trail = region.trail(body)
    with set_aside([body]):
        frame = Frame(region, signs)
        names = [tag for tag in region.tags() if label(tag).casefold() == known.author.casefold()]
        if not names:
            raise Unsettled
        name = frame.name_in(names[0])
        fitting = [
            (line, day_first)
            for line in frame.lines(name)
            for day_first in (True, False)
            if _is_the_time(reader, line.text, day_first, known.time)
        ]
        if not fitting:
            raise Unsettled
        # A new account may have joined in the same minute.
        line = min(fitting, key=lambda fit: frame.is_in_the_profile(fit[0].tag))[0]
        orders = {day_first for fit, day_first in fitting if fit is line}
        order = orders.pop() if len(orders) == 1 else None
        return Layout(known, trail, region.trail(block_of(name)), region.trail(line.tag), order)


def _holds(tag: Tag, known: KnownPost) -> bool:
    text = " ".join(tag.get_text().split())
    return known.opening in text and known.ending in text.partition(known.opening)[2]


def _is_the_time(reader: Reader, text: str, day_first: bool, time: datetime) -> bool:
    try:
        gap = reader.read_date(text, day_first).time - time
    except DateNotUnderstood:
        return False
    return abs(gap) <= _WIDEST_OFFSET and abs(gap - round(gap / _ZONE_STEP) * _ZONE_STEP) <= _SLACK
