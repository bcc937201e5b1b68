"""The reader's offset, which knows no summer time, as the footer states it."""

import re
from collections.abc import Sequence
from datetime import timedelta, timezone, tzinfo

from bs4.element import NavigableString

from parsers.pages.phpbb2.selectors import Selectors

_ZONE = re.compile(r"\b(?:GMT|UTC)(?:\s*([-+−])\s*(1[0-4]|0?\d)(?:([.,:])(\d\d?))?(?!\d))?")
_ZONE_WORDING = re.compile(r"\W*(?:(?:toutes )?(?:les )?heures|all times|fuseau|time ?zone)", re.I)


def stated_zone(lines: Sequence[NavigableString], selectors: Selectors) -> tzinfo | None:
    for line in reversed(lines):
        found = _ZONE.search(line)
        if found is None or line.parent is None:
            continue
        is_bare = ":" not in line[: found.start()] and line.parent.css.match(selectors.zone)
        if is_bare or _ZONE_WORDING.match(line.strip()):
            sign, hours, separator, rest = found.groups("0")
            minutes = int(rest) if separator == ":" else 60 * float(f"0.{rest}")
            offset = timedelta(hours=int(hours), minutes=minutes)
            return timezone(offset if sign == "+" else -offset)
    return None
