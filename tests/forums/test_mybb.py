"""MyBB's quirks and failures, on its stand-in."""

from datetime import timedelta

import httpx
import pytest

from parsers.pages.model import Image, TopicSummary
from service.forums.dialect import inert
from service.forums.engines import dialect_of
from service.forums.errors import (
    Deferred,
    LoginRefused,
    OutOfReach,
    Rejected,
    Unavailable,
    Uncertain,
)
from service.forums.interface import Anchor, Receipt
from service.forums.mybb.reading import CROWDED, SENT
from tests.forums.line import GIF, URL, answering, rewriting
from tests.forums.mybb_pages import Look

DIALECT = dialect_of("mybb", URL)

pytestmark = pytest.mark.usefixtures("brisk")


@pytest.fixture
def engine():
    return "mybb"


@pytest.fixture
def posts(board, topic, player):
    """The ids on three pages."""
    for rank in range(1, 8):
        board.reply(topic, player, f"Ordre {rank}")
    return [post.id for post in board.posts(topic)]


def ids(reading):
    return [post.id for post in reading.posts]


# Writing for MyBB


@pytest.mark.parametrize(
    ("ours", "native"),
    [
        ("À 20:05 : œ ’ [3] (a) & <b>;", "À 20:05 : œ ’ [3] (a) & <b>;"),
        ("[size=85]a[/size][size=130]b[/size]", "[size=small]a[/size][size=large]b[/size]"),
        ("[b]a[b]b[/b]c[/b]", "[b]abc[/b]"),
        (inert("[b] :)) 🐉"), "&#91;b] &#58;&#41;&#41; &#128009;"),
        (f"[code]{inert('[b] :) [/code]')}[/code]", "[code][b] :) &#91;/code][/code]"),
        ("[img]https://a.test/b.png[/img]", "[img]https://a.test/b.png[/img]"),
        ("Oui", "Oui[i][/i]"),
    ],
)
def test_only_what_mybb_would_alter_is_changed(ours, native):
    assert DIALECT.native(ours) == native


def test_a_subject_keeps_its_mark_and_room_for_a_reply():
    for heading in ("é" * 200, "🐉" * 200):
        subject = DIALECT.subject(heading, " (0123abcd)")
        assert subject.endswith(f"{heading[0]} (0123abcd)")
        assert len(f"Re: {subject}") <= 85
        assert len(f"Re: {subject}".replace("🐉", "&#128009;")) <= 120


@pytest.mark.parametrize(
    ("address", "topic"),
    [
        ("showthread.php?tid=12&pid=5#pid5", 12),
        ("thread-12-page-3.html", 12),
        ("thread-12.html", 12),
        ("showthread.php?pid=12", None),
        ("printthread.php?tid=12", None),
        ("autre/thread-12.html", None),
    ],
)
def test_topic_in(address, topic):
    assert DIALECT.topic_in(URL + address) == topic


# Logging in


def test_a_captcha_stops_all_logins(new_client, board, herald, line):
    board.members[herald].failed_logins = 4
    forum = new_client()
    for _ in range(2):
        with pytest.raises(LoginRefused, match="CAPTCHA"):
            forum.me()
    assert line.passwords_sent() == 1


def test_a_theme_with_no_logout_link_names_its_selector(forum, line):
    line.meddling.append(rewriting(b"action=logout", b"action=adieu"))
    with pytest.raises(Unavailable, match=r"selectors\.logout"):
        forum.list_inbox()
    assert line.passwords_sent() == 0


# Reading


@pytest.mark.parametrize(
    "look",
    [
        Look(friendly_links=True, redirect_pages=False, classic=True),
        Look(language="en", day="%m-%d-%Y", hour="%I:%M %p", names_templates=True),
    ],
)
def test_any_look_is_read_and_written(site, look, forum, board, clock, section, player):
    site.extras.look = look
    opening = forum.open_topic(section, "Tournoi", "Oyez")
    for hours in (24 * 40, 20, 1):
        board.reply(opening.topic, player, "Présente")
        clock.sleep(hours * 3600)
    receipt = forum.reply(opening.topic, "Entendu")
    forum.send_pm(player, "Vos cartes", "Roi")

    truth, reading = board.posts(opening.topic), forum.read_topic(opening.topic)
    assert (receipt, reading.section) == (Receipt(opening.topic, truth[-1].id), section)
    assert [(p.author_id, p.time) for p in reading.posts] == [(p.author, p.time) for p in truth]
    with pytest.raises(OutOfReach):
        forum.read_topic(99)


