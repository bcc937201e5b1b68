"""Connections to a forum, and the bound on what an answer may unpack to."""

import ssl
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from datetime import timedelta
from functools import cache
from threading import Lock, Thread

import httpx

# Connections to a forum.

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


# Unpacking an answer within a bound on its size, whatever the server sends.

_GZIP = zlib.MAX_WBITS | 16
_PIECE = 2**16


def unpacked(response: httpx.Response) -> Iterator[bytes]:
    """The body in small pieces, at least one for each read, so that the caller can stop in time.

    httpx would unpack each read whole: a thousandfold, and as much again for each further layer.
    """
    packing = response.headers.get("Content-Encoding", "").strip().lower()
    if response.is_stream_consumed:  # a transport has handed it over whole
        yield response.content
    elif packing in ("gzip", "x-gzip"):
        yield from _gunzipped(response.iter_raw())
    elif any(name in packing for name in ("gzip", "deflate", "br", "zstd")):
        raise httpx.DecodingError("packed in a way that was not asked for")
    else:
        yield from response.iter_raw()


def _gunzipped(reads: Iterator[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj(_GZIP)
    for packed in reads:
        try:
            while len(piece := inflater.decompress(packed, _PIECE)) == _PIECE and not inflater.eof:
                yield piece
                packed = inflater.unconsumed_tail
        except zlib.error:
            raise httpx.DecodingError("not gzip") from None
        yield piece
        if inflater.unused_data:  # zlib would hoard all that trails the end
            return
