"""The engines that the herald can play on. Each is imported when first needed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from parsers.pages.engines import check_known
from service.clock import Clock
from service.forums.dialect import Dialect
from service.forums.interface import Account, Forum

if TYPE_CHECKING:
    import httpx


def dialect_of(engine: str, url: str) -> Dialect:
    dialect: Dialect = _part(engine, "dialect", "Dialect")(url)
    return dialect


def connect(
    engine: str, account: Account, clock: Clock, transport: "httpx.BaseTransport | None" = None
) -> Forum:
    """A client for the account. It makes no request until it is asked something."""
    from service.forums.web import Browser

    client = _part(engine, "client", "Forum")
    forum: Forum = client(account, Browser(account, clock, transport), clock)
    return forum


def _part(engine: str, module: str, kind: str) -> Any:
    """Such as `Phpbb3Dialect`, in `phpbb3/dialect.py`."""
    found = import_module(f"service.forums.{check_known(engine)}.{module}")
    return getattr(found, engine.capitalize() + kind)
