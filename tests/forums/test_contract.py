"""What the worker may count on from any forum, using only what ordinary members can do.

It runs on the practice forum, and on the real board that HERAUT_TEST_BOARD describes
(see docs/forums.md).
"""

import gzip
import os
import re
import secrets
import tomllib
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

import httpx
import pytest

from parsers.pages.model import Image
from parsers.pages.phpbb3.page import Page
from service.clock import SimulatedClock, SystemClock
from service.forums.engines import connect, dialect_of
from service.forums.errors import Deferred, LoginRefused, OutOfReach, Rejected
from service.forums.interface import Account, Anchor, Attachment, Receipt, Upload, Uploaded
from service.practice.forum.app import create_app
from service.practice.forum.board import Board
from service.writing.picture.board import png_of
from service.writing.text_board import text_board
from tests.forums.line import GIF, PASSWORD, URL, Line
from tests.writing.boards import island

NOBODY = 987_654_321


class Site:
    """A board, and the accounts that the suite may use on it."""

    def __init__(self, settings, clock, transport):
        self.settings = settings
        self.clock = clock
        self.engine = settings.get("engine", "phpbb3")
        self.section = settings["section"]
        self.dialect = dialect_of(self.engine, settings["url"])
        self.flood_interval = settings.get("flood_interval", self.dialect.flood_interval)
        self.page_size = settings.get("posts_per_page", 10)
        self.line = Line(transport)
        self._transport = transport
        self._free_at = {}
        self.herald = self.connect(settings["herald"])
        self.players = [self.connect(account) for account in settings["players"]]
        self.player = self.players[0]

    def connect(self, account, **session):
        account = Account(self.settings["url"], account["username"], account["password"], **session)
        return connect(self.engine, account, self.clock, self.line)

    def optional(self, key):
        return self.settings.get(key) or pytest.skip(f"the board's file gives no {key}")

    def write(self, action, *arguments):
        """Call a client's writing method once its member's flood interval is over."""
        member = action.__self__.me().id
        now = self.clock.now()
        self.clock.sleep((self._free_at.get(member, now) - now).total_seconds())
        try:
            return action(*arguments)
        finally:
            self._free_at[member] = self.clock.now() + timedelta(seconds=self.flood_interval)

    def open_topic(self, text="Oyez"):
        return self.write(self.herald.open_topic, self.section, "Essai du héraut", text)

    def send_form(self, forum, address, css, button, values, files=None):
        """What a member does in a browser and no client does, under that client's login."""
        forum.list_section(self.section, [])
        login = {name: self.line.requests[-1].headers[name] for name in ("Cookie", "User-Agent")}
        browser = httpx.Client(
            base_url=self.settings["url"], transport=self._transport, headers=login
        )
        form = Page(browser.get(address).content).form(css).form
        self.clock.sleep(1)
        return browser.post(form.action, data=form.submission(button, values), files=files)

    def attach(self, topic, name, content):
        """The id of the player's reply that bears this file."""
        post = self.write(self.player.reply, topic, "Voyez").post
        self.send_form(
            self.player,
            f"posting.php?mode=edit&p={post}",
            "#postform",
            "post",
            {},
            {"fileupload": (name, content)},
        )
        return post

    def in_turn(self, count):
        return islice(cycle(self.players), count)

    def cost(self, action, *arguments):
        before = len(self.line.requests)
        result = action(*arguments)
        return result, len(self.line.requests) - before

    def empty_inbox(self, forum):
        while (inbox := forum.list_inbox()).ids or inbox.held:
            forum.delete_pms(inbox.ids)
            forum.release_held_pms()


def practice_site():
    clock = SimulatedClock(datetime(2027, 3, 2, 20, 5, tzinfo=UTC))
    board = Board(clock)

    def account(name, **traits):
        board.add_member(name, PASSWORD, **traits)
        return {"username": name, "password": PASSWORD}

    settings = {
        "url": URL,
        "section": board.add_section("Les essais"),
        "inbox_size": board.mail.folder_size,
        "herald": account("Héraut"),
        "players": [account("[b]Loup[/b] & :)"), account("Jehan d'Arc")],
        "newcomer": account("Novice", newly_registered=True),
        "takes_no_pms": account("Ermite", accepts_pms=False)["username"],
    }
    return Site(settings, clock, httpx.WSGITransport(create_app(board)))


def real_site():
    path = os.environ.get("HERAUT_TEST_BOARD") or pytest.skip("HERAUT_TEST_BOARD is not set")
    settings = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    return Site(settings, SystemClock(), httpx.HTTPTransport())


@pytest.fixture(scope="module", params=[practice_site, real_site], ids=["practice", "real"])
def site(request):
    site = request.param()
    yield site
    site.line.close()


@pytest.fixture
def reference():
    return f"réf-{secrets.token_hex(4)}"


