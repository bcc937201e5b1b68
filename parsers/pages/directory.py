"""The sections and the members that a page links to, on any engine and theme."""

import re
from collections.abc import Iterator
from itertools import islice

from bs4 import Tag

from parsers.pages.markup import attribute, classes, label, select
from parsers.pages.page import BasePage

_SECTION = re.compile(
    r"(?:viewforum\.php\?(?:.*&)?f=|forumdisplay\.php\?fid=|\bforum-|^(?:https?://[^/]+)?/f)"
    r"([0-9]{1,9})(?:[-&]|\.html|$)"
)
# Engines link to a category as to a section, but set it as a heading.
_HEADING = re.compile(r"^(?:header|thead)$|(?:^|[-_])cat")
_NEAR = 4
_PROFILE = re.compile(r"profile|\buser-|/u[0-9]")


def sections_in(page: BasePage) -> dict[int, str]:
    links = list(_links(page, _SECTION))
    headings = {number for number, _, link in links if _is_a_heading(link)}
    found: dict[int, str] = {}
    for number, name, _ in links:
        found.setdefault(number, name)
    return {number: name for number, name in found.items() if number not in headings} or found


def members_in(page: BasePage) -> dict[int, str]:
    """By the first link to each, since a button that says « Profil » follows the name."""
    links = reversed(list(_links(page, page.signs.member)))
    return {n: name for n, name, link in links if _PROFILE.search(attribute(link, "href"))}


def _links(page: BasePage, address: re.Pattern[str]) -> Iterator[tuple[int, str, Tag]]:
    for link in select(page.whole_tree(), "a[href]"):
        if (found := address.search(attribute(link, "href"))) and (name := label(link)):
            yield int(next(filter(None, found.groups()))), name, link


def _is_a_heading(link: Tag) -> bool:
    near = (link, *islice(link.parents, _NEAR))
    return any(_HEADING.search(name) for tag in near for name in classes(tag))
