"""The quirks and failures of phpBB 2 that a real board cannot be asked to show."""

import httpx
import pytest

from parsers.pages.model import SECOND
from service.forums.dialect import inert
from service.forums.engines import dialect_of
from service.forums.errors import Deferred, LoginRefused, Unavailable, Uncertain
from service.forums.interface import Anchor, Upload, Uploaded
from tests.forums.line import URL, answering, rewriting
from tests.worker.world import HOLD, STRIKE, World

DIALECT = dialect_of("phpbb2", URL)


@pytest.fixture
def engine():
    return "phpbb2"


def notice(heading, words):
    return httpx.Response(200, html=f"<html><body><h2>{heading}</h2><p>{words}</p></body></html>")


def long_topic(board, topic, player, replies):
    board.posts_per_page = 6
    for rank in range(replies):
        board.reply(topic, player, f"n° {rank}")
    return [post.id for post in board.posts(topic)]


def ids(reading):
    return [post.id for post in reading.posts]


@pytest.mark.parametrize(
    ("bbcode", "native"),
    [
        ("Score : 3 (et 5), à 21:05 ; [12] & « œ »", "Score : 3 (et 5), à 21:05 ; [12] & « œ »"),
        ("[size=85]a[/size][size=150]b[/size]", "[size=10]a[/size][size=18]b[/size]"),
        ("[size=10]a[/size][size=900]b[/size]", "[size=9]a[/size][size=29]b[/size]"),
        ("[b]a[b]b[/b]c[/b]", "[b]a[/b][b]b[/b][b]c[/b]"),
        ("[color=#a00]a[/color]", "[color=#aa0000]a[/color]"),
        ("[quote=Anne]a[/quote]\nb", '[quote="Anne"]a[/quote]b'),
        ("[url=http://a.test/é(1)]?[/url]", "[url=http://a.test/%C3%A9%281%29]&#63;[/url]"),
        (inert("[b] :) (18)"), "&#91;b] &#58;&#41; (18&#41;"),
    ],
)
def test_native_changes_only_what_phpbb2_would_alter(bbcode, native):
    assert DIALECT.native(bbcode) == native


def test_a_subject_is_cut_by_its_stored_bytes_and_keeps_its_mark():
    assert DIALECT.subject("&" * 20, " (0123abcd)") == "&" * 9 + " (0123abcd)"
    assert DIALECT.subject("é" * 40) == "é" * 30
    assert DIALECT.subject("🎲") == "…"


@pytest.mark.parametrize(
    ("charset", "sent"), [("ISO-8859-1", b"%9C%26%23321%3B"), ("UTF-8", b"%C5%93%C5%81")]
)
def test_forms_are_sent_in_the_pages_charset(site, new_client, line, clock, topic, charset, sent):
    site.charset = charset
    clock.sleep(15)
    forum = new_client()
    forum.reply(topic, "œŁ")
    assert b"message=" + sent in line.requests[-1].content
    assert forum.read_topic(topic).posts[-1].text == "œŁ"
    assert forum.find_member("héraut") == forum.me()


def test_a_name_in_figures_is_not_taken_for_an_id(forum, player):
    assert forum.find_member(str(player)) is None


def test_our_id_comes_from_our_profile_where_no_cookie_gives_it(new_client, line, herald):
    def without_data(request, answer):
        kept = [pair for pair in answer.headers.multi_items() if "_data=" not in pair[1]]
        return httpx.Response(answer.status_code, headers=kept, content=answer.read())

    line.meddling = [without_data]
    assert new_client().me().id == herald


@pytest.mark.parametrize("keys_too", [False, True])
def test_a_login_that_ends_while_writing_defers_the_post(
    forum, board, clock, line, topic, keys_too
):
    clock.sleep(15)
    line.before(2, lambda: board.expire_sessions(keys_too=keys_too))
    with pytest.raises(Deferred):
        forum.reply(topic, "Oyez")
    assert forum.reply(topic, "Oyez").post == 2


def test_a_login_that_leaves_no_sign_is_not_tried_again(new_client, line):
    line.meddling = [rewriting(b"logout=", b"sortie=")]
    forum = new_client()
    for _ in range(2):
        with pytest.raises(LoginRefused, match="logout_link"):
            forum.list_inbox()
    assert line.passwords_sent() == 1


def test_a_closed_board_is_no_lost_topic_and_no_refused_password(
    forum, new_client, saved, board, topic
):
    board.closed = True
    saved.clear()
    for errand in (
        lambda: forum.read_topic(topic),
        lambda: forum.reply(topic, "x"),
        new_client().me,
    ):
        with pytest.raises(Unavailable, match="fermé"):
            errand()