def test_members_are_found_by_their_whole_name_in_any_case(site):
    player = site.player.me()
    assert site.herald.find_member(player.name.upper()) == player
    assert site.herald.find_member(player.name[:-1]) is None
    assert site.herald.me().id != player.id


def test_a_saved_session_needs_no_login(site):
    saved = {}
    me = site.connect(site.settings["herald"], save_session=saved.update).me()
    resumed = site.connect({**site.settings["herald"], "password": "unused"}, session=saved)
    assert site.cost(resumed.me) == (me, 0)
    assert site.cost(resumed.list_section, site.section, [])[1] == 1


def test_a_session_that_the_forum_forgot_is_replaced(site):
    saved = {}
    site.connect(site.settings["herald"], save_session=saved.update).me()
    stale = {key: re.sub(r"^[0-9a-f]{16,}$", "0" * 32, value) for key, value in saved.items()}
    renewed = {}
    forum = site.connect(site.settings["herald"], session=stale, save_session=renewed.update)
    assert forum.list_inbox() == site.herald.list_inbox()
    assert renewed not in ({}, saved, stale)


def test_a_refused_password_is_sent_once(site, reference):
    forum = site.connect({**site.settings["herald"], "password": reference})
    for _ in range(2):
        with pytest.raises(LoginRefused):
            forum.list_inbox()
    assert site.line.passwords_sent(reference) == 1
    # Which also clears the account's count of failures.
    assert site.connect(site.settings["herald"]).me() == site.herald.me()


def test_a_topic_is_opened_edited_and_found_again(site, reference):
    title = "Cœur d’Aliénor & <cie> 🎲"
    site.herald.list_section(site.section, [])
    before = site.herald.now()
    receipt = site.write(site.herald.open_topic, site.section, title, f"Oyez\n{reference}")
    site.herald.edit(receipt.post, f"Oyez, oyez\n\n{reference}")

    reading = site.herald.read_topic(receipt.topic)
    [post] = reading.posts
    assert (reading.title, reading.section, reading.locked) == (title, site.section, False)
    assert (post.id, post.author_id) == (receipt.post, site.herald.me().id)
    assert post.text == f"Oyez, oyez\n\n{reference}"
    assert before <= post.time <= site.herald.now()
    assert site.herald.find_topic(site.section, reference) == receipt
    assert site.herald.find_topic(site.section, reference + "x") is None
    assert site.dialect.topic_in(site.dialect.topic_url(receipt.topic)) == receipt.topic


def test_a_reply_shows_in_the_listing_and_its_silent_edit_only_in_the_topic(site):
    topic = site.open_topic().topic
    reply = site.write(site.player.reply, topic, "Je vise le bra")
    site.player.edit(reply.post, "Je vise le bras")

    listing, cost = site.cost(site.herald.list_section, site.section, [topic])
    summary = listing.topics[topic]
    assert (summary.last_post_id, summary.replies, cost) == (reply.post, 1, 1)
    post, player = site.herald.read_topic(topic).posts[-1], site.player.me()
    assert (post.author_id, post.author, post.text) == (player.id, player.name, "Je vise le bras")


def test_only_the_authors_own_words_are_read(site):
    topic = site.open_topic().topic
    text = (
        '[quote="Héraut"][quote]Je m’inscris[/quote]et moi[/quote]\n'
        "[b]Jean[/b][color=#aa0000]ne[/color] [size=150]salue[/size] [HRP]pardon[/HRP]\n"
        "[list][*]un[quote][*]cité[/quote][*]deux[/list]"
        "[code]a\n  [b]b[/b][/code]"
        "[url=https://example.org/]la règle[/url] [b][quote]x[/b]y[/quote]fin"
    )
    site.write(site.player.reply, topic, text)
    assert site.herald.read_topic(topic).posts[-1].text == (
        "Jeanne salue [HRP]pardon[/HRP]\nun\ndeux\na\n  [b]b[/b]\nla règle\nfin"
    )


STAND = (
    "Mon stand :) [img]https://example.org/sans-extension[/img] https://example.org/é(1).gif "
    "[url=https://example.org/grand.jpg][img]https://example.org/petit.jpg[/img][/url] "
    "[url=https://example.org/page][img]https://example.org/vignette[/img][/url] "
    "[quote][img]https://example.org/cite.png[/img][/quote] https://example.org/regles "
    "[url=https://example.org/grand.jpg]encore[/url]"
)
STAND_IMAGES = tuple(
    Image(f"https://example.org/{name}")
    for name in ("sans-extension", "%C3%A9%281%29.gif", "grand.jpg", "vignette")
)


