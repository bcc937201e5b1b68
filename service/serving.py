"""Serving a web application from a thread, with waitress."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from parsers.errors import Explained, _

LOOPBACK = "127.0.0.1"

# It warns whenever a request waits for a thread, as the first may while the threads start.
logging.getLogger("waitress.queue").setLevel(logging.ERROR)


class PortUnavailable(Explained):
    pass


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if 0 <= port <= 65535:
        try:
            return socket.create_server((host, port), family=family)
        except OSError:
            pass
    raise PortUnavailable(
        _("Port {port} of {host} is taken or forbidden; choose another port.", port=port, host=host)
    )


@contextmanager
def serving(app: WSGIApplication, listener: socket.socket, **settings: Any) -> Iterator[None]:
    channels: dict[int, Any] = {}
    server: Any = create_server(app, map=channels, sockets=[listener], threads=8, **settings)
    stopping = threading.Event()

    def run() -> None:
        # waitress's own `run` can only be stopped by a signal.
        while not stopping.is_set():
            wasyncore.loop(timeout=1, map=channels, count=1)

    thread = threading.Thread(target=run, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown()
        stopping.set()
        server.pull_trigger()
        thread.join()
        wasyncore.close_all(channels)
