"""A bad line or a bad server. respx plays the fault; the practice forum answers the rest."""

import gzip
import logging
import traceback
from contextlib import closing

import httpx
import pytest
import respx

from service.forums import web
from service.forums.engines import connect
from service.forums.errors import LoginRefused, OutOfReach, Unavailable, Uncertain
from service.forums.interface import Account
from service.practice.forum.app import create_app, serve
from tests.forums.faults import WALL, failure_of
from tests.forums.line import GIF, PASSWORD, Line


class Server:
    def __init__(self, board):
        self._forum = httpx.WSGITransport(create_app(board))
        self.faults = respx.Router(assert_all_called=False, assert_all_mocked=True)

    def answer(self, request):
        try:
            return self.faults.handler(request)
        except respx.models.AllMockedAssertionError:
            return self.honestly(request)

    def honestly(self, request):
        return self._forum.handle_request(request)

    def rewriting(self, *replacements):
        def answer(request):
            response = self.honestly(request)
            html = response.read().decode()
            for old, new in replacements:
                html = html.replace(old, new)
            return httpx.Response(response.status_code, headers=response.headers, text=html)

        return answer


@pytest.fixture
def server(board):
    return Server(board)


@pytest.fixture
def line(server):
    return Line(httpx.MockTransport(server.answer))


def play(outcome):
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@pytest.mark.parametrize(
    "outcome",
    [
        httpx.ConnectError("refused"),
        httpx.ConnectTimeout("timed out"),
        httpx.Response(429),
        httpx.Response(403, headers={"cf-mitigated": "challenge"}),
    ],
    ids=["refused", "no connection", "429", "challenge"],
)
def test_a_write_that_never_reached_the_forum_is_not_uncertain(forum, server, topic, outcome):
    server.faults.post().mock(side_effect=lambda request: play(outcome))
    assert type(failure_of(forum.reply, topic, "Résultat")) is Unavailable


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Tue, 02 Mar 2027 20:10:00 GMT", 300),
        ("Tue, 02 Mar 2027 19:00:00 GMT", 0),
        ("9" * 30, web.MAX_RETRY_AFTER),
        ("soon", None),
    ],
)
@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_passed_on(forum, server, status, header, seconds):
    headers = {"Retry-After": header, "Date": "Tue, 02 Mar 2027 20:05:00 GMT"}
    server.faults.get().respond(status, headers=headers)
    assert failure_of(forum.list_inbox).retry_after == seconds


def test_a_refusal_without_a_link_is_still_not_sent_twice(new_client, server, board, line, herald):
    server.faults.post().mock(side_effect=server.rewriting(("<a ", "<i "), ("</a>", "</i>")))
    with pytest.raises(LoginRefused, match="bon mot de passe"):
        new_client(password="faux").me()
    assert (line.passwords_sent("faux"), board.members[herald].failed_logins) == (1, 1)


def test_a_ban_is_a_refused_login(new_client, server):
    ban = "<html><body><div id='message'><p>Vous êtes banni.</p></div></body></html>"
    server.faults.post().respond(html=ban)
    with pytest.raises(LoginRefused, match="banni"):
        new_client().me()


@pytest.mark.parametrize(
    "elsewhere",
    ["https://elsewhere.test/", "//forum.test.elsewhere.test/", "http://forum.test/", "//[bad"],
)
def test_nothing_is_sent_to_another_host(new_client, server, line, elsewhere):
    rewritten = server.rewriting(('action="ucp.php', f'action="{elsewhere}ucp.php'))
    redirect = httpx.Response(302, headers={"Location": elsewhere})
    for answer in (rewritten, lambda request: redirect):
        server.faults.get().mock(side_effect=answer)
        line.requests.clear()
        assert "leads away" in failure_of(new_client().me).english
        assert [str(sent.url) for sent in line.requests] == [
            "https://forum.test/ucp.php?mode=login"
        ]


def test_redirects_on_the_forum_are_followed_without_their_sid(forum, server, line, topic):
    moved = server.faults.get(params__contains={"sk": "t"})
    moved.respond(301, headers={"Location": f"/viewtopic.php?sid=5ec2e7&t={topic}"})
    assert len(forum.read_topic(topic).posts) == 1
    assert line.requests[-1].url.query == b"t=1"

    moved.respond(302, headers={"Location": "viewtopic.php?sk=t"})
    assert "without end" in failure_of(forum.read_topic, topic).english


