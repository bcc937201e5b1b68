import socket
import ssl
from datetime import timedelta

import httpx
import respx

from service.forums import network


def test_certificates_are_loaded_once_and_only_for_https(monkeypatch):
    loads = []
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    monkeypatch.setattr(httpx, "create_ssl_context", lambda: loads.append(1) or context)
    network._context.cache_clear()
    counts = []
    with respx.mock() as mock:
        mock.route(host="forum.test").respond(200)
        for scheme in ("http", "https", "https"):
            with network.Network(timedelta(seconds=60)) as line:
                line.handle_request(httpx.Request("GET", f"{scheme}://forum.test/")).close()
            counts.append(len(loads))
    network._context.cache_clear()
    assert counts == [0, 1, 1]


def test_work_is_done_between_a_request_and_its_answer():
    def answer():
        with listener.accept()[0] as peer:
            assert peer.recv(4096).startswith(b"GET / ")
            peer.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        network.Network(timedelta(seconds=30)) as line,
    ):
        request = httpx.Request("GET", f"http://127.0.0.1:{listener.getsockname()[1]}/")
        network.once_sent(request, answer)
        assert line.handle_request(request).status_code == 204
