"""The engines whose pages can be read."""

from collections.abc import Callable

from parsers.errors import Explained
from parsers.pages.model import Post


def _read_phpbb3(html: bytes) -> list[Post]:
    from parsers.pages.phpbb3.page import Page
    from parsers.pages.phpbb3.topic import read_entries

    return [entry.post for entry in read_entries(Page(html)) if not entry.deleted]


# Each reader imports its own parser, so that naming the engines does not load bs4.
_READERS: dict[str, Callable[[bytes], list[Post]]] = {"phpbb3": _read_phpbb3}
ENGINES = tuple(_READERS)


class UnknownEngine(Explained):
    @classmethod
    def named(cls, engine: str) -> "UnknownEngine":
        known = ", ".join(ENGINES)
        return cls(
            f"There is no forum engine named {engine!r}; choose among: {known}.",
            f"Aucun moteur de forum ne s’appelle « {engine} » ; choisissez parmi : {known}.",
        )


def read_saved_topic(engine: str, html: bytes) -> list[Post]:
    """The posts on one page of a topic. Raises `UnknownEngine` or `PageNotUnderstood`."""
    if engine not in _READERS:
        raise UnknownEngine.named(engine)
    return _READERS[engine](html)
