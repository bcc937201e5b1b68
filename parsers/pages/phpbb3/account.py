"""What pages show of an account: its profile, its rights and its limits."""

import re
from datetime import UTC, datetime

from parsers.errors import _
from parsers.pages.markup import attribute, first, label, linked_number, select
from parsers.pages.model import Member
from parsers.pages.phpbb3.page import Page

# What pages show of an account's rights and limits, whatever their language.

_PERCENTAGE = re.compile(r"\d+\s*%|%\s*\d+")
_HOLD_NEW_MESSAGES = "3"


def read_stated_rights(page: Page, opens_topics: bool) -> tuple[bool | None, bool | None]:
    """Whether a section's page allows replies, and edits.

    It stresses a translated "can" or "cannot" in each line, and the first is about new topics.
    Some languages have several ways to say no, so a word unlike a "cannot" proves nothing.
    """
    words = [label(word).casefold() for word in select(page.frame, page.selectors.stated_rights)]
    if len(words) < 3:
        return None, None
    unlike = False if opens_topics else None
    replies, edits = (opens_topics if word == words[0] else unlike for word in words[1:3])
    return replies, edits


def read_folder_size(page: Page, used: int) -> int | None:
    """From a sentence with a percentage, the count and the limit. None if there is no limit."""
    status = _PERCENTAGE.sub("", label(first(page.frame, page.selectors.folder_status)))
    figures = [int(figure) for figure in re.findall(r"\d{1,9}", status)]
    if len(figures) != 2 or used not in figures:
        return None
    figures.remove(used)
    return figures[0]


def is_newly_registered(page: Page, index: Page) -> bool | None:
    """From the account's groups, whose names are translated and whose ids vary.

    Every member is in one built-in group. The only others are the staff's and the newcomers'.
    """
    built_in = len(list(select(page.frame, page.selectors.built_in_group)))
    if built_in == 0 or (built_in > 1 and index.has(index.selectors.staff_link)):
        return None
    return built_in > 1


def diverts_pms(page: Page) -> bool:
    """From the options of PMs: whether some may be dropped, or filed out of the inbox."""
    action = attribute(first(page.frame, page.selectors.full_folder_action), "value")
    return action not in ("", _HOLD_NEW_MESSAGES) or page.has(page.selectors.sorting_rule)


def takes_png_files(page: Page) -> bool:
    field = first(page.frame, f"{page.selectors.posting_form} input[name=fileupload]")
    accepted = attribute(field, "accept").lower()
    return field is not None and (not accepted or "png" in accepted)


def read_form_time(page: Page) -> datetime | None:
    """When a form was issued, by the clock that dates posts."""
    seconds = attribute(first(page.frame, "input[name=creation_time]"), "value")
    is_time = re.fullmatch(r"[0-9]{9,11}", seconds)
    return datetime.fromtimestamp(int(seconds), UTC) if is_time else None


# A member's profile.

# A profile names the groups, and nothing else tells this one: its id varies.
_NEWCOMERS = re.compile(r"newly registered|(?:nouve|récemment).*(?:inscrit|enregistr)", re.I)


def shows_a_newcomer(page: Page) -> bool:
    groups = select(page.frame, page.selectors.profile_group)
    return any(_NEWCOMERS.search(label(group)) for group in groups)


def read_profile(page: Page) -> Member:
    member = linked_number(first(page.frame, page.selectors.canonical), "u")
    name = label(first(page.frame, page.selectors.profile_name))
    if member is None or not name:
        raise page.is_not(_("a member's profile"))
    return Member(member, name)
