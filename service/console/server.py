"""Serving the console."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from parsers.errors import located
from service.console.app import create_app
from service.console.relay_intake import LARGEST_PAGE
from service.serving import PortUnavailable, listen, serving
from service.worker.herald import Herald


@contextmanager
def serve(herald: Herald, listener: socket.socket | None = None) -> Iterator[str]:
    """Serve in a thread, and yield the address at which arbiters reach it."""
    settings = herald.config.console
    try:
        listener = listener or listen(settings.host, settings.port)
    except PortUnavailable as error:
        raise located("console.port", error) from None
    prefix = urlsplit(settings.address).path.rstrip("/")
    # Past this, waitress refuses by itself; short of it, the console explains.
    most = 2 * LARGEST_PAGE
    with serving(create_app(herald), listener, url_prefix=prefix, max_request_body_size=most):
        yield settings.address
