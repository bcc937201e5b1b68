"""A member's profile."""

from html import unescape
from urllib.parse import unquote_plus

from parsers.pages.markup import attribute, linked_number
from parsers.pages.model import Member
from parsers.pages.page import BasePage
from parsers.pages.phpbb2.blocks import forum_links


def read_profile(page: BasePage, name: str) -> Member:
    """The profile that was asked for under `name`, which the forum may spell otherwise."""
    buttons = forum_links(page.frame, 'a[href*="mode=post"]')
    member = next(filter(None, (linked_number(button, "u") for button in buttons)), None)
    if member is None:
        raise page.is_not("a member's profile", "un profil de membre")
    for link in forum_links(page.frame, 'a[href*="search_author="]'):
        spelt = attribute(link, "href").partition("search_author=")[2].partition("&")[0]
        return Member(member, unescape(unquote_plus(spelt, page.charset)))
    return Member(member, name)
