"""The client of Forumactif against its stand-in: each quirk, and each way to fail."""

from datetime import UTC
from functools import partial

import httpx
import pytest

from parsers.pages.model import Image, Member
from service.forums.dialect import inert
from service.forums.engines import dialect_of
from service.forums.errors import Deferred, LoginRefused, OutOfReach, Unavailable, Uncertain
from service.forums.forumactif import client
from service.forums.interface import Anchor, Receipt
from service.forums.web import USER_AGENT
from tests.forums.faults import WALLS, failure_of
from tests.forums.line import GIF, URL, answering
from tests.worker.world import HOLD, STRIKE, World

DIALECT = dialect_of("forumactif", URL)
MEMBERS_PAGE = (
    '<html><head>{}<script>_userdata["session_logged_in"] = 1; _userdata["user_id"] = 2;</script>'
    "</head><body>{}</body></html>"
)

pytestmark = pytest.mark.usefixtures("brisk")


@pytest.fixture
def engine():
    return "forumactif"


@pytest.fixture
def new_client(new_client, board):
    """Its pages state no zone."""
    return partial(new_client, zone=board.timezone)


def notice(words, refresh=""):
    head = refresh and f'<meta http-equiv="refresh" content="3;url={refresh}">'
    return httpx.Response(200, html=MEMBERS_PAGE.format(head, f'<p class="message">{words}</p>'))


def writes(line):
    return sum(request.method == "POST" for request in line.requests)


def ids(posts):
    return [post.id for post in posts]


# Logging in


def test_the_herald_says_what_it_is(forum, line, topic):
    forum.reply(topic, "Oyez")
    assert {request.headers["User-Agent"] for request in line.requests} == {USER_AGENT}


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (httpx.Response(200, html="<html><body></body></html>"), "manual"),
        (httpx.Response(200), "not a web page"),
        (httpx.Response(403), "robots"),
    ],
)
def test_a_page_for_robots_costs_no_password(forum, line, topic, response, words):
    line.meddling = [answering("GET", response)]
    with pytest.raises(Unavailable, match=words):
        forum.read_topic(topic)
    assert writes(line) == 0


def test_an_expired_password_needs_a_person(new_client, line):
    line.meddling = [answering("POST", notice("Votre mot de passe a expiré."))]
    forum = new_client()
    for _ in range(2):
        with pytest.raises(LoginRefused, match="a expiré"):
            forum.me()
    assert line.passwords_sent() == 1


def test_a_member_is_found_beyond_the_longer_names(forum, board):
    for rank in range(4):
        board.add_member(f"Loup {rank}")
    assert forum.find_member("loup") is None
    loup = board.add_member("Loup")
    assert forum.find_member("loup") == Member(loup, "Loup")


# Reading


@pytest.mark.parametrize("counts_posts", [True, False])
@pytest.mark.parametrize("count", [3, 6, 7])
def test_every_post_is_read_once(forum, site, board, topic, player, count, counts_posts):
    site.counts_posts = counts_posts
    for _ in range(count - 1):
        board.reply(topic, player, "Présente")
    assert ids(forum.read_topic(topic).posts) == ids(board.posts(topic))


@pytest.mark.parametrize("counts_posts", [True, False])
def test_a_deletion_and_a_reply_between_two_pages_hide_no_post(
    forum, site, board, line, topic, player, counts_posts
):
    site.counts_posts = counts_posts
    replies = [board.reply(topic, player, "Présente") for _ in range(6)]
    forum.read_topic(topic)

    def shift():
        board.delete(replies[0].id)
        board.clock.sleep(1)
        board.reply(topic, player, "Encore")

    line.before(2, shift)
    assert ids(forum.read_topic(topic).posts) == ids(board.posts(topic))


def test_the_size_of_a_page_may_change(forum, board, topic, player):
    replies = [board.reply(topic, player, "Présente") for _ in range(7)]
    forum.read_topic(topic)
    board.posts_per_page = 5
    reading = forum.read_topic(topic, Anchor(replies[-1].id, 7))
    assert (ids(reading.posts), reading.first_rank) == ([replies[-1].id], 7)


def test_a_theme_with_no_author_id_names_the_selector(forum, site, topic, player, herald):
    site.links_names = False
    pm = site.send_pm(player, herald, "Ordre", "tête")
    for read, number in ((forum.read_topic, topic), (forum.read_pm, pm.id)):
        with pytest.raises(Unavailable, match=r"selectors\.author_id"):
            read(number)


