"""What may come back in place of a forum's page."""

import httpx
import pytest

from service.forums.errors import Unavailable

WALL = "<html><body><form id='challenge-form'>Un instant…</form></body></html>"
WALLS = {
    "forbidden": httpx.Response(403, text="Forbidden"),
    "Cloudflare": httpx.Response(200, html=WALL),
    "Anubis": httpx.Response(200, html="<html><script id='anubis_challenge'></script></html>"),
}
BAD_ANSWERS = {
    "timeout": httpx.ReadTimeout("timed out"),
    "hang-up": httpx.RemoteProtocolError("closed"),
    "500": httpx.Response(500),
    "504": httpx.Response(504, html="<html><body>Gateway Timeout</body></html>"),
    "blank": httpx.Response(200),
    "cut short": httpx.Response(200, html="<html><body><div id='message'>"),
    "another site": httpx.Response(200, html="<html><body>Domaine à vendre</body></html>"),
    "redirect": httpx.Response(302, headers={"Location": "https://elsewhere.test/"}),
    **WALLS,
}


def failure_of(action, *arguments):
    with pytest.raises(Unavailable) as caught:
        action(*arguments)
    assert caught.value.french != caught.value.english
    return caught.value
