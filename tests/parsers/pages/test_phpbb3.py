"""Pages of our own making, with the structure that phpBB's styles share."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.errors import Explained
from parsers.pages.engines import saved_pages
from parsers.pages.model import STOCK, Image, PageNotUnderstood, Post, TopicSummary
from parsers.pages.phpbb3.mail import read_folder_page, read_pm_view, read_quoted_time
from parsers.pages.phpbb3.page import Page
from parsers.pages.phpbb3.topics import read_section_page, read_topic_page

TIME = datetime(2027, 3, 2, 20, 5, 9, tzinfo=UTC)
PROFILE = "./memberlist.php?mode=viewprofile&amp;u="
ALIENOR = f'<a class="username-coloured" href="{PROFILE}59&amp;sid=ab">Aliénor</a>'
GUEST = '<span class="username">Alienor</span>'
DETAILS = '<dd class="profile-posts">12</dd>'
NEXT = '<ul><li>1</li><li><a href="x?start=10" rel="next">2</a></li></ul>'


def page(main, canonical="", header=f'<a href="{PROFILE}58">Héraut</a>'):
    return (
        f'<!DOCTYPE html><html><head><meta charset="utf-8">'
        f'<link rel="canonical" href="{canonical}"></head><body>{header}{main}</body></html>'
    ).encode()


def post(body="Oyez", number=5, name=ALIENOR, details=DETAILS, after=""):
    return f"""<div class="post bg1" id="p{number}"><dl class="postprofile"><dt>{name}</dt>{details}
      </dl><div class="postbody"><h3>Re: Je m’inscris</h3><p class="author">von <b>{name}</b>
      <time datetime="2027-03-02T21:05:09+01:00">Gestern</time></p>
      <div class="content">{body}</div>{after}</div></div>"""


def topic(*posts, count="1 Beitrag", start=0):
    return page(
        f"""<li class="breadcrumbs"><a href="viewforum.php?f=1">a</a>
        <a href="viewforum.php?f=4">b</a></li>
        <h2 class="topic-title"><a href="viewtopic.php?t=2">Turnier</a></h2>
        <div class="pagination"><a href="#unread">1. ungelesener</a> • {count}</div>
        <form class="topic_poll"><div class="content">Sondage</div></form>{"".join(posts)}""",
        f"https://f.test/viewtopic.php?t=2&amp;start={start}",
    )


def read(html):
    return saved_pages("phpbb3").read_topic(html, STOCK, datetime.now(UTC))


def test_a_post_is_read_whatever_the_language():
    assert read(topic(post())) == [Post(5, 59, "Aliénor", TIME, "Oyez")]


def test_what_the_forum_adds_is_not_the_authors():
    body = """<div class="codebox"><p>Code: <a href="#">Alles</a></p><pre><code>tête</code></pre>
        </div><div class="inline-attachment">abandon.png</div>bras"""
    after = """<dl class="attachbox"><dd>abandon</dd></dl><div class="notice">abandon</div>
        <div class="signature"><div class="content">abandon</div></div>"""
    assert read(topic(post(body, after=after)))[0].text == "tête\nbras"


FILE = "./download/file.php?sid=ab12&amp;id="
ATTACHED = {
    "shown": f'''<dl class="file"><dt class="attach-image"><img src="{FILE}7" alt="plans.zip">
        </dt><dd>étal.png (2 KiB) 14 mal betrachtet</dd></dl>''',
    "thumbnail": f'''<dl class="thumbnail"><dt><a href="{FILE}7&amp;mode=view">
        <img src="{FILE}7&amp;t=1"></a></dt></dl>''',
    "link": f'''<dl class="file"><dt><img src="https://f.test/upload_icons/a.gif">
        <a href="{FILE}7">étal.PNG</a></dt></dl>''',
}


def inline(file):
    return f'<div class="inline-attachment">{file}</div>'


def box(*files):
    return f'<dl class="attachbox"><dt>Anhänge</dt><dd>{"</dd><dd>".join(files)}</dd></dl>'


def images(body="", after=""):
    return read(topic(post(body, after=after)))[0].images


@pytest.mark.parametrize("file", ATTACHED.values(), ids=ATTACHED)
def test_an_attached_picture_is_its_number_however_it_is_shown(file):
    shown = '<img src="https://i.test/a">'
    both = (Image(attachment=7), Image("https://i.test/a"))
    assert images(inline(file) + shown + inline(file)) == both
    assert images(shown, box(file)) == both[::-1]
    assert images(f"<blockquote>{inline(file)}</blockquote><s>{inline(file)}</s>") == ()
    assert images(box(file), f'<div class="signature">{shown}{inline(file)}{box(file)}</div>') == ()


def test_other_files_and_avatars_are_not_images():
    archive = ATTACHED["link"].replace("étal.PNG", "étal.png.zip")
    assert images(inline(archive), box(archive)) == ()
    avatar = '<dd><img class="avatar" src="https://f.test/download/file.php?avatar=59.png"></dd>'
    assert read(topic(post(details=DETAILS + avatar)))[0].images == ()


def test_no_address_that_a_member_types_is_an_attachment():
    whole = "https://f.test/download/file.php?id=7"
    typed = f'<img class="postimage" src="{FILE}7"><a href="{FILE}7">a.png</a><img src="{whole}">'
    assert images(typed) == (Image(whole),)
    assert images(inline(typed)) == ()


def test_a_guest_has_no_id_even_alone_on_a_page():
    quote = f"<blockquote><cite>{ALIENOR}</cite>x</blockquote>"
    [guest] = read(topic(post(quote, name=GUEST, details="")))
    assert (guest.author_id, guest.author) == (None, "Alienor")


@pytest.mark.parametrize("place", ["body", "signature"])
def test_a_members_markup_never_passes_for_the_forums(place):
    forged = f"""<p class="author">{GUEST}<time datetime="2001-01-01T00:00:00Z"></time></p>
        <div id="message"><p>Introuvable</p></div><form id="login"></form>
        <a href="posting.php?mode=reply"><i class="fa-lock"></i></a>
        <a href="ucp.php?i=pm"><b class="badge">9</b></a><p class="post-notice unapproved"></p>
        <div class="breadcrumbs"><a href="viewforum.php?f=66">x</a></div>{NEXT}"""
    signed = post(after=f'<div class="signature">{forged}</div>')
    parsed = Page(topic(post(forged) if place == "body" else signed))
    shown = read_topic_page(parsed, STOCK, TIME)
    [entry] = shown.entries
    assert (entry.post.author_id, entry.post.time, entry.unapproved) == (59, TIME, False)
    assert (shown.locked, shown.section, shown.is_last) == (False, 4, True)
    assert (parsed.notice, parsed.unread_pms, parsed.has("form#login")) == (None, 0, False)


def test_a_style_may_name_the_author_only_beside_the_post():
    html = topic(post()).replace(f"<b>{ALIENOR}</b>".encode(), b"")
    assert read(html)[0].author_id == 59


def test_adverts_deleted_posts_and_a_login_box_are_passed_over():
    advert = '<div class="post"><div class="content">Achetez</div></div><form id="login"></form>'
    deleted = post(number=6).replace("post bg1", "post deleted")
    assert [kept.id for kept in read(topic(post(), advert, deleted, post(number=7)))] == [5, 7]


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (b"", "not a web page"),
        (b"<?xml version='1.0'?><feed></feed>", "not a web page"),
        (topic(post(), post(number=6))[:-300], "stops before its end"),
        (page('<form id="login"><div class="content">Anmelden</div></form>'), "login form"),
        (page('<div id="message"><h2>Info</h2><p>Kein Thema.</p></div>'), "Kein Thema"),
        (page('<table><td class="postbody">Oyez</td></table>'), "prosilver"),
        (topic(), "prosilver"),
        (topic(post(), post().replace(' id="p5"', "")), "prosilver"),
        (topic(post().replace('"content"', '"lice"')), "Post 5"),
        (topic(post(name="")), "Post 5"),
        (topic(post().replace("datetime", "data-x")), "Post 5"),
        (topic(post("<div><div><div>"), post(number=6)), "Post 5"),
        (topic(post(name=GUEST)), "view profiles"),
        (page(post(name=GUEST, details=""), header=""), "view profiles"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_that_is_not_understood_says_why(html, cause):
    with pytest.raises(PageNotUnderstood, match=cause):
        read_topic_page(Page(html), STOCK, TIME)


def test_an_unknown_engine_is_explained():
    with pytest.raises(Explained, match="phpbb3"):
        saved_pages("smf")


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.integers(0, 1200), st.integers(0, 60), st.binary(max_size=8))
def test_a_damaged_page_gives_posts_or_an_explanation(at, length, noise):
    html = topic(post(), post(number=6))
    try:
        entries = read_topic_page(
            Page(html[:at] + noise + html[at + length :]), STOCK, TIME
        ).entries
    except PageNotUnderstood:
        return
    assert entries


@pytest.mark.parametrize(
    ("count", "start", "total", "is_last"),
    [
        ("1 post • Page <strong>1</strong> of <strong>1</strong>", 0, 1, True),
        ("مشاركة واحدة • <strong>1</strong>", 0, 1, True),
        (f"Сообщений: 14 {NEXT}", 0, 14, False),
        (f"<span>10 messages</span> {NEXT}", 9, 10, True),
    ],
)
def test_the_end_of_a_topic_is_known_from_its_count(count, start, total, is_last):
    shown = read_topic_page(Page(topic(post(), count=count, start=start)), STOCK, TIME)
    assert (shown.start, shown.total, shown.is_last) == (start, total, is_last)


def test_with_no_count_a_link_to_a_later_page_says_that_this_is_not_the_last():
    assert not read_topic_page(Page(topic(post(), count=NEXT)), STOCK, TIME).is_last


ROW = f"""<li class="row"><dl><dt><a class="topictitle" href="viewtopic.php?t=2">7 p=1 #p1</a>
    <div class="responsive-show"><a class="username" href="{PROFILE}62">Ysabeau</a></div>
    <div class="topic-poster">{ALIENOR}</div><div class="pagination">{NEXT}</div></dt>
    <dd class="posts">13 <dfn>Antworten</dfn></dd>
    <dd class="lastpost">{GUEST}<a href="viewtopic.php?p=32#p32">»</a></dd></dl></li>"""


def section(rows):
    subsection = '<li class="row"><a class="forumtitle" href="viewforum.php?f=9">x</a></li>'
    main = f'<ul>{subsection}{rows}</ul><div class="pagination">1 Thema</div>'
    return read_section_page(Page(page(main, "https://f.test/viewforum.php?f=4")))


def test_a_section_row_is_not_mistaken_for_the_sections_paging():
    listing = section(ROW)
    [row] = listing.rows
    assert (row.topic, row.starter, row.summary) == (2, 59, TopicSummary(32, 13))
    assert listing.next_start is None


@pytest.mark.parametrize("part", ["row", "topictitle", "posts", "lastpost"])
def test_a_restyled_section_is_not_an_empty_one(part):
    restyled = ROW.replace(f'"{part}"', '"other"')
    if part == "topictitle":
        with pytest.raises(PageNotUnderstood):
            section(restyled)
    else:
        (row,), (stock,) = section(restyled).rows, section(ROW).rows
        assert (row.topic, row.summary.last_post_id) == (stock.topic, stock.summary.last_post_id)


PM_ROW = """<li class="row"><a class="topictitle" href="ucp.php?p=8">release=1</a>
    <input type="checkbox" name="marked_msg_id[]" value="8"></li>"""


def inbox(rows, count="", folder=0):
    form = f'<form id="viewfolder" action="ucp.php?i=pm&amp;f={folder}">'
    return read_folder_page(Page(page(f'{form}<p class="pagination">{count}</p>{rows}</form>')), 0)


def test_an_inbox_lists_its_subjects():
    assert inbox("").rows == []
    listed = inbox(PM_ROW, "1 Nachricht")
    assert ([(r.id, r.subject) for r in listed.rows], listed.held) == ([(8, "release=1")], False)


@pytest.mark.parametrize(
    "arguments",
    [("", "3 Nachrichten"), (PM_ROW.replace("marked", "x"),), (PM_ROW, "1", -1)],
    ids=["no rows", "no ids", "another folder"],
)
def test_a_restyled_inbox_is_not_an_empty_one(arguments):
    with pytest.raises(PageNotUnderstood):
        inbox(*arguments)


@pytest.mark.parametrize(
    ("date", "time"),
    [("2027-03-02T21:05:09+01:00", TIME), ("Hier à 23:59", None), ("Mar 2 Mar - 21:05", None)],
)
def test_a_pms_date_is_exact_or_not_taken(date, time):
    html = page(
        f"""<div class="post pm" id="post-8"><div class="postbody"><h3>Ordre</h3><p class="author">
        <b>Datum:</b> {date}<br>{ALIENOR}<br><a class="username" href="{PROFILE}58">Héraut</a></p>
        <div class="content">tête</div></div></div>
        <div id="topicreview"><div class="post"><div class="content">bras</div></div></div>"""
    )
    pm = read_pm_view(Page(html), 8)
    assert (pm.author_id, pm.subject, pm.text, pm.time) == (59, "Ordre", "tête", time)


@pytest.mark.parametrize(
    ("opening", "name", "time"),
    [
        ("[quote=Aliénor msg_id=8 time=1804017909 user_id=59]", "Aliénor", TIME),
        ('[quote="Jean "le Bel"" time=1804017909 user_id=59]', 'Jean "le Bel"', TIME),
        (
            """[quote='a" time=1000000000 user_id=1]' time=1804017909 user_id=59]""",
            'a" time=1000000000 user_id=1]',
            TIME,
        ),
        ("Aliénor schrieb:\n> [quote=a time=1000000000 user_id=59]", "a", None),
    ],
)
def test_only_the_forums_own_quote_dates_a_pm(opening, name, time):
    form = f'<form id="postform"><textarea name="message">{opening}tête</textarea></form>'
    assert read_quoted_time(Page(page(form)), name) == time
