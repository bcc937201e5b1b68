"""What all pages share: who is logged in, notices, forms, and posts cut out of the frame."""

import re
from dataclasses import dataclass
from functools import cached_property

from bs4 import Tag

from parsers.pages.forms import Form, read_form
from parsers.pages.forumactif.blocks import Posts
from parsers.pages.forumactif.body import restore_emoji
from parsers.pages.forumactif.head import Head, read_head
from parsers.pages.forumactif.links import addresses
from parsers.pages.forumactif.selectors import STOCK_THEMES, Selectors
from parsers.pages.markup import attribute, first, label, parse, select, sentence
from parsers.pages.model import PageNotUnderstood

_USER_DATA = re.compile(r'_userdata\["(session_logged_in|user_id)"\]\s*=\s*(-?[0-9]{1,12})\s*;')
_REFRESH_TARGET = re.compile(r"url\s*=\s*['\"]?([^'\"\s]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Notice:
    """The forum's words, and where the page leads: by itself, then by its links."""

    text: str
    refresh: str
    links: tuple[str, ...]


class Page:
    """A parsed page. Posts are cut out of `frame`, so that nothing in them passes for it."""

    def __init__(self, html: bytes, selectors: Selectors = STOCK_THEMES) -> None:
        self.selectors = selectors
        self.frame = parse(html)
        restore_emoji(self.frame)
        self.posts = Posts(self.frame, selectors)

    def has(self, css: str) -> bool:
        return first(self.frame, css) is not None

    @cached_property
    def head(self) -> Head:
        return read_head(select(self.frame, self.selectors.structured_data))

    @property
    def canonical(self) -> str:
        return attribute(first(self.frame, self.selectors.canonical), "href")

    @cached_property
    def _user_data(self) -> dict[str, str]:
        """From the first script that has any, which comes before all that members write."""
        scripts = (script.string or "" for script in select(self.frame, "script"))
        return dict(next(filter(None, map(_USER_DATA.findall, scripts)), []))

    @property
    def is_the_forums(self) -> bool:
        return "session_logged_in" in self._user_data

    @property
    def viewer(self) -> int | None:
        """The member to whom the page was served."""
        member = int(self._user_data.get("user_id", 0))
        return member if self._user_data.get("session_logged_in") == "1" and member > 0 else None

    @property
    def unread_pms(self) -> int:
        sign = first(self.frame, self.selectors.unread_pms)
        if sign is None:
            return 0
        words = f"{attribute(sign, 'title')} {attribute(sign, 'alt')} {label(sign)}"
        count = re.search(r"[0-9]{1,6}", words)
        return int(count[0]) if count else 1

    @cached_property
    def notice(self) -> Notice | None:
        """Widgets look like notices in some themes, so ask only where nothing else is found."""
        selectors = self.selectors
        box = None if self.posts else first(self.frame, selectors.notice)
        if box is None or first(self.frame, selectors.pm, selectors.folder, selectors.posting_form):
            return None
        targets = (
            _REFRESH_TARGET.search(attribute(meta, "content"))
            for meta in select(self.frame, "meta[http-equiv]")
            if attribute(meta, "http-equiv").lower() == "refresh"
        )
        refresh = next((target[1] for target in targets if target), "")
        return Notice(sentence(box), refresh, tuple(addresses(box)))

    def form(self, css: str) -> Form | None:
        form = first(self.frame, css)
        return None if form is None else read_form(form)

    def complaint_about(self, css: str) -> str:
        """What stands above that form. Below it come members' posts."""
        form = first(self.frame, css)
        complaint = first(self.frame, self.selectors.complaint)
        return sentence(complaint) if form and complaint and _precedes(complaint, form) else ""

    def is_not(self, english: str, french: str, selector: str) -> PageNotUnderstood:
        """The error for a page that should have been `english`, with the likeliest cause."""
        if self.notice is not None:
            return PageNotUnderstood(
                f'The forum shows "{self.notice.text}" instead of {english}; check in a browser '
                f"that the account can open that page, and if so set selectors.{selector}.",
                f"Le forum affiche « {self.notice.text} » là où l’on attend {french} ; vérifiez "
                "dans un navigateur que le compte peut ouvrir cette page, et si oui réglez "
                f"selectors.{selector}.",
            )
        if self.viewer is None and self.has(self.selectors.login_form):
            return PageNotUnderstood(
                f"The forum shows a login form instead of {english}; log in and load it again, "
                f"and if that is not enough set selectors.{selector}.",
                f"Le forum demande de se connecter là où l’on attend {french} ; connectez-vous, "
                f"rechargez la page et, si cela ne suffit pas, réglez selectors.{selector}.",
            )
        return PageNotUnderstood(
            f"The page cannot be read as {english} of Forumactif; check the address, or set "
            f"selectors.{selector} for this theme.",
            f"La page ne se lit pas comme {french} de Forumactif ; vérifiez l’adresse, ou réglez "
            f"selectors.{selector} pour ce thème.",
        )


def _precedes(tag: Tag, other: Tag) -> bool:
    return any(earlier is tag for earlier in other.previous_elements)