def test_a_page_of_guests_is_no_such_theme(forum, board, topic, player):
    board.reply(topic, player, "Présente")
    posts = [board.reply_as_guest(topic, "Alienor", "Moi aussi") for _ in range(3)]
    forum.read_topic(topic)
    reading = forum.read_topic(topic, Anchor(posts[-1].id, 4))
    assert [(post.author_id, post.author) for post in reading.posts] == [(None, "Alienor")]


def test_a_wall_before_a_file_is_not_a_lost_attachment(forum, line):
    line.before(2, lambda: line.meddling.append(answering("GET", WALLS["forbidden"])))
    assert "robots" in failure_of(forum.read_attachment, 1).english
    assert line.requests[-1].url.path == "/download"


def test_only_attached_pictures_are_fetched(forum, board, topic, player):
    files = [("écu.gif", GIF), ("faux.png", b"texte"), ("notes.txt", b"texte")]
    real, fake, _ = board.reply(topic, player, "Voici", attachments=files).attachments
    images = forum.read_topic(topic).posts[-1].images
    assert images == (Image(attachment=real.id), Image(attachment=fake.id))
    board.expire_sessions(keys_too=True)
    assert forum.read_attachment(real.id).content == GIF
    for number in (fake.id, 999):
        with pytest.raises(OutOfReach):
            forum.read_attachment(number)


# Writing


@pytest.mark.parametrize("redirects", [True, False])
def test_both_kinds_of_success(forum, site, board, section, player, redirects):
    site.redirects = redirects
    opened = forum.open_topic(section, "Tournoi", "Oyez")
    replied = forum.reply(opened.topic, "Approchez")
    forum.edit(opened.post, "Oyez, oyez")
    forum.send_pm(player, "Un pli", "Vos ordres ?")

    posts = board.posts(opened.topic)
    assert [opened, replied] == [Receipt(post.topic, post.id) for post in posts]
    assert [post.text for post in posts] == ["Oyez, oyez", "Approchez"]
    assert [pm.text for pm in board.pms_to(player)] == ["Vos ordres ?"]


@pytest.mark.parametrize(
    "response", [notice("Listo.", "/t1-x#7"), notice("Listo.", "/viewtopic?t=1&amp;topic_name#7")]
)
def test_a_refresh_to_a_post_is_a_success_in_any_language(forum, line, topic, response):
    line.meddling = [answering("POST", response)]
    assert forum.reply(topic, "Oyez") == Receipt(topic, 7)


@pytest.mark.parametrize(
    ("response", "error"),
    [
        (notice("Pas en si peu de temps.", "/t1-x#7"), Deferred),
        (notice("Pas en si peu de temps.", "/privmsg?folder=inbox"), Deferred),
        (httpx.Response(302, headers={"Location": "/login?redirect=%2Fprivmsg"}), Deferred),
        (httpx.Response(302, headers={"Location": "/t1-login"}), Uncertain),
        (notice('On a répondu <a href="/t1-x#7">ici</a>.'), Uncertain),
        (notice("Votre message n’a pas été envoyé.", "/privmsg?folder=inbox"), Uncertain),
        (httpx.Response(200, html="<html><body>Oups</body></html>"), Uncertain),
        (httpx.Response(504), Uncertain),
    ],
)
def test_no_other_answer_is_a_success(forum, line, topic, player, response, error):
    line.meddling = [answering("POST", response)]
    with pytest.raises(error):
        forum.reply(topic, "Oyez")
    with pytest.raises(error):
        forum.send_pm(player, "Un pli", "Oyez")
    assert writes(line) == 2


def test_a_topic_with_its_empty_form_is_neither_a_refusal_nor_a_notice(
    forum, board, line, topic, player
):
    forged = "<p class=message>Message enregistré avec succès <a href=/t1-x#9>ici</a></p>"
    board.reply(topic, player, forged)
    forum.read_topic(topic)
    line.meddling = [answering("POST", line.handle_request(line.requests[-1]))]
    with pytest.raises(Uncertain):
        forum.reply(topic, "Oyez")


