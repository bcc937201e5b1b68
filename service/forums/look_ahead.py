"""Parsing a page while the forum makes the next one. There is still one request at a time."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TypeVar

from service.forums.web import Answer, Browser

# Parsing counts against the time allowed to the next answer, so a huge page is parsed apart.
_LARGEST_BYTES = 1_000_000

Read = TypeVar("Read")


class LookAhead:
    """For a single reading, so that no page is kept until it is stale."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._early: dict[str, Answer] = {}

    def get(
        self, address: str, then: str | None, read: Callable[[Answer], Read | None]
    ) -> Read | None:
        """`then` is a guess at the next address.

        `read` makes no request. It gives None for a page that was served to a guest, as the
        following one then was too.
        """
        answer = self._early.get(address) or self._browser.get(address)
        self._early = {}
        if then is None or len(answer.body) > _LARGEST_BYTES:
            return read(answer)
        reading = cache(lambda: read(answer))

        def meanwhile() -> None:
            with suppress(Exception):  # raised again below, outside the request
                reading()

        following = self._browser.get(then, meanwhile=meanwhile)
        if reading() is not None:
            self._early = {then: following}
        return reading()