def test_requests_are_honest_and_compressed(forum, server, line, topic):
    def compressed(request):
        page = gzip.compress(server.honestly(request).read())
        return httpx.Response(200, headers={"Content-Encoding": "gzip"}, content=page)

    server.faults.get().mock(side_effect=compressed)
    assert forum.read_topic(topic).posts[0].text == "Oyez"
    [request] = line.requests
    assert request.headers["Accept-Encoding"] == "gzip"
    assert request.headers["User-Agent"].startswith("Heraut (")


def test_an_endless_or_trickling_page_is_given_up(forum, server, clock):
    def endless(chunk, pause):
        while True:
            clock.sleep(pause)
            yield chunk

    for chunk, pause, word in ((b" " * 2**20, 0, "32 MB"), (b" ", 5, "60 s")):
        server.faults.get().mock(side_effect=[httpx.Response(200, content=endless(chunk, pause))])
        assert word in failure_of(forum.list_inbox).english


def test_a_key_that_comes_with_a_failure_is_kept(forum, server, board, line):
    def renew_then_fail(request):
        response = server.honestly(request)
        response.close()
        return httpx.Response(500, headers=response.headers)

    board.expire_sessions()
    server.faults.get().mock(side_effect=renew_then_fail)
    failure_of(forum.list_inbox)
    server.faults.clear()
    assert forum.list_inbox().ids == []
    assert line.passwords_sent() == 0


def test_a_new_theme_on_one_page_fails_the_whole_read(forum, server, board, topic, player):
    for _ in range(15):
        board.reply(topic, player, "Je passe.")
    restyled = server.rewriting(('class="post"', 'class="billet"'), ('"content"', '"lice"'))
    server.faults.get(params__contains={"start": "0"}).mock(side_effect=restyled)
    assert "prosilver" in failure_of(forum.read_topic, topic).english


def test_a_post_that_the_theme_hides_fails_the_read(forum, server, board, topic, player):
    board.reply(topic, player, "Mon ordre")
    server.faults.get().mock(side_effect=server.rewriting(('class="post" id="p2"', "")))
    assert "do not join up" in failure_of(forum.read_topic, topic).english


def test_a_moderators_view_leaves_out_what_others_cannot_see(forum, server, board, topic, player):
    for text in ("Supprimé", "En attente", "Visible"):
        board.reply(topic, player, text)
    view = server.rewriting(
        ('"post" id="p2"', '"post deleted" id="p2"'),
        ('id="p3">', 'id="p3"><p class="post-notice unapproved"></p>'),
    )
    server.faults.get().mock(side_effect=view)
    assert [post.text for post in forum.read_topic(topic).posts] == ["Oyez", "Visible"]


def test_a_pm_that_one_order_hides_is_found_in_another(forum, server, board, herald, player):
    pms = [board.send_pm(player, herald, "Ordre", "tête").id for _ in range(30)]
    tie = server.rewriting(('value="26"', 'value="25"'))
    server.faults.get(params__contains={"sk": "a"}).mock(side_effect=tie)
    assert forum.list_inbox().ids == pms


def test_a_pm_with_no_exact_time_names_the_setting(forum, server, board, herald, player):
    pm = board.send_pm(player, herald, "Ordre", "tête")
    server.faults.get().mock(side_effect=server.rewriting(("[quote=", "")))
    assert "date format" in failure_of(forum.read_pm, pm.id).english


def test_the_pm_of_a_deleted_member_does_not_block_the_inbox(forum, server, board, herald, player):
    pm = board.send_pm(player, herald, "Ordre", "tête")
    link = f'<a class="username" href="memberlist.php?mode=viewprofile&amp;u={player}">Aliénor</a>'
    view = server.rewriting((link, '<span class="username">Anonymous</span>'), ("[quote=", ""))
    server.faults.get().mock(side_effect=view)
    assert forum.read_pm(pm.id).author_id is None


def test_losing_the_right_to_read_pms_is_not_a_withdrawal(forum, server):
    refusal = "<html><body><div id='message'><p>Interdit.</p></div></body></html>"
    server.faults.get().respond(403, html=refusal)
    assert "Interdit" in failure_of(forum.read_pm, 1).english


def test_a_deletion_that_did_not_happen_is_an_error(forum, server, board, herald, player):
    pm = board.send_pm(player, herald, "Ordre", "tête")
    server.faults.post().mock(side_effect=server.rewriting(('value="Oui"', 'value="Yes"')))
    assert "did not delete" in failure_of(forum.delete_pms, [pm.id]).english