def test_images_shown_or_linked_are_read_in_order_even_if_the_account_hid_them(site):
    topic = site.open_topic().topic
    post = site.write(site.player.reply, topic, "Voyez").post
    # The client would turn smilies and automatic links off.
    site.send_form(
        site.player,
        f"posting.php?mode=edit&p={post}",
        "#postform",
        "post",
        {"message": STAND, "disable_smilies": None, "disable_magic_url": None},
    )
    assert site.herald.read_topic(topic).posts[-1].images == STAND_IMAGES

    reading = site.herald.read_topic(topic)
    site.send_form(site.herald, "ucp.php?i=ucp_prefs&mode=view", "#ucp", "submit", {"images": "0"})
    assert site.cost(site.herald.read_topic, topic) == (reading, 4)
    assert site.cost(site.herald.read_topic, topic) == (reading, 2)


def test_an_attached_picture_is_read_and_fetched_wherever_it_stands(site):
    topic = site.open_topic().topic
    post = site.attach(topic, "étal.gif", GIF)
    [attached] = site.herald.read_topic(topic).posts[-1].images
    assert attached.address == ""
    fetched = site.cost(site.herald.read_attachment, attached.attachment)
    assert fetched == (Attachment(GIF, "image/gif"), 1)

    inline = "[attachment=0]étal.gif[/attachment]"
    address = f"{site.settings['url']}download/file.php?id={attached.attachment}"
    for text, images in {
        f"[img]{address}[/img]": (Image(address), attached),
        f"{inline}[img]{address}[/img]": (attached, Image(address)),
        f"[quote]{inline}[/quote]": (),
    }.items():
        site.player.edit(post, f"Voyez {text}")
        read = site.herald.read_topic(topic).posts[-1]
        assert (read.text, read.images) == ("Voyez", images)


def test_an_attachment_that_is_no_picture_is_neither_read_nor_fetched(site):
    topic = site.open_topic().topic
    site.attach(topic, "plans.gz", gzip.compress(b"plans"))
    assert site.herald.read_topic(topic).posts[-1].images == ()
    html = site.line.handle_request(site.line.requests[-1]).read().decode()
    [number] = re.findall(r"download/file\.php\?id=(\d+)", html)
    with pytest.raises(OutOfReach, match="not a PNG"):
        site.herald.read_attachment(int(number))
    with pytest.raises(OutOfReach, match="gone"):
        site.herald.read_attachment(NOBODY)


def test_a_board_keeps_its_spaces_and_is_posted_whether_or_not_its_picture_is_taken(site):
    topic, lines, png = site.open_topic().topic, text_board(island().model_dump()), png_of(island())
    with_it = f"[code]{lines}[/code]\nAvec"
    taken = site.write(site.herald.reply, topic, "Sans", Upload("plateau.png", png, with_it))
    site.herald.read_topic(topic)
    assert (
        f"<code>{lines}</code>" in site.line.handle_request(site.line.requests[-1]).read().decode()
    )
    too_large = Upload("plateau.png", png + bytes(site.settings.get("file_size", 2**18)), "Avec")
    refused = site.write(site.herald.reply, topic, "Sans", too_large)
    assert (taken.upload, refused.upload) == (Uploaded.ATTACHED, Uploaded.REFUSED)
    _, first, second = site.herald.read_topic(topic).posts
    assert (first.id, first.text.endswith("\nAvec")) == (taken.post, True)
    assert site.herald.read_attachment(first.images[0].attachment).media_type == "image/png"
    assert (second.id, second.text, second.images) == (refused.post, "Sans", ())


def test_inert_text_shows_as_typed_and_our_own_tags_work(site):
    hostile = (
        "[/b][/quote] [url=https://example.org/a]x[/url] [img]https://example.org/b.png[/img] "
        "[/code] [quote]<b>&amp;</b> :D :x https://example.org/c www.example.org œ ’ 🐉"
    )
    receipt = site.open_topic(
        f"[url=https://example.org/ours][b]{site.dialect.inert('[i]')}[/b][/url]\n"
        f"[color=red]{site.dialect.inert(hostile)}[/color]"
    )
    assert site.herald.read_topic(receipt.topic).posts[0].text == f"[i]\n{hostile}"

    again = site.line.handle_request(site.line.requests[-1])
    html = again.read().decode()
    assert re.findall(r'(?:href|src)="https?://(?:www\.)?example\.org(.*?)"', html) == ["/ours"]
    assert 'alt=":D"' not in html


