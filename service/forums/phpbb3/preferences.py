"""The account's preferences that hide something from the herald.

With images off, phpBB shows an [img] exactly as it shows a typed address, so that a picture with
no file extension cannot be told from a web page.
"""

import re
from collections.abc import Iterable

from parsers.pages.model import PageNotUnderstood, Post
from service.forums.errors import Unavailable, is_forum_wide, no_message_at_stake
from service.forums.phpbb3.session import Session
from service.forums.tuning import set_fields

# The forum's own addresses are shown without their beginning.
_ADDRESS = re.compile(r"https?://|download/file\.php", re.IGNORECASE)


# ISO 8601, with the offset.
_EXACT_DATES = "c"


def tune(session: Session) -> list[str]:
    """A board that imposes its style has no menu for it."""
    visit = session.get("ucp.php?i=ucp_prefs&mode=personal")
    shown = visit.page.form("form:has([name=dateformat])")
    if shown is None:
        raise visit.page.is_not("the account's preferences", "les préférences du compte")
    styles = shown.form.choices.get("user_style", {})
    stock = next((value for value, name in styles.items() if name == "prosilver"), None)
    wanted = {"dates": ("dateformat", _EXACT_DATES), "style": ("user_style", stock)}
    return set_fields(session, visit, shown.form, "submit", wanted, session.wait_out_token)


def may_hide_images(posts: Iterable[Post]) -> bool:
    return any(_ADDRESS.search(post.text) for post in posts)


def turn_images_on(session: Session) -> bool:
    """Whether they were off. A board that withholds this page is read as it shows itself."""
    try:
        visit = session.get("ucp.php?i=ucp_prefs&mode=view")
        shown = visit.page.form(visit.page.selectors.preferences_form)
        if shown is None or shown.form.fields.get("images") != "0":
            return False
        session.wait_out_token()
        with no_message_at_stake():
            session.submit(visit, shown.form, "submit", {"images": "1"})
    except PageNotUnderstood:
        return False
    except Unavailable as error:
        if is_forum_wide(error):
            raise
        return False
    return True
