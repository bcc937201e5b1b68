"""The one preference of the account that hides something from the herald.

With images off, phpBB shows an [img] exactly as it shows a typed address, so that a picture with
no file extension cannot be told from a web page.
"""

import re
from collections.abc import Iterable

from parsers.pages.model import PageNotUnderstood, Post
from service.forums.errors import Unavailable, is_forum_wide, no_message_at_stake
from service.forums.phpbb3.session import Session

# The forum's own addresses are shown without their beginning.
_ADDRESS = re.compile(r"https?://|download/file\.php", re.IGNORECASE)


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
