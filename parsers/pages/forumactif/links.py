"""Forumactif's addresses. A browser that saves a page writes them with their host."""

import re
from dataclasses import dataclass

from bs4 import Tag

from parsers.pages.markup import attribute, label, number_in, select
from parsers.pages.model import Member

_HOST = r"(?:(?:https?:)?//[^/]+)?"
_LISTING = re.compile(rf"{_HOST}/([tf])([0-9]{{1,12}})(?:p([0-9]{{1,9}}))?-")
_PROFILE = re.compile(rf"{_HOST}/u([0-9]{{1,12}})(?:[?#]|$)")
_ANCHOR = re.compile(r"#p?([0-9]{1,12})$")
TOPIC, SECTION = "t", "f"


@dataclass(frozen=True)
class Place:
    """What `/t12p25-slug#345` names: a topic or a section, an offset in it, and maybe a post."""

    number: int
    start: int
    post: int | None


def place_in(url: str, kind: str) -> Place | None:
    found = _LISTING.match(url)
    if found is None or found[1] != kind:
        return None
    return Place(int(found[2]), int(found[3] or 0), post_in(url))


def post_in(url: str) -> int | None:
    found = _ANCHOR.search(url)
    return int(found[1]) or None if found else None


def addresses(root: Tag) -> list[str]:
    return [attribute(link, "href") for link in select(root, "a[href]")]


def places(root: Tag, kind: str) -> list[Place]:
    return [place for url in addresses(root) if (place := place_in(url, kind))]


def offsets(root: Tag, script: str) -> frozenset[int]:
    """Of the pages of a list that is paged by `start=`."""
    starts = (number_in(url, "start") for url in addresses(root) if f"/{script}" in url)
    return frozenset(filter(None, starts))


def member_in(url: str) -> int | None:
    if found := _PROFILE.match(url):
        return int(found[1])
    return number_in(url, "u") if "/privmsg?" in url else None


def linked_members(root: Tag) -> list[Member]:
    """Those named by a link. A picture that leads to a profile may be anyone's "website"."""
    links = [root] if root.name == "a" else select(root, "a[href]")
    found = ((_PROFILE.match(attribute(link, "href")), label(link)) for link in links)
    return [Member(int(profile[1]), name) for profile, name in found if profile and name]
