"""Small pages of our own, with the classes that each of Forumactif's themes is known by."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from parsers.pages.engines import ENGINES, saved_pages
from parsers.pages.forumactif import saved
from parsers.pages.forumactif.mail import read_folder_page, read_listed_pm
from parsers.pages.forumactif.page import Page
from parsers.pages.forumactif.topics import read_members, read_section_page, read_topic_page
from parsers.pages.model import Image, Member, PageNotUnderstood, Theme, TopicSummary

PARIS = Theme(zone=ZoneInfo("Europe/Paris"))
NOW = datetime(2027, 3, 4, 12, tzinfo=UTC)
DATE, TIME = "Mar 2 Mar - 21:05", datetime(2027, 3, 2, 20, 5, tzinfo=UTC)
ALIENOR = '<a href="/u7"><b>Aliénor</b></a>'
TRAP = "Hier à 3:00"
EDITED = "<br>Dernière édition par Aliénor le Hier à 9:00, édité 1 fois"

POSTS = {
    "phpbb2": '<table><tr class="post post--{id}"><td><span class="name"><strong>{name}</strong>'
    '</span><span class="postdetails poster-profile">{trap}</span></td><td><span class='
    '"postdetails">{trap}<img>{date}</span><div class="postbody"><div>{text}</div><p class='
    '"signature_div">{trap}</p></div>{edited}</td></tr><tr class="post--{id}"><td></table>',
    "phpbb3": '<div class="post--{id}"><p class="author">par {name} {date}</p><div class="content">'
    '<div>{text}</div></div>{edited}<div class="postprofile"><dt><strong>{name}</strong></dt></div>'
    "</div>",
    "punbb": '<div class="post--{id}"><div class="posthead"><h2><a>{trap}</a> {date}</h2></div>'
    '<h4 class="username">{name}</h4><div class="post-entry"><div class="entry-content"><div class='
    '"vote">+</div><div>{text}</div>{edited}</div></div><p class="sig-content">{trap}</p></div>',
    "invision": '<div class="post--{id}"><dl class="postprofile-details"><dt>{name}</dt><dd><time>'
    '{trap}</time></dd></dl><p class="author">par {name} {date}</p><div class="post-entry">'
    "<div>{text}</div>{edited}</div></div>",
    "modernbb": '<div class="post--{id}"><p class="postprofile-name">{name}</p><div class='
    '"postprofile-info"><p class="content">{trap}</p></div><div class="topic-date">{date}<p class='
    '"vote">{trap}</p></div><div class="content"><div>{text}</div></div></div>',
    "awesomebb": '<div class="post--{id}"><div class="post-content">{text}{edited}<p class='
    '"post-signature">{trap}</p></div><i class="post-date">{date}</i><p class="post-author-name">'
    "{name}</p></div>",
    "rewritten": '<div class="post--{id}"><time>{date}</time><b class="post_pseudo">{name}</b>'
    '<div class="post_message"><div>{text}</div></div></div>',
}


def post(number=5, text="Oyez", name=ALIENOR, date=DATE, theme="modernbb"):
    return POSTS[theme].format(id=number, text=text, name=name, date=date, trap=TRAP, edited=EDITED)


def page(content, total=None, **facts):
    if total is not None:
        counter = {"interactionType": "CommentAction", "userInteractionCount": str(total - 1)}
        facts["interactionStatistic"] = [counter]
    data = json.dumps({"@type": "DiscussionForumPosting", **facts})
    return (
        f'<html><head><meta charset="utf-8"><script type="application/ld+json">{data}</script>'
        '<script>//<![CDATA[\n_userdata["session_logged_in"] = 0; _userdata["user_id"] = -1;'
        f"</script></head><body>{content}</body></html>"
    ).encode()


def read(content, total=None, theme=PARIS, now=NOW, **facts):
    return saved.read_topic(page(content, total, **facts), theme, now)


def parsed(content, total=None):
    return Page(page(content, total), PARIS, NOW)


@pytest.mark.parametrize("theme", POSTS)
def test_each_theme_gives_members_and_guests_and_no_advert(theme):
    posts = read(
        post(5, 'Salut <a href="/u9">@Loup</a>', theme=theme)
        + post(0, "Achetez", "Contenu sponsorisé", "", theme)
        + post(6, "Et moi", TRAP, theme=theme)
    )
    assert [(p.id, p.author_id, p.author, p.time, p.text) for p in posts] == [
        (5, 7, "Aliénor", TIME, "Salut @Loup"),
        (6, None, TRAP, TIME, "Et moi"),
    ]


@pytest.mark.parametrize(
    ("sign", "author"),
    [
        ('<i class="postprofile-avatar" data-id="7"></i>', 7),
        ('<i class="postprofile-avatar" data-id="-1"></i>', None),
        ('<a href="https://lice.test/privmsg?mode=post&amp;u=7"><img class="i_icon_pm"></a>', 7),
        ('<a href="/u1"><img alt="Site"></a>', None),
    ],
)
def test_the_id_of_a_name_that_is_no_link(sign, author):
    assert read(post(name=f"{sign}Aliénor"))[0].author_id == author
    assert read(post(name="Aliénor", text=f"Oyez {sign}"))[0].author_id is None


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<blockquote>a<blockquote>b</blockquote></blockquote>moi<strike>non</strike>", "moi"),
        ('<dl class="codebox"><dt>X a écrit:</dt><dd class="quote"><code>a</code></dl>moi', "moi"),
        ('<dl class="codebox"><dd><dl class="codebox"><dd class="code">a</dl></dl>moi', "moi"),
        ('<dl class="codebox"><dt>Code:</dt><dd><code>a<br>\n&nbsp; b</code></dl>', "a\n  b"),
        ('<dl class="codebox spoiler"><dt>Spoiler:</dt><dd>caché</dd></dl>', "caché"),
        ('<img longdesc="2" alt="Smile" src="https://i.test/icon_smile.gif"> oui', ":) oui"),
        ('oui <img alt="Tournoi 1f3b2" src="https://i.test/twemoji/16x16/1f3b2.png">', "oui 🎲"),
        pytest.param("<dt><strong>" * 5000 + "tête", "tête", id="deep"),
        ("<cri>tête</cri><style>b {}</style>", "tête"),
    ],
)
def test_own_words(html, text):
    [read_post] = read(post(text=html))
    assert (read_post.text, read_post.images) == (text, ())


def test_an_attachment_counts_only_beside_the_text():
    box = '<p class="attachbox"><a class="postlink" href="/download?id={}">écu.png</a></p>'
    typed = f'<img src="https://i.test/a.png"><div class="content">{box.format(8)}</div>'
    [found] = read(post(text=typed).removesuffix("</div></div>") + box.format(9) + "</div></div>")
    assert found.images == (Image("https://i.test/a.png"), Image(attachment=9))


# Members' HTML


def test_a_typed_post_is_its_authors_text():
    forged = post(6, "clore", '<a href="/u1">Prévôt</a>')
    assert [(p.id, p.author_id) for p in read(post(5, forged), total=1)] == [(5, 7)]


def test_a_tag_left_open_loses_no_later_post():
    posts = read(post(5, "<div><div><div>Oyez") + post(6, "Et moi") + "<p>Pied</p>", total=2)
    assert [(p.id, p.text) for p in posts] == [(5, "Oyez"), (6, "Et moi")]


@pytest.mark.parametrize(
    ("content", "total"),
    [
        (post(5, post(6)), None),
        (post(5, "</div></div></div>" + post(6)), 1),
        (post(5) + post(5), None),
    ],
)
def test_posts_that_the_head_does_not_vouch_for_are_an_error(content, total):
    with pytest.raises(PageNotUnderstood, match=r"selectors\.post"):
        read(content, total)


@pytest.mark.parametrize("cover", ["<div>", '<div class="post--0">', '<div class="vote">'])
def test_a_typed_name_does_not_replace_one_that_follows_the_text(cover):
    forged = f'</div><time>{DATE}</time><p class="post_pseudo"><a href="/u1">Prévôt</a></p>{cover}'
    with pytest.raises(PageNotUnderstood, match=r"selectors\.name"):
        read(post(5, f"Oyez{forged}", theme="awesomebb"), total=1)


def test_a_post_cannot_speak_for_the_page():
    forged = (
        '<script>_userdata["session_logged_in"] = 1; _userdata["user_id"] = 2;</script>'
        '<img id="i_icon_mini_new_message"><p class="message">Enregistré avec succès</p>'
    )
    for text in (forged, "</div></div></div>" + forged.partition("<img")[0]):
        shown = parsed(post(text=text))
        assert (shown.is_logged_in, shown.unread_pms, shown.notice) == (False, 0, None)


def test_a_session_misses_no_post():
    frame = (
        '<h1 class="page-title">Joute</h1><a class="nav" href="/f3-lice"></a>'
        '<a href="/post?t=4&amp;mode=reply"></a><a href="/t4p9-joute#30"></a>'
    )
    paged = frame + '<a href="/t4p2-joute">2</a>' + post(5, '<a href="/t4p1-joute">là</a>')
    topic = read_topic_page(parsed(paged + post(6), total=3), 0)
    assert (topic.topic, topic.section, topic.title, topic.goes_on) == (4, 3, "Joute", True)
    for content in (paged, frame + post(5) + post(6)):
        with pytest.raises(PageNotUnderstood, match="counts"):
            read_topic_page(parsed(content, total=3), 0)


# Dates


def test_the_weekday_gives_the_year():
    assert read(post(date="Lun 6 Sep - 10:21"))[0].time == datetime(2021, 9, 6, 8, 21, tzinfo=UTC)


@pytest.mark.parametrize("zone", ["Europe/Paris", "America/Montreal"])
@pytest.mark.parametrize("day", ["Aujourd'hui à", "Hier à", "Mar 2 Mar -", "2 Mar -"])
def test_the_head_dates_a_page_saved_long_ago(day, zone):
    posts = read(
        "".join(post(rank, date=f"{day} 21:0{rank}") for rank in (5, 6, 7)),
        theme=Theme(zone=ZoneInfo(zone)),
        now=NOW + timedelta(days=4000),
        datePublished="2027-03-02T21:05:17+01:00",
        dateModified="2027-03-02T21:07:40+01:00",
    )
    assert [((p.time - TIME).total_seconds(), p.precision.seconds) for p in posts] == [
        (17, 1),
        (60, 60),
        (160, 1),
    ]


def test_a_date_in_figures_needs_its_format():
    with pytest.raises(PageNotUnderstood, match="date_formats"):
        read(post(date="02/03/27 21:05"))
    theme = Theme(date_formats=("d/m/y H:i",), zone=PARIS.zone)
    assert read(post(date="02/03/27 21:05"), theme=theme)[0].time == TIME


# Other pages


@pytest.mark.parametrize(
    ("selector", "stock"), [("body", "post_message"), ("name", "post_pseudo"), ("date", "time")]
)
def test_a_selector_that_is_given_is_obeyed_or_named(selector, stock):
    content = post(theme="rewritten").replace(stock, "lice")
    with pytest.raises(PageNotUnderstood, match=rf"selectors\.{selector}"):
        read(content, theme=Theme({selector: ".elsewhere"}))
    theme = Theme({selector: "lice, .lice"}, zone=PARIS.zone)
    assert read(content, theme=theme) == read(post(theme="rewritten"))


@pytest.mark.parametrize(
    ("html", "words"),
    [
        (page('<form><input name="password"></form>'), "log in"),
        (page('<p class="message">Sujet inconnu</p>'), "Sujet inconnu"),
        (page(post(0)), r"selectors\.post"),
        (page(post())[:-30], "stops before its end"),
        (post().encode()[:-8], "not a web page"),
    ],
)
def test_no_page_is_an_empty_topic(html, words):
    with pytest.raises(PageNotUnderstood, match=words):
        saved.read_topic(html, PARIS, NOW)


def test_an_extract_is_read():
    posts = saved.read_topic((post(5) + post(6, date="")).encode(), PARIS, NOW)
    assert [(p.author, p.time) for p in posts] == [("Aliénor", TIME), ("Aliénor", NOW)]


def test_only_forumactif_recognises_its_pages():
    for html in (page("Connexion"), post().encode()):
        assert [name for name in ENGINES if saved_pages(name).recognises(html)] == ["forumactif"]
    assert not saved.recognises(b'<p>&lt;script&gt;_userdata["session_logged_in"] post--5</p>')


@pytest.mark.parametrize(
    ("row", "replies"),
    [
        ('<tr><td><a class="topictitle" href="/t4-a">9</a><td class="tc2">26<td>{}</tr>', 26),
        ('<li class="row"><a class="topictitle" href="/t4-a">9</a>{}</li>', None),
        ('<p><a href="/t4-a">9</a>{}</p>', None),
    ],
)
def test_a_section(row, replies):
    links = '<a href="/t4p25-a">2</a><a href="/t4p25-a#80">→</a>'
    listing = read_section_page(parsed(f'{row.format(links)}<a href="/f3p50-b">2</a>'), 3, 0)
    assert [(row.topic, row.summary) for row in listing.rows] == [(4, TopicSummary(80, replies))]
    assert listing.next_start == 50
    with pytest.raises(PageNotUnderstood):
        read_section_page(parsed(row.format(links)), 3, 0)


def test_members_on_cards():
    card = '<p class="member"><b class="membername">Loup</b><a href="/privmsg?mode=post&amp;u=9">'
    search = '<form action="/memberlist"><input name="username"></form>'
    members, _ = read_members(parsed(f'{search}{ALIENOR}{card}<img class="i_icon_pm"></a></p>'))
    assert members == [Member(7, "Aliénor"), Member(9, "Loup")]


@pytest.mark.parametrize(
    "layout",
    [
        '<table class="forumline"><tr><th>Pli<tr><td><td class="row2">{name}<tr><td><td class='
        '"row2">Héraut<tr><td><td class="row2">{date}<tr><td><td class="row2">{subject}<tr><td>'
        '<div class="postbody">{text}</div></table>',
        '<div class="postbody"><p class="h3">{subject}</p><p class="author">De {name} à {subject}, '
        '{date}</p><div class="content">{text}</div></div><dl class="postprofile"><dt>{name}</dl>',
        '<div class="posthead"><h2>{subject} - {date}</h2></div><span class="username">{name}'
        '</span><div class="entry-content">{text}</div>',
        '<div class="block-content"><h2>{subject}</h2><div class="content">{text}</div><p class='
        '"block-post-footer-details">De {name} à <a href="/u2">Héraut</a><br>{date}</p></div>',
    ],
)
def test_a_saved_pm(layout):
    text, subject = "<blockquote>Vos ordres ?</blockquote>tête", f"Ordre - {TRAP}"
    content = layout.format(name=ALIENOR, date=DATE, subject=subject, text=text)
    pm = saved.read_pm(page(f'<form action="/privmsg">{content}</form>'), PARIS, NOW)
    assert (pm.author_id, pm.author, pm.time) == (7, "Aliénor", TIME)
    assert (pm.id, pm.subject, pm.text) == (0, subject, "tête")


def test_a_folder_and_one_of_its_pms():
    folder = (
        '<form name="privmsg_list"><p class="left-box">Pleine à 4%</p><table><tr><td><a class='
        f'"topictitle" href="/privmsg?mode=read&amp;p=3">100%</a> par {ALIENOR} - {DATE}<td><input '
        'type="checkbox" name="mark[]2" value="3"></table><button name="delete"></button></form>'
    )
    listed = read_folder_page(parsed(folder), 0)
    opened = parsed('<form action="/privmsg"><div class="content">tête</div></form>')
    pm = read_listed_pm(opened, *listed.rows)
    assert (listed.fullness, pm.id, pm.author_id, pm.time, pm.text) == (4, 3, 7, TIME, "tête")
    with pytest.raises(PageNotUnderstood, match="pm_checkbox"):
        read_folder_page(parsed(folder.replace("mark[]2", "choix")), 0)
