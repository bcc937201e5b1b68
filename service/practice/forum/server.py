"""Serving a board on loopback."""

from collections.abc import Iterator
from contextlib import contextmanager

from service.practice.forum.app import create_app
from service.practice.forum.board import Board
from service.serving import LOOPBACK, listen, serving


@contextmanager
def serve(board: Board, port: int = 0) -> Iterator[str]:
    """Serve in a thread and yield the forum's address. Port 0 takes any free one."""
    listener = listen(LOOPBACK, port)
    with serving(create_app(board), listener):
        yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
