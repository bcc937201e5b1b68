"""Finding in a page a post whose text, author and time are known, to read the others by it."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bs4 import Tag

from parsers.pages.dates import DateNotUnderstood
from parsers.pages.markup import label
from parsers.pages.structure.bylines import Frame, block_of
from parsers.pages.structure.reader import Reader, set_aside
from parsers.pages.structure.regions import Region, find_regions
from parsers.pages.structure.signs import Signs, Unsettled
from parsers.pages.theme import KnownPost, Layout, Theme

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
