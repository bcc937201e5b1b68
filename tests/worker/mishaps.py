"""What befalls a herald and its forum, at random but from a seed."""

from collections import Counter
from contextlib import contextmanager

import httpx
from sqlalchemy import event
from sqlalchemy.orm import Session


class Crash(BaseException):
    """Like a kill, it gets past every `except Exception`."""


@contextmanager
def at_each_commit(action):
    moments = ("before_commit", "after_commit")
    for moment in moments:
        event.listen(Session, moment, action)
    try:
        yield
    finally:
        for moment in moments:
            event.remove(Session, moment, action)


class Mishaps:
    """Stands between the herald and the forum. `seen` counts what it has done."""

    def __init__(self, board, pick, rate):
        self.seen, self.ways = Counter(), Counter()
        self.rate = rate
        self.is_down = False
        self._board = board
        self._pick = pick

    def around_request(self, request, send):
        if self.is_down:
            return httpx.Response(503)
        is_write = request.method == "POST" and b"message" in request.read()
        kinds = ["timeout", "logout", "restart"]
        kinds += ["timeout after a write", "5xx after a write"] * 3 if is_write else []
        kind = self._draw(kinds, self.rate * (3 if is_write else 1))
        if kind == "timeout":
            raise httpx.ReadTimeout("")
        if kind == "logout":
            self._board.expire_sessions(keys_too=True)
        response = send(request)
        response.read()
        if kind == "restart":
            raise Crash
        if kind == "timeout after a write":
            raise httpx.ReadTimeout("")
        return httpx.Response(504) if kind == "5xx after a write" else response

    def around_commit(self, _):
        if self._draw(["restart"], self.rate / 10):
            raise Crash

    def _draw(self, kinds, chance):
        """The rarest so far, so that a short run meets them all."""
        if self._pick.random() >= chance:
            return None
        kind = min(self._pick.sample(kinds, len(kinds)), key=self.seen.__getitem__)
        self.seen[kind] += 1
        return kind
