"""The engines whose pages can be read, each imported when needed, and those that are only named."""

import re
from dataclasses import fields
from datetime import datetime
from importlib import import_module
from typing import Protocol, cast

from parsers.errors import Explained, _
from parsers.pages.model import PageNotUnderstood, Post, PrivateMessage, Theme

# The engines whose pages can be read. Each is imported when needed, since it loads bs4.

ENGINES = {
    "phpbb3": "phpBB 3.3",
    "mybb": "MyBB 1.8",
    "phpbb2": "phpBB 2",
    "forumactif": "Forumactif",
}


class SavedPages(Protocol):
    """The module `saved` of an engine: pages out of any session, served at `now`.

    Readers raise `PageNotUnderstood`.
    """

    def recognises(self, html: bytes) -> bool:
        """Whether this engine served the page, whatever it shows and to whomever."""

    def read_topic(self, html: bytes, theme: Theme, now: datetime) -> list[Post]: ...

    def read_pm(self, html: bytes, theme: Theme, now: datetime) -> PrivateMessage:
        """Its id is 0 if the page does not give it."""


class UnknownEngine(Explained):
    @classmethod
    def named(cls, engine: str) -> "UnknownEngine":
        known = ", ".join(ENGINES)
        return cls(
            _(
                "There is no forum engine named {engine!r}; choose among: {known}.",
                engine=engine,
                known=known,
            )
        )


def check_known(engine: str) -> str:
    if engine not in ENGINES:
        raise UnknownEngine.named(engine)
    return engine


def saved_pages(engine: str) -> SavedPages:
    return cast(SavedPages, import_module(f"parsers.pages.{check_known(engine)}.saved"))


def selector_names(engine: str) -> list[str]:
    module = import_module(f"parsers.pages.{check_known(engine)}.selectors")
    return [selector.name for selector in fields(module.Selectors)]


# Engines that the herald does not have, by what each writes into its pages whatever the theme.

# All within a tag, since a member's text may name any of them.
_MARKS = {
    "XenForo": rb"<html[^<>]*(?:id=.(?:XF|XenForo)\b|data-xf=)|<input[^<>]*name=._xfToken",
    "Discourse": rb"<meta[^<>]*(?:content=.Discourse |name=.discourse[_/])",
    "Invision Community": (
        rb"<\w+[^<>]*(?:\bdata-ips[a-z]|class=.[^<>\"']*\bips(?:App|Layout|Type)|id=.ipbwrapper)"
        rb"|<body[^<>]*id=.ipboard_body"
    ),
    "SMF": (
        rb"<script[^<>]*>[^<]*(?:<!-- *<!)?[^<]*\bsmf_(?:theme_url|scripturl)"
        rb"|<a[^<>]*href=.https?://www\.simplemachines\.org[^<>]*title="
        rb"|<\w+[^<>]*/Themes/default/(?:scripts/)?script\.js"
    ),
    "vBulletin": rb"<(?:meta|html|script|link)[^<>]*(?:content=.vBulletin|[\"'/]vbulletin[-_])",
}


def other_engine(html: bytes) -> PageNotUnderstood | None:
    """None for a page of ours in a theme that imitates one of them."""
    if any(saved_pages(engine).recognises(html) for engine in ENGINES):
        return None
    names = (name for name, mark in _MARKS.items() if re.search(mark, html, re.IGNORECASE))
    if (name := next(names, None)) is None:
        return None
    return PageNotUnderstood(
        _(
            "This page is of {name}, which the herald cannot read. Games can still be played "
            "there through the relay, where an arbiter carries the messages: see "
            "docs/engines/manual.md.",
            name=name,
        )
    )
