"""What all pages share: who is logged in, notices, forms, and posts cut out of the frame."""

import codecs
import re
from datetime import datetime
from functools import cached_property

from bs4 import Tag

from parsers.pages.dates import Shown
from parsers.pages.forms import FormPage, read_form
from parsers.pages.forumactif.blocks import Posts
from parsers.pages.forumactif.body import flatten, restore_emoji
from parsers.pages.forumactif.head import Head, read_head
from parsers.pages.forumactif.links import SECTION, TOPIC, addresses, place_in, post_in
from parsers.pages.forumactif.selectors import Selectors
from parsers.pages.forumactif.signs import SIGNS
from parsers.pages.forumactif.times import read_time
from parsers.pages.markup import attribute, first, label, lines, select, sentence
from parsers.pages.model import PageNotUnderstood
from parsers.pages.phpbb2.family import FamilyPage
from parsers.pages.theme import Theme

_USER_DATA = re.compile(r'_userdata\["(session_logged_in|user_id)"\]\s*=\s*(-?[0-9]{1,12})\s*;')
_CLOCK = re.compile(r"\s*(?:La date/heure actuelle|Current date/time)")
_SUCCESS = re.compile(
    r"enregistré avec succès|\ba (?:bien )?été envoyé|entered successfully|has been sent"
)
_FLOOD = re.compile(r"si peu de temps|so soon after|flood", re.IGNORECASE)


class Page(FamilyPage):
    """A page served at `now`."""

    selectors: Selectors
    signs = SIGNS
    login_sign = '_userdata["session_logged_in"] = 1'

    def __init__(self, html: bytes, theme: Theme, now: datetime, served_as: str = "") -> None:
        self.theme, self.now, self.zone = theme, now, theme.zone
        self.selectors = Selectors(**theme.selectors)
        # The mark overrules whatever charset a theme declares.
        self.html = codecs.BOM_UTF8 + html if served_as.lower() == self.charset else html
        self.frame = self.whole_tree()
        self.posts = Posts(self.frame, self.selectors)

    def whole_tree(self) -> Tag:
        tree = super().whole_tree()
        flatten(tree)
        restore_emoji(tree)
        return tree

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
    def is_logged_in(self) -> bool:
        return self.viewer is not None

    @property
    def unread_pms(self) -> int:
        sign = first(self.frame, self.selectors.unread_pms)
        if sign is None:
            return 0
        words = f"{attribute(sign, 'title')} {attribute(sign, 'alt')} {label(sign)}"
        count = re.search(r"[0-9]{1,6}", words)
        return int(count[0]) if count else 1

    @property
    def shows_messages(self) -> bool:
        # A theme need not mark its posts, but only a topic has this in its head.
        return bool(self.posts) or self.has(self.selectors.pm) or self.head.total is not None

    @cached_property
    def _notice_box(self) -> Tag | None:
        """No theme gives it a class of its own, so there is none where anything else is found."""
        selectors = self.selectors
        contents = (selectors.posting_field, selectors.folder_field, selectors.member_field)
        if self.shows_messages or any(map(self.has, (*contents, selectors.row_title))):
            return None
        return first(self.frame, selectors.notice)

    @property
    def notice(self) -> str | None:
        return None if self._notice_box is None else sentence(self._notice_box)

    @property
    def turns_back(self) -> bool:
        return _FLOOD.search(self.notice or "") is not None

    @property
    def success_address(self) -> str | None:
        """Refusals may lead somewhere too: without its wording, only a refresh to a post counts."""
        if self._notice_box is None or self.turns_back:
            return None
        ways = [target] if (target := self.refreshes_to) else []
        if _SUCCESS.search(self.notice or ""):
            ways += addresses(self._notice_box)
            return next(filter(post_in, ways), ways[0] if ways else None)
        return next(filter(post_in, ways), None)

    def form(self, field: str) -> FormPage | None:
        """Its complaint is above the field: below come members' posts."""
        control = first(self.frame, field)
        form = None if control is None else control.find_parent("form")
        if control is None or form is None:
            return None
        complaint = first(self.frame, self.selectors.complaint)
        is_above = any(earlier is complaint for earlier in control.previous_elements)
        captcha = first(form, self.selectors.captcha) is not None
        # Beside a PM's recipient, there is a blank for one more.
        for blank in list(select(form, 'input[name="username[]"]')):
            if not attribute(blank, "value"):
                blank.extract()
        return FormPage(read_form(form), sentence(complaint) if is_above else "", captcha)

    def read_date(self, text: str) -> Shown:
        return read_time(text, self.theme, self.now)

    def clock(self) -> Shown | None:
        shown = lines(self.frame.descendants)
        return next((self.read_date(line) for line in shown if _CLOCK.match(line)), None)

    def _asks_to_log_in(self) -> bool:
        # Many themes offer guests a login form on every page.
        is_listing = place_in(self.canonical, TOPIC) or place_in(self.canonical, SECTION)
        return not (self.is_logged_in or is_listing) and self.has(self.selectors.login_field)

    def _unknown_theme(self, english: str, french: str, setting: str) -> PageNotUnderstood:
        return PageNotUnderstood(
            f"The page cannot be read as {english} of Forumactif; check the address, then run "
            f"`heraut doctor --post`, which learns the theme, or set {setting}.",
            f"La page ne se lit pas comme {french} de Forumactif ; vérifiez l’adresse, puis lancez "
            f"« heraut doctor --post », qui apprend le thème, ou réglez {setting}.",
        )
