"""What the pages of every engine share."""

import re
from abc import ABC, abstractmethod

from bs4 import Tag

from parsers.pages.markup import attribute, first, parse, select
from parsers.pages.model import PageNotUnderstood
from parsers.pages.structure.signs import Signs

_REFRESH_TARGET = re.compile(r"url\s*=\s*['\"]?([^'\"\s]+)", re.IGNORECASE)


class BasePage(ABC):
    """Members' markup is cut out of `frame`, so that it cannot pass for the forum's."""

    html: bytes
    frame: Tag
    signs: Signs
    # That in which its forms are sent back.
    charset = "utf-8"

    @property
    @abstractmethod
    def notice(self) -> str | None:
        """The forum's words, when the page is nothing but a notice or a refusal."""

    @property
    @abstractmethod
    def unread_pms(self) -> int: ...

    @property
    def refreshes_to(self) -> str | None:
        """Where the page leads by itself, as notices of success do."""
        metas = select(self.frame, "meta[http-equiv=refresh i]")
        targets = (_REFRESH_TARGET.search(attribute(meta, "content")) for meta in metas)
        return next((target[1] for target in targets if target), None)

    def whole_tree(self) -> Tag:
        """Afresh, with nothing cut out."""
        return parse(self.html)

    def has(self, css: str) -> bool:
        return first(self.frame, css) is not None

    def is_not(self, english: str, french: str, selector: str = "") -> PageNotUnderstood:
        """The error for a page that should have been `english`, with the likeliest cause."""
        if self.notice is not None:
            return PageNotUnderstood(
                f'The forum shows "{self.notice}" instead of {english}; check in a browser that '
                "the account can open that page.",
                f"Le forum affiche « {self.notice} » là où l’on attend {french} ; vérifiez dans "
                "un navigateur que le compte peut ouvrir cette page.",
            )
        if self._asks_to_log_in():
            return PageNotUnderstood(
                f"The forum shows its login form instead of {english}; log in and load it again.",
                f"Le forum demande de se connecter là où l’on attend {french} ; connectez-vous et "
                "rechargez la page.",
            )
        setting = f"selectors.{selector}" if selector else "selectors"
        return self._unknown_theme(english, french, setting)

    @abstractmethod
    def _asks_to_log_in(self) -> bool: ...

    @abstractmethod
    def _unknown_theme(self, english: str, french: str, setting: str) -> PageNotUnderstood: ...
