"""Finding a member by name."""

import json
from urllib.parse import quote

from parsers.pages.model import Member
from service.forums.mybb.session import Session


def find_member(session: Session, name: str) -> Member | None:
    """A board may have closed its member list, and the suggestions miss some names on SQLite."""
    name = name.strip()
    if not name:
        return None
    if member := _named(name, _suggested(session, name)):
        return member
    page = session.get(f"memberlist.php?username={quote(name, safe='')}").page
    return None if session.is_refusal(page) else _named(name, page.members())


def _suggested(session: Session, name: str) -> list[Member]:
    """Those that the form for a PM offers as one types."""
    session.member()
    answer = session.browser.get(f"xmlhttp.php?action=get_users&query={quote(name, safe='')}")
    try:
        return [Member(int(row["uid"]), str(row["text"])) for row in json.loads(answer.body)]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return []


def _named(name: str, members: list[Member]) -> Member | None:
    return next((member for member in members if member.name.casefold() == name.casefold()), None)