@pytest.mark.parametrize(
    "answer",
    [
        notice("Erreur Générale", "Failed sending email"),
        httpx.Response(504),
        httpx.Response(200, html="<html><body>Message enre"),
        httpx.Response(302, headers={"Location": "index.php"}),
    ],
)
def test_a_write_that_may_be_in_is_uncertain_and_sent_once(
    forum, line, board, clock, topic, player, answer
):
    clock.sleep(15)
    line.meddling = [answering("POST", answer)]
    with pytest.raises(Uncertain):
        forum.reply(topic, "Oyez")
    with pytest.raises(Uncertain):
        forum.send_pm(player, "Pli (0123abcd)", "Oyez")
    assert (len(board.posts(topic)), len(board.pms_to(player))) == (2, 1)
    assert forum.has_sent_pm("0123abcd")


def test_a_file_is_not_taken(forum, clock, topic):
    clock.sleep(15)
    assert forum.reply(topic, "Sans", Upload("a.png", b"", "Avec")).upload is Uploaded.REFUSED
    assert forum.read_topic(topic).posts[-1].text == "Sans"


@pytest.mark.parametrize("deleted", [0, 3, 5, 8])
@pytest.mark.parametrize("request_number", [2, 3])
def test_a_deletion_between_two_pages_hides_no_post(
    forum, board, line, topic, player, deleted, request_number
):
    posts = long_topic(board, topic, player, 13)
    line.before(request_number, lambda: board.delete(posts.pop(deleted)))
    assert ids(forum.read_topic(topic)) == posts


def test_posts_of_one_second_are_all_read_in_order_wherever_pages_put_them(
    forum, site, board, topic, player
):
    posts = long_topic(board, topic, player, 9)
    # The second page would repeat post 5 and skip post 7.
    site.tie_break = lambda post, start: 12 - post.id if start and post.id in (5, 7) else post.id
    assert ids(forum.read_topic(topic)) == posts
    assert ids(forum.read_topic(topic, Anchor(5, 4))) == posts[4:]


def test_a_page_with_no_zone_is_read_in_the_one_that_others_gave(
    new_client, site, line, board, topic
):
    site.offset = -3.5
    new_client().me()
    line.meddling = [rewriting(b"GMT", b"")]
    assert new_client().read_topic(topic).posts[0].time == board.now()


def test_a_pm_taken_back_between_two_pages_hides_no_other(forum, site, board, line, herald, player):
    board.topics_per_page = 3
    pms = [site.send_pm(player, herald, "Ordre", "tête").id for _ in range(7)]
    line.before(2, lambda: board.mail.pms.pop(pms.pop()))
    assert forum.list_inbox().ids == pms


def test_an_inbox_with_no_limit_never_overflows(forum, site, board, herald, player):
    board.mail.folder_size = 0
    forum.list_inbox()
    site.send_pm(player, herald, "Ordre", "tête")
    assert not forum.list_inbox().overflowed
    assert forum.survey(None).inbox_size is None


def test_a_theme_with_no_read_flag_has_pms_compared_before_they_go(
    forum, site, line, herald, player
):
    line.meddling = [rewriting(b'alt="Message', b'alt="Pli')]
    same, changed = (site.send_pm(player, herald, "Ordre", "tête") for _ in range(2))
    for pm in (same, changed):
        forum.read_pm(pm.id)
    site.edit_pm(changed, "bras")
    forum.delete_pms([same.id, changed.id])
    assert site.inbox(herald) == [changed]


def test_a_deletion_that_the_forum_ignores_is_reported(forum, site, board, line, herald, player):
    pm = site.send_pm(player, herald, "Ordre", "tête")
    line.before(3, board.expire_sessions)
    with pytest.raises(Unavailable, match="did not delete"):
        forum.delete_pms([pm.id])


def test_the_survey_advises_seconds_and_tells_a_missing_right(
    forum, line, board, section, herald, topic
):
    line.meddling = [rewriting(b"pouvez</b> \xe9diter", b"ne pouvez pas</b> \xe9diter")]
    survey = forum.survey(section)
    assert (survey.replies, survey.edits) == (True, False)
    assert ["Y-m-d H:i:s" in advice.english for advice in survey.advice] == [True]
    board.members[herald].iso_dates = True
    assert forum.survey(None).advice == ()
    assert forum.read_topic(topic).posts[0].precision == SECOND


def test_a_joute_is_played_to_its_end(db):
    world = World(db, engine="phpbb2")
    world.duel()
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    for _ in range(2):
        world.settle()
    assert world.row().finished_at is not None
