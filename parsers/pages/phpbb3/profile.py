"""A member's profile."""

import re

from parsers.pages.markup import first, label, linked_number, select
from parsers.pages.model import Member
from parsers.pages.phpbb3.page import Page

# A profile names the groups, and nothing else tells this one: its id varies.
_NEWCOMERS = re.compile(r"newly registered|(?:nouve|récemment).*(?:inscrit|enregistr)", re.I)


def shows_a_newcomer(page: Page) -> bool:
    groups = select(page.frame, page.selectors.profile_group)
    return any(_NEWCOMERS.search(label(group)) for group in groups)


def read_profile(page: Page) -> Member:
    member = linked_number(first(page.frame, page.selectors.canonical), "u")
    name = label(first(page.frame, page.selectors.profile_name))
    if member is None or not name:
        raise page.is_not("a member's profile", "un profil de membre")
    return Member(member, name)
