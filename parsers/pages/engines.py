"""The engines whose pages can be read. Each is imported when needed, since it loads bs4."""

from dataclasses import fields
from datetime import datetime
from importlib import import_module
from typing import Protocol, cast

from parsers.errors import Explained
from parsers.pages.model import Post, PrivateMessage
from parsers.pages.theme import Theme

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
            f"There is no forum engine named {engine!r}; choose among: {known}.",
            f"Aucun moteur de forum ne s’appelle « {engine} » ; choisissez parmi : {known}.",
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
