import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from parsers.pages.model import MINUTE, STOCK, Image, PageNotUnderstood, Piece, Theme
from parsers.pages.mybb import saved
from parsers.pages.mybb.page import Page
from parsers.pages.mybb.topics import read_rows
from tests.forums.mybb_pages import LINK, Look, attached, mycode, notice, stub

NOW = datetime(2027, 3, 20, 20, 5, tzinfo=UTC)
LOOK = Look(zone=UTC)
ALIENOR = LOOK.member(3, "Aliénor")


def post(body="Oyez", *, number=7, author=ALIENOR, date="20-03-2027, 19:00", **options):
    return LOOK.post(number, author, date, body, **options)


def page(*posts, look=LOOK, **options):
    return look.page("".join(posts), NOW, section=2, name="Tournoi", **options).encode()


def read(*posts, theme=STOCK, **options):
    return saved.read_topic(page(*posts, **options), theme, NOW)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("[quote=x][quote]a[/quote]b[/quote]c[quote]d[/quote]", "c"),
        ("[b][quote]a[/b]b[/quote]c", "c"),
        ("[quote][b]a[/quote]b[/b]c", "bc"),
        ("[quote]jamais fermée", "[quote]jamais fermée"),
        ("a[code]x  y\n  [b]z[/b] :D[/code]b", "a\nx  y\n  [b]z[/b] :D\nb"),
        ("tête:sinon :D ;) (c) ©", "tête:sinon :D ;) (c) ©"),
        ("[s]la tête[/s] le bras", "le bras"),
    ],
)
def test_own_words(typed, words):
    assert read(post(mycode(typed)))[0].text == words


def test_an_alignment_that_crosses_a_quote_ends_neither_the_quote_nor_the_post():
    bodies = ("<div><blockquote>a</div>b</blockquote>c", "<blockquote><div>a</blockquote></div>c")
    posts = read(*(post(body, number=number) for number, body in enumerate(bodies, 1)))
    assert [one.text for one in posts] == ["c", "c"]


def test_an_action_and_a_shortened_address_are_given_back_as_typed():
    address = "https://example.org/" + "a" * 60
    link = LINK.format(address, f"{address[:40]}...{address[-10:]}")
    [found] = read(post(f'<span class="mycode_me">* Aliénor salue</span> {link}'))
    assert found.text == f"/me salue {address}"


@pytest.mark.parametrize(
    ("typed", "edited", "pieces"),
    [
        ("un\n[hr]\ndeux\n[hr]\n[quote]x[/quote]", True, ["un", "deux", ""]),
        ("un\n[hr]\ndeux", False, []),
        ("un[quote]a[hr]b[/quote][b]c[hr]d[/b]", True, []),
    ],
)
def test_an_edited_post_is_split_at_its_own_rules(typed, edited, pieces):
    [found] = read(post(mycode(typed), edited=edited))
    assert [piece.text for piece in found.pieces] == pieces
    assert found.text == read(post(mycode(typed)))[0].text


def test_a_board_that_hides_edit_notices_can_have_every_post_split():
    theme = Theme({"edited": ".post_date"})
    [found] = read(post(mycode("un[hr]deux")), theme=theme)
    assert found.pieces == (Piece("un"), Piece("deux"))


def test_the_editor_and_the_date_of_an_edit_are_not_the_posts():
    [found] = read(post(edited=True))
    assert (found.author_id, found.time) == (3, NOW.replace(hour=19, minute=0))


def test_stubs_are_no_posts_and_guests_have_no_id():
    hidden = post(number=9, shade="unapproved_post deleted_post")
    [guest] = read(stub(6), post(author="Aliénor"), hidden)
    assert (guest.id, guest.author_id, guest.author) == (7, None, "Aliénor")
    assert read(stub(6)) == []


def test_an_author_is_known_by_a_friendly_link_or_by_the_buttons():
    friendly = Look(friendly_links=True).member(4, "Gauvain")
    named = '<a href="User-Gauvain">Gauvain</a>'
    site = '<a class="postbit_website" href="https://a.test/search.php?action=finduser&uid=1">'
    button = '</a><a class="postbit_find" href="search.php?action=finduser&uid=4"></a>'
    posts = read(post(author=friendly), post(number=8, author=named, after=site + button))
    assert [one.author_id for one in posts] == [4, 4]
    with pytest.raises(PageNotUnderstood, match=r"selectors\.author_buttons"):
        read(post(), post(number=8, author=named))


def test_images_come_in_order_and_only_the_forum_makes_an_attachment():
    forged = "https://forum.test/attachment.php?aid=99"
    body = (
        f"a{attached(1, 'a.png', thumbnail=True)}b{attached(2, 'c.zip')} c{attached(3, 'd.jpg')}"
        + mycode(f"[img]{forged}[/img][url={forged}]e.png[/url] :) [hr]")
        + mycode("[img]https://a.test/caché[/img]", images=False)
    )
    signature = f'<div class="signature">{mycode("[img]https://a.test/s.png[/img]")}</div>'
    [found] = read(post(body, edited=True, after=attached(4, "f.gif") + signature))
    inline = (Image(attachment=1), Image(attachment=3), Image(forged))
    hidden, boxed = Image("https://a.test/caché"), Image(attachment=4)
    assert found.text.split() == ["a", "b", "c", "e.png", ":)"]
    assert found.images == (*inline, hidden, boxed)
    assert [piece.images for piece in found.pieces] == [(*inline, boxed), (hidden,)]


