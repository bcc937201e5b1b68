"""Serving a board on loopback."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from parsers.errors import Explained
from service.practice.forum.app import create_app
from service.practice.forum.board import Board

_HOST = "127.0.0.1"

# It warns whenever a request waits for a thread, as the first may while the threads start.
logging.getLogger("waitress.queue").setLevel(logging.ERROR)


class PortUnavailable(Explained):
    pass


@contextmanager
def serve(board: Board, port: int = 0) -> Iterator[str]:
    """Serve in a thread and yield the forum's address. Port 0 takes any free one."""
    listener = _listen(port)
    channels: dict[int, Any] = {}
    server: Any = create_server(create_app(board), map=channels, sockets=[listener], threads=8)
    stopping = threading.Event()

    def run() -> None:
        # waitress's own `run` can only be stopped by a signal.
        while not stopping.is_set():
            wasyncore.loop(timeout=1, map=channels, count=1)

    thread = threading.Thread(target=run, name="practice-forum", daemon=True)
    thread.start()
    try:
        yield f"http://{_HOST}:{listener.getsockname()[1]}/"
    finally:
        server.task_dispatcher.shutdown()
        stopping.set()
        server.pull_trigger()
        thread.join()
        wasyncore.close_all(channels)


def _listen(port: int) -> socket.socket:
    if 0 <= port <= 65535:
        try:
            return socket.create_server((_HOST, port))
        except OSError:
            pass
    raise PortUnavailable(
        f"The practice forum cannot listen on port {port}; choose another port.",
        f"Le forum d’exercice ne peut pas écouter sur le port {port} ; choisissez-en un autre.",
    )