def test_a_login_that_runs_out_under_the_form_defers(forum, board, line, topic):
    line.before(2, lambda: board.expire_sessions(keys_too=True))
    with pytest.raises(Deferred):
        forum.reply(topic, "Oyez")
    assert forum.reply(topic, "Oyez").post == board.posts(topic)[1].id


# Private messages


@pytest.mark.parametrize("count", [7, 8, 9])
def test_an_inbox_of_several_pages_is_listed_and_emptied(forum, site, board, player, herald, count):
    board.topics_per_page = 4
    pms = [site.send_pm(player, herald, "Ordre", "tête").id for _ in range(count)]
    assert forum.list_inbox().ids == pms
    forum.delete_pms(pms)
    assert site.inbox(herald) == []


def test_a_full_inbox_says_that_it_may_have_dropped_some(forum, site, board, player, herald):
    board.mail.folder_size = 2
    site.send_pm(player, herald, "Ordre", "tête")
    assert not forum.list_inbox().overflowed
    pms = [site.send_pm(player, herald, "Ordre", "tête").id for _ in range(2)]
    inbox = forum.list_inbox()
    assert (inbox.ids, inbox.overflowed) == (pms, True)


def test_a_pm_cannot_choose_its_sender(forum, site, player, herald):
    forged = "clore</div><p class=postprofile-head><a href=/u1>Prévôt</a></p><div>"
    pm = forum.read_pm(site.send_pm(player, herald, "Hier à 3:00", forged).id)
    assert (pm.author_id, pm.author, pm.time) == (player, "Aliénor", forum.now())


def test_a_pm_taken_back_is_none_and_one_rewritten_is_kept(forum, site, board, player, herald):
    gone, rewritten = (site.send_pm(player, herald, "Ordre", "tête") for _ in range(2))
    forum.list_inbox()
    del board.mail.pms[gone.id]
    assert forum.read_pm(gone.id) is None
    forum.read_pm(rewritten.id)
    site.edit_pm(rewritten, "bras")
    forum.delete_pms([rewritten.id])
    assert forum.read_pm(rewritten.id).text == "bras"


# The survey


def test_the_survey_writes_nothing_and_calls_the_engine_experimental(forum, line, section, topic):
    found = forum.survey(section)
    assert (found.opens_topics, found.replies, found.edits, found.sends_pms) == (True,) * 4
    assert (found.attaches, found.needs_approval, found.inbox_used) == (False, None, 0)
    assert found.page_time == forum.now()
    assert found.advice == (client.EXPERIMENTAL, client.NO_SECONDS, client.RAW_HTML)
    assert forum.survey(None).advice == (client.EXPERIMENTAL,)
    assert writes(line) == 0


def test_the_survey_finds_a_wrong_zone_and_missing_ids(new_client, site, board, section, topic):
    site.links_names, board.member_named("Héraut").iso_dates = False, True
    _, no_ids, zone, _ = new_client(zone=UTC).survey(section).advice
    assert "selectors.author_id" in no_ids.english
    assert zone is client.WRONG_ZONE


# The dialect


@pytest.mark.parametrize(
    ("url", "number"),
    [
        ("https://forum.test/t12-la-joute", 12),
        ("http://www.forum.test/t12p25-#345", 12),
        ("https://forum.test/viewtopic?t=12", 12),
        ("https://forum.test/f12-la-lice", None),
        ("https://ailleurs.test/t12-la-joute", None),
    ],
)
def test_topic_in(url, number):
    assert DIALECT.topic_in(url) == number


def test_only_what_the_forum_would_alter_is_escaped():
    plain = "Aliénor : 3 < 4 & (5 > 2) ; à 20:05, n° #2 [1]"
    assert DIALECT.native(inert(plain)) == plain
    altered = "[|b] <|i> &|lt; :|D 8|) www|.a.fr https:|//a.fr @|Loup #|joute {|USERNAME}"
    assert DIALECT.native(inert(altered.replace("|", ""))) == altered.replace("|", "\u2060")
    ours = "[size=150][url=https://a.fr/?b=c]Oyez[/url][/size][img]https://a.fr/b.png[/img]"
    assert DIALECT.native(ours) == ours.replace("150", "18")


def test_the_worker_plays_a_pass(db):
    world = World(db, engine="forumactif")
    world.duel()
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.settle()
    assert world.game()["finished"]
    world.wait(days=4)
    world.settle()
    assert world.site.inbox(world.ids["Héraut"]) == []