@pytest.mark.parametrize(
    ("day", "hour", "shown"),
    [
        ("%m-%d-%Y", "%I:%M %p", "03-02-2027, 07:00 PM"),
        ("%d/%m/%y", "%H:%M", "02/03/27 à 19h00"),
        ("%Y-%m-%d", "%H:%M", '<span title="2027-03-02">Hier</span>, 19:00'),
        ("%d.%m.%Y", "%H:%M", '<span title="02.03.2027, 19:00">Il y a 3 heures</span>'),
        ("%B %d, %Y", "%H:%M", "Tuesday, March 2nd, 2027, 07:00 pm"),
    ],
)
def test_the_pages_clock_tells_how_to_read_its_dates(day, hour, shown):
    [found] = read(post(date=shown), look=Look(zone=UTC, day=day, hour=hour))
    assert (found.time, found.precision) == (datetime(2027, 3, 2, 19, tzinfo=UTC), MINUTE)


def test_without_a_clock_dates_must_follow_each_other_and_be_past():
    look = Look(shows_clock=False)
    posts = read(
        post(date="02-01-2027, 10:00"), post(number=8, date="02-09-2027, 10:00"), look=look
    )
    assert [one.time.date().isoformat() for one in posts] == ["2027-02-01", "2027-02-09"]


def test_every_date_of_a_saved_page_has_the_zones_offset_of_that_day():
    [summer] = read(post(date="20-07-2026, 12:00"), theme=Theme(zone=ZoneInfo("Europe/Paris")))
    assert summer.time.hour == 11


def test_a_date_that_is_only_relative_owns_up_to_being_vague():
    [found] = read(post(date="Il y a 5 minutes"))
    assert (found.time, found.precision) == (NOW - timedelta(minutes=6), 2 * MINUTE)


def test_an_odd_date_names_the_setting_that_reads_it():
    odd = post(date="19.00 le 2027/20/03")
    with pytest.raises(PageNotUnderstood, match="date_formats"):
        read(odd)
    assert read(odd, theme=Theme(date_formats=(r"H.i \l\e Y/d/m",)))[0].time.day == 20


@pytest.mark.parametrize(
    ("html", "says"),
    [
        (LOOK.page(notice("Portes closes."), NOW).encode(), "Portes closes"),
        (page(), r"selectors\.post\b"),
        (page(post(number=0)), r"selectors\.post\b"),
        (re.sub(rb'(?:id|name)="\w+8"', b"", page(post(), post(number=8))), r"selectors\.post\b"),
        (page(post(date="")).replace(b"post_date", b"quand"), r"selectors\.date\b"),
        (page(post(author="")).replace(b"post_author", b"qui"), r"selectors\.author\b"),
        (page(post("<div><div>"), post(number=8)), r"selectors\.body\b"),
        (page(post())[:-60], "stops before its end"),
    ],
    ids=range(8),
)
def test_what_is_no_whole_topic_is_an_error(html, says):
    with pytest.raises(PageNotUnderstood, match=says):
        saved.read_topic(html, STOCK, NOW)


def test_a_rewritten_theme_is_read_with_its_own_selectors():
    html = page(post()).replace(b"post_date", b"quand").replace(b"post_author", b"qui")
    [found] = saved.read_topic(html, Theme({"date": ".quand", "author": ".qui"}), NOW)
    assert (found.author, found.text) == ("Aliénor", "Oyez")


def test_a_members_links_do_not_pass_for_the_forums():
    typed = mycode(
        "[url=https://f.test/member.php?action=logout]x[/url] "
        "[url=https://f.test/private.php]Plis[/url] (Non lus : 9, en tout : 9)"
    )
    shown = Page(page(post(typed, after=typed), counts=None))
    assert not shown.has(shown.selectors.logout)
    assert (shown.unread_pms, shown.total_pms, shown.notice) == (0, None, None)


def test_a_board_that_names_its_templates_is_taken_at_its_word():
    look = Look(names_templates=True)
    assert Page(look.page(notice("Non."), NOW, template="error").encode()).notice == "Non."
    assert Page(look.page(notice("Bienvenue."), NOW).encode()).notice is None


def test_topics_that_cannot_be_made_out_are_not_an_empty_section():
    row = '<select name="sortby"></select><a href="misc.php?action=whoposted&tid=4">1</a>'
    with pytest.raises(PageNotUnderstood, match="row_title"):
        read_rows(Page(page(row)))


def test_a_saved_pm():
    button = '<a href="private.php?action=send&pmid=12&do=reply"></a>'
    pm = saved.read_pm(page(post(number=0, after=button)), STOCK, NOW)
    assert (pm.id, pm.author_id, pm.subject, pm.text) == (12, 3, "Tournoi", "Oyez")
    with pytest.raises(PageNotUnderstood):
        saved.read_pm(page(post()), STOCK, NOW)


def test_its_pages_are_recognised():
    assert saved.recognises(page(counts=None))
    assert not saved.recognises(b"<html>MyBB &lt;input name=&quot;my_post_key&quot;&gt;</html>")