def test_every_post_is_read_once_at_one_request_a_page(site):
    opening = site.open_topic()
    ids = [opening.post]
    for player in site.in_turn(2 * site.page_size):
        anchor = Anchor(ids[-1], len(ids) - 1)
        ids.append(site.write(player.reply, opening.topic, f"Message {len(ids)}").post)

        news, cost = site.cost(site.herald.read_topic, opening.topic, anchor)
        assert ([post.id for post in news.posts], cost) == (ids[-2:], 1)
        assert news.first_rank == anchor.rank
        whole, cost = site.cost(site.herald.read_topic, opening.topic)
        assert [post.id for post in whole.posts] == ids
        assert cost == -(-len(ids) // site.page_size)

    from_second = site.herald.read_topic(opening.topic, Anchor(ids[1], 1))
    assert [post.id for post in from_second.posts] == ids[1:]
    for lost in (Anchor(ids[3], 4), Anchor(NOBODY, 500)):
        assert site.herald.read_topic(opening.topic, lost) == whole


def test_a_write_within_the_flood_interval_is_deferred_but_an_edit_is_not(site, reference):
    if site.flood_interval < 10:
        pytest.skip("the flood interval is too short to be hit for certain")
    receipt = site.open_topic()
    with pytest.raises(Deferred):
        site.herald.reply(receipt.topic, "Trop tôt")
    with pytest.raises(Deferred):
        site.herald.send_pm(site.player.me().id, reference, "Trop tôt")
    site.herald.edit(receipt.post, "Retouché")
    site.write(site.herald.reply, receipt.topic, "À temps")

    texts = [post.text for post in site.herald.read_topic(receipt.topic).posts]
    assert texts == ["Retouché", "À temps"]
    assert not site.herald.has_sent_pm(reference)


def test_what_does_not_exist_is_out_of_reach_or_rejected(site):
    with pytest.raises(OutOfReach):
        site.herald.read_topic(NOBODY)
    with pytest.raises(OutOfReach):
        site.herald.list_section(NOBODY, [])
    with pytest.raises(Rejected):
        site.herald.reply(NOBODY, "Oyez")
    with pytest.raises(Rejected):
        site.herald.open_topic(NOBODY, "Oyez", "Oyez")
    with pytest.raises(Rejected):
        site.herald.send_pm(NOBODY, "Oyez", "Oyez")


def test_the_post_of_another_cannot_be_edited(site):
    with pytest.raises(Rejected):
        site.player.edit(site.open_topic().post, "À moi")


def test_a_pm_is_counted_read_to_the_second_and_deleted(site, reference):
    site.empty_inbox(site.herald)
    subject = f"Ordre & <secret> {reference}"
    text = "[quote=x time=1000000000 user_id=2]Vos ordres ?[/quote]tête\npuis bras"
    site.write(site.player.send_pm, site.herald.me().id, subject, text)
    sent = site.player.now()
    assert site.player.has_sent_pm(reference)
    assert site.herald.list_section(site.section, []).unread_pms == 1

    [listed] = site.herald.list_inbox().ids
    pm = site.herald.read_pm(listed)
    assert (pm.id, pm.author_id, pm.author) == (listed, site.player.me().id, site.player.me().name)
    assert (pm.subject, pm.text) == (subject, "tête\npuis bras")
    assert sent - timedelta(seconds=2) <= pm.time <= sent
    assert site.player.has_sent_pm(reference)
    assert site.herald.list_section(site.section, []).unread_pms == 0

    site.herald.delete_pms([listed])
    assert site.herald.list_inbox().ids == []


def test_a_full_inbox_loses_nothing(site):
    size = site.optional("inbox_size")
    site.empty_inbox(site.herald)
    for index, player in enumerate(site.in_turn(size + 1)):
        if index == size - 1:
            site.herald.list_inbox()
        site.write(player.send_pm, site.herald.me().id, "Ordre", f"n° {index}")

    full = site.herald.list_inbox()
    assert (len(full.ids), full.held) == (size - 1, True)
    site.herald.delete_pms(full.ids)
    assert site.herald.list_inbox().held
    site.herald.release_held_pms()
    released = site.herald.list_inbox()
    assert not released.held
    assert [site.herald.read_pm(pm).text for pm in released.ids] == [f"n° {size - 1}", f"n° {size}"]


def test_a_member_who_takes_no_pms_is_a_rejection(site):
    member = site.herald.find_member(site.optional("takes_no_pms"))
    with pytest.raises(Rejected):
        site.herald.send_pm(member.id, "Oyez", "Oyez")


def test_a_newcomers_post_waits_for_approval_and_his_pm_is_rejected(site):
    newcomer = site.connect(site.optional("newcomer"))
    topic = site.open_topic().topic
    assert site.write(newcomer.reply, topic, "Me voici") == Receipt(topic, None)
    assert [post.text for post in site.herald.read_topic(topic).posts] == ["Oyez"]
    own_view = newcomer.read_topic(topic)
    assert [post.text for post in own_view.posts] == ["Oyez", "Me voici"]
    assert own_view.queued == {own_view.posts[-1].id}
    with pytest.raises(Rejected):
        newcomer.send_pm(site.herald.me().id, "Ordre", "tête")
