"""The engines that the herald can play on. Clients are imported only when one is needed."""

from typing import TYPE_CHECKING

from parsers.pages.engines import UnknownEngine
from service.clock import Clock
from service.forums.interface import Account, Dialect, Forum
from service.forums.phpbb3.dialect import Phpbb3Dialect

if TYPE_CHECKING:
    import httpx


def dialect_of(engine: str, url: str) -> Dialect:
    if engine == "phpbb3":
        return Phpbb3Dialect(url)
    raise UnknownEngine.named(engine)


def connect(
    engine: str, account: Account, clock: Clock, transport: "httpx.BaseTransport | None" = None
) -> Forum:
    """A client for the account. It makes no request until it is asked something."""
    if engine == "phpbb3":
        from service.forums.phpbb3.client import Phpbb3Forum
        from service.forums.web import Browser

        return Phpbb3Forum(account, Browser(account, clock, transport), clock)
    raise UnknownEngine.named(engine)
