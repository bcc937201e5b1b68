"""Boards that stop the herald, each with its own cause; and https."""

import ssl

import httpx
import pytest

from service.forums.engines import connect, dialect_of
from service.forums.errors import Unavailable
from service.forums.interface import Account
from tests.forums.line import PASSWORD, URL

PLAIN = URL.replace("https:", "http:")


def client(site, clock, answer, url=URL, session=None):
    def handle(request):
        return answer(request) or site.transport.handle_request(request)

    account = Account(url, "Héraut", PASSWORD, session or {})
    return connect("phpbb3", account, clock, httpx.MockTransport(handle))


@pytest.mark.parametrize("redirects", [True, False])
@pytest.mark.parametrize("has_a_session", [True, False])
def test_nothing_secret_goes_in_clear_to_a_board_that_offers_https(
    site, clock, herald, redirects, has_a_session
):
    clear = []

    def answer(request):
        if request.url.scheme == "http":
            clear.append(request)
            secure = str(request.url.copy_with(scheme="https"))
            return httpx.Response(301, headers={"Location": secure}) if redirects else None
        return None

    stored = {"owner": f"Héraut @ {PLAIN}", "cookie:a_u": "9", "cookie:a_sid": "secret"}
    client(site, clock, answer, PLAIN, stored if has_a_session else None).list_inbox()
    assert clear
    assert all(one.method == "GET" and "Cookie" not in one.headers for one in clear)


def test_a_board_with_no_https_is_still_served(site, clock, herald):
    def answer(request):
        if request.url.scheme == "https":
            raise httpx.ConnectError("refused")

    assert client(site, clock, answer, PLAIN).me().id == herald


def test_a_refused_certificate_is_named(site, clock):
    def answer(request):
        raise httpx.ConnectError("") from ssl.SSLCertVerificationError()

    with pytest.raises(Unavailable, match="certificate"):
        client(site, clock, answer).me()


def test_a_forced_change_of_password_is_named(site, clock, herald):
    def answer(request):
        if b"i=pm" in request.url.query:
            return httpx.Response(302, headers={"Location": "ucp.php?i=profile&mode=reg_details"})
        return None

    with pytest.raises(Unavailable, match="password is changed"):
        client(site, clock, answer).list_inbox()


@pytest.mark.parametrize(("link", "cause"), [(b"i=none", "turned off"), (b"i=pm", "failing")])
def test_pms_that_are_turned_off_are_told_from_a_failing_server(site, clock, herald, link, cause):
    def answer(request):
        if b"i=pm" in request.url.query:
            return httpx.Response(503)
        if request.url.path.endswith("index.php"):
            html = site.transport.handle_request(request).read()
            return httpx.Response(200, html=html.replace(b"i=pm", link).decode())
        return None

    with pytest.raises(Unavailable, match=cause):
        client(site, clock, answer).list_inbox()


@pytest.mark.parametrize("title", ["Bal", "Joute", "Joute de la Saint-Jean"])
def test_a_title_is_long_enough_for_forumactif(title):
    subject = dialect_of("forumactif", URL).subject(title)
    assert subject.startswith(title)
    assert len(subject) >= 10
    assert (subject == title) is (len(title) >= 10)
