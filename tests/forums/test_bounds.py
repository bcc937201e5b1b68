"""A server that would keep the herald waiting, or fill its memory."""

import gzip
import socket
import tracemalloc
from contextlib import closing, suppress
from datetime import timedelta
from threading import Event, Thread

import httpx
import pytest

from service.forums import web
from service.forums.errors import Unavailable, Uncertain
from service.forums.interface import Account
from tests.forums.line import URL


def served(clock, packed, packing="gzip", size=2**20):
    def answer(request):
        reads = (packed[start : start + size] for start in range(0, len(packed), size))
        return httpx.Response(200, headers={"Content-Encoding": packing}, content=reads)

    return web.Browser(Account(URL, "Héraut", ""), clock, httpx.MockTransport(answer)).get("").body


@pytest.mark.parametrize("size", [7, 2**20])
@pytest.mark.parametrize("length", [0, 2**16, 2**17 + 1])
def test_a_packed_page_comes_whole(clock, length, size):
    page = (b"Oyez, oyez ! " * length)[:length]
    assert served(clock, gzip.compress(page) + b"\n", size=size) == page


def test_a_bomb_is_stopped_while_it_is_unpacked(clock, monkeypatch):
    monkeypatch.setattr(web, "MAX_PAGE_BYTES", 1_000_000)
    bomb = gzip.compress(bytes(30_000_000))
    tracemalloc.start()
    with pytest.raises(Unavailable) as raised:
        served(clock, bomb)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "over 1 MB" in raised.value.english
    assert peak < 3_000_000


@pytest.mark.parametrize("packing", ["gzip, gzip", "deflate"])
def test_no_other_packing_is_opened(clock, packing):
    with pytest.raises(Unavailable):
        served(clock, gzip.compress(gzip.compress(b"Oyez")), packing)


@pytest.mark.parametrize("writes", [False, True])
def test_headers_that_drip_are_given_up_and_the_line_is_closed(clock, monkeypatch, writes):
    monkeypatch.setattr(web, "MAX_RESPONSE_TIME", timedelta(seconds=0.3))
    hung_up = Event()

    def drip(listener):
        with listener.accept()[0] as line, suppress(OSError):
            line.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while not hung_up.wait(0.02):
                line.sendall(b"z")
        hung_up.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=drip, args=[listener], daemon=True).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        with closing(web.Browser(Account(url, "Héraut", ""), clock)) as browser:
            with pytest.raises(Unavailable) as raised:
                browser.post(url, "", {}) if writes else browser.get("")
            assert hung_up.wait(30)
    assert "to send a page" in raised.value.english
    assert isinstance(raised.value, Uncertain) == writes
