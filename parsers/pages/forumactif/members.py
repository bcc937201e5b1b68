"""Telling which member a name stands for, beside a message or in the list of members."""

from bs4 import Tag

from parsers.pages.forumactif.links import linked_members, member_in, offsets
from parsers.pages.forumactif.page import Page
from parsers.pages.forumactif.selectors import Selectors
from parsers.pages.markup import as_id, attribute, first, label, select
from parsers.pages.model import Member


def author_id(name: Tag | None, frame: Tag, selectors: Selectors) -> int | None:
    if name is not None and (linked := linked_members(name)):
        return linked[0].id
    sign = first(frame, selectors.author_id)
    return as_id(attribute(sign, "data-id")) or member_in(attribute(sign, "href"))


def read_members(page: Page) -> tuple[list[Member], frozenset[int]]:
    """Those on a page of the list of members, and the offsets of its other pages."""
    selectors = page.selectors
    if not page.has(selectors.member_field):
        raise page.is_not("the list of members", "la liste des membres", "member_field")
    members = linked_members(page.frame)
    for card in select(page.frame, selectors.member_card):
        name = first(card, selectors.member_name)
        if name is not None and (member := author_id(name, card, selectors)):
            members.append(Member(member, label(name)))
    return members, offsets(page.frame, "memberlist")
