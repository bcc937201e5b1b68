"""Connections to a forum."""

import ssl
from collections.abc import Callable
from concurrent.futures import Future
from datetime import timedelta
from functools import cache
from threading import Lock, Thread

import httpx

_loading = Lock()


class Overdue(httpx.TimeoutException):
    pass


class Network(httpx.BaseTransport):
    """httpx bounds each silence, so headers that come a byte at a time would hold it for days."""

    def __init__(self, patience: timedelta) -> None:
        self._patience = patience.total_seconds()
        self._lines: dict[str, httpx.HTTPTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        line, answer = self._line(request.url.scheme), Future[httpx.Response]()

        def ask() -> None:
            try:
                answer.set_result(line.handle_request(request))
            except Exception as error:
                answer.set_exception(error)

        Thread(target=ask, daemon=True).start()
        try:
            return answer.result(self._patience)
        except TimeoutError:
            # Closing its socket ends the thread, and keeps a form from being sent any later.
            self.close()
            raise Overdue("no headers in time") from None

    def close(self) -> None:
        while self._lines:
            self._lines.popitem()[1].close()

    def _line(self, scheme: str) -> httpx.HTTPTransport:
        if scheme not in self._lines:
            with _loading:
                context = _context(is_secure=scheme == "https")
            self._lines[scheme] = httpx.HTTPTransport(verify=context)
        return self._lines[scheme]


def once_sent(request: httpx.Request, work: Callable[[], None]) -> None:
    """Have `work` done between sending the request and waiting for its answer."""

    def trace(event: str, _: object) -> None:
        if event.endswith(".receive_response_headers.started"):
            work()

    request.extensions["trace"] = trace


@cache
def _context(*, is_secure: bool) -> ssl.SSLContext:
    """Certificates are slow to load, and large: once for the process, and not for plain http."""
    return httpx.create_ssl_context() if is_secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