def test_the_order_of_day_and_month_is_remembered_for_the_third_of_march(
    site, new_client, board, clock, section, player
):
    site.extras.look.day = "%m-%d-%Y"
    clock.sleep(-timedelta(days=29).total_seconds())
    post = board.open_topic(section, player, "Tournoi", "Le 1er février")
    new_client().read_topic(post.topic)
    clock.sleep(timedelta(days=30).total_seconds())
    assert new_client().read_topic(post.topic).posts[0].time == post.time


def test_with_no_clock_the_configured_zone_serves_and_is_checked(site, new_client, board, topic):
    look = site.extras.look = Look(zone=board.timezone, shows_clock=False)
    assert new_client(zone=look.zone).read_topic(topic).posts[0].time == board.now()
    with pytest.raises(Unavailable, match="timezone"):
        new_client().read_topic(topic)
    found = new_client().survey(None)
    assert found.page_time is None
    assert "selectors.clock" in found.advice[0].english


@pytest.mark.parametrize("request_number", [2, 3, 4])
@pytest.mark.parametrize("change", ["deletion", "three deletions", "approval", "reply"])
def test_no_post_is_lost_when_pages_shift(forum, board, line, topic, posts, change, request_number):
    late = board.post(posts[1])
    late.approved = change != "approval"
    before = [post.id for post in board.posts(topic)]

    def shift():
        for post in posts[1 : {"deletion": 2, "three deletions": 4}.get(change, 0)]:
            board.delete(post)
        late.approved = True
        board.reply(topic, late.author, "Encore")

    line.before(request_number, shift)
    assert ids(forum.read_topic(topic)) in (before, [post.id for post in board.posts(topic)])


def test_a_stub_takes_no_rank_and_costs_no_request(site, new_client, line, topic, posts):
    site.withdraw_post(posts.pop(1))
    assert ids(new_client().read_topic(topic)) == posts

    line.requests.clear()
    reading = new_client().read_topic(topic, Anchor(posts[-1], len(posts) - 1))
    assert (ids(reading), reading.first_rank, len(line.requests)) == (posts[-1:], len(posts) - 1, 1)


def test_a_deleted_or_shifted_anchor_has_the_topic_read_whole(site, forum, board, topic, posts):
    anchor = Anchor(posts[6], 6)
    board.delete(posts.pop(1))
    assert ids(forum.read_topic(topic, anchor)) == posts
    site.withdraw_post(posts.pop(5))
    assert ids(forum.read_topic(topic, Anchor(anchor.post_id, 5))) == posts


def test_a_last_page_is_not_taken_for_the_whole_topic(forum, line, topic, posts):
    line.meddling.append(rewriting(b"#pid", b"#"))
    assert ids(forum.read_topic(topic, Anchor(posts[7], 7))) == posts[7:]
    no_page_numbers = rewriting(b"pagination_current", b"ici")
    for theme in ([*line.meddling, no_page_numbers], [no_page_numbers]):
        line.meddling[:] = theme
        with pytest.raises(Unavailable, match=r"selectors\.current_page"):
            forum.read_topic(topic)


def test_our_unapproved_post_is_queued(site, forum, board, herald, topic):
    site.extras.shows_own_unapproved, site.extras.merge_window = True, timedelta()
    board.members[herald].newly_registered = True
    assert forum.reply(topic, "Oyez donc") == Receipt(topic, None)
    assert forum.read_topic(topic).queued == {board.topics[topic].posts[-1].id}


def test_a_section_is_listed_to_its_end_once(forum, board, line, section, topic, player):
    board.topics_per_page = 2
    others = [board.open_topic(section, player, "Autre", "Oyez").topic for _ in range(3)]
    board.move(others[0], board.add_section("Ailleurs"))
    listing = forum.list_section(section, [99]).topics
    assert (listing[topic], listing[others[0]]) == (TopicSummary(None, 0), TopicSummary(None, None))
    assert (len(listing), len(line.requests)) == (4, 2)


def test_attached_pictures_are_read_and_fetched(forum, board, topic, player):
    files = [("a.gif", GIF), ("b.gif", b"<script>"), ("c.zip", b"PK")]
    picture, fake, _ = board.reply(topic, player, "Voyez", attachments=files).attachments
    images = forum.read_topic(topic).posts[-1].images
    assert images == (Image(attachment=picture.id), Image(attachment=fake.id))
    assert forum.read_attachment(picture.id).content == GIF
    with pytest.raises(OutOfReach):
        forum.read_attachment(fake.id)


# Posting


def test_a_merge_does_not_move_the_window(forum, clock, board, topic):
    opening = board.posts(topic)[0].id
    clock.sleep(59 * 60)
    assert forum.reply(topic, "Encore").post == opening
    clock.sleep(2 * 60)
    assert forum.reply(topic, "Et encore").post > opening


