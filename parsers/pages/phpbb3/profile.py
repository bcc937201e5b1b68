"""A member's profile."""

from parsers.pages.markup import first, label, linked_number
from parsers.pages.model import Member
from parsers.pages.phpbb3.page import Page


def read_profile(page: Page) -> Member:
    member = linked_number(first(page.frame, page.selectors.canonical), "u")
    name = label(first(page.frame, page.selectors.profile_name))
    if member is None or not name:
        raise page.is_not("a member's profile", "un profil de membre")
    return Member(member, name)