def test_no_secret_reaches_a_log_over_real_sockets(board, clock, herald, player, saved, caplog):
    caplog.set_level(logging.DEBUG)
    with serve(board) as url:
        account = Account(url, "Héraut", PASSWORD, save_session=saved.update)
        with closing(connect("phpbb3", account, clock)) as forum:
            forum.send_pm(player, "Votre rôle", "Le loup")
    assert secrets_in(caplog.text, saved) == []


def test_no_secret_reaches_an_error(new_client, server, saved, topic):
    def blurt(request):
        raise httpx.ReadError(f"{request.headers['Cookie']} {request.content!r}")

    forum = new_client()
    forum.read_topic(topic)
    server.faults.post().mock(side_effect=blurt)
    told = "".join(traceback.format_exception(failure_of(forum.reply, topic, "Résultat")))
    assert secrets_in(told, saved) == []


def secrets_in(text, session):
    secrets = [PASSWORD, session["cookie:exercice_sid"], session["cookie:exercice_k"]]
    return [secret for secret in secrets if secret in text]


@pytest.fixture
def download(server):
    return server.faults.get(path="/download/file.php")


@pytest.mark.parametrize(
    "answer",
    [
        httpx.ReadTimeout("timed out"),
        httpx.Response(503, content=GIF),
        httpx.Response(206, content=GIF),
        httpx.Response(404, html="<html><body>Not Found</body></html>"),
        httpx.Response(200, html=WALL),
        httpx.Response(302, headers={"Location": "file.php?id=1"}),
    ],
)
def test_a_bad_answer_is_no_attachment(forum, download, answer):
    download.side_effect = [answer] * (web.MAX_REDIRECTS + 1)
    assert not isinstance(failure_of(forum.read_attachment, 1), Uncertain)


@pytest.mark.parametrize("place", ["https://cdn.test/a.gif", "//forum.test:8443/a.gif"])
def test_an_attachment_is_not_followed_off_the_host(forum, download, line, place):
    download.respond(302, headers={"Location": place})
    assert "leads away" in failure_of(forum.read_attachment, 1).english
    assert len(line.requests) == 1


def test_an_attachment_is_followed_on_the_host_and_typed_by_its_bytes(forum, download, server):
    download.respond(302, headers={"Location": "../files/59_ab"})
    server.faults.get(path="/files/59_ab").respond(content=GIF, content_type="image/svg+xml")
    assert forum.read_attachment(1).media_type == "image/gif"


def test_a_file_served_to_a_guest_is_asked_for_again_as_a_member(forum, download, line):
    as_guest = httpx.Response(200, content=GIF + b"guest", headers={"Set-Cookie": "exercice_u=1"})
    download.side_effect = [as_guest, httpx.Response(200, content=GIF)]
    assert forum.read_attachment(1).content == GIF
    assert line.passwords_sent() == 1


def test_a_file_too_large_is_given_up_as_it_comes(forum, download):
    chunks = iter([GIF.ljust(1_000_000)] * 30)
    download.side_effect = lambda request: httpx.Response(200, content=chunks)
    with pytest.raises(OutOfReach, match="over 10 MB") as caught:
        forum.read_attachment(1)
    assert "10 Mo" in caught.value.french
    assert len(list(chunks)) == 19


@pytest.mark.parametrize("answer", [httpx.Response(503), httpx.Response(200)])
def test_a_topic_is_read_without_the_preferences_page(
    forum, server, board, topic, herald, player, answer
):
    board.members[herald].sees_images = False
    board.reply(topic, player, "[img]https://i.test/a.png[/img]")
    server.faults.get(params__contains={"i": "ucp_prefs"}).mock(answer)
    [image] = forum.read_topic(topic).posts[-1].images
    assert (image.address, board.members[herald].sees_images) == ("https://i.test/a.png", False)


def test_a_pause_asked_while_saving_preferences_is_no_doubtful_write(
    forum, server, board, topic, herald, player
):
    board.members[herald].sees_images = False
    board.reply(topic, player, "[img]https://i.test/7[/img]")
    server.faults.post().respond(503, headers={"Retry-After": "90"})
    failure = failure_of(forum.read_topic, topic)
    assert (type(failure), failure.retry_after) == (Unavailable, 90)