@pytest.mark.parametrize(
    "answer",
    [
        httpx.Response(504),
        httpx.Response(200, html="<html><body>Merci"),
        httpx.Response(200, html="<html><body>Merci</body></html>"),
        httpx.Response(302, headers={"Location": "/ailleurs"}),
    ],
)
def test_an_unreadable_answer_is_a_doubt(forum, line, topic, player, answer):
    line.meddling.append(answering("POST", answer))
    with pytest.raises(Uncertain):
        forum.reply(topic, "Oyez donc")
    with pytest.raises(Uncertain):
        forum.send_pm(player, "Pli (0123abcd)", "Oyez")
    assert len(line.forms()) == 2
    assert forum.has_sent_pm("0123abcd")


def test_what_changes_while_the_form_is_open(site, forum, board, line, topic):
    for change, error in (
        (lambda: board.expire_sessions(keys_too=True), Deferred),
        (lambda: setattr(site.extras, "key", "autre"), Deferred),
        (lambda: board.lock(topic), Rejected),
    ):
        forum.list_inbox()
        line.before(2, change)
        with pytest.raises(error):
            forum.reply(topic, "Oyez donc")
    assert board.posts(topic)[-1].text == "Oyez"
    assert forum.read_topic(topic).locked


def test_the_same_reply_twice_is_rejected(site, forum, topic):
    site.extras.merge_window = timedelta()
    forum.reply(topic, "Oyez donc")
    with pytest.raises(Rejected, match="déjà dit"):
        forum.reply(topic, "Oyez donc")


# Private messages


def test_a_name_with_a_comma_gets_no_pm_and_nor_do_its_halves(forum, board, line, player):
    with pytest.raises(Rejected, match="comma"):
        forum.send_pm(board.add_member("Aliénor, la Brune"), "Vos cartes", "Roi")
    assert (line.forms(), board.pms_to(player)) == ([], [])


def test_a_full_box_is_told_from_the_flood_whatever_the_name(site, forum, board, herald, player):
    board.mail.folder_size, board.flood_interval = 2, 61
    for _ in range(2):
        site.send_pm(herald, player, "Pli", "Oyez")
    with pytest.raises(Deferred):
        forum.send_pm(board.add_member("secondes"), "Vos cartes", "Roi")
    board.clock.sleep(61)
    with pytest.raises(Rejected, match="make room"):
        forum.send_pm(player, "Vos cartes", "Roi")


def test_a_refused_pm_is_not_taken_for_one_sent_to_someone_else(site, forum, board, line, player):
    forum.send_pm(player, "Vos cartes", "Roi")
    other = board.add_member("Gauvain")
    line.before(2, lambda: setattr(site.extras, "key", "autre"))
    with pytest.raises(Deferred):
        forum.send_pm(other, "Vos cartes", "Roi")


def test_copies_never_fill_the_box(site, forum, board, herald):
    for number in range(CROWDED + 3):
        forum.send_pm(board.add_member(f"Page {number}"), f"Pli ({number:08})", "Oyez")
        assert site.stored(herald) <= CROWDED
    assert forum.has_sent_pm(f"({number:08})")


def test_making_room_spares_the_accounts_own_trash_and_copies(site, forum, board, herald, player):
    board.mail.folder_size = 14
    trashed = site.send_pm(player, herald, "Vieux", "Oyez")
    trashed.withdrawn = True
    site.extras.trash.add((herald, trashed.id))
    own = site.send_pm(herald, player, "De ma main", "Oyez")
    copies = [site.send_pm(herald, player, f"Pli ({n:08})", "Oyez") for n in range(9)]
    forum.list_inbox()
    assert site.folder(herald, SENT) == [own, *copies[-5:]]
    assert site.extras.trash == {(herald, trashed.id)}


def test_a_pm_taken_back_hides_no_other(site, forum, line, herald, player):
    site.extras.pms_per_page = 2
    taken_back, *others = (site.send_pm(player, herald, "Ordre", "La tête") for _ in range(5))
    line.before(2, lambda: setattr(taken_back, "withdrawn", True))
    assert forum.list_inbox().ids[1:] == [pm.id for pm in others]
    assert forum.read_pm(taken_back.id) is None


def test_a_survey_shows_what_a_newcomer_lacks(forum, board, herald, section, topic):
    board.members[herald].newly_registered = True
    found = forum.survey(section)
    assert (found.sends_pms, found.needs_approval, found.inbox_used) == (False, True, 0)
    assert found.page_time == board.now()
