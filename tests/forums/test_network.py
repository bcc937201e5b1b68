import ssl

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
            with network.Network() as line:
                line.handle_request(httpx.Request("GET", f"{scheme}://forum.test/")).close()
            counts.append(len(loads))
    network._context.cache_clear()
    assert counts == [0, 1, 1]
